//! Jigsaw pieces as bitmaps, baked for one zoom and turn.

use std::sync::Arc;

use image::RgbImage;
use kurbo::CubicBez;
use rayon::prelude::*;
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};

use super::area::Area;
use super::cardboard::{Cardboard, premultiplied};
use super::compose::Sprite;
use crate::Cancel;
use crate::jigsaw::geometry::{Point, Rect, point};
use crate::jigsaw::sorting::Tone;
use crate::jigsaw::table::Table;
use crate::jigsaw::tiling::Tiling;
use crate::picture::{Crop, Picture};

/// Up to this many pixels, the picture is rendered once for many pieces rather than in parts.
const WHOLE_PIXELS: f32 = 3e6;

/// One piece at one scale and turn.
#[derive(Clone)]
pub(crate) struct Baked {
    /// What is seen of it among its neighbours.
    pub face: Arc<Sprite>,
    /// With its thickness and its shadow.
    pub loose: Arc<Sprite>,
    pub tone: Tone,
}

/// Bakes each piece with its turns at `scale` pixels to the table's unit. If cancelled, the
/// rest are left out.
pub(crate) fn bake(
    picture: &Picture,
    cut: &Tiling,
    scale: f32,
    wanted: &[(usize, u8)],
    cancel: &Cancel,
) -> Vec<(usize, Baked)> {
    let picture = picture.trimmed_to(cut.aspect());
    let full = cut.frame().max * scale;
    let render = |area: Area| {
        let crop = Crop {
            x: area.left as f32 / full.x,
            y: area.top as f32 / full.y,
            width: area.width() as f32 / full.x,
            height: area.height() as f32 / full.y,
        };
        Texture {
            pixels: picture.part(crop).stretched(area.width() as u32, area.height() as u32),
            area,
        }
    };
    let all =
        Area { left: 0, top: 0, right: (full.x as i32).max(1), bottom: (full.y as i32).max(1) };
    let whole =
        (full.x * full.y <= WHOLE_PIXELS && 4 * wanted.len() >= cut.count()).then(|| render(all));
    let cardboard = Cardboard::of_side(cut.unit() * scale);
    let bake_one = |&(piece, turns): &(usize, u8)| {
        let (mask, area) = mask(cut, piece, turns, scale).filter(|_| !cancel.is_cancelled())?;
        let own;
        let texture = match &whole {
            Some(whole) => whole,
            None => {
                let Rect { min, max } = cut.bounds(piece);
                own = render(Area::covering(Rect::spanning(min * scale, max * scale)).within(all)?);
                &own
            }
        };
        let colour_at =
            |x: i32, y: i32| texture.at(point(x as f32 + 0.5, y as f32 + 0.5).turned(4 - turns));
        let covered = area.pixels().zip(mask.data()).filter(|&(_, &coverage)| coverage > 127);
        let tone = Tone::of(covered.map(|((x, y), _)| colour_at(x, y)));
        let shape = cardboard.shape(mask.data(), area);
        let face = Sprite { area, scale, turns, pixels: shape.face(colour_at) };
        let loose = shape.loose(&face);
        Some((piece, Baked { face: Arc::new(face), loose: Arc::new(loose), tone }))
    };
    wanted.par_iter().filter_map(bake_one).collect()
}

/// Every piece of a table, in order, turned as it lies. If cancelled, some are left out.
pub(crate) fn bake_all(
    picture: &Picture,
    table: &Table,
    scale: f32,
    cancel: &Cancel,
) -> Vec<Baked> {
    let pieces = 0..table.cut().count();
    let wanted: Vec<_> = pieces.map(|piece| (piece, table.group(piece).pose.turns)).collect();
    bake(picture, table.cut(), scale, &wanted, cancel).into_iter().map(|(_, baked)| baked).collect()
}

/// The picture without a cut.
pub(crate) fn whole(picture: &Picture, cut: &Tiling, scale: f32) -> Sprite {
    let size = cut.frame().max * scale;
    let area = Area {
        left: 0,
        top: 0,
        right: (size.x.round() as i32).max(1),
        bottom: (size.y.round() as i32).max(1),
    };
    let image = picture.trimmed_to(cut.aspect()).stretched(area.right as u32, area.bottom as u32);
    let pixels = image.pixels().map(|pixel| premultiplied(pixel.0.map(u32::from), 255)).collect();
    Sprite { area, scale, turns: 0, pixels }
}

/// A part of the scaled picture.
struct Texture {
    pixels: RgbImage,
    area: Area,
}

impl Texture {
    fn at(&self, Point { x, y }: Point) -> [u8; 3] {
        let x = (x as i32 - self.area.left).clamp(0, self.area.width() as i32 - 1);
        let y = (y as i32 - self.area.top).clamp(0, self.area.height() as i32 - 1);
        self.pixels[(x as u32, y as u32)].0
    }
}

/// Curves that follow one another, in the turned and scaled picture.
pub(super) fn path(curves: impl Iterator<Item = CubicBez>, turns: u8, scale: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for CubicBez { p0, p1, p2, p3 } in curves {
        let [start, a, b, end] = [p0, p1, p2, p3].map(|at| Point::from(at).turned(turns) * scale);
        if path.is_empty() {
            path.move_to(start.x, start.y);
        }
        path.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y);
    }
    path.finish()
}

/// How much of each pixel the piece covers. All pieces are drawn on the one grid of the turned
/// picture's pixels, so that neighbours meet exactly.
fn mask(cut: &Tiling, piece: usize, turns: u8, scale: f32) -> Option<(Mask, Area)> {
    let path = path(cut.boundary(piece), turns, scale)?;
    let bounds = path.compute_tight_bounds()?;
    let area = Area::covering(Rect::spanning(
        point(bounds.left(), bounds.top()),
        point(bounds.right(), bounds.bottom()),
    ));
    let mut mask = Mask::new(area.width() as u32, area.height() as u32)?;
    mask.fill_path(
        &path,
        FillRule::Winding,
        true,
        Transform::from_translate(-area.left as f32, -area.top as f32),
    );
    Some((mask, area))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jigsaw::tiling::{Recipe, Style};
    use crate::picture::Scene;

    #[test]
    fn joined_pieces_leave_no_gap_however_they_are_turned() {
        for (turns, style) in
            (0..).zip([Style::Grid, Style::DieCut, Style::Honeycomb, Style::Wooden])
        {
            let cut = Recipe::about(12, Scene::ASPECT, style, 5).cut().unwrap();
            let wanted: Vec<_> = (0..cut.count()).map(|piece| (piece, turns)).collect();
            let sprites =
                bake(&Picture::built_in(Scene::Balloons), &cut, 37.3, &wanted, &Cancel::default());
            let inside = Area::covering(
                Rect::spanning(Point::default(), cut.frame().max.turned(turns) * 37.3).grown(-2.0),
            );
            for (x, y) in (inside.top..inside.bottom)
                .flat_map(|y| (inside.left..inside.right).map(move |x| (x, y)))
            {
                let clear = |sprite: &Sprite| 1.0 - (sprite.at(x, y) >> 24) as f32 / 255.0;
                let showing_through: f32 =
                    sprites.iter().map(|(_, baked)| clear(&baked.face)).product();
                assert!(showing_through < 0.1, "{showing_through} of the table shows at {x}, {y}");
            }
        }
    }
}
