//! Where the pieces lie, and which are joined.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Cut;
use super::geometry::{Point, Pose, Rect};
use super::layout::Layout;

/// What is stored of one piece. A group is led by its first piece in reading order, so links
/// always point backwards and cannot form a loop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Spot {
    /// Of two groups of one size, the one with the higher `layer` lies on top.
    Leads {
        pose: Pose,
        layer: u32,
    },
    Follows(usize),
}

/// Pieces with the spots that they had before a change.
pub(crate) type Change = Vec<(usize, Spot)>;

/// Pieces that move as one. A loose piece is a group of one.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// In reading order.
    pub pieces: Vec<usize>,
    pub pose: Pose,
    /// In the picture.
    pub bounds: Rect,
    pub has_border: bool,
    layer: u32,
}

impl Group {
    pub(crate) fn leader(&self) -> usize {
        self.pieces[0]
    }

    /// Whether it stays in sight when only edge pieces are shown.
    pub(crate) fn is_edge_or_joined(&self) -> bool {
        self.has_border || self.pieces.len() > 1
    }

    pub(crate) fn bounds_on_table(&self) -> Rect {
        self.pose.bounds(self.bounds)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    cut: Arc<Cut>,
    rotation: bool,
    layout: Arc<Layout>,
    spots: Vec<Spot>,
    /// Bottom first. Larger groups lie lower, so that none can hide a smaller one.
    groups: Vec<Group>,
    /// The index in `groups` of each piece's group.
    group_of: Vec<usize>,
}

impl Table {
    /// The pieces spread around the work area, and with `rotation` also turned.
    pub(crate) fn spread(cut: Cut, rotation: bool) -> Self {
        let layout = Layout::new(&cut, rotation);
        let mut spots = vec![Spot::Follows(0); cut.pieces().len()];
        for ((piece, turns), &slot) in cut.deal(!cut.seed()).into_iter().zip(&layout.slots) {
            let pose = Pose::placing(
                cut.centre(piece),
                layout.place(slot),
                if rotation { turns } else { 0 },
            );
            spots[piece] = Spot::Leads { pose, layer: 0 };
        }
        Self::with_spots(cut, rotation, layout, spots)
    }

    /// A table as it was stored, unless that is impossible.
    pub(crate) fn restore(cut: Cut, rotation: bool, spots: Vec<Spot>) -> Option<Self> {
        let is_whole = spots.len() == cut.pieces().len();
        let layout = Layout::new(&cut, rotation);
        (is_whole && spots.iter().enumerate().all(|(piece, &spot)| is_possible(piece, spot)))
            .then(|| Self::with_spots(cut, rotation, layout, spots))
    }

    fn with_spots(cut: Cut, rotation: bool, layout: Layout, spots: Vec<Spot>) -> Self {
        let (cut, layout) = (Arc::new(cut), Arc::new(layout));
        let mut table =
            Self { cut, rotation, layout, spots, groups: Vec::new(), group_of: Vec::new() };
        table.regroup();
        table
    }

    pub(crate) fn cut(&self) -> &Arc<Cut> {
        &self.cut
    }

    pub(crate) fn has_rotation(&self) -> bool {
        self.rotation
    }

    /// The area that no piece can leave.
    pub(crate) fn bounds(&self) -> Rect {
        self.layout.table
    }

    /// The pieces and the work area; once they are all joined, just the picture.
    pub(crate) fn area_in_use(&self) -> Rect {
        let work_area = (self.groups.len() > 1).then(|| self.cut.frame());
        Rect::enclosing(self.groups.iter().map(Group::bounds_on_table).chain(work_area))
    }

    pub(crate) fn spots(&self) -> &[Spot] {
        &self.spots
    }

    pub(crate) fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub(crate) fn group(&self, piece: usize) -> &Group {
        &self.groups[self.group_of[piece]]
    }

    /// The middle of a piece.
    pub(crate) fn place_of(&self, piece: usize) -> Point {
        self.group(piece).pose.to_table(self.cut.centre(piece))
    }

    /// The topmost piece whose outline holds `at`, among the groups that are `shown`.
    pub(crate) fn piece_at(&self, at: Point, shown: impl Fn(&Group) -> bool) -> Option<usize> {
        self.groups.iter().rev().filter(|group| shown(group)).find_map(|group| {
            let at = group.pose.to_picture(at);
            group.pieces.iter().copied().find(|&piece| self.cut.covers(piece, at))
        })
    }

    /// The part of `shift` by which the groups of these pieces can move and stay on the table.
    pub(crate) fn limit_shift(&self, pieces: &[usize], shift: Point) -> Point {
        let bounds =
            Rect::enclosing(pieces.iter().map(|&piece| self.group(piece).bounds_on_table()));
        self.bounds().limit_shift(bounds, shift)
    }

    /// Puts down the groups of these pieces in new poses, and joins each to the neighbours that
    /// lie within `snap` of fitting.
    pub(crate) fn put(&mut self, poses: &[(usize, Pose)], snap: f32) -> Change {
        let before = self.spots.clone();
        let layer =
            self.groups.iter().map(|group| group.layer.saturating_add(1)).max().unwrap_or(0);
        for &(piece, pose) in poses {
            let leader = self.group(piece).leader();
            self.spots[leader] = Spot::Leads { pose, layer };
        }
        self.regroup();
        let mut moved: Vec<_> = poses.iter().map(|&(piece, _)| piece).collect();
        // Snapping shifts a group, which can bring it within reach of yet another.
        while self.join_neighbours(&mut moved, snap) {
            self.regroup();
        }
        let changed =
            before.into_iter().enumerate().filter(|&(piece, spot)| spot != self.spots[piece]);
        changed.collect()
    }

    /// Links the moved groups to all that they fit, and says whether there were any.
    fn join_neighbours(&mut self, moved: &mut Vec<usize>, snap: f32) -> bool {
        let mut seen = FxHashSet::default();
        moved.retain(|&piece| seen.insert(self.group_of[piece]));
        let mut joined = false;
        for &piece in moved.iter() {
            for &member in &self.groups[self.group_of[piece]].pieces {
                for neighbour in self.cut.neighbours(member) {
                    let (own, own_pose, layer) = leader_of(&self.spots, member);
                    let (other, pose, _) = leader_of(&self.spots, neighbour);
                    if own != other
                        && own_pose.turns == pose.turns
                        && (own_pose.shift - pose.shift).length() <= snap
                    {
                        self.spots[own.min(other)] = Spot::Leads { pose, layer };
                        self.spots[own.max(other)] = Spot::Follows(own.min(other));
                        joined = true;
                    }
                }
            }
        }
        joined
    }

    /// Gives the pieces the spots in `change`, and leaves in it those that they had.
    pub(crate) fn exchange(&mut self, change: &mut Change) {
        change.iter_mut().for_each(|(piece, spot)| std::mem::swap(&mut self.spots[*piece], spot));
        self.regroup();
    }

    /// Poses that lay the loose pieces in free places around the work area, border pieces nearest.
    pub(crate) fn gathered(&self) -> Vec<(usize, Pose)> {
        let (mut loose, joined): (Vec<_>, Vec<_>) =
            self.groups.iter().partition(|group| group.pieces.len() == 1);
        let taken: FxHashSet<_> = (joined.iter())
            .flat_map(|group| {
                group.pieces.iter().map(|&piece| group.pose.bounds(self.cut.bounds(piece)))
            })
            .flat_map(|area| self.layout.slots_under(area))
            .collect();
        let mut slots = self.layout.slots.clone();
        slots.sort_by_key(|slot| taken.contains(slot));
        // In dealt order, since reading order would give the picture away.
        let mut dealt_at = vec![0; self.spots.len()];
        self.cut
            .deal(!self.cut.seed())
            .into_iter()
            .enumerate()
            .for_each(|(at, (piece, _))| dealt_at[piece] = at);
        loose.sort_by_key(|group| (!group.has_border, dealt_at[group.leader()]));
        let pose = |group: &Group, slot| {
            Pose::placing(group.bounds.centre(), self.layout.place(slot), group.pose.turns)
        };
        loose
            .into_iter()
            .zip(slots)
            .map(|(group, slot)| (group.leader(), pose(group, slot)))
            .collect()
    }

    /// Derives the groups from the spots, and pushes back any that reach over the table's edge.
    fn regroup(&mut self) {
        self.groups.clear();
        self.group_of.clear();
        for (piece, &spot) in self.spots.iter().enumerate() {
            let (bounds, has_border) =
                (self.cut.bounds(piece), self.cut.pieces()[piece].is_border());
            match spot {
                Spot::Leads { pose, layer } => {
                    self.group_of.push(self.groups.len());
                    self.groups.push(Group {
                        pieces: vec![piece],
                        pose,
                        bounds,
                        has_border,
                        layer,
                    });
                }
                Spot::Follows(earlier) => {
                    self.group_of.push(self.group_of[earlier]);
                    let group = &mut self.groups[self.group_of[earlier]];
                    group.pieces.push(piece);
                    group.bounds = Rect::enclosing([group.bounds, bounds]);
                    group.has_border |= has_border;
                }
            }
        }
        self.groups.sort_by_key(|group| (Reverse(group.pieces.len()), group.layer));
        for (index, group) in self.groups.iter_mut().enumerate() {
            group.pieces.iter().for_each(|&piece| self.group_of[piece] = index);
            group.pose = group
                .pose
                .shifted(self.layout.table.limit_shift(group.bounds_on_table(), Point::default()));
            self.spots[group.leader()] = Spot::Leads { pose: group.pose, layer: group.layer };
        }
    }
}

/// The leader of a piece's group, with its pose and layer.
fn leader_of(spots: &[Spot], mut piece: usize) -> (usize, Pose, u32) {
    loop {
        match spots[piece] {
            Spot::Leads { pose, layer } => return (piece, pose, layer),
            Spot::Follows(earlier) => piece = earlier,
        }
    }
}

pub(crate) fn is_possible(piece: usize, spot: Spot) -> bool {
    match spot {
        Spot::Leads { pose, .. } => pose.turns < 4 && pose.shift.is_sane(),
        Spot::Follows(earlier) => earlier < piece,
    }
}
