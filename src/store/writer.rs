//! The thread that writes, so that the event loop never waits for a disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use super::Trouble;

/// A file, and how to write it.
type Order = (PathBuf, Box<dyn Fn(&Path) -> io::Result<()> + Send>);

/// A write that fails is tried again with each later one. Dropping the writer waits for a last try.
pub(super) struct Writer(Option<(mpsc::Sender<Order>, JoinHandle<()>)>);

impl Writer {
    pub(super) fn start(tell: Arc<dyn Fn(Trouble) + Send + Sync>) -> Self {
        let (sender, queue) = mpsc::channel::<Order>();
        let thread = std::thread::spawn(move || {
            let mut has_failed = false;
            let mut unwritten: Vec<Order> = Vec::new();
            while let Ok(first) = queue.recv() {
                // On a slow disk, only the latest content of each file is worth writing.
                for later in [first].into_iter().chain(queue.try_iter()) {
                    unwritten.retain(|(path, _)| *path != later.0);
                    unwritten.push(later);
                }
                unwritten.retain(|(path, write)| {
                    let Err(error) = write(path) else { return false };
                    if !std::mem::replace(&mut has_failed, true) {
                        tell(Trouble::CannotWrite { path: path.clone(), cause: error.to_string() });
                    }
                    true
                });
            }
            for (path, write) in unwritten {
                let _ = write(&path);
            }
        });
        Self(Some((sender, thread)))
    }

    pub(super) fn queue(
        &self,
        path: PathBuf,
        write: impl Fn(&Path) -> io::Result<()> + Send + 'static,
    ) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send((path, Box::new(write)));
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
