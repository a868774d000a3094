//! Pixels as plain data, on their way to a worker or back.

use image::RgbImage;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use slidesaw_rules::bulk;

/// An image that can be serialised.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pixels(#[serde(with = "self")] pub RgbImage);

/// A width, a height and RGB samples, which are written as an image is.
#[derive(Serialize)]
pub struct Samples<'a>(pub u32, pub u32, #[serde(with = "bulk")] pub &'a [u8]);

#[derive(Deserialize)]
struct Owned(u32, u32, #[serde(with = "bulk")] Vec<u8>);

/// Writes the width, the height and the samples.
pub fn serialize<S: Serializer>(image: &RgbImage, output: S) -> Result<S::Ok, S::Error> {
    Samples(image.width(), image.height(), image).serialize(output)
}

/// Reads what [`serialize`] wrote.
pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<RgbImage, D::Error> {
    let Owned(width, height, samples) = Deserialize::deserialize(input)?;
    RgbImage::from_raw(width, height, samples).ok_or_else(|| Error::custom("pixels are missing"))
}

/// Of a picture that has been decoded or drawn here, whose sides always fit a JPEG.
pub fn to_jpeg(pixels: &RgbImage, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, quality);
    pixels.write_with_encoder(encoder).expect("memory takes all of it");
    bytes
}
