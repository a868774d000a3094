//! The network in floating point, which can learn.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use slidesaw_rules::SeededRandom;

use super::parameters::{Part, Table, add, fixed};
use crate::beam::grid::{BORDER, Way};
use crate::beam::network::{
    BANDS, BY_HOME, FILTERS, IN_VIEW, KINDS, LANES, ONE, PLACES, REACH, SYMMETRIES, VIEW, WINDOW,
    kind, mirrored, numbers, plain_cost, reach,
};

/// What inputs in one place can have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness {
    Kind(usize),
    Across(usize),
    Down(usize),
    /// Both bands, as far as so many from the middle one.
    Within(usize, usize, usize),
}

/// Positions of one board, of which the first turned out the best.
pub(super) struct Example {
    /// The cells in a row, with its wall.
    pub row: usize,
    /// One after another.
    pub positions: Box<[Way]>,
    pub count: usize,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f32; LANES]);

pub(super) struct Pupil {
    filters: Table<FILTERS>,
    costs: Table<1>,
    /// For each input, its index under each symmetry.
    images: Vec<[u16; SYMMETRIES]>,
    /// The filters in all symmetries, and what the current batch has summed for them.
    rows: Vec<Lanes>,
    gradients: Vec<Lanes>,
    /// By way: the first input of its kind, its learned cost's index, and its plain cost.
    ways: Box<[(u16, u16, f32); Way::COUNT]>,
}

/// What the scores of an example were made of.
#[derive(Default)]
pub(super) struct Reasons {
    /// The cells in which the positions differ. All the rest cancels out.
    cells: Vec<usize>,
    /// The first cell of each window that holds one of them.
    windows: Vec<usize>,
    is_listed: Vec<bool>,
    /// By position and cell.
    inputs: Vec<u16>,
    gaps: Vec<usize>,
    /// By position, of each window and then the view: the sums where positive, with their signs.
    active: Vec<Lanes>,
    pub scores: Vec<f32>,
}

impl Pupil {
    pub(super) fn new(random: &mut SeededRandom) -> Self {
        let inputs = 0..KINDS * PLACES;
        let images = |input| std::array::from_fn(|symmetry| mirrored(input, symmetry) as u16);
        let mut pupil = Self {
            filters: Table::new(inputs.clone().map(filter_parts), || random.around(0.03) as f32),
            costs: Table::new((0..REACH * REACH).map(cost_parts), || 0.0),
            images: inputs.map(images).collect(),
            rows: vec![Lanes([0.0; LANES]); KINDS * PLACES],
            gradients: vec![Lanes([0.0; LANES]); KINDS * PLACES],
            ways: Way::table(|way| {
                ((kind(way) * PLACES) as u16, reach(way) as u16, plain_cost(way))
            }),
        };
        pupil.mirror();
        pupil
    }

    /// Goes on from a file of weights.
    pub(super) fn resume(&mut self, file: &[u8]) {
        let weights = &mut numbers(file);
        self.filters.resume(weights, ONE);
        self.costs.resume(weights, ONE);
        self.mirror();
    }

    /// Scores an example's positions as the network would, but for a constant and for rounding.
    #[inline(always)]
    pub(super) fn judge<S: Simd>(&self, simd: S, example: &Example, reasons: &mut Reasons) {
        self.survey(example, reasons);
        let Reasons { cells, windows, inputs, gaps, active, scores, .. } = reasons;
        let (row, length) = (example.row, example.positions.len() / example.count);
        let signs = f32x16::from_fn(simd, |lane| if lane % FILTERS < 2 { 1.0 } else { -1.0 });
        active.clear();
        scores.clear();
        for (index, position) in example.positions.chunks(length).enumerate() {
            let inputs = &inputs[index * length..][..length];
            let mut squares = f32x16::splat(simd, 0.0);
            for at in 0..=windows.len() {
                let sums = match windows.get(at) {
                    Some(&first) => self.sums::<S, WINDOW>(
                        simd,
                        &inputs[first..],
                        row,
                        first_place(first, length),
                    ),
                    None => self.sums::<S, VIEW>(
                        simd,
                        &inputs[gaps[index] - BORDER * (row + 1)..],
                        row,
                        IN_VIEW,
                    ),
                };
                let mut lanes = Lanes([0.0; LANES]);
                for (sums, lanes) in sums.into_iter().zip(lanes.0.as_chunks_mut().0) {
                    let signed = sums.max(0.0) * signs;
                    squares += signed * sums;
                    *lanes = signed.to_array();
                }
                active.push(lanes);
            }
            let tiles = cells.iter().map(|&cell| position[cell]).filter(|way| way.is_tile());
            let costs = tiles.map(|way| {
                let (_, learned, plain) = self.ways[way.index()];
                plain + self.costs.rows[usize::from(learned)][0]
            });
            scores.push(costs.sum::<f32>() + squares.to_array().iter().sum::<f32>());
        }
    }

    #[inline(always)]
    fn survey(&self, example: &Example, reasons: &mut Reasons) {
        let Reasons { cells, windows, is_listed, inputs, gaps, .. } = reasons;
        let length = example.positions.len() / example.count;
        let mut positions = example.positions.chunks(length);
        inputs.clear();
        inputs.extend(example.positions.iter().map(|way| self.ways[way.index()].0));
        gaps.clear();
        gaps.extend(
            positions.clone().filter_map(|ways| ways.iter().position(|&way| way == Way::GAP)),
        );
        is_listed.clear();
        is_listed.resize(length, false);
        let first = positions.next().unwrap_or_default();
        for other in positions {
            for ((differs, first), other) in is_listed.iter_mut().zip(first).zip(other) {
                *differs |= first != other;
            }
        }
        cells.clear();
        cells.extend((0..length).filter(|&cell| is_listed[cell]));
        for &cell in cells.iter() {
            (0..WINDOW * WINDOW).for_each(|place| {
                is_listed[cell - place / WINDOW * example.row - place % WINDOW] = true
            });
        }
        windows.clear();
        windows.extend((0..length).filter(|&cell| is_listed[cell]));
        // A tile's cost is counted by its cell, and not again by its home.
        cells.retain(|&cell| cell < length / 2);
    }

    #[inline(always)]
    fn sums<S: Simd, const SIDE: usize>(
        &self,
        simd: S,
        inputs: &[u16],
        row: usize,
        first_place: usize,
    ) -> [f32x16<S>; LANES / 16] {
        let mut sums = [f32x16::splat(simd, 0.0); LANES / 16];
        for line in 0..SIDE {
            for (column, &input) in inputs[line * row..][..SIDE].iter().enumerate() {
                let Lanes(weights) =
                    &self.rows[usize::from(input) + first_place + line * SIDE + column];
                for (sum, weights) in sums.iter_mut().zip(weights.as_chunks().0) {
                    *sum += f32x16::load_array_ref(simd, weights);
                }
            }
        }
        sums
    }

    /// Notes that the loss grows by `slope` for each point more of one position's score.
    #[inline(always)]
    pub(super) fn blame<S: Simd>(
        &mut self,
        simd: S,
        example: &Example,
        reasons: &Reasons,
        index: usize,
        slope: f32,
    ) {
        let (row, length) = (example.row, example.positions.len() / example.count);
        let inputs = &reasons.inputs[index * length..][..length];
        let active = &reasons.active[index * (reasons.windows.len() + 1)..];
        for (&first, active) in reasons.windows.iter().zip(active) {
            self.blame_window::<S, WINDOW>(
                simd,
                &inputs[first..],
                row,
                first_place(first, length),
                active,
                slope,
            );
        }
        let first = reasons.gaps[index] - BORDER * (row + 1);
        self.blame_window::<S, VIEW>(
            simd,
            &inputs[first..],
            row,
            IN_VIEW,
            &active[reasons.windows.len()],
            slope,
        );
        let ways = reasons.cells.iter().map(|cell| example.positions[index * length + cell]);
        for way in ways.filter(|way| way.is_tile()) {
            self.costs.gradients[usize::from(self.ways[way.index()].1)][0] += slope;
        }
    }

    #[inline(always)]
    fn blame_window<S: Simd, const SIDE: usize>(
        &mut self,
        simd: S,
        inputs: &[u16],
        row: usize,
        first_place: usize,
        active: &Lanes,
        slope: f32,
    ) {
        let mut gradient = [f32x16::splat(simd, 2.0 * slope); LANES / 16];
        for (gradient, active) in gradient.iter_mut().zip(active.0.as_chunks().0) {
            *gradient *= f32x16::load_array_ref(simd, active);
        }
        for line in 0..SIDE {
            for (column, &input) in inputs[line * row..][..SIDE].iter().enumerate() {
                let Lanes(sums) =
                    &mut self.gradients[usize::from(input) + first_place + line * SIDE + column];
                for (sums, gradient) in sums.as_chunks_mut().0.iter_mut().zip(gradient) {
                    *sums = (f32x16::load_array_ref(simd, sums) + gradient).to_array();
                }
            }
        }
    }

    /// Learns from the blame so far.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32) {
        for (Lanes(gradients), images) in self.gradients.iter_mut().zip(&self.images) {
            for (gradient, &image) in gradients.as_chunks().0.iter().zip(images) {
                add(&mut self.filters.gradients[usize::from(image)], gradient);
            }
            gradients.fill(0.0);
        }
        self.filters.step(rate);
        self.costs.step(rate);
        self.mirror();
    }

    #[inline(always)]
    fn mirror(&mut self) {
        for (Lanes(row), images) in self.rows.iter_mut().zip(&self.images) {
            for (weights, &image) in row.as_chunks_mut().0.iter_mut().zip(images) {
                *weights = self.filters.rows[usize::from(image)];
            }
        }
    }

    /// The contents of the file of weights.
    pub(super) fn numbers(&self) -> Vec<i16> {
        let weights = self.filters.rows.as_flattened().iter().chain(self.costs.rows.as_flattened());
        weights.map(|&weight| fixed(weight, ONE)).collect()
    }
}

/// That of the window that begins at this cell, in a position of this length.
#[inline(always)]
fn first_place(cell: usize, length: usize) -> usize {
    if cell < length / 2 { 0 } else { BY_HOME }
}

fn filter_parts(input: usize) -> Vec<Part<(usize, Likeness)>> {
    let (kind, place) = (input / PLACES, input % PLACES);
    let part = |likeness, pace| Part { key: (place, likeness), pace };
    if kind >= BANDS * BANDS {
        return vec![part(Likeness::Kind(kind), 0.5)];
    }
    let (across, down) = (kind % BANDS, kind / BANDS);
    let within = |most: usize| {
        let near = |band: usize| band.clamp(BANDS / 2 - most, BANDS / 2 + most);
        Likeness::Within(most, near(across), near(down))
    };
    vec![
        part(Likeness::Kind(kind), 0.15),
        part(Likeness::Across(across), 0.25),
        part(Likeness::Down(down), 0.25),
        part(within(1), 0.25),
        part(within(2), 0.2),
    ]
}

/// A way costs what each of its steps does, and something of its own.
fn cost_parts(index: usize) -> Vec<Part<(usize, Option<usize>)>> {
    let (columns, rows) = (index % REACH, index / REACH);
    let steps = (1..=columns).chain(1..=rows).map(|step| Part { key: (step, None), pace: 0.3 });
    steps.chain([Part { key: (columns.max(rows), Some(columns.min(rows))), pace: 1.0 }]).collect()
}
