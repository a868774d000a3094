//! Chooses the beam's width so that the search ends at its deadline.

use std::time::Instant;

use super::layer::Layer;
use super::stage::Stage;
use crate::solver::limits::Deadline;
use crate::solver::{bounds, thread_count};

/// For all threads together.
const MEMORY_BYTES: usize = 160 << 20;
/// Keeps each step, and so the wait for a cancel, short.
const MAX_WIDTH: usize = 150_000;
const MAX_CELLS_IN_BEAM: usize = 4_000_000;
const MIN_WIDTH: usize = 4;
/// The speed is measured again after this many nodes.
const SAMPLE_NODES: u64 = 8_000;

pub(super) struct Pace {
    pub nodes: u64,
    width: usize,
    seconds_per_node: f64,
    last_sample: (Instant, u64),
}

impl Pace {
    pub(super) fn new() -> Self {
        Self { nodes: 0, width: 0, seconds_per_node: 80e-9, last_sample: (Instant::now(), 0) }
    }

    pub(super) fn width(&mut self, stage: &Stage, layer: &Layer, deadline: &Deadline) -> usize {
        let sampled = self.nodes - self.last_sample.1;
        if sampled >= SAMPLE_NODES {
            let seconds = self.last_sample.0.elapsed().as_secs_f64();
            // The last tenth of a second counts, whatever the size of the samples.
            let trust = (seconds / 0.1).clamp(0.02, 0.5);
            self.seconds_per_node += trust * (seconds / sampled as f64 - self.seconds_per_node);
            self.last_sample = (Instant::now(), self.nodes);
        } else if self.width > 0 {
            return self.width;
        }
        let affordable =
            deadline.remaining().as_secs_f64() / self.seconds_per_node / steps_left(stage, layer);
        let fits = (MEMORY_BYTES / thread_count() / Layer::bytes_per_node(stage))
            .min(MAX_CELLS_IN_BEAM / stage.size.cells());
        self.width = (affordable as usize).min(fits).clamp(MIN_WIDTH, MAX_WIDTH);
        self.width
    }
}

/// Solutions run from about 1.4 times the Manhattan distance on small boards to twice on large
/// ones, and longer on narrow ones, where tiles get in each other's way.
fn steps_left(stage: &Stage, layer: &Layer) -> f64 {
    let (width, height) = (stage.size.width() as f64, stage.size.height() as f64);
    let crowding = 1.0 + (width.max(height) / width.min(height)).ln() / width.min(height);
    let stretch = (1.0 + 0.13 * (width * height).ln()) * crowding;
    stretch * bounds::manhattan(&layer.best_task(stage)) as f64 + 6.0
}
