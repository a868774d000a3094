//! A board's tiles split into patterns.

use super::build::build;
use super::pattern::Pattern;
use super::zones::{Cells, members, place};
use crate::sliding::Size;

pub(super) const MAX_PATTERNS: usize = 3;

/// The pattern databases for one size and one home of the gap.
pub(in crate::solver) struct Tables {
    pub(super) size: Size,
    pub(super) patterns: Vec<Pattern>,
    /// The pattern of each tile.
    pub(super) pattern_of: [u8; 16],
    /// What is added to a packed order when one tile passes another going forward: the first
    /// gains a place and the second loses one. It is zero for tiles of different patterns.
    pub(super) passing_shift: [[i32; 16]; 16],
}

impl Tables {
    /// The 7-7-1 split of the 4×4, still blank. A 7-8 split expands under half the nodes, but
    /// takes 195 MB against 35.
    pub(super) fn large() -> Option<Self> {
        Self::blank(Size::FIFTEEN, 15, &[0x00f7, 0x7f00, 0x0008])
    }

    /// A split that takes a moment to build, still blank. Up to nine cells it is one pattern,
    /// and so exact.
    pub(super) fn small(size: Size, gap_home: usize) -> Option<Self> {
        let tiles = (0..size.cells()).filter(|&cell| cell != gap_home);
        let cells = |from: usize, count: usize| {
            tiles.clone().skip(from).take(count).map(|cell| 1 << cell).sum()
        };
        let split: Vec<Cells> = match size.cells() {
            ..=9 => vec![cells(0, 8)],
            10..=12 => vec![cells(0, size.cells() - 8), cells(size.cells() - 8, 7)],
            _ if gap_home == 15 => vec![0x000f, 0x3330, 0x4cc0],
            _ => vec![cells(0, 6), cells(6, 3), cells(9, 6)],
        };
        Self::blank(size, gap_home, &split)
    }

    fn blank(size: Size, gap_home: usize, split: &[Cells]) -> Option<Self> {
        let mut pattern_of = [0; 16];
        let mut passing_shift = [[0; 16]; 16];
        for (index, &homes) in split.iter().enumerate() {
            let one_place = |tile| 1 << (3 * place(homes, tile));
            for tile in members(homes) {
                pattern_of[tile] = index as u8;
                members(homes).for_each(|other| {
                    passing_shift[tile][other] = one_place(tile) - one_place(other)
                });
            }
        }
        let patterns = split
            .iter()
            .map(|&homes| Pattern::blank(size, homes, gap_home))
            .collect::<Option<_>>()?;
        Some(Self { size, patterns, pattern_of, passing_shift })
    }

    /// Fills the tables on threads of their own, so that the shared pool stays free for drawing.
    pub(super) fn built(mut self, should_stop: &(impl Fn() -> bool + Sync)) -> Option<Self> {
        let pool = rayon::ThreadPoolBuilder::new().build().ok()?;
        pool.install(|| {
            self.patterns.iter_mut().try_for_each(|pattern| build(pattern, should_stop))
        })?;
        Some(self)
    }

    /// Whether the goal is its own mirror image, so that a mirrored position has the same distance.
    pub(super) fn is_symmetric(&self) -> bool {
        let (column, row) = self.size.column_and_row(self.patterns[0].gap_home);
        self.size == self.size.transposed() && column == row
    }
}
