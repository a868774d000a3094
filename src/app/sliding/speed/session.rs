//! The session beside the board: its averages and bests, its plot, and its latest times.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::{Metric, Size};
use slint::{ModelRc, SharedString};

use crate::app::command::{Command, RaceCommand};
use crate::app::context::Context;
use crate::app::models::{Choices, Row, Rows, model};
use crate::app::plot::series;
use crate::app::records_cache::RecordsCache;
use crate::app::replays;
use crate::app::ui::{self, Phrase, SolveAction};
use crate::app::words::{Words, or_dash};
use crate::game::{AVERAGES, Category, ListedRecord, Measure, Race, Session, Standing, Stretch};

const RECENT: usize = 12;
const PLOTTED: usize = 100;

pub(in crate::app) enum Input {
    Choose(Row),
    Measure(Row),
    /// A row's current average, or else its best.
    Average(Row, bool),
    Replay(Row),
}

#[derive(Default)]
pub(super) struct SessionCards {
    /// The cache's edition and the rest of what the cards are of.
    source: Option<(u64, Size, Mode, Session, Metric)>,
    /// With no session for the games from before there were any.
    shown: Option<(Category, Option<Session>)>,
    sessions: Vec<Session>,
    session_choices: ui::Choices,
    measures: Option<Choices<Measure>>,
    measure: Row,
    best_time: Option<u64>,
    /// For each row, the current and the best.
    stretches: Vec<[Option<Stretch>; 2]>,
    /// The latest first.
    recent: Vec<ListedRecord>,
    average_lines: ModelRc<ui::Line>,
    recent_lines: ModelRc<ui::Line>,
    summary: SharedString,
    plot: ui::Series,
}

impl SessionCards {
    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        match input {
            Input::Choose(row) => {
                let session = row.index().and_then(|index| self.sessions.get(index)).cloned();
                context.commands.extend(session.map(RaceCommand::Session).map(Command::Race));
            }
            Input::Measure(row) => (self.measure, self.source) = (row, None),
            Input::Average(row, is_best) => {
                let stretch = row
                    .index()
                    .and_then(|index| self.stretches.get(index)?[usize::from(is_best)].as_ref());
                let records = stretch.into_iter().flat_map(|stretch| &stretch.records);
                replays::act_on_records(
                    records.map(|record| &**record),
                    SolveAction::Replay,
                    context,
                );
            }
            Input::Replay(row) => {
                let game = row.index().and_then(|index| self.recent.get(index));
                replays::act_on_records(
                    game.map(|game| &*game.record),
                    SolveAction::Replay,
                    context,
                );
            }
        }
    }

    pub(super) fn category(&self) -> Option<Category> {
        Some(self.shown.as_ref()?.0)
    }

    pub(super) fn standing<'a>(&self, cache: &'a RecordsCache) -> Option<Standing<'a>> {
        let (category, session) = self.shown.as_ref()?;
        Some(Standing::of(cache.games(), *category).in_session(session.as_ref()))
    }

    pub(super) fn latest(&self) -> Option<&ListedRecord> {
        self.recent.first()
    }

    pub(super) fn is_best(&self, game: &ListedRecord) -> bool {
        game.has_time(self.best_time)
    }

    pub(super) fn reword(&mut self) {
        self.source = None;
    }

    pub(super) fn update(
        &mut self,
        race: &Race,
        cache: &RecordsCache,
        Context { words, settings, .. }: &Context,
    ) {
        let source = Some((
            cache.edition(),
            race.size,
            race.mode,
            settings.session.clone(),
            settings.metric,
        ));
        if self.source == source {
            return;
        }
        self.source = source;
        self.list_sessions(cache.games(), &settings.session, words);
        let measures = [
            (Measure::Time, Phrase::ColumnTime),
            (Measure::Moves(settings.metric), Phrase::ColumnMoves),
            (Measure::Rate, Phrase::ColumnRate),
        ];
        let measures = self.measures.insert(Choices::titled(measures, |title| words.say(title)));
        let measure = measures.get(self.measure).unwrap_or(Measure::Time);
        self.shown = figures_for(race, &settings.session, cache.games());
        let (category, session) = self
            .shown
            .clone()
            .unwrap_or((Category::Sliding(race.size), Some(settings.session.clone())));
        let all = Standing::of(if self.shown.is_some() { cache.games() } else { &[] }, category);
        let own = all.in_session(session.as_ref());
        self.best_time = all.best_time();
        let counts = [1].into_iter().chain(AVERAGES);
        self.stretches = counts
            .clone()
            .map(|count| [own.latest(count, measure), all.best(count, measure)])
            .collect();
        self.average_lines = model(
            counts
                .zip(&self.stretches)
                .map(|(count, both)| average_line(count, both, measure, words)),
        );

        let is_own = |game: &&ListedRecord| {
            game.record.category() == category && game.record.session() == session.as_ref()
        };
        self.recent = cache.games().iter().rev().filter(is_own).take(RECENT).cloned().collect();
        self.recent_lines = model(self.recent.iter().map(|game| ui::Line {
            cells: model([
                words.result(&game.record),
                or_dash(game.record.moves(settings.metric)),
                words.rate(game.record.moves_per_second()),
            ]),
            marked: self.is_best(game),
            muted: !game.counts(),
        }));
        let mean = words.fill(
            Phrase::SessionMean,
            &[&words.outcome(own.mean(measure), measure), &own.finished().count(), &own.count()],
        );
        let mean = if own.count() > 0 { mean } else { SharedString::new() };
        self.summary = match category {
            _ if self.shown.is_none() => SharedString::new(),
            Category::Speed { steering, .. } => words.list([words.steering(steering), mean]),
            _ => words.list([words.say(Phrase::EarlierGames), mean]),
        };
        let times: Vec<_> = own.times().collect();
        self.plot = series(
            &times[times.len().saturating_sub(PLOTTED)..],
            |time| words.stopwatch(time, 1),
            &Rows::default(),
        );
    }

    pub(super) fn present(&self, view: &ui::Speed) {
        view.set_sessions(self.session_choices.clone());
        let titles =
            self.measures.as_ref().map(|measures| measures.show(Measure::Time)).unwrap_or_default();
        view.set_measures(ui::Choices { chosen: self.measure.0, ..titles });
        view.set_averages(self.average_lines.clone());
        view.set_recent(self.recent_lines.clone());
        view.set_summary(self.summary.clone());
        view.set_plot(self.plot.clone());
    }

    /// Of each name the one since its last reset, in the order of the alphabet.
    fn list_sessions(&mut self, games: &[ListedRecord], current: &Session, words: &Words) {
        let known: FxHashSet<_> = games.iter().filter_map(|game| game.record.session()).collect();
        self.sessions = known.into_iter().chain([current]).cloned().collect();
        self.sessions.sort_by_key(|session| {
            (session.name.clone(), session != current, Reverse(session.began))
        });
        self.sessions.dedup_by(|later, first| later.name == first.name);
        self.session_choices = ui::Choices {
            titles: model(self.sessions.iter().map(|session| words.session(session))),
            chosen: self.sessions.iter().position(|session| session == current).unwrap_or(0) as i32,
        };
    }
}

/// The control is that of the latest such race, in this session if it has one. With no race of this
/// size at all, a player still has the figures of their earlier games.
fn figures_for(
    race: &Race,
    session: &Session,
    games: &[ListedRecord],
) -> Option<(Category, Option<Session>)> {
    let records = games.iter().rev().map(|game| &game.record);
    let mut alike = records
        .clone()
        .filter(|it| it.raced().is_some_and(|it| (it.size, it.mode) == (race.size, race.mode)));
    let latest = alike
        .clone()
        .find(|it| it.session() == Some(session))
        .or_else(|| alike.find(|it| !it.is_imported()));
    let earlier = Category::Sliding(race.size);
    let has_earlier = race.mode == Mode::Single
        && *session == Session::default()
        && records.clone().any(|it| it.category() == earlier);
    latest
        .map(|latest| (latest.category(), Some(session.clone())))
        .or(has_earlier.then_some((earlier, None)))
}

fn average_line(
    count: usize,
    both: &[Option<Stretch>; 2],
    measure: Measure,
    words: &Words,
) -> ui::Line {
    let name =
        if count == 1 { words.say(Phrase::Single) } else { words.fill(Phrase::OfCount, &[&count]) };
    let [current, best] = both.each_ref().map(|stretch| Some(stretch.as_ref()?.outcome));
    ui::Line {
        cells: model([name, words.outcome(current, measure), words.outcome(best, measure)]),
        marked: current.is_some() && current == best,
        muted: current.is_none(),
    }
}
