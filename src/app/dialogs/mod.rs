//! The dialogs that are not part of one view.

mod commands;
mod crop;
mod preferences;
mod prompts;
mod records;
mod win;

use super::state::App;
use super::ui::Popup;
pub(super) use records::series;
pub(super) use win::Celebration;

/// What the open dialog needs remembered.
#[derive(Default)]
pub(super) struct Dialogs {
    listed_commands: Vec<super::ui::Entry>,
    cropping: Option<crop::Cropping>,
    /// The lab board that a typed position is for; otherwise it starts a game.
    lab_board: Option<usize>,
}

impl App {
    pub(super) fn close_dialog(&mut self) {
        self.context.open(Popup::None);
        self.dialogs = Dialogs::default();
        self.lab.stop_comparing();
    }
}
