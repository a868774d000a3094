//! The moves that led to each position in the beam, in a few bits per position and step.

use crate::sliding::{Direction, Moves};

const CHUNK: usize = 32;

/// The last moves of one path, two bits each, and where the trail keeps those before them.
#[derive(Clone, Copy, Default)]
pub(super) struct Tail {
    recent: u64,
    earlier: u32,
}

impl Tail {
    pub(super) fn then(self, direction: Direction) -> Self {
        Self { recent: self.recent << 2 | direction as u64, ..self }
    }

    fn move_at(self, age: usize) -> Direction {
        Direction::ALL[(self.recent >> (2 * age)) as usize & 3]
    }

    pub(super) fn last_move(self) -> Direction {
        self.move_at(0)
    }
}

/// All paths have the same length, so every 32 steps all tails are full and are filed together.
pub(super) struct Trail {
    /// The moves before the beam began.
    opening: Moves,
    chunks: Vec<Vec<Tail>>,
    depth: usize,
}

impl Trail {
    pub(super) fn new(opening: Moves) -> Self {
        Self { opening, chunks: Vec::new(), depth: 0 }
    }

    pub(super) fn is_at_start(&self) -> bool {
        self.depth == 0
    }

    /// Call after each step, with every tail in the beam.
    pub(super) fn record_step<'a>(&mut self, tails: impl Iterator<Item = &'a mut Tail>) {
        self.depth += 1;
        if self.depth.is_multiple_of(CHUNK) {
            let mut chunk = Vec::new();
            for tail in tails {
                chunk.push(*tail);
                tail.earlier = chunk.len() as u32 - 1;
            }
            self.chunks.push(chunk);
            self.forget_dead_ends();
        }
    }

    /// Few old paths have descendants, so dropping the rest keeps memory flat on long searches.
    fn forget_dead_ends(&mut self) {
        for newer in (1..self.chunks.len()).rev().take(8) {
            let [older, newer] = &mut self.chunks[newer - 1..=newer] else { continue };
            let mut kept = Vec::new();
            let mut previous = None;
            // Children stay in their parents' order, so equal parents are adjacent.
            for tail in newer {
                if previous.replace(tail.earlier) != Some(tail.earlier) {
                    kept.push(older[tail.earlier as usize]);
                }
                tail.earlier = kept.len() as u32 - 1;
            }
            *older = kept;
        }
    }

    pub(super) fn moves(&self, mut tail: Tail) -> Moves {
        let mut backwards: Vec<_> = (0..self.depth % CHUNK).map(|age| tail.move_at(age)).collect();
        for chunk in self.chunks.iter().rev() {
            tail = chunk[tail.earlier as usize];
            backwards.extend((0..CHUNK).map(|age| tail.move_at(age)));
        }
        backwards.reverse();
        self.opening.clone().then(&backwards)
    }
}
