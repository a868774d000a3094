//! What every view needs: the window, the worker, the store, and ways to tell the player things.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use slint::{ComponentHandle, Global, SharedString, Timer, TimerMode};

use super::state::Handle;
use super::ui::{self, Command, Phrase, Popup};
use super::worker::{Mailbox, Worker};
use crate::solver::Solver;
use crate::store::Store;
use crate::store::records::Record;
use crate::store::settings::Settings;

pub(super) struct Context {
    pub window: ui::MainWindow,
    pub handle: Handle,
    pub worker: Worker,
    pub store: Store,
    pub solver: Solver,
    pub settings: RefCell<Settings>,
    /// Oldest first.
    pub records: RefCell<Vec<Record>>,
    /// Headings and texts that wait for the open dialog to close.
    messages: RefCell<VecDeque<(SharedString, SharedString)>>,
    notice_timer: Timer,
}

impl Context {
    pub(super) fn new(
        window: ui::MainWindow,
        handle: Handle,
        settings: PathBuf,
        data: PathBuf,
        solver: Solver,
    ) -> (Self, Mailbox) {
        let (worker, mailbox) = Worker::new(&window);
        let poster = worker.clone();
        let store = Store::new(settings, data, move |trouble| {
            poster.post(move |app| app.context.tell_trouble(&trouble))
        });
        let context = Self {
            settings: store.folders.read_settings().into(),
            records: RefCell::default(),
            messages: RefCell::default(),
            notice_timer: Timer::default(),
            window,
            handle,
            worker,
            store,
            solver,
        };
        (context, mailbox)
    }

    pub(super) fn ui<'a, G: Global<'a, ui::MainWindow>>(&'a self) -> G {
        self.window.global()
    }

    pub(super) fn shell(&self) -> ui::Shell<'_> {
        self.ui()
    }

    /// Seconds on the animation clock.
    pub(super) fn now(&self) -> f64 {
        self.shell().invoke_now() as f64 / 1000.0
    }

    /// How long the player wants a slide to take, in seconds. Other animations are multiples.
    pub(super) fn slide_time(&self) -> f64 {
        self.ui::<ui::Theme>().get_slide() as f64 / 1000.0
    }

    /// The room for the view in pixels, once the window has a size.
    pub(super) fn stage(&self) -> Option<(u32, u32)> {
        let ui::Room { width, height } = self.window.get_stage();
        (width >= 64.0 && height >= 64.0).then_some((width as u32, height as u32))
    }

    pub(super) fn open(&self, dialog: Popup) {
        self.shell().set_dialog(dialog);
    }

    pub(super) fn is_modal(&self) -> bool {
        self.shell().get_modal()
    }

    /// Shows a message as soon as no other dialog is open.
    pub(super) fn tell(&self, heading: SharedString, text: SharedString) {
        let mut messages = self.messages.borrow_mut();
        match messages.iter_mut().find(|(waiting, _)| *waiting == heading) {
            Some((_, waiting)) if waiting.contains(text.as_str()) || waiting.len() > 1000 => {}
            Some((_, waiting)) => *waiting = slint::format!("{waiting}\n\n{text}"),
            None => messages.push_back((heading, text)),
        }
    }

    pub(super) fn show_waiting_message(&self) {
        if let Some((heading, text)) = self.messages.borrow_mut().pop_front_if(|_| !self.is_modal())
        {
            self.prompt(Popup::Message, heading, text);
        }
    }

    pub(super) fn prompt(&self, dialog: Popup, heading: SharedString, text: SharedString) {
        let prompt = self.ui::<ui::Prompt>();
        prompt.set_heading(heading);
        prompt.set_text(text);
        prompt.set_error(SharedString::new());
        self.open(dialog);
    }

    /// A remark that fades by itself, and perhaps a button for what to do about it.
    pub(super) fn remark(&self, text: Phrase, offer: Option<(Phrase, Command)>) {
        let (action, command) =
            offer.map(|(action, command)| (self.say(action, &[]), command)).unwrap_or_default();
        self.shell().set_notice(ui::Notice { text: self.say(text, &[]), action, command });
        let handle = self.handle.clone();
        let time = Duration::from_secs(if offer.is_some() { 8 } else { 2 });
        self.notice_timer.start(TimerMode::SingleShot, time, move || {
            handle.with(|app| app.context.clear_remark())
        });
    }

    pub(super) fn clear_remark(&self) {
        self.shell().set_notice(ui::Notice::default());
    }

    /// Says that starting anew can be undone, if it replaced a game worth keeping.
    pub(super) fn offer_way_back(&self, is_kept: bool) {
        if is_kept {
            self.remark(Phrase::GameKept, Some((Phrase::GoBack, Command::PreviousGame)));
        }
    }

    pub(super) fn copy(&self, text: &str) {
        self.window.invoke_copy_text(text.into());
        self.remark(Phrase::Copied, None);
    }
}

pub(super) fn model<T: Clone + 'static>(items: impl IntoIterator<Item = T>) -> slint::ModelRc<T> {
    slint::ModelRc::new(items.into_iter().collect::<slint::VecModel<T>>())
}

pub(super) type Bitmap = slint::SharedPixelBuffer<slint::Rgb8Pixel>;

/// Pixels that a worker can hand to the window.
pub(super) fn bitmap(image: &image::RgbImage) -> Bitmap {
    Bitmap::clone_from_slice(image.as_raw(), image.width(), image.height())
}
