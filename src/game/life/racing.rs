//! A game that is a [`Race`]: its start, and the ways in which it ends other than by a move.

use super::{Event, Game, Record, Rules};
use crate::game::Race;
use crate::game::history::History;
use crate::game::sliding::Sliding;

impl<R: Rules> Game<R> {
    /// Whether an attempt has begun, and has not ended.
    pub(crate) fn is_racing(&self) -> bool {
        self.state().race().is_some_and(|race| race.is_begun() && !race.is_given_up())
            && !self.is_won()
    }

    /// Ends an attempt that has begun as a DNF.
    pub(crate) fn give_up(&mut self) {
        if self.is_racing() {
            self.events.push(Event::GivenUp(Record::of(&self.snapshot, self.now())));
            self.end_race();
        }
    }

    /// Nothing that is done from here on is recorded.
    pub(in crate::game) fn end_race(&mut self) {
        let snapshots = std::iter::once(&mut self.snapshot).chain(&mut self.before_computer);
        snapshots.filter_map(|it| it.state.race_mut()).for_each(|race| race.is_given_up = true);
        self.settle_clock();
    }

    /// Notes the time of a move. The first is filed as a DNF, so that not even a kill hides an attempt.
    pub(super) fn note_time(&mut self) {
        let stage = |game: &Self| {
            game.state().race().map(|race| (race.is_begun(), race.progress().0.len()))
        };
        let (before, now) = (stage(self), self.now());
        self.snapshot.state.note_time(self.snapshot.clock.milliseconds(), now);
        let Some(((was_begun, earlier), (is_begun, done))) = before.zip(stage(self)) else {
            return;
        };
        if is_begun && !was_begun && !self.is_won() {
            self.events.push(Event::Begun(Record::of(&self.snapshot, now)));
        }
        if done > earlier {
            self.snapshot.history = History::default();
        }
    }
}

impl Game<Sliding> {
    /// The blindfolded player says that the board is solved. If it is not, that is a DNF.
    pub(crate) fn declare(&mut self) {
        if !self.state().puzzle().is_solved_by(self.state().board()) {
            return self.give_up();
        }
        self.change_race(|race| race.is_declared = true);
    }

    /// The player may have been quicker than the solver, and has then finished with their last move.
    pub(crate) fn learn_shortest(&mut self, length: usize) {
        let (clock, last_move) = (self.snapshot.clock, self.state().last_time());
        self.snapshot.set_milliseconds(last_move);
        self.change_race(|race| race.shortest = Some(length));
        if !self.is_won() {
            self.snapshot.clock = clock;
        }
    }

    /// Takes back all moves. They count, and the clock runs on.
    pub(crate) fn return_to_start(&mut self) {
        let way_back = self.state().solution_so_far().inverse();
        way_back.slides().for_each(|slide| _ = self.play(slide));
    }

    fn change_race(&mut self, change: impl FnOnce(&mut Race)) {
        let was_won = self.is_won();
        self.snapshot.state.race_mut().map(change);
        self.settle_clock();
        if !was_won {
            self.tell_of_win(false);
        }
    }
}
