//! What can be chosen in the lab, in the window's language.

use slidesaw_rules::sliding::Size;
use slidesaw_solver::textbook::{Algorithm, Formula, Heuristic, Mover, Order, Ties};
use slint::{ModelRc, SharedString, ToSharedString};

use super::lessons::LESSONS;
use crate::app::models::{Choices, Row, Rows, model};
use crate::app::searches::{describe_algorithm, formula_name};
use crate::app::ui::{self, Phrase};
use crate::app::words::{self, Words};
use crate::store::lab_setup::LabSetup;

pub(super) struct Lists {
    pub algorithms: Choices<Algorithm>,
    pub rivals: Choices<Option<Algorithm>>,
    pub heuristics: [Heuristics; 2],
    pub sizes: Choices<Size>,
    pub ties: Choices<Ties>,
    pub orders: Choices<Order>,
    pub movers: Choices<Mover>,
    pub questions: ModelRc<SharedString>,
}

/// The named ones, then any formula that is in use, and last the way to type one.
#[derive(Default)]
pub(super) struct Heuristics(Rows<SharedString>);

impl Lists {
    pub(super) fn new(words: &Words) -> Self {
        let say = |phrase| words.say(phrase);
        let name = |algorithm| say(describe_algorithm(algorithm).name);
        let rivals = [None].into_iter().chain(Algorithm::ALL.map(Some));
        let ties = [
            (Ties::Deepest, Phrase::TiesDeepest),
            (Ties::Oldest, Phrase::TiesOldest),
            (Ties::Newest, Phrase::TiesNewest),
        ];
        let movers = [(Mover::Tile, Phrase::MovesOfTile), (Mover::Gap, Phrase::MovesOfGap)];
        Self {
            algorithms: Choices::new(Algorithm::ALL, name),
            rivals: Choices::new(rivals, |rival| rival.map_or(say(Phrase::NoRace), name)),
            heuristics: Default::default(),
            sizes: Choices::new(LabSetup::sizes(), words::dimensions),
            ties: Choices::titled(ties, say),
            orders: Choices::new(Order::all(), |order| order.to_shared_string()),
            movers: Choices::titled(movers, say),
            questions: model(LESSONS.iter().map(|lesson| say(lesson.question))),
        }
    }
}

impl Heuristics {
    pub(super) fn show(&self, chosen: &Formula, words: &Words) -> ui::Choices {
        let names = Self::formulas(chosen).map(|formula| formula_name(&formula, words));
        ui::Choices {
            titles: self.0.show_in_struct(names.chain([words.say(Phrase::TypeFormula)])),
            chosen: Self::formulas(chosen).position(|it| it == *chosen).unwrap_or(0) as i32,
        }
    }

    /// `None` if one is to be typed.
    pub(super) fn get(chosen: &Formula, row: Row) -> Option<Formula> {
        Self::formulas(chosen).nth(row.index()?)
    }

    fn formulas(chosen: &Formula) -> impl Iterator<Item = Formula> {
        let own = chosen.as_name().is_none().then(|| chosen.clone());
        Heuristic::ALL.into_iter().map(Formula::from).chain(own)
    }
}
