//! Whole screenshots and photos with their answers, to calibrate and to measure the reader.

use std::fmt::Write;
use std::path::Path;

use image::{ImageResult, RgbImage, imageops};
use rayon::prelude::*;
use slidesaw_picture::{Crop, resample};
use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::Size;
use tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::art;
use super::board::{Faces, Rendered};
use super::chance::Chance;
use super::material::Material;
use super::paint::{self, canvas, fill, inset, moved, rounded};
use super::wear::{light, worn};
use crate::Quad;
use crate::sums::{Area, Colour, Sums, difference};

/// Writes so many scenes, the finished pictures of those that have one, and `expected.tsv`.
pub(super) fn write(
    material: &Material,
    folder: &Path,
    count: usize,
    seed: u64,
) -> ImageResult<()> {
    std::fs::create_dir_all(folder)?;
    let line = |number: usize| {
        let random = &mut SeededRandom::new(!(seed << 20) - number as u64);
        let faces = random.pick(&[
            (3.0, Some(Faces::Numbers)),
            (1.0, Some(Faces::Both)),
            (4.0, Some(Faces::Picture)),
            (2.0, None),
        ]);
        let name = format!("{number:04}.png");
        let Some(faces) = faces else {
            decoy(material, random).save(folder.join(&name))?;
            return Ok(format!("{name}\tnone\t\t\t"));
        };
        let (image, board) = scene(material, faces, random);
        image.save(folder.join(&name))?;
        let kind = ["numbers", "picture", "picture+numbers"][faces as usize];
        let has_twins = faces == Faces::Picture && is_ambiguous(&board);
        let kind = if has_twins { "picture+twins" } else { kind };
        let (column, row) = board.goal.size().column_and_row(board.goal.gap());
        let mut line = format!("{name}\t{kind}\t{}\t{},{}\t", board.board, column + 1, row + 1);
        if let Some(finished) = board.finished.filter(|_| faces == Faces::Picture) {
            let _ = write!(line, "finished-{name}");
            paint::to_image(&finished).save(folder.join(format!("finished-{name}")))?;
        }
        Ok(line)
    };
    let lines = (0..count).into_par_iter().map(line).collect::<ImageResult<Vec<_>>>()?;
    let table = format!("file\tkind\tposition\tgap belongs at\tfinished\n{}\n", lines.join("\n"));
    Ok(std::fs::write(folder.join("expected.tsv"), table)?)
}

/// Whether tiles look so alike that nobody could tell the order.
fn is_ambiguous(Rendered { finished, goal, .. }: &Rendered) -> bool {
    let Some(finished) = finished else { return false };
    let (sums, size) = (Sums::of(&paint::to_image(finished)), goal.size());
    let pitch = [
        finished.width() as f32 / size.width() as f32,
        finished.height() as f32 / size.height() as f32,
    ];
    let face = |cell: usize| {
        let (column, row) = size.column_and_row(cell);
        // Gutters and bevels hide the rim.
        let ends =
            |(index, pitch): (usize, f32)| [0.06, 0.94].map(|share| (index as f32 + share) * pitch);
        sums.evenly([(column, pitch[0]), (row, pitch[1])].map(ends), [12; 2])
    };
    let faces: Vec<_> = (0..size.cells()).filter(|&cell| cell != goal.gap()).map(face).collect();
    let mut pairs = (0..faces.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.any(|(a, b)| look_alike(&faces[a], &faces[b]))
}

/// By colours from the same places in each.
fn look_alike(one: &[Colour], other: &[Colour]) -> bool {
    one.iter().zip(other).all(|(a, b)| difference(a, b) < 2.5)
}

fn scene(material: &Material, faces: Faces, random: &mut SeededRandom) -> (RgbImage, Rendered) {
    let large = if faces == Faces::Picture { 6 } else { 6 + random.below(5) };
    let side = random.pick(&[(3.5, 3), (4.5, 4), (1.2, 5), (0.8, large)]);
    let size = Size::new(side, if random.chance(0.9) { side } else { 3 + random.below(3) });
    let pitch = (random.between(320.0..640.0) / side as f32).max(56.0);
    let board = Rendered::new(material, size.expect("a size"), pitch, faces, &|tile| tile, random);
    let thumbnail = board.finished.as_ref().filter(|_| random.chance(0.2));
    let image = match random.chance(0.2) {
        true => photograph(material, &board.image(), random),
        false => screen(material, &board.canvas, thumbnail, random),
    };
    (worn(image, board.smallest_detail(), random), board)
}

/// Something in the middle, with rows of buttons above and below it.
fn screen(
    material: &Material,
    middle: &Pixmap,
    thumbnail: Option<&Pixmap>,
    random: &mut SeededRandom,
) -> RgbImage {
    let own = [middle.width() as f32, middle.height() as f32];
    let is_upright = random.chance(0.5);
    let extra = if is_upright { [0.0..0.1, 0.7..1.2] } else { [0.3..1.2, 0.7..0.8] };
    let [across, down] = extra.map(|range| random.between(range));
    let size = [own[0] * (1.0 + across), own[1] * (1.0 + down)];
    let mut screen = match random.chance(0.15) {
        true => art::picture(material, size, random),
        false => canvas(size, random.colour()),
    };
    let [left, top] = [own[0] * across * random.between(0.0..1.0), 0.35 * own[1]];
    let bar = own[1] * random.between(0.08..0.16);
    for y in [0.0, top + own[1] + random.between(0.0..0.6 * bar), size[1] - bar] {
        let count = 1 + random.below(5);
        let area = [if y == 0.0 { [0.0, size[0]] } else { [left, left + own[0]] }, [y, y + bar]];
        buttons(material, &mut screen, area, [count, 1], &|cell| Some(1000 + 37 * cell), random);
    }
    let mut lay = |picture: &Pixmap, [x, y]: [f32; 2]| {
        let paint = PixmapPaint::default();
        screen.draw_pixmap(
            x as i32,
            y as i32,
            picture.as_ref(),
            &paint,
            Transform::identity(),
            None,
        );
    };
    lay(middle, [left, top]);
    if let Some(finished) = thumbnail {
        let height = (0.9 * top) as u32;
        let width = height * finished.width() / finished.height();
        let small = resample(&paint::to_image(finished), Crop::WHOLE, width, height);
        lay(&paint::to_canvas(&small), [left + 0.3 * own[0], 0.05 * top]);
    }
    paint::to_image(&screen)
}

fn buttons(
    material: &Material,
    screen: &mut Pixmap,
    area: Area,
    counts: [usize; 2],
    label: &dyn Fn(usize) -> Option<usize>,
    random: &mut SeededRandom,
) {
    let (font, ground, radius) =
        (material.fonts.draw(random), random.colour(), random.between(0.0..0.3));
    let (ink, gutter) = (random.colour_against(ground, 0.3), random.between(1.0..5.0));
    let pitch = [0, 1].map(|axis| (area[axis][1] - area[axis][0]) / counts[axis] as f32);
    for cell in 0..counts[0] * counts[1] {
        let [x, y] = [(0, cell % counts[0]), (1, cell / counts[0])]
            .map(|(axis, index)| area[axis][0] + index as f32 * pitch[axis]);
        fill(
            screen,
            &rounded(inset([[x, x + pitch[0]], [y, y + pitch[1]]], gutter), radius),
            ground,
        );
        if let Some(number) = label(cell) {
            let height = 0.35 * pitch[0].min(pitch[1]);
            let way = Transform::from_scale(height, height)
                .post_translate(x + pitch[0] / 2.0, y + pitch[1] / 2.0);
            fill(screen, &moved(&font.write(&number.to_string(), 0.0), way), ink);
        }
    }
}

/// A toy on something, seen at an angle.
fn photograph(material: &Material, toy: &RgbImage, random: &mut SeededRandom) -> RgbImage {
    let (own, side) = ([toy.width() as f32, toy.height() as f32], toy.width().max(toy.height()));
    let length = side as f32 * random.between(1.5..2.0);
    let mut photo = paint::to_image(&art::picture(material, [length; 2], random));
    let (sine, cosine) = random.between(-0.45..0.45).sin_cos();
    let tilt = [(); 2].map(|()| random.between(-0.5..0.5));
    let corners = Quad::WHOLE.corners().map(|corner| {
        let [x, y] = [0, 1].map(|axis| (corner[axis] - 0.5) * own[axis] / length);
        let depth = 1.0 + tilt[0] * x + tilt[1] * y;
        [0.5 + (cosine * x - sine * y) / depth, 0.5 + (sine * x + cosine * y) / depth]
    });
    for (x, y, pixel) in photo.enumerate_pixels_mut() {
        let [across, down] = Quad(corners).on_board([x as f32 / length, y as f32 / length]);
        *pixel = imageops::sample_bilinear(toy, across, down).unwrap_or(*pixel);
    }
    light(&mut photo, random);
    photo
}

/// A picture, a gallery, a calendar, a sudoku or a keypad.
fn decoy(material: &Material, random: &mut SeededRandom) -> RgbImage {
    let side = random.between(360.0..640.0).round();
    let (mut middle, area) = (canvas([side; 2], random.colour()), [[0.0, side]; 2]);
    let (first, digits) = (random.below(7), [(); 81].map(|()| random.below(16)));
    match random.below(5) {
        0 => middle = art::picture(material, [side; 2], random),
        1 => {
            let count = 3 + random.below(2);
            let pitch = side as usize / count;
            for cell in 0..count * count - 1 {
                let picture = art::picture(material, [pitch as f32 - 4.0; 2], random);
                let [x, y] = [cell % count, cell / count].map(|index| (index * pitch) as i32);
                let paint = PixmapPaint::default();
                middle.draw_pixmap(x, y, picture.as_ref(), &paint, Transform::identity(), None);
            }
        }
        2 => {
            let day = |cell: usize| cell.checked_sub(first).filter(|day| (1..32).contains(day));
            buttons(material, &mut middle, area, [7, 6], &day, random);
        }
        3 => {
            let digit = |cell: usize| Some(digits[cell]).filter(|digit| (1..10).contains(digit));
            buttons(material, &mut middle, area, [9, 9], &digit, random);
        }
        _ => {
            let keys = if first % 2 == 0 { b"123456789 0 " } else { b"789456123 0 " };
            let key = |cell: usize| keys[cell].checked_sub(b'0').map(usize::from);
            buttons(material, &mut middle, area, [3, 4], &key, random);
        }
    }
    worn(screen(material, &middle, None, random), 20.0, random)
}
