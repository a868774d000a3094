//! Finished games, and the figures that speed-solvers keep of them.

use serde::{Deserialize, Serialize};

use crate::progress::{Help, Progress};
use crate::sliding::puzzle::{Origin, Puzzle};
use crate::sliding::{Moves, Size};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub id: u32,
    /// In milliseconds since 1970.
    pub finished: i64,
    pub milliseconds: u64,
    pub help: Help,
    pub played: Played,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Played {
    Sliding { puzzle: Puzzle, moves: Moves, par: Option<usize> },
    Jigsaw { pieces: usize, rotation: bool },
}

/// Games that compete with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Category {
    Sliding(Size),
    Jigsaw { pieces: usize, rotation: bool },
}

impl Record {
    pub(crate) fn new(played: Played, progress: Progress) -> Self {
        let finished = jiff::Timestamp::now().as_millisecond();
        Self {
            id: rand::random(),
            finished,
            milliseconds: progress.clock().into(),
            help: progress.help(),
            played,
        }
    }

    pub(crate) fn category(&self) -> Category {
        match self.played {
            Played::Sliding { ref puzzle, .. } => Category::Sliding(puzzle.size()),
            Played::Jigsaw { pieces, rotation } => Category::Jigsaw { pieces, rotation },
        }
    }

    /// Only a random start, solved without help, can set a record.
    pub(crate) fn counts(&self) -> bool {
        self.help == Help::None
            && !matches!(self.origin(), Some(Origin::Entered | Origin::Classic(_)))
    }

    pub(crate) fn origin(&self) -> Option<&Origin> {
        Some(&self.puzzle()?.origin)
    }

    pub(crate) fn puzzle(&self) -> Option<&Puzzle> {
        match &self.played {
            Played::Sliding { puzzle, .. } => Some(puzzle),
            Played::Jigsaw { .. } => None,
        }
    }

    pub(crate) fn moves(&self) -> Option<usize> {
        match &self.played {
            Played::Sliding { moves, .. } => Some(moves.len()),
            Played::Jigsaw { .. } => None,
        }
    }

    pub(crate) fn par(&self) -> Option<usize> {
        match self.played {
            Played::Sliding { par, .. } => par,
            Played::Jigsaw { .. } => None,
        }
    }

    pub(crate) fn moves_per_second(&self) -> Option<f64> {
        Some(
            self.moves().filter(|_| self.milliseconds > 0)? as f64 * 1000.0
                / self.milliseconds as f64,
        )
    }
}

/// The games of one category that count, oldest first.
pub(crate) struct Standing<'a>(Vec<&'a Record>);

impl<'a> Standing<'a> {
    pub(crate) fn of(records: &'a [Record], category: Category) -> Self {
        Self(
            records
                .iter()
                .filter(|record| record.counts() && record.category() == category)
                .collect(),
        )
    }

    pub(crate) fn times(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.0.iter().map(|record| record.milliseconds)
    }

    pub(crate) fn best_time(&self) -> Option<u64> {
        self.times().min()
    }

    pub(crate) fn fewest_moves(&self) -> Option<usize> {
        self.0.iter().filter_map(|record| record.moves()).min()
    }

    /// The fewest moves over par.
    pub(crate) fn best_against_par(&self) -> Option<usize> {
        self.0.iter().filter_map(|record| record.moves()?.checked_sub(record.par()?)).min()
    }

    pub(crate) fn best_moves_per_second(&self) -> Option<f64> {
        self.0.iter().filter_map(|record| record.moves_per_second()).reduce(f64::max)
    }

    /// The mean of the last `count` times without their best and worst.
    pub(crate) fn average_of(&self, count: usize) -> Option<u64> {
        let mut times: Vec<_> = self.times().rev().take(count).map(u128::from).collect();
        times.sort_unstable();
        (times.len() == count)
            .then(|| (times[1..count - 1].iter().sum::<u128>() / (count as u128 - 2)) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_average_drops_the_best_and_worst_and_ignores_helped_games() {
        let played = Played::Jigsaw { pieces: 12, rotation: false };
        let record = |milliseconds| Record {
            milliseconds,
            ..Record::new(played.clone(), Progress::default())
        };
        let mut records = [500, 10, 20, 30, 1, 900].map(record).to_vec();
        records.push(Record { help: Help::Hints, ..record(0) });
        let standing = Standing::of(&records, records[0].category());
        assert_eq!(
            (standing.average_of(5), standing.average_of(12), standing.best_time()),
            (Some(20), None, Some(1))
        );
    }
}
