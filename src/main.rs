//! The `slidesaw` program.

// Otherwise Windows opens a console behind the game.
#![cfg_attr(all(windows, feature = "gui"), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    #[cfg(all(windows, feature = "gui"))]
    borrow_parent_console();
    slidesaw::main()
}

/// Lets the terminal commands print in the console that started them, if one did.
#[cfg(all(windows, feature = "gui"))]
fn borrow_parent_console() {
    // SAFETY: this is the system's signature; the call takes no pointer and may fail harmlessly.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
    }
    const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
    AttachConsole(ATTACH_PARENT_PROCESS);
}
