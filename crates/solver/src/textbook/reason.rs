//! Why a search takes one node before another.

use super::best_first::score;
use super::trace::{Moment, Trace};
use super::{Algorithm, Ties};

/// What decides between two nodes of a frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The lower *f* in A*, and else the lower *h*.
    Score,
    /// The higher *g*.
    Depth,
    /// The higher tiles, read from the last cell.
    Tiles,
    /// The one that joined first.
    Oldest,
    /// The one that joined last.
    Newest,
    /// Depth-first search puts the goal before its siblings.
    Goal,
}

impl Trace {
    /// The node that is taken after a moment, and then the other positions that wait, in order.
    pub fn contenders(&self, at: Moment) -> impl Iterator<Item = usize> {
        let next = self.expanded(at.turn + 1);
        let state = next.map(|id| self.node(id).state);
        let waiting = self.frontier(at).skip_while(move |&id| Some(id) != next);
        waiting.filter(move |&id| Some(id) == next || Some(self.node(id).state) != state)
    }

    /// Why `first` goes before `second`, as it does.
    pub fn rule(&self, first: usize, second: usize) -> Rule {
        let [a, b] = [first, second].map(|id| self.node(id));
        let by_age = if first < second { Rule::Oldest } else { Rule::Newest };
        let are_siblings = a.parent() == b.parent();
        match self.algorithm {
            Algorithm::Astar | Algorithm::BestFirst => match self.ties {
                _ if score(self.algorithm, a.g, a.h) != score(self.algorithm, b.g, b.h) => {
                    Rule::Score
                }
                Ties::Deepest if a.g != b.g => Rule::Depth,
                Ties::Deepest => Rule::Tiles,
                Ties::Oldest | Ties::Newest => by_age,
            },
            Algorithm::Dfs | Algorithm::Greedy if are_siblings && a.state == self.goal => {
                Rule::Goal
            }
            Algorithm::Greedy if are_siblings && a.h != b.h => Rule::Score,
            _ => by_age,
        }
    }
}
