//! What the window asks of the solver and of the readers of pictures, and what other requests share.
//! A game's own search is with its rules, in `game`, and what a view draws is with that view.

mod course;
mod cutting;
mod export;
mod lab;
mod pictures;
mod review;
#[cfg(test)]
mod tests;
mod typed;
mod with_pixels;

pub(crate) use course::{AuditHeuristic, CourseError, MarkAnswers, PositionList, Unmarked};
pub(crate) use cutting::MakeCut;
pub(crate) use export::{Destination, Document, WriteFile};
pub(crate) use lab::{CompareSearches, LabReport, PrepareHeuristic, RecordSearches};
pub(crate) use pictures::{BoardRead, ReadBoard, Restore};
pub(crate) use review::{Analyse, Analysis, CountShortest, FindSplitPars, MeasureDistances};
pub(crate) use typed::ReadTyped;
pub(crate) use with_pixels::WithPixels;
