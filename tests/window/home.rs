//! The shelf as the place to start from.

use slidesaw::app::{Launch, ui};
use slint::Model;
use tempfile::tempdir;
use ui::Popup;

use crate::player::{Player, photo, shuffled};

#[test]
fn the_shelf_opens_with_the_game_to_continue_todays_puzzles_and_pictures() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("3"));
    player.make_moves();
    player.open_shelf();
    let names: Vec<_> = player.ui::<ui::Shelf>().get_cards().iter().map(|card| card.name).collect();
    assert_eq!(names[1..5], ["Daily Puzzle", "Daily Jigsaw", "Your Own…", "Surprise Me"]);

    player.click("Daily Puzzle");
    player.make_moves();
    let board = player.board();
    player.control("n");
    player.make_moves();
    player.open_shelf();
    player.click("Daily Puzzle");
    assert_eq!(player.board(), board, "today's game goes on");
    player.solve();
    player.open_shelf();
    assert_eq!(
        player.find("Daily Puzzle").unwrap().accessible_description().unwrap(),
        "Done for today, Streak: 1 day"
    );

    ["Surprise Me", "Jigsaw", "Start"].into_iter().for_each(|button| player.click(button));
    assert!(player.picture_name().starts_with("Surprise ") && player.sees("Joined: 0%"));
}

#[test]
fn a_past_day_is_played_from_the_calendar_and_a_later_day_cannot_be() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    player.open_shelf();
    ["Calendar", "Later month", "Day 20"].into_iter().for_each(|button| player.click(button));
    assert_eq!(player.dialog(), Popup::Calendar);
    ["Earlier month", "Earlier month", "Day 20"]
        .into_iter()
        .for_each(|button| player.click(button));
    assert!(player.picture_name().ends_with("-20") && player.sees("Joined: 0%"));
}

#[test]
fn the_gallery_leaves_out_blank_pictures_and_all_but_the_largest_of_twins() {
    let folder = tempdir().unwrap();
    let wallpapers = folder.path().join("Wallpapers");
    let hills = image::open(photo(&wallpapers, "hills.png")).unwrap();
    hills.thumbnail(180, 120).save(wallpapers.join("hills-small.png")).unwrap();
    hills.thumbnail(150, 100).save(wallpapers.join("hills-tiny.png")).unwrap();
    image::RgbImage::from_fn(400, 300, |x, _| [10, 40, 90 + (x / 20) as u8].into())
        .save(wallpapers.join("blue.png"))
        .unwrap();
    std::fs::write(wallpapers.join("notes.jpg"), "a shopping list").unwrap();
    let largest = ["hills.png", "hills-small.png", "hills-tiny.png"]
        .into_iter()
        .max_by_key(|name| wallpapers.join(name).metadata().unwrap().len());
    let player = Player::open(folder.path(), Launch::default());
    player.click("Pictures");
    player.settle();
    let pictures = player.ui::<ui::NewPuzzle>().get_pictures();
    let files: Vec<_> =
        pictures.iter().map(|picture| picture.name).filter(|name| name.contains('.')).collect();
    assert_eq!(files, [largest.unwrap()]);
}

#[test]
fn the_menus_of_every_view_hold_at_most_35_items_at_first() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    for view in ["1", "2", "3", "0"] {
        player.control(view);
        player.wait();
        let count = |menu: ui::MenuParts| {
            [menu.first, menu.middle, menu.last].iter().map(Model::row_count).sum::<usize>()
                + menu.upper.row_count()
                + menu.lower.row_count()
        };
        let items: usize = player.ui::<ui::Menus>().get_bar().iter().map(count).sum();
        assert!((15..=35).contains(&items), "{items} in view {view}");
        assert!(
            player.ui::<ui::Menus>().get_with_modifiers().row_count() <= 24,
            "more than are bound"
        );
    }
}
