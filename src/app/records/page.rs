//! What is shown of one category's records.

use std::rc::Rc;

use slidesaw_rules::sliding::Metric;
use slint::{ModelExt, ModelRc, SharedString, VecModel};

use super::columns::{Column, Sorting};
use super::progress;
use crate::app::models::{Rows, model};
use crate::app::plot::series;
use crate::app::ui::{self, Phrase};
use crate::app::words::{Words, or_dash};
use crate::game::{AVERAGES, Category, Kind, ListedRecord, Measure, Session, Standing, Stretch};

/// The plot shows this many of the latest times.
const PLOTTED: usize = 100;

pub(super) struct Page {
    pub category: Category,
    pub metric: Metric,
    /// In the order shown.
    pub games: Vec<ListedRecord>,
    pub columns: &'static [Column],
    pub headings: ModelRc<ui::Column>,
    pub rows: ModelRc<ui::Line>,
    pub bests: ModelRc<ModelRc<ui::Best>>,
    pub times: ui::Series,
    /// With its title.
    pub progress: Option<(SharedString, ui::Series)>,
}

impl Page {
    pub(super) fn new(
        category: Category,
        session: Option<&Session>,
        all: &[ListedRecord],
        sorting: Sorting,
        metric: Metric,
        words: &Words,
    ) -> Self {
        let of_category = Standing::of(all, category);
        let progress = progress::plot(&of_category, words)
            .filter(|_| matches!(category, Category::Speed { .. }));
        let standing =
            session.map(|session| of_category.in_session(Some(session))).unwrap_or(of_category);
        let is_listed = |game: &&ListedRecord| {
            game.record.category() == category
                && session.is_none_or(|it| game.record.session() == Some(it))
        };
        let times: Vec<_> = standing.times().collect();
        let mut games: Vec<_> = all.iter().rev().filter(is_listed).cloned().collect();
        games.sort_by(|a, b| sorting.compare(a, b, metric));
        let columns = Column::of(category.kind());
        let best = standing.best_time();
        let own_words = words.clone();
        let row = move |game: ListedRecord| ui::Line {
            cells: model(columns.iter().map(|column| column.cell(&game, metric, &own_words))),
            marked: game.has_time(best),
            muted: !game.counts(),
        };
        Self {
            category,
            metric,
            // Rows are worded only as they come into sight.
            rows: ModelRc::new(Rc::new(VecModel::from(games.clone())).map(row)),
            games,
            progress,
            columns,
            headings: model(columns.iter().map(|column| column.heading(sorting, words))),
            bests: bests(&standing, category.kind(), metric, words),
            times: series(
                &times[times.len().saturating_sub(PLOTTED)..],
                |time| words.time(time),
                &Rows::default(),
            ),
        }
    }

    pub(super) fn describe(&self, game: &ListedRecord, words: &Words) -> SharedString {
        words.list(self.columns.iter().map(|column| column.cell(game, self.metric, words)))
    }
}

fn bests(
    standing: &Standing,
    kind: Kind,
    metric: Metric,
    words: &Words,
) -> ModelRc<ModelRc<ui::Best>> {
    let time =
        |milliseconds: Option<u64>| or_dash(milliseconds.map(|time| words.result_time(time, kind)));
    let named = |name, value| ui::Best { name: words.say(name), value };
    let best_time = named(Phrase::BestTime, time(standing.best_time()));
    if kind == Kind::Jigsaw {
        return model([model([best_time])]);
    }
    let averages = |name, average: &dyn Fn(usize) -> Option<Stretch>| {
        model(AVERAGES.map(|count| ui::Best {
            name: words.fill(name, &[&count]),
            value: words.outcome(average(count).map(|it| it.outcome), Measure::Time),
        }))
    };
    let singles = [
        best_time,
        named(Phrase::FewestMoves, or_dash(standing.fewest_moves(metric))),
        named(
            Phrase::AgainstPar,
            or_dash(standing.best_against_par(metric).map(|over| format!("+{over}"))),
        ),
        named(Phrase::BestRate, words.rate(standing.best_moves_per_second())),
    ];
    model([
        model(singles),
        averages(Phrase::Average, &|count| {
            standing.in_latest_session().latest(count, Measure::Time)
        }),
        averages(Phrase::BestAverage, &|count| standing.best(count, Measure::Time)),
    ])
}
