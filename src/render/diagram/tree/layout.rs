//! Where each node of a search tree stands. Those of one depth are packed side by side, so a tree
//! takes room by its number of nodes.

use std::ops::Range;

use slidesaw_solver::textbook::reach::{Reach, breadth};
use slidesaw_solver::textbook::trace::{Moment, Trace};

pub(super) struct Layout {
    pub ids: Range<usize>,
    pub reach: Reach,
    /// From the first id on, how far each node is from the tree's middle line.
    offsets: Vec<f32>,
}

impl Layout {
    pub(super) fn of(trace: &Trace, at: Moment) -> Self {
        let (ids, reach) = (trace.tree(at), Reach::at(trace, at));
        // Siblings are made one after another.
        let mut children = vec![0..0; ids.len()];
        for (id, parent) in ids.clone().filter_map(|id| Some((id, trace.node(id).parent()?))) {
            let range = &mut children[parent - ids.start];
            *range = if range.end == 0 { id } else { range.start }..id + 1;
        }
        let mut offsets = vec![0.0; ids.len()];
        let roots = ids.clone().take_while(|&id| trace.node(id).parent().is_none());
        let mut level: Vec<_> = roots.map(|id| (id, 0.0)).collect();
        while !level.is_empty() {
            pack(&mut level, |id| breadth(trace.node(id)), reach.breadth);
            level.iter().for_each(|&(id, offset)| offsets[id - ids.start] = offset as f32);
            let below = |&(id, offset): &(usize, f64)| {
                children[id - ids.start].clone().map(move |child| (child, offset))
            };
            level = level.iter().flat_map(below).collect();
        }
        Self { ids, reach, offsets }
    }

    pub(super) fn offset(&self, id: usize) -> f64 {
        self.offsets[id - self.ids.start].into()
    }
}

/// Moves each node as little as it can from where it wants to be, so that they keep their order, do
/// not overlap, and stay within `room`. Nodes that are in each other's way move as one block.
fn pack(level: &mut [(usize, f64)], breadth: impl Fn(usize) -> f64, room: f64) {
    // Each block has the sum of the shifts that its nodes want from tight packing, and their number.
    let mut blocks: Vec<(f64, usize)> = Vec::new();
    let shift = |(sum, count): (f64, usize)| sum / count as f64;
    let mut total = 0.0;
    for (id, offset) in &mut *level {
        let tight = total + breadth(*id) / 2.0;
        let mut block = (*offset - tight, 1);
        while let Some(before) = blocks.pop_if(|before| shift(*before) > shift(block)) {
            block = (before.0 + block.0, before.1 + block.1);
        }
        blocks.push(block);
        (*offset, total) = (tight, total + breadth(*id));
    }
    let within = |block| shift(block).min(room / 2.0 - total).max(-room / 2.0);
    let shifts = blocks.into_iter().flat_map(|block| std::iter::repeat_n(within(block), block.1));
    level.iter_mut().zip(shifts).for_each(|((_, offset), shift)| *offset += shift);
}
