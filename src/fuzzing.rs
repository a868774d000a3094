//! What the targets in `fuzz/` call: each reader, and then some use of whatever it accepts.

use crate::jigsaw::geometry::point;
use crate::sliding::{Board, Moves};
use crate::{jigsaw, sliding};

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

/// A saved game that is accepted must be playable.
pub fn saved_game(bytes: &[u8]) {
    if let Ok(mut game) = serde_json::from_slice::<sliding::game::Game>(bytes) {
        while game.redo().is_some() {}
        while game.undo().is_some() {}
        game.puzzle().is_solvable();
        game.board().tiles().iter().for_each(|&tile| drop(game.puzzle().label(tile)));
        serde_json::to_string(&game).expect("a game can be saved");
    }
    if let Ok(mut game) = serde_json::from_slice::<jigsaw::game::Game>(bytes) {
        game.redo();
        game.undo();
        game.undo();
        game.shift(&[1], point(1.0, 1.0), 0.3);
        game.turn(&[0], 0.3);
        game.gather();
        game.keep_computer_moves(
            &jigsaw::plan::moves(game.table()).expect("a cut can be assembled"),
        );
        serde_json::to_string(&game).expect("a game can be saved");
    }
}
