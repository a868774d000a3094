//! A speed-solver's words: modes, phases, sessions and results.

use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::average::Outcome;
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::phase::{Aim, Phase};
use slidesaw_solver::splits::Method;
use slint::SharedString;

use super::{Words, dimensions, or_dash};
use crate::app::names;
use crate::app::ui::Phrase;
use crate::dates;
use crate::game::{Category, Measure, Record, Session, Steering};

impl Words {
    pub(in crate::app) fn mode(&self, mode: Mode, board: Size) -> SharedString {
        self.say(match mode {
            Mode::Single => Phrase::OneBoard,
            Mode::Marathon(boards) => return self.fill(Phrase::Marathon, &[&boards]),
            Mode::Relay => Phrase::SquaresRelay,
            Mode::WidthRelay => Phrase::WidthRelay,
            Mode::HeightRelay => Phrase::HeightRelay,
            Mode::EverythingRelay => Phrase::EverythingRelay,
            Mode::Blindfold => Phrase::Blindfold,
            Mode::FewestMoves => Phrase::FewestMoves,
            Mode::Drill(phase) => return self.fill(Phrase::Drill, &[&self.phase(phase, board)]),
        })
    }

    pub(in crate::app) fn phase(&self, Phase { aim, size }: Phase, board: Size) -> SharedString {
        let row = 1 + board.height().saturating_sub(size.height());
        match aim {
            Aim::Row => self.fill(Phrase::Row, &[&row]),
            Aim::Column => {
                self.fill(Phrase::Column, &[&(1 + board.width().saturating_sub(size.width()))])
            }
            Aim::Fringe => self.fill(Phrase::Fringe, &[&row]),
            Aim::Sort(_) => self.fill(Phrase::SortArea, &[&dimensions(size)]),
            Aim::Part => self.fill(Phrase::SolveArea, &[&dimensions(size)]),
            Aim::Rest if size == board => self.say(Phrase::WholeBoard),
            Aim::Rest if size == Phase::last_rows(board).size => self.say(Phrase::LastTwoRows),
            Aim::Rest => self.fill(Phrase::LastArea, &[&dimensions(size)]),
        }
    }

    pub(in crate::app) fn method(&self, method: Method) -> SharedString {
        self.say(match method {
            Method::Rows => Phrase::SolvedByRows,
            Method::Columns => Phrase::SolvedByColumns,
            Method::Fringe => Phrase::SolvedByFringe,
            Method::Grids => Phrase::SolvedByGrids,
            Method::Other => return SharedString::new(),
        })
    }

    pub(in crate::app) fn steering(&self, steering: Steering) -> SharedString {
        self.say(match steering {
            Steering::Keys => Phrase::ByKeys,
            Steering::Click => Phrase::ByClick,
            Steering::Hover => Phrase::ByHover,
            Steering::Touch => Phrase::ByTouch,
            Steering::Imported => Phrase::Imported,
        })
    }

    pub(in crate::app) fn category(&self, category: Category) -> SharedString {
        match category {
            Category::Sliding(size) => dimensions(size),
            Category::Speed { size, mode, steering } => {
                let mode = (mode != Mode::Single).then(|| self.mode(mode, size));
                self.list([dimensions(size), mode.unwrap_or_default(), self.steering(steering)])
            }
            Category::Jigsaw { pieces, rotation: true } => {
                self.counted(Phrase::PiecesTurned, pieces, &[])
            }
            Category::Jigsaw { pieces, rotation: false } => {
                self.counted(Phrase::Pieces, pieces, &[])
            }
        }
    }

    pub(in crate::app) fn session(&self, session: &Session) -> SharedString {
        if session.name.is_empty() {
            self.say(Phrase::Practice)
        } else {
            names::one_line(&session.name)
        }
    }

    /// With what tells it from the same one before a reset.
    pub(in crate::app) fn dated_session(&self, session: &Session) -> SharedString {
        let began = dates::local(session.began).filter(|_| session.began != Default::default());
        let began = began.map(|time| time.strftime("%Y-%m-%d %H:%M").to_string().into());
        self.list([self.session(session)].into_iter().chain(began))
    }

    /// A dash if there is none.
    pub(in crate::app) fn outcome(
        &self,
        outcome: Option<Outcome>,
        measure: Measure,
    ) -> SharedString {
        or_dash(outcome.map(|outcome| match (outcome.value().map(i64::unsigned_abs), measure) {
            (None, _) => self.say(Phrase::Dnf),
            (Some(milliseconds), Measure::Time) => self.exact_time(milliseconds),
            (Some(thousandths), Measure::Moves(_)) if thousandths.is_multiple_of(1000) => {
                self.count(thousandths / 1000)
            }
            (Some(thousandths), _) => self.decimal(format!("{:.2}", thousandths as f64 / 1000.0)),
        }))
    }

    /// A record's time, or that it has none.
    pub(in crate::app) fn result(&self, record: &Record) -> SharedString {
        if record.is_dnf() {
            self.say(Phrase::Dnf)
        } else {
            self.result_time(record.milliseconds, record.category().kind())
        }
    }
}
