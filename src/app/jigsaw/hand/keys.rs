//! The hand at the keyboard.

use super::{Gesture, Hand, Reach};
use crate::jigsaw::geometry::Point;
use crate::jigsaw::group::Group;

/// An arrow carries a piece this many snapping distances, which cannot pass over a place where it
/// would snap. With Shift it goes farther.
const SHORT_STEP: f32 = 1.35;
const LONG_STEP: f32 = 8.0;
/// In choosing the next piece, lying aside counts this many times as much as lying ahead.
const ASIDE_COST: f32 = 2.0;
/// A group is not ahead of itself, whatever the rounding.
const LEAST_AHEAD: f32 = 1e-3;

impl Hand {
    /// Carries the held piece a step, or else chooses the next piece in that direction.
    pub(in crate::app::jigsaw) fn arrow(
        &mut self,
        direction: Point,
        is_far: bool,
        reach: &mut Reach,
    ) {
        reach.take_over();
        if let Gesture::Holding { pieces, from: None, by } = &mut self.gesture {
            let step = direction * (reach.snap() * if is_far { LONG_STEP } else { SHORT_STEP });
            *by = reach.table().limit_shift(pieces, *by + step);
        } else if reach.game.takes_moves() {
            self.cursor = self.next_piece(direction, reach).or(self.cursor);
        }
        self.reveal_cursor(reach);
    }

    pub(in crate::app::jigsaw) fn take_or_drop(&mut self, reach: &mut Reach) {
        let hinted = reach.game.hint().into_iter().flat_map(|hint| [hint.loose, hint.anchor]);
        let free = hinted.clone().find(|&piece| reach.can_take(reach.table().group(piece)));
        match self.chosen().or(free) {
            _ if !matches!(self.gesture, Gesture::None) => self.release(reach),
            Some(piece) => self.take(piece, reach),
            None => self.arrow(Point::default(), false, reach),
        }
    }

    /// One from a tray appears in the middle of the window.
    pub(in crate::app::jigsaw) fn take(&mut self, piece: usize, reach: &mut Reach) {
        reach.take_over();
        if reach.game.takes_moves() {
            let group = reach.table().group(piece);
            let to_middle = reach.camera.framing().centre - group.bounds_on_table().centre();
            let by = group.tray.map_or(Point::default(), |_| to_middle);
            self.cursor = Some(piece);
            self.gesture =
                Gesture::Holding { pieces: self.with_selection(piece, reach), from: None, by };
            self.reveal_cursor(reach);
        }
    }

    /// Adds the keyboard's piece to the selection, or takes it out.
    pub(in crate::app::jigsaw) fn toggle_cursor(&mut self, reach: &Reach) {
        if let Some(piece) = self.cursor.or_else(|| self.piece_under_pointer(reach)) {
            self.toggle_selected(piece, reach);
        }
    }

    pub(super) fn cursor_place(&self, reach: &Reach) -> Option<Point> {
        let carried =
            if let Gesture::Holding { by, .. } = self.gesture { by } else { Point::default() };
        Some(reach.table().group(self.cursor?).bounds_on_table().centre() + carried)
    }

    fn reveal_cursor(&self, reach: &mut Reach) {
        if let Some(place) = self.cursor_place(reach) {
            reach.camera.reveal(place);
        }
    }

    /// The nearest piece in a direction; or with none chosen yet, the nearest to the middle.
    fn next_piece(&self, direction: Point, reach: &Reach) -> Option<usize> {
        let from = self.cursor_place(reach);
        let cost = |group: &Group| {
            let offset =
                group.bounds_on_table().centre() - from.unwrap_or(reach.camera.framing().centre);
            let ahead = offset.dot(direction);
            let aside = offset.dot(direction.turned(1));
            if from.is_none() {
                Some(offset.length())
            } else {
                (ahead > LEAST_AHEAD).then_some(ahead + ASIDE_COST * aside.abs())
            }
        };
        let costs = reach.groups().filter_map(|group| Some((cost(group)?, group.leader())));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, piece)| piece)
    }
}
