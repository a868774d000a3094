//! The hand at the mouse, or on a touchscreen.

use super::{Gesture, Hand, Reach};
use crate::app::ui::{Grip, Touch};
use crate::jigsaw::geometry::{Point, Rect, point};

/// A press is a click until the pointer has moved this many logical pixels. A finger wobbles more.
const CLICK_SLACK: f32 = 3.0;
const TAP_SLACK: f32 = 10.0;
/// A sweep takes the pieces whose middles it passes within this share of their side.
const SWEEP_REACH: f32 = 0.62;
/// A drag within so many logical pixels of the window's edge scrolls the table.
const EDGE_ZONE: f32 = 28.0;

pub(super) struct Press {
    piece: usize,
    grip: Grip,
    /// In pixels.
    at: Point,
}

impl Hand {
    /// `at` is in pixels.
    pub(in crate::app::jigsaw) fn touch(
        &mut self,
        touch: Touch,
        grip: Grip,
        at: Point,
        reach: &mut Reach,
    ) {
        let moved = at - std::mem::replace(&mut self.pointer, at);
        self.is_pointing = reach.camera.framing().window().contains(at);
        self.press.take_if(|press| {
            let slack = if press.grip == Grip::Finger { TAP_SLACK } else { CLICK_SLACK };
            (at - press.at).length() > slack * reach.scale_factor
        });
        let is_dragging = matches!(self.gesture, Gesture::Holding { from: Some(_), .. });
        match touch {
            Touch::Press if is_dragging && grip == Grip::Turn => self.turn(reach),
            Touch::Release if is_dragging && grip == Grip::Turn => {}
            Touch::Press => self.press(grip, reach),
            Touch::Move if matches!(self.gesture, Gesture::Panning) => self.pan(moved, reach),
            Touch::Move => self.follow_pointer(reach),
            Touch::Release | Touch::Cancel => match self.press.take() {
                Some(press) if touch == Touch::Release => self.click(press, reach),
                Some(_) => self.gesture = Gesture::None,
                None => self.release(reach),
            },
        }
    }

    pub(in crate::app::jigsaw) fn stop_pointing(&mut self) {
        self.is_pointing = false;
    }

    /// Takes a group out of a tray, by its middle.
    pub(in crate::app::jigsaw) fn draw_from_tray(
        &mut self,
        piece: usize,
        at: Point,
        reach: &mut Reach,
    ) {
        reach.take_over();
        self.let_go();
        self.pointer = at;
        if reach.game.takes_moves() {
            let from = Some(reach.table().group(piece).bounds_on_table().centre());
            self.gesture = Gesture::Holding { pieces: vec![piece], from, by: Point::default() };
            self.follow_pointer(reach);
        }
    }

    /// Whether pieces go where the pointer goes.
    pub(in crate::app::jigsaw) fn is_dragging(&self) -> bool {
        matches!(self.gesture, Gesture::Holding { from: Some(_), .. } | Gesture::Sweeping { .. })
    }

    /// How hard a drag pushes against the window's edges: up to 1 each way, where there is more table.
    pub(in crate::app::jigsaw) fn push(&self, reach: &Reach) -> Point {
        let is_drawing = self.is_dragging() || matches!(self.gesture, Gesture::Selecting { .. });
        if !is_drawing || self.press.is_some() {
            return Point::default();
        }
        let framing = reach.camera.framing();
        let zone = EDGE_ZONE * reach.scale_factor;
        let depth =
            (self.pointer - framing.window().grown(-zone).clamp(self.pointer)) * zone.recip();
        let table = framing.on_screen(reach.table().bounds());
        let limited = |depth: f32, has_before: bool, has_after: bool| {
            depth.clamp(-f32::from(has_before), f32::from(has_after))
        };
        point(
            limited(depth.x, table.min.x < 0.0, table.max.x > framing.size.x),
            limited(depth.y, table.min.y < 0.0, table.max.y > framing.size.y),
        )
    }

    fn press(&mut self, grip: Grip, reach: &mut Reach) {
        self.release(reach);
        self.cursor = None;
        if !matches!(grip, Grip::Turn | Grip::Pan) {
            reach.take_over();
        }
        let from = self.pointed_at(reach);
        let piece = self.piece_under_pointer(reach).filter(|_| reach.game.takes_moves());
        let is_plain = matches!(grip, Grip::Plain | Grip::Finger);
        if is_plain && !piece.is_some_and(|piece| self.is_selected(piece, reach)) {
            self.selection.clear();
        }
        self.gesture = match (grip, piece) {
            _ if !reach.game.takes_moves() => Gesture::Panning,
            (Grip::Turn, Some(_)) if reach.table().has_rotation() => return self.turn(reach),
            (Grip::Turn | Grip::Pan, _) => Gesture::Panning,
            (_, Some(piece)) if self.is_selected(piece, reach) || (is_plain && !self.sweeps) => {
                Gesture::Holding {
                    pieces: self.with_selection(piece, reach),
                    from: Some(from),
                    by: Point::default(),
                }
            }
            (_, Some(piece)) => Gesture::Sweeping { pieces: vec![piece], last: from },
            (Grip::Plain | Grip::Finger, None) if self.sweeps => {
                Gesture::Sweeping { pieces: Vec::new(), last: from }
            }
            (Grip::Add | Grip::Finger, None) => Gesture::Panning,
            (Grip::Plain | Grip::Extend, None) => Gesture::Selecting { from },
        };
        self.press = piece.filter(|_| self.is_dragging()).map(|piece| Press {
            piece,
            grip,
            at: self.pointer,
        });
    }

    fn click(&mut self, Press { piece, grip, .. }: Press, reach: &mut Reach) {
        self.gesture = Gesture::None;
        match grip {
            Grip::Extend | Grip::Add => self.toggle_selected(piece, reach),
            Grip::Finger if reach.table().has_rotation() => self.turn(reach),
            Grip::Plain | Grip::Finger | Grip::Turn | Grip::Pan => self.selection = vec![piece],
        }
    }

    pub(super) fn follow_pointer(&mut self, reach: &Reach) {
        let at = self.pointed_at(reach);
        match &mut self.gesture {
            Gesture::Holding { pieces, from: Some(from), by } => {
                *by = reach.table().limit_shift(pieces, at - *from)
            }
            Gesture::Sweeping { pieces, last } if self.press.is_none() => {
                let table = reach.table();
                let is_passed = |&piece: &usize| {
                    table.place_of(piece).distance_to_line(*last, at)
                        < SWEEP_REACH * table.cut().unit()
                };
                let mut passed: Vec<_> = reach
                    .loose_pieces()
                    .filter(is_passed)
                    .filter(|piece| !pieces.contains(piece))
                    .collect();
                let way = |&piece: &usize| (table.place_of(piece) - *last).length();
                passed.sort_by(|a, b| way(a).total_cmp(&way(b)));
                pieces.extend(passed);
                *last = at;
            }
            Gesture::None
            | Gesture::Holding { .. }
            | Gesture::Sweeping { .. }
            | Gesture::Panning
            | Gesture::Selecting { .. } => {}
        }
    }

    /// The pointer on the table. It cannot carry pieces out of sight.
    pub(super) fn pointed_at(&self, reach: &Reach) -> Point {
        let framing = reach.camera.framing();
        framing.to_table(framing.window().clamp(self.pointer))
    }

    pub(super) fn piece_under_pointer(&self, reach: &Reach) -> Option<usize> {
        let at = self.is_pointing.then(|| self.pointed_at(reach))?;
        reach.table().piece_at(at, |group| reach.can_take(group))
    }

    pub(super) fn band(&self, reach: &Reach) -> Option<Rect> {
        let Gesture::Selecting { from } = self.gesture else { return None };
        Some(Rect::spanning(from, self.pointed_at(reach)))
    }
}
