//! The networks that are built in. The `train` program makes their files.

use std::sync::LazyLock;

use slidesaw_rules::sliding::{Metric, Size};

use super::network::{Network, numbers};

macro_rules! built_in {
    ($file:literal) => {{
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| Network::new(numbers(include_bytes!($file)).collect()));
        &NETWORK
    }};
}

/// They have one shape, and differ in the boards that they were trained on.
pub(super) fn network(size: Size, metric: Metric) -> &'static Network {
    let (width, height) = (size.width(), size.height());
    match (metric, width.min(height), width.max(height)) {
        (Metric::MultiTile, ..) => built_in!("weights/slides.bin"),
        (_, ..=4, 9..) => built_in!("weights/narrow.bin"),
        (_, _, ..=8) => built_in!("weights/small.bin"),
        (_, _, ..=11) => built_in!("weights/medium.bin"),
        _ => built_in!("weights/large.bin"),
    }
}
