//! What the pointer and the keyboard do on the table.

use super::play::Play;
use crate::app::ui::{self, Grip, Phrase, Touch};
use crate::jigsaw::geometry::{Point, Rect};
use crate::jigsaw::table::Group;

/// One notch of the wheel.
const ZOOM_STEP: f32 = 1.15;

#[derive(Default)]
pub(super) struct Hand {
    pub gesture: Gesture,
    /// A piece of each selected group.
    pub selection: Vec<usize>,
    /// The piece that the keyboard has chosen.
    pub cursor: Option<usize>,
    /// In pixels.
    pointer: Point,
}

/// Points are on the table, so that a gesture outlasts a zoom.
#[derive(Default)]
pub(super) enum Gesture {
    #[default]
    None,
    /// The game changes only when the pieces are put down. `from` is `None` for the keyboard.
    Holding {
        pieces: Vec<usize>,
        from: Option<Point>,
        by: Point,
    },
    Panning,
    Selecting {
        from: Point,
    },
}

impl Play {
    /// `at` is in pixels.
    pub(in crate::app) fn touch(&mut self, touch: Touch, grip: Grip, at: Point) {
        let moved = at - std::mem::replace(&mut self.hand.pointer, at);
        let is_holding = matches!(self.hand.gesture, Gesture::Holding { from: Some(_), .. });
        match touch {
            Touch::Press if is_holding && grip == Grip::Turn => self.turn(),
            Touch::Release if is_holding && grip == Grip::Turn => {}
            Touch::Press => self.press(grip),
            Touch::Move if matches!(self.hand.gesture, Gesture::Panning) => self.pan(moved),
            Touch::Move => self.follow_pointer(),
            Touch::Release | Touch::Cancel => self.release(),
        }
    }

    /// The pointer on the table. It cannot carry pieces out of sight.
    fn pointed_at(&self) -> Point {
        self.camera.to_table(self.camera.stage().clamp(self.hand.pointer))
    }

    fn piece_under_pointer(&self) -> Option<usize> {
        self.table().piece_at(self.pointed_at(), |group| self.shows(group))
    }

    fn is_selected(&self, piece: usize) -> bool {
        self.hand.selection.iter().any(|&selected| {
            self.table().group(selected).leader() == self.table().group(piece).leader()
        })
    }

    /// The pieces that go along with `piece`.
    fn with_selection(&self, piece: usize) -> Vec<usize> {
        if self.is_selected(piece) { self.hand.selection.clone() } else { vec![piece] }
    }

    fn press(&mut self, grip: Grip) {
        self.release();
        self.hand.cursor = None;
        if matches!(grip, Grip::Plain | Grip::Extend) {
            self.land();
        }
        let from = self.pointed_at();
        self.hand.gesture = match (grip, self.piece_under_pointer()) {
            _ if !self.game().progress.takes_moves() => Gesture::Panning,
            (Grip::Turn, Some(_)) if self.table().has_rotation() => return self.turn(),
            (Grip::Turn | Grip::Pan, _) => Gesture::Panning,
            (Grip::Extend, Some(piece)) if !self.is_selected(piece) => {
                return self.hand.selection.push(piece);
            }
            (_, Some(piece)) => Gesture::Holding {
                pieces: self.with_selection(piece),
                from: Some(from),
                by: Point::default(),
            },
            (_, None) => Gesture::Selecting { from },
        };
        let keeps_selection = match &self.hand.gesture {
            Gesture::Holding { pieces, .. } => *pieces == self.hand.selection,
            _ => grip != Grip::Plain,
        };
        if !keeps_selection {
            self.hand.selection.clear();
        }
    }

    fn follow_pointer(&mut self) {
        let at = self.pointed_at();
        if let Gesture::Holding { pieces, from: Some(from), by } = &mut self.hand.gesture {
            *by = self.saved.current.game.table().limit_shift(pieces, at - *from);
        }
    }

    fn release(&mut self) {
        match std::mem::take(&mut self.hand.gesture) {
            Gesture::Holding { pieces, mut by, .. } if by != Point::default() => {
                let (snap, pose) = (self.snap(), self.table().group(pieces[0]).pose);
                // A piece that is laid on its place in the ghost image stays exactly there.
                if self.context.settings.borrow().ghost
                    && pose.turns == 0
                    && (pose.shift + by).length() <= snap
                {
                    by = pose.shift * -1.0;
                }
                let joins = self.game().joins();
                self.change(|game| game.shift(&pieces, by, snap));
                if self.game().joins() != joins {
                    self.hand.selection.clear();
                }
            }
            Gesture::Selecting { from } => {
                let band = Rect::spanning(from, self.pointed_at());
                let is_caught = |group: &&Group| {
                    self.shows(group) && band.contains(group.bounds_on_table().centre())
                };
                let caught: Vec<_> =
                    self.table().groups().iter().filter(is_caught).map(Group::leader).collect();
                self.hand.selection.extend(caught);
                self.hand.selection.sort_unstable();
                self.hand.selection.dedup();
            }
            _ => {}
        }
    }

    /// How near to fitting a piece must be put down. Tiny pieces get more slack.
    fn snap(&self) -> f32 {
        let unit = self.table().cut().unit();
        (12.0 / self.camera.scale()).clamp(0.22 * unit, 0.5 * unit)
    }

    /// Turns what is held, or else chosen, under the pointer or selected.
    pub(super) fn turn(&mut self) {
        if !self.table().has_rotation() {
            return self.context.remark(Phrase::RotationOff, None);
        }
        let at = self.pointed_at();
        if let Gesture::Holding { pieces, from, by } = &mut self.hand.gesture {
            let (pieces, by) = (pieces.clone(), std::mem::take(by));
            *from = from.map(|_| at);
            self.change(|game| {
                game.shift(&pieces, by, 0.0);
                game.turn(&pieces, 0.0);
            });
        } else {
            let piece = self.hand.cursor.or_else(|| self.piece_under_pointer());
            let (pieces, snap) = (
                piece.map_or_else(
                    || self.hand.selection.clone(),
                    |piece| self.with_selection(piece),
                ),
                self.snap(),
            );
            self.change(|game| game.turn(&pieces, snap));
        }
    }

    /// Zooms at a pixel, or else at the keyboard's piece or the middle.
    pub(in crate::app) fn zoom(&mut self, steps: f32, at: Option<Point>) {
        let at = at.unwrap_or_else(|| {
            self.camera.to_screen(self.cursor_place().unwrap_or(self.camera.centre()))
        });
        self.camera.zoom(ZOOM_STEP.powf(steps.clamp(-10.0, 10.0)), at);
        self.follow_pointer();
    }

    pub(in crate::app) fn pan(&mut self, pixels: Point) {
        self.camera.pan(pixels);
        self.follow_pointer();
    }

    fn cursor_place(&self) -> Option<Point> {
        let carried =
            if let Gesture::Holding { by, .. } = self.hand.gesture { by } else { Point::default() };
        Some(self.table().group(self.hand.cursor?).bounds_on_table().centre() + carried)
    }

    /// Carries the held piece a step, or else chooses the next piece in that direction.
    pub(in crate::app) fn arrow(&mut self, direction: Point, far: bool) {
        self.land();
        // Steps this short cannot pass over a place where the piece would snap.
        let step = direction * (self.snap() * if far { 8.0 } else { 1.35 });
        if let Gesture::Holding { pieces, from: None, by } = &mut self.hand.gesture {
            *by = self.saved.current.game.table().limit_shift(pieces, *by + step);
        } else if self.game().progress.takes_moves() {
            let from = self.cursor_place();
            let cost = |group: &Group| {
                let offset =
                    group.bounds_on_table().centre() - from.unwrap_or(self.camera.centre());
                let (ahead, aside) = (
                    offset.x * direction.x + offset.y * direction.y,
                    offset.x * direction.y - offset.y * direction.x,
                );
                if from.is_none() {
                    Some(offset.length())
                } else {
                    (ahead > 1e-3).then_some(ahead + 2.0 * aside.abs())
                }
            };
            let candidates = self.table().groups().iter().filter(|group| self.shows(group));
            let nearest = candidates
                .filter_map(|group| Some((cost(group)?, group.leader())))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            self.hand.cursor = nearest.map(|(_, piece)| piece).or(self.hand.cursor);
        }
        if let Some(place) = self.cursor_place() {
            self.camera.reveal(place);
        }
    }

    pub(in crate::app) fn take_or_drop(&mut self) {
        match (&self.hand.gesture, self.hand.cursor.or(self.hint.map(|[_, loose]| loose))) {
            (Gesture::None, Some(piece)) if self.game().progress.takes_moves() => {
                self.hand.cursor = Some(piece);
                self.hand.gesture = Gesture::Holding {
                    pieces: self.with_selection(piece),
                    from: None,
                    by: Point::default(),
                };
            }
            (Gesture::None, _) => self.arrow(Point::default(), false),
            _ => self.release(),
        }
    }

    /// Puts back what is held, and forgets what was chosen.
    pub(in crate::app) fn let_go(&mut self) {
        self.hand = Hand { pointer: self.hand.pointer, ..Hand::default() };
        self.hint = None;
    }

    pub(super) fn draw_hand(&self) {
        let view = self.context.ui::<ui::Jigsaw>();
        let is_holding = matches!(self.hand.gesture, Gesture::Holding { .. });
        view.set_holding(is_holding || matches!(self.hand.gesture, Gesture::Panning));
        view.set_over_piece(
            !is_holding
                && self.game().progress.takes_moves()
                && self.piece_under_pointer().is_some(),
        );
        view.set_band(match self.hand.gesture {
            Gesture::Selecting { from } => {
                let band = self.camera.on_screen(Rect::spanning(from, self.pointed_at()));
                ui::Band {
                    shown: true,
                    x: band.min.x,
                    y: band.min.y,
                    width: band.size().x,
                    height: band.size().y,
                }
            }
            _ => ui::Band::default(),
        });
        view.set_cursor(self.hand.cursor.zip(self.cursor_place()).map_or_else(
            Default::default,
            |(piece, Point { x, y })| {
                let phrase = if is_holding { Phrase::PieceHeld } else { Phrase::Piece };
                self.context.say(
                    phrase,
                    &[
                        &format!("{x:.1}"),
                        &format!("{y:.1}"),
                        &self.table().group(piece).pieces.len(),
                    ],
                )
            },
        ));
    }
}
