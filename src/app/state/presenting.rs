//! Hands the window what it is to show.

use slint::ComponentHandle;

use super::App;
use crate::app::context::Context;
use crate::app::ui::{self, Phrase};
use crate::app::words;
use crate::store::settings::{Animation, Scheme, View};

impl App {
    pub(in crate::app) fn present(&self, window: &ui::MainWindow) {
        let Context { settings, words, feedback, .. } = &self.context;
        let shell = window.global::<ui::Shell>();
        let slot = self.views.slot(&self.context).filter(|_| !self.is_launching());
        let status = self.status();
        shell.set_ready(slot.is_some());
        shell.set_status(ui::Status {
            can_undo: status.can_undo,
            can_redo: status.can_redo,
            in_play: status.is_in_play,
            paused: status.is_paused,
            solving: status.is_auto_solving,
        });
        shell.set_clock(words::clock(status.milliseconds));
        shell.set_picture_name(
            slot.map(|slot| {
                if slot.is_practising() && !settings.is_racing() {
                    words.say(Phrase::Lesson)
                } else {
                    words.name_of(slot.picture())
                }
            })
            .unwrap_or_default(),
        );
        shell.set_notice(feedback.notice());
        shell.set_work(self.work());
        self.saving.present(&self.context, &shell);
        shell.set_full_screen(self.context.screen.is_full_screen);
        shell.set_for_child(
            settings.view == View::Jigsaw && self.views.slots.jigsaw.open.game.state().is_for_child,
        );
        shell.set_sound(settings.sound);
        shell.set_docked(self.dialogs.is_docked(settings.view));
        shell.set_numbers_only(settings.numbers_only || settings.speed_solving);
        shell.set_speed_solving(settings.speed_solving);
        shell.set_show_numbers(settings.show_numbers);
        shell.set_show_picture(self.shows_picture());
        shell.set_scheme(match settings.scheme {
            Scheme::System => ui::Scheme::System,
            Scheme::Light => ui::Scheme::Light,
            Scheme::Dark => ui::Scheme::Dark,
        });
        window.global::<ui::Theme>().set_pace(match settings.animation {
            _ if settings.is_racing() => ui::Pace::None,
            Animation::None => ui::Pace::None,
            Animation::Fast => ui::Pace::Fast,
            Animation::Normal => ui::Pace::Normal,
            Animation::Slow => ui::Pace::Slow,
        });
        window.global::<ui::Playback>().set_shown(status.has_playback);
        self.menus.present(self.views.sizing(&self.context), &self.context, window);
        self.views.present(&self.context, window);
        self.together.present(&self.views.slots.jigsaw.open, &self.context, window);
        self.dialogs.present(slot, &self.context, window);
    }

    fn work(&self) -> ui::Work {
        let work =
            |phrase, can_cancel| ui::Work { text: self.context.words.say(phrase), can_cancel };
        if self.opening.is_reading() {
            work(Phrase::Opening, true)
        } else if let Some(text) = self.together.arrival(&self.context.words) {
            ui::Work { text, can_cancel: true }
        } else if self.status().is_searching {
            work(Phrase::Thinking, true)
        } else if self.views.is_cutting(&self.context) {
            work(Phrase::Cutting, true)
        } else if self.restoring.is_adding() || self.importing.is_adding() {
            work(Phrase::Restoring, false)
        } else if self.exporting.is_writing() {
            work(Phrase::Writing, false)
        } else {
            ui::Work::default()
        }
    }
}
