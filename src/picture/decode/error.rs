//! The reasons for having no picture.

use std::io;

/// Why there is no picture. The only text in it is the proper name of a format or a colour space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PictureError {
    #[error("there is no such file")]
    NotFound,
    #[error("it is a folder")]
    Folder,
    #[error("there is no permission to read it")]
    Forbidden,
    #[error("it cannot be read")]
    Unreadable,
    #[error("it is empty")]
    Empty,
    #[error("it is not a picture")]
    NotAPicture,
    #[error("{0} is not supported")]
    UnsupportedFormat(&'static str),
    /// A rare kind of a format that otherwise opens.
    #[error("this kind of {0} is not supported")]
    UnsupportedVariant(&'static str),
    #[error("camera raw is not supported")]
    CameraRaw,
    #[error("arithmetic-coded JPEG is not supported")]
    ArithmeticJpeg,
    #[error("TIFF with a palette is not supported")]
    PaletteTiff,
    #[error("grey TIFF with transparency is not supported")]
    GreyAlphaTiff,
    #[error("TIFF in {0} colour is not supported")]
    TiffColourSpace(&'static str),
    #[error("it is damaged or incomplete")]
    Damaged,
    #[error("it has over 256 megapixels")]
    TooLarge,
    #[error("a side has over 1,000,000 pixels")]
    SideTooLong,
    #[error("the drawing is over 64 MB or too intricate")]
    TooIntricate,
    #[error("there is not enough memory")]
    OutOfMemory,
    #[error("the clipboard cannot be reached")]
    NoClipboard,
    #[error("the clipboard holds no picture")]
    NothingToPaste,
}

impl From<io::Error> for PictureError {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind;
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::NotFound,
            ErrorKind::PermissionDenied => Self::Forbidden,
            ErrorKind::OutOfMemory => Self::OutOfMemory,
            // Decoders report bad data as errors of their own making.
            _ if error.raw_os_error().is_none() => Self::Damaged,
            _ => Self::Unreadable,
        }
    }
}
