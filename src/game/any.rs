//! A game of any kind, for what must hold either.

use serde::{Deserialize, Serialize};

use super::jigsaw::Jigsaw;
use super::sliding::Sliding;
use super::{Kind, Position, Rules, StartId, Summary};

/// A game of any kind, as it is saved.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AnyPosition {
    Sliding(Position<Sliding>),
    Jigsaw(Position<Jigsaw>),
}

impl AnyPosition {
    pub(crate) fn summary(&self) -> Summary {
        match self {
            Self::Sliding(position) => position.summary(),
            Self::Jigsaw(position) => position.summary(),
        }
    }

    pub(crate) fn start_id(&self) -> StartId {
        match self {
            Self::Sliding(position) => position.state().start_id(),
            Self::Jigsaw(position) => position.state().start_id(),
        }
    }

    pub(crate) fn set_milliseconds(&mut self, milliseconds: u64) {
        match self {
            Self::Sliding(position) => position.set_milliseconds(milliseconds),
            Self::Jigsaw(position) => position.set_milliseconds(milliseconds),
        }
    }
}

/// Rules that have their place in [`Kind`] and [`AnyPosition`].
pub(crate) trait Storable: Rules {
    const KIND: Kind;

    fn to_any(position: Position<Self>) -> AnyPosition;

    /// `None` for a game of another kind.
    fn from_any(position: AnyPosition) -> Option<Position<Self>>;
}

impl Storable for Sliding {
    const KIND: Kind = Kind::Sliding;

    fn to_any(position: Position<Self>) -> AnyPosition {
        AnyPosition::Sliding(position)
    }

    fn from_any(position: AnyPosition) -> Option<Position<Self>> {
        if let AnyPosition::Sliding(position) = position { Some(position) } else { None }
    }
}

impl Storable for Jigsaw {
    const KIND: Kind = Kind::Jigsaw;

    fn to_any(position: Position<Self>) -> AnyPosition {
        AnyPosition::Jigsaw(position)
    }

    fn from_any(position: AnyPosition) -> Option<Position<Self>> {
        if let AnyPosition::Jigsaw(position) = position { Some(position) } else { None }
    }
}
