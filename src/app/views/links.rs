//! File → Copy Link, in each view.

use slidesaw_rules::sliding::replay::Replay;
use slidesaw_rules::sliding::solve::Solve;

use super::Views;
use crate::app::context::Context;
use crate::app::ui::Phrase;
use crate::app::{replays, sliding};
use crate::game::{Purpose, replay_of};
use crate::link;
use crate::play::AnySlot;
use crate::store::settings::View;

impl Views {
    pub(in crate::app) fn copy_link(&mut self, context: &mut Context) {
        let address = context.machine.address();
        let solve = match context.settings.view {
            View::Sliding => self.solve_on_show(),
            View::Records => self.records.chosen().and_then(|game| replay_of([&*game.record])),
            View::Jigsaw | View::Lab | View::Shelf => None,
        };
        match (solve, context.settings.view) {
            (Some(replay), _) => replays::copy_own_link(&replay, None, context),
            (None, View::Sliding) => {
                let puzzle = self.sliding_state().puzzle();
                let picture = Some(self.slots.sliding.picture())
                    .filter(|_| !sliding::is_plain(puzzle, &context.settings));
                let copying = context.machine.copy(address + &link::to_board(puzzle, picture));
                self.copied_boards.push((puzzle.start.clone(), copying));
            }
            (None, View::Jigsaw) => {
                let picture = self.slots.jigsaw.picture();
                context
                    .copy(address + &link::to_jigsaw(self.slots.jigsaw.open.game.state(), picture));
                if picture.as_photo().is_some() {
                    context.feedback.when_copied = Some(Phrase::CopiedWithoutPhoto);
                }
            }
            (None, View::Records) => context.remark(Phrase::NoLink),
            (None, View::Lab) => {
                let setup = self.lab.setup();
                let copying = context.machine.copy(address + &link::to_lab(&setup));
                self.copied_boards.push((setup.start, copying));
            }
            (None, View::Shelf) => {}
        }
    }

    /// The one that is being replayed, or has just been made.
    fn solve_on_show(&self) -> Option<Replay> {
        let open = &self.slots.sliding.open;
        match open.game.playback() {
            Some((Purpose::Replay, playback)) => {
                let walk = playback.script();
                let own = || {
                    Solve::new(
                        walk.puzzle().clone(),
                        walk.moves().clone(),
                        walk.own_times().into(),
                        None,
                    )
                };
                Some(
                    self.sliding
                        .watching
                        .replay()
                        .map_or_else(|| own().into(), |it| Replay::clone(it)),
                )
            }
            Some(_) => None,
            None => replay_of([&open.win()?.record]),
        }
    }
}
