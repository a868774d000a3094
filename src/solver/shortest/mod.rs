//! Proven shortest solutions on boards of up to 16 cells: IDA* over additive pattern databases.
//!
//! The tiles are split into patterns. A pattern's [table](pattern) tells how many moves its own
//! tiles need, so the sum over the patterns never overestimates. Two ideas keep the tables small
//! and quick to make: an entry is one bit, and the [build](build) handles 24 entries at a time.

mod build;
mod cache;
mod detours;
mod library;
mod order;
mod pattern;
mod search;
mod tables;
mod zones;

pub(super) use library::Library;
pub(super) use search::search;
