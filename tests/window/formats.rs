//! What each release stored opens whole.

use std::fs;
use std::path::Path;

use slidesaw::app::{Launch, ui};
use slint::Model;
use slint::platform::Key;
use tempfile::{TempDir, tempdir};
use ui::Popup;

use crate::player::Player;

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

/// A data folder that holds a copy of a sample.
fn sample(name: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    copy_folder(&samples.join(name), folder.path());
    folder
}

#[test]
fn the_files_of_every_released_format_open_whole() {
    for format in ["format-1", "format-2"] {
        let folder = sample(format);
        // The second time, they have been migrated.
        for _ in 0..2 {
            check_sample(&Player::open(folder.path(), Launch::default()));
        }
    }
}

/// This sample has what format 1 could not hold.
#[test]
fn cuts_trays_times_and_lessons_of_format_2_open_whole() {
    let folder = sample("format-2-cuts-and-times");
    let player = Player::open(folder.path(), Launch::default());
    assert!(
        player.sees("3 unfinished games · 3 finished games")
            && player.sees("Picture of 2026-12-26")
    );
    player.command("records");
    assert_eq!(player.ui::<ui::Records>().get_categories().titles.row_count(), 2);
    assert_eq!(player.ui::<ui::Records>().get_games().row_count(), 1);
    player.click("Replay");
    assert!(player.sees("of 2, at"));
    player.press(Key::Escape);
    assert!(player.sees("The end of row 1") && player.moves() == 3);
    player.control("2");
    player.wait();
    assert!(player.sees("Joined: 27%") && player.sees("Tray 1"));
    player.control("3");
    assert_eq!(player.ui::<ui::Lab>().get_heading(), "Why does A* beat breadth-first?");
}

#[test]
fn a_large_game_of_format_3_opens_with_all_its_changes() {
    let folder = sample("format-3");
    let player = Player::open(folder.path(), Launch::default());
    player.control("2");
    player.wait();
    // Its position has no tray. Its changes add two, and take the second back.
    let has_trays = || ["Tray 1", "Tray 2"].map(|name| player.sees(name));
    assert_eq!((has_trays(), player.session.jigsaw_flaw()), ([true, false], None));
    player.run(ui::Command::Redo);
    player.wait();
    assert_eq!(has_trays(), [true, true]);
}

#[test]
fn the_races_of_format_3_open_with_their_session_and_dnfs() {
    let folder = sample("format-3");
    let player = Player::open(folder.path(), Launch::default());
    player.command("records");
    let view = player.ui::<ui::Records>();
    let times: Vec<_> =
        crate::speed::cells(view.get_games()).into_iter().map(|line| line[1].clone()).collect();
    assert_eq!(times, ["DNF", "DNF", "2.325"]);
    assert!(
        slint::Model::iter(&view.get_sessions().titles).any(|title| title.starts_with("Evening"))
    );
    [Key::End, Key::Return].into_iter().for_each(|key| player.press(key));
    player.wait();
    assert!(player.sees("3×3 · 2-N relay · 2.325"));
}

fn check_sample(player: &Player) {
    let shell = player.ui::<ui::Shell>();
    assert_eq!((player.board().as_str(), player.moves()), ("8 6 7/0 2 4/3 5 1", 2));
    // A resumed clock runs on while the test waits for the workers.
    assert!(shell.get_clock().as_str() >= "1:15");
    assert_eq!(
        (player.picture_name().as_str(), shell.get_recent().row_count()),
        ("gradient.png", 1)
    );
    assert!(shell.get_status().can_redo && shell.get_scheme() == ui::Scheme::Dark);
    player.control("2");
    player.wait();
    assert!(
        player.sees("Joined: 27%")
            && shell.get_status().can_undo
            && shell.get_clock().as_str() >= "0:05"
    );
    player.open_shelf();
    let cards = player.cards().join("\n");
    for card in ["3×3, 2 moves", "2×2, 2 moves", "12 pieces, 27%, rotation"] {
        assert!(cards.contains(card), "{card} is not among\n{cards}");
    }
    player.command("records");
    assert_eq!(player.ui::<ui::Records>().get_categories().titles.row_count(), 2);
    player.press(Key::Escape);
    player.control("1");
    player.wait();
    assert_eq!(player.dialog(), Popup::None);
}
