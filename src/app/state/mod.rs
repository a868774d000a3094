//! The whole state of the window, and the three steps of its cycle: handle, update and present.

mod commands;
mod presenting;

use std::collections::VecDeque;
use std::rc::Rc;

use slint::ComponentHandle;

use super::command::Command;
use super::commons::Commons;
use super::connecting::{forward, wrapped};
use super::context::Context;
use super::dialogs::{self, Dialogs};
use super::exporting::Exporting;
use super::feedback::Feedback;
use super::importing::Importing;
use super::language::Language;
use super::menus::Menus;
use super::opening::Opening;
use super::plot;
use super::restoring::Restoring;
use super::saving::{LastSave, Saving};
use super::screen::Screen;
use super::together::{self, Together};
use super::ui;
use super::views::{self, Views};
use super::words::Words;
use super::{jigsaw, playback_bar, sliding};
use crate::game::{Sight, Status, Tick};
use crate::platform::Machine;
use crate::play::Launch;
use crate::play::Workers;
use crate::sound::Sound;
use crate::store::settings::View;
use crate::time::Now;
use crate::together::Hand;

/// After a stall, animations go on from where they were rather than leap by more seconds than this.
const LONGEST_TICK: f64 = 0.25;
/// The clock is redrawn this long after its last digit has turned, so that it surely has.
const CLOCK_SLACK: f64 = 0.005;

/// Commands, views and dialogs can set each other off. After so many rounds of that, the window is
/// drawn before they go on.
const MOST_ROUNDS: usize = 32;

pub(super) enum Input {
    Command(Command),
    AcceptNotice,
    View(views::Input),
    Dialog(dialogs::Input),
    Together(together::Input),
    Minimised(bool),
    /// Whether the scrolling that follows is from a trackpad.
    Trackpad(bool),
    /// The window has come to the front, and others may have played meanwhile.
    Focused,
    /// Time has passed, a size has changed or a worker has news.
    Wake,
}

pub(super) struct App {
    pub context: Context,
    pub views: Views,
    dialogs: Dialogs,
    together: Together,
    opening: Opening,
    exporting: Exporting,
    restoring: Restoring,
    importing: Importing,
    saving: Saving,
    menus: Menus,
    pub language: Language,
    is_minimised: bool,
    /// When the last update was, if anything was moving then.
    last_frame: Option<f64>,
    /// Whether the last update ran out of rounds.
    is_unsettled: bool,
    /// A change that the window is yet to be asked for.
    pub wants_full_screen: Option<bool>,
    pub is_over: bool,
}

impl App {
    pub(super) fn new(
        window: &ui::MainWindow,
        workers: Workers,
        machine: Rc<dyn Machine>,
        launch: Launch,
    ) -> Self {
        let mut context = Context {
            words: Words::new(window),
            settings: workers.store.read_settings(),
            commons: Commons::new(machine.clone(), workers.clone()),
            workers,
            now: machine.now(),
            machine,
            screen: Screen::default(),
            feedback: Feedback::default(),
            is_trackpad: false,
            commands: VecDeque::new(),
        };
        Self {
            language: Language::new(
                context.machine.languages(),
                context.settings.language.as_deref(),
            ),
            views: Views::new(&context),
            dialogs: Dialogs::default(),
            together: Together::new(&launch),
            opening: Opening::new(launch, &mut context),
            exporting: Exporting::default(),
            restoring: Restoring::default(),
            importing: Importing::default(),
            saving: Saving::new(&context),
            menus: Menus::default(),
            is_minimised: false,
            last_frame: None,
            is_unsettled: false,
            wants_full_screen: None,
            is_over: false,
            context,
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Shell>(), send, {
            on_activate(entry) => Command::of(&entry).map_or(Input::Wake, Input::Command);
            on_accept_notice() => Input::AcceptNotice;
            on_wake() => Input::Wake;
        });
        playback_bar::connect(window, wrapped(&send, Input::Command));
        Views::connect(window, wrapped(&send, Input::View));
        Together::connect(window, wrapped(&send, Input::Together));
        Dialogs::connect(window, wrapped(&send, Input::Dialog));
        window.global::<ui::Plotter>().on_line(plot::line);
    }

    /// Takes the time at which the next input is handled.
    pub(super) fn read_clock(&mut self) {
        self.context.now = self.context.machine.now();
        self.views.slots.set_time(self.context.now);
    }

    pub(super) fn handle(&mut self, input: Input) {
        if let Input::View(views::Input::Sliding(_)) = input
            && let Some(steady) = self.context.machine.input_time()
        {
            self.views.slots.sliding.open.game.set_time(Now { steady, ..self.context.now });
        }
        if matches!(input, Input::Command(_) | Input::View(_) | Input::Focused) {
            self.opening.note_return();
        }
        match input {
            Input::Command(command) => {
                self.context.feedback.end_remark();
                self.views.skip_intro();
                self.dialogs.make_way_for(&command);
                if command.is_urgent() { self.run(command) } else { self.context.request(command) }
            }
            Input::AcceptNotice => self.context.commands.extend(self.context.feedback.end_remark()),
            Input::View(input) => self.views.handle(input, &mut self.context),
            Input::Dialog(input) => self.dialogs.handle(input, &mut self.context),
            Input::Together(input) => {
                self.together.handle(input, &mut self.views, &mut self.context)
            }
            Input::Minimised(is_minimised) => {
                self.is_minimised = is_minimised;
                // A phone ends what is out of sight without warning.
                self.saving.save(&mut self.views.slots, &self.context);
            }
            Input::Trackpad(is_trackpad) => self.context.is_trackpad = is_trackpad,
            Input::Focused => self.views.refresh(&self.context),
            Input::Wake => {}
        }
    }

    /// Runs the commands that can run, and takes in what time and the workers have brought.
    pub(super) fn update(&mut self) {
        let Screen { now, slide_seconds, .. } = self.context.screen;
        let seconds = self.last_frame.map_or(0.0, |last| (now - last).min(LONGEST_TICK));
        let tick = Tick { seconds, slide_seconds };
        if self.language.follow(self.context.settings.language.as_deref()) {
            self.context.feedback.end_remark();
            self.views.reword(&self.context);
            self.dialogs.reword(&self.context);
        }
        self.context.update_feedback();
        self.opening.update(self.views.sliding_board().size(), &mut self.context);
        self.exporting.update(&mut self.context);
        if self.restoring.update(&mut self.context) | self.importing.update(&mut self.context) {
            self.views.refresh(&self.context);
        }
        self.update_games(tick);
        let mut view_tick = tick;
        self.is_unsettled = (0..MOST_ROUNDS).all(|_| self.go_round(&mut view_tick));
        self.remember_window();
        let is_clock_running = self.status().is_clock_running;
        match self.saving.update(&mut self.views.slots, is_clock_running, &mut self.context) {
            Some(LastSave::Done) => self.is_over = true,
            Some(LastSave::Failed) => self.dialogs.warn_of_unsaved(),
            None => {}
        }
        self.last_frame = self.is_moving().then_some(now);
    }

    /// Runs the next command, or else updates what is on show. Says whether more may follow from it.
    /// The views take their `tick` only once.
    fn go_round(&mut self, tick: &mut Tick) -> bool {
        let no_time = Tick { seconds: 0.0, ..*tick };
        let has_more = match self.next_command() {
            Some(command) => {
                self.run(command);
                true
            }
            None => self.update_what_is_shown(std::mem::replace(tick, no_time)),
        };
        if has_more {
            self.update_games(no_time);
        }
        has_more
    }

    /// Says whether that has asked for a command, or changed what the player sees of a game.
    fn update_what_is_shown(&mut self, tick: Tick) -> bool {
        let waiting = self.context.commands.len();
        let was_cutting = self.views.is_cutting(&self.context);
        if !self.is_launching() {
            self.views.update(tick, &mut self.context);
        }
        let hand = self.views.jigsaw.hand().filter(|_| self.context.settings.view == View::Jigsaw);
        self.together.show_hand(
            hand.unwrap_or(&Hand::default()),
            self.dialogs.shows_invitation(),
            &self.context,
        );
        if !self.together.is_on() {
            self.dialogs.close_invitation();
        }
        let is_won = self.views.slot(&self.context).is_some_and(|slot| slot.win().is_some());
        let was_open = self.dialogs.is_open();
        let (is_replaying, sliding) =
            (self.status().has_playback, self.views.slots.sliding.open.game.state().puzzle());
        self.dialogs.update(is_won, is_replaying, sliding, &mut self.context);
        self.context.commands.len() != waiting
            || self.dialogs.is_open() != was_open
            || self.views.is_cutting(&self.context) != was_cutting
    }

    /// Whether an update is needed at every frame.
    pub(super) fn is_moving(&self) -> bool {
        self.status().is_moving
    }

    /// In how many seconds an update is needed otherwise. At rest, none is.
    pub(super) fn next_due(&self) -> Option<f64> {
        let status = self.status();
        let beat = if self.context.settings.is_racing() { 100 } else { 1000 };
        let next_beat = status
            .is_clock_running
            .then(|| (beat - status.milliseconds % beat) as f64 / 1000.0 + CLOCK_SLACK);
        let times = [
            self.saving.due(),
            self.dialogs.due(&self.context),
            self.views.due(),
            self.together.due(),
            self.context.feedback.due(),
        ];
        times
            .into_iter()
            .flatten()
            .map(|time| time - self.context.screen.now)
            .chain(next_beat)
            .chain(self.is_unsettled.then_some(0.0))
            .reduce(f64::min)
    }

    /// Saves all, and waits for the disk.
    pub(super) fn close(&mut self) {
        self.read_clock();
        self.views.leave(&self.context);
        self.saving.save(&mut self.views.slots, &self.context);
        if !self.saving.is_stalled() {
            self.context.workers.store.close();
        }
    }

    /// A shared table hears of what the games have done, and they of what it has brought.
    fn update_games(&mut self, tick: Tick) {
        self.let_time_pass(tick);
        self.together.update(&mut self.views, &mut self.context);
        self.let_time_pass(Tick { seconds: 0.0, ..tick });
    }

    fn let_time_pass(&mut self, tick: Tick) {
        let sight =
            if self.is_minimised || self.is_launching() || self.views.is_cutting(&self.context) {
                Sight::Hidden
            } else if self.dialogs.is_open() || self.opening.covers_game() {
                Sight::Covered
            } else {
                Sight::Clear
            };
        if self.views.update_games(tick, sight, &mut self.context) {
            if self.views.wants_win_dialog(&self.context) {
                let win = self.views.slots.of(self.views.kind()).win();
                self.dialogs.celebrate(win.is_some_and(|win| !win.by_computer), &self.context);
            }
            self.context.play(Sound::Win);
        }
    }

    /// Whether the game on show is about to be replaced by one that could not be started yet.
    pub(super) fn is_launching(&self) -> bool {
        self.opening.is_launching()
            || matches!(self.context.commands.front(), Some(Command::Start(_) | Command::Follow(_)))
    }

    fn shows_picture(&self) -> bool {
        let settings = &self.context.settings;
        if settings.view == View::Sliding {
            sliding::shows_goal(settings)
        } else {
            jigsaw::shows_box(settings, self.views.slots.jigsaw.open.game.state())
        }
    }

    fn status(&self) -> Status {
        self.views.status(&self.context)
    }

    fn remember_window(&mut self) {
        let Context { settings, screen, .. } = &mut self.context;
        if screen.stage.is_some() && !screen.is_full_screen {
            settings.maximized = screen.is_maximized;
            if !screen.is_maximized {
                settings.window =
                    (screen.window.width.round() as u16, screen.window.height.round() as u16);
            }
        }
    }
}
