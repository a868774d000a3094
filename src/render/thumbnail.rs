//! A game as it lies, small enough for a card.

use image::{Rgb, RgbImage, imageops};

use super::table::{Framing, Marks, TableColours, TableScene};
use super::{pieces, tiles};
use crate::Cancel;
use crate::game::AnyPosition;
use crate::jigsaw::geometry::point;
use crate::jigsaw::table::Table;
use crate::picture::{Crop, Picture, resample};
use crate::sliding::Board;

/// A table is drawn this much larger and then reduced, since its pieces may be a few pixels each.
const OVERSAMPLING: u32 = 2;
/// Smaller tiles than this get no border, which would be most of them.
const LEAST_BORDERED: u32 = 8;

/// The most that a thumbnail takes up, in pixels, and its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mount {
    pub width: u32,
    pub height: u32,
    pub gap: Rgb<u8>,
    pub table: TableColours,
}

pub(crate) fn draw(position: &AnyPosition, picture: &Picture, mount: Mount) -> RgbImage {
    match position {
        _ if position.summary().finished => picture.render_within(mount.width, mount.height),
        AnyPosition::Sliding(position) => board(position.state().board(), picture, mount),
        AnyPosition::Jigsaw(position) => table(position.state().table(), picture, mount),
    }
}

fn board(board: &Board, picture: &Picture, mount: Mount) -> RgbImage {
    let size = board.size();
    let aspect = picture.aspect_on_grid(size.width(), size.height());
    let (width, height) =
        tiles::largest_tile(size, aspect, mount.width as f32, mount.height as f32);
    let whole = picture.render(width * size.width() as u32, height * size.height() as u32);
    let faces: Vec<_> = if width.min(height) < LEAST_BORDERED {
        tiles::cells(&whole, size).collect()
    } else {
        tiles::slice(&whole, size).collect()
    };
    let mut image = RgbImage::from_pixel(whole.width(), whole.height(), mount.gap);
    for (face, cell) in faces.iter().zip(board.cells_by_tile().into_iter().skip(1)) {
        let (column, row) = size.column_and_row(cell);
        imageops::replace(
            &mut image,
            face,
            column as i64 * i64::from(width),
            row as i64 * i64::from(height),
        );
    }
    image
}

fn table(table: &Table, picture: &Picture, mount: Mount) -> RgbImage {
    let mut image = RgbImage::new(OVERSAMPLING * mount.width, OVERSAMPLING * mount.height);
    let framing =
        Framing::fitting(table.area_in_use(), point(image.width() as f32, image.height() as f32));
    let sprites = pieces::bake_all(picture, table, framing.scale, &Cancel::default());
    let colours = TableColours { surround: mount.table.table, ..mount.table };
    let scene = TableScene {
        table,
        flights: None,
        marks: Marks::default(),
        ghost: None,
        framing,
        scale_factor: 1.0,
        colours,
    };
    for patch in scene.lay_out(|piece, _| sprites[piece].clone()).patches {
        let area = patch.area;
        let pixels = patch.pixels();
        let part = RgbImage::from_fn(area.width() as u32, area.height() as u32, |x, y| {
            let [red, green, blue, _] =
                pixels[y as usize * area.width() + x as usize].to_le_bytes();
            Rgb([red, green, blue])
        });
        imageops::replace(&mut image, &part, area.left.into(), area.top.into());
    }
    resample(&image, Crop::WHOLE, mount.width, mount.height)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;
    use crate::game::jigsaw::Jigsaw;
    use crate::game::sliding::Sliding;
    use crate::jigsaw::Cut;
    use crate::sliding::puzzle::Puzzle;

    const RED: Rgb<u8> = Rgb([255, 0, 0]);
    const BLUE: Rgb<u8> = Rgb([0, 0, 255]);
    const GREEN: Rgb<u8> = Rgb([0, 255, 0]);

    fn mount() -> Mount {
        let green = u32::from_le_bytes([0, 255, 0, 255]);
        Mount {
            width: 80,
            height: 80,
            gap: GREEN,
            table: TableColours { table: green, work_area: green, ..Default::default() },
        }
    }

    fn red_over_blue() -> Picture {
        Picture::photo(
            String::new(),
            RgbImage::from_fn(80, 80, |_, y| if y < 40 { RED } else { BLUE }),
        )
        .unwrap()
    }

    #[test]
    fn tiles_are_shown_where_they_lie() {
        let state = Sliding::new(Puzzle::entered("3 0/2 1".parse().unwrap()));
        let image = draw(&AnyPosition::Sliding(Position::new(state)), &red_over_blue(), mount());
        assert_eq!([(20, 20), (60, 20), (20, 60)].map(|at| image[at]), [BLUE, GREEN, RED]);
    }

    #[test]
    fn a_table_shows_its_pieces_around_an_empty_work_area() {
        let state = Jigsaw::new(Cut::new(2, 2, 1.0, 1).unwrap(), false, 4);
        let image = draw(&AnyPosition::Jigsaw(Position::new(state)), &red_over_blue(), mount());
        assert!(
            [RED, BLUE, GREEN].iter().all(|colour| image.pixels().any(|pixel| pixel == colour))
        );
    }
}
