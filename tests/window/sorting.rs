//! Trays, selecting, and the tools that lay pieces out.

use slidesaw::app::{Launch, ui};
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{LogicalPosition, Model};
use tempfile::tempdir;
use ui::Popup;

use crate::jigsaw::{cut, place_of};
use crate::player::Player;
use crate::table::board;

fn drag(player: &Player, from: LogicalPosition, to: LogicalPosition) {
    player.drag(from, to, PointerEventButton::Left, 30);
    player.settle();
}

fn trays(player: &Player) -> Vec<String> {
    player
        .ui::<ui::Trays>()
        .get_tabs()
        .iter()
        .map(|tab| format!("{} {}", tab.name, tab.count))
        .collect()
}

fn point_at(player: &Player, piece: usize) {
    player.send(WindowEvent::PointerMoved { position: place_of(player, piece) });
}

fn holding(player: &Player, key: Key, action: impl FnOnce()) {
    player.send(WindowEvent::KeyPressed { text: key.into() });
    action();
    player.send(WindowEvent::KeyReleased { text: key.into() });
}

fn distance(player: &Player, piece: usize, to: LogicalPosition) -> f32 {
    let at = place_of(player, piece);
    (at.x - to.x).hypot(at.y - to.y)
}

/// 48 pieces, of which the left half is red and the right half blue.
fn red_and_blue(folder: &std::path::Path) -> Player {
    let path = folder.join("halves.png");
    let colour = |x, _| image::Rgb(if x < 120 { [200_u8, 20, 20] } else { [20, 20, 200] });
    image::RgbImage::from_fn(240, 180, colour).save(&path).unwrap();
    Player::open(folder, Launch { picture: Some(path), ..cut(48) })
}

#[test]
fn a_jigsaw_is_won_by_dragging_alone_through_a_tray() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(12));
    player.click("Trays and Sorting");
    player.settle();
    let side = board(&player).size.width / 4.0;
    let corner = board(&player).origin;
    drag(&player, place_of(&player, 0), player.middle_of("New Tray"));
    for piece in 1..12 {
        drag(&player, place_of(&player, piece), player.middle_of("Tray 1"));
    }
    assert_eq!(trays(&player), ["Tray 1 12"]);
    for piece in 0..12 {
        let home = LogicalPosition::new(
            corner.x + side * ((piece % 4) as f32 + 0.5),
            corner.y + side * ((piece / 4) as f32 + 0.5),
        );
        // The panel scrolls to the piece that came last.
        player.ui::<ui::Trays>().invoke_step(ui::Step::First);
        player.settle();
        drag(&player, player.middle_of("Tray piece 1"), home);
    }
    player.wait_for(Popup::Win);
    assert!(player.sees("Solved!") && player.sees("best time"));
}

#[test]
fn trays_are_filled_named_and_emptied_by_keyboard_and_outlast_the_window() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(12));
    for keys in [" t", "n", " 2", " 1"] {
        keys.chars().for_each(|key| player.press(key));
        player.settle();
    }
    player.command("rename tray");
    player.answer(" Sky ");
    assert_eq!(trays(&player), ["Sky 2", "Tray 2 1"]);
    drop(player);

    let player = Player::open(folder.path(), Launch::default());
    assert_eq!(trays(&player), ["Sky 2", "Tray 2 1"]);
    player.command("remove tray");
    player.command("empty tray");
    assert_eq!(trays(&player), ["Sky 0"]);
    player.control("z");
    player.control("z");
    assert_eq!(trays(&player), ["Sky 2", "Tray 2 1"]);
}

#[test]
fn a_hint_opens_the_tray_and_auto_solve_empties_it() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(12));
    point_at(&player, 1);
    player.press("t");
    player.settle();
    player.press("n");
    player.click_at(place_of(&player, 0));
    player.press("h");
    player.press("h");
    player.settle();
    let ringed = player.ui::<ui::Jigsaw>().get_rings().row_count();
    assert_eq!(ringed, 2, "a neighbour on the table comes first");
    point_at(&player, 4);
    player.press("2");
    player.settle();
    player.ui::<ui::Trays>().invoke_choose(0);
    player.click_at(place_of(&player, 0));
    player.press("h");
    assert!(player.sees("look in “Tray 2”"));
    assert!(player.ui::<ui::Trays>().get_cards().iter().all(|card| card.hinted));
    player.press(Key::F5);
    player.wait_for(Popup::Win);
}

#[test]
fn sorting_by_colour_parts_the_colours_and_is_noted_but_is_no_help() {
    let folder = tempdir().unwrap();
    let player = red_and_blue(folder.path());
    player.command("sort by colour");
    player.settle();
    let is_red = |piece: usize| piece % 8 < 4;
    for piece in 0..48 {
        let others = (0..48).filter(|&other| other != piece);
        let at = place_of(&player, piece);
        let nearest = others
            .min_by(|&a, &b| distance(&player, a, at).total_cmp(&distance(&player, b, at)))
            .unwrap();
        assert_eq!(is_red(piece), is_red(nearest));
    }
    let place = board(&player);
    let side = place.size.width / 8.0;
    for piece in 0..48 {
        let home = LogicalPosition::new(
            place.origin.x + side * ((piece % 8) as f32 + 0.5),
            place.origin.y + side * ((piece / 8) as f32 + 0.5),
        );
        player.drag(place_of(&player, piece), home, PointerEventButton::Left, 30);
    }
    player.wait_for(Popup::Win);
    assert!(player.sees("Solved!"));
    player.command("records");
    let row = player.ui::<ui::Records>().get_games().row_data(0).unwrap();
    assert_eq!(row.cells.iter().skip(2).collect::<Vec<_>>(), ["Sorted"]);
}

#[test]
fn more_like_this_selects_a_colour_that_is_then_brought_to_the_pointer() {
    let folder = tempdir().unwrap();
    let player = red_and_blue(folder.path());
    player.click_at(place_of(&player, 8));
    player.press("o");
    let selected: usize = player
        .ui::<ui::Jigsaw>()
        .get_caption()
        .strip_suffix(" pieces selected")
        .unwrap()
        .parse()
        .unwrap();
    assert!((18..=24).contains(&selected));
    let blue = place_of(&player, 15);
    let position = player.middle_of("Jigsaw table");
    player.send(WindowEvent::PointerMoved { position });
    player.press("b");
    assert!(distance(&player, 8, position) < 200.0 && distance(&player, 15, blue) == 0.0);
}

#[test]
fn a_click_with_shift_or_ctrl_adds_and_takes_away() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(12));
    player.click_at(place_of(&player, 0));
    for (key, piece) in [(Key::Control, 1), (Key::Shift, 2), (Key::Control, 3), (Key::Control, 1)] {
        holding(&player, key, || player.click_at(place_of(&player, piece)));
    }
    assert!(player.sees("3 pieces selected") && !player.ui::<ui::Shell>().get_status().can_undo);
}

#[test]
fn a_sweep_collects_the_pieces_that_it_passes() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(48));
    let places: Vec<_> = (0..48).map(|piece| place_of(&player, piece)).collect();
    let top = places.iter().map(|at| at.y).fold(f32::MAX, f32::min);
    let mut row: Vec<_> = (0..48).filter(|&piece| places[piece].y < top + 1.0).collect();
    row.sort_by(|&a, &b| places[a].x.total_cmp(&places[b].x));
    holding(&player, Key::Shift, || drag(&player, places[row[0]], places[row[3]]));
    assert!(player.sees("4 pieces selected"));
    assert!(
        place_of(&player, row[0]) != places[row[0]] && place_of(&player, row[4]) == places[row[4]]
    );
}

#[test]
fn gather_leaves_what_the_player_has_moved_unless_it_is_selected() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(48));
    drag(&player, place_of(&player, 0), player.middle_of("Jigsaw table"));
    let is_on_board = |piece| {
        let place = board(&player);
        let at = place_of(&player, piece);
        (0.0..place.size.width).contains(&(at.x - place.origin.x))
            && (0.0..place.size.height).contains(&(at.y - place.origin.y))
    };
    let dealt = player.session.pieces();
    player.press("l");
    player.settle();
    assert!(is_on_board(0) && player.session.pieces()[1..] != dealt[1..]);
    player.click_at(place_of(&player, 0));
    player.press("l");
    player.settle();
    assert!(!is_on_board(0));
}
