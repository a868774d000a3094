//! The tiles' bitmaps, which are made on the worker.

use image::{Rgb, RgbImage};

use crate::app::context::{Bitmap, bitmap};
use crate::picture::{Picture, digits, tiles};
use crate::sliding::Size;

/// Slint visits every element at every frame. With more cells than this it is too slow to give
/// each tile a text, so the numbers are printed on the faces.
pub(super) const MOST_CELLS_WITH_TEXT: usize = 1000;

/// Faces to be made, of so many pixels each.
#[derive(Clone, PartialEq)]
pub(super) struct Order {
    pub look: Look,
    pub size: Size,
    pub tile: (u32, u32),
    /// Of printed numbers on a tint, and behind them on a picture.
    pub dark: Rgb<u8>,
    /// Of printed numbers on a picture.
    pub light: Rgb<u8>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Look {
    Picture {
        picture: Picture,
        /// Whether to print every number, and not just those of tiles that look alike.
        prints_all: bool,
    },
    /// A colour for each tile.
    Tints(Vec<Rgb<u8>>),
}

pub(super) struct Faces {
    pub whole: Bitmap,
    /// Each with whether it looks like another.
    pub faces: Vec<(Bitmap, bool)>,
}

impl Order {
    pub(super) fn make(&self) -> Faces {
        let (size, (across, down)) = (self.size, self.tile);
        let (width, height) = (across * size.width() as u32, down * size.height() as u32);
        let (whole, look_alikes) = match &self.look {
            Look::Picture { picture, .. } => {
                let whole = picture.render(width, height);
                let look_alikes = tiles::look_alikes(&whole, size);
                (whole, look_alikes)
            }
            Look::Tints(tints) => {
                let cell = |x, y| (y / down) as usize * size.width() + (x / across) as usize;
                let tint = |x, y| tints.get(cell(x, y)).copied().unwrap_or(self.dark);
                (RgbImage::from_fn(width, height, tint), vec![false; tints.len()])
            }
        };
        let faces = (1..).zip(tiles::slice(&whole, size)).zip(look_alikes);
        let finish = |((number, mut face), look_alike)| {
            self.print(&mut face, number, look_alike);
            (bitmap(&face), look_alike)
        };
        Faces { faces: faces.map(finish).collect(), whole: bitmap(&whole) }
    }

    fn print(&self, face: &mut RgbImage, number: u16, look_alike: bool) {
        match &self.look {
            _ if self.size.cells() <= MOST_CELLS_WITH_TEXT => {}
            Look::Tints(tints) => {
                digits::print(face, number, 1.0, self.dark, tints[usize::from(number) - 1]);
            }
            Look::Picture { prints_all, .. } if *prints_all || look_alike => {
                digits::print(face, number, 0.7, self.light, self.dark);
            }
            Look::Picture { .. } => {}
        }
    }
}
