//! The splits of a solve by grids: an area's tiles are sorted into two parts, and each part is then
//! sorted again or solved. Players leave a tile or two for later, so nothing here waits for them all.

use std::ops::Range;

use slidesaw_rules::sliding::phase::{Aim, Area, Cut};
use slidesaw_rules::sliding::{Board, Direction};

use super::{Split, after};

/// A narrower part gets its own tiles by chance, or by being solved line by line.
const NARROWEST: usize = 3;
/// A sorted part may have one stray in so many cells.
const CELLS_TO_A_STRAY: usize = 25;
/// A finished part may lack so many tiles: the gap's, and two that have to change places.
const LEFT_FOR_LATER: usize = 3;

/// `None` if the board was not sorted first.
pub(super) fn splits(start: &Board, moves: &[Direction]) -> Option<Vec<Split>> {
    let mut splits = Vec::new();
    add_splits(Area::whole(start.size()), start, moves, 0..moves.len(), &mut splits);
    (splits.len() > 1).then_some(splits)
}

/// `board` is as it stood before the moves in `range`.
fn add_splits(
    area: Area,
    board: &Board,
    moves: &[Direction],
    range: Range<usize>,
    splits: &mut Vec<Split>,
) {
    let Some((cut, mut parts, length)) = sorting(area, board, &moves[range.clone()]) else {
        return splits.push(Split { aim: Aim::Part, area, moves: range });
    };
    let sorted = range.start + length;
    splits.push(Split { aim: Aim::Sort(cut), area, moves: range.start..sorted });
    let (board, rest) = (after(board, &moves[range.start..sorted]), &moves[sorted..range.end]);
    let lengths = parts.map(|part| finishing(part, &board, rest));
    if lengths[1] < lengths[0] {
        parts.reverse();
    }
    let middle = sorted + lengths[0].min(lengths[1]);
    add_splits(parts[0], &board, moves, sorted..middle, splits);
    add_splits(parts[1], &after(&board, &moves[sorted..middle]), moves, middle..range.end, splits);
}

/// A count about the board, after no move and after each. `weigh` gets a tile's home and its cell.
fn counts<'a>(
    board: &Board,
    moves: &'a [Direction],
    weigh: impl Fn(usize, usize) -> bool + 'a,
) -> impl Iterator<Item = usize> + 'a {
    let weight = move |tile: u16, cell| usize::from(tile > 0 && weigh(usize::from(tile) - 1, cell));
    let first = (0..).zip(board.tiles()).map(|(cell, &tile)| weight(tile, cell)).sum();
    let later = moves.iter().scan((board.clone(), first), move |(board, count), &direction| {
        let to = board.gap();
        board.follow([direction]);
        *count = *count + weight(board.tiles()[to], to) - weight(board.tiles()[to], board.gap());
        Some(*count)
    });
    std::iter::once(first).chain(later)
}

/// The first cut by which the tiles were sorted while few were home, and after how many moves.
fn sorting(area: Area, board: &Board, moves: &[Direction]) -> Option<(Cut, [Area; 2], usize)> {
    let places = |side: usize| NARROWEST..=side.saturating_sub(NARROWEST);
    let cuts = places(area.size.height())
        .map(Cut::Rows)
        .chain(places(area.size.width()).map(Cut::Columns));
    let sorted = cuts.filter_map(|cut| {
        let parts @ [first, second] = area.parts(cut)?;
        let strays =
            counts(board, moves, |home, cell| first.contains(cell) && second.contains(home));
        let [own, other] = parts.map(|part| {
            let home = counts(board, moves, move |home, cell| home == cell && part.contains(cell));
            home.map(move |home| 3 * home < part.size.cells())
        });
        let early = strays
            .zip(own.zip(other))
            .take_while(|&(_, are_few_home)| are_few_home == (true, true));
        let (length, (strays, _)) = early.enumerate().min_by_key(|&(_, (strays, _))| strays)?;
        let smaller = first.size.cells().min(second.size.cells());
        (strays <= smaller / CELLS_TO_A_STRAY).then_some((cut, parts, length))
    });
    sorted.min_by_key(|&(.., length)| length)
}

/// After how many moves a part was as finished as it got before the player turned to another.
fn finishing(part: Area, board: &Board, moves: &[Direction]) -> usize {
    // The last tiles take about so many moves to bring in.
    let patience = 4 * (part.size.width() + part.size.height());
    let mut best = None;
    for (length, home) in
        counts(board, moves, |home, cell| home == cell && part.contains(cell)).enumerate()
    {
        match best {
            Some((_, since)) if length > since + patience => break,
            Some((most, _)) if home <= most => {}
            _ if home + LEFT_FOR_LATER >= part.size.cells() => best = Some((home, length)),
            _ => {}
        }
    }
    best.map_or(moves.len(), |(_, length)| length)
}
