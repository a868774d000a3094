//! The games that a window has open. This joins a game to its picture, the store and the workers,
//! and knows no window.

pub(crate) mod camera;
mod open_game;
mod seat;
mod seats;
mod setup;
mod win;
mod workers;

pub(crate) use open_game::{GameEvent, OpenGame};
pub(crate) use seat::{AnySeat, GameCommand, Intent, SeatEvent, Status};
pub(crate) use seats::Seats;
pub(crate) use setup::{Grid, Setup};
pub(crate) use win::Win;
pub(crate) use workers::Workers;
