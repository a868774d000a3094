//! Reading csTimer's times: its export of all sessions, which is JSON, or of one, which is CSV.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slidesaw_rules::sliding::{Board, Size, typed};
use twox_hash::XxHash3_64;

use crate::game::{NAME_LETTERS, Record, Session};
use crate::jobs::cause::Cause;
use crate::jobs::{Request, Tools};
use crate::platform::read_file_at_most;
use crate::spreadsheet;
use crate::time::Timestamp;

pub(crate) const EXTENSIONS: [&str; 3] = ["txt", "json", "csv"];
/// About 300,000 times.
const MOST_BYTES: u64 = 32 << 20;
/// In seconds, from 2000 to 2200. A time with any other date has none.
const DATES: Range<i64> = 946_684_800..7_258_118_400;

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadTimes(pub PathBuf);

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Times {
    pub records: Vec<Record>,
    /// Those of other puzzles, and any that make no sense.
    pub left_out: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ImportError {
    Unreadable(Cause),
    TooLarge,
    NotAnExport,
    /// The records that are there cannot be read, so it is not known which times are new.
    NoRecords,
}

/// One line of a session.
struct Time<'a> {
    milliseconds: u64,
    is_dnf: bool,
    scramble: &'a str,
    /// In seconds since 1970. Old exports have none.
    at: Option<i64>,
}

pub(crate) fn has_times(path: &Path) -> bool {
    path.extension().is_some_and(|end| EXTENSIONS.iter().any(|it| end.eq_ignore_ascii_case(it)))
}

impl Request for ReadTimes {
    type Answer = Result<Times, ImportError>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        reply(match read_file_at_most(&self.0, MOST_BYTES) {
            Err(error) if error.kind() == ErrorKind::IsADirectory => Err(ImportError::NotAnExport),
            Err(error) => Err(ImportError::Unreadable(error.into())),
            Ok(None) => Err(ImportError::TooLarge),
            Ok(Some(bytes)) => read(&spreadsheet::decode(&bytes)).ok_or(ImportError::NotAnExport),
        });
    }

    fn reads(&self) -> Vec<PathBuf> {
        vec![self.0.clone()]
    }
}

pub(crate) fn read(text: &str) -> Option<Times> {
    if text.trim_start().starts_with('{') {
        read_all_sessions(text)
    } else {
        read_one_session(text)
    }
}

/// csTimer has some of its JSON in strings.
fn unquoted(value: &Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| value.clone())
}

/// Each time is `[[penalty, milliseconds], scramble, comment, date]`, and a penalty of -1 is a DNF.
fn read_all_sessions(text: &str) -> Option<Times> {
    let export: serde_json::Map<String, Value> = serde_json::from_str(text).ok()?;
    let about = unquoted(&unquoted(export.get("properties")?)["sessionData"]);
    let mut times = Times::default();
    for (number, lines) in
        export.iter().filter_map(|(key, lines)| Some((key.strip_prefix("session")?, lines)))
    {
        let (about, lines) = (&about[number], unquoted(lines));
        let kind = about["opt"]["scrType"].as_str().or(about["scr"].as_str()).unwrap_or_default();
        let size = [("15p", Size::FIFTEEN), ("8p", Size::EIGHT)]
            .into_iter()
            .find(|(name, _)| kind.starts_with(name));
        let name =
            about["name"].as_str().map_or_else(|| number.into(), html_escape::decode_html_entities);
        let lines = lines.as_array().into_iter().flatten().map(|line| {
            let (penalty, milliseconds) = (line[0][0].as_i64()?, line[0][1].as_u64()?);
            Some(Time {
                milliseconds: milliseconds.saturating_add(penalty.max(0) as u64),
                is_dnf: penalty < 0,
                scramble: line[1].as_str().unwrap_or_default(),
                at: line[3].as_i64(),
            })
        });
        times.add(&name, size.map(|(_, size)| size), lines.collect());
    }
    Some(times)
}

/// Its columns are `No.;Time;Comment;Scramble;Date`, and only the scrambles tell the puzzle.
fn read_one_session(text: &str) -> Option<Times> {
    let mut rows = spreadsheet::rows(text).map(|(_, row)| row);
    rows.next().filter(|heading| &heading[0] == "No.")?;
    let rows: Vec<_> = rows.collect();
    let lines: Vec<_> = rows.iter().map(read_row).collect();
    let fits = |size: &Size| {
        lines
            .iter()
            .flatten()
            .all(|time| typed::position(time.scramble, *size).is_ok_and(|it| it.size() == *size))
    };
    let (size, mut times) = ([Size::EIGHT, Size::FIFTEEN].into_iter().find(fits), Times::default());
    times.add("", size, lines);
    Some(times)
}

/// Its time is like `1:02.34`, `14.34+` with the penalty in it, or `DNF(12.34)`.
fn read_row(row: &csv::StringRecord) -> Option<Time<'_>> {
    let time = row.get(1)?.trim();
    let parts = time.trim_matches(|sign: char| !sign.is_ascii_digit()).split(':');
    let seconds = parts
        .map(|part| part.replace(',', ".").parse::<f64>().ok())
        .try_fold(0.0, |sum, part| Some(60.0 * sum + part?))?;
    let at = row.get(4).and_then(|date| date.trim().parse::<jiff::civil::DateTime>().ok());
    Some(Time {
        milliseconds: (1000.0 * seconds).round() as u64,
        is_dnf: time.starts_with("DNF"),
        scramble: row.get(3)?,
        at: at.and_then(|at| Some(jiff::tz::TimeZone::system().to_timestamp(at).ok()?.as_second())),
    })
}

impl Times {
    /// With no `size`, the session is of another puzzle.
    fn add(&mut self, name: &str, size: Option<Size>, lines: Vec<Option<Time>>) {
        let before = self.records.len();
        let name: String = format!("csTimer {name}").trim().chars().take(NAME_LETTERS).collect();
        let session = Session { name, began: Timestamp::default() };
        for (index, (time, size)) in
            lines.iter().flatten().zip(size.into_iter().cycle()).enumerate()
        {
            let start = typed::position(time.scramble, size).ok().filter(|it| it.size() == size);
            let puzzle = Puzzle::new(
                start.map_or_else(|| Board::solved(size), |it| it.start),
                Origin::Shuffled,
            );
            let dated = time.at.filter(|seconds| DATES.contains(seconds));
            // The same time gets the same id, so a second import adds only what is new.
            let at = Timestamp(dated.map_or(index as i64, |seconds| 1000 * seconds));
            let id = XxHash3_64::oneshot(puzzle.to_string().as_bytes()) as u32;
            self.records.push(Record::imported(
                puzzle,
                session.clone(),
                (at, id),
                time.milliseconds,
                time.is_dnf,
            ));
        }
        self.left_out += lines.len() - (self.records.len() - before);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facts(text: &str) -> (Vec<String>, usize) {
        let Times { records, left_out } = read(text).unwrap();
        let fact = |it: &Record| {
            format!(
                "{} {} {} {}",
                it.session().unwrap().name,
                it.milliseconds,
                it.is_dnf(),
                it.solve().unwrap().0
            )
        };
        (records.iter().map(fact).collect(), left_out)
    }

    #[test]
    fn the_sliding_sessions_of_an_export_are_read_with_their_penalties() {
        let export = serde_json::json!({
            "session1": [[[0, 9000], "R U' F2", "", 1_700_000_000]],
            "session2": [[[0, 4120], "L2 U", "", 1_700_000_100], [[2000, 5000], "L", "", 1_700_000_200], ["?"]],
            "session3": r#"[[[-1, 700], "￫ ￬", "slipped"]]"#,
            "properties": {"sessionData": r#"{"1": {"name": 1, "opt": {}}, "2": {"name": "A &amp; B", "opt": {"scrType": "8prmp"}}, "3": {"name": 3, "opt": {"scrType": "8prap"}}}"#},
        });
        let expected = [
            "csTimer A & B 4120 false 1 2 3/0 5 6/4 7 8",
            "csTimer A & B 7000 false 1 2 3/4 5 6/7 0 8",
            "csTimer 3 700 true 1 2 3/4 0 6/7 5 8",
        ];
        assert_eq!(facts(&export.to_string()), (expected.map(String::from).into(), 2));
    }

    #[test]
    fn a_time_with_an_impossible_date_has_none() {
        let export = serde_json::json!({
            "session1": [[[0, 900], "L", "", -90_000_000_000_i64], [[0, 900], "L", "", i64::MAX], [[0, 900], "L", "", 1_700_000_000]],
            "properties": {"sessionData": {"1": {"scr": "8prp"}}},
        });
        let Times { records, .. } = read(&export.to_string()).unwrap();
        assert!(records.iter().map(Record::is_dated).eq([false, false, true]));
    }

    #[test]
    fn one_sessions_csv_is_read_and_its_scrambles_tell_the_puzzle() {
        let header = "No.;Time;Comment;Scramble;Date;P.1\r\n";
        let rows = "1;1:02.34;\"a;b\";R3;2026-05-01 12:00:00;1:02.34\r\n2;DNF(3.50);;R;2026-05-01 12:01:00;3.50\r\n";
        let expected = [
            "csTimer 62340 false 1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15",
            "csTimer 3500 true 1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15",
        ];
        assert_eq!(facts(&format!("{header}{rows}")), (expected.map(String::from).into(), 0));
        assert_eq!(
            facts(&format!("{header}1;9.10;;R U' F2;2026-05-01 12:00:00\n")),
            (Vec::new(), 1)
        );
        assert!(
            ["", "{}", "{\"session1\": [", "name,time"]
                .into_iter()
                .all(|text| read(text).is_none())
        );
    }
}
