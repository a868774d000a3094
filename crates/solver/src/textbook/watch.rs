//! What every textbook search reports to: the counters, the limits and the observer.

use std::ops::ControlFlow;
use std::time::Duration;

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::State;
use super::problem::Node;
use crate::{Limits, SolveError};

/// 512 MiB, less room for the rest of the program. With an observer, that may be the whole window.
const MEMORY_BYTES: usize = 448 << 20;
const WATCHED_MEMORY_BYTES: usize = 256 << 20;
/// The clock is read once in so many expansions.
const CLOCK_INTERVAL: u64 = 1024;

/// What a search has spent.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    /// Nodes expanded.
    pub nodes: u64,
    /// The most nodes that waited at once.
    pub peak_frontier: usize,
    /// The nodes that were left waiting when the last was taken.
    pub last_frontier: usize,
    /// How long it ran.
    pub time: Duration,
}

/// What a search does with a node that it has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
pub enum Fate {
    /// It joins the frontier.
    Kept,
    /// Its position was reached before.
    Duplicate,
    /// It is over a bound, or scores worse than a sibling.
    Pruned,
    /// The search from the other end has its position too.
    Meeting,
}

/// Someone who follows a search.
pub trait Observer {
    /// A node is taken from the frontier, where `waiting` others stay. A break cancels the search.
    fn expand(&mut self, node: Node, waiting: usize) -> ControlFlow<()>;
    /// A root if its `g` is 0, and else a child of the node that was expanded last.
    fn make(&mut self, _node: Node, _fate: Fate) {}
    /// A node is taken and dropped, since a path to it that is as short has gone first.
    fn pass_over(&mut self, _node: Node) {}
    /// The search forgets all, and goes on within a new bound.
    fn start_again(&mut self, _bound: f64) {}
    /// The search has ended, and would have taken these, in this order.
    fn leave(&mut self, _frontier: &mut dyn Iterator<Item = Node>) {}
}

pub(super) struct Watch<'a> {
    limits: &'a Limits,
    observer: Option<&'a mut dyn Observer>,
    most_bytes: usize,
    started: Instant,
    made: u32,
    nodes: u64,
    peak_frontier: usize,
    last_frontier: usize,
}

impl<'a> Watch<'a> {
    pub(super) fn new<'b: 'a>(
        limits: &'a Limits,
        observer: Option<&'a mut (dyn Observer + 'b)>,
    ) -> Self {
        Self {
            limits,
            most_bytes: if observer.is_some() { WATCHED_MEMORY_BYTES } else { MEMORY_BYTES },
            observer: observer.map(|observer| observer as _),
            started: Instant::now(),
            made: 0,
            nodes: 0,
            peak_frontier: 0,
            last_frontier: 0,
        }
    }

    pub(super) fn effort(&self) -> Effort {
        Effort {
            nodes: self.nodes,
            peak_frontier: self.peak_frontier,
            last_frontier: self.last_frontier,
            time: self.started.elapsed(),
        }
    }

    pub(super) fn root(&mut self, state: State) -> Node {
        self.make(state, 0, Fate::Kept)
    }

    #[inline]
    pub(super) fn child(&mut self, parent: Node, state: State, fate: Fate) -> Node {
        self.make(state, parent.g + 1, fate)
    }

    /// Counts an expansion, with `waiting` other nodes in the frontier and so many `bytes` in use.
    #[inline]
    pub(super) fn expand(
        &mut self,
        node: Node,
        waiting: usize,
        bytes: usize,
    ) -> Result<(), SolveError> {
        self.nodes += 1;
        self.peak_frontier = self.peak_frontier.max(waiting + 1);
        self.last_frontier = waiting;
        let is_due = self.nodes.is_multiple_of(CLOCK_INTERVAL);
        if self.observer.as_mut().is_some_and(|observer| observer.expand(node, waiting).is_break())
            || is_due && self.limits.cancel.is_cancelled()
        {
            Err(SolveError::Cancelled)
        } else if bytes > self.most_bytes {
            Err(SolveError::OutOfMemory)
        } else if is_due && self.limits.time.is_some_and(|limit| self.started.elapsed() > limit) {
            Err(SolveError::OutOfTime)
        } else {
            Ok(())
        }
    }

    pub(super) fn pass_over(&mut self, node: Node) {
        self.tell(|observer| observer.pass_over(node));
    }

    pub(super) fn start_again(&mut self, bound: f64) {
        self.tell(|observer| observer.start_again(bound));
    }

    pub(super) fn leave(&mut self, mut frontier: impl Iterator<Item = Node>) {
        self.tell(|observer| observer.leave(&mut frontier));
    }

    #[inline]
    fn make(&mut self, state: State, g: u32, fate: Fate) -> Node {
        let node = Node { state, g, id: self.made };
        self.made = self.made.wrapping_add(1);
        self.tell(|observer| observer.make(node, fate));
        node
    }

    #[inline]
    fn tell(&mut self, news: impl FnOnce(&mut dyn Observer)) {
        if let Some(observer) = &mut self.observer {
            news(&mut **observer);
        }
    }
}
