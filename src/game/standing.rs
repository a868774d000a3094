//! The figures that speed-solvers keep of the records that count.

use std::sync::Arc;

use slidesaw_rules::sliding::Metric;
use slidesaw_rules::sliding::average::{Outcome, average, mean};

use super::{Category, ListedRecord, Record, Session};

/// The numbers of times that are averaged.
pub(crate) const AVERAGES: [usize; 4] = [5, 12, 50, 100];

/// How a game compares with those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub is_repeat: bool,
    pub is_best_time: bool,
    pub is_fewest_moves: bool,
}

impl Verdict {
    pub(crate) fn on(game: &ListedRecord, earlier: &[ListedRecord], metric: Metric) -> Self {
        let standing = Standing::of(earlier, game.record.category());
        let is_fewer = |moves| standing.fewest_moves(metric).is_none_or(|best| moves < best);
        Self {
            is_repeat: game.is_repeat,
            is_best_time: game.counts()
                && standing.best_time().is_none_or(|best| game.record.milliseconds < best),
            is_fewest_moves: game.counts() && game.record.moves(metric).is_some_and(is_fewer),
        }
    }
}

/// What is averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Time,
    Moves(Metric),
    Rate,
}

impl Measure {
    /// In thousandths, and for moves a second below zero, so that less is always better.
    pub(crate) fn of(self, record: &Record) -> Option<Outcome> {
        let value = match self {
            _ if record.is_dnf() => return Some(Outcome::Dnf),
            Self::Time => record.milliseconds.min(i64::MAX as u64) as i64,
            Self::Moves(metric) => 1000 * record.moves(metric)? as i64,
            Self::Rate => -(1000.0 * record.moves_per_second()?).round() as i64,
        };
        Some(Outcome::Of(value))
    }
}

/// Games in a row, and their average.
#[derive(Clone)]
pub(crate) struct Stretch {
    pub records: Vec<Arc<Record>>,
    pub outcome: Outcome,
}

/// The games of one category that go into its averages, oldest first.
pub(crate) struct Standing<'a>(Vec<&'a ListedRecord>);

impl<'a> Standing<'a> {
    pub(crate) fn of(games: &'a [ListedRecord], category: Category) -> Self {
        Self(
            games
                .iter()
                .filter(|game| game.is_averaged() && game.record.category() == category)
                .collect(),
        )
    }

    /// Games outside Speed Solving have no session.
    pub(crate) fn in_session(&self, session: Option<&Session>) -> Self {
        Self(self.0.iter().copied().filter(|game| game.record.session() == session).collect())
    }

    pub(crate) fn in_latest_session(&self) -> Self {
        self.in_session(self.0.last().and_then(|game| game.record.session()))
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Those that are no DNF.
    pub(crate) fn finished(&self) -> impl DoubleEndedIterator<Item = &'a Arc<Record>> {
        self.0.iter().map(|game| &game.record).filter(|record| !record.is_dnf())
    }

    pub(crate) fn times(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.finished().map(|record| record.milliseconds)
    }

    pub(crate) fn best_time(&self) -> Option<u64> {
        self.times().min()
    }

    pub(crate) fn fewest_moves(&self, metric: Metric) -> Option<usize> {
        self.finished().filter_map(|record| record.moves(metric)).min()
    }

    /// The fewest moves over par.
    pub(crate) fn best_against_par(&self, metric: Metric) -> Option<usize> {
        self.finished()
            .filter_map(|record| record.moves(metric)?.checked_sub(record.par(metric)?))
            .min()
    }

    pub(crate) fn best_moves_per_second(&self) -> Option<f64> {
        self.finished().filter_map(|record| record.moves_per_second()).reduce(f64::max)
    }

    /// Of those that were finished.
    pub(crate) fn mean(&self, measure: Measure) -> Option<Outcome> {
        Some(mean(self.finished().filter_map(|record| measure.of(record))))
            .filter(|&it| it != Outcome::Dnf)
    }

    /// The last `count` games.
    pub(crate) fn latest(&self, count: usize, measure: Measure) -> Option<Stretch> {
        let games = &self.0[self.0.len().checked_sub(count)?..];
        let outcomes: Vec<_> =
            games.iter().map(|game| measure.of(&game.record)).collect::<Option<_>>()?;
        Some(Stretch::new(games, average(&outcomes)))
    }

    /// The best `count` games in a row, in one session and with none deleted between them.
    pub(crate) fn best(&self, count: usize, measure: Measure) -> Option<Stretch> {
        let mut games: Vec<_> = self.0.clone();
        games.sort_by_key(|game| {
            game.record.session().map(|session| (session.began, &session.name))
        });
        let runs = games.chunk_by(|last, next| {
            last.record.session() == next.record.session() && !next.follows_deleted
        });
        let best_of_run = |run: &[&'a ListedRecord]| {
            let outcomes: Vec<_> =
                run.iter().map(|it| measure.of(&it.record).unwrap_or(Outcome::Dnf)).collect();
            let (outcome, first) = outcomes.windows(count).map(average).zip(0..).min()?;
            (outcome != Outcome::Dnf).then(|| Stretch::new(&run[first..first + count], outcome))
        };
        runs.filter_map(best_of_run).min_by_key(|stretch| stretch.outcome)
    }
}

impl Stretch {
    fn new(games: &[&ListedRecord], outcome: Outcome) -> Self {
        Self { records: games.iter().map(|game| game.record.clone()).collect(), outcome }
    }
}
