//! Errors and figures as the window words them. The sentences are in `ui/words.slint`.

use std::fmt::Display;
use std::io::ErrorKind;
use std::time::Duration;

use slint::{Model, SharedString, ToSharedString};

use super::context::{Context, model};
use super::ui::{self, Phrase};
use crate::picture::{Picture, PictureError, Source};
use crate::sliding::{Parity, PositionError, Size};
use crate::store::Trouble;

impl Context {
    pub(super) fn say(&self, phrase: Phrase, with: &[&dyn Display]) -> SharedString {
        let with = model(with.iter().map(|value| value.to_shared_string()));
        let sentence = self.ui::<ui::Words>().invoke_say(phrase, with);
        debug_assert!(!sentence.is_empty(), "{phrase:?} has no sentence");
        sentence
    }

    /// How long a search took.
    pub(super) fn duration(&self, time: Duration) -> SharedString {
        match time.as_secs_f64() {
            seconds @ 1.0.. => self.say(Phrase::Seconds, &[&format!("{seconds:.2}")]),
            0.01.. => self.say(Phrase::Milliseconds, &[&time.as_millis()]),
            seconds => self.say(Phrase::Milliseconds, &[&format!("{:.1}", seconds * 1e3)]),
        }
    }

    pub(super) fn name_of(&self, picture: &Picture) -> SharedString {
        match &picture.source {
            Source::BuiltIn(scene) => {
                self.ui::<ui::Words>().get_scenes().row_data(*scene as usize).unwrap_or_default()
            }
            Source::Photo(photo) if photo.name.is_empty() => self.say(Phrase::PastedPicture, &[]),
            Source::Photo(photo) => one_line(&photo.name),
        }
    }

    pub(super) fn explain_parity(&self, parity: Parity) -> SharedString {
        let phrase = if parity.even_width { Phrase::ParityEven } else { Phrase::ParityOdd };
        self.say(phrase, &[&parity.inversions, &parity.gap_row, &parity.goal_gap_row])
    }

    pub(super) fn explain_position(&self, error: &PositionError) -> SharedString {
        match error {
            PositionError::TooLong => self.say(Phrase::TooLong, &[]),
            PositionError::Empty => self.say(Phrase::NoTiles, &[]),
            PositionError::NotANumber(word) => self.say(Phrase::NotANumber, &[word]),
            PositionError::Ragged { row, found, expected } => {
                self.say(Phrase::Ragged, &[row, found, expected])
            }
            PositionError::NotSquare(count) => self.say(Phrase::NotSquare, &[count]),
            PositionError::WrongSize(size) => self.say(Phrase::WrongSize, &[size]),
            PositionError::Size(_) => self.say(Phrase::BadSize, &[]),
            PositionError::TooHigh { tile, last } => self.say(Phrase::TooHigh, &[tile, last]),
            PositionError::Repeated { repeated, missing } => {
                self.say(Phrase::Repeated, &[repeated, missing])
            }
        }
    }

    pub(super) fn explain_picture(&self, error: &PictureError) -> SharedString {
        match error {
            PictureError::Unreadable(cause) if cause.kind() == ErrorKind::NotFound => {
                self.say(Phrase::NotFound, &[])
            }
            PictureError::Unreadable(cause) => self.say(Phrase::Unreadable, &[cause]),
            PictureError::Empty => self.say(Phrase::Empty, &[]),
            PictureError::NotAPicture => self.say(Phrase::NotAPicture, &[]),
            PictureError::Unsupported(format) => self.say(Phrase::Unsupported, &[format]),
            PictureError::Damaged(detail) => self.say(Phrase::Damaged, &[detail]),
            PictureError::TooLarge => self.say(Phrase::TooLarge, &[]),
            PictureError::OutOfMemory => self.say(Phrase::OutOfMemory, &[]),
            PictureError::NothingToPaste => self.say(Phrase::NothingToPaste, &[]),
        }
    }

    pub(super) fn tell_trouble(&self, trouble: &Trouble) {
        let text = match trouble {
            Trouble::SetAside { path, newer: false } => {
                self.say(Phrase::SetAside, &[&path.display()])
            }
            Trouble::SetAside { path, newer: true } => {
                self.say(Phrase::SetAsideNewer, &[&path.display()])
            }
            Trouble::CannotWrite { path, cause } => {
                self.say(Phrase::CannotWrite, &[&path.display(), cause])
            }
            Trouble::PictureLost => self.say(Phrase::PictureLost, &[]),
        };
        self.tell(self.say(Phrase::Storage, &[]), text);
    }
}

/// A file name, safe to show in a title or a menu.
pub(super) fn one_line(name: &str) -> SharedString {
    name.replace(char::is_control, " ").into()
}

pub(super) fn dimensions(size: Size) -> SharedString {
    slint::format!("{}×{}", size.width(), size.height())
}

/// Whole seconds, as on a running clock.
pub(super) fn clock(milliseconds: u64) -> SharedString {
    let seconds = milliseconds / 1000;
    match seconds / 3600 {
        0 => slint::format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => slint::format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// With hundredths, as in a result.
pub(super) fn time(milliseconds: u64) -> SharedString {
    slint::format!("{}.{:02}", clock(milliseconds), milliseconds % 1000 / 10)
}

/// A date that is stored as the number YYYYMMDD.
pub(super) fn date(number: u32) -> SharedString {
    slint::format!("{}-{:02}-{:02}", number / 10_000, number / 100 % 100, number % 100)
}

/// With commas between the thousands.
pub(super) fn count(number: u64) -> SharedString {
    indicatif::HumanCount(number).to_shared_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_read_like_a_stopwatch() {
        assert_eq!(
            [59_999, 61_050, 3_600_000].map(super::time),
            ["0:59.99", "1:01.05", "1:00:00.00"]
        );
    }
}
