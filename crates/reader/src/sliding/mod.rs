//! A sliding puzzle, read from a whole screenshot or photo.
//!
//! Each place where a board may be is read, by its numbers and else by its picture. A reading is sure
//! only if no other order comes near it, and all else about it is as it is in a real puzzle.

mod beside;
mod board;
pub(crate) mod digits;
mod disguises;
mod finished;
mod light;
mod likeness;
pub(crate) mod neighbours;
mod numbered;
mod pictured;
mod search;
mod surroundings;
mod verdict;

use image::RgbImage;
use search::Search;
use serde::{Deserialize, Serialize};
use slidesaw_rules::Cancel;
use slidesaw_rules::sliding::Size;

use crate::rows::MOST_CELLS;

use crate::{Quad, Reading, Scrambled, Scrambling, UnscrambleError, fit};

/// What the player has said of a board. The rest is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clues {
    /// Roughly where its corners are.
    pub quad: Option<Quad>,
    /// Its grid.
    pub size: Option<Size>,
    /// The cell that is its gap, if the grid is given.
    pub gap: Option<usize>,
}

/// A sliding puzzle in a picture.
#[derive(Serialize, Deserialize)]
pub struct Found {
    /// Where it is.
    pub quad: Quad,
    /// Seen square on.
    pub board: Scrambled,
    /// The best guess.
    pub reading: Reading,
    /// What that rests on.
    pub basis: Basis,
    /// Whether it can be relied on.
    pub is_sure: bool,
}

/// What tells where the tiles belong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Basis {
    /// Their numbers.
    Numbers,
    /// How they fit together.
    Seams,
    /// The finished picture.
    Likeness,
}

/// A larger board is read by its seams alone, and must be given its size.
pub const MOST_COMPARED_CELLS: usize = MOST_CELLS;

/// Finds the board, and where its tiles belong. `finished` has the finished picture somewhere in it.
pub fn read_sliding(
    picture: &RgbImage,
    finished: Option<&RgbImage>,
    clues: Clues,
    cancel: &Cancel,
) -> Result<Found, UnscrambleError> {
    let gap = clues.gap.filter(|&gap| clues.size.is_some_and(|size| gap < size.cells()));
    let clues = Clues { gap, ..clues };
    if let Some(size) = clues.size.filter(|size| size.cells() > MOST_CELLS) {
        return read_large(picture, size, clues, cancel);
    }
    Search::new(picture, finished, clues, cancel).run()
}

/// Too large for the networks, so by its measured seams alone. Its gap belongs last.
fn read_large(
    picture: &RgbImage,
    size: Size,
    clues: Clues,
    cancel: &Cancel,
) -> Result<Found, UnscrambleError> {
    let quad = clues
        .quad
        .filter(|&quad| quad != Quad::WHOLE)
        .map(|quad| fit::fit(quad, picture, size, true));
    let board = match quad {
        Some(quad) => Scrambled::within(picture, quad, size)?,
        None => Scrambled::new(picture.clone(), size)?,
    };
    let gap = clues.gap.unwrap_or_else(|| board.guess_gap());
    let reading = board.read(Scrambling::Slid { gap }, cancel)?;
    let is_sure = reading.cells.iter().all(|cell| !cell.is_doubtful);
    Ok(Found { quad: quad.unwrap_or(Quad::WHOLE), board, reading, basis: Basis::Seams, is_sure })
}
