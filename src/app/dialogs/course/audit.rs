//! The lab's heuristic, or a student's values, checked against every position.

use std::path::PathBuf;

use kurbo::Size;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Board;
use slidesaw_solver::textbook::Estimator;
use slidesaw_solver::textbook::audit::{Audit, Case, Cost, MOST_CELLS};
use slidesaw_solver::textbook::tally::Tally;
use slint::{Image, SharedString};

use super::Report;
use crate::app::bitmap::Bitmap;
use crate::app::command::{Command, Export, LabCommand};
use crate::app::context::Context;
use crate::app::ui::{self, Phrase};
use crate::app::words::Words;
use crate::app::{names, searches};
use crate::jobs::{Job, Latest, Request, Tools};
use crate::render::diagram::map::{Extent, Line, Map};
use crate::render::diagram::{Inks, Raster};
use crate::requests::{AuditHeuristic, CourseError, PositionList};
use crate::store::lab_setup::LabSetup;

type Audited = Result<(Audit, Option<Estimator>), CourseError>;

pub(super) struct Auditing {
    setup: LabSetup,
    file: Option<PathBuf>,
    job: Job<Audited>,
    audited: Option<Audited>,
    /// In pixels: the plot's, and the size of the text.
    pub room: (Size, f64),
    drawing: Latest<((Size, f64), Inks), Option<Bitmap>>,
    plot: Image,
}

#[derive(Serialize, Deserialize)]
struct DrawPlot(Tally, (Size, f64), Inks);

impl Auditing {
    pub(super) fn new(setup: LabSetup, context: &Context) -> Self {
        let (file, job, audited, room, drawing, plot) = Default::default();
        let mut auditing = Self { setup, file, job, audited, room, drawing, plot };
        auditing.begin(None, context);
        auditing
    }

    pub(super) fn begin(&mut self, file: Option<PathBuf>, context: &Context) {
        self.job = context.workers.solving.ask(AuditHeuristic {
            goal: self.setup.destination.clone(),
            conventions: self.setup.conventions,
            formula: self.setup.first.heuristic.clone(),
            values: file.clone(),
        });
        (self.audited, self.drawing, self.plot) = Default::default();
        self.file = file;
    }

    pub(super) fn save_list(&self) -> Command {
        let list = PositionList(self.setup.destination.clone());
        Command::Export(Export::new("positions.txt".into(), list))
    }

    pub(super) fn run_where_it_costs(&self) -> Option<Command> {
        let (Audit { cost: Cost::From(case, _), .. }, values) =
            self.audited.as_ref()?.as_ref().ok()?
        else {
            return None;
        };
        Some(Command::Lab(LabCommand::RunFrom(case.position.clone(), values.clone().map(Box::new))))
    }

    pub(super) fn update(&mut self, context: &Context) {
        self.audited = self.job.take().or(self.audited.take());
        let Some(Ok((audit, _))) = &self.audited else { return };
        let draw =
            |(room, inks)| context.workers.drawing.ask(DrawPlot(audit.tally.clone(), room, inks));
        if let Some(Some(plot)) = self.drawing.follow((self.room, context.screen.inks), draw) {
            self.plot = plot.into_image();
        }
    }

    pub(super) fn present(&self, words: &Words, dialog: &ui::Course) -> Report {
        dialog.set_subject(match &self.file {
            Some(path) => names::file_name(path),
            None => searches::formula_name(&self.setup.first.heuristic, words),
        });
        dialog.set_plot(self.plot.clone());
        dialog.set_is_small(self.setup.destination.size().cells() <= MOST_CELLS);
        match &self.audited {
            None => Report::waiting(words.say(Phrase::Auditing)),
            Some(Err(error)) => Report::failed(words.explain_course(error)),
            Some(Ok((audit, _))) => Report {
                is_ready: matches!(audit.cost, Cost::From(..)),
                ..Report::ready(findings(audit, words))
            },
        }
    }
}

fn findings(audit: &Audit, words: &Words) -> Vec<SharedString> {
    let [all, exact, too_high] =
        [audit.positions, audit.exact, audit.too_high].map(|it| words.count(it as u64));
    let [h, distance] =
        [audit.mean_h, audit.mean_distance].map(|it| words.decimal(format!("{it:.2}")));
    vec![
        match &audit.overestimates {
            None => words.fill(Phrase::Admissible, &[&all]),
            Some(Case { position, h, distance }) => words.fill(
                Phrase::NotAdmissible,
                &[&too_high, &unbroken(position), &words.decimal(h), distance],
            ),
        },
        match &audit.drops {
            None => words.say(Phrase::Consistent),
            Some([from, to]) => words.fill(
                Phrase::NotConsistent,
                &[
                    &unbroken(&from.position),
                    &unbroken(&to.position),
                    &words.decimal(from.h),
                    &words.decimal(to.h),
                ],
            ),
        },
        words.fill(Phrase::Closeness, &[&h, &distance, &exact, &all]),
        match &audit.cost {
            Cost::Never => words.say(Phrase::CostsNever),
            Cost::From(case, length) => {
                words.fill(Phrase::Costs, &[&unbroken(&case.position), length, &case.distance])
            }
            Cost::NotFound(tried) => {
                words.fill(Phrase::CostsUnknown, &[&words.count(*tried as u64)])
            }
        },
    ]
}

/// So that no line ends within a row.
fn unbroken(board: &Board) -> String {
    board.to_string().replace(' ', "\u{a0}")
}

impl Request for DrawPlot {
    type Answer = Option<Bitmap>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        let Self(ref expanded, (window, letter), inks) = self;
        let (extent, line) = (Extent::default().with(expanded), Some(Line::Truth));
        reply(Raster::new(window, inks.paper).map(|mut raster| {
            Map { expanded, all: None, extent, current: None, line, inks }.draw(
                &mut raster,
                window,
                letter,
            );
            raster.to_image().into()
        }));
    }
}
