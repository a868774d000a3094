//! Every algorithm and heuristic on the same pair of boards.

use slidesaw_rules::sliding::Board;
use slidesaw_solver::Solution;
use slidesaw_solver::textbook::comparison::{self, CSV_HEADER, Trial};
use slidesaw_solver::textbook::{Conventions, Formula, Outcome};
use slint::ComponentHandle;

use crate::app::command::Command;
use crate::app::command::Export;
use crate::app::context::Context;
use crate::app::models::Rows;
use crate::app::searches;
use crate::app::ui::{self, Popup, TableAction};
use crate::app::words::{self, Words};
use crate::jobs::Job;
use crate::requests::CompareSearches;

pub(super) struct Comparison {
    start: Board,
    goal: Board,
    job: Job<Trial>,
    csv: String,
    /// The `share` of each is its bar's length on a log scale, before they are set against each other.
    lines: Vec<ui::Trial>,
    rows: Rows<ui::Trial>,
}

impl Comparison {
    pub(super) fn new(
        start: Board,
        goal: Board,
        conventions: Conventions,
        context: &Context,
    ) -> Self {
        let job = context.workers.solving.ask(CompareSearches {
            start: start.clone(),
            goal: goal.clone(),
            conventions,
        });
        Self {
            start,
            goal,
            job,
            csv: format!("{CSV_HEADER}\n"),
            lines: Vec::new(),
            rows: Rows::default(),
        }
    }

    pub(super) fn act(&self, action: TableAction, context: &mut Context) {
        let csv = self.csv.clone();
        match action {
            TableAction::Copy => context.copy(csv),
            TableAction::Save => {
                context.request(Command::Export(Export::new("comparison.csv".into(), csv)))
            }
        }
    }

    pub(super) fn update(&mut self, words: &Words) {
        while let Some(trial) = self.job.next_result() {
            self.lines.push(describe(&trial, words));
            self.csv += &(trial.csv(&self.start, &self.goal) + "\n");
        }
    }

    pub(super) fn present(&self, window: &ui::MainWindow) -> Popup {
        let view = window.global::<ui::Lab>();
        let longest = self.lines.iter().map(|line| line.share).fold(0.0, f32::max);
        view.set_trials(self.rows.show(
            self.lines.iter().map(|line| ui::Trial { share: line.share / longest, ..line.clone() }),
        ));
        view.set_trial_count(comparison::contestants().count() as i32);
        view.set_comparing(self.job.is_pending());
        Popup::Compare
    }
}

fn describe(trial: &Trial, words: &Words) -> ui::Trial {
    let Outcome { result, effort } = &trial.outcome;
    let solution = result.as_ref().ok();
    ui::Trial {
        name: searches::name(trial.algorithm, trial.heuristic.map(Formula::from).as_ref(), words),
        length: solution
            .map(|solution| words.count(solution.moves.len() as u64))
            .unwrap_or_default(),
        shortest: solution.is_some_and(Solution::is_shortest),
        nodes: words.count(effort.nodes),
        frontier: words::or_dash(trial.peak_frontier().map(|peak| words.count(peak as u64))),
        time: words.duration(effort.time),
        // Even no nodes at all get a stub.
        share: (effort.nodes as f32 + 2.0).ln(),
        gave_up: result.is_err(),
    }
}
