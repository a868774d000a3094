//! The one boundary to the machine: storage, jobs, files, the clipboard, sound and time.
//!
//! What is exported here is all that the layers above know of the machine. The desktop and the
//! page each supply these names. What a test must be able to replace is a [`Machine`].

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(feature = "gui")]
mod machine;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
mod sandbox;
#[cfg(target_family = "wasm")]
mod web;
mod worker_jobs;

#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
#[cfg(feature = "gui")]
pub(crate) use machine::{
    FileDialogRequest, Folders, Machine, NetworkError, Pasted, Picked, Served, StorageTrouble,
};
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
pub(crate) use sandbox::Sandbox;
#[cfg(target_family = "wasm")]
pub(crate) use web::*;

use std::io::{self, Read};
use std::path::Path;

/// All of `input`, or `None` as soon as it proves longer than `most_bytes`.
pub(crate) fn read_at_most(input: impl Read, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let length = input.take(most_bytes + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= most_bytes).then_some(bytes))
}

/// Likewise, of one of the player's files.
pub(crate) fn read_file_at_most(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    read_at_most(files::open(path)?, most_bytes)
}

/// Counts it as done if there was nothing to do it to.
pub(crate) fn unless_absent(result: io::Result<()>) -> io::Result<()> {
    result
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
