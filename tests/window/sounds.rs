//! What is heard.

use slidesaw::app::{Sound, ui};
use slint::LogicalPosition;
use slint::platform::{Key, PointerEventButton};
use tempfile::tempdir;
use ui::Popup;

use crate::jigsaw::{lay, place_of};
use crate::player::{Player, shuffled};
use crate::table::{board, colour_of, flat};

#[test]
fn a_join_is_heard_and_glints_and_one_key_mutes_it() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), flat(folder.path(), [100; 3]));
    lay(&player, 0..1);
    assert_eq!(player.session.take_sound(), Some(Sound::Place));
    player.settle();
    let first = place_of(&player, 0);
    let beside = LogicalPosition::new(first.x + board(&player).size.width / 4.0 + 4.0, first.y);
    player.drag(place_of(&player, 1), beside, PointerEventButton::Left, 30);
    player.tick(20);
    player.tick(20);
    assert!(colour_of(&player, 0)[0] > 130 && player.session.take_sound() == Some(Sound::Join));
    player.settle();
    assert_eq!(colour_of(&player, 0), [100; 3]);
    player.press("m");
    player.control("z");
    player.run(ui::Command::Redo);
    assert!(player.sees("Joined: 9%") && player.session.take_sound().is_none());
}

#[test]
fn a_slide_and_a_win_are_heard() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("3"));
    player.make_moves();
    assert_eq!(player.session.take_sound(), Some(Sound::Slide));
    player.press(Key::F5);
    player.wait_for(Popup::Win);
    assert_eq!(player.session.take_sound(), Some(Sound::Win));
}
