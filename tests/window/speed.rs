//! Speed Solving: its routine, its controls, replays and passing solves on.

use slidesaw::app::{Launch, ui};
use slint::platform::{Key, WindowEvent};
use slint::{LogicalPosition, Model};
use tempfile::tempdir;
use ui::Popup;

use crate::player::{Player, on_board, shuffled};

pub fn cells(lines: slint::ModelRc<ui::Line>) -> Vec<Vec<String>> {
    lines.iter().map(|line| line.cells.iter().map(Into::into).collect()).collect()
}

pub fn racing(folder: &std::path::Path, size: &str) -> Player {
    let player = Player::open(folder, shuffled(size));
    player.command("speed solving");
    player
}

#[test]
fn five_solves_with_space_between_give_an_average_and_no_dialog() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("3"));
    let panel = player.ui::<ui::Speed>();
    // Its scrambles are full ones, whatever was played before.
    ["Pictures", "Easy shuffle", "Start"].into_iter().for_each(|button| player.click(button));
    player.command("speed solving");
    assert!(player.ui::<ui::Sliding>().get_plain() && player.ui::<ui::Theme>().get_slide() == 0);
    for _ in 0..5 {
        player.press(" ");
        player.solve();
        player.wait();
        assert_eq!(
            (panel.get_result().par, player.dialog()),
            (player.moves().to_string().into(), Popup::None)
        );
    }
    let thousandths = |time: &str| time.replace('.', "").parse::<u64>().unwrap();
    let mut times: Vec<_> =
        cells(panel.get_recent()).iter().map(|line| thousandths(&line[0])).collect();
    assert_eq!(thousandths(&panel.get_result().time), times[0]);
    times.sort_unstable();
    let averages = cells(panel.get_averages());
    assert_eq!(thousandths(&averages[0][2]), times[0]);
    assert_eq!(thousandths(&averages[1][1]), (times[1..4].iter().sum::<u64>() + 1) / 3);
    assert_eq!(averages[2], ["of 12", "–", "–"]);

    player.command("speed solving");
    assert!(!player.ui::<ui::Sliding>().get_plain() && player.ui::<ui::Theme>().get_slide() > 0);
}

#[test]
fn hover_waits_for_the_gap_yields_to_control_and_counts_every_move() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), on_board("0 8 7/6 5 4/3 2 1"));
    player.command("preferences");
    player.ui::<ui::Preferences>().invoke_set_hover(true);
    player.press(Key::Escape);
    let [right, diagonal, below] =
        ["Tile 8", "Tile 5", "Tile 6"].map(|tile| player.middle_of(tile));
    let gap = LogicalPosition::new(below.x, right.y);
    let pass = |cells: &[LogicalPosition]| {
        for &position in cells {
            player.send(WindowEvent::PointerMoved { position });
            player.tick(16);
        }
        player.moves()
    };
    assert_eq!(pass(&[right, diagonal, below]), 0);
    assert_eq!(pass(&[gap, right, diagonal, below].repeat(15)), 59);

    player.send(WindowEvent::KeyPressed { text: Key::Control.into() });
    assert_eq!(pass(&[diagonal, below, diagonal]), 59);
    player.send(WindowEvent::KeyReleased { text: Key::Control.into() });
    assert_eq!(pass(&[right, gap]), 59);
    assert_eq!(pass(&[below, gap]), 60);
    player.control("r");
    assert_eq!(pass(&[right]), 0);
}

#[test]
fn a_solve_is_copied_as_a_link_or_as_text_and_watched_with_its_splits() {
    for (button, has_times) in [("Copy Link", true), ("Copy Solve", false)] {
        let folder = tempdir().unwrap();
        let player = racing(folder.path(), "3");
        player.command("enter position");
        player.answer("1 0 2/4 5 3/7 8 6");
        "wsawdadaw".chars().for_each(|key| player.press(key));
        player.wait();
        player.click(button);
        player.press(" ");
        player.paste_into("enter position");
        player.press(Key::Return);
        player.wait();
        let splits = cells(player.ui::<ui::Splits>().get_lines());
        let figures: Vec<_> = splits.iter().map(|line| [&*line[0], &*line[2], &*line[3]]).collect();
        assert_eq!(figures, [["Fringe 1", "4", "2"], ["Last 2×2", "5", "1"]]);
        assert_eq!((splits[0][1] != "–", player.sees("of 9, at")), (has_times, has_times));
    }
}

#[test]
fn speed_solving_is_remembered() {
    let folder = tempdir().unwrap();
    Player::open(folder.path(), Launch::default()).command("speed solving");
    let player = Player::open(folder.path(), Launch::default());
    assert!(player.sees("Space scrambles") && player.sees("Result: 0.000"));
}

#[test]
fn the_players_own_keys_move_the_gap_and_are_no_shortcuts() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "3");
    player.command("preferences");
    player.ui::<ui::Preferences>().invoke_set_keys("KHJL".into());
    player.ui::<ui::Preferences>().invoke_choose_keys_move(1);
    player.press(Key::Escape);
    player.command("enter position");
    player.answer("1 2 3/4 5 6/7 0 8");
    "hkwd".chars().for_each(|key| player.press(key));
    assert_eq!(player.board(), "1 2 3/0 5 6/4 7 8");
    "jll".chars().for_each(|key| player.press(key));
    assert_eq!(player.ui::<ui::Speed>().get_result().moves, "5");
}

#[test]
fn keys_change_the_size_of_the_board_and_of_its_tiles() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "3");
    let view = player.ui::<ui::Sliding>();
    "++-".chars().for_each(|key| player.press(key));
    let fitting = view.get_tile_width();
    player.press(Key::PageDown);
    assert_eq!((view.get_size(), view.get_tile_width()), ("4×4".into(), 120.0));
    player.press(Key::PageUp);
    assert_eq!(view.get_tile_width(), fitting);
    player.press(Key::PageDown);
    player.command("speed solving");
    assert!(view.get_size() == "3×3" && view.get_tile_width() > fitting);
}

#[test]
fn grids_colours_follow_the_stage_in_hand() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "8");
    player.command("preferences");
    player.ui::<ui::Preferences>().invoke_choose_tile_colours(6);
    player.press(Key::Escape);
    let colours = || {
        let tiles = player.ui::<ui::Sliding>().get_tiles();
        let mut tints: Vec<_> = tiles.iter().map(|tile| tile.tint.as_argb_encoded()).collect();
        tints.sort_unstable();
        tints.dedup();
        tints.len()
    };
    // Two halves; two quarters and the dark; four fringes and the dark.
    let seen = ["2", "2", "1"].map(|key| (colours(), player.press(key)).0);
    assert_eq!((seen, colours()), ([2, 3, 5], 3));
}

#[test]
fn a_pasted_scramble_takes_the_boards_size_and_a_solution_alone_is_watched() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("3"));
    for scramble in ["→2 ↓", "L2 U"] {
        player.control("n");
        player.command("enter position");
        player.answer(scramble);
        assert_eq!(player.board(), "1 2 3/0 5 6/4 7 8");
    }
    player.command("enter position");
    player.answer("4x4:U2L2");
    assert!(player.sees("Replay: move") && player.ui::<ui::Sliding>().get_size() == "4×4");
}
