//! Boards that are drawn with bars, as programs print them and as Markdown has tables.

use std::borrow::Cow;

use super::rows::LINE_ENDS;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The text with each drawn row as a spreadsheet's. A rule becomes a comment, so lines keep their numbers.
pub fn as_cells(text: &str) -> Cow<'_, str> {
    if !text.contains(BARS) {
        return text.into();
    }
    let is_stroke =
        |sign: char| "+-=:| ".contains(sign) || ('\u{2500}'..='\u{257f}').contains(&sign);
    let redraw = |line: &str| {
        let (content, end) = line.split_at(line.trim_end_matches(LINE_ENDS).len());
        let content = content.trim();
        if content.contains(['-', '=', '─', '━', '═']) && content.chars().all(is_stroke) {
            return format!("{RULE}{end}");
        }
        let content =
            content.strip_prefix(BARS).map_or(content, |it| it.strip_suffix(BARS).unwrap_or(it));
        format!("{}{end}", content.replace(BARS, ","))
    };
    text.split_inclusive(LINE_ENDS).map(redraw).collect::<String>().into()
}

/// What stands for a rule. Unlike an empty line, it does not end a position.
pub(super) const RULE: &str = "#-";

#[cfg(test)]
mod tests {
    use super::as_cells;
    use crate::sliding::{Board, read_list};

    #[test]
    fn a_drawn_board_is_read_alone_and_in_a_file_with_its_gap_anywhere() {
        for (drawn, position) in [
            ("+--+--+--+\n| 1| 2| 3|\n+--+--+--+\n| 4|  | 5|\n+--+--+--+\n", "1 2 3/4 0 5"),
            ("┌──┬──┐\r\n│  │ 1│\r\n├──┼──┤\r\n│ 2│ 3│\r\n└──┴──┘\r\n", "0 1/2 3"),
            ("| 1 | 2 | 3 |\n|:-:|:-:|:-:|\n| 4 | 5 | 6 |\n| 7 | 8 |   |\n", "1 2 3/4 5 6/7 8 0"),
            ("1 | 2\n-----\n0 | 3\n", "1 2/0 3"),
            ("| 1 2 3 |\n| 4 0 5 |\n", "1 2 3/4 0 5"),
        ] {
            let board: Board = position.parse().unwrap();
            assert_eq!(drawn.parse().as_ref(), Ok(&board), "{drawn}");
            let file = format!("First\n{drawn}\n{drawn}");
            let boards: Vec<_> =
                read_list(&as_cells(&file), &str::parse).map(|it| it.board.ok()).collect();
            assert_eq!(boards, [Some(board.clone()), Some(board)], "{drawn}");
        }
    }
}
