//! A small pattern database that can be shown. The solver's own are far larger, and for speed.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use slidesaw_rules::bulk;
use slidesaw_rules::sliding::{Board, Size};

use super::State;

const MOST_TILES: usize = 4;

/// No tile is in two patterns, and each counts only its own tiles' moves, so they can be added.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Patterns {
    goal: Board,
    pub all: Vec<Pattern>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Pattern {
    pub tiles: Vec<usize>,
    /// The fewest moves of its tiles that bring them and the gap home, for each way that these
    /// can lie. Without the gap it would not be consistent.
    #[serde(with = "bulk")]
    moves: Vec<u8>,
}

impl Patterns {
    /// The goal has up to 16 cells. The last are kept, since search after search wants the same.
    pub(super) fn toward(goal: &Board) -> Arc<Self> {
        static LAST: Mutex<Option<Arc<Patterns>>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|patterns| patterns.goal != *goal);
        last.get_or_insert_with(|| Self::new(goal).into()).clone()
    }

    fn new(goal: &Board) -> Self {
        let size = goal.size();
        let mut homes: Vec<_> = (0..size.cells()).filter(|&cell| cell != goal.gap()).collect();
        // Tiles in a block get in each other's way more than those in a line.
        if size.width().is_multiple_of(2) {
            homes.sort_by_key(|&cell| (cell / size.width() / 2, cell % size.width() / 2));
        }
        let pattern = |homes: &[usize]| Pattern {
            tiles: homes.iter().map(|&cell| goal.tiles()[cell].into()).collect(),
            moves: distances(size, goal.gap(), homes),
        };
        Self { goal: goal.clone(), all: homes.chunks(MOST_TILES).map(pattern).collect() }
    }

    /// What each pattern adds.
    pub(super) fn parts(&self, state: State) -> impl Iterator<Item = usize> {
        let mut cells = [0; 16];
        (0..self.goal.size().cells()).for_each(|cell| cells[state.tile(cell)] = cell);
        self.all.iter().map(move |Pattern { tiles, moves }| {
            moves[index(cells[0], tiles.iter().map(|&tile| cells[tile]))].into()
        })
    }
}

/// Four bits for each cell, and the gap's last.
fn index(gap: usize, cells: impl Iterator<Item = usize>) -> usize {
    cells.chain([gap]).fold(0, |index, cell| index << 4 | cell)
}

/// Breadth-first from the goal. Other tiles move for nothing, so those moves go to the front.
fn distances(size: Size, gap: usize, homes: &[usize]) -> Vec<u8> {
    let neighbours = |gap| size.moves_into(gap).map(|(_, cell)| cell).collect::<Vec<_>>();
    let neighbours: Vec<_> = (0..size.cells()).map(neighbours).collect();
    let mut moves = vec![u8::MAX; 16 << (4 * homes.len())];
    let mut queue = VecDeque::from([index(gap, homes.iter().copied())]);
    moves[queue[0]] = 0;
    while let Some(at) = queue.pop_front() {
        let gap = at & 15;
        for &cell in &neighbours[gap] {
            let shift =
                (1..=homes.len()).map(|tile| 4 * tile).find(|shift| at >> shift & 15 == cell);
            let next = at ^ (gap ^ cell) ^ shift.map_or(0, |shift| (gap ^ cell) << shift);
            let count = moves[at] + u8::from(shift.is_some());
            if count < moves[next] {
                moves[next] = count;
                if shift.is_some() { queue.push_back(next) } else { queue.push_front(next) }
            }
        }
    }
    // Only a board that cannot be solved has a pattern that never gets home.
    moves.into_iter().map(|count| if count == u8::MAX { 0 } else { count }).collect()
}
