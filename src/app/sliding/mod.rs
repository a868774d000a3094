//! The sliding puzzle's view.

mod coach;
mod colours;
mod drag;
mod hover;
mod input;
mod intro;
mod marks;
mod remarks;
mod speed;
mod splits;
mod stages;
mod steps;
mod tiles;
mod watching;

use coach::Coach;
use drag::Drag;
use hover::Hover;
pub(super) use input::Input;
use intro::Intro;
use marks::Marks;
pub(super) use remarks::{explain_unsolvable, introduce};
use slidesaw_rules::sliding::Board;
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slint::ComponentHandle;
use speed::SpeedPanel;
pub(super) use speed::own_keys;
use splits::SplitsPanel;
use stages::Stages;
pub(super) use tiles::TILE_SIZES;
use tiles::{Dress, Tiles};
use watching::Watching;

use super::context::Context;
use super::previews::Preview;
use super::records_cache::RecordsCache;
use super::ui::{self, Phrase};
use super::{playback_bar, words};
use crate::game::sliding::Sliding;
use crate::game::{Game, Purpose, Race, Rules, Script};
use crate::play::OpenGame;
use crate::store::GameId;
use crate::store::settings::{Settings, TileColours};

/// Above this many moves a second, tiles jump instead of sliding.
const FASTEST_SLIDING: f64 = 60.0;

#[derive(Default)]
pub(super) struct SlidingView {
    /// The game that the rest is about.
    game: Option<GameId>,
    tiles: Tiles,
    drag: Option<Drag>,
    is_pressed: bool,
    hover: Hover,
    intro: Intro,
    marks: Marks,
    goal: Preview,
    coach: Coach,
    pub speed: SpeedPanel,
    pub watching: Watching,
    stages: Stages,
    splits: SplitsPanel,
}

impl SlidingView {
    /// Ends a drag, and the hold of hover mode.
    pub(super) fn let_go(&mut self) {
        (self.drag, self.is_pressed) = (None, false);
        self.hover.let_go();
    }

    pub(super) fn leave(&mut self) {
        self.let_go();
        self.skip_intro();
        self.goal = Preview::default();
    }

    /// Has the game's picture shown whole, and then shuffled.
    pub(super) fn introduce_picture(&mut self) {
        self.intro = Intro::Waiting;
        self.tiles.undress();
    }

    pub(super) fn reword(&mut self) {
        self.speed.reword();
        self.watching.reword();
        self.splits = SplitsPanel::default();
    }

    pub(super) fn skip_intro(&mut self) {
        self.intro = Intro::Over;
    }

    /// When an update is next needed.
    pub(super) fn due(&self) -> Option<f64> {
        self.intro.due()
    }

    pub(super) fn is_learning(&self) -> bool {
        self.coach.is_on
    }

    pub(super) fn learn(&mut self, open: &OpenGame<Sliding>) {
        self.meet(open, true);
        self.coach.is_on = true;
    }

    /// Takes note of the game, if it is another. `is_practice` if it is more of the same.
    pub(super) fn meet(&mut self, open: &OpenGame<Sliding>, is_practice: bool) {
        if self.game.replace(open.id()) != Some(open.id()) {
            self.coach.meet(open.game.state().puzzle(), is_practice);
            self.let_go();
        }
    }

    /// A picture that is new to the player, or that is being taught on, has room above its card.
    fn has_goal(&self, puzzle: &Puzzle, settings: &Settings) -> bool {
        let has_card = self.coach.is_on || matches!(puzzle.origin, Origin::Daily(_));
        shows_goal(settings) || has_card && !is_plain(puzzle, settings)
    }

    /// Asked again, a hint also shows its aim.
    pub(super) fn give_hint(
        &mut self,
        game: &mut Game<Sliding>,
        Context { settings, .. }: &Context,
    ) {
        self.marks.shows_aim = game.hint().is_some();
        self.coach.hints += usize::from(game.hint().is_none());
        if settings.shortest_hints && !self.coach.is_on {
            return game.ask_for_hint();
        }
        game.adjust(Sliding::start_guide);
        game.ask_for_hint_from(Sliding::method_hint);
    }

    pub(super) fn update(
        &mut self,
        open: &mut OpenGame<Sliding>,
        cache: &RecordsCache,
        context: &mut Context,
    ) {
        self.meet(open, false);
        open.game.adjust(|state| state.count_by(context.settings.metric));
        self.coach.update(&mut open.game, context);
        self.speed.update(open, cache, context);
        self.watching.update(&open.game, context);
        let game = &open.game;
        self.drag.take_if(|drag| !game.takes_moves() || !drag.is_on(game.state().board()));
        let (puzzle, board) = shown(game);
        let is_plain = is_plain(puzzle, &context.settings);
        let settings = &context.settings;
        let has_stages = settings.speed_solving
            && settings.tile_colours == TileColours::Grids
            && puzzle.has_usual_goal();
        let made = game
            .playback()
            .map_or(game.state().made(), |(_, playback)| playback.script().made())
            .len();
        let stage = has_stages.then(|| self.stages.follow(&puzzle.start, board, made));
        let is_blind = game.state().race().is_some_and(Race::is_blind);
        self.tiles.update(
            puzzle,
            Dress { is_plain, stage, is_blind },
            open.drawable_picture(),
            context,
        );
        if is_plain || !game.takes_moves() {
            self.skip_intro();
        }
        self.intro.update(self.tiles.are_drawn(), &context.screen);
        if let Some(picture) = open
            .drawable_picture()
            .filter(|_| !is_plain && self.has_goal(puzzle, &context.settings))
        {
            let size = puzzle.size();
            let goal = picture.trimmed_to(picture.aspect_on_grid(size.width(), size.height()));
            self.goal.update(goal, context.screen.goal.clone(), &context.workers);
        }
        self.splits.update(game.playback().map(|(_, playback)| playback.script()), context);
    }

    pub(super) fn present(
        &self,
        open: &OpenGame<Sliding>,
        context: &Context,
        window: &ui::MainWindow,
    ) {
        let view = window.global::<ui::Sliding>();
        let game = &open.game;
        let (puzzle, board) = shown(game);
        self.tiles.present(board, self.drag.as_ref(), context, &view);
        self.marks.present(game, self.coach.is_on, context, &view);
        steps::present(game, window);
        self.coach.present(game, &context.words, window);
        self.speed.present(open, context, window);
        self.watching.present(window);
        view.set_hovers(context.settings.hover);
        self.splits.present(game.playback().map_or(0, |(_, playback)| playback.made()), window);
        view.set_intro(self.intro.shown());
        view.set_goal(self.goal.image.clone());
        view.set_shows_goal(
            self.has_goal(puzzle, &context.settings) && steps::next(game).is_none(),
        );
        view.set_welcomes(context.settings.is_newcomer);
        view.set_moves(game.state().move_count() as i32);
        view.set_complete(puzzle.is_solved_by(board));
        view.set_size(words::dimensions(board.size()));
        view.set_caption(
            self.marks
                .hint_caption(game, context)
                .filter(|_| !self.coach.is_on)
                .unwrap_or_else(|| remarks::caption(puzzle, context)),
        );
        view.set_jumps(game.playback().is_some_and(|(_, playback)| {
            playback.is_playing()
                && playback.script().times().is_empty()
                && playback.pace() > FASTEST_SLIDING
        }));
        if let Some((purpose, playback)) = game.playback() {
            let caption = match purpose {
                Purpose::AutoSolve if playback.script().is_shortest() => Phrase::SolutionShortest,
                Purpose::AutoSolve | Purpose::Demonstration => Phrase::SolutionFound,
                Purpose::Replay if playback.milliseconds().is_some() => Phrase::TimedReplay,
                Purpose::Replay => Phrase::Replay,
            };
            let walk = playback.script();
            let moves =
                [walk.made(), walk.moves()].map(|moves| context.settings.metric.count(moves));
            playback_bar::present(playback, caption, moves, &context.words, window);
        }
    }
}

/// Whether the goal stands beside the board.
pub(super) fn shows_goal(settings: &Settings) -> bool {
    settings.show_picture || settings.is_newcomer
}

/// The puzzle and the position on show, which during a playback are not the game's.
pub(super) fn shown(game: &Game<Sliding>) -> (&Puzzle, &Board) {
    match game.playback() {
        Some((_, playback)) => (playback.script().puzzle(), playback.script().board()),
        None => (game.state().puzzle(), game.state().board()),
    }
}

/// Whether the tiles wear numbers or letters instead of the picture.
pub(super) fn is_plain(puzzle: &Puzzle, settings: &Settings) -> bool {
    settings.numbers_only
        || settings.speed_solving
        || matches!(puzzle.origin, Origin::Classic(_) | Origin::Lesson(_))
}
