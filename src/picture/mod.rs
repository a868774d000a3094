//! Pictures: decoded or drawn, fitted to a board, and made into tiles and pieces.

pub(crate) mod compose;
mod crop;
mod decode;
pub(crate) mod digits;
pub(crate) mod pieces;
mod resample;
mod scenes;
pub(crate) mod tiles;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use image::RgbImage;
use serde::{Deserialize, Serialize};

pub(crate) use crop::Crop;
pub(crate) use decode::{EXTENSIONS, PictureError};
pub(crate) use scenes::Scene;

/// A picture and the part of it that is played with. Clones share their pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub source: Source,
    pub crop: Crop,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Source {
    BuiltIn(Scene),
    Photo(Photo),
}

/// A picture of the player's. A stored one comes back without pixels, which are in a file of
/// their own and are read when first drawn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Photo {
    pub id: u32,
    pub name: String,
    width: std::num::NonZeroU16,
    height: std::num::NonZeroU16,
    #[serde(skip)]
    pub pixels: Arc<OnceLock<RgbImage>>,
}

impl PartialEq for Photo {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Picture {
    pub(crate) fn built_in(scene: Scene) -> Self {
        Self { source: Source::BuiltIn(scene), crop: Crop::WHOLE }
    }

    pub(crate) fn open(path: &Path) -> Result<Self, PictureError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self::photo(name, decode::file(path)?)
    }

    pub(crate) fn from_clipboard() -> Result<Self, PictureError> {
        Self::photo(String::new(), decode::clipboard()?)
    }

    fn photo(name: String, pixels: RgbImage) -> Result<Self, PictureError> {
        let side =
            |length: u32| std::num::NonZeroU16::new(length as u16).ok_or(PictureError::Empty);
        let (width, height) = (side(pixels.width())?, side(pixels.height())?);
        let photo =
            Photo { id: rand::random(), name, width, height, pixels: Arc::new(pixels.into()) };
        Ok(Self { source: Source::Photo(photo), crop: Crop::WHOLE })
    }

    pub(crate) fn as_photo(&self) -> Option<&Photo> {
        match &self.source {
            Source::Photo(photo) => Some(photo),
            Source::BuiltIn(_) => None,
        }
    }

    /// The width over the height of the chosen part.
    pub(crate) fn aspect(&self) -> f32 {
        let whole = self.as_photo().map_or(Scene::ASPECT, |photo| {
            f32::from(photo.width.get()) / f32::from(photo.height.get())
        });
        whole * self.crop.width / self.crop.height
    }

    /// The shape of a board with this picture. It is the picture's own, unless cells would then
    /// be thinner than 1:2.
    pub(crate) fn aspect_on_grid(&self, columns: usize, rows: usize) -> f32 {
        let square_cells = columns as f32 / rows as f32;
        self.aspect().clamp(square_cells / 2.0, square_cells * 2.0)
    }

    /// The largest middle part that has the given shape.
    pub(crate) fn trimmed_to(&self, aspect: f32) -> Self {
        let stretch = aspect / self.aspect();
        let (width, height) = (stretch.min(1.0), stretch.recip().min(1.0));
        self.part(Crop { x: (1.0 - width) / 2.0, y: (1.0 - height) / 2.0, width, height })
    }

    fn part(&self, inner: Crop) -> Self {
        Self { source: self.source.clone(), crop: self.crop.part(inner) }
    }

    /// Fills the given size, never stretched. A photo whose pixels are not there comes out black.
    pub(crate) fn render(&self, width: u32, height: u32) -> RgbImage {
        self.trimmed_to(width as f32 / height as f32).stretched(width, height)
    }

    /// The largest rendering within the given size.
    pub(crate) fn render_within(&self, width: u32, height: u32) -> RgbImage {
        let height = (height as f32).min(width as f32 / self.aspect());
        self.render(((height * self.aspect()) as u32).max(1), (height as u32).max(1))
    }

    fn stretched(&self, width: u32, height: u32) -> RgbImage {
        match &self.source {
            Source::BuiltIn(scene) => scene.draw(self.crop, width, height),
            Source::Photo(photo) => match photo.pixels.get() {
                Some(pixels) => resample::resample(pixels, self.crop, width, height),
                None => RgbImage::new(width, height),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cells_thinner_than_one_to_two_crop_the_picture() {
        let picture = |width| Picture::photo(String::new(), RgbImage::new(width, 100)).unwrap();
        assert_eq!(picture(190).aspect_on_grid(4, 4), 1.9);
        assert_eq!(picture(1000).aspect_on_grid(4, 4), 2.0);
        assert_eq!(picture(1000).aspect_on_grid(20, 2), 10.0);
        assert_eq!(
            picture(1000).trimmed_to(2.0).crop,
            Crop { x: 0.4, y: 0.0, width: 0.2, height: 1.0 }
        );
    }
}
