//! The lines of a file that matter, and what each shows by itself.

use super::FEWEST_CELLS;
use crate::sliding::notation::{drawn, rows, scramble, size_line};

/// A line that holds a position or a part of one.
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    /// The words that are tiles, with 0 for the gap.
    pub tiles: Vec<u32>,
    /// Whether an empty line or a title stands above it.
    pub follows_break: bool,
    pub may_state_size: bool,
    /// Whether its form shows that it is more than one row.
    pub is_whole_position: bool,
    /// How many of the lines below go on from it, with no break and no whole position among them.
    pub lines_in_block: usize,
}

impl Line<'_> {
    pub(super) fn lone_number(&self) -> Option<usize> {
        let is_alone = rows::words(self.text).count() == 1 && rows::of_digits(self.text).is_none();
        self.tiles.first().filter(|_| is_alone).map(|&number| number as usize)
    }

    pub(super) fn has_gap(&self) -> bool {
        self.tiles.contains(&0)
    }

    /// Its tiles, and in a spreadsheet its empty cells too.
    pub(super) fn width(&self) -> usize {
        let cells =
            rows::cell_separator(self.text).map(|separator| self.text.split(separator).count());
        cells.unwrap_or(0).max(self.tiles.len())
    }

    /// Whether it can be one row of a board in bare digits, which has up to five in a row.
    pub(super) fn is_row_of_digits(&self) -> bool {
        let mut words = rows::words(self.text);
        let is_row = |word: &str| {
            (2..=5).contains(&word.len())
                && word.chars().all(|c| c.is_ascii_digit() || "xX_".contains(c))
        };
        words.next().is_some_and(is_row) && words.next().is_none()
    }
}

fn is_whole_position(text: &str, tile_count: usize) -> bool {
    rows::missing_value(text).is_none()
        && (tile_count == 0
            || text.contains(':')
            || tile_count == 1 && rows::of_digits(text).is_some()
            || text.split('/').filter(|row| rows::words(row).next().is_some()).count() > 1)
}

/// The lines that are neither empty, nor a rule, nor a title.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let texts = text.lines().flat_map(|line| line.split('\r'));
    let mut follows_break = false;
    (1..).zip(texts).filter(|(_, text)| *text != drawn::RULE).filter_map(move |(number, text)| {
        let text = rows::before_comment(text);
        let tiles: Vec<_> = rows::words(text).filter_map(|word| rows::tile(word).ok()).collect();
        let is_empty = tiles.is_empty() && !text.contains(char::is_alphanumeric);
        let is_break = is_empty || is_title(text, tiles.len());
        let follows_break = std::mem::replace(&mut follows_break, is_break);
        (!is_break).then(|| Line {
            number,
            text,
            may_state_size: tiles.len() <= 2 && !size_line::meanings(text).is_empty(),
            is_whole_position: is_whole_position(text, tiles.len()),
            tiles,
            follows_break,
            lines_in_block: 0,
        })
    })
}

/// Sets [`Line::lines_in_block`].
pub(super) fn measure_blocks(lines: &mut [Line]) {
    let mut below = 0;
    for line in lines.iter_mut().rev() {
        line.lines_in_block = below;
        below = if line.follows_break || line.is_whole_position { 0 } else { below + 1 };
    }
}

/// Titles are passed over in silence, so a position with a slip or a label must not look like one.
fn is_title(text: &str, tile_count: usize) -> bool {
    let is_name = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let is_prose = rows::words(text).count() >= 2 * tile_count
        || tile_count < FEWEST_CELLS && rows::words(text).next().is_some_and(is_name);
    is_prose
        && !is_row_with_a_slip(text)
        && (tile_count == 0 || rows::missing_value(text).is_none())
        && !is_digits(text)
        && !is_like_a_scramble(text)
        && size_line::meanings(text).is_empty()
}

fn is_row_with_a_slip(text: &str) -> bool {
    let cells = text.split(rows::cell_separator(text).unwrap_or(' ')).map(str::trim);
    let (numbers, others): (Vec<_>, Vec<_>) =
        cells.filter(|cell| !cell.is_empty()).partition(|cell| cell.parse::<u32>().is_ok());
    numbers.len() > 1 && others.len() == 1
}

/// Bare digits with a letter for the gap, or a whole 3×3 of them beside a label.
fn is_digits(text: &str) -> bool {
    let is_run = |word: &str| word.chars().all(|c| c.is_ascii_digit() || "xX_:".contains(c));
    rows::words(text).all(is_run) || rows::words(text).any(|word| word.len() == 9 && is_run(word))
}

fn is_like_a_scramble(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let move_letters = text.chars().filter(|&c| "ULDR".contains(c)).count();
    move_letters > 0 && 2 * move_letters >= letters
        || text.rsplit(':').next().and_then(scramble).is_some()
}
