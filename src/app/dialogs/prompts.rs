//! The dialogs that ask for a size, a position or a path.

use std::path::PathBuf;

use slint::{SharedString, ToSharedString};

use crate::app::state::App;
use crate::app::ui::{self, Phrase, Popup};
use crate::jigsaw::PIECE_COUNTS;
use crate::sliding::puzzle::Puzzle;
use crate::sliding::{Board, Size};
use crate::store::settings::View;

impl App {
    pub(in crate::app) fn ask_for_size(&mut self) {
        let (prompt, size) = (self.context.ui::<ui::Prompt>(), self.sliding.shown().1.size());
        let is_jigsaw = self.view() == View::Jigsaw;
        prompt.set_first(
            if is_jigsaw { self.jigsaw.piece_count() } else { size.width() }.to_shared_string(),
        );
        prompt.set_second(size.height().to_shared_string());
        self.context.prompt(
            if is_jigsaw { Popup::PieceCount } else { Popup::GridSize },
            SharedString::new(),
            SharedString::new(),
        );
    }

    /// Asks for the position of a board in the lab, or else of a new game.
    pub(in crate::app) fn ask_for_position(&mut self, lab_board: Option<usize>) {
        let (heading, board) = match lab_board {
            None => (Phrase::EnterPosition, self.sliding.shown().1),
            Some(0) => (Phrase::EnterStart, self.lab.board(0)),
            Some(_) => (Phrase::EnterDestination, self.lab.board(1)),
        };
        self.context.ui::<ui::Prompt>().set_first(board.to_shared_string());
        self.context.prompt(Popup::Position, self.context.say(heading, &[]), SharedString::new());
        self.dialogs.lab_board = lab_board;
    }

    /// Acts on what was typed, or says what is wrong with it and leaves it there to be mended.
    pub(in crate::app) fn submit(&mut self) {
        let context = self.context.clone();
        let prompt = context.ui::<ui::Prompt>();
        let (first, second) = (prompt.get_first(), prompt.get_second());
        let outcome = match context.shell().get_dialog() {
            Popup::GridSize => (format!("{first}x{second}").parse::<Size>())
                .map(|size| self.sliding.shuffle(Some(size), None))
                .map_err(|_| context.say(Phrase::BadSize, &[])),
            Popup::PieceCount => {
                self.submit_piece_count(&first).ok_or_else(|| context.say(Phrase::BadCount, &[]))
            }
            Popup::Position => self.submit_position(&first),
            Popup::Path => {
                typed_path(&first).map(|path| self.open_file(path)).ok_or_else(SharedString::new)
            }
            _ => return,
        };
        match outcome {
            Ok(()) => self.close_dialog(),
            Err(error) => prompt.set_error(error),
        }
    }

    fn submit_piece_count(&mut self, text: &str) -> Option<()> {
        let number = |text: &str| text.replace([',', ' '], "").parse::<usize>().ok();
        match text.split_once(['x', 'X', '×']) {
            Some((columns, rows)) => {
                let (columns, rows) = (number(columns)?, number(rows)?);
                PIECE_COUNTS
                    .contains(&columns.checked_mul(rows)?)
                    .then(|| self.jigsaw.cut_exactly(columns, rows))
            }
            None => number(text)
                .filter(|count| PIECE_COUNTS.contains(count))
                .map(|count| self.jigsaw.cut_anew(None, Some(count), None)),
        }
    }

    fn submit_position(&mut self, text: &str) -> Result<(), SharedString> {
        let board: Board = text.parse().map_err(|error| self.context.explain_position(&error))?;
        match self.dialogs.lab_board {
            Some(index) => {
                self.lab.set_board(index, board).map_err(|phrase| self.context.say(phrase, &[]))?
            }
            None => {
                self.switch_to(View::Sliding);
                self.sliding.start(Puzzle::entered(board), None);
            }
        }
        Ok(())
    }
}

/// A path as people type and paste it: perhaps quoted, perhaps from `~`.
fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches(['"', '\'']);
    match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => Some(home.join(rest)),
        None => (!text.is_empty()).then(|| text.into()),
    }
}
