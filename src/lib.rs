//! Slidesaw turns any picture into a sliding puzzle or a jigsaw, and solves both.
//!
//! This library holds the rules and the solvers: [`sliding`], [`solver`] and [`jigsaw`]. They know
//! no window, and build in seconds with `--no-default-features`.

#![deny(unsafe_code)]
#![warn(missing_docs)]
// Games in play are driven by the window. The default build checks that all of it is used.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod app;
mod cancel;
mod cli;
mod folders;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod game;
pub mod jigsaw;
mod jobs;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "pictures")]
mod play;
#[cfg(feature = "pictures")]
mod render;
mod seed;
pub mod sliding;
pub mod solver;
#[cfg(feature = "gui")]
mod sound;
#[cfg(feature = "pictures")]
mod store;

pub use cancel::Cancel;
#[doc(hidden)]
pub use cli::main;
