//! The ways in which positions reach `slidesaw solve`.

use crate::process::{answers, moves, run};

#[test]
fn positions_are_read_as_people_save_and_paste_them() {
    let list = "\u{feff}1 2 3/4 0 5\r\n  1, 2,3 / 4,_,5  \r\n[[1,2,3],[4,-1,5]]\r\n3x2:1,2,3,4,0,5\r\n,,,\r\n1.0,2.0,3.0/4.0,0.0,5.0\r\n1\t2\t3/4\t0\t5";
    let outcome = run(&["solve"], list);
    assert_eq!((outcome.status, outcome.output), (0, "1 move, shortest possible: L\n".repeat(6)));
    assert_eq!(run(&["solve", "--size", "3x2", "1 2 3 4 0 5"], "").status, 0);
    assert_eq!(run(&["solve", "1 2 3\n4 0 5\n"], "").status, 0);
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
