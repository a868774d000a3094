//! Reading what the player has typed or pasted. A short link can hold millions of moves.

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::replay::ReplayError;
use slidesaw_rules::sliding::typed::{self, Typed};

use crate::jobs::{Request, Tools};

/// A scramble with no size takes this one.
#[derive(Serialize, Deserialize)]
pub(crate) struct ReadTyped(pub String, pub Size);

impl Request for ReadTyped {
    type Answer = Result<Typed, ReplayError>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        reply(typed::position_or_replay(&self.0, self.1));
    }
}
