//! A set of exercises as files: a sheet and keys to print, and two tables for marking.

use std::io::{self, Write};

use html_escape::encode_text;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Board;
use slidesaw_solver::textbook::Estimator;
use slidesaw_solver::textbook::exercises::{Exercise, Plan};
use slidesaw_solver::textbook::trace::Trace;
use slidesaw_solver::{Limits, Solver};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::diagram::Inks;
use super::diagram::tree::{Labels, Tree};
use crate::course::{keys, marking};
use crate::requests::Document;
use crate::spreadsheet;

pub(crate) const FILES: [&str; 4] = ["sheet.html", "keys.html", keys::FILE, "answers.csv"];
const STYLE: &str = "body{font:12pt sans-serif;color:#000;background:#fff;max-width:48em;margin:auto}\
section{break-after:page;padding:1em 0}h1{font-size:1.3em}h2{font-size:1em}\
figure{display:inline-block;margin:0 1em .7em 0;break-inside:avoid;text-align:center}\
table{border-collapse:collapse;margin:auto}td{border:1px solid #777;width:1.6em;height:1.6em;padding:0}\
.line{border-bottom:1px solid #777;padding-top:1em}svg{max-width:100%;max-height:22cm;height:auto}";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Handout {
    pub plan: Plan,
    pub exercises: Vec<Exercise>,
    pub wording: Wording,
}

/// In the teacher's language.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Wording {
    pub title: String,
    /// The question, and the rules of the search.
    pub paragraphs: Vec<String>,
    /// For an exercise, the student's name, the start, the goal, the moves and the expansions.
    pub labels: [String; 6],
}

impl Handout {
    /// The texts of [`FILES`].
    pub(crate) fn texts(&self) -> [String; 4] {
        let row = |number: usize| ["", &number.to_string(), "", ""].map(String::from);
        [
            self.pages(|exercise| self.blanks(exercise)),
            self.pages(|exercise| self.key(exercise)),
            keys::write(&self.plan, &self.exercises),
            spreadsheet::table(marking::COLUMNS, (1..=self.exercises.len()).map(row)),
        ]
    }

    fn labels(&self) -> [String; 6] {
        self.wording.labels.each_ref().map(|label| encode_text(label).into())
    }

    /// A page for each exercise, which `rest` ends.
    fn pages(&self, rest: impl Fn(&Exercise) -> String) -> String {
        let (title, [name, _, start, goal, ..]) = (encode_text(&self.wording.title), self.labels());
        let paragraphs =
            self.wording.paragraphs.iter().map(|it| format!("<p>{}</p>", encode_text(it)));
        let paragraphs: String = paragraphs.collect();
        let page = |(number, exercise): (usize, &Exercise)| {
            let boards = figure(&exercise.start, &start) + &figure(&self.plan.goal, &goal);
            let rest = rest(exercise);
            format!(
                "<section><h1>{title} · {name} {number}</h1>{paragraphs}{boards}{rest}</section>\n"
            )
        };
        let pages: String = (1..).zip(&self.exercises).map(page).collect();
        format!(
            "<!doctype html>\n<meta charset=\"utf-8\"><title>{title}</title><style>{STYLE}</style>\n{pages}"
        )
    }

    /// There are a few more boards than are needed, so that their number gives nothing away.
    fn blanks(&self, exercise: &Exercise) -> String {
        let ([_, name, _, _, moves, expansions], size) = (self.labels(), exercise.start.size());
        let empty = |number: usize| grid(&vec![0; size.cells()], size.width(), &number.to_string());
        let boards: String =
            (1..=(exercise.expanded.len() + 1).next_multiple_of(6)).map(empty).collect();
        format!(
            "<p class=\"line\">{name}</p><p class=\"line\">{moves}</p><h2>{expansions}</h2>{boards}"
        )
    }

    fn key(&self, exercise: &Exercise) -> String {
        let (plan, [.., moves, expansions]) = (&self.plan, self.labels());
        let (estimator, limits) = (Estimator::new(&plan.formula, &plan.goal), Limits::shortest());
        let trace =
            Trace::of(&plan.search(&exercise.start, &estimator, &limits), &Solver::in_memory());
        let labels = Labels::of(plan.algorithm);
        let expanded = |turn: usize| {
            let node = trace.node(trace.expanded(turn)?);
            Some(figure(
                &node.state.unpack(trace.size),
                &format!("#{turn}<br>{}", labels.score(node)),
            ))
        };
        let boards: String = (1..).map_while(expanded).collect();
        let tree = |end| Tree::new(&trace, end, labels, Inks::default()).to_svg();
        let trees: String = trace.ends().map(tree).collect();
        let path = plan.conventions.mover.name(&exercise.moves);
        format!("<h2>{moves}</h2><p>{path}</p><h2>{expansions}</h2>{boards}<div>{trees}</div>")
    }
}

impl Document for Handout {
    fn write(self, output: &mut dyn Write) -> io::Result<()> {
        let mut archive = ZipWriter::new_stream(output);
        for (name, text) in FILES.into_iter().zip(self.texts()) {
            archive.start_file(name, SimpleFileOptions::default())?;
            archive.write_all(text.as_bytes())?;
        }
        Ok(archive.finish().map(drop)?)
    }
}

fn figure(board: &Board, caption: &str) -> String {
    grid(board.tiles(), board.size().width(), caption)
}

fn grid(tiles: &[u16], width: usize, caption: &str) -> String {
    let cell = |&tile: &u16| if tile == 0 { "<td>".into() } else { format!("<td>{tile}") };
    let row = |tiles: &[u16]| format!("<tr>{}", tiles.iter().map(cell).collect::<String>());
    let rows: String = tiles.chunks(width).map(row).collect();
    format!("<figure><table>{rows}</table><figcaption>{caption}</figcaption></figure>")
}
