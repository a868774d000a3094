//! The window among the others: fitting the screen, maximised, and minimised.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use slint::winit_030::WinitWindowAccessor;
use slint::winit_030::winit::event::WindowEvent;
use slint::{ComponentHandle, PhysicalPosition, PhysicalSize, Timer};

use crate::app::state::Input;
use crate::app::ui;

/// A title bar and a taskbar take about this much of a screen, in logical pixels. No system tells.
const TITLE_BAR: f32 = 40.0;
const TASKBAR: f32 = 56.0;
/// A window manager takes the focus away first, and says within about these times why.
const MINIMISING: [Duration; 3] =
    [Duration::ZERO, Duration::from_millis(100), Duration::from_millis(700)];

pub(super) struct Placement {
    window: slint::Weak<ui::MainWindow>,
    send: Box<dyn Fn(Input)>,
    /// X11 ignores the wish until the window is on the screen.
    is_to_be_maximised: Cell<bool>,
    is_minimised: Cell<bool>,
}

impl Placement {
    pub(super) fn new(window: &ui::MainWindow, send: impl Fn(Input) + 'static) -> Rc<Self> {
        let weak = window.as_weak();
        // Without an event loop there is no screen to fit.
        let _ = slint::spawn_local(async move { fit_to_screen(weak.upgrade()?.window()).await });
        Rc::new(Self {
            window: window.as_weak(),
            send: Box::new(send),
            is_to_be_maximised: window.window().is_maximized().into(),
            is_minimised: false.into(),
        })
    }

    pub(super) fn follow(self: &Rc<Self>, event: &WindowEvent) {
        if matches!(event, WindowEvent::Focused(true) | WindowEvent::Occluded(false))
            && self.is_to_be_maximised.take()
            && let Some(window) = self.window.upgrade()
        {
            window.window().with_winit_window(|window| window.set_maximized(true));
        }
        // No event says that a window was minimised, so it is asked after those that go with that.
        if self.is_minimised.get()
            || matches!(
                event,
                WindowEvent::Focused(_) | WindowEvent::Occluded(_) | WindowEvent::Resized(_)
            )
        {
            for delay in MINIMISING {
                let own = self.clone();
                Timer::single_shot(delay, move || own.check_minimised());
            }
        }
    }

    fn check_minimised(&self) {
        let answer = self.window.upgrade().and_then(|window| {
            window.window().with_winit_window(|window| window.is_minimized())?
        });
        let is_minimised = answer == Some(true);
        if self.is_minimised.replace(is_minimised) != is_minimised {
            (self.send)(Input::Minimised(is_minimised));
        }
    }
}

/// Shrinks a window that would reach off its screen, and puts it in the middle.
async fn fit_to_screen(window: &slint::Window) -> Option<()> {
    let native = window.winit_window().await.ok()?;
    let monitor = native.current_monitor().or_else(|| native.available_monitors().next())?;
    let screen = PhysicalSize::new(monitor.size().width, monitor.size().height);
    let fitted =
        fitted(window.size(), screen, window.scale_factor()).filter(|_| !window.is_maximized())?;
    window.set_size(fitted);
    window.set_position(PhysicalPosition::new(
        monitor.position().x + (screen.width - fitted.width) as i32 / 2,
        monitor.position().y,
    ));
    Some(())
}

/// `None` if the window fits as it is.
fn fitted(window: PhysicalSize, screen: PhysicalSize, scale_factor: f32) -> Option<PhysicalSize> {
    let tallest = screen.height.checked_sub(((TITLE_BAR + TASKBAR) * scale_factor) as u32)?;
    let size = PhysicalSize::new(window.width.min(screen.width), window.height.min(tallest));
    (size != window).then_some(size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_is_lowered_only_where_it_would_not_fit() {
        let screen = PhysicalSize::new(1920, 1080);
        assert_eq!(fitted(PhysicalSize::new(960, 740), screen, 1.0), None);
        assert_eq!(
            fitted(PhysicalSize::new(1440, 1110), screen, 1.5),
            Some(PhysicalSize::new(1440, 936))
        );
    }
}
