//! Where a speed-solver's time went: the phases of their solves, the pauses in them, and the moves.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::phase::Phase;
use slidesaw_rules::sliding::solve::Solve;
use slidesaw_solver::splits::{self, Method, Split};

use super::Record;

/// A wait is a pause if it is longer than this many milliseconds, and than so many of the usual waits.
const LEAST_PAUSE: u64 = 250;
const USUAL_WAITS: u64 = 3;

/// A finished board, in its splits.
pub(crate) struct SplitSolve {
    pub solve: Solve,
    pub splits: Vec<Split>,
    /// The solver's moves for the first of those.
    pub pars: Vec<usize>,
}

/// A phase in the mean solve. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PhaseMeans {
    pub phase: Phase,
    pub time: f64,
    pub pauses: f64,
    pub moves: f64,
    /// Against the solver's, in the solves that have been compared so far.
    pub wasted: Option<f64>,
}

impl SplitSolve {
    /// The boards of a record that have the size of its first, and were finished with their times.
    pub(crate) fn all_of(record: &Record) -> Vec<Self> {
        let solves =
            record.attempt().filter(|it| !it.is_dnf).map(|it| it.solves).unwrap_or_default();
        let size = solves.first().map(|solve| solve.puzzle.size());
        let split = |solve: Solve| {
            let splits = match record.mode() {
                _ if solve.times.is_empty() || Some(solve.puzzle.size()) != size => return None,
                Mode::Drill(phase) if solve.end().is_ok() => {
                    vec![Split::of_drill(phase, size?, solve.moves.len())?]
                }
                _ if solve.puzzle.has_usual_goal() && solve.solves() => {
                    splits::of(&solve.scramble().start, &solve.moves)
                }
                _ => return None,
            };
            Some(Self { solve, splits, pars: Vec::new() })
        };
        solves.into_iter().filter_map(split).collect()
    }

    pub(crate) fn method(&self) -> Method {
        Method::of(&self.splits)
    }

    /// The phase's figures in this solve, if it has that phase.
    fn figures(&self, phase: Phase, pause: u64) -> Option<PhaseMeans> {
        let own = || self.splits.iter().enumerate().filter(|(_, split)| split.phase() == phase);
        own().next()?;
        let waits = || own().flat_map(|(_, split)| waits(&self.solve.times, split.moves.clone()));
        let wasted = own()
            .map(|(index, split)| Some(split.moves.len().saturating_sub(*self.pars.get(index)?)));
        Some(PhaseMeans {
            phase,
            time: waits().sum::<u64>() as f64,
            pauses: waits().filter(|&wait| wait > pause).sum::<u64>() as f64,
            moves: waits().count() as f64,
            wasted: wasted.sum::<Option<usize>>().map(|moves| moves as f64),
        })
    }

    /// Any longer wait is a pause. Tiles that slide together wait only once.
    fn longest_wait(&self) -> u64 {
        let times = &self.solve.times;
        let mut waits: Vec<_> = waits(times, 0..times.len()).filter(|&wait| wait > 0).collect();
        waits.sort_unstable();
        LEAST_PAUSE.max(USUAL_WAITS * waits.get(waits.len() / 2).unwrap_or(&0))
    }
}

/// The milliseconds before each of some moves.
pub(crate) fn waits(times: &[u64], moves: Range<usize>) -> impl Iterator<Item = u64> {
    moves.map(|index| times[index] - index.checked_sub(1).map_or(0, |last| times[last]))
}

/// The method of most of the solves.
pub(crate) fn usual_method(solves: &[SplitSolve]) -> Option<Method> {
    let methods = [Method::Other, Method::Columns, Method::Rows, Method::Fringe, Method::Grids];
    let count = |method: &Method| solves.iter().filter(|it| it.method() == *method).count();
    methods.into_iter().max_by_key(count).filter(|_| !solves.is_empty())
}

/// Each phase that any of the solves has, with how many have it, in the order of a solve.
pub(crate) fn means<'a>(
    solves: impl IntoIterator<Item = &'a SplitSolve>,
) -> Vec<(PhaseMeans, usize)> {
    let mut by_phase: Vec<(Phase, Vec<PhaseMeans>)> = Vec::new();
    for solve in solves {
        let (pause, mut seen) = (solve.longest_wait(), Vec::new());
        for phase in solve.splits.iter().map(Split::phase) {
            if !seen.contains(&phase) {
                seen.push(phase);
                match by_phase.iter_mut().find(|(known, _)| *known == phase) {
                    Some((_, all)) => all.extend(solve.figures(phase, pause)),
                    None => by_phase.push((phase, Vec::from_iter(solve.figures(phase, pause)))),
                }
            }
        }
    }
    by_phase.sort_by_key(|(phase, _)| std::cmp::Reverse(phase.size.cells()));
    let mean_of = |(phase, all): (Phase, Vec<PhaseMeans>)| {
        let mean = |figure: fn(&PhaseMeans) -> Option<f64>| {
            let values: Vec<_> = all.iter().filter_map(figure).collect();
            (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
        };
        let (time, pauses, moves) =
            (mean(|it| Some(it.time))?, mean(|it| Some(it.pauses))?, mean(|it| Some(it.moves))?);
        Some((PhaseMeans { phase, time, pauses, moves, wasted: mean(|it| it.wasted) }, all.len()))
    };
    by_phase.into_iter().filter_map(mean_of).collect()
}

impl PhaseMeans {
    /// The pauses, and the time of the wasted moves at the pace between the pauses.
    pub(crate) fn lost(&self) -> f64 {
        let wasted_share = (self.wasted.unwrap_or(0.0) / self.moves.max(1.0)).min(1.0);
        self.pauses + wasted_share * (self.time - self.pauses)
    }
}
