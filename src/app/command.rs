//! All that the player can ask of the window as a whole.

use std::path::PathBuf;

use super::exporting::Export;
use super::{calendar, ui};
use crate::game::Kind;
use crate::picture::{Crop, Picture, Scene};
use crate::play::{GameCommand, Grid, Intent, Setup};
use crate::sliding::puzzle::{Classic, Puzzle};
use crate::sliding::solve::Solve;
use crate::sliding::{Board, Size};
use crate::store::GameId;
use crate::store::settings::View;

#[derive(Clone)]
pub(super) enum Command {
    /// Goes to the view on show, which takes it in its own way.
    Game(GameCommand),
    Table(TableCommand),
    Show(View),
    Toggle(Switch),
    Open(DialogKind),
    Fetch(PictureSource),
    UsePicture(Picture),
    CutSlidingPicture,
    Crop(Crop),
    Export(Export),
    /// Where there is no file dialog.
    ExportTo(PathBuf),
    Start(Setup),
    /// Of the jigsaw if that is on show, and else of the sliding puzzle.
    Daily(u32),
    /// Of the sliding puzzle, or of the lab's boards.
    Resize(Size),
    /// Starts a game from a position, or gives it to one of the lab's boards.
    SetPosition {
        board: Board,
        lab_board: Option<LabBoard>,
    },
    TakeGameToLab(LabBoard),
    CopyPosition,
    ReplayPar,
    /// A record, or a solve that was pasted.
    Watch(Solve),
    Learn,
    /// The record that was deleted last.
    RestoreRecord,
    TakeFromShelf {
        id: GameId,
        kind: Kind,
        intent: Intent,
    },
    Delete(GameId),
    Restore(GameId),
    CancelWork,
    SaveNow,
    Quit,
    QuitAnyway,
}

/// What only a jigsaw's table can do.
#[derive(Clone)]
pub(super) enum TableCommand {
    EdgesOnly,
    Lock,
    Sweep,
    Use(Tool),
    Tray(TrayCommand),
    Turn,
    ZoomIn,
    ZoomOut,
    Fit,
}

/// Works on many pieces at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    SelectAll,
    MoreLikeThis,
    BringTogether,
    Gather,
    SortByColour,
    SortByShape,
}

/// Most are about the tray that is open.
#[derive(Clone)]
pub(super) enum TrayCommand {
    ShowOrHide,
    Add,
    Send,
    AskForName,
    Rename(String),
    Empty,
    Remove,
}

/// Something that a menu turns on and off.
#[derive(Clone, Copy)]
pub(super) enum Switch {
    NumbersOnly,
    ShowNumbers,
    ShowPicture,
    SpeedSolving,
    Ghost,
    Sound,
    FullScreen,
}

#[derive(Clone)]
pub(super) enum DialogKind {
    NewPuzzle,
    CustomSize,
    /// For one of the lab's boards, or else for whatever the view on show has.
    Position(Option<LabBoard>),
    Path,
    /// With the name that it has.
    TrayName(String),
    Crop,
    ExportCut,
    /// With the name to suggest.
    ExportPath(String),
    Preferences,
    AllCommands,
    HowToPlay,
    About,
    Compare,
}

#[derive(Clone)]
pub(super) enum PictureSource {
    FileDialog,
    File(PathBuf),
    Clipboard,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LabBoard {
    Start,
    Destination,
}

impl Command {
    /// The command that a menu entry stands for. `None` if the entry's data is out of range.
    pub(super) fn of(entry: &ui::Entry) -> Option<Self> {
        use ui::Command as Named;
        let scene = |scene| Self::UsePicture(Picture::built_in(scene));
        let classic = |classic| Self::Start(Setup::sliding(Puzzle::classic(classic)));
        let tool = |tool| Self::Table(TableCommand::Use(tool));
        let tray = |command| Self::Table(TableCommand::Tray(command));
        Some(match entry.command {
            Named::OpenImage => Self::Fetch(PictureSource::FileDialog),
            Named::PasteImage => Self::Fetch(PictureSource::Clipboard),
            Named::OpenRecent => Self::Fetch(PictureSource::File(entry.path.as_str().into())),
            Named::Balloons => scene(Scene::Balloons),
            Named::Harbour => scene(Scene::Harbour),
            Named::Pond => scene(Scene::Pond),
            Named::NumbersOnly => Self::Toggle(Switch::NumbersOnly),
            Named::Crop => Self::Open(DialogKind::Crop),
            Named::ExportCut => Self::Open(DialogKind::ExportCut),
            Named::Quit => Self::Quit,
            Named::QuitAnyway => Self::QuitAnyway,
            Named::SaveNow => Self::SaveNow,
            Named::NewGame => Self::Game(GameCommand::NewGame),
            Named::NewPuzzle => Self::Open(DialogKind::NewPuzzle),
            Named::Restart => Self::Game(GameCommand::Restart),
            Named::PreviousGame => Self::Game(GameCommand::PreviousGame),
            Named::Daily => Self::Daily(calendar::today()),
            Named::Grid => {
                let side = entry.side.try_into().ok()?;
                Self::Resize(Size::new(side, side).ok()?)
            }
            Named::Pieces => {
                Self::Start(Setup::jigsaw(Grid::About { pieces: entry.pieces.try_into().ok()? }))
            }
            Named::CustomSize => Self::Open(DialogKind::CustomSize),
            Named::Undo => Self::Game(GameCommand::Undo),
            Named::Redo => Self::Game(GameCommand::Redo),
            Named::Hint => Self::Game(GameCommand::Hint),
            Named::AutoSolve => Self::Game(GameCommand::AutoSolve),
            Named::Pause => Self::Game(GameCommand::Pause),
            Named::Replay => Self::Game(GameCommand::Replay),
            Named::ReplayPar => Self::ReplayPar,
            Named::CancelWork => Self::CancelWork,
            Named::Loyd => classic(Classic::Loyd),
            Named::RateYourMindPal => classic(Classic::RateYourMindPal),
            Named::HardestEight => classic(Classic::HardestEight),
            Named::HardestFifteen => classic(Classic::HardestFifteen),
            Named::CopyPosition => Self::CopyPosition,
            Named::EnterPosition => Self::Open(DialogKind::Position(None)),
            Named::Records => Self::Show(View::Records),
            Named::ShowShelf => Self::Show(View::Shelf),
            Named::ShowSliding => Self::Show(View::Sliding),
            Named::ShowJigsaw => Self::Show(View::Jigsaw),
            Named::ShowLab => Self::Show(View::Lab),
            Named::ShowNumbers => Self::Toggle(Switch::ShowNumbers),
            Named::ShowPicture => Self::Toggle(Switch::ShowPicture),
            Named::FullScreen => Self::Toggle(Switch::FullScreen),
            Named::Preferences => Self::Open(DialogKind::Preferences),
            Named::EdgesOnly => Self::Table(TableCommand::EdgesOnly),
            Named::Ghost => Self::Toggle(Switch::Ghost),
            Named::Sound => Self::Toggle(Switch::Sound),
            Named::Lock => Self::Table(TableCommand::Lock),
            Named::Sweep => Self::Table(TableCommand::Sweep),
            Named::Gather => tool(Tool::Gather),
            Named::SelectAll => tool(Tool::SelectAll),
            Named::MoreLikeThis => tool(Tool::MoreLikeThis),
            Named::BringTogether => tool(Tool::BringTogether),
            Named::SortByColour => tool(Tool::SortByColour),
            Named::SortByShape => tool(Tool::SortByShape),
            Named::Trays => tray(TrayCommand::ShowOrHide),
            Named::NewTray => tray(TrayCommand::Add),
            Named::SendToTray => tray(TrayCommand::Send),
            Named::RenameTray => tray(TrayCommand::AskForName),
            Named::EmptyTray => tray(TrayCommand::Empty),
            Named::RemoveTray => tray(TrayCommand::Remove),
            Named::CutSlidingPicture => Self::CutSlidingPicture,
            Named::Turn => Self::Table(TableCommand::Turn),
            Named::ZoomIn => Self::Table(TableCommand::ZoomIn),
            Named::ZoomOut => Self::Table(TableCommand::ZoomOut),
            Named::Fit => Self::Table(TableCommand::Fit),
            Named::Compare => Self::Open(DialogKind::Compare),
            Named::HowToPlay => Self::Open(DialogKind::HowToPlay),
            Named::Learn => Self::Learn,
            Named::SpeedSolving => Self::Toggle(Switch::SpeedSolving),
            Named::AllCommands => Self::Open(DialogKind::AllCommands),
            Named::About => Self::Open(DialogKind::About),
        })
    }

    /// The kind whose last game must have been read before this can run. `on_show` is the kind of
    /// the view on show, and `latest` that of the last game that was.
    pub(super) fn needs(&self, on_show: Option<Kind>, latest: Kind) -> Option<Kind> {
        match self {
            Self::Start(setup) => Some(setup.kind()),
            Self::TakeFromShelf { kind, .. } => Some(*kind),
            Self::UsePicture(_) | Self::Open(DialogKind::NewPuzzle | DialogKind::CustomSize) => {
                Some(latest)
            }
            Self::CutSlidingPicture | Self::TakeGameToLab(_) | Self::Watch(_) | Self::Learn => {
                Some(Kind::Sliding)
            }
            Self::Game(_)
            | Self::Table(_)
            | Self::Open(_)
            | Self::Crop(_)
            | Self::Resize(_)
            | Self::CopyPosition
            | Self::ReplayPar => on_show,
            Self::Show(_)
            | Self::Daily(_)
            | Self::Export(_)
            | Self::ExportTo(_)
            | Self::Toggle(_)
            | Self::Fetch(_)
            | Self::SetPosition { .. }
            | Self::Delete(_)
            | Self::Restore(_)
            | Self::RestoreRecord => None,
            Self::CancelWork | Self::SaveNow | Self::Quit | Self::QuitAnyway => None,
        }
    }

    /// Whether it must not wait behind other commands, because it is the way out of a wait.
    pub(super) fn is_urgent(&self) -> bool {
        matches!(self, Self::CancelWork | Self::Quit | Self::QuitAnyway)
    }
}
