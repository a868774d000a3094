//! The whole state of the window, and the cycle that keeps the window, the timers and the saved
//! files in step with it.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::{ComponentHandle, Image, Timer, TimerMode};

use super::Launch;
use super::context::Context;
use super::dialogs::Dialogs;
use super::jigsaw::JigsawView;
use super::lab::LabView;
use super::opening::Opening;
use super::preview::Preview;
use super::screen::{Report, Screen};
use super::sliding::SlidingView;
use super::ui::{self, Phrase, Transport};
use super::worker::Mailbox;
use crate::picture::Picture;
use crate::store::settings::{Settings, View};

const FRAME: Duration = Duration::from_millis(15);
/// Changes are saved this long after the first of them.
const SAVE_DELAY: Duration = Duration::from_millis(400);

pub(super) struct App {
    pub context: Rc<Context>,
    pub sliding: SlidingView,
    pub jigsaw: JigsawView,
    pub lab: LabView,
    pub dialogs: Dialogs,
    pub opening: Opening,
    /// A picture chosen in one game, which the other takes up when it is next shown.
    pub chosen: Option<(View, Picture)>,
    /// What to start once the picture named on the command line has been read.
    pub launching: Option<Launch>,
    mailbox: Mailbox,
    reference: Preview,
    saved_settings: Settings,
    last_frame: f64,
    frame_timer: Timer,
    clock_timer: Timer,
    save_timer: Timer,
}

/// The way into the state, for callbacks and timers.
#[derive(Clone)]
pub(super) struct Handle(Weak<RefCell<App>>);

impl Handle {
    pub(super) fn new(app: &Weak<RefCell<App>>) -> Self {
        Self(app.clone())
    }

    /// Makes a change, and then shows it.
    pub(super) fn with(&self, change: impl FnOnce(&mut App)) {
        if let Some(app) = self.0.upgrade() {
            let mut app = app.borrow_mut();
            change(&mut app);
            app.refresh();
        }
    }

    fn start(&self, timer: &Timer, mode: TimerMode, time: Duration, action: fn(&mut App)) {
        let handle = self.clone();
        timer.start(mode, time, move || handle.with(action));
    }
}

impl App {
    pub(super) fn new(context: Rc<Context>, mailbox: Mailbox) -> Self {
        let saved_settings = context.settings.borrow().clone();
        let (width, height) = saved_settings.window;
        let window = context.window.window();
        window.set_size(slint::LogicalSize::new(
            width.clamp(480, 8000).into(),
            height.clamp(400, 8000).into(),
        ));
        window.set_maximized(saved_settings.maximized);
        context.show_preferences();
        context.show_recent();
        context.reload_records();
        Self {
            sliding: SlidingView::resume(context.clone()),
            jigsaw: JigsawView::new(context.clone()),
            lab: LabView::new(context.clone()),
            dialogs: Dialogs::default(),
            opening: Opening::default(),
            chosen: None,
            launching: None,
            reference: Preview::default(),
            last_frame: 0.0,
            frame_timer: Timer::default(),
            clock_timer: Timer::default(),
            save_timer: Timer::default(),
            context,
            mailbox,
            saved_settings,
        }
    }

    pub(super) fn view(&self) -> View {
        self.context.settings.borrow().view
    }

    pub(super) fn screen(&mut self) -> &mut dyn Screen {
        match self.view() {
            View::Sliding => &mut self.sliding,
            View::Jigsaw => &mut self.jigsaw,
            View::Lab => &mut self.lab,
        }
    }

    pub(super) fn read_mail(&mut self) {
        while let Ok(mail) = self.mailbox.try_recv() {
            mail(self);
        }
    }

    pub(super) fn control_playback(&mut self, transport: Transport, argument: i32) {
        match self.screen().playback() {
            Some(playback) if transport != Transport::Stop => playback.control(transport, argument),
            _ => self.screen().stop_playback(),
        }
    }

    pub(super) fn remember_window(&mut self) {
        let (window, mut settings) =
            (self.context.window.window(), self.context.settings.borrow_mut());
        settings.maximized = window.is_maximized();
        if !settings.maximized && self.context.stage().is_some() {
            let size = window.size().to_logical(window.scale_factor());
            settings.window = (size.width.round() as u16, size.height.round() as u16);
        }
    }

    pub(super) fn close(&mut self) {
        self.screen().leave();
        self.save();
    }

    fn save(&mut self) {
        self.sliding.save();
        self.jigsaw.save();
        let settings = self.context.settings.borrow();
        if *settings != self.saved_settings {
            self.saved_settings = settings.clone();
            self.context.store.save_settings(settings.clone());
        }
    }

    fn save_clock(&mut self) {
        match self.view() {
            View::Sliding => self.sliding.save_clock(),
            View::Jigsaw => self.jigsaw.save_clock(),
            View::Lab => {}
        }
    }

    fn next_frame(&mut self) {
        let now = self.context.now();
        // After a stall, animations go on from where they were rather than leap.
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)).min(0.25);
        self.screen().advance(seconds);
    }

    fn refresh(&mut self) {
        let context = self.context.clone();
        let shell = context.shell();
        shell.set_view([ui::View::Sliding, ui::View::Jigsaw, ui::View::Lab][self.view() as usize]);
        shell.set_show_picture(context.settings.borrow().show_picture);
        let mut report =
            if self.launching.is_some() { Report::default() } else { self.screen().draw() };
        if self.opening.is_busy() {
            report.work = ui::Work { text: context.say(Phrase::Opening, &[]), done: -1.0 };
        }
        context.ui::<ui::Playback>().set_shown(self.screen().playback().is_some());
        shell.set_picture_name(
            report.picture.as_ref().map(|picture| context.name_of(picture)).unwrap_or_default(),
        );
        self.set_timers(&report);
        shell.set_clock(super::words::clock(report.clock.into()));
        shell.set_status(report.status);
        shell.set_work(report.work);
        if let Some(picture) = report.picture.filter(|_| shell.get_show_picture()) {
            let ui::Room { width, height } = context.window.get_reference_room();
            self.reference.keep_up(&context, picture, (width, height), |app, bitmap| {
                app.context.shell().set_reference(Image::from_rgb8(bitmap));
            });
        }
        self.draw_crop();
        context.show_waiting_message();
    }

    /// No timer runs at rest.
    fn set_timers(&mut self, report: &Report) {
        let handle = &self.context.handle;
        if !report.is_animating {
            self.frame_timer.stop();
        } else if !self.frame_timer.running() {
            self.last_frame = self.context.now();
            handle.start(&self.frame_timer, TimerMode::Repeated, FRAME, Self::next_frame);
        }
        if !report.clock.is_running() {
            self.clock_timer.stop();
        } else if !self.clock_timer.running() {
            let to_next_second = Duration::from_millis(1005 - u64::from(report.clock) % 1000);
            handle.start(
                &self.clock_timer,
                TimerMode::SingleShot,
                to_next_second,
                Self::save_clock,
            );
        }
        let is_unsaved = self.sliding.is_unsaved
            || self.jigsaw.is_unsaved()
            || *self.context.settings.borrow() != self.saved_settings;
        if is_unsaved && !self.save_timer.running() {
            handle.start(&self.save_timer, TimerMode::SingleShot, SAVE_DELAY, Self::save);
        }
    }
}
