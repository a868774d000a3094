//! The stages of a solve by grids, of which one is in hand: sorting an area in two, or solving one.

use slidesaw_rules::sliding::phase::{Area, Cut};
use slidesaw_rules::sliding::{Board, Size};

/// An area is parted while a side has at least so many cells.
const PARTED_SIDE: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Sort([Area; 2]),
    Solve(Area),
}

#[derive(Default)]
pub(super) struct Stages {
    /// The start of the board, and the moves on it, when it was last seen.
    seen: Option<(Board, usize)>,
    all: Vec<Stage>,
    in_hand: usize,
    /// Whether the player has gone back to one that is done, which then stays until it is done anew.
    is_revisited: bool,
}

impl Stage {
    fn is_done(self, board: &Board) -> bool {
        match self {
            Self::Sort([first, second]) => first.count_strays(second, board) == 0,
            Self::Solve(area) => area.count_home(board) == area.size.cells(),
        }
    }
}

impl Stages {
    /// The stage in hand, once `made` moves have led from `start` to `board`.
    pub(super) fn follow(&mut self, start: &Board, board: &Board, made: usize) -> Stage {
        match &mut self.seen {
            Some((known, seen)) if known == start && *seen <= made => *seen = made,
            _ => {
                *self = Self {
                    seen: Some((start.clone(), made)),
                    all: stages(start.size()),
                    ..Self::default()
                }
            }
        }
        self.is_revisited &= self.all[self.in_hand].is_done(board);
        while !self.is_revisited
            && self.in_hand + 1 < self.all.len()
            && self.all[self.in_hand].is_done(board)
        {
            self.in_hand += 1;
        }
        self.all[self.in_hand]
    }

    pub(super) fn step(&mut self, by: isize) {
        self.in_hand = self.in_hand.saturating_add_signed(by).min(self.all.len().saturating_sub(1));
        self.is_revisited = true;
    }
}

/// The longer side is halved, and of two alike the height.
fn stages(size: Size) -> Vec<Stage> {
    let (mut stages, mut waiting) = (Vec::new(), vec![Area::whole(size)]);
    while let Some(area) = waiting.pop() {
        let (width, height) = (area.size.width(), area.size.height());
        let cut = if height >= width {
            Cut::Rows(height.div_ceil(2))
        } else {
            Cut::Columns(width.div_ceil(2))
        };
        let parts = area.parts(cut).filter(|_| width.max(height) >= PARTED_SIDE);
        stages.push(parts.map_or(Stage::Solve(area), Stage::Sort));
        waiting.extend(parts.into_iter().flatten().rev());
    }
    stages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_20x20_is_halved_down_to_sixteen_5x5s() {
        let solved = stages("20".parse().unwrap()).into_iter().filter_map(|stage| match stage {
            Stage::Solve(area) => Some(area.size.to_string()),
            Stage::Sort(_) => None,
        });
        assert_eq!(solved.collect::<Vec<_>>(), ["5x5"; 16]);
    }

    #[test]
    fn the_stage_goes_on_when_it_is_done_and_stays_where_the_player_steps() {
        let size = "8".parse().unwrap();
        let (all, mut stages) = (stages(size), Stages::default());
        let sorted = Board::solved(size).swapped(0, 7);
        let start = sorted.swapped(1, 40);
        assert_eq!(stages.follow(&start, &start, 0), all[0]);
        assert_eq!(stages.follow(&start, &sorted, 1), all[1]);
        assert_eq!(stages.follow(&start, &start, 2), all[1]);
        stages.step(-1);
        assert_eq!(stages.follow(&start, &sorted, 3), all[0]);
        assert_eq!(stages.follow(&start, &start, 4), all[0]);
        assert_eq!(stages.follow(&start, &Board::solved(size), 5), all[6]);
        assert_eq!(stages.follow(&start, &start, 0), all[0]);
    }
}
