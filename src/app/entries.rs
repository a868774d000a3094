//! What each entry of the menus asks for.

use slidesaw_picture::{Picture, Scene};
use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::puzzle::{Classic, Puzzle};

use super::command::{
    Command, DialogKind, OpenSource, RaceCommand, Switch, TableCommand, Tool, TrayCommand,
};
use super::{surprise, ui};
use crate::play::{Grid, Setup};
use crate::store::settings::View;

impl Command {
    /// The command that a menu entry stands for. `None` if the entry's data is out of range.
    pub(super) fn of(entry: &ui::Entry) -> Option<Self> {
        use ui::Command as Named;
        let scene = |scene| Self::UsePicture(Picture::built_in(scene));
        let classic = |classic| Self::Start(Setup::sliding(Puzzle::classic(classic)));
        let tool = |tool| Self::Table(TableCommand::Use(tool));
        let tray = |command| Self::Table(TableCommand::Tray(command));
        Some(match entry.command {
            Named::OpenImage => Self::Fetch(OpenSource::FileDialog),
            Named::PasteImage => Self::Fetch(OpenSource::Clipboard),
            Named::OpenRecent => Self::Fetch(OpenSource::File(entry.path.as_str().into())),
            Named::Balloons => scene(Scene::Balloons),
            Named::Harbour => scene(Scene::Harbour),
            Named::Pond => scene(Scene::Pond),
            Named::Surprise => Self::UsePicture(surprise::picture()),
            Named::NumbersOnly => Self::Toggle(Switch::NumbersOnly),
            Named::Crop => Self::Open(DialogKind::Crop),
            Named::ExportCut => Self::Open(DialogKind::ExportCut),
            Named::Unscramble => Self::Open(DialogKind::Unscramble),
            Named::CopyLink => Self::CopyLink,
            Named::SendPuzzle => Self::Open(DialogKind::Send),
            Named::PlayTogether => Self::PlayTogether { shows_dialog: true },
            Named::BackUp => Self::BackUp,
            Named::RestoreBackup => Self::RestoreBackup,
            Named::Quit => Self::Quit,
            Named::QuitAnyway => Self::QuitAnyway,
            Named::SaveNow => Self::SaveNow,
            Named::NewGame => Self::NewGame,
            Named::NewPuzzle => Self::Open(DialogKind::NewPuzzle(None)),
            Named::Restart => Self::Restart,
            Named::PreviousGame => Self::PreviousGame,
            Named::Daily => Self::Daily,
            Named::Grid => {
                let side = entry.side.try_into().ok()?;
                Self::Resize(Size::new(side, side).ok()?)
            }
            Named::Pieces => {
                Self::Start(Setup::jigsaw(Grid::About { pieces: entry.pieces.try_into().ok()? }))
            }
            Named::ChildsPieces => {
                Self::Start(Setup::jigsaw(Grid::ForChild { pieces: entry.pieces.try_into().ok()? }))
            }
            Named::CustomSize => Self::Open(DialogKind::CustomSize),
            Named::Undo => Self::Undo,
            Named::Redo => Self::Redo,
            Named::Hint => Self::Hint,
            Named::AutoSolve => Self::AutoSolve,
            Named::Pause => Self::Pause,
            Named::Replay => Self::Replay,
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
            Named::EdgesFirst => Self::Table(TableCommand::EdgesFirst),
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
            Named::Turn => Self::Table(TableCommand::Turn { is_clockwise: true }),
            Named::TurnBack => Self::Table(TableCommand::Turn { is_clockwise: false }),
            Named::ZoomIn => Self::Table(TableCommand::ZoomIn),
            Named::ZoomOut => Self::Table(TableCommand::ZoomOut),
            Named::Fit => Self::Table(TableCommand::Fit),
            Named::Compare => Self::Open(DialogKind::Compare),
            Named::Audit => Self::Open(DialogKind::Audit),
            Named::Exercises => Self::Open(DialogKind::Exercises),
            Named::Mark => Self::Open(DialogKind::Marking),
            Named::HowToPlay => Self::Open(DialogKind::HowToPlay),
            Named::Learn => Self::Learn,
            Named::SpeedSolving => Self::Toggle(Switch::SpeedSolving),
            Named::NewSession => Self::Open(DialogKind::SessionName),
            Named::ResetSession => Self::Race(RaceCommand::NewSession(None)),
            Named::MarathonLength => Self::Open(DialogKind::MarathonLength),
            Named::Analyse => Self::Open(DialogKind::Analysis),
            Named::ImportTimes => Self::ImportTimes,
            Named::LargerBoard => Self::Race(RaceCommand::Grow(1)),
            Named::SmallerBoard => Self::Race(RaceCommand::Grow(-1)),
            Named::AllCommands => Self::Open(DialogKind::AllCommands),
            Named::About => Self::Open(DialogKind::About),
        })
    }
}
