//! `slidesaw mark`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, Status, file};
use crate::course::keys;
use crate::course::marking::{self, MarkingError};

#[derive(Args)]
pub(super) struct MarkArguments {
    /// CSV with the columns student, exercise, moves and perhaps expansions; - is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    answers: PathBuf,
    /// The keys that came with the exercises [default: keys.csv beside the answers]
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    keys: Option<PathBuf>,
}

pub(super) fn run(MarkArguments { answers, keys }: &MarkArguments) -> Result<Status, Failure> {
    let keys = &keys.clone().unwrap_or_else(|| answers.with_file_name(keys::FILE));
    let failure = |path: &Path, cause| Failure::File { name: file::name(path), cause };
    let read = |path| file::read(path).map_err(|it| failure(path, it));
    let text = read(answers)?;
    let verdicts = marking::mark(&read(keys)?, &text).map_err(|error| {
        failure(if error == MarkingError::NotKeys { keys } else { answers }, error.into())
    })?;
    io::stdout().write_all(marking::to_csv(&verdicts).as_bytes())?;
    Ok(Status::Done)
}
