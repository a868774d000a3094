//! The choices in which textbooks differ.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::{Direction, Moves};

use super::Algorithm;

/// How a course does what its algorithms leave open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conventions {
    /// Which of equal nodes goes first.
    pub ties: Ties,
    /// In which a node's children are made.
    pub order: Order,
    /// Whose moves the letters name, those of the order too.
    pub mover: Mover,
}

/// Which of equal nodes goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ties {
    /// The one with the most moves behind it
    #[default]
    Deepest,
    /// The one that joined the frontier first
    Oldest,
    /// The one that joined it last
    Newest,
}

/// Whose moves the letters name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mover {
    /// U lifts the tile below the gap
    #[default]
    Tile,
    /// U lifts the gap
    Gap,
}

/// Which children a search drops, as far as that decides the order of its expansions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropped {
    /// The one that takes the last move back.
    Back,
    /// Those whose position it has seen.
    Seen,
    /// Those whose position it has expanded.
    Expanded,
    /// Those to which it knows a path as short.
    NoShorter,
}

/// Each of the four directions, once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Order([Direction; 4]);

impl Conventions {
    /// What the rule for ties comes to in an algorithm. A queue has none, and a stack's ties are
    /// between siblings, which are equally deep.
    pub fn deciding(self, algorithm: Algorithm) -> Option<Ties> {
        match (algorithm, self.ties) {
            (Algorithm::Bfs | Algorithm::PrunedBfs | Algorithm::Bidirectional, _) => None,
            (Algorithm::Astar | Algorithm::BestFirst, _) | (_, Ties::Oldest) => Some(self.ties),
            (_, Ties::Deepest | Ties::Newest) => Some(Ties::Newest),
        }
    }

    /// By an algorithm, under the rule for ties.
    pub fn dropped(self, algorithm: Algorithm) -> Dropped {
        match algorithm {
            Algorithm::Iddfs | Algorithm::Idastar => Dropped::Back,
            Algorithm::BestFirst if self.ties == Ties::Deepest => Dropped::Expanded,
            Algorithm::BestFirst | Algorithm::Astar => Dropped::NoShorter,
            _ => Dropped::Seen,
        }
    }

    /// The ways that tiles go, in the order of the children.
    pub(super) fn directions(self) -> [Direction; 4] {
        self.order.0.map(|direction| self.mover.turn(direction))
    }
}

impl Mover {
    /// The tiles' moves as this one's, or this one's as the tiles'.
    pub fn name(self, moves: &Moves) -> Moves {
        moves.iter().map(|&direction| self.turn(direction)).collect()
    }

    /// The tile for the gap, and the gap for the tile.
    pub fn other(self) -> Self {
        if self == Self::Tile { Self::Gap } else { Self::Tile }
    }

    fn turn(self, direction: Direction) -> Direction {
        if self == Self::Gap { direction.opposite() } else { direction }
    }
}

impl Order {
    /// All 24, the default first.
    pub fn all() -> impl Iterator<Item = Self> {
        let ways = (0..256).map(|code| [6, 4, 2, 0].map(|shift| Direction::ALL[code >> shift & 3]));
        ways.filter(|ways| Direction::ALL.iter().all(|it| ways.contains(it))).map(Self)
    }
}

impl Default for Order {
    fn default() -> Self {
        Self(Direction::ALL)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Moves::from_iter(self.0).fmt(f)
    }
}

impl FromStr for Order {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letters = text.replace([',', ' '], "").to_ascii_uppercase();
        let order = Self::all().find(|order| order.to_string() == letters);
        order.ok_or("an order has each of U, D, L and R once")
    }
}

impl From<Order> for String {
    fn from(order: Order) -> Self {
        order.to_string()
    }
}

impl TryFrom<String> for Order {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
