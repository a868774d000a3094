//! Files and the clipboard into upright, opaque sRGB pixels of a playable size.

mod colour;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use image::codecs::tiff::TiffDecoder;
use image::metadata::Orientation;
use image::{
    ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage,
    RgbaImage,
};
use moxcms::{ColorProfile, DataColorSpace};

use super::Crop;
use super::resample::resample;

/// What file dialogs offer. A file's content decides how it is read, not its name.
pub(crate) const EXTENSIONS: [&str; 13] = [
    "jpg", "jpeg", "jpe", "jfif", "png", "gif", "webp", "bmp", "tif", "tiff", "heic", "heif", "jxl",
];

const MAX_PIXELS: u64 = 256_000_000;
/// Larger pictures are reduced to this, which leaves a phone's usual 12 megapixels alone.
const KEPT_PIXELS: f64 = 12.6e6;
const KEPT_SIDE: f64 = 16_384.0;
/// What shows through transparent parts.
const PAPER: [u8; 3] = [0xf4, 0xf2, 0xee];

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PictureError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is empty")]
    Empty,
    #[error("it is not a picture")]
    NotAPicture,
    /// A known format, or a feature of one, by name.
    #[error("{0} is not supported")]
    Unsupported(String),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it has over 256 megapixels")]
    TooLarge,
    #[error("there is not enough memory")]
    OutOfMemory,
    #[error("the clipboard holds no picture")]
    NothingToPaste,
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        use UnsupportedErrorKind::{Format, GenericFeature};
        use image::error::{ImageFormatHint, LimitErrorKind, UnsupportedErrorKind};
        match error {
            ImageError::Unsupported(error) => match error.kind() {
                Format(ImageFormatHint::Unknown) => Self::NotAPicture,
                Format(format) => Self::Unsupported(format.to_string().to_uppercase()),
                GenericFeature(feature) => Self::Unsupported(feature),
                _ => Self::Unsupported(error.to_string()),
            },
            ImageError::Limits(error) if error.kind() == LimitErrorKind::DimensionError => {
                Self::TooLarge
            }
            ImageError::Limits(_) => Self::OutOfMemory,
            error => Self::Damaged(error.to_string().trim().into()),
        }
    }
}

pub(super) fn file(path: &Path) -> Result<RgbImage, PictureError> {
    let mut input = BufReader::new(File::open(path)?);
    let start = input.fill_buf()?;
    let decode = match start.get(4..12).and_then(|brand| brand.strip_prefix(b"ftyp")) {
        _ if start.is_empty() => return Err(PictureError::Empty),
        Some(b"avif" | b"avis") => return Err(PictureError::Unsupported("AVIF".into())),
        Some(b"heic" | b"heix" | b"heim" | b"heis" | b"hevc" | b"mif1" | b"msf1") => heif,
        _ => common,
    };
    // The decoders are other people's, and a strange file must not take the game down.
    std::panic::catch_unwind(|| decode(path))
        .unwrap_or_else(|_| Err(PictureError::Damaged(String::new())))
}

/// A copied image, or else a copied file.
pub(super) fn clipboard() -> Result<RgbImage, PictureError> {
    let mut clipboard = arboard::Clipboard::new().map_err(io::Error::other)?;
    if let Ok(image) = clipboard.get_image() {
        let (width, height) = (image.width as u32, image.height as u32);
        check_size((width, height))?;
        return from_rgba(width, height, image.bytes.into_owned());
    }
    let files = clipboard.get().file_list().unwrap_or_default();
    file(files.first().ok_or(PictureError::NothingToPaste)?)
}

fn heif(path: &Path) -> Result<RgbImage, PictureError> {
    let bytes = std::fs::read(path)?;
    match heifer::decode_srgb_rgba8(
        &bytes,
        &heifer::Options { max_pixels: MAX_PIXELS, max_threads: 0 },
    ) {
        Ok(image) => from_rgba(image.width, image.height, image.data),
        Err(heifer::Error::Unsupported(feature)) => {
            Err(PictureError::Unsupported(format!("HEIF, {feature}")))
        }
        Err(error) if error.to_string().contains("too large") => Err(PictureError::TooLarge),
        Err(error) => Err(PictureError::Damaged(error.to_string())),
    }
}

fn from_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<RgbImage, PictureError> {
    Ok(reduced(opaque(
        RgbaImage::from_raw(width, height, bytes).ok_or(PictureError::Empty)?.into(),
    )))
}

fn common(path: &Path) -> Result<RgbImage, PictureError> {
    jxl_oxide::integration::register_image_decoding_hook();
    let mut reader = ImageReader::new(BufReader::new(File::open(path)?)).with_guessed_format()?;
    let format = reader.format();
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    check_size(decoder.dimensions())?;
    check_memory(&decoder)?;

    let orientation = orientation(&mut decoder);
    let profile = if format == Some(ImageFormat::Tiff) {
        // With limits set, this decoder drops a profile that is large beside the picture.
        TiffDecoder::new(BufReader::new(File::open(path)?))?.icc_profile()
    } else {
        decoder.icc_profile()
    };
    let profile =
        profile.ok().flatten().and_then(|bytes| ColorProfile::new_from_slice(&bytes).ok());
    let profile_for = |space| profile.as_ref().filter(|profile| profile.color_space == space);
    let printed = match profile_for(DataColorSpace::Cmyk) {
        Some(profile) if format == Some(ImageFormat::Jpeg) => {
            colour::print_jpeg(&std::fs::read(path)?, profile)
        }
        _ => None,
    };
    let pixels = printed.map_or_else(|| DynamicImage::from_decoder(decoder).map(opaque), Ok)?;
    let mut image = DynamicImage::from(reduced(pixels));
    image.apply_orientation(orientation);
    let mut pixels = image.into_rgb8();
    if let Some(profile) = profile_for(DataColorSpace::Rgb) {
        colour::convert_to_srgb(&mut pixels, profile);
    }
    Ok(pixels)
}

fn check_size((width, height): (u32, u32)) -> Result<(), PictureError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(PictureError::Empty),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(PictureError::TooLarge),
    }
}

/// A decoder that runs out of memory aborts the program, so this asks first.
fn check_memory(decoder: &impl ImageDecoder) -> Result<(), PictureError> {
    let (width, height) = decoder.dimensions();
    let conversion = match decoder.color_type() {
        ColorType::Rgb8 | ColorType::Rgba8 => 0,
        _ => 4 * u64::from(width) * u64::from(height),
    };
    let mut trial = Vec::<u8>::new();
    let needed = decoder.total_bytes() / 4 * 5 + conversion;
    trial.try_reserve_exact(needed as usize).map_err(|_| PictureError::OutOfMemory)?;
    drop(std::hint::black_box(trial));
    Ok(())
}

fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    // Some WebP writers keep JPEG's prefix on the Exif data, which the decoder does not expect.
    let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
    let prefixed = exif.strip_prefix(b"Exif\0\0").and_then(Orientation::from_exif_chunk);
    prefixed.or(decoder.orientation().ok()).unwrap_or(Orientation::NoTransforms)
}

/// Lays the image on paper, in place, since it may fill most of the memory.
fn opaque(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let (width, height) = (image.width(), image.height());
    let mut bytes = image.into_rgba8().into_raw();
    let count = bytes.len() / 4;
    for pixel in 0..count {
        let alpha = u16::from(bytes[4 * pixel + 3]);
        for (channel, paper) in PAPER.into_iter().enumerate() {
            let mixed =
                u16::from(bytes[4 * pixel + channel]) * alpha + u16::from(paper) * (255 - alpha);
            bytes[3 * pixel + channel] = (mixed / 255) as u8;
        }
    }
    bytes.truncate(3 * count);
    bytes.shrink_to_fit();
    RgbImage::from_raw(width, height, bytes).expect("three bytes are left of each pixel")
}

fn reduced(image: RgbImage) -> RgbImage {
    let (width, height) = (f64::from(image.width()), f64::from(image.height()));
    let scale = (KEPT_PIXELS / (width * height)).sqrt().min(KEPT_SIDE / width.max(height));
    let side = |length: f64| (length * scale).round().max(1.0) as u32;
    if scale < 1.0 { resample(&image, Crop::WHOLE, side(width), side(height)) } else { image }
}

#[cfg(test)]
mod tests;
