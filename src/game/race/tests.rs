use std::sync::Arc;

use slidesaw_rules::sliding::average::Outcome;
use slidesaw_rules::sliding::phase::Phase;
use slidesaw_rules::sliding::{Metric, Slide};
use slidesaw_solver::{Limits, Solver};

use super::*;
use crate::game::analysis::{self, SplitSolve};
use crate::game::sliding::Sliding;
use crate::game::{
    Event, Game, Help, ListedRecord, Measure, Record, Rules, Sight, Standing, replay_of,
    without_deleted,
};

fn at(milliseconds: u64) -> Now {
    Now { steady: Duration::from_millis(milliseconds), calendar: Timestamp(milliseconds as i64) }
}

fn race(mode: Mode, size: &str) -> Game<Sliding> {
    begin(Race::new(mode, size.parse().unwrap(), 7, Session::default(), at(0)))
}

fn begin(race: Race) -> Game<Sliding> {
    let mut game = Game::new(Sliding::racing(race));
    game.set_time(at(0));
    game
}

fn wait(game: &mut Game<Sliding>, milliseconds: u64) {
    game.set_time(at(game.now().steady.as_millis() as u64 + milliseconds));
}

fn solution(game: &Game<Sliding>) -> Moves {
    let board = game.state().board();
    Solver::in_memory()
        .solve(board, &Board::solved(board.size()), &Limits::default())
        .unwrap()
        .moves
}

/// Each after 100 ms.
fn play(game: &mut Game<Sliding>, moves: &[Direction]) {
    for &direction in moves {
        wait(game, 100);
        game.play(Slide::single(direction));
    }
}

/// Says how many moves that took.
fn solve_board(game: &mut Game<Sliding>) -> u64 {
    let moves = solution(game);
    play(game, &moves);
    moves.len() as u64
}

/// What was filed since the last call.
fn records(game: &mut Game<Sliding>) -> Vec<Record> {
    let record = |event| match event {
        Event::Begun(record) | Event::GivenUp(record) | Event::Won { record, .. } => Some(record),
        _ => None,
    };
    game.take_events().into_iter().filter_map(record).collect()
}

#[test]
fn a_relay_is_its_boards_on_one_clock_and_stands_as_a_dnf_until_it_ends() {
    let mut game = race(Mode::HeightRelay, "3x3");
    wait(&mut game, 1900);
    let first = solve_board(&mut game);
    assert!(!game.is_won() && !game.can_undo() && game.state().board().size().height() == 2);
    let second = solve_board(&mut game);
    let [begun, result] = &records(&mut game)[..] else { panic!() };
    assert!(begun.is_dnf() && !result.is_dnf() && begun.id() == result.id());
    assert_eq!(
        (result.milliseconds, result.raced().unwrap().looked),
        (100 * (first + second - 1), Some(2000))
    );
    let times: Vec<_> =
        replay_of([result]).unwrap().solves().map(|it| (it.milliseconds, it.times[0])).collect();
    assert_eq!(times, [(Some(100 * (first - 1)), 0), (Some(100 * second), 100)]);
}

#[test]
fn the_clock_never_stops_and_undone_moves_count() {
    let mut game = race(Mode::Single, "3");
    let moves = solution(&game);
    play(&mut game, &moves[..2]);
    game.toggle_pause();
    game.set_sight(Sight::Hidden);
    wait(&mut game, 5000);
    game.undo();
    play(&mut game, &moves[1..]);
    let result = records(&mut game).pop().unwrap();
    assert_eq!(result.milliseconds, 5000 + 100 * moves.len() as u64);
    assert_eq!(result.moves(Metric::SingleTile), Some(moves.len() + 2));
    assert!(replay_of([&result]).is_some());
}

#[test]
fn every_way_out_is_one_dnf_that_is_averaged_and_none_before_the_first_move() {
    let ways: [fn(&mut Game<Sliding>); 4] =
        [Game::give_up, Game::leave, Game::ask_for_hint, |game| game.accept_help(Help::AutoSolve)];
    for way_out in ways {
        let mut untouched = race(Mode::Single, "3");
        way_out(&mut untouched);
        assert!(records(&mut untouched).is_empty());

        let mut game = race(Mode::Marathon(2), "3");
        solve_board(&mut game);
        records(&mut game);
        (0..2).for_each(|_| way_out(&mut game));
        let [dnf] = &records(&mut game)[..] else { panic!() };
        let listed = ListedRecord::new(dnf.clone().into(), false);
        assert!(listed.is_averaged() && !listed.counts() && !game.is_clock_running());
        assert_eq!(replay_of([dnf]).unwrap().result(), Some(Outcome::Dnf));
    }
}

#[test]
fn a_move_has_the_time_of_its_input_even_if_that_had_to_wait() {
    let mut game = begin(Race::on("1 2 3/4 5 6/0 7 8".parse().unwrap(), Session::default(), at(0)));
    for (handled, pressed) in [(130, 100), (900, 350)] {
        game.set_time(at(handled));
        game.set_time(at(pressed));
        game.play(Slide::single(Direction::Left));
    }
    assert_eq!(records(&mut game).pop().unwrap().milliseconds, 250);
}

#[test]
fn blindfold_counts_the_look_and_ends_only_when_the_player_says_so() {
    for is_right in [true, false] {
        let mut game = race(Mode::Blindfold, "3");
        wait(&mut game, 3000);
        assert_eq!(game.milliseconds(), 3000);
        let moves = solution(&game);
        play(&mut game, &moves[..moves.len() - usize::from(!is_right)]);
        assert!(!game.is_won() && game.state().race().unwrap().is_blind());
        wait(&mut game, 50);
        game.declare();
        let result = records(&mut game).pop().unwrap();
        assert_eq!(
            (result.is_dnf(), result.milliseconds),
            (!is_right, game.now().steady.as_millis() as u64)
        );
        assert!(!game.state().race().unwrap().is_blind());
    }
}

#[test]
fn fewest_moves_ends_with_a_shortest_solution_whenever_its_length_comes() {
    for is_known_early in [true, false] {
        let mut game = race(Mode::FewestMoves, "2");
        let shortest = solution(&game);
        if is_known_early {
            game.learn_shortest(shortest.len());
        }
        // The other way round the 2×2 also solves it.
        let mut barred = shortest[0];
        while !game.state().puzzle().is_solved_by(game.state().board()) {
            let board = game.state().board();
            let (way, _) =
                board.size().moves_into(board.gap()).find(|&(way, _)| way != barred).unwrap();
            play(&mut game, &[way]);
            barred = way.opposite();
        }
        assert!(!game.is_won());
        game.return_to_start();
        play(&mut game, &shortest);
        let last_move = game.now().steady.as_millis() as u64;
        wait(&mut game, 700);
        game.learn_shortest(shortest.len());
        let results: Vec<_> = records(&mut game)
            .into_iter()
            .filter(|it| !it.is_dnf())
            .map(|it| it.milliseconds)
            .collect();
        assert_eq!(results, [last_move]);
    }
}

#[test]
fn a_drill_ends_with_its_phase_and_is_analysed_as_that() {
    let phase: Phase = "row-3x3".parse().unwrap();
    let mut game = race(Mode::Drill(phase), "3");
    let moves = solution(&game);
    play(&mut game, &moves[..2]);
    wait(&mut game, 900);
    play(&mut game, &moves[2..]);
    let result = records(&mut game).pop().unwrap();
    assert!(game.is_won() && phase.is_done(game.state().board()) && replay_of([&result]).is_some());
    let [(means, 1)] = analysis::means(&SplitSolve::all_of(&result))[..] else { panic!() };
    assert_eq!(
        (means.phase, means.time, means.pauses),
        (phase, result.milliseconds as f64, 1000.0)
    );
}

#[test]
fn no_best_is_set_across_a_deleted_solve_or_across_sessions() {
    let listed = |(number, milliseconds): (u32, u64), began| {
        let session = Session { name: String::new(), began: Timestamp(began) };
        let record = Record::imported(
            Puzzle::shuffled(Size::EIGHT, 0),
            session,
            (Timestamp(0), number),
            milliseconds,
            false,
        );
        ListedRecord::new(Arc::new(record), false)
    };
    let times = [2, 2, 2, 9, 9, 2, 2, 9, 9, 9];
    let best = |games: &[ListedRecord]| {
        Standing::of(games, games[0].record.category()).best(5, Measure::Time).map(|it| it.outcome)
    };
    let games: Vec<_> = (0..).zip(times).map(|game| listed(game, 0)).collect();
    assert_eq!(best(&games), Some(Outcome::Of(4)));
    let left = [3, 4].into_iter().fold(games.clone(), |left, index| {
        without_deleted(left, |id| id == games[index].record.id())
    });
    assert_eq!((left.len(), best(&left)), (8, Some(Outcome::Of(7))));
    let in_two: Vec<_> =
        (0..).zip(times).map(|game| listed(game, i64::from(game.1 == 9 || game.0 == 6))).collect();
    assert_eq!(best(&in_two), Some(Outcome::Of(9)));
}
