//! What the targets in `fuzz/` call: each reader, and then some use of whatever it accepts.

use crate::Cancel;
use crate::game::jigsaw::Move;
use crate::game::{AnyPosition, Control, Event, Game, Rules};
use crate::jigsaw::geometry::point;
use crate::sliding::solve::Solve;
use crate::sliding::{Board, Moves};
use crate::solver::Solver;

/// A position that is accepted must survive being written and read again.
pub fn position(text: &str) {
    for size in [None, "3x2".parse().ok()] {
        if let Ok(board) = Board::parse(text, size) {
            assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
            board.can_reach(&Board::solved(board.size()));
        }
    }
}

/// So must moves that a board allows.
pub fn moves(text: &str) {
    if let Ok(moves) = text.parse::<Moves>()
        && Board::solved("50".parse().expect("a size")).apply(&moves).is_ok()
    {
        assert_eq!(moves.to_string().parse(), Ok(moves));
    }
}

/// And so must a solve, as text and as a link.
pub fn solve(text: &str) {
    if let Ok(solve) = Solve::parse(text) {
        crate::solver::splits::of(&solve.puzzle.start, &solve.moves);
        assert_eq!(Solve::parse(&solve.to_link(1)), Ok(solve));
    }
}

/// A saved game that is accepted must be playable.
pub fn saved_game(bytes: &[u8]) {
    match serde_json::from_slice(bytes) {
        Ok(AnyPosition::Sliding(position)) => {
            let game = wind(Game::resume(position));
            let state = game.state();
            state.is_solvable();
            state.board().tiles().iter().for_each(|&tile| drop(state.puzzle().label(tile)));
        }
        Ok(AnyPosition::Jigsaw(position)) => {
            let mut game = wind(Game::resume(position));
            game.play(Move::Shift { pieces: vec![1], by: point(1.0, 1.0), snap: 0.3 });
            game.play(Move::Turn { pieces: vec![0], snap: 0.3 });
            game.play(Move::AddTray { name: String::new(), pieces: vec![2] });
            game.play(Move::Gather { pieces: vec![0, 1, 2] });
            game.toggle_auto_solve();
            for event in game.take_events() {
                if let Event::Search(search) = event {
                    game.take_answer(search(&Solver::in_memory(), &Cancel::default()));
                }
            }
            game.control(Control::Seek { step: usize::MAX });
            game.stop();
            wind(game);
        }
        Err(_) => {}
    }
}

/// Goes through all of a game's history.
fn wind<R: Rules>(mut game: Game<R>) -> Game<R> {
    while game.can_redo() {
        game.redo();
    }
    game.replay();
    game.stop();
    while game.can_undo() {
        game.undo();
    }
    serde_json::to_string(game.saved()).expect("a game can be saved");
    game
}
