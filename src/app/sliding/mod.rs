//! The sliding puzzle's view.

mod assist;
mod faces;
mod par;
mod tiles;
mod touch;

use std::rc::Rc;

use slint::Model;

use super::context::Context;
use super::dialogs::Celebration;
use super::playback::Playback;
use super::screen::{Report, Screen};
use super::ui::{self, Command, Phrase, Transport};
use super::words;
use crate::picture::Picture;
use crate::progress::Help;
use crate::sliding::game::Game;
use crate::sliding::puzzle::{Classic, Origin, Puzzle};
use crate::sliding::{Board, Size, Slide};
use crate::store::{Resumable, Saved, SavedSliding, default_picture};
use assist::{Hints, Show};
use tiles::Tiles;

pub(super) struct SlidingView {
    context: Rc<Context>,
    saved: Saved<SavedSliding>,
    pub is_unsaved: bool,
    tiles: Tiles,
    passing: Passing,
}

/// What belongs to the moment, and ends when another game starts.
#[derive(Default)]
struct Passing {
    show: Show,
    hints: Hints,
    drag: Option<touch::Drag>,
    celebration: Celebration,
    par: par::Par,
    /// Whether stopping the replay leads back to the win dialog, which offers the other one.
    returns_to_win: bool,
}

impl SlidingView {
    pub(super) fn resume(context: Rc<Context>) -> Self {
        let stored = context.store.folders.read_game();
        let is_unsaved = stored.is_none();
        let saved = stored.unwrap_or_else(|| {
            Saved::new(SavedSliding {
                game: Game::new(Puzzle::shuffled(Size::FIFTEEN, rand::random())),
                picture: default_picture(),
            })
        });
        Self {
            tiles: Tiles::new(&context),
            context,
            saved,
            is_unsaved,
            passing: Passing::default(),
        }
    }

    fn game(&self) -> &Game {
        &self.saved.current.game
    }

    fn game_mut(&mut self) -> &mut Game {
        self.is_unsaved = true;
        &mut self.saved.current.game
    }

    pub(super) fn picture(&self) -> &Picture {
        &self.saved.current.picture
    }

    /// The puzzle and position on show, which during a playback are not the game's.
    pub(super) fn shown(&self) -> (&Puzzle, &Board) {
        match &self.passing.show {
            Show::Solution { walk, .. } => (self.game().puzzle(), walk.board()),
            Show::Replay { walk, puzzle } => (puzzle, walk.board()),
            Show::Game | Show::Searching(_) => (self.game().puzzle(), self.game().board()),
        }
    }

    /// Starts a puzzle, on a new picture if one is given.
    pub(super) fn start(&mut self, puzzle: Puzzle, picture: Option<Picture>) {
        let is_entered = puzzle.origin == Origin::Entered;
        self.context.settings.borrow_mut().numbers_only &= picture.is_none();
        let picture = picture.unwrap_or_else(|| self.picture().clone());
        let mut game = Game::new(puzzle);
        game.progress.accept_help(self.help_had_with(&game.puzzle().start));
        self.replace(SavedSliding { game, picture });
        if is_entered {
            self.check_solvable();
        }
    }

    /// Help outlasts a game, because a daily or seeded board can be dealt again.
    fn help_had_with(&self, start: &Board) -> Help {
        let games = self.saved.previous.iter().chain([&self.saved.current]);
        let kept = games.map(|SavedSliding { game, .. }| (game.puzzle(), game.progress.help()));
        let records = self.context.records.borrow();
        let finished = records.iter().filter_map(|record| Some((record.puzzle()?, record.help)));
        let same = kept.chain(finished).filter(|(puzzle, _)| puzzle.start == *start);
        same.map(|(_, help)| help).max().unwrap_or_default()
    }

    pub(super) fn shuffle(&mut self, size: Option<Size>, picture: Option<Picture>) {
        self.start(
            Puzzle::shuffled(size.unwrap_or(self.game().puzzle().size()), rand::random()),
            picture,
        );
    }

    fn replace(&mut self, next: SavedSliding) {
        self.put_away();
        self.context.offer_way_back(self.saved.replace(next));
    }

    fn go_back(&mut self) {
        if let Some(latest) = self.saved.previous.last().cloned() {
            self.put_away();
            self.context.offer_way_back(self.saved.go_back(latest));
        }
    }

    fn put_away(&mut self) {
        self.leave();
        self.passing = Passing::default();
        self.is_unsaved = true;
    }

    /// Changes what the tiles show, and leaves them where they are.
    pub(super) fn change_picture(&mut self, picture: Picture) {
        self.saved.current.picture = picture;
        self.is_unsaved = true;
    }

    /// Takes up a picture that was chosen for the jigsaw, unless that would disturb a game.
    pub(super) fn offer_picture(&mut self, picture: Picture) {
        if !self.saved.current.is_under_way() {
            self.change_picture(picture);
        }
    }

    fn start_classic(&mut self, index: usize) {
        let words = self.context.ui::<ui::Words>();
        let text = words.get_classics().row_data(index).zip(words.get_histories().row_data(index));
        if let Some((&classic, (name, history))) = Classic::ALL.get(index).zip(text) {
            self.start(Puzzle::classic(classic), None);
            self.context.tell(name, history);
        }
    }

    /// Accounts for a slide that the player has made, undone or redone.
    fn moved(&mut self, slide: Option<Slide>) {
        if let Some(slide) = slide {
            self.passing.hints.observe(slide);
            self.passing.drag = None;
            self.check_win(false);
        }
    }

    pub(super) fn save(&mut self) {
        if std::mem::take(&mut self.is_unsaved) {
            let mut current = self.saved.current.clone();
            if let Show::Solution { walk, .. } = &self.passing.show {
                current.game.keep_computer_moves(walk.moves_made());
            }
            self.context.store.save_game(&mut self.saved, current);
        }
    }

    pub(super) fn save_clock(&self) {
        self.context.store.save_clock(&self.saved);
    }
}

impl Screen for SlidingView {
    fn run(&mut self, command: Command, argument: i32) {
        let context = self.context.clone();
        match command {
            Command::NewGame => self.shuffle(None, None),
            Command::Size => {
                self.shuffle(Size::new(argument as usize, argument as usize).ok(), None)
            }
            Command::Restart => self.replace(SavedSliding {
                game: self.game().restarted(),
                picture: self.picture().clone(),
            }),
            Command::PreviousGame => self.go_back(),
            Command::Daily => {
                let today = jiff::ZonedDateTime::now();
                self.start(
                    Puzzle::daily(
                        today.year() as u32 * 10_000
                            + today.month() as u32 * 100
                            + today.day() as u32,
                    ),
                    None,
                );
            }
            Command::Classic => self.start_classic(argument as usize),
            Command::Undo | Command::Redo => {
                self.stop_playback();
                let slide = if command == Command::Undo {
                    self.game_mut().undo()
                } else {
                    self.game_mut().redo()
                };
                self.moved(slide);
            }
            Command::Hint => self.hint(),
            Command::AutoSolve => self.toggle_auto_solve(),
            Command::CancelWork => self.stop_playback(),
            Command::Pause => match self.playback() {
                Some(playback) => playback.control(Transport::Toggle, 0),
                None => {
                    self.passing.drag = None;
                    self.game_mut().progress.toggle_pause();
                }
            },
            Command::CopyPosition => context.copy(&self.shown().1.to_string()),
            Command::NumbersOnly => context.settings.borrow_mut().numbers_only ^= true,
            Command::ShowNumbers => context.settings.borrow_mut().show_numbers ^= true,
            _ => {}
        }
    }

    fn draw(&mut self) -> Report {
        self.follow_playback();
        self.draw_tiles();
        let (context, game) = (&*self.context, &self.saved.current.game);
        let view = context.ui::<ui::Sliding>();
        let (puzzle, board) = self.shown();
        let size = board.size();
        view.set_moves(game.move_count() as i32);
        view.set_complete(puzzle.is_solved_by(board));
        let hinted = self.draw_hint();
        view.set_caption(match (hinted, &puzzle.origin) {
            (Some(tile), _) => context.say(Phrase::HintTile, &[&puzzle.label(tile)]),
            (None, &Origin::Daily(date)) => context.say(Phrase::Daily, &[&words::date(date)]),
            (None, &Origin::Classic(classic)) => context
                .ui::<ui::Words>()
                .get_classics()
                .row_data(classic as usize)
                .unwrap_or_default(),
            (None, Origin::Shuffled | Origin::Entered) => words::dimensions(size),
        });

        let mut report = Report::of_game(game.progress, self.picture());
        report.status.can_undo = game.can_undo();
        report.status.can_redo = game.can_redo();
        report.status.has_previous = !self.saved.previous.is_empty();
        report.status.size = if size == size.transposed() { size.width() as i32 } else { 0 };
        if matches!(self.passing.show, Show::Searching(_)) || self.passing.hints.is_awaited() {
            report.work = ui::Work { text: context.say(Phrase::Thinking, &[]), done: -1.0 };
        }
        report.is_animating = self.draw_playback() | self.passing.celebration.is_waiting(context);
        report
    }

    fn advance(&mut self, seconds: f64) {
        if let Some(playback) = self.playback() {
            playback.advance(seconds);
        }
    }

    fn playback(&mut self) -> Option<&mut Playback> {
        self.passing.show.walk().map(|walk| &mut walk.playback)
    }

    fn stop_playback(&mut self) {
        self.passing.hints.dismiss();
        self.end_show();
        if std::mem::take(&mut self.passing.returns_to_win) {
            self.context.open(ui::Popup::Win);
        }
    }

    fn leave(&mut self) {
        self.passing.returns_to_win = false;
        self.stop_playback();
        self.passing.drag = None;
        self.passing.celebration = Celebration::default();
        // Saving the whole game would overwrite a later one from another window.
        if self.saved.current.game.progress.rest() {
            self.save_clock();
        }
    }
}
