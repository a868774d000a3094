//! What `ui/app.slint` declares.

#![allow(missing_docs)]

#[cfg(not(test))]
slint::include_modules!();

// Compiling this a second time would take the unit tests minutes, so they borrow the library's.
#[cfg(test)]
pub use slidesaw::app::ui::*;
