//! A search tree: small boards from near, and a mark for each node from afar.

mod camera;
mod layout;

use kurbo::{Point, Rect, Size, Vec2};
use serde::{Deserialize, Serialize};
use slidesaw_solver::textbook::Algorithm;
use slidesaw_solver::textbook::reach::{Reach, breadth};
use slidesaw_solver::textbook::trace::{Made, Moment, Standing, Trace};

use super::{Inks, Pen, Svg, short, ticks};
pub(crate) use camera::{Camera, Sight};
use camera::{Growth, LARGEST, View};
use layout::Layout;

/// A tree of more nodes is not followed, but seen whole.
const MOST_FOLLOWED: usize = 300;
/// More nodes are exported as an overview of this size, and fewer with so many pixels each.
const MOST_EXPORTED: usize = 2000;
const OVERVIEW: Size = Size::new(1600.0, 900.0);
const EXPORTED_NODE: f64 = 80.0;
/// Of a node's width: its board, and the writing above and below.
const BOARD: f64 = 0.84;
const WRITING: f64 = 0.17;
/// In pixels: the least for a node with lines to it, for a tile, a digit, and a mark on the path.
const LEAST_NODE: f64 = 5.0;
const LEAST_TILE: f64 = 5.0;
const LEAST_DIGIT: f64 = 4.5;
const THREAD: f64 = 4.0;

/// What stands below each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Labels {
    Depth,
    Score,
    /// While a student is asked, nothing that gives the answer away.
    DepthAlone,
    Terms,
}

impl Labels {
    pub(crate) fn of(algorithm: Algorithm) -> Self {
        if algorithm.uses_heuristic() { Self::Score } else { Self::Depth }
    }

    pub(crate) fn asking(algorithm: Algorithm) -> Self {
        if algorithm.uses_heuristic() { Self::Terms } else { Self::DepthAlone }
    }

    pub(crate) fn score(self, node: Made) -> String {
        let terms = format!("{}{:+}", node.g, short(node.h));
        match self {
            Self::Depth | Self::DepthAlone => format!("g={}", node.g),
            Self::Score => format!("{terms}={}", short(node.f())),
            Self::Terms => terms,
        }
    }
}

/// A tree to draw.
pub(crate) struct Tree<'a> {
    trace: &'a Trace,
    at: Moment,
    labels: Labels,
    inks: Inks,
    layout: Layout,
    is_on_path: Vec<bool>,
}

impl<'a> Tree<'a> {
    pub(crate) fn new(trace: &'a Trace, at: Moment, labels: Labels, inks: Inks) -> Self {
        let layout = Layout::of(trace, at);
        let mut is_on_path = vec![false; layout.ids.len()];
        trace.path(at).for_each(|id| is_on_path[id - layout.ids.start] = true);
        Self { trace, at, labels, inks, layout, is_on_path }
    }

    /// Draws what the camera sees of a tree in `frame`, and returns that with the pixels from one
    /// node to the next. `letter` is the size of the window's text.
    pub(crate) fn draw(
        &self,
        pen: &mut impl Pen,
        camera: Camera,
        frame: Reach,
        window: Size,
        letter: f64,
    ) -> (Sight, Vec2) {
        let is_followed = self.layout.ids.len() <= MOST_FOLLOWED && self.at != self.trace.end();
        let followed = self.trace.expanded(self.at.turn.max(1)).filter(|_| is_followed).map(|id| {
            ([self.layout.offset(id), f64::from(self.trace.node(id).g) + 0.5], self.layout.reach)
        });
        let view = View::new(camera, frame, followed, window, letter);
        if view.sight.scale >= LEAST_NODE {
            self.draw_boards(pen, &view);
        } else {
            self.draw_marks(pen, &view);
        }
        if view.is_far {
            self.draw_depths(pen, &view, frame, letter);
        }
        (view.sight, view.pitch)
    }

    /// All of it.
    pub(crate) fn to_svg(&self) -> String {
        let (letter, reach) = (EXPORTED_NODE / LARGEST, self.layout.reach);
        let size = match self.layout.ids.len() {
            ..=MOST_EXPORTED => {
                Growth::best(reach, OVERVIEW).size(reach) * EXPORTED_NODE
                    + Size::new(letter, letter)
            }
            _ => OVERVIEW,
        };
        let mut svg = Svg::new(size, self.inks.paper);
        self.draw(&mut svg, Camera::Whole, reach, size, letter);
        svg.finish()
    }

    fn standing(&self, id: usize) -> Standing {
        if self.is_on_path[id - self.layout.ids.start] {
            Standing::OnPath
        } else {
            self.trace.node(id).standing(self.at)
        }
    }

    fn middle(&self, view: &View, id: usize) -> Point {
        view.place(self.layout.offset(id), self.trace.node(id).g.into())
    }

    /// The node to be taken next, or at the end of a pass those that set the next bound.
    fn is_framed(&self, id: usize) -> bool {
        let (trace, at, node) = (self.trace, self.at, self.trace.node(id));
        let score = if self.labels == Labels::Score { node.f() } else { node.g.into() };
        let is_next = (at.has_children || at.turn == 0) && trace.expanded(at.turn + 1) == Some(id);
        let sets_bound =
            node.standing(at) == Standing::Pruned && trace.next_bound(at) == Some(score);
        (is_next || sets_bound) && matches!(self.labels, Labels::Depth | Labels::Score)
    }

    fn draw_boards(&self, pen: &mut impl Pen, view: &View) {
        let (width, size) = (view.sight.scale, self.trace.size);
        let seen = view.window.to_rect().inflate(width, width);
        let cells = Size::new(size.width() as f64, size.height() as f64);
        let board = |id: usize| {
            let side = width * BOARD * breadth(self.trace.node(id));
            Rect::from_center_size(self.middle(view, id), cells * (side / cells.max_side()))
        };
        let writing = WRITING * width;
        for id in self.layout.ids.clone() {
            let Some(parent) = self.trace.node(id).parent() else { continue };
            let (above, own) = (board(parent), board(id));
            let [from, to] = match view.growth {
                Growth::Down => {
                    [(above.center().x, above.y1 + 1.8 * writing), (own.center().x, own.y0)]
                }
                Growth::Right => [(above.x1, above.center().y), (own.x0, own.center().y)],
            };
            if seen.contains(from) || seen.contains(to) {
                let (share, ink) = match self.standing(id) {
                    Standing::OnPath => (0.05, self.inks.path),
                    _ => (0.018, self.inks.line),
                };
                pen.line(from.into(), to.into(), (share * width).max(0.6), ink);
            }
        }
        for id in self.layout.ids.clone().filter(|&id| board(id).overlaps(seen)) {
            if self.is_framed(id) {
                pen.fill(board(id).inflate(0.045 * width, 0.045 * width), self.inks.text);
                pen.fill(board(id).inflate(0.015 * width, 0.015 * width), self.inks.paper);
            }
            self.draw_node(pen, id, board(id), writing);
        }
    }

    fn draw_node(&self, pen: &mut impl Pen, id: usize, board: Rect, writing: f64) {
        let (node, size, ink) =
            (self.trace.node(id), self.trace.size, self.inks.of(self.standing(id)));
        let step = board.width() / size.width() as f64;
        if step < LEAST_TILE {
            return pen.fill(board, ink);
        }
        for cell in (0..size.cells()).filter(|&cell| node.state.tile(cell) != 0) {
            let (column, row) = size.column_and_row(cell);
            let corner = board.origin() + Vec2::new(column as f64, row as f64) * step;
            let tile = Rect::from_origin_size(corner, (step - 1.0, step - 1.0));
            pen.fill(tile, ink);
            let digits = if size.cells() > 10 { 0.48 } else { 0.6 } * step;
            if digits >= LEAST_DIGIT {
                pen.write(
                    &node.state.tile(cell).to_string(),
                    tile.center(),
                    digits,
                    self.inks.on_tile,
                );
            }
        }
        if writing < LEAST_DIGIT {
            return;
        }
        // A digit is about as wide as it is high, so a long text must be smaller.
        let fitted = |text: &str| writing.min(1.4 * board.size().max_side() / text.len() as f64);
        if node.standing(self.at) != Standing::Duplicate {
            let score = self.labels.score(node);
            let centre = Point::new(board.center().x, board.y1 + writing);
            pen.write(&score, centre, fitted(&score), self.inks.text);
        }
        if let Some(number) = node.number(self.at).map(|number| format!("#{number}")) {
            let height = fitted(&number);
            let size = Size::new(0.85 * height * number.len() as f64, 1.4 * height);
            let centre = Point::new(board.x0 + size.width / 2.0, board.y0 - 0.8 * height);
            pen.fill(Rect::from_center_size(centre, size), self.inks.paper);
            pen.write(&number, centre, height, self.inks.text);
        }
    }

    /// Many nodes share a pixel, which takes the most noteworthy one's colour.
    fn draw_marks(&self, pen: &mut impl Pen, view: &View) {
        let width = (view.window.width as usize).max(1);
        let mut pixels = vec![None; width * view.window.height as usize];
        for id in self.layout.ids.clone() {
            let standing = self.standing(id);
            let shares = view.growth.point(breadth(self.trace.node(id)), 0.75);
            let least = if standing == Standing::OnPath { THREAD } else { 1.0 };
            let size = Size::new(shares.x * view.pitch.x, shares.y * view.pitch.y);
            let mark =
                Rect::from_center_size(self.middle(view, id), size.max(Size::new(least, least)));
            let mark = mark.round().intersect(view.window.floor().to_rect());
            for y in (mark.y0 as usize..mark.y1 as usize).filter(|_| mark.width() > 0.0) {
                let line = &mut pixels[y * width..][mark.x0 as usize..mark.x1 as usize];
                line.iter_mut().for_each(|pixel| *pixel = Some(standing).max(*pixel));
            }
        }
        let lines: Vec<_> = pixels.chunks(width).collect();
        let mut corner = Point::ZERO;
        for band in lines.chunk_by(|a, b| a == b) {
            for run in band[0].chunk_by(|a, b| a == b) {
                let area = Rect::from_origin_size(corner, (run.len() as f64, band.len() as f64));
                run[0].into_iter().for_each(|standing| pen.fill(area, self.inks.of(standing)));
                corner.x = area.x1;
            }
            corner = Point::new(0.0, corner.y + band.len() as f64);
        }
    }

    /// A scale along the edge.
    fn draw_depths(&self, pen: &mut impl Pen, view: &View, frame: Reach, letter: f64) {
        let (pitch, centre, length, apart) = match view.growth {
            Growth::Down => (view.pitch.y, view.sight.centre.y, view.window.height, 3.0),
            Growth::Right => (view.pitch.x, view.sight.centre.x, view.window.width, 7.0),
        };
        let half = length / pitch / 2.0;
        let seen = [(centre - half).max(0.0), (centre + half).min(frame.levels - 1.0)];
        for g in ticks(seen, (seen[1] - seen[0]) * pitch / (apart * letter)) {
            let (Point { x, y }, text) = (view.place(0.0, g), format!("g={g}"));
            let place = match view.growth {
                Growth::Down => Point::new((0.5 + 0.3 * text.len() as f64) * letter, y),
                Growth::Right => Point::new(x, view.window.height - 0.9 * letter),
            };
            pen.write(&text, place, 0.72 * letter, self.inks.text);
        }
    }
}
