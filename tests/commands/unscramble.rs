//! `slidesaw unscramble`.

use std::path::Path;

use serde_json::{Value, json};

use crate::process::{Outcome, run};

/// A 4×3 with tiles of 48 pixels, 2 of them border on each side.
const SAMPLE: &str = "tests/samples/scrambled.png";
const POSITION: &str = "7 2 11 5/9 0 1 4/3 10 8 6";

/// The exit status, the output and the errors.
fn unscramble(picture: impl AsRef<Path>, arguments: &str) -> (i32, String, String) {
    let command = ["unscramble", picture.as_ref().to_str().unwrap()];
    let arguments: Vec<_> = command.into_iter().chain(arguments.split('|')).collect();
    let Outcome { status, output, errors } = run(&arguments, "");
    (status, output, errors)
}

#[test]
fn a_sliding_puzzle_gives_its_position_and_where_each_cell_comes_from() {
    assert_eq!(unscramble(SAMPLE, "--size=4x3|--gap"), (0, format!("{POSITION}\n"), String::new()));
    let answer: Value =
        serde_json::from_str(&unscramble(SAMPLE, "--size=4x3|--gap|--json").1).unwrap();
    let cells =
        [6, 1, 8, 7, 3, 11, 0, 10, 4, 9, 2, 5].map(|from| json!({"from": from, "turns": 0}));
    assert_eq!(answer, json!({"cells": cells, "position": POSITION, "doubtful": []}));
}

#[test]
fn the_restored_picture_is_written_and_needs_no_more_moving() {
    let folder = tempfile::tempdir().unwrap();
    let whole = folder.path().join("whole picture.png");
    assert_eq!(unscramble(SAMPLE, &format!("--size=4x3|--gap|--output={}", whole.display())).0, 0);
    assert_eq!(image::image_dimensions(&whole).unwrap(), (192, 144));
    assert_eq!(unscramble(&whole, "--size=2x2").1, "0 1\n2 3\n");
}

#[test]
fn what_cannot_be_done_is_refused_with_the_cause() {
    for (picture, arguments, cause) in [
        (SAMPLE, "--size=25x3", "7 by 48 pixels"),
        (SAMPLE, "--size=4x4|--turned", "only square tiles"),
        (SAMPLE, "--size=4x3|--output=whole.txt", "must end in"),
        (SAMPLE, "--size=4x3|--gap|--output=no such folder/whole.png", "cannot be written"),
        ("Cargo.toml", "--size=4x3", "Cargo.toml: "),
    ] {
        let (status, output, errors) = unscramble(picture, arguments);
        assert!(
            status == 2 && output.is_empty() && errors.contains(cause),
            "{arguments}: {errors}"
        );
    }
}

#[test]
fn a_blank_picture_gets_no_guess() {
    let folder = tempfile::tempdir().unwrap();
    let blank = folder.path().join("blank.png");
    image::RgbImage::new(200, 200).save(&blank).unwrap();
    let (status, output, errors) = unscramble(&blank, "--size=4x4|--gap");
    assert!(status == 1 && output.is_empty() && errors.contains("cannot tell"));
    assert!(unscramble(&blank, "--size=4x4|--json").1.starts_with(r#"{"error":"cannot tell"#));
}

#[test]
fn a_size_that_the_picture_belies_gets_a_warning() {
    assert!(unscramble(SAMPLE, "--size=3x4|--gap").2.contains("looks like a 4x3 board, not 3x4"));
}
