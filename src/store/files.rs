//! Versioned JSON, and the ways in which a file can fail to give it.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::jobs::cause;
use crate::platform::disk::{self, Lock};

/// The latest format. Raise it, and add a migration, when a field changes meaning.
pub(super) const VERSION: u32 = 3;

/// Why a file gave nothing. Only an absent one may be written over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Unusable {
    Absent,
    /// It may be whole, and readable later.
    Unreadable(#[serde(with = "cause")] ErrorKind),
    Damaged,
    Newer,
}

impl From<io::Error> for Unusable {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => Self::Absent,
            cause => Self::Unreadable(cause),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    data: T,
}

pub(super) fn is_known(version: u32) -> bool {
    (1..=VERSION).contains(&version)
}

pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unusable> {
    Ok(parse_with_version(bytes)?.0)
}

pub(super) fn parse_with_version<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, u32), Unusable> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
    }
    match serde_json::from_slice(bytes) {
        Ok(Envelope { version, data }) if is_known(version) => Ok((data, version)),
        _ => match serde_json::from_slice(bytes) {
            Ok(Head { version }) if version > VERSION => Err(Unusable::Newer),
            _ => Err(Unusable::Damaged),
        },
    }
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Unusable> {
    parse(&disk::read(path)?)
}

/// Renames a file so that nothing will overwrite it, and returns where it is.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names =
        (1..=u16::MAX).map(|number| path.with_added_extension(format!("set-aside-{number}")));
    let free = names.find(|name| !is_there(name)).ok_or(ErrorKind::AlreadyExists)?;
    disk::rename(path, &free)?;
    Ok(free)
}

/// Whether a file is known to be there.
pub(super) fn is_there(path: &Path) -> bool {
    disk::exists(path).unwrap_or(false)
}

/// Writes `data` as one line.
pub(super) fn write_line(output: &mut dyn Write, data: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, &Envelope { version: VERSION, data })?;
    output.write_all(b"\n")
}

/// Changes a file that all windows share. It is read anew, so what others wrote, or what could not
/// be read at launch, stays. A newer version's file is left as it is.
pub(super) fn update<T: Clone + Default + PartialEq + Serialize + DeserializeOwned>(
    path: &Path,
    change: impl FnOnce(&mut T),
) -> io::Result<()> {
    let _lock = Lock::wait(&path.with_extension("lock"))?;
    let before: T = match read(path) {
        Ok(content) => content,
        Err(Unusable::Absent) => T::default(),
        Err(Unusable::Damaged) => set_aside(path).map(|_| T::default())?,
        Err(Unusable::Newer) => return Ok(()),
        Err(Unusable::Unreadable(cause)) => return Err(cause.into()),
    };
    let mut after = before.clone();
    change(&mut after);
    if after == before { Ok(()) } else { disk::replace(path, |output| write_line(output, &after)) }
}
