//! Making each dialog from what is on show.

use slidesaw_rules::sliding::puzzle::Puzzle;

use super::send::Parcel;
use super::{
    Analysing, Comparison, Course, Cropping, Dialog, Dialogs, ExportCut, NewPuzzle, Preferences,
    Prompt, Sending,
};
use crate::app::command::{DialogKind, LabBoard};
use crate::app::context::Context;
use crate::app::ui::{Phrase, Popup};
use crate::app::views::Views;
use crate::game::Kind;
use crate::store::settings::View;

impl Dialogs {
    pub(in crate::app) fn open(&mut self, kind: DialogKind, views: &mut Views, context: &Context) {
        let is_lab = context.settings.view == View::Lab;
        let dialog = match kind {
            DialogKind::Calendar(kind) => {
                views.calendar.browsed = kind;
                Dialog::Plain(Popup::Calendar)
            }
            DialogKind::NewPuzzle(suggestion) => Dialog::NewPuzzle(Box::new(NewPuzzle::new(
                views.kind(),
                &views.slots,
                suggestion,
                context,
            ))),
            DialogKind::CustomSize => Dialog::Prompt(match views.kind() {
                Kind::Sliding => Prompt::grid_size(views.sliding_board().size()),
                Kind::Jigsaw => {
                    Prompt::piece_count(views.slots.jigsaw.open.game.state().asked_for())
                }
            }),
            DialogKind::Position(named) => {
                let lab_board = named.or(is_lab.then_some(LabBoard::Start));
                let board = lab_board.map_or_else(
                    || views.position_to_edit(),
                    |which| Puzzle::entered(views.lab.board(which).clone()),
                );
                Dialog::Prompt(Prompt::position(lab_board, &board))
            }
            DialogKind::Path => {
                self.beneath = self.open.take_if(Dialog::takes_picture).or(self.beneath.take());
                Dialog::Prompt(Prompt::path(Phrase::OpenImage))
            }
            DialogKind::TablePath => {
                self.beneath = self.open.take_if(Dialog::is_course).or(self.beneath.take());
                Dialog::Prompt(Prompt::path(Phrase::OpenSpreadsheet))
            }
            DialogKind::Formula(which) => {
                Dialog::Prompt(Prompt::formula(which, views.lab.formula(which)))
            }
            DialogKind::LabChoices => Dialog::Plain(Popup::LabChoices),
            DialogKind::Audit => Dialog::Course(Course::audit(views.lab.setup(), context)),
            DialogKind::Exercises => Dialog::Course(Course::exercises(views.lab.setup())),
            DialogKind::Marking => Dialog::Course(Course::marking()),
            DialogKind::Unscramble => Dialog::Unscramble(Box::default()),
            DialogKind::TrayName(name) => Dialog::Prompt(Prompt::tray_name(&name)),
            DialogKind::ExportPath(name) => {
                self.beneath = self.open.take_if(Dialog::is_course).or(self.beneath.take());
                Dialog::Prompt(Prompt::export_path(&name))
            }
            DialogKind::BackupPath => Dialog::Prompt(Prompt::backup_path()),
            DialogKind::TimesPath => Dialog::Prompt(Prompt::times_path()),
            DialogKind::ExportCut => {
                let open = &views.slots.jigsaw.open;
                let Some(picture) = open.drawable_picture() else { return };
                Dialog::ExportCut(ExportCut::new(
                    open.game.state().table().cut().clone(),
                    picture,
                    &context.words,
                ))
            }
            DialogKind::Crop => {
                Dialog::Crop(Cropping::new(views.slots.of(views.kind()).usable_picture()))
            }
            DialogKind::Preferences => Dialog::Preferences(Preferences::new(context)),
            DialogKind::AllCommands => Dialog::Plain(Popup::Commands),
            DialogKind::HowToPlay => Dialog::Plain(Popup::Help),
            DialogKind::Send if is_lab => {
                Dialog::Send(Box::new(Sending::new(Parcel::Lab(views.lab.setup()), context)))
            }
            DialogKind::Send => {
                let Some(game) = views.sendable(context) else { return };
                Dialog::Send(Box::new(Sending::new(Parcel::Game(game), context)))
            }
            DialogKind::Together => Dialog::Plain(Popup::Together),
            DialogKind::PlayerName(invitation) => {
                Dialog::Prompt(Prompt::player_name(invitation, &context.settings.name))
            }
            DialogKind::Relay => Dialog::Prompt(Prompt::relay(context)),
            DialogKind::SessionName => Dialog::Prompt(Prompt::session_name()),
            DialogKind::MarathonLength => {
                Dialog::Prompt(Prompt::marathon_length(context.settings.speed_mode))
            }
            DialogKind::Analysis => {
                Dialog::Analysis(Analysing::new(views.records_to_analyse(context), context))
            }
            DialogKind::About => Dialog::Plain(Popup::About),
            DialogKind::Compare => {
                let Some((start, goal)) = views.lab.boards_to_compare() else { return };
                views.give_away(&start, context);
                Dialog::Compare(Comparison::new(
                    start,
                    goal,
                    views.lab.setup().conventions,
                    context,
                ))
            }
        };
        self.open = Some(dialog);
    }
}
