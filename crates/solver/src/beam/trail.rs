//! The moves that led to each position in the beam, in about a byte per position and step.

use slidesaw_rules::sliding::{Direction, Moves, Slide};

const CHUNK: usize = 8;
/// Dead ends are looked for this many chunks back. Hardly any older path has a rival left.
const CHUNKS_TO_SWEEP: usize = 32;

/// One step of a path in a byte: how many tiles slide, above two bits for their direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Step(u8);

impl Step {
    pub(super) fn new(direction: Direction, tiles: u8) -> Self {
        Self(tiles << 2 | direction as u8)
    }

    pub(super) fn direction(self) -> Direction {
        Direction::ALL[usize::from(self.0 & 3)]
    }

    /// Zero before a path's first step.
    pub(super) fn tiles(self) -> u8 {
        self.0 >> 2
    }
}

/// The last steps of one path, and where the trail keeps those before them.
#[derive(Clone, Copy, Default)]
pub(super) struct Tail {
    recent: u64,
    earlier: u32,
}

impl Tail {
    pub(super) fn then(self, step: Step) -> Self {
        if step.tiles() == 0 {
            self
        } else {
            Self { recent: self.recent << 8 | u64::from(step.0), ..self }
        }
    }

    pub(super) fn last_step(self) -> Step {
        Step(self.recent as u8)
    }

    fn latest_first(self) -> impl Iterator<Item = Step> {
        self.recent.to_le_bytes().into_iter().map(Step)
    }
}

/// All paths have the same length, so all tails fill up at once and are filed together.
#[derive(Default)]
pub(super) struct Trail {
    chunks: Vec<Vec<Tail>>,
    depth: usize,
}

impl Trail {
    /// Call after each step, with every tail in the beam.
    pub(super) fn record_step<'a>(&mut self, tails: impl Iterator<Item = &'a mut Tail>) {
        self.depth += 1;
        if self.depth.is_multiple_of(CHUNK) {
            let file = |(index, tail): (usize, &mut Tail)| {
                std::mem::replace(tail, Tail { earlier: index as u32, ..*tail })
            };
            self.chunks.push(tails.enumerate().map(file).collect());
            self.forget_dead_ends();
        }
    }

    /// Few old paths have descendants, so dropping the rest keeps memory flat on long searches.
    fn forget_dead_ends(&mut self) {
        for newer in (1..self.chunks.len()).rev().take(CHUNKS_TO_SWEEP) {
            let [older, newer] = &mut self.chunks[newer - 1..=newer] else { continue };
            let mut kept = 0;
            let mut previous = None;
            // Children stay in their parents' order, so equal parents are adjacent.
            for tail in newer {
                if previous.replace(tail.earlier) != Some(tail.earlier) {
                    older[kept] = older[tail.earlier as usize];
                    kept += 1;
                }
                tail.earlier = kept as u32 - 1;
            }
            if kept == older.len() {
                break;
            }
            older.truncate(kept);
            older.shrink_to_fit();
        }
    }

    pub(super) fn moves(&self, mut tail: Tail) -> Moves {
        let mut steps: Vec<_> = tail.latest_first().take(self.depth % CHUNK).collect();
        for chunk in self.chunks.iter().rev() {
            tail = chunk[tail.earlier as usize];
            steps.extend(tail.latest_first());
        }
        let slide = |step: Step| Slide { direction: step.direction(), tiles: step.tiles().into() };
        steps.into_iter().rev().map(slide).flat_map(Slide::steps).collect()
    }
}
