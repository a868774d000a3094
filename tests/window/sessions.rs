//! Speed Solving's results: DNFs, sessions, modes, analysis, and what goes in and out.

use std::path::Path;

use slidesaw::app::{Launch, ui};
use slint::Model;
use slint::platform::Key;
use tempfile::tempdir;
use ui::Popup;

use crate::player::{Player, shuffled};
use crate::speed::{cells, racing};

fn recent(player: &Player) -> Vec<String> {
    player.wait();
    cells(player.ui::<ui::Speed>().get_recent()).into_iter().map(|line| line[0].clone()).collect()
}

fn averages(player: &Player) -> Vec<Vec<String>> {
    player.wait();
    cells(player.ui::<ui::Speed>().get_averages())
}

fn solve_some(player: &Player, count: usize) {
    for _ in 0..count {
        player.press(" ");
        player.solve();
    }
    player.wait();
}

fn choose_mode(player: &Player, name: &str) {
    let panel = player.ui::<ui::Speed>();
    panel.invoke_choose_mode(
        panel.get_modes().titles.iter().position(|it| it == name).unwrap() as i32
    );
    player.wait();
}

fn exported(player: &Player, folder: &Path) -> Vec<Vec<String>> {
    let path = folder.join("times.csv");
    player.click("Export CSV…");
    player.wait_for(Popup::Prompt);
    player.answer(path.to_str().unwrap());
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(path).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn every_way_out_of_a_solve_is_a_dnf_and_two_spoil_an_average() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "4");
    let ways: [&dyn Fn(); 7] = [
        &|| player.press(" "),
        &|| player.press(Key::Escape),
        &|| player.control("r"),
        &|| player.press("h"),
        &|| ["2", "1"].into_iter().for_each(|view| player.control(view)),
        &|| (0..2).for_each(|_| player.command("speed solving")),
        &|| "+-".chars().for_each(|key| player.press(key)),
    ];
    for (earlier, way_out) in ways.into_iter().enumerate() {
        player.press(" ");
        player.make_moves();
        player.press("p");
        assert_eq!((recent(&player).len(), player.sees("Paused")), (earlier, false));
        way_out();
        assert_eq!(recent(&player), vec!["DNF"; earlier + 1]);
    }
    solve_some(&player, 3);
    assert_eq!(averages(&player)[1][1], "DNF");
    solve_some(&player, 1);
    assert_ne!(averages(&player)[1][1], "DNF");

    // What is on the disk in the middle of a solve is what a kill leaves.
    player.press(" ");
    player.make_moves();
    let journal = || std::fs::read_to_string(folder.path().join("records.jsonl")).unwrap();
    player.wait_until(|| journal().matches(r#""begun""#).count() == 12);
    let killed = tempdir().unwrap();
    for file in ["records.jsonl", "settings.json"] {
        std::fs::copy(folder.path().join(file), killed.path().join(file)).unwrap();
    }
    drop(player);
    for folder in [folder, killed] {
        let times = recent(&Player::open(folder.path(), Launch::default()));
        assert!(times.len() == 12 && times[0] == "DNF" && times[1] != "DNF", "{times:?}");
    }
}

#[test]
fn races_stay_off_the_shelf_and_the_players_own_game_comes_back() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("3"));
    player.make_moves();
    let own = player.board();
    player.command("speed solving");
    solve_some(&player, 3);
    player.command("speed solving");
    assert_eq!(player.board(), own);
    player.open_shelf();
    assert_eq!(
        player.cards().iter().filter(|card| card.contains("Sliding puzzle, 3×3")).count(),
        1
    );
}

#[test]
fn a_session_has_a_name_and_a_reset_keeps_its_times_and_bests() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "3");
    solve_some(&player, 1);
    player.command("new session");
    player.answer("=1+1, \"fast\"");
    solve_some(&player, 5);
    let best = averages(&player)[1][2].clone();
    assert!(player.sees("Keys · mean ") && player.sees("finished 5 of 5"));
    player.click("Reset Session");
    assert_eq!((recent(&player).len(), &averages(&player)[1][1..]), (0, &["–".into(), best][..]));
    player.ui::<ui::Speed>().invoke_choose_session(0);
    assert_eq!(recent(&player).len(), 1);

    player.command("records");
    let view = player.ui::<ui::Records>();
    assert_eq!((view.get_games().row_count(), view.get_sessions().titles.row_count()), (6, 3));
    let rows = exported(&player, folder.path());
    let field =
        |row: usize, name: &str| &*rows[row][rows[0].iter().position(|it| it == name).unwrap()];
    assert_eq!(
        [field(1, "session"), field(6, "session"), field(1, "control")],
        ["'=1+1, \"fast\"", "", "keys"]
    );
    let splits = rows[0].iter().filter(|name| name.contains("x") && name.ends_with("_moves"));
    let moves: usize = splits.map(|name| field(1, name).parse().unwrap_or(0)).sum();
    assert_eq!(moves.to_string(), field(1, "moves"));
}

#[test]
fn bests_are_kept_apart_by_control() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "3");
    solve_some(&player, 2);
    player.command("enter position");
    player.answer("1 2 3/4 5 6/7 0 8");
    player.click("Tile 8");
    assert!(recent(&player).len() == 1 && player.ui::<ui::Speed>().get_summary() == "Click");
    player.command("records");
    let titles: Vec<_> = player.ui::<ui::Records>().get_categories().titles.iter().collect();
    assert_eq!(titles, ["3×3 · Keys", "3×3 · Click"]);
}

#[test]
fn an_average_is_opened_copied_and_pasted_with_all_its_solves() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "3");
    solve_some(&player, 5);
    let heading = format!("3×3 · Average of 5 · {}", averages(&player)[1][1]);
    player.ui::<ui::Speed>().invoke_show_average(1, false);
    for button in ["Copy Solve", "Copy Link"] {
        player.wait();
        player.click(button);
        player.press(Key::Escape);
        player.control("v");
        player.wait();
        let watched = player.ui::<ui::Splits>().get_watched();
        assert_eq!((&*watched.heading, watched.boards.row_count()), (&*heading, 5));
    }
    assert!(player.session.copied().starts_with("https://slidysim.github.io/replay?r="));
}

#[test]
fn a_relay_is_one_result_whose_replay_goes_through_its_boards() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "3");
    choose_mode(&player, "Everything-up-to relay");
    for (number, size) in (1..).zip(["3×3", "2×3", "3×2", "2×2"]) {
        assert!(
            player.ui::<ui::Sliding>().get_size() == size
                && (number == 1 || player.sees(&format!("Board {number} of 4")))
        );
        player.solve();
    }
    assert_eq!(recent(&player).len(), 1);
    player.click("Replay");
    player.wait_until(|| player.ui::<ui::Sliding>().get_size() == "2×2");
    assert!(player.ui::<ui::Splits>().get_watched().boards.row_data(3).unwrap().marked);
}

#[test]
fn blindfold_hides_the_numbers_from_the_first_move_until_space() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "3");
    choose_mode(&player, "Blindfold");
    player.solve();
    assert!(
        !player.sees("Tile 1")
            && player.session.spoken() == "Blindfold"
            && recent(&player).is_empty()
    );
    player.press(" ");
    player.wait();
    assert!(player.sees("Tile 1") && player.sees("Best time"));
}

#[test]
fn fewest_moves_has_its_par_and_needs_a_board_that_can_be_proven() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "3");
    choose_mode(&player, "Fewest moves");
    player.make_moves();
    player.click("Back to the Start");
    player.solve();
    assert!(recent(&player).len() == 1 && player.sees("Best time"));
    "++".chars().for_each(|key| player.press(key));
    assert!(
        player.sees("Fewest moves needs a 4×4") && player.ui::<ui::Speed>().get_modes().chosen == 0
    );
}

#[test]
fn the_analysis_names_the_phases_and_one_is_drilled() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "4");
    player.command("enter position");
    player.answer("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
    player.press("a");
    player.wait();
    player.click("Where the Time Went…");
    assert!(player.sees("Finish a few solves here first"));
    player.press(Key::Escape);
    solve_some(&player, 2);
    player.click("Where the Time Went…");
    let phases = player.ui::<ui::Analysis>().get_phases();
    assert!(phases.row_count() > 0 && phases.iter().all(|phase| phase.facts.contains("wasted: ")));
    let last = phases.row_data(phases.row_count() - 1).unwrap().name;
    player.click("Drill");
    let modes = player.ui::<ui::Speed>().get_modes();
    assert_eq!(modes.titles.row_data(modes.chosen as usize).unwrap(), format!("Drill: {last}"));

    choose_mode(&player, "Drill: Last 2 rows");
    assert!(player.board().starts_with("1 2 3 4/5 6 7 8/"));
    player.solve();
    assert_eq!(recent(&player).len(), 1);
}

#[test]
fn cstimers_times_are_imported_once_and_averaged_as_slidysim_does() {
    let folder = tempdir().unwrap();
    let player = racing(folder.path(), "4");
    let time = |day: i64| {
        serde_json::json!([
            [0, if day < 3 { 3400 } else { 1000 }],
            "R2 D",
            "",
            1_700_000_000 + 200_000 * day
        ])
    };
    let export = serde_json::json!({
        "session1": (0..50).map(time).collect::<Vec<_>>(),
        "properties": {"sessionData": r#"{"1": {"name": "home", "opt": {"scrType": "15prp"}}}"#},
    });
    let path = folder.path().join("cstimer.txt");
    std::fs::write(&path, format!("\u{feff}{export}")).unwrap();
    for added in ["50 times were added", "0 times were added"] {
        player.command("import from cstimer");
        player.wait_for(Popup::Prompt);
        player.answer(path.to_str().unwrap());
        assert!(player.sees(added));
        player.press(Key::Return);
    }
    player.ui::<ui::Speed>().invoke_choose_session(1);
    assert_eq!(averages(&player)[3], ["of 50", "1.100", "1.100"]);
    player.command("records");
    assert!(player.sees("Mean of each month, 2023-11 to 2024-03"));
}
