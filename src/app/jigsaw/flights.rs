//! Auto Solve on show: groups turning and flying to their places.

use crate::app::playback::Playback;
use crate::jigsaw::geometry::{Point, Pose};
use crate::jigsaw::plan;
use crate::jigsaw::table::{Group, Table};

/// The table itself stays as it was until the playback ends.
pub(super) struct Flights {
    pub playback: Playback,
    moves: Vec<(usize, Pose)>,
    /// How far along each move is, from 0 to 1. The animation catches up with the playback.
    flown: Vec<f32>,
    /// The index of each leader's move.
    move_of: Vec<usize>,
}

/// A group on its way.
pub(super) struct Flight {
    /// Where the picture's corner is, and its turn in quarters.
    pub origin: Point,
    pub turns: f32,
    /// The turn that it will come to rest with.
    pub resting_turns: u8,
    pub share: f32,
}

impl Flights {
    pub(super) fn new(table: &Table) -> Option<Self> {
        let moves = plan::moves(table).ok()?;
        let mut move_of = vec![0; table.cut().pieces().len()];
        moves.iter().enumerate().for_each(|(index, &(leader, _))| move_of[leader] = index);
        Some(Self {
            playback: Playback::new(moves.len(), 3.0, 17.0),
            flown: vec![0.0; moves.len()],
            moves,
            move_of,
        })
    }

    pub(super) fn made(&self) -> &[(usize, Pose)] {
        &self.moves[..self.playback.made()]
    }

    fn target(&self, index: usize) -> f32 {
        f32::from(u8::from(index < self.playback.made()))
    }

    pub(super) fn any_in_the_air(&self) -> bool {
        self.flown.iter().enumerate().any(|(index, &flown)| flown != self.target(index))
    }

    /// Moves every flight on by `share` of its length.
    pub(super) fn fly(&mut self, share: f32) {
        for index in 0..self.flown.len() {
            self.flown[index] =
                self.target(index).clamp(self.flown[index] - share, self.flown[index] + share);
        }
    }

    pub(super) fn of(&self, group: &Group) -> Flight {
        let index = self.move_of[group.leader()];
        let (from, to, share) = (group.pose, self.moves[index].1, self.flown[index]);
        let eased = share * share * (3.0 - 2.0 * share);
        let shorter_way = f32::from((to.turns + 5 - from.turns) % 4) - 1.0;
        let turns = f32::from(from.turns) + shorter_way * eased;
        let middle = group.bounds.centre();
        let (origin, turns) = match share {
            0.0 => (from.shift, from.turns.into()),
            1.0 => (to.shift, to.turns.into()),
            _ => (
                from.to_table(middle).toward(to.to_table(middle), eased) - middle.rotated(turns),
                turns,
            ),
        };
        Flight {
            origin,
            turns,
            resting_turns: if index < self.playback.made() { to.turns } else { from.turns },
            share,
        }
    }
}
