//! Random actions, sent without waiting for solving, loading or animation.
//! `SLIDESAW_MONKEY_SEED` changes the run.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use slidesaw::app::{Launch, ui};
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, Model};

use crate::languages::speak;
use crate::player::{Player, photo};
use crate::unscrambling::SAMPLE;

fn act(player: &Player, dice: &mut ChaCha8Rng) {
    let window = player.session.window().window();
    let size = window.size();
    // Below the menu bar, whose Quit would end the run.
    let mut anywhere = || {
        LogicalPosition::new(
            dice.random_range(0.0..size.width as f32),
            dice.random_range(40.0..size.height as f32),
        )
    };
    let (from, to) = (anywhere(), anywhere());
    let button = *[PointerEventButton::Left, PointerEventButton::Left, PointerEventButton::Right]
        .choose(dice)
        .unwrap();
    match dice.random_range(0..100) {
        0..22 => player.drag(from, from, button, 2),
        22..34 => player.drag(from, to, button, dice.random_range(2..400)),
        34..36 => player.send(WindowEvent::PointerPressed { position: from, button }),
        36..38 => player.send(WindowEvent::PointerReleased { position: from, button }),
        38..42 => player.send(WindowEvent::PointerScrolled {
            position: from,
            delta_x: 0.0,
            delta_y: dice.random_range(-300.0..300.0),
        }),
        42..56 => player.press(*b"wasdhpregflttnbcovk +-.,[]1239x/0".choose(dice).unwrap() as char),
        56..76 => {
            use Key::{
                Delete, DownArrow, End, Escape, F5, LeftArrow, Return, RightArrow, Tab, UpArrow,
            };
            player.press(
                *[
                    Delete, DownArrow, End, Escape, Escape, F5, LeftArrow, Return, RightArrow, Tab,
                    UpArrow,
                ]
                .choose(dice)
                .unwrap(),
            );
        }
        76..82 => {
            player.control(["z", "z", "n", "r", "c", "0", "1", "2", "3"].choose(dice).unwrap())
        }
        82..84 => window.set_size(LogicalSize::new(
            dice.random_range(360.0..1000.0),
            dice.random_range(360.0..800.0),
        )),
        84..91 => player.tick(dice.random_range(10..2000)),
        91 => go_far(player, dice),
        _ => use_menu(player, dice),
    }
}

fn use_menu(player: &Player, dice: &mut ChaCha8Rng) {
    use ui::Command::{AllCommands, Quit};
    let (menus, shell) = (player.ui::<ui::Menus>(), player.ui::<ui::Shell>());
    let mut entries: Vec<_> = menus
        .get_all()
        .iter()
        .flat_map(|submenu| submenu.entries.iter().collect::<Vec<_>>())
        .collect();
    entries.retain(|entry| !matches!(entry.command, AllCommands | Quit));
    let entry = entries.choose(dice).unwrap();
    if menus.invoke_allows(entry.clone()) {
        shell.invoke_activate(entry.clone());
    }
}

/// Goes where single random actions seldom lead.
fn go_far(player: &Player, dice: &mut ChaCha8Rng) {
    player.ui::<ui::Shell>().invoke_close_dialog();
    match dice.random_range(0..7) {
        0 => speak(player, ["English", "Deutsch", "Español", "Français"].choose(dice).unwrap()),
        3 => player.run(ui::Command::Records),
        1 | 2 => {
            player.run(ui::Command::Unscramble);
            player.open_file(SAMPLE.as_ref());
            for _ in 0..dice.random_range(0..3) {
                player.ui::<ui::Unscrambling>().invoke_go_on();
                player.wait();
            }
        }
        _ => {
            player.run(ui::Command::ShowJigsaw);
            player.run(ui::Command::NewPuzzle);
            let dialog = player.ui::<ui::NewPuzzle>();
            dialog.invoke_choose_kind(dice.random_range(1..3));
            dialog.invoke_set_rotation(dice.random());
            dialog.invoke_choose_style(dice.random_range(0..4));
            dialog.invoke_choose_size(dice.random_range(0..3));
            player.tick(20);
            player.press(Key::Return);
        }
    }
}

fn check_tiles_match_the_game(player: &Player) {
    let shell = player.ui::<ui::Shell>();
    if shell.get_view() != ui::View::Sliding || !shell.get_ready() {
        return;
    }
    let (board, tiles) = (player.session.board(), player.ui::<ui::Sliding>().get_tiles());
    assert_eq!(tiles.row_count() + 1, board.size().cells());
    for (number, tile) in (1..).zip(tiles.iter()).filter(|(_, tile)| !tile.dragged) {
        assert_eq!(board.tiles()[tile.y as usize * board.size().width() + tile.x as usize], number);
    }
}

/// Ends all that waits for the player, so that the memory which is left has piled up.
fn come_to_rest(player: &Player) {
    player.ui::<ui::Together>().invoke_act(ui::TogetherAction::Leave);
    player.ui::<ui::Shell>().invoke_close_dialog();
    // The lab keeps its run, of up to a million nodes, for the player's return.
    player.run(ui::Command::ShowLab);
    player.ui::<ui::Lab>().invoke_act(ui::LabAction::Reset);
    player.run(ui::Command::ShowSliding);
    player.wait();
    // Freed memory goes back once the window is left alone, in a chore that reports to nobody.
    player.tick(10_000);
    player.wait();
    std::thread::sleep(std::time::Duration::from_millis(200));
}

/// A figure of this process, where the system tells it.
fn usage(name: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// Returns the threads and the kilobytes that the process has at rest, after each tenth of the run.
fn run(actions: usize) -> Vec<(u64, u64)> {
    // What it types into a prompt for a file is a relative path.
    std::env::set_current_dir(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let player = Player::open(
        folder.path(),
        Launch { picture: Some(photo(folder.path(), "a.png")), ..Launch::default() },
    );
    let seed = std::env::var("SLIDESAW_MONKEY_SEED").map_or(1, |text| text.parse().unwrap());
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let shell = player.ui::<ui::Shell>();
    let (mut at_rest, mut views) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        for _ in 0..actions / 10 {
            act(&player, &mut dice);
            check_tiles_match_the_game(&player);
            assert_eq!((player.session.faults(), player.session.jigsaw_flaw()), (0, None));
            if !views.contains(&shell.get_view()) {
                views.push(shell.get_view());
            }
        }
        come_to_rest(&player);
        at_rest.extend(usage("Threads:").zip(usage("VmRSS:")));
    }
    assert_eq!(views.len(), 5, "it saw only {views:?}");
    at_rest
}

#[test]
fn random_actions_never_break_the_window() {
    run(2000);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "it needs the process to itself"]
fn a_long_run_piles_up_neither_threads_nor_memory() {
    let at_rest = run(50_000);
    println!("threads and kB at rest: {at_rest:?}");
    let most = |half: &[(u64, u64)]| {
        half.iter().fold((0, 0), |most, now| (now.0.max(most.0), now.1.max(most.1)))
    };
    let (early, late) = (most(&at_rest[..5]), most(&at_rest[5..]));
    assert!(late.0 <= early.0 + 2 && late.1 <= early.1 * 3 / 2);
}
