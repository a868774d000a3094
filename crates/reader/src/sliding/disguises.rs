//! What the odds of an order cannot show: a tile that passes for the gap or for another.

use super::board::{Attempt, Board};
use super::{Basis, Clues};
use crate::Reading;
use crate::sums::{Colour, difference, mean, middle_and_spread};

/// Colours that differ by less are the same, but for compression.
pub(super) const SAME: f32 = 6.0;

/// Takes back the certainty of a reading by picture that these could have misled.
pub(super) fn doubt(attempt: &mut Attempt, board: &Board, clues: Clues) {
    if !attempt.is_sure || attempt.basis == Basis::Numbers {
        return;
    }
    let Reading { cells, gap_home, .. } = &mut attempt.reading;
    let faces: Vec<_> = cells.iter().map(|cell| face(board, cell.from)).collect();
    let tiles = || faces.iter().enumerate().filter(|it| Some(it.0) != *gap_home);
    if let Some(gap) = gap_home.filter(|_| clues.gap.is_none()) {
        // Light that falls unevenly on the gap falls the more so across the board.
        let fall = if board.quad.is_upright() {
            12.0 * middle_and_spread(&faces[gap]).1
        } else {
            f32::MAX
        };
        let light = (SAME / 2.0 + fall).min(4.0 * SAME);
        for (home, _) in tiles().filter(|it| look_alike(it.1, &faces[gap], light)) {
            (cells[home].is_doubtful, cells[gap].is_doubtful) = (true, true);
            attempt.is_sure = false;
        }
    }
    if attempt.basis == Basis::Seams {
        // Their seams can differ only by the light on them.
        let blank = |(home, _): (usize, _)| Some((home, blank_colour(board, cells[home].from)?));
        let blanks: Vec<_> = tiles().filter_map(blank).collect();
        for (home, colour) in &blanks {
            if blanks.iter().any(|it| it.0 != *home && difference(&it.1, colour) < 3.0 * SAME) {
                (cells[*home].is_doubtful, attempt.is_sure) = (true, false);
            }
        }
    }
}

/// Less its rim, into which its neighbours reach where the grid is not exact.
fn face(board: &Board, cell: usize) -> Vec<Colour> {
    board.sums.evenly(board.scrambled.grid.face_within(cell, 0.16), [12; 2])
}

/// Of a cell that has just one, in a light that may fall evenly across it.
fn blank_colour(board: &Board, cell: usize) -> Option<Colour> {
    const SIDE: usize = 8;
    let face = board.sums.evenly(board.scrambled.grid.face_within(cell, 0.03), [SIDE; 2]);
    let (middle, spread) = middle_and_spread(&face);
    // Opposite places of an even fall have the middle as their mean.
    let mut opposites = face.iter().zip(face.iter().rev());
    let is_even = opposites.all(|(a, b)| difference(&mean([*a, *b].into_iter()), &middle) < 1.0);
    (is_even && spread < SAME / 2.0).then_some(middle)
}

/// But for a difference in their `light`.
fn look_alike(one: &[Colour], other: &[Colour], light: f32) -> bool {
    let [own, theirs] = [one, other].map(|face| mean(face.iter().copied()));
    let relit = |colour: &Colour| [0, 1, 2].map(|c| colour[c] + own[c] - theirs[c]);
    difference(&own, &theirs) < light
        && one.iter().zip(other).all(|(a, b)| difference(a, &relit(b)) < SAME)
}

#[cfg(test)]
mod tests {
    use image::RgbImage;
    use slidesaw_rules::sliding::Size;

    use super::*;
    use crate::finding::{Candidate, Pyramid};
    use crate::{Placed, Quad};

    #[test]
    fn a_tile_that_is_a_shade_off_the_gap_passes_for_it_only_in_uneven_light() {
        let is_sure = |fall: f32| {
            let picture = RgbImage::from_fn(300, 300, |x, y| {
                let shade =
                    [200, 240, 160, 120, 80, 50, 220, 20, 28][(y / 100 * 3 + x / 100) as usize];
                [shade + (fall * y as f32) as u8; 3].into()
            });
            let told = Candidate::by_hand(Quad::WHOLE, Size::EIGHT);
            let board = Board::new(told, 1.0, &Pyramid::of(&picture)).unwrap();
            let cells = (0..9).map(|from| Placed { from, turns: 0, is_doubtful: false }).collect();
            let reading = Reading { size: Size::EIGHT, cells, gap_home: Some(8) };
            let mut attempt = Attempt {
                reading,
                basis: Basis::Likeness,
                merit: 0.0,
                is_puzzle: true,
                is_sure: true,
            };
            doubt(&mut attempt, &board, Clues::default());
            attempt.is_sure
        };
        assert_eq!([0.0, 0.06].map(is_sure), [true, false]);
    }
}
