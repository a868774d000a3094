//! The positions that the beam keeps at one depth.

use fearless_simd::{Level, Simd, dispatch};
use prefetch_index::prefetch_index;
use slidesaw_rules::sliding::{Direction, Metric, Moves};

use super::candidates::{Candidate, Candidates};
use super::grid::{BORDER, Way};
use super::score::{Score, Totals};
use super::trail::{Step, Tail, Trail};
use crate::bounds;
use crate::task::Task;

/// A slide is not made longer once this many tiles in a row have not bettered its score.
const USELESS_TILES: u8 = 3;

/// A position is fetched from memory this many nodes before its turn.
const LOOKAHEAD: usize = 4;

#[derive(Clone, Copy)]
struct Node {
    tail: Tail,
    /// Which of the stored positions is this node's.
    slot: u32,
    gap: u16,
}

pub(crate) struct Layer<'a> {
    /// It may be changed between steps.
    pub score: Score<'a>,
    metric: Metric,
    level: Level,
    nodes: Vec<Node>,
    positions: Vec<Way>,
    free_slots: Vec<u32>,
    trail: Trail,
    /// Each node's children are scored as soon as it is made, while it is in the processor's cache.
    children: Candidates,
    best: usize,
    // Scratch space, kept between steps.
    chosen: Vec<Candidate>,
    parents: Vec<Node>,
    has_child: Vec<bool>,
}

impl<'a> Layer<'a> {
    /// Variants other than 0 rank positions a little differently.
    pub(crate) fn new(score: Score<'a>, metric: Metric, variant: usize, task: &Task) -> Self {
        let gap = score.grid.cell(task.gap) as u16;
        let totals = Totals { gap, distance: bounds::manhattan(task) as u32, ..Totals::default() };
        let mut layer = Self {
            positions: score.grid.position(task)[..score.stride()].into(),
            score,
            metric,
            level: Level::new(),
            nodes: Vec::new(),
            free_slots: Vec::new(),
            trail: Trail::default(),
            children: Candidates::new(variant),
            best: 0,
            // The start is its own parent, with an empty step between.
            chosen: vec![Candidate { totals, rank: 0, parent: 0, step: Step::default() }],
            parents: vec![Node { tail: Tail::default(), slot: 0, gap }],
            has_child: Vec::new(),
        };
        layer.grow();
        layer
    }

    /// About the memory that one more position in the beam takes.
    pub(super) fn bytes_per_node(&self) -> usize {
        let children = if self.metric == Metric::SingleTile { 3 } else { 8 };
        // A slot is freed only after its last child is made, and lists keep room to grow.
        self.score.stride() * size_of::<Way>() + 100 + children * 4 * size_of::<Candidate>()
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The index of the position with the lowest score. Once a position is solved, that is it.
    pub(crate) fn best(&self) -> usize {
        self.best
    }

    /// The best position's Manhattan distance.
    pub(crate) fn distance(&self) -> usize {
        self.chosen[self.best].totals.distance as usize
    }

    pub(crate) fn position(&self, index: usize) -> &[Way] {
        let length = self.score.stride();
        &self.positions[self.nodes[index].slot as usize * length..][..length]
    }

    /// The way to the best position.
    pub(crate) fn moves(&self) -> Moves {
        self.trail.moves(self.nodes[self.best].tail)
    }

    /// Replaces the positions by the best `width` of their children.
    pub(crate) fn advance(&mut self, width: usize) {
        self.best = self.children.choose(width, &mut self.chosen);
        std::mem::swap(&mut self.nodes, &mut self.parents);
        self.grow();
        self.trail.record_step(self.nodes.iter_mut().map(|node| &mut node.tail));
    }

    /// Makes nodes of the chosen children, with the best instructions that the processor has.
    fn grow(&mut self) {
        dispatch!(self.level, simd => self.grow_with(simd));
    }

    /// A parent's last child takes over its stored position, so most steps copy nothing.
    #[inline(always)]
    fn grow_with<V: Simd>(&mut self, simd: V) {
        let chosen = std::mem::take(&mut self.chosen);
        self.nodes.clear();
        self.free_childless(&chosen);
        let grid = self.score.grid;
        let stride = self.score.stride();
        for (index, &Candidate { totals, parent, step, .. }) in chosen.iter().enumerate() {
            if let Some(later) = chosen.get(index + LOOKAHEAD) {
                let slot = self.parents[later.parent as usize].slot as usize;
                let gap = slot * stride + usize::from(later.totals.gap);
                for row in 0..=2 * BORDER {
                    prefetch_index(&self.positions, gap + row * grid.row - BORDER * grid.row);
                }
            }
            let Node { tail, mut slot, gap } = self.parents[parent as usize];
            let mut gap = usize::from(gap);
            if chosen.get(index + 1).is_some_and(|next| next.parent == parent) {
                slot = self.copy(slot);
            }
            let position = &mut self.positions[slot as usize * stride..][..stride];
            for _ in 0..step.tiles() {
                gap = grid.play(position, gap, step.direction());
            }
            self.add(simd, slot, totals, tail.then(step));
        }
        self.chosen = chosen;
    }

    #[inline(always)]
    fn free_childless(&mut self, chosen: &[Candidate]) {
        self.has_child.clear();
        self.has_child.resize(self.parents.len(), false);
        chosen.iter().for_each(|child| self.has_child[child.parent as usize] = true);
        let mut free = self.free_slots.len();
        self.free_slots.resize(free + self.parents.len(), 0);
        for (parent, &has_child) in self.parents.iter().zip(&self.has_child) {
            self.free_slots[free] = parent.slot;
            free += usize::from(!has_child);
        }
        self.free_slots.truncate(free);
    }

    #[inline(always)]
    fn copy(&mut self, slot: u32) -> u32 {
        let stride = self.score.stride();
        let original = slot as usize * stride..(slot as usize + 1) * stride;
        if let Some(free) = self.free_slots.pop() {
            self.positions.copy_within(original, free as usize * stride);
            free
        } else {
            self.positions.extend_from_within(original);
            (self.positions.len() / stride - 1) as u32
        }
    }

    /// Makes a node of the position in `slot`, and scores its children.
    #[inline(always)]
    fn add<V: Simd>(&mut self, simd: V, slot: u32, totals: Totals, tail: Tail) {
        let index = self.nodes.len();
        self.nodes.push(Node { tail, slot, gap: totals.gap });
        let (grid, stride) = (self.score.grid, self.score.stride());
        let position = &mut self.positions[slot as usize * stride..][..stride];
        let last = tail.last_step();
        let bit = |direction: Direction| u8::from(last.tiles() > 0) << direction as u8;
        let is_open = |position: &[Way], gap: u16, direction| {
            position[grid.source(gap.into(), direction)] != Way::WALL
        };
        let mut moves = 0;
        for direction in Direction::ALL {
            moves |= u8::from(is_open(position, totals.gap, direction)) << direction as u8;
        }
        moves &= !bit(last.direction().opposite());
        if self.metric == Metric::MultiTile {
            moves &= !bit(last.direction());
        }
        while moves != 0 {
            let direction = Direction::ALL[moves.trailing_zeros() as usize & 3];
            moves &= moves - 1;
            let mut before = totals;
            let mut played = 0;
            let mut best = None;
            loop {
                let (after, score) = self.score.preview(simd, position, before, direction);
                self.children.push(index, Step::new(direction, played + 1), after, score);
                if self.metric == Metric::SingleTile {
                    break;
                }
                best = best.filter(|&(lowest, _)| score.wrapping_sub(lowest) >= 0);
                let &mut (_, best_played) = best.get_or_insert((score, played));
                if !is_open(position, after.gap, direction) || played - best_played == USELESS_TILES
                {
                    break;
                }
                grid.play(position, before.gap.into(), direction);
                before = after;
                played += 1;
            }
            for _ in 0..played {
                before.gap = grid.play(position, before.gap.into(), direction.opposite()) as u16;
            }
        }
    }
}
