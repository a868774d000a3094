//! Errors and figures as the window words them. The sentences are in `ui/words.slint`.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use slint::{ComponentHandle, SharedString, ToSharedString};

use super::models::model;
use super::ui::{self, Phrase};
use crate::game::{Kind, Record, Timestamp};
use crate::picture::{Picture, PictureError, Scene, Source};
use crate::sliding::puzzle::Classic;
use crate::sliding::solve::SolveTextError;
use crate::sliding::{Parity, PositionError, Size};
use crate::store::{Failure, Trouble, Unusable, Unwritten};

/// A name in a menu is cut to this many characters.
const LONGEST_NAME: usize = 40;

/// The way to the window's sentences.
#[derive(Clone)]
pub(super) struct Words(slint::Weak<ui::MainWindow>);

impl Words {
    pub(super) fn new(window: &ui::MainWindow) -> Self {
        Self(window.as_weak())
    }

    pub(super) fn say(&self, phrase: Phrase) -> SharedString {
        self.fill(phrase, &[])
    }

    /// A phrase with its blanks filled.
    pub(super) fn fill(&self, phrase: Phrase, with: &[&dyn Display]) -> SharedString {
        let with = model(with.iter().map(|value| value.to_shared_string()));
        let Some(window) = self.0.upgrade() else { return SharedString::new() };
        let sentence = window.global::<ui::Words>().invoke_say(phrase, with);
        debug_assert!(!sentence.is_empty(), "{phrase:?} has no sentence");
        sentence
    }

    /// How long a search took.
    pub(super) fn duration(&self, time: Duration) -> SharedString {
        match time.as_secs_f64() {
            seconds @ 1.0.. => self.fill(Phrase::Seconds, &[&format!("{seconds:.2}")]),
            0.01.. => self.fill(Phrase::Milliseconds, &[&time.as_millis()]),
            seconds => self.fill(Phrase::Milliseconds, &[&format!("{:.1}", seconds * 1e3)]),
        }
    }

    pub(super) fn name_of(&self, picture: &Picture) -> SharedString {
        match &picture.source {
            Source::BuiltIn(Scene::Balloons) => self.say(Phrase::Balloons),
            Source::BuiltIn(Scene::Harbour) => self.say(Phrase::Harbour),
            Source::BuiltIn(Scene::Pond) => self.say(Phrase::Pond),
            Source::BuiltIn(Scene::Daily(day)) => self.fill(Phrase::DailyPicture, &[&date(*day)]),
            Source::Photo(photo) if photo.name.is_empty() => self.say(Phrase::PastedPicture),
            Source::Photo(photo) => one_line(&photo.name),
        }
    }

    pub(super) fn explain_parity(&self, parity: Parity) -> SharedString {
        let phrase = if parity.even_width { Phrase::ParityEven } else { Phrase::ParityOdd };
        self.fill(phrase, &[&parity.inversions, &parity.gap_row, &parity.goal_gap_row])
    }

    pub(super) fn explain_position(&self, error: &PositionError) -> SharedString {
        match error {
            PositionError::TooLong => self.say(Phrase::TooLong),
            PositionError::Empty => self.say(Phrase::NoTiles),
            PositionError::NotANumber(word) => self.fill(Phrase::NotANumber, &[word]),
            PositionError::Ragged { row, found, expected } => {
                self.fill(Phrase::Ragged, &[row, found, expected])
            }
            PositionError::NotSquare(count) => self.fill(Phrase::NotSquare, &[count]),
            PositionError::WrongSize(size) => self.fill(Phrase::WrongSize, &[size]),
            PositionError::ScrambleWithoutSize => self.say(Phrase::ScrambleWithoutSize),
            PositionError::IllegalScramble { number, size } => {
                self.fill(Phrase::IllegalScramble, &[number, &dimensions(*size)])
            }
            PositionError::TwoSizes(one, other) => {
                self.fill(Phrase::TwoSizes, &[&dimensions(*one), &dimensions(*other)])
            }
            PositionError::Size(_) => self.say(Phrase::BadSize),
            PositionError::TooHigh { tile, last } => self.fill(Phrase::TooHigh, &[tile, last]),
            PositionError::Repeated { repeated, missing } => {
                self.fill(Phrase::Repeated, &[repeated, missing])
            }
        }
    }

    /// `None` for a text that does not even look like a solve.
    pub(super) fn explain_solve(&self, error: &SolveTextError) -> Option<SharedString> {
        match error {
            SolveTextError::NotASolve
            | SolveTextError::Scramble(PositionError::NotANumber(_) | PositionError::Empty) => None,
            SolveTextError::Scramble(error) => Some(self.explain_position(error)),
            SolveTextError::BadLink => Some(self.say(Phrase::BadLink)),
            SolveTextError::IllegalMove(number) => Some(self.fill(Phrase::IllegalMove, &[number])),
            SolveTextError::Unfinished => Some(self.say(Phrase::UnfinishedSolve)),
        }
    }

    pub(super) fn explain_picture(&self, error: &PictureError) -> SharedString {
        match error {
            PictureError::NotFound => self.say(Phrase::NotFound),
            PictureError::Folder => self.say(Phrase::IsAFolder),
            PictureError::Forbidden => {
                self.fill(Phrase::Unreadable, &[&self.say(Phrase::NoPermission)])
            }
            PictureError::Unreadable => {
                self.fill(Phrase::Unreadable, &[&self.say(Phrase::DiskError)])
            }
            PictureError::Empty => self.say(Phrase::Empty),
            PictureError::NotAPicture => self.say(Phrase::NotAPicture),
            PictureError::UnsupportedFormat(name) => self.fill(Phrase::UnsupportedFormat, &[name]),
            PictureError::UnsupportedVariant(name) => {
                self.fill(Phrase::UnsupportedVariant, &[name])
            }
            PictureError::CameraRaw => self.say(Phrase::CameraRaw),
            PictureError::ArithmeticJpeg => self.say(Phrase::ArithmeticJpeg),
            PictureError::PaletteTiff => self.say(Phrase::PaletteTiff),
            PictureError::GreyAlphaTiff => self.say(Phrase::GreyAlphaTiff),
            PictureError::TiffColourSpace(name) => self.fill(Phrase::TiffColourSpace, &[name]),
            PictureError::Damaged => self.say(Phrase::Damaged),
            PictureError::SideTooLong => self.say(Phrase::SideTooLong),
            PictureError::TooIntricate => self.say(Phrase::TooIntricate),
            PictureError::NoClipboard => self.say(Phrase::NoClipboard),
            PictureError::TooLarge => self.say(Phrase::TooLarge),
            PictureError::OutOfMemory => self.say(Phrase::OutOfMemory),
            PictureError::NothingToPaste => self.say(Phrase::NothingToPaste),
        }
    }

    /// Why a file could not be read or written, as it follows "because".
    pub(super) fn cause(&self, cause: ErrorKind) -> SharedString {
        self.say(match cause {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                Phrase::DiskFull
            }
            ErrorKind::PermissionDenied => Phrase::NoPermission,
            ErrorKind::ReadOnlyFilesystem => Phrase::ReadOnly,
            ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
                Phrase::NoFolder
            }
            ErrorKind::IsADirectory | ErrorKind::DirectoryNotEmpty => Phrase::InTheWay,
            ErrorKind::ResourceBusy => Phrase::Busy,
            ErrorKind::OutOfMemory => Phrase::NoMemory,
            _ => Phrase::DiskError,
        })
    }

    pub(super) fn explain_trouble(&self, Trouble { path, why }: &Trouble) -> SharedString {
        let path = path.display();
        match *why {
            Unusable::Absent => self.fill(Phrase::FileAbsent, &[&path]),
            Unusable::Unreadable(cause) => {
                self.fill(Phrase::FileUnreadable, &[&path, &self.cause(cause)])
            }
            Unusable::Damaged => self.fill(Phrase::FileDamaged, &[&path]),
            Unusable::Newer => self.fill(Phrase::FileNewer, &[&path]),
        }
    }

    pub(super) fn explain_failure(
        &self,
        Failure { what, folder, cause }: &Failure,
    ) -> SharedString {
        let phrase = match what {
            Unwritten::Game => Phrase::GameUnsaved,
            Unwritten::Picture => Phrase::PictureUnsaved,
            Unwritten::Records => Phrase::RecordsUnsaved,
            Unwritten::Settings => Phrase::SettingsUnsaved,
        };
        self.fill(phrase, &[&self.cause(*cause), &folder.display()])
    }

    /// The time of day if it was today or yesterday, and otherwise the date.
    pub(super) fn when(&self, time: Timestamp) -> SharedString {
        let Some(time) = local(time) else { return SharedString::new() };
        let today = jiff::ZonedDateTime::now().date();
        if time.date() == today {
            self.fill(Phrase::Today, &[&time.strftime("%H:%M")])
        } else if time.date().tomorrow().is_ok_and(|next| next == today) {
            self.fill(Phrase::Yesterday, &[&time.strftime("%H:%M")])
        } else {
            time.strftime("%Y-%m-%d").to_shared_string()
        }
    }
}

/// The name of a classic, and its story.
pub(super) fn classic(classic: Classic) -> (Phrase, Phrase) {
    match classic {
        Classic::Loyd => (Phrase::Loyd, Phrase::LoydStory),
        Classic::RateYourMindPal => (Phrase::RateYourMindPal, Phrase::RateYourMindPalStory),
        Classic::HardestEight => (Phrase::HardestEight, Phrase::HardestEightStory),
        Classic::HardestFifteen => (Phrase::HardestFifteen, Phrase::HardestFifteenStory),
    }
}

pub(super) fn local(Timestamp(milliseconds): Timestamp) -> Option<jiff::ZonedDateTime> {
    let time = jiff::Timestamp::from_millisecond(milliseconds).ok()?;
    Some(jiff::ZonedDateTime::new(time, jiff::tz::TimeZone::system()))
}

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

/// As speed-solvers write times: with no minutes under the first, and with so many `decimals`.
pub(super) fn stopwatch(milliseconds: u64, decimals: usize) -> SharedString {
    let whole = if milliseconds < 60_000 {
        (milliseconds / 1000).to_shared_string()
    } else {
        clock(milliseconds)
    };
    slint::format!("{whole}.{:.decimals$}", format!("{:03}", milliseconds % 1000))
}

pub(super) fn exact_time(milliseconds: u64) -> SharedString {
    stopwatch(milliseconds, 3)
}

/// As exactly as matters in a kind of game.
pub(super) fn result_time(milliseconds: u64, kind: Kind) -> SharedString {
    match kind {
        Kind::Sliding => exact_time(milliseconds),
        Kind::Jigsaw => clock(milliseconds),
    }
}

/// Moves a second.
pub(super) fn rate(record: &Record) -> SharedString {
    or_dash(record.moves_per_second().map(|rate| format!("{rate:.2}")))
}

pub(super) fn or_dash(value: Option<impl ToSharedString>) -> SharedString {
    value.map_or("–".into(), |value| value.to_shared_string())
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
    fn a_name_stays_short_and_on_its_line_and_turns_nothing_around() {
        assert_eq!(super::one_line("a\u{202e}gpj.\nb\u{2067}.png"), "agpj. b.png");
        let short = super::shortened(&format!("{}-0042.jpg", "é".repeat(200)));
        assert!(short.chars().count() == super::LONGEST_NAME && short.ends_with("é-0042.jpg"));
    }

    #[test]
    fn times_read_like_a_stopwatch() {
        assert_eq!(
            [59_999, 61_050, 3_600_000].map(super::time),
            ["0:59.99", "1:01.05", "1:00:00.00"]
        );
        assert_eq!([super::stopwatch(9_099, 1), super::exact_time(61_007)], ["9.0", "1:01.007"]);
    }
}
