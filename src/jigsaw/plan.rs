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

/// Two pieces that join: one in the largest group, and a neighbour, of the frame if possible.
pub(crate) fn hint(table: &Table) -> Option<[usize; 2]> {
    let (cut, largest) = (table.cut(), table.groups().first()?);
    (largest.pieces.iter())
        .flat_map(|&piece| cut.neighbours(piece).map(move |neighbour| [piece, neighbour]))
        .filter(|&[_, neighbour]| table.group(neighbour).leader() != largest.leader())
        .min_by_key(|&[_, neighbour]| !cut.pieces()[neighbour].is_border())
}
