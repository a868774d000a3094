//! The daily puzzle's calendar, its streak, and its result to copy.

use std::collections::BTreeMap;

use jiff::civil::Date;
use slint::ComponentHandle;

use super::command::Command;
use super::connecting::forward;
use super::context::Context;
use super::models::Rows;
use super::records_cache::RecordsCache;
use super::ui::{self, Phrase};
use crate::dates::{date_of, day_of, number_of};
use crate::game::{Kind, ListedRecord, Played};
use crate::play::Setup;

pub(super) enum Input {
    Turn {
        months: i32,
    },
    /// A day of the month on show.
    Play {
        day: i32,
    },
    CopyResult,
}

/// The first finish of each day, unless it was the computer's.
#[derive(Default)]
pub(super) struct Done(BTreeMap<Date, ListedRecord>);

impl Done {
    pub(super) fn of(kind: Kind, cache: &RecordsCache) -> Self {
        let is_own = |game: &&ListedRecord| {
            game.record.category().kind() == kind && game.counts_for_streak()
        };
        let dated = |game: &ListedRecord| Some((date_of(game.record.daily()?)?, game.clone()));
        Self(cache.games().iter().rev().filter(is_own).filter_map(dated).collect())
    }

    pub(super) fn has(&self, date: Date) -> bool {
        self.0.contains_key(&date)
    }

    /// The days done in a row, up to `date`. That day itself may be still to do. One that was
    /// finished later than the next day does not count.
    pub(super) fn streak(&self, date: Date) -> usize {
        let is_in_time = |day: &Date| {
            let finished = self.0.get(day).and_then(|game| date_of(day_of(game.record.finished)));
            finished.is_some_and(|finished| day.tomorrow().is_ok_and(|last| finished <= last))
        };
        let earlier = std::iter::successors(date.yesterday().ok(), |day| day.yesterday().ok());
        earlier.take_while(is_in_time).count() + usize::from(is_in_time(&date))
    }
}

#[derive(Default)]
pub(super) struct Calendar {
    /// The kind whose days the shelf shows.
    pub browsed: Kind,
    /// The daily puzzle that is on show.
    puzzle: Option<(Kind, Date)>,
    edition: u64,
    done: Done,
    /// The first day of the month on show.
    month: Date,
    days: Rows<ui::Day>,
}

impl Calendar {
    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Daily>(), send, {
            on_turn(months) => Input::Turn { months };
            on_play(day) => Input::Play { day };
        on_copy_result() => Input::CopyResult;
        });
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        match input {
            Input::Turn { months } => {
                let turned = jiff::Span::new()
                    .try_months(months)
                    .and_then(|span| self.month.checked_add(span));
                self.month = turned.unwrap_or(self.month);
            }
            Input::Play { day } => {
                let date = number_of(self.month) / 100 * 100 + day as u32;
                if let Some((kind, _)) = self
                    .puzzle
                    .filter(|_| date_of(date).is_some() && date <= day_of(context.now.calendar))
                {
                    context.request(Command::Follow(Setup::Daily(kind, date)));
                }
            }
            Input::CopyResult => {
                if let Some(result) = self.result(context) {
                    context.copy(result);
                }
            }
        }
    }

    pub(super) fn update(&mut self, daily: Option<(Kind, u32)>, cache: &RecordsCache) {
        let puzzle = daily.and_then(|(kind, number)| Some((kind, date_of(number)?)));
        let is_new = std::mem::replace(&mut self.puzzle, puzzle) != puzzle;
        let Some((kind, date)) = puzzle else { return };
        if is_new {
            self.month = date.first_of_month();
        }
        if std::mem::replace(&mut self.edition, cache.edition()) != cache.edition() || is_new {
            self.done = Done::of(kind, cache);
        }
    }

    pub(super) fn present(&self, context: &Context, window: &ui::MainWindow) {
        let view = window.global::<ui::Daily>();
        view.set_shown(self.puzzle.is_some());
        let Some((_, date)) = self.puzzle else { return };
        let today = date_of(day_of(context.now.calendar)).unwrap_or_default();
        let days = std::iter::successors(Some(self.month), |day| day.tomorrow().ok());
        view.set_days(self.days.show(days.take(self.month.days_in_month() as usize).map(|day| {
            ui::Day {
                number: day.day().into(),
                done: self.done.has(day),
                chosen: day == date,
                has_come: day <= today,
            }
        })));
        view.set_year(self.month.year().into());
        view.set_month(i32::from(self.month.month()) - 1);
        view.set_first_weekday(self.month.weekday().to_monday_zero_offset().into());
        view.set_streak(self.done.streak(today) as i32);
        view.set_has_result(self.done.has(date));
    }

    fn result(&self, Context { words, .. }: &Context) -> Option<String> {
        let (_, date) = self.puzzle?;
        let game @ ListedRecord { record, .. } = self.done.0.get(&date)?;
        let time = words.time(record.milliseconds);
        let streak = self.done.streak(date);
        let (size, par) = match &record.played {
            Played::Sliding { moves, par, .. } => {
                (words.counted(Phrase::Moves, moves.len(), &[]), *par)
            }
            Played::Jigsaw { pieces, .. } => (words.counted(Phrase::Pieces, *pieces, &[]), None),
        };
        let title =
            if record.solve().is_some() { Phrase::DailyResult } else { Phrase::DailyJigsawResult };
        let facts = [words.fill(title, &[&date]), time, size].into_iter();
        let facts = facts.chain(par.map(|par| words.fill(Phrase::ParOf, &[&par])));
        let facts = facts.chain([words.fill(Phrase::Streak, &[&streak])]);
        Some(words.list(facts.chain((!game.counts()).then(|| words.say(Phrase::WithHints)))).into())
    }
}
