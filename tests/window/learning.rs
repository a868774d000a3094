//! A beginner's way: the first launch, easy shuffles, hints, and Learn to Solve.

use slidesaw::app::{Launch, ui};
use slint::ComponentHandle;
use slint::Model;
use slint::platform::Key;
use tempfile::tempdir;
use ui::{Intro, MarkKind, Popup};

use crate::player::{Player, on_board, shuffled};

/// Each as its row and column, counted from 1.
fn marks(player: &Player, kind: MarkKind) -> Vec<(i32, i32)> {
    let marks = player.ui::<ui::Sliding>().get_marks();
    marks
        .iter()
        .filter(|mark| mark.kind == kind)
        .map(|mark| (mark.row + 1, mark.column + 1))
        .collect()
}

#[test]
fn a_new_picture_is_seen_whole_and_shuffles_and_no_input_is_lost_to_that() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    let intro = || player.ui::<ui::Sliding>().get_intro();
    player.run(ui::Command::Pond);
    for phase in [Intro::Whole, Intro::Shuffling, Intro::None] {
        player.wait_until(|| intro() == phase);
    }
    player.control("n");
    assert_eq!(intro(), Intro::None, "the picture is not new");
    player.run(ui::Command::Harbour);
    assert_ne!(intro(), Intro::None);
    player.make_moves();
    assert!(intro() == Intro::None && player.moves() >= 2);
}

#[test]
fn a_newcomer_sees_the_goal_until_the_first_win_whose_dialog_keeps_clear() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    assert!(player.sees("until the board looks like this") && player.sees("The whole picture"));
    ["Pictures", "Easy shuffle", "Start"].into_iter().for_each(|button| player.click(button));
    player.control("n");
    player.solve();
    player.wait_for(Popup::Win);
    assert!(
        player.moves() <= 8
            && player.sees("An easy shuffle sets no record")
            && !player.sees("New record")
    );
    let tile = player.find("Tile 4").unwrap();
    assert!(
        tile.absolute_position().x + tile.size().width
            < player.find("Solved!").unwrap().absolute_position().x
    );
    player.press(Key::Return);
    drop(player);
    assert!(!Player::open(folder.path(), Launch::default()).sees("The whole picture"));
}

#[test]
fn tiles_that_are_home_can_be_marked() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), on_board("1 3 0/4 2 5/7 8 6"));
    assert_eq!(marks(&player, MarkKind::Home), []);
    player.command("preferences");
    player.click("Mark tiles that are home");
    assert_eq!(marks(&player, MarkKind::Home), [(1, 1), (2, 1), (3, 1), (3, 2)]);
}

#[test]
fn a_hint_gives_the_methods_step_and_lasts_until_that_is_done() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), on_board("5 8 4/7 0 6/2 3 1"));
    let view = player.ui::<ui::Sliding>();
    player.press("h");
    assert!(
        view.get_hint().shown && view.get_marks().row_count() == 0,
        "the tile to move stands alone"
    );
    assert!(view.get_caption().starts_with("Slide the yellow tile"));
    player.press("h");
    assert_eq!(
        (marks(&player, MarkKind::Tile), marks(&player, MarkKind::Target)),
        (vec![(3, 3)], vec![(1, 1)])
    );
    assert!(view.get_caption().starts_with("The aim: the ringed tile"));
    while view.get_hint().shown {
        player.click(&player.hinted_tile());
    }
    assert!(player.board().starts_with("1 ") && view.get_marks().row_count() == 0);
}

#[test]
fn steps_are_shown_skipped_and_done_by_hand_and_follow_the_player() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("4"));
    let coach = player.ui::<ui::Coach>();
    player.command("learn");
    player.click("Show Me");
    player.wait_until(|| player.moves() > 0);
    assert!(player.board().starts_with("1 "));
    while coach.get_stage() != "Row 2" {
        player.click("Skip");
    }
    assert!(player.board().starts_with("1 2 3 4/"));

    // The player breaks the finished row, and the method goes back to it.
    (0..3).for_each(|_| player.press("s"));
    assert!(coach.get_stage().to_lowercase().ends_with("row 1"));
    while coach.get_has_step() {
        player.press("h");
        player.find(&player.hinted_tile()).unwrap().invoke_accessible_default_action();
    }
    player.wait_for(Popup::Win);
    assert!(player.sees("Solved with help"));
}

#[test]
fn the_six_lessons_each_begin_with_their_idea_and_lead_to_the_next() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), Launch::default());
    let coach = player.ui::<ui::Coach>();
    player.command("learn");
    player.click("Lesson: One tile, 3×3");
    let ideas = ["Row", "The end of row", "Last two rows"];
    for (index, idea) in ideas.repeat(2).into_iter().enumerate() {
        assert!(coach.get_stage().starts_with(idea) && !coach.get_offers_next_lesson());
        assert_eq!(player.session.board().size().width(), 3 + index / 3);
        while coach.get_has_step() && !coach.get_offers_next_lesson() {
            player.click("Skip");
        }
        if index < 5 {
            player.click("Next Lesson");
        }
    }
    player.tick(2000);
    assert!(player.sees("You know the whole method") && player.dialog() == Popup::None);
    player.command("daily");
    assert!(!coach.get_shown(), "the steps must not cost the daily puzzle its record");
}

#[test]
fn a_player_who_gets_nowhere_is_offered_the_method() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("3"));
    while !player.sees("Stuck?") {
        assert!(player.moves() < 70);
        player.make_moves();
    }
    assert!(player.moves() >= 60);
    player.click("Learn to Solve");
    assert!(player.ui::<ui::Coach>().get_has_step());
}

#[test]
fn a_player_who_keeps_asking_for_hints_is_offered_the_method() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("4"));
    for _ in 0..4 {
        assert!(!player.sees("Stuck?"));
        while player.ui::<ui::Sliding>().get_hint().shown {
            player.click(&player.hinted_tile());
        }
        player.press("h");
    }
    assert!(player.sees("Stuck?"));
}

#[test]
fn a_lesson_comes_onto_no_shelf_and_closing_it_goes_back_to_the_game() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("5"));
    player.make_moves();
    let board = player.board();
    // In some systems' fonts, the usual window has the lessons scrolled out of sight.
    player.session.window().window().set_size(slint::LogicalSize::new(960.0, 1000.0));
    player.command("learn");
    ["Lesson: One tile, 3×3", "Skip", "Lesson: End of a row, 4×4", "Skip"]
        .into_iter()
        .for_each(|button| player.click(button));
    player.control("r");
    player.click("Skip");
    assert_eq!(player.picture_name(), "Lesson");
    player.open_shelf();
    assert_eq!(player.cards().len(), 1);
    player.control("1");
    player.click("Stop Learning");
    assert_eq!(player.board(), board);
}

#[test]
fn an_experts_preferences_are_in_speed_solving() {
    let folder = tempdir().unwrap();
    let player = Player::open(folder.path(), shuffled("4"));
    for is_racing in [false, true] {
        player.command("preferences");
        assert!(
            ["One move is", "Colours in", "Hover mode"]
                .iter()
                .all(|words| player.sees(words) == is_racing)
        );
        player.press(Key::Escape);
        player.command("speed solving");
    }
}
