//! Numbers for the tiles of huge boards, where they must be legible in a dozen pixels.

use image::{Rgb, RgbImage};

/// Each octal digit is a row of three dots, top first.
const GLYPHS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
/// A glyph and the space after it, in dots.
const PITCH: (u32, u32) = (4, 6);

/// Prints the number in the middle, at `share` of the largest size that four digits could have on
/// one line or on two. Tiles under 7×11 pixels may get none.
pub(crate) fn print(tile: &mut RgbImage, number: u16, share: f32, ink: Rgb<u8>, paper: Rgb<u8>) {
    let digits = number.to_string().into_bytes();
    // With a margin of one dot.
    let label =
        |count: u32, columns: u32| (columns * PITCH.0 + 1, count.div_ceil(columns) * PITCH.1 + 1);
    let largest_dot =
        |(width, height): (u32, u32)| (tile.width() / width).min(tile.height() / height);
    let dot = largest_dot(label(4, 4)).max(largest_dot(label(4, 2)));
    let (count, dot) = (digits.len() as u32, ((dot as f32 * share) as u32).max(1));
    let columns = if largest_dot(label(count, count)) >= dot { count } else { count.min(2) };
    let (width, height) = label(count, columns);
    if (width - 2) * dot > tile.width() || (height - 2) * dot > tile.height() {
        return;
    }
    let is_ink = |x: u32, y: u32| {
        let (x, y) = (x.checked_sub(1)?, y.checked_sub(1)?);
        let digit = digits.get((y / PITCH.1 * columns + x / PITCH.0) as usize)?;
        let (across, down) = (2_u32.checked_sub(x % PITCH.0)?, 4_u32.checked_sub(y % PITCH.1)?);
        Some(GLYPHS[usize::from(digit - b'0')] >> (3 * down + across) & 1 == 1)
    };
    let label = RgbImage::from_fn(width * dot, height * dot, |x, y| {
        if is_ink(x / dot, y / dot) == Some(true) { ink } else { paper }
    });
    let start = |room: u32, length: u32| (i64::from(room) - i64::from(length)) / 2;
    let (left, top) = (start(tile.width(), label.width()), start(tile.height(), label.height()));
    image::imageops::replace(tile, &label, left, top);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_tile_gets_two_lines() {
        let mut tile = RgbImage::new(9, 13);
        print(&mut tile, 1407, 1.0, Rgb([b'#'; 3]), Rgb([b' '; 3]));
        let rows: Vec<String> =
            tile.rows().map(|row| row.map(|pixel| char::from(pixel[0])).collect()).collect();
        assert_eq!(rows[1..4], ["  #  # # ", " ##  # # ", "  #  ### "]);
        assert_eq!(rows[7..10], [" ### ### ", " # #   # ", " # #   # "]);
    }
}
