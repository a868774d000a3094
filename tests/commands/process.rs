//! Runs the program and reads its answers.

use std::process::Command;

use serde_json::Value;

/// How a process ended, and what it wrote.
pub struct Outcome {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

/// The program, with no display and a home of its own.
pub fn slidesaw(home: &tempfile::TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slidesaw"));
    command.args(arguments).env("HOME", home.path()).env("XDG_CACHE_HOME", home.path());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs the program to its end.
pub fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Outcome {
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

/// Each line of the output, as JSON.
pub fn answers(outcome: &Outcome) -> Vec<Value> {
    outcome.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The moves of each answer.
pub fn moves(outcome: &Outcome) -> Vec<String> {
    let moves = |answer: &Value| answer["moves"].as_str().unwrap_or("none").to_owned();
    answers(outcome).iter().map(moves).collect()
}
