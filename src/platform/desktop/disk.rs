//! The stored files. Each change is a step at which tests kill or fail a save.

#[cfg(test)]
pub(crate) mod faults;

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::platform::unless_absent;
use crate::time::Timestamp;

#[cfg(test)]
use faults::step;

#[cfg(not(test))]
fn step() -> io::Result<()> {
    Ok(())
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
}

/// For reading only a part.
pub(crate) fn open(path: &Path) -> io::Result<impl Read + Seek + use<>> {
    File::open(path)
}

/// Opens a file that is [appended](append) to. No half line is seen, where the disk has locks.
pub(crate) fn open_lines(path: &Path) -> io::Result<impl Read + Seek + use<>> {
    File::open(path).inspect(|file| _ = file.lock_shared())
}

pub(crate) fn exists(path: &Path) -> io::Result<bool> {
    path.try_exists()
}

pub(crate) fn modified(path: &Path) -> io::Result<Timestamp> {
    path.metadata()?.modified().map(super::clock::timestamp)
}

/// The names of all that is in a folder.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
}

/// Whatever happens, `path` holds either its old content or all that `fill` wrote. The caller
/// holds a lock that covers `path`, so one temporary name is enough, and none piles up.
pub(crate) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let partial = partial_of(path);
    let write = || {
        step()?;
        let file = File::create(&partial)?;
        let mut output = BufWriter::new(&file);
        step()?;
        fill(&mut output)?;
        output.flush()?;
        step()?;
        sync(&file)
    };
    // On a full disk, the part that was written must give its room back.
    write().and_then(|()| rename(&partial, path)).inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// Where [`replace`] writes first. A kill can leave that file behind.
pub(crate) fn partial_of(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// Adds whole lines to a file that several windows share, or else nothing.
pub(crate) fn append(path: &Path, lines: &[u8]) -> io::Result<()> {
    create_parent(path)?;
    let mut file =
        OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    wait_for_lock(&file);
    let length = file.metadata()?.len();
    let mut last = *b"\n";
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let mut write = || {
        // A line that a power cut tore off must not take the next one with it.
        if last != *b"\n" {
            file.write_all(b"\n")?;
        }
        step()?;
        file.write_all(lines)?;
        step()?;
        sync(&file)
    };
    write().inspect(|()| sync_parent(path)).inspect_err(|_| drop(file.set_len(length)))
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    create_parent(to)?;
    step()?;
    fs::rename(from, to)?;
    sync_parent(to);
    Ok(())
}

/// Makes an empty file, unless there is one.
pub(crate) fn touch(path: &Path) -> io::Result<()> {
    open_or_create(path).map(drop)
}

fn open_or_create(path: &Path) -> io::Result<File> {
    create_parent(path)?;
    step()?;
    OpenOptions::new().write(true).create(true).truncate(false).open(path)
}

pub(crate) fn remove_file(path: &Path) -> io::Result<()> {
    step()?;
    unless_absent(fs::remove_file(path))
}

/// Gives a file a second name, which takes no room where the disk has hard links.
pub(crate) fn duplicate(from: &Path, to: &Path) -> io::Result<()> {
    step()?;
    fs::hard_link(from, to)
        .or_else(|_| replace(to, |output| io::copy(&mut File::open(from)?, output).map(drop)))
}

pub(crate) fn length(path: &Path) -> io::Result<u64> {
    Ok(path.metadata()?.len())
}

/// Says whether it was empty, and so is gone.
pub(crate) fn remove_empty_folder(path: &Path) -> bool {
    fs::remove_dir(path).is_ok()
}

/// Keeps other windows out until it is dropped, or the process dies.
pub(crate) struct Lock(#[expect(dead_code, reason = "closing the file unlocks it")] File);

impl Lock {
    /// Waits for the lock, which others hold only briefly.
    pub(crate) fn wait(path: &Path) -> io::Result<Self> {
        let file = open_or_create(path)?;
        wait_for_lock(&file);
        Ok(Self(file))
    }

    /// Fails with [`ErrorKind::ResourceBusy`] if another window has it.
    pub(crate) fn take(path: &Path) -> io::Result<Self> {
        let file = open_or_create(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(ErrorKind::ResourceBusy.into()),
            // A file system without locks must still take games.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self(file)),
        }
    }
}

fn wait_for_lock(file: &File) {
    // As in `Lock::take`.
    let _ = file.lock();
}

pub(crate) fn create_parent(path: &Path) -> io::Result<()> {
    step()?;
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Waits until a file is on the disk, as surely as the disk allows.
pub(super) fn sync(file: &File) -> io::Result<()> {
    // On macOS the first is a full sync, which network drives refuse.
    #[cfg(unix)]
    return first_supported([&|| file.sync_data(), &|| Ok(rustix::fs::fsync(file)?)]);
    #[cfg(not(unix))]
    file.sync_data()
}

/// The outcome of the first way that the file system does not refuse as such. If it refuses all,
/// there is nothing to wait for.
#[cfg(unix)]
fn first_supported(ways: [&dyn Fn() -> io::Result<()>; 2]) -> io::Result<()> {
    use rustix::io::Errno;
    const REFUSALS: [Errno; 5] =
        [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY, Errno::INVAL];
    let is_refusal = |error: &io::Error| {
        Errno::from_io_error(error).is_some_and(|number| REFUSALS.contains(&number))
    };
    ways.into_iter()
        .map(|way| way())
        .find(|outcome| !outcome.as_ref().is_err_and(is_refusal))
        .unwrap_or(Ok(()))
}

/// Makes a new name outlast a power cut, on the systems that let a folder be synced.
fn sync_parent(path: &Path) {
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_refused_sync_is_no_failure_but_a_failed_one_is() {
        let refused = || Err(Errno::NOTSUP.into());
        let full = || Err(Errno::NOSPC.into());
        assert!(first_supported([&refused, &|| Ok(())]).is_ok());
        assert!(first_supported([&refused, &refused]).is_ok());
        assert_eq!(first_supported([&refused, &full]).unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!(
            first_supported([&full, &|| Ok(())]).unwrap_err().kind(),
            ErrorKind::StorageFull
        );
    }
}
