//! Saving and resuming, also when the disk fails or the process is killed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use slidesaw::app::{Launch, ui};
use slidesaw::sliding::{Board, Moves};
use slint::Model;
use slint::platform::Key;
use tempfile::tempdir;
use ui::Popup;

use crate::player::{Player, on_board, photo};

const START: &str = "8 6 7/2 5 4/3 0 1";

fn count_files(folder: impl AsRef<Path>) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn both_games_resume_though_the_original_picture_is_gone() {
    let folder = tempdir().unwrap();
    let original = photo(folder.path(), "holiday.png");
    let player =
        Player::open(folder.path(), Launch { picture: Some(original.clone()), ..on_board(START) });
    ["s", "d"].into_iter().for_each(|key| player.press(key));
    player.control("2");
    player.wait();
    [" ", " ", &char::from(Key::UpArrow).to_string(), " ", "+"]
        .into_iter()
        .for_each(|key| player.press(key));
    let pieces = player.session.pieces();
    drop(player);
    fs::remove_file(original).unwrap();

    let player = Player::open(folder.path(), Launch::default());
    let shell = player.ui::<ui::Shell>();
    assert!(
        player.session.pieces() == pieces
            && shell.get_status().can_undo
            && shell.get_picture_name() == "holiday.png"
    );
    player.control("1");
    player.wait();
    player.control("z");
    assert_eq!((player.board().as_str(), player.dialog()), ("8 6 7/2 0 4/3 5 1", Popup::None));
}

/// The one game in a data folder.
fn game_file(folder: &Path) -> PathBuf {
    let mut games = fs::read_dir(folder.join("games")).unwrap();
    games.next().unwrap().unwrap().path().join("game.jsonl")
}

/// Leaves a game on a photo, and returns its position.
fn leave_a_game(folder: &Path) -> String {
    let player =
        Player::open(folder, Launch { picture: Some(photo(folder, "a.png")), ..on_board(START) });
    player.press("s");
    player.board()
}

#[test]
fn a_photo_stays_as_long_as_a_game_needs_it() {
    let folder = tempdir().unwrap();
    let copies = || {
        fs::read_dir(folder.path().join("photos"))
            .unwrap()
            .flatten()
            .filter(|entry| entry.path().is_dir())
            .count()
    };
    leave_a_game(folder.path());
    let player = Player::open(folder.path(), Launch::default());
    player.open_file(&photo(folder.path(), "never played.png"));
    player.wait_for_saving();
    player.wait_until(|| copies() == 2);
    player.command("koi");
    drop(player);
    assert_eq!((copies(), count_files(folder.path().join("games"))), (1, 2));

    let player = Player::open(folder.path(), Launch::default());
    player.open_shelf();
    player.press(Key::Delete);
    drop(player);
    assert_eq!((copies(), count_files(folder.path().join("games"))), (0, 1));
}

#[test]
fn a_game_is_held_by_one_window_at_a_time() {
    let folder = tempdir().unwrap();
    let left = leave_a_game(folder.path());
    let first = Player::open(folder.path(), Launch::default());
    let second = Player::open(folder.path(), Launch::default());
    assert!(
        first.board() == left && second.board() != left && second.sees("open in another window")
    );
    second.make_moves();
    second.open_shelf();
    second.press(Key::RightArrow);
    for key in [Key::Return, Key::Delete] {
        second.press(key);
        second.wait();
        assert!(second.sees("open in another window") && second.cards().len() == 2);
    }
    first.press("d");
    let later = first.board();
    drop(first);
    second.click("a.png");
    assert_eq!((second.board(), second.dialog()), (later, Popup::None));
}

#[test]
fn two_windows_keep_each_others_settings() {
    let folder = tempdir().unwrap();
    let windows = [(); 2].map(|()| Player::open(folder.path(), Launch::default()));
    windows[0].command("show numbers");
    windows[1].command("numbers only");
    drop(windows);
    let player = Player::open(folder.path(), Launch::default());
    assert!(
        player.ui::<ui::Shell>().get_show_numbers() && player.ui::<ui::Shell>().get_numbers_only()
    );
}

#[test]
fn a_folder_that_is_away_at_launch_is_whole_when_it_returns() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("data");
    let away = parent.path().join("away");
    let left = leave_a_game(&folder);
    for plays_meanwhile in [false, true] {
        fs::rename(&folder, &away).unwrap();
        fs::write(&folder, "in the way").unwrap();
        let player = Player::open(&folder, Launch::default());
        assert!(player.sees("cannot be used just now"));
        while player.dialog() == Popup::Message {
            player.click("OK");
        }
        if plays_meanwhile {
            player.make_moves();
        }
        player.wait_for_saving();
        fs::remove_file(&folder).unwrap();
        fs::rename(&away, &folder).unwrap();
        drop(player);

        let player = Player::open(&folder, Launch::default());
        if plays_meanwhile {
            player.open_shelf();
            assert_eq!(player.cards().len(), 2);
            player.click("a.png");
        }
        assert_eq!(
            (player.board(), player.ui::<ui::Shell>().get_recent().row_count()),
            (left.clone(), 1)
        );
    }
}

#[test]
fn a_game_keeps_a_photo_that_cannot_be_read_for_now() {
    let folder = tempdir().unwrap();
    leave_a_game(folder.path());
    let photos = fs::read_dir(folder.path().join("photos")).unwrap().flatten();
    let copy =
        photos.map(|entry| entry.path().join("picture.png")).find(|path| path.exists()).unwrap();
    let away = folder.path().join("away.png");
    // A folder cannot be read as a file, even by an administrator.
    fs::rename(&copy, &away).unwrap();
    fs::create_dir(&copy).unwrap();
    let player = Player::open(folder.path(), Launch::default());
    assert!(player.sees("cannot be used just now") && !player.sees("damaged"));
    player.press(Key::Return);
    player.press("d");
    drop(player);

    fs::remove_dir(&copy).unwrap();
    fs::rename(&away, &copy).unwrap();
    let player = Player::open(folder.path(), Launch::default());
    assert_eq!(
        (player.picture_name().as_str(), player.moves(), player.dialog()),
        ("a.png", 2, Popup::None)
    );
}

#[test]
fn damaged_and_newer_games_stay_as_they_are_and_are_listed() {
    let cases = [
        ("{\"version\":2,\"data\":{\"sta", "is damaged", "is damaged"),
        ("{\"version\":99}", "newer version", "newer Slidesaw"),
    ];
    for (content, message, card) in cases {
        let folder = tempdir().unwrap();
        leave_a_game(folder.path());
        let file = game_file(folder.path());
        fs::write(&file, content).unwrap();
        let player = Player::open(folder.path(), Launch::default());
        assert!(player.sees(message));
        player.press(Key::Return);
        player.make_moves();
        player.open_shelf();
        assert!(
            player.find("A saved game").unwrap().accessible_description().unwrap().contains(card)
        );
        drop(player);
        assert_eq!(fs::read_to_string(file).unwrap(), content);
    }
}

#[test]
fn failed_saving_is_shown_for_as_long_as_it_lasts_and_at_quit() {
    let folder = tempdir().unwrap();
    let obstacle = folder.path().join("games");
    fs::write(&obstacle, "").unwrap();
    let player = Player::open(folder.path(), on_board(START));
    player.wait_until(|| player.sees("Your game is not being saved"));
    player.press("s");
    player.control("n");
    player.wait_for_saving();
    player.click("Go Back");
    assert!(player.moves() == 1 && player.sees("Your game is not being saved"));
    player.control("q");
    player.wait_for(Popup::Unsaved);
    assert!(!player.session.is_over());
    player.click("Keep Playing");

    fs::remove_file(&obstacle).unwrap();
    player.wait_until(|| !player.sees("not being saved"));
    player.control("q");
    player.wait_until(|| player.session.is_over());
    drop(player);
    assert_eq!(Player::open(folder.path(), Launch::default()).moves(), 1);
}

#[test]
fn a_photo_that_cannot_be_written_does_not_hold_up_its_game() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("photos"), "").unwrap();
    let launch = Launch { picture: Some(photo(folder.path(), "a.png")), ..on_board(START) };
    let player = Player::open(folder.path(), launch);
    player.press("s");
    player.wait_until(|| player.sees("The game is saved but its picture is not"));
    player.wait_until(|| folder.path().join("current.json").exists());
    player.wait_until(|| fs::read_to_string(game_file(folder.path())).unwrap().contains("[\"D\"]"));
    fs::remove_file(folder.path().join("photos")).unwrap();
    player.click("Try Again");
    assert!(!player.sees("its picture is not"));
}

/// The gap goes round in a square, so a move count tells the position.
const ROUND: [(&str, &str); 4] = [("s", "D"), ("d", "R"), ("w", "U"), ("a", "L")];
const VICTIM_FOLDER: &str = "SLIDESAW_VICTIM_FOLDER";

#[test]
fn a_process_killed_while_saving_leaves_a_whole_game() {
    if let Some(folder) = std::env::var_os(VICTIM_FOLDER) {
        let player = Player::open(folder.as_ref(), Launch::default());
        println!("playing");
        for _ in 0..1_000_000 {
            player.press(ROUND[player.moves() as usize % 4].0);
            player.tick(500);
        }
        return;
    }
    let folder = tempdir().unwrap();
    drop(Player::open(
        folder.path(),
        Launch { picture: Some(photo(folder.path(), "a.png")), ..on_board(START) },
    ));
    let mut moves = 0;
    for round in 0..60 {
        // A slow disk may need longer rounds before anything is saved.
        if round >= 30 && moves > 0 {
            break;
        }
        let mut victim = Command::new(std::env::current_exe().unwrap());
        victim
            .args(["killed_while_saving", "--nocapture"])
            .env(VICTIM_FOLDER, folder.path())
            .stdout(Stdio::piped());
        let mut victim = victim.spawn().unwrap();
        assert!(
            BufReader::new(victim.stdout.take().unwrap())
                .lines()
                .any(|line| line.unwrap().ends_with("playing"))
        );
        std::thread::sleep(Duration::from_micros(if round < 30 {
            2000 + 1700 * round
        } else {
            500_000
        }));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let player = Player::open(folder.path(), Launch::default());
        assert!(player.moves() >= moves && player.dialog() == Popup::None);
        moves = player.moves();
        let made: Moves = (0..moves as usize)
            .map(|index| ROUND[index % 4].1)
            .collect::<String>()
            .parse()
            .unwrap();
        let mut expected: Board = START.parse().unwrap();
        expected.apply(&made).unwrap();
        assert_eq!(player.board(), expected.to_string());
    }
    assert!(moves > 0);
}
