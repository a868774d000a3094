//! Slidesaw turns any picture into a sliding puzzle or a jigsaw, and solves both.
//!
//! This library has the rules and the solvers: [`sliding`], [`solver`] and [`jigsaw`]. They know no
//! window, and `--no-default-features` builds them without one.

// Games in play are driven by the window. The default build checks that all of it is used.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod app;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(feature = "game")]
mod commons;
mod course;
#[cfg(feature = "game")]
mod cstimer;
#[cfg(feature = "game")]
mod dates;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod game;
#[cfg(feature = "game")]
mod html;
mod jobs;
#[cfg(feature = "game")]
mod link;
mod platform;
#[cfg(feature = "pictures")]
mod play;
#[cfg(feature = "pictures")]
mod render;
#[cfg(feature = "pictures")]
mod requests;
#[cfg(feature = "pictures")]
mod sent;
#[cfg(feature = "gui")]
mod sound;
mod spreadsheet;
#[cfg(feature = "pictures")]
mod store;
mod time;
#[cfg(feature = "game")]
mod together;

#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use cli::main;
pub use slidesaw_rules::Cancel;

/// The rules of the sliding puzzle and its notation.
///
/// ```
/// use slidesaw::sliding::{Board, Moves};
///
/// let mut board = Board::solved("3x3".parse()?);
/// let moves: Moves = "R2D".parse()?;
/// board.apply(&moves)?;
/// assert_eq!(board.to_string(), "1 2 3/0 5 6/4 7 8");
/// assert_eq!(moves.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod sliding {
    pub use slidesaw_rules::sliding::{
        Board, Direction, IllegalMove, Metric, Moves, MovesError, Parity, PositionError, Shuffles,
        Size, SizeError,
    };
}

/// Solvers for the sliding puzzle.
///
/// [`Solver`](solver::Solver) picks the method for the board: a proof of the shortest solution where
/// one is in reach, and otherwise the shortest that a beam search finds in the time allowed.
///
/// ```
/// use slidesaw::sliding::Board;
/// use slidesaw::solver::{Limits, Solver};
///
/// let start: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let goal = Board::solved(start.size());
/// let solution = Solver::in_memory().solve(&start, &goal, &Limits::shortest())?;
/// assert_eq!(solution.moves.len(), 31);
/// assert!(solution.is_shortest());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod solver {
    pub use slidesaw_solver::{Limits, Solution, SolveError, Solver};
}

/// The jigsaw: cutting interlocking pieces in four styles, and assembling them from their shapes
/// alone.
///
/// ```
/// use slidesaw::jigsaw::{Cut, Style, assemble};
///
/// let grid = Cut::new(6, 4, 1.5, 7)?;
/// assert_eq!(assemble(&grid.shuffled(1))?.placements.len(), 24);
///
/// let pieces = Cut::about(100, 1.5, Style::Honeycomb, 7)?.shuffled(1);
/// let first = assemble(&pieces)?.placements[0];
/// assert!(pieces[first.piece].is_border());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod jigsaw {
    pub use slidesaw_rules::jigsaw::{
        Assembly, AssemblyError, Cut, CutError, Edge, Piece, Placement, Style, assemble,
    };
}
