//! The page as a window's machine.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use slidesaw_picture::PictureError;
use slidesaw_solver::Solver;
use wasm_bindgen::prelude::*;

use super::finder::{PlaceFinder, Places};
use super::{Decoder, Socket, disk, host};
use crate::jobs::{Job, Waker};
use crate::platform::machine::{DOWNLOAD_BYTES, DOWNLOAD_SECONDS};
use crate::platform::{
    FileDialogRequest, Folders, Machine, NetworkError, Pasted, Picked, Served, StorageTrouble,
};
use crate::sound::{Mixer, Sound};
use crate::time::Now;

/// Only what lies here is kept in IndexedDB.
const FOLDER: &str = "/slidesaw";
/// As the page was when it was opened.
pub(crate) const OWN_FILE: &str = "/slidesaw.html";
const SAMPLES_A_SECOND: u32 = 24_000;

/// A file that lasts as long as this does.
pub(crate) struct Download(String);

impl Download {
    /// For bytes that have come in another way.
    pub(crate) fn holding(bytes: &[u8]) -> io::Result<Self> {
        let file = Self(format!("/downloads/{}", rand::random::<u64>()));
        disk::replace(&file.path(), |output| output.write_all(bytes)).map(|()| file)
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.0.clone().into()
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        host::forget(&self.0);
    }
}

pub(crate) struct Page {
    waker: Waker,
}

impl Page {
    pub(crate) fn new(waker: &Waker) -> Self {
        Self { waker: waker.clone() }
    }
}

impl Machine for Page {
    fn now(&self) -> Now {
        super::clock::now()
    }

    fn input_time(&self) -> Option<std::time::Duration> {
        std::time::Duration::try_from_secs_f64(host::input_time()? / 1000.0).ok()
    }

    fn folders(&self) -> Folders {
        Folders { settings: FOLDER.into(), data: FOLDER.into() }
    }

    fn storage_trouble(&self) -> Option<StorageTrouble> {
        host::trouble()
            .map(|it| if it == "full" { StorageTrouble::Full } else { StorageTrouble::Refused })
    }

    fn address(&self) -> String {
        host::address()
    }

    fn serving_relay(&self) -> Option<String> {
        host::is_from_relay().then(host::address)
    }

    fn places(&self) -> PlaceFinder {
        Arc::new(Places::default)
    }

    fn languages(&self) -> Vec<String> {
        host::languages()
    }

    fn solver(&self) -> Solver {
        Solver::in_memory()
    }

    fn decoder(&self) -> Decoder {
        Decoder
    }

    fn play(&self, sound: Sound) {
        if !host::has_sound(sound as u8) {
            let mut samples = vec![0.0; (sound.seconds() * SAMPLES_A_SECOND as f32) as usize];
            let mixer = Mixer::default();
            mixer.start(sound);
            mixer.fill(samples.iter_mut(), SAMPLES_A_SECOND, |frame, sample| *frame = sample);
            host::keep_sound(sound as u8, &samples, SAMPLES_A_SECOND);
        }
        host::play(sound as u8);
    }

    fn copy(&self, text: String) -> Job<bool> {
        let (job, outbox) = Job::open(&self.waker);
        host::copy(&text, Closure::once_into_js(move |is_taken: bool| outbox.send(is_taken)));
        job
    }

    fn paste(&self) -> Job<Pasted> {
        let (job, outbox) = Job::open(&self.waker);
        let done = move |file: Option<String>, text: Option<String>| match (file, text) {
            (Some(file), _) => outbox.send(Pasted::File(file.into())),
            (None, Some(text)) => outbox.send(Pasted::Text(text)),
            (None, None) => outbox.send(Pasted::Picture(Err(PictureError::NoClipboard))),
        };
        host::paste(Closure::once_into_js(done));
        job
    }

    fn download(&self, address: String) -> Job<Result<Download, NetworkError>> {
        let (job, outbox) = Job::open(&self.waker);
        let cancel = outbox.cancel().clone();
        let is_wanted = Closure::<dyn Fn() -> bool>::new(move || !cancel.is_cancelled());
        let done = move |outcome: String, status: u16, wait: Option<u32>| {
            outbox.send(match outcome.as_str() {
                "offline" => Err(NetworkError::Offline),
                "slow" => Err(NetworkError::Slow),
                "large" => Err(NetworkError::TooLarge),
                "refused" => Err(NetworkError::Refused(status, wait)),
                _ => Ok(Download(outcome)),
            })
        };
        host::fetch(
            &address,
            DOWNLOAD_SECONDS,
            DOWNLOAD_BYTES,
            is_wanted.into_js_value(),
            Closure::once_into_js(done),
        );
        job
    }

    fn connect(&self, address: String) -> Socket {
        Socket::connect(&address)
    }

    fn serve(&self, _: Option<u16>) -> Option<Job<io::Result<Served>>> {
        None
    }

    fn page(&self) -> Job<Option<PathBuf>> {
        Job::done(Some(OWN_FILE.into()))
    }

    fn prefers_stillness(&self) -> Job<bool> {
        let (job, outbox) = Job::open(&self.waker);
        outbox.send(host::prefers_stillness());
        job
    }

    fn pick_file(&self, request: FileDialogRequest) -> Job<Picked> {
        let (job, outbox) = Job::open(&self.waker);
        match request {
            FileDialogRequest::Save { name, .. } => outbox.send(Picked::File(name.into())),
            FileDialogRequest::Open { filters, .. } => {
                let extensions = filters.into_iter().next().unwrap_or_default().1;
                let done = move |name: Option<String>| {
                    name.into_iter().for_each(|name| outbox.send(Picked::File(name.into())));
                };
                host::choose_file(extensions, Closure::once_into_js(done));
            }
        }
        job
    }
}
