//! Every rule of what counts as a record.
//!
//! A game counts if its start was random, it had no help, nobody else had a hand in it, and no earlier game from that start was
//! helped, finished, watched or practised. It is help when any position that a game has had is
//! copied out or solved elsewhere. The time counts whenever the board is in sight; see [`Game`].
//!
//! A race that has begun always leaves a result. Ending it in any other way than by finishing it, help
//! included, is a DNF, which goes into the averages.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::puzzle::Origin;
use slidesaw_rules::sliding::solve::Solve;

use super::sliding::{Positions, Sliding, Walk, start_id};
use super::{
    Category, Event, Game, Help, Purpose, Record, RecordId, Rules, Session, Snapshot, StartId,
    Summary,
};
use crate::time::Timestamp;

/// A record among the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ListedRecord {
    pub record: Arc<Record>,
    /// Whether its start had been disqualified before.
    pub is_repeat: bool,
    /// Whether the one before it in its averages has been deleted.
    pub follows_deleted: bool,
}

/// The starts from which no game sets a record any more.
#[derive(Default)]
pub(crate) struct Disqualified(FxHashMap<StartId, Occasion>);

/// A game that was finished, or help that was had.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Occasion {
    start: StartId,
    /// Unknown for the help that release 1.1.0 noted, which then stands before all else.
    at: Option<Timestamp>,
    record: Option<RecordId>,
}

impl Record {
    /// Whether neither the computer nor another player had a hand in it.
    pub(crate) fn is_unaided(&self) -> bool {
        self.help == Help::None && !self.is_shared()
    }
}

impl ListedRecord {
    pub(crate) fn new(record: Arc<Record>, is_repeat: bool) -> Self {
        Self { record, is_repeat, follows_deleted: false }
    }

    /// Whether it can be a best.
    pub(crate) fn counts(&self) -> bool {
        self.is_averaged() && !self.record.is_dnf()
    }

    pub(crate) fn is_averaged(&self) -> bool {
        self.record.is_unaided()
            && !self.is_repeat
            && !self.record.is_for_child()
            && self.record.origin().is_none_or(Origin::is_random)
    }

    /// Whether it counts, and took just so long.
    pub(crate) fn has_time(&self, milliseconds: Option<u64>) -> bool {
        self.counts() && Some(self.record.milliseconds) == milliseconds
    }

    /// Whether it marks its day as done. Hints do not spoil that.
    pub(crate) fn counts_for_streak(&self) -> bool {
        self.record.help != Help::AutoSolve && !self.record.is_dnf()
    }
}

/// The games that are left, each of which knows whether an average would pass over a deleted one to reach it.
pub(crate) fn without_deleted(
    games: impl IntoIterator<Item = ListedRecord>,
    is_deleted: impl Fn(RecordId) -> bool,
) -> Vec<ListedRecord> {
    let mut broken = Vec::new();
    let keep = |mut game: ListedRecord| {
        let is_run = |(category, session): &(Category, Option<Session>)| {
            *category == game.record.category() && session.as_ref() == game.record.session()
        };
        let follows = game.is_averaged() && broken.extract_if(.., |run| is_run(run)).count() > 0;
        game.follows_deleted |= follows;
        if !is_deleted(game.record.id()) {
            return Some(game);
        }
        broken.extend(
            game.is_averaged().then(|| (game.record.category(), game.record.session().cloned())),
        );
        None
    };
    games.into_iter().filter_map(keep).collect()
}

impl Occasion {
    pub(crate) fn help(start: StartId, at: Option<Timestamp>) -> Self {
        Self { start, at, record: None }
    }

    pub(crate) fn finish(record: &Record) -> Option<Self> {
        let start = record.start.or_else(|| Some(start_id(record.solve()?.0)))?;
        Some(Self { start, at: Some(record.filed()), record: Some(record.id()) })
    }
}

impl Disqualified {
    /// Takes the occasions in the order in which one machine learnt of them, so that setting its
    /// clock back gains nothing. Only the time can place one that was first `elsewhere`.
    pub(crate) fn add(&mut self, occasion: Occasion, was_first_elsewhere: bool) {
        let first = self.0.entry(occasion.start).or_insert(occasion);
        if was_first_elsewhere && occasion.at < first.at {
            *first = occasion;
        }
    }

    /// Whether nothing had disqualified its start before it.
    pub(crate) fn is_first(&self, occasion: Occasion) -> bool {
        self.0.get(&occasion.start).is_none_or(|first| *first == occasion)
    }

    /// The records of format 1 stand as they stood.
    pub(crate) fn list(&self, record: &Arc<Record>) -> ListedRecord {
        let occasion = record.start.and_then(|_| Occasion::finish(record));
        let is_repeat = occasion.is_some_and(|occasion| !self.is_first(occasion));
        ListedRecord::new(record.clone(), is_repeat)
    }
}

impl Summary {
    /// Whether the game has disqualified its start.
    pub(crate) fn disqualifies_start(&self) -> bool {
        self.finished || self.help != Help::None
    }
}

impl Snapshot<Sliding> {
    /// Whether the game is unfinished, and may yet set a record.
    pub(crate) fn can_count(&self) -> bool {
        !self.summary().disqualifies_start() && self.state.puzzle().origin.is_random()
    }

    /// Whether the game has had one of these positions, or would have it again through Redo.
    pub(crate) fn has_had(&self, positions: &Positions) -> bool {
        let steps = self.history.made.iter().chain(self.history.undone.iter().rev());
        positions.meet(&self.state.puzzle().start, steps.flat_map(|step| step.iter().copied()))
    }
}

/// The positions that watching a solve gives away. A random start is the player's own earlier game,
/// whose last moves any game in play may share by chance.
pub(crate) fn watched_positions(solve: &Solve) -> Positions {
    let way: &[_] = if solve.puzzle.origin.is_random() { &[] } else { &solve.moves };
    Positions::along(&solve.puzzle.start, way)
}

impl<R: Rules> Game<R> {
    /// See [`Record::is_unaided`].
    pub(crate) fn is_won_unaided(&self) -> bool {
        self.is_won() && self.help() == Help::None && !self.state().is_shared()
    }

    /// Notes help, from the game itself or from elsewhere.
    pub(crate) fn accept_help(&mut self, help: Help) {
        self.give_up();
        self.end_race();
        self.events.push(Event::Advised);
        if help <= self.help() {
            return;
        }
        if self.help() == Help::None {
            self.events.push(Event::Disqualified(self.state().start_id()));
            self.events.push(Event::Helped(help));
        }
        self.set_help(help);
    }
}

impl Game<Sliding> {
    /// Notes that positions have gone where they can be solved. If this game has had one, that is a hint.
    /// Says whether that has cost the game its record.
    pub(crate) fn note_given_away(&mut self, positions: &Positions) -> bool {
        let could_count = self.saved().can_count();
        if !self.is_won() && self.saved().has_had(positions) {
            self.accept_help(Help::Hints);
        }
        could_count && !self.saved().can_count()
    }

    /// The positions that the latest help with this game gives away. A random one is no other game's.
    pub(crate) fn helped_positions(&self) -> Option<Positions> {
        let state = self.state();
        matches!(state.puzzle().origin, Origin::Entered | Origin::Unscrambled).then(|| {
            let shown = self.playback().filter(|(purpose, _)| *purpose != Purpose::Replay);
            let way = shown.map_or(&[][..], |(_, playback)| playback.script().moves());
            Positions::along(state.board(), way).with(&state.puzzle().start)
        })
    }

    /// Shows someone's solve, whose start then sets no record.
    pub(crate) fn watch(&mut self, solve: Solve) {
        self.events.push(Event::Disqualified(start_id(&solve.puzzle)));
        self.show(Walk::replaying(solve));
    }
}
