//! A class's answers against the keys of their exercises.

use std::path::PathBuf;

use slidesaw_solver::textbook::Mover;
use slint::SharedString;

use super::Report;
use crate::app::command::{Command, Export};
use crate::app::context::Context;
use crate::app::names;
use crate::app::ui::{self, Phrase};
use crate::app::words::Words;
use crate::course::marking::{self, Expansions, Verdict, Walk};
use crate::jobs::Job;
use crate::requests::{MarkAnswers, Unmarked};

/// The rest are only in the file that is saved.
const MOST_SHOWN: usize = 100;

type Marked = Result<Vec<Verdict>, Unmarked>;

/// It takes the keys first, and then any number of files of answers, one at a time.
#[derive(Default)]
pub(super) struct Marking {
    keys: Option<PathBuf>,
    job: Job<Marked>,
    marked: Option<Marked>,
}

impl Marking {
    pub(super) fn take(&mut self, path: PathBuf, context: &Context) {
        self.marked = None;
        match self.keys.clone() {
            Some(keys) => {
                self.job = context.workers.converting.ask(MarkAnswers { keys, answers: path })
            }
            None => self.keys = Some(path),
        }
    }

    pub(super) fn update(&mut self) {
        let Some(marked) = self.job.take() else { return };
        self.keys.take_if(|_| marked.as_ref().is_err_and(|it| it.is_of_keys));
        self.marked = Some(marked);
    }

    pub(super) fn save(&self) -> Option<Command> {
        // Without the mark, some spreadsheets garble the names.
        let csv = format!("\u{feff}{}", marking::to_csv(self.marked.as_ref()?.as_ref().ok()?));
        Some(Command::Export(Export::new("marks.csv".into(), csv)))
    }

    pub(super) fn present(&self, words: &Words, dialog: &ui::Course) -> Report {
        dialog.set_subject(self.keys.as_deref().map(names::file_name).unwrap_or_default());
        let verdicts = match &self.marked {
            None if self.keys.is_none() => return Report::waiting(words.say(Phrase::KeysFirst)),
            None => return Report::waiting(words.say(Phrase::AnswersNext)),
            Some(Err(Unmarked { error, .. })) => {
                return Report::failed(words.explain_course(error));
            }
            Some(Ok(verdicts)) => verdicts,
        };
        let count =
            |is: fn(&&Verdict) -> bool| words.count(verdicts.iter().filter(is).count() as u64);
        let summary = words.fill(
            Phrase::Marked,
            &[
                &count(|_| true),
                &count(|it| matches!(it.path, Walk::Solves { .. })),
                &count(|it| matches!(it.path, Walk::Solves { is_shortest: true, .. })),
                &count(|it| it.expansions == Expansions::Agree),
            ],
        );
        let lines = verdicts.iter().take(MOST_SHOWN).map(|verdict| describe(verdict, words));
        let more = (verdicts.len() > MOST_SHOWN).then(|| "…".into());
        Report::ready([summary].into_iter().chain(lines).chain(more).collect())
    }
}

fn describe(
    Verdict { student, exercise, path, expansions }: &Verdict,
    words: &Words,
) -> SharedString {
    let [student, exercise] = [student, exercise].map(|it| names::shortened(&names::one_line(it)));
    let misnamed = match path {
        Walk::Solves { misnamed: Some(Mover::Gap), .. } => words.say(Phrase::NamesGap),
        Walk::Solves { misnamed: Some(Mover::Tile), .. } => words.say(Phrase::NamesTile),
        _ => SharedString::new(),
    };
    let path = match path {
        Walk::Solves { is_shortest: true, .. } => words.say(Phrase::SolvesShortest),
        Walk::Solves { length, .. } => words.fill(Phrase::SolvesLonger, &[length]),
        Walk::EndsElsewhere => words.say(Phrase::EndsElsewhere),
        Walk::Illegal(number) => words.fill(Phrase::IllegalAnswer, &[number]),
        Walk::Unreadable => words.say(Phrase::UnreadableMoves),
        Walk::Blank => words.say(Phrase::NoMovesGiven),
        Walk::NoSuchExercise => words.say(Phrase::NoSuchExercise),
    };
    let expansions = match expansions {
        Expansions::Agree => words.say(Phrase::ExpansionsAgree),
        Expansions::Depart(at, _) => words.fill(Phrase::ExpansionsDepart, &[at]),
        Expansions::Unreadable => words.say(Phrase::UnreadableExpansions),
        Expansions::Blank => SharedString::new(),
    };
    words.list([student, exercise, path, misnamed, expansions])
}
