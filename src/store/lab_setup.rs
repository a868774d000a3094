//! How the Solver Lab is set up.

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::{Board, Size};
use slidesaw_solver::textbook::{Algorithm, Conventions, Formula};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LabSetup {
    pub start: Board,
    pub destination: Board,
    pub first: SearchChoice,
    /// In a race.
    pub rival: Option<SearchChoice>,
    pub diagram: Diagram,
    #[serde(default)]
    pub conventions: Conventions,
    /// Whether the student is asked for each next node.
    #[serde(default)]
    pub asks: bool,
    /// The teacher's own, or empty.
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub question: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SearchChoice {
    pub algorithm: Algorithm,
    /// The map goes by it, even if the algorithm does not.
    pub heuristic: Formula,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Diagram {
    Tree,
    Map,
}

impl LabSetup {
    /// Of its boards. The usual ones come first, since the list shows only six at a time.
    pub(crate) fn sizes() -> impl Iterator<Item = Size> {
        const SIDES: [(usize, usize); 9] =
            [(2, 2), (3, 3), (4, 4), (3, 2), (4, 2), (4, 3), (2, 3), (2, 4), (3, 4)];
        SIDES.into_iter().filter_map(|(width, height)| Size::new(width, height).ok())
    }

    pub(crate) fn takes(size: Size) -> bool {
        Self::sizes().any(|offered| offered == size)
    }

    /// A* from one board to another.
    pub(crate) fn between(start: Board, destination: Board) -> Self {
        Self {
            start,
            destination,
            first: SearchChoice { algorithm: Algorithm::Astar, heuristic: Formula::default() },
            rival: None,
            diagram: Diagram::Tree,
            conventions: Conventions::default(),
            asks: false,
            title: String::new(),
            question: String::new(),
        }
    }
}
