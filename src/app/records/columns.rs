//! What is told of each record in the table.

use std::cmp::Ordering;

use slidesaw_rules::sliding::Metric;
use slint::SharedString;

use crate::app::ui::{self, Phrase};
use crate::app::words::{Words, or_dash};
use crate::dates;
use crate::game::{Kind, ListedRecord};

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

    pub(super) fn cell(self, game: &ListedRecord, metric: Metric, words: &Words) -> SharedString {
        let record = &game.record;
        match self {
            Self::Finished => or_dash(
                dates::local(record.finished)
                    .map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()),
            ),
            Self::Time => words.result(record),
            Self::Moves => or_dash(record.moves(metric)),
            Self::Par => or_dash(record.par(metric)),
            Self::Rate => words.rate(record.moves_per_second()),
            Self::Note => words.note(game),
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

    pub(super) fn compare(self, a: &ListedRecord, b: &ListedRecord, metric: Metric) -> Ordering {
        let key = |ListedRecord { record, .. }: &ListedRecord| match self.column {
            Column::Finished => Some(record.finished.0 as f64),
            Column::Time | Column::Moves | Column::Rate if record.is_dnf() => None,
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
