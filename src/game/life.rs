//! A game's life, from its start to its win.

mod assistance;
mod company;
mod racing;

pub(crate) use company::{Company, Wish};

use super::{
    Control, Event, Gift, Help, Playback, Purpose, Race, Record, Rules, Sight, Snapshot, Summary,
};
use crate::time::Now;

/// What is going on. Whether the game is won follows from its state.
enum Phase<S> {
    /// The player can move.
    Open,
    Paused,
    /// Auto Solve is looking for a solution.
    Searching,
    Showing(Purpose, Playback<S>),
}

enum Hint<H> {
    None,
    /// A search is under way. The player can move meanwhile.
    Awaited,
    Given(H),
}

/// A game in play.
pub(crate) struct Game<R: Rules> {
    snapshot: Snapshot<R>,
    /// Where the player left off, from the start of Auto Solve until the player's next move.
    before_computer: Option<Snapshot<R>>,
    phase: Phase<R::Script>,
    hint: Hint<R::Hint>,
    sight: Sight,
    /// `None` until the game is first told the time.
    now: Option<Now>,
    pub(super) events: Vec<Event<R>>,
    /// While it is played at a shared table.
    company: Option<Company>,
    wishes: Vec<Wish<R::Move>>,
}

impl<R: Rules> Game<R> {
    pub(crate) fn new(state: R) -> Self {
        Self::resume(Snapshot::new(state))
    }

    pub(crate) fn resume(snapshot: Snapshot<R>) -> Self {
        let mut game = Self {
            snapshot,
            before_computer: None,
            phase: Phase::Open,
            hint: Hint::None,
            sight: Sight::Clear,
            now: None,
            events: Vec::new(),
            company: None,
            wishes: Vec::new(),
        };
        game.settle_clock();
        game
    }

    /// Another go at the same puzzle. Help stays: a solution once seen cannot be unseen.
    pub(crate) fn restarted(&self) -> Self {
        let Snapshot { help, gift, state, .. } = &self.snapshot;
        Self::resume(Snapshot {
            help: *help,
            gift: gift.clone(),
            ..Snapshot::new(state.at_start(self.now()))
        })
    }

    /// One that was sent.
    pub(crate) fn received(state: R, gift: Gift) -> Self {
        Self::resume(Snapshot { gift: Some(gift.into()), ..Snapshot::new(state) })
    }

    pub(crate) fn gift(&self) -> Option<&Gift> {
        self.snapshot.gift.as_deref()
    }

    pub(crate) fn state(&self) -> &R {
        &self.snapshot.state
    }

    pub(crate) fn help(&self) -> Help {
        self.snapshot.help
    }

    pub(crate) fn milliseconds(&self) -> u64 {
        self.snapshot.milliseconds(self.now())
    }

    /// The time that it was last told.
    pub(crate) fn now(&self) -> Now {
        self.now.unwrap_or_default()
    }

    pub(crate) fn is_clock_running(&self) -> bool {
        self.snapshot.clock.is_running || self.state().race().is_some_and(Race::is_timing_a_look)
    }

    pub(crate) fn is_won(&self) -> bool {
        self.state().is_solved()
    }

    pub(crate) fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused)
    }

    pub(crate) fn is_auto_solving(&self) -> bool {
        matches!(self.phase, Phase::Searching | Phase::Showing(Purpose::AutoSolve, _))
    }

    pub(crate) fn is_demonstrating(&self) -> bool {
        matches!(self.phase, Phase::Showing(Purpose::Demonstration, _))
    }

    /// Whether the answer to the last [`Event::Search`] is still wanted.
    pub(crate) fn is_searching(&self) -> bool {
        matches!(self.phase, Phase::Searching) || matches!(self.hint, Hint::Awaited)
    }

    pub(crate) fn takes_moves(&self) -> bool {
        matches!(self.phase, Phase::Open)
            && !self.is_won()
            && !self.company.is_some_and(|it| it.must_wait)
    }

    pub(crate) fn hint(&self) -> Option<R::Hint> {
        if let Hint::Given(hint) = self.hint { Some(hint) } else { None }
    }

    pub(crate) fn playback(&self) -> Option<(Purpose, &Playback<R::Script>)> {
        if let Phase::Showing(purpose, playback) = &self.phase {
            Some((*purpose, playback))
        } else {
            None
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        let has_own = !self.snapshot.history.made.is_empty();
        let has_steps = self.takes_moves() && self.company.map_or(has_own, |it| it.can_undo);
        has_steps || self.is_auto_solving() || self.is_demonstrating() || self.is_won_by_computer()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.takes_moves() && !self.snapshot.history.undone.is_empty() && self.company.is_none()
    }

    /// All that has happened since the last call, in order.
    pub(crate) fn take_events(&mut self) -> Vec<Event<R>> {
        std::mem::take(&mut self.events)
    }

    /// What to save. Auto Solve never uses up a game that the player has begun: when it has
    /// finished one, the player's own position is what lasts.
    pub(crate) fn saved(&self) -> &Snapshot<R> {
        match &self.before_computer {
            Some(own) if self.is_won() && own.is_begun() => own,
            _ => &self.snapshot,
        }
    }

    pub(crate) fn summary(&self) -> Summary {
        self.saved().summary()
    }

    /// Tells the game the time. What is done to it next is done at this time, which for an input
    /// that had to wait is earlier than the last.
    pub(crate) fn set_time(&mut self, now: Now) {
        if let Some(before) = self.now.replace(now) {
            self.snapshot.clock.pass(before.steady, now.steady);
        }
    }

    /// Makes the player's move if it is allowed, and says whether it was.
    pub(crate) fn play(&mut self, wanted: R::Move) -> bool {
        let wish = self.is_guest().then(|| Wish::Move(wanted.clone()));
        let step = self.takes_moves().then(|| self.snapshot.state.make(wanted)).flatten();
        let Some(step) = step else { return false };
        self.wishes.extend(wish);
        self.remember(step);
        self.player_moved();
        true
    }

    /// Takes back the last step. After Auto Solve, that is all of the computer's moves.
    pub(crate) fn undo(&mut self) {
        if self.is_auto_solving() || self.is_won_by_computer() {
            return self.take_back_computers_moves();
        }
        if self.is_demonstrating() {
            return self.enter(Phase::Open);
        }
        if self.company.is_some() {
            return self.wishes.extend(self.can_undo().then_some(Wish::Undo));
        }
        let takes_moves = self.takes_moves();
        let Snapshot { state, history, .. } = &mut self.snapshot;
        if takes_moves && history.undo(|step| state.undo(step)) {
            self.player_moved();
        }
    }

    pub(crate) fn redo(&mut self) {
        let can_redo = self.can_redo();
        let Snapshot { state, history, .. } = &mut self.snapshot;
        if can_redo && history.redo(|step| state.redo(step)) {
            self.player_moved();
        }
    }

    /// Pauses or resumes the game, or else the playback.
    pub(crate) fn toggle_pause(&mut self) {
        match self.phase {
            Phase::Showing(..) => self.control(Control::PlayOrPause),
            Phase::Open if !self.is_won() && self.state().race().is_none() => {
                self.enter(Phase::Paused)
            }
            Phase::Paused => self.enter(Phase::Open),
            Phase::Open | Phase::Searching => {}
        }
    }

    pub(crate) fn set_sight(&mut self, sight: Sight) {
        self.sight = sight;
        self.settle_clock();
    }

    /// Stops all that moves or counts, because the player turns to something else.
    pub(crate) fn leave(&mut self) {
        self.give_up();
        self.stop();
        self.set_sight(Sight::Hidden);
    }

    /// Changes the state in a way that is no move, and that Undo does not take back.
    pub(crate) fn adjust(&mut self, change: impl FnOnce(&mut R)) {
        change(&mut self.snapshot.state);
    }

    fn remember(&mut self, step: R::Step) {
        self.snapshot.history.push(step);
        R::trim(&mut self.snapshot.history);
    }

    fn player_moved(&mut self) {
        self.before_computer = None;
        self.moved(false);
    }

    fn moved(&mut self, by_computer: bool) {
        self.enter(Phase::Open);
        self.note_time();
        self.events.push(Event::Changed);
        self.drop_spent_hint();
        // A guest's last piece is laid once the host says so.
        if !self.is_guest() {
            self.tell_of_win(by_computer);
        }
    }

    fn drop_spent_hint(&mut self) {
        if self.is_won() || self.hint().is_some_and(|hint| !self.state().is_open(hint)) {
            self.hint = Hint::None;
        }
    }

    /// If it is won.
    pub(crate) fn tell_of_win(&mut self, by_computer: bool) {
        if self.is_won() {
            let record = Record::of(&self.snapshot, self.now());
            self.events.push(Event::Won { record, by_computer });
        }
    }

    fn enter(&mut self, phase: Phase<R::Script>) {
        self.phase = phase;
        self.settle_clock();
    }

    /// The one place that starts and stops the clock. From the first move on, it runs whenever the
    /// player can study the board.
    fn settle_clock(&mut self) {
        let is_under_way = self.snapshot.is_begun() && !self.is_won();
        let race = self.state().race();
        self.snapshot.clock.is_running = match &self.phase {
            _ if race.is_some() => is_under_way && !race.is_some_and(Race::is_given_up),
            _ if self.company.is_some_and(|it| it.has_others) => is_under_way,
            Phase::Open | Phase::Searching => is_under_way && self.sight != Sight::Hidden,
            Phase::Showing(Purpose::AutoSolve | Purpose::Demonstration, playback) => {
                playback.is_playing() && self.sight == Sight::Clear
            }
            Phase::Paused | Phase::Showing(Purpose::Replay, _) => false,
        };
    }
}
