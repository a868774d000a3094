//! Phones and tablets.

use i_slint_backend_testing::{AccessibleRole, ElementHandle, ElementRoot};
use slidesaw::app::{Launch, ui};
use slint::{ComponentHandle, LogicalSize, Model};
use tempfile::tempdir;
use ui::Command;

use crate::languages::speak;
use crate::player::{Player, on_board};

const FINGER: f32 = 44.0;

fn hold(player: &Player, width: f32, height: f32) {
    player.ui::<ui::Theme>().set_has_touchscreen(true);
    player.session.window().window().set_size(LogicalSize::new(width, height));
    player.wait();
}

/// What is wrong with the targets in sight.
fn flaws(player: &Player) -> Vec<String> {
    use AccessibleRole::{Button, Checkbox, Combobox, ListItem, Slider};
    let window = player.session.window();
    let is_target = |element: &ElementHandle| {
        matches!(element.accessible_role(), Some(Button | Checkbox | Combobox | ListItem | Slider))
    };
    let width = window.window().size().width as f32;
    let flaw = |target: ElementHandle| {
        let (at, size) = (target.absolute_position(), target.size());
        let is_small = size.width.min(size.height) < FINGER - 0.5;
        let is_cut_off = at.x < -0.5 || at.x + size.width > width + 0.5;
        (is_small || is_cut_off)
            .then(|| format!("{:?} at {at:?}, {size:?}", target.accessible_label()))
    };
    let targets = window.root_element().query_descendants().match_predicate(is_target).find_all();
    assert!(targets.len() > 5);
    targets.into_iter().filter_map(flaw).collect()
}

#[test]
fn every_target_takes_a_finger_and_is_in_the_window() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), on_board("1 2 3/4 5 6/7 0 8"));
    player.press("a");
    let mut found = Vec::new();
    for (language, width, height) in [
        ("Deutsch", 360.0, 640.0),
        ("Français", 640.0, 360.0),
        ("Español", 768.0, 1024.0),
        ("English", 1024.0, 768.0),
    ] {
        player.ui::<ui::Shell>().invoke_close_dialog();
        speak(&player, language);
        hold(&player, width, height);
        for command in [
            Command::ShowSliding,
            Command::NewGame,
            Command::Hint,
            Command::Preferences,
            Command::NewPuzzle,
            Command::EnterPosition,
            Command::CustomSize,
            Command::Crop,
            Command::Unscramble,
            Command::HowToPlay,
            Command::AllCommands,
            Command::Learn,
            Command::SpeedSolving,
            Command::SpeedSolving,
            Command::Daily,
            Command::HardestEight,
            Command::AutoSolve,
            Command::Records,
            Command::ShowShelf,
            Command::ShowLab,
            Command::ShowJigsaw,
            Command::NewTray,
            Command::NewPuzzle,
            Command::ExportCut,
            Command::Trays,
        ] {
            player.ui::<ui::Shell>().invoke_close_dialog();
            player.run(command);
            player.wait();
            found.extend(
                flaws(&player).into_iter().map(|flaw| format!("{width} {command:?}: {flaw}")),
            );
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_folded_menus_lead_to_every_command_and_keep_their_keys() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    hold(&player, 360.0, 640.0);
    assert!(player.find("File").is_none());
    for label in ["Menu", "Game", "Grid Size", "5×5"] {
        player.click(label);
    }
    assert_eq!(player.session.board().size().to_string(), "5x5");
    player.open_commands();
    player.wait();
    assert!(player.sees("All Commands"));

    let menus = player.ui::<ui::Menus>();
    let titles = |all: slint::ModelRc<ui::Submenu>| -> Vec<_> {
        all.iter()
            .flat_map(|submenu| submenu.entries.iter().collect::<Vec<_>>())
            .filter(|entry| !entry.disabled)
            .map(|entry| entry.title)
            .collect()
    };
    let parts = |menu: ui::MenuParts| {
        let plain = [menu.first, menu.middle, menu.last]
            .map(|entries| ui::Submenu { entries, title: "".into() });
        [plain.into(), menu.upper, menu.lower].map(titles).concat()
    };
    let folded: Vec<_> = menus.get_bar().iter().flat_map(parts).collect();
    let missing: Vec<_> =
        titles(menus.get_all()).into_iter().filter(|title| !folded.contains(title)).collect();
    // Choose Picture and Size has these.
    assert_eq!(missing, ["Balloons at Sunrise", "Harbour at Dusk", "Koi Pond", "Surprise Me"]);
}
