//! The sliding puzzle's view.

mod drag;
mod tiles;

use slint::{ComponentHandle, SharedString};

use super::context::Context;
use super::models::forward;
use super::ui::{self, Phrase, Touch};
use super::{playback_bar, words};
use crate::game::sliding::Sliding;
use crate::game::{Game, Purpose};
use crate::play::OpenGame;
use crate::sliding::puzzle::{Origin, Puzzle};
use crate::sliding::{Board, Direction, Slide};
use crate::sound::Sound;
use crate::store::settings::Settings;
use drag::{Drag, OnBoard};
use tiles::Tiles;

/// Above this many moves a second, tiles jump instead of sliding.
const FASTEST_SLIDING: f64 = 60.0;

pub(super) enum Input {
    Pointer(Touch, OnBoard),
    /// What a screen reader does instead of clicking.
    Activate {
        tile: usize,
    },
    Push(Direction),
}

#[derive(Default)]
pub(super) struct SlidingView {
    tiles: Tiles,
    drag: Option<Drag>,
}

impl SlidingView {
    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Sliding>(), send, {
            on_touch(touch, column, row) => Input::Pointer(touch, OnBoard { column, row });
            on_activate(tile) => Input::Activate { tile: tile.max(0) as usize };
            on_push(direction) => Input::Push(match direction {
                ui::Direction::Up => Direction::Up,
                ui::Direction::Left => Direction::Left,
                ui::Direction::Down => Direction::Down,
                ui::Direction::Right => Direction::Right,
            });
        });
    }

    pub(super) fn handle(&mut self, input: Input, game: &mut Game<Sliding>, context: &mut Context) {
        // Touching a tile ends Auto Solve.
        if game.is_auto_solving()
            && !matches!(input, Input::Pointer(Touch::Move | Touch::Release | Touch::Cancel, _))
        {
            game.stop();
        }
        let board = game.state().board();
        let slide = match input {
            Input::Pointer(touch, at) => self.point(touch, at, game, context),
            Input::Activate { tile } => board
                .cells_by_tile()
                .get(tile)
                .and_then(|&cell| slide_from(board, cell, &context.settings)),
            Input::Push(direction) => Some(Slide::single(direction)),
        };
        if slide.is_some_and(|slide| game.play(slide)) {
            context.play(Sound::Slide);
        }
    }

    /// The slide that the pointer has completed, if any.
    fn point(
        &mut self,
        touch: Touch,
        at: OnBoard,
        game: &Game<Sliding>,
        context: &Context,
    ) -> Option<Slide> {
        let board = game.state().board();
        let now = context.screen.now;
        let slide =
            at.cell(board.size()).and_then(|cell| slide_from(board, cell, &context.settings));
        match (touch, &mut self.drag) {
            (Touch::Press, _) => self.drag = slide.map(|slide| Drag::new(slide, board, at, now)),
            (Touch::Move, Some(drag)) => drag.follow(at),
            (Touch::Move, None) => return slide.filter(|_| context.settings.hover),
            (Touch::Release, _) => return self.drag.take()?.release(now),
            (Touch::Cancel, _) => self.drag = None,
        }
        None
    }

    pub(super) fn leave(&mut self) {
        self.drag = None;
    }

    pub(super) fn update(&mut self, open: &OpenGame<Sliding>, context: &Context) {
        let game = &open.game;
        self.drag.take_if(|drag| !game.takes_moves() || !drag.is_on(game.state().board()));
        let puzzle = shown(game).0;
        self.tiles.update(
            puzzle,
            is_plain(puzzle, &context.settings),
            open.drawable_picture(),
            context,
        );
    }

    pub(super) fn present(&self, game: &Game<Sliding>, context: &Context, window: &ui::MainWindow) {
        let view = window.global::<ui::Sliding>();
        let (puzzle, board) = shown(game);
        self.tiles.present(board, self.drag.as_ref(), context, &view);
        view.set_moves(game.state().move_count() as i32);
        view.set_complete(puzzle.is_solved_by(board));
        view.set_size(words::dimensions(board.size()));
        view.set_caption(caption(game, context));
        view.set_hint(hint(game));
        view.set_jumps(game.playback().is_some_and(|(_, playback)| {
            playback.is_playing() && playback.pace() > FASTEST_SLIDING
        }));
        if let Some((purpose, playback)) = game.playback() {
            let caption = match purpose {
                Purpose::AutoSolve if playback.script().is_shortest() => Phrase::SolutionShortest,
                Purpose::AutoSolve => Phrase::SolutionFound,
                Purpose::Replay => Phrase::Replay,
            };
            playback_bar::present(playback, caption, &context.words, window);
        }
    }
}

/// The puzzle and the position on show, which during a playback are not the game's.
pub(super) fn shown(game: &Game<Sliding>) -> (&Puzzle, &Board) {
    match game.playback() {
        Some((_, playback)) => (playback.script().puzzle(), playback.script().board()),
        None => (game.state().puzzle(), game.state().board()),
    }
}

/// Whether the tiles wear numbers or letters instead of the picture.
pub(super) fn is_plain(puzzle: &Puzzle, settings: &Settings) -> bool {
    settings.numbers_only || matches!(puzzle.origin, Origin::Classic(_))
}

/// Tells the story of a classic that has been started, or why a typed position has no solution.
pub(super) fn introduce(state: &Sliding, context: &mut Context) {
    match state.puzzle().origin {
        Origin::Classic(classic) => {
            let (name, story) = words::classic(classic);
            context.feedback.tell(context.words.say(name), context.words.say(story));
        }
        Origin::Entered if !state.puzzle().is_solvable() => explain_unsolvable(state, context),
        Origin::Entered | Origin::Shuffled | Origin::Daily(_) => {}
    }
}

pub(super) fn explain_unsolvable(state: &Sliding, context: &mut Context) {
    let board = state.board();
    let mut reason = context.words.explain_parity(board.parity(&Board::solved(board.size())));
    if matches!(state.puzzle().origin, Origin::Classic(_)) {
        reason = context.words.fill(Phrase::LoydPrize, &[&reason]);
    }
    context.feedback.tell(context.words.say(Phrase::Unsolvable), reason);
}

fn slide_from(board: &Board, cell: usize, settings: &Settings) -> Option<Slide> {
    board.slide_from(cell).filter(|slide| slide.tiles == 1 || settings.row_slides)
}

fn caption(game: &Game<Sliding>, context: &Context) -> SharedString {
    let (puzzle, board) = shown(game);
    match (game.hint(), &puzzle.origin) {
        (Some(hint), _) => {
            context.words.fill(Phrase::HintTile, &[&puzzle.label(board.tiles()[hint.cell])])
        }
        (None, &Origin::Daily(date)) => context.words.fill(Phrase::Daily, &[&words::date(date)]),
        (None, &Origin::Classic(classic)) => context.words.say(words::classic(classic).0),
        (None, Origin::Shuffled | Origin::Entered) => SharedString::new(),
    }
}

fn hint(game: &Game<Sliding>) -> ui::Hint {
    let Some(hint) = game.hint() else { return ui::Hint::default() };
    let (column, row) = game.state().board().size().column_and_row(hint.cell);
    let direction = match hint.direction {
        Direction::Up => ui::Direction::Up,
        Direction::Left => ui::Direction::Left,
        Direction::Down => ui::Direction::Down,
        Direction::Right => ui::Direction::Right,
    };
    ui::Hint { shown: true, column: column as i32, row: row as i32, direction }
}
