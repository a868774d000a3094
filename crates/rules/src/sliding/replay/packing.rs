//! Text as links carry it: compressed by zlib, in base64, and in an address URL-encoded too.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{MOST_BYTES, ReplayError};

pub(super) fn pack(text: &str) -> String {
    /// The player waits for it, so a longer text is packed in haste.
    const TIGHTLY_PACKED: usize = 100_000;
    let effort =
        if text.len() > TIGHTLY_PACKED { Compression::fast() } else { Compression::best() };
    let mut packed = Vec::new();
    let packing = ZlibEncoder::new(text.as_bytes(), effort).read_to_end(&mut packed);
    packing.expect("packing in memory cannot fail");
    BASE64_STANDARD.encode(packed)
}

pub(super) fn pack_address(text: &str) -> String {
    utf8_percent_encode(&pack(text), NON_ALPHANUMERIC).to_string()
}

pub(super) fn unpack(packed: &[u8]) -> Result<String, ReplayError> {
    let packed = BASE64_STANDARD.decode(packed).map_err(|_| ReplayError::BadLink)?;
    let text = std::io::read_to_string(ZlibDecoder::new(&packed[..]).take(MOST_BYTES as u64 + 1));
    match text {
        Ok(text) if text.len() > MOST_BYTES => Err(ReplayError::TooLarge),
        text => text.map_err(|_| ReplayError::BadLink),
    }
}

/// A message may go on after the link.
pub(super) fn unpack_address(rest: &str) -> Result<String, ReplayError> {
    let is_end = |letter: char| !letter.is_ascii_alphanumeric() && !"%+/=".contains(letter);
    unpack(&percent_decode_str(rest.split(is_end).next().unwrap_or(rest)).collect::<Vec<_>>())
}
