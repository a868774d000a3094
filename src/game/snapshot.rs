//! All of a game that lasts.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::clock::Clock;
use super::history::History;
use super::{Category, Gift, Race, Rules};
use crate::time::Now;

/// How much help the player had. Any help rules out a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Help {
    #[default]
    None,
    Hints,
    AutoSolve,
}

/// A state, the steps that led to it, and the time and help that they took.
#[derive(Clone)]
pub(crate) struct Snapshot<R: Rules> {
    pub(super) state: R,
    pub(super) history: History<R::Step>,
    pub(super) clock: Clock,
    pub(super) help: Help,
    pub(super) gift: Option<Arc<Gift>>,
}

/// What the shelf tells of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub category: Category,
    /// See [`Rules::progress`].
    pub progress: usize,
    /// Whether any move was made, even one that was undone, or the start took work.
    pub touched: bool,
    pub finished: bool,
    pub help: Help,
    pub milliseconds: u64,
    /// See [`Rules::daily`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<u32>,
    /// What leads back to it: the puzzle that it was sent as, and the table that it is played at.
    #[serde(default, skip_serializing_if = "is_unknown")]
    pub known_as: [Option<u64>; 2],
}

fn is_unknown(known_as: &[Option<u64>; 2]) -> bool {
    *known_as == [None; 2]
}

impl<R: Rules> Snapshot<R> {
    pub(crate) fn new(state: R) -> Self {
        Self {
            state,
            history: History::default(),
            clock: Clock::default(),
            help: Help::None,
            gift: None,
        }
    }

    pub(crate) fn state(&self) -> &R {
        &self.state
    }

    /// Whether anyone has made a move.
    pub(super) fn is_begun(&self) -> bool {
        !self.history.is_empty()
            || self.state.is_shared()
            || self.state.race().is_some_and(Race::is_begun)
    }

    /// The time that would be its result.
    pub(super) fn milliseconds(&self, now: Now) -> u64 {
        self.clock.milliseconds() + self.state.race().map_or(0, |race| race.lead(now))
    }

    pub(crate) fn set_milliseconds(&mut self, milliseconds: u64) {
        self.clock = milliseconds.into();
    }

    pub(crate) fn summary(&self) -> Summary {
        Summary {
            category: self.state.category(),
            progress: self.state.progress(),
            touched: !self.history.is_empty() || self.state.took_work(),
            finished: self.state.is_solved(),
            help: self.help,
            milliseconds: self.clock.milliseconds(),
            daily: self.state.daily(),
            known_as: [self.gift.as_ref().map(|gift| gift.id), self.state.known_as()],
        }
    }
}

/// The stored form. The steps are borrowed for writing and owned for reading.
#[derive(Serialize, Deserialize)]
struct Stored<State, Made, Undone> {
    #[serde(flatten)]
    state: State,
    made: Made,
    undone: Undone,
    progress: Progress,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gift: Option<Arc<Gift>>,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    milliseconds: Clock,
    help: Help,
}

impl<R: Rules> Serialize for Snapshot<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let History { made, undone } = &self.history;
        let progress = Progress { milliseconds: self.clock, help: self.help };
        Stored { state: self.state.store(), made, undone, progress, gift: self.gift.clone() }
            .serialize(serializer)
    }
}

impl<R: Rules> Snapshot<R> {
    /// `restore` is [`Rules::restore`], or a quicker way to the same state.
    pub(super) fn read<'de, D: Deserializer<'de>>(
        input: D,
        restore: impl FnOnce(R::Stored, &History<R::Step>) -> Result<R, &'static str>,
    ) -> Result<Self, D::Error> {
        let stored = Stored::<R::Stored, VecDeque<R::Step>, Vec<R::Step>>::deserialize(input)?;
        let history = History { made: stored.made, undone: stored.undone };
        let state = restore(stored.state, &history).map_err(serde::de::Error::custom)?;
        let Progress { milliseconds: clock, help } = stored.progress;
        Ok(Self { state, history, clock, help, gift: stored.gift })
    }
}

impl<'de, R: Rules> Deserialize<'de> for Snapshot<R> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::read(input, R::restore)
    }
}
