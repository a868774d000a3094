//! How positions are scored while one line is being finished. Lower is better.

use super::tuning::Tuning;
use crate::sliding::{Direction, Size};
use crate::solver::line_by_line;

/// The coordinate of a line tile that is home: too far to be the nearest to anything.
const HOME: u16 = 1000;

/// What is known of a cell, and of the tile that belongs in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    x: u8,
    y: u8,
    /// The tile's index in the current line, if it is in it.
    line_index: Option<u8>,
    /// Whether the tile must be home for the stage to end.
    wanted: bool,
    weight: f32,
    /// Zero if the tile does not count in telling positions apart.
    hash_key: u32,
    /// A bit per direction in which a tile can enter this cell.
    pub entries: u8,
}

/// The running totals of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    /// The score, but for the pull on the gap. On large boards it is millions of times what one
    /// move changes, so it needs double precision.
    pub cost: f64,
    pub hash: u32,
    /// How many wanted tiles are not home.
    pub misplaced: u16,
}

/// A position is stored as its cells' homes, then the columns and the rows of the line's tiles.
pub(super) struct Stage {
    pub size: Size,
    pub tuning: Tuning,
    pub cells: Vec<Cell>,
    /// The last cell, unless the board is solved all at once.
    pub gap_home: usize,
    /// The length of the line, padded for vector instructions.
    line_room: usize,
    pull: f32,
    cost_by_offset: Vec<f32>,
    cell_keys: Vec<u32>,
}

impl Stage {
    /// `urgency` multiplies the weight of the first line.
    pub(super) fn new(size: Size, tuning: Tuning, urgency: f32) -> Self {
        let lines = line_by_line::lines(size);
        let mut line_of = vec![lines.len(); size.cells()];
        for (index, line) in lines.iter().enumerate() {
            line.cells.iter().for_each(|&cell| line_of[cell] = index);
        }
        let weights: Vec<f32> = (0..=lines.len() as i32)
            .map(|line| match line {
                0 => tuning.lead * urgency,
                _ => tuning.floor + (1.0 - tuning.floor) * tuning.decay.powi(line - 1),
            })
            .collect();
        let cell = |index: usize| {
            let (x, y) = size.column_and_row(index);
            let in_line = !tuning.all_at_once && line_of[index] == 0;
            let hashed = tuning.all_at_once
                || (line_of[index] as f32) < (tuning.hashed_lines / urgency.sqrt()).max(1.0);
            Cell {
                x: x as u8,
                y: y as u8,
                line_index: in_line.then_some((x + y) as u8),
                wanted: tuning.all_at_once || in_line,
                weight: weights[line_of[index]],
                hash_key: if hashed { scatter(index + size.cells()) | 1 } else { 0 },
                entries: size.moves_into(index).map(|(direction, _)| 1 << direction as u8).sum(),
            }
        };
        let cost = |offset: usize| {
            let (dx, dy) = size.column_and_row(offset);
            let sum = (dx as f32).powf(tuning.norm) + (dy as f32).powf(tuning.norm);
            if offset == 0 { 0.0 } else { sum.powf(tuning.power / tuning.norm) + tuning.misplaced }
        };
        Self {
            size,
            tuning,
            cells: (0..size.cells()).map(cell).collect(),
            gap_home: size.cells() - 1,
            line_room: if tuning.all_at_once {
                0
            } else {
                lines[0].cells.len().next_multiple_of(8)
            },
            pull: tuning.pull * weights[0],
            cost_by_offset: (0..size.cells()).map(cost).collect(),
            cell_keys: (0..size.cells()).map(scatter).collect(),
        }
    }

    pub(super) fn is_last(&self) -> bool {
        self.tuning.all_at_once
    }

    pub(super) fn size_after_line(&self) -> Size {
        let (width, height) = (self.size.width(), self.size.height());
        let smaller = if height >= width {
            Size::new(width, height - 1)
        } else {
            Size::new(width - 1, height)
        };
        smaller.expect("the last stage comes before the board is used up")
    }

    /// How many numbers a stored position takes.
    pub(super) fn stride(&self) -> usize {
        self.cells.len() + 2 * self.line_room
    }

    /// Where the tile comes from that enters `gap` in `direction`, which must be one of its entries.
    #[inline]
    pub(super) fn source(&self, gap: usize, direction: Direction) -> usize {
        let width = self.size.width() as isize;
        gap.wrapping_add_signed([width, 1, -width, -1][direction as usize])
    }

    /// Completes a position of which only the homes are filled in, and scores it.
    pub(super) fn adopt(&self, position: &mut [u16], gap: usize) -> Totals {
        position[self.cells.len()..].fill(HOME);
        let mut totals = Totals::default();
        for cell in (0..self.cells.len()).filter(|&cell| cell != gap) {
            let home = usize::from(position[cell]);
            let (tile, at) = (&self.cells[home], &self.cells[cell]);
            // Each conflict is met from both of its tiles.
            let conflicts = self.conflicts(position, tile, at, true)
                + self.conflicts(position, tile, at, false);
            totals.cost += f64::from(tile.weight * self.distance_cost(tile, at) + conflicts / 2.0);
            totals.hash ^= tile.hash_key.wrapping_mul(self.cell_keys[cell]);
            totals.misplaced += u16::from(tile.wanted && home != cell);
            self.track(position, home, cell);
        }
        totals
    }

    /// The totals, the score and the identity of the position after a move. It is left as it was.
    #[inline(always)]
    pub(super) fn preview(
        &self,
        position: &mut [u16],
        totals: Totals,
        gap: usize,
        direction: Direction,
    ) -> (Totals, f64, u32) {
        let source = self.source(gap, direction);
        let home = usize::from(position[source]);
        let (tile, from, to) = (&self.cells[home], &self.cells[source], &self.cells[gap]);
        let in_rows = direction.is_vertical();
        let conflicts = self.conflicts(position, tile, to, in_rows)
            - self.conflicts(position, tile, from, in_rows);
        let key = |cell: usize| tile.hash_key.wrapping_mul(self.cell_keys[cell]);
        let totals = Totals {
            cost: totals.cost
                + f64::from(
                    tile.weight * (self.distance_cost(tile, to) - self.distance_cost(tile, from))
                        + conflicts,
                ),
            hash: totals.hash ^ key(source) ^ key(gap),
            misplaced: totals.misplaced + u16::from(tile.wanted & (home == source))
                - u16::from(tile.wanted & (home == gap)),
        };
        let work = if self.is_last() || totals.misplaced == 0 {
            0.0
        } else if tile.line_index.is_none() {
            self.work_ahead(position, from)
        } else {
            self.track(position, home, gap);
            let work = self.work_ahead(position, from);
            self.track(position, home, source);
            work
        };
        let score = totals.cost + f64::from(self.pull * work);
        (totals, score, totals.hash ^ self.cell_keys[source])
    }

    /// Moves the tile in `source` into `gap`.
    #[inline]
    pub(super) fn play(&self, position: &mut [u16], gap: usize, source: usize) {
        position.swap(gap, source);
        self.track(position, position[gap].into(), gap);
    }

    #[inline]
    fn track(&self, position: &mut [u16], home: usize, cell: usize) {
        if let Some(index) = self.cells[home].line_index {
            let (at, slot) = (&self.cells[cell], self.cells.len() + usize::from(index));
            position[slot] = if cell == home { HOME } else { at.x.into() };
            position[slot + self.line_room] = at.y.into();
        }
    }

    /// What draws the gap toward the line's next tile, in steps.
    #[inline(always)]
    fn work_ahead(&self, position: &[u16], gap: &Cell) -> f32 {
        if !self.tuning.in_order {
            return self.nearest_line_tile(position, gap).into();
        }
        let (xs, ys) = position[self.cells.len()..].split_at(self.line_room);
        let next = xs.iter().position(|&x| x != HOME).unwrap_or(0);
        let (width, height) = (self.size.width() as u16, self.size.height() as u16);
        let (home_x, home_y, length) =
            if height >= width { (next as u16, 0, width) } else { (0, next as u16, height) };
        let to_tile = f32::from(xs[next].abs_diff(gap.x.into()) + ys[next].abs_diff(gap.y.into()));
        let to_home = f32::from(xs[next].abs_diff(home_x) + ys[next].abs_diff(home_y));
        // Each later tile counts as the worst case, so that placing one never looks like a loss.
        let later = f32::from(length - 1 - next as u16) * f32::from(width + height);
        to_tile + later + self.tuning.carry * (to_home + later)
    }

    #[inline]
    fn nearest_line_tile(&self, position: &[u16], gap: &Cell) -> i16 {
        let (xs, ys) = position[self.cells.len()..].split_at(self.line_room);
        let (x, y) = (i16::from(gap.x), i16::from(gap.y));
        let mut nearest = [i16::MAX; 8];
        for (xs, ys) in xs.as_chunks::<8>().0.iter().zip(ys.as_chunks::<8>().0) {
            for lane in 0..8 {
                let steps = (xs[lane] as i16 - x).abs() + (ys[lane] as i16 - y).abs();
                nearest[lane] = nearest[lane].min(steps);
            }
        }
        nearest.into_iter().fold(i16::MAX, i16::min)
    }

    #[inline]
    fn distance_cost(&self, tile: &Cell, at: &Cell) -> f32 {
        self.cost_by_offset[usize::from(tile.y.abs_diff(at.y)) * self.size.width()
            + usize::from(tile.x.abs_diff(at.x))]
    }

    /// The cost of the tile's linear conflicts in the row, or else the column, of the cell `at`.
    #[inline(always)]
    fn conflicts(&self, position: &[u16], tile: &Cell, at: &Cell, in_row: bool) -> f32 {
        let (width, height) = (self.size.width(), self.size.height());
        let line_and_place = |cell: &Cell| if in_row { (cell.y, cell.x) } else { (cell.x, cell.y) };
        let ((line, place), (home_line, home_place)) = (line_and_place(at), line_and_place(tile));
        if line != home_line {
            return 0.0;
        }
        let (first, step, count) = if in_row {
            (usize::from(line) * width, 1, width)
        } else {
            (line.into(), width, height)
        };

        let mut sum = 0.0;
        for other_place in 0..count {
            let other_home = usize::from(position[first + other_place * step]);
            let other = &self.cells[other_home];
            let (other_line, other_home_place) = line_and_place(other);
            let reversed = (other_place as i32 - i32::from(place))
                * (i32::from(other_home_place) - i32::from(home_place))
                < 0;
            let counts = reversed & (other_line == line) & (other_home != self.gap_home);
            let lighter = if other.weight < tile.weight { other.weight } else { tile.weight };
            sum += f32::from(u8::from(counts)) * lighter;
        }
        sum * self.tuning.conflict
    }
}

/// A random-looking key for a small number.
fn scatter(number: usize) -> u32 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}
