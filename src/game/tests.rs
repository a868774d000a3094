//! A game's life. What holds for every kind is checked on both.

use std::sync::Arc;

use kurbo::Vec2;
use slidesaw_rules::jigsaw::cut::Cut;
use slidesaw_rules::sliding::puzzle::{Classic, Puzzle};
use slidesaw_rules::sliding::{Direction, Moves, Slide};
use slidesaw_solver::Solver;

use super::jigsaw::{self, Jigsaw};
use super::sliding::Sliding;
use super::*;
use crate::jobs::Request;
use crate::time::{Now, Timestamp};

/// Does what the holder of a game does about searches, and returns the other events.
pub(super) fn answer_searches<R: Rules>(game: &mut Game<R>) -> Vec<Event<R>> {
    let mut others = Vec::new();
    for event in game.take_events() {
        match event {
            Event::Search(search) => {
                game.take_answer(search.answer(&Solver::in_memory()).flatten())
            }
            other => others.push(other),
        }
    }
    others.extend(game.take_events());
    others
}

fn sliding(position: &str) -> Game<Sliding> {
    Game::new(Sliding::new(Puzzle::entered(position.parse().unwrap())))
}

pub(crate) fn slide(text: &str) -> Slide {
    text.parse::<Moves>().unwrap().slides().next().unwrap()
}

/// A game of each kind with two moves made and a third undone.
fn begun_sliding() -> Game<Sliding> {
    let mut game = sliding("8 6 7/2 5 4/3 0 1");
    assert!(["D", "R", "D"].into_iter().all(|text| game.play(slide(text))));
    game.undo();
    game
}

fn begun_jigsaw() -> Game<Jigsaw> {
    let mut game = Game::new(Jigsaw::new(Cut::new(3, 2, 1.5, 1).unwrap(), false, 6));
    let nudge = |piece| jigsaw::Move::Shift {
        onto: None,
        pieces: vec![piece],
        by: Vec2::new(0.1, 0.1),
        snap: 0.0,
    };
    assert!((0..3).all(|piece| game.play(nudge(piece))));
    game.undo();
    game
}

/// A position as it is stored, without its time and help.
fn moves_of<R: Rules>(snapshot: &Snapshot<R>) -> serde_json::Value {
    let mut stored = serde_json::to_value(snapshot).unwrap();
    stored["progress"].take();
    stored["times"].take();
    stored
}

fn start_auto_solve<R: Rules>(game: &mut Game<R>) {
    game.toggle_auto_solve();
    answer_searches(game);
}

fn play_to_the_end<R: Rules>(game: &mut Game<R>) {
    while game.is_moving() {
        game.advance(Tick { seconds: 1.0, slide_seconds: 0.12 });
    }
}

macro_rules! for_both_kinds {
    ($(fn $name:ident($game:ident) $body:block)*) => {$(
        #[test]
        fn $name() {
            fn check<R: Rules>(mut $game: Game<R>) $body
            check(begun_sliding());
            check(begun_jigsaw());
        }
    )*};
}

for_both_kinds! {
    fn auto_solve_never_uses_up_the_players_game(game) {
        let own = moves_of(game.saved());
        start_auto_solve(&mut game);
        game.control(Control::Seek { step: 2 });
        game.stop();
        assert_ne!(moves_of(game.saved()), own, "a stopped Auto Solve keeps its moves");
        start_auto_solve(&mut game);
        play_to_the_end(&mut game);
        let is_win = |event: &Event<R>| matches!(event, Event::Won { by_computer: true, .. });
        assert_eq!(game.take_events().into_iter().filter(is_win).count(), 1);
        assert!(game.is_won() && !game.summary().finished);
        assert_eq!((moves_of(game.saved()), game.summary().help), (own.clone(), Help::AutoSolve));
        game.undo();
        assert!(game.takes_moves() && game.can_redo() && game.help() == Help::AutoSolve);
        assert_eq!(moves_of(game.saved()), own);
    }

    fn a_game_that_only_the_computer_played_is_saved_finished(game) {
        game = game.restarted();
        start_auto_solve(&mut game);
        play_to_the_end(&mut game);
        assert!(game.summary().finished && game.summary().touched);
        game.undo();
        assert!(game.takes_moves() && !game.summary().touched);
    }

    fn the_clock_runs_just_while_a_started_game_is_in_sight(game) {
        assert!(game.is_clock_running());
        game.set_sight(Sight::Hidden);
assert!(!game.is_clock_running());
game.set_sight(Sight::Covered);
        assert!(game.is_clock_running());
        game.toggle_pause();
        assert!(!game.is_clock_running() && !game.can_undo());
        game.toggle_pause();
        game.leave(); assert!(!game.is_clock_running());
game.set_sight(Sight::Clear);
assert!(game.is_clock_running() && !game.restarted().is_clock_running());
game.toggle_auto_solve();
assert!(game.is_searching() && game.is_clock_running());
game.stop();
        start_auto_solve(&mut game);
        assert!(game.is_clock_running());
        game.toggle_pause();
        assert!(!game.is_clock_running() && !game.is_paused());
    }

    fn a_hint_resumes_a_paused_game_and_is_announced_once(game) {
        game.toggle_pause();
        game.ask_for_hint();
        game.ask_for_hint();
        let events = answer_searches(&mut game);
        assert_eq!(events.iter().filter(|event| matches!(event, Event::Helped(Help::Hints))).count(), 1);
        assert!(game.hint().is_some() && game.takes_moves());
        assert_eq!(game.restarted().help(), Help::Hints);
    }

    fn an_answer_that_is_no_longer_wanted_changes_nothing(game) {
        game.toggle_auto_solve();
        game.stop();
        answer_searches(&mut game);
        assert!(game.playback().is_none() && game.help() == Help::None);
    }

    fn a_stored_game_comes_back_with_its_history(game) {
        let stored = serde_json::to_string(game.saved()).unwrap();
        let mut resumed = Game::<R>::resume(serde_json::from_str(&stored).unwrap());
        assert!(resumed.is_clock_running());
        game.redo();
        resumed.redo();
        assert_eq!(moves_of(resumed.saved()), moves_of(game.saved()));
        assert_eq!(resumed.state().start_id(), game.restarted().state().start_id());
    }
}

#[test]
fn a_row_slide_counts_each_tile_and_is_undone_at_once() {
    let mut game = sliding("0 1 2/4 5 3/7 8 6");
    assert!(game.play(slide("L2")));
    assert_eq!(game.state().move_count(), 2);
    game.undo();
    assert_eq!(game.state().board(), &game.state().puzzle().start);
    game.redo();
    assert_eq!(game.state().board().to_string(), "1 2 0/4 5 3/7 8 6");
}

#[test]
fn a_slide_that_is_too_long_changes_nothing() {
    let mut game = sliding("1 0 2/4 5 3/7 8 6");
    assert!(!game.play(slide("L2")));
    assert_eq!(game.state().board(), &game.state().puzzle().start);
}

#[test]
fn nothing_moves_after_the_players_win() {
    let mut game = sliding("1 2/0 3");
    game.play(slide("L"));
    assert!(!game.play(slide("R")));
    game.undo();
    assert!(game.is_won() && !game.is_clock_running());
}

#[test]
fn a_hint_allows_for_moves_made_during_its_search() {
    let mut game = sliding("1 2 3/4 5 6/7 0 8");
    game.ask_for_hint();
    game.play(slide("D"));
    answer_searches(&mut game);
    assert_eq!(game.hint(), Some(sliding::Hint::Move(Direction::Up)));
}

#[test]
fn a_stored_game_with_impossible_history_is_refused() {
    let mut game = sliding("0 1 2/4 5 3/7 8 6");
    game.play(slide("L2"));
    game.undo();
    let text = serde_json::to_string(game.saved()).unwrap();
    assert!(serde_json::from_str::<Snapshot<Sliding>>(&text.replace("L2", "R2")).is_err());
}

#[test]
fn twin_letters_make_pal_solvable_where_loyd_is_not() {
    let pal = Puzzle::classic(Classic::RateYourMindPal);
    assert!(pal.is_solvable() && !pal.is_solved_by(&pal.start));
    assert_eq!(pal.goals().iter().filter(|goal| pal.is_solved_by(goal)).count(), 4);
    let mut loyd = Game::new(Sliding::new(Puzzle::classic(Classic::Loyd)));
    loyd.toggle_auto_solve();
    assert!(matches!(loyd.take_events()[..], [Event::Unsolvable]));
}

fn time_of(stretch: Option<Stretch>) -> Option<i64> {
    stretch?.outcome.value()
}

#[test]
fn an_average_drops_the_best_and_worst_and_ignores_games_that_do_not_count() {
    let listed = |milliseconds, help, is_repeat| {
        let mut record = Record::of(begun_jigsaw().saved(), Now::default());
        record.milliseconds = milliseconds;
        record.help = help;
        ListedRecord::new(Arc::new(record), is_repeat)
    };
    let mut games = [500, 10, 20, 30, 1, 900].map(|time| listed(time, Help::None, false)).to_vec();
    games.extend([listed(0, Help::Hints, false), listed(0, Help::None, true)]);
    let standing = Standing::of(&games, games[0].record.category());
    assert_eq!(
        [5, 12].map(|count| time_of(standing.latest(count, Measure::Time))),
        [Some(20), None]
    );
    assert_eq!(standing.best_time(), Some(1));
}

#[test]
fn long_averages_drop_only_one_at_each_end_and_the_best_is_of_any_run() {
    let template = Record::of(begun_jigsaw().saved(), Now::default());
    let listed = |milliseconds| {
        let mut record = template.clone();
        record.milliseconds = milliseconds;
        ListedRecord::new(Arc::new(record), false)
    };
    let games: Vec<_> =
        [[10; 56].as_slice(), &[4410; 4]].concat().into_iter().map(listed).collect();
    let standing = Standing::of(&games, template.category());
    assert_eq!(
        AVERAGES.map(|count| time_of(standing.latest(count, Measure::Time))),
        [Some(4410), Some(1330), Some(285), None]
    );
    assert_eq!(
        AVERAGES.map(|count| time_of(standing.best(count, Measure::Time))),
        [Some(10), Some(10), Some(10), None]
    );
}

#[test]
fn each_move_has_its_time_through_undo_and_saving_and_is_replayed_at_it() {
    let at = |game: Game<Sliding>, milliseconds| {
        let mut snapshot: Snapshot<Sliding> =
            serde_json::from_value(serde_json::to_value(game.saved()).unwrap()).unwrap();
        snapshot.set_milliseconds(milliseconds);

        Game::resume(snapshot)
    };
    let mut game = at(sliding("1 2 3/0 5 6/4 7 8"), 0);
    game.play(slide("U"));
    game.play(slide("D"));
    game = at(game, 3000);
    game.undo();
    game.play(slide("L2"));

    game.replay();
    let made = [0.5, 0.2, 2.8, 0.2].map(|seconds| {
        game.advance(Tick { seconds, slide_seconds: 0.0 });
        game.playback().unwrap().1.made()
    });
    assert_eq!(made, [0, 1, 1, 3]);
}

#[test]
fn the_method_takes_over_from_any_move_and_a_shown_step_is_one_undo() {
    let mut game = Game::new(Sliding::new(Puzzle::shuffled("5x4".parse().unwrap(), 3)));
    game.adjust(Sliding::start_guide);
    let start = game.state().board().clone();
    game.demonstrate(Sliding::method_walk);
    play_to_the_end(&mut game);
    assert!(game.state().board().tiles()[0] == 1 && game.help() == Help::Hints);
    game.undo();
    assert_eq!(game.state().board(), &start);

    for index in 0..2000 {
        game.ask_for_hint_from(Sliding::method_hint);
        let Some((_, hinted)) = game.hint().and_then(|hint| game.state().next_move(hint)) else {
            break;
        };
        let strays = index < 300 && index % 7 == 0;
        game.play(Slide::single(if strays { Direction::ALL[index % 4] } else { hinted }));
    }
    assert!(game.is_won());
}

#[test]
fn the_clock_counts_the_time_that_it_is_told_from_the_first_move_to_the_last() {
    let at = |seconds: u64| Now {
        steady: std::time::Duration::from_secs(seconds),
        calendar: Timestamp(1000 * seconds as i64),
    };
    let mut game = sliding("1 2 3/4 5 6/0 7 8");
    for (seconds, act) in [
        (100, (|_| ()) as fn(&mut Game<Sliding>)),
        (110, |game| assert!(game.play(slide("L")))),
        (113, Game::toggle_pause),
        (150, Game::toggle_pause),
        (154, |game| assert!(game.play(slide("L")))),
        (200, |_| ()),
    ] {
        game.set_time(at(seconds));
        act(&mut game);
    }
    let Some(Event::Won { record, .. }) = game.take_events().pop() else { panic!("no win") };
    assert_eq!((record.milliseconds, record.finished), (7000, at(154).calendar));
    assert_eq!(game.milliseconds(), 7000);
}
