//! Versioned JSON files that are replaced atomically and never destroyed when unreadable.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The format of every file. Raise it, and migrate in [`parse`], when a field changes meaning.
const VERSION: u32 = 1;
const PARTIAL: &str = ".partial-";

/// Something that the player is told about stored files.
#[derive(Debug, PartialEq)]
pub(crate) enum Trouble {
    /// A file could not be used and now lies, unchanged, at this path.
    SetAside {
        path: PathBuf,
        newer: bool,
    },
    CannotWrite {
        path: PathBuf,
        cause: String,
    },
    PictureLost,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    #[serde(rename = "data")]
    content: T,
}

#[derive(Debug, PartialEq)]
pub(super) enum Unusable {
    Damaged,
    Newer,
}

pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unusable> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
    }
    match serde_json::from_slice(bytes) {
        Ok(Head { version: VERSION }) => serde_json::from_slice(bytes)
            .map(|file: Envelope<T>| file.content)
            .map_err(|_| Unusable::Damaged),
        Ok(Head { version }) if version > VERSION => Err(Unusable::Newer),
        _ => Err(Unusable::Damaged),
    }
}

/// `None` if there is no such file.
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Trouble> {
    if !path.is_file() {
        return Ok(None);
    }
    let content = fs::read(path).map_err(|_| Unusable::Damaged).and_then(|bytes| parse(&bytes));
    content.map(Some).map_err(|cause| Trouble::SetAside {
        path: set_aside(path),
        newer: cause == Unusable::Newer,
    })
}

/// Renames a file so that nothing will overwrite it, and returns where it is.
pub(super) fn set_aside(path: &Path) -> PathBuf {
    let names = (1..).map(|number| path.with_added_extension(format!("set-aside-{number}")));
    let free = names.take(10_000).find(|name| !name.exists());
    free.filter(|name| fs::rename(path, name).is_ok()).unwrap_or_else(|| path.into())
}

pub(super) fn write(path: &Path, content: &impl Serialize) -> io::Result<()> {
    replace(path, |output| {
        Ok(serde_json::to_writer(output, &Envelope { version: VERSION, content })?)
    })
}

/// Whatever happens, `path` holds either its old content or all that `fill` wrote.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let partial = tempfile::Builder::new().prefix(PARTIAL).tempfile_in(folder)?;
    let mut output = BufWriter::new(partial.as_file());
    fill(&mut output)?;
    output.flush()?;
    drop(output);
    partial.as_file().sync_data()?;
    partial.persist(path)?;
    Ok(())
}

pub(super) fn list(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Removes what writers left behind when they were killed.
pub(super) fn remove_stale_partials(folder: &Path) {
    let long_ago = SystemTime::now() - Duration::from_secs(600);
    for path in list(folder).filter(|path| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PARTIAL))
    }) {
        if path.metadata().and_then(|file| file.modified()).is_ok_and(|time| time < long_ago) {
            let _ = fs::remove_file(path);
        }
    }
}
