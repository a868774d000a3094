//! The model of tiles that the window shows.

use std::rc::Rc;

use image::Rgb;
use slint::{Color, ComponentHandle, Image, Model, VecModel};

use super::SlidingView;
use super::faces::{Faces, Look, MOST_CELLS_WITH_TEXT, Order};
use crate::app::context::Context;
use crate::app::ui;
use crate::app::worker::Job;

use crate::sliding::Size;
use crate::sliding::puzzle::{Origin, Puzzle};
use crate::store::default_picture;
use crate::store::settings::TileColours;

/// Around the board, in logical pixels.
const MARGIN: f32 = 14.0;
/// The colours in `Theme.tints` after the plain one.
const TINTS: usize = 7;

pub(super) struct Tiles {
    model: Rc<VecModel<ui::Tile>>,
    /// What the rows were built for: the size, whether lettered, and the colours.
    built_for: Option<(Size, bool, TileColours)>,
    /// The column, row and `dragged` of each row, so that only changes are sent.
    places: Vec<(f32, f32, bool)>,
    ordered: Option<Order>,
    slicing: Job,
}

impl Tiles {
    pub(super) fn new(context: &Context) -> Self {
        let model = Rc::new(VecModel::default());
        context.ui::<ui::Sliding>().set_tiles(model.clone().into());
        Self { model, built_for: None, places: Vec::new(), ordered: None, slicing: Job::default() }
    }

    fn update(&self, index: usize, change: impl FnOnce(&mut ui::Tile)) {
        if let Some(mut tile) = self.model.row_data(index) {
            change(&mut tile);
            self.model.set_row_data(index, tile);
        }
    }
}

impl SlidingView {
    pub(super) fn draw_tiles(&mut self) {
        let context = self.context.clone();
        let (view, settings) = (context.ui::<ui::Sliding>(), context.settings.borrow());
        let puzzle = self.shown().0;
        let (size, is_plain) =
            (puzzle.size(), settings.numbers_only || matches!(puzzle.origin, Origin::Classic(_)));
        let colours = if puzzle.is_lettered() { TileColours::Plain } else { settings.tile_colours };
        context.shell().set_numbers_only(settings.numbers_only);
        context.shell().set_show_numbers(settings.show_numbers);
        view.set_plain(is_plain);
        view.set_columns(size.width() as i32);
        view.set_rows(size.height() as i32);

        let (places, wanted) = (self.places(), Some((size, puzzle.is_lettered(), colours)));
        if self.tiles.built_for != wanted {
            self.tiles.model.set_vec(new_rows(puzzle, colours, &places));
            self.tiles = Tiles {
                model: self.tiles.model.clone(),
                built_for: wanted,
                places,
                ordered: None,
                slicing: Job::default(),
            };
        } else {
            for (index, &place) in places
                .iter()
                .enumerate()
                .filter(|&(index, place)| *place != self.tiles.places[index])
            {
                self.tiles.update(index, |tile| (tile.x, tile.y, tile.dragged) = place);
            }
            self.tiles.places = places;
        }

        let Some(stage) = context.stage() else { return };
        let scale = context.window.window().scale_factor();
        let aspect = if is_plain {
            size.width() as f32 / size.height() as f32
        } else {
            self.picture().aspect_on_grid(size.width(), size.height())
        };
        let tile = tile_pixels(size, aspect, stage, MARGIN * scale);
        view.set_tile_width(tile.0 as f32 / scale);
        view.set_tile_height(tile.1 as f32 / scale);
        let is_printed = size.cells() > MOST_CELLS_WITH_TEXT;
        view.set_printed(is_printed);
        let theme = context.ui::<ui::Theme>();
        let look = if !is_plain {
            let prints_all = is_printed && settings.show_numbers;
            Look::Picture { picture: self.picture().clone(), prints_all }
        } else if is_printed {
            let tints: Vec<_> = theme.get_tints().iter().map(rgb).collect();
            Look::Tints(
                (0..size.cells() - 1).map(|home| tints[tint(size, home, colours)]).collect(),
            )
        } else {
            return;
        };
        let (dark, light) = (rgb(theme.get_on_tile()), rgb(theme.get_on_tray()));
        self.order_faces(Order { look, size, tile, dark, light });
    }

    /// Where each tile from 1 is drawn.
    fn places(&self) -> Vec<(f32, f32, bool)> {
        let board = self.shown().1;
        let size = board.size();
        let place = |cell| size.column_and_row(cell);
        let mut places: Vec<_> = board
            .cells_by_tile()
            .into_iter()
            .skip(1)
            .map(place)
            .map(|(x, y)| (x as f32, y as f32, false))
            .collect();
        if let Some(drag) = self.passing.drag.as_ref().filter(|drag| drag.along > 0.0) {
            let (x, y) = drag.slide.direction.offset();
            let line = std::iter::successors(Some(board.gap()), |&cell| {
                size.source(cell, drag.slide.direction)
            });
            for cell in line.skip(1).take(drag.slide.tiles) {
                let place = &mut places[usize::from(board.tiles()[cell]) - 1];
                *place = (place.0 + x as f32 * drag.along, place.1 + y as f32 * drag.along, true);
            }
        }
        places
    }

    /// One slicing runs at a time. During a resize, the old faces are stretched until it is done.
    fn order_faces(&mut self, order: Order) {
        if self.tiles.slicing.is_pending() || self.tiles.ordered.as_ref() == Some(&order) {
            return;
        }
        self.tiles.ordered = Some(order.clone());
        let folders = self.context.store.folders.clone();
        let slice = move |_: &_| match &order.look {
            Look::Picture { picture, .. } if !folders.load_pixels(picture) => Err(picture.clone()),
            _ => Ok(order.make()),
        };
        self.tiles.slicing = self.context.worker.run(slice, |app, faces| match faces {
            Ok(faces) => app.sliding.wear(faces),
            Err(lost) if lost == *app.sliding.picture() => {
                app.sliding.change_picture(default_picture())
            }
            Err(_) => {}
        });
    }

    fn wear(&self, Faces { whole, faces }: Faces) {
        self.context.ui::<ui::Sliding>().set_whole(Image::from_rgb8(whole));
        for (index, (face, look_alike)) in faces.into_iter().enumerate() {
            self.tiles.update(index, |tile| {
                (tile.face, tile.look_alike) = (Image::from_rgb8(face), look_alike)
            });
        }
    }
}

fn new_rows(puzzle: &Puzzle, colours: TileColours, places: &[(f32, f32, bool)]) -> Vec<ui::Tile> {
    let row = |(home, &(x, y, dragged)): (usize, &(f32, f32, bool))| ui::Tile {
        label: puzzle.label(home as u16 + 1).into(),
        x,
        y,
        dragged,
        tint: tint(puzzle.size(), home, colours) as i32,
        ..Default::default()
    };
    places.iter().enumerate().map(row).collect()
}

/// An index into `Theme.tints`.
fn tint(size: Size, home: usize, colours: TileColours) -> usize {
    let (column, row) = size.column_and_row(home);
    match colours {
        TileColours::Plain => 0,
        TileColours::Rows => 1 + row % TINTS,
        TileColours::Fringe => 1 + row.min(column) % TINTS,
    }
}

fn rgb(colour: Color) -> Rgb<u8> {
    Rgb([colour.red(), colour.green(), colour.blue()])
}

/// The largest tile, in whole pixels, with which a board of this shape fits the stage.
fn tile_pixels(size: Size, aspect: f32, (width, height): (u32, u32), margin: f32) -> (u32, u32) {
    let height = (height as f32 - 2.0 * margin).min((width as f32 - 2.0 * margin) / aspect);
    (
        ((height * aspect) as u32 / size.width() as u32).max(2),
        (height as u32 / size.height() as u32).max(2),
    )
}
