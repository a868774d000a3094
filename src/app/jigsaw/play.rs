//! A jigsaw on the table.

use std::rc::Rc;

use slint::SharedString;

use super::camera::{Camera, everything};
use super::canvas::Canvas;
use super::flights::Flights;
use super::hand::Hand;
use super::sprites::Sprites;
use crate::app::context::Context;
use crate::app::dialogs::Celebration;
use crate::app::screen::Report;
use crate::app::ui::{self, Command, Phrase, Transport};
use crate::jigsaw::game::Game;
use crate::jigsaw::plan;
use crate::jigsaw::table::{Group, Table};
use crate::progress::{Help, Phase};
use crate::store::records::{Played, Record};
use crate::store::{Saved, SavedJigsaw};

pub(in crate::app) struct Play {
    pub(super) context: Rc<Context>,
    pub(super) saved: Saved<SavedJigsaw>,
    pub(super) is_unsaved: bool,
    pub(super) camera: Camera,
    pub(super) sprites: Sprites,
    pub(super) canvas: Canvas,
    pub(super) hand: Hand,
    pub(super) flights: Option<Flights>,
    pub(super) hint: Option<[usize; 2]>,
    celebration: Celebration,
}

impl Play {
    pub(super) fn new(context: Rc<Context>, saved: Saved<SavedJigsaw>, sprites: Sprites) -> Self {
        let camera = Camera::new(
            saved.current.game.table(),
            saved.current.view,
            context.stage().unwrap_or((640, 480)),
        );
        let (hand, canvas, celebration) = Default::default();
        Self {
            context,
            saved,
            is_unsaved: true,
            camera,
            sprites,
            canvas,
            hand,
            flights: None,
            hint: None,
            celebration,
        }
    }

    pub(super) fn game(&self) -> &Game {
        &self.saved.current.game
    }

    pub(super) fn table(&self) -> &Table {
        self.game().table()
    }

    /// Whether the filter for edge pieces lets a group be seen and touched.
    pub(super) fn shows(&self, group: &Group) -> bool {
        !self.saved.current.edges_only || group.has_border || group.pieces.len() > 1
    }

    /// Changes the game, and sees to what follows from that.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Game)) {
        let (was_won, was_solving) =
            (self.phase() == Phase::Won, self.phase() == Phase::AutoSolving);
        let joins = self.game().joins();
        change(&mut self.saved.current.game);
        self.is_unsaved = true;
        if self.game().joins() != joins {
            self.hint = None;
            // With the frame finished, the filter would leave nothing to do.
            self.saved.current.edges_only &=
                self.table().groups().iter().filter(|group| group.has_border).count() > 1;
        }
        if self.phase() == Phase::Won && !was_won {
            let pieces = self.table().cut().pieces().len();
            let record = Record::new(
                Played::Jigsaw { pieces, rotation: self.table().has_rotation() },
                self.game().progress,
            );
            self.celebration = Celebration::begin(&self.context, record, pieces, was_solving);
            self.hand = Hand::default();
            self.camera.fit(everything(self.table()));
        }
    }

    fn phase(&self) -> Phase {
        self.game().progress.phase()
    }

    pub(super) fn run(&mut self, command: Command, argument: i32) {
        match command {
            Command::Turn => return self.turn(),
            Command::Zoom => return self.zoom(2.0 * argument as f32, None),
            Command::Fit => return self.camera.fit(everything(self.table())),
            Command::Ghost => return self.context.settings.borrow_mut().ghost ^= true,
            _ => self.hand = Hand::default(),
        }
        match (command, &mut self.flights) {
            (Command::Pause, Some(flights)) => flights.playback.control(Transport::Toggle, 0),
            (Command::Pause, None) => self.change(|game| game.progress.toggle_pause()),
            (Command::AutoSolve, Some(_)) => self.land(),
            (Command::AutoSolve, None) => self.auto_solve(),
            (Command::Undo, _) => self.change(Game::undo),
            (Command::Redo, _) => self.change(Game::redo),
            (Command::Hint, _) => self.give_hint(),
            (Command::Gather, _) => self.change(Game::gather),
            (Command::EdgesOnly, None) => {
                self.saved.current.edges_only ^= true;
                self.is_unsaved = true;
            }
            _ => {}
        }
    }

    fn give_hint(&mut self) {
        self.land();
        self.hint = plan::hint(self.table()).filter(|_| self.game().progress.takes_moves());
        let Some(pieces) = self.hint else { return };
        self.change(|game| game.progress.accept_help(Help::Hints));
        self.saved.current.edges_only &=
            pieces.iter().all(|&piece| self.shows(self.table().group(piece)));
        if !pieces.iter().all(|&piece| {
            self.camera.stage().contains(self.camera.to_screen(self.table().place_of(piece)))
        }) {
            self.camera.fit(everything(self.table()));
        }
    }

    fn auto_solve(&mut self) {
        self.flights = Flights::new(self.table()).filter(|_| self.phase() != Phase::Won);
        if self.flights.is_some() {
            (self.hint, self.saved.current.edges_only) = (None, false);
            self.camera.fit(everything(self.table()));
            self.change(|game| {
                game.progress.accept_help(Help::AutoSolve);
                game.progress.enter(Phase::AutoSolving);
            });
        }
    }

    /// Ends Auto Solve, keeping what it has laid.
    pub(super) fn land(&mut self) {
        if let Some(flights) = self.flights.take() {
            self.change(|game| game.keep_computer_moves(flights.made()));
        }
    }

    pub(super) fn leave(&mut self) {
        self.land();
        (self.hand, self.canvas, self.celebration) = Default::default();
        self.context.ui::<ui::Jigsaw>().set_patches(Default::default());
        if self.saved.current.game.progress.rest() {
            self.context.store.save_clock(&self.saved);
        }
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        // With animation turned off, each share is the whole.
        let share_of =
            |slides: f64| (seconds / (slides * self.context.slide_time())).min(1.0) as f32;
        self.camera.glide(share_of(0.9));
        if let Some(flights) = &mut self.flights {
            flights.playback.advance(seconds);
            flights.fly(share_of(5.0));
            self.is_unsaved = true;
        }
    }

    pub(super) fn save(&mut self) {
        if std::mem::take(&mut self.is_unsaved) {
            let mut current = self.saved.current.clone();
            if let Some(flights) = &self.flights {
                current.game.keep_computer_moves(flights.made());
            }
            self.context.store.save_game(&mut self.saved, current);
        }
    }

    pub(super) fn draw(&mut self) -> Report {
        if let Some(flights) = &self.flights {
            self.saved.current.game.progress.follow_playback(flights.playback.is_playing());
            if flights.playback.is_at_end() && !flights.any_in_the_air() {
                self.land();
            }
        }
        let context = self.context.clone();
        if let Some(stage) = context.stage() {
            self.camera.resize(stage);
        }
        self.is_unsaved |= std::mem::replace(&mut self.saved.current.view, self.camera.view())
            != self.camera.view();
        let needs_another_frame = self.paint();
        self.draw_hand();

        let (view, game) = (context.ui::<ui::Jigsaw>(), self.game());
        let count = self.table().cut().pieces().len();
        view.set_edges_only(self.saved.current.edges_only);
        view.set_ghost(context.settings.borrow().ghost);
        view.set_rotation(self.table().has_rotation());
        view.set_percent((100 * game.joins() / (count - 1)) as i32);
        let caption: SharedString = context
            .say(if self.hint.is_some() { Phrase::HintPieces } else { Phrase::Pieces }, &[&count]);
        view.set_caption(caption);
        if let Some(flights) = &self.flights {
            flights.playback.draw(&context, Phrase::Assembling);
        }

        let mut report = Report::of_game(game.progress, &self.saved.current.picture);
        report.status.can_undo = game.can_undo();
        report.status.can_redo = game.can_redo();
        report.status.has_previous = !self.saved.previous.is_empty();
        report.status.size = self.saved.current.asked_for as i32;
        let is_flying = self
            .flights
            .as_ref()
            .is_some_and(|flights| flights.playback.is_playing() || flights.any_in_the_air());
        report.is_animating = self.celebration.is_waiting(&context)
            || needs_another_frame
            || is_flying
            || self.camera.is_gliding();
        report
    }
}
