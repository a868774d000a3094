//! A session on a machine of its own, and all that tests and benchmarks may ask of it.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use slidesaw_rules::sliding::Board;
use slint::ComponentHandle;

use super::command::{Command, OpenSource};
use super::session::{Session, new_window, workers};
use super::state::Input;
use super::{spoken, ui};
use crate::platform::{Decoder, Sandbox};
use crate::play::Launch;
use crate::sound::Sound;

impl Session {
    /// Opens a window that keeps its files in `folder`, and finds pictures in `Pictures` and
    /// `Wallpapers` there. It has a clipboard of its own, and its games go by the animation clock.
    /// `program` is a build of `slidesaw`, which decodes its pictures.
    pub fn in_folder(
        folder: &Path,
        program: &Path,
        launch: Launch,
    ) -> Result<Self, slint::PlatformError> {
        let (window, waker) = new_window()?;
        let weak = window.as_weak();
        let clock = move || {
            let now = weak.upgrade().map_or(0, |window| window.global::<ui::Shell>().invoke_now());
            Duration::from_millis(now as u64)
        };
        let sandbox = Rc::new(Sandbox::new(folder, Decoder::new(program.into()), &waker, clock));
        let workers = workers(waker, &*sandbox);
        let mut session = Self::new(window, workers, sandbox.clone(), launch);
        session.sandbox = Some(sandbox);
        Ok(session)
    }

    /// Whether no worker has anything left to deliver.
    pub fn is_idle(&self) -> bool {
        self.app().context.workers.waker.is_idle()
    }

    /// Hands the window what the workers have finished, and says whether that was the last of it.
    /// `is_idle` alone is also true while an answer waits to be taken in.
    pub fn catch_up(&self) -> bool {
        let was_idle = self.is_idle();
        self.window().global::<ui::Shell>().invoke_wake();
        was_idle && self.is_idle()
    }

    /// How much work has failed through a fault of the program's own.
    pub fn faults(&self) -> usize {
        self.app().context.workers.waker.faults()
    }

    /// Makes the job with this number fail, counted from 1 and from now.
    pub fn doom_job(&self, number: usize) {
        self.app().context.workers.waker.doom_job(number);
    }

    /// The first thing that is impossible about the jigsaw's table, if any is.
    pub fn jigsaw_flaw(&self) -> Option<&'static str> {
        self.app().views.slots.jigsaw.open.game.state().table().flaw()
    }

    /// Whether the player has quit.
    pub fn is_over(&self) -> bool {
        self.app().is_over
    }

    /// Tells the game that its window has been minimised or restored.
    pub fn set_minimised(&self, is_minimised: bool) {
        self.sender()(Input::Minimised(is_minimised));
    }

    /// Tells the game whether the scrolling that follows is from a trackpad.
    pub fn set_trackpad(&self, is_trackpad: bool) {
        self.sender()(Input::Trackpad(is_trackpad));
    }

    /// The chief sound that a silent window would have played since the last call.
    pub fn take_sound(&self) -> Option<Sound> {
        self.sandbox.as_ref()?.sound.take()
    }

    /// From now on the machine acts as if it had no home and no clipboard.
    pub fn strip_machine(&self) {
        self.sandbox.iter().for_each(|sandbox| sandbox.is_bare.set(true));
    }

    /// Has the collections come from a wiki on `127.0.0.1`, whose API is at this address.
    pub fn use_wiki(&self, address: &str) {
        self.sandbox.iter().for_each(|sandbox| _ = sandbox.commons.replace(address.into()));
    }

    /// From now on the machine is set to reduce motion.
    pub fn reduce_motion(&self) {
        self.sandbox.iter().for_each(|sandbox| sandbox.prefers_stillness.set(true));
    }

    /// What the window has copied.
    pub fn copied(&self) -> String {
        self.sandbox.as_ref().map(|sandbox| sandbox.clipboard.borrow().clone()).unwrap_or_default()
    }

    /// Whether the clock of the game on show is running.
    pub fn is_clock_running(&self) -> bool {
        let app = self.app();
        app.views.status(&app.context).is_clock_running
    }

    /// The position that the sliding view should be showing.
    pub fn board(&self) -> Board {
        self.app().views.sliding_board().clone()
    }

    /// Where the middle of each jigsaw piece is, in pixels from the table's corner.
    pub fn pieces(&self) -> Vec<[f32; 2]> {
        self.app().views.piece_places().into_iter().map(|at| [at.x as f32, at.y as f32]).collect()
    }

    /// How far apart the middles of a grid's pieces are when they are joined, in pixels.
    pub fn piece_pixels(&self) -> [f32; 2] {
        let app = self.app();
        let cut = app.views.slots.jigsaw.open.game.state().table().cut();
        let step =
            (cut.centre(cut.recipe().columns + 1) - cut.centre(0)) * app.views.jigsaw.scale();
        [step.x as f32, step.y as f32]
    }

    /// Opens a link, as the page does when its fragment changes.
    pub fn follow(&self, link: &str) {
        self.sender()(Input::Command(Command::Fetch(OpenSource::Link(link.into()))));
    }

    /// The game's state as the page tells it to a screen reader.
    pub fn spoken(&self) -> String {
        spoken::state(&self.app()).into()
    }
}
