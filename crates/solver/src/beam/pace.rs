//! Chooses the beam's width, so that the search ends at its deadline.

use slidesaw_rules::sliding::{Metric, Size};
use web_time::Instant;

use super::layer::Layer;
use crate::limits::Deadline;
use crate::thread_count;

/// For all threads together.
const MEMORY_BYTES: usize = 160 << 20;
/// Keeps each step, and so the wait for a cancel, short.
const MAX_WIDTH: usize = 60_000;
/// A narrower beam is hardly quicker, since it takes more steps.
const MIN_WIDTH: usize = 4;
/// The speed is measured again after this many nodes.
const SAMPLE_NODES: u64 = 4_000;
/// The search aims to use this share of its time, which leaves room for a hiccup.
const AIM: f64 = 0.97;
/// A network's node takes about as long as so many that are only stirred…
const NETWORK_COST: f64 = 3.0;
/// …and its beam is made so many times as wide, since it gains more by that.
const NETWORK_WIDTH: f64 = 2.0;
/// Steps that are kept in hand for each row and column of a large board, to go back for strays.
const RESERVE: f64 = 12.0;

pub(crate) struct Pace {
    pub deadline: Deadline,
    pub nodes: u64,
    width: usize,
    /// `None` if the width is fixed.
    clock: Option<Clock>,
}

struct Clock {
    aim: Deadline,
    seconds_per_node: f64,
    was_stirring: bool,
    sampled_at: Instant,
    sampled_nodes: u64,
}

impl Pace {
    /// A beam that is as wide as it can be and still end in time.
    pub(crate) fn timed(deadline: &Deadline, size: Size) -> Self {
        let clock = Clock {
            aim: deadline.share(AIM),
            // Until it is measured. Large positions take longer to copy.
            seconds_per_node: 300e-9 + 0.25e-9 * size.cells() as f64,
            was_stirring: false,
            sampled_at: Instant::now(),
            sampled_nodes: 0,
        };
        Self { deadline: deadline.clone(), nodes: 0, width: MIN_WIDTH, clock: Some(clock) }
    }

    /// A beam that finds the same on every machine.
    pub(crate) fn fixed(width: usize, deadline: &Deadline) -> Self {
        Self { deadline: deadline.clone(), nodes: 0, width, clock: None }
    }

    /// Chooses the width for the rest of the way.
    pub(super) fn plan(&mut self, layer: &Layer, work: Work) {
        let widest = MAX_WIDTH.min(MEMORY_BYTES / thread_count() / layer.bytes_per_node());
        if let Some(clock) = &mut self.clock {
            clock.sample(self.nodes);
            let is_stirring = work.aim > 0;
            if std::mem::replace(&mut clock.was_stirring, is_stirring) != is_stirring {
                clock.seconds_per_node *= NETWORK_COST.powi(if is_stirring { -1 } else { 1 });
            }
            let nodes = clock.aim.remaining().as_secs_f64() / clock.seconds_per_node;
            self.width = ((nodes / work.steps()) as usize).clamp(MIN_WIDTH, widest);
        }
    }

    pub(super) fn advance(&mut self, layer: &mut Layer) {
        layer.advance(self.width);
        self.nodes += layer.len() as u64;
    }
}

impl Clock {
    /// Measures the speed, if enough nodes have gone by.
    fn sample(&mut self, nodes: u64) {
        let sampled = nodes - self.sampled_nodes;
        if sampled < SAMPLE_NODES {
            return;
        }
        let seconds = self.sampled_at.elapsed().as_secs_f64();
        // The last tenth of a second counts, whatever the size of the samples.
        let trust = (seconds / 0.1).clamp(0.02, 0.5);
        self.seconds_per_node += trust * (seconds / sampled as f64 - self.seconds_per_node);
        self.sampled_at = Instant::now();
        self.sampled_nodes = nodes;
    }
}

/// What a beam still has to do.
pub(super) struct Work {
    pub size: Size,
    pub metric: Metric,
    /// The Manhattan distance now, and where this beam ends.
    pub distance: usize,
    pub aim: usize,
    pub misplaced: usize,
}

impl Work {
    /// How many steps of this beam would take as long as all the rest.
    fn steps(&self) -> f64 {
        /// A narrow beam finds the last moves as well as a wide one, so they are given little time.
        const EASY_ENDING: f64 = 50.0;
        /// No step gets more than one part in so many of the time that is left.
        const FEWEST: f64 = 20.0;
        let (width, height) = (self.size.width() as f64, self.size.height() as f64);
        // On a narrow board, tiles get in each other's way.
        let crowding = 1.0 + (width.max(height) / width.min(height)).ln() / width.min(height);
        let misplaced = self.misplaced as f64;
        let detours = misplaced * (0.6 + 0.08 * misplaced.sqrt());
        let reserve = RESERVE * (width + height - 16.0).max(0.0);
        let finishing = |distance: usize| 1.1 * distance as f64 + detours + reserve;
        let moves = if self.aim == 0 {
            finishing(self.distance)
        } else {
            1.35 * self.distance.saturating_sub(self.aim) as f64
                + NETWORK_COST * NETWORK_WIDTH * finishing(self.aim)
        };
        let tiles_per_step = if self.metric == Metric::SingleTile { 1.0 } else { 1.7 };
        ((crowding * moves - EASY_ENDING) / tiles_per_step).max(FEWEST)
    }
}
