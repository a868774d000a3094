//! Moves and positions as students write them.

use slidesaw_rules::sliding::{Board, Moves, MovesError, Size};

const WORDS: [(&str, &str); 4] = [("up", "u"), ("down", "d"), ("left", "l"), ("right", "r")];

/// Such as `LU2`, `L,U,U`, `['left', 'up', 'up']` or `L -> U -> U`.
pub(crate) fn moves(text: &str) -> Result<Moves, MovesError> {
    let letters = WORDS.iter().fold(text.to_lowercase(), |text, (word, it)| text.replace(word, it));
    let has_letters = letters.contains(['u', 'd', 'l', 'r']);
    let is_between = |sign| ",;.-–>/|[]()'\"".contains(sign) || sign == '→' && has_letters;
    letters.replace(is_between, " ").parse()
}

/// All the numbers in a text, a board at a time, whatever stands between them. On a small board
/// the digits may run together. `None` if they make no boards.
pub(crate) fn positions(text: &str, size: Size) -> Option<Vec<Board>> {
    let mut tiles: Vec<u16> = Vec::new();
    let text = text.replace(['_', 'x', 'X', '*'], "0");
    for number in text.split(|sign: char| !sign.is_ascii_digit()).filter(|it| !it.is_empty()) {
        if size.cells() > 10 {
            tiles.push(number.parse().ok()?);
            continue;
        }
        // A spreadsheet drops the 0 that such a number begins with.
        if number.len() == size.cells() - 1 && !number.contains('0') {
            tiles.push(0);
        }
        tiles.extend(number.bytes().map(|digit| u16::from(digit - b'0')));
    }
    let board = |tiles: &[u16]| {
        let is_whole = (0..size.cells() as u16).all(|tile| tiles.contains(&tile));
        is_whole.then(|| Board::from_permutation(size, tiles.into()))
    };
    tiles.chunks(size.cells()).map(board).collect()
}
