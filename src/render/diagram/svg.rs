//! A pen that writes SVG.

use image::Rgb;
use kurbo::{Point, Rect, Size};

use super::Pen;

/// A font's size to the height of its digits.
const EM: f64 = 1.4;

pub(crate) struct Svg(String);

impl Svg {
    pub(crate) fn new(size: Size, paper: Rgb<u8>) -> Self {
        let Size { width, height } = size.ceil();
        let mut svg = Self(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
        ));
        svg.fill(size.ceil().to_rect(), paper);
        svg
    }

    pub(crate) fn finish(self) -> String {
        self.0 + "\n</svg>\n"
    }

    fn add(&mut self, element: &str) {
        self.0.push('\n');
        self.0.push_str(element);
    }
}

impl Pen for Svg {
    fn fill(&mut self, area: Rect, ink: Rgb<u8>) {
        let Rect { x0, y0, .. } = area;
        let Size { width, height } = area.size();
        self.add(&format!(
            r#"<rect x="{x0:.1}" y="{y0:.1}" width="{width:.1}" height="{height:.1}" fill="{}"/>"#,
            hex(ink)
        ));
    }

    fn disc(&mut self, Point { x, y }: Point, radius: f64, ink: Rgb<u8>) {
        self.add(&format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{}"/>"#,
            hex(ink)
        ));
    }

    fn line(&mut self, from: Point, to: Point, width: f64, ink: Rgb<u8>) {
        self.add(
            &format!(
                r#"<path d="M{from:.1} L{to:.1}" stroke="{}" stroke-width="{width:.1}"/>"#,
                hex(ink)
            )
            .replace(['(', ')'], ""),
        );
    }

    fn write(&mut self, text: &str, Point { x, y }: Point, height: f64, ink: Rgb<u8>) {
        let baseline = y + height / 2.0;
        self.add(&format!(
            r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{:.1}" fill="{}">{text}</text>"#,
            EM * height,
            hex(ink)
        ));
    }
}

fn hex(Rgb([red, green, blue]): Rgb<u8>) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
