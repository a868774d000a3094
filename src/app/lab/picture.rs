//! A lane's tree or map, drawn on a worker as often as that can.

use std::io::{self, Write};
use std::sync::Arc;

use kurbo::{Size, Vec2};
use serde::{Deserialize, Serialize};
use slidesaw_solver::textbook::Algorithm;
use slidesaw_solver::textbook::reach::Reach;
use slidesaw_solver::textbook::tally::Tally;
use slidesaw_solver::textbook::trace::{Moment, Trace};
use slint::Image;

use crate::app::bitmap::Bitmap;
use crate::jobs::{Latest, reused};
use crate::jobs::{Request, Tools};
use crate::platform::RequestQueue;
use crate::render::diagram::map::{Extent, Line, Map};
use crate::render::diagram::tree::{Camera, Labels, Sight, Tree};
use crate::render::diagram::{Inks, Raster};
use crate::requests::Document;
use crate::store::lab_setup::Diagram;

#[derive(Default)]
pub(super) struct LanePicture {
    pub image: Image,
    pub camera: Camera,
    /// What the image shows of the tree, and its pixels from one node to the next.
    seen: Option<(Sight, Vec2)>,
    drawing: Latest<(Shot, Camera, bool), Option<Drawn>>,
}

/// All that decides a picture, but for its lane.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Shot {
    pub diagram: Diagram,
    pub at: Moment,
    pub extent: Extent,
    pub reach: Reach,
    pub labels: Labels,
    /// In pixels: the room, and the size of the window's text.
    pub window: Size,
    pub letter: f64,
    pub inks: Inks,
}

#[derive(Serialize, Deserialize)]
struct Drawn {
    pixels: Bitmap,
    seen: Option<(Sight, Vec2)>,
}

/// What the worker needs of a lane.
#[derive(Serialize, Deserialize)]
pub(super) struct Subject {
    #[serde(with = "reused")]
    pub trace: Arc<Trace>,
    pub all: Option<Arc<Tally>>,
    pub whole: Option<Arc<Tally>>,
}

impl LanePicture {
    pub(super) fn draw(&mut self, subject: Subject, shot: Shot, queue: &RequestQueue) {
        let wanted = (shot, self.camera, subject.whole.is_some());
        let start = |(shot, camera, _)| queue.ask(DrawLane { subject, shot, camera });
        let Some(Some(drawn)) = self.drawing.follow(wanted, start) else { return };
        self.image = drawn.pixels.into_image();
        self.seen = drawn.seen;
        // The drawing knows how far the camera can go.
        if let (Some((sight, _)), Camera::Set(_)) = (drawn.seen, self.camera)
            && !self.drawing.is_pending()
        {
            self.camera = Camera::Set(sight);
        }
    }

    /// Zooms about a point, given from the middle of the window, and shifts. Both are in pixels.
    pub(super) fn look(&mut self, factor: f64, about: Vec2, shift: Vec2) {
        let Some((seen, scales)) = self.seen else { return };
        let Sight { centre, scale } =
            if let Camera::Set(sight) = self.camera { sight } else { seen };
        let by = (about * (1.0 - 1.0 / factor) - shift) * (seen.scale / scale);
        self.camera = Camera::Set(Sight {
            centre: centre + Vec2::new(by.x / scales.x, by.y / scales.y),
            scale: scale * factor,
        });
    }
}

impl Subject {
    fn draw(
        &self,
        Shot { diagram, at, extent, reach, labels, window, letter, inks }: Shot,
        camera: Camera,
    ) -> Option<Drawn> {
        let mut raster = Raster::new(window, inks.paper)?;
        let trace = &self.trace;
        let seen = match diagram {
            Diagram::Tree => Some(Tree::new(trace, at, labels, inks).draw(
                &mut raster,
                camera,
                reach,
                window,
                letter,
            )),
            Diagram::Map => {
                let node = trace
                    .expanded(at.turn)
                    .filter(|_| self.whole.is_none())
                    .map(|id| trace.node(id));
                let current = node.map(|node| (node.g, node.h));
                let line = node.and_then(|node| match trace.algorithm {
                    Algorithm::Astar => Some(Line::Bound(node.f())),
                    Algorithm::Idastar => Some(Line::Bound(trace.passes(at.turn).last()?.bound)),
                    _ => None,
                });
                let expanded =
                    &self.whole.clone().unwrap_or_else(|| Tally::of(trace, at.turn).into());
                Map { expanded, all: self.all.as_deref(), extent, current, line, inks }.draw(
                    &mut raster,
                    window,
                    letter,
                );
                None
            }
        };
        Some(Drawn { pixels: raster.to_image().into(), seen })
    }
}

/// One picture of a lane.
#[derive(Serialize, Deserialize)]
struct DrawLane {
    subject: Subject,
    shot: Shot,
    camera: Camera,
}

impl Request for DrawLane {
    type Answer = Option<Drawn>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        reply(self.subject.draw(self.shot, self.camera));
    }
}

/// A tree as SVG.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct TreeFile {
    pub trace: Arc<Trace>,
    pub at: Moment,
    pub inks: Inks,
}

impl Document for TreeFile {
    fn write(self, output: &mut dyn Write) -> io::Result<()> {
        Tree::new(&self.trace, self.at, Labels::of(self.trace.algorithm), self.inks)
            .to_svg()
            .write(output)
    }
}
