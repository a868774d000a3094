use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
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

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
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

#[test]
fn starting_anew_can_be_undone_and_frees_pictures_no_longer_needed() {
    let folder = tempdir().unwrap();
    let player = Player::open(
        folder.path(),
        Launch { picture: Some(photo(folder.path(), "a.png")), ..on_board(START) },
    );
    player.press("s");
    player.command("koi");
    player.click("Go Back");
    assert_eq!(player.moves(), 1);
    player.control("z");
    player.press(Key::F5);
    player.wait_for(Popup::Win);
    player.press(Key::Escape);
    player.wait_until(|| {
        folder.path().join("pictures").read_dir().is_ok_and(|files| files.count() == 1)
    });
    player.command("koi");
    drop(player);
    assert_eq!(count_files(folder.path().join("pictures")), 0);
}

#[test]
fn going_back_visits_each_unfinished_game() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), on_board(START));
    let mut left = Vec::new();
    for _ in 0..3 {
        ["s", "w"].into_iter().for_each(|key| player.press(key));
        player.wait();
        left.push(player.board());
        player.control("n");
    }
    for expected in left.iter().rev().cycle().take(4) {
        player.command("back to previous");
        assert_eq!(&player.board(), expected);
    }
}

#[test]
fn closing_an_idle_window_keeps_the_other_windows_later_game() {
    let folder = tempdir().unwrap();
    let idle = Player::open(folder.path(), on_board(START));
    idle.press("s");
    idle.wait_until(|| {
        fs::read_to_string(folder.path().join("sliding.json"))
            .is_ok_and(|text| text.contains("[\"D\"]"))
    });
    drop(Player::open(folder.path(), on_board("1 2/0 3")));
    drop(idle);
    assert_eq!(Player::open(folder.path(), Launch::default()).board(), "1 2/0 3");
}

#[test]
fn a_failed_save_is_made_good_once_the_folder_works() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("blocked");
    fs::write(&folder, "").unwrap();
    let player = Player::open(&folder, on_board(START));
    player.wait_for(Popup::Message);
    fs::remove_file(&folder).unwrap();
    drop(player);
    assert_eq!(Player::open(&folder, Launch::default()).board(), START);
}

#[test]
fn a_hint_on_the_daily_puzzle_outlasts_dealing_it_again() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    for command in ["daily", "hint", "daily"] {
        player.command(command);
    }
    drop(player);
    let saved = fs::read(folder.path().join("sliding.json")).unwrap();
    let saved: serde_json::Value = serde_json::from_slice(&saved).unwrap();
    assert_eq!(saved["data"]["current"]["game"]["progress"]["help"], "hints");
}

#[test]
fn damaged_and_newer_files_are_set_aside_intact() {
    for (content, reason) in
        [("{\"version\":1,\"data\":{\"curr", "is damaged"), ("{\"version\":2}", "newer version")]
    {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("sliding.json"), content).unwrap();
        let player = Player::open(folder.path(), Launch::default());
        assert!(player.sees(reason));
        drop(player);
        assert_eq!(
            fs::read_to_string(folder.path().join("sliding.json.set-aside-1")).unwrap(),
            content
        );
    }
}

#[test]
fn an_unwritable_folder_gets_one_message_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let player = Player::open(&file.path().join("under a file"), on_board(START));
    player.wait_for(Popup::Message);
    assert!(player.sees("cannot save"));
    player.press(Key::Return);
    for key in ["s", "w"].repeat(5) {
        player.press(key);
        player.tick(500);
        player.wait();
    }
    assert_eq!((player.moves(), player.dialog()), (10, Popup::None));
}

#[test]
fn two_windows_keep_each_others_records() {
    let folder = tempdir().unwrap();
    let launch = Launch { size: Some("2".parse().unwrap()), seed: Some(1), ..Launch::default() };
    let players = [(); 2].map(|()| Player::open(folder.path(), launch.clone()));
    for player in players {
        // On a 2×2, going round one way passes every position.
        ["w", "a", "s", "d"].repeat(4).into_iter().for_each(|key| player.press(key));
        player.wait_for(Popup::Win);
        assert!(player.sees("New record"));
    }
    let player = Player::open(folder.path(), Launch::default());
    player.command("records");
    assert_eq!(player.ui::<ui::Records>().get_games().row_count(), 2);
    player.click("Replay Selected");
    assert!(player.sees("Replay: move"));
}

#[test]
fn the_files_of_format_1_still_open() {
    let folder = tempdir().unwrap();
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-1"),
        folder.path(),
    );
    let player = Player::open(folder.path(), Launch::default());
    let shell = player.ui::<ui::Shell>();
    assert_eq!(
        (player.board().as_str(), player.moves(), shell.get_clock().as_str()),
        ("8 6 7/0 2 4/3 5 1", 2, "1:15")
    );
    assert_eq!(
        (shell.get_picture_name().as_str(), shell.get_recent().row_count()),
        ("gradient.png", 1)
    );
    assert!(
        shell.get_status().can_redo
            && shell.get_status().has_previous
            && player.ui::<ui::Preferences>().get_scheme() == 2
    );
    player.control("2");
    player.wait();
    assert!(
        player.ui::<ui::Jigsaw>().get_percent() == 27
            && player.ui::<ui::Jigsaw>().get_rotation()
            && shell.get_status().can_undo
    );
    player.command("records");
    assert_eq!(
        (player.dialog(), player.ui::<ui::Records>().get_categories().row_count()),
        (Popup::Records, 2)
    );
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
    for round in 0..30 {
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
        std::thread::sleep(Duration::from_micros(2000 + 1700 * round));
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
