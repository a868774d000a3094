//! What the jigsaw's view hears from the window.

use kurbo::{Point, Rect, Vec2};
use slint::ComponentHandle;

use super::box_picture::{self, BoxPicture};
use crate::app::connecting::{forward, wrapped};
use crate::app::models::Row;
use crate::app::ui::{self, Grip, Touch, Wheel};

/// Points are in pixels from the table's corner, unless they say otherwise.
pub(in crate::app) enum Input {
    Pointer {
        touch: Touch,
        grip: Grip,
        at: Point,
        over: ui::Over,
    },
    PointerLeft,
    Scroll {
        wheel: Wheel,
        by: Vec2,
        at: Point,
    },
    Pinch {
        factor: f64,
        by: Vec2,
        at: Point,
    },
    Pan(Vec2),
    /// A pixel of the map.
    Overview(Point),
    Arrow {
        direction: Vec2,
        is_far: bool,
    },
    TakeOrDrop,
    ToggleSelected,
    LetGo,
    BoxPicture(box_picture::Input),
    Tray(TrayInput),
}

pub(in crate::app) enum TrayInput {
    Choose(Row),
    Send(Row),
    /// Where its pieces are shown.
    Viewed(Rect),
    /// Whether the keyboard has come to those, or has left them.
    Focus(bool),
    /// The share of the window that the panel is to take.
    Resize(f32),
}

pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
    forward!(window.global::<ui::Jigsaw>(), send, {
        on_touch(touch, grip, x, y, over) => Input::Pointer { touch, grip, at: pixel(x, y), over };
        on_pointer_left() => Input::PointerLeft;
        on_scroll(wheel, right, down, x, y) => Input::Scroll { wheel, by: pixel(right, down).to_vec2(), at: pixel(x, y) };
        on_pinch(factor, right, down, x, y) => Input::Pinch { factor: factor.into(), by: pixel(right, down).to_vec2(), at: pixel(x, y) };
        on_pan(x, y) => Input::Pan(pixel(x, y).to_vec2());
        on_point_at_overview(x, y) => Input::Overview(pixel(x, y));
        on_arrow(x, y, is_far) => Input::Arrow { direction: Vec2::new(x as f64, y as f64), is_far };
        on_take_or_drop() => Input::TakeOrDrop;
        on_toggle_selected() => Input::ToggleSelected;
        on_let_go() => Input::LetGo;
    });
    let to_tray = wrapped(&send, Input::Tray);
    forward!(window.global::<ui::Trays>(), to_tray, {
        on_choose(row) => TrayInput::Choose(Row(row));
        on_send(row) => TrayInput::Send(Row(row));
        on_viewed(place) => TrayInput::Viewed(Rect::from_points(pixel(place.x, place.y), pixel(place.x + place.width, place.y + place.height)).round());
        on_set_focus(has_it) => TrayInput::Focus(has_it);
        on_resize(share) => TrayInput::Resize(share);
    });
    BoxPicture::connect(window, wrapped(&send, Input::BoxPicture));
}

pub(super) fn pixel(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}
