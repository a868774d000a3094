//! From a photo's pixels to its stored copies and back. That takes long, so each way is a request.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use serde::{Deserialize, Serialize};
use slidesaw_picture::{Crop, PhotoId, Picture, Pixels};

use super::files::Unusable;
use super::health::UnusableFile;
use super::photos::Photos;
use crate::jobs::cause::Cause;
use crate::jobs::{Request, Tools};
use crate::platform::disk;
use crate::requests::WithPixels;

/// The longer side of the small copy that the shelf's cards are drawn from.
const PREVIEW_SIDE: u32 = 720;
const PREVIEW_QUALITY: u8 = 88;

/// A picture whose pixels may be at hand, or only in the store.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPicture {
    pub(super) photos: Photos,
    pub(super) picture: WithPixels,
}

impl StoredPicture {
    /// With enough pixels to show its part `width` across, which is quicker than all.
    pub(crate) fn load_small(self, width: u32) -> Result<Picture, Unusable> {
        let Self { photos, picture: WithPixels(picture) } = self;
        let Some(photo) = picture.as_photo().filter(|photo| photo.pixels().is_none()) else {
            return Ok(picture);
        };
        let is_sharp = |preview: &Arc<Pixels>| {
            let (across, down) = preview.0.dimensions();
            across.max(down) < PREVIEW_SIDE
                || 2.0 * across as f32 * picture.crop.width >= width as f32
        };
        let preview = decode(&photos.preview_file(photo.id)).ok().filter(is_sharp);
        let pixels = preview.map_or_else(|| decode(&photos.best_copy(photo.id)), Ok)?;
        Ok(picture.with_pixels(pixels))
    }

    /// See [`Request::reads`].
    pub(crate) fn reads(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.picture.0.as_photo().map(|photo| self.photos.folder_of(photo.id)))
    }
}

/// Writes the copies that are missing.
#[derive(Serialize, Deserialize)]
pub(super) struct WriteCopies(pub StoredPicture);

impl Request for WriteCopies {
    type Answer = Result<(), Cause>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        let StoredPicture { photos, picture: WithPixels(picture) } = &self.0;
        let Some((photo, pixels)) = picture.as_photo().and_then(|it| Some((it.id, it.pixels()?)))
        else {
            return reply(Ok(()));
        };
        let written =
            photos.write_missing(&photos.picture_file(photo), || encode(pixels)).and_then(|()| {
                photos.write_missing(&photos.preview_file(photo), || {
                    Ok(encode_preview(picture, pixels))
                })
            });
        reply(written.map_err(Cause::from));
    }

    fn reads(&self) -> Vec<PathBuf> {
        self.0.reads()
    }
}

/// A photo's pixels, or why they are not to be had and where they lie.
#[derive(Serialize, Deserialize)]
pub(super) struct ReadPixels(pub Photos, pub PhotoId);

impl Request for ReadPixels {
    type Answer = Result<Arc<Pixels>, UnusableFile>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        let Self(photos, photo) = self;
        let pixels = decode(&photos.best_copy(photo));
        reply(pixels.map_err(|why| UnusableFile::with(&photos.picture_file(photo), why)));
    }

    fn reads(&self) -> Vec<PathBuf> {
        vec![self.0.folder_of(self.1)]
    }
}

/// In memory, since an encoder would hide why the disk refuses its bytes.
pub(super) fn encode(pixels: &RgbImage) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    pixels.write_with_encoder(encoder).map_err(io::Error::other)?;
    Ok(bytes)
}

fn encode_preview(picture: &Picture, pixels: &RgbImage) -> Vec<u8> {
    let side = PREVIEW_SIDE.min(pixels.width().max(pixels.height()));
    let preview = Picture { crop: Crop::WHOLE, ..picture.clone() }.render_within(side, side);
    slidesaw_picture::to_jpeg(&preview, PREVIEW_QUALITY)
}

/// The file is read first, so that a failure to read is never taken for damage.
pub(super) fn decode(path: &Path) -> Result<Arc<Pixels>, Unusable> {
    let pixels = slidesaw_picture::decode_own(&disk::read(path)?).map_err(|_| Unusable::Damaged)?;
    Ok(Arc::new(Pixels(pixels)))
}
