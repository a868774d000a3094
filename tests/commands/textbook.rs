//! `slidesaw compare`, and `slidesaw solve` with a textbook search.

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
