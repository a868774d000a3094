//! `slidesaw audit`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde_json::{Value, json};
use slidesaw_solver::textbook::audit::{Audit, Case, Cost, Space};
use slidesaw_solver::textbook::{Estimator, Formula};

use super::goal::GoalArguments;
use super::searching::{CourseArguments, formula, json_number};
use super::{Failure, Status, file};
use crate::course::values;

#[derive(Args)]
#[command(group(ArgGroup::new("what").required(true).args(["formula", "list", "values"])))]
pub(super) struct AuditArguments {
    /// The heuristic, such as "2 * manhattan" or "max(manhattan, pattern-database)"
    #[arg(value_parser = formula, allow_hyphen_values = true)]
    formula: Option<Formula>,
    /// Print every position that can reach the goal, for your own program to estimate
    #[arg(long)]
    list: bool,
    /// Audit that program's values: one a line, after its position or in the order of the list
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    values: Option<PathBuf>,
    #[command(flatten)]
    goal: GoalArguments,
    #[command(flatten)]
    course: CourseArguments,
    /// Print a JSON object
    #[arg(long, conflicts_with = "list")]
    json: bool,
}

pub(super) fn run(arguments: &AuditArguments) -> Result<Status, Failure> {
    let goal = arguments.goal.board()?;
    let space = Space::around(&goal)?;
    let estimator = match (&arguments.formula, &arguments.values) {
        (Some(formula), _) => Estimator::new(formula, &goal),
        (None, Some(path)) => {
            let failure = |cause| Failure::File { name: file::name(path), cause };
            let text = file::read(path).map_err(failure)?;
            values::read(&text, &space, goal.size()).map_err(|it| failure(it.into()))?
        }
        (None, None) => {
            io::stdout().write_all(values::list(&space).as_bytes())?;
            return Ok(Status::Done);
        }
    };
    let audit = space.audit(&estimator, arguments.course.into());
    let report = if arguments.json { to_json(&audit).to_string() } else { describe(&audit) };
    writeln!(io::stdout(), "{report}")?;
    Ok(Status::Done)
}

fn to_json(audit: &Audit) -> Value {
    let mut counts: Vec<_> = audit.tally.counts().collect();
    counts.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let point = |(distance, h, count)| json!([distance, json_number(h), count]);
    let mut object = json!({
        "admissible": audit.overestimates.is_none(),
        "consistent": audit.drops.is_none(),
        "positions": audit.positions,
        "exact": audit.exact,
        "too_high": audit.too_high,
        "mean_h": audit.mean_h,
        "mean_distance": audit.mean_distance,
        "plot": counts.into_iter().map(point).collect::<Value>(),
    });
    if let Some(Case { position, h, distance }) = &audit.overestimates {
        object["overestimates"] =
            json!({"position": position, "h": json_number(*h), "distance": distance});
    }
    if let Some([from, to]) = &audit.drops {
        let [from_h, to_h] = [from.h, to.h].map(json_number);
        object["drops"] =
            json!({"from": from.position, "to": to.position, "from_h": from_h, "to_h": to_h});
    }
    if let Cost::From(Case { position, distance, .. }, length) = &audit.cost {
        object["costs"] = json!({"position": position, "length": length, "distance": distance});
    }
    object
}

fn describe(audit: &Audit) -> String {
    let Audit { positions, exact, too_high, mean_h, mean_distance, .. } = audit;
    let admissible = match &audit.overestimates {
        None => {
            format!("admissible: h is never above the true distance, in all {positions} positions")
        }
        Some(Case { position, h, distance }) => format!(
            "not admissible: h is too high in {too_high} of {positions} positions; the nearest is {position}, with h {h} at distance {distance}"
        ),
    };
    let consistent = match &audit.drops {
        None => "consistent: no move lowers h by more than 1".into(),
        Some([from, to]) => format!(
            "not consistent: the move from {} to {} lowers h from {} to {}",
            from.position, to.position, from.h, to.h
        ),
    };
    let cost = match &audit.cost {
        Cost::Never => "A* finds a shortest path with it from every start".into(),
        Cost::From(Case { position, distance, .. }, length) => {
            format!("from {position}, A* takes {length} moves with it, where {distance} are enough")
        }
        Cost::NotFound(tried) => {
            format!(
                "A* found a shortest path with it from the {tried} starts tried, which proves nothing of the rest"
            )
        }
    };
    format!(
        "{admissible}\n{consistent}\nthe mean h is {mean_h:.2} and the mean distance {mean_distance:.2}; h is exact in {exact} positions\n{cost}"
    )
}
