//! What `--goal` asks for.

use clap::Args;
use slidesaw_rules::sliding::{Board, PositionError, Size, split_goal};
use slidesaw_solver::SolveError;

use super::Failure;

// One position and its goal. A doc comment here would become the help of each command that has it.
#[derive(Args)]
pub(super) struct Pair {
    /// The rows, top first, with 0 for the gap: "1 2 3/4 5 6/0 7 8"
    #[arg(allow_hyphen_values = true)]
    position: String,
    /// The position to reach, or spiral [default: in order, with the gap last]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    goal: Option<String>,
    /// The shape of a position that is one flat list, or a scramble such as R2D
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
}

impl Pair {
    /// The start and the goal, which have one size.
    pub(super) fn boards(&self) -> Result<(Board, Board), Failure> {
        let goal = Goal::parse(self.goal.as_deref(), self.size)
            .map_err(|cause| Failure::Position { option: "--goal", cause })?;
        let (start, goal) = goal
            .parse_task(&self.position, self.size)
            .map_err(|cause| Failure::Position { option: "the position", cause })?;
        if start.size() != goal.size() {
            return Err(SolveError::SizesDiffer(start.size(), goal.size()).into());
        }
        Ok((start, goal))
    }
}

// A goal with no position.
#[derive(Args)]
pub(super) struct GoalArguments {
    /// Columns by rows [default: the goal's, or 3x3]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The position to reach, or spiral [default: in order, with the gap last]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    goal: Option<String>,
}

impl GoalArguments {
    pub(super) fn board(&self) -> Result<Board, Failure> {
        let goal = Goal::parse(self.goal.as_deref(), self.size)
            .map_err(|cause| Failure::Position { option: "--goal", cause })?;
        Ok(goal.board(self.size.unwrap_or(Size::EIGHT)))
    }
}

/// The position to reach. A named one fits every size.
pub(super) enum Goal {
    InOrder,
    Spiral,
    Given(Board),
}

impl Goal {
    pub(super) fn parse(text: Option<&str>, size: Option<Size>) -> Result<Self, PositionError> {
        match text {
            None => Ok(Self::InOrder),
            Some(name) if name.trim().eq_ignore_ascii_case("spiral") => Ok(Self::Spiral),
            Some(position) => Board::parse(position, size).map(Self::Given),
        }
    }

    /// The goal for a position of `size`. A given one keeps its own.
    fn board(&self, size: Size) -> Board {
        match self {
            Self::InOrder => Board::solved(size),
            Self::Spiral => spiral(size),
            Self::Given(board) => board.clone(),
        }
    }

    /// Reads a position, and gives its goal: its own, if that follows it, or else this one.
    pub(super) fn parse_task(
        &self,
        text: &str,
        size: Option<Size>,
    ) -> Result<(Board, Board), PositionError> {
        let (start, own) = split_goal(text);
        let goal = if own.is_some() { &Self::parse(own, size)? } else { self };
        let start = goal.parse_start(start, size)?;
        let goal = goal.board(start.size());
        Ok((start, goal))
    }

    /// One that does not show its shape has a given goal's.
    fn parse_start(&self, text: &str, size: Option<Size>) -> Result<Board, PositionError> {
        use PositionError::{NotSquare, ScrambleWithoutSize, TwoSizes};
        let unscrambled = |size| match self.board(size) {
            goal if goal.size() == size => goal,
            _ => Board::solved(size),
        };
        match (Board::parse_toward(text, size, &unscrambled), self) {
            (Err(NotSquare(_) | ScrambleWithoutSize | TwoSizes(..)), Self::Given(goal)) => {
                Board::parse_toward(text, Some(goal.size()), &unscrambled)
            }
            (parsed, _) => parsed,
        }
    }
}

/// The tiles clockwise and inward from the top left, with the gap last.
fn spiral(size: Size) -> Board {
    let width = size.width() as isize;
    let mut tiles = vec![0; size.cells()];
    let mut cell = -1;
    let mut tile = 0;
    // Each run across is one shorter than the last run across, and so is each run down or up.
    let mut runs = [size.width(), size.height() - 1];
    for step in [1, width, -1, -width].into_iter().cycle() {
        if runs[0] == 0 {
            break;
        }
        for _ in 0..runs[0] {
            cell += step;
            tile += 1;
            tiles[cell as usize] = (tile % size.cells()) as u16;
        }
        runs = [runs[1], runs[0] - 1];
    }
    Board::from_permutation(size, tiles)
}
