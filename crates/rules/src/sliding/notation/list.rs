//! Finding the positions in a file.
//!
//! A position holds one gap and each tile once, so its numbers alone nearly always tell where it
//! ends. Empty lines and titles decide where they do not, and how far a faulty position reaches.

mod count;
mod line;
mod parts;
mod rivals;

use std::cell::RefCell;

use line::Line;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{PositionError, rows};
use crate::sliding::{Board, Size};

/// The cells of the largest board.
const MOST_CELLS: usize = 50 * 50;
/// The rows of the largest board.
const MOST_ROWS: usize = 50;
/// The cells of the smallest board.
const FEWEST_CELLS: usize = 4;
/// Digits, a scramble or a game ID take up to this many lines, with a size line.
const SHORT_FORM_LINES: usize = 6;

/// One position of a file, or the lines that should have been one.
#[derive(Debug)]
pub struct Entry {
    /// Where it starts, counted from 1.
    pub line: usize,
    pub text: String,
    pub board: Result<Board, ListError>,
}

/// Why some lines of a file are no position.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(
        "either this is one position down to line {last}, in which {cause}, or a {first} position \
         ends at line {first_end} and the rest is another: mend the tile, or put an empty line \
         between them"
    )]
    OneOrTwo { last: usize, cause: PositionError, first: Size, first_end: usize },
    #[error(
        "{stated} can be the number of positions or the size of the first, but the file has \
         {found} and the first is {first}"
    )]
    CountOrSize { stated: usize, found: usize, first: Size },
    #[error(
        "this can be a {one} position that ends at line {one_end}, or a {other} that ends at line \
     {other_end}: put an empty line after each position"
    )]
    TwoEnds { one: Size, one_end: usize, other: Size, other_end: usize },
    #[error(
        "{0} can be the number of positions or the size of the first: put an empty line after each position, and leave out their number"
    )]
    CountAndSize(usize),
}

type Parse<'a> = &'a dyn Fn(&str) -> Result<Board, PositionError>;

/// The positions in the text of a file, each as soon as it is known. `parse` reads the text of one.
/// Boards that are drawn with bars must have been through [`as_cells`](super::as_cells).
pub fn read_list<'a>(text: &'a str, parse: Parse<'a>) -> impl Iterator<Item = Entry> {
    parts::entries(line::lines(text), parse, parts::LINES)
}

fn entry(lines: &[Line], board: Result<Board, ListError>) -> Entry {
    Entry { line: lines[0].number, text: joined(lines), board }
}

fn joined(lines: &[Line]) -> String {
    lines.iter().map(|line| line.text).collect::<Vec<_>>().join("\n")
}

/// How many of the lines it takes to hold every tile up to their highest, for each such number.
fn complete_lengths(lines: &[Line]) -> Vec<usize> {
    let mut lengths = Vec::new();
    let mut count = 0;
    let mut gaps = 0;
    let mut highest = 0;
    let mut seen = [0_u64; MOST_CELLS.div_ceil(64)];
    let mut is_new = |tile: usize| {
        let bit = 1 << (tile % 64);
        seen.get_mut(tile / 64).is_some_and(|bits| std::mem::replace(bits, *bits | bit) & bit == 0)
    };
    for (length, line) in (1..).zip(lines) {
        count += line.tiles.len();
        let is_too_tall = length > MOST_ROWS && count > length;
        let is_mixed = length > 1 && (line.is_whole_position || lines[0].is_whole_position);
        if is_too_tall
            || is_mixed
            || line.tiles.is_empty()
            || !line.tiles.iter().all(|&tile| is_new(tile as usize))
        {
            break;
        }
        gaps += usize::from(line.has_gap());
        highest = line.tiles.iter().fold(highest, |highest, &tile| highest.max(tile as usize));
        // With no gap among them, an empty cell may be the gap.
        if count - gaps == highest && (gaps == 1 || rows::cell_separator(line.text).is_some()) {
            // Of a list with one tile on each line, a part is not meant as a position.
            lengths.pop_if(|&mut shorter| count == length && shorter > 1);
            lengths.push(length);
        }
    }
    lengths
}

/// How many of the lines can be a position in a form that does not list its tiles as words.
fn short_lengths(lines: &[Line]) -> std::ops::RangeInclusive<usize> {
    let Some((first, below)) = lines.split_first() else { return 1..=lines.len() };
    let digit_rows = || {
        below.iter().take(SHORT_FORM_LINES - 1).take_while(|line| line.is_row_of_digits()).count()
    };
    let most = if first.text.contains(':') {
        SHORT_FORM_LINES
    } else if first.may_state_size {
        1 + digit_rows().max(
            below
                .first()
                .map_or(0, |line| usize::from(line.is_whole_position || line.tiles.len() > 1)),
        )
    } else if first.is_row_of_digits() {
        1 + digit_rows()
    } else {
        1
    };
    1..=most.min(lines.len())
}

struct Reader<'a> {
    parse: Parse<'a>,
    /// A reading that leaves no more lines than this has read them all.
    slack: usize,
    /// For the last so many lines of the file, how many are left when sound positions have been
    /// read from them as far as can be.
    unread: RefCell<FxHashMap<usize, usize>>,
    /// The lengths of long columns that make no board, so that each is tried only once.
    shapeless: RefCell<FxHashSet<usize>>,
}

impl<'a> Reader<'a> {
    fn new(parse: Parse<'a>, slack: usize) -> Self {
        Self { parse, slack, unread: RefCell::default(), shapeless: RefCell::default() }
    }

    fn entries(&self, mut lines: &[Line]) -> Vec<Entry> {
        self.entries_above(&mut lines, 0)
    }

    /// Reads until no more than `left` of the lines are left.
    fn entries_above(&self, lines: &mut &[Line], left: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        while lines.len() > left {
            let (length, board) = self.first(lines);
            entries.push(entry(&lines[..length], board));
            *lines = &lines[length..];
        }
        entries
    }

    /// The position that the lines start with, and how many it takes.
    fn first(&self, lines: &[Line]) -> (usize, Result<Board, ListError>) {
        let sound = match self.choose(lines) {
            Ok(sound) => sound,
            Err((length, error)) => return (length, Err(error)),
        };
        if let Some((length, board)) = &sound {
            let (own, rest) = lines.split_at(*length);
            let may_go_on = rest.first().is_some_and(|next| continues(board, own, next));
            if !may_go_on || self.longest_sound(rest).is_some() {
                return (*length, Ok(board.clone()));
            }
        }
        let sound_length = sound.as_ref().map_or(0, |(length, _)| *length);
        let length = self.faulty_length(lines, sound_length + 1);
        let board = (self.parse)(&joined(&lines[..length])).map_err(|cause| match sound {
            Some((first_length, first)) => ListError::OneOrTwo {
                last: lines[length - 1].number,
                cause,
                first: first.size(),
                first_end: lines[first_length - 1].number,
            },
            None => cause.into(),
        });
        (length, board)
    }

    /// Each position that the lines can start with and how many it takes, the longest first.
    fn sound(&self, lines: &[Line]) -> impl Iterator<Item = (usize, Board)> {
        let mut lengths = complete_lengths(lines);
        if lines.first().is_some_and(|line| line.may_state_size) {
            lengths.extend(complete_lengths(&lines[1..]).into_iter().map(|length| length + 1));
        }
        lengths.extend(short_lengths(lines));
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        lengths.dedup();
        lengths.into_iter().filter_map(|length| Some((length, self.position(&lines[..length])?)))
    }

    fn position(&self, lines: &[Line]) -> Option<Board> {
        let is_column = lines.len() > MOST_ROWS + 1 && !lines[0].may_state_size;
        if is_column && self.shapeless.borrow().contains(&lines.len()) {
            return None;
        }
        let board = (self.parse)(&joined(lines));
        if is_column
            && matches!(board, Err(PositionError::NotSquare(_) | PositionError::WrongSize(_)))
        {
            self.shapeless.borrow_mut().insert(lines.len());
        }
        board.ok()
    }

    fn longest_sound(&self, lines: &[Line]) -> Option<(usize, Board)> {
        self.sound(lines).next()
    }

    /// How many lines, `least` or more, were meant as the one position that they fail to be.
    fn faulty_length(&self, lines: &[Line], least: usize) -> usize {
        let is_size_line = lines[0].may_state_size
            && lines.get(1).is_some_and(|below| below.tiles.len() != lines[0].tiles.len());
        let top = usize::from(is_size_line);
        let width = lines[top].width();
        let is_flat_list = lines[top].tiles.len() >= FEWEST_CELLS
            && lines.get(top..top + 2).is_some_and(|pair| pair.iter().all(Line::has_gap));
        if is_flat_list || lines[top].is_whole_position {
            return least.max(top + 1);
        }

        let end = top + 1 + lines[top].lines_in_block.min(MOST_CELLS);
        let block = &lines[top..end];
        let is_square = width > 1
            && block.get(..width).is_some_and(|square| {
                square.iter().all(|line| line.width() == width)
                    && square.iter().filter(|line| line.has_gap()).count() <= 2
            });
        if is_square && (block.len().is_multiple_of(width) || self.resumes(&block[width..])) {
            return least.max(top + width);
        }
        (least.max(top + 1)..end).find(|&at| self.resumes(&lines[at..end])).unwrap_or(end)
    }

    /// Whether reading can go on here after a fault. The last rows of one board and the first of
    /// the next may make a position by chance, but then they leave rows over.
    fn resumes(&self, lines: &[Line]) -> bool {
        self.longest_sound(lines).is_some_and(|(length, _)| {
            length == 1 || length == lines.len() || self.longest_sound(&lines[length..]).is_some()
        })
    }
}

/// Whether `next` reads as one more row of a larger board, of which `board` is only the top.
fn continues(board: &Board, lines: &[Line], next: &Line) -> bool {
    let beyond = next.tiles.iter().filter(|&&tile| tile as usize >= board.size().cells()).count();
    !next.follows_break
        && !next.is_whole_position
        && lines.last().is_some_and(|last| last.tiles.len() == next.tiles.len())
        && 2 * beyond > next.tiles.len()
}

#[cfg(test)]
mod tests;
