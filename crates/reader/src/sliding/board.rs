//! One candidate, seen square on, and what it takes for a reading of it to be sure.
//!
//! The bounds were set on drawn scenes, as `docs/reader.md` tells.

use slidesaw_rules::sliding::Size;

use super::numbered::{self, Numbered};
use super::pictured::Assembly;
use super::{Basis, Clues, Found};
use crate::finding::{Candidate, Pyramid};
use crate::sums::Sums;
use crate::{Quad, Reading, Scrambled, UnscrambleError, fit};

pub(super) struct Board {
    pub quad: Quad,
    /// How clear its lines are, as a share of the clearest grid's.
    pub clarity: f32,
    pub scrambled: Scrambled,
    pub sums: Sums,
}

/// A reading, with how good it is beside those of other boards by the same means.
#[derive(Clone)]
pub(super) struct Attempt {
    pub reading: Reading,
    pub basis: Basis,
    pub merit: f32,
    /// Whether the grid is surely right, whatever the order.
    pub is_puzzle: bool,
    pub is_sure: bool,
}

impl Board {
    pub(super) fn new(
        Candidate { quad, size, is_by_hand, .. }: Candidate,
        clarity: f32,
        pyramid: &Pyramid,
    ) -> Result<Self, UnscrambleError> {
        let picture = Self::fitting(quad, size, pyramid);
        let (quad, scrambled) = if quad == Quad::WHOLE {
            (quad, Scrambled::new(picture.clone(), size)?)
        } else {
            let quad = match quad.is_upright() {
                true => quad.on_pixels_of(picture),
                false if clarity > 0.85 => fit::fit(quad, picture, size, is_by_hand),
                false => quad,
            };
            (quad, Scrambled::within(picture, quad, size)?)
        };
        Ok(Self { quad, clarity, sums: Sums::of(&scrambled.image), scrambled })
    }

    /// Larger tiles show no more, and take longer.
    fn fitting<'a>(quad: Quad, size: Size, pyramid: &'a Pyramid) -> &'a image::RgbImage {
        let most = (130.0 * size.width().max(size.height()) as f32).max(1100.0);
        pyramid.largest(|it| quad.true_lengths(it).iter().all(|&length| length <= most))
    }

    /// Seen from another side. A camera that points down does not know which way is up.
    pub(super) fn turned(&self, quarters: usize, pyramid: &Pyramid) -> Option<Self> {
        let mut quad = self.quad;
        quad.0.rotate_left(quarters);
        let size = if quarters == 2 { self.size() } else { self.size().transposed() };
        let scrambled = Scrambled::within(Self::fitting(quad, size, pyramid), quad, size).ok()?;
        Some(Self { quad, clarity: self.clarity, sums: Sums::of(&scrambled.image), scrambled })
    }

    pub(super) fn size(&self) -> Size {
        self.scrambled.size()
    }

    /// By its numbers alone, through some windows.
    pub(super) fn read_numbers(&self, windows: &[[f32; 3]]) -> Option<Attempt> {
        Some(self.by_numbers(&numbered::read(&self.sums, &self.scrambled.grid, windows, None)?))
    }

    /// The merit is 1 at best.
    pub(super) fn by_numbers(&self, numbered: &Numbered) -> Attempt {
        let &Numbered {
            ref verdict,
            agreement,
            contradictions,
            has_numbered_gap,
            has_empty_gap,
            ..
        } = numbered;
        let size = self.size();
        let is_square = size.width() == size.height();
        // Keypads, calendars and the boxes of a sudoku also have each number once.
        let runs_on = is_in_order(&verdict.reading);
        let is_usual = match runs_on {
            true => is_square && has_empty_gap && agreement == 1.0,
            false if size.width().min(size.height()) == 2 => self.clarity > 0.9,
            false => size.cells() > 9 || self.clarity > 0.6,
        };
        let slips = if is_square { size.cells() / 14 } else { 0 };
        let is_puzzle = is_usual && !has_numbered_gap && agreement > 0.8 && contradictions <= slips;
        let (reading, holds) = verdict.held_to(0.98);
        // An oblong with a number lacking is rather a keypad, or a board and the buttons beside it.
        let is_whole = is_square || agreement == 1.0;
        let is_sure = is_puzzle && holds && is_whole && (self.clarity > 0.9 || !runs_on);
        let agreement = agreement - contradictions as f32 / size.cells() as f32;
        let merit = agreement * if is_sure { 1.0 } else { 0.9 } * Self::weight_of(self.clarity);
        Attempt { reading, basis: Basis::Numbers, merit, is_puzzle, is_sure }
    }

    /// A wrong grid has sides that meet nothing, or no gap, or tiles that need no moving.
    pub(super) fn by_picture(&self, assembly: Assembly, basis: Basis, clues: Clues) -> Attempt {
        let Assembly { verdict, fit, gap_fit, mended, weakest_line } = assembly;
        let merit =
            fit + 0.4 * gap_fit - 2.0 * (0.45 - mended).max(0.0) + Self::merit_of(self.clarity);
        // Any picture fits together as it lies, so then all rests on there being a gap.
        let has_gap = |least_mended: f32| {
            clues.gap.is_some() || gap_fit > if mended > least_mended { -2.0 } else { -0.2 }
        };
        // A grid that is not the clearest may be a part of the board, and must fit better.
        let (least, least_line) = if self.clarity == 1.0 { (-1.4, -2.6) } else { (-0.85, -1.8) };
        let is_like = basis == Basis::Likeness && (self.clarity == 1.0 || fit > 2.0 * least);
        // A bar of buttons that was taken for a row fits itself well, but not the rest.
        let fits = is_like || fit > least && weakest_line > least_line && has_gap(0.3);
        let is_usual = clues.size.is_some() || mended > 0.1 && self.size().cells() >= 8;
        let is_puzzle = fits && is_usual && (self.clarity > 0.7 || basis == Basis::Likeness);
        // A glare can outweigh the finished picture, whose odds are mostly far higher than these. A wrong
        // order mostly seems unsolvable or has its gap elsewhere, so those need the most.
        let is_last = verdict.reading.gap_home == Some(self.size().cells() - 1);
        let needed = match is_like {
            true if is_last && verdict.reading.is_solvable() => 0.9995,
            true => 0.999_998,
            // On the right grid, the wrong orders that came near being sure all fitted more loosely.
            false if clues.size.is_some() && is_last && fit > -0.5 => 0.97,
            false => 0.998,
        };
        let (reading, holds) = verdict.held_to(needed);
        let is_sure = is_puzzle
            && holds
            && if is_like { gap_fit > -5.0 || clues.gap.is_some() } else { has_gap(0.5) };
        Attempt { reading, basis, merit, is_puzzle, is_sure }
    }

    /// What a merit by numbers is multiplied by.
    pub(super) fn weight_of(clarity: f32) -> f32 {
        clarity.powf(0.15)
    }

    /// Of a board whose picture fits perfectly.
    pub(super) fn merit_of(clarity: f32) -> f32 {
        2.5 * clarity.ln()
    }

    pub(super) fn found(self, Attempt { reading, basis, is_sure, .. }: Attempt) -> Found {
        Found { quad: self.quad, board: self.scrambled, reading, basis, is_sure }
    }
}

/// Whether the numbers run on, wherever the gap is.
pub(super) fn is_in_order(reading: &Reading) -> bool {
    reading.position().tiles().iter().filter(|&&tile| tile > 0).is_sorted()
}
