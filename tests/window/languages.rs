//! The window in other languages.

use slidesaw::app::{Launch, ui};
use slint::Model;
use slint::platform::Key;

use crate::player::{Player, on_board};

fn languages(player: &Player) -> Vec<String> {
    player.run(ui::Command::Preferences);
    player.wait();
    player.ui::<ui::Preferences>().get_language().titles.iter().map(String::from).collect()
}

pub fn speak(player: &Player, language: &str) {
    let row = languages(player).iter().position(|name| name == language).unwrap();
    player.ui::<ui::Preferences>().invoke_choose_language(row as i32);
    player.ui::<ui::Shell>().invoke_close_dialog();
    player.wait();
}

#[test]
fn every_catalogue_can_be_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    let catalogues =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/translations")).unwrap().count();
    assert_eq!(languages(&player).len(), ["System", "English"].len() + catalogues);
}

#[test]
fn a_chosen_language_takes_over_at_once_and_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let player = Player::open(folder.path(), on_board("1 2 3/4 5 6/0 7 8"));
    player.press("a");
    player.open_shelf();
    // French alone counts nothing in the singular.
    for (language, counts, card) in [
        ("Français", "1 partie en cours · 0 partie terminée", "Taquin, 3×3, 1 coup"),
        (
            "Español",
            "1 partida sin terminar · 0 partidas terminadas",
            "Deslizante, 3×3, 1 movimiento",
        ),
        ("Deutsch", "1 angefangenes Spiel · 0 beendete Spiele", "Schiebepuzzle, 3×3, 1 Zug"),
    ] {
        speak(&player, language);
        assert!(player.sees(counts) && player.cards()[0].contains(card), "{:?}", player.cards());
    }
    player.wait_for_saving();
    speak(&player, "English");
    assert!(player.sees("1 unfinished game"));
    speak(&player, "Deutsch");
    drop(player);
    assert!(Player::open(folder.path(), Launch::default()).sees("Regal"));
}

#[test]
fn commands_are_found_without_their_accents_and_numbers_have_the_local_separators() {
    let folder = tempfile::tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    speak(&player, "Français");
    player.command("etagere");
    assert_eq!(player.ui::<ui::Shell>().get_view(), ui::View::Shelf);
    speak(&player, "Deutsch");
    player.control("2");
    player.wait();
    player.command("bild und grosse");
    assert!(player.sees("1.000"));
}

#[test]
fn menus_name_the_keys_in_the_language_and_those_keys_still_work() {
    let folder = tempfile::tempdir().unwrap();
    let player = Player::open(folder.path(), on_board("1 2 3/4 5 6/0 7 8"));
    let menus = player.ui::<ui::Menus>();
    for (language, keys) in [("Français", " (Ctrl+Maj+Z)"), ("Deutsch", " (Strg+Umschalt+Z)")] {
        speak(&player, language);
        let redo = menus.get_bar().row_data(1).unwrap().middle.row_data(1).unwrap();
        assert!(menus.invoke_title(redo).ends_with(keys));
        player.press("a");
        player.control("z");
        assert_eq!(player.moves(), 0);
        player.chord(&[Key::Control.into(), Key::Shift.into(), "Z".into()]);
        assert_eq!(player.moves(), 1);
        player.control("z");
    }
    // The win dialog gives way to them.
    player.press("a");
    player.press("a");
    player.wait_for(ui::Popup::Win);
    let new_game = menus.get_bar().row_data(1).unwrap().first.row_data(0).unwrap();
    assert!(menus.invoke_title(new_game).ends_with(" (Strg+N)"));
    player.control("n");
    assert_eq!((player.dialog(), player.moves()), (ui::Popup::None, 0));
}
