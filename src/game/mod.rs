//! A game in play, whatever its kind. Nothing here knows a window, a thread, a clock or a disk.
//!
//! [`Game`] owns a game's life: undo, the clock, pausing, help, Auto Solve, replays, the win, and
//! what is saved. A kind of game supplies its state, its moves and its solver as [`Rules`].

pub(crate) mod analysis;
mod any;
mod category;
mod clock;
mod counting;
mod event;
mod gift;
mod history;
pub(crate) mod jigsaw;
mod life;
mod playback;
mod played;
mod race;
mod record;
mod rules;
pub(crate) mod sliding;
mod snapshot;
mod standing;

pub(crate) use any::{AnyGame, AnySnapshot, Status, Storable};
pub(crate) use category::{Category, Kind};
pub(crate) use counting::{
    Disqualified, ListedRecord, Occasion, watched_positions, without_deleted,
};
pub(crate) use event::{Event, Purpose, Sight};
pub(crate) use gift::{Gift, MESSAGE_LETTERS, NAME_LETTERS, Score, Veiled};
pub(crate) use life::{Company, Game, Wish};
pub(crate) use playback::{Control, Playback, Script, Tick};
pub(crate) use played::{Played, StartId};
pub(crate) use race::{Race, Raced, Session, Steering};
pub(crate) use record::{Record, RecordId, replay_of};
pub(crate) use rules::Rules;
pub(crate) use snapshot::{Help, Snapshot, Summary};
pub(crate) use standing::{AVERAGES, Measure, Standing, Stretch, Verdict};

#[cfg(test)]
pub(crate) mod tests;
