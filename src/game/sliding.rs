//! The sliding puzzle as a kind of game.

mod guide;
mod positions;
mod search;
mod walk;

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::plan::Plan;
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slidesaw_rules::sliding::solve::Solve;
use slidesaw_rules::sliding::{Board, Direction, Metric, Moves, Slide};
use slidesaw_solver::Solution;
use slidesaw_solver::method::Errand;

use super::history::History;
use super::{Category, Played, Race, Rules, StartId};
use crate::time::Now;
pub(crate) use guide::Guide;
pub(crate) use positions::Positions;
pub(crate) use search::FindSolution;
pub(crate) use walk::Walk;

/// A puzzle, and where its tiles are now.
#[derive(Clone, Debug)]
pub(crate) struct Sliding {
    puzzle: Puzzle,
    board: Board,
    /// Every tile's move from the start. In a race, an undo is more moves.
    made: Vec<Direction>,
    /// What counts as one move. It is the player's preference, and not stored.
    metric: Metric,
    /// The clock at each move. `None` if some were the computer's, or made before times were kept.
    times: Option<Vec<u64>>,
    /// What the method's hints come from, once one has been asked for.
    guide: Option<Guide>,
    /// What the shortest path's hints come from.
    plan: Option<Plan>,
    /// A search goes on while the player moves, and its answer is adjusted by these.
    since_search: Moves,
    /// Such a game is never stored: only its record is.
    race: Option<Box<Race>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// The next move of the shortest path.
    Move(Direction),
    /// The method's step with this errand, for as long as it lasts.
    Step(Errand),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    puzzle: Puzzle,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    times: Vec<u64>,
}

impl Sliding {
    pub(crate) fn new(puzzle: Puzzle) -> Self {
        let board = puzzle.start.clone();
        Self {
            puzzle,
            board,
            made: Vec::new(),
            metric: Metric::default(),
            times: Some(Vec::new()),
            guide: None,
            plan: None,
            since_search: Moves::default(),
            race: None,
        }
    }

    pub(crate) fn racing(race: Race) -> Self {
        let first = Self::new(race.board());
        Self { race: Some(race.into()), ..first }
    }

    /// On the board in hand.
    pub(crate) fn made(&self) -> &[Direction] {
        &self.made
    }

    /// Those, less the ones that were taken back.
    pub(crate) fn solution_so_far(&self) -> Moves {
        Moves::default().then(&self.made)
    }

    /// The clock at the last move.
    pub(super) fn last_time(&self) -> u64 {
        self.times.as_ref().and_then(|times| times.last().copied()).unwrap_or(0)
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn move_count(&self) -> usize {
        self.moves_by(self.metric)
    }

    /// On all boards so far.
    pub(crate) fn moves_by(&self, metric: Metric) -> usize {
        let earlier = self.race.iter().flat_map(|race| race.progress().0);
        earlier.map(|solve| metric.count(&solve.moves)).sum::<usize>() + metric.count(&self.made)
    }

    pub(crate) fn metric(&self) -> Metric {
        self.metric
    }

    pub(crate) fn count_by(&mut self, metric: Metric) {
        self.metric = metric;
    }

    /// From now on, the method's next step is known.
    pub(crate) fn start_guide(&mut self) {
        if self.guide.is_none() {
            self.guide = self.puzzle.reachable_goal().map(|goal| Guide::new(&self.board, goal));
        }
    }

    pub(crate) fn guide(&self) -> Option<&Guide> {
        self.guide.as_ref()
    }

    pub(crate) fn method_hint(&self) -> Option<Hint> {
        Some(Hint::Step(*self.guide()?.step()?.errands.first()?))
    }

    /// The rest of the method's step.
    pub(crate) fn method_walk(&self) -> Option<Walk> {
        Some(Walk::new(self.starting_here(), self.guide()?.step()?.moves.clone()))
    }

    /// The cell of the tile that a hint says to move next, and its way.
    pub(crate) fn next_move(&self, hint: Hint) -> Option<(usize, Direction)> {
        let direction = match hint {
            Hint::Move(direction) => direction,
            Hint::Step(_) => *self.guide()?.step()?.moves.first()?,
        };
        Some((self.board.size().source(self.board.gap(), direction)?, direction))
    }

    pub(crate) fn starting_here(&self) -> Puzzle {
        self.puzzle.starting_at(&self.board)
    }

    fn solve(&self) -> Solve {
        let times = self.times.clone().unwrap_or_default();
        Solve::new(self.puzzle.clone(), self.made.iter().copied().collect(), times, None)
    }

    fn follow(&mut self, moves: &[Direction]) {
        self.board.follow(moves.iter().copied());
        if let Some(guide) = &mut self.guide {
            guide.observe(moves, &self.board);
        }
        for &direction in moves {
            self.since_search.push_or_cancel(direction);
            if let Some(plan) = &mut self.plan {
                plan.observe(direction);
            }
        }
    }

    fn advance(&mut self, mut step: Moves) -> Option<Moves> {
        self.redo(&mut step);
        (!step.is_empty()).then_some(step)
    }
}

impl Rules for Sliding {
    type Move = Slide;
    type Step = Moves;
    type Stored = Stored;
    type Search = FindSolution;
    type Solution = Solution;
    type Script = Walk;
    type Hint = Hint;

    fn make(&mut self, slide: Slide) -> Option<Moves> {
        let size = self.board.size();
        slide.steps().try_fold(self.board.gap(), |gap, step| size.source(gap, step))?;
        self.advance(slide.steps().collect())
    }

    fn make_played(&mut self, solution: &Walk) -> Option<Moves> {
        self.advance(solution.made().iter().copied().collect()).inspect(|_| self.times = None)
    }

    fn undo(&mut self, step: &mut Moves) {
        if self.race.is_some() {
            return self.redo(&mut step.inverse());
        }
        self.follow(&step.inverse());
        self.made.truncate(self.made.len() - step.len());
    }

    fn redo(&mut self, step: &mut Moves) {
        self.follow(step);
        self.made.extend_from_slice(step);
    }

    fn note_time(&mut self, clock: u64, now: Now) {
        let (last, Some(times)) = (self.last_time(), &mut self.times) else { return };
        let new = self.made.len().saturating_sub(times.len());
        let time = self.race.as_mut().map_or(clock, |race| race.note_moves(new, clock, now));
        times.resize(self.made.len(), time.max(last));
        let is_done =
            |race: &mut Box<Race>| race.has_more_boards() && self.puzzle.is_solved_by(&self.board);
        if let Some(mut race) = self.race.take_if(is_done) {
            let next = Self::new(race.go_on(self.solve()));
            *self = Self { metric: self.metric, race: Some(race), ..next };
        }
    }

    fn race(&self) -> Option<&Race> {
        self.race.as_deref()
    }

    fn race_mut(&mut self) -> Option<&mut Race> {
        self.race.as_deref_mut()
    }

    fn is_solved(&self) -> bool {
        match &self.race {
            Some(race) => race.is_finished(&self.puzzle, &self.board, &self.made),
            None => self.puzzle.is_solved_by(&self.board),
        }
    }

    fn is_solvable(&self) -> bool {
        self.puzzle.is_solvable()
    }

    fn took_work(&self) -> bool {
        self.puzzle.origin == Origin::Unscrambled
    }

    fn at_start(&self, now: Now) -> Self {
        let race = self.race.as_ref().map(|race| Self::racing(race.again(now)));
        Self { metric: self.metric, ..race.unwrap_or_else(|| Self::new(self.puzzle.clone())) }
    }

    fn dealt_anew(&self, seed: u64) -> Self {
        let deal = if self.puzzle.origin == Origin::Easy { Puzzle::easy } else { Puzzle::shuffled };
        Self::new(deal(self.puzzle.size(), seed))
    }

    fn start_id(&self) -> StartId {
        match self.race().and_then(Race::seed) {
            Some(seed) => StartId::of(&format!("race {seed}")),
            None => start_id(&self.puzzle),
        }
    }

    fn category(&self) -> Category {
        Category::Sliding(self.puzzle.size())
    }

    fn daily(&self) -> Option<u32> {
        if let Origin::Daily(date) = self.puzzle().origin { Some(date) } else { None }
    }

    fn progress(&self) -> usize {
        self.move_count()
    }

    fn played(&self, clock: u64) -> Played {
        let raced =
            self.race.as_ref().and_then(|race| race.record(self.solve(), clock, !self.is_solved()));
        let (first, raced) =
            raced.map_or_else(|| (self.solve(), None), |(first, it)| (first, Some(it.into())));
        let Solve { puzzle, moves, times, .. } = first;
        let par = self.race.as_ref().and_then(|race| race.shortest);
        Played::Sliding { puzzle, moves, times, par, par_in_slides: None, raced }
    }

    fn replay(&self, _: &History<Moves>) -> Walk {
        Walk::replaying(self.solve())
    }

    fn search(&mut self) -> FindSolution {
        self.since_search = Moves::default();
        FindSolution { puzzle: self.starting_here(), metric: self.metric }
    }

    fn script_of(&self, solution: Solution) -> Walk {
        let mut searched = self.starting_here();
        searched.start.follow(self.since_search.inverse().iter().copied());
        Walk::solving(searched, solution)
    }

    fn hint(&self) -> Option<Hint> {
        self.plan.as_ref().filter(|plan| !plan.has_strayed())?.next_move().map(Hint::Move)
    }

    fn is_open(&self, hint: Hint) -> bool {
        match hint {
            // Two moves the same way are two hints.
            Hint::Move(_) => false,
            Hint::Step(_) => self.method_hint() == Some(hint),
        }
    }

    fn learn(&mut self, solution: &Walk) {
        let from_here = self.since_search.inverse().then(solution.moves());
        self.plan = Some(Plan::improved(self.plan.take(), &from_here, self.metric));
    }

    fn store(&self) -> Stored {
        Stored { puzzle: self.puzzle.clone(), times: self.times.clone().unwrap_or_default() }
    }

    fn restore(stored: Stored, history: &History<Moves>) -> Result<Self, &'static str> {
        const IMPOSSIBLE: &str = "the moves do not fit the board";
        let mut state = Self::new(stored.puzzle);
        for step in &history.made {
            state.board.apply(step).map_err(|_| IMPOSSIBLE)?;
            state.made.extend_from_slice(step);
        }
        state.times =
            Some(stored.times).filter(|times| times.len() == state.made.len() && times.is_sorted());
        let mut redone = state.board.clone();
        history
            .undone
            .iter()
            .rev()
            .try_for_each(|step| redone.apply(step))
            .map_err(|_| IMPOSSIBLE)?;
        Ok(state)
    }
}

/// Equal for puzzles with one start, wherever they came from.
pub(super) fn start_id(puzzle: &Puzzle) -> StartId {
    StartId::of(&puzzle.to_string())
}
