//! A set of exercises in the search that the lab is set up with.

use slidesaw_solver::textbook::exercises::{Exercise, Plan, PlanError};
use slidesaw_solver::textbook::{Dropped, Mover, Ties};
use slint::SharedString;

use super::Report;
use crate::app::command::{Command, Export};
use crate::app::context::Context;
use crate::app::searches;
use crate::app::ui::{self, Phrase};
use crate::app::words::Words;
use crate::jobs::Latest;
use crate::render::handout::{Handout, Wording};
use crate::store::lab_setup::LabSetup;

type Drawn = (Plan, Result<Vec<Exercise>, PlanError>);

pub(super) struct ExerciseMaking {
    setup: LabSetup,
    /// The count, the depth and the expansions, as they are typed.
    pub fields: [SharedString; 3],
    seed: u64,
    drawing: Latest<Plan, Drawn>,
    drawn: Option<Drawn>,
}

impl ExerciseMaking {
    pub(super) fn new(setup: LabSetup) -> Self {
        let fields = ["30", "12", ""].map(SharedString::from);
        Self { setup, fields, seed: rand::random(), drawing: Latest::default(), drawn: None }
    }

    pub(super) fn update(&mut self, context: &Context) {
        let draw = |plan: Plan| {
            context.workers.solving.ask(plan.clone()).map(move |set| (plan.clone(), set))
        };
        let drawn = self.plan().and_then(|plan| self.drawing.follow(plan, draw));
        self.drawn = drawn.or(self.drawn.take());
    }

    pub(super) fn save(&self, words: &Words) -> Option<Command> {
        let (plan, exercises) = self.set()?.clone();
        let or_else =
            |own: &str, usual| if own.is_empty() { words.say(usual).into() } else { own.into() };
        let labels = [
            Phrase::SheetExercise,
            Phrase::SheetName,
            Phrase::SheetStart,
            Phrase::SheetGoal,
            Phrase::SheetMoves,
            Phrase::SheetExpansions,
        ];
        let wording = Wording {
            title: or_else(&self.setup.title, Phrase::SheetTitle),
            paragraphs: vec![
                or_else(&self.setup.question, Phrase::SheetQuestion),
                self.rules(words),
            ],
            labels: labels.map(|label| words.say(label).into()),
        };
        let handout = Handout { plan, exercises: exercises.ok()?, wording };
        Some(Command::Export(Export::new("exercises.zip".into(), handout)))
    }

    pub(super) fn present(&self, words: &Words, dialog: &ui::Course) -> Report {
        dialog.set_subject(self.rules(words).into());
        dialog.set_count(self.fields[0].clone());
        dialog.set_depth(self.fields[1].clone());
        match self.set() {
            None if self.plan().is_none() => Report::failed(words.say(Phrase::WholeNumbers)),
            None => Report::waiting(words.say(Phrase::SeekingExercises)),
            Some((_, Err(error))) => Report::failed(words.explain_plan(error)),
            Some((plan, Ok(set))) => {
                let work = set.first().map_or(0, |it| it.expanded.len());
                Report::ready(vec![words.fill(Phrase::ExercisesReady, &[&plan.depth, &work])])
            }
        }
    }

    fn plan(&self) -> Option<Plan> {
        let [count, depth, expansions] = self.fields.each_ref().map(|field| field.trim());
        Some(Plan {
            goal: self.setup.destination.clone(),
            algorithm: self.setup.first.algorithm,
            formula: self.setup.first.heuristic.clone(),
            conventions: self.setup.conventions,
            depth: depth.parse().ok()?,
            expansions: if expansions.is_empty() { None } else { Some(expansions.parse().ok()?) },
            count: count.parse().ok()?,
            seed: self.seed,
        })
    }

    /// Unless the fields have changed since.
    fn set(&self) -> Option<&Drawn> {
        self.drawn.as_ref().filter(|(plan, _)| Some(plan) == self.plan().as_ref())
    }

    /// All that a student needs to arrive at the key.
    fn rules(&self, words: &Words) -> String {
        let LabSetup { first, conventions, .. } = &self.setup;
        let name = searches::name(first.algorithm, Some(&first.heuristic), words);
        let ties = conventions.deciding(first.algorithm).map(|ties| match ties {
            Ties::Deepest => words.say(Phrase::RuleDeepest),
            Ties::Oldest => words.say(Phrase::RuleOldest),
            Ties::Newest => words.say(Phrase::RuleNewest),
        });
        let mover =
            if conventions.mover == Mover::Gap { Phrase::RuleGap } else { Phrase::RuleTile };
        let dropped = match conventions.dropped(first.algorithm) {
            Dropped::Back => Phrase::RuleBack,
            Dropped::Seen => Phrase::RuleSeen,
            Dropped::Expanded => Phrase::RuleExpanded,
            Dropped::NoShorter => Phrase::RuleNoShorter,
        };
        let rest = [
            words.fill(Phrase::RuleOrder, &[&conventions.order]),
            words.say(dropped),
            words.say(mover),
        ];
        [slint::format!("{name}.")]
            .into_iter()
            .chain(ties)
            .chain(rest)
            .collect::<Vec<_>>()
            .join(" ")
    }
}
