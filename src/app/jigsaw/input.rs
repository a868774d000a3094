//! What the jigsaw's view hears from the window.

use slint::ComponentHandle;

use super::box_picture::{self, BoxPicture};
use crate::app::models::{Row, forward, wrapped};
use crate::app::ui::{self, Grip, Step, Touch, Wheel};
use crate::jigsaw::geometry::{Point, point};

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
        by: Point,
        at: Point,
    },
    Pinch {
        factor: f32,
        by: Point,
        at: Point,
    },
    Pan(Point),
    /// A pixel of the map.
    Overview(Point),
    Arrow {
        direction: Point,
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
    Viewed(ui::Viewport),
    Step(Step),
    /// `card` is in logical pixels of the tray's contents.
    Press {
        card: Point,
        at: Point,
    },
    /// The piece at the cursor: into the keyboard's hand, or straight onto the table.
    Take,
    PutOut,
}

pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
    forward!(window.global::<ui::Jigsaw>(), send, {
        on_touch(touch, grip, x, y, over) => Input::Pointer { touch, grip, at: point(x, y), over };
        on_pointer_left() => Input::PointerLeft;
        on_scroll(wheel, right, down, x, y) => Input::Scroll { wheel, by: point(right, down), at: point(x, y) };
        on_pinch(factor, right, down, x, y) => Input::Pinch { factor, by: point(right, down), at: point(x, y) };
        on_pan(x, y) => Input::Pan(point(x, y));
        on_point_at_overview(x, y) => Input::Overview(point(x, y));
        on_arrow(x, y, is_far) => Input::Arrow { direction: point(x as f32, y as f32), is_far };
        on_take_or_drop() => Input::TakeOrDrop;
        on_toggle_selected() => Input::ToggleSelected;
        on_let_go() => Input::LetGo;
    });
    let to_tray = wrapped(&send, Input::Tray);
    forward!(window.global::<ui::Trays>(), to_tray, {
        on_choose(row) => TrayInput::Choose(Row(row));
        on_send(row) => TrayInput::Send(Row(row));
        on_viewed(viewport) => TrayInput::Viewed(viewport);
        on_step(step) => TrayInput::Step(step);
        on_press(left, top, x, y) => TrayInput::Press { card: point(left, top), at: point(x, y) };
        on_take() => TrayInput::Take;
        on_put_out() => TrayInput::PutOut;
    });
    BoxPicture::connect(window, wrapped(&send, Input::BoxPicture));
}
