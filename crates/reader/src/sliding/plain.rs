//! A plain tile can pass for another, for the gap, or in a whole line for the ground beside the board.
//!
//! The odds do not always show that, since a trace of a neighbour in its rim seems to tell it apart.

use image::RgbImage;

use super::board::{Attempt, Board};
use super::{Basis, Clues};
use crate::Reading;
use crate::sums::{Colour, difference, mean, middle_and_spread};

/// Colours that differ by less are the same, but for compression and the fall of light.
const SAME: f32 = 6.0;

/// Takes back the certainty of a reading that such a tile could have misled.
pub(super) fn doubt(attempt: &mut Attempt, board: &Board, picture: &RgbImage, clues: Clues) {
    if !attempt.is_sure || attempt.basis == Basis::Numbers {
        return;
    }
    let Reading { cells, gap_home, .. } = &mut attempt.reading;
    let [whole, inner, middle] = [0.03, 0.1, 0.16]
        .map(|rim| cells.iter().map(|cell| face(board, cell.from, rim)).collect::<Vec<_>>());
    let is_photo = !board.quad.is_upright();
    let light = if is_photo { 4.0 * SAME } else { SAME / 2.0 };
    for (a, b) in (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let spot = |faces: &[Vec<Colour>]| worst_spot(&faces[a], &faces[b], light);
        let is_in_doubt = match [a, b].map(Some).contains(gap_home) {
            true => clues.gap.is_none() && spot(&middle) < SAME,
            // Only in a photo is a grid so inexact that a tile's rim may be its neighbour's.
            false => is_photo && spot(&inner) < SAME && spot(&whole) > 6.0 * SAME,
        };
        if is_in_doubt {
            (cells[a].is_doubtful, cells[b].is_doubtful, attempt.is_sure) = (true, true, false);
        }
    }
    let is_common = |colour: Colour| {
        let tiles = inner.iter().enumerate().filter(|it| Some(it.0) != *gap_home);
        let alike = tiles.flat_map(|it| it.1).filter(|it| difference(it, &colour) < 2.0 * SAME);
        alike.count() > inner.len() * inner[0].len() / 10
    };
    if clues.size.is_none() && clues.quad.is_none() {
        let mut lines = (0..4).filter_map(|side| plain_line(board, picture, side));
        attempt.is_sure &= !lines.any(is_common);
    }
}

/// Less a share of it at each side.
fn face(board: &Board, cell: usize, rim: f32) -> Vec<Colour> {
    let inner = |[from, to]: [f32; 2]| [rim, 1.0 - rim].map(|share| from + share * (to - from));
    board.sums.evenly(board.scrambled.grid.face(cell).map(inner), [12; 2])
}

/// How far two faces differ anywhere, but for a difference in their `light`.
fn worst_spot(one: &[Colour], other: &[Colour], light: f32) -> f32 {
    let [own, theirs] = [one, other].map(|face| mean(face.iter().copied()));
    if difference(&own, &theirs) >= light {
        return f32::MAX;
    }
    let relit = |colour: &Colour| [0, 1, 2].map(|c| colour[c] + own[c] - theirs[c]);
    one.iter().zip(other).map(|(a, b)| difference(a, &relit(b))).fold(0.0, f32::max)
}

/// The colour of a plain strip beside the board, if that is as long as the board and a cell deep.
fn plain_line(board: &Board, picture: &RgbImage, side: usize) -> Option<Colour> {
    const SAMPLES: usize = 16;
    let (axis, sampler) = (side % 2, board.quad.sampler(picture));
    let counts = [board.size().width(), board.size().height()].map(|it| it as f32);
    let length = counts[1 - axis];
    // In cells, along the side and away from it. `None` is beyond the picture.
    let colour = |along: f32, out: f32| {
        let mut place = [along / length; 2];
        place[axis] = if side < 2 { -out / counts[axis] } else { 1.0 + out / counts[axis] };
        let is_inside = board.quad.at(place[0], place[1]).iter().all(|it| (0.0..1.0).contains(it));
        is_inside.then(|| sampler(place).map(f32::from))
    };
    let spread = |from: f32, to: f32| {
        (0..SAMPLES).map(move |at| from + (to - from) * at as f32 / (SAMPLES - 1) as f32)
    };
    let inside = spread(0.15, length - 0.15)
        .flat_map(|along| spread(0.15, 0.85).map(move |out| colour(along, out)));
    let (middle, scatter) = middle_and_spread(&inside.collect::<Option<Vec<_>>>()?);
    let is_other = |it: Option<Colour>| it.is_none_or(|it| difference(&it, &middle) > 4.0 * SAME);
    let ends_outward = spread(0.15, length - 0.15)
        .all(|along| spread(0.85, 1.15).any(|out| is_other(colour(along, out))));
    let ends_at = |end: f32| {
        spread(0.15, 0.85)
            .all(|out| spread(end - 0.15, end + 0.15).any(|along| is_other(colour(along, out))))
    };
    (scatter < 2.0 * SAME && ends_outward && ends_at(0.0) && ends_at(length)).then_some(middle)
}
