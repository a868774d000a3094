//! The parts of the menus that follow the state, and the search through all of them.

use slint::{ComponentHandle, Model, ModelRc, SharedString, StandardListViewItem};

use super::context::Context;
use super::models::{Rows, model};
use super::ui::{self, Entry, Phrase};
use super::{searches, words};
use crate::sliding::Size;

/// The counts that the menu and New Puzzle offer.
pub(super) const PIECE_COUNTS: [usize; 10] = [12, 24, 48, 100, 200, 300, 500, 1000, 2000, 5000];

pub(super) fn grid_sizes() -> impl Iterator<Item = Size> {
    (3..=10).filter_map(|side| Size::new(side, side).ok())
}

/// What Grid Size is about, and how that stands now.
#[derive(Clone, Copy)]
pub(super) enum Sizing {
    Sliding(Size),
    Jigsaw { pieces: usize },
    Lab(Size),
}

#[derive(Default)]
pub(super) struct Menus {
    recent: Rows<Entry>,
    sizes: Rows<Entry>,
}

impl Menus {
    pub(super) fn connect(window: &ui::MainWindow) {
        let commands = window.global::<ui::Commands>();
        commands.on_matching(|menus, search| model(matching(&menus, &search)));
        commands.on_titles(|entries| {
            let title = |entry: Entry| {
                if entry.checked { slint::format!("{}  •", entry.title) } else { entry.title }
            };
            model(entries.iter().map(title).map(StandardListViewItem::from))
        });
    }

    pub(super) fn present(&self, sizing: Sizing, context: &Context, window: &ui::MainWindow) {
        let shell = window.global::<ui::Shell>();
        let recent = context.settings.recent.iter().map(|path| Entry {
            title: words::shortened(&words::file_name(path)),
            command: ui::Command::OpenRecent,
            path: path.to_string_lossy().as_ref().into(),
            ..Entry::default()
        });
        shell.set_recent(self.recent.show(recent));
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
    let count = |pieces: usize, current: usize| Entry {
        title: context.words.fill(Phrase::PiecesEntry, &[&pieces]),
        command: ui::Command::Pieces,
        pieces: pieces as i32,
        checked: pieces == current,
        ..Entry::default()
    };
    match sizing {
        Sizing::Sliding(current) => {
            grid_sizes().map(|size| grid(size, current)).chain([custom]).collect()
        }
        Sizing::Jigsaw { pieces } => {
            PIECE_COUNTS.into_iter().map(|listed| count(listed, pieces)).chain([custom]).collect()
        }
        Sizing::Lab(current) => searches::sizes()
            .filter(|size| size.width() == size.height())
            .map(|size| grid(size, current))
            .collect(),
    }
}

/// The entries that can be chosen and whose full titles have every word, the best match first.
fn matching(menus: &ModelRc<ui::Submenu>, search: &SharedString) -> Vec<Entry> {
    // Keyboards have no ×.
    let plain = |text: &str| text.trim().to_lowercase().replace('×', "x");
    let search = plain(search);
    let mut entries = Vec::new();
    for submenu in menus.iter() {
        for mut entry in submenu
            .entries
            .iter()
            .filter(|entry| !entry.disabled && entry.command != ui::Command::AllCommands)
        {
            if !submenu.title.is_empty() {
                entry.title = slint::format!("{}: {}", submenu.title, entry.title);
            }
            entries.push(entry);
        }
    }
    entries
        .retain(|entry| search.split_whitespace().all(|word| plain(&entry.title).contains(word)));
    entries.sort_by_key(|entry| !plain(&entry.title).starts_with(&search));
    entries
}
