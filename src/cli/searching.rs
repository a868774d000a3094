//! The flags that set a textbook search up as a course has it.

use clap::Args;
use slidesaw_solver::textbook::{Conventions, Formula, Mover, Order, Ties};

// A doc comment here would become the help of each command that has it.
#[derive(Args, Clone, Copy)]
pub(super) struct CourseArguments {
    /// Which of equal nodes a textbook search takes first
    #[arg(long, default_value = "deepest")]
    ties: Ties,
    /// The order in which it makes a node's children
    #[arg(long, value_name = "ULDR", default_value = "ULDR")]
    order: Order,
    /// Whose moves the letters name
    #[arg(long, default_value = "tile")]
    pub moves_of: Mover,
}

impl From<CourseArguments> for Conventions {
    fn from(CourseArguments { ties, order, moves_of }: CourseArguments) -> Self {
        Self { ties, order, mover: moves_of }
    }
}

/// The error points at its place.
pub(super) fn formula(text: &str) -> Result<Formula, String> {
    text.parse::<Formula>().map_err(|error| {
        let shown = text.chars().take(Formula::MOST_LETTERS + 1);
        let shown: String = shown.map(|it| if it.is_control() { ' ' } else { it }).collect();
        format!("{error}\n  {shown}\n  {}^", " ".repeat(error.place))
    })
}

/// With no point if it is whole.
pub(super) fn json_number(value: f64) -> serde_json::Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}
