//! A map of a search: its positions by *g* across and *h* up, so that equal *f* is a diagonal.

use kurbo::{Point, Rect, Size, Vec2};
use serde::{Deserialize, Serialize};
use slidesaw_solver::textbook::tally::Tally;

use super::{Inks, Pen, short, ticks};

/// Around the plot, and the size of the figures on its axes, in letters.
const MARGIN: f64 = 3.0;
const FIGURES: f64 = 0.72;
/// A disc for one position has this share of the largest one's radius.
const SMALLEST_DISC: f64 = 0.25;

/// A map to draw.
pub(crate) struct Map<'a> {
    /// The expansions so far.
    pub expanded: &'a Tally,
    /// Every position, where there are few enough.
    pub all: Option<&'a Tally>,
    /// The highest *g* and *h*, and the highest count, that will be shown. They stay fixed, so that
    /// nothing moves as the search goes on.
    pub extent: Extent,
    /// The *g* and *h* of the node being expanded.
    pub current: Option<(u32, f64)>,
    pub line: Option<Line>,
    pub inks: Inks,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Line {
    /// The *f* that a search keeps under.
    Bound(f64),
    /// In an audit, where *h* is the true distance. That takes the place of *g*.
    Truth,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Extent {
    g: u32,
    /// The lowest and the highest.
    h: [f64; 2],
    count: u64,
}

impl Extent {
    pub(crate) fn with(self, tally: &Tally) -> Self {
        tally.counts().fold(self, |most, (g, h, count)| Self {
            g: most.g.max(g),
            h: [most.h[0].min(h), most.h[1].max(h)],
            count: most.count.max(count),
        })
    }
}

impl Map<'_> {
    /// `letter` is the size of the window's text.
    pub(crate) fn draw(&self, pen: &mut impl Pen, window: Size, letter: f64) {
        let Self { extent, inks, .. } = *self;
        let plot = Rect::new(
            MARGIN * letter,
            2.0 * letter,
            window.width - 2.0 * letter,
            window.height - MARGIN * letter,
        );
        let step = Vec2::new(
            plot.width() / f64::from(extent.g + 1),
            plot.height() / (extent.h[1] - extent.h[0] + 1.0),
        );
        let place = |g: f64, h: f64| {
            Point::new(plot.x0 + (g + 0.5) * step.x, plot.y1 - (h - extent.h[0] + 0.5) * step.y)
        };
        self.draw_axes(pen, plot, letter, place);

        // A move changes g + h by 0 or 2, so every second place is empty and discs can be wide.
        let largest =
            (0.7 * step.x.max(plot.width() / 96.0).min(step.y.max(0.4 * letter))).min(1.2 * letter);
        let radius = |count: u64| {
            largest
                * (SMALLEST_DISC
                    + (1.0 - SMALLEST_DISC) * (count as f64).ln()
                        / (extent.count.max(2) as f64).ln())
        };
        for (tally, ink) in self
            .all
            .map(|all| (all, inks.duplicate))
            .into_iter()
            .chain([(self.expanded, inks.expanded)])
        {
            for (g, h, count) in tally.counts() {
                let is_too_high = self.line == Some(Line::Truth) && h > g.into();
                pen.disc(
                    place(g.into(), h),
                    radius(count),
                    if is_too_high { inks.pruned } else { ink },
                );
            }
        }
        let ([lowest, highest], last) = (extent.h, f64::from(extent.g));
        let line = self.line.map(|line| match line {
            Line::Bound(f) => {
                let ends = [f - highest, f - lowest].map(|g| g.clamp(0.0, last));
                (ends.map(|g| place(g, f - g)), format!("f={}", short(f)), 2.2)
            }
            Line::Truth => ([last.min(highest), 0.0].map(|it| place(it, it)), "h=d".into(), -2.2),
        });
        if let Some(([top, end], name, aside)) = line {
            pen.line(top, end, 0.15 * letter, inks.path);
            pen.write(&name, top + Vec2::new(aside, -0.4) * letter, FIGURES * letter, inks.text);
        }
        if let Some(centre) = self.current.map(|(g, h)| place(g.into(), h)) {
            pen.disc(centre, 0.45 * letter, inks.text);
            pen.disc(centre, 0.33 * letter, inks.path);
        }
    }

    fn draw_axes(
        &self,
        pen: &mut impl Pen,
        plot: Rect,
        letter: f64,
        place: impl Fn(f64, f64) -> Point,
    ) {
        let Inks { line, text, .. } = self.inks;
        let origin = Point::new(plot.x0, plot.y1);
        pen.line(origin, plot.origin(), 1.0, line);
        pen.line(origin, Point::new(plot.x1, plot.y1), 1.0, line);
        pen.write("h", plot.origin() - Vec2::new(1.4 * letter, 0.8 * letter), letter, text);
        let across = if self.line == Some(Line::Truth) { "d" } else { "g" };
        pen.write(across, Point::new(plot.x1 + letter, plot.y1), letter, text);
        let digits = f64::from(self.extent.g.max(1).ilog10() + 2);
        for g in ticks([0.0, self.extent.g.into()], plot.width() / (digits * letter)) {
            pen.write(
                &g.to_string(),
                Point::new(place(g, 0.0).x, plot.y1 + 1.2 * letter),
                FIGURES * letter,
                text,
            );
        }
        for h in ticks(self.extent.h, plot.height() / (2.5 * letter)) {
            pen.write(
                &h.to_string(),
                Point::new(plot.x0 - 1.4 * letter, place(0.0, h).y),
                FIGURES * letter,
                text,
            );
        }
    }
}
