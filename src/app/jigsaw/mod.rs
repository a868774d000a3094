//! The jigsaw's view.

mod baking;
mod box_picture;
mod canvas;
mod controller;
mod hand;
mod hand_context;
mod hints;
mod input;
mod motion;
mod others;
mod overview;
mod reasons;
mod sprites;
mod table_view;
mod tools;
mod tray_view;
mod trays;

use box_picture::BoxPicture;
use canvas::Canvas;
use controller::JigsawController;
use hand::Look;
use kurbo::{Affine, Point, Rect, Size};
use slidesaw_rules::jigsaw::{edges, spread_aspect};
use slint::{ComponentHandle, SharedString};

use super::command::TableCommand;
use super::context::Context;
use super::models::Rows;
use super::playback_bar;
use super::ui::{self, Phrase};
use crate::dates;
use crate::game::jigsaw::Jigsaw;
use crate::game::{Game, Rules, Tick};
use crate::play::OpenGame;
use crate::play::camera::Camera;
use crate::store::GameId;
use crate::store::settings::Settings;
pub(super) use input::Input;
use input::TrayInput;
pub(super) use others::Other;
use others::Others;
use overview::Overview;
use table_view::TableView;
use trays::Trays;

/// Until the first move, the pieces are spread anew when the window's shape changes by this share.
const RESHAPED: f64 = 0.02;

#[derive(Default)]
pub(super) struct JigsawView {
    /// `None` until the game's picture has been read and the window has a size.
    table_view: Option<TableView>,
    /// It keeps the last jigsaw in sight until the next is cut.
    canvas: Canvas,
    trays: Trays,
    box_picture: BoxPicture,
    overview: Overview,
    rings: Rows<ui::Ring>,
    edges: Rows<ui::Edge>,
    pub others: Others,
    /// On the table, and in the open tray.
    pointers: [Rows<ui::Pointer>; 2],
    /// The game that was last dealt for this window, and whether the box picture was on.
    dealt: Option<(GameId, bool)>,
}

impl JigsawView {
    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        input::connect(window, send);
    }

    pub(super) fn handle(
        &mut self,
        input: Input,
        open: &mut OpenGame<Jigsaw>,
        context: &mut Context,
    ) {
        // The window tells this only once, and may do so while the pieces are being cut.
        if let Input::Tray(TrayInput::Viewed(place)) = input {
            self.trays.place = Some(place);
        } else if let Some(controller) = self.controller(open, context) {
            controller.handle(input);
        }
    }

    pub(super) fn run(
        &mut self,
        command: TableCommand,
        open: &mut OpenGame<Jigsaw>,
        context: &mut Context,
    ) {
        if let Some(controller) = self.controller(open, context) {
            controller.run(command);
        }
    }

    pub(super) fn give_hint(&mut self, open: &mut OpenGame<Jigsaw>, context: &mut Context) {
        match self.controller(open, context) {
            Some(controller) => {
                hints::give(controller.open, controller.table_view, controller.trays)
            }
            None => open.game.ask_for_hint(),
        }
    }

    /// Puts back what is held, because the game is about to change under it.
    pub(super) fn let_go(&mut self) {
        if let Some(table_view) = &mut self.table_view {
            table_view.hand.let_go();
        }
    }

    /// Takes back a move, and the room that was made for it if it was a sorting.
    pub(super) fn undo(&mut self, game: &mut Game<Jigsaw>) {
        self.let_go();
        game.undo();
        if let Some(table_view) = &mut self.table_view {
            table_view.camera.close_in(game.state().table().parts_in_use(None));
        }
    }

    pub(super) fn leave(&mut self) {
        self.let_go();
        self.canvas.clear();
        self.trays.canvas.clear();
    }

    /// Ends the drawing of its pieces.
    pub(super) fn drop_table(&mut self) {
        self.table_view = None;
    }

    pub(super) fn is_cutting(&self) -> bool {
        !self.table_view.as_ref().is_some_and(|view| view.is_ready() || view.has_failed())
    }

    pub(super) fn is_animating(&self) -> bool {
        self.table_view.as_ref().is_some_and(|view| view.is_animating() || self.others.is_gliding())
    }

    /// The player's, as others are to see it.
    pub(super) fn hand(&self) -> Option<&crate::together::Hand> {
        Some(&self.table_view.as_ref()?.shown_hand)
    }

    pub(super) fn update(
        &mut self,
        open: &mut OpenGame<Jigsaw>,
        tick: Tick,
        context: &mut Context,
    ) {
        let picture = open.drawable_picture();
        if self.table_view.take_if(|table_view| !table_view.is_of(open, picture.as_ref())).is_some()
        {
            self.trays.chosen = None;
            self.box_picture = BoxPicture::default();
            self.overview = Overview::default();
        }
        let Some((picture, stage)) = picture.zip(context.screen.stage) else { return };
        // The deal and the camera make way for the box picture, so that takes its place first.
        let has_box = shows_box(&context.settings, open.game.state()) && !open.game.is_won();
        let aspect = open.game.state().table().cut().aspect();
        self.box_picture.update(has_box.then(|| picture.trimmed_to(aspect)), stage, context);
        self.spread_to_fill(open, stage);
        let table_view =
            self.table_view.get_or_insert_with(|| TableView::new(open, picture, stage, context));
        table_view.camera.cover(self.box_picture.place);
        let table = open.game.state().table();
        let tray = self.trays.open(table).filter(|_| open.view.shows_trays && !open.game.is_won());
        let place = self.trays.place.filter(|place| place.size().min_side() >= 1.0);
        table_view.show_tray(tray.map(|tray| tray.id).zip(place), table, context);
        self.others.glide(tick);
        table_view.update(open, tick, stage, self.trays.target.is_none(), &self.others, context);
        table_view.paint(open, &mut self.canvas, context);
        table_view.paint_tray(open, &mut self.trays.canvas, context);

        if table_view.is_ready() {
            let table = open.game.state().table();
            self.overview.update(open.game.playback().is_none().then_some(table), table_view);
        }
    }

    pub(super) fn present(
        &self,
        open: &OpenGame<Jigsaw>,
        context: &Context,
        window: &ui::MainWindow,
    ) {
        let view = window.global::<ui::Jigsaw>();
        let Context { words, settings, screen, .. } = context;
        let game = &open.game;
        let state = game.state();
        view.set_painting(self.canvas.present());
        view.set_edges_first(edges::aside(state.table()).is_some());
        view.set_rotation(state.table().has_rotation());
        window.global::<ui::Trays>().set_share(settings.trays_share.unwrap_or_default());
        view.set_shows_trays(open.view.shows_trays && !game.is_won());
        view.set_ghost(settings.ghost);
        view.set_mystery(settings.mystery);
        view.set_locks(settings.lock_placed);
        view.set_percent(state.progress() as i32);
        let [left, all] =
            [state.pieces_left(), state.piece_count()].map(|count| words.count(count as u64));
        let is_under_way = left != all && !game.is_won();
        view.set_size(if is_under_way {
            words.fill(Phrase::PiecesLeft, &[&left, &all])
        } else {
            words.counted(Phrase::Pieces, state.piece_count(), &[])
        });
        view.set_short_size(if is_under_way { words.fill(Phrase::Left, &[&left]) } else { all });
        let is_new = settings.is_new_to_jigsaws && !state.is_for_child;
        view.set_welcomes(
            (is_new || state.table().has_rotation()) && game.takes_moves() && state.joins() == 0,
        );
        self.box_picture.present(window);
        if let Some((_, playback)) = game.playback() {
            playback_bar::present(playback, Phrase::Assembling, playback.counts(), words, window);
        }

        let table_view = self
            .table_view
            .as_ref()
            .filter(|table_view| table_view.is_of(open, open.drawable_picture().as_ref()));
        let rings = table_view.map_or_else(Vec::new, |table_view| {
            hints::rings(game, None, table_view.camera.framing(), screen.scale_factor)
        });
        let sweeps = table_view.is_some_and(|table_view| table_view.hand.sweeps);
        let selected = table_view.map_or(0, |table_view| table_view.hand.selection().len());
        let caption = hints::caption(game, &rings, context)
            .or_else(|| (selected > 1).then(|| words.counted(Phrase::Selected, selected, &[])))
            .or_else(|| sweeps.then(|| words.say(Phrase::Sweeping)))
            .or_else(|| state.daily.map(|date| words.fill(Phrase::Daily, &[&dates::text(date)])));
        view.set_caption(caption.unwrap_or_default());
        view.set_rings(self.rings.show(rings));
        view.set_sweeps(sweeps);
        let on_table =
            table_view.iter().flat_map(|it| self.others.pointers(None, it.camera.framing()));
        view.set_pointers(self.pointers[0].show(on_table));
        let in_tray = (table_view.iter().flat_map(|it| &it.tray))
            .flat_map(|tray| self.others.pointers(Some(tray.id), tray.camera.framing()));
        window.global::<ui::Trays>().set_pointers(self.pointers[1].show(in_tray));
        let (reason, edges) =
            table_view.and_then(|table_view| reasons::of(game, table_view)).unzip();
        view.set_reason(reason.map(|reason| words.say(reason)).unwrap_or_default());
        view.set_edges(self.edges.show(edges.unwrap_or_default()));
        view.set_overview(
            table_view
                .map(|table_view| self.overview.present(&table_view.camera))
                .unwrap_or_default(),
        );
        present_hand(
            table_view.map_or(&Look::default(), |table_view| &table_view.look),
            context,
            &view,
        );
        if let Some(table_view) = table_view.filter(|_| open.view.shows_trays) {
            self.trays.present(game, table_view, context, window);
        }
    }

    /// Where the middle of each piece is, in pixels.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn places(&self, game: &Game<Jigsaw>) -> Vec<Point> {
        let Some(table_view) = &self.table_view else { return Vec::new() };
        let table = game.state().table();
        let place = |piece| match table_view
            .tray
            .as_ref()
            .filter(|tray| Some(tray.id) == table.group(piece).tray)
        {
            Some(tray) => {
                tray.camera.framing().to_screen(table.place_of(piece))
                    + tray.place.origin().to_vec2()
            }
            None => table_view.camera.framing().to_screen(table.place_of(piece)),
        };
        (0..game.state().piece_count()).map(place).collect()
    }

    /// Pixels to the table's unit.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn scale(&self) -> f64 {
        self.table_view.as_ref().map_or(0.0, |table_view| table_view.camera.framing().scale)
    }

    fn spread_to_fill(&mut self, open: &mut OpenGame<Jigsaw>, stage: Size) {
        let aspect = spread_aspect(stage.width / stage.height);
        let is_reshaped = (aspect / open.game.state().table().aspect() - 1.0).abs() > RESHAPED;
        let is_untouched = !open.game.summary().touched
            && !open.game.is_auto_solving()
            && open.game.playback().is_none();
        let dealt = Some((open.id(), self.box_picture.place.is_some()));
        let is_outdated = is_reshaped || self.dealt != dealt;
        if is_outdated && is_untouched && !open.game.is_won() && open.view.zoom.is_none() {
            self.dealt = dealt;
            let in_shares = Affine::scale_non_uniform(stage.width.recip(), stage.height.recip());
            let hidden = self.box_picture.place.map(|place| in_shares.transform_rect_bbox(place));
            open.game.adjust(|jigsaw| jigsaw.spread_for(aspect, hidden));
            if let Some(table_view) = &mut self.table_view {
                table_view.camera = Camera::new(open.game.state().table(), None, stage);
            }
        }
    }

    /// `None` until the pieces can be seen.
    fn controller<'a>(
        &'a mut self,
        open: &'a mut OpenGame<Jigsaw>,
        context: &'a mut Context,
    ) -> Option<JigsawController<'a>> {
        let Self { table_view, trays, box_picture, overview, .. } = self;
        let table_view = table_view.as_mut().filter(|table_view| {
            table_view.is_of(open, open.drawable_picture().as_ref()) && table_view.is_ready()
        })?;
        Some(JigsawController { open, table_view, trays, box_picture, overview, context })
    }
}

/// Whether the box picture floats over the table. A child has the ghost instead.
pub(super) fn shows_box(settings: &Settings, jigsaw: &Jigsaw) -> bool {
    (settings.show_picture || settings.is_new_to_jigsaws)
        && !settings.mystery
        && !jigsaw.is_for_child
}

fn present_hand(look: &Look, context: &Context, view: &ui::Jigsaw) {
    let is_holding = !look.held.is_empty();
    view.set_holding(is_holding || look.is_panning);
    view.set_over_piece(look.is_over_piece);
    view.set_band(band(look.band));
    view.set_cursor(look.cursor.map_or_else(SharedString::new, |(Point { x, y }, group_size)| {
        let phrase = if is_holding { Phrase::PieceHeld } else { Phrase::Piece };
        let [x, y] = [x, y].map(|place| context.words.decimal(format!("{place:.1}")));
        context.words.fill(phrase, &[&x, &y, &group_size])
    }));
}

fn band(area: Option<Rect>) -> ui::Band {
    area.map_or_else(ui::Band::default, |area| ui::Band {
        shown: true,
        x: area.x0 as f32,
        y: area.y0 as f32,
        width: area.width() as f32,
        height: area.height() as f32,
    })
}
