//! After a win: the record, the solver's solution to compare with, and the plot of detours.

use super::SlidingView;
use crate::Cancel;
use crate::app::dialogs::{Celebration, series};
use crate::app::state::App;
use crate::app::ui::{self, Popup};
use crate::app::words;
use crate::app::worker::Job;
use crate::progress::Help;
use crate::sliding::Moves;
use crate::sliding::puzzle::Puzzle;
use crate::solver::{Limits, Solution, Solver};
use crate::store::records::{Played, Record};

/// Longer games are plotted at this many of their positions.
const PLOTTED: usize = 250;

#[derive(Default)]
pub(super) struct Par {
    record: Option<u32>,
    moves: Option<Moves>,
    plot: Job,
}

impl SlidingView {
    pub(super) fn check_win(&mut self, by_computer: bool) {
        if !self.game().is_won() {
            return;
        }
        let (puzzle, moves) = (self.game().puzzle().clone(), self.game().moves());
        let record = Record::new(
            Played::Sliding { puzzle: puzzle.clone(), moves: moves.clone(), par: None },
            self.game().progress,
        );
        let (id, solver) = (record.id, self.context.solver.clone());
        self.passing.celebration =
            Celebration::begin(&self.context, record, moves.len(), by_computer);
        self.passing.par = Par { record: Some(id), ..Par::default() };
        let find_par = move |_: &_| {
            let mut best = solver.solve_puzzle(&puzzle, &puzzle.start, &Limits::default()).ok()?;
            best.moves = std::cmp::min_by_key(best.moves, moves, |moves| moves.len());
            Some((id, best))
        };
        // The record gets its par even if the next game has started by then.
        self.context
            .worker
            .run(find_par, |app, found| {
                if let Some((id, best)) = found {
                    app.sliding.set_par(id, best);
                }
            })
            .detach();
    }

    fn set_par(&mut self, id: u32, best: Solution) {
        let context = self.context.clone();
        if let Some(record) =
            context.records.borrow_mut().iter_mut().rfind(|record| record.id == id)
            && let Played::Sliding { par, .. } = &mut record.played
        {
            *par = Some(best.moves.len());
            context.store.save_record(record.clone());
        }
        if self.passing.par.record != Some(id) {
            return;
        }
        context
            .ui::<ui::Win>()
            .set_par(ui::Par { moves: best.moves.len() as i32, shortest: best.is_shortest() });
        self.passing.par.moves = Some(best.moves);
        let (solver, puzzle, moves) =
            (context.solver.clone(), self.game().puzzle().clone(), self.game().moves());
        if Solver::can_prove(puzzle.size()) {
            let plot = |app: &mut App, distances: Option<Vec<u64>>| {
                let dialog = app.context.ui::<ui::Win>();
                if !dialog.get_result().is_jigsaw {
                    dialog.set_distances(series(&distances.unwrap_or_default(), words::count));
                }
            };
            self.passing.par.plot =
                context.worker.run(move |cancel| distances(&solver, &puzzle, &moves, cancel), plot);
        }
    }

    /// Replays the game that was just won, or the solver's solution from the same start.
    pub(in crate::app) fn replay_win(&mut self, solvers: bool) {
        let moves =
            if solvers { self.passing.par.moves.clone() } else { Some(self.game().moves()) };
        if let Some(moves) = moves {
            if solvers {
                // A restart of this puzzle can no longer set a record.
                self.game_mut().progress.accept_help(Help::Hints);
            }
            self.context.open(Popup::None);
            self.replay(self.game().puzzle().clone(), moves);
            self.passing.returns_to_win = true;
        }
    }
}

/// The length of the shortest solution from positions along the game, its start and end included.
fn distances(solver: &Solver, puzzle: &Puzzle, moves: &Moves, cancel: &Cancel) -> Option<Vec<u64>> {
    let limits = Limits::shortest().cancelled_by(cancel);
    let mut board = puzzle.start.clone();
    let stretches =
        std::iter::once(&[][..]).chain(moves.chunks(moves.len().div_ceil(PLOTTED).max(1)));
    stretches
        .map(|stretch| {
            board.follow(stretch.iter().copied());
            solver
                .solve_puzzle(puzzle, &board, &limits)
                .ok()
                .map(|solution| solution.moves.len() as u64)
        })
        .collect()
}
