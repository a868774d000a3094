//! The positions that a search has reached, and how.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use slidesaw_rules::sliding::{Direction, Moves};

use super::State;
use super::problem::Problem;

/// For each position, the move that led to it. Keys are bytes so that an entry needs no padding.
#[derive(Default)]
pub(super) struct Visited(FxHashMap<Key, Option<Direction>>);

#[derive(PartialEq, Eq)]
struct Key([u8; 8]);

impl std::hash::Hash for Key {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from_ne_bytes(self.0));
    }
}

impl Visited {
    pub(super) fn starting_at(state: State) -> Self {
        let mut visited = Self::default();
        visited.arrive(state, None);
        visited
    }

    /// Records the first arrival at `state`, and says whether this was it.
    pub(super) fn arrive(&mut self, state: State, by: Option<Direction>) -> bool {
        match self.0.entry(Key(state.0.to_ne_bytes())) {
            Entry::Occupied(_) => false,
            Entry::Vacant(entry) => {
                entry.insert(by);
                true
            }
        }
    }

    pub(super) fn contains(&self, state: State) -> bool {
        self.0.contains_key(&Key(state.0.to_ne_bytes()))
    }

    /// Walks back from `state` to the start.
    pub(super) fn path_to(&self, problem: &Problem, mut state: State) -> Moves {
        let mut backwards = Vec::new();
        while let Some(&Some(direction)) = self.0.get(&Key(state.0.to_ne_bytes())) {
            backwards.push(direction);
            state =
                problem.after(state, direction.opposite()).expect("every move can be taken back");
        }
        backwards.into_iter().rev().collect()
    }

    pub(super) fn bytes(&self) -> usize {
        table_bytes(&self.0)
    }
}

/// The length of a path, and its last move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival([u8; 4]);

impl Arrival {
    pub(super) fn new(g: u32, by: Option<Direction>) -> Self {
        Self((g << 2 | by.map_or(0, |direction| direction as u32)).to_be_bytes())
    }

    pub(super) fn g(self) -> u32 {
        u32::from_be_bytes(self.0) >> 2
    }

    fn by(self) -> Direction {
        Direction::ALL[usize::from(self.0[3] & 3)]
    }
}

/// For each position, the shortest path to it so far.
#[derive(Default)]
pub(super) struct Cheapest {
    arrivals: FxHashMap<Key, Arrival>,
    /// The longer ones that these have replaced, since nodes may descend from them.
    replaced: FxHashMap<(State, u32), Arrival>,
}

impl Cheapest {
    pub(super) fn g(&self, state: State) -> Option<u32> {
        Some(self.arrivals.get(&Key(state.0.to_ne_bytes()))?.g())
    }

    pub(super) fn arrive(&mut self, state: State, arrival: Arrival) {
        if let Some(longer) = self.arrivals.insert(Key(state.0.to_ne_bytes()), arrival) {
            self.replaced.insert((state, longer.g()), longer);
        }
    }

    /// The path by which `state` was reached in so many moves.
    pub(super) fn path_to(&self, problem: &Problem, mut state: State, length: u32) -> Moves {
        let mut backwards = Vec::new();
        for g in (1..=length).rev() {
            let latest = &self.arrivals[&Key(state.0.to_ne_bytes())];
            let direction = self.replaced.get(&(state, g)).unwrap_or(latest).by();
            backwards.push(direction);
            state =
                problem.after(state, direction.opposite()).expect("every move can be taken back");
        }
        backwards.into_iter().rev().collect()
    }

    pub(super) fn bytes(&self) -> usize {
        table_bytes(&self.arrivals) + table_bytes(&self.replaced)
    }
}

/// A table keeps an eighth of its buckets empty, and a control byte for each.
fn table_bytes<K, V>(table: &FxHashMap<K, V>) -> usize {
    peak_bytes::<(K, V, u8)>(table.len(), table.capacity()) / 7 * 8
}

/// The most memory that a collection can take during one more expansion. If it has to grow, the
/// old allocation and one twice as large exist together.
pub(super) fn peak_bytes<Item>(length: usize, capacity: usize) -> usize {
    size_of::<Item>() * if length + 5 > capacity { 3 * capacity } else { capacity }
}
