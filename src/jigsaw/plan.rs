//! Help for a jigsaw in play: the solver's assembly as moves on the table, and hints.

use super::geometry::Pose;
use super::matching::{Outline, assemble};
use super::table::Table;

/// One group going to its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The piece of the group that the solver came to first.
    pub piece: usize,
    pub pose: Pose,
    /// Which of its sides was found to fit a piece laid before.
    pub matched: Option<usize>,
}

/// A step for each group, in the order that the solver lays them. The picture ends upright on the
/// board.
pub(crate) fn steps(table: &Table) -> Option<Vec<Step>> {
    let cut = table.cut();
    let dealt = cut.deal(cut.seed());
    let (outlines, to_picture): (Vec<_>, Vec<_>) =
        dealt.iter().map(|&(piece, turns)| Outline::of(cut, piece, turns)).unzip();
    let assembly = assemble(&outlines)?;
    // Only the picture tells which way is up, so the first piece takes the rest to the board.
    let to_board = to_picture[assembly.first()?.piece];
    let mut is_planned = vec![false; dealt.len()];
    let steps = assembly.into_iter().map(|laid| Step {
        piece: dealt[laid.piece].0,
        pose: to_picture[laid.piece].inverse().then(laid.pose()).then(to_board),
        matched: laid.matched,
    });
    Some(
        steps
            .filter(|step| {
                !std::mem::replace(&mut is_planned[table.group(step.piece).leader()], true)
            })
            .collect(),
    )
}

/// Two pieces that join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    /// In the larger group.
    pub anchor: usize,
    pub loose: usize,
}

/// What joins the largest group next: a piece of the frame if possible.
pub(crate) fn hint(table: &Table) -> Option<Hint> {
    let joins = open_seams(table, table.groups().first()?.leader());
    let (anchor, loose) = joins.min_by_key(|&(_, other)| !table.cut().is_border(other))?;
    Some(Hint { anchor, loose })
}

/// Where the group of `piece` joins: to the largest group that it can, on the table if possible.
pub(crate) fn hint_about(table: &Table, piece: usize) -> Option<Hint> {
    let (loose, anchor) = open_seams(table, piece).max_by_key(|&(own, other)| {
        let group = table.group(other);
        (own == piece, group.pieces.len(), group.tray.is_none())
    })?;
    Some(Hint { anchor, loose })
}

/// Each piece of a group, with each of its neighbours that it is not joined to.
fn open_seams(table: &Table, piece: usize) -> impl Iterator<Item = (usize, usize)> {
    (table.group(piece).pieces.iter())
        .flat_map(|&own| table.cut().neighbours(own).map(move |other| (own, other)))
        .filter(|&(own, other)| !table.are_joined(own, other))
}
