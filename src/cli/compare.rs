//! `slidesaw compare`.

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use slidesaw_solver::textbook::comparison::{self, CSV_HEADER, TIME_LIMIT};
use slidesaw_solver::{Limits, SolveError, Solver};

use super::goal::Pair;
use super::searching::CourseArguments;
use super::values::seconds;
use super::{Failure, Status, complain, progress};

#[derive(Args)]
pub(super) struct CompareArguments {
    #[command(flatten)]
    pair: Pair,
    /// The time for each search [default: 3]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    course: CourseArguments,
}

pub(super) fn run(arguments: &CompareArguments, solver: &Solver) -> Result<Status, Failure> {
    let (start, goal) = arguments.pair.boards()?;
    let limits = Limits::within(arguments.time_limit.unwrap_or(TIME_LIMIT));
    let mut output = io::stdout().lock();
    let spinner = progress::spinner("Searching");
    for (index, trial) in
        comparison::trials(&start, &goal, arguments.course.into(), &limits, solver).enumerate()
    {
        // What holds for every search shows at the first.
        match trial.outcome.result {
            Err(error @ SolveError::TooLargeToSearch(_)) => return Err(error.into()),
            Err(error @ SolveError::Unsolvable(_)) => {
                drop(spinner);
                complain(&error);
                return Ok(Status::NotSolved);
            }
            _ if index == 0 => spinner.suspend(|| writeln!(output, "{CSV_HEADER}"))?,
            _ => {}
        }
        spinner.suspend(|| writeln!(output, "{}", trial.csv(&start, &goal)))?;
    }
    Ok(Status::Done)
}
