//! One jigsaw as the player has it before them.

use super::camera::Camera;
use super::canvas::Canvas;
use super::hand::{Hand, Look, Reach};
use super::sprites::Sprites;
use crate::app::context::Context;
use crate::game::jigsaw::{Flights, Hint, Jigsaw};
use crate::game::{Game, Tick};
use crate::jigsaw::geometry::Point;
use crate::jigsaw::table::Table;
use crate::picture::Picture;
use crate::play::OpenGame;
use crate::render::table::TableScene;
use crate::store::GameId;

/// The camera's glide covers most of its way in this many slides.
const GLIDE_SLIDES: f64 = 0.9;

pub(super) struct Tabletop {
    id: GameId,
    pub camera: Camera,
    pub hand: Hand,
    pub look: Look,
    sprites: Sprites,
    seen: Seen,
    needs_another_frame: bool,
}

/// The game as it was at the last update. The camera and the filter follow its changes.
#[derive(Clone, Copy, PartialEq)]
struct Seen {
    is_won: bool,
    has_playback: bool,
    joins: usize,
    hint: Option<Hint>,
}

impl Seen {
    fn of(game: &Game<Jigsaw>) -> Self {
        Self {
            is_won: game.is_won(),
            has_playback: game.playback().is_some(),
            joins: game.state().joins(),
            hint: game.hint(),
        }
    }
}

impl Tabletop {
    pub(super) fn new(
        open: &OpenGame<Jigsaw>,
        picture: Picture,
        stage: Point,
        context: &Context,
    ) -> Self {
        let table = shown_table(&open.game);
        let zoom = open.table.zoom.filter(|_| !open.game.is_won());
        let camera = Camera::new(table, zoom, stage);
        Self {
            id: open.id(),
            sprites: Sprites::new(picture, table, camera.framing(), context),
            camera,
            hand: Hand::default(),
            look: Look::default(),
            seen: Seen::of(&open.game),
            needs_another_frame: false,
        }
    }

    pub(super) fn is_of(&self, open: &OpenGame<Jigsaw>, picture: Option<&Picture>) -> bool {
        self.id == open.id() && picture.is_some_and(|picture| self.sprites.is_of(picture))
    }

    /// Whether the pieces can be seen, and so be touched.
    pub(super) fn is_ready(&self) -> bool {
        self.sprites.is_ready()
    }

    pub(super) fn is_animating(&self) -> bool {
        self.needs_another_frame || self.camera.is_gliding()
    }

    /// Lets the hand do something.
    pub(super) fn act<T>(
        &mut self,
        open: &mut OpenGame<Jigsaw>,
        context: &Context,
        action: impl FnOnce(&mut Hand, &mut Reach) -> T,
    ) -> T {
        let mut reach = Reach {
            game: &mut open.game,
            camera: &mut self.camera,
            edges_only: open.table.edges_only,
            has_ghost: context.settings.ghost,
        };
        action(&mut self.hand, &mut reach)
    }

    pub(super) fn fit(&mut self, game: &Game<Jigsaw>) {
        self.camera.fit(shown_table(game).area_in_use());
    }

    pub(super) fn update(
        &mut self,
        open: &mut OpenGame<Jigsaw>,
        tick: Tick,
        stage: Point,
        canvas: &mut Canvas,
        context: &Context,
    ) {
        self.follow_game(open);
        self.camera.glide(tick.share_of(GLIDE_SLIDES));
        self.camera.resize(stage);
        open.table.zoom = self.camera.zoom();
        self.look = self.act(open, context, |hand, reach| hand.look(reach));
        self.sprites.take_what_is_baked();
        self.needs_another_frame = self.is_ready()
            && (canvas.is_fresh(context.screen.now) || self.paint(open, canvas, context));
    }

    fn follow_game(&mut self, open: &mut OpenGame<Jigsaw>) {
        let now = Seen::of(&open.game);
        let before = std::mem::replace(&mut self.seen, now);
        let table = open.game.state().table();
        let edges_only = &mut open.table.edges_only;
        // Auto Solve that is stopped leaves the view alone, for the player to go on from there.
        if now.is_won != before.is_won
            || (now.has_playback != before.has_playback && (now.has_playback || now.is_won))
        {
            *edges_only = false;
            self.hand.let_go();
            self.fit(&open.game);
        }
        if now.joins != before.joins {
            // With the frame finished, the filter would leave nothing to do.
            *edges_only &= table.groups().iter().filter(|group| group.has_border).count() > 1;
        }
        if let Some(Hint { anchor, loose }) = now.hint.filter(|_| now.hint != before.hint) {
            *edges_only &=
                [anchor, loose].iter().all(|&piece| table.group(piece).is_edge_or_joined());
            let framing = self.camera.framing();
            if ![anchor, loose]
                .iter()
                .all(|&piece| framing.window().contains(framing.to_screen(table.place_of(piece))))
            {
                self.fit(&open.game);
            }
        }
    }

    /// Says whether to paint again at the next frame.
    fn paint(
        &mut self,
        open: &mut OpenGame<Jigsaw>,
        canvas: &mut Canvas,
        context: &Context,
    ) -> bool {
        let framing = self.camera.framing();
        let scene = TableScene {
            marks: self.act(open, context, |hand, reach| hand.marks(reach)),
            table: shown_table(&open.game),
            flights: flights(&open.game),
            ghost: self.sprites.ghost().filter(|_| context.settings.ghost),
            framing,
            scale_factor: context.screen.scale_factor,
            colours: context.screen.table,
        };
        let layout =
            scene.lay_out(|piece, turns| self.sprites.best(piece, turns, framing.scale).clone());
        canvas.paint(layout.patches, context.screen.now);
        self.sprites.sharpen(&layout.in_sight, framing, context)
    }
}

fn flights(game: &Game<Jigsaw>) -> Option<&Flights> {
    game.playback().map(|(_, playback)| playback.script())
}

/// During a playback, that is not the game's.
fn shown_table(game: &Game<Jigsaw>) -> &Table {
    flights(game).map_or(game.state().table(), Flights::table)
}
