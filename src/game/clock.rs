//! Time played.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A stopwatch. It is stored as milliseconds and comes back stopped.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub(super) struct Clock {
    elapsed: Duration,
    pub is_running: bool,
}

impl Clock {
    pub(super) fn pass(&mut self, from: Duration, to: Duration) {
        if self.is_running {
            self.elapsed = (self.elapsed + to).saturating_sub(from);
        }
    }

    pub(super) fn milliseconds(self) -> u64 {
        self.elapsed.as_millis() as u64
    }
}

impl From<u64> for Clock {
    fn from(milliseconds: u64) -> Self {
        Self { elapsed: Duration::from_millis(milliseconds), is_running: false }
    }
}

impl From<Clock> for u64 {
    fn from(clock: Clock) -> Self {
        clock.milliseconds()
    }
}
