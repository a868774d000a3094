//! Every algorithm and heuristic on the same pair of boards.

use std::time::Duration;

use slint::{ComponentHandle, SharedString};

use crate::app::context::Context;
use crate::app::models::Rows;
use crate::app::searches::{ALGORITHMS, HEURISTICS, describe_algorithm, describe_heuristic};
use crate::app::ui::{self, Popup};
use crate::app::words::{self, Words};
use crate::jobs::Job;
use crate::sliding::Board;
use crate::solver::textbook::{Algorithm, Effort, Heuristic, Search};
use crate::solver::{Limits, Solution, SolveError};

const TIME_LIMIT: Duration = Duration::from_secs(3);
const CSV_HEADER: &str =
    "algorithm,heuristic,length,shortest,nodes,peak_frontier,seconds,gave_up\n";

pub(super) struct Comparison {
    job: Job<Trial>,
    lines: Vec<Line>,
    rows: Rows<ui::Trial>,
}

struct Trial {
    algorithm: Algorithm,
    heuristic: Heuristic,
    result: Result<Solution, SolveError>,
    effort: Effort,
}

/// A trial in words.
struct Line {
    row: ui::Trial,
    csv: String,
    /// The length of its bar, on a log scale.
    bar: f32,
}

/// An algorithm that uses no heuristic is tried once.
fn contestants() -> impl Iterator<Item = (Algorithm, Heuristic)> {
    ALGORITHMS.into_iter().flat_map(|algorithm| {
        let count = if algorithm.uses_heuristic() { HEURISTICS.len() } else { 1 };
        HEURISTICS.into_iter().take(count).map(move |heuristic| (algorithm, heuristic))
    })
}

impl Comparison {
    pub(super) fn new(start: Board, goal: Board, context: &Context) -> Self {
        let job = context.workers.solving.stream(move |solver, outbox| {
            let limits = &Limits::within(TIME_LIMIT).cancelled_by(outbox.cancel());
            for (algorithm, heuristic) in contestants() {
                let search = Search { start: &start, goal: &goal, algorithm, heuristic, limits };
                let (result, effort) = search.run(solver, &mut |_| u64::MAX);
                outbox.send(Trial { algorithm, heuristic, result, effort });
            }
        });
        Self { job, lines: Vec::new(), rows: Rows::default() }
    }

    pub(super) fn csv(&self) -> String {
        [CSV_HEADER].into_iter().chain(self.lines.iter().map(|line| line.csv.as_str())).collect()
    }

    pub(super) fn update(&mut self, words: &Words) {
        while let Some(trial) = self.job.next_result() {
            self.lines.push(Line::of(&trial, words));
        }
    }

    pub(super) fn present(&self, window: &ui::MainWindow) -> Popup {
        let view = window.global::<ui::Lab>();
        let longest = self.lines.iter().map(|line| line.bar).fold(0.0, f32::max);
        view.set_trials(
            self.rows.show(
                self.lines
                    .iter()
                    .map(|line| ui::Trial { share: line.bar / longest, ..line.row.clone() }),
            ),
        );
        view.set_trial_count(contestants().count() as i32);
        view.set_comparing(self.job.is_pending());
        Popup::Compare
    }
}

impl Line {
    fn of(Trial { algorithm, heuristic, result, effort }: &Trial, words: &Words) -> Self {
        let algorithm_name = words.say(describe_algorithm(*algorithm).name);
        let heuristic_name =
            algorithm.uses_heuristic().then(|| words.say(describe_heuristic(*heuristic).name));
        // The game's own solver keeps no frontier that could be compared.
        let frontier = (*algorithm != Algorithm::Auto).then_some(effort.peak_frontier as u64);
        let length = result.as_ref().ok().map(|solution| solution.moves.len() as u64);
        let is_shortest = result.as_ref().ok().map(Solution::is_shortest);
        let gave_up = match result {
            Ok(_) => "",
            Err(SolveError::OutOfMemory) => "memory",
            Err(_) => "time",
        };
        let csv = format!(
            "{algorithm_name},{},{},{},{},{},{:.6},{gave_up}\n",
            or_empty(heuristic_name.as_ref()),
            or_empty(length),
            or_empty(is_shortest),
            effort.nodes,
            or_empty(frontier),
            effort.time.as_secs_f64(),
        );
        let row = ui::Trial {
            name: heuristic_name
                .map_or(algorithm_name.clone(), |name| slint::format!("{algorithm_name}, {name}")),
            length: length.map(words::count).unwrap_or_default(),
            shortest: is_shortest == Some(true),
            nodes: words::count(effort.nodes),
            frontier: frontier.map_or(SharedString::from("–"), words::count),
            time: words.duration(effort.time),
            share: 0.0,
            gave_up: result.is_err(),
        };
        // Even no nodes at all get a stub.
        Self { row, csv, bar: (effort.nodes as f32 + 2.0).ln() }
    }
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
