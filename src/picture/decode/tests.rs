use image::codecs::png::PngEncoder;
use image::codecs::tiff::TiffEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat};

use super::*;

/// Red on the left, blue on the right.
const TWO_PIXELS: [u8; 6] = [200, 40, 40, 40, 40, 200];
/// A TIFF directory with one entry: orientation 6, a quarter turn clockwise.
const EXIF_TURNED: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";

fn decode(bytes: &[u8]) -> Result<RgbImage, PictureError> {
    let path = tempfile::Builder::new().suffix(".jpg").tempfile().unwrap();
    std::fs::write(&path, bytes).unwrap();
    file(path.path())
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn the_content_decides_the_format() {
    use ImageFormat::{Bmp, Gif, Png, Tiff, WebP};
    let image = RgbImage::from_raw(2, 1, TWO_PIXELS.into()).unwrap();
    for format in [Bmp, Gif, Png, Tiff, WebP] {
        assert_eq!(decode(&encoded(image.clone(), format)).unwrap(), image, "{format:?}");
    }
}

#[test]
fn exif_turns_the_picture_with_or_without_its_prefix() {
    for prefix in [&b""[..], b"Exif\0\0"] {
        let mut bytes = Vec::new();
        let mut encoder = WebPEncoder::new_lossless(&mut bytes);
        encoder.set_exif_metadata([prefix, EXIF_TURNED].concat()).unwrap();
        encoder.write_image(&TWO_PIXELS, 2, 1, ExtendedColorType::Rgb8).unwrap();
        assert_eq!(decode(&bytes).unwrap(), RgbImage::from_raw(1, 2, TWO_PIXELS.into()).unwrap());
    }
}

#[test]
fn a_wide_gamut_profile_is_applied() {
    fn write(mut encoder: impl ImageEncoder) {
        encoder.set_icc_profile(ColorProfile::new_display_p3().encode().unwrap()).unwrap();
        encoder.write_image(&TWO_PIXELS, 2, 1, ExtendedColorType::Rgb8).unwrap();
    }
    let (mut png, mut tiff) = (Vec::new(), Vec::new());
    write(PngEncoder::new(&mut png));
    write(TiffEncoder::new(io::Cursor::new(&mut tiff)));
    for bytes in [png, tiff] {
        let [red, green, _] = decode(&bytes).unwrap()[(0, 0)].0;
        assert!(red > 210 && green < 20, "{red} {green}");
    }
}

#[test]
fn a_print_profile_is_applied() {
    use moxcms::{LutDataType, LutStore::Store16, LutType, LutWarehouse, Matrix3d};
    // A press whose cyan prints black and whose other inks do not show. The table's corners are
    // in Lab, and cyan changes slowest.
    let corners = (0..16).flat_map(|corner| [if corner < 8 { 0xff00 } else { 0 }, 0x8000, 0x8000]);
    let mut press = ColorProfile::default();
    (press.color_space, press.pcs) = (DataColorSpace::Cmyk, DataColorSpace::Lab);
    press.profile_class = moxcms::ProfileClass::OutputDevice;
    press.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: Store16([0, 0xffff].repeat(4)),
        clut_table: Store16(corners.collect()),
        output_table: Store16([0, 0xffff].repeat(3)),
        lut_type: LutType::Lut16,
    }));
    let segment = [b"ICC_PROFILE\0\x01\x01", &press.encode().unwrap()[..]].concat();
    let length = (segment.len() as u16 + 2).to_be_bytes();
    let plain = include_bytes!("../../../tests/samples/cyan-and-magenta.jpg");
    let tagged = [&plain[..2], b"\xff\xe2", &length, &segment, &plain[2..]].concat();

    let halves = |bytes: &[u8]| [0, 15].map(|x| decode(bytes).unwrap()[(x, 0)].0.map(|v| v > 127));
    assert_eq!(halves(plain), [[false, true, true], [true, false, true]]);
    assert_eq!(halves(&tagged), [[false; 3], [true; 3]]);
}

#[test]
fn transparency_shows_paper() {
    let image = RgbaImage::from_raw(2, 1, vec![9, 9, 9, 0, 1, 2, 3, 255]).unwrap();
    assert_eq!(
        decode(&encoded(image, ImageFormat::Png)).unwrap().into_raw(),
        [PAPER, [1, 2, 3]].concat()
    );
}

#[test]
fn a_very_long_picture_is_reduced_and_keeps_a_row() {
    assert_eq!(
        decode(&encoded(RgbImage::new(70_000, 1), ImageFormat::Png)).unwrap().dimensions(),
        (16_384, 1)
    );
}

#[test]
fn each_refusal_names_its_cause() {
    let png = encoded(RgbImage::new(20, 20), ImageFormat::Png);
    let mut enormous = encoded(RgbImage::new(1, 1), ImageFormat::Bmp);
    enormous[18..26].copy_from_slice(&[30_000_u32.to_le_bytes(); 2].concat());
    assert!(matches!(decode(b""), Err(PictureError::Empty)));
    assert!(matches!(decode(b"a shopping list"), Err(PictureError::NotAPicture)));
    assert!(matches!(decode(&png[..png.len() / 2]), Err(PictureError::Damaged(_))));
    assert!(matches!(decode(&enormous), Err(PictureError::TooLarge)));
    assert!(
        matches!(decode(b"\0\0\0\x1cftypavif\0\0\0\0"), Err(PictureError::Unsupported(name)) if name == "AVIF")
    );
    assert!(matches!(file(Path::new("no such file")), Err(PictureError::Unreadable(_))));
}
