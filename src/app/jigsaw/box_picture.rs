//! The picture on the box: a card over the table, to be moved, resized, zoomed and magnified.

use slint::ComponentHandle;

use crate::app::context::Context;
use crate::app::models::forward;
use crate::app::previews::Preview;
use crate::app::ui::{self, Handle};
use crate::jigsaw::geometry::{Point, Rect, point};
use crate::picture::{Crop, Picture};
use crate::store::settings::BoxPlace;

/// In logical pixels: from the table's edges, and the least that the longer side measures.
const MARGIN: f32 = 10.0;
const LEAST_SIDE: f32 = 120.0;
const ZOOM_STEP: f32 = 1.25;
const MOST_ZOOM: f32 = 12.0;
/// The magnifier's power, as far as its bitmap then has at most this many pixels a side.
const MAGNIFICATION: f32 = 3.0;
const MOST_MAGNIFIED: f32 = 3000.0;

/// Lengths are in pixels, and points are from the picture's corner.
pub(in crate::app) enum Input {
    /// On the picture it pans, or if that is not zoomed, moves the card.
    Drag(Handle, Point),
    Zoom {
        notches: f32,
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

const ALL: Rect = Rect { min: point(0.0, 0.0), max: point(1.0, 1.0) };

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
            on_drag(handle, x, y) => Input::Drag(handle, point(x, y));
            on_zoom(notches, x, y) => Input::Zoom { notches, at: point(x, y) };
            on_hover(is_hovered) => Input::Hover(is_hovered);
        });
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        let Some((place, stage)) = self.place.zip(context.screen.stage) else { return };
        let side = self.part.size().x;
        let share = |pixels: Point| point(pixels.x / place.size().x, pixels.y / place.size().y);
        let put = |corner: Point, size: Point| BoxPlace {
            right: corner.x / stage.x,
            top: corner.y / stage.y,
            size: (size.x * size.y / (stage.x * stage.y)).sqrt(),
        };
        let corner = point(place.max.x, place.min.y);
        match input {
            Input::Drag(Handle::Picture, by) if self.is_zoomed() => {
                self.show(self.part.min - share(by) * side, side)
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
                self.show(self.part.min + share(at) * (side - next), next);
            }
            Input::Hover(is_hovered) => self.is_hovered = is_hovered,
        }
    }

    /// `picture` is `None` to hide it.
    pub(super) fn update(&mut self, picture: Option<Picture>, stage: Point, context: &Context) {
        let Some(picture) = picture else {
            return *self = Self { part: self.part, ..Self::default() };
        };
        let place = place(
            context.settings.box_picture,
            picture.aspect(),
            stage,
            context.screen.scale_factor,
        );
        self.place = Some(place);
        let Point { x: width, y: height } = self.part.size();
        let part = picture.part(Crop { x: self.part.min.x, y: self.part.min.y, width, height });
        let size = place.size();
        let room = |power: f32| ui::Room { width: size.x * power, height: size.y * power };
        self.shown.update(part.clone(), room(1.0), &context.workers);
        if self.is_hovered {
            let power = MAGNIFICATION.min(MOST_MAGNIFIED / size.x.max(size.y)).max(1.0);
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
        self.part.size().x < 0.999
    }

    fn show(&mut self, corner: Point, side: f32) {
        let corner = Rect { max: point(1.0 - side, 1.0 - side), ..ALL }.clamp(corner);
        self.part = Rect::spanning(corner, corner + point(side, side));
    }
}

/// In whole pixels, of the picture's own shape, and wholly on the table.
fn place(wanted: BoxPlace, aspect: f32, stage: Point, scale_factor: f32) -> Rect {
    let room = Rect::spanning(Point::default(), stage).grown(-MARGIN * scale_factor);
    let width = (wanted.size * (stage.x * stage.y * aspect).sqrt())
        .max(LEAST_SIDE * scale_factor * aspect.min(1.0))
        .min(room.size().x.min(room.size().y * aspect));
    let size = point(width.round().max(1.0), (width / aspect).round().max(1.0));
    let corner = point(wanted.right * stage.x - size.x, wanted.top * stage.y);
    let Point { x, y } = Rect { max: room.max - size, ..room }.clamp(corner);
    let corner = point(x.round(), y.round());
    Rect::spanning(corner, corner + size)
}
