//! A solution that is given one move at a time, to be copied to a puzzle elsewhere.

use slidesaw_rules::sliding::Slide;
use slint::ComponentHandle;

use super::Input;
use crate::app::ui::{self, Touch};
use crate::game::sliding::Sliding;
use crate::game::{Game, Script};

/// The slide that is to be made, and the cell to push.
pub(super) fn next(game: &Game<Sliding>) -> Option<(usize, Slide)> {
    let (_, playback) = game.playback()?;
    Some(playback.script()).filter(|walk| walk.is_stepped())?.next_slide()
}

/// Whether the player makes just the move that is asked for.
pub(super) fn is_followed_by(input: &Input, game: &Game<Sliding>) -> bool {
    let Some((cell, slide)) = next(game) else { return false };
    let board = super::shown(game).1;
    match *input {
        Input::Pointer(Touch::Press, at, _) => at.cell(board.size()) == Some(cell),
        Input::Activate { tile } => usize::from(board.tiles()[cell]) == tile,
        Input::Push(direction) => direction == slide.direction,
        Input::Pointer(..)
        | Input::Space
        | Input::Coach(_)
        | Input::Speed(_)
        | Input::SpeedKey(_)
        | Input::UseReplay(_)
        | Input::WatchBoard(_) => false,
    }
}

pub(super) fn present(game: &Game<Sliding>, window: &ui::MainWindow) {
    let board = super::shown(game).1;
    let step = next(game).map(|(cell, slide)| {
        let (column, row) = board.size().column_and_row(cell);
        ui::NextStep {
            shown: true,
            tile: i32::from(board.tiles()[cell]),
            column: column as i32,
            row: row as i32,
            direction: super::marks::shown_direction(slide.direction),
            tiles: slide.tiles as i32,
        }
    });
    window.global::<ui::Sliding>().set_step(step.unwrap_or_default());
}
