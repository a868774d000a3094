//! Help for a jigsaw in play: the solver's assembly as moves on the table, and hints.

use super::geometry::Pose;
use super::table::Table;
use super::{AssemblyError, Placement, assemble};

/// Where each group goes, named by its leader, in the order that the solver lays them. The
/// picture ends upright in the work area.
pub(crate) fn moves(table: &Table) -> Result<Vec<(usize, Pose)>, AssemblyError> {
    let cut = table.cut();
    let dealt = cut.deal(cut.seed());
    let assembly = assemble(&cut.shuffled(cut.seed()))?;
    let mut planned = vec![false; dealt.len()];
    let mut moves = Vec::new();
    // Only the picture tells which way is up: the first piece's turn is the whole assembly's.
    let turns_of = |laid: &Placement| (dealt[laid.piece].1 + laid.turns) % 4;
    let askew = assembly.placements.first().map_or(0, turns_of);
    for laid in &assembly.placements {
        let piece = dealt[laid.piece].0;
        let (from_right, from_bottom) =
            (assembly.columns - 1 - laid.column, assembly.rows - 1 - laid.row);
        let (column, row) = [
            (laid.column, laid.row),
            (laid.row, from_right),
            (from_right, from_bottom),
            (from_bottom, laid.column),
        ][usize::from(askew)];
        let leader = table.group(piece).leader();
        if !std::mem::replace(&mut planned[leader], true) {
            let cell = cut.centre(row * cut.columns() + column);
            moves
                .push((leader, Pose::placing(cut.centre(piece), cell, turns_of(laid) + 4 - askew)));
        }
    }
    Ok(moves)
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
