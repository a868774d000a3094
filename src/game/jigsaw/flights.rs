//! A jigsaw on show: groups turning and flying to their places.

use crate::game::{Script, Tick};
use crate::jigsaw::geometry::{Point, Pose};
use crate::jigsaw::table::{Group, Table};

/// How many slides one flight takes.
const FLIGHT_SLIDES: f64 = 5.0;

/// A table, and a move for each of its groups.
pub(crate) struct Flights {
    table: Table,
    /// Each group's leader and where it goes, in order.
    moves: Vec<(usize, Pose)>,
    made: usize,
    /// How far along each move is, from 0 to 1. It catches up with `made`.
    flown: Vec<f32>,
    /// The index of each leader's move.
    move_of: Vec<usize>,
}

/// Where a group is on its way.
pub(crate) struct Flight {
    /// Where the picture's corner is.
    pub origin: Point,
    /// In quarters.
    pub turns: f32,
    /// The turn that it will come to rest with.
    pub resting_turns: u8,
    pub stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Waiting,
    InTheAir,
    Laid,
}

impl Flights {
    pub(super) fn new(table: Table, moves: Vec<(usize, Pose)>) -> Self {
        let mut move_of = vec![0; table.cut().pieces().len()];
        moves.iter().enumerate().for_each(|(index, &(leader, _))| move_of[leader] = index);
        Self { table, made: 0, flown: vec![0.0; moves.len()], moves, move_of }
    }

    /// The table before any flight.
    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// The flight of a group of [`Self::table`].
    pub(crate) fn of(&self, group: &Group) -> Flight {
        let index = self.move_of[group.leader()];
        let from = group.pose;
        let to = self.moves[index].1;
        let resting_turns = if index < self.made { to.turns } else { from.turns };
        let at_rest = |pose: Pose, stage| Flight {
            origin: pose.shift,
            turns: pose.turns.into(),
            resting_turns,
            stage,
        };
        match self.flown[index] {
            0.0 => at_rest(from, Stage::Waiting),
            1.0 => at_rest(to, Stage::Laid),
            share => {
                let eased = share * share * (3.0 - 2.0 * share);
                let shorter_way = f32::from((to.turns + 5 - from.turns) % 4) - 1.0;
                let turns = f32::from(from.turns) + shorter_way * eased;
                let middle = group.bounds.centre();
                let origin = from.to_table(middle).toward(to.to_table(middle), eased)
                    - middle.rotated(turns);
                Flight { origin, turns, resting_turns, stage: Stage::InTheAir }
            }
        }
    }

    pub(super) fn made(&self) -> &[(usize, Pose)] {
        &self.moves[..self.made]
    }

    fn target(&self, index: usize) -> f32 {
        if index < self.made { 1.0 } else { 0.0 }
    }
}

impl Script for Flights {
    const EASY_PACE: f64 = 3.0;
    const MOST_SECONDS: f64 = 17.0;

    fn length(&self) -> usize {
        self.moves.len()
    }

    fn seek(&mut self, made: usize) {
        self.made = made;
    }

    fn animate(&mut self, tick: Tick) {
        let share = tick.share_of(FLIGHT_SLIDES);
        for index in 0..self.flown.len() {
            let flown = self.flown[index];
            self.flown[index] = self.target(index).clamp(flown - share, flown + share);
        }
    }

    fn is_animating(&self) -> bool {
        self.flown.iter().enumerate().any(|(index, &flown)| flown != self.target(index))
    }
}
