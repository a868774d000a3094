//! What is offered from Wikimedia Commons, and how its answers are read. `app/commons` does the asking.

mod answers;
mod collections;

#[cfg(feature = "fuzzing")]
pub(crate) use answers::batch;
pub(crate) use answers::{Batch, Continuation, Featured, ReadBatch};
pub(crate) use collections::Collection;
use serde::{Deserialize, Serialize};

/// Why Commons has given nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Trouble {
    Offline,
    Slow,
    /// It wants a pause, perhaps of so many seconds.
    Limited(Option<u32>),
    /// With the HTTP status.
    Refused(u16),
    Garbled,
}
