//! Which part of the table the window shows.

use crate::jigsaw::geometry::{Point, Rect, point};
use crate::jigsaw::table::Table;

pub(super) struct Camera {
    centre: Point,
    /// Pixels to the table's unit.
    scale: f32,
    /// What is kept in view as the window changes, until the player zooms or pans.
    fitted: Option<Rect>,
    is_gliding: bool,
    table: Rect,
    piece: f32,
    stage: Point,
}

impl Camera {
    /// Shows `view`, or else all pieces.
    pub(super) fn new(table: &Table, view: Option<(Point, f32)>, stage: (u32, u32)) -> Self {
        let (centre, scale) = view.unwrap_or((Point::default(), 1.0));
        let fitted = view.is_none().then(|| everything(table));
        let piece = table.cut().bounds(0).size().length();
        let mut camera = Self {
            centre,
            scale,
            fitted,
            is_gliding: false,
            table: table.bounds(),
            piece,
            stage: Point::default(),
        };
        camera.resize(stage);
        camera
    }

    pub(super) fn scale(&self) -> f32 {
        self.scale
    }

    pub(super) fn centre(&self) -> Point {
        self.centre
    }

    pub(super) fn is_gliding(&self) -> bool {
        self.is_gliding
    }

    /// What to store in order to come back here.
    pub(super) fn view(&self) -> Option<(Point, f32)> {
        self.fitted.is_none().then_some((self.centre, self.scale))
    }

    pub(super) fn stage(&self) -> Rect {
        Rect::spanning(Point::default(), self.stage)
    }

    pub(super) fn to_screen(&self, on_table: Point) -> Point {
        (on_table - self.centre) * self.scale + self.stage * 0.5
    }

    pub(super) fn to_table(&self, on_screen: Point) -> Point {
        (on_screen - self.stage * 0.5) * self.scale.recip() + self.centre
    }

    pub(super) fn on_screen(&self, area: Rect) -> Rect {
        Rect::spanning(self.to_screen(area.min), self.to_screen(area.max))
    }

    pub(super) fn resize(&mut self, (width, height): (u32, u32)) {
        self.stage = point(width as f32, height as f32);
        match self.fitted {
            Some(area) if !self.is_gliding => {
                (self.centre, self.scale) = (area.centre(), self.scale_for(area))
            }
            Some(_) => {}
            None => self.set(self.centre, self.scale),
        }
    }

    /// Glides to where `area` fills the window.
    pub(super) fn fit(&mut self, area: Rect) {
        (self.fitted, self.is_gliding) = (Some(area), true);
    }

    /// Covers `share` of what is left of a glide.
    pub(super) fn glide(&mut self, share: f32) {
        if let Some(area) = self.fitted.filter(|_| self.is_gliding) {
            let scale = self.scale_for(area);
            self.centre = self.centre.toward(area.centre(), share);
            self.scale *= (scale / self.scale).powf(share);
            self.is_gliding = (self.centre - area.centre()).length() * scale > 1.0
                || (self.scale / scale - 1.0).abs() > 0.002;
        }
    }

    /// Zooms so that what is under the pixel `at` stays there.
    pub(super) fn zoom(&mut self, factor: f32, at: Point) {
        let fixed = self.to_table(at);
        self.set(self.centre, self.scale * factor);
        self.set(self.centre + fixed - self.to_table(at), self.scale);
    }

    pub(super) fn pan(&mut self, pixels: Point) {
        self.set(self.centre - pixels * self.scale.recip(), self.scale);
    }

    /// Pans as little as it takes to have a point well in view.
    pub(super) fn reveal(&mut self, on_table: Point) {
        let at = self.to_screen(on_table);
        let inside = self
            .stage()
            .grown(-(0.36 * self.piece * self.scale).min(0.4 * self.stage.x.min(self.stage.y)))
            .clamp(at);
        if inside != at {
            self.pan(inside - at);
        }
    }

    /// The view can neither leave the table nor shrink it to a speck.
    fn set(&mut self, centre: Point, scale: f32) {
        let farthest = 0.9 * self.scale_for(self.table);
        let nearest = self.stage.x.min(self.stage.y) * 1.3 / self.piece;
        (self.centre, self.scale) = (self.table.clamp(centre), scale.min(nearest).max(farthest));
        (self.fitted, self.is_gliding) = (None, false);
    }

    fn scale_for(&self, area: Rect) -> f32 {
        0.97 * (self.stage.x / area.size().x).min(self.stage.y / area.size().y)
    }
}

/// The pieces and the work area; once they are all joined, just the picture.
pub(super) fn everything(table: &Table) -> Rect {
    let work_area = (table.groups().len() > 1).then(|| table.cut().frame());
    Rect::enclosing(table.groups().iter().map(|group| group.bounds_on_table()).chain(work_area))
}
