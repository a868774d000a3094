//! Where a board may be in a whole screenshot or photo. Only reading them tells which is the puzzle.

mod edges;
mod lattice;
mod marks;
mod perspective;
mod pyramid;

use edges::Edges;
use image::RgbImage;
use lattice::Lattice;
pub(crate) use pyramid::Pyramid;
use rayon::prelude::*;
use slidesaw_rules::sliding::Size;

use crate::Quad;

/// From each view.
const LATTICES: usize = 10;
const GRIDS_OF_MARKS: usize = 2;
const SLANTED_VIEWS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub quad: Quad,
    pub size: Size,
    /// About the pixels of edge that its lines explain.
    pub score: f32,
    /// Without lines, it can only be a board of numbers.
    pub has_lines: bool,
    pub is_distinct: bool,
    pub is_by_hand: bool,
}

impl Candidate {
    pub(crate) fn by_hand(quad: Quad, size: Size) -> Self {
        Self { quad, size, score: 0.0, has_lines: true, is_distinct: true, is_by_hand: true }
    }
}

/// In the picture as it is, or else within some rough corners.
pub(crate) fn upright(overview: &RgbImage, around: Option<Quad>) -> Vec<Candidate> {
    within(around.map_or(Quad::WHOLE, |quad| quad.part([[-0.08, 1.08]; 2])), overview)
}

/// Those that are seen at an angle.
pub(crate) fn slanted(overview: &RgbImage) -> Vec<Candidate> {
    let views = perspective::views(overview, SLANTED_VIEWS);
    views.into_par_iter().flat_map_iter(|view| within(view, overview)).collect()
}

fn within(view: Quad, overview: &RgbImage) -> Vec<Candidate> {
    /// Of a slanted view's longer side, in pixels.
    const LONGEST: f32 = 800.0;
    let is_whole = view == Quad::WHOLE;
    let lengths = view.true_lengths(overview);
    let scale = if is_whole { 1.0 } else { (LONGEST / lengths[0].max(lengths[1])).min(1.0) };
    let lengths = lengths.map(|length| (length * scale).round());
    if !lengths.iter().all(|&length| length >= 32.0) {
        return Vec::new();
    }
    let seen =
        if is_whole { overview } else { &view.render(overview, lengths.map(|it| it as u32)) };
    let candidate = |lattice: Lattice, has_lines: bool| {
        let quad = view.part([0, 1].map(|axis| lattice.area[axis].map(|end| end / lengths[axis])));
        // Beyond the picture, a view only repeats its outermost pixels.
        let is_inside =
            quad.corners().as_flattened().iter().all(|share| (-0.1..1.1).contains(share));
        let size = Size::new(lattice.counts[0], lattice.counts[1]).ok().filter(|_| is_inside)?;
        // A screenshot also has slanted views, which blur it.
        let score = lattice.score / scale * if is_whole { 1.0 } else { 0.85 };
        Some(Candidate {
            quad,
            size,
            score,
            has_lines,
            is_distinct: has_lines && lattice.is_distinct(),
            is_by_hand: false,
        })
    };
    let (lined, bare) = rayon::join(
        || lattice::find(&Edges::of(seen), LATTICES),
        || marks::find(seen, GRIDS_OF_MARKS),
    );
    let bare = bare.into_iter().filter(|it| !lined.iter().take(2).any(|other| other.is_like(it)));
    let bare: Vec<_> = bare.filter_map(|it| candidate(it, false)).collect();
    lined.into_iter().filter_map(|it| candidate(it, true)).chain(bare).collect()
}
