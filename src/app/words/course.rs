//! What is wrong with a formula, a plan for exercises, or a class's file.

use std::io::ErrorKind;

use slidesaw_solver::textbook::audit::AuditError;
use slidesaw_solver::textbook::exercises::PlanError;
use slidesaw_solver::textbook::{Flaw, FormulaError};
use slint::SharedString;

use super::{Words, dimensions};
use crate::app::names;
use crate::app::ui::Phrase;
use crate::course::marking::MarkingError;
use crate::course::values::ValuesError;
use crate::jobs::cause::Cause;
use crate::requests::CourseError;

impl Words {
    /// It quotes the text from the flaw on.
    pub(in crate::app) fn explain_formula(&self, text: &str, error: &FormulaError) -> SharedString {
        let flaw = self.say(match error.flaw {
            Flaw::Misplaced => Phrase::FlawMisplaced,
            Flaw::Missing => Phrase::FlawMissing,
            Flaw::Unknown(_) => Phrase::FlawUnknown,
            Flaw::Bracket => Phrase::FlawBracket,
            Flaw::TooFewValues => Phrase::FlawTooFew,
            Flaw::MayBeZero => Phrase::FlawZero,
            Flaw::TooLarge => Phrase::FlawLarge,
            Flaw::TooLong => Phrase::FlawLong,
        });
        match names::one_line(&text.chars().skip(error.place).take(16).collect::<String>()) {
            rest if rest.is_empty() => self.fill(Phrase::FlawAtEnd, &[&flaw]),
            rest => self.fill(Phrase::FlawAt, &[&(error.place + 1), &rest, &flaw]),
        }
    }

    pub(in crate::app) fn explain_plan(&self, error: &PlanError) -> SharedString {
        match error {
            PlanError::Count => self.say(Phrase::PlanCount),
            PlanError::NotTextbook => self.say(Phrase::PlanAlgorithm),
            PlanError::Depth(most) => self.fill(Phrase::PlanDepth, &[most]),
            PlanError::TooMuchWork => self.say(Phrase::PlanWork),
            PlanError::TooFew(most, expansions) => {
                self.fill(Phrase::PlanTooFew, &[most, expansions])
            }
            PlanError::Search(_) => self.say(Phrase::LabSize),
        }
    }

    pub(in crate::app) fn explain_course(&self, error: &CourseError) -> SharedString {
        let count = |number: &usize| self.count(*number as u64);
        match error {
            CourseError::Unreadable(Cause(ErrorKind::NotFound)) => self.say(Phrase::NotFound),
            CourseError::Unreadable(Cause(kind)) => {
                self.fill(Phrase::Unreadable, &[&self.cause(*kind)])
            }
            CourseError::TooLarge | CourseError::Marking(MarkingError::TooMany) => {
                self.say(Phrase::TableTooLarge)
            }
            CourseError::Marking(MarkingError::NotKeys) => self.say(Phrase::NotKeys),
            CourseError::Marking(MarkingError::NoAnswers) => self.say(Phrase::NoAnswers),
            CourseError::Values(error) => match error {
                ValuesError::NoValue(row) => self.fill(Phrase::RowNoValue, &[&count(row)]),
                ValuesError::NoPosition(row, size) => {
                    self.fill(Phrase::RowNoPosition, &[&count(row), &dimensions(*size)])
                }
                ValuesError::Twice(row) => self.fill(Phrase::RowTwice, &[&count(row)]),
                ValuesError::Count(found, all) => {
                    self.fill(Phrase::ValueCount, &[&count(found), &count(all)])
                }
                ValuesError::Audit(AuditError::Missing(all, board)) => {
                    self.fill(Phrase::ValuesMissing, &[&count(all), board])
                }
                ValuesError::Audit(AuditError::TooLarge(_)) => self.say(Phrase::AuditSize),
            },
        }
    }
}
