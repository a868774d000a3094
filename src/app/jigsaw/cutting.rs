//! Getting a jigsaw onto the table, on the worker. Until it is there, the last one stays.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::camera::Camera;
use super::play::Play;
use super::sprites::Sprites;
use super::{FIRST_PIECE_COUNT, JigsawView};
use crate::app::state::App;
use crate::app::worker::Outbox;
use crate::jigsaw::Cut;
use crate::jigsaw::game::Game;
use crate::picture::{Picture, pieces};
use crate::store::settings::View;
use crate::store::{Folders, Resumable, Saved, SavedJigsaw, default_picture};

#[derive(Clone)]
pub(super) enum Order {
    /// The stored game. An `offered` picture is cut instead, unless that game is under way.
    Resume {
        offered: Option<Picture>,
    },
    New {
        picture: Option<Picture>,
        grid: Grid,
        seed: u64,
    },
    Restart,
    Previous,
}

impl Order {
    /// A new cut keeps the picture and the grid of an unfinished order, unless it names its own.
    pub(super) fn instead_of(self, unfinished: Option<Self>) -> Self {
        let Self::New { picture, grid, seed } = self else { return self };
        let (earlier_picture, earlier_grid) = match unfinished {
            Some(Self::New { picture, grid, .. }) => (picture, grid),
            Some(Self::Resume { offered }) => (offered, Grid::AsBefore),
            _ => (None, Grid::AsBefore),
        };
        let grid = if matches!(grid, Grid::AsBefore) { earlier_grid } else { grid };
        Self::New { picture: picture.or(earlier_picture), grid, seed }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Grid {
    AsBefore,
    About(usize),
    Exactly(usize, usize),
}

enum News {
    Progress(f32),
    Ready(Box<Ready>),
    /// There was no game to restart or go back to.
    Nothing,
}

struct Ready {
    next: SavedJigsaw,
    /// What was read from the store, if nothing was on the table.
    stored: Option<Saved<SavedJigsaw>>,
    is_resumed: bool,
    sprites: Sprites,
}

/// All that the worker needs.
struct Workshop {
    folders: Folders,
    on_table: Option<Saved<SavedJigsaw>>,
    default_picture: Picture,
    rotation: bool,
    stage: (u32, u32),
}

impl JigsawView {
    pub(super) fn start_cutting(&mut self) {
        let Some(stage) = self.context.stage() else { return };
        let Some(order) = self.order.clone().filter(|_| !self.cutting.is_pending()) else { return };
        let workshop = Workshop {
            folders: self.context.store.folders.clone(),
            on_table: self.play.as_ref().map(|play| play.saved.clone()),
            default_picture: self.default_picture.clone(),
            rotation: self.context.settings.borrow().rotation,
            stage,
        };
        self.share_cut = 0.0;
        self.cutting = self.context.worker.stream(
            move |outbox| {
                let ready = workshop.fulfil(order, outbox);
                outbox.send(ready.map_or(News::Nothing, |ready| News::Ready(Box::new(ready))));
            },
            |app: &mut App, news| match news {
                News::Progress(share) => app.jigsaw.share_cut = share,
                News::Ready(ready) => app.jigsaw.lay_out(*ready),
                News::Nothing => app.jigsaw.order = None,
            },
        );
    }

    fn lay_out(&mut self, Ready { next, stored, is_resumed, sprites }: Ready) {
        let order = self.order.take();
        self.at_table(Play::leave);
        let mut saved = self
            .play
            .take()
            .map(|play| play.saved)
            .or(stored)
            .unwrap_or_else(|| Saved::new(next.clone()));
        let is_kept = match order {
            _ if is_resumed => {
                saved.current = next;
                false
            }
            Some(Order::Previous) => saved.go_back(next),
            _ => saved.replace(next),
        };
        // The offers would act on whichever view is showing.
        if self.context.settings.borrow().view == View::Jigsaw {
            self.context.offer_way_back(is_kept);
            if let Some(Order::Resume { offered: Some(picture) }) = order
                && picture != saved.current.picture
            {
                self.offer_new_cut();
            }
        }
        self.play = Some(Play::new(self.context.clone(), saved, sprites));
    }
}

impl Workshop {
    fn fulfil(self, order: Order, outbox: &Outbox<News>) -> Option<Ready> {
        let stored =
            if self.on_table.is_none() { self.folders.read_game::<SavedJigsaw>() } else { None };
        let last = self.on_table.as_ref().or(stored.as_ref());
        let current = last.map(|saved| &saved.current);
        let resumed = match &order {
            Order::Resume { offered } => {
                current.filter(|game| offered.is_none() || game.is_under_way())
            }
            _ => None,
        };
        let mut next = match (&order, resumed, current) {
            (_, Some(resumed), _) => resumed.clone(),
            (Order::Restart, _, Some(current)) => {
                SavedJigsaw { game: current.game.restarted(), view: None, ..current.clone() }
            }
            (Order::Previous, ..) => last?.previous.last()?.clone(),
            (Order::New { picture, grid, seed }, ..) => {
                self.cut(current, picture.as_ref(), *grid, *seed)?
            }
            (Order::Resume { offered }, ..) => {
                self.cut(current, offered.as_ref(), Grid::AsBefore, rand::random())?
            }
            (Order::Restart, ..) => return None,
        };
        if !self.folders.load_pixels(&next.picture) {
            next.picture = default_picture();
        }

        let table = next.game.table();
        let (count, baked) = (table.cut().pieces().len(), AtomicUsize::new(0));
        let wanted: Vec<_> =
            (0..count).map(|piece| (piece, table.group(piece).pose.turns)).collect();
        let scale = Camera::new(table, None, self.stage).scale();
        let report = || {
            let done = baked.fetch_add(1, Ordering::Relaxed);
            if done.is_multiple_of(count.div_ceil(10)) {
                outbox.send(News::Progress(done as f32 / count as f32));
            }
        };
        let base: Vec<Arc<_>> =
            pieces::bake(&next.picture, table.cut(), scale, &wanted, &outbox.cancel, &report)
                .into_iter()
                .map(|(_, sprite)| sprite)
                .collect();
        let (sprites, is_resumed) = (Sprites::new(base), resumed.is_some());
        (!outbox.cancel.is_cancelled()).then_some(Ready { next, stored, is_resumed, sprites })
    }

    fn cut(
        &self,
        current: Option<&SavedJigsaw>,
        picture: Option<&Picture>,
        grid: Grid,
        seed: u64,
    ) -> Option<SavedJigsaw> {
        let same_cut =
            current.filter(|_| picture.is_none()).map(|current| current.game.table().cut());
        let picture = picture
            .or(current.map(|current| &current.picture))
            .unwrap_or(&self.default_picture)
            .clone();
        let asked_for = match grid {
            Grid::AsBefore => current.map_or(FIRST_PIECE_COUNT, |current| current.asked_for),
            Grid::About(count) => count,
            Grid::Exactly(columns, rows) => columns * rows,
        };
        let (columns, rows) = match (grid, same_cut) {
            (Grid::Exactly(columns, rows), _) => (columns, rows),
            (Grid::AsBefore, Some(cut)) => (cut.columns(), cut.rows()),
            _ => Cut::grid_for(asked_for, picture.aspect()),
        };
        let cut = Cut::new(columns, rows, picture.aspect_on_grid(columns, rows), seed).ok()?;
        Some(SavedJigsaw {
            game: Game::new(cut, self.rotation),
            picture,
            asked_for,
            view: None,
            edges_only: false,
        })
    }
}
