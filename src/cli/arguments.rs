//! The commands and their flags. The doc comments are the help text.

use std::path::PathBuf;
use std::time::Duration;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Parser, Subcommand};
use slidesaw_rules::jigsaw::cut::Style;
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::{Metric, Size};
use slidesaw_solver::textbook::{Algorithm, Formula};

use super::Failure;
use super::check::CheckArguments;
use super::compare::CompareArguments;
use super::cut::CutArguments;
use super::scramble::ScrambleArguments;
use super::searching::{CourseArguments, formula};
use super::tables::TablesArguments;
use super::values::{metrics, piece_count, seconds};
use crate::platform::{files, process};

/// Turns any picture into a sliding puzzle or a jigsaw, and solves both while you watch
///
/// With no command, Slidesaw opens its window. With no picture, size, seed, board or jigsaw
/// either, it resumes the last game.
#[derive(Parser)]
#[command(name = "slidesaw", version, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowArguments,
}

impl Arguments {
    /// Those of this process. It ends with a message if they make no sense.
    pub(super) fn read() -> Self {
        // Any first word could be a picture, so a slip in a command would be blamed on what follows.
        let is_name = |word: &String| {
            word.starts_with(char::is_alphabetic)
                && !word.contains(['.', '/', '\\', '#'])
                && !files::exists(word.as_ref())
        };
        let parsed = Self::try_parse();
        let is_command = parsed.as_ref().is_ok_and(|arguments| arguments.command.is_some());
        if !is_command && let Some(word) = process::first_argument().filter(is_name) {
            let commands = Command::augment_subcommands(clap::Command::new("slidesaw"));
            if let Err(slip) = commands.try_get_matches_from(["slidesaw", &word])
                && slip.kind() == ErrorKind::InvalidSubcommand
                && (slip.get(ContextKind::SuggestedSubcommand).is_some() || parsed.is_err())
            {
                slip.exit();
            }
        }
        parsed.unwrap_or_else(|error| error.exit())
    }
}

#[derive(Args)]
pub(super) struct WindowArguments {
    /// The picture to play with, a puzzle that was sent, or a link
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub start: Start,
    /// Cut the picture into a jigsaw of about this many pieces, 4 to 5000
    #[arg(long, value_name = "PIECES", value_parser = piece_count)]
    pub jigsaw: Option<usize>,
    /// The kind of pieces [default: grid]
    #[arg(long, value_name = "STYLE", requires = "jigsaw")]
    pub cut: Option<Style>,
    /// Open the jigsaw to friends, and print the invitation; without --jigsaw, the last one
    #[arg(long)]
    pub together: bool,
    /// The relay that distant friends join through [default: the one in Preferences, or else none]
    #[arg(long, value_name = "URL", requires = "together")]
    pub relay: Option<String>,
}

#[derive(Args)]
pub(super) struct Start {
    /// Columns by rows, each 2 to 50; 5 means 5x5 [default: 4x4]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// The same seed always gives the same puzzle
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start from this position, such as "1 2 3/4 5 6/0 7 8"
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    board: Option<String>,
}

impl Start {
    #[cfg(feature = "gui")]
    pub(super) fn is_given(&self) -> bool {
        self.size.is_some() || self.seed.is_some() || self.board.is_some()
    }

    pub(super) fn board(&self) -> Result<Option<Puzzle>, Failure> {
        let board = self.board.as_deref().map(|text| Puzzle::parse(text, self.size));
        board.transpose().map_err(|cause| Failure::Position { option: "--board", cause })
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play in the terminal
    Play(Start),
    /// Print random solvable positions
    Scramble(ScrambleArguments),
    /// Solve a position, those in a file, or one a line from standard input
    ///
    /// A move is the direction in which a tile goes: U lifts the tile below the gap, and R2 slides
    /// two tiles right. The exit status is 0 if all were solved, 1 if a position has no solution
    /// or a search gave up, and 2 for bad input.
    Solve(SolveArguments),
    /// Tell whether moves solve a position
    ///
    /// The exit status is 0 if they do, 1 if they do not or one is illegal, and 2 for bad input.
    Check(CheckArguments),
    /// Check a speed-solver's link or copied solve, and print its time
    ///
    /// The exit status is 0 if every board in it is solved, 1 if one is not, and 2 for bad input.
    Replay(super::replay::ReplayArguments),
    /// Run every algorithm with every heuristic, and print CSV
    Compare(CompareArguments),
    /// Check a heuristic against every position of a board of up to nine cells
    ///
    /// It says whether the heuristic is admissible and consistent, with the smallest case for each
    /// that fails. The exit status is 0 whatever it finds, and 2 for bad input.
    Audit(super::audit::AuditArguments),
    /// Make different exercises of equal work, with a sheet to print, keys and trees
    #[cfg(feature = "pictures")]
    Exercises(super::exercises::ExercisesArguments),
    /// Mark a class's answers to such exercises, and print CSV
    Mark(super::mark::MarkArguments),
    /// Print a jigsaw's cut as SVG, for a laser cutter
    Cut(CutArguments),
    /// Put a scrambled picture back together, from its pixels
    ///
    /// It finds a sliding puzzle and prints its position, which solve takes. With --size alone the
    /// board has no gap, and it prints the finished picture's rows: each cell's source, counted
    /// from 0, with a ' for each clockwise quarter turn.
    /// The exit status is 1 if it cannot tell, and 2 for bad input.
    #[cfg(feature = "pictures")]
    Unscramble(super::unscramble::UnscrambleArguments),
    /// Build the solver's 4x4 tables into the cache now, and not when they are first missed
    Tables(TablesArguments),
    /// Pass sealed messages between distant players, and hand out the page
    ///
    /// It prints its address, and runs until it is ended. It keeps nothing.
    Relay(super::relay::RelayArguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Manual,
}

#[derive(Args)]
pub(super) struct SolveArguments {
    /// The rows, top first, with 0 for the gap: "1 2 3/4 5 6/0 7 8"
    #[arg(allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Solve every position in a file, which may have one row a line; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with = "position", value_hint = clap::ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// The shape of positions that are one flat list, or a scramble such as R2D
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// The position to reach, or spiral for the one that winds inward [default: in order, with the gap last]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// The time for each position [default: 1, or 10 for the textbook algorithms]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Prove the shortest solution, with no time limit (4x4, or up to 12 cells)
    #[arg(long)]
    pub optimal: bool,
    /// What counts as one move: each tile, or each slide however many tiles it pushes
    #[arg(long, default_value = "single-tile", value_parser = metrics())]
    pub metric: Metric,
    /// How to search; all but auto and method take boards of up to 16 cells
    #[arg(long, default_value = "auto")]
    pub algorithm: Algorithm,
    /// The estimate for pruned-bfs, greedy, best-first, astar and idastar [default: linear-conflict]
    ///
    /// A formula has numbers, + - * /, brackets, min, max, and the names misplaced, manhattan,
    /// linear-conflict and pattern-database.
    #[arg(long, value_name = "FORMULA", value_parser = formula, allow_hyphen_values = true)]
    pub heuristic: Option<Formula>,
    #[command(flatten)]
    pub course: CourseArguments,
    /// Print each position that a textbook algorithm expands, before the answer
    #[arg(long)]
    pub trace: bool,
    /// Print one JSON object for each position
    #[arg(long)]
    pub json: bool,
}
