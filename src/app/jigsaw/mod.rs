//! The jigsaw's view.

mod camera;
mod canvas;
mod hand;
mod sprites;
mod tabletop;

use slint::{ComponentHandle, SharedString};

use super::command::TableCommand;
use super::context::Context;
use super::models::forward;
use super::playback_bar;
use super::ui::{self, Grip, Phrase, Touch};
use crate::game::jigsaw::{Jigsaw, Move};
use crate::game::{Game, Rules, Tick};
use crate::jigsaw::geometry::{Point, point};
use crate::play::OpenGame;
use canvas::Canvas;
use hand::Look;
use tabletop::Tabletop;

/// Zoom In and Zoom Out are worth this many notches of the wheel.
const NOTCHES_A_KEY: f32 = 2.0;

/// Points are in pixels.
pub(super) enum Input {
    Pointer(Touch, Grip, Point),
    Wheel { notches: f32, at: Point },
    Pan(Point),
    Arrow { direction: Point, is_far: bool },
    TakeOrDrop,
    LetGo,
}

#[derive(Default)]
pub(super) struct JigsawView {
    /// `None` until the game's picture has been read and the window has a size.
    tabletop: Option<Tabletop>,
    /// It keeps the last jigsaw in sight until the next is cut.
    canvas: Canvas,
}

impl JigsawView {
    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Jigsaw>(), send, {
            on_touch(touch, grip, x, y) => Input::Pointer(touch, grip, point(x, y));
            on_zoom_at(notches, x, y) => Input::Wheel { notches, at: point(x, y) };
            on_pan(x, y) => Input::Pan(point(x, y));
            on_arrow(x, y, is_far) => Input::Arrow { direction: point(x as f32, y as f32), is_far };
            on_take_or_drop() => Input::TakeOrDrop;
            on_let_go() => Input::LetGo;
        });
    }

    pub(super) fn handle(&mut self, input: Input, open: &mut OpenGame<Jigsaw>, context: &Context) {
        let Some(tabletop) = self.ready_for(open) else { return };
        tabletop.act(open, context, |hand, reach| match input {
            Input::Pointer(touch, grip, at) => hand.touch(touch, grip, at, reach),
            Input::Wheel { notches, at } => hand.zoom(notches, Some(at), reach),
            Input::Pan(by) => hand.pan(by, reach),
            Input::Arrow { direction, is_far } => hand.arrow(direction, is_far, reach),
            Input::TakeOrDrop => hand.take_or_drop(reach),
            Input::LetGo => {
                hand.let_go();
                reach.game.stop();
            }
        });
    }

    pub(super) fn run(
        &mut self,
        command: TableCommand,
        open: &mut OpenGame<Jigsaw>,
        context: &mut Context,
    ) {
        let Some(tabletop) = self.ready_for(open) else { return };
        match command {
            TableCommand::Turn if !open.game.state().table().has_rotation() => {
                context.remark(Phrase::RotationOff)
            }
            TableCommand::Turn => tabletop.act(open, context, |hand, reach| hand.turn(reach)),
            TableCommand::ZoomIn => {
                tabletop.act(open, context, |hand, reach| hand.zoom(NOTCHES_A_KEY, None, reach))
            }
            TableCommand::ZoomOut => {
                tabletop.act(open, context, |hand, reach| hand.zoom(-NOTCHES_A_KEY, None, reach))
            }
            TableCommand::Fit => tabletop.fit(&open.game),
            TableCommand::Gather => {
                tabletop.hand.let_go();
                open.game.play(Move::Gather);
            }
            TableCommand::EdgesOnly => {
                tabletop.hand.let_go();
                open.table.edges_only = !open.table.edges_only && open.game.playback().is_none();
            }
        }
    }

    /// Puts back what is held, because the game is about to change under it.
    pub(super) fn let_go(&mut self) {
        if let Some(tabletop) = &mut self.tabletop {
            tabletop.hand.let_go();
        }
    }

    pub(super) fn leave(&mut self) {
        self.let_go();
        self.canvas.clear();
    }

    pub(super) fn is_cutting(&self) -> bool {
        !self.tabletop.as_ref().is_some_and(Tabletop::is_ready)
    }

    pub(super) fn is_animating(&self) -> bool {
        self.tabletop.as_ref().is_some_and(Tabletop::is_animating)
    }

    pub(super) fn update(&mut self, open: &mut OpenGame<Jigsaw>, tick: Tick, context: &Context) {
        let picture = open.drawable_picture();
        self.tabletop.take_if(|tabletop| !tabletop.is_of(open, picture.as_ref()));
        if let Some((picture, stage)) = picture.zip(context.screen.stage) {
            let tabletop =
                self.tabletop.get_or_insert_with(|| Tabletop::new(open, picture, stage, context));
            tabletop.update(open, tick, stage, &mut self.canvas, context);
        }
    }

    pub(super) fn present(
        &self,
        open: &OpenGame<Jigsaw>,
        context: &Context,
        window: &ui::MainWindow,
    ) {
        let view = window.global::<ui::Jigsaw>();
        let Context { words, settings, .. } = context;
        let state = open.game.state();
        view.set_patches(self.canvas.present());
        view.set_edges_only(open.table.edges_only);
        view.set_ghost(settings.ghost);
        view.set_percent(state.progress() as i32);
        view.set_size(words.fill(Phrase::Pieces, &[&state.piece_count()]));
        view.set_short_size(slint::format!("{}", state.piece_count()));
        view.set_caption(
            open.game.hint().map(|_| words.say(Phrase::HintPieces)).unwrap_or_default(),
        );
        present_hand(
            self.tabletop.as_ref().map_or(&Look::default(), |tabletop| &tabletop.look),
            context,
            &view,
        );
        if let Some((_, playback)) = open.game.playback() {
            playback_bar::present(playback, Phrase::Assembling, words, window);
        }
    }

    /// Where the middle of each piece is, in pixels.
    pub(super) fn places(&self, game: &Game<Jigsaw>) -> Vec<Point> {
        let Some(tabletop) = &self.tabletop else { return Vec::new() };
        let place =
            |piece| tabletop.camera.framing().to_screen(game.state().table().place_of(piece));
        (0..game.state().piece_count()).map(place).collect()
    }

    fn ready_for(&mut self, open: &OpenGame<Jigsaw>) -> Option<&mut Tabletop> {
        self.tabletop.as_mut().filter(|tabletop| {
            tabletop.is_of(open, open.drawable_picture().as_ref()) && tabletop.is_ready()
        })
    }
}

fn present_hand(look: &Look, context: &Context, view: &ui::Jigsaw) {
    view.set_holding(look.is_holding || look.is_panning);
    view.set_over_piece(look.is_over_piece);
    view.set_band(look.band.map_or_else(ui::Band::default, |band| ui::Band {
        shown: true,
        x: band.min.x,
        y: band.min.y,
        width: band.size().x,
        height: band.size().y,
    }));
    view.set_cursor(look.cursor.map_or_else(SharedString::new, |(Point { x, y }, group_size)| {
        let phrase = if look.is_holding { Phrase::PieceHeld } else { Phrase::Piece };
        context.words.fill(phrase, &[&format!("{x:.1}"), &format!("{y:.1}"), &group_size])
    }));
}
