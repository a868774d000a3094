//! What a kind of game puts in a record.

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Moves;
use slidesaw_rules::sliding::puzzle::Puzzle;

use super::Raced;

/// A digest of how a game begins. It is stored, so the way to make it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct StartId(u64);

impl StartId {
    pub(super) fn of(description: &str) -> Self {
        Self(twox_hash::XxHash3_64::oneshot(description.as_bytes()))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Played {
    Sliding {
        puzzle: Puzzle,
        moves: Moves,
        /// See [`Solve::times`](slidesaw_rules::sliding::solve::Solve::times).
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        times: Vec<u64>,
        par: Option<usize>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        par_in_slides: Option<usize>,
        #[serde(default, skip_serializing_if = "Option::is_none", rename = "speed")]
        raced: Option<Box<Raced>>,
    },
    Jigsaw {
        pieces: usize,
        rotation: bool,
        /// Whether the game sorted pieces for the player. That is no help, but is noted.
        #[serde(default)]
        sorted: bool,
        /// The date of a daily puzzle, as YYYYMMDD.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        daily: Option<u32>,
        /// Whether it had the aids of For a Young Child.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        for_child: bool,
        /// Whether others had a hand in it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        shared: bool,
    },
}
