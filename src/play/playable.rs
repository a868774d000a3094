//! What a window adds to each kind of game.

use slidesaw_rules::sliding::mode::Mode;

use super::par::ParSearches;
use super::{Win, Workers};
use crate::game::jigsaw::{Jigsaw, Player};
use crate::game::sliding::Sliding;
use crate::game::{Rules, Storable};
use crate::store::Viewpoint;

/// A kind of game that a window can hold.
pub(crate) trait Playable: Storable {
    /// How the player is looking at the game, as far as that is saved.
    type View: Copy + Default + From<Viewpoint> + Into<Viewpoint>;

    /// Sets the solver to work on a win, if it has something to say of this kind.
    fn review(&self, _win: &mut Win, _pars: &mut ParSearches, _workers: &Workers) {}

    /// Those who have played it together.
    fn players(&self) -> &[Player] {
        &[]
    }
}

/// A board is always seen whole.
#[derive(Clone, Copy, Default)]
pub(crate) struct WholeBoard;

impl Playable for Sliding {
    type View = WholeBoard;

    fn review(&self, win: &mut Win, pars: &mut ParSearches, workers: &Workers) {
        win.metric = self.metric();
        if win.record.mode() == Mode::Single {
            pars.start(&win.record, self.metric(), workers);
        }
        // Only the win dialog shows the distances.
        if self.race().is_none() {
            win.measure(workers);
        }
    }
}

impl Playable for Jigsaw {
    type View = Viewpoint;

    fn players(&self) -> &[Player] {
        if self.is_shared { &self.party.players } else { &[] }
    }
}

impl From<Viewpoint> for WholeBoard {
    fn from(_: Viewpoint) -> Self {
        Self
    }
}

impl From<WholeBoard> for Viewpoint {
    fn from(WholeBoard: WholeBoard) -> Self {
        Self::default()
    }
}
