//! A small convolutional network that judges a board of any size.
//!
//! It looks through a 3×3 window at every place, both by cell and by home, and through a 5×5 one
//! around the gap. Each cell in a window adds a row of weights to the window's sums, by the *kind* of
//! its tile. The score is the squares of the positive sums, half of them added and half taken off,
//! plus a cost for each tile's way. A move changes 21 small windows, whatever the board's size.
//!
//! A mirrored or turned board is as far from its goal as the original. So only a few *filters* are
//! learned, and each looks in all eight ways.

use std::array::from_fn;

use fearless_simd::prelude::*;
use slidesaw_rules::sliding::Direction;

use super::grid::{BORDER, Grid, Way};
use super::score::POINT;

/// The ways to mirror and turn a square.
pub(crate) const SYMMETRIES: usize = 8;
/// The first two count for a position's score, and the others against it.
pub(crate) const FILTERS: usize = 4;
pub(crate) const LANES: usize = SYMMETRIES * FILTERS;
/// The sides of the window that is everywhere, and of the one around the gap.
pub(crate) const WINDOW: usize = BORDER + 1;
pub(crate) const VIEW: usize = 2 * BORDER + 1;
/// The views around two neighbours together are this long.
const LONG: usize = VIEW + 1;
/// The first *places* are those of a window by cell. Those of one by home and of the view follow.
pub(crate) const BY_HOME: usize = WINDOW * WINDOW;
pub(crate) const IN_VIEW: usize = 2 * BY_HOME;
pub(crate) const PLACES: usize = IN_VIEW + VIEW * VIEW;
/// Each axis of a way is in one of so many bands, from far back to far ahead.
pub(crate) const BANDS: usize = 11;
/// The kinds of tile, and then the gap and the wall.
pub(crate) const KINDS: usize = BANDS * BANDS + 2;
/// Costs are learned for ways of fewer columns and rows than this.
pub(crate) const REACH: usize = 12;
/// The fixed point of the numbers in a file of weights.
pub(crate) const ONE: i32 = 1024;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; LANES]);

type Rows = [Row; PLACES];

pub(crate) struct Network {
    /// By kind.
    rows: Vec<Rows>,
    kinds: Box<[u8; Way::COUNT]>,
    pub(super) costs: Box<[i32; Way::COUNT]>,
}

impl Network {
    /// The filters' weights by kind and place, and then the learned costs. Missing ones are zero.
    pub(crate) fn new(mut numbers: Vec<i16>) -> Self {
        numbers.resize(KINDS * PLACES * FILTERS + REACH * REACH, 0);
        let (filters, costs) = numbers.split_at(KINDS * PLACES * FILTERS);
        let mut rows = vec![[Row([0; LANES]); PLACES]; KINDS];
        for (input, Row(row)) in rows.as_flattened_mut().iter_mut().enumerate() {
            for (symmetry, lanes) in row.chunks_mut(FILTERS).enumerate() {
                lanes.copy_from_slice(&filters[mirrored(input, symmetry) * FILTERS..][..FILTERS]);
            }
        }
        let cost = |way| {
            (plain_cost(way) * POINT as f32) as i32 + i32::from(costs[reach(way)]) * (POINT / ONE)
        };
        Self { rows, kinds: Way::table(|way| kind(way) as u8), costs: Way::table(cost) }
    }

    pub(super) fn lens(&self) -> Lens<'_> {
        Lens(Way::table(|way| &self.rows[usize::from(self.kinds[way.index()])]))
    }
}

/// A network's weights by way, so that a cell takes one lookup.
pub(super) struct Lens<'a>(Box<[&'a Rows; Way::COUNT]>);

impl Lens<'_> {
    /// When the tile in `from` moves: the change in the windows' part of the score, and the part of
    /// the view around the gap.
    #[inline(always)]
    pub(super) fn preview<S: Simd>(
        &self,
        simd: S,
        grid: Grid,
        position: &[Way],
        from: usize,
        direction: Direction,
    ) -> (i32, i32) {
        let (row, tile) = (grid.row, position[from].after(direction));
        let corner = from - BORDER * (row + 1);
        let (by_cell, view) = match direction {
            Direction::Up => {
                self.by_cell::<S, VIEW, LONG, 1>(simd, &position[corner - row..], row, tile)
            }
            Direction::Left => {
                self.by_cell::<S, LONG, VIEW, 1>(simd, &position[corner - 1..], row, tile)
            }
            Direction::Down => {
                self.by_cell::<S, VIEW, LONG, 0>(simd, &position[corner..], row, tile)
            }
            Direction::Right => {
                self.by_cell::<S, LONG, VIEW, 0>(simd, &position[corner..], row, tile)
            }
        };
        let home = grid.home(grid.len + corner, position[from]);
        let by_home = self.area::<VIEW, VIEW>(&position[home..], row);
        let change = by_cell + by_home.change(simd, [self.0[tile.index()]], BY_HOME);
        // A lane of the squares holds two filters.
        let signs = S::i32s::from_fn(simd, |lane| if lane % 2 == 0 { 1 } else { -1 });
        let scale = ONE * ONE / POINT;
        ((change * signs).reduce_sum() / scale, (view * signs).reduce_sum() / scale)
    }

    /// The same two parts, for an area whose middle two cells change. `GAP` tells which becomes the gap.
    #[inline(always)]
    fn by_cell<S: Simd, const WIDTH: usize, const HEIGHT: usize, const GAP: usize>(
        &self,
        simd: S,
        cells: &[Way],
        row: usize,
        tile: Way,
    ) -> (S::i32s, S::i32s) {
        let mut area = self.area::<WIDTH, HEIGHT>(cells, row);
        let mut new = [self.0[tile.index()]; 2];
        new[GAP] = self.0[Way::GAP.index()];
        let change = area.change(simd, new, 0);
        area.0[BORDER][BORDER] = new[0];
        area.0[HEIGHT - WINDOW][WIDTH - WINDOW] = new[1];
        let first = (GAP * (WIDTH - VIEW), GAP * (HEIGHT - VIEW));
        let mut view = S::i32s::splat(simd, 0);
        for lane in (0..LANES).step_by(S::i16s::LEN) {
            view += squares::<S>(area.sums::<S, VIEW>(simd, first, IN_VIEW, lane));
        }
        (change, view)
    }

    /// The area that `cells` begins with, in a position whose rows have `row` cells.
    #[inline(always)]
    fn area<const WIDTH: usize, const HEIGHT: usize>(
        &self,
        cells: &[Way],
        row: usize,
    ) -> Area<'_, WIDTH, HEIGHT> {
        let mut area = [[self.0[0]; WIDTH]; HEIGHT];
        for (y, line) in area.iter_mut().enumerate() {
            for (rows, way) in line.iter_mut().zip(&cells[y * row..][..WIDTH]) {
                *rows = self.0[way.index()];
            }
        }
        Area(area)
    }
}

/// The weights for what is in each cell of a part of a position.
struct Area<'a, const WIDTH: usize, const HEIGHT: usize>([[&'a Rows; WIDTH]; HEIGHT]);

impl<const WIDTH: usize, const HEIGHT: usize> Area<'_, WIDTH, HEIGHT> {
    /// How the squares of all its windows grow if its middle cell, or its middle two, become `new`.
    #[inline(always)]
    fn change<S: Simd, const CELLS: usize>(
        &self,
        simd: S,
        new: [&Rows; CELLS],
        first_place: usize,
    ) -> S::i32s {
        let mut change = S::i32s::splat(simd, 0);
        for lane in (0..LANES).step_by(S::i16s::LEN) {
            // As a loop, this would stay rolled and take a quarter longer.
            change += self.row_change(simd, 0, new, first_place, lane);
            change += self.row_change(simd, 1, new, first_place, lane);
            change += self.row_change(simd, 2, new, first_place, lane);
            if HEIGHT == LONG {
                change += self.row_change(simd, 3, new, first_place, lane);
            }
        }
        change
    }

    #[inline(always)]
    fn row_change<S: Simd, const CELLS: usize>(
        &self,
        simd: S,
        top: usize,
        new: [&Rows; CELLS],
        first_place: usize,
        lane: usize,
    ) -> S::i32s {
        let mut change = S::i32s::splat(simd, 0);
        for left in 0..WIDTH - BORDER {
            let before = self.sums::<S, WINDOW>(simd, (left, top), first_place, lane);
            let mut after = before;
            for (index, new) in new.into_iter().enumerate() {
                let (x, y) = (BORDER + index * (WIDTH - VIEW), BORDER + index * (HEIGHT - VIEW));
                if (left..left + WINDOW).contains(&x) && (top..top + WINDOW).contains(&y) {
                    let place = first_place + (y - top) * WINDOW + x - left;
                    after += new[place].vector(simd, lane) - self.0[y][x][place].vector(simd, lane);
                }
            }
            change += squares::<S>(after) - squares::<S>(before);
        }
        change
    }

    /// Of the square with this first cell, in the vector that begins at `lane`.
    #[inline(always)]
    fn sums<S: Simd, const SIDE: usize>(
        &self,
        simd: S,
        (left, top): (usize, usize),
        first_place: usize,
        lane: usize,
    ) -> S::i16s {
        let mut sums = S::i16s::splat(simd, 0);
        for y in 0..SIDE {
            for x in 0..SIDE {
                sums += self.0[top + y][left + x][first_place + y * SIDE + x].vector(simd, lane);
            }
        }
        sums
    }
}

impl Row {
    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, lane: usize) -> S::i16s {
        S::i16s::from_slice(simd, &self.0[lane..][..S::i16s::LEN])
    }
}

#[inline(always)]
fn squares<S: Simd>(sums: S::i16s) -> S::i32s {
    let active = sums.max(0);
    active.pairwise_dot_product(active)
}

/// A file of weights is a list of little-endian 16-bit numbers.
pub(crate) fn numbers(file: &[u8]) -> impl Iterator<Item = i16> {
    file.as_chunks().0.iter().copied().map(i16::from_le_bytes)
}

pub(crate) fn kind(way: Way) -> usize {
    let band = |steps: i32| {
        let far = [0, 1, 2, 3, 4, 4, 5][steps.unsigned_abs().min(6) as usize];
        (BANDS as i32 / 2 + steps.signum() * far) as usize
    };
    match (way, way.steps()) {
        (Way::GAP, _) => KINDS - 2,
        (Way::WALL, _) => KINDS - 1,
        (_, (right, down)) => band(down) * BANDS + band(right),
    }
}

/// Which of the learned costs a tile has.
pub(crate) fn reach(way: Way) -> usize {
    let (right, down) = way.steps();
    let [columns, rows] = [right, down].map(|steps| (REACH - 1).min(steps.unsigned_abs() as usize));
    rows * REACH + columns
}

/// The part of a tile's cost that is not learned, in points.
pub(crate) fn plain_cost(way: Way) -> f32 {
    let length = way.length() as f32;
    0.8 * length * length.sqrt().sqrt()
}

/// An *input* is a kind in a place. A mirror moves the place, and also turns the tile's way.
pub(crate) fn mirrored(input: usize, symmetry: usize) -> usize {
    let mirror = |cell: usize, side: usize| {
        let [column, row] = from_fn(|axis| {
            let along = [cell % side, cell / side][axis];
            if symmetry >> axis & 1 == 0 { along } else { side - 1 - along }
        });
        if symmetry & 4 == 0 { row * side + column } else { column * side + row }
    };
    let (kind, place) = (input / PLACES, input % PLACES);
    let kind = if kind < BANDS * BANDS { mirror(kind, BANDS) } else { kind };
    let (first, side) =
        if place < IN_VIEW { (place - place % BY_HOME, WINDOW) } else { (IN_VIEW, VIEW) };
    kind * PLACES + first + mirror(place - first, side)
}
