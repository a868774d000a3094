//! The commands of a course, and `slidesaw solve` with a textbook search.

use serde_json::json;

use crate::process::{answers, run};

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
fn compare_prints_a_row_for_each_search_with_the_positions() {
    let outcome = run(&["compare", "4 1 2/5 0 3"], "");
    let rows: Vec<Vec<_>> = outcome.output.lines().map(|line| line.split(',').collect()).collect();
    assert!(
        rows.len() == 27 && rows.iter().all(|row| row.len() == 10) && rows[0][2] == "algorithm"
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
fn a_formula_is_shortest_only_where_that_is_proven_and_a_bad_one_is_pointed_at() {
    let solve = |formula, more: &[&str]| {
        let flags = ["solve", "4 1 2/5 0 6/7 3 8", "--algorithm", "astar", "--heuristic", formula];
        run(&[&flags, more].concat(), "")
    };
    for (formula, length, optimal) in [
        ("0", 10, true),
        ("max(manhattan, pattern-database)", 10, true),
        ("1.01 * manhattan", 10, false),
        ("2 * manhattan", 12, false),
    ] {
        let answer = &answers(&solve(formula, &["--json"]))[0];
        assert!(answer["length"] == length && answer["optimal"] == optimal, "{answer}");
        assert_eq!(answer["heuristic"], formula);
    }
    assert_eq!(solve("2 * manhattan", &["--optimal"]).status, 2);
    let refused = solve("2 * * manhattan", &[]);
    assert!(refused.status == 2 && refused.errors.contains("\n  2 * * manhattan\n      ^"));
}

#[test]
fn a_course_chooses_the_order_of_children_and_whose_moves_are_named() {
    let flags = "--algorithm bfs --order RULD --moves-of gap --trace --json".split(' ');
    let arguments: Vec<_> = ["solve", "1 2 3/4 0 6/7 5 8"].into_iter().chain(flags).collect();
    let lines = answers(&run(&arguments, ""));
    assert!(
        lines[1]["position"] == "1 2 3/4 6 0/7 5 8" && lines[2]["position"] == "1 0 3/4 2 6/7 5 8"
    );
    assert!(lines.last().is_some_and(|it| it["moves"] == "DR" && it["moves_of"] == "gap"));
    let check = |moves| run(&["check", "1 2 3/4 0 6/7 5 8", moves], "");
    assert!(check("U, L").status == 0 && check("D,R").output.contains("as the gap's moves"));
}

#[test]
fn a_formula_and_a_programs_values_are_audited() {
    let audit =
        |flags: &[&str], input: &str| run(&[&["audit", "--size", "3x2"], flags].concat(), input);
    let doubled = &answers(&audit(&["2 * manhattan", "--json"], ""))[0];
    assert_eq!(doubled["overestimates"], json!({"position": "1 2 0/4 5 3", "h": 2, "distance": 1}));
    assert!(doubled["admissible"] == false && doubled["drops"]["to"] == "1 2 3/4 5 0");
    let scaled = &answers(&audit(&["1.1 * manhattan", "--json"], ""))[0];
    assert_eq!(scaled["plot"][1], json!([1, 1.1, 2]));
    // Admissible, but not consistent.
    let value = |line| if line == "1 0 2/4 5 3" { "2\n" } else { "0\n" };
    let values: String = audit(&["--list"], "").output.lines().map(value).collect();
    let own = &answers(&audit(&["--values", "-", "--json"], &values))[0];
    assert!(own["admissible"] == true && own["consistent"] == false && own["positions"] == 360);
    assert_eq!(run(&["audit", "0", "--size", "4"], "").status, 2);
}

#[cfg(feature = "pictures")]
#[test]
fn exercises_come_with_keys_that_solve_agrees_with_and_are_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let course =
        ["--goal", "spiral", "--ties", "oldest", "--moves-of", "gap", "--heuristic", "manhattan"];
    let make =
        [&["exercises", folder.path().to_str().unwrap(), "--title", "<i>"], &course[..]].concat();
    assert_eq!([run(&make, "").status, run(&make, "").status], [0, 2]);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(
        read("sheet.html").matches("<h1>&lt;i&gt;").count() == 30
            && !read("sheet.html").contains("<svg")
    );
    assert_eq!(read("keys.html").matches("<svg").count(), 30);

    let keys = read("keys.csv");
    let start = keys.lines().nth(7).unwrap().split(',').nth(1).unwrap();
    let solve =
        [&["solve", start, "--algorithm", "astar", "--trace", "--json"], &course[..]].concat();
    let mut lines = answers(&run(&solve, ""));
    let moves = lines.pop().unwrap()["moves"].clone();
    let row = |lines: &[serde_json::Value]| {
        let expanded: String = lines.iter().map(|line| format!(",{}", line["position"])).collect();
        format!("Ann,7,{moves}{expanded}\n")
    };
    let right = row(&lines);
    lines.swap(4, 5);
    let path = folder.path().join("answers.csv");
    std::fs::write(&path, read("answers.csv") + &right + &row(&lines)).unwrap();
    let marks = run(&["mark", path.to_str().unwrap()], "").output;
    assert!(
        marks.contains("note\nAnn,7,true,true,12,agree,,,\nAnn,7,true,true,12,depart,5,"),
        "{marks}"
    );
}
