//! A search on the worker, held to the pace at which it is being watched.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use slint::ToSharedString;

use super::LabView;
use crate::app::state::App;
use crate::app::ui::{self, Phrase, Popup};
use crate::app::words;
use crate::app::worker::Job;
use crate::sliding::Board;
use crate::solver::textbook::{Effort, Expansion, Search};
use crate::solver::{Limits, Solution, SolveError};

/// Of the search's own time, not counting its waits for the onlooker.
const TIME_LIMIT: Duration = Duration::from_secs(20);
/// Flat out, the search looks up after this many nodes.
const LONGEST_RUN: u64 = 4096;
/// The dialog shows no more of a path than this.
const PATH_SHOWN: usize = 200;

pub(super) struct Live {
    gate: Arc<Gate>,
    job: Job,
    is_running: bool,
    /// The fraction of a node that slow rates carry from frame to frame.
    credit: f64,
    effort: Option<Effort>,
    pub solution: Option<Solution>,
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
    pub(super) fn board(&self) -> Option<Board> {
        self.gate.lock().latest.as_ref().map(|latest| latest.board.clone())
    }

    /// A `rate` of 0 is flat out.
    pub(super) fn advance(&mut self, seconds: f64, rate: u32) {
        if self.is_running {
            self.credit += seconds * f64::from(rate);
            self.gate.allow(if rate == 0 { u64::MAX } else { self.credit as u64 });
            self.credit = self.credit.fract();
        }
    }
}

impl Drop for Live {
    /// The search must pass the gate to see that it is cancelled.
    fn drop(&mut self) {
        self.job = Job::default();
        self.gate.allow(u64::MAX);
    }
}

impl LabView {
    pub(super) fn solution(&self) -> Option<&Solution> {
        self.live.as_ref()?.solution.as_ref()
    }

    pub(super) fn run_or_pause(&mut self) {
        let live = self.ongoing().0;
        live.is_running ^= true;
        live.gate.allow(0);
    }

    pub(super) fn step(&mut self) {
        let (live, is_new) = self.ongoing();
        live.is_running = false;
        // A new search shows its first node by itself.
        live.gate.allow(u64::from(!is_new));
    }

    /// The search under way, and whether it had to be started.
    fn ongoing(&mut self) -> (&mut Live, bool) {
        let ongoing = self.live.take().filter(|live| live.effort.is_none());
        let is_new = ongoing.is_none();
        (self.path, self.problem) = Default::default();
        let live = ongoing.unwrap_or_else(|| self.start_search());
        (self.live.insert(live), is_new)
    }

    fn start_search(&self) -> Live {
        let gate = Arc::<Gate>::default();
        let ((algorithm, heuristic), [start, goal]) =
            (self.algorithm(), self.editor.boards.clone());
        let (solver, own_gate) = (self.context.solver.clone(), gate.clone());
        let search = move |cancel: &_| {
            let limits = &Limits::within(TIME_LIMIT).cancelled_by(cancel);
            Search { start: &start, goal: &goal, algorithm, heuristic, limits }.run(
                &solver,
                &mut |expansion| {
                    if expansion.board == goal {
                        own_gate.lock().allowed = u64::MAX;
                    }
                    own_gate.pass(expansion)
                },
            )
        };
        let job = self
            .context
            .worker
            .run(search, |app: &mut App, (result, effort)| app.lab.finish(result, effort));
        Live { gate, job, is_running: false, credit: 0.0, effort: None, solution: None }
    }

    fn finish(&mut self, result: Result<Solution, SolveError>, effort: Effort) {
        let Some(live) = &mut self.live else { return };
        (live.effort, live.is_running) = (Some(effort), false);
        match result {
            Ok(solution) => {
                live.solution = Some(solution);
                if !self.context.is_modal() {
                    self.context.open(Popup::Reached);
                }
            }
            Err(SolveError::OutOfMemory) => {
                self.problem = self.context.say(Phrase::GaveUpMemory, &[])
            }
            Err(_) => self.problem = self.context.say(Phrase::GaveUpTime, &[&TIME_LIMIT.as_secs()]),
        }
    }

    /// Says whether there will be more to show at the next frame.
    pub(super) fn draw_search(&self) -> bool {
        let view = self.context.ui::<ui::Lab>();
        let solution = self.solution();
        let beginning = solution.map(|solution| {
            solution.moves.iter().take(PATH_SHOWN).copied().collect::<crate::sliding::Moves>()
        });
        view.set_path(beginning.map(|moves| moves.to_shared_string()).unwrap_or_default());
        view.set_path_length(solution.map_or(0, |solution| solution.moves.len() as i32));
        view.set_path_is_shortest(solution.is_some_and(Solution::is_shortest));
        view.set_running(self.live.as_ref().is_some_and(|live| live.is_running));
        view.set_searching(self.path.is_none());

        let mut reading =
            ui::Reading { nodes: "0".into(), frontier: "0".into(), ..Default::default() };
        let Some(live) = &self.live else {
            view.set_reading(reading);
            return false;
        };
        let state = live.gate.lock();
        if let Some(Expansion { g, h, frontier, effort, .. }) = &state.latest {
            (reading.nodes, reading.frontier) =
                (words::count(effort.nodes), words::count(*frontier as u64));
            if self.path.is_none() {
                [reading.g, reading.h, reading.f] =
                    [*g, *h, g + h].map(|value| value.to_shared_string());
            }
        }
        if let Some(effort) = live.effort {
            (reading.nodes, reading.seconds) =
                (words::count(effort.nodes), self.context.duration(effort.time));
        }
        view.set_reading(reading);
        live.effort.is_none() && (live.is_running || state.expanded() < state.allowed)
    }
}
