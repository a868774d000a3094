//! The rules of the sliding puzzle and its notation.

pub mod average;
mod board;
pub mod lesson;
mod metric;
pub mod mode;
mod moves;
mod notation;
pub mod phase;
pub mod plan;
pub mod puzzle;
pub mod replay;
mod shuffle;
mod size;
pub mod solve;
pub mod typed;

pub use board::{Board, IllegalMove, Parity};
pub use metric::Metric;
pub use moves::Slide;
pub use moves::{Direction, Moves, MovesError};
pub use notation::PositionError;
pub use notation::{
    MAX_TEXT_BYTES, as_cells, read_list, split_goal, tiles_for_gap, without_comments,
};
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
serde_as_text!(Board, Moves, Size, mode::Mode, phase::Phase);
