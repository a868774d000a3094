//! The numbers that shape the beam's score.

use super::Style;
use crate::seed::Dice;
use crate::sliding::Size;

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// Whether all that is left is solved at once, with no line put first.
    pub all_at_once: bool,
    /// A tile costs its distance to this power, so far tiles are worth more to move.
    pub power: f32,
    /// The norm of that distance: 1 is Manhattan. Above 1, diagonals are cheaper, as they are in moves.
    pub norm: f32,
    /// The cost of two tiles that are reversed in their home line.
    pub conflict: f32,
    /// The cost of a tile being out of place at all.
    pub misplaced: f32,
    /// The weight of the current line, against 1 for the line after it.
    pub lead: f32,
    /// Each later line weighs this much of the one before…
    pub decay: f32,
    /// …down to this.
    pub floor: f32,
    /// The cost of each step from the gap to the nearest misplaced tile of the current line.
    pub pull: f32,
    /// Positions count as duplicates if they agree on the gap and this many lines' tiles.
    pub hashed_lines: f32,
    /// The share of the beam that must finish a line before it is cut off.
    pub quorum: f32,
}

fn knobs() -> &'static Vec<f32> {
    static K: std::sync::LazyLock<Vec<f32>> = std::sync::LazyLock::new(|| std::env::var("KNOBS").unwrap().split(',').map(|x| x.parse().unwrap()).collect());
    &K
}

impl Tuning {
    /// Variant 0 is the tuned one; the others are nudged, so that repeated runs differ.
    pub(super) fn new(size: Size, variant: u64, style: Style) -> Self {
        let k = knobs();
        let all_at_once = style == Style::AllAtOnce || size.cells() as f32 <= k[1] && size.width().max(size.height()) <= 6;
        let side = (size.cells() as f32).sqrt();
        let t = ((side / 6.0).ln() / (20.0_f32 / 6.0).ln()).max(0.0);
        let at = |i: usize| if all_at_once { k[2 + i] } else { k[12 + i] * (k[22 + i] / k[12 + i]).powf(t) };
        let mut tuning = Self { all_at_once, power: at(0), norm: at(1), conflict: at(2), misplaced: at(3), lead: at(4), decay: at(5), floor: at(6), pull: at(7), hashed_lines: at(8), quorum: at(9) };
        if variant > 0 {
            let mut dice = Dice::new(variant);
            for value in [&mut tuning.power, &mut tuning.conflict, &mut tuning.lead] {
                *value *= 0.92 + dice.below(160) as f32 / 1000.0;
            }
        }
        tuning
    }
}
pub(super) fn fixed_width() -> usize { knobs()[0] as usize }
