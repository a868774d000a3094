//! What every textbook search reports to: the counters, the limits and the onlooker.

use std::time::{Duration, Instant};

use super::problem::{Problem, State};
use crate::sliding::Board;
use crate::solver::{Limits, SolveError};

/// 512 MiB, less room for the rest of the program.
const MEMORY_BYTES: usize = 448 << 20;

/// What a search has spent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub nodes: u64,
    pub peak_frontier: usize,
    /// Not counting time spent waiting for the observer.
    pub time: Duration,
}

/// A search at the moment it expands a position.
#[derive(Clone, Debug)]
pub(crate) struct Expansion {
    pub board: Board,
    pub g: u32,
    pub h: u32,
    pub frontier: usize,
    pub effort: Effort,
}

/// Sees an expansion, may hold the search up, and returns how many more until it looks again.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(Expansion) -> u64;

pub(super) struct Watch<'a> {
    limits: &'a Limits,
    observer: Observer<'a>,
    started: Instant,
    waited: Duration,
    nodes: u64,
    peak_frontier: usize,
    next_observed: u64,
}

impl<'a> Watch<'a> {
    pub(super) fn new(limits: &'a Limits, observer: Observer<'a>) -> Self {
        let (started, waited) = (Instant::now(), Duration::ZERO);
        Self { limits, observer, started, waited, nodes: 0, peak_frontier: 0, next_observed: 1 }
    }

    pub(super) fn effort(&self) -> Effort {
        let time = self.started.elapsed().saturating_sub(self.waited);
        Effort { nodes: self.nodes, peak_frontier: self.peak_frontier, time }
    }

    pub(super) fn check_memory(&self, bytes: usize) -> Result<(), SolveError> {
        if bytes > MEMORY_BYTES { Err(SolveError::OutOfMemory) } else { Ok(()) }
    }

    /// Counts the expansion of `state`, `g` moves from the start, with `frontier` others waiting.
    #[inline]
    pub(super) fn expand(
        &mut self,
        problem: &Problem,
        state: State,
        g: u32,
        frontier: usize,
    ) -> Result<(), SolveError> {
        self.nodes += 1;
        self.peak_frontier = self.peak_frontier.max(frontier + 1);
        if self.nodes >= self.next_observed || state == problem.goal {
            let (board, h) = (state.unpack(problem.size), problem.estimate(state));
            let expansion = Expansion { board, g, h, frontier, effort: self.effort() };
            let before = Instant::now();
            self.next_observed = self.nodes.saturating_add((self.observer)(expansion));
            self.waited += before.elapsed();
        } else if !self.nodes.is_multiple_of(1024) {
            return Ok(());
        }
        if self.limits.cancel.is_cancelled() {
            Err(SolveError::Cancelled)
        } else if state != problem.goal
            && self.limits.time.is_some_and(|limit| self.effort().time > limit)
        {
            Err(SolveError::OutOfTime)
        } else {
            Ok(())
        }
    }
}
