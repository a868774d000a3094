//! What is pointed out on the board: a hint, the method's step, and the tiles that are home.

use slidesaw_rules::sliding::Direction;
use slidesaw_solver::method::{Aim, Stage, Step};
use slint::SharedString;

use crate::app::context::Context;
use crate::app::models::Rows;
use crate::app::ui::{self, MarkKind, Phrase};
use crate::game::sliding::{Hint, Sliding};
use crate::game::{Game, Race, Rules};

#[derive(Default)]
pub(super) struct Marks {
    /// Whether a hint also marks the tile that its moves are for.
    pub shows_aim: bool,
    rows: Rows<ui::Mark>,
}

impl Marks {
    pub(super) fn present(
        &self,
        game: &Game<Sliding>,
        is_learning: bool,
        context: &Context,
        view: &ui::Sliding,
    ) {
        let Context { words, settings, .. } = context;
        let (puzzle, board) = super::shown(game);
        let size = board.size();
        let mut marks = Vec::new();
        let mut sentences = Vec::new();
        let is_blind = game.state().race().is_some_and(Race::is_blind);
        if settings.marks_home && !is_blind && !puzzle.is_solved_by(board) {
            marks.extend(puzzle.home_cells(board).map(|cell| (MarkKind::Home, cell)));
        }

        let is_on_board = game.takes_moves() || game.is_demonstrating();
        let wants_step =
            is_learning || self.shows_aim && matches!(game.hint(), Some(Hint::Step(_)));
        if let Some(guide) = game.state().guide().filter(|_| is_on_board && wants_step)
            && let Some(step) = guide.step()
        {
            let cells = board.cells_by_tile();
            // A parked tile only waits.
            let count = if step.aim == Aim::Turn { step.errands.len() } else { 1 };
            for &errand in &step.errands[..count] {
                let tile = guide.tile(errand);
                let (column, row) = size.column_and_row(errand.target);
                marks.extend([
                    (MarkKind::Target, errand.target),
                    (MarkKind::Tile, cells[usize::from(tile)]),
                ]);
                sentences.push(
                    words.fill(Phrase::Errand, &[&puzzle.label(tile), &(row + 1), &(column + 1)]),
                );
            }
        }

        let hint = game.hint().filter(|_| game.takes_moves());
        let step = super::steps::next(game).map(|(cell, slide)| (cell, slide.direction));
        let mut arrow = ui::Hint::default();
        if let Some((cell, direction)) = hint.and_then(|hint| game.state().next_move(hint)).or(step)
        {
            let (column, row) = size.column_and_row(cell);
            arrow = ui::Hint {
                shown: true,
                column: column as i32,
                row: row as i32,
                direction: shown_direction(direction),
            };
            sentences.push(words.fill(Phrase::NextMove, &[&puzzle.label(board.tiles()[cell])]));
        }
        view.set_hint(arrow);
        view.set_marks_in_words(sentences.join(" ").into());
        view.set_marks(self.rows.show(marks.into_iter().map(|(kind, cell)| {
            let (column, row) = size.column_and_row(cell);
            ui::Mark { kind, column: column as i32, row: row as i32 }
        })));
    }

    /// The hint in a few words.
    pub(super) fn hint_caption(
        &self,
        game: &Game<Sliding>,
        context: &Context,
    ) -> Option<SharedString> {
        let state = game.state();
        let hint = game.hint().filter(|&hint| state.next_move(hint).is_some())?;
        Some(context.words.say(match hint {
            Hint::Move(_) => Phrase::HintTile,
            Hint::Step(_) if !self.shows_aim => Phrase::HintTileAndWhy,
            Hint::Step(_) if state.guide()?.step()?.aim == Aim::Turn => Phrase::HintTurn,
            Hint::Step(_) => Phrase::HintAim,
        }))
    }
}

pub(super) fn aim(step: &Step) -> Phrase {
    let pick = |of_row, of_column| {
        if matches!(step.stage, Stage::RowEnd { .. }) { of_row } else { of_column }
    };
    match step.aim {
        Aim::Place => Phrase::AimPlace,
        Aim::Park => pick(Phrase::AimParkRow, Phrase::AimParkColumn),
        Aim::Follow => pick(Phrase::AimFollowRow, Phrase::AimFollowColumn),
        Aim::Free => pick(Phrase::AimFreeRow, Phrase::AimFreeColumn),
        Aim::Turn if step.stage == Stage::Corner => Phrase::AimCorner,
        Aim::Turn => pick(Phrase::AimTurnRow, Phrase::AimTurnColumn),
    }
}

pub(super) fn shown_direction(direction: Direction) -> ui::Direction {
    match direction {
        Direction::Up => ui::Direction::Up,
        Direction::Left => ui::Direction::Left,
        Direction::Down => ui::Direction::Down,
        Direction::Right => ui::Direction::Right,
    }
}
