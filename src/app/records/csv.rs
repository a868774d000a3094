//! The records for other programs, alike in every language.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::phase::Phase;
use slidesaw_rules::sliding::replay::seconds;
use slidesaw_solver::splits::Method;

use crate::dates;
use crate::game::analysis::{self, PhaseMeans, SplitSolve};
use crate::game::{Category, ListedRecord, Played, Record};
use crate::requests::Document;
use crate::spreadsheet::as_text;
use crate::time::Timestamp;

const OF_ALL: &str = "finished,seconds,counts,help";
const OF_JIGSAWS: &str = "pieces,rotation,sorted";
const OF_SLIDING: &str = "size,moves,par,moves_per_second,scramble,solution";
const OF_RACES: &str = "dnf,session,session_began,mode,control,looked_seconds,method";
/// Each phase has these, after its name.
const OF_PHASES: [&str; 3] = ["seconds", "moves", "session_mean"];

/// Of games of one category.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Table(pub Vec<ListedRecord>);

impl Document for Table {
    fn write(self, output: &mut dyn Write) -> io::Result<()> {
        let games = &self.0;
        let mut rows: Vec<Vec<String>> = games.iter().map(usual_fields).collect();
        let names = match games.first().map(|game| game.record.category()) {
            Some(Category::Jigsaw { .. }) => format!("{OF_ALL},{OF_JIGSAWS}"),
            Some(Category::Sliding(_)) | None => format!("{OF_ALL},{OF_SLIDING}"),
            Some(Category::Speed { .. }) => {
                let phases = add_races(games, &mut rows)
                    .into_iter()
                    .map(|phase| phase.to_string().replace('-', "_"));
                let columns: String =
                    phases.flat_map(|phase| OF_PHASES.map(|it| format!(",{phase}_{it}"))).collect();
                format!("{OF_ALL},{OF_SLIDING},{OF_RACES}{columns}")
            }
        };
        let mut writer = csv::Writer::from_writer(output);
        writer.write_record(names.split(','))?;
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        writer.flush()
    }
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn local_time(time: Timestamp) -> String {
    or_empty(dates::local(time).map(|time| time.strftime("%Y-%m-%d %H:%M:%S").to_string()))
}

/// As the stored files have it.
fn name_of(value: impl Serialize) -> String {
    or_empty(serde_json::to_value(value).ok().as_ref().and_then(|name| name.as_str()))
}

fn usual_fields(game: &ListedRecord) -> Vec<String> {
    let record @ Record { finished, milliseconds, help, played, .. } = &*game.record;
    let mut fields = vec![
        local_time(*finished),
        seconds(*milliseconds),
        game.counts().to_string(),
        name_of(help),
    ];
    match played {
        Played::Sliding { puzzle, par, .. } => {
            let solves = record.attempt().map(|attempt| attempt.solves).unwrap_or_default();
            let (scrambles, solutions): (Vec<_>, Vec<_>) =
                solves.iter().map(|it| (it.puzzle.to_string(), it.moves.to_string())).unzip();
            fields.extend([
                puzzle.size().to_string(),
                or_empty(record.moves(Default::default())),
                or_empty(*par),
                or_empty(record.moves_per_second().map(|rate| format!("{rate:.3}"))),
                scrambles.join(";"),
                solutions.join(";"),
            ]);
        }
        Played::Jigsaw { pieces, rotation, sorted, .. } => {
            fields.extend([pieces.to_string(), rotation.to_string(), sorted.to_string()])
        }
    }
    fields
}

/// Adds the fields of races to the rows, and gives the phases that have columns.
fn add_races(games: &[ListedRecord], rows: &mut [Vec<String>]) -> Vec<Phase> {
    let solves: Vec<_> = games.iter().map(|game| SplitSolve::all_of(&game.record)).collect();
    let phases: Vec<_> =
        analysis::means(solves.iter().flatten()).iter().map(|(means, _)| means.phase).collect();
    let mut sessions = FxHashMap::<_, Vec<&SplitSolve>>::default();
    for (game, own) in games.iter().zip(&solves).filter(|(game, _)| game.counts()) {
        sessions.entry(game.record.session()).or_default().extend(own);
    }
    let sessions: FxHashMap<_, _> =
        sessions.into_iter().map(|(session, all)| (session, analysis::means(all))).collect();
    for ((game, solves), row) in games.iter().zip(&solves).zip(rows) {
        let Some(raced) = game.record.raced() else { continue };
        row.extend([
            raced.is_dnf.to_string(),
            as_text(&raced.session.name),
            or_empty(
                Some(raced.session.began).filter(|&it| it != Default::default()).map(local_time),
            ),
            raced.mode.to_string(),
            name_of(raced.steering),
            or_empty(raced.looked.map(seconds)),
            or_empty(analysis::usual_method(solves).filter(|&it| it != Method::Other).map(name_of)),
        ]);
        let (own, of_session) = (analysis::means(solves), sessions.get(&Some(&raced.session)));
        for &phase in &phases {
            let find = |all: &[(PhaseMeans, usize)]| {
                all.iter().map(|it| it.0).find(|it| it.phase == phase)
            };
            let time = |means: PhaseMeans| seconds(means.time.round() as u64);
            let moves = find(&own).map(|means| (means.moves * 100.0).round() / 100.0);
            row.extend([
                or_empty(find(&own).map(time)),
                or_empty(moves),
                or_empty(of_session.and_then(|all| find(all)).map(time)),
            ]);
        }
    }
    phases
}
