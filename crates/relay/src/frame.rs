//! What a relay and its clients say to each other. Each is one binary WebSocket message.

use serde::{Deserialize, Serialize};

use crate::{Challenge, Proof};

/// Of these frames.
pub const VERSION: u32 = 1;

/// A guest's connection, as the host knows it. No number is given twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ConnectionId(pub u64);

/// What a client says.
#[derive(Debug, Serialize, Deserialize)]
pub enum ToRelay<'a> {
    /// The answer to the challenge.
    Proof(Proof),
    /// A guest's goes to the host. The host's goes to one guest, or else to all.
    Message(Option<ConnectionId>, #[serde(with = "serde_bytes")] &'a [u8]),
    /// The host ends a guest's connection, after what is on its way there.
    Dismiss(ConnectionId),
}

/// What a relay says.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum FromRelay<'a> {
    /// The first frame, with the relay's [`VERSION`].
    Challenge(u32, Challenge),
    /// The client is at the table.
    Admitted,
    /// The last frame.
    Refused(Refusal),
    /// From a guest, or else from the host.
    Message(Option<ConnectionId>, #[serde(with = "serde_bytes")] &'a [u8]),
    /// Tells the host that a guest has gone.
    Left(ConnectionId),
}

/// Why a client is not at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// Its host is not here.
    NoTable,
    /// The proof is not for this table.
    WrongKey,
    /// The table or the relay has no more room.
    Full,
    /// Its host has come by another connection.
    Replaced,
}

impl<'a> ToRelay<'a> {
    /// `None` if the bytes are no frame.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        rmp_serde::from_slice(bytes).ok()
    }

    /// As it is sent.
    pub fn to_bytes(&self) -> Vec<u8> {
        rmp_serde::to_vec(self).expect("every frame can be written")
    }
}

impl<'a> FromRelay<'a> {
    /// `None` if the bytes are no frame.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        rmp_serde::from_slice(bytes).ok()
    }

    /// As it is sent.
    pub fn to_bytes(&self) -> Vec<u8> {
        rmp_serde::to_vec(self).expect("every frame can be written")
    }
}
