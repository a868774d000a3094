//! All Commands: the menus as one searchable list.

use slint::{Model, StandardListViewItem};

use crate::app::context::model;
use crate::app::state::App;
use crate::app::ui::{self, Command, Entry, Popup};

impl App {
    pub(in crate::app) fn open_commands(&mut self) {
        self.filter_commands("");
        self.context.open(Popup::Commands);
    }

    pub(in crate::app) fn filter_commands(&mut self, search: &str) {
        let menus = self.context.ui::<ui::Menus>();
        let recent = self.context.shell().get_recent();
        let recent = (0..).zip(recent.iter()).map(|(argument, title)| Entry {
            title,
            argument,
            command: Command::OpenRecent,
            ..Entry::default()
        });
        let mut entries = Vec::new();
        for submenu in menus
            .get_all()
            .iter()
            .chain([ui::Submenu { title: menus.get_recent(), entries: model(recent) }])
        {
            for mut entry in submenu
                .entries
                .iter()
                .filter(|entry| !entry.disabled && entry.command != Command::AllCommands)
            {
                if !submenu.title.is_empty() {
                    entry.title = slint::format!("{}: {}", submenu.title, entry.title);
                }
                entries.push(entry);
            }
        }
        // Keyboards have no ×.
        let plain = |text: &str| text.to_lowercase().replace('×', "x");
        entries.retain(|entry| {
            plain(search).split_whitespace().all(|word| plain(&entry.title).contains(word))
        });
        entries.sort_by_key(|entry| !plain(&entry.title).starts_with(&plain(search.trim())));
        let item = |entry: &Entry| {
            StandardListViewItem::from(slint::format!(
                "{}{}",
                entry.title,
                if entry.checked { "  •" } else { "" }
            ))
        };
        self.context.ui::<ui::Commands>().set_matches(model(entries.iter().map(item)));
        self.dialogs.listed_commands = entries;
    }

    pub(in crate::app) fn run_listed_command(&mut self, index: usize) {
        if let Some(&Entry { command, argument, .. }) = self.dialogs.listed_commands.get(index) {
            self.close_dialog();
            self.run(command, argument);
        }
    }
}
