//! The table as a grid of bitmaps, each composed again only when what lies on it has changed.

use std::rc::Rc;
use std::sync::LazyLock;

use rayon::prelude::*;
use slint::{Color, ComponentHandle, Image, Model, Rgb8Pixel, VecModel};

use super::hand::Gesture;
use super::play::Play;
use crate::app::context::Bitmap;
use crate::app::ui;
use crate::jigsaw::geometry::{Point, Rect};
use crate::jigsaw::table::Group;
use crate::picture::compose::{Area, Halo, Stamp, compose};

const PATCH: i32 = 192;
/// Pieces this many pixels outside the window are sharpened too, ready for panning.
const LOOKAHEAD: f32 = 64.0;

/// Frames have threads of their own, so that they never queue behind baking.
static FRAME_POOL: LazyLock<Option<rayon::ThreadPool>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());

#[derive(Default)]
pub(super) struct Canvas {
    model: Rc<VecModel<ui::Patch>>,
    patches: Vec<Patch>,
    /// When a patch last changed.
    painted_at: f64,
}

#[derive(PartialEq)]
struct Patch {
    area: Area,
    fills: Vec<(Area, u32)>,
    stamps: Vec<Stamp>,
}

/// Which groups lie above which, whatever their size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Laid,
    Resting,
    Lifted,
}

/// Where a group is drawn.
struct Shown<'a> {
    group: &'a Group,
    level: Level,
    origin: Point,
    turns: f32,
    resting_turns: u8,
}

impl Play {
    /// Says whether to paint again at the next frame.
    pub(super) fn paint(&mut self) -> bool {
        let now = self.context.now();
        // Several events can arrive between two frames, and only the last needs painting.
        if self.canvas.painted_at == now && !self.canvas.patches.is_empty() {
            return true;
        }
        let (stamps, visible) = self.stamps();
        let patches = self.patches(stamps);
        if self.canvas.show(patches) {
            self.canvas.painted_at = now;
        }
        self.context.ui::<ui::Jigsaw>().set_patches(self.canvas.model.clone().into());
        self.sharpen(&visible)
    }

    /// The groups, bottom first.
    fn shown_groups(&self) -> Vec<Shown<'_>> {
        let table = self.table();
        let mut carried = vec![None; table.cut().pieces().len()];
        if let Gesture::Holding { pieces, by, .. } = &self.hand.gesture {
            pieces.iter().for_each(|&piece| carried[table.group(piece).leader()] = Some(*by));
        }
        let show = |group| match self.flights.as_ref().map(|flights| flights.of(group)) {
            Some(flight) => {
                let level = [Level::Resting, Level::Lifted, Level::Laid]
                    [usize::from(flight.share > 0.0) + usize::from(flight.share == 1.0)];
                Shown {
                    group,
                    level,
                    origin: flight.origin,
                    turns: flight.turns,
                    resting_turns: flight.resting_turns,
                }
            }
            None => {
                let (by, pose) = (carried[group.leader()], group.pose);
                let level = if by.is_some() { Level::Lifted } else { Level::Resting };
                Shown {
                    group,
                    level,
                    origin: pose.shift + by.unwrap_or_default(),
                    turns: pose.turns.into(),
                    resting_turns: pose.turns,
                }
            }
        };
        let mut shown: Vec<_> =
            table.groups().iter().filter(|group| self.shows(group)).map(show).collect();
        shown.sort_by_key(|shown| shown.level);
        shown
    }

    /// All that is in the window, and the pieces and turns that should be sharp; both bottom first.
    fn stamps(&self) -> (Vec<Stamp>, Vec<(usize, u8)>) {
        let (table, scale, theme) =
            (self.table(), self.camera.scale(), self.context.ui::<ui::Theme>());
        let pixel = self.context.window.window().scale_factor();
        let radius = ((table.cut().unit() * scale / 20.0).clamp(1.0, 3.0 * pixel)) as i32;
        let shadow =
            Halo { colour: packed(theme.get_scrim()), radius, offset: radius + 1, gain: 1 };
        let glow = |colour| Halo {
            colour: packed(colour),
            radius: (2.5 * pixel) as i32,
            offset: 0,
            gain: 5,
        };
        let (selected, mut hinted) = (glow(theme.get_accent()), glow(theme.get_pointer()));
        // Among thousands of specks, a thin glow would be lost.
        if table.cut().unit() * scale < 32.0 * pixel {
            (hinted.radius, hinted.gain) = (4 * hinted.radius, 16);
        }
        let mut is_selected = vec![false; table.cut().pieces().len()];
        self.hand
            .selection
            .iter()
            .chain(&self.hand.cursor)
            .for_each(|&piece| is_selected[table.group(piece).leader()] = true);

        let (mut stamps, mut on_top, mut visible) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(ghost) =
            self.sprites.ghost.as_ref().filter(|_| self.context.settings.borrow().ghost)
        {
            stamps.push(Stamp::new(
                ghost.clone(),
                self.camera.to_screen(Point::default()),
                0.0,
                scale,
                None,
            ));
        }
        let window = Area::covering(self.camera.stage().grown(LOOKAHEAD));
        for Shown { group, level, origin, turns, resting_turns } in self.shown_groups() {
            let origin = self.camera.to_screen(origin);
            for &piece in &group.pieces {
                let is_hinted = level != Level::Lifted
                    && self.hint.is_some_and(|pieces| pieces.contains(&piece));
                let halo = match level {
                    Level::Lifted if self.flights.is_some() => None,
                    Level::Lifted => Some(shadow),
                    _ if is_hinted => Some(hinted),
                    _ => is_selected[group.leader()].then_some(selected),
                };
                let mut stamp = Stamp::new(
                    self.sprites.best(piece, resting_turns, scale).clone(),
                    origin,
                    turns,
                    scale,
                    halo,
                );
                // A piece is scaled or turned only in passing, and dense screens hide the steps.
                stamp.is_rough = pixel >= 2.0;
                if stamp.reach().within(window).is_some() {
                    visible.push((piece, resting_turns));
                    // Within its group a hinted piece comes last, or its neighbours would hide the glow.
                    if is_hinted { &mut on_top } else { &mut stamps }.push(stamp);
                }
            }
            stamps.append(&mut on_top);
        }
        (stamps, visible)
    }

    fn patches(&self, stamps: Vec<Stamp>) -> Vec<Patch> {
        let (theme, window) =
            (self.context.ui::<ui::Theme>(), Area::covering(self.camera.stage().grown(0.5)));
        let window = Area { left: 0, top: 0, ..window };
        let on_screen = |area: Rect| Area::covering(self.camera.on_screen(area));
        let fills = [
            (window, packed(theme.get_surround())),
            (on_screen(self.table().bounds()), packed(theme.get_table())),
            (on_screen(self.table().cut().frame()), packed(theme.get_work_area())),
        ];
        let cells = |area: Area| {
            let columns = area.left / PATCH..=(area.right - 1) / PATCH;
            (area.top / PATCH..=(area.bottom - 1) / PATCH)
                .flat_map(move |row| columns.clone().map(move |column| (column, row)))
        };
        let patch = |(column, row): (i32, i32)| {
            let (left, top) = (column * PATCH, row * PATCH);
            let area =
                Area { left, top, right: left + PATCH, bottom: top + PATCH }.within(window)?;
            let fills = fills
                .iter()
                .filter_map(|&(fill, colour)| Some((fill.within(area)?, colour)))
                .collect();
            Some(Patch { area, fills, stamps: Vec::new() })
        };
        let mut patches: Vec<_> = cells(window).filter_map(patch).collect();
        let columns = (window.right - 1) / PATCH + 1;
        for stamp in stamps {
            for (column, row) in stamp.reach().within(window).into_iter().flat_map(cells) {
                patches[(row * columns + column) as usize].stamps.push(stamp.clone());
            }
        }
        patches
    }
}

impl Canvas {
    /// Says whether anything changed.
    fn show(&mut self, patches: Vec<Patch>) -> bool {
        if patches.len() != self.patches.len() {
            self.model.set_vec(vec![ui::Patch::default(); patches.len()]);
            self.patches.clear();
        }
        let changed: Vec<_> = patches
            .iter()
            .enumerate()
            .filter(|&(index, patch)| self.patches.get(index) != Some(patch))
            .collect();
        let render_all = || changed.par_iter().map(|(_, patch)| patch.render()).collect();
        let bitmaps: Vec<_> = match &*FRAME_POOL {
            Some(pool) if changed.len() > 1 => pool.install(render_all),
            _ => changed.iter().map(|(_, patch)| patch.render()).collect(),
        };
        for (&(index, patch), bitmap) in changed.iter().zip(bitmaps) {
            self.model.set_row_data(
                index,
                ui::Patch {
                    x: patch.area.left,
                    y: patch.area.top,
                    image: Image::from_rgb8(bitmap),
                },
            );
        }
        let has_changed = !changed.is_empty();
        self.patches = patches;
        has_changed
    }
}

impl Patch {
    fn render(&self) -> Bitmap {
        let mut bitmap = Bitmap::new(self.area.width() as u32, self.area.height() as u32);
        for (target, pixel) in
            bitmap.make_mut_slice().iter_mut().zip(compose(self.area, &self.fills, &self.stamps))
        {
            let [r, g, b, _] = pixel.to_le_bytes();
            *target = Rgb8Pixel { r, g, b };
        }
        bitmap
    }
}

/// As a sprite's pixel.
fn packed(colour: Color) -> u32 {
    let share = |channel: u8| (u16::from(channel) * u16::from(colour.alpha()) / 255) as u8;
    u32::from_le_bytes([
        share(colour.red()),
        share(colour.green()),
        share(colour.blue()),
        colour.alpha(),
    ])
}
