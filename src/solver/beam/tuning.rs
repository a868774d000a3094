//! The numbers that shape the beam's score. They were found by an evolution strategy that
//! shortened the solutions of seeded random boards, at fixed widths of the beam.

use super::Style;
use crate::seed::Dice;
use crate::sliding::Size;

/// The sides of the boards that were tuned for. Other sizes lie geometrically in between.
const SIDES: [f32; 3] = [6.0, 20.0, 50.0];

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
    /// How many steps may pass without a better score before the search counts as stalled.
    pub patience: f32,
    /// At each stall, the current line weighs this much more.
    pub urgency_step: f32,
}

impl Tuning {
    /// Variant 0 is the tuned one; the others are nudged, so that repeated runs differ.
    pub(super) fn new(size: Size, variant: u64, style: Style) -> Self {
        let all_at_once = style == Style::AllAtOnce || (size.cells() <= 25 && size.width().max(size.height()) <= 6);
        let side = (size.cells() as f32).sqrt().max(SIDES[0]);
        let below = usize::from(side > SIDES[1]);
        let between = (side / SIDES[below]).ln() / (SIDES[below + 1] / SIDES[below]).ln();
        // Each row holds the value for solving all at once, and then one for each of `SIDES`.
        let tuned = |[at_once, by_side @ ..]: [f32; 4]| {
            if all_at_once { at_once } else { by_side[below] * (by_side[below + 1] / by_side[below]).powf(between) }
        };
        let mut tuning = Self {
            all_at_once,
            power: tuned([1.72, 1.71, 2.03, 2.15]),
            norm: tuned([1.23, 1.25, 1.29, 1.33]),
            conflict: tuned([2.51, 3.23, 4.19, 5.31]),
            misplaced: tuned([0.0442, 0.184, 0.0928, 0.116]),
            lead: tuned([1.0, 1.14, 1.49, 1.23]),
            decay: tuned([1.0, 0.809, 0.563, 0.589]),
            floor: tuned([1.0, 0.473, 0.222, 0.257]),
            pull: tuned([0.01, 0.418, 0.312, 0.276]),
            hashed_lines: tuned([9.0, 3.67, 0.857, 0.857]),
            quorum: tuned([0.3, 0.492, 0.0679, 0.0723]),
            patience: tuned([40.0, 19.8, 11.2, 37.2]),
            urgency_step: tuned([1.4, 1.14, 1.35, 1.28]),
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
