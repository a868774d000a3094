//! The copies of the player's pictures. Games on one photo share a copy, and each leaves a mark
//! beside it, so no game has to be read, or even be readable, to know that a copy is needed.
//!
//! In a synced folder, another machine may delete the last game that it knows of while one is
//! played here. So a game that is played gives the copy a new name, which that machine cannot know.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use slidesaw_picture::{PhotoId, Picture};

use super::conflicts;
use super::files;
use super::photo_copies::{StoredPicture, WriteCopies};
use super::saved::GameId;
use crate::platform::disk::{self, Lock};
use crate::platform::unless_absent;
use crate::platform::{clock, write_aside};
use crate::requests::WithPixels;

/// A sync can bring a photo before its game, but not a week before.
const SYNC_MILLISECONDS: i64 = 7 * 24 * 3600 * 1000;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Photos {
    folder: PathBuf,
}

impl Photos {
    pub(super) fn new(data: &Path) -> Self {
        Self { folder: data.join("photos") }
    }

    pub(super) fn folder_of(&self, photo: PhotoId) -> PathBuf {
        self.folder.join(photo.to_string())
    }

    pub(super) fn picture_file(&self, photo: PhotoId) -> PathBuf {
        self.folder_of(photo).join("picture.png")
    }

    pub(super) fn preview_file(&self, photo: PhotoId) -> PathBuf {
        self.folder_of(photo).join("preview.jpg")
    }

    fn marks(&self, photo: PhotoId) -> PathBuf {
        self.folder_of(photo).join("used-by")
    }

    fn spare_file(&self, photo: PhotoId, name: GameId) -> PathBuf {
        self.folder_of(photo).join(format!("spare-{name}.png"))
    }

    fn spares(&self, photo: PhotoId) -> Vec<PathBuf> {
        let names = disk::list(&self.folder_of(photo)).unwrap_or_default();
        let id_of = |name: &OsString| {
            name.to_str()?.strip_prefix("spare-")?.strip_suffix(".png")?.parse().ok()
        };
        names.iter().filter_map(id_of).map(|name| self.spare_file(photo, name)).collect()
    }

    /// The file to read the pixels from. If there is none, it is the usual one.
    pub(super) fn best_copy(&self, photo: PhotoId) -> PathBuf {
        let usual = self.picture_file(photo);
        if files::is_there(&usual) {
            return usual;
        }
        self.spares(photo).into_iter().chain(conflicts::versions_of(&usual)).next().unwrap_or(usual)
    }

    fn lock(&self) -> io::Result<Lock> {
        Lock::wait(&self.folder.join("lock"))
    }

    pub(super) fn with(&self, picture: Picture) -> StoredPicture {
        StoredPicture { photos: self.clone(), picture: WithPixels(picture) }
    }

    /// Marks a photo as needed by a game, whether or not its copy is there.
    pub(super) fn claim(&self, photo: PhotoId, game: GameId) -> io::Result<()> {
        let mark = self.marks(photo).join(game.to_string());
        if !disk::exists(&mark)? {
            let _lock = self.lock()?;
            disk::touch(&mark)?;
            // The game can do without, unless that other machine is at work just now.
            let _ = self.replace_spare(photo);
        }
        Ok(())
    }

    /// For a game that has had its mark since an earlier day.
    pub(super) fn renew_spare(&self, photo: PhotoId) -> io::Result<()> {
        let _lock = self.lock()?;
        self.replace_spare(photo)
    }

    fn replace_spare(&self, photo: PhotoId) -> io::Result<()> {
        let copy = self.best_copy(photo);
        let spare = self.spare_file(photo, GameId::random());
        let earlier = self.spares(photo);
        if files::is_there(&copy) {
            disk::duplicate(&copy, &spare)?;
            earlier.iter().try_for_each(|earlier| disk::remove_file(earlier))?;
        }
        Ok(())
    }

    /// Claims a game's photo, and writes the copies that are missing if its pixels are at hand.
    /// In a page, that fails with [`io::ErrorKind::WouldBlock`] until a Worker has done it.
    pub(super) fn keep(&self, picture: &Picture, game: GameId) -> io::Result<()> {
        let Some(photo) = picture.as_photo() else { return Ok(()) };
        self.claim(photo.id, game)?;
        let is_whole = disk::exists(&self.picture_file(photo.id))?
            && disk::exists(&self.preview_file(photo.id))?;
        if is_whole || photo.pixels().is_none() {
            return Ok(());
        }
        write_aside(self.picture_file(photo.id), WriteCopies(self.with(picture.clone())))
    }

    /// Makes one of a photo's copies, unless that is there.
    pub(super) fn write_missing(
        &self,
        file: &Path,
        content: impl FnOnce() -> io::Result<Vec<u8>>,
    ) -> io::Result<()> {
        if disk::exists(file)? {
            return Ok(());
        }
        let bytes = content()?;
        let _lock = self.lock()?;
        disk::create_parent(file)?;
        disk::replace(file, |output| output.write_all(&bytes))
    }

    /// The photos that have a folder.
    pub(super) fn all(&self) -> Vec<PhotoId> {
        let names = disk::list(&self.folder).unwrap_or_default();
        names.iter().filter_map(|name| name.to_str()?.parse().ok()).collect()
    }

    /// Takes a game's mark away, and the copy with the last mark. Before that, `is_in_use` is asked,
    /// since another machine may have removed the mark of a game that was played on here.
    pub(super) fn release(
        &self,
        photo: PhotoId,
        game: GameId,
        is_in_use: impl FnOnce() -> bool,
    ) -> io::Result<()> {
        let _lock = self.lock()?;
        disk::remove_file(&self.marks(photo).join(game.to_string()))?;
        if self.has_marks(photo)? || is_in_use() { Ok(()) } else { self.remove(photo) }
    }

    /// Removes the copies whose last games were deleted on two machines at once, each of which
    /// still saw the other's mark. `used` has the photos of all games on the shelf.
    pub(super) fn remove_abandoned(&self, used: &FxHashSet<PhotoId>) {
        let is_settled = |folder: PathBuf| match disk::modified(&folder) {
            Ok(time) => clock::now().calendar.0 - time.0 > SYNC_MILLISECONDS,
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        };
        for photo in self.all().into_iter().filter(|photo| !used.contains(photo)) {
            if [self.folder_of(photo), self.marks(photo)].into_iter().all(is_settled)
                && let Ok(_lock) = self.lock()
                && self.has_marks(photo).is_ok_and(|has_marks| !has_marks)
            {
                // It is tried again whenever the shelf is listed.
                let _ = self.remove(photo);
            }
        }
    }

    /// A file manager leaves files of its own, which are no marks, and which stay.
    fn has_marks(&self, photo: PhotoId) -> io::Result<bool> {
        match disk::list(&self.marks(photo)) {
            Ok(names) => Ok(names.iter().any(|name| GameId::of_name(name).is_some())),
            Err(error) => unless_absent(Err(error)).map(|()| false),
        }
    }

    fn remove(&self, photo: PhotoId) -> io::Result<()> {
        let copies = [self.picture_file(photo), self.preview_file(photo)];
        for file in copies.into_iter().chain(self.spares(photo)) {
            disk::remove_file(&disk::partial_of(&file))?;
            disk::remove_file(&file)?;
        }
        disk::remove_empty_folder(&self.marks(photo));
        disk::remove_empty_folder(&self.folder_of(photo));
        Ok(())
    }
}
