use slidesaw::app::{Launch, ui};
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, Model};
use tempfile::{TempDir, tempdir};
use ui::Popup;

use crate::player::Player;

const EXPANDED: [u8; 3] = [0x7d, 0xbb, 0xee];
const FRONTIER: [u8; 3] = [0xb7, 0xeb, 0xa8];
const ON_PATH: [u8; 3] = [0xff, 0xb0, 0x20];

pub fn lab_with(start: &str) -> (Player, TempDir) {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    player.control("3");
    player.click("Type Start");
    player.answer(start);
    (player, folder)
}

pub fn step(player: &Player, key: impl Into<slint::SharedString>) {
    player.press(key);
    player.wait();
}

pub fn lanes(player: &Player) -> Vec<ui::Lane> {
    player.ui::<ui::Search>().get_lanes().iter().collect()
}

pub fn run_to_the_end(player: &Player) -> Vec<ui::Lane> {
    step(player, ".");
    step(player, Key::End);
    lanes(player)
}

/// How many pixels of the first lane's picture have a colour.
fn area_of(player: &Player, colour: [u8; 3]) -> usize {
    let pixels = lanes(player)[0].picture.to_rgb8().unwrap();
    pixels.as_slice().iter().filter(|pixel| [pixel.r, pixel.g, pixel.b] == colour).count()
}

pub fn save(player: &Player, button: &str, folder: &TempDir) -> String {
    let path = folder.path().join("saved");
    player.click(button);
    player.wait_for(Popup::Prompt);
    player.answer(path.to_str().unwrap());
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_search_is_stepped_both_ways_with_its_reasons_and_its_path_is_played() {
    let (player, _folder) = lab_with("1 2 3/0 4 6/7 5 8");
    let search = player.ui::<ui::Search>();
    let labels = |cards: slint::ModelRc<ui::NodeCard>| {
        cards.iter().map(|card| card.label).collect::<Vec<_>>()
    };
    let line = || search.get_listing().iter().find(|line| line.marked).unwrap().text;
    [".", ".", ".", ","].into_iter().for_each(|key| step(&player, key));
    assert!(player.sees("Nodes expanded: 2") && player.sees("g 1 + h 2 = f 3"));
    assert_eq!(labels(search.get_children()), ["f 3", "f 5", "f 5", "seen"]);
    assert_eq!(labels(lanes(&player)[0].cards.clone()), ["f 3", "f 5", "f 5", "f 5", "f 5"]);
    assert!(player.sees("Node 3 is next because g 2 + h 1 = f 3 is the lowest"));
    for expected in ["take the lowest", "if it is the goal", "make a child"] {
        step(&player, Key::PageDown);
        assert!(line().starts_with(expected));
    }

    player.press(" ");
    player.wait_until(|| player.sees("Solved with a path of 3 moves, the shortest possible"));
    player.click("Play the Path");
    assert_eq!(player.ui::<ui::Playback>().get_length(), 3);
    player.wait_until(|| {
        search.get_current().tiles.iter().eq(player.ui::<ui::Lab>().get_destination().tiles.iter())
    });
}

#[test]
fn a_run_waits_while_another_view_is_shown() {
    let (player, _folder) = lab_with("1 2 3/0 4 6/7 5 8");
    (0..2).for_each(|_| step(&player, "."));
    player.control("1");
    player.tick(5000);
    player.control("3");
    player.wait();
    assert!(player.sees("Nodes expanded: 2"));
    step(&player, ".");
    assert!(player.sees("Nodes expanded: 3"));
}

#[test]
fn the_tree_is_drawn_panned_zoomed_and_exported() {
    let (player, folder) = lab_with("1 2 3/0 4 6/7 5 8");
    (0..2).for_each(|_| step(&player, "."));
    // Two boards are on the path, and five in the frontier.
    let on_path = area_of(&player, ON_PATH);
    assert!((2.0..2.6).contains(&(area_of(&player, FRONTIER) as f32 / on_path as f32)));
    let position = player.middle_of("Search tree");
    player.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: 200.0 });
    player.wait();
    let zoomed = lanes(&player)[0].picture.to_rgb8().unwrap();
    assert!(area_of(&player, ON_PATH) > on_path * 3 / 2);
    player.drag(
        position,
        LogicalPosition::new(position.x, position.y + 60.0),
        PointerEventButton::Left,
        30,
    );
    player.wait();
    assert!(lanes(&player)[0].picture.to_rgb8().unwrap().as_bytes() != zoomed.as_bytes());

    let svg = save(&player, "Export Tree…", &folder);
    assert!(["#1", "#2", "0+3=3", "2+1=3"].iter().all(|text| svg.contains(&format!(">{text}<"))));
    assert_eq!(svg.matches(">8<").count(), 8, "each of eight boards has a tile 8");
}

#[test]
fn the_heuristic_is_drawn_on_the_board() {
    let (player, _folder) = lab_with("2 1 3/4 5 6/8 7 0");
    let shares = player.ui::<ui::Lab>().get_start().shares;
    assert!(shares.iter().map(|share| share.distance).eq([1, 1, 0, 0, 0, 0, 1, 1, 0]));
    assert!(
        shares.iter().map(|share| share.detour).eq([2, 0, 0, 0, 0, 0, 2, 0, 0])
            && player.sees("h = 8")
    );
}

#[test]
fn a_board_is_filled_by_clicks_and_an_unreachable_one_is_exhausted() {
    let (player, _folder) = lab_with("1 2/3 0");
    let lab = player.ui::<ui::Lab>();
    player.click("Fill Destination by clicking");
    for (row, column) in [(1, 2), (2, 2), (2, 1)] {
        player.click(&format!("Destination, row {row}, column {column}"));
    }
    assert!(lab.get_destination().tiles.iter().eq([0, 1, 3, 2]) && lab.get_can_compare());
    player.click("Start, row 1, column 1");
    player.click("Start, row 1, column 2");
    assert!(player.sees("cannot be reached. The inversion count") && !lab.get_can_compare());
    assert!(
        run_to_the_end(&player)[0].sentence.starts_with("No solution exists: all 12 positions")
    );

    player.command("enter position");
    player.answer("2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
    assert!(!lab.get_can_run());
}

#[test]
fn each_lesson_shows_what_it_asks_about_and_the_last_is_remembered() {
    let (player, folder) = lab_with("1 2/3 0");
    let number = |text: &str| {
        text.replace(',', "").split(' ').find_map(|word| word.parse::<u32>().ok()).unwrap()
    };
    let mut results = Vec::new();
    for (index, question) in player.ui::<ui::Lab>().get_questions().iter().enumerate() {
        if index == 5 {
            player.click("Further Lessons");
        }
        player.click(&question);
        let lanes = run_to_the_end(&player);
        assert!(
            player.sees(&question) && area_of(&player, EXPANDED) + area_of(&player, FRONTIER) > 0
        );
        results.push(
            lanes
                .iter()
                .map(|lane| (number(&lane.nodes), number(&lane.sentence)))
                .collect::<Vec<_>>(),
        );
        player.press(Key::Escape);
    }
    let [wander, choose, beat, greedy, none, buy, over, weighted, bounds, patterns] = &results[..]
    else {
        panic!("ten lessons")
    };
    assert!(over[0].1 == 12 && over[0].0 < 20, "{results:?}");
    assert!(weighted[0].1 == weighted[1].1 + 2 && 4 * weighted[0].0 < weighted[1].0, "{results:?}");
    assert!(
        bounds[0].0 < 20 && patterns[0].1 == patterns[1].1 && 10 * patterns[0].0 < patterns[1].0
    );
    assert!(wander[0].1 > 20 && wander[1].1 == 3, "{results:?}");
    assert!(
        (choose[0].1 + 2..30).contains(&choose[0].0),
        "A* must sometimes turn back: {results:?}"
    );
    assert!(beat[0].1 == beat[1].1 && beat[0].0 > 50 * beat[1].0, "{results:?}");
    assert!(greedy[0].1 > greedy[1].1 && greedy[0].0 < greedy[1].0, "{results:?}");
    assert!(none[0].0 == 360 && buy[0].1 == buy[1].1 && buy[0].0 > 10 * buy[1].0, "{results:?}");
    drop(player);
    assert_eq!(
        Player::open(folder.path(), Launch::default()).ui::<ui::Lab>().get_heading(),
        "What does a pattern database know?"
    );
}

#[test]
fn a_race_draws_both_trees_to_one_scale_and_shows_both_frontiers() {
    let (player, _folder) = lab_with("1 2/3 0");
    player.session.window().window().set_size(LogicalSize::new(1280.0, 720.0));
    player.ui::<ui::Lab>().invoke_choose(ui::LabChoice::Lesson, 5);
    let [large, small] = &run_to_the_end(&player)[..] else { panic!("a race") };
    let inked = |lane: &ui::Lane| {
        let pixels = lane.picture.to_rgb8().unwrap();
        pixels
            .as_slice()
            .iter()
            .filter(|it| [EXPANDED, FRONTIER].contains(&[it.r, it.g, it.b]))
            .count()
    };
    assert!(inked(large) > 10 * inked(small) && inked(small) > 0);
    assert!(small.cards.row_count() == 5 && player.sees("Frontier, in the order of taking"));

    player.ui::<ui::Lab>().invoke_choose(ui::LabChoice::Lesson, 4);
    assert!(run_to_the_end(&player)[0].sentence.starts_with("No solution exists"));
    assert_eq!(area_of(&player, ON_PATH), 0);
}

#[test]
fn the_frontier_is_counted_as_in_a_trace_and_a_tie_is_explained_by_its_rule() {
    let (player, _folder) = lab_with("0 4 2/5 1 3/7 8 6");
    player.ui::<ui::Lab>().invoke_choose(ui::LabChoice::Heuristic, 1);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_slidesaw"));
    let flags = ["--algorithm", "astar", "--heuristic", "manhattan", "--trace"];
    let trace = command.args(["solve", "0 4 2/5 1 3/7 8 6"]).args(flags).output().unwrap().stdout;
    let mut reasons = String::new();
    for line in String::from_utf8(trace).unwrap().lines() {
        let Some((_, count)) = line.split_once("frontier=") else { continue };
        step(&player, ".");
        assert_eq!(lanes(&player)[0].frontier.split(',').next(), Some(count));
        reasons += &lanes(&player)[0].sentence;
    }
    assert!(reasons.contains("it is the deepest") && reasons.contains("the higher tiles decide"));
}

#[test]
fn boards_grow_with_the_window() {
    let (player, _folder) = lab_with("1 2/3 0");
    let side = || player.find("Start, row 1, column 1").unwrap().size().width;
    let before = side();
    player.session.window().window().set_size(LogicalSize::new(1920.0, 1080.0));
    player.wait();
    assert!(side() > 1.5 * before);
}

#[test]
fn compare_runs_them_all_and_saves_csv_with_the_positions() {
    let (player, folder) = lab_with("2 3 6/1 5 8/4 7 0");
    player.click("Compare");
    let trials: Vec<_> = player.ui::<ui::Lab>().get_trials().iter().collect();
    assert_eq!(trials.len(), 26);
    assert!(trials.iter().all(|trial| trial.shortest == (trial.length == "8")));
    let csv = save(&player, "Save CSV…", &folder);
    assert_eq!(csv.matches("\n2 3 6/1 5 8/4 7 0,1 2 3/4 5 6/7 8 0,").count(), 26);
}

#[test]
fn the_frontier_at_the_end_is_that_of_the_whole_search() {
    let (player, _folder) = lab_with("7 8 12 5/0 14 15 9/10 13 4 6/3 2 1 11");
    player.ui::<ui::Lab>().invoke_choose(ui::LabChoice::Heuristic, 1);
    let [lane] = &run_to_the_end(&player)[..] else { panic!("one search") };
    let [nodes, frontier] =
        [&lane.nodes, &lane.frontier].map(|text| text.replace(',', "").parse::<u64>().unwrap());
    // Here A* keeps nearly one node waiting for each that it takes.
    assert!(nodes > 1_000_000 && frontier > nodes / 2, "{nodes} {frontier}");
}
