//! The search through all the menus.

use slint::{ComponentHandle, Model, ModelRc, StandardListViewItem};

use crate::app::models::model;
use crate::app::ui::{self, Entry, Phrase};
use crate::app::words::Words;

pub(super) fn connect(window: &ui::MainWindow) {
    let commands = window.global::<ui::Commands>();
    let words = Words::new(window);
    commands.on_matching(move |menus, search| model(matching(&menus, &search, &words)));
    commands.on_titles(|entries| {
        let title = |entry: Entry| {
            if entry.checked { slint::format!("{}  •", entry.title) } else { entry.title }
        };
        model(entries.iter().map(title).map(StandardListViewItem::from))
    });
}

/// The entries that can be chosen and whose full titles have every word, the best match first.
fn matching(menus: &ModelRc<ui::Submenu>, search: &str, words: &Words) -> Vec<Entry> {
    // Keyboards have no ×, and people in a hurry type no accents.
    let plain = |text: &str| deunicode::deunicode(text.trim()).to_lowercase();
    let search = plain(search);
    let mut entries = Vec::new();
    for submenu in menus.iter() {
        let can_be_chosen =
            |entry: &Entry| !entry.disabled && entry.command != ui::Command::AllCommands;
        for mut entry in submenu.entries.iter().filter(can_be_chosen) {
            if !submenu.title.is_empty() {
                entry.title = words.fill(Phrase::NameAndValue, &[&submenu.title, &entry.title]);
            }
            entries.push(entry);
        }
    }
    entries
        .retain(|entry| search.split_whitespace().all(|word| plain(&entry.title).contains(word)));
    entries.sort_by_key(|entry| !plain(&entry.title).starts_with(&search));
    entries
}
