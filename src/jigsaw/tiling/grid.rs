//! The grid cut of the library's interface, as a tiling.

use kurbo::{CubicBez, Vec2};

use super::mesh::Mesh;
use super::{Recipe, Tiling};
use crate::jigsaw::geometry::Rect;
use crate::jigsaw::outline::REACH;
use crate::jigsaw::{Cut, Edge};

pub(super) fn cut(recipe: Recipe, cut: &Cut) -> Tiling {
    let cell = cut.cell();
    let unit = cell.x.min(cell.y);
    let mut mesh = Mesh {
        unit: unit.into(),
        ..Mesh::of_rectangles(recipe, Vec2::new(cell.x.into(), cell.y.into()))
    };
    for seam in &mut mesh.seams {
        let Some((left, right)) = seam.left.zip(seam.right) else { continue };
        // The seam is the top or the right side of the piece on its right.
        let edge = cut.pieces()[right].edges[usize::from(left > right)];
        let (Edge::Inner(outline) | Edge::Outer(outline)) = edge else { continue };
        let owner = if edge == Edge::Outer(outline) { right } else { left };
        let ends = seam.ends_for(owner).map(|junction| mesh.junctions[junction]);
        seam.curves = outline
            .curves(ends[0].into(), ends[1].into(), unit)
            .map(|[a, b, c, d]| CubicBez::new(a, b, c, d))
            .into();
        seam.curves[0].p0 = ends[0];
        seam.curves[7].p3 = ends[1];
        seam.curves = seam.curves_for(owner).collect();
        seam.tab_of = Some(owner);
    }
    mesh.draw(|_, _| 0.0);
    let mut tiling = mesh.finish(&[]);
    // Equal bounds keep loose pieces in line, whichever way their tabs point.
    for piece in &mut tiling.pieces {
        piece.bounds = Rect::around(piece.centre, cell).grown(REACH * unit);
    }
    tiling.room = tiling.pieces[0].bounds.size();
    tiling
}
