//! `slidesaw solve`.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use slidesaw_rules::sliding::{
    Board, MAX_TEXT_BYTES, Metric, Moves, PositionError, as_cells, read_list, tiles_for_gap,
    without_comments,
};
use slidesaw_solver::textbook::{Algorithm, Estimator, Formula, Mover, Outcome, Search};
use slidesaw_solver::{Limits, SolveError, Solver};

use super::arguments::SolveArguments;
use super::goal::Goal;
use super::lines::Lines;
use super::trace::Printer;
use super::{Failure, Status, complain, file, progress};

/// The answer for one position, and its JSON form.
#[derive(Default, Serialize)]
struct Answer {
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<bool>,
    #[serde(flatten)]
    solved: Option<Solved>,
    #[serde(flatten)]
    searched: Option<Searched>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip)]
    why_unsolvable: Option<String>,
}

#[derive(Serialize)]
struct Solved {
    moves: Moves,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_of: Option<Mover>,
    metric: Metric,
    length: usize,
    optimal: bool,
    lower_bound: usize,
    nodes: u64,
    seconds: f64,
}

/// Of a textbook search.
#[derive(Serialize)]
struct Searched {
    algorithm: Algorithm,
    heuristic: Option<Formula>,
    peak_frontier: usize,
}

struct Session<'a> {
    arguments: &'a SolveArguments,
    goal: Goal,
    limits: Limits,
    solver: Solver,
}

pub(super) fn run(arguments: &SolveArguments, solver: &Solver) -> Result<Status, Failure> {
    if arguments.optimal && !arguments.algorithm.finds_shortest() {
        return Err(Failure::Usage(
            "method, dfs, pruned-bfs, greedy and best-first do not find shortest solutions, so --optimal cannot go with them",
        ));
    }
    let formula = arguments.heuristic.as_ref().filter(|_| arguments.algorithm.uses_heuristic());
    if arguments.optimal && formula.is_some_and(|formula| !formula.is_surely_admissible()) {
        return Err(Failure::Usage(
            "this heuristic may overestimate, so --optimal cannot go with it",
        ));
    }
    if arguments.algorithm == Algorithm::Greedy && io::stderr().is_terminal() {
        complain(
            &"note: greedy goes depth-first; the greedy search of the textbooks is best-first",
        );
    }
    if arguments.metric == Metric::MultiTile && arguments.algorithm != Algorithm::Auto {
        return Err(Failure::Usage(
            "only the auto algorithm searches by slides, so --metric multi-tile cannot go with another",
        ));
    }
    if arguments.trace && !arguments.algorithm.is_textbook() {
        return Err(Failure::Usage("--trace needs a textbook search, such as --algorithm astar"));
    }
    if arguments.heuristic.is_some() && !arguments.algorithm.uses_heuristic() {
        complain(&"warning: this algorithm uses no heuristic, so --heuristic has no effect");
    }
    let goal = Goal::parse(arguments.goal.as_deref(), arguments.size)
        .map_err(|cause| Failure::Position { option: "--goal", cause })?;
    let session = Session {
        arguments,
        goal,
        limits: limits(arguments),
        solver: solver.counting(arguments.metric),
    };
    match (&arguments.position, &arguments.file) {
        (Some(text), _) => session.report(text, session.parse(text), None),
        (None, Some(path)) => session.report_file(path),
        (None, None) => session.report_each_line(),
    }
}

fn limits(arguments: &SolveArguments) -> Limits {
    match (arguments.algorithm, arguments.time_limit) {
        (Algorithm::Auto, _) | (_, None) if arguments.optimal => Limits::shortest(),
        (_, Some(time)) => Limits::within(time),
        (Algorithm::Auto, None) => Limits::default(),
        // Whoever reads the trace sets the pace.
        (_, None) if arguments.trace => Limits::shortest(),
        (_, None) => Limits::within(Duration::from_secs(10)),
    }
}

impl Session<'_> {
    fn parse(&self, text: &str) -> Result<(Board, Board), PositionError> {
        match self.arguments.course.moves_of {
            Mover::Tile => self.goal.parse_task(text, self.arguments.size),
            Mover::Gap => self.goal.parse_task(&tiles_for_gap(text), self.arguments.size),
        }
    }

    /// The error, and how a scramble that names the gap's moves can be read.
    fn explain(&self, text: &str, error: &impl Display) -> String {
        let is_gaps = self.goal.parse_task(&tiles_for_gap(text), self.arguments.size).is_ok();
        let hint =
            is_gaps && self.arguments.course.moves_of == Mover::Tile && self.parse(text).is_err();
        format!(
            "{error}{}",
            if hint { "; if it names the gap's moves, use --moves-of gap" } else { "" }
        )
    }

    fn report_file(&self, path: &Path) -> Result<Status, Failure> {
        let failure = |cause| Failure::File { name: file::name(path), cause };
        let (text, parse) =
            (file::read(path).map_err(failure)?, |text: &str| Ok(self.parse(text)?.0));
        let text = as_cells(&text);
        let mut entries = read_list(&text, &parse).peekable();
        if entries.peek().is_none() {
            return Err(failure(file::FileError::NoPosition));
        }
        entries.try_fold(Status::Done, |worst, entry| {
            let task = entry.board.and_then(|_| Ok(self.parse(&entry.text)?));
            Ok(worst.max(self.report(&entry.text, task, Some(entry.line))?))
        })
    }

    fn report_each_line(&self) -> Result<Status, Failure> {
        let mut lines = Lines::new(io::stdin().lock());
        let mut worst = Status::Done;
        for number in 1.. {
            let Some(line) = lines.read()? else { break };
            let text = without_comments(&line);
            // A spreadsheet's empty row is all separators.
            if text.chars().all(|c| ",; \t\n".contains(c)) {
                continue;
            }
            let task = self.parse(&text).map_err(|error| with_file_hint(&text, &error));
            worst = worst.max(self.report(&text, task, Some(number))?);
        }
        Ok(worst)
    }

    /// Answers for `text`, which was read as a start and a goal.
    fn report(
        &self,
        text: &str,
        task: Result<(Board, Board), impl Display>,
        line: Option<usize>,
    ) -> Result<Status, Failure> {
        let (answer, status) = match task {
            Ok((start, goal)) => self.solve(&start, &goal, tiles_for_gap(text) != text)?,
            Err(error) => (refusal(text, &self.explain(text, &error)), Status::BadInput),
        };
        let mut output = io::stdout().lock();
        if self.arguments.json {
            writeln!(output, "{}", serde_json::to_string(&answer).map_err(io::Error::from)?)?;
        } else if let Some(solved) = &answer.solved {
            writeln!(output, "{}", describe(solved))?;
        } else if let Some(reason) = &answer.why_unsolvable {
            writeln!(output, "{reason}")?;
        } else if let Some(error) = &answer.error {
            complain(&line.map_or_else(|| error.clone(), |line| format!("line {line}: {error}")));
        }
        Ok(status)
    }

    /// `--moves-of` tells how to read a scramble, and else how to write the answer.
    fn solve(
        &self,
        start: &Board,
        goal: &Board,
        is_scramble: bool,
    ) -> io::Result<(Answer, Status)> {
        let SolveArguments { algorithm, course, trace, json, optimal, .. } = *self.arguments;
        let heuristic = self.arguments.heuristic.clone().unwrap_or_default();
        let mover = if is_scramble { Mover::Tile } else { course.moves_of };
        let (estimator, conventions) = (&Estimator::new(&heuristic, goal), course.into());
        let search =
            Search { start, goal, algorithm, estimator, conventions, limits: &self.limits };
        let Outcome { result, effort } = if trace {
            let mut printer = Printer::new(&search, json);
            let outcome = search.run(&self.solver, Some(&mut printer));
            printer.finish()?;
            outcome
        } else {
            let builds_tables = optimal && start.size().cells() == 16;
            let _spinner = progress::spinner(if builds_tables {
                "Solving (the first proof of a 4x4 builds its tables)"
            } else {
                "Solving"
            });
            search.run(&self.solver, None)
        };

        let searched = (algorithm.is_textbook() && result.is_ok()).then(|| Searched {
            algorithm,
            heuristic: algorithm.uses_heuristic().then_some(heuristic),
            peak_frontier: effort.peak_frontier,
        });
        let mut answer = Answer {
            position: start.to_string(),
            solvable: Some(true),
            searched,
            ..Answer::default()
        };
        let status = match result {
            Ok(solution) => {
                answer.solved = Some(Solved {
                    metric: solution.metric,
                    length: solution.length(),
                    optimal: solution.is_shortest(),
                    lower_bound: solution.lower_bound,
                    nodes: solution.nodes,
                    seconds: (effort.time.as_micros() as f64).max(1.0) / 1e6,
                    moves: mover.name(&solution.moves),
                    moves_of: (course.moves_of == Mover::Gap).then_some(mover),
                });
                Status::Done
            }
            Err(error @ SolveError::Unsolvable(_)) => {
                (answer.solvable, answer.why_unsolvable) = (Some(false), Some(error.to_string()));
                Status::NotSolved
            }
            Err(error) => {
                answer.error = Some(error.to_string());
                answer.solvable = answer.solvable.filter(|_| start.size() == goal.size());
                let gave_up = matches!(
                    error,
                    SolveError::OutOfTime | SolveError::OutOfMemory | SolveError::DeadEnd
                );
                if gave_up { Status::NotSolved } else { Status::BadInput }
            }
        };
        Ok((answer, status))
    }
}

fn refusal(text: &str, error: &impl Display) -> Answer {
    let shown = if text.len() > MAX_TEXT_BYTES { 80 } else { usize::MAX };
    let position = text.chars().take(shown).collect();
    Answer { position, error: Some(error.to_string()), ..Answer::default() }
}

/// The error for a line of standard input, which may be only one row of a board.
fn with_file_hint(line: &str, error: &PositionError) -> String {
    use PositionError::{NotSquare, Size, TooHigh, TooLong, WrongSize};
    let is_part = matches!(error, NotSquare(_) | Size(_) | TooHigh { .. } | WrongSize(_));
    // Bare carriage returns leave a whole file in one line.
    let is_several_lines = line.contains('\n') && *error != TooLong;
    if is_several_lines || is_part && !line.contains(['/', ':']) {
        format!("{error}; if the lines are rows of a board, use --file -")
    } else {
        error.to_string()
    }
}

fn describe(Solved { moves, moves_of, length, optimal, lower_bound, .. }: &Solved) -> String {
    let whose = match moves_of {
        Some(Mover::Gap) => " of the gap",
        Some(Mover::Tile) => " of the tiles",
        None => "",
    };
    match (length, optimal) {
        (0, _) => "0 moves, already solved".into(),
        (1, _) => format!("1 move{whose}, shortest possible: {moves}"),
        (_, true) => format!("{length} moves{whose}, shortest possible: {moves}"),
        (_, false) => format!("{length} moves{whose}, at least {lower_bound} needed: {moves}"),
    }
}
