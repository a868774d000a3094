//! What a player means by a text that they type or paste: a position, or a solve to watch.

use serde::{Deserialize, Serialize};

use super::puzzle::Puzzle;
use super::replay::{Replay, ReplayError};
use super::{PositionError, Size, tiles_for_gap};

/// What a text has turned out to be.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Typed {
    /// To be played.
    Position(Puzzle),
    /// To be watched. It has passed [`Replay::check`].
    Replay(Replay),
}

/// Such as `1,000` or `1.000`.
pub fn number(text: &str) -> Option<usize> {
    text.replace(|letter: char| letter.is_whitespace() || ",.'".contains(letter), "").parse().ok()
}

/// A position or a scramble, of the tiles' moves or the gap's. One with no size takes `size`.
pub fn position(text: &str, size: Size) -> Result<Puzzle, PositionError> {
    let read = |text: &str| match Puzzle::parse(text, None) {
        Err(PositionError::ScrambleWithoutSize) => Puzzle::parse(text, Some(size)),
        parsed => parsed,
    };
    // From the goal, the first move tells which of the two a scramble names.
    read(text).or_else(|error| match error {
        PositionError::IllegalScramble { number: 1, .. } => {
            read(&tiles_for_gap(text)).or(Err(error))
        }
        _ => Err(error),
    })
}

/// Some moves are both a scramble and a solution. Timers put spaces in the one and not in the other.
pub fn position_or_replay(text: &str, size: Size) -> Result<Typed, ReplayError> {
    let replay = || Replay::parse(text, None)?.check().map(Typed::Replay);
    let moves = text.rsplit(':').next().unwrap_or(text).trim();
    match position(text, size) {
        _ if Replay::is_link(text) => replay(),
        Ok(puzzle) if moves.contains(' ') => Ok(Typed::Position(puzzle)),
        Ok(puzzle) => replay().or(Ok(Typed::Position(puzzle))),
        Err(error) => replay().map_err(|other| match other {
            ReplayError::NotASolve | ReplayError::NoStart => error.into(),
            other => other,
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scrambles_are_played_and_solutions_watched() {
        let read = |text| position_or_replay(text, Size::FIFTEEN);
        let scrambled = "1 2 3 4/5 6 7 8/9 11 0 12/13 10 14 15";
        for text in
            [scrambled, "4x4:R2DL", "R2 D L\n", "4x4:￫2 ￬ ￩", "→2 ↓ ←", "4x4:L2 U R", "L L U R"]
        {
            assert_eq!(read(text), Ok(Typed::Position(scrambled.parse().unwrap())), "{text}");
        }
        for text in ["3x3:UL2", "UL2", "3x3:RDLU", "Solution: 3x3:U L2", "1 2/0 3\nL"] {
            assert!(matches!(read(text), Ok(Typed::Replay(_))), "{text}");
        }
        assert!(matches!(read("3x3:R D L U"), Ok(Typed::Position(_))));
        assert!(matches!(
            read("3x3:R3"),
            Err(ReplayError::Scramble(PositionError::IllegalScramble { .. }))
        ));
    }
}
