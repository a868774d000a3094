//! The four views and the games behind them: which is on show, and what goes to which.

use slint::ComponentHandle;

use super::command::{Command, DialogKind, LabBoard, TableCommand};
use super::context::Context;
use super::jigsaw::{self, JigsawView};
use super::lab::{self, LabView};
use super::menus::Sizing;
use super::models::wrapped;
use super::previews::Preview;
use super::shelf::{self, ShelfView};
use super::sliding::{self, SlidingView};
use super::ui::{self, Phrase};
use crate::game::sliding::Walk;
use crate::game::{Help, Kind, Tick};
use crate::jigsaw::geometry::Point;
use crate::picture::Crop;
use crate::play::{AnySeat, GameCommand, GameEvent, Intent, SeatEvent, Seats, Setup, Status};
use crate::sliding::puzzle::Puzzle;
use crate::sliding::{Board, Size};
use crate::store::GameId;
use crate::store::settings::View;

pub(super) enum Input {
    Sliding(sliding::Input),
    Jigsaw(jigsaw::Input),
    Lab(lab::Input),
    Shelf(shelf::Input),
}

pub(super) struct Views {
    pub seats: Seats,
    pub lab: LabView,
    sliding: SlidingView,
    jigsaw: JigsawView,
    shelf: ShelfView,
    /// The whole picture, beside a sliding puzzle.
    reference: Preview,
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
            lab: LabView::new(&context.words),
            sliding: SlidingView::default(),
            jigsaw: JigsawView::default(),
            shelf,
            reference: Preview::default(),
            kind: context.settings.view.kind().unwrap_or(Kind::Sliding),
            is_trimmed: false,
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        SlidingView::connect(window, wrapped(&send, Input::Sliding));
        JigsawView::connect(window, wrapped(&send, Input::Jigsaw));
        LabView::connect(window, wrapped(&send, Input::Lab));
        ShelfView::connect(window, wrapped(&send, Input::Shelf));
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
        }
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
        }
    }

    pub(super) fn run(&mut self, command: GameCommand, context: &mut Context) {
        match context.settings.view {
            View::Sliding => self.seats.sliding.run(command),
            View::Jigsaw if command == GameCommand::Hint => {
                self.jigsaw.give_hint(&mut self.seats.jigsaw.open, context)
            }
            View::Jigsaw => {
                if !matches!(command, GameCommand::Control(_)) {
                    self.jigsaw.let_go();
                }
                self.seats.jigsaw.run(command);
            }
            View::Lab => self.lab.run(command),
            View::Shelf => self.shelf.run(command, context),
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
        self.leave(context);
        context.settings.view = view;
        if let Some(kind) = view.kind() {
            self.kind = kind;
            self.seats.of_mut(kind).wake();
        }
        self.refresh_shelf(context);
    }

    /// Stops all that moves or counts in the view on show.
    pub(super) fn leave(&mut self, context: &Context) {
        if let Some(kind) = context.settings.view.kind() {
            self.seats.of_mut(kind).leave();
        }
        self.reference = Preview::default();
        match context.settings.view {
            View::Sliding => self.sliding.leave(),
            View::Jigsaw => self.jigsaw.leave(),
            View::Lab => self.lab.leave(),
            View::Shelf => self.shelf.leave(),
        }
    }

    /// Lists the games again, if the shelf is on show.
    pub(super) fn refresh_shelf(&mut self, context: &Context) {
        if context.settings.view == View::Shelf {
            self.seats.save();
            self.shelf.refresh(context);
        }
    }

    pub(super) fn start(&mut self, setup: Setup, context: &mut Context) {
        let kind = setup.kind();
        let has_new_picture = setup.picture().is_some();
        if self.seats.start(setup).is_err() {
            return context.remark(Phrase::BadCount);
        }
        self.show(View::of(kind), context);
        if has_new_picture {
            self.seats.look_for_same_picture(kind);
        }
        if kind == Kind::Sliding {
            context.settings.numbers_only &= !has_new_picture;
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
            Some(which) => self.give_to_lab(which, board, context),
            None => context.request_next(Command::Start(Setup::sliding(Puzzle::entered(board)))),
        }
    }

    pub(super) fn copy_position(&self, context: &mut Context) {
        let board = if context.settings.view == View::Lab {
            self.lab.board(LabBoard::Start)
        } else {
            self.sliding_board()
        };
        context.copy(board.to_string());
    }

    pub(super) fn take_game_to_lab(&mut self, which: LabBoard, context: &Context) {
        self.give_to_lab(which, self.seats.sliding.open.game.state().board().clone(), context);
    }

    /// The lab can solve what it is given, so the game's own position counts as a hint.
    fn give_to_lab(&mut self, which: LabBoard, board: Board, context: &Context) {
        let game = &mut self.seats.sliding.open.game;
        let is_of_game = [game.state().board(), &game.state().puzzle().start].contains(&&board);
        if self.lab.set_board(which, board, context) && is_of_game && !game.is_won() {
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

    pub(super) fn replay(&mut self, walk: Walk, context: &mut Context) {
        self.seats.forget_chosen_picture();
        self.show(View::Sliding, context);
        self.seats.sliding.open.game.show(walk);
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
            if let Some(picture) = self
                .seats
                .of(kind)
                .drawable_picture()
                .filter(|_| context.settings.show_picture && kind == Kind::Sliding)
            {
                self.reference.update(picture, context.screen.reference.clone(), &context.workers);
            }
        }
        match context.settings.view {
            View::Sliding => self.sliding.update(&self.seats.sliding.open, context),
            View::Jigsaw => self.jigsaw.update(&mut self.seats.jigsaw.open, tick, context),
            View::Lab => self.lab.update(tick, context),
            View::Shelf => self.shelf.update(context),
        }
    }

    pub(super) fn present(&self, context: &Context, window: &ui::MainWindow) {
        let shell = window.global::<ui::Shell>();
        shell.set_reference(self.reference.image.clone());
        shell.set_view(match context.settings.view {
            View::Sliding => ui::View::Sliding,
            View::Jigsaw => ui::View::Jigsaw,
            View::Lab => ui::View::Lab,
            View::Shelf => ui::View::Shelf,
        });
        match context.settings.view {
            View::Sliding => self.sliding.present(&self.seats.sliding.open.game, context, window),
            View::Jigsaw => self.jigsaw.present(&self.seats.jigsaw.open, context, window),
            View::Lab => self.lab.present(&context.words, window),
            View::Shelf => self.shelf.present(context, window),
        }
    }

    fn report(&mut self, event: SeatEvent, kind: Kind, context: &mut Context) {
        match event {
            SeatEvent::Game(GameEvent::Helped(Help::Hints))
                if context.settings.view == View::Lab =>
            {
                context.remark(Phrase::LabCostsRecord)
            }
            SeatEvent::Game(GameEvent::Helped(Help::Hints)) => {
                context.remark(Phrase::HintCostsRecord)
            }
            SeatEvent::Game(GameEvent::Helped(Help::None | Help::AutoSolve) | GameEvent::Won) => {}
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
            SeatEvent::Left(id) => context.offer(
                Phrase::GameKept,
                Phrase::GoBack,
                Command::TakeFromShelf { id, kind, intent: Intent::Continue },
            ),
            SeatEvent::Refused { id, refusal } => {
                shelf::explain_refusal(id, refusal, Phrase::CannotOpenGame, context)
            }
            SeatEvent::NothingToResume if kind == Kind::Jigsaw => self.seats.cut_first_jigsaw(),
            SeatEvent::NothingToResume => {}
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
