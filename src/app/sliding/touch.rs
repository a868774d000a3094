//! Clicks, drags, hovering and keys on the board.

use super::SlidingView;
use super::assist::Show;
use crate::app::ui::Touch;
use crate::jigsaw::geometry::{Point, point};
use crate::sliding::{Direction, Slide};

/// A press that strays less than this, in cells, is a click.
const CLICK_SLACK: f32 = 0.12;
/// So is any press that is shorter than this, in seconds: fast players click on the move.
const QUICK: f64 = 0.25;
/// A drag that is released this far along, in cells, completes its slide.
const TIPPING_POINT: f32 = 0.4;

/// Tiles under a pressed pointer.
pub(super) struct Drag {
    pub slide: Slide,
    /// How far they have followed it, from 0 to 1.
    pub along: f32,
    from: Point,
    since: f64,
    has_strayed: bool,
}

impl SlidingView {
    /// `at` is in cells.
    pub(in crate::app) fn touch(&mut self, touch: Touch, at: Point) {
        match (touch, &mut self.passing.drag) {
            (Touch::Press, _) => {
                self.take_over();
                let since = self.context.now();
                self.passing.drag = self.slide_at(at).map(|slide| Drag {
                    slide,
                    along: 0.0,
                    from: at,
                    since,
                    has_strayed: false,
                });
            }
            (Touch::Move, Some(drag)) => {
                let ((x, y), moved) = (drag.slide.direction.offset(), at - drag.from);
                drag.along = (moved.x * x as f32 + moved.y * y as f32).clamp(0.0, 1.0);
                drag.has_strayed |= moved.length() > CLICK_SLACK;
            }
            (Touch::Move, None) if self.context.settings.borrow().hover => {
                self.slide(self.slide_at(at))
            }
            (Touch::Release, Some(drag)) => {
                let completes = !drag.has_strayed
                    || drag.along >= TIPPING_POINT
                    || self.context.now() - drag.since < QUICK;
                let slide = self.passing.drag.take().map(|drag| drag.slide);
                self.slide(slide.filter(|_| completes));
            }
            _ => self.passing.drag = None,
        }
    }

    /// What a screen reader does instead of clicking.
    pub(in crate::app) fn activate(&mut self, tile: usize) {
        self.take_over();
        let cell = self.game().board().cells_by_tile().get(tile).copied();
        self.slide(cell.and_then(|cell| self.slide_from(cell)));
    }

    pub(in crate::app) fn push(&mut self, direction: usize) {
        self.take_over();
        self.slide(Direction::ALL.get(direction).map(|&direction| Slide::single(direction)));
    }

    /// Touching a tile ends Auto Solve.
    fn take_over(&mut self) {
        if !matches!(self.passing.show, Show::Replay { .. }) {
            self.end_show();
        }
    }

    fn slide_at(&self, at: Point) -> Option<Slide> {
        let size = self.game().board().size();
        let corner = point(size.width() as f32, size.height() as f32);
        let is_inside = (0.0..corner.x).contains(&at.x) && (0.0..corner.y).contains(&at.y);
        is_inside.then(|| self.slide_from(at.y as usize * size.width() + at.x as usize))?
    }

    fn slide_from(&self, cell: usize) -> Option<Slide> {
        let slide = self.game().board().slide_from(cell).filter(|_| self.takes_moves())?;
        (slide.tiles == 1 || self.context.settings.borrow().row_slides).then_some(slide)
    }

    fn takes_moves(&self) -> bool {
        matches!(self.passing.show, Show::Game) && self.game().progress.takes_moves()
    }

    fn slide(&mut self, slide: Option<Slide>) {
        if let Some(slide) = slide
            && self.takes_moves()
            && self.game_mut().slide(slide)
        {
            self.moved(Some(slide));
        }
    }
}
