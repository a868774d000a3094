//! The view of the records.

mod columns;
mod csv;
mod page;
mod progress;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use columns::Sorting;
use page::Page;
use rustc_hash::FxHashSet;
use slint::{ComponentHandle, SharedString};

use super::command::Command;
use super::command::Export;
use super::connecting::forward;
use super::context::Context;
use super::models::{Choices, Row, model};
use super::records_cache::RecordsCache;
use super::replays;
use super::ui::{self, Phrase, RecordsAction, SolveAction, Step};
use super::words::Words;
use crate::game::Status;
use crate::game::{Category, Kind, ListedRecord, Record, RecordId, Session, Standing};
use crate::store::settings::View;
use crate::store::{Listing, Unusable};

/// Page Up and Page Down go so many rows.
const PAGE: usize = 10;

pub(super) enum Input {
    ChooseCategory(Row),
    ChooseSession(Row),
    Sort(Row),
    Choose(Row),
    Step(Step),
    Act(RecordsAction),
    UseSolve(SolveAction),
}

pub(super) struct RecordsView {
    /// The view that this was opened from. Only its kind of game is listed, if it has one.
    origin: View,
    /// What to show, if it has games.
    wanted: Option<Category>,
    sorting: Sorting,
    /// The cache's edition that the page was made from. `None` if it must be made again.
    edition: Option<u64>,
    categories: Choices<Category>,
    /// Those of the category, the latest first, and the one to list alone.
    sessions: Vec<Session>,
    session: Option<Session>,
    session_choices: ui::Choices,
    remark: SharedString,
    page: Option<Page>,
    cursor: usize,
    /// The game to put the cursor on, once it is listed.
    followed: Option<RecordId>,
    /// The last is the next that Undo restores.
    deleted: Vec<(RecordId, Category)>,
}

impl RecordsView {
    pub(super) fn new() -> Self {
        Self {
            origin: View::Sliding,
            wanted: None,
            sorting: Sorting::LATEST_FIRST,
            edition: None,
            categories: Choices::new([], |_| SharedString::new()),
            sessions: Vec::new(),
            session: None,
            session_choices: ui::Choices::default(),
            remark: SharedString::new(),
            page: None,
            cursor: 0,
            followed: None,
            deleted: Vec::new(),
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Records>(), send, {
            on_choose_category(row) => Input::ChooseCategory(Row(row));
            on_choose_session(row) => Input::ChooseSession(Row(row));
            on_sort(column) => Input::Sort(Row(column));
            on_choose(row) => Input::Choose(Row(row));
            on_step(step) => Input::Step(step);
            on_act(action) => Input::Act(action);
            on_use_solve(action) => Input::UseSolve(action);
        });
    }

    /// `category` is that of the game in the view of `origin`.
    pub(super) fn enter(&mut self, origin: View, category: Option<Category>) {
        self.origin = origin;
        self.turn_to(category.or(self.wanted));
    }

    pub(super) fn handle(&mut self, input: Input, cache: &mut RecordsCache, context: &mut Context) {
        let last = self.page.as_ref().map_or(0, |page| page.games.len().saturating_sub(1));
        match input {
            Input::ChooseCategory(row) => self.turn_to(self.categories.get(row)),
            Input::ChooseSession(row) => {
                self.session =
                    row.index().and_then(|row| self.sessions.get(row.checked_sub(1)?)).cloned();
                (self.cursor, self.edition) = (0, None);
            }
            Input::Sort(column) => {
                if let Some(&column) = self
                    .page
                    .as_ref()
                    .zip(column.index())
                    .and_then(|(page, index)| page.columns.get(index))
                {
                    self.sorting = self.sorting.after_click(column);
                    self.cursor = 0;
                    self.edition = None;
                }
            }
            Input::Choose(row) => self.cursor = row.index().unwrap_or(0).min(last),
            Input::Step(step) => {
                self.cursor = last.min(match step {
                    Step::Up | Step::Left => self.cursor.saturating_sub(1),
                    Step::Down | Step::Right => self.cursor + 1,
                    Step::PageUp => self.cursor.saturating_sub(PAGE),
                    Step::PageDown => self.cursor + PAGE,
                    Step::First => 0,
                    Step::Last => last,
                });
            }
            Input::Act(RecordsAction::Back) => context.request(Command::Show(self.origin)),
            Input::Act(RecordsAction::Delete) => self.delete(cache, context),
            Input::Act(RecordsAction::Export) => {
                context.commands.extend(self.export().map(Command::Export))
            }
            Input::UseSolve(action) => self.use_solve(action, context),
        }
    }

    pub(super) fn use_solve(&self, action: SolveAction, context: &mut Context) {
        replays::act_on_records(self.chosen().map(|game| &*game.record), action, context);
    }

    /// Of those that are listed, the latest first.
    pub(super) fn finished_games(
        &self,
        cache: &RecordsCache,
    ) -> Option<(Category, Vec<Arc<Record>>)> {
        let category = self.page.as_ref()?.category;
        let standing = Standing::of(cache.games(), category);
        let is_listed = |record: &&Arc<Record>| {
            self.session.is_none() || record.session() == self.session.as_ref()
        };
        Some((category, standing.finished().rev().filter(is_listed).cloned().collect()))
    }

    /// Takes back the last deletion.
    pub(super) fn undo(&mut self, cache: &mut RecordsCache, context: &Context) {
        if let Some((record, category)) = self.deleted.pop() {
            context.workers.store.set_listed(record, true);
            cache.outdate();
            self.wanted = Some(category);
            self.followed = Some(record);
        }
    }

    pub(super) fn reword(&mut self) {
        self.edition = None;
    }

    pub(super) fn status(&self) -> Status {
        Status { can_undo: !self.deleted.is_empty(), ..Status::default() }
    }

    pub(super) fn update(
        &mut self,
        cache: &RecordsCache,
        Context { words, settings, .. }: &Context,
    ) {
        let has_metric = self.page.as_ref().is_none_or(|page| page.metric == settings.metric);
        if self.edition.replace(cache.edition()) == Some(cache.edition()) && has_metric {
            return;
        }
        let kind = self.origin.kind();
        let all = cache.games().iter().map(|game| game.record.category());
        let mut listed = all.filter(|category| kind.is_none_or(|kind| category.kind() == kind));
        let categories: BTreeSet<_> = listed.clone().collect();
        let category =
            self.wanted.filter(|wanted| categories.contains(wanted)).or(listed.next_back());
        self.remark = match cache.listing() {
            None => words.say(Phrase::ReadingRecords),
            Some(&Listing { trouble: Some(Unusable::Unreadable(cause)), .. }) => {
                words.fill(Phrase::RecordsUnreadable, &[&words.cause(cause)])
            }
            Some(Listing { unusable_lines: lines @ 1.., .. }) => {
                words.counted(Phrase::RecordsLeftOut, *lines, &[])
            }
            Some(_) if category.is_some() => SharedString::new(),
            Some(_) if kind == Some(Kind::Jigsaw) => words.say(Phrase::NoJigsaws),
            Some(_) => words.say(Phrase::NoRecords),
        };
        self.categories = Choices::new(categories, |category| words.category(category));
        self.list_sessions(category, cache.games(), words);
        self.page = category.map(|category| {
            Page::new(
                category,
                self.session.as_ref(),
                cache.games(),
                self.sorting,
                settings.metric,
                words,
            )
        });
        let games = self.page.as_ref().map_or(&[][..], |page| &page.games);
        let found = self
            .followed
            .take()
            .and_then(|id| games.iter().position(|game| game.record.id() == id));
        self.cursor = found.unwrap_or(self.cursor).min(games.len().saturating_sub(1));
    }

    pub(super) fn present(&self, words: &Words, window: &ui::MainWindow) {
        let view = window.global::<ui::Records>();
        let page = self.page.as_ref();
        view.set_remark(self.remark.clone());
        view.set_categories(
            page.map(|page| self.categories.show(page.category)).unwrap_or_default(),
        );
        view.set_sessions(self.session_choices.clone());
        let (title, progress) = page.and_then(|page| page.progress.clone()).unwrap_or_default();
        view.set_progress_title(title);
        view.set_progress(progress);
        view.set_is_sliding(page.is_some_and(|page| page.category.kind() == Kind::Sliding));
        view.set_bests(page.map(|page| page.bests.clone()).unwrap_or_default());
        view.set_times(page.map(|page| page.times.clone()).unwrap_or_default());
        view.set_columns(page.map(|page| page.headings.clone()).unwrap_or_default());
        view.set_games(page.map(|page| page.rows.clone()).unwrap_or_default());
        view.set_cursor(self.cursor as i32);
        view.set_chosen(
            page.zip(self.chosen())
                .map(|(page, game)| page.describe(game, words))
                .unwrap_or_default(),
        );
    }

    fn list_sessions(&mut self, category: Option<Category>, games: &[ListedRecord], words: &Words) {
        let records =
            games.iter().map(|game| &game.record).filter(|it| Some(it.category()) == category);
        let sessions: FxHashSet<_> = records.filter_map(|record| record.session()).collect();
        self.sessions = sessions.into_iter().cloned().collect();
        self.sessions.sort_by_key(|session| (Reverse(session.began), session.name.clone()));
        let chosen =
            self.sessions.iter().position(|session| Some(session) == self.session.as_ref());
        self.session.take_if(|_| chosen.is_none());
        let all = self.sessions.first().map(|_| words.say(Phrase::AllSessions));
        let titles =
            all.into_iter().chain(self.sessions.iter().map(|session| words.dated_session(session)));
        self.session_choices =
            ui::Choices { titles: model(titles), chosen: chosen.map_or(0, |it| it as i32 + 1) };
    }

    fn turn_to(&mut self, category: Option<Category>) {
        if std::mem::replace(&mut self.wanted, category) != category {
            self.cursor = 0;
        }
        self.edition = None;
    }

    pub(super) fn chosen(&self) -> Option<&ListedRecord> {
        self.page.as_ref()?.games.get(self.cursor)
    }

    fn delete(&mut self, cache: &mut RecordsCache, context: &mut Context) {
        let Some(record) = self.chosen().map(|game| game.record.clone()) else { return };
        context.workers.store.set_listed(record.id(), false);
        cache.remove(record.id());
        self.deleted.push((record.id(), record.category()));
        let time = context.words.result(&record);
        context.offer_undo(
            context.words.fill(Phrase::RecordDeleted, &[&time]),
            Command::RestoreRecord,
        );
    }

    fn export(&self) -> Option<Export> {
        let Page { category, games, .. } = self.page.as_ref()?;
        let games = games.clone();
        let name = match category {
            Category::Sliding(size) => format!("slidesaw-{size}.csv"),
            Category::Speed { size, mode, .. } => format!("slidesaw-{size}-{mode}.csv"),
            Category::Jigsaw { pieces, .. } => format!("slidesaw-{pieces}-pieces.csv"),
        };
        Some(Export::new(name, csv::Table(games)))
    }
}
