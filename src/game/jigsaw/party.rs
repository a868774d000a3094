//! What a jigsaw remembers of being played together.

use serde::{Deserialize, Serialize};

/// Random bytes that only one machine knows.
pub(crate) type Secret = [u8; 16];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Party {
    /// All who have been at the table. The host is first.
    pub players: Vec<Player>,
    /// `None` for a guest who has gone on alone.
    pub part: Option<Membership>,
    /// At the host, the neighbours that Undo has taken apart. A returning guest may still have them joined.
    pub parted: Vec<[usize; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    pub joins: usize,
    /// At the host, the guest's secret, by which they are known again.
    pub secret: Option<Secret>,
}

/// This machine's part in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Membership {
    pub is_host: bool,
    /// The host's gives the table's name and key.
    pub secret: Secret,
    /// The last invitation. Empty until there is one.
    pub link: String,
    /// The start of the table's name, to find the game by.
    pub table: u64,
}

impl Party {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
