//! The settings that the Preferences dialog edits.

use slint::ComponentHandle;

use crate::app::models::{Choices, Row, forward};
use crate::app::ui::{self, Phrase, Popup};
use crate::app::words::Words;
use crate::store::settings::{Animation, Scheme, Settings, TileColours};

pub(in crate::app) enum Input {
    RowSlides(bool),
    Hover(bool),
    Animation(Row),
    TileColours(Row),
    Scheme(Row),
}

pub(super) struct Preferences {
    animation: Choices<Animation>,
    tile_colours: Choices<TileColours>,
    scheme: Choices<Scheme>,
}

impl Preferences {
    pub(super) fn new(words: &Words) -> Self {
        Self {
            animation: Choices::titled(
                [
                    (Animation::None, Phrase::NoAnimation),
                    (Animation::Fast, Phrase::Fast),
                    (Animation::Normal, Phrase::Normal),
                    (Animation::Slow, Phrase::Slow),
                ],
                |title| words.say(title),
            ),
            tile_colours: Choices::titled(
                [
                    (TileColours::Plain, Phrase::Plain),
                    (TileColours::Rows, Phrase::ByRow),
                    (TileColours::Fringe, Phrase::ByFringe),
                ],
                |title| words.say(title),
            ),
            scheme: Choices::titled(
                [
                    (Scheme::System, Phrase::System),
                    (Scheme::Light, Phrase::Light),
                    (Scheme::Dark, Phrase::Dark),
                ],
                |title| words.say(title),
            ),
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Preferences>(), send, {
            on_set_row_slides(is_on) => Input::RowSlides(is_on);
            on_set_hover(is_on) => Input::Hover(is_on);
            on_choose_animation(row) => Input::Animation(Row(row));
            on_choose_tile_colours(row) => Input::TileColours(Row(row));
            on_choose_scheme(row) => Input::Scheme(Row(row));
        });
    }

    pub(super) fn handle(&self, input: Input, settings: &mut Settings) {
        match input {
            Input::RowSlides(is_on) => settings.row_slides = is_on,
            Input::Hover(is_on) => settings.hover = is_on,
            Input::Animation(row) => {
                settings.animation = self.animation.get(row).unwrap_or(settings.animation)
            }
            Input::TileColours(row) => {
                settings.tile_colours = self.tile_colours.get(row).unwrap_or(settings.tile_colours)
            }
            Input::Scheme(row) => settings.scheme = self.scheme.get(row).unwrap_or(settings.scheme),
        }
    }

    pub(super) fn present(&self, settings: &Settings, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::Preferences>();
        dialog.set_row_slides(settings.row_slides);
        dialog.set_hover(settings.hover);
        dialog.set_animation(self.animation.show(settings.animation));
        dialog.set_tile_colours(self.tile_colours.show(settings.tile_colours));
        dialog.set_scheme(self.scheme.show(settings.scheme));
        Popup::Preferences
    }
}
