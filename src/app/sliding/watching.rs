//! A replay on show: what it is, and the list of its boards.

use std::rc::Rc;

use slidesaw_rules::sliding::average::Outcome;
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::replay::Replay;
use slidesaw_rules::sliding::solve::Solve;
use slint::{ComponentHandle, SharedString};

use crate::app::command::Command;
use crate::app::context::Context;
use crate::app::models::{Rows, model};
use crate::app::names;
use crate::app::ui::{self, Phrase};
use crate::app::words::{Words, dimensions, or_dash};
use crate::game::sliding::Sliding;
use crate::game::{Game, Measure, Purpose};
use crate::html;

/// So many boards are listed, around the one on show.
const LISTED: usize = 100;

#[derive(Default)]
pub(in crate::app) struct Watching {
    replay: Option<Rc<Replay>>,
    /// Each board's attempt, and its place in that.
    boards: Vec<(usize, usize)>,
    shown: usize,
    was_playing: bool,
    /// `None` until the board on show has been worded.
    worded: Option<ui::Watched>,
    rows: Rows<ui::Line>,
}

impl Watching {
    pub(in crate::app) fn begin(&mut self, replay: Rc<Replay>) {
        let places = |(attempt, count)| (0..count).map(move |board| (attempt, board));
        let boards =
            replay.attempts.iter().map(|it| it.solves.len()).enumerate().flat_map(places).collect();
        *self = Self { replay: Some(replay), boards, ..Self::default() };
    }

    pub(in crate::app) fn replay(&self) -> Option<&Rc<Replay>> {
        self.replay.as_ref()
    }

    /// Gives the solve that is to be shown.
    pub(in crate::app) fn turn_to(&mut self, index: usize) -> Option<Solve> {
        let &(attempt, board) = self.boards.get(index)?;
        (self.shown, self.was_playing, self.worded) = (index, false, None);
        Some(self.replay.as_ref()?.attempts[attempt].solves[board].clone())
    }

    /// The board in a row of the list.
    pub(super) fn board_in(&self, row: usize) -> usize {
        self.shown.saturating_sub(LISTED / 2).min(self.boards.len().saturating_sub(LISTED)) + row
    }

    pub(super) fn reword(&mut self) {
        self.worded = None;
    }

    /// The boards of one clock follow each other, as they did for the player.
    pub(super) fn update(&mut self, game: &Game<Sliding>, context: &mut Context) {
        let (Some(replay), Some((Purpose::Replay, playback))) = (&self.replay, game.playback())
        else {
            return self.replay = None;
        };
        let has_next = self.boards.get(self.shown + 1).is_some_and(|&(_, board)| board > 0);
        if std::mem::replace(&mut self.was_playing, playback.is_playing())
            && playback.is_over()
            && has_next
        {
            context.request(Command::WatchBoard(self.shown + 1));
        }
        if self.worded.is_none() {
            self.worded = Some(self.word(replay, context));
        }
    }

    pub(super) fn present(&self, window: &ui::MainWindow) {
        let worded = self.worded.clone().filter(|_| self.replay.is_some());
        window.global::<ui::Splits>().set_watched(worded.unwrap_or_default());
    }

    fn word(&self, replay: &Replay, Context { words, settings, .. }: &Context) -> ui::Watched {
        let line = |(index, &(number, board)): (usize, &(usize, usize))| {
            let attempt = &replay.attempts[number];
            let solve = &attempt.solves[board];
            let is_dnf = attempt.is_dnf && board + 1 == attempt.solves.len();
            let time = solve
                .milliseconds
                .map(|it| if is_dnf { Outcome::Dnf } else { Outcome::Of(it as i64) });
            let name = match (replay.attempts.len(), attempt.solves.len()) {
                (_, 1) => words.count(number as u64 + 1),
                (1, _) => {
                    words.list([words.count(board as u64 + 1), dimensions(solve.puzzle.size())])
                }
                _ => slint::format!("{}/{}", number + 1, board + 1),
            };
            let moves = (!solve.moves.is_empty())
                .then(|| words.count(settings.metric.count(&solve.moves) as u64));
            ui::Line {
                cells: model([name, words.outcome(time, Measure::Time), or_dash(moves)]),
                marked: index == self.shown,
                muted: is_dnf,
            }
        };
        let listed = self.boards.iter().enumerate().skip(self.board_in(0)).take(LISTED);
        ui::Watched {
            heading: heading(replay, words),
            caption: names::one_line(&html::plain_text(&replay.caption)),
            boards: self.rows.show_in_struct(listed.filter(|_| self.boards.len() > 1).map(line)),
        }
    }
}

fn heading(replay: &Replay, words: &Words) -> SharedString {
    let Some(size) = replay.solves().next().map(|solve| solve.puzzle.size()) else {
        return SharedString::new();
    };
    let facts = [
        Some(dimensions(size)),
        (replay.mode != Mode::Single).then(|| words.mode(replay.mode, size)),
        (replay.attempts.len() > 1).then(|| words.fill(Phrase::Average, &[&replay.attempts.len()])),
        replay.result().map(|result| words.outcome(Some(result), Measure::Time)),
    ];
    words.list(facts.into_iter().flatten())
}
