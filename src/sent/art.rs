//! A picture as another machine gets it: the part that is played with, and nothing of its file.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use slidesaw_picture::{Credit, Crop, Picture, Scene, Source};

use crate::jobs::{Request, Tools};
use crate::requests::WithPixels;

/// More than noise takes at the most pixels.
pub(crate) const PHOTO_BYTES: usize = 24 << 20;
const QUALITY: u8 = 88;
/// A photo is reduced to so many pixels for each piece, but within these bounds.
const PIXELS_A_PIECE: f64 = 6000.0;
const FEWEST_PIXELS: f64 = 2.5e6;
const MOST_PIXELS: f64 = 12.6e6;
/// Of a title and a credit together.
const CREDIT_BYTES: usize = 16 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Art {
    Drawn(Scene, Crop),
    /// The player's own. Its pixels travel beside it.
    Photo,
    /// Likewise, with its title.
    Published(String, Credit),
}

/// The part of a picture that a puzzle shows. It answers with the JPEG, or none for a drawn one.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Portion {
    picture: WithPixels,
    pieces: usize,
}

impl Art {
    /// Makes a received photo what this says. `title` is for one that is not published.
    pub(crate) fn label(self, photo: Picture, title: &str) -> Picture {
        match self {
            Self::Published(title, credit) => photo.credited(title, credit),
            Self::Drawn(..) | Self::Photo => photo.named(title.into()),
        }
    }

    pub(crate) fn drawn(&self) -> Option<Picture> {
        let &Self::Drawn(scene, crop) = self else { return None };
        Some(Picture { crop, ..Picture::built_in(scene) })
    }

    /// Only a JPEG is taken, so no other decoder meets a stranger's bytes this way.
    pub(crate) fn goes_with(&self, photo: &[u8]) -> bool {
        if self.drawn().is_some() { photo.is_empty() } else { photo.starts_with(b"\xff\xd8\xff") }
    }

    pub(crate) fn is_within_limits(&self) -> bool {
        let Self::Published(title, Credit { author, licence, page }) = self else { return true };
        title.len() + author.len() + licence.len() + page.len() <= CREDIT_BYTES
    }
}

impl Portion {
    /// `aspect` is the board's.
    pub(crate) fn of(picture: &Picture, aspect: f32, pieces: usize) -> Self {
        let is_photo = picture.as_photo().is_some();
        let picture = if is_photo { picture.trimmed_to(aspect) } else { picture.clone() };
        Self { picture: WithPixels(picture), pieces }
    }

    pub(crate) fn art(&self) -> Art {
        match &self.picture.0.source {
            &Source::BuiltIn(scene) => Art::Drawn(scene, self.picture.0.crop),
            Source::Photo(photo) => photo
                .credit
                .clone()
                .map_or(Art::Photo, |credit| Art::Published(photo.name.clone(), *credit)),
        }
    }

    pub(super) fn to_jpeg(&self) -> Vec<u8> {
        let picture = &self.picture.0;
        let Some(whole) = picture.as_photo().and_then(|photo| photo.pixels()) else {
            return Vec::new();
        };
        // Cut out first, since resampling reaches a little beyond the part.
        let span = |start: f32, share: f32, pixels: u32| {
            let first = ((start * pixels as f32).round() as u32).min(pixels - 1);
            (first, ((share * pixels as f32).round() as u32).clamp(1, pixels - first))
        };
        let Crop { x, y, width, height } = picture.crop;
        let ((x, width), (y, height)) =
            (span(x, width, whole.width()), span(y, height, whole.height()));
        let mut part = image::imageops::crop_imm(whole, x, y, width, height).to_image();
        let wanted = (PIXELS_A_PIECE * self.pieces as f64).clamp(FEWEST_PIXELS, MOST_PIXELS);
        let scale = (wanted / f64::from(width) / f64::from(height)).sqrt();
        if scale < 1.0 {
            let [width, height] =
                [width, height].map(|side| (f64::from(side) * scale).round().max(1.0) as u32);
            part = slidesaw_picture::resample(&part, Crop::WHOLE, width, height);
        }
        slidesaw_picture::to_jpeg(&part, QUALITY)
    }
}

impl Request for Portion {
    type Answer = ByteBuf;

    fn run(self, _: Tools, mut reply: impl FnMut(ByteBuf)) {
        reply(self.to_jpeg().into());
    }
}
