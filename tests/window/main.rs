//! The window, driven through Slint's testing backend. No display is needed.

mod jigsaw;
mod lab;
mod monkey;
mod player;
mod sliding;
mod storage;
