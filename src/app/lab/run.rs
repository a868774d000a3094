//! One search or two, recorded on the worker and then played.

use std::sync::Arc;

use slidesaw_solver::textbook::Outcome;
use slidesaw_solver::textbook::reach::Reach;
use slidesaw_solver::textbook::tally::Tally;
use slidesaw_solver::textbook::trace::{Moment, Trace};

use super::picture::{LanePicture, Shot, Subject};
use super::timeline::Timeline;
use crate::game::{Control, Playback, Tick};
use crate::jobs::{Fault, Job};
use crate::platform::RequestQueue;
use crate::render::diagram::map::Extent;
use crate::requests::{LabReport, RecordSearches};

pub(super) struct Run {
    /// Empty until all are recorded.
    pub lanes: Vec<Lane>,
    pub playback: Playback<Timeline>,
    /// Of the maps and of the trees, which are drawn to one scale.
    pub extent: Extent,
    pub reach: Reach,
    /// What the player has asked for meanwhile.
    early: Vec<Control>,
    job: Job<LabReport>,
}

pub(super) struct Lane {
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
    pub(super) fn draw(&mut self, shot: Shot, queue: &RequestQueue) {
        let subject = Subject {
            trace: self.trace.clone(),
            all: self.all.clone(),
            whole: self.whole.clone().filter(|_| shot.at == self.trace.end()),
        };
        self.picture.draw(subject, shot, queue);
    }
}

impl Run {
    pub(super) fn new(searches: RecordSearches, queue: &RequestQueue) -> Self {
        Self {
            lanes: Vec::new(),
            playback: Playback::new(Timeline::new(0)),
            extent: Extent::default(),
            early: Vec::new(),
            reach: Reach::default(),
            job: queue.ask(searches),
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

    pub(super) fn update(&mut self, tick: Tick) -> Result<(), Fault> {
        self.playback.advance(tick);
        while let Some(news) = self.job.next_outcome() {
            match news? {
                LabReport::Recorded(recordings) => {
                    for recording in recordings {
                        self.reach = self.reach.with(recording.reach);
                        self.extent = recording
                            .all
                            .iter()
                            .fold(self.extent.with(&recording.tally), Extent::with);
                        self.lanes.push(Lane {
                            trace: recording.trace.into(),
                            all: recording.all.map(Arc::new),
                            outcome: None,
                            whole: None,
                            picture: LanePicture::default(),
                        });
                    }
                    self.playback = Playback::new(Timeline::new(
                        self.lanes.iter().map(|lane| lane.trace.turns()).max().unwrap_or(0),
                    ));
                    std::mem::take(&mut self.early)
                        .into_iter()
                        .for_each(|control| self.control(control));
                }
                LabReport::Ended(index, outcome, whole) => {
                    self.extent = whole.iter().fold(self.extent, Extent::with);
                    if let Some(lane) = self.lanes.get_mut(index) {
                        lane.outcome = Some(outcome);
                        lane.whole = whole.map(Arc::new);
                    }
                }
            }
        }
        Ok(())
    }
}
