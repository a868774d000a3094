//! Passes sealed messages between the host of a table and its guests. It knows no game.

mod frame;
pub mod limits;
mod pass;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(not(target_family = "wasm"))]
mod socket;

pub use frame::{ConnectionId, FromRelay, Refusal, ToRelay, VERSION};
pub use pass::{Challenge, Pass, Proof, TableId};
#[cfg(not(target_family = "wasm"))]
pub use {server::Relay, socket::Socket};
