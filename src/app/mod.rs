//! The window. This is the only code that knows Slint, and is public only for the tests and
//! benchmarks: nothing here is part of the library's interface.
//!
//! Each input goes once round a cycle. It changes the plain Rust state; the state is updated with
//! what time and the workers have brought; and then it is presented, which only reads.

mod bitmap;
#[cfg(not(target_family = "wasm"))]
mod bot;
mod calendar;
mod command;
mod commons;
mod connecting;
mod context;
#[cfg(target_family = "wasm")]
mod controls;
mod cut_preview;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod dialogs;
mod entries;
mod exporting;
mod feedback;
mod file_jobs;
mod file_picker;
mod grid;
mod importing;
mod jigsaw;
mod keyboard;
mod lab;
mod language;
mod menus;
mod models;
mod names;
mod opening;
#[cfg(target_family = "wasm")]
mod page;
mod playback_bar;
mod plot;
mod pointer;
mod previews;
mod receiving;
mod records;
mod records_cache;
mod replays;
mod restoring;
#[cfg(not(target_family = "wasm"))]
mod sandbox;
mod saving;
mod screen;
mod searches;
mod session;
mod shelf;
mod sliding;
mod spoken;
mod state;
mod surprise;
mod together;
mod views;
mod words;

pub use crate::play::Launch;
pub use crate::sound::Sound;
pub use crate::together::RelayAddress;
#[cfg(not(target_family = "wasm"))]
pub use bot::Bot;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::run;
pub use session::Session;
pub use slidesaw_ui as ui;
