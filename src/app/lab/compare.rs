//! Every algorithm and heuristic on the same pair of boards.

use std::fmt::Write;
use std::time::Duration;

use slint::Model;

use super::{ALGORITHMS, HEURISTICS, LabView};
use crate::app::context::model;
use crate::app::ui::{self, Popup};
use crate::app::words;
use crate::app::worker::Job;
use crate::solver::textbook::{Algorithm, Effort, Search};
use crate::solver::{Limits, Solution, SolveError};

const TIME_LIMIT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Comparison {
    pub job: Job,
    pub csv: String,
    /// Each row, with its node count for the bar.
    rows: Vec<(ui::Trial, u64)>,
}

struct Trial {
    /// Indices into the lists of each.
    algorithm: usize,
    heuristic: Option<usize>,
    result: Result<Solution, SolveError>,
    effort: Effort,
}

fn variants(algorithm: Algorithm) -> usize {
    if algorithm.uses_heuristic() { HEURISTICS.len() } else { 1 }
}

impl LabView {
    pub(super) fn compare(&mut self) {
        self.edit(|editor| editor.stop_editing());
        let (solver, [start, goal]) = (self.context.solver.clone(), self.editor.boards.clone());
        let run_all = move |outbox: &crate::app::worker::Outbox<_>| {
            let limits = &Limits::within(TIME_LIMIT).cancelled_by(&outbox.cancel);
            for (index, &algorithm) in ALGORITHMS.iter().enumerate() {
                for (variant, &heuristic) in HEURISTICS.iter().enumerate().take(variants(algorithm))
                {
                    let (result, effort) =
                        Search { start: &start, goal: &goal, algorithm, heuristic, limits }
                            .run(&solver, &mut |_| u64::MAX);
                    outbox.send(Trial {
                        algorithm: index,
                        heuristic: algorithm.uses_heuristic().then_some(variant),
                        result,
                        effort,
                    });
                }
            }
        };
        self.comparison = Comparison {
            job: self.context.worker.stream(run_all, |app, trial| app.lab.add_trial(trial)),
            csv: "algorithm,heuristic,length,shortest,nodes,peak_frontier,seconds,gave_up\n".into(),
            rows: Vec::new(),
        };
        let view = self.context.ui::<ui::Lab>();
        view.set_trials(Default::default());
        view.set_trial_count(ALGORITHMS.into_iter().map(variants).sum::<usize>() as i32);
        self.context.open(Popup::Compare);
    }

    pub(in crate::app) fn stop_comparing(&mut self) {
        self.comparison = Comparison::default();
    }

    fn add_trial(&mut self, Trial { algorithm, heuristic, result, effort }: Trial) {
        let names = self.context.ui::<ui::Words>();
        // The game's own solver keeps no frontier that could be compared.
        let frontier =
            (ALGORITHMS[algorithm] != Algorithm::Auto).then_some(effort.peak_frontier as u64);
        let algorithm = names.get_algorithms().row_data(algorithm).unwrap_or_default();
        let heuristic = heuristic.and_then(|index| names.get_heuristics().row_data(index));
        let (length, is_shortest) = result
            .as_ref()
            .map(|solution| (solution.moves.len() as u64, solution.is_shortest()))
            .ok()
            .unzip();
        let gave_up = match result {
            Ok(_) => "",
            Err(SolveError::OutOfMemory) => "memory",
            Err(_) => "time",
        };

        let text = |value: Option<String>| value.unwrap_or_default();
        let _ = writeln!(
            self.comparison.csv,
            "{algorithm},{},{},{},{},{},{:.6},{gave_up}",
            heuristic.clone().unwrap_or_default(),
            text(length.map(|length| length.to_string())),
            text(is_shortest.map(|is_shortest| is_shortest.to_string())),
            effort.nodes,
            text(frontier.map(|frontier| frontier.to_string())),
            effort.time.as_secs_f64(),
        );
        let row = ui::Trial {
            name: heuristic
                .map_or(algorithm.clone(), |heuristic| slint::format!("{algorithm}, {heuristic}")),
            length: length.map(words::count).unwrap_or_default(),
            shortest: is_shortest == Some(true),
            nodes: words::count(effort.nodes),
            frontier: frontier.map_or("–".into(), words::count),
            time: self.context.duration(effort.time),
            share: 0.0,
            gave_up: !gave_up.is_empty(),
        };
        self.comparison.rows.push((row, effort.nodes));
        let bar = |nodes: u64| (nodes as f32 + 2.0).ln();
        let longest = bar(self.comparison.rows.iter().map(|&(_, nodes)| nodes).max().unwrap_or(0));
        let rows = self
            .comparison
            .rows
            .iter()
            .map(|(row, nodes)| ui::Trial { share: bar(*nodes) / longest, ..row.clone() });
        self.context.ui::<ui::Lab>().set_trials(model(rows));
    }
}
