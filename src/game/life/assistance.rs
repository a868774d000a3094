//! What the computer does in a game: hints, Auto Solve, and what else it plays back.

use super::{Game, Hint, Phase, Wish};
use crate::game::{Control, Event, Help, Playback, Purpose, Rules, Sight, Tick};

impl<R: Rules> Game<R> {
    pub(crate) fn ask_for_hint(&mut self) {
        self.ask_for_hint_from(R::hint);
    }

    /// Asks for the hint that `find` gives, such as one about what the player has chosen.
    pub(crate) fn ask_for_hint_from(&mut self, find: impl FnOnce(&R) -> Option<R::Hint>) {
        if !self.make_way_for_help() {
            return;
        }
        self.accept_help(Help::Hints);
        if let Some(hint) = find(self.state()) {
            self.hint = Hint::Given(hint);
        } else if !self.is_searching() {
            self.hint = Hint::Awaited;
            self.events.push(Event::Search(self.snapshot.state.search()));
        }
    }

    /// Plays the moves that `find` gives, slowly, and then makes them. That counts as a hint.
    pub(crate) fn demonstrate(&mut self, find: impl FnOnce(&R) -> Option<R::Script>) {
        if self.make_way_for_help()
            && let Some(script) = find(self.state())
        {
            self.accept_help(Help::Hints);
            self.hint = Hint::None;
            self.enter(Phase::Showing(Purpose::Demonstration, Playback::new(script)));
            self.control(Control::Slower);
        }
    }

    pub(crate) fn toggle_auto_solve(&mut self) {
        if self.is_guest() {
            self.wishes.push(Wish::AutoSolve);
        } else if self.is_auto_solving() {
            self.stop();
        } else if self.make_way_for_help() {
            self.hint = Hint::None;
            self.enter(Phase::Searching);
            self.before_computer.get_or_insert_with(|| self.snapshot.clone());
            self.events.push(Event::Search(self.snapshot.state.search()));
        }
    }

    /// Takes what the last [`Event::Search`] found.
    pub(crate) fn take_answer(&mut self, found: Option<R::Solution>) {
        match found.map(|found| self.state().script_of(found)) {
            Some(solution) if matches!(self.phase, Phase::Searching) => {
                // Even a solution that is wound back has been seen.
                self.accept_help(Help::AutoSolve);
                self.enter(Phase::Showing(Purpose::AutoSolve, Playback::new(solution)));
            }
            Some(solution) if matches!(self.hint, Hint::Awaited) => {
                self.snapshot.state.learn(&solution);
                self.hint = self.state().hint().map_or(Hint::None, Hint::Given);
            }
            None if self.is_searching() => self.stop(),
            Some(_) | None => {}
        }
    }

    /// Holds for the player's own position too.
    pub(in crate::game) fn set_help(&mut self, help: Help) {
        self.snapshot.help = help;
        if let Some(own) = &mut self.before_computer {
            own.help = help;
        }
        self.events.push(Event::Changed);
    }

    /// Shows this game from its start, if it is finished.
    pub(crate) fn replay(&mut self) {
        if self.is_won() {
            self.show(self.state().replay(&self.snapshot.history));
        }
    }

    /// Shows any script, while the game waits.
    pub(crate) fn show(&mut self, script: R::Script) {
        self.give_up();
        self.stop();
        self.enter(Phase::Showing(Purpose::Replay, Playback::new(script)));
    }

    pub(crate) fn control(&mut self, control: Control) {
        self.change_playback(|playback| playback.control(control));
    }

    /// Whether the game needs [`Self::advance`] at every frame.
    pub(crate) fn is_moving(&self) -> bool {
        self.sight == Sight::Clear
            && self.playback().is_some_and(|(_, playback)| playback.is_moving())
    }

    pub(crate) fn advance(&mut self, tick: Tick) {
        if self.is_moving() {
            self.change_playback(|playback| playback.advance(tick));
        }
    }

    /// Ends any hint, search or playback. The moves that Auto Solve has shown are made.
    pub(crate) fn stop(&mut self) {
        self.hint = Hint::None;
        self.end_playback();
    }

    pub(super) fn end_playback(&mut self) {
        if !matches!(self.phase, Phase::Searching | Phase::Showing(..)) {
            return;
        }
        let ended = std::mem::replace(&mut self.phase, Phase::Open);
        self.settle_clock();
        if let Phase::Showing(purpose, playback) = ended
            && purpose != Purpose::Replay
            && let Some(step) = self.snapshot.state.make_played(playback.script())
        {
            self.remember(step);
            if purpose == Purpose::AutoSolve { self.moved(true) } else { self.player_moved() }
        }
    }

    fn change_playback(&mut self, change: impl FnOnce(&mut Playback<R::Script>)) {
        if let Phase::Showing(purpose, playback) = &mut self.phase {
            change(playback);
            if *purpose != Purpose::Replay && playback.is_over() {
                self.end_playback();
            }
            self.settle_clock();
        }
    }

    pub(super) fn is_won_by_computer(&self) -> bool {
        self.is_won() && self.before_computer.is_some()
    }

    pub(super) fn take_back_computers_moves(&mut self) {
        if let Some(own) = self.before_computer.take() {
            self.snapshot = own;
            self.enter(Phase::Open);
            self.events.push(Event::Changed);
        }
    }

    /// Ends a playback or a pause, and says whether help can be given.
    pub(super) fn make_way_for_help(&mut self) -> bool {
        self.end_playback();
        if self.is_paused() {
            self.toggle_pause();
        }
        if !self.state().is_solvable() {
            self.events.push(Event::Unsolvable);
        }
        self.state().is_solvable() && !self.is_won()
    }
}
