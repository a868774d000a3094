//! Carrying out the window's commands.

use super::App;
use crate::app::command::{Command, DialogKind, OpenSource, Switch};
use crate::app::restoring;
use crate::app::ui::Phrase;
use crate::dates;
use crate::game::Kind;
use crate::play::{AnySlot, Setup};
use crate::store::settings::View;

impl App {
    pub(super) fn run(&mut self, command: Command) {
        let shows_picture = self.shows_picture();
        let Self {
            context,
            views,
            dialogs,
            together,
            opening,
            exporting,
            restoring,
            importing,
            saving,
            ..
        } = self;
        match command {
            Command::NewGame => views.new_game(context),
            Command::Restart => views.restart(context),
            Command::PreviousGame if context.settings.is_racing() => {
                context.settings.speed_solving = false
            }
            Command::PreviousGame => views.change_game(context, |slot| slot.go_to_previous_game()),
            Command::Undo => views.undo(context),
            Command::Redo => views.with_game(context, |game| game.redo()),
            Command::Hint => views.give_hint(context),
            Command::AutoSolve => views.with_game(context, |game| game.toggle_auto_solve()),
            Command::Pause => views.with_game(context, |game| game.toggle_pause()),
            Command::Replay => views.replay(context),
            Command::Control(control) => views.control_playback(control, context),
            Command::Table(command) => views.run_on_table(command, context),
            Command::Show(view) => views.show(view, context),
            // Speed Solving has only numbers, so asking for the picture ends it.
            Command::Toggle(Switch::NumbersOnly) if context.settings.speed_solving => {
                context.settings.speed_solving = false;
                context.settings.numbers_only = false;
            }
            Command::Toggle(Switch::NumbersOnly) => context.settings.numbers_only ^= true,
            Command::Toggle(Switch::ShowNumbers) => context.settings.show_numbers ^= true,
            Command::Toggle(Switch::ShowPicture) => {
                context.settings.show_picture = !shows_picture;
                context.settings.is_newcomer &= context.settings.view != View::Sliding;
                context.settings.is_new_to_jigsaws &= context.settings.view != View::Jigsaw;
            }
            Command::Toggle(Switch::SpeedSolving) => {
                context.settings.speed_solving ^= true;
                context.settings.speed_size = None;
                context.settings.is_newcomer = false;
                views.show(View::Sliding, context);
            }
            Command::Toggle(Switch::Ghost) => context.settings.ghost ^= true,
            Command::Toggle(Switch::Sound) => {
                context.settings.sound ^= true;
                context.remark(if context.settings.sound {
                    Phrase::SoundOn
                } else {
                    Phrase::SoundOff
                });
            }
            Command::Toggle(Switch::FullScreen) => {
                self.wants_full_screen = Some(!context.screen.is_full_screen)
            }
            Command::Open(kind) => dialogs.open(kind, views, context),
            Command::Fetch(OpenSource::File(path)) if dialogs.wants_table() => {
                dialogs.take_table(path, context)
            }
            Command::Fetch(source) => opening.fetch(source, context),
            Command::UsePicture(picture) => {
                opening.cancel(context);
                if let Some(picture) = dialogs.offer_picture(picture, context) {
                    views.start(Setup::on_picture(views.kind(), picture), context);
                }
            }
            Command::CutSlidingPicture => {
                context.request_next(Command::Start(Setup::on_picture(
                    Kind::Jigsaw,
                    views.slots.sliding.usable_picture(),
                )));
            }
            Command::Crop(crop) => views.crop(crop, context),
            Command::Export(export) => exporting.begin(export, context),
            Command::ExportTo(path) => exporting.write_new(path, context),
            Command::Start(setup) => views.start(setup, context),
            Command::Follow(setup) if views.slots.is_in_play(&setup) => {
                views.show(View::of(setup.kind()), context)
            }
            Command::Follow(setup) => views.start(setup, context),
            Command::CopyLink => views.copy_link(context),
            Command::Copy(text) => context.copy(text),
            Command::GiveAway(board) => _ = views.give_away(&board, context),
            Command::Receive(received) => views.receive(&received, context),
            Command::PlayTogether { shows_dialog } => {
                together.open(views, context);
                if shows_dialog && together.is_on() {
                    dialogs.open(DialogKind::Together, views, context);
                }
            }
            Command::UseRelay(address) => {
                context.settings.relay = address;
                context.request_next(Command::PlayTogether { shows_dialog: true });
            }
            Command::Invited(invitation, copy) => together.accept(invitation, copy, views, context),
            Command::Join(invitation, name) => {
                context.settings.name = name;
                together.join(invitation, views, context);
            }
            Command::BackUp => {
                saving.save(&mut views.slots, context);
                exporting.begin(restoring::backup(context), context);
            }
            Command::RestoreBackup => restoring.ask(context),
            Command::ImportTimes => importing.ask(context),
            Command::ImportFrom(file) => importing.begin(file, context),
            Command::RestoreFrom(file) => {
                saving.save(&mut views.slots, context);
                restoring.begin(file, context);
            }
            Command::Daily => {
                let date = dates::day_of(context.now.calendar);
                let kind = context.settings.view.kind().unwrap_or(Kind::Sliding);
                context.request_next(Command::Follow(Setup::Daily(kind, date)));
            }
            Command::Resize(size) => views.resize(size, context),
            Command::SetPosition { puzzle, lab_board } => {
                views.set_position(puzzle, lab_board, context)
            }
            Command::TakeGameToLab(which) => views.take_game_to_lab(which, context),
            Command::Lab(command) => views.run_in_lab(command, context),
            Command::CopyPosition => views.copy_position(context),
            Command::ReplayPar => views.replay_par(),
            Command::Watch(replay) => views.watch(replay, context),
            Command::WatchBoard(index) => views.watch_board(index, context),
            Command::Race(command) => views.change_race(command, context),
            Command::Learn => views.learn(context),
            Command::EndLesson => views.slots.sliding.end_practice(),
            Command::RestoreRecord => views.restore_record(context),
            Command::TakeFromShelf { id, kind, intent } => {
                context.settings.speed_solving &= kind != Kind::Sliding;
                views.slots.of_mut(kind).take_from_shelf(id, intent)
            }
            Command::Delete(id) => views.delete(id, context),
            Command::Restore(id) => views.restore(id, context),
            Command::CancelWork if opening.is_reading() => opening.cancel(context),
            Command::CancelWork if together.arrival(&context.words).is_some() => {
                together.end(&mut views.slots.jigsaw.open)
            }
            Command::CancelWork if views.is_cutting(context) => views.cancel_cutting(context),
            Command::CancelWork | Command::Stop => views.stop(context),
            Command::SaveNow => {
                saving.save(&mut views.slots, context);
                context.workers.store.insist();
            }
            Command::Quit => {
                views.slots.of_mut(views.kind()).game().leave();
                saving.prepare_to_quit(&mut views.slots, context);
            }
            Command::QuitAnyway => self.is_over = true,
        }
    }

    /// A command waits, and those after it too, until the game that it is about has been read.
    pub(super) fn next_command(&mut self) -> Option<Command> {
        let command = self.context.commands.front().filter(|_| !self.opening.is_launching())?;
        if let Some(kind) = command.needs(self.context.settings.view.kind(), self.views.kind())
            && (!self.views.slots.of(kind).is_ready() || self.views.slots.is_cutting(kind))
        {
            self.views.slots.of_mut(kind).wake();
            return None;
        }
        self.context.commands.pop_front()
    }
}
