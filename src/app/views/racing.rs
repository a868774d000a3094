//! Speed Solving sets the player's game aside, and puts one race after another in its place.

use std::rc::Rc;
use std::sync::Arc;

use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slidesaw_rules::sliding::replay::Replay;

use super::Views;
use crate::app::command::RaceCommand;
use crate::app::context::Context;
use crate::app::ui::Phrase;
use crate::game::sliding::Sliding;
use crate::game::{Category, Game, Kind, Race, Record, Rules, Session, watched_positions};
use crate::play::{AnySlot, Setup};
use crate::store::settings::View;

impl Views {
    /// Has a race on the board in Speed Solving, and none outside it.
    pub(super) fn follow_speed_solving(&mut self, context: &mut Context) {
        let has_race = self.sliding_state().race().is_some();
        if has_race && !context.settings.speed_solving {
            self.slots.sliding.end_practice();
        } else if !has_race && context.settings.is_racing() && self.slots.sliding.is_ready() {
            self.scramble(context);
        }
    }

    pub(super) fn scramble(&mut self, context: &mut Context) {
        let settings = &mut context.settings;
        let size = *settings.speed_size.get_or_insert(self.sliding_state().puzzle().size());
        let race = Race::new(
            settings.speed_mode,
            size,
            rand::random(),
            settings.session.clone(),
            context.now,
        );
        let asked_for = std::mem::replace(&mut settings.speed_mode, race.mode);
        if asked_for == Mode::FewestMoves && race.mode != asked_for {
            context.remark(Phrase::NoShortestKnown);
        }
        self.slots.sliding.practise(Game::new(Sliding::racing(race)));
    }

    /// Makes a race of a board with no new picture. Any other sliding puzzle ends Speed Solving.
    /// Says whether the setup is dealt with.
    pub(super) fn race_on(&mut self, setup: &Setup, context: &mut Context) -> bool {
        let puzzle = match setup {
            _ if !context.settings.speed_solving || setup.kind() != Kind::Sliding => return false,
            &Setup::Daily(_, date) => Puzzle::daily(date),
            Setup::Sliding { picture: None, puzzle: Some(puzzle) }
                if !matches!(puzzle.origin, Origin::Lesson(_) | Origin::Unscrambled) =>
            {
                puzzle.clone()
            }
            Setup::Sliding { .. } | Setup::Jigsaw { .. } => {
                context.settings.speed_solving = false;
                return false;
            }
        };
        self.show(View::Sliding, context);
        context.settings.speed_size = Some(puzzle.size());
        if puzzle.origin == Origin::Shuffled && context.settings.speed_mode != Mode::Single {
            self.scramble(context);
        } else {
            let race = Race::on(puzzle, context.settings.session.clone(), context.now);
            self.slots.sliding.practise(Game::new(Sliding::racing(race)));
            crate::app::sliding::introduce(self.sliding_state(), context);
        }
        true
    }

    pub(in crate::app) fn change_race(&mut self, command: RaceCommand, context: &mut Context) {
        let size = context.settings.speed_size.unwrap_or(self.sliding_state().puzzle().size());
        let settings = &mut context.settings;
        match command {
            RaceCommand::Mode(mode) => settings.speed_mode = mode,
            RaceCommand::Drill(phase, size) => {
                (settings.speed_mode, settings.speed_size) = (Mode::Drill(phase), Some(size))
            }
            RaceCommand::Grow(by) => {
                let side = |side: usize| side.saturating_add_signed(by);
                let Ok(size) = Size::new(side(size.width()), side(size.height())) else { return };
                settings.speed_size = Some(size);
            }
            RaceCommand::Session(session) => settings.session = session,
            RaceCommand::NewSession(name) => {
                let is_reset = name.is_none();
                let name = name.unwrap_or_else(|| settings.session.name.clone());
                settings.session = Session { name, began: context.now.calendar };
                if is_reset {
                    context.remark(Phrase::SessionReset);
                }
            }
        }
        context.settings.speed_solving = true;
        self.show(View::Sliding, context);
        self.scramble(context);
    }

    /// The records that are on show, in Records or beside the board, that were finished. The latest is first.
    pub(in crate::app) fn records_to_analyse(
        &self,
        context: &Context,
    ) -> Option<(Category, Vec<Arc<Record>>)> {
        match context.settings.view {
            View::Records => self.records.finished_games(&self.records_cache),
            _ => self.sliding.speed.finished_games(&self.records_cache),
        }
    }

    pub(in crate::app) fn watch(&mut self, replay: Rc<Replay>, context: &mut Context) {
        if replay.solves().next().is_none() {
            return context
                .feedback
                .tell(context.words.say(Phrase::OnlyATime), replay.to_text().into());
        }
        self.slots.forget_chosen_picture();
        self.show(View::Sliding, context);
        self.follow_speed_solving(context);
        self.sliding.watching.begin(replay);
        self.watch_board(0, context);
    }

    pub(in crate::app) fn watch_board(&mut self, index: usize, context: &Context) {
        if let Some(solve) = self.sliding.watching.turn_to(index) {
            self.give_all_away(watched_positions(&solve), context);
            self.slots.sliding.open.game.watch(solve);
        }
    }
}
