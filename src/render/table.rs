//! The jigsaw table, as a grid of opaque patches. The window is slow with thousands of images, and
//! a patch needs composing again only when what lies on it has changed.

use std::sync::Arc;

use super::compose::{Area, Halo, Sprite, Stamp, compose};
use crate::game::jigsaw::{Flights, Hint, Stage};
use crate::jigsaw::geometry::{Point, Rect};
use crate::jigsaw::table::{Group, Table};

const PATCH_SIDE: i32 = 192;
/// Pieces this many pixels outside the window count as in sight, to be sharp before a pan.
const LOOKAHEAD: f32 = 64.0;
/// A shadow is blurred over this share of a piece's side, and at most so many logical pixels.
const SHADOW_SHARE: f32 = 0.05;
const WIDEST_SHADOW: f32 = 3.0;
/// In logical pixels.
const GLOW_RADIUS: f32 = 2.5;
const GLOW_GAIN: u32 = 5;
/// Among pieces of fewer logical pixels than this, a hint needs a wider glow to be found.
const SPECK_SIDE: f32 = 32.0;
const SPECK_GLOW: i32 = 4;
const SPECK_GAIN: u32 = 16;
/// From this scale factor on, pixels are too small for rough scaling to show.
const DENSE_SCREEN: f32 = 2.0;

/// Premultiplied, as a sprite's pixels are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TableColours {
    pub surround: u32,
    pub table: u32,
    pub work_area: u32,
    pub shadow: u32,
    pub selected: u32,
    pub hinted: u32,
}

/// Which part of the table fills how many pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Framing {
    /// The point of the table in the middle.
    pub centre: Point,
    /// Pixels to the table's unit.
    pub scale: f32,
    /// In pixels.
    pub size: Point,
}

impl Framing {
    /// Shows all of `area`, with a little room around it.
    pub(crate) fn fitting(area: Rect, size: Point) -> Self {
        const FILLED: f32 = 0.97;
        Self {
            centre: area.centre(),
            scale: FILLED * (size.x / area.size().x).min(size.y / area.size().y),
            size,
        }
    }

    pub(crate) fn window(self) -> Rect {
        Rect::spanning(Point::default(), self.size)
    }

    pub(crate) fn to_screen(self, on_table: Point) -> Point {
        (on_table - self.centre) * self.scale + self.size * 0.5
    }

    pub(crate) fn to_table(self, on_screen: Point) -> Point {
        (on_screen - self.size * 0.5) * self.scale.recip() + self.centre
    }

    pub(crate) fn on_screen(self, area: Rect) -> Rect {
        Rect::spanning(self.to_screen(area.min), self.to_screen(area.max))
    }
}

/// What the player is doing with the pieces. Groups are named by any of their pieces.
#[derive(Default)]
pub(crate) struct Marks {
    pub carried: Vec<usize>,
    pub carried_by: Point,
    pub selected: Vec<usize>,
    pub hint: Option<Hint>,
    pub edges_only: bool,
}

/// All that is to be drawn.
pub(crate) struct TableScene<'a> {
    pub table: &'a Table,
    pub flights: Option<&'a Flights>,
    pub marks: Marks,
    pub ghost: Option<&'a Arc<Sprite>>,
    pub framing: Framing,
    /// Pixels to a logical pixel.
    pub scale_factor: f32,
    pub colours: TableColours,
}

/// A part of the window, and what lies on it. Equal patches compose to equal pixels.
#[derive(PartialEq)]
pub(crate) struct Patch {
    pub area: Area,
    fills: Vec<(Area, u32)>,
    stamps: Vec<Stamp>,
}

/// A scene, ready to be composed.
pub(crate) struct Layout {
    pub patches: Vec<Patch>,
    /// The pieces in sight with their turns, bottom first.
    pub in_sight: Vec<(usize, u8)>,
}

/// Which groups lie above which, whatever their size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Laid,
    Resting,
    Lifted,
}

/// Where a group is drawn.
struct Placed<'a> {
    group: &'a Group,
    level: Level,
    origin: Point,
    turns: f32,
    resting_turns: u8,
}

struct Halos {
    shadow: Halo,
    selected: Halo,
    hinted: Halo,
}

impl Patch {
    /// Premultiplied and opaque, with red in the lowest byte.
    pub(crate) fn pixels(&self) -> Vec<u32> {
        compose(self.area, &self.fills, &self.stamps)
    }
}

impl TableScene<'_> {
    /// `sprite_of` gives the best bitmap of a piece for a turn.
    pub(crate) fn lay_out(&self, sprite_of: impl Fn(usize, u8) -> Arc<Sprite>) -> Layout {
        let scale = self.framing.scale;
        let halos = self.halos();
        let is_selected = self.leaders_of(&self.marks.selected);
        let window = Area::covering(self.framing.window().grown(LOOKAHEAD));
        let corner = self.framing.to_screen(Point::default());
        let mut stamps: Vec<_> = self
            .ghost
            .iter()
            .map(|&ghost| Stamp::new(ghost.clone(), corner, 0.0, scale, None))
            .collect();
        let mut hinted_stamps = Vec::new();
        let mut in_sight = Vec::new();
        for Placed { group, level, origin, turns, resting_turns } in self.placed_groups() {
            let origin = self.framing.to_screen(origin);
            for &piece in &group.pieces {
                let is_hinted = level != Level::Lifted
                    && self
                        .marks
                        .hint
                        .is_some_and(|hint| [hint.anchor, hint.loose].contains(&piece));
                let halo = match level {
                    Level::Lifted => self.flights.is_none().then_some(halos.shadow),
                    Level::Laid | Level::Resting if is_hinted => Some(halos.hinted),
                    Level::Laid | Level::Resting => {
                        is_selected[group.leader()].then_some(halos.selected)
                    }
                };
                let mut stamp =
                    Stamp::new(sprite_of(piece, resting_turns), origin, turns, scale, halo);
                // A piece is scaled or turned only in passing.
                stamp.is_rough = self.scale_factor >= DENSE_SCREEN;
                if stamp.reach().within(window).is_some() {
                    in_sight.push((piece, resting_turns));
                    if is_hinted { &mut hinted_stamps } else { &mut stamps }.push(stamp);
                }
            }
            // Within its group a hinted piece comes last, or its neighbours would hide the glow.
            stamps.append(&mut hinted_stamps);
        }
        Layout { patches: self.patches(stamps), in_sight }
    }

    /// For each piece, whether it leads the group of one of `pieces`.
    fn leaders_of(&self, pieces: &[usize]) -> Vec<bool> {
        let mut leads = vec![false; self.table.cut().pieces().len()];
        pieces.iter().for_each(|&piece| leads[self.table.group(piece).leader()] = true);
        leads
    }

    /// Bottom first.
    fn placed_groups(&self) -> Vec<Placed<'_>> {
        let is_carried = self.leaders_of(&self.marks.carried);
        let place = |group| match self.flights.map(|flights| flights.of(group)) {
            Some(flight) => {
                let level = match flight.stage {
                    Stage::Waiting => Level::Resting,
                    Stage::InTheAir => Level::Lifted,
                    Stage::Laid => Level::Laid,
                };
                Placed {
                    group,
                    level,
                    origin: flight.origin,
                    turns: flight.turns,
                    resting_turns: flight.resting_turns,
                }
            }
            None => {
                let pose = group.pose;
                let resting = Placed {
                    group,
                    level: Level::Resting,
                    origin: pose.shift,
                    turns: pose.turns.into(),
                    resting_turns: pose.turns,
                };
                if is_carried[group.leader()] {
                    Placed {
                        level: Level::Lifted,
                        origin: pose.shift + self.marks.carried_by,
                        ..resting
                    }
                } else {
                    resting
                }
            }
        };
        let shown = self
            .table
            .groups()
            .iter()
            .filter(|group| !self.marks.edges_only || group.is_edge_or_joined());
        let mut placed: Vec<_> = shown.map(place).collect();
        placed.sort_by_key(|placed| placed.level);
        placed
    }

    fn halos(&self) -> Halos {
        let side = self.table.cut().unit() * self.framing.scale;
        let blur = (SHADOW_SHARE * side).min(WIDEST_SHADOW * self.scale_factor).max(1.0) as i32;
        let radius = (GLOW_RADIUS * self.scale_factor) as i32;
        let selected = Halo { colour: self.colours.selected, radius, offset: 0, gain: GLOW_GAIN };
        let mut hinted = Halo { colour: self.colours.hinted, ..selected };
        if side < SPECK_SIDE * self.scale_factor {
            hinted = Halo { radius: SPECK_GLOW * radius, gain: SPECK_GAIN, ..hinted };
        }
        Halos {
            shadow: Halo { colour: self.colours.shadow, radius: blur, offset: blur + 1, gain: 1 },
            selected,
            hinted,
        }
    }

    fn patches(&self, stamps: Vec<Stamp>) -> Vec<Patch> {
        // A window that ends in mid-pixel needs one more.
        let window = Area { left: 0, top: 0, ..Area::covering(self.framing.window().grown(0.5)) };
        let on_screen = |area: Rect| Area::covering(self.framing.on_screen(area));
        let fills = [
            (window, self.colours.surround),
            (on_screen(self.table.bounds()), self.colours.table),
            (on_screen(self.table.cut().frame()), self.colours.work_area),
        ];
        let patch = |(column, row): (i32, i32)| {
            let left = column * PATCH_SIDE;
            let top = row * PATCH_SIDE;
            let area = Area { left, top, right: left + PATCH_SIDE, bottom: top + PATCH_SIDE }
                .within(window)?;
            let fills = fills
                .iter()
                .filter_map(|&(fill, colour)| Some((fill.within(area)?, colour)))
                .collect();
            Some(Patch { area, fills, stamps: Vec::new() })
        };
        let mut patches: Vec<_> = patches_under(window).filter_map(patch).collect();
        let columns = (window.right - 1) / PATCH_SIDE + 1;
        for stamp in stamps {
            for (column, row) in stamp.reach().within(window).into_iter().flat_map(patches_under) {
                patches[(row * columns + column) as usize].stamps.push(stamp.clone());
            }
        }
        patches
    }
}

/// The column and row of each patch that an area reaches into.
fn patches_under(area: Area) -> impl Iterator<Item = (i32, i32)> {
    let columns = area.left / PATCH_SIDE..=(area.right - 1) / PATCH_SIDE;
    let rows = area.top / PATCH_SIDE..=(area.bottom - 1) / PATCH_SIDE;
    rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
}
