//! Time played.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// A stopwatch. It is stored as milliseconds and comes back stopped.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub(super) struct Clock {
    banked: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub(super) fn set_running(&mut self, should_run: bool) {
        if should_run != self.is_running() {
            self.banked = self.elapsed();
            self.running_since = should_run.then(Instant::now);
        }
    }

    pub(super) fn is_running(self) -> bool {
        self.running_since.is_some()
    }

    pub(super) fn milliseconds(self) -> u64 {
        self.elapsed().as_millis() as u64
    }

    fn elapsed(self) -> Duration {
        self.banked + self.running_since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

impl From<u64> for Clock {
    fn from(milliseconds: u64) -> Self {
        Self { banked: Duration::from_millis(milliseconds), running_since: None }
    }
}

impl From<Clock> for u64 {
    fn from(clock: Clock) -> Self {
        clock.milliseconds()
    }
}
