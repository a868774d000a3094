use PictureError::*;

use super::*;

/// A TIFF of one RGB pixel, with these tags added or changed. Tag 256 with 0 is left out.
fn tiff(changes: &[(u16, u16)], number: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let pixel = [(256, 1), (257, 1), (258, 8), (262, 2), (273, 8), (277, 3), (279, 3)];
    let mut tags: std::collections::BTreeMap<_, _> = pixel.iter().chain(changes).copied().collect();
    tags.retain(|&tag, &mut value| (tag, value) != (256, 0));
    let is_big_endian = number(1) == [0, 1];
    let long = |value| if is_big_endian { [0, value] } else { [value, 0] };
    let order = if is_big_endian { 0x4d4d } else { 0x4949 };
    let header = [[order, 42], long(12), [0x0707, 0x0707]].concat();
    let entries = tags.iter().flat_map(|(&tag, &value)| [[tag, 3], long(1), [value, 0]].concat());
    let words = header.into_iter().chain([tags.len() as u16]).chain(entries).chain([0, 0]);
    words.flat_map(number).collect()
}

/// A PNG whose header states a size that its data does not have.
fn png_claiming(width: u32, height: u32) -> Vec<u8> {
    let mut png = encoded(RgbaImage::new(1, 1), ImageFormat::Png);
    png[16..24].copy_from_slice(&[width, height].map(u32::to_be_bytes).concat());
    let checksum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.to_be_bytes());
    png
}

#[test]
fn camera_raw_is_never_played_from_its_thumbnail() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let exported_photo = tiff(&[(271, 1), (330, 8)], order);
        assert_eq!(decode(&exported_photo).unwrap().into_raw(), [7; 3]);
        let thumbnail_first = [(254, 1), (330, 8)];
        let no_first_image = [(256, 0), (271, 1)];
        let mosaic_first = [(262, 32803)];
        for tags in [&thumbnail_first[..], &no_first_image, &mosaic_first] {
            assert_eq!(decode(&tiff(tags, order)), Err(CameraRaw), "{tags:?}");
        }
    }
    let mut canon = tiff(&[], u16::to_le_bytes);
    canon[8..11].copy_from_slice(b"CR\x02");
    for bytes in [&canon[..], b"\0\0\0\x10ftypcrx \0\0\0\x01", b"FUJIFILMCCD-RAW ", b"IIU\0\x18"] {
        assert_eq!(decode(bytes), Err(CameraRaw));
    }
}

#[test]
fn what_does_not_open_is_named() {
    let tiff = |tags| tiff(tags, u16::to_le_bytes);
    let mut arithmetic = encoded(RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame = arithmetic.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    arithmetic[frame + 1] = 0xc9;
    for (bytes, error) in [
        (&b""[..], Empty),
        (b"a shopping list", NotAPicture),
        (b"\0\0\0\x14ftypisom\0\0\0\0mp41", NotAPicture),
        (b"<!DOCTYPE html><html><svg/></html>", NotAPicture),
        (b"%PDF-1.7", UnsupportedFormat("PDF".into())),
        (b"\x1f\x8b\x08 an archive", NotAPicture),
        (&arithmetic, ArithmeticJpeg),
        (&tiff(&[(262, 3), (277, 1)]), PaletteTiff),
        (&tiff(&[(262, 1), (277, 2)]), GreyAlphaTiff),
        (&tiff(&[(262, 8)]), TiffColourSpace("Lab".into())),
        (&tiff(&[(259, 34712)]), UnsupportedVariant("TIFF".into())),
    ] {
        assert_eq!(decode(bytes), Err(error));
    }
}

#[test]
fn half_a_file_is_damaged() {
    use ImageFormat::{Bmp, Gif, Png, Tiff, WebP};
    let noise = RgbImage::from_fn(40, 40, |x, y| [(x * y * 37) as u8; 3].into());
    let others = [
        heic([9; 3], None),
        sample!("stripes-pq.jxl").into(),
        sample!("grid.avif").into(),
        b"<svg><g/></svg>".into(),
    ];
    let files = [Bmp, Gif, Png, Tiff, WebP].map(|format| encoded(noise.clone(), format));
    for (index, bytes) in files.iter().chain(&others).enumerate() {
        assert_eq!(decode(&bytes[..bytes.len() / 2]), Err(Damaged), "{index}");
    }
}

#[test]
fn each_limit_of_size_has_its_own_error() {
    for (width, height, error) in [(30_000, 30_000, TooLarge), (100_000_000, 1, SideTooLong)] {
        assert_eq!(decode(&png_claiming(width, height)), Err(error));
    }
}

#[test]
fn a_stored_copy_that_is_larger_than_any_of_ours_is_not_decoded() {
    let png = |side| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::GrayImage::new(side, side).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        crate::decode_own(bytes.get_ref()).map(|pixels| pixels.width())
    };
    assert_eq!([png(3550), png(3600)], [Ok(3550), Err(crate::PictureError::Damaged)]);
}
