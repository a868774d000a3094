//! A search on record, so that it can be looked at as it stood at any moment.

use std::ops::{ControlFlow, Range};

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use serde::{Deserialize, Serialize};
use slidesaw_rules::bulk;
use slidesaw_rules::sliding::Size;

use super::{Algorithm, Estimator, Fate, Node, Observer, Search, State, Ties, total};
use crate::Solver;

/// The record ends at this many nodes, which take some 40 MB. All of a 3×3's fit.
const MOST_NODES: usize = 1_000_000;
const NEVER: u32 = u32::MAX;

/// A node is known by its place in `nodes`, which is the order of making.
#[derive(Serialize, Deserialize)]
pub struct Trace {
    /// The size of the boards.
    pub size: Size,
    /// Whether the search ended within the record.
    pub is_whole: bool,
    /// The search that was recorded.
    pub algorithm: Algorithm,
    /// Which of equal scores it took first.
    pub ties: Ties,
    /// Gives *h*, also for a search that does not use it.
    pub estimator: Estimator,
    /// Whether what it finds is sure to be shortest.
    pub finds_shortest: bool,
    pub(super) goal: State,
    #[serde(with = "bulk")]
    nodes: Vec<Made>,
    /// All that joined the frontier, in the order in which they left it or would have.
    #[serde(with = "bulk")]
    taken: Vec<u32>,
    #[serde(with = "bulk")]
    turns: Vec<Turn>,
    /// Of a search that deepens.
    passes: Vec<Pass>,
}

/// One round of a search that deepens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    /// On *f*, or on *g* without a heuristic.
    pub bound: f64,
    /// The turns before it.
    pub after: usize,
    first_node: usize,
}

/// A node of the search tree.
#[derive(Clone, Copy, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub struct Made {
    /// Its board.
    pub state: State,
    /// The estimate of the moves left, also in a search that does not use it.
    pub h: f64,
    /// The moves from the root.
    pub g: u32,
    fate: Fate,
    /// Whether it was passed over when its turn came.
    is_stale: bool,
    padding: u16,
    parent: u32,
    /// The expansion, counted from 1, at or just before which it left the frontier.
    turn: u32,
}

/// One expansion.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Turn {
    /// The node's place in `taken`.
    taken: u32,
    waiting: u32,
    first_child: u32,
    end_of_children: u32,
}

/// A point in a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// How many nodes have been taken to be expanded.
    pub turn: usize,
    /// Whether the last of them has made its children yet.
    pub has_children: bool,
}

/// What has become of a node so far, from the least to the most noteworthy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Its board had been reached before.
    Duplicate,
    /// Past the bound of its pass.
    Pruned,
    /// Its children have been made.
    Expanded,
    /// Waiting for its turn.
    Frontier,
    /// Between the root and the node whose turn it is.
    OnPath,
}

impl Made {
    /// *g* + *h*.
    pub fn f(self) -> f64 {
        total(self.g, self.h)
    }

    /// None for a root.
    pub fn parent(self) -> Option<usize> {
        (self.parent != NEVER).then_some(self.parent as usize)
    }

    /// Its place in the order of expansion, once it has one.
    pub fn number(self, at: Moment) -> Option<usize> {
        (self.turn as usize <= at.turn && !self.is_stale).then_some(self.turn as usize)
    }

    /// Apart from being on the path.
    pub fn standing(self, at: Moment) -> Standing {
        match self.fate {
            Fate::Duplicate => Standing::Duplicate,
            Fate::Pruned => Standing::Pruned,
            Fate::Kept | Fate::Meeting if self.turn as usize > at.turn => Standing::Frontier,
            Fate::Kept | Fate::Meeting if self.is_stale => Standing::Duplicate,
            Fate::Kept | Fate::Meeting => Standing::Expanded,
        }
    }

    /// Whether it was dropped at once, for a position that was known.
    pub fn is_repeat(self) -> bool {
        self.fate == Fate::Duplicate
    }
}

impl Trace {
    /// Empty for an algorithm that cannot be watched.
    pub fn of(search: &Search, solver: &Solver) -> Self {
        let mut trace = Self {
            size: search.start.size(),
            is_whole: true,
            algorithm: search.algorithm,
            ties: search.conventions.ties,
            estimator: search.estimator.clone(),
            finds_shortest: search.finds_shortest(),
            goal: State::pack(search.goal),
            nodes: Vec::new(),
            taken: Vec::new(),
            turns: Vec::new(),
            passes: Vec::new(),
        };
        if search.algorithm.is_textbook() {
            search.explore(solver, Some(&mut trace));
        }
        trace
    }

    /// How many turns were recorded.
    pub fn turns(&self) -> usize {
        self.turns.len()
    }

    /// The last moment that was recorded.
    pub fn end(&self) -> Moment {
        Moment { turn: self.turns(), has_children: true }
    }

    /// A node, by the order of its making.
    pub fn node(&self, id: usize) -> Made {
        self.nodes[id]
    }

    /// The node of a turn, counted from 1.
    pub fn expanded(&self, turn: usize) -> Option<usize> {
        Some(self.taken[self.turn(turn)?.taken as usize] as usize)
    }

    /// All that the search has made since it last started again. Parents come before children.
    pub fn tree(&self, at: Moment) -> Range<usize> {
        let Some(turn) = self.turn(at.turn.max(1)) else { return 0..0 };
        let end =
            if at.has_children && at.turn > 0 { turn.end_of_children } else { turn.first_child };
        self.passes(at.turn.max(1)).last().map_or(0, |pass| pass.first_node)..end as usize
    }

    /// Those that the last expansion has made.
    pub fn children(&self, at: Moment) -> Range<usize> {
        self.turn(at.turn).map_or(0..0, |turn| turn.first_child as usize..self.tree(at).end)
    }

    /// In the order in which it will be taken.
    pub fn frontier(&self, at: Moment) -> impl Iterator<Item = usize> {
        let end = self.tree(at).end;
        let later =
            self.taken[self.turn(at.turn).map_or(0, |turn| turn.taken as usize + 1)..].iter();
        later.map(|&id| id as usize).filter(move |&id| id < end).take(self.frontier_size(at))
    }

    /// How many nodes wait at a moment.
    pub fn frontier_size(&self, at: Moment) -> usize {
        self.waiting(at) + self.joined(at)
    }

    /// How many were left waiting when the last node was taken.
    pub fn waiting(&self, at: Moment) -> usize {
        self.turn(at.turn).map_or(self.tree(at).len(), |turn| turn.waiting as usize)
    }

    /// How many of its children have joined them.
    pub fn joined(&self, at: Moment) -> usize {
        self.children(at).filter(|&id| self.nodes[id].fate == Fate::Kept).count()
    }

    /// Those that have begun by a turn.
    pub fn passes(&self, turn: usize) -> &[Pass] {
        &self.passes[..self.passes.partition_point(|pass| pass.after < turn.min(self.turns()))]
    }

    /// The bound of the pass to come, if one ends at this moment.
    pub fn next_bound(&self, at: Moment) -> Option<f64> {
        let pass = self.passes(at.turn + 1).last()?;
        (at.has_children && pass.after == at.turn).then_some(pass.bound)
    }

    /// The moments at which the tree is largest: the end of each pass.
    pub fn ends(&self) -> impl Iterator<Item = Moment> {
        let later = self.passes(self.turns()).iter().skip(1);
        later.map(|pass| Moment { turn: pass.after, has_children: true }).chain([self.end()])
    }

    /// From the node that was expanded last up to its root. Where two searches meet, both halves.
    /// A search that has ended in vain has none.
    pub fn path(&self, at: Moment) -> impl Iterator<Item = usize> {
        let meeting = self.meeting(at);
        let twin = meeting.and_then(|id| {
            self.nodes[..id].iter().position(|node| node.state == self.nodes[id].state)
        });
        let ends = meeting.or(self.expanded(at.turn)).into_iter().chain(twin);
        let has_failed = self.is_whole && at == self.end() && !self.has_arrived(at);
        ends.filter(move |_| !has_failed)
            .flat_map(|end| std::iter::successors(Some(end), |&id| self.nodes[id].parent()))
    }

    /// Whether the search ends with a solution at this moment.
    pub fn has_arrived(&self, at: Moment) -> bool {
        let is_goal = self.expanded(at.turn).is_some_and(|id| self.nodes[id].state == self.goal);
        self.is_whole && at.turn == self.turns() && (is_goal || self.meeting(at).is_some())
    }

    fn meeting(&self, at: Moment) -> Option<usize> {
        self.children(at).find(|&id| self.nodes[id].fate == Fate::Meeting)
    }

    fn turn(&self, turn: usize) -> Option<&Turn> {
        self.turns.get(turn.checked_sub(1)?)
    }

    fn take(&mut self, node: Node) {
        self.nodes[node.id as usize].turn = self.turns.len() as u32 + 1;
        self.taken.push(node.id);
    }
}

impl Observer for Trace {
    fn expand(&mut self, node: Node, waiting: usize) -> ControlFlow<()> {
        let made = self.nodes.len() as u32;
        if self.nodes.len() >= MOST_NODES {
            self.is_whole = false;
            self.taken.push(node.id);
            return ControlFlow::Break(());
        }
        let taken = self.taken.len() as u32;
        self.take(node);
        self.turns.push(Turn {
            taken,
            waiting: waiting as u32,
            first_child: made,
            end_of_children: made,
        });
        ControlFlow::Continue(())
    }

    fn make(&mut self, Node { state, g, id }: Node, fate: Fate) {
        let parent = self.turns.last_mut().filter(|_| g > 0).map_or(NEVER, |turn| {
            turn.end_of_children = id + 1;
            self.taken[turn.taken as usize]
        });
        self.nodes.push(Made {
            state,
            g,
            h: self.estimator.of(state),
            fate,
            is_stale: false,
            padding: 0,
            parent,
            turn: NEVER,
        });
    }

    fn pass_over(&mut self, node: Node) {
        self.take(node);
        self.nodes[node.id as usize].is_stale = true;
    }

    fn start_again(&mut self, bound: f64) {
        self.passes.push(Pass { bound, after: self.turns(), first_node: self.nodes.len() });
    }

    fn leave(&mut self, frontier: &mut dyn Iterator<Item = Node>) {
        self.taken.extend(frontier.map(|node| node.id));
    }
}
