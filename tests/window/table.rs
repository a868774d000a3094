//! The jigsaw's table as it is seen: its pixels and its camera.

use slidesaw::app::{Launch, ui};
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, Model};
use tempfile::tempdir;
use ui::Popup;

use crate::jigsaw::{cut, lay, place_of};
use crate::player::{Player, photo};

pub struct Place {
    pub origin: LogicalPosition,
    pub size: LogicalSize,
}

/// The table as the window has been given it.
fn pixels(player: &Player) -> image::RgbImage {
    let size = player.find("Jigsaw table").unwrap().size();
    let mut table = image::RgbImage::new(size.width as u32, size.height as u32);
    let corner = player.ui::<ui::Jigsaw>().get_painting().corner;
    for patch in player.ui::<ui::Jigsaw>().get_painting().patches.iter() {
        let bitmap = patch.image.to_rgb8().unwrap();
        let part =
            image::RgbImage::from_raw(bitmap.width(), bitmap.height(), bitmap.as_bytes().into());
        let (x, y) = (corner.x + patch.x, corner.y + patch.y);
        image::imageops::replace(&mut table, &part.unwrap(), x.into(), y.into());
    }
    table
}

/// Where the board is in the window: of the wide areas of one colour, the narrowest.
pub fn board(player: &Player) -> Place {
    let table = pixels(player);
    let mut colours = std::collections::HashSet::new();
    // Runs of one colour, so that a piece's flat picture does not count.
    for row in table.rows().map(Iterator::collect::<Vec<_>>) {
        for run in row.chunk_by(|a, b| a == b).filter(|run| run.len() > 100) {
            colours.insert(*run[0]);
        }
    }
    let places = colours.into_iter().map(|colour| {
        let mut rows: Vec<_> =
            table.enumerate_pixels().filter(|(.., pixel)| **pixel == colour).collect();
        rows.retain(|&(x, y, _)| {
            let is_alike = |x: u32| table.get_pixel_checked(x, y) == Some(&colour);
            (1..20).all(|step| is_alike(x + step))
                || (1..20).all(|step| is_alike(x.wrapping_sub(step)))
        });
        let span = |of: fn(&(u32, u32, &image::Rgb<u8>)) -> u32| {
            (rows.iter().map(of).min().unwrap() as f32, rows.iter().map(of).max().unwrap() as f32)
        };
        let (left, right) = span(|pixel| pixel.0);
        let (top, bottom) = span(|pixel| pixel.1);
        let corner = player.find("Jigsaw table").unwrap().absolute_position();
        Place {
            origin: LogicalPosition::new(corner.x + left, corner.y + top),
            size: LogicalSize::new(right - left, bottom - top),
        }
    });
    places.min_by(|a, b| a.size.width.total_cmp(&b.size.width)).unwrap()
}

pub fn colour_of(player: &Player, piece: usize) -> [u8; 3] {
    let [x, y] = player.session.pieces()[piece];
    pixels(player)[(x as u32, y as u32)].0
}

pub fn scroll(player: &Player, position: LogicalPosition, delta_y: f32) {
    player.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y });
    player.settle();
}

pub fn spacing(player: &Player) -> f32 {
    let [a, b] = [0, 1].map(|piece| place_of(player, piece));
    (a.x - b.x).hypot(a.y - b.y)
}

pub fn flat(folder: &std::path::Path, colour: [u8; 3]) -> Launch {
    let picture = folder.join("flat.png");
    image::RgbImage::from_pixel(240, 180, colour.into()).save(&picture).unwrap();
    Launch { picture: Some(picture), ..cut(12) }
}

#[test]
fn each_piece_shows_its_own_part_of_the_picture() {
    let folder = tempdir().unwrap();
    let player = Player::open(
        folder.path(),
        Launch { picture: Some(photo(folder.path(), "a.png")), ..cut(6) },
    );
    for piece in 0..6 {
        let [red, green, _] = colour_of(&player, piece);
        let expected = [40 + 80 * (piece % 3) as u8, 60 + 120 * (piece / 3) as u8];
        assert!(red.abs_diff(expected[0]) < 4 && green.abs_diff(expected[1]) < 4, "piece {piece}");
    }
}

#[test]
fn the_table_takes_a_colour_that_the_pieces_stand_out_on() {
    for colour in [[65, 72, 82], [255; 3], [0; 3], [47, 102, 80]] {
        let folder = tempdir().unwrap();
        let player = Player::open(folder.path(), flat(folder.path(), colour));
        let cloth = pixels(&player)[(2, 2)].0;
        assert!(
            (0..3).map(|channel| u32::from(cloth[channel].abs_diff(colour[channel]))).sum::<u32>()
                > 60
        );
        player.command("preferences");
        player.ui::<ui::Preferences>().invoke_choose_cloth(2);
        player.settle();
        assert_eq!(pixels(&player)[(2, 2)].0, [0x2f, 0x66, 0x50]);
    }
}

#[test]
fn the_first_layout_fills_a_window_of_any_shape() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(300));
    for size in [LogicalSize::new(1500.0, 600.0), LogicalSize::new(600.0, 1000.0)] {
        player.session.window().window().set_size(size);
        player.settle();
        let table = player.find("Jigsaw table").unwrap().size();
        for (axis, length) in [table.width, table.height].into_iter().enumerate() {
            let farthest = player.session.pieces().iter().map(|at| at[axis]).fold(0.0, f32::max);
            assert!((0.9..1.0).contains(&(farthest / length)));
        }
    }
}

#[test]
fn a_locked_piece_stays_on_its_true_place() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(12));
    lay(&player, 0..2);
    let home = place_of(&player, 0);
    for is_locked in [true, false] {
        player.press("k");
        player.drag(
            home,
            LogicalPosition::new(home.x + 60.0, home.y),
            PointerEventButton::Left,
            30,
        );
        assert_eq!(place_of(&player, 0) == home, is_locked);
    }
}

#[test]
fn a_hint_is_about_the_selected_piece_and_keeps_the_zoom() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(300));
    scroll(&player, place_of(&player, 150), 600.0);
    let zoomed = spacing(&player);
    player.click_at(place_of(&player, 150));
    let mut seen = Vec::new();
    for _ in 0..3 {
        player.press("h");
        player.settle();
        let pieces = player.session.pieces();
        for ring in player.ui::<ui::Jigsaw>().get_rings().iter() {
            seen.extend(pieces.iter().position(|&at| at == [ring.x, ring.y]));
        }
    }
    seen.sort_unstable();
    seen.dedup();
    assert!(
        seen.len() == 2 && seen.contains(&150) && [1, 20].contains(&(seen[1] - seen[0])),
        "{seen:?}"
    );
    assert!((spacing(&player) / zoomed - 1.0).abs() < 1e-3);
}

#[test]
fn a_trackpad_pans_and_a_pinch_zooms() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(48));
    let start = place_of(&player, 0);
    let apart = spacing(&player);
    player.session.set_trackpad(true);
    scroll(&player, start, 25.0);
    assert!((place_of(&player, 0).y - start.y - 25.0).abs() < 0.1);
    player.ui::<ui::Jigsaw>().invoke_pinch(1.5, 0.0, 0.0, 300.0, 300.0);
    assert!((spacing(&player) / apart - 1.5).abs() < 1e-3);
}

#[test]
fn a_tap_turns_a_piece_unless_a_second_finger_lands() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(12));
    ["Pictures", "Rotation", "Start"].into_iter().for_each(|button| player.click(button));
    let [x, y] = player.session.pieces()[0];
    for (end, turns) in [(ui::Touch::Cancel, false), (ui::Touch::Release, true)] {
        for touch in [ui::Touch::Press, end] {
            player.ui::<ui::Jigsaw>().invoke_touch(
                touch,
                ui::Grip::Finger,
                x,
                y,
                ui::Over::default(),
            );
        }
        assert_eq!(player.ui::<ui::Shell>().get_status().can_undo, turns);
    }
}

#[test]
fn a_zoomed_table_has_a_map_and_scrolls_under_a_piece_at_its_edge() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(300));
    assert!(player.find("Map of the table").is_none());
    scroll(&player, place_of(&player, 7), 400.0);
    let position = place_of(&player, 7);
    let other = place_of(&player, 8);
    let middle = player.middle_of("Jigsaw table");
    let edge = LogicalPosition::new(
        if position.x < middle.x { 2.0 * middle.x - 3.0 } else { 3.0 },
        middle.y,
    );
    player.send(WindowEvent::PointerMoved { position });
    player.send(WindowEvent::PointerPressed { position, button: PointerEventButton::Left });
    player.send(WindowEvent::PointerMoved { position: edge });
    (0..30).for_each(|_| player.tick(20));
    player.send(WindowEvent::PointerReleased { position: edge, button: PointerEventButton::Left });
    assert!((place_of(&player, 8).x - other.x).abs() > 100.0);
    assert!((place_of(&player, 7).x - edge.x).abs() < 1.0);

    player.click("Map of the table");
    player.settle();
    let place = board(&player);
    assert!((place.origin.x..place.origin.x + place.size.width).contains(&middle.x));
}

#[test]
fn the_finished_picture_stands_whole_and_clear_of_the_dialog() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), flat(folder.path(), [200, 90, 40]));
    lay(&player, 0..12);
    player.wait_for(Popup::Win);
    player.settle();
    player.settle();
    let table = pixels(&player);
    let row = (0..table.width()).map(|x| table[(x, table.height() / 2)].0);
    let picture: Vec<_> =
        row.enumerate().filter(|&(_, colour)| colour == [200, 90, 40]).map(|(x, _)| x).collect();
    assert_eq!(picture.len(), picture[picture.len() - 1] - picture[0] + 1, "there is no seam");
    assert!(picture.len() as f32 > 0.9 * table.width() as f32);
    assert!(player.find("Solved with help").unwrap().absolute_position().x > table.width() as f32);
    player.click("Replay This Game");
    assert!(player.sees("of 12 laid"));
}

#[test]
fn in_a_jigsaw_the_daily_puzzle_help_and_preferences_are_of_jigsaws() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(12));
    let daily = || {
        player.command("daily jigsaw");
        player.session.pieces()
    };
    assert!(daily() == daily() && daily().len() > 90 && player.sees("Daily 20"));
    for (dialog, words) in [
        ("how to play", "Drag pieces"),
        ("preferences", "Table colour"),
        ("records", "No jigsaws yet"),
    ] {
        player.command(dialog);
        assert!(player.sees(words) && !player.sees("tile"));
        player.press(Key::Escape);
    }
}

#[test]
fn a_first_jigsaw_shows_its_picture_and_says_what_to_do_and_how_to_turn() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(12));
    assert!(player.sees("Box picture") && player.sees("until the picture is whole"));
    lay(&player, 0..12);
    player.wait_for(Popup::Win);
    player.control("n");
    player.settle();
    assert!(!player.sees("Box picture") && !player.sees("Drag the pieces"));
    ["Pictures", "Rotation", "Start"].into_iter().for_each(|button| player.click(button));
    assert!(player.sees("right click or R turns"));
    player.press(" ");
    player.settle();
    let before = pixels(&player);
    player.press("r");
    player.settle();
    assert!(pixels(&player) != before);
    player.chord(&[Key::Shift.into(), "R".into()]);
    player.settle();
    assert!(pixels(&player) == before);
}

#[test]
fn in_full_screen_the_table_has_the_whole_window() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), cut(12));
    player.ui::<ui::Shell>().set_page_fills_screen(true);
    player.settle();
    let height = player.session.window().window().size().height as f32;
    assert_eq!(player.find("Jigsaw table").unwrap().size().height, height);
    player.click("Show the Bars");
    assert!(player.sees("Joined: 0%") && player.find("Auto Solve").is_some());
}
