//! The player's own files, which lie wherever the player says.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Makes a file with all that `fill` writes, or else leaves things as they were.
pub(crate) fn create(
    path: &Path,
    may_replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let write = |file: &File| {
        let mut output = BufWriter::new(file);
        fill(&mut output)?;
        super::disk::sync(output.into_inner()?)
    };
    if !may_replace {
        let written = write(&File::create_new(path)?);
        return written.inspect_err(|_| drop(std::fs::remove_file(path)));
    }
    // A link stays one.
    let path = std::path::absolute(path.canonicalize().unwrap_or(path.into()))?;
    // Under a name by chance, since any other in this folder may be the player's.
    let folder = path.parent().unwrap_or(&path);
    let partial = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    write(partial.as_file())?;
    partial.persist(&path).map(drop).map_err(|error| error.error)
}

pub(crate) fn open(path: &Path) -> io::Result<impl io::Read + io::Seek + use<>> {
    if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) }
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

/// What `~` stands for.
pub(crate) fn home() -> Option<PathBuf> {
    std::env::home_dir()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replacing_a_file_touches_no_other_and_a_failure_leaves_the_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let [file, other] = ["a.png", "a.png.partial"].map(|name| folder.path().join(name));
        std::fs::write(&other, "mine").unwrap();
        create(&file, true, |output| output.write_all(b"old")).unwrap();
        let failing = |output: &mut dyn Write| {
            output.write_all(b"new").and(Err(io::ErrorKind::StorageFull.into()))
        };
        assert!(create(&file, true, failing).is_err());
        assert_eq!([file, other].map(|it| std::fs::read_to_string(it).unwrap()), ["old", "mine"]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
