use slidesaw::app::{Launch, ui};
use slint::Model;
use slint::platform::Key;
use tempfile::{TempDir, tempdir};
use ui::Popup;

use crate::player::Player;

fn lab_with(start: &str) -> (Player, TempDir) {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    player.control("3");
    player.click("Type Start");
    player.answer(start);
    (player, folder)
}

#[test]
fn a_search_is_stepped_run_and_its_path_played() {
    let (player, _folder) = lab_with("1 2 3/0 4 6/7 5 8");
    let lab = player.ui::<ui::Lab>();
    for nodes in ["1", "2"] {
        player.press(".");
        player.wait_until(|| lab.get_reading().nodes == nodes);
    }
    assert!(player.sees("g 1 + h 2 = f 3"));
    player.press(" ");
    player.wait_for(Popup::Reached);
    assert_eq!(lab.get_path(), "LUL");
    player.press(Key::Return);
    player.wait_until(|| lab.get_current().tiles.iter().eq(lab.get_destination().tiles.iter()));
}

#[test]
fn a_board_is_filled_by_clicks_and_a_swap_makes_it_unreachable() {
    let (player, _folder) = lab_with("1 2/3 0");
    let lab = player.ui::<ui::Lab>();
    player.click("Fill Destination by clicking");
    for (row, column) in [(1, 2), (2, 2), (2, 1)] {
        player.click(&format!("Destination, row {row}, column {column}"));
    }
    assert!(lab.get_destination().tiles.iter().eq([0, 1, 3, 2]) && lab.get_can_run());
    player.click("Start, row 1, column 1");
    player.click("Start, row 1, column 2");
    assert!(player.sees("cannot be reached. The inversion count") && !lab.get_can_run());
}

#[test]
fn compare_runs_them_all_and_the_shortest_agree() {
    let (player, _folder) = lab_with("2 3 6/1 5 8/4 7 0");
    player.click("Compare");
    let trials: Vec<_> = player.ui::<ui::Lab>().get_trials().iter().collect();
    assert_eq!(trials.len(), 13);
    assert!(trials.iter().filter(|trial| trial.shortest && trial.length == "8").count() >= 9);
    assert!(trials.iter().all(|trial| trial.shortest == (trial.length == "8")));
}
