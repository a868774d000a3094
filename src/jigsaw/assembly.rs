//! The jigsaw solver. It sees nothing but edges.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::piece::SIDES;
use super::{Edge, Piece};

/// A finished puzzle. Edges do not tell which way is up, so it may lie turned as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assembly {
    /// The number of pieces across.
    pub columns: usize,
    /// The number of pieces down.
    pub rows: usize,
    /// Every piece, in the order it was laid: a corner, the frame, and then the inside.
    pub placements: Vec<Placement>,
}

/// Where one piece goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Its index among the pieces that were given.
    pub piece: usize,
    /// The clockwise quarter turns that it needs.
    pub turns: u8,
    /// Its column, from 0.
    pub column: usize,
    /// Its row, from 0.
    pub row: usize,
}

/// Why pieces do not make a puzzle. Each number is an index among the pieces that were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AssemblyError {
    /// There is nothing to start from.
    #[error("the corner pieces are missing")]
    NoCorner,
    /// Nothing fits one of this piece's edges.
    #[error("a neighbour of piece {0} is missing")]
    Missing(usize),
    /// This piece has an edge that an earlier one has too.
    #[error("piece {0} is doubled")]
    Doubled(usize),
    /// This piece has no place in the puzzle that the others make.
    #[error("piece {0} belongs to another puzzle")]
    Foreign(usize),
}

/// Assembles pieces that come in any order and turned any way, in time linear in their number.
pub fn assemble(pieces: &[Piece]) -> Result<Assembly, AssemblyError> {
    let owners = owners_by_edge(pieces)?;
    let mut corners = pieces
        .iter()
        .enumerate()
        .filter_map(|(index, piece)| Some((index, piece.turns_to_top_left()?)));
    let (corner, turns) = corners.next().ok_or(AssemblyError::NoCorner)?;
    let first = Placement { piece: corner, turns, column: 0, row: 0 };

    let mut found = vec![None; pieces.len()];
    found[corner] = Some(first);
    // Border pieces wait on a stack, which leads round the frame. The inside waits in a queue,
    // and so closes in evenly once the frame is done.
    let (mut borders, mut insides) = (vec![first], VecDeque::new());
    let mut placements = Vec::with_capacity(pieces.len());
    while let Some(laid) = borders.pop().or_else(|| insides.pop_front()) {
        placements.push(laid);
        for (side, edge) in
            pieces[laid.piece].turned(laid.turns).edges.into_iter().enumerate().rev()
        {
            let Some(wanted) = edge.complement() else { continue };
            let &owner = owners.get(&wanted).ok_or(AssemblyError::Missing(laid.piece))?;
            let piece = owner as usize / 4;
            let next = beside(laid, side, piece, owner as usize % 4)
                .ok_or(AssemblyError::Foreign(piece))?;
            match found[piece].replace(next) {
                None if pieces[piece].is_border() => borders.push(next),
                None => insides.push_back(next),
                Some(earlier) if earlier == next => {}
                Some(_) => return Err(AssemblyError::Foreign(piece)),
            }
        }
    }
    match found.iter().position(Option::is_none) {
        Some(left_over) => Err(AssemblyError::Foreign(left_over)),
        None => rectangle(pieces, placements),
    }
}

/// For each edge that is not flat: four times its piece's index, plus its side.
fn owners_by_edge(pieces: &[Piece]) -> Result<FxHashMap<Edge, u32>, AssemblyError> {
    let mut owners = FxHashMap::with_capacity_and_hasher(4 * pieces.len(), Default::default());
    for (owner, edge) in (0..).zip(pieces.iter().flat_map(|piece| piece.edges)) {
        if edge != Edge::Flat && owners.insert(edge, owner).is_some() {
            return Err(AssemblyError::Doubled(owner as usize / 4));
        }
    }
    Ok(owners)
}

/// Lays `piece` on one side of `laid`, turned so that its `own_side` faces back.
fn beside(laid: Placement, side: usize, piece: usize, own_side: usize) -> Option<Placement> {
    Some(Placement {
        piece,
        turns: ((side + 6 - own_side) % 4) as u8,
        column: laid.column.checked_add_signed(SIDES[side].0)?,
        row: laid.row.checked_add_signed(SIDES[side].1)?,
    })
}

/// Pieces can all interlock and still be no puzzle: each cell must be filled once, and the flat
/// edges must be the border.
fn rectangle(pieces: &[Piece], placements: Vec<Placement>) -> Result<Assembly, AssemblyError> {
    let columns = placements.iter().map(|laid| laid.column + 1).max().unwrap_or(0);
    let rows = placements.iter().map(|laid| laid.row + 1).max().unwrap_or(0);
    let mut filled = vec![false; placements.len()];
    for &Placement { piece, turns, column, row } in &placements {
        let on_border = [row == 0, column + 1 == columns, row + 1 == rows, column == 0];
        let flat = pieces[piece].turned(turns).edges.map(|edge| edge == Edge::Flat);
        match filled.get_mut(row * columns + column) {
            Some(cell @ false) if flat == on_border => *cell = true,
            _ => return Err(AssemblyError::Foreign(piece)),
        }
    }
    Ok(Assembly { columns, rows, placements })
}
