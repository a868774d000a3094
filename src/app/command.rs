//! All that the player can ask of the window as a whole.

use std::path::PathBuf;
use std::rc::Rc;

use slidesaw_picture::{Crop, Picture};
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::phase::Phase;
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::replay::Replay;
use slidesaw_rules::sliding::{Board, Size};
use slidesaw_solver::textbook::{Estimator, Formula};

use super::receiving::Received;
use crate::game::{Control, Kind, Session};
use crate::jobs::Job;
use crate::jobs::cause::Cause;
use crate::play::{Intent, Setup, Workers};

use crate::commons::Collection;
use crate::requests::{Destination, Document, WriteFile};
use crate::store::GameId;
use crate::store::lab_setup::LabSetup;
use crate::store::settings::View;
use crate::together::Invitation;

#[derive(Clone)]
pub(super) enum Command {
    /// These are about the view on show, which takes each in its own way.
    NewGame,
    Restart,
    PreviousGame,
    Undo,
    Redo,
    Hint,
    AutoSolve,
    Pause,
    Replay,
    Control(Control),
    /// Ends a hint, a search or a playback.
    Stop,
    Table(TableCommand),
    Show(View),
    Toggle(Switch),
    Open(DialogKind),
    Fetch(OpenSource),
    UsePicture(Picture),
    CutSlidingPicture,
    Crop(Crop),
    Export(Export),
    /// Where there is no file dialog.
    ExportTo(PathBuf),
    Start(Setup),
    /// Starts what a link names, unless that is the game in play.
    Follow(Setup),
    CopyLink,
    Copy(String),
    /// A position has gone where it can be solved.
    GiveAway(Board),
    Receive(Rc<Received>),
    /// Opens the table unless that is open, and shows the invitation if wanted.
    PlayTogether {
        shows_dialog: bool,
    },
    UseRelay(String),
    /// With the player's copy of that table's jigsaw, if the shelf has one.
    Invited(Invitation, Option<GameId>),
    /// Under this name.
    Join(Invitation, String),
    BackUp,
    /// Asks for the file.
    RestoreBackup,
    ImportTimes,
    RestoreFrom(PathBuf),
    ImportFrom(PathBuf),
    /// Of the jigsaw if that is on show, and else of the sliding puzzle.
    Daily,
    /// Of the sliding puzzle, or of the lab's boards.
    Resize(Size),
    /// Starts a game from a position, or gives it to one of the lab's boards.
    SetPosition {
        puzzle: Puzzle,
        lab_board: Option<LabBoard>,
    },
    TakeGameToLab(LabBoard),
    Lab(LabCommand),
    CopyPosition,
    ReplayPar,
    /// Records, or what was pasted.
    Watch(Rc<Replay>),
    /// Of the replay on show, counted from 0.
    WatchBoard(usize),
    Race(RaceCommand),
    Learn,
    /// Goes back to the game that a lesson has set aside.
    EndLesson,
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

/// What Speed Solving is to be. Each deals anew, and so ends an attempt that has begun.
#[derive(Clone)]
pub(super) enum RaceCommand {
    Mode(Mode),
    /// On boards of this size.
    Drill(Phase, Size),
    /// By so many columns and rows.
    Grow(isize),
    Session(Session),
    /// Begins one with this name, or else anew with the name that it has.
    NewSession(Option<String>),
}

/// What reaches the lab from outside its view.
#[derive(Clone)]
pub(super) enum LabCommand {
    SetUp(Box<LabSetup>),
    UseFormula(Contestant, Formula),
    /// Runs A* from there, with a student's values if there are any.
    RunFrom(Board, Option<Box<Estimator>>),
}

/// What only a jigsaw's table can do.
#[derive(Clone)]
pub(super) enum TableCommand {
    EdgesFirst,
    Lock,
    Sweep,
    Use(Tool),
    Tray(TrayCommand),
    Turn { is_clockwise: bool },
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
    NewPuzzle(Option<Suggestion>),
    /// The daily puzzles of a kind.
    Calendar(Kind),
    CustomSize,
    /// For one of the lab's boards, or else for whatever the view on show has.
    Position(Option<LabBoard>),
    Path,
    /// With the name that it has.
    TrayName(String),
    Crop,
    ExportCut,
    Unscramble,
    /// With the name to suggest.
    ExportPath(String),
    BackupPath,
    TimesPath,
    Preferences,
    AllCommands,
    HowToPlay,
    About,
    Compare,
    Formula(Contestant),
    LabChoices,
    Audit,
    Exercises,
    Marking,
    /// For the dialog that is open.
    TablePath,
    Send,
    Together,
    PlayerName(Invitation),
    Relay,
    SessionName,
    MarathonLength,
    Analysis,
}

/// What the sheet for a new puzzle opens on, in place of the last picture.
#[derive(Clone)]
pub(super) enum Suggestion {
    Picture(Picture),
    Collection(Collection),
}

#[derive(Clone)]
pub(super) enum OpenSource {
    FileDialog,
    File(PathBuf),
    Clipboard,
    Link(String),
}

/// A file's suggested name, and what has a worker write it.
#[derive(Clone)]
pub(super) struct Export {
    pub name: String,
    pub write: Rc<Write>,
    /// The position that whoever gets the file can solve.
    pub gives_away: Option<Board>,
}

type Write = dyn Fn(Destination, &Workers) -> Writing;
pub(super) type Writing = Job<Result<(), Cause>>;

impl Export {
    pub(super) fn new(name: String, document: impl Document + Clone) -> Self {
        let write =
            move |to, workers: &Workers| workers.converting.ask(WriteFile(to, document.clone()));
        Self { name, write: Rc::new(write), gives_away: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LabBoard {
    Start,
    Destination,
}

/// One of the lab's two searches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contestant {
    First,
    Rival,
}

impl Command {
    /// The kind whose last game must have been read before this can run. `on_show` is the kind of
    /// the view on show, and `latest` that of the last game that was.
    pub(super) fn needs(&self, on_show: Option<Kind>, latest: Kind) -> Option<Kind> {
        match self {
            Self::Start(setup) | Self::Follow(setup) => Some(setup.kind()),
            Self::TakeFromShelf { kind, .. } => Some(*kind),
            Self::Receive(received) => Some(received.kind()),
            Self::PlayTogether { .. } | Self::Invited(..) | Self::Join(..) => Some(Kind::Jigsaw),
            Self::UsePicture(_) | Self::Open(DialogKind::NewPuzzle(_) | DialogKind::CustomSize) => {
                Some(latest)
            }
            Self::CutSlidingPicture
            | Self::TakeGameToLab(_)
            | Self::Watch(_)
            | Self::WatchBoard(_)
            | Self::Race(_)
            | Self::Learn
            | Self::EndLesson => Some(Kind::Sliding),
            Self::NewGame
            | Self::Restart
            | Self::PreviousGame
            | Self::Undo
            | Self::Redo
            | Self::Hint
            | Self::AutoSolve
            | Self::Pause
            | Self::Replay
            | Self::Control(_)
            | Self::Stop
            | Self::Table(_)
            | Self::Open(_)
            | Self::Crop(_)
            | Self::Resize(_)
            | Self::CopyPosition
            | Self::CopyLink
            | Self::ReplayPar => on_show,
            Self::Show(_)
            | Self::Daily
            | Self::Copy(_)
            | Self::GiveAway(_)
            | Self::UseRelay(_)
            | Self::Export(_)
            | Self::ExportTo(_)
            | Self::BackUp
            | Self::RestoreBackup
            | Self::ImportTimes
            | Self::RestoreFrom(_)
            | Self::ImportFrom(_)
            | Self::Toggle(_)
            | Self::Fetch(_)
            | Self::SetPosition { .. }
            | Self::Lab(_)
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
