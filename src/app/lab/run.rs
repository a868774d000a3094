//! One search or two, recorded on the worker and then played.

use std::sync::Arc;
use std::time::Duration;

use super::picture::{LanePicture, Shot, Subject};
use super::timeline::Timeline;
use crate::game::{Control, Playback, Tick};
use crate::jobs::{Job, Outbox, Worker};
use crate::render::diagram::map::Extent;
use crate::sliding::Board;
use crate::solver::textbook::tally::Tally;
use crate::solver::textbook::trace::{Moment, Trace};
use crate::solver::textbook::{Outcome, Search};
use crate::solver::{Limits, Solver};
use crate::store::lab_setup::Entrant;

pub(super) const TIME_LIMIT: Duration = Duration::from_secs(20);
/// On boards of up to this many cells, all positions can be visited in a moment.
pub(super) const MOST_CELLS_TO_EXHAUST: usize = 9;

pub(super) struct Run {
    /// Empty until all are recorded.
    pub lanes: Vec<Lane>,
    pub playback: Playback<Timeline>,
    /// Of the maps, which are drawn to one scale.
    pub extent: Extent,
    /// What the player has asked for meanwhile.
    early: Vec<Control>,
    job: Job<Report>,
}

pub(super) struct Lane {
    pub entrant: Entrant,
    pub trace: Arc<Trace>,
    /// Of every position, on a small board.
    pub all: Option<Arc<Tally>>,
    /// `None` while the search goes on past its trace.
    pub outcome: Option<Outcome>,
    /// Of the whole search, if the trace has only a part.
    pub whole: Option<Arc<Tally>>,
    pub picture: LanePicture,
}

impl Lane {
    pub(super) fn draw(&mut self, shot: Shot, worker: &Worker) {
        let subject = Subject {
            algorithm: self.entrant.algorithm,
            trace: self.trace.clone(),
            all: self.all.clone(),
            whole: self.whole.clone().filter(|_| shot.at == self.trace.end()),
        };
        self.picture.draw(subject, shot, worker);
    }
}

enum Report {
    Recorded(Vec<(Entrant, Trace, Option<Tally>)>, Extent),
    /// Of the lane with this index.
    Ended(usize, Outcome, Option<Tally>),
}

impl Run {
    pub(super) fn new(
        start: Board,
        goal: Board,
        entrants: Vec<Entrant>,
        worker: &Worker<Solver>,
    ) -> Self {
        Self {
            lanes: Vec::new(),
            playback: Playback::new(Timeline::new(0)),
            extent: Extent::default(),
            early: Vec::new(),
            job: worker
                .stream(move |solver, outbox| record(&start, &goal, &entrants, solver, &outbox)),
        }
    }

    pub(super) fn is_recording(&self) -> bool {
        self.lanes.is_empty()
    }

    pub(super) fn moment(&self, lane: &Lane) -> Moment {
        self.playback.script().moment(lane.trace.turns())
    }

    /// A step is a node here, and not a beat.
    pub(super) fn control(&mut self, control: Control) {
        let timeline = self.playback.script();
        match control {
            _ if self.is_recording() => self.early.push(control),
            Control::StepForward | Control::StepBack => {
                self.playback.control(Control::Seek {
                    step: timeline.node_away(control == Control::StepForward),
                });
            }
            _ => self.playback.control(control),
        }
    }

    pub(super) fn update(&mut self, tick: Tick) {
        self.playback.advance(tick);
        while let Some(news) = self.job.next_result() {
            match news {
                Report::Recorded(recorded, extent) => {
                    let lane = |(entrant, trace, all): (Entrant, Trace, Option<Tally>)| Lane {
                        entrant,
                        trace: trace.into(),
                        all: all.map(Arc::new),
                        outcome: None,
                        whole: None,
                        picture: LanePicture::default(),
                    };
                    self.lanes = recorded.into_iter().map(lane).collect();
                    self.extent = extent;
                    self.playback = Playback::new(Timeline::new(
                        self.lanes.iter().map(|lane| lane.trace.turns()).max().unwrap_or(0),
                    ));
                    std::mem::take(&mut self.early)
                        .into_iter()
                        .for_each(|control| self.control(control));
                }
                Report::Ended(index, outcome, whole) => {
                    self.extent = whole.iter().fold(self.extent, Extent::with);
                    if let Some(lane) = self.lanes.get_mut(index) {
                        lane.outcome = Some(outcome);
                        lane.whole = whole.map(Arc::new);
                    }
                }
            }
        }
    }
}

/// Each search runs twice: on record, as far as that goes, and then at full speed for its result.
fn record(
    start: &Board,
    goal: &Board,
    entrants: &[Entrant],
    solver: &Solver,
    outbox: &Outbox<Report>,
) {
    let limits = &Limits::within(TIME_LIMIT).cancelled_by(outbox.cancel());
    let search = |&Entrant { algorithm, heuristic }: &Entrant| Search {
        start,
        goal,
        algorithm,
        heuristic,
        limits,
    };
    let is_small = start.size().cells() <= MOST_CELLS_TO_EXHAUST;
    let lane = |entrant: &Entrant| {
        (
            *entrant,
            Trace::of(&search(entrant), solver),
            is_small.then(|| Tally::of_all(&search(entrant), solver)),
        )
    };
    let lanes: Vec<_> = entrants.iter().map(lane).collect();
    let extent = lanes.iter().fold(Extent::default(), |extent, (_, trace, all)| {
        all.iter().fold(extent.with(&Tally::of(trace, trace.turns())), Extent::with)
    });
    let (quick, long): (Vec<_>, Vec<_>) =
        (0..lanes.len()).partition(|&index| lanes[index].1.is_whole);
    outbox.send(Report::Recorded(lanes, extent));
    for index in quick {
        outbox.send(Report::Ended(index, search(&entrants[index]).explore(solver, None), None));
    }
    for index in long {
        let (outcome, tally) = Tally::sampled(&search(&entrants[index]), solver);
        outbox.send(Report::Ended(index, outcome, Some(tally)));
    }
}
