//! A win, and what becomes known of it afterwards.

use slidesaw_rules::sliding::Metric;
use slidesaw_solver::{Solution, Solver};

use super::Workers;
use crate::game::{Record, RecordId, Verdict};
use crate::jobs::Job;
use crate::requests::MeasureDistances;

pub(crate) struct Win {
    pub record: Record,
    pub by_computer: bool,
    pub verdict: Verdict,
    /// What counted as one move when a sliding puzzle was won.
    pub metric: Metric,
    /// The solver's way from the same start, for a sliding puzzle.
    pub par: Option<Solution>,
    /// The length of the shortest solution from positions along the game, where that can be proven.
    pub distances: Vec<u64>,
    judging: Job<Verdict>,
    measuring: Job<Option<Vec<u64>>>,
}

impl Win {
    pub(super) fn new(record: Record, by_computer: bool) -> Self {
        Self {
            record,
            by_computer,
            verdict: Verdict::default(),
            metric: Metric::default(),
            par: None,
            distances: Vec::new(),
            judging: Job::default(),
            measuring: Job::default(),
        }
    }

    /// Has a sliding puzzle's distances found.
    pub(super) fn measure(&mut self, workers: &Workers) {
        let metric = self.metric;
        if let Some((puzzle, moves)) = self.record.solve()
            && Solver::can_prove(puzzle.size())
        {
            let request = MeasureDistances { puzzle: puzzle.clone(), moves: moves.clone(), metric };
            self.measuring = workers.reviewing.ask(request);
        }
    }

    /// Stores the record, and asks how it compares with the others.
    pub(super) fn file(&mut self, workers: &Workers) {
        self.judging = workers.store.add_record(self.record.clone(), self.metric);
    }

    /// Takes a par that has been found, if it is this game's.
    pub(super) fn offer_par(&mut self, record: RecordId, par: Solution) {
        if record == self.record.id() && par.metric == self.metric {
            self.par = Some(par);
        }
    }

    pub(super) fn update(&mut self) {
        self.verdict = self.judging.take().unwrap_or(self.verdict);
        if let Some(distances) = self.measuring.take().flatten() {
            self.distances = distances;
        }
    }
}
