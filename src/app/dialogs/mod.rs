//! The dialogs. One is open at a time, and all that it remembers goes when it closes.

mod analysis;
mod commands;
mod compare;
mod course;
mod crop;
mod export_cut;
mod new_puzzle;
mod opening;
mod preferences;
mod prompts;
mod send;
mod unscramble;
mod win;

use std::path::PathBuf;

use analysis::Analysing;
use compare::Comparison;
use course::Course;
use crop::Cropping;
use export_cut::ExportCut;
use new_puzzle::NewPuzzle;
use preferences::Preferences;
use prompts::Prompt;
use send::Sending;
use slidesaw_picture::Picture;
use slidesaw_rules::sliding::puzzle::Puzzle;
use slint::ComponentHandle;
use unscramble::Unscrambling;
use win::Celebration;

use super::command::{Command, DialogKind};
use super::connecting::{forward, wrapped};
use super::context::Context;
use super::feedback::Message;
use super::models::Row;
use super::ui::{self, Popup};
use crate::play::AnySlot;
use crate::store::settings::View;

pub(super) enum Input {
    Close,
    /// Enter and Escape on a finished game.
    Confirm,
    Dismiss,
    Table(ui::TableAction),
    Prompt(prompts::Answer),
    Crop(crop::Input),
    ExportCut(export_cut::Input),
    NewPuzzle(new_puzzle::Input),
    Preferences(preferences::Input),
    Unscramble(unscramble::Input),
    /// Goes back to the picture that the sliding puzzle was read from.
    CorrectReading,
    Send(send::Input),
    Drill(Row),
    Course(course::Input),
}

enum Dialog {
    /// One with nothing to remember.
    Plain(Popup),
    Message(Message),
    Prompt(Prompt),
    Crop(Cropping),
    ExportCut(ExportCut),
    NewPuzzle(Box<NewPuzzle>),
    Preferences(Preferences),
    Compare(Comparison),
    Unscramble(Box<Unscrambling>),
    Send(Box<Sending>),
    Analysis(Analysing),
    Course(Box<Course>),
}

/// What becomes of a dialog after an input.
#[must_use]
enum Reaction {
    Stay,
    /// It closes, and the command is run.
    Run(Command),
}

impl Dialog {
    fn takes_picture(&mut self) -> bool {
        matches!(self, Self::NewPuzzle(_) | Self::Unscramble(_))
    }

    fn is_course(&mut self) -> bool {
        matches!(self, Self::Course(_))
    }
}

#[derive(Default)]
pub(super) struct Dialogs {
    open: Option<Dialog>,
    /// One that waits for a file, while its path is typed or the player reads why there is none.
    beneath: Option<Dialog>,
    celebration: Celebration,
    source: Option<unscramble::Source>,
}

impl Dialogs {
    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Shell>(), send, {
            on_close_dialog() => Input::Close;
            on_confirm() => Input::Confirm;
            on_dismiss() => Input::Dismiss;
        });
        forward!(window.global::<ui::Lab>(), send, { on_use_table(action) => Input::Table(action); });
        forward!(window.global::<ui::Prompt>(), send, {
            on_submit(first, second) => Input::Prompt(prompts::Answer { first, second });
        });
        forward!(window.global::<ui::Sliding>(), send, { on_correct() => Input::CorrectReading; });
        forward!(window.global::<ui::Analysis>(), send, { on_drill(row) => Input::Drill(Row(row)); });
        commands::connect(window);
        Course::connect(window, wrapped(&send, Input::Course));
        Cropping::connect(window, wrapped(&send, Input::Crop));
        ExportCut::connect(window, wrapped(&send, Input::ExportCut));
        NewPuzzle::connect(window, wrapped(&send, Input::NewPuzzle));
        Unscrambling::connect(window, wrapped(&send, Input::Unscramble));
        Sending::connect(window, wrapped(&send, Input::Send));
        Preferences::connect(window, wrapped(&send, Input::Preferences));
        window.global::<ui::About>().set_version(env!("CARGO_PKG_VERSION").into());
    }

    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Whether a view makes room for the win dialog. A jigsaw settles there before it opens.
    pub(super) fn is_docked(&self, view: View) -> bool {
        let is_due = view == View::Jigsaw && self.celebration.due().is_some();
        is_due || matches!(self.open, Some(Dialog::Plain(Popup::Win)))
    }

    /// When an update is next needed.
    pub(super) fn due(&self, context: &Context) -> Option<f64> {
        let sheet =
            if let Some(Dialog::NewPuzzle(sheet)) = &self.open { Some(sheet) } else { None };
        let rest = sheet.and(context.commons.rest());
        let times = [
            self.celebration.due().filter(|_| !self.is_open()),
            self.celebration.confetti_ends,
            sheet.and_then(|sheet| sheet.settles),
            rest.map(|rest| context.screen.now + rest.as_secs_f64()),
        ];
        times.into_iter().flatten().reduce(f64::min)
    }

    /// The language is chosen in Preferences, so no other dialog is open when it changes.
    pub(super) fn reword(&mut self, context: &Context) {
        if let Some(Dialog::Preferences(dialog)) = &mut self.open {
            *dialog = Preferences::new(context);
        }
    }

    pub(super) fn close_invitation(&mut self) {
        self.open.take_if(|dialog| matches!(dialog, Dialog::Plain(Popup::Together)));
    }

    pub(super) fn shows_invitation(&self) -> bool {
        matches!(self.open, Some(Dialog::Plain(Popup::Together)))
    }

    pub(super) fn warn_of_unsaved(&mut self) {
        self.open = Some(Dialog::Plain(Popup::Unsaved));
    }

    pub(super) fn celebrate(&mut self, is_own_win: bool, context: &Context) {
        self.celebration = Celebration::begin(is_own_win, context);
    }

    /// The win dialog gives way to any command, and comes back after a replay that it started.
    pub(super) fn make_way_for(&mut self, command: &Command) {
        if self.open.take_if(|dialog| matches!(dialog, Dialog::Plain(Popup::Win))).is_some()
            && matches!(command, Command::ReplayPar | Command::Replay)
        {
            self.celebration = Celebration::after_replay();
        }
    }

    /// Some dialogs take a picture that arrives while they are open. Otherwise it is handed back.
    pub(super) fn offer_picture(&mut self, picture: Picture, context: &Context) -> Option<Picture> {
        // Its part would be that of the last picture.
        self.open.take_if(|dialog| matches!(dialog, Dialog::Crop(_)));
        match self.beneath.as_mut().or(self.open.as_mut()) {
            Some(Dialog::NewPuzzle(sheet)) => sheet.take_picture(picture, context),
            Some(Dialog::Unscramble(dialog)) => dialog.take_picture(picture),
            _ => return Some(picture),
        }
        None
    }

    /// Whether a file that arrives is a class's, for the dialog that is open.
    pub(super) fn wants_table(&self) -> bool {
        matches!(self.beneath.as_ref().or(self.open.as_ref()), Some(Dialog::Course(it)) if it.wants_table())
    }

    pub(super) fn take_table(&mut self, path: PathBuf, context: &Context) {
        if let Some(Dialog::Course(dialog)) = self.beneath.as_mut().or(self.open.as_mut()) {
            dialog.take_table(path, context);
        }
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        let reaction = match (input, &mut self.open) {
            (Input::Close, _) => return self.open = None,
            (Input::CorrectReading, None) => {
                let dialog = self.source.as_ref().map(Unscrambling::correcting);
                return self.open = dialog.map(|dialog| Dialog::Unscramble(dialog.into()));
            }
            (Input::Dismiss, _) => return self.celebration = Celebration::default(),
            (Input::Confirm, None) if self.celebration.due().is_some() => {
                self.celebration = Celebration::default();
                Reaction::Run(Command::Open(DialogKind::NewPuzzle(None)))
            }
            (Input::Table(action), Some(Dialog::Compare(comparison))) => {
                return comparison.act(action, context);
            }
            (Input::Prompt(answer), Some(Dialog::Prompt(prompt))) => {
                prompt.submit(&answer, context)
            }
            (Input::Crop(input), Some(Dialog::Crop(cropping))) => cropping.handle(input),
            (Input::ExportCut(input), Some(Dialog::ExportCut(dialog))) => {
                dialog.handle(input, &context.words)
            }
            (Input::NewPuzzle(input), Some(Dialog::NewPuzzle(sheet))) => {
                return sheet.handle(input, context);
            }
            (Input::Preferences(input), Some(Dialog::Preferences(dialog))) => {
                return dialog.handle(input, &mut context.settings);
            }
            (Input::Unscramble(input), Some(Dialog::Unscramble(dialog))) => {
                return dialog.handle(input, context);
            }
            (Input::Send(input), Some(Dialog::Send(dialog))) => dialog.handle(input, context),
            (Input::Course(input), Some(Dialog::Course(dialog))) => dialog.handle(input, context),
            (Input::Drill(row), Some(Dialog::Analysis(dialog))) => dialog.drill(row),
            // These come late, from a dialog that has closed.
            (
                Input::Confirm
                | Input::CorrectReading
                | Input::Table(_)
                | Input::Prompt(_)
                | Input::Crop(_)
                | Input::ExportCut(_)
                | Input::NewPuzzle(_)
                | Input::Preferences(_)
                | Input::Send(_)
                | Input::Drill(_)
                | Input::Course(_)
                | Input::Unscramble(_),
                _,
            ) => Reaction::Stay,
        };
        self.follow(reaction, context);
    }

    /// `is_won` and `is_replaying` are of the game on show.
    pub(super) fn update(
        &mut self,
        is_won: bool,
        is_replaying: bool,
        sliding: &Puzzle,
        context: &mut Context,
    ) {
        self.source.take_if(|source| source.is_over(sliding));
        if !self.is_open() {
            self.open = self.beneath.take();
        }
        if self.open.as_mut().is_some_and(|it| it.takes_picture() || it.is_course())
            && let Some(message) = context.feedback.take_message()
        {
            self.beneath = self.open.replace(Dialog::Message(message));
        }
        match &mut self.open {
            Some(Dialog::Unscramble(dialog)) => {
                let reaction = dialog.update(&mut self.source, context);
                self.follow(reaction, context);
            }
            Some(Dialog::NewPuzzle(sheet)) => {
                let reaction = sheet.update(context);
                self.follow(reaction, context);
            }
            Some(Dialog::Prompt(prompt)) => {
                let reaction = prompt.update(&context.words);
                self.follow(reaction, context);
            }
            Some(Dialog::Crop(cropping)) => cropping.update(context),
            Some(Dialog::Send(dialog)) => dialog.update(),
            Some(Dialog::Course(dialog)) => dialog.update(context),
            Some(Dialog::Analysis(dialog)) => dialog.update(),
            Some(Dialog::Compare(comparison)) => comparison.update(&context.words),
            Some(Dialog::Plain(Popup::Win)) if !is_won => self.open = None,
            Some(
                Dialog::Plain(_)
                | Dialog::Message(_)
                | Dialog::ExportCut(_)
                | Dialog::Preferences(_),
            )
            | None => {}
        }
        if !is_won {
            self.celebration = Celebration::default();
        }
        self.celebration.update(&context.screen);
        if !self.is_open() && self.celebration.take_turn(context.screen.now, is_replaying) {
            self.open = Some(Dialog::Plain(Popup::Win));
        }
        if !self.is_open() {
            self.open = context.feedback.take_message().map(Dialog::Message);
        }
    }

    pub(super) fn present(
        &self,
        slot: Option<&dyn AnySlot>,
        context: &Context,
        window: &ui::MainWindow,
    ) {
        self.celebration.present(slot, &context.words, window);
        window.global::<ui::Sliding>().set_can_correct(self.source.is_some());
        let popup = match &self.open {
            None => Popup::None,
            Some(Dialog::Plain(popup)) => *popup,
            Some(Dialog::Message(message)) => prompts::present_message(message, window),
            Some(Dialog::Prompt(prompt)) => prompt.present(&context.words, window),
            Some(Dialog::Crop(cropping)) => cropping.present(window),
            Some(Dialog::Send(dialog)) => dialog.present(&context.words, window),
            Some(Dialog::Course(dialog)) => dialog.present(&context.words, window),
            Some(Dialog::Analysis(dialog)) => dialog.present(&context.words, window),
            Some(Dialog::ExportCut(dialog)) => dialog.present(&context.words, window),
            Some(Dialog::NewPuzzle(sheet)) => sheet.present(context, window),
            Some(Dialog::Preferences(dialog)) => dialog.present(context, window),
            Some(Dialog::Compare(comparison)) => comparison.present(window),
            Some(Dialog::Unscramble(dialog)) => dialog.present(context, window),
        };
        window.global::<ui::Shell>().set_dialog(popup);
    }

    fn follow(&mut self, reaction: Reaction, context: &mut Context) {
        if let Reaction::Run(command) = reaction {
            self.open = None;
            context.request(command);
        }
    }
}
