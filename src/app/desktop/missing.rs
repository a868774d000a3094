//! Parts of a desktop that the libraries look for while they run, and panic without.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Missing {
    #[error(
        "no font was found: the window needs one such as DejaVu Sans or Arial, and on Linux fontconfig"
    )]
    Fonts,
    #[error("the window needs the library libxkbcommon-x11, which is not installed")]
    KeyboardLibrary,
    #[error("the screen reports no refresh rate; under Wine, try a virtual desktop")]
    RefreshRate,
}

/// Parts of the paths of the files that panic, and what they then lack.
const CULPRITS: [(&str, Missing); 4] = [
    ("fontique", Missing::Fonts),
    ("systemfonts", Missing::Fonts),
    ("xkbcommon-dl", Missing::KeyboardLibrary),
    ("frame_throttle", Missing::RefreshRate),
];

thread_local!(static LACKING: Cell<Option<Missing>> = const { Cell::new(None) });

/// Runs `work`, and turns those panics into their cause. Asking first would load every font twice.
pub(super) fn instead_of_panicking<T>(work: impl FnOnce() -> T) -> Result<T, Missing> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let file = panic.location().map_or("", |location| location.file());
        match CULPRITS.iter().find(|(culprit, _)| file.contains(culprit)) {
            Some(&(_, missing)) => LACKING.set(Some(missing)),
            None => report(panic),
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|panic| LACKING.get().unwrap_or_else(|| panic::resume_unwind(panic)))
}
