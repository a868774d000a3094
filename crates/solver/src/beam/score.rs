//! How the beam judges a position. Lower scores are better.

use std::sync::LazyLock;

use fearless_simd::Simd;
use slidesaw_rules::sliding::Direction;

use super::grid::{Grid, Way};
use super::network::{Lens, Network};

/// Scores are in fixed point, with this for 1. They wrap, since only their differences matter.
pub(crate) const POINT: i32 = 4096;

/// The sums that a move updates, so that no position is judged from scratch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    /// What the moves so far have added to the score.
    pub cost: i32,
    pub hash: u32,
    /// The Manhattan distance.
    pub distance: u32,
    pub gap: u16,
}

pub(crate) struct Score<'a> {
    pub grid: Grid,
    /// Without one, a tile costs the square of its distance, which is several times quicker.
    lens: Option<Lens<'a>>,
    costs: &'a [i32; Way::COUNT],
    /// By the gap's cell: what it costs to stand there.
    pub field: Vec<i32>,
    /// By a tile's home: what each step away from there costs besides.
    pub urgency: Vec<i32>,
    keys: Vec<u32>,
}

static SQUARES: LazyLock<Box<[i32; Way::COUNT]>> = LazyLock::new(|| {
    Way::table(|way| {
        let (right, down) = way.steps();
        (right * right + down * down) * POINT
    })
});

impl<'a> Score<'a> {
    pub(crate) fn new(grid: Grid, network: Option<&'a Network>) -> Self {
        Self {
            grid,
            lens: network.map(Network::lens),
            costs: network.map_or_else(|| &**SQUARES, |network| &*network.costs),
            field: vec![0; grid.len],
            urgency: vec![0; grid.len],
            keys: (0..grid.len).map(scatter).collect(),
        }
    }

    /// How much of a position this score reads.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.grid.len * (1 + usize::from(self.lens.is_some()))
    }

    /// The totals and the whole score after a legal move.
    #[inline(always)]
    pub(crate) fn preview<S: Simd>(
        &self,
        simd: S,
        position: &[Way],
        totals: Totals,
        direction: Direction,
    ) -> (Totals, i32) {
        let to = usize::from(totals.gap);
        let from = self.grid.source(to, direction);
        let (old, new) = (position[from], position[from].after(direction));
        let home = self.grid.home(from, old);
        let (windows, view) = match &self.lens {
            Some(lens) => lens.preview(simd, self.grid, position, from, direction),
            None => (0, 0),
        };
        let farther = new.length() as i32 - old.length() as i32;
        let change = self.costs[new.index()] - self.costs[old.index()]
            + farther * self.urgency[home]
            + windows;
        // The rotation keeps two tiles that have changed places from hashing as before.
        let tile_key = self.keys[home].rotate_left(16) | 1;
        let key = tile_key.wrapping_mul(self.keys[to].wrapping_sub(self.keys[from]));
        let totals = Totals {
            cost: totals.cost.wrapping_add(change),
            hash: totals.hash.wrapping_add(key),
            distance: totals.distance.wrapping_add_signed(farther),
            gap: from as u16,
        };
        // The goal must not be passed over, whatever the network thinks of it.
        let bonus = if totals.distance == 0 { 1000 * POINT } else { 0 };
        (totals, totals.cost.wrapping_add(view + self.field[from] - bonus))
    }
}

/// A random-looking key for a small number.
pub(super) const fn scatter(number: usize) -> u32 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}
