//! The Records dialog.

use std::collections::BTreeSet;

use slint::{ModelRc, SharedString, StandardListViewItem, ToSharedString};

use crate::app::context::{Context, model};
use crate::app::state::App;
use crate::app::ui::{self, Phrase, Popup};
use crate::app::words;
use crate::progress::Help;
use crate::sliding::puzzle::Origin;
use crate::store::records::{Category, Played, Record, Standing};
use crate::store::settings::View;

/// The plot shows this many of the latest times.
const PLOTTED: usize = 100;

impl Context {
    /// Reads the records again, which picks up those that another window has set.
    pub(in crate::app) fn reload_records(&self) {
        let folders = self.store.folders.clone();
        let merge = |app: &mut App, mut read: Vec<Record>| {
            let mut records = app.context.records.borrow_mut();
            let known: BTreeSet<_> =
                records.iter().map(|record| (record.finished, record.id)).collect();
            read.retain(|record| !known.contains(&(record.finished, record.id)));
            records.extend(read);
            records.sort_by_key(|record| record.finished);
            drop(records);
            app.context.draw_records();
        };
        self.worker.run(move |_| folders.read_records(), merge).detach();
    }

    /// Opens on the kind of puzzle that was finished last.
    pub(in crate::app) fn open_records(&self) {
        let latest = self.records.borrow().last().map(Record::category);
        let index = self.categories().iter().position(|&category| Some(category) == latest);
        self.ui::<ui::Records>().set_category(index.unwrap_or(0) as i32);
        self.open(Popup::Records);
        self.draw_records();
        self.reload_records();
    }

    fn categories(&self) -> Vec<Category> {
        self.records
            .borrow()
            .iter()
            .map(Record::category)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    fn chosen_category(&self) -> Option<Category> {
        self.categories().get(self.ui::<ui::Records>().get_category() as usize).copied()
    }

    pub(in crate::app) fn draw_records(&self) {
        let Some(category) =
            self.chosen_category().filter(|_| self.shell().get_dialog() == Popup::Records)
        else {
            return;
        };
        let (dialog, records) = (self.ui::<ui::Records>(), self.records.borrow());
        dialog.set_categories(model(self.categories().into_iter().map(
            |category| match category {
                Category::Sliding(size) => words::dimensions(size),
                Category::Jigsaw { pieces, rotation } => {
                    self.say(
                        if rotation { Phrase::PiecesTurned } else { Phrase::Pieces },
                        &[&pieces],
                    )
                }
            },
        )));
        let standing = Standing::of(&records, category);
        dialog.set_is_sliding(matches!(category, Category::Sliding(_)));
        dialog.set_bests(ui::Bests {
            time: or_dash(standing.best_time().map(words::time)),
            of_five: or_dash(standing.average_of(5).map(words::time)),
            of_twelve: or_dash(standing.average_of(12).map(words::time)),
            moves: or_dash(standing.fewest_moves()),
            against_par: or_dash(standing.best_against_par().map(|over| format!("+{over}"))),
            per_second: or_dash(standing.best_moves_per_second().map(|rate| format!("{rate:.2}"))),
        });
        let times: Vec<_> = standing.times().collect();
        dialog.set_times(series(&times[times.len().saturating_sub(PLOTTED)..], words::time));
        dialog.set_games(model(
            records
                .iter()
                .rev()
                .filter(|record| record.category() == category)
                .map(|record| self.row(record)),
        ));
    }

    fn row(&self, record: &Record) -> ModelRc<StandardListViewItem> {
        let finished = jiff::Timestamp::from_millisecond(record.finished).ok();
        let note = match (record.help, record.origin()) {
            (Help::AutoSolve, _) => self.say(Phrase::ByComputer, &[]),
            (Help::Hints, _) => self.say(Phrase::WithHints, &[]),
            (_, Some(Origin::Entered | Origin::Classic(_))) => self.say(Phrase::SetPosition, &[]),
            (_, Some(&Origin::Daily(date))) => self.say(Phrase::Daily, &[&words::date(date)]),
            (_, Some(Origin::Shuffled) | None) => SharedString::new(),
        };
        let cells = [
            or_dash(finished.map(|time| {
                jiff::ZonedDateTime::new(time, jiff::tz::TimeZone::system())
                    .strftime("%Y-%m-%d %H:%M")
            })),
            words::time(record.milliseconds),
            or_dash(record.moves()),
            or_dash(record.par()),
            or_dash(record.moves_per_second().map(|rate| format!("{rate:.2}"))),
            note,
        ];
        model(cells.map(StandardListViewItem::from))
    }
}

impl App {
    pub(in crate::app) fn replay_record(&mut self, row: usize) {
        let category = self.context.chosen_category();
        let records = self.context.records.borrow();
        let chosen = records
            .iter()
            .rev()
            .filter(|record| Some(record.category()) == category)
            .nth(row)
            .cloned();
        drop(records);
        if let Some(Record { played: Played::Sliding { puzzle, moves, .. }, .. }) = chosen
            && puzzle.start.clone().apply(&moves).is_ok()
        {
            self.close_dialog();
            self.switch_to(View::Sliding);
            self.sliding.replay(puzzle, moves);
        }
    }
}

/// Values scaled to fill a plot, with its ends labelled.
pub(in crate::app) fn series(values: &[u64], label: fn(u64) -> SharedString) -> ui::Series {
    let (low, high) =
        (values.iter().copied().min().unwrap_or(0), values.iter().copied().max().unwrap_or(0));
    let scaled = values.iter().map(|value| (value - low) as f32 / (high - low).max(1) as f32);
    ui::Series { values: model(scaled), top: label(high), bottom: label(low) }
}

fn or_dash(value: Option<impl ToSharedString>) -> SharedString {
    value.map_or("–".into(), |value| value.to_shared_string())
}
