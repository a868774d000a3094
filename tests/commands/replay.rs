//! `slidesaw replay`, and the scrambles of speed-solvers in `solve`.

use serde_json::json;

use crate::process::{answers, run};

#[test]
fn replay_gives_the_result_and_tells_solving_from_failing_and_from_bad_input() {
    let replay = |text| run(&["replay", text, "--json"], "");
    assert_eq!(
        ["3x3:UL2", "1 2/0 3\nL", "1 2/0 3\nD", "1 2/0 3\nL2", "Hello", "x?r=eNo"]
            .map(|text| replay(text).status),
        [0, 0, 1, 1, 2, 2]
    );
    let link = "https://slidysim.github.io/replay?r=eNoFwbkNACAQA7BVoqsjCIRvCFoqxP5rYN84uwaHJEZBhbPQMXLDxApe0Xay2aX3Ptu0CVI%3D";
    let solve = json!({"position": "1 2 3/0 5 6/4 7 8", "moves": "UL2", "length": 3, "seconds": 0.5, "solves": true});
    assert_eq!(
        answers(&replay(link))[0],
        json!({"mode": "single", "attempts": 1, "seconds": 0.5, "dnf": false, "solves": [solve]})
    );
    for partial in ["marathon-10: 1\n1; 0.250; 1 2/0 3; L\n", "single: 1\n1; 0.5\n"] {
        assert_eq!(replay(partial).status, 1, "{partial}");
    }
    let marathon = "marathon-2: 9.999\n1; 0.250; 1 2/0 3; L\n1; 1.000; 1 0/3 2; U\n";
    assert_eq!(
        run(&["replay", "--file", "-"], marathon).output,
        "2x2: 1 move in 0.250 s, solved\n2x2: 1 move in 1.000 s, solved\nmarathon-2: 1.250\n"
    );
}

#[test]
fn a_scramble_of_the_gaps_moves_needs_a_flag_that_the_error_names() {
    let solve =
        |flags: &[&str], file| run(&[&["solve", "--file", "-", "--json"], flags].concat(), file);
    assert!(solve(&[], "4x4:L2 U R\n").output.contains("use --moves-of gap"));
    for (flags, file) in [(&["--moves-of", "gap"][..], "4x4:L2 U R\n"), (&[], "4x4:￫2 ￬ ￩\n")]
    {
        assert_eq!(answers(&solve(flags, file))[0]["moves"], "RUL2");
    }
}
