//! Files and the clipboard into upright, opaque sRGB pixels of a playable size.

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

use image::{RgbImage, RgbaImage};

pub(crate) use error::PictureError;
use finish::Decoded;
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

/// A copied file, or else a copied image. A file manager may offer a file's icon as the image.
pub(super) fn clipboard() -> Result<RgbImage, PictureError> {
    let mut clipboard = arboard::Clipboard::new().map_err(|_| PictureError::NoClipboard)?;
    let files = clipboard.get().file_list().unwrap_or_default();
    let without_image = match files.first().map(|path| file(path)) {
        None => PictureError::NothingToPaste,
        // A screenshot tool may have deleted its file, and still offer the image.
        Some(Err(PictureError::NotFound)) => PictureError::NotFound,
        Some(result) => return result,
    };
    let image = clipboard.get_image().map_err(|_| without_image)?;
    let width = image.width as u32;
    let height = image.height as u32;
    limits::pixel_count(width, height)?;
    let pixels = RgbaImage::from_raw(width, height, image.bytes.into_owned());
    Decoded::plain(pixels.ok_or(PictureError::Damaged)?).finish()
}

#[cfg(test)]
mod tests;
