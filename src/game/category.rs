//! The kinds of game, and which games compete.

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::mode::Mode;

use super::Steering;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Default)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    #[default]
    Sliding,
    Jigsaw,
}

impl Kind {
    pub(crate) const ALL: [Self; 2] = [Self::Sliding, Self::Jigsaw];
}

/// Games that compete with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Category {
    Sliding(Size),
    Speed { size: Size, mode: Mode, steering: Steering },
    Jigsaw { pieces: usize, rotation: bool },
}

impl Category {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Sliding(_) | Self::Speed { .. } => Kind::Sliding,
            Self::Jigsaw { .. } => Kind::Jigsaw,
        }
    }
}
