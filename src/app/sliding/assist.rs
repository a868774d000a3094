//! Hint, Auto Solve and replays.

use super::SlidingView;
use crate::app::playback::Walk;
use crate::app::screen::Screen;
use crate::app::state::App;
use crate::app::ui::{self, Phrase};
use crate::app::worker::Job;
use crate::progress::{Help, Phase};
use crate::sliding::plan::Plan;
use crate::sliding::puzzle::{Classic, Origin, Puzzle};
use crate::sliding::{Board, Moves, Slide};
use crate::solver::{Limits, Solution};

/// Above this many moves a second, tiles jump instead of sliding.
const FASTEST_SLIDING: f64 = 60.0;

/// What the board is showing.
#[derive(Default)]
pub(super) enum Show {
    #[default]
    Game,
    /// The game, while Auto Solve looks for a solution.
    Searching(#[expect(dead_code, reason = "dropping it cancels the search")] Job),
    /// The game itself stays where the solution began until the playback ends.
    Solution {
        walk: Walk,
        is_shortest: bool,
    },
    Replay {
        walk: Walk,
        puzzle: Puzzle,
    },
}

impl Show {
    pub(super) fn walk(&mut self) -> Option<&mut Walk> {
        match self {
            Self::Solution { walk, .. } | Self::Replay { walk, .. } => Some(walk),
            Self::Game | Self::Searching(_) => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Hints {
    plan: Option<Plan>,
    is_wanted: bool,
    search: Job,
    /// The search goes on while the player moves, and its answer is adjusted by these.
    moves_since_search: Moves,
}

impl Hints {
    pub(super) fn observe(&mut self, slide: Slide) {
        self.is_wanted &= self.search.is_pending();
        for step in slide.steps() {
            if let Some(plan) = &mut self.plan {
                plan.observe(step);
            }
            self.moves_since_search.push_or_cancel(step);
        }
    }

    pub(super) fn is_awaited(&self) -> bool {
        self.is_wanted && self.search.is_pending()
    }

    pub(super) fn dismiss(&mut self) {
        self.is_wanted = false;
    }
}

impl SlidingView {
    /// Says why, if the puzzle has no solution.
    pub(super) fn check_solvable(&self) -> bool {
        let (context, puzzle, board) = (&self.context, self.game().puzzle(), self.game().board());
        if !puzzle.is_solvable() {
            let mut reason = context.explain_parity(board.parity(&Board::solved(board.size())));
            if puzzle.origin == Origin::Classic(Classic::Loyd) {
                reason = context.say(Phrase::Loyd, &[&reason]);
            }
            context.tell(context.say(Phrase::Unsolvable, &[]), reason);
        }
        puzzle.is_solvable()
    }

    fn search(&self, deliver: fn(&mut App, Option<Solution>)) -> Job {
        let (solver, puzzle, board) = (
            self.context.solver.clone(),
            self.game().puzzle().clone(),
            self.game().board().clone(),
        );
        self.context.worker.run(
            move |cancel| {
                solver.solve_puzzle(&puzzle, &board, &Limits::default().cancelled_by(cancel)).ok()
            },
            deliver,
        )
    }

    /// Makes the game ready for help, and says whether there can be any.
    fn accepts_help(&mut self) -> bool {
        self.end_show();
        if self.game().progress.phase() == Phase::Paused {
            self.game_mut().progress.toggle_pause();
        }
        !self.game().is_won() && self.check_solvable()
    }

    pub(super) fn hint(&mut self) {
        if !self.accepts_help() {
            return;
        }
        self.game_mut().progress.accept_help(Help::Hints);
        self.passing.hints.is_wanted = true;
        if !self.passing.hints.search.is_pending()
            && self.passing.hints.plan.as_ref().is_none_or(Plan::has_strayed)
        {
            self.passing.hints.moves_since_search = Moves::default();
            self.passing.hints.search = self.search(|app, solution| {
                let hints = &mut app.sliding.passing.hints;
                if let Some(solution) = solution {
                    let from_here = hints.moves_since_search.inverse().then(&solution.moves);
                    hints.plan = Some(Plan::improved(hints.plan.take(), &from_here));
                }
            });
        }
    }

    /// Returns the tile that is hinted at.
    pub(super) fn draw_hint(&self) -> Option<u16> {
        let (hints, board) = (&self.passing.hints, self.game().board());
        let step = hints
            .plan
            .as_ref()
            .filter(|_| hints.is_wanted && !hints.is_awaited() && !self.game().is_won())
            .and_then(Plan::next_move);
        let hinted = step.and_then(|step| Some((step, board.size().source(board.gap(), step)?)));
        self.context.ui::<ui::Sliding>().set_hint(hinted.map_or_else(
            ui::Hint::default,
            |(step, cell)| {
                let (column, row) = board.size().column_and_row(cell);
                ui::Hint {
                    shown: true,
                    column: column as i32,
                    row: row as i32,
                    direction: step as i32,
                }
            },
        ));
        hinted.map(|(_, cell)| board.tiles()[cell])
    }

    pub(super) fn toggle_auto_solve(&mut self) {
        if self.game().progress.phase() == Phase::AutoSolving {
            self.end_show();
        } else if self.accepts_help() {
            self.passing.hints = Hints::default();
            self.passing.drag = None;
            self.game_mut().progress.enter(Phase::AutoSolving);
            self.passing.show =
                Show::Searching(self.search(|app, solution| app.sliding.play_solution(solution)));
        }
    }

    fn play_solution(&mut self, solution: Option<Solution>) {
        let Some(solution) = solution else { return self.end_show() };
        // Even a solution that is wound back has been seen.
        self.game_mut().progress.accept_help(Help::AutoSolve);
        let is_shortest = solution.is_shortest();
        self.passing.show = Show::Solution {
            walk: Walk::new(self.game().board().clone(), solution.moves),
            is_shortest,
        };
    }

    /// Shows a finished game, while the game in progress waits. The moves must be legal.
    pub(in crate::app) fn replay(&mut self, puzzle: Puzzle, moves: Moves) {
        self.leave();
        if self.game().progress.phase() == Phase::Paused {
            self.game_mut().progress.enter(Phase::Ready);
        }
        self.passing.show = Show::Replay { walk: Walk::new(puzzle.start.clone(), moves), puzzle };
    }

    /// Returns to the game, which keeps the moves that Auto Solve has made.
    pub(super) fn end_show(&mut self) {
        match std::mem::take(&mut self.passing.show) {
            Show::Searching(_) => self.game_mut().keep_computer_moves(&[]),
            Show::Solution { walk, .. } => {
                self.game_mut().keep_computer_moves(walk.moves_made());
                self.check_win(true);
            }
            Show::Game | Show::Replay { .. } => {}
        }
    }

    pub(super) fn follow_playback(&mut self) {
        let is_solution = matches!(self.passing.show, Show::Solution { .. });
        let Some(walk) = self.passing.show.walk() else { return };
        let has_moved = walk.catch_up();
        if is_solution {
            self.is_unsaved |= has_moved;
            self.saved.current.game.progress.follow_playback(walk.playback.is_playing());
            if walk.playback.is_at_end() {
                self.end_show();
            }
        }
    }

    /// Says whether the playback is running.
    pub(super) fn draw_playback(&self) -> bool {
        let shown = match &self.passing.show {
            Show::Solution { walk, is_shortest: true } => Some((walk, Phrase::SolutionShortest)),
            Show::Solution { walk, is_shortest: false } => Some((walk, Phrase::SolutionFound)),
            Show::Replay { walk, .. } => Some((walk, Phrase::Replay)),
            Show::Game | Show::Searching(_) => None,
        };
        let running =
            shown.map(|(walk, _)| &walk.playback).filter(|playback| playback.is_playing());
        self.context
            .ui::<ui::Sliding>()
            .set_jumps(running.is_some_and(|playback| playback.pace() > FASTEST_SLIDING));
        if let Some((walk, caption)) = shown {
            walk.playback.draw(&self.context, caption);
        }
        running.is_some()
    }
}
