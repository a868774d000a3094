//! Numbers for the tiles of huge boards, where they must be legible in a dozen pixels.

use image::{Rgb, RgbImage};

/// Each octal digit is a row of three dots, top first.
const GLYPHS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
/// A glyph and the space after it, in dots.
const PITCH: (u32, u32) = (4, 6);

/// Prints the number as large as fits in `share` of the tile, on one line or on two.
pub(crate) fn print(tile: &mut RgbImage, number: u16, share: f32, ink: Rgb<u8>, paper: Rgb<u8>) {
    let digits = number.to_string().into_bytes();
    let label = |columns: u32| {
        (columns * PITCH.0 + 1, (digits.len() as u32).div_ceil(columns) * PITCH.1 + 1)
    };
    // Every tile gets the dots and the line length that four digits need.
    let dot_for = |columns: u32| {
        (tile.width() / (columns * PITCH.0 + 1)).min(tile.height() / (4 / columns * PITCH.1 + 1))
    };
    let line = if dot_for(4) >= dot_for(2) { 4 } else { 2 };
    let dot = ((dot_for(line) as f32 * share) as u32).max(1);
    let columns = if digits.len() == 3 { 3 } else { line.min(digits.len() as u32) };
    let (width, height) = label(columns);
    if width * dot > tile.width() || height * dot > tile.height() {
        return;
    }
    let (left, top) = ((tile.width() - width * dot) / 2, (tile.height() - height * dot) / 2);
    let is_ink = |x: u32, y: u32| {
        let (x, y) = (x.checked_sub(1)?, y.checked_sub(1)?);
        let digit = digits.get((y / PITCH.1 * columns + x / PITCH.0) as usize)?;
        let (across, down) = (2_u32.checked_sub(x % PITCH.0)?, 4_u32.checked_sub(y % PITCH.1)?);
        Some(GLYPHS[usize::from(digit - b'0')] >> (3 * down + across) & 1 == 1)
    };
    for y in 0..height * dot {
        for x in 0..width * dot {
            let colour = if is_ink(x / dot, y / dot) == Some(true) { ink } else { paper };
            tile.put_pixel(left + x, top + y, colour);
        }
    }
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
