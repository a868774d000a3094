//! Names from outside, made safe to show.

use std::path::Path;

use slint::SharedString;

/// A name in a menu is cut to this many characters.
const LONGEST_NAME: usize = 40;

/// A name that is safe to show in a title or a menu: it neither breaks the line nor turns the
/// text after it around.
pub(super) fn one_line(name: &str) -> SharedString {
    let sets_direction = |letter| matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let ends_line = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    name.replace(sets_direction, "").replace(ends_line, " ").into()
}

pub(super) fn file_name(path: &Path) -> SharedString {
    one_line(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// Leaves out the middle of a long name, since files of a series differ at the end.
pub(super) fn shortened(name: &str) -> SharedString {
    let letters: Vec<_> = name.chars().collect();
    if letters.len() <= LONGEST_NAME {
        return name.into();
    }
    let end = &letters[letters.len() + 1 - LONGEST_NAME / 2..];
    letters[..LONGEST_NAME / 2].iter().chain(&['…']).chain(end).collect::<String>().into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_stays_short_and_on_its_line_and_turns_nothing_around() {
        assert_eq!(super::one_line("a\u{202e}gpj.\nb\u{2067}.png"), "agpj. b.png");
        let short = super::shortened(&format!("{}-0042.jpg", "é".repeat(200)));
        assert!(short.chars().count() == super::LONGEST_NAME && short.ends_with("é-0042.jpg"));
    }
}
