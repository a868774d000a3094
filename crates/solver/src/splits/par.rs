//! The solver's moves for a split: from where the player began it, and with the same aim.

use std::time::Duration;

use rustc_hash::FxHashSet;
use slidesaw_rules::sliding::phase::{Aim, Area, Cut};
use slidesaw_rules::sliding::{Board, Direction, Size};
use slidesaw_rules::{Cancel, SeededRandom};
use twox_hash::XxHash3_64;

use super::{Split, after};
use crate::line_by_line::{self, Line};
use crate::mover::Mover;
use crate::task::Task;
use crate::{Limits, Solver};

/// The search for one line or one sorting keeps about this many positions.
const EFFORT: usize = 600_000;
const LEAST_WIDTH: usize = 12;
/// A beam that has gained nothing for so many moves, and time to cross the area, is stuck.
const PATIENCE: usize = 20;
const WIDEST_BEAM: usize = 5000;
/// It gives up after so many moves for each step that the tiles have to go.
const MOST_MOVES_A_STEP: usize = 8;
/// A tile's step is worth about so many of the gap's.
const WEIGHT_OF_A_STEP: usize = 2;
const TIME_FOR_A_PART: Duration = Duration::from_millis(300);

/// Where a tile is to go. Tiles with the same target can take each other's place.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Cell(usize),
    /// The first or the second side of a cut.
    Side(Cut, bool),
}

impl Split {
    /// The fewest that were found, and never more than the player's. `None` if it is cancelled.
    pub fn par(
        &self,
        start: &Board,
        moves: &[Direction],
        solver: &Solver,
        cancel: &Cancel,
    ) -> Option<usize> {
        let board = after(start, &moves[..self.moves.start]);
        let (area, own) = (self.area, self.moves.len());
        let (width, inward) = (area.size.width(), area.board.width());
        let row =
            |skipped| Line { cells: area.cells().take(width).skip(skipped).collect(), inward };
        let column = || Line { cells: area.cells().step_by(width).collect(), inward: 1 };
        let lines = match self.aim {
            Aim::Row => vec![row(0)],
            Aim::Column => vec![column()],
            Aim::Fringe => vec![column(), row(1)],
            Aim::Sort(cut) => {
                return fewest_moves(&board, area, &sides(&board, area, cut), own, cancel);
            }
            Aim::Part | Aim::Rest => {
                let end = after(&board, &moves[self.moves.clone()]);
                let best = solver.solve(
                    &board,
                    &end,
                    &Limits::within(TIME_FOR_A_PART).cancelled_by(cancel),
                );
                return Some(best.ok()?.moves.len().min(own));
            }
        };
        // A drill from a damaged file need not be solved outside its corner.
        if Area::whole(area.board).count_home(&board) - area.count_home(&board)
            < area.board.cells() - area.size.cells()
            || !board.can_reach(&Board::solved(area.board))
        {
            return Some(own);
        }
        let task = Task::new(&board, &Board::solved(area.board));
        let mut mover = Mover::new(&task);
        (0..area.board.cells()).for_each(|cell| mover.locked[cell] = !area.contains(cell));
        let cells = mover.cells.clone();
        lines.iter().for_each(|line| line_by_line::finish_line(&mut mover, line));
        let homes = lines.into_iter().flat_map(|line| line.cells);
        let tiles: Vec<_> = homes.map(|home| (cells[home], Target::Cell(home))).collect();
        fewest_moves(&board, area, &tiles, mover.moves.len().min(own), cancel)
    }
}

/// The cell of each tile in the area that belongs in it, and the side to which it belongs.
fn sides(board: &Board, area: Area, cut: Cut) -> Vec<(usize, Target)> {
    let side = |cell: usize| {
        let home =
            usize::from(board.tiles()[cell]).checked_sub(1).filter(|&home| area.contains(home))?;
        Some((cell, Target::Side(cut, area.parts(cut)?[1].contains(home))))
    };
    area.cells().filter_map(side).collect()
}

impl Target {
    /// In moves of the tile.
    fn distance(self, cell: usize, area: Area) -> usize {
        let (column, row) = area.board.column_and_row(cell);
        let (place, edge, is_second) = match self {
            Self::Cell(home) => return area.board.distance(home, cell),
            Self::Side(Cut::Rows(rows), is_second) => (row, area.top + rows, is_second),
            Self::Side(Cut::Columns(columns), is_second) => {
                (column, area.left + columns, is_second)
            }
        };
        if is_second { edge.saturating_sub(place) } else { (place + 1).saturating_sub(edge) }
    }
}

/// A position of the search: for each cell, which target its tile has, counted from 1.
#[derive(Clone)]
struct Node {
    cells: Vec<u16>,
    gap: usize,
    /// The tiles' distances from their targets, added up.
    way: usize,
    digest: u64,
}

/// The tiles that matter, as the distance of each target from each cell.
struct Wanted {
    size: Size,
    /// The first is for the tiles that may go anywhere.
    distances: Vec<Vec<u8>>,
    /// Whether each cell lies beyond the cut, if there is one.
    sides: Vec<bool>,
}

impl Wanted {
    /// With the position that the search begins from.
    fn of(board: &Board, area: Area, tiles: &[(usize, Target)]) -> (Self, Node) {
        let (size, mut targets) = (area.board, Vec::new());
        let mut start = Node { cells: vec![0; size.cells()], gap: board.gap(), way: 0, digest: 0 };
        for &(cell, target) in tiles {
            let known = targets.iter().position(|&it| it == target);
            start.cells[cell] = 1 + known.unwrap_or(targets.len()) as u16;
            targets.extend(known.is_none().then_some(target));
            start.way += target.distance(cell, area);
        }
        let of_target = |target: Target| {
            (0..size.cells()).map(|cell| target.distance(cell, area) as u8).collect()
        };
        let is_beyond = |cell| matches!(targets.first(), Some(&Target::Side(cut, _)) if Target::Side(cut, true).distance(cell, area) == 0);
        let sides = (0..size.cells()).map(is_beyond).collect();
        let distances =
            [vec![0; size.cells()]].into_iter().chain(targets.into_iter().map(of_target));
        (Self { size, distances: distances.collect(), sides }, start)
    }

    fn distance(&self, kind: u16, cell: usize) -> usize {
        self.distances[usize::from(kind)][cell].into()
    }

    /// The way and the digest after the tile in `source` has slid. Only those, since few children are kept.
    fn after(&self, node: &Node, source: usize) -> (usize, u64) {
        let kind = node.cells[source];
        let mark = |kind: u16, cell: usize| {
            XxHash3_64::oneshot_with_seed(cell as u64, &kind.to_le_bytes())
        };
        let moved = |kind| mark(kind, source) ^ mark(kind, node.gap);
        (
            node.way + self.distance(kind, node.gap) - self.distance(kind, source),
            node.digest ^ moved(kind) ^ moved(u16::MAX),
        )
    }

    fn child(&self, parent: &Node, source: usize) -> Node {
        let ((way, digest), mut cells) = (self.after(parent, source), parent.cells.clone());
        cells.swap(parent.gap, source);
        Node { cells, gap: source, way, digest }
    }

    /// A beam search for as long as it gains. It gives its best position, and the moves to that.
    fn descend(
        &self,
        start: Node,
        area: Area,
        width: usize,
        cancel: &Cancel,
    ) -> Option<(Node, usize)> {
        let patience = PATIENCE + area.size.width() + area.size.height();
        let mut seen = FxHashSet::from_iter([start.digest]);
        let (mut beam, mut best) = (vec![start.clone()], (start, 0));
        for depth in 1.. {
            if cancel.is_cancelled() {
                return None;
            } else if best.0.way == 0 || depth > best.1 + patience {
                break;
            }
            let mut children = Vec::new();
            for node in &beam {
                // What is finished stays so, but the gap may have yet to come from there.
                let sources = self.size.moves_into(node.gap).map(|(_, source)| source);
                for source in
                    sources.filter(|&source| area.contains(source) || !area.contains(node.gap))
                {
                    let (way, digest) = self.after(node, source);
                    if seen.insert(digest) {
                        let cost = if way == 0 {
                            0
                        } else {
                            WEIGHT_OF_A_STEP * way + self.nearest(node, source)
                        };
                        children.push((cost, digest, source, node));
                    }
                }
            }
            if children.len() > width {
                children.select_nth_unstable_by_key(width, |&(cost, digest, ..)| (cost, digest));
                // Another way may lead there later, and be the only one.
                children.drain(width..).for_each(|(_, digest, ..)| _ = seen.remove(&digest));
            }
            beam = children
                .into_iter()
                .map(|(.., source, parent)| self.child(parent, source))
                .collect();
            if let Some(node) =
                beam.iter().min_by_key(|node| node.way).filter(|node| node.way < best.0.way)
            {
                best = (node.clone(), depth);
            }
        }
        Some(best)
    }

    /// How far the gap then is from the nearest cell into which a tile would slide toward its target.
    /// One across the cut is of no use, since getting there pulls another tile over.
    fn nearest(&self, node: &Node, gap: usize) -> usize {
        let (width, height) = (self.size.width() as isize, self.size.height() as isize);
        let (column, row) = self.size.column_and_row(gap);
        let is_useful = |right: isize, down: isize| {
            let (column, row) = (column as isize + right, row as isize + down);
            let cell = (row * width + column) as usize;
            let gains = |from: usize| {
                let kind = node.cells[if from == node.gap { gap } else { from }];
                from != gap && self.distance(kind, cell) < self.distance(kind, from)
            };
            (0..width).contains(&column)
                && (0..height).contains(&row)
                && self.sides[cell] == self.sides[gap]
                && (column > 0 && gains(cell - 1)
                    || column + 1 < width && gains(cell + 1)
                    || row > 0 && gains(cell - width as usize)
                    || row + 1 < height && gains(cell + width as usize))
        };
        let has_one = |&far: &isize| {
            (-far..=far).any(|right| {
                is_useful(right, far - right.abs()) || is_useful(right, right.abs() - far)
            })
        };
        (0..width + height).find(has_one).unwrap_or(width + height) as usize
    }
}

/// The fewest moves found that bring `tiles` to their targets and mind no others, or else `known`.
fn fewest_moves(
    board: &Board,
    area: Area,
    tiles: &[(usize, Target)],
    known: usize,
    cancel: &Cancel,
) -> Option<usize> {
    let (wanted, mut node) = Wanted::of(board, area, tiles);
    let most = known.min(MOST_MOVES_A_STEP * (node.way + area.board.width() + area.board.height()));
    let width = (EFFORT / most.max(1)).clamp(LEAST_WIDTH, WIDEST_BEAM);
    let (mut made, mut random) = (0, SeededRandom::new(0));
    while made < most {
        let (best, moves) = wanted.descend(node, area, width, cancel)?;
        (node, made) = (best, made + moves);
        let Some(&(_, Target::Side(cut, _))) = tiles.first().filter(|_| node.way > 0) else {
            return Some(if node.way == 0 { made.min(known) } else { known });
        };
        // The gap has buried itself behind a band of strays. From the cut it can always go on.
        let edge: Vec<_> = area
            .cells()
            .filter(|&cell| Target::Side(cut, true).distance(cell, area) == 1)
            .collect();
        let aim = edge[random.below(edge.len())];
        while let Some(source) = area
            .board
            .moves_into(node.gap)
            .map(|it| it.1)
            .find(|&it| area.board.distance(it, aim) < area.board.distance(node.gap, aim))
        {
            (node, made) = (wanted.child(&node, source), made + 1);
        }
        made += usize::from(moves == 0);
    }
    Some(known)
}
