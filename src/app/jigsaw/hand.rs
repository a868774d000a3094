//! What the pointer and the keyboard do on the table.

use super::camera::Camera;
use crate::app::ui::{Grip, Touch};
use crate::game::Game;
use crate::game::jigsaw::{Jigsaw, Move};
use crate::jigsaw::geometry::{Point, Rect};
use crate::jigsaw::table::{Group, Table};
use crate::render::table::Marks;

/// One notch of the wheel, and the most notches that one event counts for.
const ZOOM_STEP: f32 = 1.15;
const MOST_ZOOM_STEPS: f32 = 10.0;
/// A piece snaps from this many pixels away, but within these shares of its side.
const SNAP_PIXELS: f32 = 12.0;
const LEAST_SNAP: f32 = 0.22;
const MOST_SNAP: f32 = 0.5;
/// An arrow carries a piece this many snapping distances, which cannot pass over a place where it
/// would snap. With Shift it goes farther.
const SHORT_STEP: f32 = 1.35;
const LONG_STEP: f32 = 8.0;
/// In choosing the next piece, lying aside counts this many times as much as lying ahead.
const ASIDE_COST: f32 = 2.0;

#[derive(Default)]
pub(super) struct Hand {
    gesture: Gesture,
    /// A piece of each selected group.
    selection: Vec<usize>,
    /// The piece that the keyboard has chosen.
    cursor: Option<usize>,
    /// In pixels.
    pointer: Point,
}

/// Points are on the table, so that a gesture outlasts a zoom.
#[derive(Default)]
enum Gesture {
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

/// What a hand can reach.
pub(super) struct Reach<'a> {
    pub game: &'a mut Game<Jigsaw>,
    pub camera: &'a mut Camera,
    pub edges_only: bool,
    pub has_ghost: bool,
}

/// What the window shows of a hand, besides the pieces.
#[derive(Default)]
pub(super) struct Look {
    pub is_holding: bool,
    pub is_panning: bool,
    pub is_over_piece: bool,
    /// The rubber band, in pixels.
    pub band: Option<Rect>,
    /// Where the keyboard's group is, and how many pieces it has.
    pub cursor: Option<(Point, usize)>,
}

impl Reach<'_> {
    fn table(&self) -> &Table {
        self.game.state().table()
    }

    fn shows(&self, group: &Group) -> bool {
        !self.edges_only || group.is_edge_or_joined()
    }

    fn shown_groups(&self) -> impl Iterator<Item = &Group> {
        self.table().groups().iter().filter(|group| self.shows(group))
    }

    /// How near to fitting a piece must be put down. Tiny pieces get more slack.
    fn snap(&self) -> f32 {
        let unit = self.table().cut().unit();
        (SNAP_PIXELS / self.camera.framing().scale).clamp(LEAST_SNAP * unit, MOST_SNAP * unit)
    }

    /// Touching the pieces ends Auto Solve.
    fn take_over(&mut self) {
        if self.game.is_auto_solving() {
            self.game.stop();
        }
    }
}

impl Hand {
    /// `at` is in pixels.
    pub(super) fn touch(&mut self, touch: Touch, grip: Grip, at: Point, reach: &mut Reach) {
        let moved = at - std::mem::replace(&mut self.pointer, at);
        let is_dragging = matches!(self.gesture, Gesture::Holding { from: Some(_), .. });
        match touch {
            Touch::Press if is_dragging && grip == Grip::Turn => self.turn(reach),
            Touch::Release if is_dragging && grip == Grip::Turn => {}
            Touch::Press => self.press(grip, reach),
            Touch::Move if matches!(self.gesture, Gesture::Panning) => self.pan(moved, reach),
            Touch::Move => self.follow_pointer(reach),
            Touch::Release | Touch::Cancel => self.release(reach),
        }
    }

    /// Turns what is held, or else chosen, under the pointer or selected.
    pub(super) fn turn(&mut self, reach: &mut Reach) {
        let at = self.pointed_at(reach);
        if let Gesture::Holding { pieces, from, by } = &mut self.gesture {
            *from = from.map(|_| at);
            reach.game.play(Move::Shift {
                pieces: pieces.clone(),
                by: std::mem::take(by),
                snap: 0.0,
            });
            reach.game.play(Move::Turn { pieces: pieces.clone(), snap: 0.0 });
        } else {
            let piece = self.cursor.or_else(|| self.piece_under_pointer(reach));
            let pieces = piece
                .map_or_else(|| self.selection.clone(), |piece| self.with_selection(piece, reach));
            reach.game.play(Move::Turn { pieces, snap: reach.snap() });
        }
    }

    /// Zooms at a pixel, or else at the keyboard's piece or the middle.
    pub(super) fn zoom(&mut self, steps: f32, at: Option<Point>, reach: &mut Reach) {
        let framing = reach.camera.framing();
        let at = at.unwrap_or_else(|| {
            framing.to_screen(self.cursor_place(reach).unwrap_or(framing.centre))
        });
        reach.camera.magnify(ZOOM_STEP.powf(steps.clamp(-MOST_ZOOM_STEPS, MOST_ZOOM_STEPS)), at);
        self.follow_pointer(reach);
    }

    pub(super) fn pan(&mut self, pixels: Point, reach: &mut Reach) {
        reach.camera.pan(pixels);
        self.follow_pointer(reach);
    }

    /// Carries the held piece a step, or else chooses the next piece in that direction.
    pub(super) fn arrow(&mut self, direction: Point, is_far: bool, reach: &mut Reach) {
        reach.take_over();
        if let Gesture::Holding { pieces, from: None, by } = &mut self.gesture {
            let step = direction * (reach.snap() * if is_far { LONG_STEP } else { SHORT_STEP });
            *by = reach.table().limit_shift(pieces, *by + step);
        } else if reach.game.takes_moves() {
            self.cursor = self.next_piece(direction, reach).or(self.cursor);
        }
        if let Some(place) = self.cursor_place(reach) {
            reach.camera.reveal(place);
        }
    }

    pub(super) fn take_or_drop(&mut self, reach: &mut Reach) {
        match (&self.gesture, self.cursor.or(reach.game.hint().map(|hint| hint.loose))) {
            (Gesture::None, Some(piece)) if reach.game.takes_moves() => {
                self.cursor = Some(piece);
                self.gesture = Gesture::Holding {
                    pieces: self.with_selection(piece, reach),
                    from: None,
                    by: Point::default(),
                };
            }
            (Gesture::None, _) => self.arrow(Point::default(), false, reach),
            (Gesture::Holding { .. } | Gesture::Panning | Gesture::Selecting { .. }, _) => {
                self.release(reach)
            }
        }
    }

    /// Puts back what is held, and forgets what was chosen.
    pub(super) fn let_go(&mut self) {
        *self = Self { pointer: self.pointer, ..Self::default() };
    }

    pub(super) fn marks(&self, reach: &Reach) -> Marks {
        let mut marks = Marks {
            selected: self.selection.iter().copied().chain(self.cursor).collect(),
            hint: reach.game.hint(),
            edges_only: reach.edges_only,
            ..Marks::default()
        };
        if let Gesture::Holding { pieces, by, .. } = &self.gesture {
            marks.carried = pieces.clone();
            marks.carried_by = *by;
        }
        marks
    }

    pub(super) fn look(&self, reach: &Reach) -> Look {
        let is_holding = matches!(self.gesture, Gesture::Holding { .. });
        let group_size = self.cursor.map(|piece| reach.table().group(piece).pieces.len());
        Look {
            is_holding,
            is_panning: matches!(self.gesture, Gesture::Panning),
            is_over_piece: !is_holding
                && reach.game.takes_moves()
                && self.piece_under_pointer(reach).is_some(),
            band: self.band(reach).map(|band| reach.camera.framing().on_screen(band)),
            cursor: self.cursor_place(reach).zip(group_size),
        }
    }

    fn press(&mut self, grip: Grip, reach: &mut Reach) {
        self.release(reach);
        self.cursor = None;
        if matches!(grip, Grip::Plain | Grip::Extend) {
            reach.take_over();
        }
        let from = self.pointed_at(reach);
        self.gesture = match (grip, self.piece_under_pointer(reach)) {
            _ if !reach.game.takes_moves() => Gesture::Panning,
            (Grip::Turn, Some(_)) if reach.table().has_rotation() => return self.turn(reach),
            (Grip::Turn | Grip::Pan, _) => Gesture::Panning,
            (Grip::Extend, Some(piece)) if !self.is_selected(piece, reach) => {
                return self.selection.push(piece);
            }
            (Grip::Plain | Grip::Extend, Some(piece)) => Gesture::Holding {
                pieces: self.with_selection(piece, reach),
                from: Some(from),
                by: Point::default(),
            },
            (Grip::Plain | Grip::Extend, None) => Gesture::Selecting { from },
        };
        let keeps_selection = match &self.gesture {
            Gesture::Holding { pieces, .. } => *pieces == self.selection,
            Gesture::None | Gesture::Panning | Gesture::Selecting { .. } => grip != Grip::Plain,
        };
        if !keeps_selection {
            self.selection.clear();
        }
    }

    fn follow_pointer(&mut self, reach: &Reach) {
        let at = self.pointed_at(reach);
        if let Gesture::Holding { pieces, from: Some(from), by } = &mut self.gesture {
            *by = reach.table().limit_shift(pieces, at - *from);
        }
    }

    fn release(&mut self, reach: &mut Reach) {
        if let Some(band) = self.band(reach) {
            let caught = reach
                .shown_groups()
                .filter(|group| band.contains(group.bounds_on_table().centre()));
            self.selection.extend(caught.map(Group::leader));
            self.selection.sort_unstable();
            self.selection.dedup();
        }
        if let Gesture::Holding { pieces, by, .. } = std::mem::take(&mut self.gesture)
            && by != Point::default()
        {
            self.put_down(pieces, by, reach);
        }
    }

    fn put_down(&mut self, pieces: Vec<usize>, mut by: Point, reach: &mut Reach) {
        let snap = reach.snap();
        let pose = reach.table().group(pieces[0]).pose;
        // A piece that is laid on its place in the ghost image stays exactly there.
        if reach.has_ghost && pose.turns == 0 && (pose.shift + by).length() <= snap {
            by = pose.shift * -1.0;
        }
        let joins = reach.game.state().joins();
        reach.game.play(Move::Shift { pieces, by, snap });
        if reach.game.state().joins() != joins {
            self.selection.clear();
        }
    }

    /// The nearest piece in a direction; or with none chosen yet, the nearest to the middle.
    fn next_piece(&self, direction: Point, reach: &Reach) -> Option<usize> {
        /// A group is not ahead of itself, whatever the rounding.
        const LEAST_AHEAD: f32 = 1e-3;
        let from = self.cursor_place(reach);
        let cost = |group: &Group| {
            let offset =
                group.bounds_on_table().centre() - from.unwrap_or(reach.camera.framing().centre);
            let ahead = offset.x * direction.x + offset.y * direction.y;
            let aside = offset.x * direction.y - offset.y * direction.x;
            if from.is_none() {
                Some(offset.length())
            } else {
                (ahead > LEAST_AHEAD).then_some(ahead + ASIDE_COST * aside.abs())
            }
        };
        let costs = reach.shown_groups().filter_map(|group| Some((cost(group)?, group.leader())));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, piece)| piece)
    }

    /// The pointer on the table. It cannot carry pieces out of sight.
    fn pointed_at(&self, reach: &Reach) -> Point {
        let framing = reach.camera.framing();
        framing.to_table(framing.window().clamp(self.pointer))
    }

    fn piece_under_pointer(&self, reach: &Reach) -> Option<usize> {
        reach.table().piece_at(self.pointed_at(reach), |group| reach.shows(group))
    }

    fn band(&self, reach: &Reach) -> Option<Rect> {
        let Gesture::Selecting { from } = self.gesture else { return None };
        Some(Rect::spanning(from, self.pointed_at(reach)))
    }

    fn cursor_place(&self, reach: &Reach) -> Option<Point> {
        let carried =
            if let Gesture::Holding { by, .. } = self.gesture { by } else { Point::default() };
        Some(reach.table().group(self.cursor?).bounds_on_table().centre() + carried)
    }

    fn is_selected(&self, piece: usize, reach: &Reach) -> bool {
        let leader = |piece| reach.table().group(piece).leader();
        self.selection.iter().any(|&selected| leader(selected) == leader(piece))
    }

    /// The pieces that go along with `piece`.
    fn with_selection(&self, piece: usize, reach: &Reach) -> Vec<usize> {
        if self.is_selected(piece, reach) { self.selection.clone() } else { vec![piece] }
    }
}
