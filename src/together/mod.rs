//! One jigsaw on several machines. Nothing here knows a socket, a window or a clock: frames go in and
//! come out, and the time is given.
//!
//! The [`Host`]'s game is the authority. A [`Guest`] sends moves, shows them at once, and is told
//! each change of the table in order.

mod channel;
mod edits;
mod guest;
mod hands;
mod host;
mod invitation;
mod messages;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod rehearsal;
mod roster;
mod seal;

pub(crate) use guest::{Ending, Guest, GuestState};
pub(crate) use hands::{Hand, Pointer};
pub(crate) use host::Host;
pub(crate) use invitation::Invitation;
pub use invitation::RelayAddress;
pub(crate) use messages::Puzzle;

/// A place in the list of players. The host's is 0.
pub(crate) type PlayerId = usize;

/// What the player should hear of.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum News {
    Came(PlayerId),
    HostsOnly,
    /// Undo was refused.
    BuiltOn,
}

#[cfg(test)]
mod tests;
