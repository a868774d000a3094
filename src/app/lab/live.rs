//! A search on the worker, held to the pace at which it is being watched.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::jobs::{Job, Worker};
use crate::sliding::Board;
use crate::solver::textbook::{Algorithm, Effort, Expansion, Heuristic, Search};
use crate::solver::{Limits, Solution, SolveError, Solver};

/// Of the search's own time, not counting its waits for the onlooker.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(20);
/// Flat out, the search looks up after this many nodes.
const LONGEST_RUN: u64 = 4096;

/// How fast a search is let run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rate {
    NodesASecond(u32),
    FlatOut,
}

pub(super) struct Live {
    gate: Arc<Gate>,
    job: Job<Outcome>,
    is_running: bool,
    /// The fraction of a node that slow rates carry from frame to frame.
    credit: f64,
    /// The position being expanded.
    pub latest: Option<Expansion>,
    pub outcome: Option<Outcome>,
}

pub(super) struct Outcome {
    pub result: Result<Solution, SolveError>,
    pub effort: Effort,
}

/// The search waits here once it has expanded as many nodes as are allowed.
#[derive(Default)]
struct Gate {
    state: Mutex<GateState>,
    opened: Condvar,
}

#[derive(Default)]
struct GateState {
    allowed: u64,
    latest: Option<Expansion>,
}

impl GateState {
    fn expanded(&self) -> u64 {
        self.latest.as_ref().map_or(0, |latest| latest.effort.nodes)
    }
}

impl Gate {
    fn lock(&self) -> MutexGuard<'_, GateState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the search expand `nodes` more than it has.
    fn allow(&self, nodes: u64) {
        let mut state = self.lock();
        state.allowed = state.expanded().saturating_add(nodes).max(1);
        self.opened.notify_all();
    }

    /// The search's side. Returns how far it may go before it reports again.
    fn pass(&self, expansion: Expansion) -> u64 {
        let mut state = self.lock();
        state.latest = Some(expansion);
        let state = self
            .opened
            .wait_while(state, |state| state.expanded() >= state.allowed)
            .unwrap_or_else(PoisonError::into_inner);
        (state.allowed - state.expanded()).min(LONGEST_RUN)
    }
}

impl Live {
    /// A search that shows its first node and waits.
    pub(super) fn new(
        start: Board,
        goal: Board,
        algorithm: Algorithm,
        heuristic: Heuristic,
        worker: &Worker<Solver>,
    ) -> Self {
        let gate = Arc::<Gate>::default();
        gate.allow(1);
        let own_gate = gate.clone();
        let job = worker.run(move |solver, cancel| {
            let limits = &Limits::within(TIME_LIMIT).cancelled_by(cancel);
            let search = Search { start: &start, goal: &goal, algorithm, heuristic, limits };
            let (result, effort) = search.run(solver, &mut |expansion| {
                if expansion.board == goal {
                    own_gate.lock().allowed = u64::MAX;
                }
                own_gate.pass(expansion)
            });
            Outcome { result, effort }
        });
        Self { gate, job, is_running: false, credit: 0.0, latest: None, outcome: None }
    }

    pub(super) fn is_running(&self) -> bool {
        self.is_running
    }

    pub(super) fn solution(&self) -> Option<&Solution> {
        self.outcome.as_ref()?.result.as_ref().ok()
    }

    /// Whether there will be more to show at the next frame.
    pub(super) fn is_moving(&self) -> bool {
        let shown = self.latest.as_ref().map_or(0, |latest| latest.effort.nodes);
        self.outcome.is_none() && (self.is_running || shown < self.gate.lock().allowed)
    }

    pub(super) fn run_or_pause(&mut self) {
        self.is_running = !self.is_running;
        self.gate.allow(0);
    }

    /// Expands the node after the one on show.
    pub(super) fn step(&mut self) {
        self.is_running = false;
        self.gate.allow(self.latest.is_some().into());
    }

    /// Says whether the search has just ended.
    pub(super) fn update(&mut self, seconds: f64, rate: Rate) -> bool {
        let outcome = self.job.take();
        self.latest = self.gate.lock().latest.clone();
        if outcome.is_some() {
            self.outcome = outcome;
            self.is_running = false;
            return true;
        }
        match rate {
            _ if !self.is_running => {}
            Rate::FlatOut => self.gate.allow(u64::MAX),
            Rate::NodesASecond(nodes) => {
                self.credit += seconds * f64::from(nodes);
                if self.credit >= 1.0 {
                    self.gate.allow(self.credit as u64);
                    self.credit = self.credit.fract();
                }
            }
        }
        false
    }
}

impl Drop for Live {
    /// The search must pass the gate to see that it is cancelled.
    fn drop(&mut self) {
        self.job.stop();
        self.gate.allow(u64::MAX);
    }
}
