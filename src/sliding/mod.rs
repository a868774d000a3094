//! The rules of the sliding puzzle and its notation.
//!
//! ```
//! use slidesaw::sliding::{Board, Moves};
//!
//! let mut board = Board::solved("3x3".parse()?);
//! let moves: Moves = "R2D".parse()?;
//! board.apply(&moves)?;
//! assert_eq!(board.to_string(), "1 2 3/0 5 6/4 7 8");
//! assert_eq!(moves.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub(crate) mod lesson;
mod metric;
mod moves;
mod notation;
pub(crate) mod plan;
pub(crate) mod puzzle;
mod shuffle;
mod size;
pub(crate) mod solve;

pub use board::{Board, IllegalMove, Parity};
pub use metric::Metric;
pub(crate) use moves::Slide;
pub use moves::{Direction, Moves, MovesError};
pub use notation::PositionError;
pub(crate) use notation::{MAX_TEXT_BYTES, read_list, without_comments};
pub use shuffle::Shuffles;
pub use size::{Size, SizeError};

/// Stores a type as its notation.
macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
serde_as_text!(Board, Moves, Size);
