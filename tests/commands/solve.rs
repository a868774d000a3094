//! `slidesaw solve`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::process::{answers, run, slidesaw};

#[test]
fn solve_answers_every_line_and_exits_with_the_worst_outcome() {
    let outcome = run(
        &["solve", "--json"],
        "# a list\n1 2 2/4 5 6/7 8 0\n\n1 2 3/4 5 6/8 7 0\n1 2 3/4 5 6/0 7 8\n",
    );
    let [bad, unsolvable, solved] = &answers(&outcome)[..] else { panic!("{}", outcome.output) };
    assert_eq!(
        *bad,
        json!({"position": "1 2 2/4 5 6/7 8 0", "error": "tile 2 appears twice and tile 3 is missing"})
    );
    assert_eq!(*unsolvable, json!({"position": "1 2 3/4 5 6/8 7 0", "solvable": false}));
    let fields =
        ["solvable", "moves", "length", "optimal", "lower_bound"].map(|name| solved[name].clone());
    assert_eq!(fields, [json!(true), json!("L2"), json!(2), json!(true), json!(2)]);
    assert_eq!(outcome.status, 2);
    assert_eq!(run(&["solve", "2 1/3 0"], "").status, 1);
}

#[test]
fn the_spiral_goal_fits_each_position() {
    let spirals = "1 2/0 3\n1 2 3/0 5 4\n1 2/0 3/7 4/6 5\n1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7";
    let outcome = run(&["solve", "--goal", "spiral"], spirals);
    assert_eq!(outcome.output, "0 moves, already solved\n".repeat(4));
}

#[test]
fn the_method_solves_every_shape_toward_any_goal() {
    for size in ["2x2", "2x9", "9x2", "5x3", "30x30"] {
        let position = run(&["scramble", "--size", size, "--seed", "1"], "").output;
        let goal = run(&["scramble", "--size", size, "--seed", "2"], "").output;
        let outcome =
            run(&["solve", "--algorithm", "method", "--goal", &goal, "--json"], position.as_str());
        let moves: slidesaw::sliding::Moves =
            answers(&outcome)[0]["moves"].as_str().unwrap().parse().unwrap();
        let mut board: slidesaw::sliding::Board = position.parse().unwrap();
        board.apply(&moves).unwrap();
        assert_eq!(board.to_string(), goal.trim());
    }
}

#[test]
fn slides_are_counted_on_request() {
    let position = "0 1 2/4 5 3/7 8 6";
    let answer = &answers(&run(&["solve", position, "--metric", "multi-tile", "--json"], ""))[0];
    let fields =
        ["metric", "moves", "length", "lower_bound", "optimal"].map(|name| answer[name].clone());
    assert_eq!(fields, [json!("multi-tile"), json!("L2U2"), json!(2), json!(2), json!(true)]);
    assert_eq!(answers(&run(&["solve", position, "--json"], ""))[0]["length"], 4);
    let checked = run(&["check", position, "LLUU", "--metric", "multi-tile"], "");
    assert_eq!(checked.output, "solved in 2 moves, shortest possible\n");
    let refused = run(&["solve", position, "--metric", "multi-tile", "--algorithm", "bfs"], "");
    assert!(refused.status == 2 && refused.errors.contains("only the auto algorithm"));
}

#[test]
fn solve_answers_before_reading_on_and_ends_quietly_on_a_closed_pipe() {
    let home = tempfile::tempdir().unwrap();
    let mut child = slidesaw(&home, &["solve"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "1 2/0 3").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "1 move, shortest possible: L\n");
    writeln!(input, "1 2/0 3").unwrap();
    drop(input);
    let end = child.wait_with_output().unwrap();
    assert!(end.status.success() && end.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_single_solve_has_its_tables_mended_after_it_has_ended() {
    let home = tempfile::tempdir().unwrap();
    let tables = home.path().join("slidesaw/fifteen.tables");
    std::fs::create_dir(tables.parent().unwrap()).unwrap();
    std::fs::write(&tables, "not tables").unwrap();
    let solve = ["solve", "14 10 12 1/11 15 5 4/6 13 2 7/3 0 8 9"];
    assert!(slidesaw(&home, &solve).output().unwrap().status.success());
    // The builder yields to all other work, so on a busy machine it takes long.
    let mut waits =
        std::iter::repeat_with(|| std::thread::sleep(std::time::Duration::from_millis(100)))
            .take(6000);
    assert!(waits.any(|()| tables.metadata().unwrap().len() > 1_000_000));
}
