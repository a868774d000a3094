//! The passes of IDA*, and which of them can be spared.
//!
//! Once the passes grow long, a beam search guesses a solution. It is nearly always a shortest one,
//! and then one more pass, which finds none shorter, is all the proof that is needed.

use slidesaw_rules::sliding::{Metric, Moves};

use super::TileTables;
use super::search::Search;
use crate::attempt::Attempt;
use crate::beam;
use crate::limits::Deadline;
use crate::task::{Symmetry, Task};

/// After a pass of this many nodes, it pays to guess.
const LONG_PASS: u64 = 40_000;
/// The beam gets a position of width for each so many nodes of that pass.
const NODES_PER_WIDTH: u64 = 600;
/// A wider beam hardly ever guesses better.
const WIDEST: u64 = 1000;

pub(super) fn search(tables: &TileTables, task: &Task, deadline: &Deadline) -> Attempt {
    if task.is_solved() {
        Attempt { moves: Some(Moves::default()), ..Attempt::default() }
    } else if tables.is_symmetric() {
        deepen::<2>(tables, task, deadline)
    } else {
        deepen::<1>(tables, task, deadline)
    }
}

fn deepen<const VIEWS: usize>(tables: &TileTables, task: &Task, deadline: &Deadline) -> Attempt {
    let mut search = Search::<VIEWS>::new(tables, task);
    let mut best = Attempt { lower_bound: search.estimate(), ..Attempt::default() };
    // Set once the search goes from the goal to the start.
    let mut way_back: Option<Symmetry> = None;
    let mut guessed_width = 0;
    // How far the best solution may be from a shortest one. All have one parity, so this is even.
    let doubt = |best: &Attempt| best.moves.as_ref().map(|moves| moves.len() - best.lower_bound);
    while doubt(&best) != Some(0) {
        let bound = best.lower_bound + if doubt(&best) == Some(4) { 2 } else { 0 };
        let mut pass = search.pass(bound, deadline);
        let (nodes, is_exhausted) = (pass.nodes, pass.moves.is_none());
        if let Some(symmetry) = way_back {
            pass.moves = pass.moves.map(|moves| symmetry.restore(&moves).inverse());
        }
        best.absorb(pass, Metric::SingleTile);
        if deadline.has_passed() {
            break;
        }
        if is_exhausted {
            best.lower_bound = bound + 2;
        }
        if nodes < LONG_PASS || doubt(&best) == Some(0) {
            continue;
        }
        let width = WIDEST.min(nodes / NODES_PER_WIDTH);
        if width > guessed_width {
            best.absorb(beam::search_narrowly(task, width as usize, deadline), Metric::SingleTile);
            guessed_width = width;
        }
        // The last pass is next, and may be several times shorter from the other end.
        let (reversed, symmetry) = task.reversed().standardised();
        if doubt(&best) == Some(4) && reversed.gap_home() == task.gap_home() {
            let backward = Search::new(tables, &reversed);
            let trial = backward.pass(bound, deadline).nodes;
            best.nodes += trial;
            if trial < nodes {
                search = backward;
                way_back = Some(symmetry);
            }
        }
    }
    best
}
