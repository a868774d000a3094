//! A sliding puzzle in play.

use serde::{Deserialize, Serialize};

use super::puzzle::Puzzle;
use super::{Board, Direction, Moves, Slide};
use crate::progress::{Help, Phase, Progress};

/// A puzzle and the slides made on it. The position and the move count derive from those.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "StoredGame", into = "StoredGame")]
pub(crate) struct Game {
    puzzle: Puzzle,
    board: Board,
    made: Vec<Slide>,
    /// The next to redo is last.
    undone: Vec<Slide>,
    pub progress: Progress,
}

impl Game {
    pub(crate) fn new(puzzle: Puzzle) -> Self {
        let board = puzzle.start.clone();
        let mut game = Self {
            puzzle,
            board,
            made: Vec::new(),
            undone: Vec::new(),
            progress: Progress::default(),
        };
        game.settle(Phase::Ready);
        game
    }

    pub(crate) fn restarted(&self) -> Self {
        let mut game = Self::new(self.puzzle.clone());
        game.progress = self.progress.restarted();
        game.settle(Phase::Ready);
        game
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn is_won(&self) -> bool {
        self.progress.phase() == Phase::Won
    }

    pub(crate) fn moves(&self) -> Moves {
        self.made.iter().flat_map(|slide| slide.steps()).collect()
    }

    pub(crate) fn move_count(&self) -> usize {
        self.made.iter().map(|slide| slide.tiles).sum()
    }

    pub(crate) fn has_history(&self) -> bool {
        !self.made.is_empty() || !self.undone.is_empty()
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.progress.takes_moves() && !self.made.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.progress.takes_moves() && !self.undone.is_empty()
    }

    /// Makes a slide if the phase and the board allow it, and says whether they did.
    pub(crate) fn slide(&mut self, slide: Slide) -> bool {
        let size = self.board.size();
        let fits = slide.steps().try_fold(self.board.gap(), |gap, step| size.source(gap, step));
        if !self.progress.takes_moves() || fits.is_none() {
            return false;
        }
        self.undone.clear();
        self.make(slide);
        true
    }

    /// Takes back the last slide and returns the slide that did so.
    pub(crate) fn undo(&mut self) -> Option<Slide> {
        let slide = self.made.pop_if(|_| self.progress.takes_moves())?;
        self.board.follow(slide.opposite().steps());
        self.undone.push(slide);
        self.settle(Phase::Playing);
        Some(slide.opposite())
    }

    pub(crate) fn redo(&mut self) -> Option<Slide> {
        let slide = self.undone.pop_if(|_| self.progress.takes_moves())?;
        self.make(slide);
        Some(slide)
    }

    /// Ends an Auto Solve, keeping the moves that the computer has made.
    pub(crate) fn keep_computer_moves(&mut self, moves: &[Direction]) {
        if !moves.is_empty() {
            self.undone.clear();
            self.progress.accept_help(Help::AutoSolve);
        }
        self.board.follow(moves.iter().copied());
        self.made.extend(moves.iter().copied().collect::<Moves>().slides());
        self.settle(if self.made.is_empty() { Phase::Ready } else { Phase::Playing });
    }

    fn make(&mut self, slide: Slide) {
        self.board.follow(slide.steps());
        self.made.push(slide);
        self.settle(Phase::Playing);
    }

    fn settle(&mut self, unless_won: Phase) {
        let won = self.puzzle.is_solved_by(&self.board);
        self.progress.enter(if won { Phase::Won } else { unless_won });
    }
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    puzzle: Puzzle,
    made: Vec<Slide>,
    undone: Vec<Slide>,
    progress: Progress,
}

impl From<Game> for StoredGame {
    fn from(Game { puzzle, made, undone, progress, .. }: Game) -> Self {
        Self { puzzle, made, undone, progress }
    }
}

impl TryFrom<StoredGame> for Game {
    type Error = super::IllegalMove;

    fn try_from(stored: StoredGame) -> Result<Self, Self::Error> {
        let StoredGame { puzzle, made, undone, progress } = stored;
        let mut board = puzzle.start.clone();
        made.iter().flat_map(|slide| slide.steps()).try_for_each(|step| board.step(step))?;
        let mut redone = board.clone();
        undone
            .iter()
            .rev()
            .flat_map(|slide| slide.steps())
            .try_for_each(|step| redone.step(step))?;
        let mut game = Self { puzzle, board, made, undone, progress };
        game.settle(Phase::Ready);
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sliding::puzzle::Classic;

    fn game(position: &str) -> Game {
        Game::new(Puzzle::entered(position.parse().unwrap()))
    }

    #[test]
    fn a_row_slide_counts_each_tile_and_is_undone_at_once() {
        let mut game = game("0 1 2/4 5 3/7 8 6");
        assert!(!game.progress.clock().is_running());
        assert!(game.slide("L2".parse().unwrap()));
        assert!(game.progress.clock().is_running());
        assert_eq!(game.move_count(), 2);
        game.undo();
        assert_eq!(game.board(), &game.puzzle().start);
        game.redo();
        assert_eq!(game.board().to_string(), "1 2 0/4 5 3/7 8 6");
    }

    #[test]
    fn a_slide_that_is_too_long_changes_nothing() {
        let mut game = game("1 0 2/4 5 3/7 8 6");
        assert!(!game.slide("L2".parse().unwrap()));
        assert_eq!(game.board(), &game.puzzle().start);
    }

    #[test]
    fn nothing_moves_after_the_win() {
        let mut game = game("1 2/0 3");
        game.slide(Slide::single(Direction::Left));
        assert!(game.is_won() && !game.progress.clock().is_running());
        assert!(!game.slide(Slide::single(Direction::Right)));
        assert_eq!(game.undo(), None);
    }

    #[test]
    fn a_stored_game_with_impossible_history_is_refused() {
        let mut game = game("0 1 2/4 5 3/7 8 6");
        game.slide("L2".parse().unwrap());
        game.undo();
        let text = serde_json::to_string(&game).unwrap();
        assert!(serde_json::from_str::<Game>(&text).unwrap().can_redo());
        assert!(serde_json::from_str::<Game>(&text.replace("L2", "R2")).is_err());
    }

    #[test]
    fn twin_letters_make_pal_solvable_where_loyd_is_not() {
        let pal = Puzzle::classic(Classic::RateYourMindPal);
        assert!(pal.is_solvable() && !pal.is_solved_by(&pal.start));
        assert_eq!(pal.goals().iter().filter(|goal| pal.is_solved_by(goal)).count(), 4);
        assert!(!Puzzle::classic(Classic::Loyd).is_solvable());
    }

    #[test]
    fn help_outlasts_a_restart() {
        let mut game = game("0 1 2/4 5 3/7 8 6");
        game.keep_computer_moves(&[Direction::Left]);
        assert_eq!(game.restarted().progress.help(), Help::AutoSolve);
    }
}
