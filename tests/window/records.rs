use slidesaw::app::{Launch, ui};
use slidesaw::sliding::{Board, Direction};
use slidesaw::solver::{Limits, Solver};
use slint::Model;
use slint::platform::Key;
use tempfile::tempdir;
use ui::Popup;

use crate::player::{Player, shuffled};

/// Wins by keys, as far as the window can tell without help.
fn win(player: &Player) {
    let board = player.session.board();
    let solution =
        Solver::in_memory().solve(&board, &Board::solved(board.size()), &Limits::default());
    for direction in solution.unwrap().moves.iter() {
        player.press(match direction {
            Direction::Up => "w",
            Direction::Left => "a",
            Direction::Down => "s",
            Direction::Right => "d",
        });
    }
    player.wait_for(Popup::Win);
}

#[test]
fn a_start_that_was_finished_before_sets_no_record() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("3"));
    // A detour leaves room for a better try.
    player.make_moves();
    win(&player);
    assert!(player.sees("New record"));
    player.control("r");
    win(&player);
    assert!(!player.sees("New record") && player.sees("played before"));
}

#[test]
fn a_start_that_was_helped_sets_no_record_even_in_a_later_launch() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    player.command("daily");
    player.press("h");
    assert!(player.sees("With a hint, this game sets no record"));
    player.control("n");
    drop(player);
    let player = Player::open(folder.path(), Launch::default());
    player.command("daily");
    win(&player);
    assert!(!player.sees("New record") && player.sees("played before"));
}

#[test]
fn a_position_that_the_lab_has_seen_sets_no_record() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("3"));
    player.control("3");
    player.click("Take Start from the game");
    player.control("1");
    win(&player);
    assert!(player.sees("Solved with help"));
}

#[test]
fn two_windows_keep_each_others_records() {
    let folder = tempdir().unwrap();
    let windows = [1, 2]
        .map(|seed| Player::open(folder.path(), Launch { seed: Some(seed), ..shuffled("3") }));
    windows.iter().for_each(win);
    windows[0].press(Key::Escape);
    windows[0].command("records");
    assert_eq!(windows[0].ui::<ui::Records>().get_games().row_count(), 2);
    windows[0].click("Replay Selected");
    assert!(windows[0].sees("Replay: move"));
}
