//! The pictures that the tests read.

mod doubts;
mod readings;

use image::{Rgb, imageops};
use slidesaw_picture::{Picture, Scene};
use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::Shuffles;

use super::*;

const FRAME: Rgb<u8> = Rgb([40, 36, 30]);

/// Waves of colour that never repeat, so that each tile has one place.
fn waves(size: Size, [width, height]: [u32; 2]) -> RgbImage {
    RgbImage::from_fn(size.width() as u32 * width, size.height() as u32 * height, |x, y| {
        let (x, y) = (x as f32, y as f32);
        Rgb([17.0, 23.0, 31.0].map(|period: f32| {
            let wave =
                (x / period + (y / 29.0).sin()).sin() + (y / (48.0 - period) + x / 97.0).cos();
            (128.0 + 60.0 * wave) as u8
        }))
    })
}

/// Each cell gets the tile from a home, turned clockwise, less a border. The others stay empty.
fn laid_out(
    picture: &RgbImage,
    size: Size,
    border: u32,
    tiles: &[Option<(usize, u8)>],
) -> RgbImage {
    let (width, height) =
        (picture.width() / size.width() as u32, picture.height() / size.height() as u32);
    let corner = |cell| {
        let (column, row) = size.column_and_row(cell);
        (column as u32 * width + border, row as u32 * height + border)
    };
    let mut board = RgbImage::from_pixel(picture.width(), picture.height(), FRAME);
    for (cell, &tile) in tiles.iter().enumerate() {
        let Some((home, turns)) = tile else { continue };
        let ((x, y), (to_x, to_y)) = (corner(home), corner(cell));
        let tile =
            imageops::crop_imm(picture, x, y, width - 2 * border, height - 2 * border).to_image();
        let tile = (0..turns).fold(tile, |tile, _| imageops::rotate90(&tile));
        imageops::replace(&mut board, &tile, to_x.into(), to_y.into());
    }
    board
}

pub(crate) fn screenshot(picture: &RgbImage, board: &Board, border: u32) -> RgbImage {
    let tile = |&tile: &u16| Some((usize::from(tile).checked_sub(1)?, 0));
    laid_out(picture, board.size(), border, &board.tiles().iter().map(tile).collect::<Vec<_>>())
}

pub(crate) fn shuffled(size: &str) -> Board {
    Shuffles::new(size.parse().unwrap(), 7).draw()
}

pub(crate) fn read(picture: &RgbImage, clues: Clues) -> Found {
    read_sliding(picture, None, clues, &Cancel::default()).unwrap()
}

fn of_size(size: Size) -> Clues {
    Clues { size: Some(size), ..Clues::default() }
}

/// Among bars and buttons.
pub(crate) fn on_a_screen(board: &RgbImage) -> RgbImage {
    let mut screen =
        RgbImage::from_fn(board.width() + 260, board.height() + 150, |x, y| match (x % 70, y) {
            (_, ..40) => Rgb([30, 60, 140]),
            (8.., 60..90) => Rgb([200, 200, 205]),
            _ => Rgb([240; 3]),
        });
    imageops::replace(&mut screen, board, 25, 110);
    screen
}

fn quad(corners: [[f32; 2]; 4]) -> Quad {
    (0..4).fold(Quad::WHOLE, |quad, corner| quad.with_corner(corner, corners[corner]).unwrap())
}

/// At an angle, and where it is.
fn photographed(board: &RgbImage) -> (RgbImage, Quad) {
    let place = quad([[0.22, 0.15], [0.8, 0.2], [0.88, 0.86], [0.12, 0.8]]);
    let photo = RgbImage::from_fn(800, 600, |x, y| {
        let [across, down] = place.on_board([(x as f32 + 0.5) / 800.0, (y as f32 + 0.5) / 600.0]);
        imageops::sample_bilinear(board, across, down).unwrap_or(Rgb([190, 170, 140]))
    });
    (photo, place)
}

pub(crate) fn harbour() -> RgbImage {
    Picture::built_in(Scene::Harbour).render(480, 480)
}

/// Of 4×4 cells, whose seams are all white.
fn spots() -> RgbImage {
    RgbImage::from_fn(400, 400, |x, y| {
        let (cell, off) =
            (y / 100 * 4 + x / 100, (x % 100).abs_diff(50).pow(2) + (y % 100).abs_diff(50).pow(2));
        Rgb(if off < 1200 {
            [cell % 3, cell / 3 % 3, cell / 9 * 2].map(|it| 100 * it as u8)
        } else {
            [250; 3]
        })
    })
}
