//! `slidesaw check`.

use serde_json::json;

use crate::process::{answers, run};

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
