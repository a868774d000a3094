//! Slint keeps only the last of the pointer's moves that come together. In hover mode each is a move.

use slint::platform::WindowEvent as SlintEvent;
use slint::winit_030::winit::event::WindowEvent;
use slint::{ComponentHandle, LogicalPosition};

use super::ui;

pub(super) fn follow(event: &WindowEvent, window: &ui::MainWindow) {
    if let WindowEvent::CursorMoved { position, .. } = event
        && window.global::<ui::Sliding>().get_hovers()
        && window.global::<ui::Shell>().get_view() == ui::View::Sliding
    {
        let position = position.to_logical(window.window().scale_factor().into());
        let position = LogicalPosition::new(position.x, position.y);
        window.window().dispatch_event(SlintEvent::PointerMoved { position });
    }
}
