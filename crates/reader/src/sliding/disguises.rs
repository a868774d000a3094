//! What the odds of an order cannot show: a tile that passes for the gap or for another, and a part of a
//! board that passes for the whole.

use image::RgbImage;

use super::board::{Attempt, Board};
use super::{Basis, Clues};
use crate::Reading;
use crate::sums::{Colour, difference, mean, middle_and_spread};

/// Colours that differ by less are the same, but for compression.
const SAME: f32 = 6.0;

/// Takes back the certainty of a reading by picture that these could have misled.
pub(super) fn doubt(attempt: &mut Attempt, board: &Board, picture: &RgbImage, clues: Clues) {
    if !attempt.is_sure || attempt.basis == Basis::Numbers {
        return;
    }
    let Reading { cells, gap_home, .. } = &mut attempt.reading;
    let faces: Vec<_> = cells.iter().map(|cell| face(board, cell.from)).collect();
    let tiles = || faces.iter().enumerate().filter(|it| Some(it.0) != *gap_home);
    if let Some(gap) = gap_home.filter(|_| clues.gap.is_none()) {
        let light = if board.quad.is_upright() { SAME / 2.0 } else { 4.0 * SAME };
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
    let is_common = |colour: Colour| {
        let alike = tiles().flat_map(|it| it.1).filter(|it| difference(it, &colour) < 2.0 * SAME);
        alike.count() > faces.len() * faces[0].len() / 10
    };
    if clues.size.is_none() && clues.quad.is_none() {
        let mut sides = (0..4).map(|index| Side { board, picture, index });
        attempt.is_sure &= !sides.any(|it| it.runs_on() || it.plain_line().is_some_and(is_common));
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

/// The left, top, right or bottom of a board. Places are in cells, along it and away from the board.
struct Side<'a> {
    board: &'a Board,
    picture: &'a RgbImage,
    index: usize,
}

impl Side<'_> {
    /// Whether there is no plain frame or ground beyond, and some tile goes on into that with no edge.
    fn runs_on(&self) -> bool {
        const PLACES: usize = 16;
        let line = |cell: usize, out: f32| {
            spread(0.1, 0.9, PLACES).map(move |along| self.colour(cell as f32 + along, out))
        };
        let is_step = |(a, b): &(Option<Colour>, Option<Colour>)| {
            a.zip(*b).is_none_or(|(a, b)| difference(&a, &b) > 2.0 * SAME)
        };
        let has_edge = |cell: usize| {
            let steps =
                |out: f32| line(cell, out - 0.02).zip(line(cell, out + 0.02)).filter(is_step);
            spread(-0.12, 0.12, 13).any(|out| 3 * steps(out).count() > PLACES)
        };
        let mut cells = 0..self.cells()[0] as usize;
        let beyond: Vec<_> = cells.clone().flat_map(|cell| line(cell, 0.1)).flatten().collect();
        !cells.all(has_edge) && middle_and_spread(&beyond).1 > 3.0 * SAME
    }

    /// The colour of a plain strip beyond, if that is as long as the board and a cell deep.
    fn plain_line(&self) -> Option<Colour> {
        let places = || spread(0.15, self.cells()[0] - 0.15, 32);
        let depths = || spread(0.15, 0.85, 16);
        let strip = places().flat_map(|along| depths().map(move |out| self.colour(along, out)));
        let (middle, scatter) = middle_and_spread(&strip.collect::<Option<Vec<_>>>()?);
        let is_other = |along, out| {
            self.colour(along, out).is_none_or(|it| difference(&it, &middle) > 4.0 * SAME)
        };
        let near = |line: f32| spread(line - 0.15, line + 0.15, 16);
        let ends_at = |end| depths().all(|out| near(end).any(|along| is_other(along, out)));
        let is_closed = places().all(|along| near(1.0).any(|out| is_other(along, out)))
            && ends_at(0.0)
            && ends_at(self.cells()[0]);
        (scatter < 2.0 * SAME && is_closed).then_some(middle)
    }

    /// Along it, and across the board.
    fn cells(&self) -> [f32; 2] {
        let counts = [self.board.size().width(), self.board.size().height()];
        [1 - self.index % 2, self.index % 2].map(|axis| counts[axis] as f32)
    }

    /// `None` beyond the picture.
    fn colour(&self, along: f32, out: f32) -> Option<Colour> {
        let ([length, depth], quad) = (self.cells(), self.board.quad);
        let mut place = [along / length; 2];
        place[self.index % 2] = if self.index < 2 { -out / depth } else { 1.0 + out / depth };
        let is_inside = quad.at(place[0], place[1]).iter().all(|it| (0.0..1.0).contains(it));
        is_inside.then(|| quad.sampler(self.picture)(place).map(f32::from))
    }
}

fn spread(from: f32, to: f32, count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |at| from + (to - from) * at as f32 / (count - 1) as f32)
}
