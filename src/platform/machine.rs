//! What a window has of the machine that it runs on.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use slidesaw_picture::{Picture, PictureError};
use slidesaw_solver::Solver;

use super::finder::PlaceFinder;
use super::{Decoder, Download, Socket};
use crate::jobs::Job;
use crate::sound::Sound;
use crate::time::Now;

pub(super) const COMMONS: &str = "https://commons.wikimedia.org/w/api.php";
/// A download may take so long, or half of that with nothing coming, and have so many bytes.
pub(super) const DOWNLOAD_SECONDS: u32 = 60;
pub(super) const DOWNLOAD_BYTES: u32 = 64 << 20;

/// No call waits.
pub(crate) trait Machine {
    fn now(&self) -> Now;
    /// When the input that is being handled was made, on the steady clock, if the system tells.
    fn input_time(&self) -> Option<Duration> {
        None
    }
    fn folders(&self) -> Folders;
    /// What the store cannot learn from its own writes.
    fn storage_trouble(&self) -> Option<StorageTrouble>;
    /// What stands before the `#` of a link.
    fn address(&self) -> String {
        "slidesaw.html".into()
    }
    /// The address of the relay that this page came from.
    fn serving_relay(&self) -> Option<String> {
        None
    }
    /// Where the player's pictures are.
    fn places(&self) -> PlaceFinder;
    /// The most wanted first.
    fn languages(&self) -> Vec<String>;
    fn solver(&self) -> Solver;
    fn decoder(&self) -> Decoder;
    fn play(&self, sound: Sound);
    /// The answer is whether the clipboard took the text.
    fn copy(&self, text: String) -> Job<bool>;
    fn paste(&self) -> Job<Pasted>;
    /// The address of Wikimedia Commons' API.
    fn commons(&self) -> String {
        COMMONS.into()
    }
    /// With the next two, the only ways onto the network.
    fn download(&self, address: String) -> Job<Result<Download, NetworkError>>;
    fn connect(&self, address: String) -> Socket;
    /// Starts a relay for the home network, on this port if it is free. `None` if it cannot be done here.
    fn serve(&self, port: Option<u16>) -> Option<Job<io::Result<Served>>>;
    /// The file of the page for browsers, if this Slidesaw has it.
    fn page(&self) -> Job<Option<PathBuf>>;
    /// Tells a line to whoever started the program.
    fn print(&self, _line: &str) {}
    /// Whether the system is set to reduce motion.
    fn prefers_stillness(&self) -> Job<bool>;
    /// Cancel ends the job with no answer.
    fn pick_file(&self, request: FileDialogRequest) -> Job<Picked>;
}

/// A relay in this process, which ends when this is dropped.
pub(crate) struct Served {
    /// Such as `http://192.168.1.5:27325`.
    pub address: String,
    pub has_page: bool,
    pub is_on_network: bool,
    pub _relay: Box<dyn Send>,
}

/// Where a window's files are stored.
#[derive(Clone)]
pub(crate) struct Folders {
    pub settings: PathBuf,
    pub data: PathBuf,
}

/// Why what is written does not last.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "each platform has only some")]
pub(crate) enum StorageTrouble {
    NoHome,
    /// The browser lets the page keep nothing.
    Refused,
    /// The browser has no more room for the page.
    Full,
}

/// Why a download has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NetworkError {
    Offline,
    Slow,
    TooLarge,
    /// With the HTTP status, and the seconds of its `Retry-After`.
    Refused(u16, Option<u32>),
}

/// What the clipboard holds.
pub(crate) enum Pasted {
    /// A copied image, or a copied file.
    Picture(Result<Picture, PictureError>),
    /// One that is yet to be opened. Its name is none of the player's.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    File(PathBuf),
    /// Empty if there is nothing.
    Text(String),
}

#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the browser words its own"))]
pub(crate) enum FileDialogRequest {
    Open {
        title: String,
        /// Each has a name and extensions.
        filters: Vec<(String, Vec<String>)>,
        /// A file in whose folder to begin.
        near: Option<PathBuf>,
    },
    Save {
        title: String,
        name: String,
    },
}

pub(crate) enum Picked {
    File(PathBuf),
    /// This system has no file dialog.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    NoDialog,
}
