//! A window joined to its state: the cycle that each input goes round, and the timers that keep it going.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::{CloseRequestResponse, ComponentHandle, LogicalSize, Timer, TimerMode};

use super::command::Command;
use super::screen::Screen;
use super::state::{App, Input};
use super::ui;
use crate::jobs::Waker;
use crate::platform::{Folders, Machine, memory};
use crate::play::Launch;
use crate::play::Workers;
use crate::store::Store;
use crate::store::settings::Settings;

const FRAME: Duration = Duration::from_millis(15);
/// Memory goes back to the system once the window has been left alone for this long.
const REST: Duration = Duration::from_secs(2);
/// The window opens within these sizes, in logical pixels, whatever the settings say.
const SMALLEST: LogicalSize = LogicalSize::new(480.0, 400.0);
const LONGEST_SIDE: f32 = 8000.0;

/// A window and the games in it. Dropping it saves them.
pub struct Session {
    cycle: Rc<Cycle>,
    /// The machine, if it is not a real one.
    #[cfg(not(target_family = "wasm"))]
    pub(super) sandbox: Option<Rc<crate::platform::Sandbox>>,
}

/// What the page does after each turn.
type Epilogue = fn(&mut App, &ui::MainWindow);

struct Cycle {
    window: ui::MainWindow,
    app: RefCell<App>,
    /// Presenting can make the window call back. Such an input waits here for its turn.
    inputs: RefCell<VecDeque<Input>>,
    epilogue: Cell<Option<Epilogue>>,
    frames: Timer,
    alarm: Timer,
    resting: Timer,
    /// Whether anything but a clock was going on at the last turn.
    was_busy: Cell<bool>,
}

impl Session {
    pub(super) fn new(
        window: ui::MainWindow,
        workers: Workers,
        machine: Rc<dyn Machine>,
        launch: Launch,
    ) -> Self {
        let app = App::new(&window, workers, machine, launch);
        if !window.global::<ui::Shell>().get_in_page() {
            restore_size(window.window(), &app.context.settings);
        }
        let cycle = Rc::new(Cycle {
            window,
            app: app.into(),
            inputs: RefCell::default(),
            epilogue: Cell::default(),
            frames: Timer::default(),
            alarm: Timer::default(),
            resting: Timer::default(),
            was_busy: Cell::default(),
        });
        let session = Self {
            cycle,
            #[cfg(not(target_family = "wasm"))]
            sandbox: None,
        };
        let send = session.sender();
        App::connect(session.window(), send.clone());
        send(Input::Wake);
        session.window().window().on_close_requested(move || {
            send(Input::Command(Command::Quit));
            CloseRequestResponse::KeepWindowShown
        });
        session
    }

    /// The way into the state.
    pub(super) fn sender(&self) -> impl Fn(Input) + Clone + use<> {
        sender(Rc::downgrade(&self.cycle))
    }

    /// Saves all and waits for the disk. Nothing is saved after this.
    pub(super) fn close(&self) {
        // A lost display can end the process in the middle of a cycle.
        if let Ok(mut app) = self.cycle.app.try_borrow_mut() {
            app.close();
        }
    }

    #[cfg(target_family = "wasm")]
    pub(super) fn set_epilogue(&self, epilogue: Epilogue) {
        self.cycle.epilogue.set(Some(epilogue));
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn app(&self) -> std::cell::Ref<'_, App> {
        self.cycle.app.borrow()
    }

    /// The window.
    pub fn window(&self) -> &ui::MainWindow {
        &self.cycle.window
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}

/// A window, and the way for workers to wake it.
pub(super) fn new_window() -> Result<(ui::MainWindow, Waker), slint::PlatformError> {
    memory::return_large_blocks();
    let window = ui::MainWindow::new()?;
    let weak = window.as_weak();
    // Once the window is gone, nobody waits for the news.
    let wake =
        move || _ = weak.upgrade_in_event_loop(|window| window.global::<ui::Shell>().invoke_wake());
    Ok((window, Waker::new(wake)))
}

pub(super) fn workers(waker: Waker, machine: &dyn Machine) -> Workers {
    let Folders { settings, data, .. } = machine.folders();
    let store = Store::new(settings, data, &waker);
    Workers::new(waker, store, machine.solver(), machine.decoder())
}

fn sender(cycle: Weak<Cycle>) -> impl Fn(Input) + Clone {
    move |input| {
        if let Some(cycle) = cycle.upgrade() {
            cycle.inputs.borrow_mut().push_back(input);
            cycle.turn();
        }
    }
}

impl Cycle {
    fn turn(self: &Rc<Self>) {
        let Ok(mut app) = self.app.try_borrow_mut() else { return };
        let mut has_input = false;
        while let Some(input) = self.next_input() {
            has_input |= !matches!(input, Input::Wake);
            app.context.screen = Screen::of(&self.window);
            app.read_clock();
            app.handle(input);
            app.update();
            app.present(&self.window);
        }
        if let Some(sound) = app.context.feedback.to_play.take() {
            app.context.machine.play(sound);
        }
        if let Some(epilogue) = self.epilogue.get() {
            epilogue(&mut app, &self.window);
        }
        if let Some(is_wanted) = app.wants_full_screen.take() {
            self.window.window().set_fullscreen(is_wanted);
        }
        if app.is_over {
            // Tests run no event loop.
            let _ = slint::quit_event_loop();
        }
        self.set_timers(&app);
        let is_busy = has_input || app.is_moving() || !app.context.workers.waker.is_idle();
        if self.was_busy.replace(is_busy) || is_busy {
            let worker = app.context.workers.chores.clone();
            self.resting.start(TimerMode::SingleShot, REST, move || {
                worker.send(|()| memory::return_the_rest())
            });
        }
    }

    fn next_input(&self) -> Option<Input> {
        self.inputs.borrow_mut().pop_front()
    }

    /// No timer runs at rest.
    fn set_timers(self: &Rc<Self>, app: &App) {
        let wake = || {
            let send = sender(Rc::downgrade(self));
            move || send(Input::Wake)
        };
        if !app.is_moving() {
            self.frames.stop();
        } else if !self.frames.running() {
            self.frames.start(TimerMode::Repeated, FRAME, wake());
        }
        match app.next_due() {
            Some(seconds) => self.alarm.start(
                TimerMode::SingleShot,
                Duration::from_millis((seconds * 1000.0) as u64 + 1),
                wake(),
            ),
            None => self.alarm.stop(),
        }
    }
}

fn restore_size(window: &slint::Window, settings: &Settings) {
    let (width, height) = settings.window;
    window.set_size(LogicalSize::new(
        f32::from(width).clamp(SMALLEST.width, LONGEST_SIDE),
        f32::from(height).clamp(SMALLEST.height, LONGEST_SIDE),
    ));
    window.set_maximized(settings.maximized);
}
