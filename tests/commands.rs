//! The terminal commands, as processes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Outcome {
    status: i32,
    output: String,
    errors: String,
}

fn slidesaw(home: &tempfile::TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slidesaw"));
    command.args(arguments).env("HOME", home.path()).env("XDG_CACHE_HOME", home.path());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Outcome {
    let home = tempfile::tempdir().unwrap();
    let output = assert_cmd::Command::from_std(slidesaw(&home, arguments))
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        output: text(output.stdout),
        errors: text(output.stderr),
    }
}

fn answers(outcome: &Outcome) -> Vec<Value> {
    outcome.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_seed_gives_the_same_boards_in_every_release() {
    assert_eq!(
        run(&["scramble", "--size", "3x2", "--seed", "1", "--count", "2"], "").output,
        "3 4 5/0 1 2\n0 4 1/3 2 5\n"
    );
}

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
fn positions_are_read_as_people_save_and_paste_them() {
    let list = "\u{feff}1 2 3/4 0 5\r\n  1, 2,3 / 4,_,5  \r\n[[1,2,3],[4,-1,5]]\r\n3x2:1,2,3,4,0,5\r\n,,,\r\n1.0,2.0,3.0/4.0,0.0,5.0\r\n1\t2\t3/4\t0\t5";
    let outcome = run(&["solve"], list);
    assert_eq!((outcome.status, outcome.output), (0, "1 move, shortest possible: L\n".repeat(6)));
    assert_eq!(run(&["solve", "--size", "3x2", "1 2 3 4 0 5"], "").status, 0);
    assert_eq!(run(&["solve", "1 2 3\n4 0 5\n"], "").status, 0);
}

fn moves(outcome: &Outcome) -> Vec<String> {
    let moves = |answer: &Value| answer["moves"].as_str().unwrap_or("none").to_owned();
    answers(outcome).iter().map(moves).collect()
}

#[test]
fn a_file_is_read_by_its_path_or_from_standard_input_in_any_unicode() {
    let text = "\u{feff}Week 3\r\n2\r\n1 2 3\r\n4 0 6\r\n7 5 8\r\n\r\n2 1\r\n3 0\r\n";
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, utf_16).unwrap();
    for (path, input) in [(file.path().to_str().unwrap(), ""), ("-", text)] {
        let outcome = run(&["solve", "--json", "--file", path], input);
        assert_eq!((moves(&outcome), outcome.status), (vec!["UL".into(), "none".into()], 1));
    }
}

#[test]
fn a_file_that_gives_no_position_says_why() {
    for (path, input, cause) in [
        ("absent.txt", String::new(), "absent.txt: there is no such file"),
        (".", String::new(), ".: this is a folder"),
        ("-", "# soon\nTo be written\n".into(), "standard input: there is no position in it"),
        ("-", "PK\x03\x04\0\0".into(), "this is not a text file"),
        ("-", " ".repeat(16_000_001), "up to 16 MB"),
        ("-", "Title\n\n1 2\n2 0\n".into(), "line 3: tile 2 appears twice"),
    ] {
        let outcome = run(&["solve", "--file", path], input);
        assert!(outcome.status == 2 && outcome.errors.contains(cause), "{}", outcome.errors);
    }
}

#[test]
fn rows_on_standard_input_point_to_the_file_flag() {
    for rows in ["1 2 3\n4 0 6\n7 5 8\n", "5 1 2 3\n", "# old\r1 2/3 0\r1 2/0 3\r"] {
        let outcome = run(&["solve"], rows);
        assert!(outcome.status == 2 && outcome.errors.contains("--file -"), "{rows:?}");
    }
    assert!(!run(&["solve"], "1 2 3/4 5 6/7 9 0\n").errors.contains("--file"));
}

#[test]
fn the_spiral_goal_fits_each_position() {
    let spirals = "1 2/0 3\n1 2 3/0 5 4\n1 2/0 3/7 4/6 5\n1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7";
    let outcome = run(&["solve", "--goal", "spiral"], spirals);
    assert_eq!(outcome.output, "0 moves, already solved\n".repeat(4));
}

#[test]
fn a_scramble_starts_from_the_goal() {
    let solve = |flags: &[&str]| run(&[&["solve", "--json", "RD"], flags].concat(), "");
    for (flags, position) in [
        (&["--size", "3"][..], "1 2 3/4 0 6/7 5 8"),
        (&["--size", "3", "--goal", "spiral"], "0 2 3/1 8 4/7 6 5"),
        (&["--goal", "3 2/1 0"], "0 2/3 1"),
    ] {
        let outcome = solve(flags);
        assert_eq!(answers(&outcome)[0]["position"], position);
        assert_eq!(moves(&outcome), ["UL"]);
    }
    assert_eq!(solve(&[]).status, 2);
}

#[test]
fn every_algorithm_reaches_a_custom_goal() {
    for algorithm in ["auto", "dfs", "iddfs", "bfs", "greedy", "astar", "idastar"] {
        let arguments = [
            "solve",
            "2 8 3/1 6 4/7 0 5",
            "--goal",
            "1 2 3/8 0 4/7 6 5",
            "--algorithm",
            algorithm,
            "--heuristic",
            "misplaced",
            "--json",
        ];
        let answer = &answers(&run(&arguments, ""))[0];
        assert_eq!(answer["optimal"] == true, answer["length"] == 5, "{algorithm}");
        assert!(answer["length"] == 5 || ["dfs", "greedy"].contains(&algorithm));
    }
}

#[test]
fn a_search_that_gives_up_has_no_moves() {
    let hardest = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
    let outcome =
        run(&["solve", hardest, "--algorithm", "bfs", "--time-limit", "0.05", "--json"], "");
    assert_eq!(
        answers(&outcome),
        [
            json!({"position": hardest, "solvable": true, "error": "the search gave up at its time limit"})
        ]
    );
    assert_eq!(outcome.status, 1);
}

#[test]
fn each_limit_is_stated_when_it_is_passed() {
    let large = run(&["scramble", "--size", "6", "--seed", "1"], "").output;
    for (arguments, input, limit) in [
        (&["scramble", "--size", "51"][..], String::new(), "2 to 50"),
        (&["--jigsaw", "5001"], String::new(), "4 to 5,000 pieces"),
        (&["solve"], "1 ".repeat(40_000), "64 kB"),
        (&["solve", "--optimal"], large, "too large to prove"),
    ] {
        let outcome = run(arguments, input);
        assert!(
            outcome.status == 2 && outcome.errors.contains(limit),
            "{arguments:?}: {}",
            outcome.errors
        );
    }
}

#[test]
fn play_slides_rows_and_explains_mistakes() {
    let outcome =
        run(&["play", "--board", "9 3 4 12/10 13 5 8/0 2 14 1/7 6 11 15"], "9\nbanana\n5\n12\n0\n");
    assert!(outcome.output.contains("Move: Type a tile from 1 to 15"));
    assert!(outcome.output.contains("Move: Tile 5 is not in the gap's row or column.\n"));
    assert!(
        outcome.output.ends_with(" 3  4 12   \n 9 13  5  8\n10  2 14  1\n 7  6 11 15\nMove: "),
        "{}",
        outcome.output
    );
}

#[test]
fn play_undoes_hints_solves_and_announces_the_win() {
    let play = |input| run(&["play", "--board", "1 2 3/4 5 6/0 7 8"], input).output;
    assert!(play("4\nundo\nhint\n8\n").contains("Hint: move tile 7.\n"));
    assert!(play("4\nundo\n8\n").ends_with("Solved in 2 moves!\n"));
    assert!(play("solve\n").ends_with("Solved by the computer in 2 moves!\n"));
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

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_one_sentence_points_to_the_terminal() {
    let outcome = run(&[], "");
    assert!(
        outcome.status == 1
            && outcome.errors.lines().count() == 1
            && outcome.errors.contains("slidesaw play"),
        "{}",
        outcome.errors
    );
}

/// The words of each path that `cut` prints.
fn cut_paths(flags: &str) -> Vec<Vec<String>> {
    let arguments: Vec<_> =
        "cut --millimetres 300x200".split(' ').chain(flags.split(' ')).collect();
    let svg = run(&arguments, "").output;
    assert!(svg.contains(r#"width="300mm" height="200mm" viewBox="0 0 300 200""#));
    let paths = svg.lines().filter_map(|line| line.strip_prefix("<path d=\"")?.split('"').next());
    paths.map(|path| path.split(' ').map(str::to_owned).collect()).collect()
}

#[test]
fn cut_draws_each_seam_once_or_each_piece_closed() {
    for style in ["grid", "die-cut", "honeycomb", "wooden"] {
        let flags = format!("--pieces 54 --seed 1 --cut {style}");
        let pieces = cut_paths(&format!("{flags} --paths pieces"));
        assert!(
            pieces.len().abs_diff(54) <= 8 && pieces.iter().all(|path| path[path.len() - 1] == "Z")
        );

        // A curve is known by its two handles, whichever way it runs.
        let inner_curves = |paths: &[Vec<String>]| {
            let numbers = |words: &[String]| words.join(" ").replace('C', "");
            let curves = paths.iter().flat_map(|path| path.windows(4));
            let handles = curves.filter(|words| words[0].starts_with('C')).map(|words| {
                let [first, second] = [numbers(&words[..2]), numbers(&words[2..])];
                [first.clone().min(second.clone()), first.max(second)]
            });
            let is_inside = |point: &String| {
                let (x, y) = point.split_once(' ').unwrap();
                !["0", "300"].contains(&x) && !["0", "200"].contains(&y)
            };
            let mut inner: Vec<_> = handles.filter(|[first, _]| is_inside(first)).collect();
            inner.sort();
            inner
        };
        let twice: Vec<_> = inner_curves(&cut_paths(&flags))
            .into_iter()
            .flat_map(|curve| [curve.clone(), curve])
            .collect();
        assert!(twice.len() > 1000 && twice == inner_curves(&pieces), "{style}");
    }
    assert_eq!(cut_paths("--pieces 6 --seed 2"), cut_paths("--pieces 6 --seed 2 --cut grid"));
}

#[test]
fn cut_names_what_is_wrong_with_its_flags() {
    for (pieces, size, cause) in
        [("3", "90x90", "4 to 5"), ("20", "A4", "297x210"), ("20", "9x90", "10 to")]
    {
        let outcome = run(&["cut", "--pieces", pieces, "--millimetres", size], "");
        assert!(outcome.status == 2 && outcome.errors.contains(cause), "{}", outcome.errors);
    }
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
fn scramble_depth_is_exact_where_that_is_proven_and_warns_elsewhere() {
    for (size, depth) in [("3", 31), ("3", 0), ("4x3", 35), ("4", 30), ("6", 25)] {
        let scramble = || {
            run(
                &[
                    "scramble",
                    "--size",
                    size,
                    "--depth",
                    &depth.to_string(),
                    "--seed",
                    "1",
                    "--count",
                    "3",
                ],
                "",
            )
        };
        let outcome = scramble();
        assert!(outcome.errors.is_empty() && outcome.output == scramble().output);
        let lengths = answers(&run(&["solve", "--optimal", "--json"], outcome.output));
        assert!(
            lengths.len() == 3 && lengths.iter().all(|answer| answer["length"] == depth),
            "{size}"
        );
    }
    let too_deep = run(&["scramble", "--size", "3", "--depth", "32"], "");
    assert!(too_deep.status == 2 && too_deep.errors.contains("more than 31 moves"));
    let unproven = run(&["scramble", "--size", "5", "--depth", "100000"], "");
    assert!(unproven.status == 0 && unproven.errors.contains("cannot be proven"));
}

#[test]
fn check_tells_solving_from_failing_and_from_bad_input() {
    let check = |moves| run(&["check", "1 2 3/4 5 6/0 7 8", moves, "--json"], "");
    assert_eq!(
        ["L2", "d u l l", "L", "L3", "LX"].map(|moves| check(moves).status),
        [0, 0, 1, 1, 2]
    );
    assert_eq!(
        answers(&check("DUL2"))[0],
        json!({"solves": true, "length": 4, "shortest": 2, "reached": "1 2 3/4 5 6/7 8 0"})
    );
    assert_eq!(answers(&check("L3"))[0]["illegal_move"], 3);
    assert_eq!(
        run(&["check", "1 2/3 0", "R", "--goal", "1 2/0 3"], "").output,
        "solved in 1 move, shortest possible\n"
    );
}

#[test]
fn compare_prints_a_row_for_each_search_with_the_positions() {
    let outcome = run(&["compare", "4 1 2/5 0 3"], "");
    let rows: Vec<Vec<_>> = outcome.output.lines().map(|line| line.split(',').collect()).collect();
    assert!(
        rows.len() == 22 && rows.iter().all(|row| row.len() == 10) && rows[0][2] == "algorithm"
    );
    assert_eq!(rows[3][..6], ["4 1 2/5 0 3", "1 2 3/4 5 0", "bfs", "", "5", "true"]);
    assert_eq!(run(&["compare", "2 1/3 0"], "").status, 1);
    assert_eq!(run(&["compare", "5x5:R"], "").status, 2);
}

#[test]
fn a_textbook_search_is_traced_and_names_itself() {
    let solve = |flags: &str| {
        run(
            &[&["solve", "1 2 3/4 5 6/0 7 8"], &flags.split(' ').collect::<Vec<_>>()[..]].concat(),
            "",
        )
    };
    let traced = solve("--algorithm astar --trace").output;
    assert!(
        traced.lines().count() == 4
            && traced.starts_with("1: 1 2 3/4 5 6/0 7 8  g=0 h=2 f=2 frontier=0\n")
    );
    let lines = answers(&solve("--algorithm best-first --heuristic misplaced --trace --json"));
    assert_eq!(
        [
            &lines[1]["g"],
            &lines[3]["algorithm"],
            &lines[3]["heuristic"],
            &lines[3]["peak_frontier"]
        ],
        [&json!(1), &json!("best-first"), &json!("misplaced"), &json!(3)]
    );
    let warned = solve("--algorithm bfs --heuristic manhattan");
    assert!(warned.status == 0 && warned.errors.contains("uses no heuristic"));
    assert!(solve("--algorithm bfs").errors.is_empty() && solve("--trace").status == 2);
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
