//! A copied image, or a copied file.

use arboard::Clipboard;
use image::{RgbImage, RgbaImage};

use super::finish::Decoded;
use super::{PictureError, file, limits};

/// `None` if the clipboard does not offer this kind of thing.
type Offer = Option<Result<RgbImage, PictureError>>;

pub(in crate::picture) fn clipboard() -> Result<RgbImage, PictureError> {
    let clipboard = &mut Clipboard::new().map_err(|_| PictureError::NoClipboard)?;
    let offer = if cfg!(target_os = "macos") {
        // The Finder offers a file's icon as its image.
        match copied_file(clipboard) {
            // A screenshot tool may have deleted its file, and still offer the image.
            file @ (None | Some(Err(PictureError::NotFound))) => copied_image(clipboard).or(file),
            file => file,
        }
    } else {
        // `xclip` answers nobody any more once it is asked for files while it holds a large image.
        copied_image(clipboard).or_else(|| copied_file(clipboard))
    };
    offer.unwrap_or(Err(PictureError::NothingToPaste))
}

fn copied_file(clipboard: &mut Clipboard) -> Offer {
    Some(file(clipboard.get().file_list().ok()?.first()?))
}

fn copied_image(clipboard: &mut Clipboard) -> Offer {
    let image = clipboard.get_image().ok()?;
    let (width, height) = (image.width as u32, image.height as u32);
    Some(limits::pixel_count(width, height).and_then(|_| {
        let pixels = RgbaImage::from_raw(width, height, image.bytes.into_owned());
        Decoded::plain(pixels.ok_or(PictureError::Damaged)?).finish()
    }))
}
