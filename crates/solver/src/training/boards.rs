//! The boards that the networks are trained on. All come from the seed; none is a published one.

use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::{Board, Shuffles, Size};

use crate::task::Task;

/// A walk this long stands for a shuffle.
const LONGEST_WALK: usize = 400;

/// A kind of board. The numbers are the least and the most cells along a side.
#[derive(Clone, Copy)]
pub(super) enum Boards {
    Squares(usize, usize),
    /// From two to four cells across.
    Oblongs(usize, usize),
    /// Squares that a walk has disturbed.
    Walks(usize, usize),
}

impl Boards {
    /// A board at most `walk` moves from its goal.
    pub(super) fn draw(self, walk: usize, random: &mut SeededRandom) -> Task {
        let (Self::Squares(least, most) | Self::Oblongs(least, most) | Self::Walks(least, most)) =
            self;
        let side = least + random.below(most - least + 1);
        let width = if matches!(self, Self::Oblongs(..)) { 2 + random.below(3) } else { side };
        let size = Size::new(width, side).expect("the sides are those of boards");
        let solved = Board::solved(size);
        // Searching backwards, and custom goals, put the gap's home anywhere.
        let gap_home = if random.chance(0.5) { solved.gap() } else { random.below(size.cells()) };
        let goal = solved.swapped(solved.gap(), gap_home);
        let mut shuffles = Shuffles::toward(goal.clone(), random.below(usize::MAX) as u64);
        let start = match self {
            _ if walk < LONGEST_WALK => shuffles.walk(walk),
            Self::Walks(..) => shuffles.walk(1 + random.below(3 * size.cells())),
            Self::Squares(..) | Self::Oblongs(..) => shuffles.draw(),
        };
        Task::new(&start, &goal)
    }
}
