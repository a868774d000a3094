//! How many positions have each *g* and *h*.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::trace::Trace;
use super::{Algorithm, Estimator, Node, Observer, Outcome, Search};
use crate::Solver;

/// Deeper searches share each column between several values of *g*.
const MOST_COLUMNS: u32 = 96;
/// Of a search that is too long to record, one expansion in so many is looked at. It is prime, so
/// that it keeps out of step with the search.
const SAMPLING: u64 = 13;
/// All of the first so many are, since near the start each place has only a few.
const UNSAMPLED: u64 = 100_000;

/// Counts what a search does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// A column holds 2 to this power values of *g*.
    coarseness: u32,
    /// By the column, and the bits of *h*.
    counts: FxHashMap<(u32, u64), u64>,
}

impl Tally {
    /// Of the first so many expansions.
    pub fn of(trace: &Trace, turns: usize) -> Self {
        let mut tally = Self::default();
        let nodes = (1..=turns).filter_map(|turn| trace.expanded(turn)).map(|id| trace.node(id));
        nodes.for_each(|node| tally.add(node.g, node.h, 1));
        tally
    }

    /// Runs a search to its end, and estimates its tally from a sample.
    pub fn sampled(search: &Search, solver: &Solver) -> (Outcome, Self) {
        Counter::run(search, SAMPLING, solver)
    }

    /// Of every position that the start can reach, with its true distance from there as *g*.
    pub fn of_all(search: &Search, solver: &Solver) -> Self {
        // Toward a goal that it cannot reach, breadth-first search visits them all.
        let cells = search.start.cells_by_tile();
        let goal = &search.start.swapped(cells[1], cells[2]);
        Counter::run(&Search { goal, algorithm: Algorithm::Bfs, ..*search }, 1, solver).1
    }

    /// Each *g*, *h* and count that is not zero. The *g* is the lowest of its column.
    pub fn counts(&self) -> impl Iterator<Item = (u32, f64, u64)> {
        self.counts
            .iter()
            .map(|(&(column, h), &count)| (column << self.coarseness, f64::from_bits(h), count))
    }

    pub(super) fn add(&mut self, g: u32, h: f64, count: u64) {
        while g >> self.coarseness >= MOST_COLUMNS {
            let coarser = Self { coarseness: self.coarseness + 1, ..Self::default() };
            let finer = std::mem::replace(self, coarser);
            finer.counts().for_each(|(g, h, count)| self.add(g, h, count));
        }
        *self.counts.entry((g >> self.coarseness, h.to_bits())).or_default() += count;
    }
}

struct Counter<'a> {
    tally: Tally,
    estimator: &'a Estimator,
    interval: u64,
    seen: u64,
}

impl<'a> Counter<'a> {
    fn run(search: &Search<'a>, interval: u64, solver: &Solver) -> (Outcome, Tally) {
        let estimator = search.estimator;
        let mut counter = Self { tally: Tally::default(), estimator, interval, seen: 0 };
        (search.explore(solver, Some(&mut counter)), counter.tally)
    }
}

impl Observer for Counter<'_> {
    fn expand(&mut self, node: Node, _: usize) -> ControlFlow<()> {
        let interval = if self.seen < UNSAMPLED { 1 } else { self.interval };
        if self.seen.is_multiple_of(interval) {
            self.tally.add(node.g, self.estimator.of(node.state), interval);
        }
        self.seen += 1;
        ControlFlow::Continue(())
    }
}
