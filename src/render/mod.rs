//! Tiles, pieces, the table and thumbnails as bitmaps, made for the screen's own pixels.
//!
//! Slint's software renderer starts fast and needs no GPU, but cannot scale smoothly, rotate or
//! blur. So that is done here, from plain descriptions and with no window.

mod area;
mod cardboard;
mod channels;
pub(crate) mod cloth;
pub(crate) mod compose;
pub(crate) mod diagram;
mod digits;
pub(crate) mod faces;
pub(crate) mod framing;
pub(crate) mod handout;
pub(crate) mod lines;
pub(crate) mod overview;
pub(crate) mod patches;
pub(crate) mod pieces;
pub(crate) mod table;
pub(crate) mod thumbnail;
pub(crate) mod tiles;

pub(crate) use cardboard::premultiplied;
