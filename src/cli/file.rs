//! The text of a file that the command line names.

use std::io::{self, Read};
use std::path::Path;

use crate::course::marking::MarkingError;
use crate::course::values::ValuesError;
use crate::platform::{files, read_at_most};
use crate::spreadsheet::{MOST_BYTES, decode};

/// Why a file was of no use.
#[derive(Debug, thiserror::Error)]
pub(super) enum FileError {
    #[error("there is no such file")]
    NotFound,
    #[error("this is a folder, not a file")]
    Folder,
    #[error("it cannot be read: {}", super::cause(.0.kind()))]
    Unreadable(#[from] io::Error),
    #[error(
        "a file is up to 16 MB; without --file, solve takes any number of lines on standard input"
    )]
    TooLong,
    #[error("this is not a text file: save it as CSV or plain text")]
    NotText,
    #[error("there is no position in it")]
    NoPosition,
    #[error(transparent)]
    Values(#[from] ValuesError),
    #[error(transparent)]
    Marking(#[from] MarkingError),
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What a message calls the file.
pub(super) fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

pub(super) fn read(path: &Path) -> Result<String, FileError> {
    let input: Box<dyn Read> = if is_standard_input(path) {
        Box::new(io::stdin())
    } else {
        Box::new(files::open(path).map_err(|error| match error.kind() {
            io::ErrorKind::IsADirectory => FileError::Folder,
            io::ErrorKind::NotFound => FileError::NotFound,
            _ => error.into(),
        })?)
    };
    let text = decode(&read_at_most(input, MOST_BYTES)?.ok_or(FileError::TooLong)?);
    if text.contains('\0') { Err(FileError::NotText) } else { Ok(text) }
}
