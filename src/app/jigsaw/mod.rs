//! The jigsaw's view: which game is on the table, and getting the next one there.

mod camera;
mod canvas;
mod cutting;
mod flights;
mod hand;
mod play;
mod sprites;

use std::rc::Rc;

use super::context::Context;
use super::playback::Playback;
use super::screen::{Report, Screen};
use super::ui::{self, Command, Phrase};
use super::worker::Job;
use crate::picture::Picture;
use crate::store::{Resumable, default_picture};
use cutting::{Grid, Order};
use play::Play;

const FIRST_PIECE_COUNT: usize = 48;

pub(super) struct JigsawView {
    context: Rc<Context>,
    /// `None` until the view is first shown: a stored jigsaw is not read before it is wanted.
    play: Option<Play>,
    /// What a first jigsaw is cut from.
    pub default_picture: Picture,
    /// Until its jigsaw is on the table. Cutting starts once the window has a size to cut for.
    order: Option<Order>,
    cutting: Job,
    share_cut: f32,
}

impl JigsawView {
    pub(super) fn new(context: Rc<Context>) -> Self {
        Self {
            context,
            play: None,
            default_picture: default_picture(),
            order: None,
            cutting: Job::default(),
            share_cut: 0.0,
        }
    }

    pub(super) fn has_table(&self) -> bool {
        self.play.is_some()
    }

    pub(super) fn at_table(&mut self, action: impl FnOnce(&mut Play)) {
        if let Some(play) = &mut self.play {
            action(play);
        }
    }

    pub(super) fn picture(&self) -> &Picture {
        self.play.as_ref().map_or(&self.default_picture, |play| &play.saved.current.picture)
    }

    /// The count that the jigsaw on the table was asked for with.
    pub(super) fn piece_count(&self) -> usize {
        self.play.as_ref().map_or(FIRST_PIECE_COUNT, |play| play.saved.current.asked_for)
    }

    /// Cuts a new jigsaw. What is not given stays as it is, but for the seed.
    pub(super) fn cut_anew(
        &mut self,
        picture: Option<Picture>,
        count: Option<usize>,
        seed: Option<u64>,
    ) {
        self.place_order(Order::New {
            picture,
            grid: count.map_or(Grid::AsBefore, Grid::About),
            seed: seed.unwrap_or_else(rand::random),
        });
    }

    pub(super) fn cut_exactly(&mut self, columns: usize, rows: usize) {
        self.place_order(Order::New {
            picture: None,
            grid: Grid::Exactly(columns, rows),
            seed: rand::random(),
        });
    }

    /// Takes up a picture that was chosen for the sliding puzzle, unless that would end a game.
    pub(super) fn offer_picture(&mut self, picture: Picture) {
        match &self.play {
            Some(play) if play.saved.current.is_under_way() => self.offer_new_cut(),
            Some(_) => self.cut_anew(Some(picture), None, None),
            None => self.place_order(Order::Resume { offered: Some(picture) }),
        }
    }

    fn offer_new_cut(&self) {
        self.context.remark(
            Phrase::JigsawKept,
            Some((Phrase::CutCurrentPicture, Command::CutCurrentPicture)),
        );
    }

    fn place_order(&mut self, order: Order) {
        self.stop_playback();
        self.cutting = Job::default();
        self.order = Some(order.instead_of(self.order.take()));
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.is_unsaved)
    }

    pub(super) fn save(&mut self) {
        self.at_table(Play::save);
    }

    pub(super) fn save_clock(&self) {
        if let Some(play) = &self.play {
            self.context.store.save_clock(&play.saved);
        }
    }

    pub(super) fn piece_positions(&self) -> Vec<[f32; 2]> {
        let Some(play) = &self.play else { return Vec::new() };
        let pieces = 0..play.table().cut().pieces().len();
        pieces.map(|piece| play.camera.to_screen(play.table().place_of(piece)).into()).collect()
    }
}

impl Screen for JigsawView {
    fn run(&mut self, command: Command, argument: i32) {
        let current = self.play.as_ref().map(|play| &play.saved.current);
        match command {
            Command::NewGame => self.cut_anew(None, None, None),
            Command::Size => self.cut_anew(None, Some(argument as usize), None),
            Command::Rotation => {
                self.context.settings.borrow_mut().rotation =
                    !current.is_some_and(|saved| saved.game.table().has_rotation());
                self.cut_anew(None, None, None);
            }
            Command::Restart => self.place_order(Order::Restart),
            Command::PreviousGame => self.place_order(Order::Previous),
            Command::CancelWork => (self.order, self.cutting) = (None, Job::default()),
            _ => self.at_table(|play| play.run(command, argument)),
        }
    }

    fn draw(&mut self) -> Report {
        if self.play.is_none() && self.order.is_none() {
            self.order = Some(Order::Resume { offered: None });
        }
        self.start_cutting();
        let mut report = self.play.as_mut().map(Play::draw).unwrap_or_default();
        if self.cutting.is_pending() {
            report.work =
                ui::Work { text: self.context.say(Phrase::Cutting, &[]), done: self.share_cut };
        }
        report
    }

    fn advance(&mut self, seconds: f64) {
        self.at_table(|play| play.advance(seconds));
    }

    fn playback(&mut self) -> Option<&mut Playback> {
        Some(&mut self.play.as_mut()?.flights.as_mut()?.playback)
    }

    fn stop_playback(&mut self) {
        self.at_table(Play::land);
    }

    fn leave(&mut self) {
        if self.play.is_none() {
            (self.order, self.cutting) = (None, Job::default());
        }
        self.at_table(Play::leave);
    }
}
