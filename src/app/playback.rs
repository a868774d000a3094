//! A solution being played: where it stands, and how fast it goes.

use slint::SharedString;

use super::context::Context;
use super::ui::{self, Transport};
use crate::sliding::{Board, Moves};

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;

/// Counts the steps of any solution.
pub(super) struct Playback {
    length: usize,
    position: f64,
    playing: bool,
    speed: usize,
    steps_per_second: f64,
}

impl Playback {
    /// Plays at a pace that can be followed, but fast enough to end within `seconds`.
    pub(super) fn new(length: usize, easy_pace: f64, seconds: f64) -> Self {
        Self {
            length,
            position: 0.0,
            playing: true,
            speed: NORMAL_SPEED,
            steps_per_second: easy_pace.max(length as f64 / seconds),
        }
    }

    /// How many steps have been made.
    pub(super) fn made(&self) -> usize {
        self.position as usize
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.made() == self.length
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playing && !self.is_at_end()
    }

    pub(super) fn pace(&self) -> f64 {
        self.steps_per_second * SPEEDS[self.speed]
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        if self.playing {
            self.position = (self.position + seconds * self.pace()).min(self.length as f64);
        }
    }

    pub(super) fn control(&mut self, transport: Transport, argument: i32) {
        let (made, length) = (self.made() as i32, self.length as i32);
        match transport {
            Transport::Toggle if self.is_at_end() => (self.position, self.playing) = (0.0, true),
            Transport::Toggle => self.playing = !self.playing,
            Transport::Step => {
                (self.position, self.playing) = ((made + argument).clamp(0, length).into(), false)
            }
            Transport::Seek => {
                (self.position, self.playing) = (argument.clamp(0, length).into(), false)
            }
            Transport::Speed => {
                self.speed =
                    self.speed.saturating_add_signed(argument as isize).min(SPEEDS.len() - 1)
            }
            Transport::Stop => self.playing = false,
        }
    }

    /// `caption` gets the steps made and the length.
    pub(super) fn draw(&self, context: &Context, caption: ui::Phrase) {
        let bar = context.ui::<ui::Playback>();
        let [made, length]: [SharedString; 2] =
            [self.made(), self.length].map(|steps| super::words::count(steps as u64));
        bar.set_caption(context.say(caption, &[&made, &length]));
        bar.set_playing(self.is_playing());
        bar.set_speed(SPEEDS[self.speed] as f32);
        bar.set_length(self.length as i32);
        bar.set_position(self.made() as f32);
    }
}

/// A playback of sliding moves, with the board that they lead to.
pub(super) struct Walk {
    pub playback: Playback,
    board: Board,
    moves: Moves,
    /// How many of the moves `board` has had.
    applied: usize,
}

impl Walk {
    pub(super) fn new(start: Board, moves: Moves) -> Self {
        Self { playback: Playback::new(moves.len(), 6.0, 25.0), board: start, moves, applied: 0 }
    }

    /// Brings the board to where the playback stands, and says whether it moved.
    pub(super) fn catch_up(&mut self) -> bool {
        let wanted = self.playback.made();
        if wanted >= self.applied {
            self.board.follow(self.moves[self.applied..wanted].iter().copied());
        } else {
            self.board
                .follow(self.moves[wanted..self.applied].iter().rev().map(|step| step.opposite()));
        }
        std::mem::replace(&mut self.applied, wanted) != wanted
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    pub(super) fn moves_made(&self) -> &[crate::sliding::Direction] {
        &self.moves[..self.playback.made()]
    }
}
