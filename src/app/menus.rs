//! The parts of the menus that follow the state.

use slidesaw_rules::sliding::Size;
use slint::ComponentHandle;

use super::context::Context;
use super::models::Rows;
use super::names;
use super::ui::{self, Entry, Phrase};
use super::words;
use crate::play::{CHILDS_COUNTS, Grid};
use crate::store::lab_setup::LabSetup;

/// The counts that the menu and the sheet for a new puzzle offer.
pub(super) const PIECE_COUNTS: [usize; 10] = [12, 24, 48, 100, 200, 300, 500, 1000, 2000, 5000];

pub(super) fn grid_sizes() -> impl Iterator<Item = Size> {
    (3..=10).filter_map(|side| Size::new(side, side).ok())
}

/// What Grid Size is about, and how that stands now.
#[derive(Clone, Copy)]
pub(super) enum Sizing {
    Sliding(Size),
    Jigsaw(Grid),
    Lab(Size),
}

impl Sizing {
    /// The next larger size that the menu has.
    fn one_up(self, context: &Context) -> Option<Entry> {
        let is_larger = |entry: &Entry| match self {
            Self::Sliding(size) | Self::Lab(size) => {
                (entry.side * entry.side) as usize > size.cells()
            }
            Self::Jigsaw(grid) => entry.pieces as usize > grid.asked_for(),
        };
        size_entries(self, context).into_iter().find(is_larger)
    }
}

#[derive(Default)]
pub(super) struct Menus {
    recent: Rows<Entry>,
    sizes: Rows<Entry>,
}

impl Menus {
    pub(super) fn present(&self, sizing: Sizing, context: &Context, window: &ui::MainWindow) {
        let shell = window.global::<ui::Shell>();
        let recent = context.settings.recent.iter().map(|path| Entry {
            title: names::shortened(&names::file_name(path)),
            command: ui::Command::OpenRecent,
            path: path.to_string_lossy().as_ref().into(),
            ..Entry::default()
        });
        shell.set_recent(self.recent.show(recent));
        shell.set_one_size_up(sizing.one_up(context).unwrap_or_default());
        shell.set_sizes(self.sizes.show(size_entries(sizing, context)));
    }
}

fn size_entries(sizing: Sizing, context: &Context) -> Vec<Entry> {
    let custom = Entry {
        title: context.words.say(Phrase::Custom),
        command: ui::Command::CustomSize,
        ..Entry::default()
    };
    let grid = |size: Size, current: Size| Entry {
        title: words::dimensions(size),
        command: ui::Command::Grid,
        side: size.width() as i32,
        checked: size == current,
        ..Entry::default()
    };
    let count = |pieces: usize, current: usize, command| Entry {
        title: context.words.counted(Phrase::PiecesEntry, pieces, &[]),
        command,
        pieces: pieces as i32,
        checked: pieces == current,
        ..Entry::default()
    };
    match sizing {
        Sizing::Sliding(current) => {
            grid_sizes().map(|size| grid(size, current)).chain([custom]).collect()
        }
        Sizing::Jigsaw(Grid::ForChild { pieces }) => CHILDS_COUNTS
            .into_iter()
            .map(|listed| count(listed, pieces, ui::Command::ChildsPieces))
            .chain([custom])
            .collect(),
        Sizing::Jigsaw(grid) => PIECE_COUNTS
            .into_iter()
            .map(|listed| count(listed, grid.asked_for(), ui::Command::Pieces))
            .chain([custom])
            .collect(),
        Sizing::Lab(current) => LabSetup::sizes()
            .filter(|size| size.width() == size.height())
            .map(|size| grid(size, current))
            .collect(),
    }
}
