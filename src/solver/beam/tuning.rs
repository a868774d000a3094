//! The numbers that shape the beam's score. They were found by an evolution strategy that
//! shortened the solutions of seeded random boards, at fixed widths of the beam.

use super::Style;
use crate::seed::Dice;
use crate::sliding::Size;

/// The sides of the square boards that were tuned for. Other sizes lie geometrically in between.
const SMALL: f32 = 6.0;
const LARGE: f32 = 20.0;

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// Whether all that is left is solved at once, with no line put first.
    pub all_at_once: bool,
    /// Whether the line is filled from one end to the other.
    pub in_order: bool,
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
    /// How many steps may pass without a better score before the search counts as stalled.
    pub patience: f32,
    /// At each stall, the current line weighs this much more.
    pub urgency_step: f32,
    /// A stall at this urgency is left to the line-by-line solver.
    pub max_urgency: f32,
    /// In order only: the cost of each step from the next tile to its home, as a multiple of `pull`.
    pub carry: f32,
}

impl Tuning {
    /// Variant 0 is the tuned one; the others are nudged, so that repeated runs differ.
    pub(super) fn new(size: Size, variant: u64, style: Style) -> Self {
        let all_at_once = style == Style::AllAtOnce
            || (size.cells() <= 25 && size.width().max(size.height()) <= 6);
        let side = (size.cells() as f32).sqrt().clamp(SMALL, 1.2 * LARGE);
        let between = (side / SMALL).ln() / (LARGE / SMALL).ln();
        let tuned = |[at_once, small, large, in_order]: [f32; 4]| match style {
            _ if all_at_once => at_once,
            Style::InOrder => in_order,
            _ => small * (large / small).powf(between),
        };
        let mut tuning = Self {
            all_at_once,
            in_order: style == Style::InOrder,
            power: tuned([1.72, 1.71, 2.01, 1.46]),
            norm: tuned([1.23, 1.22, 1.3, 1.42]),
            conflict: tuned([2.51, 3.37, 4.0, 0.927]),
            misplaced: tuned([0.0442, 0.176, 0.0846, 1.85]),
            lead: tuned([1.0, 1.12, 1.56, 0.986]),
            decay: tuned([1.0, 0.792, 0.584, 1.0]),
            floor: tuned([1.0, 0.528, 0.209, 0.548]),
            pull: tuned([0.01, 0.511, 0.297, 5.91]),
            hashed_lines: tuned([9.0, 3.63, 0.886, 1.0]),
            quorum: tuned([0.3, 0.444, 0.0771, 0.0445]),
            patience: tuned([40.0, 21.1, 11.6, 6.87]),
            urgency_step: tuned([1.4, 1.14, 1.33, 1.8]),
            max_urgency: tuned([1.0, 33.6, 27.4, 7.76]),
            carry: 0.956,
        };
        if variant > 0 {
            let mut dice = Dice::new(variant);
            for value in [&mut tuning.power, &mut tuning.conflict, &mut tuning.lead] {
                *value *= 0.92 + dice.below(160) as f32 / 1000.0;
            }
        }
        tuning
    }
}
