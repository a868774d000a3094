//! The views and the games behind them: which is on show, and what goes to which.

mod commands;
mod events;
mod game_commands;
mod links;
mod racing;
mod sending;

use slidesaw_rules::sliding::Board;
use slidesaw_rules::sliding::puzzle::Origin;
use slint::ComponentHandle;

use super::calendar::{self, Calendar};
use super::command::LabBoard;
use super::connecting::wrapped;
use super::context::Context;
use super::jigsaw::{self, JigsawView};
use super::lab::{self, LabView};
use super::menus::Sizing;
use super::records::{self, RecordsView};
use super::records_cache::RecordsCache;
use super::shelf::{self, ShelfView};
use super::sliding::{self, SlidingView};
use super::ui;
use crate::dates;
use crate::game::sliding::Sliding;
use crate::game::{Kind, Rules, Status, Tick};
use crate::jobs::Job;
use crate::play::{AnySlot, GameSlots, grid_of};
use crate::store::settings::View;
pub(super) use sending::Sendable;

pub(super) enum Input {
    Sliding(sliding::Input),
    Jigsaw(jigsaw::Input),
    Lab(lab::Input),
    Shelf(shelf::Input),
    Records(records::Input),
    Calendar(calendar::Input),
}

pub(super) struct Views {
    pub slots: GameSlots,
    pub lab: LabView,
    sliding: SlidingView,
    pub jigsaw: JigsawView,
    shelf: ShelfView,
    records: RecordsView,
    pub calendar: Calendar,
    records_cache: RecordsCache,
    /// Of the game that is on show, or that was last.
    kind: Kind,
    /// Whether the player has yet to hear if the new game leaves out a part of its picture.
    may_be_trimmed: bool,
    /// Positions on their way to the clipboard.
    copied_boards: Vec<(Board, Job<bool>)>,
}

impl Views {
    pub(super) fn new(context: &Context) -> Self {
        let mut shelf = ShelfView::new();
        if context.settings.view == View::Shelf {
            shelf.refresh(context);
        }
        Self {
            slots: GameSlots::new(
                &context.workers,
                context.settings.cut,
                context.settings.rotation,
            ),
            lab: LabView::new(context),
            sliding: SlidingView::default(),
            jigsaw: JigsawView::default(),
            shelf,
            records: RecordsView::new(),
            calendar: Calendar::default(),
            records_cache: RecordsCache::default(),
            kind: context.settings.view.kind().unwrap_or(Kind::Sliding),
            may_be_trimmed: false,
            copied_boards: Vec::new(),
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        SlidingView::connect(window, wrapped(&send, Input::Sliding));
        JigsawView::connect(window, wrapped(&send, Input::Jigsaw));
        LabView::connect(window, wrapped(&send, Input::Lab));
        ShelfView::connect(window, wrapped(&send, Input::Shelf));
        RecordsView::connect(window, wrapped(&send, Input::Records));
        Calendar::connect(window, wrapped(&send, Input::Calendar));
    }

    pub(super) fn kind(&self) -> Kind {
        self.kind
    }

    /// The slot whose game is on show.
    pub(super) fn slot(&self, context: &Context) -> Option<&dyn AnySlot> {
        Some(self.slots.of(context.settings.view.kind()?)).filter(|slot| slot.is_ready())
    }

    fn sliding_state(&self) -> &Sliding {
        self.slots.sliding.open.game.state()
    }

    /// The position that the sliding view shows.
    pub(super) fn sliding_board(&self) -> &Board {
        sliding::shown(&self.slots.sliding.open.game).1
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn piece_places(&self) -> Vec<kurbo::Point> {
        self.jigsaw.places(&self.slots.jigsaw.open.game)
    }

    pub(super) fn status(&self, context: &Context) -> Status {
        let of_game = self.slot(context).map(AnySlot::status).unwrap_or_default();
        match context.settings.view {
            View::Sliding => of_game,
            View::Jigsaw => {
                Status { is_moving: of_game.is_moving || self.jigsaw.is_animating(), ..of_game }
            }
            View::Lab => self.lab.status(),
            View::Shelf => self.shelf.status(),
            View::Records => self.records.status(),
        }
    }

    /// When an update is next needed.
    pub(super) fn due(&self) -> Option<f64> {
        self.sliding.due()
    }

    pub(super) fn skip_intro(&mut self) {
        self.sliding.skip_intro();
    }

    /// A speed solve and a lesson have their result beside the board.
    pub(super) fn wants_win_dialog(&self, context: &Context) -> bool {
        let is_lesson = matches!(self.sliding_state().puzzle().origin, Origin::Lesson(_));
        self.kind == Kind::Jigsaw
            || !(context.settings.speed_solving || is_lesson && self.sliding.is_learning())
    }

    pub(super) fn is_cutting(&self, context: &Context) -> bool {
        context.settings.view == View::Jigsaw
            && (self.slots.is_cutting(Kind::Jigsaw) || self.jigsaw.is_cutting())
    }

    pub(super) fn sizing(&self, context: &Context) -> Sizing {
        match self.kind {
            _ if context.settings.view == View::Lab => {
                Sizing::Lab(self.lab.board(LabBoard::Start).size())
            }
            Kind::Sliding => Sizing::Sliding(self.sliding_board().size()),
            Kind::Jigsaw => Sizing::Jigsaw(grid_of(self.slots.jigsaw.open.game.state())),
        }
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        let shown = self.slot(context).map(|_| self.kind);
        match input {
            Input::Sliding(input) if shown == Some(Kind::Sliding) => {
                self.sliding.handle(input, &mut self.slots.sliding.open.game, context)
            }
            Input::Jigsaw(input) if shown == Some(Kind::Jigsaw) => {
                self.jigsaw.handle(input, &mut self.slots.jigsaw.open, context)
            }
            Input::Sliding(_) | Input::Jigsaw(_) => {}
            Input::Lab(input) => {
                self.lab.handle(input, context);
                self.give_away_searched(context);
            }
            Input::Shelf(input) => self.shelf.handle(input, context),
            Input::Records(input) => self.records.handle(input, &mut self.records_cache, context),
            Input::Calendar(input) => self.calendar.handle(input, context),
        }
    }

    pub(super) fn show(&mut self, view: View, context: &mut Context) {
        if view == context.settings.view {
            return;
        }
        if view == View::Records {
            let category = self.slot(context).map(|_| match self.kind {
                Kind::Sliding => self
                    .sliding
                    .speed
                    .category()
                    .filter(|_| context.settings.speed_solving)
                    .unwrap_or(self.sliding_state().category()),
                Kind::Jigsaw => self.slots.jigsaw.open.game.state().category(),
            });
            self.records.enter(context.settings.view, category);
        }
        self.leave(context);
        context.settings.view = view;
        if let Some(kind) = view.kind() {
            self.kind = kind;
            self.slots.of_mut(kind).wake();
        }
        self.refresh(context);
    }

    /// Stops all that moves or counts in the view on show.
    pub(super) fn leave(&mut self, context: &Context) {
        if let Some(kind) = context.settings.view.kind() {
            self.slots.of_mut(kind).game().leave();
        }
        match context.settings.view {
            View::Sliding => self.sliding.leave(),
            View::Jigsaw => self.jigsaw.leave(),
            View::Lab => self.lab.leave(),
            View::Shelf => self.shelf.leave(),
            View::Records => {}
        }
    }

    /// Reads again what other windows may have changed.
    pub(super) fn refresh(&mut self, context: &Context) {
        self.records_cache.outdate();
        if context.settings.view == View::Shelf {
            self.slots.save();
            self.shelf.refresh(context);
        }
    }

    /// Has all that was worded before the language changed worded anew.
    pub(super) fn reword(&mut self, context: &Context) {
        self.lab.reword(&context.words);
        self.sliding.reword();
        self.records.reword();
        self.refresh(context);
    }

    /// Gets the view on show ready to be presented.
    pub(super) fn update(&mut self, tick: Tick, context: &mut Context) {
        if let Some(kind) = context.settings.view.kind() {
            if !self.slots.of(kind).is_ready() {
                return self.slots.of_mut(kind).wake();
            }
            // The last jigsaw stays in sight as it is.
            if self.slots.is_cutting(kind) {
                return;
            }
            self.make_offers(context);
        }
        let daily = self.daily(context);
        let wants_records = daily.is_some()
            || context.settings.is_racing()
            || context.settings.view == View::Records;
        self.records_cache.update(wants_records, &context.workers);
        self.calendar.update(daily, &self.records_cache);
        self.shelf.make_room(context);
        match context.settings.view {
            View::Sliding => {
                self.sliding.update(&mut self.slots.sliding.open, &self.records_cache, context)
            }
            View::Jigsaw => self.jigsaw.update(&mut self.slots.jigsaw.open, tick, context),
            View::Lab => self.lab.update(tick, context),
            View::Shelf => self.shelf.update(&self.records_cache, context),
            View::Records => self.records.update(&self.records_cache, context),
        }
    }

    pub(super) fn present(&self, context: &Context, window: &ui::MainWindow) {
        let shell = window.global::<ui::Shell>();
        self.calendar.present(context, window);
        shell.set_view(match context.settings.view {
            View::Sliding => ui::View::Sliding,
            View::Jigsaw => ui::View::Jigsaw,
            View::Lab => ui::View::Lab,
            View::Shelf => ui::View::Shelf,
            View::Records => ui::View::Records,
        });
        match context.settings.view {
            View::Sliding => self.sliding.present(&self.slots.sliding.open, context, window),
            View::Jigsaw => self.jigsaw.present(&self.slots.jigsaw.open, context, window),
            View::Lab => self.lab.present(&context.words, window),
            View::Shelf => self.shelf.present(context, window),
            View::Records => self.records.present(&context.words, window),
        }
    }

    /// The kind and the date of the game on show, if it is a daily one. On the shelf it is today.
    fn daily(&self, context: &Context) -> Option<(Kind, u32)> {
        if context.settings.view == View::Shelf {
            return Some((self.calendar.browsed, dates::day_of(context.now.calendar)));
        }
        let kind = context.settings.view.kind()?;
        let date = match kind {
            Kind::Sliding => self.sliding_state().daily(),
            Kind::Jigsaw => self.slots.jigsaw.open.game.state().daily,
        };
        Some((kind, date?))
    }
}
