//! The picture on the box: a card over the table, to be moved, resized, zoomed and magnified.

use kurbo::{Point, Rect, Size, Vec2};
use slidesaw_picture::{Crop, Picture};
use slidesaw_rules::jigsaw::geometry::Bounds;
use slint::ComponentHandle;

use super::input::pixel;
use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::previews::Preview;
use crate::app::ui::{self, Handle};
use crate::store::settings::BoxPlace;

/// In logical pixels: from the table's edges, and the least that the longer side measures.
const MARGIN: f64 = 10.0;
const LEAST_SIDE: f64 = 120.0;
const ZOOM_STEP: f64 = 1.25;
const MOST_ZOOM: f64 = 12.0;
/// The magnifier's power, as far as its bitmap then has at most this many pixels a side.
const MAGNIFICATION: f64 = 3.0;
const MOST_MAGNIFIED: f64 = 3000.0;

/// Lengths are in pixels, and points are from the picture's corner.
pub(in crate::app) enum Input {
    /// On the picture it pans, or if that is not zoomed, moves the card.
    Drag(Handle, Vec2),
    Zoom {
        notches: f64,
        at: Point,
    },
    Hover(bool),
}

pub(super) struct BoxPicture {
    /// `None` while it is hidden.
    pub place: Option<Rect>,
    /// What is shown of the picture, in shares of its sides.
    part: Rect,
    is_hovered: bool,
    shown: Preview,
    magnified: Preview,
}

const ALL: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

impl Default for BoxPicture {
    fn default() -> Self {
        Self {
            place: None,
            part: ALL,
            is_hovered: false,
            shown: Preview::default(),
            magnified: Preview::default(),
        }
    }
}

impl BoxPicture {
    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::BoxPicture>(), send, {
            on_drag(handle, x, y) => Input::Drag(handle, pixel(x, y).to_vec2());
            on_zoom(notches, x, y) => Input::Zoom { notches: notches.into(), at: pixel(x, y) };
            on_hover(is_hovered) => Input::Hover(is_hovered);
        });
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        let Some((place, stage)) = self.place.zip(context.screen.stage) else { return };
        let side = self.part.width();
        let share = |pixels: Vec2| Vec2::new(pixels.x / place.width(), pixels.y / place.height());
        let put = |corner: Point, size: Size| BoxPlace {
            right: corner.x / stage.width,
            top: corner.y / stage.height,
            size: (size.area() / stage.area()).sqrt(),
        };
        let corner = Point::new(place.x1, place.y0);
        match input {
            Input::Drag(Handle::Picture, by) if self.is_zoomed() => {
                self.show(self.part.origin() - share(by) * side, side)
            }
            Input::Drag(Handle::Picture | Handle::Frame, by) => {
                context.settings.box_picture = put(corner + by, place.size())
            }
            Input::Drag(Handle::Corner, by) => {
                let growth = 1.0 + (share(by).y - share(by).x) / 2.0;
                context.settings.box_picture = put(corner, place.size() * growth.max(0.1));
            }
            Input::Zoom { notches, at } => {
                let next = (side / ZOOM_STEP.powf(notches)).clamp(MOST_ZOOM.recip(), 1.0);
                self.show(self.part.origin() + share(at.to_vec2()) * (side - next), next);
            }
            Input::Hover(is_hovered) => self.is_hovered = is_hovered,
        }
    }

    /// `picture` is `None` to hide it.
    pub(super) fn update(&mut self, picture: Option<Picture>, stage: Size, context: &Context) {
        let Some(picture) = picture else {
            return *self = Self { part: self.part, ..Self::default() };
        };
        let place = place(
            context.settings.box_picture,
            picture.aspect().into(),
            stage,
            context.screen.scale_factor,
        );
        self.place = Some(place);
        let Rect { x0, y0, .. } = self.part;
        let [x, y, width, height] =
            [x0, y0, self.part.width(), self.part.height()].map(|share| share as f32);
        let part = picture.part(Crop { x, y, width, height });
        let size = place.size();
        let room = |power: f64| ui::Room {
            width: (size.width * power) as f32,
            height: (size.height * power) as f32,
        };
        self.shown.update(part.clone(), room(1.0), &context.workers);
        if self.is_hovered {
            let power = MAGNIFICATION.min(MOST_MAGNIFIED / size.max_side()).max(1.0);
            self.magnified.update(part, room(power), &context.workers);
        } else {
            self.magnified = Preview::default();
        }
    }

    pub(super) fn present(&self, window: &ui::MainWindow) {
        let card = window.global::<ui::BoxPicture>();
        card.set_place(super::band(self.place));
        card.set_image(self.shown.image.clone());
        card.set_magnified(self.magnified.image.clone());
        card.set_zoomed(self.is_zoomed());
    }

    fn is_zoomed(&self) -> bool {
        self.part.width() < 0.999
    }

    fn show(&mut self, corner: Point, side: f64) {
        let corner = Rect::new(0.0, 0.0, 1.0 - side, 1.0 - side).nearest(corner);
        self.part = Rect::from_origin_size(corner, (side, side));
    }
}

/// In whole pixels, of the picture's own shape, and wholly on the table.
fn place(wanted: BoxPlace, aspect: f64, stage: Size, scale_factor: f64) -> Rect {
    let room = stage.to_rect().grown(-MARGIN * scale_factor);
    let width = (wanted.size * (stage.area() * aspect).sqrt())
        .max(LEAST_SIDE * scale_factor * aspect.min(1.0))
        .min(room.width().min(room.height() * aspect));
    let size = Size::new(width.round().max(1.0), (width / aspect).round().max(1.0));
    let corner = Point::new(wanted.right * stage.width - size.width, wanted.top * stage.height);
    let corners = Rect { x1: room.x1 - size.width, y1: room.y1 - size.height, ..room };
    Rect::from_origin_size(corners.nearest(corner).round(), size)
}
