//! A teacher's dialogs in the lab. They share one form: paragraphs, and files to read and to save.

mod audit;
mod exercises;
mod marking;

use std::path::PathBuf;

use audit::Auditing;
use exercises::ExerciseMaking;
use marking::Marking;
use slint::{ComponentHandle, SharedString};

use super::Reaction;
use crate::app::command::DialogKind;
use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::file_picker::FilePicker;
use crate::app::models::Rows;
use crate::app::ui::{self, CourseAction, Phrase, Popup};
use crate::app::words::Words;
use crate::store::lab_setup::LabSetup;

pub(in crate::app) enum Input {
    Act(CourseAction),
    /// The count, the depth and the expansions.
    Edit([SharedString; 3]),
    Resized(ui::Room, f32),
}

pub(super) struct Course {
    work: Work,
    picker: FilePicker,
    lines: Rows<SharedString>,
}

enum Work {
    Audit(Box<Auditing>),
    Exercises(Box<ExerciseMaking>),
    Marking(Marking),
}

/// What a dialog has to say.
struct Report {
    lines: Vec<SharedString>,
    error: SharedString,
    /// Whether its main button can be pressed.
    is_ready: bool,
}

impl Report {
    fn ready(lines: Vec<SharedString>) -> Self {
        Self { lines, error: SharedString::new(), is_ready: true }
    }

    fn waiting(line: SharedString) -> Self {
        Self { is_ready: false, ..Self::ready(vec![line]) }
    }

    fn failed(error: SharedString) -> Self {
        Self { lines: Vec::new(), error, is_ready: false }
    }
}

impl Course {
    pub(super) fn audit(setup: LabSetup, context: &Context) -> Box<Self> {
        Self::new(Work::Audit(Auditing::new(setup, context).into()))
    }

    pub(super) fn exercises(setup: LabSetup) -> Box<Self> {
        Self::new(Work::Exercises(ExerciseMaking::new(setup).into()))
    }

    pub(super) fn marking() -> Box<Self> {
        Self::new(Work::Marking(Marking::default()))
    }

    fn new(work: Work) -> Box<Self> {
        Box::new(Self { work, picker: FilePicker::default(), lines: Rows::default() })
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Course>(), send, {
            on_act(action) => Input::Act(action);
            on_edit(count, depth, expansions) => Input::Edit([count, depth, expansions]);
            on_resized(room, letter) => Input::Resized(room, letter);
        });
    }

    pub(super) fn wants_table(&self) -> bool {
        !matches!(self.work, Work::Exercises(_))
    }

    pub(super) fn take_table(&mut self, path: PathBuf, context: &Context) {
        match &mut self.work {
            Work::Audit(audit) => audit.begin(Some(path), context),
            Work::Marking(marking) => marking.take(path, context),
            Work::Exercises(_) => {}
        }
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) -> Reaction {
        let command = match (input, &mut self.work) {
            (Input::Act(CourseAction::Open), _) => {
                self.picker.ask_to_open(Phrase::OpenSpreadsheet, None, context);
                None
            }
            (Input::Act(CourseAction::Finish), Work::Audit(audit)) => audit.run_where_it_costs(),
            (Input::Act(CourseAction::Finish), Work::Exercises(set)) => set.save(&context.words),
            (Input::Act(CourseAction::Finish), Work::Marking(marking)) => marking.save(),
            (Input::Act(CourseAction::SaveList), Work::Audit(audit)) => {
                context.request(audit.save_list());
                None
            }
            (Input::Resized(room, letter), Work::Audit(audit)) => {
                audit.room =
                    (kurbo::Size::new(room.width.into(), room.height.into()), letter.into());
                None
            }
            (Input::Edit(fields), Work::Exercises(set)) => {
                set.fields = fields;
                None
            }
            _ => None,
        };
        command.map_or(Reaction::Stay, Reaction::Run)
    }

    pub(super) fn update(&mut self, context: &mut Context) {
        if let Some(path) = self.picker.take(|| DialogKind::TablePath, context) {
            self.take_table(path, context);
        }
        match &mut self.work {
            Work::Audit(audit) => audit.update(context),
            Work::Exercises(set) => set.update(context),
            Work::Marking(marking) => marking.update(),
        }
    }

    pub(super) fn present(&self, words: &Words, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::Course>();
        let (page, report) = match &self.work {
            Work::Audit(audit) => (ui::CoursePage::Audit, audit.present(words, &dialog)),
            Work::Exercises(set) => (ui::CoursePage::Exercises, set.present(words, &dialog)),
            Work::Marking(marking) => (ui::CoursePage::Marking, marking.present(words, &dialog)),
        };
        dialog.set_page(page);
        dialog.set_lines(self.lines.show(report.lines));
        dialog.set_error(report.error);
        dialog.set_is_ready(report.is_ready);
        Popup::Course
    }
}
