//! The positions around a goal, each with its true distance.

use rustc_hash::FxHashMap;
use slidesaw_rules::sliding::Board;

use super::problem::Problem;
use super::{Conventions, State};
use crate::SolveError;

pub(super) struct Positions {
    problem: Problem<'static>,
    /// The nearest first.
    pub all: Vec<(State, u32)>,
    places: FxHashMap<State, u32>,
}

impl Positions {
    /// Those within so many moves. It stops once it has more than `most`.
    pub(super) fn around(goal: &Board, depth: u32, most: usize) -> Result<Self, SolveError> {
        let problem = Problem::new(goal, goal, None, Conventions::default())?;
        let (mut all, mut places) = (vec![(problem.goal, 0)], FxHashMap::default());
        places.insert(problem.goal, 0);
        for place in 0.. {
            let next = all.get(place).filter(|it| it.1 < depth && all.len() <= most);
            let Some(&(state, distance)) = next else { break };
            for (_, child) in problem.successors(state) {
                places.entry(child).or_insert_with(|| {
                    all.push((child, distance + 1));
                    all.len() as u32 - 1
                });
            }
        }
        Ok(Self { problem, all, places })
    }

    /// The places of the neighbours that are a move nearer to the goal.
    pub(super) fn nearer(&self, place: usize) -> impl Iterator<Item = usize> {
        let neighbours = self.problem.successors(self.all[place].0);
        let places = neighbours.filter_map(|(_, state)| Some(*self.places.get(&state)? as usize));
        places.filter(move |&other| other < place)
    }
}
