//! Whether a board goes on beyond the grid that was read. A part of a puzzle can be a puzzle too.

use image::RgbImage;

use super::Basis;
use super::board::Board;
use super::disguises::SAME;
use crate::sums::{Colour, difference, middle_and_spread};

pub(super) fn may_go_on(board: &Board, basis: Basis, picture: &RgbImage) -> bool {
    let face = |cell| board.sums.evenly(board.scrambled.grid.face_within(cell, 0.16), [6; 2]);
    let tiles: Vec<_> = (0..board.size().cells()).flat_map(face).collect();
    let mut sides = (0..4).map(|index| Side { board, picture, index });
    // Numbers may stand on a picture, with no edges round them.
    sides.any(|side| {
        side.is_further_line(&tiles, basis) || basis != Basis::Numbers && side.runs_on()
    })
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

    /// Whether the strip beyond could be one more line of tiles, by its shape and its colours.
    fn is_further_line(&self, tiles: &[Colour], basis: Basis) -> bool {
        let places = self.strip();
        let strip: Vec<_> = places.iter().flatten().copied().collect();
        // By a frame or a button.
        let is_crossed = [0.25, 0.45, 0.6, 0.75].into_iter().any(|out| self.edge_along(out) == 1.0);
        if is_crossed || 10 * strip.len() < 7 * places.len() {
            return false;
        }
        let share = |is_so: &dyn Fn(&Colour) -> bool| {
            strip.iter().filter(|it| is_so(it)).count() as f32 / places.len() as f32
        };
        let others = (0..4).filter(|&index| index != self.index);
        let ground: Vec<_> =
            others.flat_map(|index| Self { index, ..*self }.strip()).flatten().collect();
        let only_on_tiles =
            share(&|it| nearest(it, tiles) < (nearest(it, &ground) - 2.0).min(14.0));
        let is_common = |colour: &Colour| {
            tiles.iter().filter(|it| difference(it, colour) < 2.0 * SAME).count() > tiles.len() / 50
        };
        let is_a_cell_deep = self.edge_along(1.0) > 0.5;
        let is_as_long = [0.0, self.cells()[0]].into_iter().all(|end| self.edge_across(end) > 0.9);
        // A single colour may well be somewhere on the tiles by chance.
        if only_on_tiles > 0.6 && middle_and_spread(&strip).1 > SAME {
            return is_a_cell_deep || is_as_long;
        }
        // A drawing may have the ground's own colour. So may numbers, but a part seldom has them all.
        let alike = if basis == Basis::Numbers { only_on_tiles } else { share(&is_common) };
        alike > 0.3 && is_a_cell_deep && is_as_long && !self.is_panel()
    }

    /// Whether the strip's edges keep to no grid, as those of labels and buttons do not.
    fn is_panel(&self) -> bool {
        let cells = self.cells()[0];
        let edges = |first: f32, count: f32| {
            (0..count as usize).map(|it| self.edge_across(first + it as f32)).sum::<f32>() / count
        };
        edges(0.5, cells) > edges(1.0, cells - 1.0) + 0.2
    }

    fn edge_along(&self, out: f32) -> f32 {
        self.edge(40, |share, off| (0.15 + share * (self.cells()[0] - 0.3), out + off))
    }

    fn edge_across(&self, along: f32) -> f32 {
        self.edge(12, |share, off| (along + off, 0.15 + 0.7 * share))
    }

    /// How much of a line, or of the best one near it, has a step in colour. `place` gets a share of
    /// its length, and a distance from it.
    fn edge(&self, places: usize, place: impl Fn(f32, f32) -> (f32, f32)) -> f32 {
        let steps = |off: f32| {
            let is_step = |&share: &f32| {
                let [a, b] = [off - 0.025, off + 0.025].map(|off| place(share, off));
                let both = self.colour(a.0, a.1).zip(self.colour(b.0, b.1));
                both.is_none_or(|(a, b)| difference(&a, &b) > 8.0)
            };
            spread(0.0, 1.0, places).filter(is_step).count()
        };
        spread(-0.1, 0.1, 11).map(steps).fold(0, usize::max) as f32 / places as f32
    }

    /// From where the faces of a further line of tiles would be.
    fn strip(&self) -> Vec<Option<Colour>> {
        let face = || spread(0.2, 0.8, 5);
        let cells = 0..self.cells()[0] as usize;
        let places = cells.flat_map(|cell| face().map(move |along| cell as f32 + along));
        places.flat_map(|along| face().map(move |out| self.colour(along, out))).collect()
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

fn nearest(colour: &Colour, among: &[Colour]) -> f32 {
    among.iter().map(|it| difference(it, colour)).fold(f32::MAX, f32::min)
}

fn spread(from: f32, to: f32, count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |at| from + (to - from) * at as f32 / (count - 1) as f32)
}

#[cfg(test)]
mod tests {
    use slidesaw_rules::sliding::Size;

    use super::*;
    use crate::Clues;
    use crate::finding::{Candidate, Pyramid};
    use crate::tests::{harbour, on_a_screen, read, screenshot, shuffled};

    #[test]
    fn a_board_less_any_outer_line_is_seen_to_go_on() {
        let (all, first, last) = ([0.0, 1.0], [0.0, 0.75], [0.25, 1.0]);
        for border in [0, 2] {
            let screen = on_a_screen(&screenshot(&harbour(), &shuffled("4x4"), border));
            let (whole, pyramid) = (read(&screen, Clues::default()).quad, Pyramid::of(&screen));
            let goes_on = |part: [[f32; 2]; 2]| {
                let [width, height] = part.map(|[from, to]| (4.0 * (to - from)) as usize);
                let told = Candidate::by_hand(whole.part(part), Size::new(width, height).unwrap());
                may_go_on(&Board::new(told, 1.0, &pyramid).unwrap(), Basis::Numbers, &screen)
            };
            assert!(!goes_on([all, all]));
            assert_eq!(
                [[first, all], [last, all], [all, first], [all, last]].map(goes_on),
                [true; 4]
            );
        }
    }
}
