//! How like each tile is to each cell of the finished picture, and what follows from that.

use super::board::Attempt;
use super::verdict::Hints;
use crate::Reading;

/// A tile that differs twice as much from its home is 2 to this power less likely to belong there.
/// The worse the picture fits, the less that says, down to the lower figure.
const SHARPNESS: [f32; 2] = [5.0, 12.0];
/// The difference that scaling and compression leave.
pub(super) const NOISE: f32 = 1.5;
/// In the finished picture, a tile differs from its home by at most this share of what it does from others.
pub(super) const MOST_MISFIT: f32 = 0.36;

/// How each tile differs from each cell of the finished picture.
pub(super) struct Likeness {
    cells: usize,
    /// A row for each cell.
    pub differences: Vec<f32>,
    /// Between a tile and its home.
    usual: f32,
    /// That, as a share of the difference from any cell.
    pub misfit: f32,
    /// How many more whole cells the picture has room for on each axis.
    /// Below zero, the board reaches out of it.
    pub spare: [isize; 2],
    /// Pairs of homes that the picture does not tell apart.
    pub twins: Vec<[usize; 2]>,
    /// As `differences`, with each one's mean colour taken off, so that no light has a say. It may be empty.
    pub patterns: Vec<f32>,
}

impl Likeness {
    pub(super) fn of(cells: usize, differences: Vec<f32>) -> Self {
        // Each tile must have a home and each home a tile, but for the worst, which is the gap.
        let typical = |[outer, inner]: [usize; 2]| {
            let least = |at: usize| {
                differences[at * outer..]
                    .iter()
                    .step_by(inner)
                    .take(cells)
                    .copied()
                    .fold(f32::MAX, f32::min)
            };
            let (sum, worst) = (0..cells)
                .map(least)
                .fold((0.0, 0.0), |(sum, worst), it| (sum + it, it.max(worst)));
            (sum - worst) / (cells - 1) as f32
        };
        let usual = (typical([cells, 1]) + typical([1, cells])) / 2.0;
        let any = differences.iter().sum::<f32>() / differences.len() as f32;
        let misfit = (usual + 0.5) / (any + 0.5);
        let (spare, twins, patterns) = Default::default();
        Self { cells, differences, usual, misfit, spare, twins, patterns }
    }

    pub(super) fn hints(&self) -> Hints {
        let sharpness = (0.8 / self.misfit).clamp(SHARPNESS[0], SHARPNESS[1]);
        let against = |cell: usize| {
            let least = self.blurred(self.least(cell));
            move |difference: f32| sharpness * (self.blurred(difference) / least).ln().max(0.0)
        };
        let homes = |cell: usize| {
            self.differences[cell * self.cells..][..self.cells].iter().copied().map(against(cell))
        };
        // A cell that is like some part of the picture is unlikely to be the gap.
        let gap = |cell: usize| against(cell)(3.0 * self.usual + NOISE);
        Hints {
            homes: (0..self.cells).flat_map(homes).collect(),
            gaps: (0..self.cells).map(gap).collect(),
        }
    }

    /// Whether each tile is like the home that it was given. A thumbnail must be more so, since the
    /// plain parts of any screen are much alike.
    pub(super) fn bears_out(&self, reading: &Reading, is_thumbnail: bool) -> bool {
        let tiles = (0..self.cells).filter(|&home| Some(home) != reading.gap_home);
        let differences: Vec<_> = tiles
            .map(|home| self.differences[reading.cells[home].from * self.cells + home])
            .collect();
        let any = self.differences.iter().sum::<f32>() / self.differences.len() as f32;
        let [mean, worst] = [
            differences.iter().sum::<f32>() / differences.len() as f32,
            differences.iter().copied().fold(0.0, f32::max),
        ];
        mean < if is_thumbnail { 0.27 } else { MOST_MISFIT } * any
            && worst < if is_thumbnail { 0.7 } else { 1.0 } * any
    }

    /// Marks the pairs of homes whose cells could as well be the other way round, whatever the odds.
    pub(super) fn doubt(&self, attempt: &mut Attempt) {
        let Reading { cells, gap_home, .. } = &mut attempt.reading;
        let at = |from: usize, home: usize| cells[from].from * self.cells + home;
        let is_crossed = |&[a, b]: &[usize; 2]| {
            let both = |one, other| Some(self.patterns.get(one)? + self.patterns.get(other)?);
            let sums = both(at(a, b), at(b, a)).zip(both(at(a, a), at(b, b)));
            sums.is_some_and(|(swapped, own)| swapped + NOISE / 2.0 < 0.8 * own)
        };
        let pairs = (0..self.cells).flat_map(|a| (0..a).map(move |b| [a, b]));
        // The seams can tell twins apart only by a glare or a speck.
        let mut pairs: Vec<_> = pairs.filter(is_crossed).chain(self.twins.clone()).collect();
        pairs.retain(|pair| !pair.map(Some).contains(gap_home));
        // A gap that is like its home may be a tile, and the last tile the gap.
        let last = self.cells - 1;
        let is_tile = |&home: &usize| self.differences[at(home, home)] < 3.0 * self.usual + NOISE;
        pairs.extend(gap_home.filter(|&home| home != last).filter(is_tile).map(|it| [it, last]));
        for &home in pairs.as_flattened() {
            (cells[home].is_doubtful, attempt.is_sure) = (true, false);
        }
    }

    fn blurred(&self, difference: f32) -> f32 {
        difference + NOISE / 2.0 + 0.3 * self.usual
    }

    fn least(&self, cell: usize) -> f32 {
        self.differences[cell * self.cells + self.nearest(cell)]
    }

    /// The home that a tile is most like.
    pub(super) fn nearest(&self, cell: usize) -> usize {
        let row = &self.differences[cell * self.cells..][..self.cells];
        (0..self.cells).min_by(|&a, &b| row[a].total_cmp(&row[b])).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use slidesaw_rules::sliding::Size;

    use super::*;
    use crate::rows::table;
    use crate::{Basis, Placed};

    /// Of a board whose cells are all at home.
    fn doubted(likeness: &Likeness, gap: usize) -> Vec<usize> {
        let cells = (0..9).map(|from| Placed { from, turns: 0, is_doubtful: false }).collect();
        let reading = Reading { size: Size::EIGHT, cells, gap_home: Some(gap) };
        let mut attempt =
            Attempt { reading, basis: Basis::Likeness, merit: 0.0, is_puzzle: true, is_sure: true };
        likeness.doubt(&mut attempt);
        let doubted: Vec<_> = (0..9).filter(|&it| attempt.reading.cells[it].is_doubtful).collect();
        assert_eq!(attempt.is_sure, doubted.is_empty());
        doubted
    }

    fn differences(is_like: impl Fn(usize, usize) -> bool) -> Vec<f32> {
        table(Size::EIGHT, |cell, home| if is_like(cell, home) { 2.0 } else { 40.0 })
    }

    #[test]
    fn a_gap_that_is_like_its_home_is_trusted_only_in_the_last_one() {
        let all_there = Likeness::of(9, differences(|cell, home| cell == home));
        assert_eq!((doubted(&all_there, 6), doubted(&all_there, 8)), (vec![6, 8], vec![]));
        let one_missing = Likeness::of(9, differences(|cell, home| cell == home && cell != 6));
        assert!(doubted(&one_missing, 6).is_empty());
    }

    #[test]
    fn tiles_whose_patterns_fit_better_the_other_way_round_are_doubted() {
        let mut likeness = Likeness::of(9, differences(|cell, home| cell == home));
        likeness.patterns = differences(|cell, home| cell == home);
        assert!(doubted(&likeness, 8).is_empty());
        likeness.patterns = differences(|cell, home| [0, 1, 2, 3, 4, 7, 6, 5, 8][cell] == home);
        assert_eq!(doubted(&likeness, 8), [5, 7]);
    }
}
