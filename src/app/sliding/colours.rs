//! The colours of numbered tiles. Tiles that are solved together share one.

use slidesaw_rules::sliding::Size;
use slint::Color;

use super::stages::Stage;
use crate::store::settings::TileColours;

/// Within a half or a quarter, every second fringe is mixed with this share of the plain colour.
const PALENESS: f32 = 0.55;
const DARKENING: f32 = 0.9;

/// `tints` has the plain colour first, and then those that take turns.
pub(super) fn tint(colours: TileColours, size: Size, home: usize, tints: &[Color]) -> Color {
    let [plain, bands @ ..] = tints else { return Color::default() };
    match group(colours, size, home) {
        None => *plain,
        Some(Group { band, fringe }) => {
            plain.mix(&bands[band % bands.len()], if fringe % 2 == 1 { PALENESS } else { 0.0 })
        }
    }
}

/// Of a tile in a solve by grids. Those that the stage is not about are dark.
pub(super) fn tint_in(stage: Stage, home: usize, tints: &[Color]) -> Color {
    let [plain, bands @ ..] = tints else { return Color::default() };
    let band = match stage {
        Stage::Sort(parts) => parts.iter().position(|part| part.contains(home)),
        Stage::Solve(area) => area.place_of(home).map(|(column, row)| column.min(row)),
    };
    band.map_or_else(|| plain.darker(DARKENING), |band| bands[band % bands.len()])
}

#[derive(PartialEq)]
struct Group {
    band: usize,
    /// Within the band, where that is a part of the board.
    fringe: usize,
}

fn group(colours: TileColours, size: Size, home: usize) -> Option<Group> {
    let (column, row) = size.column_and_row(home);
    let whole = |band| Group { band, fringe: 0 };
    // Which half of a side a place is in, and its place within that.
    let halved = |place: usize, side: usize, is_halved: bool| match place.checked_sub(side / 2) {
        Some(rest) if is_halved => (1, rest),
        _ => (0, place),
    };
    let parts = |across: bool, down: bool| {
        let (right, column) = halved(column, size.width(), across);
        let (lower, row) = halved(row, size.height(), down);
        Group {
            band: if across && down { 2 * lower + right } else { lower + right },
            fringe: row.min(column),
        }
    };
    let is_wide = size.width() > size.height();
    match colours {
        TileColours::Plain => None,
        TileColours::Rows => Some(whole(row)),
        TileColours::Fringe | TileColours::Grids => Some(whole(row.min(column))),
        TileColours::SplitFringe => Some(whole(2 * row.min(column) + usize::from(row > column))),
        TileColours::Halves => Some(parts(is_wide, !is_wide)),
        TileColours::Quarters => Some(parts(true, true)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_share_a_colour_only_within_a_group() {
        use TileColours::{Fringe, Halves, Quarters, Rows, SplitFringe};
        let tints: Vec<_> = (0..8)
            .map(|index| Color::from_rgb_u8(30 * index, 255 - 4 * index * index, 0))
            .collect();
        for size in ["2x2", "5x5", "9x4", "7x20", "50x50"].map(|text| text.parse::<Size>().unwrap())
        {
            for colours in [Rows, Fringe, SplitFringe, Halves, Quarters] {
                let pairs = (0..size.cells())
                    .flat_map(|cell| size.moves_into(cell).map(move |(_, other)| [cell, other]));
                for pair in pairs {
                    let [own, other] = pair.map(|home| {
                        (group(colours, size, home), tint(colours, size, home, &tints))
                    });
                    assert_eq!(own.0 == other.0, own.1 == other.1, "{colours:?} on {size}");
                }
            }
        }
    }
}
