//! All the menus in one list, to search or to browse.

use slint::{ComponentHandle, Model, ModelRc, SharedString};

use crate::app::models::model;
use crate::app::ui::{self, Entry, Phrase};
use crate::app::words::Words;

pub(super) fn connect(window: &ui::MainWindow) {
    let commands = window.global::<ui::Commands>();
    let words = Words::new(window);
    commands.on_matching(move |menus, search| model(matching(&menus, &search, &words)));
    commands.on_browsing(|menus, opened| model(browsing(&menus, &opened)));
    let menus = window.global::<ui::Menus>();
    menus.on_find_with_modifiers(|bar| {
        let entries = bar
            .iter()
            .flat_map(|menu| parts(&menu))
            .flat_map(|it| Vec::from_iter(it.entries.iter()));
        model(entries.filter(|entry| entry.keys.to_string().contains('+')))
    });
    menus.on_translate_keys(|keys, control, shift| {
        keys.replace("Ctrl", &control).replace("Shift", &shift).into()
    });
}

fn choosable(submenu: &ui::Submenu) -> impl Iterator<Item = Entry> {
    submenu
        .entries
        .iter()
        .filter(|entry| !entry.disabled && entry.command != ui::Command::AllCommands)
}

/// A menu with a line for each submenu, or the one that is `opened` under a line that leads back.
fn browsing(menu: &ui::MenuParts, opened: &str) -> Vec<Entry> {
    let door = |submenu: &ui::Submenu, to: SharedString| Entry {
        title: submenu.title.clone(),
        command: ui::Command::AllCommands,
        path: to,
        ..Entry::default()
    };
    let lines = |submenu: ui::Submenu| -> Vec<_> {
        match submenu.title.as_str() {
            title if !opened.is_empty() && title != opened => Vec::new(),
            "" => choosable(&submenu).collect(),
            title if title == opened => {
                [door(&submenu, "".into())].into_iter().chain(choosable(&submenu)).collect()
            }
            title => choosable(&submenu).take(1).map(|_| door(&submenu, title.into())).collect(),
        }
    };
    parts(menu).into_iter().flat_map(lines).collect()
}

/// From the top. Those that are no submenu have no title.
fn parts(menu: &ui::MenuParts) -> Vec<ui::Submenu> {
    let plain =
        |entries: &ModelRc<Entry>| [ui::Submenu { entries: entries.clone(), title: "".into() }];
    (plain(&menu.first).into_iter().chain(menu.upper.iter()))
        .chain(plain(&menu.middle).into_iter().chain(menu.lower.iter()))
        .chain(plain(&menu.last))
        .collect()
}

/// The entries that can be chosen and whose full titles have every word, the best match first.
fn matching(menus: &ModelRc<ui::Submenu>, search: &str, words: &Words) -> Vec<Entry> {
    // Keyboards have no ×, and people in a hurry type no accents.
    let plain = |text: &str| deunicode::deunicode(text.trim()).to_lowercase();
    let search = plain(search);
    let mut entries = Vec::new();
    for submenu in menus.iter() {
        for mut entry in choosable(&submenu) {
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
