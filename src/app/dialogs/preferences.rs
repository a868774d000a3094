//! The settings that the Preferences dialog edits.

use slidesaw_rules::sliding::Metric;
use slint::{ComponentHandle, SharedString};

use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::language::LANGUAGES;
use crate::app::models::{Choices, Row};
use crate::app::sliding::{TILE_SIZES, own_keys};
use crate::app::ui::{self, Phrase, Popup};
use crate::store::settings::{Animation, Cloth, Scheme, Scrolling, Settings, TileColours};

pub(in crate::app) enum Input {
    RowSlides(bool),
    Hover(bool),
    MarksHome(bool),
    Hints(Row),
    Metric(Row),
    Mystery(bool),
    Lock(bool),
    Sound(bool),
    Cloth(Row),
    Scrolling(Row),
    Animation(Row),
    TileColours(Row),
    Scheme(Row),
    Language(Row),
    Relay(SharedString),
    Keys(SharedString),
    KeysMove(Row),
    TileSize(Row),
}

pub(super) struct Preferences {
    /// Whether they follow the shortest path.
    hints: Choices<bool>,
    metric: Choices<Metric>,
    animation: Choices<Animation>,
    tile_colours: Choices<TileColours>,
    /// Whether they move the gap.
    keys_move: Choices<bool>,
    tile_size: Choices<Option<u16>>,
    cloth: Choices<Option<Cloth>>,
    scrolling: Choices<Scrolling>,
    scheme: Choices<Scheme>,
    language: Choices<Option<&'static str>>,
}

impl Preferences {
    pub(super) fn new(Context { words, settings, .. }: &Context) -> Self {
        let languages = LANGUAGES.map(|(code, name)| (Some(code), name.into()));
        Self {
            language: Choices::titled(
                [(None, words.say(Phrase::System))].into_iter().chain(languages),
                |title| title,
            ),
            hints: Choices::titled(
                [(false, Phrase::MethodHints), (true, Phrase::ShortestHints)],
                |title| words.say(title),
            ),
            metric: Choices::titled(
                [(Metric::SingleTile, Phrase::EachTile), (Metric::MultiTile, Phrase::EachSlide)],
                |title| words.say(title),
            ),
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
                    (TileColours::SplitFringe, Phrase::SplitFringe),
                    (TileColours::Halves, Phrase::Halves),
                    (TileColours::Quarters, Phrase::Quarters),
                ]
                .into_iter()
                .chain(settings.speed_solving.then_some((TileColours::Grids, Phrase::ByGrids))),
                |title| words.say(title),
            ),
            keys_move: Choices::titled(
                [(false, Phrase::TheTile), (true, Phrase::TheGap)],
                |title| words.say(title),
            ),
            tile_size: Choices::new(
                [None].into_iter().chain(TILE_SIZES.map(Some).into_iter().rev()),
                |size| {
                    size.map_or(words.say(Phrase::AsLargeAsFits), |size| {
                        words.fill(Phrase::Pixels, &[&size])
                    })
                },
            ),
            cloth: Choices::new(std::iter::once(None).chain(Cloth::ALL.map(Some)), |cloth| {
                words.say(match cloth {
                    None => Phrase::Automatic,
                    Some(Cloth::Slate) => Phrase::Slate,
                    Some(Cloth::Green) => Phrase::Green,
                    Some(Cloth::Blue) => Phrase::Blue,
                    Some(Cloth::Sand) => Phrase::Sand,
                    Some(Cloth::Wine) => Phrase::Wine,
                    Some(Cloth::Black) => Phrase::Black,
                    Some(Cloth::White) => Phrase::White,
                })
            }),
            scrolling: Choices::titled(
                [
                    (Scrolling::Automatic, Phrase::Automatic),
                    (Scrolling::Zooms, Phrase::Zooms),
                    (Scrolling::Pans, Phrase::Pans),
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
            on_set_marks_home(is_on) => Input::MarksHome(is_on);
            on_choose_hints(row) => Input::Hints(Row(row));
            on_choose_metric(row) => Input::Metric(Row(row));
            on_set_mystery(is_on) => Input::Mystery(is_on);
            on_set_lock(is_on) => Input::Lock(is_on);
            on_set_sound(is_on) => Input::Sound(is_on);
            on_choose_cloth(row) => Input::Cloth(Row(row));
            on_choose_scrolling(row) => Input::Scrolling(Row(row));
            on_choose_animation(row) => Input::Animation(Row(row));
            on_choose_tile_colours(row) => Input::TileColours(Row(row));
            on_choose_language(row) => Input::Language(Row(row));
            on_set_keys(text) => Input::Keys(text);
            on_choose_keys_move(row) => Input::KeysMove(Row(row));
            on_choose_tile_size(row) => Input::TileSize(Row(row));
            on_set_relay(text) => Input::Relay(text);
            on_choose_scheme(row) => Input::Scheme(Row(row));
        });
    }

    pub(super) fn handle(&self, input: Input, settings: &mut Settings) {
        match input {
            Input::RowSlides(is_on) => settings.row_slides = is_on,
            Input::Hover(is_on) => settings.hover = is_on,
            Input::MarksHome(is_on) => settings.marks_home = is_on,
            Input::Hints(row) => settings.shortest_hints = self.hints.get(row).unwrap_or_default(),
            Input::Metric(row) => settings.metric = self.metric.get(row).unwrap_or_default(),
            Input::Mystery(is_on) => settings.mystery = is_on,
            Input::Lock(is_on) => settings.lock_placed = is_on,
            Input::Sound(is_on) => settings.sound = is_on,
            Input::Cloth(row) => settings.cloth = self.cloth.get(row).unwrap_or(settings.cloth),
            Input::Scrolling(row) => {
                settings.scrolling = self.scrolling.get(row).unwrap_or(settings.scrolling)
            }
            Input::Animation(row) => {
                settings.animation = self.animation.get(row).unwrap_or(settings.animation)
            }
            Input::TileColours(row) => {
                settings.tile_colours = self.tile_colours.get(row).unwrap_or(settings.tile_colours)
            }
            Input::Language(row) => {
                settings.language = self.language.get(row).flatten().map(String::from)
            }
            Input::Keys(text) => settings.keys = text.into(),
            Input::KeysMove(row) => {
                settings.keys_move_gap = self.keys_move.get(row).unwrap_or_default()
            }
            Input::TileSize(row) => settings.tile_size = self.tile_size.get(row).flatten(),
            Input::Relay(text) => settings.relay = text.trim().into(),
            Input::Scheme(row) => settings.scheme = self.scheme.get(row).unwrap_or(settings.scheme),
        }
    }

    pub(super) fn present(
        &self,
        Context { settings, .. }: &Context,
        window: &ui::MainWindow,
    ) -> Popup {
        let dialog = window.global::<ui::Preferences>();
        let experts = |it: &Settings| (it.hover, it.shortest_hints, it.metric, it.tile_colours);
        dialog.set_has_unusual(experts(settings) != experts(&Settings::default()));
        dialog.set_row_slides(settings.row_slides);
        dialog.set_relay(settings.relay.as_str().into());
        dialog.set_hover(settings.hover);
        dialog.set_marks_home(settings.marks_home);
        dialog.set_hints(self.hints.show(settings.shortest_hints));
        dialog.set_metric(self.metric.show(settings.metric));
        dialog.set_animation(self.animation.show(settings.animation));
        let has_no_grids = settings.tile_colours == TileColours::Grids && !settings.speed_solving;
        dialog.set_tile_colours(self.tile_colours.show(if has_no_grids {
            TileColours::Fringe
        } else {
            settings.tile_colours
        }));
        dialog.set_keys(settings.keys.as_str().into());
        dialog.set_are_keys_wrong(
            !settings.keys.trim().is_empty() && own_keys(&settings.keys).is_none(),
        );
        dialog.set_keys_move(self.keys_move.show(settings.keys_move_gap));
        dialog.set_tile_size(self.tile_size.show(settings.tile_size));
        dialog.set_cloth(self.cloth.show(settings.cloth));
        dialog.set_scrolling(self.scrolling.show(settings.scrolling));
        dialog.set_scheme(self.scheme.show(settings.scheme));
        let mut codes = LANGUAGES.into_iter().map(|(code, _)| code);
        dialog.set_language(
            self.language.show(codes.find(|&code| settings.language.as_deref() == Some(code))),
        );
        Popup::Preferences
    }
}
