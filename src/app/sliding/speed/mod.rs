//! The panel of Speed Solving: the attempt in hand or the latest result, and what is raced.

mod keys;
mod session;

use std::sync::Arc;

pub(in crate::app) use keys::own_keys;
use session::SessionCards;
use slidesaw_rules::sliding::Metric;
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::phase::Phase;
use slidesaw_solver::Solution;
use slint::{ComponentHandle, SharedString};

use crate::app::command::{Command, RaceCommand};
use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::models::{Choices, Row};
use crate::app::records_cache::RecordsCache;
use crate::app::replays;
use crate::app::ui::{self, Phrase, SolveAction};
use crate::app::words::{Words, or_dash};
use crate::game::sliding::Sliding;
use crate::game::{Category, Game, Race, Record, Rules};
use crate::jobs::Job;
use crate::play::{OpenGame, Win};
use crate::requests::CountShortest;
use crate::store::GameId;

const USUAL_MARATHON: usize = 10;

pub(in crate::app) enum Input {
    UseLatest(SolveAction),
    ChooseMode(Row),
    Session(session::Input),
}

#[derive(Default)]
pub(in crate::app) struct SpeedPanel {
    /// The race that the rest is about.
    game: Option<GameId>,
    shortest: Job<usize>,
    modes: Option<Choices<Mode>>,
    cards: SessionCards,
}

impl SpeedPanel {
    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Speed>(), send, {
            on_act(action) => Input::UseLatest(action);
            on_choose_mode(row) => Input::ChooseMode(Row(row));
            on_choose_session(row) => Input::Session(session::Input::Choose(Row(row)));
            on_choose_measure(row) => Input::Session(session::Input::Measure(Row(row)));
            on_show_average(row, is_best) => Input::Session(session::Input::Average(Row(row), is_best));
            on_replay(row) => Input::Session(session::Input::Replay(Row(row)));
        });
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        match input {
            Input::UseLatest(action) => replays::act_on_records(
                self.cards.latest().map(|game| &*game.record),
                action,
                context,
            ),
            Input::ChooseMode(row) => {
                let mode = self.modes.as_ref().and_then(|modes| modes.get(row));
                context.commands.extend(mode.map(RaceCommand::Mode).map(Command::Race));
            }
            Input::Session(input) => self.cards.handle(input, context),
        }
    }

    /// Of the figures on show.
    pub(in crate::app) fn category(&self) -> Option<Category> {
        self.cards.category()
    }

    /// Of the session, the latest first.
    pub(in crate::app) fn finished_games(
        &self,
        cache: &RecordsCache,
    ) -> Option<(Category, Vec<Arc<Record>>)> {
        Some((self.category()?, self.cards.standing(cache)?.finished().rev().cloned().collect()))
    }

    pub(super) fn reword(&mut self) {
        self.modes = None;
        self.cards.reword();
    }

    pub(super) fn update(
        &mut self,
        open: &mut OpenGame<Sliding>,
        cache: &RecordsCache,
        context: &Context,
    ) {
        let (id, state) = (open.id(), open.game.state());
        let Some(race) = state.race() else { return };
        if self.game.replace(id) != Some(id) {
            let ask = || context.workers.solving.ask(CountShortest(state.puzzle().clone()));
            self.shortest = if race.mode == Mode::FewestMoves { ask() } else { Job::default() };
            self.modes = None;
        }
        self.modes.get_or_insert_with(|| modes(race, &context.words));
        self.cards.update(race, cache, context);
        if let Some(length) = self.shortest.take() {
            open.game.learn_shortest(length);
        }
    }

    pub(super) fn present(
        &self,
        open: &OpenGame<Sliding>,
        context: &Context,
        window: &ui::MainWindow,
    ) {
        let (view, game, words) = (window.global::<ui::Speed>(), &open.game, &context.words);
        let race = game.state().race();
        keys::present(&context.settings, window);
        view.set_shown(race.is_some());
        let Some(race) = race else { return };
        let is_running = game.is_racing() || race.is_timing_a_look();
        view.set_is_running(is_running);
        view.set_is_blind(race.is_blind());
        view.set_is_marathon(matches!(race.mode, Mode::Marathon(_)));
        view.set_can_go_back(race.mode == Mode::FewestMoves && game.is_racing());
        view.set_modes(self.modes.as_ref().map(|modes| modes.show(race.mode)).unwrap_or_default());
        let (result, note) = if is_running {
            under_way(game, race, words)
        } else {
            self.result(race, open.win(), context)
        };
        view.set_result(result);
        view.set_note(note);
        self.cards.present(&view);
    }

    /// With its note. A `win` is shown before the cache has it.
    fn result(
        &self,
        race: &Race,
        win: Option<&Win>,
        Context { words, settings, .. }: &Context,
    ) -> (ui::SpeedResult, SharedString) {
        let win = win.filter(|_| !race.is_given_up());
        let listed = self
            .cards
            .latest()
            .filter(|latest| win.is_none_or(|win| win.record.id() == latest.record.id()));
        let record = listed.map(|latest| &*latest.record).or(win.map(|win| &win.record));
        let par = win.and_then(|win| win.par.as_ref()).filter(|par| par.metric == settings.metric);
        let par =
            par.map(Solution::length).or(record.and_then(|record| record.par(settings.metric)));
        let is_best = listed.is_some_and(|latest| self.cards.is_best(latest));
        let best = if is_best { words.say(Phrase::BestTime) } else { SharedString::new() };
        let result = ui::SpeedResult {
            time: record.map_or_else(|| words.exact_time(0), |record| words.result(record)),
            moves: or_dash(record.and_then(|record| record.moves(settings.metric))),
            rate: words.rate(record.and_then(Record::moves_per_second)),
            par: or_dash(par),
            is_best,
        };
        let note = match listed {
            _ if race.is_given_up() && !race.is_begun() => words.say(Phrase::HintCostsRecord),
            Some(latest) => words.list([best, words.note(latest)]),
            None => SharedString::new(),
        };
        (result, note)
    }
}

fn under_way(game: &Game<Sliding>, race: &Race, words: &Words) -> (ui::SpeedResult, SharedString) {
    let (state, milliseconds) = (game.state(), game.milliseconds());
    let rate = 1000.0 * state.moves_by(Metric::SingleTile) as f64 / milliseconds as f64;
    let (done, boards) = race.progress();
    let result = ui::SpeedResult {
        time: words.stopwatch(milliseconds, 1),
        moves: words.count(state.move_count() as u64),
        // The first few moves would give a rate of hundreds.
        rate: words.rate((milliseconds >= 500).then_some(rate)),
        par: or_dash(race.shortest),
        is_best: false,
    };
    let note = match race.mode {
        _ if boards > 1 => words.fill(Phrase::BoardOf, &[&(done.len() + 1), &boards]),
        Mode::Blindfold if race.is_begun() => words.say(Phrase::SayWhenDone),
        Mode::Blindfold => words.say(Phrase::Memorise),
        Mode::FewestMoves
            if state.puzzle().is_solved_by(state.board()) && race.shortest.is_some() =>
        {
            words.say(Phrase::NotShortest)
        }
        Mode::FewestMoves => words.fill(Phrase::MovesSoFar, &[&state.solution_so_far().len()]),
        _ => SharedString::new(),
    };
    (result, note)
}

fn modes(race: &Race, words: &Words) -> Choices<Mode> {
    let marathon = if let Mode::Marathon(boards) = race.mode { boards } else { USUAL_MARATHON };
    let usual = [
        Mode::Single,
        Mode::Marathon(marathon),
        Mode::Relay,
        Mode::WidthRelay,
        Mode::HeightRelay,
        Mode::EverythingRelay,
        Mode::Blindfold,
        Mode::FewestMoves,
        Mode::Drill(Phase::last_rows(race.size)),
    ];
    let drill = Some(race.mode).filter(|mode| !usual.contains(mode));
    Choices::new(usual.into_iter().chain(drill), |mode| words.mode(mode, race.size))
}
