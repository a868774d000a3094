//! The views and the games behind them: which is on show, and what goes to which.

use slint::ComponentHandle;

use super::calendar::{self, Calendar};
use super::command::{Command, DialogKind, LabBoard, TableCommand};
use super::context::Context;
use super::jigsaw::{self, JigsawView};
use super::lab::{self, LabView};
use super::ledger::Ledger;
use super::menus::Sizing;
use super::models::wrapped;
use super::records::{self, RecordsView};
use super::shelf::{self, ShelfView};
use super::sliding::{self, SlidingView};
use super::ui::{self, Phrase};
use crate::game::sliding::{Walk, start_id};
use crate::game::{Help, Kind, Rules, Tick};
use crate::jigsaw::geometry::Point;
use crate::picture::Crop;
use crate::play::{AnySeat, GameCommand, GameEvent, Intent, SeatEvent, Seats, Setup, Status};
use crate::sliding::puzzle::{Origin, Puzzle};
use crate::sliding::solve::Solve;
use crate::sliding::{Board, Size};
use crate::store::GameId;
use crate::store::settings::View;

pub(super) enum Input {
    Sliding(sliding::Input),
    Jigsaw(jigsaw::Input),
    Lab(lab::Input),
    Shelf(shelf::Input),
    Records(records::Input),
    Calendar(calendar::Input),
}

pub(super) struct Views {
    pub seats: Seats,
    pub lab: LabView,
    sliding: SlidingView,
    jigsaw: JigsawView,
    shelf: ShelfView,
    records: RecordsView,
    calendar: Calendar,
    ledger: Ledger,
    /// Of the game that is on show, or that was last.
    kind: Kind,
    /// Whether the player has yet to hear that the new game leaves out a part of its picture.
    is_trimmed: bool,
}

impl Views {
    pub(super) fn new(context: &Context) -> Self {
        let mut shelf = ShelfView::new();
        if context.settings.view == View::Shelf {
            shelf.refresh(context);
        }
        Self {
            seats: Seats::new(&context.workers, context.settings.cut, context.settings.rotation),
            lab: LabView::new(context),
            sliding: SlidingView::default(),
            jigsaw: JigsawView::default(),
            shelf,
            records: RecordsView::new(),
            calendar: Calendar::default(),
            ledger: Ledger::default(),
            kind: context.settings.view.kind().unwrap_or(Kind::Sliding),
            is_trimmed: false,
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        SlidingView::connect(window, wrapped(&send, Input::Sliding));
        JigsawView::connect(window, wrapped(&send, Input::Jigsaw));
        LabView::connect(window, wrapped(&send, Input::Lab));
        ShelfView::connect(window, wrapped(&send, Input::Shelf));
        RecordsView::connect(window, wrapped(&send, Input::Records));
        Calendar::connect(window, wrapped(&send, Input::Calendar));
    }

    pub(super) fn kind(&self) -> Kind {
        self.kind
    }

    /// The seat whose game is on show.
    pub(super) fn seat(&self, context: &Context) -> Option<&dyn AnySeat> {
        Some(self.seats.of(context.settings.view.kind()?)).filter(|seat| seat.is_ready())
    }

    /// The position that the sliding view shows.
    pub(super) fn sliding_board(&self) -> &Board {
        sliding::shown(&self.seats.sliding.open.game).1
    }

    pub(super) fn piece_places(&self) -> Vec<Point> {
        self.jigsaw.places(&self.seats.jigsaw.open.game)
    }

    pub(super) fn status(&self, context: &Context) -> Status {
        let of_game = self.seat(context).map(AnySeat::status).unwrap_or_default();
        match context.settings.view {
            View::Sliding => of_game,
            View::Jigsaw => {
                Status { is_moving: of_game.is_moving || self.jigsaw.is_animating(), ..of_game }
            }
            View::Lab => self.lab.status(),
            View::Shelf => self.shelf.status(),
            View::Records => self.records.status(),
        }
    }

    /// When an update is next needed.
    pub(super) fn due(&self) -> Option<f64> {
        self.sliding.due()
    }

    pub(super) fn skip_intro(&mut self) {
        self.sliding.skip_intro();
    }

    /// A speed solve and a lesson have their result beside the board.
    pub(super) fn wants_win_dialog(&self, context: &Context) -> bool {
        let is_lesson =
            matches!(self.seats.sliding.open.game.state().puzzle().origin, Origin::Lesson(_));
        self.kind == Kind::Jigsaw
            || !(context.settings.speed_solving || is_lesson && self.sliding.is_learning())
    }

    pub(super) fn is_cutting(&self, context: &Context) -> bool {
        context.settings.view == View::Jigsaw && self.jigsaw.is_cutting()
    }

    pub(super) fn sizing(&self, context: &Context) -> Sizing {
        match self.kind {
            _ if context.settings.view == View::Lab => {
                Sizing::Lab(self.lab.board(LabBoard::Start).size())
            }
            Kind::Sliding => Sizing::Sliding(self.sliding_board().size()),
            Kind::Jigsaw => {
                Sizing::Jigsaw { pieces: self.seats.jigsaw.open.game.state().asked_for() }
            }
        }
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        let shown = self.seat(context).map(|_| self.kind);
        match input {
            Input::Sliding(input) if shown == Some(Kind::Sliding) => {
                self.sliding.handle(input, &mut self.seats.sliding.open.game, context)
            }
            Input::Jigsaw(input) if shown == Some(Kind::Jigsaw) => {
                self.jigsaw.handle(input, &mut self.seats.jigsaw.open, context)
            }
            Input::Sliding(_) | Input::Jigsaw(_) => {}
            Input::Lab(input) => self.lab.handle(input, context),
            Input::Shelf(input) => self.shelf.handle(input, context),
            Input::Records(input) => self.records.handle(input, &mut self.ledger, context),
            Input::Calendar(input) => self.calendar.handle(input, context),
        }
    }

    pub(super) fn run(&mut self, command: GameCommand, context: &mut Context) {
        match context.settings.view {
            View::Sliding if command == GameCommand::Hint => {
                self.sliding.give_hint(&mut self.seats.sliding.open.game, &context.settings)
            }
            View::Sliding if command == GameCommand::NewGame && context.settings.speed_solving => {
                self.resize(self.seats.sliding.open.game.state().puzzle().size(), context)
            }
            View::Sliding => {
                let game = &self.seats.sliding.open.game;
                // A speed-solver's second go at a scramble is practice.
                if command == GameCommand::Restart
                    && context.settings.speed_solving
                    && game.summary().touched
                {
                    context.workers.store.spend(game.state().start_id());
                }
                self.seats.sliding.run(command);
                self.sliding.meet(&self.seats.sliding.open, true);
            }
            View::Jigsaw if command == GameCommand::Hint => {
                self.jigsaw.give_hint(&mut self.seats.jigsaw.open, context)
            }
            View::Jigsaw => {
                if !matches!(command, GameCommand::Control(_)) {
                    self.jigsaw.let_go();
                }
                self.seats.jigsaw.run(command);
                if command == GameCommand::Undo {
                    self.jigsaw.close_in(&self.seats.jigsaw.open.game);
                }
            }
            View::Lab => self.lab.run(command),
            View::Shelf => self.shelf.run(command, context),
            View::Records if command == GameCommand::Undo => self.restore_record(context),
            View::Records if command == GameCommand::NewGame => {
                context.request(Command::Open(DialogKind::NewPuzzle))
            }
            View::Records => {}
        }
    }

    pub(super) fn run_on_table(&mut self, command: TableCommand, context: &mut Context) {
        if context.settings.view == View::Jigsaw {
            self.jigsaw.run(command, &mut self.seats.jigsaw.open, context);
        }
    }

    pub(super) fn show(&mut self, view: View, context: &mut Context) {
        if view == context.settings.view {
            return;
        }
        if view == View::Records {
            let category = self.seat(context).map(|_| match self.kind {
                Kind::Sliding => self.seats.sliding.open.game.state().category(),
                Kind::Jigsaw => self.seats.jigsaw.open.game.state().category(),
            });
            self.records.enter(context.settings.view, category);
        }
        self.leave(context);
        context.settings.view = view;
        if let Some(kind) = view.kind() {
            self.kind = kind;
            self.seats.of_mut(kind).wake();
        }
        self.refresh(context);
    }

    /// Stops all that moves or counts in the view on show.
    pub(super) fn leave(&mut self, context: &Context) {
        if let Some(kind) = context.settings.view.kind() {
            self.seats.of_mut(kind).leave();
        }
        match context.settings.view {
            View::Sliding => self.sliding.leave(),
            View::Jigsaw => self.jigsaw.leave(),
            View::Lab => self.lab.leave(),
            View::Shelf => self.shelf.leave(),
            View::Records => {}
        }
    }

    /// Reads again what other windows may have changed.
    pub(super) fn refresh(&mut self, context: &Context) {
        self.ledger.outdate();
        if context.settings.view == View::Shelf {
            self.seats.save();
            self.shelf.refresh(context);
        }
    }

    pub(super) fn start(&mut self, setup: Setup, context: &mut Context) {
        let kind = setup.kind();
        let has_new_picture = setup.picture().is_some();
        let is_daily = matches!(setup, Setup::Daily(..));
        if self.seats.start(setup).is_err() {
            return context.remark(Phrase::BadCount);
        }
        self.show(View::of(kind), context);
        if has_new_picture {
            self.seats.look_for_same_picture(kind);
        }
        if kind == Kind::Sliding {
            context.settings.numbers_only &= !has_new_picture;
            context.settings.speed_solving &= !has_new_picture;
            if has_new_picture || is_daily {
                self.sliding.introduce_picture();
            }
            sliding::introduce(self.seats.sliding.open.game.state(), context);
        }
        let shows_picture = kind == Kind::Jigsaw
            || !sliding::is_plain(self.seats.sliding.open.game.state().puzzle(), &context.settings);
        self.is_trimmed = shows_picture && self.seats.trims_picture(kind);
    }

    pub(super) fn crop(&mut self, crop: Crop, context: &mut Context) {
        if self.seats.crop(self.kind, crop).is_err() {
            context.remark(Phrase::BadCount);
        }
    }

    pub(super) fn resize(&mut self, size: Size, context: &mut Context) {
        if context.settings.view == View::Lab {
            self.lab.resize(size);
        } else {
            context.request_next(Command::Start(Setup::sliding(Puzzle::shuffled(
                size,
                rand::random(),
            ))));
        }
    }

    pub(super) fn set_position(
        &mut self,
        board: Board,
        lab_board: Option<LabBoard>,
        context: &mut Context,
    ) {
        match lab_board.or((context.settings.view == View::Lab).then_some(LabBoard::Start)) {
            Some(which) => self.give_to_lab(which, board),
            None => context.request_next(Command::Start(Setup::sliding(Puzzle::entered(board)))),
        }
    }

    pub(super) fn copy_position(&self, context: &mut Context) {
        if context.settings.view == View::Records {
            return self.records.use_solve(ui::SolveAction::Copy, context);
        }
        let board = if context.settings.view == View::Lab {
            self.lab.board(LabBoard::Start)
        } else {
            self.sliding_board()
        };
        context.copy(board.to_string());
    }

    pub(super) fn take_game_to_lab(&mut self, which: LabBoard) {
        self.give_to_lab(which, self.seats.sliding.open.game.state().board().clone());
    }

    /// The lab can solve what it is given, so the game's own position counts as a hint.
    fn give_to_lab(&mut self, which: LabBoard, board: Board) {
        let game = &mut self.seats.sliding.open.game;
        let is_of_game = [game.state().board(), &game.state().puzzle().start].contains(&&board);
        if self.lab.set_board(which, board) && is_of_game && !game.is_won() {
            game.accept_help(Help::Hints);
        }
    }

    /// Shows the solver's way from the start of the sliding puzzle that has just been won.
    pub(super) fn replay_par(&mut self) {
        let open = &mut self.seats.sliding.open;
        if let Some(par) = open.win().and_then(|win| win.par.clone()) {
            open.game.show(Walk::solving(open.game.state().puzzle().clone(), par));
        }
    }

    /// A start whose solution has been watched sets no record.
    pub(super) fn watch(&mut self, solve: Solve, context: &mut Context) {
        self.seats.forget_chosen_picture();
        self.show(View::Sliding, context);
        context.workers.store.spend(start_id(&solve.puzzle));
        self.seats.sliding.open.game.show(Walk::replaying(solve));
    }

    pub(super) fn learn(&mut self, context: &mut Context) {
        context.settings.speed_solving = false;
        self.show(View::Sliding, context);
        let seat = &mut self.seats.sliding;
        if seat.open.game.is_won() {
            seat.run(GameCommand::NewGame);
        } else if seat.open.game.is_paused() {
            seat.run(GameCommand::Pause);
        }
        seat.run(GameCommand::Stop);
        self.sliding.learn(&seat.open);
    }

    pub(super) fn restore_record(&mut self, context: &Context) {
        self.records.undo(&mut self.ledger, context);
    }

    pub(super) fn delete(&mut self, id: GameId, context: &mut Context) {
        Kind::ALL.into_iter().for_each(|kind| self.seats.of_mut(kind).give_up(id));
        self.shelf.delete(id, context);
    }

    pub(super) fn restore(&mut self, id: GameId, context: &mut Context) {
        self.show(View::Shelf, context);
        self.shelf.restore(id, context);
    }

    /// Lets time pass in the games and acts on their news. Says whether one has just been won.
    pub(super) fn update_games(
        &mut self,
        tick: Tick,
        is_covered: bool,
        context: &mut Context,
    ) -> bool {
        if is_covered {
            self.sliding.let_go();
        }
        let mut is_won = false;
        for kind in Kind::ALL {
            for event in self.seats.of_mut(kind).update(tick, is_covered) {
                is_won |= matches!(event, SeatEvent::Game(GameEvent::Won)) && kind == self.kind;
                self.report(event, kind, context);
            }
        }
        is_won
    }

    /// Gets the view on show ready to be presented.
    pub(super) fn update(&mut self, tick: Tick, context: &mut Context) {
        if let Some(kind) = context.settings.view.kind() {
            if !self.seats.of(kind).is_ready() {
                return self.seats.of_mut(kind).wake();
            }
            self.make_offers(context);
        }
        let daily = self.daily(context);
        let wants_records = daily.is_some()
            || context.settings.is_racing()
            || context.settings.view == View::Records;
        self.ledger.update(wants_records, &context.workers);
        self.calendar.update(daily, &self.ledger);
        match context.settings.view {
            View::Sliding => {
                self.sliding.update(&mut self.seats.sliding.open, &self.ledger, context)
            }
            View::Jigsaw => self.jigsaw.update(&mut self.seats.jigsaw.open, tick, context),
            View::Lab => self.lab.update(tick, context),
            View::Shelf => self.shelf.update(context),
            View::Records => self.records.update(&self.ledger, context),
        }
    }

    pub(super) fn present(&self, context: &Context, window: &ui::MainWindow) {
        let shell = window.global::<ui::Shell>();
        self.calendar.present(window);
        shell.set_view(match context.settings.view {
            View::Sliding => ui::View::Sliding,
            View::Jigsaw => ui::View::Jigsaw,
            View::Lab => ui::View::Lab,
            View::Shelf => ui::View::Shelf,
            View::Records => ui::View::Records,
        });
        match context.settings.view {
            View::Sliding => self.sliding.present(&self.seats.sliding.open, context, window),
            View::Jigsaw => self.jigsaw.present(&self.seats.jigsaw.open, context, window),
            View::Lab => self.lab.present(&context.words, window),
            View::Shelf => self.shelf.present(context, window),
            View::Records => self.records.present(&context.words, window),
        }
    }

    /// The kind and the date of the game on show, if it is a daily one.
    fn daily(&self, context: &Context) -> Option<(Kind, u32)> {
        match (context.settings.view.kind()?, &self.seats.sliding.open.game.state().puzzle().origin)
        {
            (Kind::Sliding, &Origin::Daily(date)) => Some((Kind::Sliding, date)),
            (Kind::Sliding, _) => None,
            (Kind::Jigsaw, _) => Some((Kind::Jigsaw, self.seats.jigsaw.open.game.state().daily?)),
        }
    }

    fn report(&mut self, event: SeatEvent, kind: Kind, context: &mut Context) {
        match event {
            SeatEvent::Game(GameEvent::Helped(Help::Hints))
                if context.settings.view == View::Lab =>
            {
                context.remark(Phrase::LabCostsRecord)
            }
            SeatEvent::Game(GameEvent::Helped(Help::Hints))
                if kind == Kind::Sliding
                    && !self.seats.sliding.open.game.state().puzzle().origin.is_random() => {}
            SeatEvent::Game(GameEvent::Helped(Help::Hints)) => {
                context.remark(Phrase::HintCostsRecord)
            }
            SeatEvent::Game(GameEvent::Helped(Help::None | Help::AutoSolve)) => {}
            SeatEvent::Game(GameEvent::Won) => {
                self.ledger.note_win(&context.workers);
                context.settings.is_newcomer &= kind != Kind::Sliding;
            }
            SeatEvent::Game(GameEvent::Unsolvable) => {
                sliding::explain_unsolvable(self.seats.sliding.open.game.state(), context)
            }
            SeatEvent::Game(GameEvent::PictureLost(trouble)) => {
                let text = context
                    .words
                    .fill(Phrase::PictureStandIn, &[&context.words.explain_trouble(&trouble)]);
                context.feedback.tell(context.words.say(Phrase::Storage), text);
            }
            SeatEvent::Arrived => {
                self.seats.forget_chosen_picture();
                self.show(View::of(kind), context);
            }
            SeatEvent::Left(_)
                if context.settings.is_racing()
                    || self.sliding.is_learning() && kind == Kind::Sliding => {}
            SeatEvent::Left(id) => context.offer(
                Phrase::GameKept,
                Phrase::GoBack,
                Command::TakeFromShelf { id, kind, intent: Intent::Continue },
            ),
            SeatEvent::Refused { id, refusal } => {
                shelf::explain_refusal(id, refusal, Phrase::CannotOpenGame, context)
            }
            SeatEvent::NothingToResume if kind == Kind::Jigsaw => self.seats.cut_first_jigsaw(),
            SeatEvent::NothingToResume => self.sliding.introduce_picture(),
            SeatEvent::NoPreviousGame => context.remark(Phrase::NoPreviousGame),
        }
    }

    /// Offers another part of the picture, the picture that was chosen for the other kind, and a
    /// game that has this one. A later offer takes the place of an earlier.
    fn make_offers(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_trimmed) {
            context.offer(Phrase::Trimmed, Phrase::ChoosePart, Command::Open(DialogKind::Crop));
        }
        if let Some(picture) = self.seats.hand_over_picture(self.kind) {
            let start = Command::Start(Setup::on_picture(self.kind, picture));
            match self.kind {
                Kind::Sliding => context.offer(Phrase::SlidingKept, Phrase::UseNewPicture, start),
                Kind::Jigsaw => context.offer(Phrase::JigsawKept, Phrase::CutNewPicture, start),
            }
        }
        if let Some((id, kind)) = self.seats.game_on_same_picture() {
            context.offer(
                Phrase::SamePicture,
                Phrase::ContinueIt,
                Command::TakeFromShelf { id, kind, intent: Intent::Continue },
            );
        }
    }
}
