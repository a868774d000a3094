//! What both kinds of game track besides their pieces: phase, clock and help.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Time played. It is stored as milliseconds and comes back stopped.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub(crate) struct Clock {
    banked: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub(crate) fn start(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
    }

    pub(crate) fn stop(&mut self) {
        self.banked = self.elapsed();
        self.running_since = None;
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub(crate) fn elapsed(&self) -> Duration {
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
        clock.elapsed().as_millis() as u64
    }
}

/// Where a game of either kind stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The clock waits for a move.
    #[default]
    Ready,
    Playing,
    Paused,
    AutoSolving,
    Won,
}

/// How much help the player had. Any help rules out a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Help {
    #[default]
    None,
    Hints,
    AutoSolve,
}

/// The phase, clock and help of a game. The clock runs only while it is played or auto-solved.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    #[serde(skip)]
    phase: Phase,
    #[serde(rename = "milliseconds")]
    clock: Clock,
    help: Help,
}

impl Progress {
    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn clock(&self) -> Clock {
        self.clock
    }

    pub(crate) fn set_clock(&mut self, clock: Clock) {
        self.clock = clock;
    }

    pub(crate) fn help(&self) -> Help {
        self.help
    }

    pub(crate) fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        match phase {
            Phase::Playing | Phase::AutoSolving => self.clock.start(),
            Phase::Ready | Phase::Paused | Phase::Won => self.clock.stop(),
        }
    }

    /// Auto Solve's time counts only while its playback runs.
    pub(crate) fn follow_playback(&mut self, is_playing: bool) {
        if is_playing { self.clock.start() } else { self.clock.stop() }
    }

    /// Makes a running clock wait for the next move, and says whether it was running.
    pub(crate) fn rest(&mut self) -> bool {
        let was_playing = self.phase == Phase::Playing;
        if was_playing {
            self.enter(Phase::Ready);
        }
        was_playing
    }

    pub(crate) fn accept_help(&mut self, help: Help) {
        self.help = self.help.max(help);
    }

    pub(crate) fn takes_moves(&self) -> bool {
        matches!(self.phase, Phase::Ready | Phase::Playing)
    }

    pub(crate) fn toggle_pause(&mut self) {
        match self.phase {
            Phase::Ready | Phase::Playing => self.enter(Phase::Paused),
            Phase::Paused if self.clock.elapsed().is_zero() => self.enter(Phase::Ready),
            Phase::Paused => self.enter(Phase::Playing),
            Phase::AutoSolving | Phase::Won => {}
        }
    }

    /// For another go at the same puzzle. Help stays: a solution once seen cannot be unseen.
    pub(crate) fn restarted(&self) -> Self {
        Self { help: self.help, ..Self::default() }
    }
}
