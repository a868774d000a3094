//! Weights that are sums of shared parameters, and the optimiser that moves those.
//!
//! What is learned about one tile in one cell also holds for others that are alike. So each row of
//! weights is a sum of a few parameter rows, some of which many rows share.

use std::array::from_fn;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A parameter row that goes into a row of weights. Parts with equal keys are one parameter.
pub(super) struct Part<K> {
    pub key: K,
    /// Multiplies the learning rate.
    pub pace: f32,
}

/// Rows of `WIDTH` weights.
pub(super) struct Table<const WIDTH: usize> {
    pub rows: Vec<[f32; WIDTH]>,
    /// What the current batch has summed for each row.
    pub gradients: Vec<[f32; WIDTH]>,
    /// What was learned before, to which the parameters are added.
    known: Vec<[f32; WIDTH]>,
    /// Each row with each of its parameters.
    links: Vec<(usize, usize)>,
    parameters: Vec<Parameter<WIDTH>>,
    steps: i32,
}

/// With the running means that Adam (Kingma and Ba, 2015) keeps.
struct Parameter<const WIDTH: usize> {
    values: [f32; WIDTH],
    pace: f32,
    gradient: [f32; WIDTH],
    mean: [f32; WIDTH],
    mean_square: [f32; WIDTH],
}

const MEAN_KEPT: f32 = 0.9;
const MEAN_SQUARE_KEPT: f32 = 0.995;

impl<const WIDTH: usize> Table<WIDTH> {
    pub(super) fn new<K: Hash + Eq + Copy>(
        rows: impl Iterator<Item = Vec<Part<K>>>,
        mut initial: impl FnMut() -> f32,
    ) -> Self {
        let zeros = [0.0; WIDTH];
        let mut indices = FxHashMap::default();
        let mut table = Self {
            rows: vec![],
            gradients: vec![],
            known: vec![],
            links: vec![],
            parameters: vec![],
            steps: 0,
        };
        for (row, parts) in rows.enumerate() {
            table.rows.push(zeros);
            table.gradients.push(zeros);
            for Part { key, pace } in parts {
                let index = *indices.entry(key).or_insert_with(|| {
                    table.parameters.push(Parameter {
                        values: zeros.map(|_| initial()),
                        pace,
                        gradient: zeros,
                        mean: zeros,
                        mean_square: zeros,
                    });
                    table.parameters.len() - 1
                });
                table.links.push((row, index));
            }
        }
        table.known.clone_from(&table.rows);
        table.compose();
        table
    }

    /// Goes on from these weights, in the fixed point that has `one` for 1.
    pub(super) fn resume(&mut self, weights: &mut impl Iterator<Item = i16>, one: i32) {
        for (known, weight) in self.known.as_flattened_mut().iter_mut().zip(weights) {
            *known = f32::from(weight) / one as f32;
        }
        self.parameters.iter_mut().for_each(|parameter| parameter.values = [0.0; WIDTH]);
        self.compose();
    }

    /// Moves the parameters against the gradients, and clears those.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32) {
        for &(row, parameter) in &self.links {
            add(&mut self.parameters[parameter].gradient, &self.gradients[row]);
        }
        self.gradients.fill([0.0; WIDTH]);
        self.steps += 1;
        // The means start at zero, and this makes up for it.
        let rate = rate * (1.0 - MEAN_SQUARE_KEPT.powi(self.steps)).sqrt()
            / (1.0 - MEAN_KEPT.powi(self.steps));
        for Parameter { values, pace, gradient, mean, mean_square } in &mut self.parameters {
            // The nudge keeps the means of unused rows out of the slow subnormal numbers.
            let gradient = std::mem::replace(gradient, [1e-12; WIDTH]);
            *mean = from_fn(|lane| mean[lane] + (1.0 - MEAN_KEPT) * (gradient[lane] - mean[lane]));
            *mean_square = from_fn(|lane| {
                MEAN_SQUARE_KEPT * mean_square[lane]
                    + (1.0 - MEAN_SQUARE_KEPT) * gradient[lane].powi(2)
            });
            let rate = rate * *pace;
            *values = from_fn(|lane| {
                values[lane] - rate * mean[lane] / (mean_square[lane].sqrt() + 1e-3)
            });
        }
        self.compose();
    }

    #[inline(always)]
    fn compose(&mut self) {
        self.rows.copy_from_slice(&self.known);
        for &(row, parameter) in &self.links {
            add(&mut self.rows[row], &self.parameters[parameter].values);
        }
    }
}

#[inline(always)]
pub(super) fn add<const WIDTH: usize>(sum: &mut [f32; WIDTH], more: &[f32; WIDTH]) {
    *sum = from_fn(|lane| sum[lane] + more[lane]);
}

/// A weight in the fixed point that has `one` for 1.
pub(super) fn fixed(weight: f32, one: i32) -> i16 {
    (weight * one as f32).round() as i16
}
