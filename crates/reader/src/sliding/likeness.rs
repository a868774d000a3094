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
        Self { cells, differences, usual, misfit, spare: [0; 2], twins: Vec::new() }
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

    /// Whatever the seams say of two tiles with such homes, they have it from a glare or a speck.
    pub(super) fn doubt_twins(&self, attempt: &mut Attempt) {
        let Reading { cells, gap_home, .. } = &mut attempt.reading;
        let tiles = self.twins.iter().filter(|pair| !pair.map(Some).contains(gap_home));
        for &home in tiles.flatten() {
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
