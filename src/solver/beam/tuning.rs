//! The numbers that shape the beam's score. They were found by an evolution strategy that
//! shortened the solutions of seeded random boards, at fixed widths of the beam.

use super::Style;
use crate::seed::Dice;
use crate::sliding::Size;

/// The sides of the square boards that were tuned for. Other sizes lie geometrically in between.
const SMALL: f32 = 6.0;
const LARGE: f32 = 20.0;

/// Whether a board is too small to gain from finishing a line first.
pub(super) fn is_solved_at_once(size: Size) -> bool {
    size.cells() <= 25 && size.width().max(size.height()) <= 6
}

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
        let all_at_once = style == Style::AllAtOnce || is_solved_at_once(size);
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
            power: tuned([1.59, 1.66, 1.95, 1.5]),
            norm: tuned([1.06, 1.2, 1.3, 1.3]),
            conflict: tuned([2.46, 3.0, 4.0, 0.95]),
            misplaced: tuned([0.05, 0.185, 0.08, 0.39]),
            lead: tuned([1.0, 1.17, 1.57, 1.15]),
            decay: tuned([1.0, 0.8, 0.575, 0.95]),
            floor: tuned([1.0, 0.45, 0.2, 0.4]),
            pull: tuned([0.01, 0.55, 0.28, 5.0]),
            hashed_lines: tuned([9.0, 3.6, 0.86, 1.0]),
            quorum: tuned([0.3, 0.45, 0.08, 0.2]),
            patience: tuned([40.0, 22.0, 16.0, 12.0]),
            urgency_step: tuned([1.4, 1.14, 1.35, 1.6]),
            max_urgency: tuned([1.0, 10.0, 3.0, 2.5]),
            carry: 1.2,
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
