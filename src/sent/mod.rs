//! A puzzle on its way to someone else: as a file, inside a page, or in a link.
//!
//! The file is a line of versioned JSON, the photo as a JPEG, and a digest of both.

mod art;
mod wrapping;

use std::io::ErrorKind;

use serde::{Deserialize, Serialize};
use slidesaw_rules::jigsaw::group::Change;
use slidesaw_rules::sliding::Board;
use slidesaw_rules::sliding::puzzle::{Classic, Puzzle};
use twox_hash::XxHash3_64;

use crate::game::Gift;
use crate::game::jigsaw::Outline;
use crate::jobs::cause;
pub(crate) use art::{Art, PHOTO_BYTES, Portion};
#[cfg(feature = "fuzzing")]
pub(crate) use wrapping::from_file;
pub(crate) use wrapping::{
    Contents, LinkInPage, ReadSent, SENT_EXTENSIONS, SentFile, from_link, to_link,
};

/// Raise it, and keep a sample and a reader of the last, when a field changes meaning.
const VERSION: u32 = 1;
const OPENING: &[u8] = br#"{"slidesaw":"#;
/// Several times the line of the largest table.
const LINE_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sent {
    pub start: Start,
    pub art: Art,
    pub gift: Gift,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Start {
    Sliding(Board),
    /// With the cell in which its gap belongs.
    SlidingTo(Board, usize),
    Classic(Classic),
    /// With how its pieces lie, unless it is fresh.
    Jigsaw(Outline, Option<Change>),
}

/// With its photo's JPEG, which is as untrusted as any picture from outside.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Unwrapped(pub Sent, #[serde(with = "serde_bytes")] pub Vec<u8>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SentError {
    Unreadable(#[serde(with = "cause")] ErrorKind),
    NoPuzzle,
    Damaged,
    Newer,
    TooLarge,
}

#[derive(Serialize, Deserialize)]
struct Line<T> {
    /// The version.
    slidesaw: u32,
    data: T,
}

impl Start {
    pub(crate) fn of_sliding(puzzle: Puzzle) -> Self {
        match (puzzle.has_usual_goal(), puzzle.gap_home()) {
            (true, _) => Self::Sliding(puzzle.start),
            (false, home) => Self::SlidingTo(puzzle.start, home),
        }
    }
}

impl Sent {
    fn to_bytes(&self, photo: &[u8]) -> Vec<u8> {
        let mut bytes = serde_json::to_vec(&Line { slidesaw: VERSION, data: self })
            .expect("JSON takes all of it");
        bytes.push(b'\n');
        bytes.extend(photo);
        bytes.extend(XxHash3_64::oneshot(&bytes).to_le_bytes());
        bytes
    }

    fn is_possible(&self) -> bool {
        self.gift.is_within_limits()
            && self.art.is_within_limits()
            && !matches!(&self.start, Start::Jigsaw(outline, _) if !outline.is_possible())
    }
}

/// Reads the bytes of a `.slidesaw` file.
pub(crate) fn parse(bytes: &[u8]) -> Result<Unwrapped, SentError> {
    let after = bytes.strip_prefix(OPENING).ok_or(SentError::NoPuzzle)?;
    let version = serde_json::Deserializer::from_slice(&after[..after.len().min(12)])
        .into_iter::<u32>()
        .next();
    if version.and_then(Result::ok).is_some_and(|version| version > VERSION) {
        return Err(SentError::Newer);
    }
    let (content, digest) = bytes.split_last_chunk().ok_or(SentError::Damaged)?;
    let end = content.iter().position(|&byte| byte == b'\n');
    let end = end.filter(|_| XxHash3_64::oneshot(content) == u64::from_le_bytes(*digest));
    let (line, photo) = content.split_at(end.ok_or(SentError::Damaged)? + 1);
    if line.len() > LINE_BYTES || photo.len() > PHOTO_BYTES {
        return Err(SentError::TooLarge);
    }
    match serde_json::from_slice::<Line<Sent>>(line) {
        Ok(Line { slidesaw: VERSION, data }) if data.is_possible() && data.art.goes_with(photo) => {
            Ok(Unwrapped(data, photo.into()))
        }
        _ => Err(SentError::Damaged),
    }
}

/// Gives the bytes the digest that they need to be read further.
#[cfg(feature = "fuzzing")]
pub(crate) fn with_digest(bytes: &[u8]) -> Vec<u8> {
    [bytes, &XxHash3_64::oneshot(bytes).to_le_bytes()].concat()
}

#[cfg(test)]
mod tests;
