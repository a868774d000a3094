//! The games that a window has open. This joins a game to its picture, the store and the workers,
//! and knows no window.

pub(crate) mod camera;
#[cfg(feature = "game")]
mod launch;
mod open_game;
mod par;
mod playable;
mod setup;
mod slot;
mod slots;
mod win;
mod workers;

#[cfg(feature = "game")]
pub use launch::Launch;
pub(crate) use open_game::{GameEvent, OpenGame};
pub(crate) use setup::{CHILDS_COUNTS, Grid, Setup};
pub(crate) use slot::{AnySlot, Intent, SlotEvent};
pub(crate) use slots::{GameSlots, daily_cut, grid_of};
pub(crate) use win::Win;
pub(crate) use workers::Workers;
