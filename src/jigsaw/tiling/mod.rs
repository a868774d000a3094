//! A cut of any style, as a graph of pieces and the seams between them. The table, the solver and
//! the drawing know nothing else of a cut.

mod brickwork;
mod courses;
mod cutting;
mod die_cut;
mod figures;
mod grid;
mod honeycomb;
mod mesh;
mod recipe;
mod svg;
mod tabs;
mod whimsy;
mod wooden;

use kurbo::{BezPath, CubicBez, ParamCurve, ParamCurveExtrema, Shape as _};

use super::geometry::{Point, Rect, point};
use crate::seed::Dice;
pub(crate) use recipe::Recipe;
pub use recipe::Style;
pub(crate) use svg::{Paths, Sheet};

/// The room for a loose piece holds all but this share of them, which stick out a little.
const OUTSIZED: f32 = 0.04;

/// Lengths are in units that give the average piece an area of 1.
#[derive(Debug)]
pub(crate) struct Tiling {
    recipe: Recipe,
    frame: Rect,
    unit: f32,
    room: Point,
    seams: Vec<Seam>,
    pieces: Vec<Piece>,
}

/// A cut from one junction to the next.
#[derive(Clone, Debug)]
struct Seam {
    from: usize,
    to: usize,
    /// The pieces on either hand, with y pointing down. On the border one is missing.
    left: Option<usize>,
    right: Option<usize>,
    curves: Vec<CubicBez>,
    /// The piece that has its tab.
    tab_of: Option<usize>,
}

#[derive(Debug)]
struct Piece {
    /// Its seams, clockwise.
    sides: Vec<usize>,
    centre: Point,
    bounds: Rect,
    is_border: bool,
    is_whimsy: bool,
}

/// What a player sees of one side of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SideKind {
    Flat,
    Plain,
    Socket,
    Tab,
}

/// Equal for pieces that a player would file together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ShapeClass {
    Corner,
    /// With the way that its flat side faces, if pieces cannot turn.
    Edge(Option<(i8, i8)>),
    Whimsy,
    FourSided(Vec<SideKind>),
    Tabs(usize),
}

impl Seam {
    fn other(&self, piece: usize) -> Option<usize> {
        if self.right == Some(piece) { self.left } else { self.right }
    }

    /// Its junctions, in the order in which a clockwise walk round `piece` passes them.
    fn ends_for(&self, piece: usize) -> [usize; 2] {
        if self.right == Some(piece) { [self.from, self.to] } else { [self.to, self.from] }
    }

    /// Its curves, likewise.
    fn curves_for(&self, piece: usize) -> impl Iterator<Item = CubicBez> {
        let is_forward = self.right == Some(piece);
        (0..self.curves.len()).map(move |index| {
            if is_forward {
                self.curves[index]
            } else {
                reversed(self.curves[self.curves.len() - 1 - index])
            }
        })
    }
}

fn reversed(CubicBez { p0, p1, p2, p3 }: CubicBez) -> CubicBez {
    CubicBez::new(p3, p2, p1, p0)
}

/// The seams of each of `count` pieces, clockwise from its junction with the lowest number.
fn sides_by_piece(seams: &[Seam], count: usize) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new(); count];
    for (index, seam) in seams.iter().enumerate() {
        seam.left.into_iter().chain(seam.right).for_each(|piece| all[piece].push(index));
    }
    for (piece, sides) in all.iter_mut().enumerate() {
        let start = |side: usize| seams[side].ends_for(piece)[0];
        sides.sort_by_key(|&side| start(side));
        for placed in 1..sides.len() {
            let [_, end] = seams[sides[placed - 1]].ends_for(piece);
            let next = sides[placed..].iter().position(|&side| start(side) == end);
            sides.swap(placed, placed + next.unwrap_or(0));
        }
    }
    all
}

impl Tiling {
    fn new(
        recipe: Recipe,
        size: kurbo::Vec2,
        unit: f64,
        seams: Vec<Seam>,
        whimsies: &[usize],
    ) -> Self {
        let describe = |(piece, sides): (usize, Vec<usize>)| {
            let curves = || sides.iter().flat_map(|&side| seams[side].curves_for(piece));
            let bounds = curves()
                .map(|curve| ParamCurveExtrema::bounding_box(&curve))
                .reduce(|a, b| a.union(b))
                .unwrap_or_default();
            let junctions = sides.iter().filter_map(|&side| seams[side].curves_for(piece).next());
            let sum = junctions.fold(kurbo::Vec2::ZERO, |sum, curve| sum + curve.start().to_vec2());
            Piece {
                centre: (sum / sides.len() as f64).to_point().into(),
                bounds: Rect::spanning(
                    bounds.origin().into(),
                    point(bounds.x1 as f32, bounds.y1 as f32),
                ),
                is_border: sides.iter().any(|&side| seams[side].other(piece).is_none()),
                is_whimsy: whimsies.contains(&piece),
                sides,
            }
        };
        let pieces: Vec<_> =
            sides_by_piece(&seams, recipe.count()).into_iter().enumerate().map(describe).collect();
        let usual = |length: fn(Point) -> f32| {
            let mut lengths: Vec<_> =
                pieces.iter().map(|piece| length(piece.bounds.size())).collect();
            lengths.sort_by(|a, b| b.total_cmp(a));
            lengths[(OUTSIZED * lengths.len() as f32) as usize]
        };
        Self {
            recipe,
            frame: Rect::spanning(Point::default(), size.to_point().into()),
            unit: unit as f32,
            room: point(usual(|size| size.x), usual(|size| size.y)),
            seams,
            pieces,
        }
    }

    #[cfg(test)]
    pub(crate) fn grid(columns: usize, rows: usize, aspect: f32, seed: u64) -> Self {
        Recipe::exactly(columns, rows, aspect, Style::Grid, seed).cut().unwrap()
    }

    pub(crate) fn recipe(&self) -> Recipe {
        self.recipe
    }

    pub(crate) fn seed(&self) -> u64 {
        self.recipe.seed
    }

    pub(crate) fn aspect(&self) -> f32 {
        self.recipe.aspect
    }

    pub(crate) fn count(&self) -> usize {
        self.pieces.len()
    }

    /// The finished picture.
    pub(crate) fn frame(&self) -> Rect {
        self.frame
    }

    /// About the shorter side of a piece.
    pub(crate) fn unit(&self) -> f32 {
        self.unit
    }

    /// The size of an area that holds a loose piece.
    pub(crate) fn room(&self) -> Point {
        self.room
    }

    pub(crate) fn centre(&self, piece: usize) -> Point {
        self.pieces[piece].centre
    }

    /// A rectangle of the picture that holds the piece.
    pub(crate) fn bounds(&self, piece: usize) -> Rect {
        self.pieces[piece].bounds
    }

    pub(crate) fn is_border(&self, piece: usize) -> bool {
        self.pieces[piece].is_border
    }

    /// The pieces that share a seam with `piece`.
    pub(crate) fn neighbours(&self, piece: usize) -> impl Iterator<Item = usize> {
        self.seams_of(piece).filter_map(move |seam| seam.other(piece))
    }

    /// Each side of a piece, clockwise, and whether it is flat.
    pub(crate) fn sides(
        &self,
        piece: usize,
    ) -> impl Iterator<Item = (impl Iterator<Item = CubicBez>, bool)> {
        self.seams_of(piece).map(move |seam| (seam.curves_for(piece), seam.other(piece).is_none()))
    }

    /// The piece's boundary in the picture, clockwise.
    pub(crate) fn boundary(&self, piece: usize) -> impl Iterator<Item = CubicBez> {
        self.sides(piece).flat_map(|(curves, _)| curves)
    }

    /// Every seam between two pieces, once.
    pub(crate) fn inner_seams(&self) -> impl Iterator<Item = &[CubicBez]> {
        let inner = self.seams.iter().filter(|seam| seam.left.is_some() && seam.right.is_some());
        inner.map(|seam| &seam.curves[..])
    }

    /// Whether a point of the picture belongs to the piece.
    pub(crate) fn covers(&self, piece: usize, at: Point) -> bool {
        self.bounds(piece).contains(at)
            && BezPath::from_path_segments(self.boundary(piece).map(Into::into)).contains(at.into())
    }

    /// With `rotation`, the class is the same however the piece is turned.
    pub(crate) fn shape(&self, piece: usize, rotation: bool) -> ShapeClass {
        let kind = |seam: &Seam| match seam.tab_of {
            None if seam.other(piece).is_none() => SideKind::Flat,
            None => SideKind::Plain,
            Some(owner) if owner == piece => SideKind::Tab,
            Some(_) => SideKind::Socket,
        };
        let direction = |curve: CubicBez| {
            let sign = |length: f64| i8::from(length > 0.0) - i8::from(length < 0.0);
            (sign(curve.p3.x - curve.p0.x), sign(curve.p3.y - curve.p0.y))
        };
        let mut flat: Vec<_> = self
            .sides(piece)
            .filter(|&(_, is_flat)| is_flat)
            .flat_map(|(curves, _)| curves.map(direction))
            .collect();
        flat.sort_unstable();
        flat.dedup();
        let kinds: Vec<_> = self.seams_of(piece).map(kind).collect();
        match flat[..] {
            [_, _, ..] => ShapeClass::Corner,
            [way] => ShapeClass::Edge((!rotation).then_some(way)),
            [] if self.pieces[piece].is_whimsy => ShapeClass::Whimsy,
            [] if kinds.len() == 4 => {
                let turned = |turns: usize| [&kinds[turns..], &kinds[..turns]].concat();
                ShapeClass::FourSided(
                    (0..if rotation { 4 } else { 1 }).map(turned).min().unwrap_or_default(),
                )
            }
            [] => ShapeClass::Tabs(kinds.iter().filter(|&&kind| kind == SideKind::Tab).count()),
        }
    }

    /// Every piece, in random order and with a random turn.
    pub(crate) fn deal(&self, seed: u64) -> Vec<(usize, u8)> {
        super::cut::deal(self.count(), &mut Dice::new(seed))
    }

    fn seams_of(&self, piece: usize) -> impl Iterator<Item = &Seam> {
        self.pieces[piece].sides.iter().map(|&side| &self.seams[side])
    }
}

#[cfg(test)]
mod tests;
