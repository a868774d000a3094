//! What is kept of a finished game, and of a speed-solver's attempt.

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slidesaw_rules::sliding::replay::{Attempt, Replay};
use slidesaw_rules::sliding::solve::Solve;
use slidesaw_rules::sliding::{Metric, Moves};

use super::{Category, Help, Played, Raced, Rules, Session, Snapshot, StartId, Steering};
use crate::time::{Now, Timestamp};

/// Tells one record from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct RecordId(Timestamp, u32);

impl RecordId {
    pub(super) fn new(at: Timestamp) -> Self {
        Self(at, rand::random())
    }
}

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
    pub(super) fn of<R: Rules>(snapshot: &Snapshot<R>, now: Now) -> Self {
        Self {
            id: rand::random(),
            finished: now.calendar,
            milliseconds: snapshot.milliseconds(now),
            help: snapshot.help,
            played: snapshot.state.played(snapshot.clock.milliseconds()),
            start: Some(snapshot.state.start_id()),
        }
    }

    /// A time from another program, with no moves. `id` tells it from others of the same moment.
    pub(crate) fn imported(
        puzzle: Puzzle,
        session: Session,
        (finished, id): (Timestamp, u32),
        milliseconds: u64,
        is_dnf: bool,
    ) -> Self {
        let raced = Raced {
            id: RecordId(finished, id),
            session,
            mode: Mode::Single,
            size: puzzle.size(),
            steering: Steering::Imported,
            looked: None,
            is_dnf,
            later: Vec::new(),
        };
        let (moves, times, par, par_in_slides) = Default::default();
        let played =
            Played::Sliding { puzzle, moves, times, par, par_in_slides, raced: Some(raced.into()) };
        let start = Some(StartId::of(&format!("imported {} {id}", finished.0)));
        Self { id, finished, milliseconds, help: Help::None, played, start }
    }

    pub(crate) fn id(&self) -> RecordId {
        self.raced().map_or(RecordId(self.finished, self.id), |raced| raced.id)
    }

    /// When it was begun if it was a race, and else when it was finished.
    pub(crate) fn filed(&self) -> Timestamp {
        self.id().0
    }

    pub(crate) fn raced(&self) -> Option<&Raced> {
        if let Played::Sliding { raced, .. } = &self.played { raced.as_deref() } else { None }
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        Some(&self.raced()?.session)
    }

    pub(crate) fn mode(&self) -> Mode {
        self.raced().map(|raced| raced.mode).unwrap_or_default()
    }

    pub(crate) fn is_dnf(&self) -> bool {
        self.raced().is_some_and(|raced| raced.is_dnf)
    }

    pub(crate) fn is_imported(&self) -> bool {
        self.raced().is_some_and(|raced| raced.steering == Steering::Imported)
    }

    /// An imported time with no date has its place in its session instead, which falls in 1970.
    pub(crate) fn is_dated(&self) -> bool {
        self.finished > Timestamp(24 * 3600 * 1000)
    }

    pub(crate) fn category(&self) -> Category {
        if let Some(&Raced { size, mode, steering, .. }) = self.raced() {
            return Category::Speed { size, mode, steering };
        }
        match self.played {
            Played::Sliding { ref puzzle, .. } => Category::Sliding(puzzle.size()),
            Played::Jigsaw { pieces, rotation, .. } => Category::Jigsaw { pieces, rotation },
        }
    }

    /// The puzzle and the moves of a sliding game, or of its first board.
    pub(crate) fn solve(&self) -> Option<(&Puzzle, &Moves)> {
        match &self.played {
            Played::Sliding { puzzle, moves, .. } => Some((puzzle, moves)),
            Played::Jigsaw { .. } => None,
        }
    }

    /// `None` for a jigsaw. Stored moves may be illegal.
    pub(crate) fn attempt(&self) -> Option<Attempt> {
        let Played::Sliding { puzzle, moves, times, raced, .. } = self.played.clone() else {
            return None;
        };
        let later = raced.map(|raced| raced.later).unwrap_or_default();
        let own = later
            .iter()
            .filter_map(|it| it.milliseconds)
            .fold(self.milliseconds, u64::saturating_sub);
        let solves =
            std::iter::once(Solve::new(puzzle, moves, times, Some(own))).chain(later).collect();
        Some(Attempt { solves, milliseconds: Some(self.milliseconds), is_dnf: self.is_dnf() })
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

    pub(crate) fn is_for_child(&self) -> bool {
        matches!(self.played, Played::Jigsaw { for_child: true, .. })
    }

    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.played, Played::Jigsaw { shared: true, .. })
    }

    pub(crate) fn moves(&self, metric: Metric) -> Option<usize> {
        let first = self.solve().filter(|_| !self.is_imported())?.1;
        let later = self.raced().into_iter().flat_map(|raced| &raced.later);
        Some(metric.count(first) + later.map(|solve| metric.count(&solve.moves)).sum::<usize>())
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

/// Of records of one category. `None` for jigsaws, and if stored moves do not do what they claim.
pub(crate) fn replay_of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Option<Replay> {
    let mut replay = Replay::default();
    for record in records {
        replay.attempts.push(record.attempt()?);
        replay.mode = record.mode();
    }
    replay.check().ok()
}
