//! Files and the clipboard into upright, opaque sRGB pixels of a playable size.

mod clipboard;
mod colour;
mod error;
mod finish;
mod format;
mod hdr;
mod heif;
mod jpeg;
mod jpeg_xl;
mod limits;
mod raster;
mod svg;
mod tiff_tags;

use std::fs::File;
use std::path::Path;

use image::RgbImage;

pub(super) use clipboard::clipboard;
pub(crate) use error::PictureError;
use format::Format;

/// What file dialogs offer. A file's content decides how it is read, not its name.
pub(crate) const EXTENSIONS: [&str; 15] = [
    "jpg", "jpeg", "jpe", "jfif", "png", "gif", "webp", "bmp", "tif", "tiff", "heic", "heif",
    "hif", "jxl", "svg",
];

pub(crate) fn file(path: &Path) -> Result<RgbImage, PictureError> {
    if path.is_dir() {
        return Err(PictureError::Folder);
    }
    let decode = match Format::of(File::open(path)?)? {
        Format::Bmp => raster::bmp,
        Format::Gif => raster::gif,
        Format::Heif => heif::decode,
        Format::Jpeg => jpeg::decode,
        Format::JpegXl => jpeg_xl::decode,
        Format::Png => raster::png,
        Format::Svg => svg::decode,
        Format::Tiff => raster::tiff,
        Format::WebP => raster::webp,
    };
    // The decoders are other people's, and a strange file must not take the game down.
    std::panic::catch_unwind(|| decode(path)?.finish()).unwrap_or(Err(PictureError::Damaged))
}

#[cfg(test)]
mod tests;
