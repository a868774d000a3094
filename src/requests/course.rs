//! A teacher's work: audits, exercises and marking.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Board;
use slidesaw_solver::textbook::audit::{Audit, Space};
use slidesaw_solver::textbook::exercises::{Exercise, Plan, PlanError};
use slidesaw_solver::textbook::{Conventions, Estimator, Formula};

use super::Document;
use crate::course::marking::{self, MarkingError, Verdict};
use crate::course::values::{self, ValuesError};
use crate::jobs::cause::Cause;
use crate::jobs::{Request, Tools};
use crate::platform::read_file_at_most;
use crate::spreadsheet;

#[derive(Serialize, Deserialize)]
pub(crate) struct AuditHeuristic {
    pub goal: Board,
    pub conventions: Conventions,
    pub formula: Formula,
    /// A file of values, in place of the formula.
    pub values: Option<PathBuf>,
}

/// All positions that can reach a goal.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PositionList(pub Board);

#[derive(Serialize, Deserialize)]
pub(crate) struct MarkAnswers {
    pub keys: PathBuf,
    pub answers: PathBuf,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum CourseError {
    Unreadable(Cause),
    TooLarge,
    Values(ValuesError),
    Marking(MarkingError),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Unmarked {
    pub error: CourseError,
    /// Whether the fault is in the keys, and not in the answers.
    pub is_of_keys: bool,
}

fn read_table(path: &Path) -> Result<String, CourseError> {
    let read = read_file_at_most(path, spreadsheet::MOST_BYTES);
    let bytes = read.map_err(|error| CourseError::Unreadable(error.into()))?;
    Ok(spreadsheet::decode(&bytes.ok_or(CourseError::TooLarge)?))
}

impl AuditHeuristic {
    fn audit(&self) -> Result<(Audit, Option<Estimator>), CourseError> {
        let space = Space::around(&self.goal).map_err(|it| CourseError::Values(it.into()))?;
        let read = |path: &PathBuf| {
            values::read(&read_table(path)?, &space, self.goal.size()).map_err(CourseError::Values)
        };
        let values = self.values.as_ref().map(read).transpose()?;
        let estimator = values.clone().unwrap_or_else(|| Estimator::new(&self.formula, &self.goal));
        Ok((space.audit(&estimator, self.conventions), values))
    }
}

impl Request for AuditHeuristic {
    /// With the file's values.
    type Answer = Result<(Audit, Option<Estimator>), CourseError>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        reply(self.audit());
    }

    fn reads(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.values.clone())
    }
}

impl Document for PositionList {
    fn write(self, output: &mut dyn Write) -> io::Result<()> {
        output
            .write_all(values::list(&Space::around(&self.0).map_err(io::Error::other)?).as_bytes())
    }
}

impl Request for Plan {
    type Answer = Result<Vec<Exercise>, PlanError>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        reply(self.draw());
    }
}

impl MarkAnswers {
    fn mark(&self) -> Result<Vec<Verdict>, Unmarked> {
        let keys = read_table(&self.keys).map_err(|error| Unmarked { error, is_of_keys: true })?;
        let answers =
            read_table(&self.answers).map_err(|error| Unmarked { error, is_of_keys: false })?;
        marking::mark(&keys, &answers).map_err(|error| Unmarked {
            is_of_keys: error == MarkingError::NotKeys,
            error: CourseError::Marking(error),
        })
    }
}

impl Request for MarkAnswers {
    type Answer = Result<Vec<Verdict>, Unmarked>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        reply(self.mark());
    }

    fn reads(&self) -> Vec<PathBuf> {
        vec![self.keys.clone(), self.answers.clone()]
    }
}
