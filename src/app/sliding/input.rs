//! What the player's keys and pointer do to a sliding puzzle.

use slidesaw_rules::sliding::{Board, Direction, Slide};
use slint::ComponentHandle;

use super::coach::{self, Coach};
use super::drag::{Drag, OnBoard};
use super::speed::{self, SpeedPanel};
use super::{SlidingView, steps};
use crate::app::command::Command;
use crate::app::connecting::{forward, wrapped};
use crate::app::context::Context;
use crate::app::models::Row;
use crate::app::replays;
use crate::app::ui::{self, CoachAction, SolveAction, SpeedKey, Touch};
use crate::game::sliding::Sliding;
use crate::game::{Control, Game, Race, Rules, Steering};
use crate::sound::Sound;
use crate::store::settings::Settings;

pub(in crate::app) enum Input {
    /// With whether it is a finger.
    Pointer(Touch, OnBoard, bool),
    /// What a screen reader does instead of clicking.
    Activate {
        tile: usize,
    },
    Push(Direction),
    Space,
    Coach(coach::Input),
    Speed(speed::Input),
    SpeedKey(SpeedKey),
    UseReplay(SolveAction),
    WatchBoard(Row),
}

impl SlidingView {
    pub(in crate::app) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Sliding>(), send, {
            on_touch(touch, column, row, is_finger) => Input::Pointer(touch, OnBoard { column, row }, is_finger);
            on_speed_key(key) => Input::SpeedKey(key);
            on_activate(tile) => Input::Activate { tile: tile.max(0) as usize };
            on_space() => Input::Space;
            on_push(direction) => Input::Push(match direction {
                ui::Direction::Up => Direction::Up,
                ui::Direction::Left => Direction::Left,
                ui::Direction::Down => Direction::Down,
                ui::Direction::Right => Direction::Right,
            });
        });
        forward!(window.global::<ui::Splits>(), send, {
            on_act(action) => Input::UseReplay(action);
            on_watch(row) => Input::WatchBoard(Row(row));
        });
        SpeedPanel::connect(window, wrapped(&send, Input::Speed));
        Coach::connect(window, wrapped(&send, Input::Coach));
    }

    pub(in crate::app) fn handle(
        &mut self,
        input: Input,
        game: &mut Game<Sliding>,
        context: &mut Context,
    ) {
        if matches!(
            input,
            Input::Pointer(Touch::Press, ..) | Input::Activate { .. } | Input::Push(_)
        ) {
            self.skip_intro();
            if steps::is_followed_by(&input, game) {
                return game.control(Control::StepForward);
            }
            // Touching a tile takes over from the computer.
            if game.is_auto_solving() || game.is_demonstrating() {
                game.stop();
            }
        }
        let board = game.state().board();
        let steering = match input {
            Input::Pointer(Touch::Move, ..) => Steering::Hover,
            Input::Pointer(.., true) => Steering::Touch,
            Input::Pointer(..) | Input::Activate { .. } => Steering::Click,
            _ => Steering::Keys,
        };
        let slide = match input {
            Input::Pointer(touch, at, _) => self.point(touch, at, game, context),
            Input::Activate { tile } => board
                .cells_by_tile()
                .get(tile)
                .and_then(|&cell| slide_from(board, cell, &context.settings)),
            Input::Push(direction)
                if context.settings.speed_solving && context.settings.keys_move_gap =>
            {
                Some(Slide::single(direction.opposite()))
            }
            Input::Push(direction) => Some(Slide::single(direction)),
            Input::Space if game.state().race().is_some_and(Race::is_blind) => {
                return game.declare();
            }
            Input::Space if context.settings.speed_solving => {
                return context.request(Command::NewGame);
            }
            Input::Space if self.coach.is_on => {
                return self.coach.handle(coach::Input::Act(CoachAction::Show), game, context);
            }
            Input::Space => return self.skip_intro(),
            Input::Coach(input) => return self.coach.handle(input, game, context),
            Input::Speed(input) => return self.speed.handle(input, context),
            Input::SpeedKey(key) => return self.follow_key(key, game, context),
            Input::UseReplay(action) => {
                return self
                    .watching
                    .replay()
                    .cloned()
                    .into_iter()
                    .for_each(|it| replays::act(it, action, context));
            }
            Input::WatchBoard(row) => {
                let board = row.index().map(|row| self.watching.board_in(row));
                return context.commands.extend(board.map(Command::WatchBoard));
            }
        };
        let Some(slide) = slide else { return };
        game.adjust(|state| state.race_mut().into_iter().for_each(|race| race.steering = steering));
        if game.play(slide) {
            self.skip_intro();
            context.play(Sound::Slide);
        }
    }

    fn follow_key(&mut self, key: SpeedKey, game: &mut Game<Sliding>, context: &mut Context) {
        match key {
            SpeedKey::LargerTiles | SpeedKey::SmallerTiles => {
                context.settings.tile_size =
                    self.tiles.next_size(key == SpeedKey::LargerTiles, context)
            }
            SpeedKey::EarlierStage => self.stages.step(-1),
            SpeedKey::LaterStage => self.stages.step(1),
            SpeedKey::GiveUp => game.give_up(),
            SpeedKey::BackToStart => game.return_to_start(),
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
        let cell = at.cell(board.size());
        match (touch, &mut self.drag) {
            (Touch::Press, _) => {
                self.is_pressed = true;
                let slide = cell.and_then(|cell| slide_from(board, cell, &context.settings));
                self.drag = slide.map(|slide| Drag::new(slide, board, at, now));
            }
            (Touch::Move, Some(drag)) => drag.follow(at),
            (Touch::Move, None)
                if context.settings.hover && !self.is_pressed && game.takes_moves() =>
            {
                return self.hover.follow(board, cell?);
            }
            (Touch::Move, None) => {}
            (Touch::Release, _) => {
                self.is_pressed = false;
                return self.drag.take()?.release(now);
            }
            (Touch::Cancel, _) => self.let_go(),
        }
        None
    }
}

fn slide_from(board: &Board, cell: usize, settings: &Settings) -> Option<Slide> {
    board.slide_from(cell).filter(|slide| slide.tiles == 1 || settings.row_slides)
}
