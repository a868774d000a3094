//! Embedded colour profiles.

use image::RgbImage;
use moxcms::{ColorProfile, Layout};
use rayon::prelude::*;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

const CHUNK_PIXELS: usize = 1 << 14;

/// Converts pixels that are in an RGB profile's colours. An unusable profile leaves them alone.
pub(super) fn convert_to_srgb(pixels: &mut RgbImage, profile: &ColorProfile) -> Option<()> {
    let srgb = ColorProfile::new_srgb();
    let transform =
        profile.create_transform_8bit(Layout::Rgb, &srgb, Layout::Rgb, Default::default()).ok()?;
    pixels
        .par_chunks_mut(3 * CHUNK_PIXELS)
        .try_for_each(|chunk| transform.transform(&Vec::from(&*chunk), chunk).ok())
}

/// Decodes a print (CMYK) JPEG through its profile. `image` would mix the inks without it, which
/// gives garish colours.
pub(super) fn print_jpeg(bytes: &[u8], profile: &ColorProfile) -> Option<RgbImage> {
    // Four inks are laid out as RGBA is.
    let srgb = ColorProfile::new_srgb();
    let transform =
        profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgb, Default::default()).ok()?;
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::CMYK)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let mut inks = decoder.decode().ok()?;
    // JPEG stores no ink as 255.
    inks.iter_mut().for_each(|ink| *ink = !*ink);
    let (width, height) = decoder.dimensions()?;
    let mut pixels = RgbImage::new(width as u32, height as u32);
    inks.par_chunks(4 * CHUNK_PIXELS)
        .zip(pixels.par_chunks_mut(3 * CHUNK_PIXELS))
        .try_for_each(|(inks, pixels)| transform.transform(inks, pixels).ok())?;
    Some(pixels)
}
