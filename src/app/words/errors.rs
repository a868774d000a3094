//! What went wrong, in whole sentences.

use std::io::ErrorKind;

use slidesaw_picture::PictureError;
use slidesaw_rules::sliding::replay::ReplayError;
use slidesaw_rules::sliding::{Parity, PositionError};
use slint::{SharedString, ToSharedString};

use super::{Words, dimensions};
use crate::app::names;
use crate::app::ui::Phrase;
use crate::link::LinkError;
use crate::sent::SentError;
use crate::store::{Failure, Unusable, UnusableFile, Unwritten};

impl Words {
    pub(in crate::app) fn explain_parity(&self, parity: Parity) -> SharedString {
        let phrase = if parity.even_width { Phrase::ParityEven } else { Phrase::ParityOdd };
        self.fill(phrase, &[&parity.inversions, &parity.gap_row, &parity.goal_gap_row])
    }

    pub(in crate::app) fn explain_position(&self, error: &PositionError) -> SharedString {
        match error {
            PositionError::TooLong => self.say(Phrase::TooLong),
            PositionError::Empty => self.say(Phrase::NoTiles),
            PositionError::NotANumber(word) => self.fill(Phrase::NotANumber, &[word]),
            PositionError::Ragged { row, found, expected } => {
                self.fill(Phrase::Ragged, &[row, found, expected])
            }
            PositionError::NotSquare(count) => self.counted(Phrase::NotSquare, *count, &[]),
            PositionError::WrongSize(size) => self.fill(Phrase::WrongSize, &[size]),
            PositionError::ScrambleWithoutSize => self.say(Phrase::ScrambleWithoutSize),
            PositionError::IllegalScramble { number, size } => {
                self.fill(Phrase::IllegalScramble, &[number, &dimensions(*size)])
            }
            PositionError::TwoSizes(one, other) => {
                self.fill(Phrase::TwoSizes, &[&dimensions(*one), &dimensions(*other)])
            }
            PositionError::EmptyCell { row, column } => {
                self.fill(Phrase::EmptyCell, &[row, column])
            }
            PositionError::OddGoal => self.say(Phrase::OddGoal),
            PositionError::Size(_) => self.say(Phrase::BadSize),
            PositionError::TooHigh { tile, last } => self.fill(Phrase::TooHigh, &[tile, last]),
            PositionError::Repeated { repeated, missing } => {
                self.fill(Phrase::Repeated, &[repeated, missing])
            }
            // The library may add to these, and then has the English at least.
            _ => error.to_shared_string(),
        }
    }

    /// `None` for a text that does not even look like a solve.
    pub(in crate::app) fn explain_replay(&self, error: &ReplayError) -> Option<SharedString> {
        Some(match error {
            ReplayError::NotASolve
            | ReplayError::Scramble(PositionError::NotANumber(_) | PositionError::Empty) => {
                return None;
            }
            ReplayError::Scramble(error) => self.explain_position(error),
            ReplayError::BadLink => self.say(Phrase::BadLink),
            ReplayError::TooLarge => self.say(Phrase::ReplayTooLarge),
            ReplayError::IllegalMove(number) => self.fill(Phrase::IllegalMove, &[number]),
            ReplayError::NoStart | ReplayError::Unfinished => self.say(Phrase::UnfinishedSolve),
        })
    }

    pub(in crate::app) fn explain_link(&self, error: &LinkError) -> SharedString {
        let shown = |text: &str| names::shortened(&names::one_line(text));
        match error {
            LinkError::Sent(error) => self.explain_sent(*error),
            LinkError::Invitation => self.say(Phrase::BadInvitation),
            LinkError::TooLong => self.say(Phrase::LinkTooLong),
            LinkError::Empty => self.say(Phrase::LinkEmpty),
            LinkError::Unknown(option) => self.fill(Phrase::LinkOption, &[&shown(option)]),
            LinkError::Repeated(option) => self.fill(Phrase::LinkRepeats, &[option]),
            LinkError::Needs(option, needed) => self.fill(Phrase::LinkNeeds, &[option, needed]),
            LinkError::Value { option, value, example } => {
                self.fill(Phrase::LinkValue, &[option, &shown(value), example])
            }
            LinkError::Board(error) => self.explain_position(error),
        }
    }

    pub(in crate::app) fn explain_sent(&self, error: SentError) -> SharedString {
        match error {
            SentError::Unreadable(ErrorKind::NotFound) => self.say(Phrase::NotFound),
            SentError::NoPuzzle | SentError::Unreadable(ErrorKind::IsADirectory) => {
                self.say(Phrase::NotAPuzzle)
            }
            SentError::Unreadable(cause) => self.fill(Phrase::Unreadable, &[&self.cause(cause)]),
            SentError::Damaged => self.say(Phrase::PuzzleDamaged),
            SentError::Newer => self.say(Phrase::PuzzleNewer),
            SentError::TooLarge => self.say(Phrase::PuzzleTooLarge),
        }
    }

    pub(in crate::app) fn explain_picture(&self, error: &PictureError) -> SharedString {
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
            PictureError::TooSlow => self.say(Phrase::TooSlow),
            PictureError::NoDecoder => self.say(Phrase::NoDecoder),
            PictureError::NoClipboard => self.say(Phrase::NoClipboard),
            PictureError::TooLarge => self.say(Phrase::TooLarge),
            PictureError::OutOfMemory => self.say(Phrase::OutOfMemory),
            PictureError::NothingToPaste => self.say(Phrase::NothingToPaste),
        }
    }

    /// Why a file could not be read or written.
    pub(in crate::app) fn cause(&self, cause: ErrorKind) -> SharedString {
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

    pub(in crate::app) fn explain_unusable(
        &self,
        UnusableFile { path, why }: &UnusableFile,
    ) -> SharedString {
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

    pub(in crate::app) fn explain_failure(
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
}
