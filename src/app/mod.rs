//! The window. This is the only code that knows Slint, and is public only for the tests and
//! benchmarks: nothing here is part of the library's interface.
//!
//! Each input goes once round a cycle. It changes the plain Rust state; the state is updated with
//! what time and the workers have brought; and then it is presented, which only reads.

mod calendar;
mod command;
mod context;
mod dates;
mod desktop;
mod dialogs;
mod entries;
mod exporting;
mod feedback;
mod file_dialog;
mod grid;
mod jigsaw;
mod lab;
mod language;
mod launch;
mod ledger;
mod menus;
mod models;
mod names;
mod opening;
mod playback_bar;
mod previews;
mod records;
mod saving;
mod screen;
mod searches;
mod session;
mod shelf;
mod sliding;
mod state;
pub mod ui;
mod views;
mod words;

pub use crate::jigsaw::tiling::Style;
pub use crate::sound::Sound;
pub(crate) use desktop::run;
pub use launch::Launch;
pub use session::Session;
