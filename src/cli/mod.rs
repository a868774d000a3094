//! The command line.

mod arguments;
mod audit;
mod check;
mod compare;
mod cut;
#[cfg(feature = "pictures")]
mod exercises;
mod file;
mod goal;
mod help;
mod lines;
mod mark;
mod play;
mod progress;
mod relay;
mod replay;
mod scramble;
mod searching;
mod solve;
mod tables;
mod trace;
#[cfg(feature = "pictures")]
mod unscramble;
mod values;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use slidesaw_rules::sliding::PositionError;
use slidesaw_solver::Solver;

/// How a command ended. A batch ends with its worst outcome.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    NotSolved = 1,
    BadInput = 2,
}

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{option}: {cause}")]
    Position { option: &'static str, cause: PositionError },
    #[error("{name}: {cause}")]
    File { name: String, cause: file::FileError },
    #[error("{0}")]
    Usage(&'static str),
    #[error("--kerf: pieces of this size leave room for a kerf of up to {0} mm")]
    Kerf(f64),
    #[error("{0}")]
    Window(String),
    #[error("{0}")]
    Relay(String),
    #[error("the tables could not be saved in the cache folder: {}", cause(.0.kind()))]
    Tables(io::Error),
    #[cfg(feature = "pictures")]
    #[error(transparent)]
    Unscramble(#[from] unscramble::Refusal),
    #[cfg(feature = "pictures")]
    #[error("{} was not written: {}", .0.display(), .1)]
    Unwritten(std::path::PathBuf, String),
    #[error(transparent)]
    Audit(#[from] slidesaw_solver::textbook::audit::AuditError),
    #[error(transparent)]
    Plan(#[from] slidesaw_solver::textbook::exercises::PlanError),
    #[error(transparent)]
    Cut(#[from] slidesaw_rules::jigsaw::CutError),
    #[error(transparent)]
    Replay(#[from] slidesaw_rules::sliding::replay::ReplayError),
    #[error(transparent)]
    Depth(#[from] slidesaw_solver::depth::DepthError),
    #[error(transparent)]
    Solve(#[from] slidesaw_solver::SolveError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Runs the `slidesaw` program. Not part of the library's interface.
pub fn main() -> ExitCode {
    #[cfg(feature = "pictures")]
    crate::platform::decoder::serve_if_asked();
    crate::platform::process::borrow_parent_console();
    let Arguments { command, window } = Arguments::read();
    let solver = Solver::with_user_cache();
    let outcome = match command {
        None => window::open(window),
        Some(Command::Play(start)) => play::run(&start, &solver),
        Some(Command::Solve(arguments)) => solve::run(&arguments, &solver),
        Some(Command::Scramble(arguments)) => scramble::run(&arguments, &solver),
        Some(Command::Check(arguments)) => check::run(&arguments, &solver),
        Some(Command::Replay(arguments)) => replay::run(&arguments),
        Some(Command::Compare(arguments)) => compare::run(&arguments, &solver),
        Some(Command::Audit(arguments)) => audit::run(&arguments),
        #[cfg(feature = "pictures")]
        Some(Command::Exercises(arguments)) => exercises::run(&arguments),
        Some(Command::Mark(arguments)) => mark::run(&arguments),
        Some(Command::Cut(arguments)) => cut::run(&arguments),
        #[cfg(feature = "pictures")]
        Some(Command::Unscramble(arguments)) => unscramble::run(&arguments),
        Some(Command::Tables(arguments)) => tables::run(&arguments, &solver),
        Some(Command::Relay(arguments)) => relay::run(arguments),
        Some(Command::Completions { shell }) => help::completions(shell),
        Some(Command::Manual) => help::manual(),
    };
    tables::build_what_was_missed(solver);
    match outcome {
        Ok(status) => ExitCode::from(status as u8),
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            complain(&failure);
            ExitCode::from(if matches!(failure, Failure::Window(_) | Failure::Tables(_)) {
                1
            } else {
                Status::BadInput as u8
            })
        }
    }
}

/// Why a file could not be read or written, where the standard words would puzzle.
fn cause(kind: io::ErrorKind) -> String {
    match kind {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        io::ErrorKind::NotADirectory | io::ErrorKind::AlreadyExists => {
            "a file stands where its folder should be".into()
        }
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "there is no room on the disk".into()
        }
        other => other.to_string(),
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn complain(message: &dyn std::fmt::Display) {
    let _ = writeln!(io::stderr(), "slidesaw: {message}");
}
