//! `slidesaw replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use slidesaw_rules::sliding::average::Outcome;
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::replay::{Replay, seconds};
use slidesaw_rules::sliding::solve::Solve;
use slidesaw_rules::sliding::{Moves, Size};

use super::{Failure, Status, complain, file};

#[derive(Args)]
pub(super) struct ReplayArguments {
    /// A link, a position and then its moves, or a solution alone such as 3x3:UL2
    #[arg(required_unless_present = "file", allow_hyphen_values = true)]
    solve: Option<String>,
    /// Read it from a file; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with = "solve", value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// The board of a solution alone [default: the smallest that it fits]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    mode: Mode,
    attempts: usize,
    seconds: Option<f64>,
    dnf: bool,
    solves: Vec<Checked<'a>>,
}

#[derive(Serialize)]
struct Checked<'a> {
    position: String,
    moves: &'a Moves,
    length: usize,
    seconds: Option<f64>,
    solves: bool,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
}

pub(super) fn run(
    ReplayArguments { solve, file, size, json }: &ReplayArguments,
) -> Result<Status, Failure> {
    let text = match file {
        Some(path) => {
            file::read(path).map_err(|cause| Failure::File { name: file::name(path), cause })?
        }
        None => solve.clone().unwrap_or_default(),
    };
    let replay = Replay::parse(&text, *size)?;
    let solves: Vec<_> = replay.solves().map(|solve| check(solve, &replay)).collect();
    let is_whole = !solves.is_empty() && !replay.lacks_boards();
    if !is_whole {
        complain(&format!("it does not have all the boards of a {}", replay.mode));
    }
    let is_done = is_whole && solves.iter().all(|it| it.solves);
    let status = if is_done { Status::Done } else { Status::NotSolved };
    let mut output = io::stdout().lock();
    if *json {
        let result = replay.result();
        let seconds =
            result.and_then(Outcome::value).map(|milliseconds| milliseconds as f64 / 1000.0);
        let (mode, attempts, dnf) =
            (replay.mode, replay.attempts.len(), result == Some(Outcome::Dnf));
        serde_json::to_writer(&mut output, &Report { mode, attempts, seconds, dnf, solves })
            .map_err(io::Error::from)?;
        writeln!(output)?;
        return Ok(status);
    }
    for (solve, checked) in replay.solves().zip(&solves) {
        writeln!(output, "{}", describe(&solve.puzzle, solve.milliseconds, checked))?;
    }
    if solves.len() != 1 {
        writeln!(output, "{}", replay.heading())?;
    }
    Ok(status)
}

fn check<'a>(solve: &'a Solve, replay: &Replay) -> Checked<'a> {
    Checked {
        position: solve.puzzle.to_string(),
        moves: &solve.moves,
        length: solve.moves.len(),
        seconds: solve.milliseconds.map(|milliseconds| milliseconds as f64 / 1000.0),
        solves: replay.is_done(solve),
        illegal_move: solve.end().err(),
    }
}

fn describe(puzzle: &Puzzle, milliseconds: Option<u64>, checked: &Checked) -> String {
    let moves =
        if checked.length == 1 { "1 move".into() } else { format!("{} moves", checked.length) };
    let time = milliseconds.map(|it| format!(" in {} s", seconds(it))).unwrap_or_default();
    let verdict = match checked.illegal_move {
        Some(number) => format!("not solved: move {number} has no tile to slide"),
        None if checked.solves => "solved".into(),
        None => "not solved".into(),
    };
    format!("{}: {moves}{time}, {verdict}", puzzle.size())
}
