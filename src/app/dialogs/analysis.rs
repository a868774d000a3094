//! Where the Time Went: a session's phases, and the way to drill one.

use std::sync::Arc;

use slidesaw_rules::sliding::Size;
use slint::{ComponentHandle, SharedString};

use super::Reaction;
use crate::app::command::{Command, RaceCommand};
use crate::app::context::Context;
use crate::app::models::{Row, Rows};
use crate::app::ui::{self, Phrase, Popup};
use crate::app::words::Words;
use crate::game::analysis::PhaseMeans;
use crate::game::{Category, Record};
use crate::jobs::Job;
use crate::requests::{Analyse, Analysis};

/// Of the latest records.
const MOST_RECORDS: usize = 1000;

pub(super) struct Analysing {
    title: SharedString,
    size: Option<Size>,
    /// The mean, in milliseconds.
    looked: Option<u64>,
    job: Job<Analysis>,
    analysis: Option<Analysis>,
    rows: Rows<ui::PhaseRow>,
}

impl Analysing {
    pub(super) fn new(shown: Option<(Category, Vec<Arc<Record>>)>, context: &Context) -> Self {
        let (category, records) = shown.unzip();
        let records: Vec<_> = records.into_iter().flatten().take(MOST_RECORDS).collect();
        let looks: Vec<_> = records.iter().filter_map(|record| record.raced()?.looked).collect();
        Self {
            title: category.map(|category| context.words.category(category)).unwrap_or_default(),
            size: records.first().and_then(|record| Some(record.solve()?.0.size())),
            looked: looks
                .iter()
                .copied()
                .fold(0, u64::saturating_add)
                .checked_div(looks.len() as u64),
            job: context.workers.solving.ask(Analyse(records)),
            analysis: None,
            rows: Rows::default(),
        }
    }

    pub(super) fn drill(&self, row: Row) -> Reaction {
        let means =
            self.analysis.as_ref().zip(row.index()).and_then(|(it, index)| it.phases.get(index));
        let drill = |(means, size): (&PhaseMeans, Size)| {
            Command::Race(RaceCommand::Drill(means.phase, size))
        };
        means.zip(self.size).map(drill).map_or(Reaction::Stay, Reaction::Run)
    }

    pub(super) fn update(&mut self) {
        self.analysis =
            std::iter::from_fn(|| self.job.next_result()).last().or(self.analysis.take());
    }

    pub(super) fn present(&self, words: &Words, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::Analysis>();
        let working =
            if self.job.is_pending() { words.say(Phrase::Comparing) } else { SharedString::new() };
        dialog.set_working(working);
        let Some((Analysis { method, solves, phases }, size)) =
            self.analysis.as_ref().zip(self.size)
        else {
            dialog.set_about(SharedString::new());
            dialog.set_verdict(if self.job.is_pending() {
                SharedString::new()
            } else {
                words.say(Phrase::NothingToAnalyse)
            });
            dialog.set_phases(self.rows.show([]));
            return Popup::Analysis;
        };
        let time = |milliseconds: f64| words.stopwatch(milliseconds.round() as u64, 2);
        let tenths = |moves: f64| words.decimal(format!("{moves:.1}"));
        let looked =
            self.looked.map(|time| words.fill(Phrase::Looked, &[&words.stopwatch(time, 1)]));
        let facts = [
            self.title.clone(),
            words.method(*method),
            words.counted(Phrase::MeanOfSolves, *solves, &[]),
        ];
        dialog.set_about(words.list(facts.into_iter().chain(looked)));
        let worst =
            phases.iter().filter(|it| it.lost() > 0.0).max_by(|a, b| a.lost().total_cmp(&b.lost()));
        dialog.set_verdict(worst.map_or(words.say(Phrase::NothingLost), |worst| {
            words.fill(Phrase::MostLost, &[&words.phase(worst.phase, size), &time(worst.lost())])
        }));
        let longest = phases.iter().map(|it| it.time).fold(1.0, f64::max);
        dialog.set_phases(self.rows.show(phases.iter().map(|means| {
            let facts = [
                Some(words.fill(Phrase::InPauses, &[&time(means.pauses)])),
                Some(words.fill(Phrase::MeanMoves, &[&tenths(means.moves)])),
                means.wasted.map(|moves| words.fill(Phrase::WastedMoves, &[&tenths(moves)])),
            ];
            ui::PhaseRow {
                name: words.phase(means.phase, size),
                time: words.fill(Phrase::Seconds, &[&time(means.time)]),
                facts: words.list(facts.into_iter().flatten()),
                share: (means.time / longest) as f32,
                lost_share: (means.lost() / longest) as f32,
                is_worst: worst == Some(means),
            }
        })));
        Popup::Analysis
    }
}
