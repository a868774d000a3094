//! A game in play, whatever its kind. Nothing here knows a window, a thread or a disk.
//!
//! [`Game`] owns a game's life: undo, the clock, pausing, help, Auto Solve, replays, the win, and
//! what is saved. A kind of game supplies its state, its moves and its solver as [`Rules`].

mod any;
mod category;
mod clock;
mod history;
pub(crate) mod jigsaw;
mod life;
mod playback;
mod played;
mod position;
mod record;
mod rules;
pub(crate) mod sliding;
mod standing;

pub(crate) use any::{AnyPosition, Storable};
pub(crate) use category::{Category, Kind};
pub(crate) use life::{Event, Game, Purpose};
pub(crate) use playback::{Control, Playback, Script, Tick};
pub(crate) use played::{Played, StartId};
pub(crate) use position::{Help, Position, Summary};
pub(crate) use record::{Record, RecordId, Timestamp};
pub(crate) use rules::{Rules, Search};
pub(crate) use standing::{AVERAGES, Listed, Standing, Verdict};

#[cfg(test)]
mod tests;
