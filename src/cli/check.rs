//! `slidesaw check`.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use slidesaw_rules::sliding::{Metric, Moves};
use slidesaw_solver::textbook::Mover;
use slidesaw_solver::{Limits, Solver};

use super::goal::Pair;
use super::values::metrics;
use super::{Failure, Status};
use crate::course::answers;

#[derive(Args)]
pub(super) struct CheckArguments {
    #[command(flatten)]
    pair: Pair,
    /// The directions in which tiles go, such as R2D or R,R,D
    #[arg(value_parser = answers::moves)]
    moves: Moves,
    /// What counts as one move in the lengths
    #[arg(long, default_value = "single-tile", value_parser = metrics())]
    metric: Metric,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verdict {
    solves: bool,
    length: usize,
    /// The length of a shortest solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<usize>,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
    /// Where the legal moves lead.
    reached: String,
    /// Whether they would solve it as the gap's moves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    names_gap: bool,
}

pub(super) fn run(
    CheckArguments { pair, moves, metric, json }: &CheckArguments,
    solver: &Solver,
) -> Result<Status, Failure> {
    let (start, goal) = pair.boards()?;
    let mut board = start.clone();
    let illegal_move = board.walk(moves);
    let shortest = solver.counting(*metric).solve(&start, &goal, &Limits::shortest()).ok();
    let solves = illegal_move.is_none() && board == goal;
    let mut by_gap = start.clone();
    let verdict = Verdict {
        solves,
        names_gap: !solves && by_gap.apply(&Mover::Gap.name(moves)).is_ok() && by_gap == goal,
        length: metric.count(moves),
        shortest: shortest.map(|solution| solution.length()),
        illegal_move,
        reached: board.to_string(),
    };
    let line = if *json {
        serde_json::to_string(&verdict).map_err(io::Error::from)?
    } else {
        let hint = if verdict.names_gap { "; as the gap's moves, they solve it" } else { "" };
        verdict.describe() + hint
    };
    writeln!(io::stdout(), "{line}")?;
    Ok(if verdict.solves { Status::Done } else { Status::NotSolved })
}

impl Verdict {
    fn describe(&self) -> String {
        let Self { length, reached, .. } = self;
        let moves = if *length == 1 { "1 move".into() } else { format!("{length} moves") };
        match (self.illegal_move, self.shortest) {
            (Some(number), _) => {
                format!("not solved: move {number} has no tile to slide in {reached}")
            }
            _ if !self.solves => format!("not solved: after {moves} the position is {reached}"),
            (None, Some(shortest)) if shortest == *length => {
                format!("solved in {moves}, shortest possible")
            }
            (None, Some(shortest)) => {
                format!("solved in {moves}; the shortest solution has {shortest}")
            }
            (None, None) => format!("solved in {moves}"),
        }
    }
}
