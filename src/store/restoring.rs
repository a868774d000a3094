//! Adding a backup to the store. No file that is there is changed, and a second time adds nothing.

use std::io::{self, BufReader, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use slidesaw_picture::PhotoId;
use twox_hash::XxHash3_64;
use zip::ZipArchive;
use zip::result::ZipError;

use super::backup::{LABEL, Label, VERSION, if_there};
use super::files::Unusable;
use super::game_folder::GameFolder;
use super::journal::{Entry, Journal, Line};
use super::photos::Photos;
use super::saved::GameId;
use super::{conflicts, game_file};
use crate::jobs::{Request, Tools, cause};
use crate::platform::{disk, files};

/// Several times the largest file that the store writes.
const LARGEST_FILE: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct RestoreBackup {
    pub data: PathBuf,
    pub file: PathBuf,
}

/// How much was added, and how many of the backup's files were of no use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Restored {
    pub games: usize,
    pub records: usize,
    pub damaged: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RestoreError {
    NotABackup,
    Newer,
    Unreadable(#[serde(with = "cause")] ErrorKind),
    /// The store has taken only a part.
    Unwritable(#[serde(with = "cause")] ErrorKind),
}

impl Request for RestoreBackup {
    type Answer = Result<Restored, RestoreError>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        reply(open(&self.file).and_then(|archive| {
            let mut restoring = Restoring { data: &self.data, archive, tally: Restored::default() };
            restoring.add_all().map_err(|error| RestoreError::Unwritable(error.kind()))?;
            Ok(restoring.tally)
        }));
    }

    fn reads(&self) -> Vec<PathBuf> {
        vec![self.data.clone(), self.file.clone()]
    }
}

fn open(file: &Path) -> Result<ZipArchive<impl Read + Seek + use<>>, RestoreError> {
    let input = files::open(file).map_err(|error| RestoreError::Unreadable(error.kind()))?;
    let mut archive =
        ZipArchive::new(BufReader::new(input)).map_err(|_| RestoreError::NotABackup)?;
    // Files that overlap could fill the disk from a small archive.
    let is_plain = archive.has_overlapping_files().is_ok_and(|overlap| !overlap);
    let label = archive.by_name(LABEL).ok().filter(|_| is_plain);
    match label.and_then(|label| serde_json::from_reader(label).ok()) {
        Some(Label { version: ..=VERSION }) => Ok(archive),
        Some(_) => Err(RestoreError::Newer),
        None => Err(RestoreError::NotABackup),
    }
}

struct Restoring<'a, R> {
    data: &'a Path,
    archive: ZipArchive<R>,
    tally: Restored,
}

impl<R: Read + Seek> Restoring<'_, R> {
    /// Photos go first, so that a kill leaves no game without its own.
    fn add_all(&mut self) -> io::Result<()> {
        for photo in self.folders("photos/", "/picture.png") {
            self.add_photo(photo)?;
        }
        for game in self.folders("games/", "/game.jsonl") {
            self.add_game(game)?;
        }
        self.add_records()
    }

    /// No name in the archive is ever used as a path.
    fn folders<Id: std::str::FromStr>(&self, parent: &str, file: &str) -> Vec<Id> {
        let id = |name: &str| name.strip_prefix(parent)?.strip_suffix(file)?.parse().ok();
        self.archive.file_names().filter_map(id).collect()
    }

    fn read(&mut self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let is_whole = match self.archive.by_name(name) {
            Err(ZipError::FileNotFound) => return None,
            Ok(mut file) if file.compressed_size() <= LARGEST_FILE => {
                file.read_to_end(&mut bytes).is_ok()
            }
            Ok(_) | Err(_) => false,
        };
        self.tally.damaged += usize::from(!is_whole);
        is_whole.then_some(bytes)
    }

    fn add_photo(&mut self, id: PhotoId) -> io::Result<()> {
        let photos = Photos::new(self.data);
        for (name, file) in
            [("picture.png", photos.picture_file(id)), ("preview.jpg", photos.preview_file(id))]
        {
            if !disk::exists(&file)?
                && let Some(bytes) = self.read(&format!("photos/{id}/{name}"))
            {
                photos.write_missing(&file, || Ok(bytes))?;
            }
        }
        Ok(())
    }

    fn add_game(&mut self, own: GameId) -> io::Result<()> {
        let Some(bytes) = self.read(&format!("games/{own}/game.jsonl")) else { return Ok(()) };
        let photo = match game_file::parse(&bytes, None) {
            Ok((card, _)) => card.picture.as_photo().map(|photo| photo.id),
            Err(Unusable::Newer) => None,
            Err(_) => {
                self.tally.damaged += 1;
                return Ok(());
            }
        };
        let Some(id) = self.free_id(own, &bytes)? else { return Ok(()) };
        let folder = GameFolder::new(self.data, id);
        photo.map_or(Ok(()), |photo| Photos::new(self.data).claim(photo, id))?;
        let _lock = folder.lock()?;
        disk::replace(&folder.game_file(), |output| output.write_all(&bytes))?;
        self.tally.games += 1;
        let Some(moment) = self.read(&format!("games/{own}/moment.json")) else { return Ok(()) };
        disk::replace(&folder.clock_and_view_file(), |output| output.write_all(&moment))
    }

    /// `None` if the game is here. If another version has its id, it gets one from its content.
    fn free_id(&self, own: GameId, bytes: &[u8]) -> io::Result<Option<GameId>> {
        let by_content = GameId(XxHash3_64::oneshot(bytes));
        let file = |id| GameFolder::new(self.data, id).game_file();
        if disk::exists(&file(by_content))?
            || if_there(disk::read(&file(own)))?.as_deref() == Some(bytes)
        {
            return Ok(None);
        }
        for id in [own, by_content] {
            if !GameFolder::new(self.data, id).is_taken()? {
                return Ok(Some(id));
            }
        }
        Ok(Some(GameId::random()))
    }

    /// They are put beside the file as a conflict copy, which is merged like another machine's.
    fn add_records(&mut self) -> io::Result<()> {
        let Some(theirs) = self.read("records.jsonl") else { return Ok(()) };
        let file = Journal::file(self.data);
        let own: Vec<_> = conflicts::versions_of(&file)
            .iter()
            .map(|it| disk::read(it))
            .collect::<Result<_, _>>()?;
        let own: Vec<_> = own.iter().flat_map(|bytes| lines(bytes)).collect();
        let known: FxHashSet<_> =
            own.iter().filter_map(|(_, entry)| finished(entry.as_ref()?)).collect();
        let is_deletion =
            |entry: &Option<Entry>| matches!(entry, Some(Entry::Deleted(id)) if known.contains(id));
        let kept: Vec<_> = lines(&theirs).filter(|(_, entry)| !is_deletion(entry)).collect();
        let own: FxHashSet<_> = own.iter().map(|(text, _)| *text).collect();
        if kept.iter().all(|(text, _)| own.contains(text)) {
            return Ok(());
        }
        let mut added = FxHashSet::default();
        for entry in kept.iter().filter_map(|(_, entry)| entry.as_ref()) {
            match entry {
                Entry::Deleted(id) => _ = added.remove(id),
                Entry::Restored(id) => added.extend(Some(*id).filter(|id| !known.contains(id))),
                _ => added.extend(finished(entry).filter(|id| !known.contains(id))),
            }
        }
        let copy =
            file.with_extension(format!("restored-{:016x}.jsonl", XxHash3_64::oneshot(&theirs)));
        disk::create_parent(&copy)?;
        disk::replace(&copy, |output| {
            kept.iter().try_for_each(|(text, _)| output.write_all(&[text, &b"\n"[..]].concat()))
        })?;
        self.tally.records = added.len();
        Ok(())
    }
}

/// Each line, and what it says if this version can tell.
fn lines(bytes: &[u8]) -> impl Iterator<Item = (&[u8], Option<Entry>)> {
    let texts = bytes.split(|&byte| byte == b'\n').filter(|text| !text.is_empty());
    texts.map(|text| (text, serde_json::from_slice::<Line>(text).ok().map(|line| line.entry)))
}

fn finished(entry: &Entry) -> Option<crate::game::RecordId> {
    entry.record().map(|record| record.id())
}
