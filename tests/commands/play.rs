//! `slidesaw play`.

use crate::process::run;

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
