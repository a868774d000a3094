//! A file's bytes into upright, opaque sRGB pixels of a playable size.
//!
//! A strange file can make a decoder panic, loop or fill the memory. So this is called where that
//! does no harm, such as in a process of its own.

#[cfg(not(target_family = "wasm"))]
mod avif;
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

use std::io::Cursor;

use image::{ImageReader, RgbImage, RgbaImage};

pub use error::PictureError;
use finish::Decoded;
use format::Format;
pub use format::START_BYTES;

/// What file dialogs offer. A file's content decides how it is read, not its name.
pub const EXTENSIONS: [&str; 17] = [
    "jpg", "jpeg", "jpe", "jfif", "png", "gif", "webp", "bmp", "tif", "tiff", "heic", "heif",
    "hif", "avif", "jxl", "svg", "svgz",
];

/// Refuses a file by its first [`START_BYTES`], so that a film is not read to its end. Otherwise
/// says whether it is a drawing, whose cost has nothing to do with its size.
pub fn is_drawing(start: &[u8]) -> Result<bool, PictureError> {
    Ok(matches!(Format::of(start)?, Format::Svg | Format::CompressedSvg))
}

/// Makes a picture of pixels that have been decoded already, as a clipboard has them.
pub fn from_rgba(width: u32, height: u32, samples: Vec<u8>) -> Result<RgbImage, PictureError> {
    limits::check_size(width, height)?;
    let image = RgbaImage::from_raw(width, height, samples).ok_or(PictureError::Damaged)?;
    Ok(Decoded::plain(image).finish())
}

/// About how many bytes [`decode`] will give, where a header tells that at once.
pub fn expected_bytes(bytes: &[u8]) -> Option<usize> {
    let pixels =
        matches!(Format::of(bytes), Ok(Format::Jpeg)).then(|| jpeg::pixel_count(bytes))??;
    Some(3 * pixels.min(finish::KEPT_PIXELS as usize))
}

/// The pixels of a PNG or JPEG that this program has written, just as they are. A backup or a
/// synced folder may hold any other, so one that is larger than those is refused by its header.
pub fn decode_own(bytes: &[u8]) -> Result<RgbImage, PictureError> {
    let header = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok();
    let size = header.and_then(|it| it.into_dimensions().ok());
    // Sides are rounded, and a thin picture gains most by that.
    size.filter(|&(width, height)| {
        f64::from(width) * f64::from(height) < 1.01 * finish::KEPT_PIXELS
    })
    .ok_or(PictureError::Damaged)?;
    let decoded = match Format::of(bytes)? {
        Format::Jpeg => jpeg::decode(bytes),
        Format::Png => raster::png(bytes),
        _ => Err(PictureError::Damaged),
    };
    Ok(decoded?.image.into_rgb8())
}

/// The picture in a file's bytes, which are freed as early as can be.
pub fn decode(bytes: Vec<u8>) -> Result<RgbImage, PictureError> {
    let decode = match Format::of(&bytes)? {
        #[cfg(not(target_family = "wasm"))]
        Format::Avif => avif::decode,
        // The decoder does not compile for a page, which has the browser convert these first.
        #[cfg(target_family = "wasm")]
        Format::Avif => return Err(PictureError::UnsupportedVariant("AVIF".into())),
        Format::Bmp => raster::bmp,
        Format::CompressedSvg => svg::decode_compressed,
        Format::Gif => raster::gif,
        Format::Heif => heif::decode,
        Format::Jpeg => jpeg::decode,
        Format::JpegXl => jpeg_xl::decode,
        Format::Png => raster::png,
        Format::Svg => svg::decode,
        Format::Tiff => raster::tiff,
        Format::WebP => raster::webp,
    };
    let decoded = decode(&bytes)?;
    drop(bytes);
    Ok(decoded.finish())
}

#[cfg(test)]
mod tests;
