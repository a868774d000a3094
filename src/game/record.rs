//! What is kept of a finished game.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{Category, Help, Played, Position, Rules, StartId};
use crate::sliding::puzzle::{Origin, Puzzle};
use crate::sliding::solve::Solve;
use crate::sliding::{Metric, Moves};

/// Milliseconds since 1970.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct Timestamp(pub i64);

impl Timestamp {
    pub(crate) fn now() -> Self {
        SystemTime::now().into()
    }
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Self {
        let since_1970 = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or(Duration::ZERO);
        Self(since_1970.as_millis() as i64)
    }
}

/// Tells one record from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct RecordId(Timestamp, u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    id: u32,
    pub finished: Timestamp,
    pub milliseconds: u64,
    pub help: Help,
    pub played: Played,
    /// Format 1 had none, and its records stand as they stood.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<StartId>,
}

impl Record {
    pub(super) fn of<R: Rules>(position: &Position<R>) -> Self {
        Self {
            id: rand::random(),
            finished: Timestamp::now(),
            milliseconds: position.clock.milliseconds(),
            help: position.help,
            played: position.state.played(&position.history),
            start: Some(position.state.start_id()),
        }
    }

    pub(crate) fn id(&self) -> RecordId {
        RecordId(self.finished, self.id)
    }

    pub(crate) fn category(&self) -> Category {
        match self.played {
            Played::Sliding { ref puzzle, .. } => Category::Sliding(puzzle.size()),
            Played::Jigsaw { pieces, rotation, .. } => Category::Jigsaw { pieces, rotation },
        }
    }

    /// The puzzle and the moves of a sliding game.
    pub(crate) fn solve(&self) -> Option<(&Puzzle, &Moves)> {
        match &self.played {
            Played::Sliding { puzzle, moves, .. } => Some((puzzle, moves)),
            Played::Jigsaw { .. } => None,
        }
    }

    /// `None` for a jigsaw, and if the stored moves do not solve their board.
    pub(crate) fn checked_solve(&self) -> Option<Solve> {
        let Played::Sliding { puzzle, moves, times, .. } = self.played.clone() else { return None };
        Solve::new(puzzle, moves, times).ok()
    }

    pub(crate) fn origin(&self) -> Option<&Origin> {
        Some(&self.solve()?.0.origin)
    }

    /// The date of a daily puzzle, as YYYYMMDD.
    pub(crate) fn daily(&self) -> Option<u32> {
        match self.played {
            Played::Sliding { puzzle: Puzzle { origin: Origin::Daily(date), .. }, .. } => {
                Some(date)
            }
            Played::Sliding { .. } => None,
            Played::Jigsaw { daily, .. } => daily,
        }
    }

    pub(crate) fn moves(&self, metric: Metric) -> Option<usize> {
        Some(metric.count(self.solve()?.1))
    }

    pub(crate) fn par(&self, metric: Metric) -> Option<usize> {
        match (&self.played, metric) {
            (&Played::Sliding { par, .. }, Metric::SingleTile) => par,
            (&Played::Sliding { par_in_slides, .. }, Metric::MultiTile) => par_in_slides,
            (Played::Jigsaw { .. }, _) => None,
        }
    }

    pub(crate) fn set_par(&mut self, metric: Metric, moves: usize) {
        match (&mut self.played, metric) {
            (Played::Sliding { par, .. }, Metric::SingleTile) => *par = Some(moves),
            (Played::Sliding { par_in_slides, .. }, Metric::MultiTile) => {
                *par_in_slides = Some(moves)
            }
            (Played::Jigsaw { .. }, _) => {}
        }
    }

    /// Speed-solvers give this in single tiles, however they count moves.
    pub(crate) fn moves_per_second(&self) -> Option<f64> {
        let moves = self.moves(Metric::SingleTile).filter(|_| self.milliseconds > 0)?;
        Some(moves as f64 * 1000.0 / self.milliseconds as f64)
    }
}
