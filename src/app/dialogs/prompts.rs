//! The dialogs that say one thing, or ask for a size, a position, a path or a name.

use std::path::PathBuf;

use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::mode::{MARATHON_BOARDS, Mode};
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::replay::ReplayError;
use slidesaw_rules::sliding::typed::{self, Typed};
use slidesaw_solver::textbook::Formula;
use slint::{ComponentHandle, SharedString, ToSharedString};

use super::Reaction;
use crate::app::command::{
    Command, Contestant, LabBoard, LabCommand, OpenSource, RaceCommand, TableCommand, TrayCommand,
};
use crate::app::context::Context;
use crate::app::feedback::Message;
use crate::app::ui::{self, Phrase, Popup};
use crate::app::words::Words;
use crate::game::NAME_LETTERS;
use crate::jobs::Job;
use crate::platform::files;
use crate::play::{Grid, Setup};
use crate::requests::ReadTyped;
use crate::store::lab_setup::LabSetup;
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
    TimesPath,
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
    /// With the text that it is of.
    reading: Job<(SharedString, Result<Typed, ReplayError>)>,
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

    pub(super) fn times_path() -> Self {
        Self::new(Question::TimesPath, Answer::default())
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

    /// What the settings have is of no use.
    pub(super) fn relay(Context { settings, machine, words, .. }: &Context) -> Self {
        let (first, error) = match settings.relay.as_str() {
            "" => (machine.serving_relay().unwrap_or_default().into(), SharedString::new()),
            known => (known.into(), words.say(Phrase::BadRelay)),
        };
        Self { error, ..Self::new(Question::Relay, Answer { first, ..Answer::default() }) }
    }

    fn new(question: Question, suggested: Answer) -> Self {
        Self { question, suggested, error: SharedString::new(), reading: Job::default() }
    }

    /// Acts on what was typed, or says what is wrong with it and leaves it there to be mended.
    pub(super) fn submit(
        &mut self,
        Answer { first, second }: &Answer,
        context: &Context,
    ) -> Reaction {
        let words = &context.words;
        let command = match self.question {
            Question::GridSize => format!("{first}x{second}")
                .parse()
                .map(Command::Resize)
                .map_err(|_| words.say(Phrase::BadSize)),
            Question::PieceCount => Grid::parse(first)
                .map(Setup::jigsaw)
                .map(Command::Start)
                .ok_or_else(|| words.say(Phrase::BadCount)),
            Question::Position(lab_board, size) => {
                let Some(command) = plain_position(first, lab_board, size, words) else {
                    let (text, request) = (first.clone(), ReadTyped(first.into(), size));
                    let reading = context.workers.parsing.ask(request);
                    self.reading = reading.map(move |typed| (text.clone(), typed));
                    return Reaction::Stay;
                };
                command
            }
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
            Question::MarathonLength => typed::number(first)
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
            Question::TimesPath => {
                typed_path(first).map(Command::ImportFrom).ok_or_else(SharedString::new)
            }
            Question::Formula(which) => first
                .parse()
                .map(|formula| Command::Lab(LabCommand::UseFormula(which, formula)))
                .map_err(|error| words.explain_formula(first, &error)),
            Question::Path(_) => typed_path(first)
                .map(OpenSource::File)
                .map(Command::Fetch)
                .ok_or_else(SharedString::new),
        };
        self.react(command)
    }

    pub(super) fn update(&mut self, words: &Words) -> Reaction {
        let (Some((text, typed)), &Question::Position(_, size)) =
            (self.reading.take(), &self.question)
        else {
            return Reaction::Stay;
        };
        let as_position = || position(&text, None, size, words);
        self.react(match typed {
            Ok(Typed::Replay(replay)) => Ok(Command::Watch(replay.into())),
            Ok(Typed::Position(_)) => as_position(),
            Err(error) => words.explain_replay(&error).map_or_else(as_position, Err),
        })
    }

    fn react(&mut self, command: Result<Command, SharedString>) -> Reaction {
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
            Question::TimesPath => (ui::Question::Path, Some(Phrase::ImportTimes)),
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

/// `None` if the text may be a solve, which can take long to read.
fn plain_position(
    text: &str,
    lab_board: Option<LabBoard>,
    size: Size,
    words: &Words,
) -> Option<Result<Command, SharedString>> {
    // Moves that can be a scramble of the tiles are one here, even if they can be a solution too.
    let is_plain = Puzzle::parse(text, None).or_else(|_| Puzzle::parse(text, Some(size))).is_ok();
    (is_plain || lab_board.is_some()).then(|| position(text, lab_board, size, words))
}

fn position(
    text: &str,
    lab_board: Option<LabBoard>,
    size: Size,
    words: &Words,
) -> Result<Command, SharedString> {
    let puzzle = typed::position(text, size).map_err(|error| words.explain_position(&error))?;
    if lab_board.is_some() && !LabSetup::takes(puzzle.size()) {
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
