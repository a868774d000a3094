//! A speed-solver's attempt: a series of boards on one clock, which never stops. Every mode is one.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slidesaw_rules::sliding::solve::Solve;
use slidesaw_rules::sliding::{Board, Direction, Moves, Size};

use super::RecordId;
use crate::time::{Now, Timestamp};

/// Attempts that are averaged together. A reset begins another of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Session {
    /// Empty for the one that nobody has named.
    pub name: String,
    pub began: Timestamp,
}

/// What most of an attempt's moves were made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Steering {
    Keys,
    Click,
    Hover,
    Touch,
    /// Another program timed it.
    Imported,
}

/// What a record keeps of an attempt, besides its first board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Raced {
    /// It is known by its start, so that its result takes the place of the DNF that was filed then.
    pub id: RecordId,
    pub session: Session,
    pub mode: Mode,
    /// The one that was chosen, which a relay need not begin with.
    pub size: Size,
    #[serde(rename = "control")]
    pub steering: Steering,
    /// Milliseconds from the scramble to the first move.
    pub looked: Option<u64>,
    #[serde(rename = "dnf")]
    pub is_dnf: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub later: Vec<Solve>,
}

#[derive(Clone, Debug)]
pub(crate) struct Race {
    pub mode: Mode,
    pub size: Size,
    session: Session,
    sizes: Vec<Size>,
    deal: Deal,
    /// When the first board was shown.
    shown: Duration,
    /// From the first move, with the time that was spent looking.
    begun: Option<(RecordId, u64)>,
    done: Vec<Solve>,
    /// The clock when the board in hand was shown.
    board_began: u64,
    /// What the next move is made with.
    pub steering: Steering,
    moves_by: Vec<(Steering, usize)>,
    /// Whether the blindfolded player has said that it is done.
    pub(super) is_declared: bool,
    /// The length of a shortest solution, once that is known.
    pub shortest: Option<usize>,
    /// The board can then still be played with, but for no record.
    pub(super) is_given_up: bool,
}

#[derive(Clone, Debug)]
enum Deal {
    /// A seed that nobody else has, so that a board which comes again by chance is no repeat.
    Own(u64),
    Given(Puzzle),
}

impl Race {
    /// A mode that the size cannot have becomes a single.
    pub(crate) fn new(mode: Mode, size: Size, seed: u64, session: Session, now: Now) -> Self {
        let mode = Some(mode).filter(|&mode| Self::allows(mode, size)).unwrap_or_default();
        Self::dealing(Deal::Own(seed), mode, size, session, now.steady)
    }

    /// A single on a board that the player has asked for.
    pub(crate) fn on(puzzle: Puzzle, session: Session, now: Now) -> Self {
        let size = puzzle.size();
        Self::dealing(Deal::Given(puzzle), Mode::Single, size, session, now.steady)
    }

    fn dealing(deal: Deal, mode: Mode, size: Size, session: Session, shown: Duration) -> Self {
        Self {
            mode,
            size,
            session,
            sizes: mode.sizes(size),
            deal,
            shown,
            begun: None,
            done: Vec::new(),
            board_began: 0,
            steering: Steering::Keys,
            moves_by: Vec::new(),
            is_declared: false,
            shortest: None,
            is_given_up: false,
        }
    }

    pub(crate) fn allows(mode: Mode, size: Size) -> bool {
        match mode {
            Mode::FewestMoves => slidesaw_solver::Solver::can_prove(size),
            Mode::Drill(phase) => phase.fits(size),
            _ => true,
        }
    }

    /// The same boards again. Looking at the first goes on if no move was made.
    pub(super) fn again(&self, now: Now) -> Self {
        let shown = if self.is_begun() { now.steady } else { self.shown };
        Self::dealing(self.deal.clone(), self.mode, self.size, self.session.clone(), shown)
    }

    /// The board in hand, before any move.
    pub(super) fn board(&self) -> Puzzle {
        let size = self.sizes[self.done.len()];
        match (&self.deal, self.mode) {
            (Deal::Given(puzzle), _) => puzzle.clone(),
            (&Deal::Own(seed), Mode::Drill(phase)) => {
                Puzzle::new(phase.deal(size, seed).expect("the phase fits"), Origin::Shuffled)
            }
            (Deal::Own(seed), _) => {
                Puzzle::shuffled(size, seed.wrapping_add(self.done.len() as u64))
            }
        }
    }

    pub(super) fn seed(&self) -> Option<u64> {
        if let Deal::Own(seed) = self.deal { Some(seed) } else { None }
    }

    pub(crate) fn is_begun(&self) -> bool {
        self.begun.is_some()
    }

    pub(crate) fn is_given_up(&self) -> bool {
        self.is_given_up
    }

    /// Whether the numbers are hidden.
    pub(crate) fn is_blind(&self) -> bool {
        self.mode == Mode::Blindfold && self.is_begun() && !self.is_declared && !self.is_given_up
    }

    /// The boards that are finished, but for the last, and how many there are in all.
    pub(crate) fn progress(&self) -> (&[Solve], usize) {
        (&self.done, self.sizes.len())
    }

    /// Whether its time runs though no move has been made.
    pub(crate) fn is_timing_a_look(&self) -> bool {
        self.mode.counts_looking() && !self.is_begun() && !self.is_given_up
    }

    /// The milliseconds that the result has before the first move.
    pub(super) fn lead(&self, now: Now) -> u64 {
        match self.begun {
            Some((_, looked)) if self.mode.counts_looking() => looked,
            _ if self.is_timing_a_look() => self.looked_until(now),
            _ => 0,
        }
    }

    fn looked_until(&self, now: Now) -> u64 {
        now.steady.saturating_sub(self.shown).as_millis() as u64
    }

    /// Whether the last board is done, which `made` has brought to `board`.
    pub(super) fn is_finished(&self, puzzle: &Puzzle, board: &Board, made: &[Direction]) -> bool {
        match self.mode {
            Mode::Drill(phase) => phase.is_done(board),
            _ if !puzzle.is_solved_by(board) => false,
            _ if self.is_given_up => true,
            Mode::Blindfold => self.is_declared,
            // A move that was taken back is none of the solution's.
            Mode::FewestMoves => self.shortest == Some(Moves::default().then(made).len()),
            _ => self.done.len() + 1 == self.sizes.len(),
        }
    }

    /// Notes so many moves, and gives the clock of the board in hand.
    pub(super) fn note_moves(&mut self, count: usize, clock: u64, now: Now) -> u64 {
        if !self.is_given_up {
            let looked = self.looked_until(now);
            self.begun.get_or_insert_with(|| (RecordId::new(now.calendar), looked));
        }
        match self.moves_by.iter_mut().find(|(steering, _)| *steering == self.steering) {
            Some((_, moves)) => *moves += count,
            None => self.moves_by.push((self.steering, count)),
        }
        clock.saturating_sub(self.board_began)
    }

    pub(super) fn has_more_boards(&self) -> bool {
        self.done.len() + 1 < self.sizes.len() && !self.is_given_up
    }

    /// Takes a solved board, and gives the next.
    pub(super) fn go_on(&mut self, solve: Solve) -> Puzzle {
        self.board_began += solve.milliseconds.unwrap_or(0);
        self.done.push(solve);
        self.board()
    }

    /// The first board and the rest of its record. `None` before the first move.
    pub(super) fn record(&self, last: Solve, clock: u64, is_dnf: bool) -> Option<(Solve, Raced)> {
        let (id, looked) = self.begun?;
        let last = Solve { milliseconds: Some(clock.saturating_sub(self.board_began)), ..last };
        let mut solves = self.done.iter().cloned().chain([last]);
        let first = solves.next()?;
        let steering = self.moves_by.iter().max_by_key(|(_, moves)| moves)?.0;
        let (session, mode, size) = (self.session.clone(), self.mode, self.size);
        Some((
            first,
            Raced {
                id,
                session,
                mode,
                size,
                steering,
                looked: Some(looked),
                is_dnf,
                later: solves.collect(),
            },
        ))
    }
}

#[cfg(test)]
mod tests;
