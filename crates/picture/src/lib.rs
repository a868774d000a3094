//! Pictures: decoded or drawn, and fitted to a board.

mod crop;
mod decode;
mod likeness;
mod photo;
pub mod pixels;
mod resample;
mod scenes;

use std::sync::Arc;

use image::RgbImage;
use serde::{Deserialize, Serialize};

pub use crop::Crop;
pub use decode::{
    EXTENSIONS, PictureError, START_BYTES, decode, decode_own, expected_bytes, from_rgba,
    is_drawing,
};
pub use likeness::Likeness;
pub use photo::{Credit, Photo, PhotoId};
pub use pixels::{Pixels, to_jpeg};
pub use resample::resample;
pub use scenes::Scene;

/// A picture and the part of it that is played with. Clones share their pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// The whole picture.
    pub source: Source,
    /// The part in use.
    pub crop: Crop,
}

/// Where a picture's pixels come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// Drawn by the program, at any size.
    BuiltIn(Scene),
    /// Brought by the player.
    Photo(Photo),
}

impl Default for Picture {
    fn default() -> Self {
        Self::built_in(Scene::Balloons)
    }
}

impl Picture {
    /// The whole of a scene.
    pub fn built_in(scene: Scene) -> Self {
        Self { source: Source::BuiltIn(scene), crop: Crop::WHOLE }
    }

    /// The whole of a photo.
    pub fn photo(name: String, pixels: RgbImage) -> Result<Self, PictureError> {
        let photo = Photo::new(name, pixels).ok_or(PictureError::Empty)?;
        Ok(Self { source: Source::Photo(photo), crop: Crop::WHOLE })
    }

    /// A copy whose photo has these pixels, which may be fewer than its own.
    pub fn with_pixels(&self, pixels: Arc<Pixels>) -> Self {
        let source = self.as_photo().map(|photo| Source::Photo(photo.with_pixels(pixels)));
        Self { source: source.unwrap_or_else(|| self.source.clone()), crop: self.crop }
    }

    /// The same, with no name for its photo.
    #[must_use]
    pub fn unnamed(self) -> Self {
        self.named(String::new())
    }

    /// The same, with another name for its photo.
    #[must_use]
    pub fn named(mut self, name: String) -> Self {
        if let Source::Photo(photo) = &mut self.source {
            photo.name = name;
        }
        self
    }

    /// The same, with the title and the credit that its photo is published under.
    #[must_use]
    pub fn credited(mut self, title: String, credit: Credit) -> Self {
        if let Source::Photo(photo) = &mut self.source {
            photo.name = title;
            photo.credit = Some(Box::new(credit));
        }
        self
    }

    /// Whether both show the same scene or photo, in whatever part.
    pub fn has_source_of(&self, other: &Self) -> bool {
        match self.as_photo().zip(other.as_photo()) {
            Some((own, others)) => own.looks_like(others),
            None => self.source == other.source,
        }
    }

    /// The photo, unless the picture is built in.
    pub fn as_photo(&self) -> Option<&Photo> {
        match &self.source {
            Source::Photo(photo) => Some(photo),
            Source::BuiltIn(_) => None,
        }
    }

    /// The width over the height of the chosen part.
    pub fn aspect(&self) -> f32 {
        let whole = self.as_photo().map_or(Scene::ASPECT, Photo::aspect);
        whole * self.crop.width / self.crop.height
    }

    /// The shape of a board with this picture. It is the picture's own, unless cells would then
    /// be thinner than 1:2.
    pub fn aspect_on_grid(&self, columns: usize, rows: usize) -> f32 {
        let square_cells = columns as f32 / rows as f32;
        self.aspect().clamp(square_cells / 2.0, square_cells * 2.0)
    }

    /// The largest middle part that has the given shape.
    pub fn trimmed_to(&self, aspect: f32) -> Self {
        let stretch = aspect / self.aspect();
        let width = stretch.min(1.0);
        let height = stretch.recip().min(1.0);
        self.part(Crop { x: (1.0 - width) / 2.0, y: (1.0 - height) / 2.0, width, height })
    }

    /// A part of the part in use.
    pub fn part(&self, inner: Crop) -> Self {
        Self { source: self.source.clone(), crop: self.crop.part(inner) }
    }

    /// Fills the given size, never stretched. A photo whose pixels are not there comes out black.
    pub fn render(&self, width: u32, height: u32) -> RgbImage {
        self.trimmed_to(width as f32 / height as f32).stretched(width, height)
    }

    /// The largest rendering within the given size.
    pub fn render_within(&self, width: u32, height: u32) -> RgbImage {
        let height = (height as f32).min(width as f32 / self.aspect());
        self.render(((height * self.aspect()) as u32).max(1), (height as u32).max(1))
    }

    /// Fills the given size, whatever the picture's own shape.
    pub fn stretched(&self, width: u32, height: u32) -> RgbImage {
        match &self.source {
            Source::BuiltIn(scene) => scene.draw(self.crop, width, height),
            Source::Photo(photo) => match photo.pixels() {
                Some(pixels) => resample(pixels, self.crop, width, height),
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
