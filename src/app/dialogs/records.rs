//! The Records dialog.

use std::collections::BTreeSet;
use std::rc::Rc;

use slint::{
    ComponentHandle, ModelExt, ModelRc, SharedString, StandardListViewItem, ToSharedString,
    VecModel,
};

use super::Reaction;
use crate::app::command::Command;
use crate::app::context::Context;
use crate::app::models::{Choices, Row, Rows, forward, model, series};
use crate::app::ui::{self, Phrase, Popup};
use crate::app::words::{self, Words};
use crate::game::sliding::Walk;
use crate::game::{Category, Help, Kind, Listed, Played, Standing};
use crate::jobs::Job;
use crate::sliding::puzzle::Origin;
use crate::store::{Listing, Unusable};

/// The plot shows this many of the latest times.
const PLOTTED: usize = 100;

pub(in crate::app) enum Input {
    ChooseCategory(Row),
    Replay(Row),
}

pub(super) struct Records {
    /// Of the game on show. Elsewhere, all records are listed.
    kind: Option<Kind>,
    reading: Job<Listing>,
    /// Oldest first.
    games: Vec<Listed>,
    categories: Choices<Category>,
    remark: SharedString,
    page: Option<Page>,
}

/// What is shown of one category.
struct Page {
    category: Category,
    /// Latest first.
    games: Vec<Listed>,
    rows: ModelRc<ModelRc<StandardListViewItem>>,
    bests: ui::Bests,
    times: ui::Series,
}

impl Records {
    pub(super) fn new(context: &Context) -> Self {
        Self {
            kind: context.settings.view.kind(),
            reading: context.workers.store.records(),
            games: Vec::new(),
            categories: Choices::new([], |_| SharedString::new()),
            remark: context.words.say(Phrase::ReadingRecords),
            page: None,
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Records>(), send, {
            on_choose_category(row) => Input::ChooseCategory(Row(row));
            on_replay(row) => Input::Replay(Row(row));
        });
    }

    pub(super) fn handle(&mut self, input: Input, words: &Words) -> Reaction {
        match input {
            Input::ChooseCategory(row) => {
                self.page = self
                    .categories
                    .get(row)
                    .map(|category| Page::new(category, &self.games, words));
                Reaction::Stay
            }
            Input::Replay(row) => {
                self.walk(row).map(Command::ReplayRecord).map_or(Reaction::Stay, Reaction::Run)
            }
        }
    }

    /// Opens on the kind of puzzle that was finished last.
    pub(super) fn update(&mut self, words: &Words) {
        let Some(Listing { mut games, trouble, unusable_lines }) = self.reading.take() else {
            return;
        };
        games.retain(|game| self.kind.is_none_or(|kind| game.record.category().kind() == kind));
        let categories: BTreeSet<_> = games.iter().map(|game| game.record.category()).collect();
        self.categories = Choices::new(categories, |category| match category {
            Category::Sliding(size) => words::dimensions(size),
            Category::Jigsaw { pieces, rotation: true } => {
                words.fill(Phrase::PiecesTurned, &[&pieces])
            }
            Category::Jigsaw { pieces, rotation: false } => words.fill(Phrase::Pieces, &[&pieces]),
        });
        self.remark = match trouble {
            Some(Unusable::Unreadable(cause)) => {
                words.fill(Phrase::RecordsUnreadable, &[&words.cause(cause)])
            }
            _ if unusable_lines > 0 => words.fill(Phrase::RecordsLeftOut, &[&unusable_lines]),
            _ if games.is_empty() && self.kind == Some(Kind::Jigsaw) => {
                words.say(Phrase::NoJigsaws)
            }
            _ if games.is_empty() => words.say(Phrase::NoRecords),
            _ => SharedString::new(),
        };
        self.page = games.last().map(|latest| Page::new(latest.record.category(), &games, words));
        self.games = games;
    }

    pub(super) fn present(&self, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::Records>();
        dialog.set_remark(self.remark.clone());
        dialog.set_categories(
            self.page.as_ref().map(|page| self.categories.show(page.category)).unwrap_or_default(),
        );
        if let Some(page) = &self.page {
            dialog.set_is_sliding(page.category.kind() == Kind::Sliding);
            dialog.set_bests(page.bests.clone());
            dialog.set_times(page.times.clone());
            dialog.set_games(page.rows.clone());
        }
        Popup::Records
    }

    /// `None` also if the stored moves do not fit their board.
    fn walk(&self, row: Row) -> Option<Walk> {
        let (puzzle, moves) = self.page.as_ref()?.games.get(row.index()?)?.record.solve()?;
        puzzle.start.clone().apply(moves).ok()?;
        Some(Walk::new(puzzle.clone(), moves.clone()))
    }
}

impl Page {
    fn new(category: Category, all: &[Listed], words: &Words) -> Self {
        let standing = Standing::of(all, category);
        let times: Vec<_> = standing.times().collect();
        let games: Vec<_> =
            all.iter().rev().filter(|game| game.record.category() == category).cloned().collect();
        let words = words.clone();
        Self {
            category,
            // Rows are worded only as they come into sight.
            rows: ModelRc::new(
                Rc::new(VecModel::from(games.clone())).map(move |game| row(&game, &words)),
            ),
            games,
            bests: ui::Bests {
                time: or_dash(standing.best_time().map(words::time)),
                of_five: or_dash(standing.average_of(5).map(words::time)),
                of_twelve: or_dash(standing.average_of(12).map(words::time)),
                moves: or_dash(standing.fewest_moves()),
                against_par: or_dash(standing.best_against_par().map(|over| format!("+{over}"))),
                per_second: or_dash(
                    standing.best_moves_per_second().map(|rate| format!("{rate:.2}")),
                ),
            },
            times: series(
                &times[times.len().saturating_sub(PLOTTED)..],
                words::time,
                &Rows::default(),
            ),
        }
    }
}

fn row(game: &Listed, words: &Words) -> ModelRc<StandardListViewItem> {
    let record = &game.record;
    let finished =
        words::local(record.finished).map(|time| time.strftime("%Y-%m-%d %H:%M").to_string());
    let mut cells = vec![or_dash(finished), words::time(record.milliseconds)];
    if record.category().kind() == Kind::Sliding {
        let rate = record.moves_per_second().map(|rate| format!("{rate:.2}"));
        cells.extend([or_dash(record.moves()), or_dash(record.par()), or_dash(rate)]);
    }
    let is_sorted = matches!(record.played, Played::Jigsaw { sorted: true, .. });
    let notes = note(game, words).into_iter().chain(is_sorted.then(|| words.say(Phrase::Sorted)));
    cells.push(
        notes
            .reduce(|first, second| words.fill(Phrase::Notes, &[&first, &second]))
            .unwrap_or_default(),
    );
    model(cells.into_iter().map(StandardListViewItem::from))
}

fn note(Listed { record, is_repeat }: &Listed, words: &Words) -> Option<SharedString> {
    Some(match (record.help, record.origin()) {
        (Help::AutoSolve, _) => words.say(Phrase::ByComputer),
        (Help::Hints, _) => words.say(Phrase::WithHints),
        (Help::None, Some(Origin::Entered | Origin::Classic(_))) => words.say(Phrase::SetPosition),
        (Help::None, _) if *is_repeat => words.say(Phrase::PlayedBefore),
        (Help::None, _) => words.fill(Phrase::Daily, &[&words::date(record.daily()?)]),
    })
}

fn or_dash(value: Option<impl ToSharedString>) -> SharedString {
    value.map_or("–".into(), |value| value.to_shared_string())
}
