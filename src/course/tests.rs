//! Answers and values as people really save them.

use slidesaw_rules::sliding::Board;
use slidesaw_solver::textbook::audit::{AuditError, Space};
use slidesaw_solver::textbook::{Mover, State};

use super::marking::{Expansions, MarkingError, Walk, mark, to_csv};
use super::values::{self, ValuesError};
use crate::spreadsheet::decode;

const KEYS: &str = "exercise,start,goal,moves_of,shortest,moves,expansions
1,1 2 3/0 4 6/7 5 8,1 2 3/4 5 6/7 8 0,tile,3,LUL,1 2 3/0 4 6/7 5 8 | 1 2 3/4 0 6/7 5 8 | 1 2 3/4 5 6/7 0 8 | 1 2 3/4 5 6/7 8 0";
const SHORTEST: Walk = Walk::Solves { length: 3, is_shortest: true, misnamed: None };

#[test]
fn each_answer_gets_its_verdict() {
    let second = || Some("1 2 3/4 0 6/7 5 8".parse().unwrap());
    for (answer, path, expansions) in [
        ("1,\"L,U,L\",123046758; 123406758; 123456708", SHORTEST, Expansions::Agree),
        ("Ex. 1,L,U,L,1 2 3/4 _ 6/7 5 8,123456708,123456780", SHORTEST, Expansions::Agree),
        ("1,left -> up -> left,123046758 23146758", SHORTEST, Expansions::Depart(2, second())),
        ("1,←↑←,123046758", SHORTEST, Expansions::Depart(2, second())),
        (
            "1,RDR",
            Walk::Solves { length: 3, is_shortest: true, misnamed: Some(Mover::Gap) },
            Expansions::Blank,
        ),
        (
            "1,LRLUL",
            Walk::Solves { length: 5, is_shortest: false, misnamed: None },
            Expansions::Blank,
        ),
        ("1,LU,1 2 3", Walk::EndsElsewhere, Expansions::Unreadable),
        ("1,L3,no idea", Walk::Illegal(3), Expansions::Unreadable),
        ("1,?", Walk::Unreadable, Expansions::Blank),
        ("1,,", Walk::Blank, Expansions::Blank),
        ("7,LUL", Walk::NoSuchExercise, Expansions::Blank),
    ] {
        let verdicts = mark(KEYS, &format!("Bo,1,LUL\nAl,{answer}")).unwrap();
        assert_eq!((verdicts[1].path, &verdicts[1].expansions), (path, &expansions), "{answer}");
    }
    assert_eq!(mark("Bo,1,LUL", KEYS), Err(MarkingError::NotKeys));
    assert_eq!(mark(KEYS, "student,exercise,moves\n,1,"), Err(MarkingError::NoAnswers));
}

#[test]
fn a_table_is_read_however_it_was_saved() {
    let clean = "student,exercise,moves\nJürgen Müller,1,LUL\nZoë,1,LU\n";
    let german = "sep=;\r\nKlasse 10b;;\r\n;;\r\nName;Aufgabe;Züge\r\nJürgen Müller;1;L,U,L\r\nZoë;1;L,U\r\n;2;\r\n";
    let form = "\u{feff}Time,Number of moves,Your moves,Exercise no.,First name,Last name\r9:00,3,\"l, u, l\",1,Jürgen,Müller\r9:01,2,lu,1,Zoë,";
    let wide = format!("\u{feff}{}", clean.replace(',', "\t"));
    for bytes in [
        encoding_rs::WINDOWS_1252.encode(german).0.into_owned(),
        form.into(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(mark(KEYS, &decode(&bytes)), mark(KEYS, clean));
    }
}

#[test]
fn a_students_text_stays_text() {
    let csv = to_csv(&mark(KEYS, "\"=HYPERLINK(\"\"x\"\")\",+1,LUL").unwrap());
    assert!(csv.ends_with("\n\"'=HYPERLINK(\"\"x\"\")\",'+1,true,true,3,,,,\n"), "{csv}");
}

#[test]
fn a_programs_values_are_read_with_their_positions_or_in_the_order_of_the_list() {
    let goal = Board::solved("3x2".parse().unwrap());
    let space = Space::around(&goal).unwrap();
    let read = |text: &str| values::read(text, &space, goal.size());
    assert_eq!(read("123450;0\n123405;1\n123045,\n").err(), Some(values::ValuesError::NoValue(3)));
    let file = |row: &dyn Fn(&str, usize) -> String| {
        values::list(&space)
            .lines()
            .zip(0..)
            .map(|(line, at)| row(line, at) + "\r\n")
            .collect::<String>()
    };
    for text in [
        file(&|_, at| format!("{at}.5")),
        file(&|_, at| format!("{at},5")),
        file(&|line, at| format!("{line} {at}.5")),
        file(&|line, at| format!("({}): {at}.5", line.replace([' ', '/'], ", "))),
        "```\nposition;h;\n".to_owned() + &file(&|line, at| format!("{line};{at},5;")),
        "# mine\n2 1 3/4 5 0,7\n".to_owned() + &file(&|line, at| format!("\"{line}\",{at}.5")),
    ] {
        let estimator = read(&text).unwrap();
        assert_eq!(estimator.of(State::pack(&space.boards()[17])), 17.5, "{}", &text[..50]);
    }
    for (text, error) in [
        ("1\n2\n", ValuesError::Count(2, 360)),
        ("1 2 3/4 5 0,nan", ValuesError::NoValue(1)),
        ("1 2 3/4 5 0", ValuesError::NoPosition(1, goal.size())),
        ("1 2 3/4 5 0,0\n1 2 3/4 5 0,1", ValuesError::Twice(2)),
        ("1 2 3/4 5 0,0", AuditError::Missing(359, "1 2 0/4 5 3".parse().unwrap()).into()),
    ] {
        assert_eq!(read(text).err(), Some(error));
    }
}
