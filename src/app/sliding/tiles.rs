//! How the tiles look, and how large they are.

use serde::{Deserialize, Serialize};
use slidesaw_picture::Picture;
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slidesaw_rules::sliding::{Board, Size};
use slint::{Color, Image, SharedString};

use super::colours::{tint, tint_in};
use super::drag::{Drag, OnBoard};
use super::stages::Stage;
use crate::app::bitmap::Bitmap;
use crate::app::context::Context;
use crate::app::models::Rows;
use crate::app::screen::rgb;
use crate::app::ui;
use crate::jobs::Latest;
use crate::jobs::{Request, Tools};
use crate::render::faces::{Design, Look, MOST_CELLS_WITH_TEXT};
use crate::render::tiles::largest_tile;
use crate::requests::WithPixels;
use crate::store::settings::TileColours;

/// Around the board, in logical pixels.
const MARGIN: f64 = 14.0;
/// A tile is at least this many times as large as a border of more than one pixel.
const TILE_TO_BORDER: u32 = 40;
/// What Speed Solving offers, in logical pixels.
pub(in crate::app) const TILE_SIZES: [u16; 10] = [LEAST_TILE, 24, 32, 40, 48, 60, 75, 90, 120, 150];
const LEAST_TILE: u16 = 16;

#[derive(Default)]
pub(super) struct Tiles {
    set: Option<TileSet>,
    /// For each tile from 1.
    looks: Vec<TileLook>,
    whole: Image,
    is_plain: bool,
    /// What the tints are of, if not of the set's colours.
    stage: Option<Stage>,
    is_blind: bool,
    /// Of one tile, in pixels.
    width: u32,
    height: u32,
    slicing: Latest<Design, Sliced>,
    rows: Rows<ui::Tile>,
}

/// What decides the tiles' labels and tints.
#[derive(Clone, Copy, PartialEq)]
struct TileSet {
    size: Size,
    gap_home: usize,
    is_lettered: bool,
    colours: TileColours,
}

/// What the tiles show just now.
pub(super) struct Dress {
    pub is_plain: bool,
    pub stage: Option<Stage>,
    pub is_blind: bool,
}

struct TileLook {
    label: SharedString,
    tint: Color,
    face: Image,
    look_alike: bool,
}

/// Faces on their way from the worker, each with whether it looks like another.
#[derive(Serialize, Deserialize)]
struct Sliced {
    whole: Bitmap,
    faces: Vec<(Bitmap, bool)>,
}

impl Tiles {
    /// `picture` is `None` while it is being read.
    pub(super) fn update(
        &mut self,
        puzzle: &Puzzle,
        Dress { is_plain, stage, is_blind }: Dress,
        picture: Option<Picture>,
        context: &Context,
    ) {
        let Context { settings, screen, .. } = context;
        let size = puzzle.size();
        let is_lettered = puzzle.is_lettered();
        let set = TileSet {
            size,
            gap_home: puzzle.gap_home(),
            is_lettered,
            colours: if is_lettered || matches!(puzzle.origin, Origin::Lesson(_)) {
                TileColours::Plain
            } else {
                settings.tile_colours
            },
        };
        if self.set != Some(set) {
            // An empty image equals no other, so with those every tile would be redrawn at every frame.
            let clear = Image::from_rgba8(slint::SharedPixelBuffer::new(1, 1));
            let look = |(tile, home): (u16, usize)| TileLook {
                label: puzzle.label(tile).into(),
                tint: tint(set.colours, size, home, &screen.tints),
                face: clear.clone(),
                look_alike: false,
            };
            // New rows, or tiles would slide in from where those of another board were.
            *self = Self {
                set: Some(set),
                looks: (0..).zip(puzzle.goal().cells_by_tile()).skip(1).map(look).collect(),
                ..Self::default()
            };
        }
        if std::mem::replace(&mut self.stage, stage) != stage {
            for (look, home) in
                self.looks.iter_mut().zip(puzzle.goal().cells_by_tile().into_iter().skip(1))
            {
                let usual = || tint(set.colours, size, home, &screen.tints);
                look.tint = stage.map_or_else(usual, |stage| tint_in(stage, home, &screen.tints));
            }
        }
        (self.is_plain, self.is_blind) = (is_plain, is_blind);
        let Some(stage) = screen.stage.filter(|_| self.is_plain || picture.is_some()) else {
            return;
        };
        let picture = picture.filter(|_| !self.is_plain);
        let square_cells = size.width() as f32 / size.height() as f32;
        let aspect = picture
            .as_ref()
            .map_or(square_cells, |picture| picture.aspect_on_grid(size.width(), size.height()));
        let margins = 2.0 * MARGIN * screen.scale_factor;
        (self.width, self.height) = largest_tile(
            size,
            aspect,
            (stage.width - margins) as f32,
            (stage.height - margins) as f32,
        );

        if let Some(most) = settings.tile_size.filter(|_| settings.speed_solving) {
            let most = screen.pixels(most.max(LEAST_TILE).into());
            (self.width, self.height) = (self.width.min(most), self.height.min(most));
        }

        let look = match picture {
            Some(picture) => Look::Picture {
                picture: WithPixels(picture),
                prints_all: is_printed(size) && settings.show_numbers,
            },
            None if is_printed(size) => {
                Look::Tints(self.looks.iter().map(|look| rgb(look.tint).0).collect())
            }
            None => return,
        };
        let design = Design {
            look,
            size,
            gap_home: set.gap_home,
            tile_width: self.width,
            tile_height: self.height,
            // On a dense screen one pixel is too fine, unless the tiles are tiny.
            border: (screen.scale_factor as u32)
                .min(self.width.min(self.height) / TILE_TO_BORDER)
                .max(1),
            dark: rgb(screen.on_tile),
            light: rgb(screen.on_tray),
        };
        // During a resize, the old faces are stretched until new ones come.
        if let Some(sliced) =
            self.slicing.follow(design, |design| context.workers.drawing.ask(Slice { design }))
        {
            self.wear(sliced);
        }
    }

    /// The next smaller or larger size than the tiles have. `None` is as large as they fit.
    pub(super) fn next_size(&self, is_larger: bool, context: &Context) -> Option<u16> {
        let pixels = |size: &u16| context.screen.pixels((*size).into());
        match is_larger {
            true => TILE_SIZES
                .into_iter()
                .find(|it| pixels(it) > self.width && context.settings.tile_size < Some(*it))
                .filter(|_| context.settings.tile_size.is_some()),
            false => {
                TILE_SIZES.into_iter().rfind(|it| pixels(it) < self.width).or(Some(LEAST_TILE))
            }
        }
    }

    pub(super) fn are_drawn(&self) -> bool {
        self.whole.size().width > 0
    }

    /// Takes off the last picture, so that it is not seen in the place of the next.
    pub(super) fn undress(&mut self) {
        *self = Self::default();
    }

    fn wear(&mut self, Sliced { whole, faces }: Sliced) {
        self.whole = whole.into_image();
        for (look, (face, look_alike)) in self.looks.iter_mut().zip(faces) {
            look.face = face.into_image();
            look.look_alike = look_alike;
        }
    }

    pub(super) fn present(
        &self,
        board: &Board,
        drag: Option<&Drag>,
        context: &Context,
        view: &ui::Sliding,
    ) {
        let size = board.size();
        let row = |(look, cell): (&TileLook, usize)| {
            let (column, row) = size.column_and_row(cell);
            let dragged_to = drag.and_then(|drag| drag.place_of(cell));
            let place = dragged_to.unwrap_or(OnBoard { column: column as f32, row: row as f32 });
            ui::Tile {
                label: if self.is_blind { SharedString::new() } else { look.label.clone() },
                x: place.column,
                y: place.row,
                dragged: dragged_to.is_some(),
                face: look.face.clone(),
                look_alike: look.look_alike,
                tint: context
                    .screen
                    .tints
                    .first()
                    .copied()
                    .filter(|_| self.is_blind)
                    .unwrap_or(look.tint),
            }
        };
        view.set_tiles(
            self.rows
                .show(self.looks.iter().zip(board.cells_by_tile().into_iter().skip(1)).map(row)),
        );
        view.set_gap_home(self.set.map_or(0, |set| set.gap_home as i32));
        view.set_columns(size.width() as i32);
        view.set_rows(size.height() as i32);
        view.set_tile_width(self.width as f32 / context.screen.scale_factor as f32);
        view.set_tile_height(self.height as f32 / context.screen.scale_factor as f32);
        view.set_plain(self.is_plain);
        view.set_printed(is_printed(size) && !self.is_blind);
        view.set_whole(self.whole.clone());
    }
}

fn is_printed(size: Size) -> bool {
    size.cells() > MOST_CELLS_WITH_TEXT
}

/// The faces of a design.
#[derive(Serialize, Deserialize)]
struct Slice {
    design: Design,
}

impl Request for Slice {
    type Answer = Sliced;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        let made = self.design.make();
        let faces = made.faces.into_iter().map(|face| (face.pixels.into(), face.look_alike));
        reply(Sliced { whole: made.whole.into(), faces: faces.collect() });
    }
}
