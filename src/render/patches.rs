//! A view as a grid of opaque patches. The window is slow with thousands of images, and a patch
//! needs composing again only when what lies on it has changed.

use image::{Rgb, RgbImage};

use super::area::Area;
use super::cloth::rgb;
use super::compose::{Stamp, compose};

const SIDE: i32 = 192;

/// The grid is fixed to the table and not to the window, so that panning composes only the patches
/// that come into sight.
pub(crate) struct Patches {
    /// Where the window is, in pixels from the board's corner.
    pub window: Area,
    pub all: Vec<Patch>,
}

/// Equal patches compose to equal pixels.
#[derive(PartialEq)]
pub(crate) struct Patch {
    pub area: Area,
    fills: Vec<(Area, u32)>,
    stamps: Vec<Stamp>,
}

impl Patch {
    /// Premultiplied and opaque, with red in the lowest byte.
    pub(crate) fn pixels(&self) -> Vec<u32> {
        compose(self.area, &self.fills, &self.stamps)
    }
}

impl Patches {
    /// All the pixels of the patches that `window` reaches into.
    pub(super) fn extent(window: Area) -> Area {
        let down = |at: i32| at.div_euclid(SIDE) * SIDE;
        Area {
            left: down(window.left),
            top: down(window.top),
            right: down(window.right + SIDE - 1),
            bottom: down(window.bottom + SIDE - 1),
        }
    }

    /// The patches of `extent`, with the fills and then the stamps, each over those before.
    pub(super) fn new(
        window: Area,
        extent: Area,
        fills: &[(Area, u32)],
        stamps: Vec<Stamp>,
    ) -> Self {
        let grid = cells_under(extent);
        let patch = |(column, row): (i32, i32)| {
            let area = Area { left: 0, top: 0, right: SIDE, bottom: SIDE }
                .shifted(column * SIDE, row * SIDE)
                .within(extent)?;
            let fills =
                fills.iter().filter_map(|&(fill, colour)| Some((fill.within(area)?, colour)));
            Some(Patch { area, fills: fills.collect(), stamps: Vec::new() })
        };
        let mut all: Vec<_> = grid.pixels().filter_map(patch).collect();
        for stamp in stamps {
            for (column, row) in
                stamp.reach().within(extent).map(cells_under).into_iter().flat_map(Area::pixels)
            {
                all[grid.index(column, row)].stamps.push(stamp.clone());
            }
        }
        Self { window, all }
    }

    /// What the window shows.
    pub(crate) fn to_image(&self) -> RgbImage {
        let Area { left, top, .. } = self.window;
        let mut image = RgbImage::new(self.window.width() as u32, self.window.height() as u32);
        for patch in &self.all {
            let pixels = patch.pixels();
            for (x, y) in patch.area.within(self.window).into_iter().flat_map(Area::pixels) {
                image[((x - left) as u32, (y - top) as u32)] =
                    Rgb(rgb(pixels[patch.area.index(x, y)]));
            }
        }
        image
    }
}

/// The columns and rows of the patches that an area reaches into.
fn cells_under(area: Area) -> Area {
    let Area { left, top, right, bottom } = Patches::extent(area);
    Area { left: left / SIDE, top: top / SIDE, right: right / SIDE, bottom: bottom / SIDE }
}
