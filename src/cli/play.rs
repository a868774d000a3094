//! `slidesaw play`.

use std::io::{self, Write};

use super::arguments::Start;
use super::lines::Lines;
use super::{Failure, Status};
use crate::progress::Help;
use crate::sliding::game::Game;
use crate::sliding::plan::Plan;
use crate::sliding::puzzle::Puzzle;
use crate::sliding::{Board, Size, Slide};
use crate::solver::{Limits, Solver};

pub(super) fn run(start: &Start) -> Result<Status, Failure> {
    let puzzle = match start.board()? {
        Some(board) => Puzzle::entered(board),
        None => Puzzle::shuffled(
            start.size.unwrap_or(Size::FIFTEEN),
            start.seed.unwrap_or_else(rand::random),
        ),
    };
    let (mut input, mut output) = (Lines::new(io::stdin().lock()), io::stdout().lock());
    if !puzzle.is_solvable() {
        let parity = puzzle.start.parity(&Board::solved(puzzle.size()));
        writeln!(output, "This position cannot be solved: {parity}.")?;
    }
    let mut session =
        Session { game: Game::new(puzzle), solver: Solver::with_user_cache(), plan: None };
    write!(output, "{}", grid(session.game.board()))?;
    while !session.game.is_won() {
        write!(output, "Move: ")?;
        output.flush()?;
        let Some(line) = input.read()? else {
            writeln!(output)?;
            return Ok(Status::Done);
        };
        let reply = match line.to_lowercase().as_str() {
            "0" | "quit" => return Ok(Status::Done),
            "undo" => session.undo(),
            "hint" => session.hint(),
            "solve" => session.solve(),
            tile => session.slide(tile),
        };
        match reply {
            Ok(text) => write!(output, "{text}")?,
            Err(reason) => writeln!(output, "{reason}")?,
        }
    }
    let by = if session.game.progress.help() == Help::AutoSolve { " by the computer" } else { "" };
    let moves = session.game.move_count();
    writeln!(output, "Solved{by} in {moves} move{}!", if moves == 1 { "" } else { "s" })?;
    Ok(Status::Done)
}

struct Session {
    game: Game,
    solver: Solver,
    plan: Option<Plan>,
}

/// What to print, or the one-line reason why nothing happened.
type Reply = Result<String, String>;

impl Session {
    fn slide(&mut self, text: &str) -> Reply {
        let board = self.game.board();
        let last = board.size().cells() - 1;
        let tile = text.parse().ok().filter(|tile| (1..=last).contains(tile));
        let tile = tile
            .ok_or(format!("Type a tile from 1 to {last}, or undo, hint, solve, or 0 to quit."))?;
        let slide = board.slide_from(board.cells_by_tile()[tile]);
        let slide = slide.ok_or(format!("Tile {tile} is not in the gap's row or column."))?;
        self.game.slide(slide);
        Ok(self.after(slide))
    }

    fn undo(&mut self) -> Reply {
        let slide = self.game.undo().ok_or("There is nothing to undo.")?;
        Ok(self.after(slide))
    }

    fn after(&mut self, slide: Slide) -> String {
        if let Some(plan) = &mut self.plan {
            slide.steps().for_each(|step| plan.observe(step));
        }
        grid(self.game.board())
    }

    fn hint(&mut self) -> Reply {
        if self.plan.as_ref().is_none_or(Plan::has_strayed) {
            let moves = self.solution()?;
            self.plan = Some(Plan::improved(self.plan.take(), &moves));
        }
        let board = self.game.board();
        let cell =
            self.plan.as_ref().and_then(|plan| board.size().source(board.gap(), plan.next_move()?));
        let tile = board.tiles()[cell.ok_or("The puzzle is solved.")?];
        Ok(format!("Hint: move tile {tile}.\n"))
    }

    fn solve(&mut self) -> Reply {
        let moves = self.solution()?;
        self.game.keep_computer_moves(&moves);
        Ok(format!("Solution: {moves}\n{}", grid(self.game.board())))
    }

    fn solution(&self) -> Result<crate::sliding::Moves, String> {
        let solution =
            self.solver.solve_puzzle(self.game.puzzle(), self.game.board(), &Limits::default());
        solution.map(|solution| solution.moves).map_err(|error| format!("There is {error}."))
    }
}

fn grid(board: &Board) -> String {
    let digits = (board.size().cells() - 1).to_string().len();
    let cell =
        |&tile: &u16| if tile == 0 { " ".repeat(digits) } else { format!("{tile:>digits$}") };
    let row = |tiles: &[u16]| tiles.iter().map(cell).collect::<Vec<_>>().join(" ") + "\n";
    board.tiles().chunks(board.size().width()).map(row).collect()
}
