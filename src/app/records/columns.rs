//! What is told of each record: in the table, and in CSV.

use std::cmp::Ordering;

use slint::SharedString;

use crate::app::ledger;
use crate::app::ui::{self, Phrase};
use crate::app::words::{self, Words, or_dash};
use crate::game::{Help, Kind, Listed, Played, Record};
use crate::sliding::Metric;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Finished,
    Time,
    Moves,
    Par,
    Rate,
    Note,
}

#[derive(Clone, Copy)]
pub(super) struct Sorting {
    column: Column,
    is_rising: bool,
}

impl Column {
    pub(super) fn of(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Sliding => {
                &[Self::Finished, Self::Time, Self::Moves, Self::Par, Self::Rate, Self::Note]
            }
            Kind::Jigsaw => &[Self::Finished, Self::Time, Self::Note],
        }
    }

    pub(super) fn heading(self, sorting: Sorting, words: &Words) -> ui::Column {
        let (title, width) = match self {
            Self::Finished => (Phrase::ColumnFinished, 10.5),
            Self::Time => (Phrase::ColumnTime, 6.5),
            Self::Moves => (Phrase::ColumnMoves, 5.5),
            Self::Par => (Phrase::ColumnPar, 4.0),
            Self::Rate => (Phrase::ColumnRate, 6.0),
            Self::Note => (Phrase::ColumnNote, 0.0),
        };
        let order = match sorting {
            Sorting { column, .. } if column != self => ui::Order::None,
            Sorting { is_rising: true, .. } => ui::Order::Rising,
            Sorting { is_rising: false, .. } => ui::Order::Falling,
        };
        ui::Column { title: words.say(title), width, order }
    }

    pub(super) fn cell(self, game: &Listed, metric: Metric, words: &Words) -> SharedString {
        let record = &game.record;
        match self {
            Self::Finished => or_dash(
                words::local(record.finished)
                    .map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()),
            ),
            Self::Time => words::result_time(record.milliseconds, record.category().kind()),
            Self::Moves => or_dash(record.moves(metric)),
            Self::Par => or_dash(record.par(metric)),
            Self::Rate => words::rate(record),
            Self::Note => ledger::note(game, words),
        }
    }
}

impl Sorting {
    pub(super) const LATEST_FIRST: Self = Self { column: Column::Finished, is_rising: false };

    /// The first click on a column puts the latest or the best first.
    pub(super) fn after_click(self, column: Column) -> Self {
        let is_rising = if column == self.column {
            !self.is_rising
        } else {
            !matches!(column, Column::Finished | Column::Rate)
        };
        Self { column, is_rising }
    }

    pub(super) fn compare(self, a: &Listed, b: &Listed, metric: Metric) -> Ordering {
        let key = |Listed { record, .. }: &Listed| match self.column {
            Column::Finished => Some(record.finished.0 as f64),
            Column::Time => Some(record.milliseconds as f64),
            Column::Moves => record.moves(metric).map(|moves| moves as f64),
            Column::Par => record.par(metric).map(|par| par as f64),
            Column::Rate => record.moves_per_second(),
            Column::Note => None,
        };
        let order = match (key(a), key(b)) {
            (Some(a), Some(b)) => a.total_cmp(&b),
            (None, None) => (!a.counts(), a.record.help).cmp(&(!b.counts(), b.record.help)),
            // A dash comes last either way.
            (a, b) => return a.is_none().cmp(&b.is_none()),
        };
        if self.is_rising { order } else { order.reverse() }
    }
}

/// Of games of one kind. No field can hold a comma or a quote.
pub(super) fn csv(games: &[Listed]) -> String {
    let header = match games.first().map(|game| game.record.category().kind()) {
        Some(Kind::Jigsaw) => "finished,seconds,counts,help,pieces,rotation,sorted\n",
        Some(Kind::Sliding) | None => {
            "finished,seconds,counts,help,size,moves,par,moves_per_second,scramble,solution\n"
        }
    };
    let line = |game: &Listed| {
        let Record { finished, milliseconds, help, played, .. } = &*game.record;
        let finished =
            words::local(*finished).map(|time| time.strftime("%Y-%m-%d %H:%M:%S").to_string());
        let help = match help {
            Help::None => "none",
            Help::Hints => "hints",
            Help::AutoSolve => "auto-solve",
        };
        let own = match played {
            Played::Sliding { puzzle, moves, par, .. } => {
                let par = par.map(|par| par.to_string()).unwrap_or_default();
                let rate = game
                    .record
                    .moves_per_second()
                    .map(|rate| format!("{rate:.3}"))
                    .unwrap_or_default();
                format!("{},{},{par},{rate},{},{moves}", puzzle.size(), moves.len(), puzzle.start)
            }
            Played::Jigsaw { pieces, rotation, sorted, .. } => {
                format!("{pieces},{rotation},{sorted}")
            }
        };
        format!(
            "{},{}.{:03},{},{help},{own}\n",
            finished.unwrap_or_default(),
            milliseconds / 1000,
            milliseconds % 1000,
            game.counts()
        )
    };
    header.to_owned() + &games.iter().map(line).collect::<String>()
}
