//! The dialogs that say one thing, or ask for a size, a position, a path or a name.

use std::path::PathBuf;

use slidesaw_rules::jigsaw::PIECE_COUNTS;
use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::mode::{MARATHON_BOARDS, Mode};
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::typed::{self, Typed};
use slidesaw_solver::textbook::Formula;
use slint::{ComponentHandle, SharedString, ToSharedString};

use super::Reaction;
use crate::app::command::{
    Command, Contestant, LabBoard, LabCommand, PictureSource, RaceCommand, TableCommand,
    TrayCommand,
};
use crate::app::feedback::Message;
use crate::app::searches;
use crate::app::ui::{self, Phrase, Popup};
use crate::app::words::Words;
use crate::game::NAME_LETTERS;
use crate::platform::files;
use crate::play::{Grid, Setup};
use crate::together::{Invitation, RelayAddress};

/// What stands in a prompt's fields. Most have only the first.
#[derive(Default)]
pub(in crate::app) struct Answer {
    pub first: SharedString,
    pub second: SharedString,
}

enum Question {
    GridSize,
    PieceCount,
    /// For a board of the lab, or else for a new game. Moves are made on a board of this size.
    Position(Option<LabBoard>, Size),
    /// With its heading.
    Path(Phrase),
    Formula(Contestant),
    ExportPath,
    BackupPath,
    TrayName,
    PlayerName(Invitation),
    Relay,
    SessionName,
    MarathonLength,
}

pub(super) struct Prompt {
    question: Question,
    suggested: Answer,
    error: SharedString,
}

impl Prompt {
    pub(super) fn grid_size(size: Size) -> Self {
        Self::new(
            Question::GridSize,
            Answer {
                first: size.width().to_shared_string(),
                second: size.height().to_shared_string(),
            },
        )
    }

    pub(super) fn piece_count(count: usize) -> Self {
        Self::new(
            Question::PieceCount,
            Answer { first: count.to_shared_string(), ..Answer::default() },
        )
    }

    pub(super) fn position(lab_board: Option<LabBoard>, board: &Puzzle) -> Self {
        Self::new(
            Question::Position(lab_board, board.size()),
            Answer { first: board.to_shared_string(), ..Answer::default() },
        )
    }

    pub(super) fn path(heading: Phrase) -> Self {
        Self::new(Question::Path(heading), Answer::default())
    }

    pub(super) fn formula(which: Contestant, formula: &Formula) -> Self {
        Self::new(
            Question::Formula(which),
            Answer { first: formula.to_shared_string(), ..Answer::default() },
        )
    }

    pub(super) fn export_path(name: &str) -> Self {
        Self::new(
            Question::ExportPath,
            Answer { first: slint::format!("~/{name}"), ..Answer::default() },
        )
    }

    pub(super) fn backup_path() -> Self {
        Self::new(Question::BackupPath, Answer::default())
    }

    pub(super) fn tray_name(name: &str) -> Self {
        Self::new(Question::TrayName, Answer { first: name.into(), ..Answer::default() })
    }

    pub(super) fn session_name() -> Self {
        Self::new(Question::SessionName, Answer::default())
    }

    pub(super) fn marathon_length(mode: Mode) -> Self {
        let first = if let Mode::Marathon(boards) = mode {
            boards.to_shared_string()
        } else {
            SharedString::new()
        };
        Self::new(Question::MarathonLength, Answer { first, ..Answer::default() })
    }

    pub(super) fn player_name(invitation: Invitation, name: &str) -> Self {
        Self::new(
            Question::PlayerName(invitation),
            Answer { first: name.into(), ..Answer::default() },
        )
    }

    /// `known` is what the settings have, which is of no use.
    pub(super) fn relay(known: &str, words: &Words) -> Self {
        let prompt =
            Self::new(Question::Relay, Answer { first: known.into(), ..Answer::default() });
        if known.is_empty() {
            prompt
        } else {
            Self { error: words.say(Phrase::BadRelay), ..prompt }
        }
    }

    fn new(question: Question, suggested: Answer) -> Self {
        Self { question, suggested, error: SharedString::new() }
    }

    /// Acts on what was typed, or says what is wrong with it and leaves it there to be mended.
    pub(super) fn submit(&mut self, Answer { first, second }: &Answer, words: &Words) -> Reaction {
        let command = match self.question {
            Question::GridSize => format!("{first}x{second}")
                .parse()
                .map(Command::Resize)
                .map_err(|_| words.say(Phrase::BadSize)),
            Question::PieceCount => typed_grid(first)
                .map(Setup::jigsaw)
                .map(Command::Start)
                .ok_or_else(|| words.say(Phrase::BadCount)),
            Question::Position(lab_board, size) => typed_position(first, lab_board, size, words),
            Question::TrayName => match first.trim() {
                "" => Err(words.say(Phrase::NameNeeded)),
                name => Ok(Command::Table(TableCommand::Tray(TrayCommand::Rename(name.into())))),
            },
            Question::PlayerName(ref invitation) => match first.trim() {
                "" => Err(words.say(Phrase::NameNeeded)),
                name => Ok(Command::Join(invitation.clone(), name.into())),
            },
            Question::SessionName => match first.trim() {
                "" => Err(words.say(Phrase::NameNeeded)),
                name => Ok(Command::Race(RaceCommand::NewSession(Some(
                    name.chars().take(NAME_LETTERS).collect(),
                )))),
            },
            Question::MarathonLength => typed_number(first)
                .filter(|boards| MARATHON_BOARDS.contains(boards))
                .map(|boards| Command::Race(RaceCommand::Mode(Mode::Marathon(boards))))
                .ok_or_else(|| words.say(Phrase::BadMarathon)),
            Question::Relay => RelayAddress::parse(first)
                .map(|_| Command::UseRelay(first.trim().into()))
                .ok_or_else(|| words.say(Phrase::BadRelay)),
            Question::ExportPath => {
                typed_path(first).map(Command::ExportTo).ok_or_else(SharedString::new)
            }
            Question::BackupPath => {
                typed_path(first).map(Command::RestoreFrom).ok_or_else(SharedString::new)
            }
            Question::Formula(which) => first
                .parse()
                .map(|formula| Command::Lab(LabCommand::UseFormula(which, formula)))
                .map_err(|error| words.explain_formula(first, &error)),
            Question::Path(_) => typed_path(first)
                .map(PictureSource::File)
                .map(Command::Fetch)
                .ok_or_else(SharedString::new),
        };
        command.map(Reaction::Run).unwrap_or_else(|error| {
            self.error = error;
            Reaction::Stay
        })
    }

    pub(super) fn present(&self, words: &Words, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::Prompt>();
        dialog.set_first(self.suggested.first.clone());
        dialog.set_second(self.suggested.second.clone());
        dialog.set_error(self.error.clone());
        let (question, heading) = match self.question {
            Question::GridSize => (ui::Question::GridSize, None),
            Question::TrayName => (ui::Question::TrayName, None),
            Question::PieceCount => (ui::Question::PieceCount, None),
            Question::PlayerName(_) => (ui::Question::PlayerName, None),
            Question::SessionName => (ui::Question::SessionName, None),
            Question::MarathonLength => (ui::Question::MarathonLength, None),
            Question::Relay => (ui::Question::Relay, None),
            Question::Position(None, _) => (ui::Question::Position, Some(Phrase::EnterPosition)),
            Question::Position(Some(LabBoard::Start), _) => {
                (ui::Question::Position, Some(Phrase::EnterStart))
            }
            Question::Position(Some(LabBoard::Destination), _) => {
                (ui::Question::Position, Some(Phrase::EnterDestination))
            }
            Question::Path(heading) => (ui::Question::Path, Some(heading)),
            Question::Formula(_) => (ui::Question::Formula, None),
            Question::BackupPath => (ui::Question::Path, Some(Phrase::Restore)),
            Question::ExportPath => (ui::Question::Path, Some(Phrase::Export)),
        };
        dialog.set_question(question);
        dialog.set_heading(heading.map(|heading| words.say(heading)).unwrap_or_default());
        dialog.set_text(match &self.question {
            Question::PlayerName(invitation) => {
                words.fill(Phrase::Invited, &[&invitation.relay.host()])
            }
            _ => words.say(Phrase::NoFileDialog),
        });
        Popup::Prompt
    }
}

pub(super) fn present_message(message: &Message, window: &ui::MainWindow) -> Popup {
    let dialog = window.global::<ui::Prompt>();
    dialog.set_heading(message.heading.clone());
    dialog.set_text(message.text.clone());
    Popup::Message
}

/// Such as `1,000` or `1.000`.
fn typed_number(text: &str) -> Option<usize> {
    text.replace(|letter: char| letter.is_whitespace() || ",.'".contains(letter), "").parse().ok()
}

/// A count, or columns by rows.
fn typed_grid(text: &str) -> Option<Grid> {
    let grid = match text.split_once(['x', 'X', '×']) {
        Some((columns, rows)) => {
            Grid::Exactly { columns: typed_number(columns)?, rows: typed_number(rows)? }
        }
        None => Grid::About { pieces: typed_number(text)? },
    };
    PIECE_COUNTS.contains(&grid.asked_for()).then_some(grid)
}

fn typed_position(
    text: &str,
    lab_board: Option<LabBoard>,
    size: Size,
    words: &Words,
) -> Result<Command, SharedString> {
    let puzzle = typed::position(text, size);
    // Moves that can be a scramble of the tiles are one here, even if they can be a solution too.
    let is_plain = Puzzle::parse(text, None).or_else(|_| Puzzle::parse(text, Some(size))).is_ok();
    if !is_plain && lab_board.is_none() {
        match typed::position_or_replay(text, size) {
            Ok(Typed::Replay(replay)) => return Ok(Command::Watch(replay.into())),
            Err(error) => words.explain_replay(&error).map_or(Ok(()), Err)?,
            Ok(Typed::Position(_)) => {}
        }
    }
    let puzzle = puzzle.map_err(|error| words.explain_position(&error))?;
    if lab_board.is_some() && !searches::is_offered(puzzle.size()) {
        return Err(words.say(Phrase::LabSize));
    }
    Ok(Command::SetPosition { puzzle, lab_board })
}

/// A path as people type and paste it: perhaps quoted, perhaps from `~`.
fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches(['"', '\'']);
    match text.strip_prefix("~/").zip(files::home()) {
        Some((rest, home)) => Some(home.join(rest)),
        None => (!text.is_empty()).then(|| text.into()),
    }
}
