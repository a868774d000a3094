//! The table's patches as the window's images.

use std::sync::LazyLock;

use rayon::prelude::*;
use slint::{Image, ModelRc, Rgb8Pixel};

use crate::app::models::{Bitmap, Rows};
use crate::app::ui;
use crate::render::table::Patch;

/// Frames have threads of their own, so that they never queue behind baking.
static FRAME_POOL: LazyLock<Option<rayon::ThreadPool>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());

#[derive(Default)]
pub(super) struct Canvas {
    patches: Vec<Patch>,
    images: Vec<Image>,
    /// When a patch last changed.
    painted_at: Option<f64>,
    rows: Rows<ui::Patch>,
}

impl Canvas {
    /// Several inputs can arrive between two frames, and only the last needs painting.
    pub(super) fn is_fresh(&self, now: f64) -> bool {
        self.painted_at == Some(now)
    }

    /// Composes the patches that differ from the last.
    pub(super) fn paint(&mut self, patches: Vec<Patch>, now: f64) {
        let changed: Vec<_> = (0..patches.len())
            .filter(|&index| self.patches.get(index) != Some(&patches[index]))
            .collect();
        let bitmaps: Vec<_> = match &*FRAME_POOL {
            Some(pool) if changed.len() > 1 => {
                pool.install(|| changed.par_iter().map(|&index| compose(&patches[index])).collect())
            }
            _ => changed.iter().map(|&index| compose(&patches[index])).collect(),
        };
        self.images.resize(patches.len(), Image::default());
        for (index, bitmap) in changed.into_iter().zip(bitmaps) {
            self.images[index] = Image::from_rgb8(bitmap);
            self.painted_at = Some(now);
        }
        self.patches = patches;
    }

    pub(super) fn present(&self) -> ModelRc<ui::Patch> {
        let row = |(patch, image): (&Patch, &Image)| ui::Patch {
            x: patch.area.left,
            y: patch.area.top,
            image: image.clone(),
        };
        self.rows.show(self.patches.iter().zip(&self.images).map(row))
    }

    /// Frees the images, also in the window.
    pub(super) fn clear(&mut self) {
        self.rows.show([]);
        *self = Self::default();
    }
}

fn compose(patch: &Patch) -> Bitmap {
    let mut bitmap = Bitmap::new(patch.area.width() as u32, patch.area.height() as u32);
    for (target, pixel) in bitmap.make_mut_slice().iter_mut().zip(patch.pixels()) {
        let [r, g, b, _] = pixel.to_le_bytes();
        *target = Rgb8Pixel { r, g, b };
    }
    bitmap
}
