//! The terminal commands, as processes.

mod check;
mod cut;
#[cfg(feature = "pictures")]
mod pictures;
mod play;
mod positions;
mod process;
mod relay;
mod replay;
mod scramble;
mod solve;
mod textbook;
#[cfg(feature = "pictures")]
mod unscramble;

use process::run;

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
fn a_misspelt_command_is_named_with_the_one_that_was_meant() {
    for arguments in [&["slove", "123456780"][..], &["slove"], &["slove", "--size", "3"]] {
        let outcome = run(arguments, "");
        assert!(
            outcome.status == 2
                && outcome.errors.contains("'slove'")
                && outcome.errors.contains("'solve'"),
            "{}",
            outcome.errors
        );
    }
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
