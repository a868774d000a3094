//! The copies of the player's pictures that the saved games use.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::{Folders, Trouble, files};
use crate::picture::{Photo, Picture};

impl Folders {
    fn picture_folder(&self) -> PathBuf {
        self.data.join("pictures")
    }

    fn picture_file(&self, photo: &Photo) -> PathBuf {
        self.picture_folder().join(format!("{}.png", photo.id))
    }

    /// Reads a stored photo's pixels unless they are there already, and says whether they are now.
    pub(crate) fn load_pixels(&self, picture: &Picture) -> bool {
        let Some(photo) = picture.as_photo().filter(|photo| photo.pixels.get().is_none()) else {
            return true;
        };
        let path = self.picture_file(photo);
        match image::open(&path) {
            Ok(image) => drop(photo.pixels.set(image.into_rgb8())),
            Err(_) if path.exists() => {
                (self.tell)(Trouble::SetAside { path: files::set_aside(&path), newer: false })
            }
            Err(_) => (self.tell)(Trouble::PictureLost),
        }
        photo.pixels.get().is_some()
    }

    pub(super) fn keep_picture(&self, photo: &Photo) -> io::Result<()> {
        let path = self.picture_file(photo);
        let Some(pixels) = photo.pixels.get().filter(|_| !path.exists()) else { return Ok(()) };
        files::replace(&path, |output| {
            let encoder =
                PngEncoder::new_with_quality(output, CompressionType::Fast, FilterType::Up);
            pixels.write_with_encoder(encoder).map_err(io::Error::other)
        })
    }

    /// Removes the pictures whose id stands in no file. Searching the text also spares those of
    /// games that were set aside, whatever their format.
    pub(super) fn remove_unused_pictures(&self) -> io::Result<()> {
        let stem =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut unused: Vec<_> = files::list(&self.picture_folder()).collect();
        unused.retain(|path| {
            path.extension().is_some_and(|extension| extension == "png")
                && stem(path).parse::<u32>().is_ok()
        });
        // Any error stops this, since a game that cannot be seen may need a picture.
        for entry in fs::read_dir(&self.data)? {
            let entry = entry?;
            if !unused.is_empty()
                && entry.file_name().to_string_lossy().contains(".json")
                && entry.path().is_file()
            {
                let text = fs::read(entry.path())?;
                let text = String::from_utf8_lossy(&text);
                unused.retain(|path| !text.contains(&stem(path)));
            }
        }
        files::remove_stale_partials(&self.data);
        files::remove_stale_partials(&self.picture_folder());
        unused.into_iter().try_for_each(fs::remove_file)
    }
}
