//! A heuristic as it is typed: numbers and the named heuristics, with arithmetic, `min` and `max`.

use std::fmt;
use std::str::FromStr;

use arithmetic_parser::grammars::{F64Grammar, Parse, Untyped};
use arithmetic_parser::{BinaryOp, Expr, SpannedExpr, UnaryOp};
use serde::{Deserialize, Serialize};

use super::Heuristic;

/// No position of up to 16 cells is farther from its goal.
const FARTHEST: u8 = 200;
const MOST_OPEN_BRACKETS: usize = 8;

/// A heuristic. Every value that it can have is a number, and at most [`Self::LARGEST`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Formula {
    text: String,
    term: Term,
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Number(f64),
    Named(Heuristic),
    Joined(Operation, Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

/// Why a text is no formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {}: {flaw}", place + 1)]
pub struct FormulaError {
    /// The characters before the flaw.
    pub place: usize,
    /// What is wrong there.
    pub flaw: Flaw,
}

/// What can be wrong in a formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A sign or a value where none can stand.
    #[error("this cannot stand here; a formula has numbers, names, + - * /, brackets, min and max")]
    Misplaced,
    /// It ends, or goes on, where a value is due.
    #[error("a number or a name is missing")]
    Missing,
    /// A word that names nothing.
    #[error("{0} is not one of misplaced, manhattan, linear-conflict and pattern-database")]
    Unknown(String),
    /// One that is never closed, or was never opened.
    #[error("this bracket has no partner")]
    Bracket,
    /// `min` or `max` with fewer than two.
    #[error("min and max take two or more values in brackets, with commas between")]
    TooFewValues,
    /// A divisor.
    #[error("this can be 0, so nothing can be divided by it")]
    MayBeZero,
    /// Past [`Formula::LARGEST`].
    #[error("this can be over a million")]
    TooLarge,
    /// Past [`Formula::MOST_LETTERS`], or nested too deeply.
    #[error("a formula has up to 200 characters, and 8 brackets within each other")]
    TooLong,
}

impl Formula {
    /// Of any value, either side of 0.
    pub const LARGEST: f64 = 1e6;
    /// Of the text.
    pub const MOST_LETTERS: usize = 200;

    /// The heuristic, if the formula is no more than its name.
    pub fn as_name(&self) -> Option<Heuristic> {
        if let Term::Named(heuristic) = self.term { Some(heuristic) } else { None }
    }

    /// Whether it names a heuristic.
    pub fn uses(&self, heuristic: Heuristic) -> bool {
        self.text.contains(heuristic.name())
    }

    /// Whether its form alone proves that it is 0 at the goal and never overestimates.
    pub fn is_surely_admissible(&self) -> bool {
        let is_within = |distance: u8| tidy(self.term.range(distance)[1]) <= distance.into();
        tidy(self.term.range(0)[0]) == 0.0 && (0..=FARTHEST).all(is_within)
    }

    pub(super) fn value(&self, named: &impl Fn(Heuristic) -> usize) -> f64 {
        match self.term {
            Term::Named(heuristic) => named(heuristic) as f64,
            _ => tidy(self.term.value(named)),
        }
    }
}

/// Without the noise of arithmetic, so that what is equal on paper is equal here.
pub(super) fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

impl Operation {
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

impl Term {
    fn value(&self, named: &impl Fn(Heuristic) -> usize) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Named(heuristic) => named(*heuristic) as f64,
            Self::Joined(operation, parts) => {
                operation.apply(parts[0].value(named), parts[1].value(named))
            }
        }
    }

    /// Bounds on its value so far from the goal, where each named heuristic is from 0 to that.
    fn range(&self, distance: u8) -> [f64; 2] {
        match self {
            Self::Number(number) => [*number; 2],
            Self::Named(_) => [0.0, distance.into()],
            Self::Joined(operation, parts) => {
                let [left, right] = parts.each_ref().map(|part| part.range(distance));
                let corners = left.iter().flat_map(|&a| right.map(|b| operation.apply(a, b)));
                corners.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)])
            }
        }
    }

    fn read(expression: &Parsed) -> Result<Self, FormulaError> {
        let joined = |operation, a, b| Self::Joined(operation, Box::new([a, b]));
        let term = match &expression.extra {
            Expr::Literal(number) => Self::Number(*number),
            Expr::Variable => {
                let name = expression.fragment().to_string();
                let known =
                    Heuristic::ALL.into_iter().find(|it| it.name().replace('-', "_") == name);
                let is_function = matches!(&*name, "min" | "max");
                let flaw = if is_function { Flaw::TooFewValues } else { Flaw::Unknown(name) };
                Self::Named(known.ok_or(flaw.at(expression.location_offset()))?)
            }
            Expr::Unary { op, inner } if op.extra == UnaryOp::Neg => {
                joined(Operation::Subtract, Self::Number(0.0), Self::read(inner)?)
            }
            Expr::Binary { lhs, op, rhs } => {
                let (left, right) = (Self::read(lhs)?, Self::read(rhs)?);
                let [low, high] = right.range(FARTHEST);
                let operation = match op.extra {
                    BinaryOp::Add => Operation::Add,
                    BinaryOp::Sub => Operation::Subtract,
                    BinaryOp::Mul => Operation::Multiply,
                    BinaryOp::Div if low > 0.0 || high < 0.0 => Operation::Divide,
                    BinaryOp::Div => return Err(Flaw::MayBeZero.at(rhs.location_offset())),
                    _ => return Err(Flaw::Misplaced.at(op.location_offset())),
                };
                joined(operation, left, right)
            }
            Expr::Function { name, args } => {
                let operation = match *name.fragment() {
                    "min" => Operation::Min,
                    "max" => Operation::Max,
                    _ => return Err(Flaw::Misplaced.at(name.location_offset())),
                };
                let [first, others @ ..] = &args[..] else {
                    return Err(Flaw::TooFewValues.at(name.location_offset()));
                };
                if others.is_empty() {
                    return Err(Flaw::TooFewValues.at(name.location_offset()));
                }
                others.iter().try_fold(Self::read(first)?, |so_far, other| {
                    Ok(joined(operation, so_far, Self::read(other)?))
                })?
            }
            _ => return Err(Flaw::Misplaced.at(expression.location_offset())),
        };
        let is_small = term.range(FARTHEST).iter().all(|it| it.abs() <= Formula::LARGEST);
        is_small.then_some(term).ok_or(Flaw::TooLarge.at(expression.location_offset()))
    }
}

type Parsed<'a> = SpannedExpr<'a, Untyped<F64Grammar>>;

impl Flaw {
    fn at(self, place: usize) -> FormulaError {
        FormulaError { place, flaw: self }
    }
}

/// The text in ASCII, a character for each. The parser knows a whole language, with comments and
/// statements, which must not get through. It also places a missing value or bracket only roughly.
fn plain_signs(text: &str) -> Result<String, FormulaError> {
    let (mut plain, mut open, mut last) = (String::new(), Vec::new(), '(');
    for (place, letter) in text.chars().enumerate() {
        let sign = match letter {
            '×' | '·' => '*',
            '÷' => '/',
            '−' | '–' => '-',
            _ if letter.is_whitespace() => ' ',
            _ => letter.to_ascii_lowercase(),
        };
        let flaw = match sign {
            _ if place == Formula::MOST_LETTERS => Some(Flaw::TooLong),
            '+' | '*' | '/' | ',' | ')' if "(+-*/,".contains(last) => Some(Flaw::Missing),
            '(' => {
                open.push(place);
                (open.len() > MOST_OPEN_BRACKETS).then_some(Flaw::TooLong)
            }
            ')' => open.pop().is_none().then_some(Flaw::Bracket),
            'a'..='z' | '0'..='9' | '_' | '.' | ',' | '+' | '-' | '*' | '/' | ' ' => None,
            _ => Some(Flaw::Misplaced),
        };
        flaw.map_or(Ok(()), |flaw| Err(flaw.at(place)))?;
        plain.push(sign);
        last = if sign == ' ' { last } else { sign };
    }
    match open.pop() {
        _ if "(+-*/,".contains(last) => Err(Flaw::Missing.at(plain.len())),
        Some(place) => Err(Flaw::Bracket.at(place)),
        None => Ok(plain),
    }
}

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        let (mut plain, mut code) = plain_signs(text).map(|plain| (plain.clone(), plain))?;
        // The hyphen in a name is no minus.
        for name in Heuristic::ALL.map(Heuristic::name) {
            plain = plain.replace(&name.replace('-', "_"), name);
            code = code.replace(name, &name.replace('-', "_"));
        }
        let block = Untyped::<F64Grammar>::parse_statements(code.as_str())
            .map_err(|error| Flaw::Misplaced.at(error.location().location_offset()))?;
        let term = Term::read(block.return_value.as_deref().ok_or(Flaw::Missing.at(0))?)?;
        Ok(Self { text: plain.trim().into(), term })
    }
}

impl From<Heuristic> for Formula {
    fn from(heuristic: Heuristic) -> Self {
        Self { text: heuristic.name().into(), term: Term::Named(heuristic) }
    }
}

impl Default for Formula {
    fn default() -> Self {
        Heuristic::LinearConflict.into()
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl From<Formula> for String {
    fn from(formula: Formula) -> Self {
        formula.text
    }
}

impl TryFrom<String> for Formula {
    type Error = FormulaError;

    fn try_from(text: String) -> Result<Self, FormulaError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_has_the_value_that_it_has_on_paper() {
        let named = |heuristic| [3, 10, 12, 14][heuristic as usize];
        for (text, value) in [
            ("0", 0.0),
            ("1.5 * manhattan", 15.0),
            (" 2 × Manhattan − misplaced ", 17.0),
            ("max(manhattan, pattern-database)", 14.0),
            ("min(99, linear_conflict, 13)", 12.0),
            ("pattern-database-linear-conflict-1", 1.0),
            ("manhattan / 2 / 5 + -misplaced * 2", -5.0),
            ("(misplaced + 1) * .5", 2.0),
            ("0.1 * misplaced", 0.3),
            ("manhattan / (misplaced + 1)", 2.5),
        ] {
            assert_eq!(text.parse::<Formula>().unwrap().value(&named), value, "{text}");
        }
    }

    #[test]
    fn a_bad_formula_is_refused_at_its_flaw() {
        for (text, place, flaw) in [
            ("", 0, Flaw::Missing),
            ("2 * ", 4, Flaw::Missing),
            ("2 ** manhattan", 3, Flaw::Missing),
            ("manhattan // 2", 11, Flaw::Missing),
            ("2 × manhatan", 4, Flaw::Unknown("manhatan".into())),
            ("manhattan_2", 0, Flaw::Unknown("manhattan_2".into())),
            ("2 manhattan", 2, Flaw::Misplaced),
            ("max(1, 2 manhattan)", 9, Flaw::Misplaced),
            ("1,5 * manhattan", 1, Flaw::Misplaced),
            ("manhattan ^ 2", 10, Flaw::Misplaced),
            ("1 + sqrt(2)", 4, Flaw::Misplaced),
            ("max(1, (2)", 3, Flaw::Bracket),
            ("1 + 2)", 5, Flaw::Bracket),
            ("1 + max(manhattan)", 4, Flaw::TooFewValues),
            ("1 / misplaced", 4, Flaw::MayBeZero),
            ("1 / (manhattan - 7)", 4, Flaw::MayBeZero),
            ("1 + 1e400", 4, Flaw::TooLarge),
            (&"(".repeat(9), 8, Flaw::TooLong),
            (&"1+".repeat(5000), 200, Flaw::TooLong),
        ] {
            assert_eq!(text.parse::<Formula>(), Err(FormulaError { place, flaw }), "{text}");
        }
    }

    #[test]
    fn only_what_cannot_overestimate_is_sure() {
        let is_sure = |text: &str| text.parse::<Formula>().unwrap().is_surely_admissible();
        let sure = ["0", "max(manhattan, pattern-database)", "0.7 * manhattan + 0.3 * misplaced"];
        assert!(sure.into_iter().all(is_sure) && is_sure("min(2 * manhattan, linear-conflict)"));
        // One that is below 0 at the goal draws A* there too early.
        let unsure =
            ["1", "1.001 * manhattan", "manhattan + misplaced", "min(9 * misplaced - 9, 0)"];
        assert!(!unsure.into_iter().any(is_sure));
    }
}
