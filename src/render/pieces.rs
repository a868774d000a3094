//! Jigsaw pieces as bitmaps, with their outline and bevel baked in for one zoom and turn.

use std::sync::Arc;

use image::RgbImage;
use rayon::prelude::*;
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};

use super::compose::{Area, Sprite};
use crate::Cancel;
use crate::jigsaw::Cut;
use crate::jigsaw::geometry::{Point, Rect, point};
use crate::jigsaw::table::Table;
use crate::picture::{Crop, Picture};

/// Up to this many pixels, the picture is rendered once for many pieces rather than in parts.
const WHOLE_PIXELS: f32 = 3e6;

/// Bakes each piece with its turns at `scale` pixels to the table's unit. If cancelled, the
/// rest are left out.
pub(crate) fn bake(
    picture: &Picture,
    cut: &Cut,
    scale: f32,
    wanted: &[(usize, u8)],
    cancel: &Cancel,
) -> Vec<(usize, Arc<Sprite>)> {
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
    let whole = (full.x * full.y <= WHOLE_PIXELS && 4 * wanted.len() >= cut.pieces().len())
        .then(|| render(all));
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
        let pixels = shade(&mask, area, texture, turns, cut.unit() * scale);
        Some((piece, Arc::new(Sprite { area, scale, turns, pixels })))
    };
    wanted.par_iter().filter_map(bake_one).collect()
}

/// Every piece of a table, in order, turned as it lies. If cancelled, some are left out.
pub(crate) fn bake_all(
    picture: &Picture,
    table: &Table,
    scale: f32,
    cancel: &Cancel,
) -> Vec<Arc<Sprite>> {
    let pieces = 0..table.cut().pieces().len();
    let wanted: Vec<_> = pieces.map(|piece| (piece, table.group(piece).pose.turns)).collect();
    bake(picture, table.cut(), scale, &wanted, cancel)
        .into_iter()
        .map(|(_, sprite)| sprite)
        .collect()
}

/// The picture without a cut, to be shown faintly under the pieces.
pub(crate) fn ghost(picture: &Picture, cut: &Cut) -> Sprite {
    const OPACITY: u32 = 80;
    let image = picture.trimmed_to(cut.aspect()).render_within(900, 900);
    let faint = |pixel: &image::Rgb<u8>| premultiplied(pixel.0.map(u32::from), OPACITY);
    Sprite {
        area: Area { left: 0, top: 0, right: image.width() as i32, bottom: image.height() as i32 },
        scale: image.width() as f32 / cut.frame().max.x,
        turns: 0,
        pixels: image.pixels().map(faint).collect(),
    }
}

/// A part of the scaled picture.
struct Texture {
    pixels: RgbImage,
    area: Area,
}

impl Texture {
    fn at(&self, Point { x, y }: Point) -> [u32; 3] {
        let x = (x as i32 - self.area.left).clamp(0, self.area.width() as i32 - 1);
        let y = (y as i32 - self.area.top).clamp(0, self.area.height() as i32 - 1);
        self.pixels[(x as u32, y as u32)].0.map(u32::from)
    }
}

/// A piece's boundary in the turned and scaled picture.
pub(super) fn outline(cut: &Cut, piece: usize, turns: u8, scale: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for curve in cut.boundary(piece) {
        let [start, a, b, end] = curve.map(|at| at.turned(turns) * scale);
        if path.is_empty() {
            path.move_to(start.x, start.y);
        }
        path.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y);
    }
    path.close();
    path.finish()
}

/// How much of each pixel the piece covers. All pieces are drawn on the one grid of the turned
/// picture's pixels, so that neighbours meet exactly.
fn mask(cut: &Cut, piece: usize, turns: u8, scale: f32) -> Option<(Mask, Area)> {
    let path = outline(cut, piece, turns, scale)?;
    let bounds = path.bounds();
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

/// Colours the mask, lit from the top left. `side` is the piece's size in pixels.
fn shade(mask: &Mask, area: Area, texture: &Texture, turns: u8, side: f32) -> Vec<u32> {
    let (width, height) = (area.width() as i32, area.height() as i32);
    let coverage = |x: i32, y: i32| {
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        if inside { i32::from(mask.data()[(y * width + x) as usize]) } else { 0 }
    };
    let bevel = (side / 36.0).ceil().min(6.0) as i32;
    // On tiny pieces a full-strength rim would be most of what is seen.
    let strength = ((side / 40.0).clamp(0.35, 1.0) * 256.0) as i32;
    let mut pixels = Vec::with_capacity(mask.data().len());
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let own = coverage(x, y);
        if own == 0 {
            pixels.push(0);
            continue;
        }
        let slope = (1..=bevel)
            .map(|step| coverage(x + step, y + step) - coverage(x - step, y - step))
            .sum::<i32>()
            / bevel;
        let sides =
            coverage(x - 1, y) + coverage(x + 1, y) + coverage(x, y - 1) + coverage(x, y + 1);
        let light = (slope.max(0) * own / 255 * strength / 900) as u32;
        let dark = (((-slope).max(0) / 3 + (1020 - sides) / 10) * strength / 256) as u32;
        let in_picture =
            point((area.left + x) as f32 + 0.5, (area.top + y) as f32 + 0.5).turned(4 - turns);
        let colour = texture
            .at(in_picture)
            .map(|channel| (channel + (255 - channel) * light / 256) * (256 - dark) / 256);
        // Of two neighbours on a seam, one covers at least half. Making that one opaque closes the gap.
        pixels.push(premultiplied(colour, (own as u32 * 9 / 4).min(255)));
    }
    pixels
}

fn premultiplied(colour: [u32; 3], alpha: u32) -> u32 {
    let [red, green, blue] = colour.map(|channel| (channel * alpha / 255) as u8);
    u32::from_le_bytes([red, green, blue, alpha as u8])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Scene;

    #[test]
    fn joined_pieces_leave_no_gap_however_they_are_turned() {
        let cut = Cut::new(4, 3, Scene::ASPECT, 5).unwrap();
        for turns in 0..4 {
            let wanted: Vec<_> = (0..12).map(|piece| (piece, turns)).collect();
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
                    sprites.iter().map(|(_, sprite)| clear(sprite)).product();
                assert!(showing_through < 0.1, "{showing_through} of the table shows at {x}, {y}");
            }
        }
    }
}
