//! The room that a search tree takes, if the nodes of each depth stand side by side.

use serde::{Deserialize, Serialize};

use super::trace::{Made, Moment, Trace};

/// The room for a tree, in nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// Of its broadest level.
    pub breadth: f64,
    /// How many it has.
    pub levels: f64,
}

/// A child that is dropped as known already matters less.
pub fn breadth(node: Made) -> f64 {
    if node.is_repeat() { 0.4 } else { 1.0 }
}

impl Reach {
    /// The most that a search ever needs.
    pub fn of(trace: &Trace) -> Self {
        trace.ends().map(|end| Self::at(trace, end)).fold(Self::default(), Self::with)
    }

    /// Room for either.
    pub fn with(self, other: Self) -> Self {
        Self { breadth: self.breadth.max(other.breadth), levels: self.levels.max(other.levels) }
    }

    /// As it stands at a moment.
    pub fn at(trace: &Trace, at: Moment) -> Self {
        let mut levels = vec![0.0];
        for node in trace.tree(at).map(|id| trace.node(id)) {
            levels.resize(levels.len().max(node.g as usize + 1), 0.0);
            levels[node.g as usize] += breadth(node);
        }
        Self { levels: levels.len() as f64, breadth: levels.into_iter().fold(1.0, f64::max) }
    }
}
