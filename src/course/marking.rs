//! A class's answers, each with its verdict.

use csv::StringRecord;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::{Board, Moves};
use slidesaw_solver::textbook::{Mover, flag};

use super::answers;
use super::keys::{self, Key};
use crate::spreadsheet::{self, as_text};

/// Of the table that a set comes with. Without a heading, a file has them in this order.
pub(crate) const COLUMNS: [&str; 4] = ["student", "exercise", "moves", "expansions"];
/// What else their headings may have in them.
const HEADINGS: [&[&str]; 4] = [
    &["student", "name", "nom", "schüler", "élève", "alumn", "estudiante", "mail"],
    &["exercise", "problem", "aufgabe", "exercice", "ejercicio"],
    &["moves", "solution", "path", "answer", "züge", "lösung", "coups", "movimientos"],
    &["expan", "nodes", "knoten", "nœuds", "nodos"],
];
/// A longer answer is not read.
const MOST_BYTES: usize = 20_000;
pub(crate) const MOST_ANSWERS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum MarkingError {
    #[error("these are not the keys of a set of exercises, which come with it as keys.csv")]
    NotKeys,
    #[error("no answers were found: the columns are student, exercise, moves and expansions")]
    NoAnswers,
    #[error("a file has up to 100,000 answers")]
    TooMany,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub student: String,
    /// As the student gave it.
    pub exercise: String,
    pub path: Walk,
    pub expansions: Expansions,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Walk {
    /// `misnamed` is whose moves they are, if the exercise asked for the other's.
    Solves {
        length: usize,
        is_shortest: bool,
        misnamed: Option<Mover>,
    },
    EndsElsewhere,
    /// This move, counted from 1, has no tile to slide.
    Illegal(usize),
    Unreadable,
    Blank,
    NoSuchExercise,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Expansions {
    Agree,
    /// At this one, counted from 1, where the key has this board or has ended.
    Depart(usize, Option<Board>),
    Unreadable,
    Blank,
}

/// Where each of [`COLUMNS`] is.
struct Columns {
    student: Vec<usize>,
    exercise: usize,
    moves: usize,
    /// They may go on in the cells beside, as far as those have no other heading.
    expansions: std::ops::Range<usize>,
}

pub(crate) fn mark(keys: &str, answers: &str) -> Result<Vec<Verdict>, MarkingError> {
    let keys = keys::read(keys).ok_or(MarkingError::NotKeys)?;
    let rows = || spreadsheet::rows(answers).map(|(_, row)| row);
    let headed = (1..10).zip(rows()).find_map(|(count, row)| Some((count, Columns::of(&row)?)));
    let plain = Columns { student: vec![0], exercise: 1, moves: 2, expansions: 3..usize::MAX };
    let (above, columns) = headed.unwrap_or((0, plain));
    let verdict = |row: StringRecord| {
        let [student, exercise, moves, expansions] = columns.fields(&row);
        let number = exercise.split(|it: char| !it.is_ascii_digit()).find(|it| !it.is_empty());
        let key = number.and_then(|number| keys.get(&number.parse().ok()?));
        // The rows of the table that nobody has filled in.
        [&student, &moves, &expansions].iter().any(|it| !it.is_empty()).then(|| Verdict {
            path: key.map_or(Walk::NoSuchExercise, |key| key.judge_path(&moves)),
            expansions: key.map_or(Expansions::Blank, |key| key.judge_expansions(&expansions)),
            student,
            exercise,
        })
    };
    let verdicts: Vec<_> = rows().skip(above).filter_map(verdict).take(MOST_ANSWERS + 1).collect();
    match verdicts.iter().any(|it| it.path != Walk::NoSuchExercise) {
        _ if verdicts.len() > MOST_ANSWERS => Err(MarkingError::TooMany),
        true => Ok(verdicts),
        false => Err(MarkingError::NoAnswers),
    }
}

impl Columns {
    fn of(row: &StringRecord) -> Option<Self> {
        let headings: Vec<_> = row.iter().map(str::to_lowercase).collect();
        let has = |kind: usize, heading: &str| HEADINGS[kind].iter().any(|it| heading.contains(it));
        // The shortest, so that "Moves" goes before "Number of moves".
        let find = |kind| {
            let found = (0..headings.len()).filter(|&at| has(kind, &headings[at]));
            found.min_by_key(|&at| headings[at].len())
        };
        let (exercise, moves) = (find(1)?, find(2)?);
        let first = find(3).unwrap_or(usize::MAX);
        let is_other = |&at: &usize| !headings[at].is_empty() && !has(3, &headings[at]);
        let is_name =
            |&at: &usize| has(0, &headings[at]) && (1..4).all(|it| !has(it, &headings[at]));
        (exercise != moves).then(|| Self {
            student: (0..headings.len()).filter(is_name).take(4).collect(),
            exercise,
            moves,
            expansions: first..(first..headings.len()).find(is_other).unwrap_or(usize::MAX),
        })
    }

    fn fields(&self, row: &StringRecord) -> [String; 4] {
        let mut fields: Vec<_> = row.iter().map(String::from).collect();
        // Without quotes, L,U,L has run into the cells beside.
        let is_move =
            |it: &&String| it.len() <= 5 && answers::moves(it).is_ok_and(|it| it.len() == 1);
        let count = fields.iter().skip(self.moves).take_while(is_move).count();
        if count > 1 {
            let moves = fields[self.moves..][..count].concat();
            fields.splice(self.moves..self.moves + count, [moves]);
        }
        let joined = |columns: &mut dyn Iterator<Item = usize>| {
            let cells: Vec<_> =
                columns.map_while(|at| fields.get(at).map(String::as_str)).collect();
            cells.join(" ").trim().into()
        };
        [
            joined(&mut self.student.iter().copied()),
            joined(&mut (self.exercise..=self.exercise)),
            joined(&mut (self.moves..=self.moves)),
            joined(&mut self.expansions.clone()),
        ]
    }
}

impl Key {
    fn judge_path(&self, text: &str) -> Walk {
        let moves = (text.len() <= MOST_BYTES).then(|| answers::moves(text).ok()).flatten();
        let Some(moves) = moves else { return Walk::Unreadable };
        let solves = |misnamed| Walk::Solves {
            length: moves.len(),
            is_shortest: moves.len() == self.shortest,
            misnamed,
        };
        match [self.mover, self.mover.other()].map(|mover| self.walk(&mover.name(&moves))) {
            _ if moves.is_empty() => Walk::Blank,
            [None, _] => solves(None),
            [_, None] => solves(Some(self.mover.other())),
            [Some(fault), _] => fault,
        }
    }

    /// What keeps the tiles' moves from solving it.
    fn walk(&self, moves: &Moves) -> Option<Walk> {
        let mut board = self.start.clone();
        board.walk(moves).map(Walk::Illegal).or((board != self.goal).then_some(Walk::EndsElsewhere))
    }

    /// Courses differ in whether they list the start and the goal, so either may be left out.
    fn judge_expansions(&self, text: &str) -> Expansions {
        let Some(mut given) = answers::positions(text, self.start.size()) else {
            return Expansions::Unreadable;
        };
        match given.first() {
            None if text.is_empty() => return Expansions::Blank,
            None => return Expansions::Unreadable,
            Some(first) if *first != self.start => given.insert(0, self.start.clone()),
            Some(_) => {}
        }
        let needed = given.len().max(self.expanded.len() - 1);
        match (0..needed).find(|&at| given.get(at) != self.expanded.get(at)) {
            Some(at) => Expansions::Depart(at + 1, self.expanded.get(at).cloned()),
            None => Expansions::Agree,
        }
    }
}

/// Alike in every language.
pub(crate) fn to_csv(verdicts: &[Verdict]) -> String {
    let row = |Verdict { student, exercise, path, expansions }: &Verdict| {
        let (length, is_shortest) = match *path {
            Walk::Solves { length, is_shortest, .. } => (length.to_string(), is_shortest),
            _ => (String::new(), false),
        };
        let of_path = match path {
            Walk::Solves { misnamed: None, .. } => String::new(),
            Walk::Solves { misnamed: Some(it), .. } => format!("the moves name the {}", flag(*it)),
            Walk::EndsElsewhere => "the moves end elsewhere".into(),
            Walk::Illegal(number) => format!("move {number} has no tile to slide"),
            Walk::Unreadable => "the moves cannot be read".into(),
            Walk::Blank => "no moves".into(),
            Walk::NoSuchExercise => "no such exercise".into(),
        };
        let [agreement, at, expected] = match expansions {
            Expansions::Agree => ["agree".into(), String::new(), String::new()],
            Expansions::Depart(at, board) => {
                ["depart".into(), at.to_string(), board.iter().map(Board::to_string).collect()]
            }
            Expansions::Unreadable => ["unreadable".into(), String::new(), String::new()],
            Expansions::Blank => Default::default(),
        };
        let [solves, shortest] = [!length.is_empty(), is_shortest].map(|it| it.to_string());
        [
            as_text(student),
            as_text(exercise),
            solves,
            shortest,
            length,
            agreement,
            at,
            expected,
            of_path,
        ]
    };
    let header = [
        "student",
        "exercise",
        "solves",
        "shortest",
        "length",
        "expansions",
        "departs_at",
        "expected",
        "note",
    ];
    spreadsheet::table(header, verdicts.iter().map(row))
}
