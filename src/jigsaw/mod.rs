//! The jigsaw: cutting interlocking pieces, and assembling them from their shapes alone.
//!
//! ```
//! use slidesaw::jigsaw::{Cut, assemble};
//!
//! let cut = Cut::new(6, 4, 1.5, 7)?;
//! let assembly = assemble(&cut.shuffled(1))?;
//! assert_eq!(assembly.columns * assembly.rows, 24);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod arranging;
mod assembly;
mod cut;
mod edge;
mod floor;
pub(crate) mod geometry;
pub(crate) mod group;
mod layout;
mod matching;
mod outline;
mod piece;
pub(crate) mod plan;
pub(crate) mod sorting;
pub(crate) mod table;
pub(crate) mod tiling;
pub(crate) mod tray;

pub use assembly::{Assembly, AssemblyError, Placement, assemble};
pub(crate) use cut::PIECE_COUNTS;
pub use cut::{Cut, CutError};
pub use edge::Edge;
pub(crate) use layout::{USUAL_ASPECT, spread_aspect};
pub use outline::Outline;
pub use piece::Piece;
