//! `slidesaw exercises`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use slidesaw_solver::textbook::exercises::Plan;
use slidesaw_solver::textbook::{Algorithm, Dropped, Formula, Mover, Ties, flag};

use super::goal::GoalArguments;
use super::searching::{CourseArguments, formula};
use super::{Failure, Status, cause, progress};
use crate::platform::{disk, files};
use crate::render::handout::{FILES, Handout, Wording};

#[derive(Args)]
pub(super) struct ExercisesArguments {
    /// Where to put the sheet, the keys and a table for the answers
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// How many exercises, 1 to 200
    #[arg(long, value_name = "N", default_value_t = 30)]
    count: usize,
    /// The moves in each one's shortest solution
    #[arg(long, value_name = "N", default_value_t = 12)]
    depth: u32,
    /// The nodes that each one expands, up to 100 [default: a few more than most starts take]
    #[arg(long, value_name = "N")]
    expansions: Option<usize>,
    /// The same seed always gives the same exercises
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    goal: GoalArguments,
    /// The textbook search to be worked
    #[arg(long, default_value = "astar")]
    algorithm: Algorithm,
    /// Its estimate
    #[arg(long, value_name = "FORMULA", default_value = "manhattan", value_parser = formula, allow_hyphen_values = true)]
    heuristic: Formula,
    #[command(flatten)]
    course: CourseArguments,
    /// At the top of each page
    #[arg(long, default_value = "Search")]
    title: String,
    /// What the students are to do
    #[arg(
        long,
        default_value = "Work the search by hand. Write down the positions in the order of their expansion, and the moves that it finds."
    )]
    question: String,
}

pub(super) fn run(arguments: &ExercisesArguments) -> Result<Status, Failure> {
    let ExercisesArguments { ref folder, count, depth, expansions, algorithm, .. } = *arguments;
    let paths = FILES.map(|name| folder.join(name));
    if let Some(path) = paths.iter().find(|path| files::exists(path)) {
        return Err(Failure::Unwritten(path.clone(), "it is there already".into()));
    }
    let plan = Plan {
        goal: arguments.goal.board()?,
        algorithm,
        formula: arguments.heuristic.clone(),
        conventions: arguments.course.into(),
        depth,
        expansions,
        count,
        seed: arguments.seed.unwrap_or_else(rand::random),
    };
    let spinner = progress::spinner("Searching");
    let exercises = plan.draw()?;
    let work = exercises.first().map_or(0, |it| it.expanded.len());
    let wording = Wording {
        title: arguments.title.clone(),
        paragraphs: vec![arguments.question.clone(), rules(&plan)],
        labels: ["Exercise", "Name", "Start", "Goal", "Moves", "Expansions"].map(String::from),
    };
    for (path, text) in paths.iter().zip((Handout { plan, exercises, wording }).texts()) {
        disk::create_parent(path)
            .and_then(|()| files::create(path, false, |file| file.write_all(text.as_bytes())))
            .map_err(|error| Failure::Unwritten(path.clone(), cause(error.kind())))?;
    }
    drop(spinner);
    let (folder, files) = (folder.display(), FILES.join(", "));
    writeln!(
        io::stdout(),
        "{count} exercises of depth {depth} and {work} expansions in {folder}: {files}"
    )?;
    Ok(Status::Done)
}

/// All that a student needs to arrive at the key.
fn rules(Plan { algorithm, formula, conventions, .. }: &Plan) -> String {
    let h =
        if algorithm.uses_heuristic() { format!(", with h = {formula}") } else { String::new() };
    let ties = match conventions.deciding(*algorithm) {
        None => "",
        Some(Ties::Deepest) => {
            "Of equal scores the deepest goes first, and then the one with the higher tiles, read from the last cell. "
        }
        Some(Ties::Oldest) => "Of equal nodes, the one that was made first goes first. ",
        Some(Ties::Newest) => "Of equal nodes, the one that was made last goes first. ",
    };
    let dropped = match conventions.dropped(*algorithm) {
        Dropped::Back => "Only the move straight back is dropped.",
        Dropped::Seen => "A child is dropped if its position was seen before.",
        Dropped::Expanded => "A child is dropped if its position was expanded.",
        Dropped::NoShorter => "A child is dropped if an earlier path to its position was as short.",
    };
    let mover = if conventions.mover == Mover::Gap { "the gap" } else { "a tile" };
    format!(
        "The search is {}{h}. {ties}Children are made in the order {}, and the goal is tested when a node is taken. {dropped} U, D, L and R name the way that {mover} goes.",
        flag(*algorithm),
        conventions.order,
    )
}
