use slidesaw::app::{Launch, ui};
use slidesaw::sliding::Shuffles;
use tempfile::tempdir;
use ui::Popup;

use crate::player::{Player, on_board};

fn by_link(link: &str) -> Launch {
    Launch { link: Some(link.into()), ..Launch::default() }
}

fn follow(player: &Player, link: &str) {
    player.session.follow(link);
    player.settle();
}

fn copy_link(player: &Player) -> String {
    player.run(ui::Command::CopyLink);
    player.wait();
    player.session.copied()
}

#[test]
fn a_link_opens_what_the_same_options_do() {
    let folder = tempdir().unwrap();
    let player =
        Player::open(folder.path(), by_link("https://example.org/a/slidesaw.html#size=5&seed=77"));
    assert_eq!(player.session.spoken(), Shuffles::new("5".parse().unwrap(), 77).draw().to_string());
    follow(&player, "#board=1+2+3%2F4%205+6/0+7+8");
    assert_eq!(player.board(), "1 2 3/4 5 6/0 7 8");
    ["a", "a"].into_iter().for_each(|key| player.press(key));
    assert!(player.session.spoken().starts_with("Solved · 2 moves"));
    follow(&player, "#jigsaw=24&cut=wooden&seed=1");
    assert_eq!(player.session.spoken(), "Joined: 0%");
    let launch = Launch {
        jigsaw: Some(24),
        cut: slidesaw::jigsaw::Style::Wooden,
        seed: Some(1),
        ..Launch::default()
    };
    let pieces = player.session.pieces();
    drop(player);
    assert!(Player::open(tempdir().unwrap().path(), launch).session.pieces() == pieces);
}

#[test]
fn a_link_to_the_game_in_play_goes_on_with_it() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), by_link("#size=4&seed=3"));
    player.make_moves();
    let moves = player.moves();
    drop(player);
    let player = Player::open(folder.path(), by_link("#size=4&seed=3"));
    assert!(moves > 0 && player.moves() == moves);
    follow(&player, "#size=4&seed=4");
    assert!(player.moves() == 0 && player.sees("Go Back"));
}

#[test]
fn a_bad_link_names_its_fault_and_changes_nothing() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), on_board("8 6 7/2 5 4/3 0 1"));
    let too_long = format!("#board={}", "1+".repeat(1 << 21));
    for (link, words) in [
        ("#size=99", "“size” cannot be “99”"),
        ("#seed=-1", "“seed” cannot be “-1”"),
        ("#jigsaw=3", "“jigsaw” cannot be “3”"),
        ("#jigsaw=99999999999x99999999999", "“jigsaw” cannot be"),
        ("#jigsaw=9&cut=round", "like wooden"),
        ("#picture=2026-02-30", "“picture” cannot be"),
        ("#picture=pond&part=0,0,NaN,1", "“part” cannot be"),
        ("#cut=wooden", "“cut” needs “jigsaw”"),
        ("#size=3&size=4", "“size” twice"),
        ("#%3Cb%3E%0A=1", "option “<b> ”"),
        ("#&", "names no puzzle"),
        ("#board=1+2/2+0", "2"),
        ("#replay=eNo", "The link is cut short"),
        (&too_long, "too long"),
    ] {
        follow(&player, link);
        let text = player.ui::<ui::Prompt>().get_text();
        assert!(player.sees("Cannot open the link") && text.contains(words), "{link:.50}: {text}");
        player.answer("");
        assert_eq!((player.board().as_str(), player.dialog()), ("8 6 7/2 5 4/3 0 1", Popup::None));
    }
}

#[test]
fn copy_link_makes_one_for_a_board_a_solve_and_a_jigsaw() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), on_board("1 2 3/4 5 6/0 7 8"));
    player.press("a");
    assert_eq!(copy_link(&player), "slidesaw.html#board=1+2+3/4+5+6/0+7+8&picture=balloons");
    player.press("a");
    let solve = copy_link(&player);
    assert!(solve.starts_with("slidesaw.html#replay="), "{solve}");
    follow(&player, "#size=4&seed=1");
    player.control("v");
    player.wait_until(|| player.ui::<ui::Playback>().get_shown());
    assert_eq!(copy_link(&player), solve);

    for jigsaw in [
        "slidesaw.html#jigsaw=30&cut=honeycomb&seed=18446744073709551615&rotation=true&picture=2026-02-03",
        "slidesaw.html#jigsaw=2x7&cut=die-cut&seed=5&rotation=false&picture=pond&part=0.25,0,0.5,0.75",
    ] {
        follow(&player, jigsaw);
        assert_eq!(copy_link(&player), jigsaw);
    }
}
