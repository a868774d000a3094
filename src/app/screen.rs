//! What the three views have in common.

use super::playback::Playback;
use super::ui::{self, Command};
use crate::picture::Picture;
use crate::progress::{Clock, Phase, Progress};

/// A view, as the rest of the window sees it.
pub(super) trait Screen {
    /// Carries out a command that the window has no general answer to.
    fn run(&mut self, command: Command, argument: i32);

    /// Brings the view's part of the window up to date, and reports on it.
    fn draw(&mut self) -> Report;

    /// Lets `seconds` of animation pass.
    fn advance(&mut self, seconds: f64);

    /// The solution on show, if any.
    fn playback(&mut self) -> Option<&mut Playback>;

    /// Ends the playback, or the search for a solution to play.
    fn stop_playback(&mut self);

    /// Stops all that moves or counts, because the view is about to be hidden.
    fn leave(&mut self);
}

/// What the menus, bars and timers need to know of the view on show.
#[derive(Default)]
pub(super) struct Report {
    pub status: ui::Status,
    pub clock: Clock,
    pub picture: Option<Picture>,
    pub work: ui::Work,
    /// Whether it needs [`Screen::advance`] at every frame.
    pub is_animating: bool,
}

impl Report {
    pub(super) fn of_game(progress: Progress, picture: &Picture) -> Self {
        let status = ui::Status {
            in_play: progress.phase() != Phase::Won,
            paused: progress.phase() == Phase::Paused,
            solving: progress.phase() == Phase::AutoSolving,
            ..Default::default()
        };
        Self { status, clock: progress.clock(), picture: Some(picture.clone()), ..Self::default() }
    }
}
