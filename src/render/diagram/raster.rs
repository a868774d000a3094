//! A pen that makes pixels.

use std::sync::LazyLock;

use image::{Rgb, RgbImage};
use kurbo::{PathEl, Point, Rect};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::Pen;
use super::lettering::{self, ADVANCE, HEIGHT, WIDTH};

/// Of the lettering, on its own grid.
const STROKE: f32 = 1.5;

/// Each sign's outline, so that writing it is one fill.
static OUTLINES: LazyLock<Vec<(char, Path)>> = LazyLock::new(|| {
    let stroke = Stroke {
        width: STROKE,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    let outline = |(sign, strokes): (char, kurbo::BezPath)| {
        let mut path = PathBuilder::new();
        kurbo::flatten(strokes, 0.03, |element| match element {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            PathEl::ClosePath | PathEl::QuadTo(..) | PathEl::CurveTo(..) => path.close(),
        });
        Some((sign, path.finish()?.stroke(&stroke, 2.0)?))
    };
    lettering::signs().filter_map(outline).collect()
});

pub(crate) struct Raster(Pixmap);

impl Raster {
    /// `None` if it would have no pixels.
    pub(crate) fn new(size: kurbo::Size, paper: Rgb<u8>) -> Option<Self> {
        let mut pixmap = Pixmap::new(size.width as u32, size.height as u32)?;
        pixmap.fill(colour(paper));
        Some(Self(pixmap))
    }

    pub(crate) fn to_image(&self) -> RgbImage {
        let mut image = RgbImage::new(self.0.width(), self.0.height());
        for (target, pixel) in image.pixels_mut().zip(self.0.pixels()) {
            *target = Rgb([pixel.red(), pixel.green(), pixel.blue()]);
        }
        image
    }
}

impl Pen for Raster {
    /// On whole pixels, which is sharp and needs no rasteriser.
    fn fill(&mut self, area: Rect, ink: Rgb<u8>) {
        let width = self.0.width() as usize;
        let area =
            area.round().intersect(Rect::new(0.0, 0.0, width as f64, self.0.height().into()));
        let pixel = colour(ink).premultiply().to_color_u8();
        for y in (area.y0 as usize..area.y1 as usize).filter(|_| area.width() > 0.0) {
            self.0.pixels_mut()[y * width..][area.x0 as usize..area.x1 as usize].fill(pixel);
        }
    }

    fn disc(&mut self, centre: Point, radius: f64, ink: Rgb<u8>) {
        if let Some(path) =
            PathBuilder::from_circle(centre.x as f32, centre.y as f32, radius as f32)
        {
            self.0.fill_path(&path, &paint(ink), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn line(&mut self, from: Point, to: Point, width: f64, ink: Rgb<u8>) {
        let mut path = PathBuilder::new();
        path.move_to(from.x as f32, from.y as f32);
        path.line_to(to.x as f32, to.y as f32);
        if let Some(path) = path.finish() {
            let stroke = Stroke { width: width as f32, ..Stroke::default() };
            self.0.stroke_path(&path, &paint(ink), &stroke, Transform::identity(), None);
        }
    }

    fn write(&mut self, text: &str, centre: Point, height: f64, ink: Rgb<u8>) {
        let scale = height / HEIGHT;
        let left = centre.x - scale * (ADVANCE * (text.len() as f64 - 1.0) + WIDTH) / 2.0;
        for (index, letter) in text.chars().enumerate() {
            if let Some((_, outline)) = OUTLINES.iter().find(|(sign, _)| *sign == letter) {
                let x = left + scale * ADVANCE * index as f64;
                let place = Transform::from_row(
                    scale as f32,
                    0.0,
                    0.0,
                    scale as f32,
                    x as f32,
                    (centre.y - height / 2.0) as f32,
                );
                self.0.fill_path(outline, &paint(ink), FillRule::Winding, place, None);
            }
        }
    }
}

fn colour(Rgb([red, green, blue]): Rgb<u8>) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, 255)
}

fn paint(ink: Rgb<u8>) -> Paint<'static> {
    Paint { shader: tiny_skia::Shader::SolidColor(colour(ink)), ..Paint::default() }
}
