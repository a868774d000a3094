//! Solves as speed-solvers pass them on: one, a series on one clock, or all of an average.

mod packing;
mod slidysim;
mod text;

use serde::{Deserialize, Serialize};

use super::average::{Outcome, average};
use super::mode::Mode;
use super::solve::Solve;
use super::{Moves, PositionError, Size};
pub use slidysim::SlidysimLink;

/// Of a replay's text, and of a link once it is unpacked. A 50×50 takes about a quarter of this.
const MOST_BYTES: usize = 16 << 20;
/// Of all boards together, and likewise of their moves.
const MOST_CELLS: usize = 5_000_000;
const MOST_MOVES: usize = 10_000_000;
/// In milliseconds, so that sums of times cannot overflow.
const LONGEST: f64 = 1e11;
/// What stands between Slidesaw's address and a packed replay.
const OWN_LINK: &str = "#replay=";
const DNF: &str = "DNF";

/// One attempt, or those of an average.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    /// Of each attempt.
    pub mode: Mode,
    /// In the order in which they were made.
    pub attempts: Vec<Attempt>,
    /// What a link says of itself, in HTML. Nobody has checked it.
    pub caption: String,
    /// The result in milliseconds that a link states.
    pub stated: Option<u64>,
}

/// A series of boards on one clock.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// None, if only the time was kept.
    pub solves: Vec<Solve>,
    /// Of them all, if that is known.
    pub milliseconds: Option<u64>,
    /// Whether it was given up.
    pub is_dnf: bool,
}

/// Why a text gave no replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum ReplayError {
    /// It does not look like one at all.
    #[error(
        "this is no link and no solve: give a position and then its moves, or a solution such as 3x3:UL2"
    )]
    NotASolve,
    /// A link that is cut short, or of another sort.
    #[error("the link is cut short, or is not one to a replay")]
    BadLink,
    /// It is past one of the limits.
    #[error("a replay has up to 16 MB, 5 million cells and 10 million moves")]
    TooLarge,
    /// The start is no position.
    #[error(transparent)]
    Scramble(#[from] PositionError),
    /// A solution with no scramble cannot be undone on its board.
    #[error("the moves solve no position of this size")]
    NoStart,
    /// Counted from 1.
    #[error("move {0} has no tile to slide")]
    IllegalMove(usize),
    /// The moves do not end at the goal.
    #[error("the moves do not solve the scramble")]
    Unfinished,
}

impl Attempt {
    /// Its time is their sum.
    pub fn of(solves: Vec<Solve>) -> Self {
        let milliseconds = solves.iter().map(|solve| solve.milliseconds).sum();
        Self { solves, milliseconds, is_dnf: false }
    }

    /// `None` if its time is not known.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.is_dnf {
            Some(Outcome::Dnf)
        } else {
            self.milliseconds.map(|it| Outcome::Of(it as i64))
        }
    }
}

impl From<Solve> for Replay {
    fn from(solve: Solve) -> Self {
        Self { attempts: vec![Attempt::of(vec![solve])], ..Self::default() }
    }
}

impl Replay {
    /// Reads a link, a copied solve or a solution alone, which may then need its `size`. It may
    /// not solve anything: see [`Self::check`].
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, ReplayError> {
        if text.len() > MOST_BYTES {
            return Err(ReplayError::TooLarge);
        }
        match (text.split_once(OWN_LINK), text.split_once("?r=")) {
            (Some((_, packed)), _) => text::read(&packing::unpack_address(packed)?, None),
            (None, Some((_, packed))) => slidysim::read(&packing::unpack_address(packed)?),
            (None, None) => text::read(text, size),
        }
    }

    /// Whether a text is meant as a link to one, ours or slidysim's.
    pub fn is_link(text: &str) -> bool {
        text.contains(OWN_LINK) || text.split('#').next().is_some_and(|it| it.contains("?r="))
    }

    /// Passes it if all moves are legal, and each attempt that is no DNF does what its mode asks.
    pub fn check(self) -> Result<Self, ReplayError> {
        for attempt in &self.attempts {
            for solve in &attempt.solves {
                solve.end().map_err(ReplayError::IllegalMove)?;
                let has_only_time = solve.moves.is_empty() && self.attempts.len() > 1;
                if !attempt.is_dnf && !has_only_time && !self.is_done(solve) {
                    return Err(ReplayError::Unfinished);
                }
            }
        }
        if self.lacks_boards() { Err(ReplayError::Unfinished) } else { Ok(self) }
    }

    /// Whether an attempt that has moves, and is no DNF, stops before the last board of its mode.
    pub fn lacks_boards(&self) -> bool {
        self.attempts.iter().any(|Attempt { solves, is_dnf, .. }| {
            let first = solves.first().filter(|first| !is_dnf && !first.moves.is_empty());
            first.is_some_and(|first| solves.len() < self.mode.sizes(first.puzzle.size()).len())
        })
    }

    /// Whether a solve reaches the goal, or in a drill the phase's aim.
    pub fn is_done(&self, solve: &Solve) -> bool {
        match self.mode {
            Mode::Drill(phase) => solve.end().is_ok_and(|board| phase.is_done(&board)),
            _ => solve.solves(),
        }
    }

    /// Those of all attempts.
    pub fn solves(&self) -> impl Iterator<Item = &Solve> {
        self.attempts.iter().flat_map(|attempt| &attempt.solves)
    }

    /// The one attempt's time, or the average. `None` if a time is not known.
    pub fn result(&self) -> Option<Outcome> {
        let outcomes: Vec<_> = self.attempts.iter().map(Attempt::outcome).collect::<Option<_>>()?;
        let own = average(&outcomes);
        // A link has rounded its times, and reckoned its result before that.
        let is_close = |stated: &i64| own.value().is_some_and(|own| own.abs_diff(*stated) <= 1);
        Some(self.stated.map(|it| it as i64).filter(is_close).map_or(own, Outcome::Of))
    }

    /// Such as `single, average of 5: 4.135`.
    pub fn heading(&self) -> String {
        let average = match self.attempts.len() {
            1 => String::new(),
            count => format!(", average of {count}"),
        };
        let result = match self.result() {
            Some(Outcome::Of(milliseconds)) => seconds(milliseconds as u64),
            Some(Outcome::Dnf) => DNF.into(),
            None => "-".into(),
        };
        format!("{}{average}: {result}", self.mode)
    }

    /// For a chat or a file. It has no move times.
    pub fn to_text(&self) -> String {
        text::write(self, false)
    }

    /// What follows Slidesaw's address in a link that has all of it but the caption.
    pub fn to_fragment(&self) -> String {
        format!("{OWN_LINK}{}", packing::pack_address(&text::write(self, true)))
    }

    /// `None` if slidysim could not show it, or its server would refuse so long an address.
    pub fn to_slidysim(&self) -> Option<SlidysimLink> {
        slidysim::write(self)
    }
}

/// What a reader has taken in so far. A few bytes can ask for a large board or for many moves.
#[derive(Default)]
struct Tally {
    cells: usize,
    moves: usize,
}

impl Tally {
    fn add_board(&mut self, size: Size) -> Result<(), ReplayError> {
        self.cells += size.cells();
        if self.cells > MOST_CELLS { Err(ReplayError::TooLarge) } else { Ok(()) }
    }

    /// `None` if the text is no moves.
    fn read_moves(&mut self, text: &str) -> Result<Option<Moves>, ReplayError> {
        let counts = text
            .split(|letter: char| !letter.is_ascii_digit())
            .filter_map(|it| it.parse::<u8>().ok());
        self.moves += text.matches(char::is_alphabetic).count();
        self.moves += counts.map(|count| usize::from(count.saturating_sub(1))).sum::<usize>();
        if self.moves > MOST_MOVES { Err(ReplayError::TooLarge) } else { Ok(text.parse().ok()) }
    }
}

/// `None` for the -1 that stands for no time.
fn whole_milliseconds(milliseconds: f64) -> Option<u64> {
    (milliseconds >= 0.0).then(|| milliseconds.min(LONGEST).round() as u64)
}

fn read_seconds(text: &str) -> Option<u64> {
    whole_milliseconds(1000.0 * text.trim().parse::<f64>().ok()?)
}

/// With three decimals.
pub fn seconds(milliseconds: u64) -> String {
    format!("{}.{:03}", milliseconds / 1000, milliseconds % 1000)
}

fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

#[cfg(test)]
mod tests;
