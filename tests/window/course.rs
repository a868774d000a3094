//! The lab as a teacher hands it out, and as a student answers it.

use slidesaw::app::{Launch, ui};
use slint::Model;
use slint::platform::Key;
use tempfile::tempdir;
use ui::{LabChoice, Popup};

use crate::lab::{lab_with, lanes, run_to_the_end, save, step};
use crate::player::Player;

fn choose(player: &Player, choice: LabChoice, row: i32) {
    player.ui::<ui::Lab>().invoke_choose(choice, row);
    player.wait();
}

fn type_formula(player: &Player, formula: &str) {
    let rows = player.ui::<ui::Lab>().get_heuristics().titles.row_count();
    choose(player, LabChoice::Heuristic, rows as i32 - 1);
    player.answer(formula);
}

fn open(player: &Player, button: &str) {
    player.click("More Choices");
    player.click(button);
    player.wait();
}

fn give_file(player: &Player, button: &str, path: &std::path::Path) {
    player.click(button);
    player.wait_for(Popup::Prompt);
    player.answer(path.to_str().unwrap());
    player.wait_for(Popup::Course);
    player.wait();
}

#[test]
fn a_formula_is_refused_at_its_flaw_and_its_audit_leads_to_a_path_that_is_too_long() {
    let (player, _folder) = lab_with("1 2 3/0 4 6/7 5 8");
    type_formula(&player, "2 * manhatan");
    assert!(player.sees("At character 5, “manhatan”: no heuristic has this name."));
    player.control("a");
    player.answer("2 * manhattan");
    assert!(player.sees("h = 2 * 3 = 6") && player.sees("This formula may overestimate"));
    assert!(run_to_the_end(&player)[0].sentence.contains("this search does not promise that"));
    player.press(Key::Escape);
    open(&player, "Audit the Heuristic");
    assert!(
        player.sees(&format!("{}, with h 2 and d 1", "1 2 3/4 5 0/7 8 6".replace(' ', "\u{a0}")))
    );
    player.wait_until(|| player.ui::<ui::Course>().get_plot().size().width > 0);
    player.click("Run A* There");
    assert!(run_to_the_end(&player)[0].sentence.ends_with("12 moves. The shortest has 10."));
}

#[test]
fn a_pattern_database_shows_its_patterns_and_what_each_adds() {
    let (player, _folder) = lab_with("1 2 3/0 4 6/7 5 8");
    choose(&player, LabChoice::Heuristic, 3);
    let shares = player.ui::<ui::Lab>().get_start().shares;
    assert!(shares.iter().map(|share| share.pattern).eq([1, 1, 1, 0, 1, 2, 2, 2, 2]));
    assert!(player.sees("h = A 1 + B 2 = 3"));
}

#[test]
fn a_students_own_values_are_audited_and_run() {
    let (player, folder) = lab_with("1 2 3/4 0 5");
    open(&player, "Audit the Heuristic");
    assert!(player.sees("Admissible: in none of the 360 positions"));
    let list = save(&player, "Save All Positions…", &folder);
    let path = folder.path().join("values.csv");
    let value =
        |line: &str| 9 * line.chars().zip("1 2 3/4 5 0".chars()).filter(|(a, b)| a != b).count();
    let values: Vec<_> = list.lines().map(|line| format!("{line};{}", value(line))).collect();
    std::fs::write(&path, values[1..].join("\r\n")).unwrap();
    give_file(&player, "Audit Its Values…", &path);
    assert!(player.sees("Positions with no value: 1."));
    std::fs::write(&path, values.join("\r\n")).unwrap();
    give_file(&player, "Audit Its Values…", &path);
    player.click("Run A* There");
    let lane = &run_to_the_end(&player)[0];
    assert!(
        lane.name.ends_with("Your program's values") && lane.sentence.contains("The shortest has")
    );
}

#[test]
fn a_student_picks_the_next_node_or_gives_its_f_and_is_told_why_not() {
    let (player, _folder) = lab_with("1 2/3 0");
    let search = player.ui::<ui::Search>();
    let give = |number: &str| {
        search.invoke_give(number.into());
        player.wait();
        search.get_reply()
    };
    player.click("How does A* choose?");
    step(&player, " ");
    player.tick(5000);
    let labels = || lanes(&player)[0].cards.iter().map(|card| card.label).collect::<Vec<_>>();
    assert!(player.sees("Which node is taken next?") && labels() == ["1 + 9", "1 + 7"]);
    step(&player, "1");
    assert!(
        search.get_reply().contains("f 10, and another has a lower f")
            && player.sees("Nodes expanded: 1")
    );
    assert!(give("7").contains("an h alone") && give("3").contains("Add g and h"));
    assert!(give("8").starts_with("Right. Node 2") && player.sees("Nodes expanded: 2"));
    step(&player, "3");
    assert!(search.get_reply().contains("of equals the oldest goes first"));
    // Trying each in turn gets to the end.
    for key in ["1", "2", "3", "4", "5"].repeat(40) {
        player.press(key);
    }
    player.wait_until(|| player.sees("the shortest possible"));

    choose(&player, LabChoice::Lesson, 8);
    step(&player, " ");
    assert!(player.sees("What is the next bound?") && give("5").contains("lowest score among"));
    assert!(give("6").contains("the lowest f that the last pass cut off"));
    assert!(player.sees("Bound 4: 1 node · Bound 6: 1 node"));
}

#[test]
fn a_set_up_with_its_question_is_a_link_and_a_page() {
    let (teacher, folder) = lab_with("1 2 3/0 4 6/7 5 8");
    let question = "Why <b>not</b> 50% & more (see #2)...";
    type_formula(&teacher, "max(0, 1.5 * manhattan)");
    teacher.click("More Choices");
    [LabChoice::Ties, LabChoice::Order, LabChoice::Mover]
        .into_iter()
        .for_each(|it| choose(&teacher, it, 1));
    teacher.ui::<ui::Lab>().invoke_write("Week 3".into(), question.into());
    teacher.click("Ask for each next node");
    teacher.press(Key::Escape);
    teacher.command("copy link");
    let link = teacher.session.copied();
    let empty = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/empty-page.html");
    std::fs::copy(empty, folder.path().join("slidesaw.html")).unwrap();
    teacher.command("send puzzle");
    assert!(!save(&teacher, "Save…", &folder).contains("<b>"));
    let page = folder.path().join("week.html");
    std::fs::rename(folder.path().join("saved"), &page).unwrap();

    for launch in [
        Launch { link: Some(link.clone()), ..Launch::default() },
        Launch { picture: Some(page), ..Launch::default() },
    ] {
        let home = tempdir().unwrap();
        let student = Player::open(home.path(), launch);
        student.wait_until(|| student.sees(question) && student.sees("Week 3"));
        student.command("copy link");
        assert_eq!(student.session.copied(), link);
        step(&student, " ");
        assert!(student.sees("Which node is taken next?"));
        step(&student, Key::End);
        student.click("Copy the Path");
        assert_eq!(student.session.copied(), "RDR");
        student.session.follow("(see #lab=1+2/3+0&heuristic=max(1,(2))).");
        student.wait_until(|| student.sees("h = max(1,(2)) = 2"));
        student.session.follow("#lab=1+2/3+0&heuristic=1/0");
        student.wait_for(Popup::Message);
    }
}

#[test]
fn exercises_are_made_and_their_answers_marked() {
    let (player, folder) = lab_with("1 2 3/0 4 6/7 5 8");
    open(&player, "Make Exercises…");
    player.ui::<ui::Course>().invoke_edit("30".into(), "3".into(), "".into());
    player.wait_until(|| player.sees("Too few starts take that work"));
    player.ui::<ui::Course>().invoke_edit("2".into(), "3".into(), "4".into());
    player.wait_until(|| player.sees("Each has depth 3 and expansions 4"));
    let path = folder.path().join("set.zip");
    player.click("Save…");
    player.wait_for(Popup::Prompt);
    player.answer(path.to_str().unwrap());
    zip::ZipArchive::new(std::fs::File::open(path).unwrap())
        .unwrap()
        .extract(folder.path())
        .unwrap();
    let keys = std::fs::read_to_string(folder.path().join("keys.csv")).unwrap();
    let key: Vec<_> = keys.lines().nth(2).unwrap().split(',').collect();
    let answers = format!("Name;Exercise;Moves;Expansions\n=Ann;2;{};{}\nBo;1;x", key[5], key[6]);
    std::fs::write(folder.path().join("answers.csv"), answers).unwrap();

    open(&player, "Mark Answers…");
    give_file(&player, "Open the Keys…", &folder.path().join("keys.csv"));
    // The keys outlast answers that cannot be read.
    give_file(&player, "Open the Answers…", &folder.path().join("absent.csv"));
    give_file(&player, "Open the Answers…", &folder.path().join("answers.csv"));
    assert!(player.sees("=Ann · 2 · solves, shortest · expands as the key does"));
    assert!(player.sees("Bo · 1 · the moves cannot be read"));
    assert!(save(&player, "Save…", &folder).contains("\n'=Ann,2,true,true,3,agree,"));
}
