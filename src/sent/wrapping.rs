//! The three ways in which a sent puzzle's bytes travel.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::{LINE_BYTES, OPENING, Portion, Sent, SentError, Unwrapped, parse};
use crate::jobs::{Request, Tools};
use crate::platform::{disk, read_at_most, read_file_at_most};
use crate::requests::Document;

/// Of the file, and then of a page.
pub(crate) const SENT_EXTENSIONS: [&str; 3] = ["slidesaw", "html", "htm"];
/// Room for the page, and the largest photo in base64.
const FILE_BYTES: u64 = 48 << 20;
/// As `web/page.html` has it. Base64 follows, so a sender's text never stands in the page as such.
const SLOT: &str = r#"<script id="puzzle" type="text/plain">"#;

/// A `.slidesaw` file, or with the path of the page, that page with the file inside.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SentFile {
    pub sent: Sent,
    pub picture: Portion,
    pub page: Option<PathBuf>,
}

/// The page, with a link's fragment inside.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LinkInPage {
    pub fragment: String,
    pub page: PathBuf,
}

/// What a file or a page has in it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Contents {
    Puzzle(Box<Unwrapped>),
    Link(String),
}

/// Reads a `.slidesaw` file or a sent page.
#[derive(Serialize, Deserialize)]
pub(crate) struct ReadSent(pub PathBuf);

impl Document for SentFile {
    fn write(self, output: &mut dyn Write) -> io::Result<()> {
        let bytes = self.sent.to_bytes(&self.picture.to_jpeg());
        match self.page {
            Some(page) => write_in_page(&bytes, &page, output),
            None => output.write_all(&bytes),
        }
    }

    fn reads(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.page.clone())
    }
}

impl Document for LinkInPage {
    fn write(self, output: &mut dyn Write) -> io::Result<()> {
        write_in_page(self.fragment.as_bytes(), &self.page, output)
    }

    fn reads(&self) -> Vec<PathBuf> {
        vec![self.page.clone()]
    }
}

fn write_in_page(bytes: &[u8], page: &Path, output: &mut dyn Write) -> io::Result<()> {
    let page = disk::read(page)?;
    let page = String::from_utf8_lossy(&page);
    let [before, _, after] = around_slot(&page).ok_or(io::ErrorKind::InvalidData)?;
    [before, &STANDARD.encode(bytes), after]
        .iter()
        .try_for_each(|it| output.write_all(it.as_bytes()))
}

impl Request for ReadSent {
    type Answer = Result<Contents, SentError>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        reply(match read_file_at_most(&self.0, FILE_BYTES) {
            Err(error) => Err(SentError::Unreadable(error.kind())),
            Ok(None) => Err(SentError::TooLarge),
            Ok(Some(bytes)) => from_file(&bytes),
        });
    }

    fn reads(&self) -> Vec<PathBuf> {
        vec![self.0.clone()]
    }
}

pub(crate) fn from_file(bytes: &[u8]) -> Result<Contents, SentError> {
    let puzzle = |bytes| parse(bytes).map(|it| Contents::Puzzle(it.into()));
    if bytes.starts_with(OPENING) {
        return puzzle(bytes);
    }
    let page = String::from_utf8_lossy(bytes);
    let [_, inside, _] = around_slot(&page).ok_or(SentError::NoPuzzle)?;
    let inside = STANDARD.decode(inside.trim()).map_err(|_| SentError::Damaged)?;
    match inside.starts_with(b"#lab=") {
        true => Ok(Contents::Link(String::from_utf8_lossy(&inside).into())),
        false => puzzle(&inside),
    }
}

fn around_slot(page: &str) -> Option<[&str; 3]> {
    let (before, rest) = page.split_at(page.find(SLOT)? + SLOT.len());
    let (inside, after) = rest.split_at(rest.find('<').unwrap_or(rest.len()));
    Some([before, inside, after])
}

/// The value for a link's fragment, of a puzzle without a photo.
pub(crate) fn to_link(sent: &Sent) -> String {
    let mut packed = Vec::new();
    ZlibEncoder::new(&sent.to_bytes(&[])[..], Compression::fast())
        .read_to_end(&mut packed)
        .expect("memory takes all of it");
    URL_SAFE_NO_PAD.encode(packed)
}

pub(crate) fn from_link(value: &str) -> Result<Unwrapped, SentError> {
    let packed = URL_SAFE_NO_PAD.decode(value).map_err(|_| SentError::Damaged)?;
    match read_at_most(ZlibDecoder::new(&packed[..]), LINE_BYTES as u64) {
        Ok(Some(bytes)) => parse(&bytes),
        Ok(None) => Err(SentError::TooLarge),
        Err(_) => Err(SentError::Damaged),
    }
}
