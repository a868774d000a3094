//! What one attempt of a speed-solver is: a series of boards on one clock.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Size;
use super::phase::Phase;

/// How many boards a marathon can have.
pub const MARATHON_BOARDS: RangeInclusive<usize> = 2..=1000;

/// Which boards there are, and when one is done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    /// One board.
    #[default]
    Single,
    /// So many boards of one size.
    Marathon(usize),
    /// Squares, down to the 2×2.
    Relay,
    /// Each board a column narrower.
    WidthRelay,
    /// Each board a row lower.
    HeightRelay,
    /// Every size that fits in the first.
    EverythingRelay,
    /// The numbers vanish at the first move, and the player says when it is done.
    Blindfold,
    /// Only a shortest solution ends it.
    FewestMoves,
    /// One phase of a solve.
    Drill(Phase),
}

const NAMES: [(Mode, &str); 7] = [
    (Mode::Single, "single"),
    (Mode::Relay, "relay"),
    (Mode::WidthRelay, "width-relay"),
    (Mode::HeightRelay, "height-relay"),
    (Mode::EverythingRelay, "everything-relay"),
    (Mode::Blindfold, "blindfold"),
    (Mode::FewestMoves, "fewest-moves"),
];

impl Mode {
    /// Of its boards, in order, when this is the size that was chosen.
    pub fn sizes(self, size: Size) -> Vec<Size> {
        let (widths, heights) = ((2..=size.width()).rev(), (2..=size.height()).rev());
        let sides: Vec<_> = match self {
            Self::Marathon(boards) => return vec![size; boards],
            Self::Single | Self::Blindfold | Self::FewestMoves | Self::Drill(_) => {
                return vec![size];
            }
            Self::Relay => {
                heights.filter(|&side| side <= size.width()).map(|side| (side, side)).collect()
            }
            Self::WidthRelay => widths.map(|width| (width, size.height())).collect(),
            Self::HeightRelay => heights.map(|height| (size.width(), height)).collect(),
            Self::EverythingRelay => heights
                .flat_map(|height| widths.clone().map(move |width| (width, height)))
                .collect(),
        };
        sides.into_iter().filter_map(|(width, height)| Size::new(width, height).ok()).collect()
    }

    /// Whether the time before the first move is part of the result, since the work is done then.
    pub fn counts_looking(self) -> bool {
        matches!(self, Self::Blindfold | Self::FewestMoves)
    }
}

/// Such as `single`, `marathon-10` or `drill-rest-4x2`.
impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Marathon(boards) => write!(f, "marathon-{boards}"),
            Self::Drill(phase) => write!(f, "drill-{phase}"),
            _ => NAMES
                .iter()
                .filter(|(mode, _)| mode == self)
                .try_for_each(|(_, name)| f.write_str(name)),
        }
    }
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let mode = match text.split_once('-') {
            Some(("marathon", boards)) => {
                boards.parse().ok().filter(|it| MARATHON_BOARDS.contains(it)).map(Self::Marathon)
            }
            Some(("drill", phase)) => phase.parse().ok().map(Self::Drill),
            _ => NAMES.into_iter().find(|&(_, name)| name == text).map(|(mode, _)| mode),
        };
        mode.ok_or("no mode has this name")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_relays_have_the_boards_of_slidysims() {
        for (name, size, boards) in [
            ("marathon-3", "4x3", "4x3 4x3 4x3"),
            ("relay", "5x6", "5x5 4x4 3x3 2x2"),
            ("width-relay", "4x5", "4x5 3x5 2x5"),
            ("height-relay", "5x4", "5x4 5x3 5x2"),
            ("everything-relay", "4x4", "4x4 3x4 2x4 4x3 3x3 2x3 4x2 3x2 2x2"),
            ("drill-rest-4x2", "4x4", "4x4"),
        ] {
            let mode: Mode = name.parse().unwrap();
            let sizes: Vec<_> =
                mode.sizes(size.parse().unwrap()).iter().map(Size::to_string).collect();
            assert_eq!((mode.to_string(), sizes.join(" ")), (name.into(), boards.into()));
        }
        assert!("marathon-99999999999".parse::<Mode>().is_err());
    }
}
