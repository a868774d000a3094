//! One game's file: a line for its card, one for its position, and the card again. Each later save
//! of a large game adds two lines: what has changed, and the new card.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::Value;
use slidesaw_rules::jigsaw::Cut;

use super::changes::{self, Digests, Parts};
use super::files::{self, Unusable};
use super::saved::{Card, SavedGame};
use crate::game::AnySnapshot;
use crate::platform::disk;

/// Earlier versions have just the first two lines.
const CONTINUED: u32 = 3;
/// A smaller position is written whole each time, which costs a disk no more than adding to it.
const LARGE_BYTES: usize = 32 * 1024;
/// A card is a few hundred bytes, so a damaged file is not read far in search of its end.
const LONGEST_CARD: u64 = 64 * 1024;
/// The last card is looked for in so much of a file's end, before all is read.
const TAIL_BYTES: u64 = 2048;

/// What a window knows of a large game's file that it has written, to add to it.
pub(super) struct Continuation {
    digests: Digests,
    /// The changes may grow as large as the position, before the file is written anew.
    room: usize,
    length: u64,
}

/// `earlier` is what the last call for this file left there.
pub(super) fn write(
    path: &Path,
    game: &SavedGame,
    stamp: u32,
    earlier: &mut Option<Continuation>,
) -> io::Result<()> {
    let known = earlier
        .take()
        .filter(|known| disk::length(path).is_ok_and(|length| length == known.length));
    let card = game.card(stamp);
    let position = serde_json::value::to_raw_value(&game.snapshot)?;
    if position.get().len() < LARGE_BYTES {
        return disk::replace(path, |output| write_whole(output, &card, &position));
    }
    let parts = Parts::of(&position)?;
    let mut lines = Vec::new();
    if let Some(known) = &known {
        files::write_line(&mut lines, &parts.changes_since(&known.digests))?;
        files::write_line(&mut lines, &card)?;
    }
    let room = match known.and_then(|known| known.room.checked_sub(lines.len())) {
        Some(room) => disk::append(path, &lines).map(|()| room)?,
        None => {
            disk::replace(path, |output| write_whole(output, &card, &position))?;
            position.get().len()
        }
    };
    *earlier = disk::length(path).ok().map(|length| Continuation {
        digests: parts.digests(),
        room,
        length,
    });
    Ok(())
}

/// With no later saves.
pub(super) fn write_whole(
    output: &mut dyn Write,
    card: &Card,
    position: &impl Serialize,
) -> io::Result<()> {
    files::write_line(output, card)?;
    files::write_line(output, position)?;
    files::write_line(output, card)
}

/// The latest card, with little of the file read.
pub(super) fn read_card(path: &Path) -> Result<Card, Unusable> {
    let mut input = BufReader::with_capacity(1024, disk::open(path)?);
    let mut line = Vec::new();
    input.by_ref().take(LONGEST_CARD).read_until(b'\n', &mut line)?;
    let (card, version) = files::parse_with_version(&line)?;
    if version < CONTINUED {
        return Ok(card);
    }
    let mut tail = Vec::new();
    let last = input
        .seek(SeekFrom::Start(disk::length(path)?.saturating_sub(TAIL_BYTES)))
        .and_then(|_| input.read_to_end(&mut tail))
        .ok();
    let last = last.and_then(|_| tail.strip_suffix(b"\n")?.rsplit(|&byte| byte == b'\n').next());
    last.and_then(|line| files::parse(line).ok()).map_or_else(|| Ok(read(path, None)?.0), Ok)
}

/// The latest card, and its game. A photo's pixels are not read. See [`AnySnapshot::read`] for `cut`.
pub(super) fn read(path: &Path, cut: Option<Cut>) -> Result<(Card, SavedGame), Unusable> {
    parse(&disk::read(path)?, cut)
}

pub(super) fn parse(bytes: &[u8], cut: Option<Cut>) -> Result<(Card, SavedGame), Unusable> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    let (mut card, version): (Card, _) = files::parse_with_version(first)?;
    let position = if version < CONTINUED {
        files::parse(&bytes[first.len()..])?
    } else {
        let mut position: Value = files::parse(lines.next().unwrap_or_default())?;
        let later: Vec<_> = lines.skip(1).collect();
        let mut saves = later.chunks(2).peekable();
        while let Some(save) = saves.next() {
            let line = |index: usize| save.get(index).copied().unwrap_or_default();
            match files::parse(line(0)).and_then(|changes| Ok((changes, files::parse(line(1))?))) {
                Ok((changes, later_card)) => {
                    changes::apply(changes, &mut position).ok_or(Unusable::Damaged)?;
                    card = later_card;
                }
                // A power cut has torn the last save, which then was never made.
                Err(Unusable::Damaged) if saves.peek().is_none() => {}
                Err(why) => return Err(why),
            }
        }
        position
    };
    let snapshot = AnySnapshot::read(&position, cut).map_err(|_| Unusable::Damaged)?;
    let mut game =
        SavedGame { snapshot, picture: card.picture.clone(), clock_and_view: card.clock_and_view };
    game.set_clock_and_view(card.clock_and_view);
    Ok((card, game))
}
