//! A replay's splits, each beside the solver's moves for the same aim.

use slidesaw_rules::sliding::solve::Solve;
use slidesaw_solver::splits::{self, Method, Split};
use slint::{ComponentHandle, SharedString};

use crate::app::context::Context;
use crate::app::models::{Rows, model};
use crate::app::ui;
use crate::app::words;
use crate::game::analysis::waits;
use crate::game::sliding::Walk;
use crate::jobs::Job;
use crate::requests::FindSplitPars;

#[derive(Default)]
pub(super) struct SplitsPanel {
    /// The solve that is being replayed.
    walk: Option<Walk>,
    splits: Vec<Split>,
    /// For the first splits, as they come.
    pars: Vec<usize>,
    finding: Job<usize>,
    method: SharedString,
    lines: Vec<ui::Line>,
    rows: Rows<ui::Line>,
}

impl SplitsPanel {
    pub(super) fn update(&mut self, walk: Option<&Walk>, context: &Context) {
        let Some(walk) = walk.filter(|walk| walk.is_solve() && walk.puzzle().has_usual_goal())
        else {
            self.walk = None;
            self.lines.clear();
            return self.finding.stop();
        };
        let is_same = |known: &Walk| {
            known.moves() == walk.moves()
                && known.own_times() == walk.own_times()
                && known.puzzle() == walk.puzzle()
        };
        let is_new = !self.walk.as_ref().is_some_and(is_same);
        if is_new {
            self.begin(walk, context);
        }
        let known = self.pars.len();
        self.pars.extend(std::iter::from_fn(|| self.finding.next_result()));
        if is_new || self.pars.len() > known {
            let line =
                |(index, split)| line(split, self.pars.get(index), walk.own_times(), context);
            self.lines = self.splits.iter().enumerate().map(line).collect();
        }
    }

    /// `made` moves of the replay are on show.
    pub(super) fn present(&self, made: usize, window: &ui::MainWindow) {
        let marked = |(line, split): (&ui::Line, &Split)| ui::Line {
            marked: split.moves.contains(&made),
            ..line.clone()
        };
        window.global::<ui::Splits>().set_method(self.method.clone());
        window
            .global::<ui::Splits>()
            .set_lines(self.rows.show(self.lines.iter().zip(&self.splits).map(marked)));
    }

    fn begin(&mut self, walk: &Walk, context: &Context) {
        let start = Solve::new(walk.puzzle().clone(), walk.moves().clone(), Vec::new(), None)
            .scramble()
            .start;
        let moves = walk.moves().clone();
        let splits = splits::of(&start, &moves);
        let method = context.words.method(Method::of(&splits));
        *self = Self { walk: Some(walk.clone()), splits, method, ..Self::default() };
        self.finding = context.workers.solving.ask(FindSplitPars { start, moves });
    }
}

fn line(
    split: &Split,
    par: Option<&usize>,
    times: &[u64],
    Context { words, .. }: &Context,
) -> ui::Line {
    let name = words.phase(split.phase(), split.area.board);
    let time = (!times.is_empty()).then(|| waits(times, split.moves.clone()).sum());
    // Minutes take the room of two decimals.
    let time = time.map(|time| words.stopwatch(time, if time < 60_000 { 3 } else { 1 }));
    let par = par.map_or(SharedString::from("…"), |&par| words.count(par as u64));
    ui::Line {
        cells: model([name, words::or_dash(time), words.count(split.moves.len() as u64), par]),
        ..Default::default()
    }
}
