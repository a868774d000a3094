//! Whether the desktop has what the window needs. The libraries would panic without it.

use std::io::Write;

use slint::winit_030::winit::event_loop::ActiveEventLoop;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Missing {
    #[error("no font was found: the window needs fontconfig, and a font such as DejaVu Sans")]
    Fonts,
    #[cfg_attr(any(windows, target_os = "macos"), expect(dead_code))]
    #[error("the window needs the library libxkbcommon-x11, which is not installed")]
    KeyboardLibrary,
    #[error("the screen reports no refresh rate; under Wine, try a virtual desktop")]
    RefreshRate,
}

/// To be asked before the first window is made.
pub(crate) fn check_screens(event_loop: &ActiveEventLoop) -> Result<(), Missing> {
    // Slint divides by the rate, except under Wayland, where a virtual screen often has none.
    #[cfg(all(unix, not(target_os = "macos")))]
    if slint::winit_030::winit::platform::wayland::ActiveEventLoopExtWayland::is_wayland(event_loop)
    {
        return Ok(());
    }
    let first = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    match first.and_then(|screen| screen.refresh_rate_millihertz()) {
        Some(0) => Err(Missing::RefreshRate),
        Some(_) | None => Ok(()),
    }
}

/// Slint panics where there is no font, and this has the process end with that cause instead. Looking
/// for one beforehand would read all of fontconfig's files twice at every launch.
pub(crate) fn report_missing_fonts() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if system::has_font() {
            return usual(panic);
        }
        let _ = writeln!(std::io::stderr(), "slidesaw: {}", Missing::Fonts);
        std::process::exit(1)
    }));
}

pub(crate) use system::check_keyboard;
pub(super) use system::has_file_dialog;

/// These bring their own.
#[cfg(any(windows, target_os = "macos"))]
mod system {
    pub(crate) fn check_keyboard() -> Result<(), super::Missing> {
        Ok(())
    }

    pub(super) fn has_font() -> bool {
        true
    }

    pub(crate) fn has_file_dialog() -> bool {
        true
    }
}

#[cfg(not(any(windows, target_os = "macos")))]
mod system {

    use fontconfig::{Fontconfig, Pattern};

    use super::Missing;

    /// Only X11 needs the library.
    pub(crate) fn check_keyboard() -> Result<(), Missing> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_x11 = is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
        if is_x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            Err(Missing::KeyboardLibrary)
        } else {
            Ok(())
        }
    }

    pub(super) fn has_font() -> bool {
        let Some(fontconfig) = Fontconfig::new() else { return false };
        Pattern::new(&fontconfig).is_ok_and(|mut any| any.font_match().is_ok())
    }

    /// Whether the desktop's portal has one, or else zenity is there. This can take a while.
    pub(crate) fn has_file_dialog() -> bool {
        let portal = async {
            let bus = zbus::Connection::session().await?;
            let (name, path) =
                ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
            let property = ("org.freedesktop.portal.FileChooser", "version");
            bus.call_method(
                Some(name),
                path,
                Some("org.freedesktop.DBus.Properties"),
                "Get",
                &property,
            )
            .await
        };
        let path = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&path).any(|folder| folder.join("zenity").is_file())
            || pollster::block_on(portal).is_ok()
    }
}
