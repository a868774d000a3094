//! What a player does on the table.

use kurbo::{Point, Vec2};
use serde::{Deserialize, Serialize};
use slidesaw_rules::jigsaw::geometry::{Bounds, Pose};
use slidesaw_rules::jigsaw::group::Group;
use slidesaw_rules::jigsaw::table::Table;
use slidesaw_rules::jigsaw::tray::{Surface, TrayId};
use slidesaw_rules::jigsaw::{arranging, edges};

/// No piece snaps from farther than this share of its side.
pub(crate) const LONGEST_SNAP: f64 = 0.6;
/// What a guest may add to a table.
const MOST_GUEST_TRAYS: usize = 50;
const MOST_NAME_LETTERS: usize = 200;

/// Groups are named by any of their pieces. Those that come to lie within `snap` of fitting are
/// joined.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Move {
    /// Moves groups together, as far as the table allows.
    Shift {
        pieces: Vec<usize>,
        by: Vec2,
        snap: f64,
        onto: Surface,
    },
    /// Turns the group of each piece a step about that piece.
    Turn {
        pieces: Vec<usize>,
        is_clockwise: bool,
        snap: f64,
    },
    /// Lays groups out around the board.
    Gather {
        pieces: Vec<usize>,
    },
    /// Lays groups side by side around a point.
    BringTogether {
        pieces: Vec<usize>,
        at: Point,
        onto: Surface,
    },
    /// Lays loose pieces out in patches around a point.
    Sort {
        patches: Vec<Vec<usize>>,
        at: Point,
        onto: Surface,
    },
    /// Lays the edge pieces beside the board, and puts the others into a tray of this name.
    EdgesFirst {
        name: String,
    },
    /// Empties that tray and removes it.
    InsideBack,
    Stow {
        pieces: Vec<usize>,
        tray: TrayId,
    },
    /// Adds a tray with these groups in it.
    AddTray {
        name: String,
        pieces: Vec<usize>,
    },
    RenameTray {
        tray: TrayId,
        name: String,
    },
    /// Lays what is in a tray around a point.
    EmptyTray {
        tray: TrayId,
        at: Point,
    },
    /// Empties it first.
    RemoveTray {
        tray: TrayId,
        at: Point,
    },
}

impl Move {
    pub(crate) fn make_on(self, table: &mut Table) {
        let groups = table.groups().len();
        self.lay(table);
        if table.groups().len() < groups && edges::is_frame_whole(table) {
            edges::bring_back(table);
        }
    }

    /// The pieces that it names.
    pub(crate) fn pieces(&self) -> Vec<usize> {
        match self {
            Self::Shift { pieces, .. }
            | Self::Turn { pieces, .. }
            | Self::Gather { pieces }
            | Self::BringTogether { pieces, .. }
            | Self::Stow { pieces, .. }
            | Self::AddTray { pieces, .. } => pieces.clone(),
            Self::Sort { patches, .. } => patches.concat(),
            Self::EdgesFirst { .. }
            | Self::InsideBack
            | Self::RenameTray { .. }
            | Self::EmptyTray { .. }
            | Self::RemoveTray { .. } => Vec::new(),
        }
    }

    /// Whether a move from elsewhere can be made on this table.
    pub(crate) fn is_possible_on(&self, table: &Table) -> bool {
        let (pieces, count) = (self.pieces(), table.cut().count());
        let reach = table.bounds().grown(table.bounds().size().max_side());
        let is_near = |at: &Point| reach.contains(*at);
        let snaps = |snap: &f64| (0.0..=LONGEST_SNAP * table.cut().unit()).contains(snap);
        let has = |tray: &TrayId| table.trays().iter().any(|it| it.id == *tray);
        let is_name = |name: &String| name.chars().count() <= MOST_NAME_LETTERS;
        let are_pieces = pieces.len() <= count && pieces.iter().all(|&piece| piece < count);
        are_pieces
            && match self {
                Self::Shift { by, snap, onto, .. } => {
                    is_near(&by.to_point()) && snaps(snap) && onto.iter().all(has)
                }
                Self::Turn { snap, .. } => snaps(snap),
                Self::Gather { .. } | Self::InsideBack => true,
                Self::BringTogether { at, onto, .. } => is_near(at) && onto.iter().all(has),
                Self::Sort { patches, at, onto } => {
                    patches.len() <= count && is_near(at) && onto.iter().all(has)
                }
                Self::EdgesFirst { name } => is_name(name),
                Self::Stow { tray, .. } => has(tray),
                Self::AddTray { name, .. } => {
                    is_name(name) && table.trays().len() < MOST_GUEST_TRAYS
                }
                Self::RenameTray { tray, name } => has(tray) && is_name(name),
                Self::EmptyTray { tray, at } | Self::RemoveTray { tray, at } => {
                    has(tray) && is_near(at)
                }
            }
    }

    /// Whether it lays out most of what is loose on the table. It must be possible there.
    pub(crate) fn sorts_whole(&self, table: &Table) -> bool {
        let loose = || table.on(None).filter(|group| group.is_loose() && !group.is_home()).count();
        let on_table = |piece: &usize| table.group(*piece).tray.is_none();
        match self {
            Self::EdgesFirst { .. } | Self::InsideBack => true,
            Self::Sort { .. } | Self::Gather { .. } => {
                2 * self.pieces().into_iter().filter(on_table).count() > loose()
            }
            _ => false,
        }
    }

    fn lay(self, table: &mut Table) {
        match self {
            Self::Shift { pieces, by, snap, onto } => {
                let by = table.limit_shift(&pieces, by);
                let shifted = |piece| (piece, table.group(piece).pose.shifted(by));
                table.put(&pieces.into_iter().map(shifted).collect::<Vec<_>>(), snap, onto);
            }
            Self::Turn { .. } if !table.has_rotation() => {}
            Self::Turn { pieces, is_clockwise, snap } => {
                let surface = pieces.first().and_then(|&piece| table.group(piece).tray);
                let turned = |piece| {
                    let turns = table
                        .group(piece)
                        .pose
                        .turns
                        .stepped(table.cut().turning_step(), is_clockwise);
                    (piece, Pose::placing(table.cut().centre(piece), table.place_of(piece), turns))
                };
                table.tidy(&pieces.into_iter().map(turned).collect::<Vec<_>>(), snap, surface);
            }
            Self::Gather { pieces } => table.tidy(&arranging::gathered(table, &pieces), 0.0, None),
            Self::BringTogether { pieces, at, onto } => {
                table.put(&arranging::together(table, &pieces, at, onto), 0.0, onto)
            }
            Self::Sort { patches, at, onto } => {
                table.put(&arranging::in_patches(table, &patches, at, onto), 0.0, onto)
            }
            Self::EdgesFirst { name } => edges::bring_forward(table, name),
            Self::InsideBack => edges::bring_back(table),
            Self::Stow { mut pieces, tray } => {
                pieces.retain(|&piece| table.group(piece).tray != Some(tray));
                table.put(&arranging::into_tray(table, &pieces, tray), 0.0, Some(tray));
            }
            Self::AddTray { name, pieces } => {
                let tray = table.add_tray(name, false);
                Self::Stow { pieces, tray }.lay(table);
            }
            Self::RenameTray { tray, name } => table.rename_tray(tray, name),
            Self::EmptyTray { tray, at } => {
                let pieces = table.on(Some(tray)).map(Group::leader).collect();
                Self::BringTogether { pieces, at, onto: None }.lay(table);
            }
            Self::RemoveTray { tray, at } => {
                Self::EmptyTray { tray, at }.lay(table);
                table.remove_tray(tray);
            }
        }
    }
}
