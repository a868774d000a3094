//! The thread that writes, so that the event loop never waits for a disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use super::Trouble;

/// A file, and how to write it.
type Order = (PathBuf, Box<dyn FnOnce(&Path) -> io::Result<()> + Send>);

/// Dropping it waits for the writes that are queued.
pub(super) struct Writer(Option<(mpsc::Sender<Order>, JoinHandle<()>)>);

impl Writer {
    pub(super) fn start(tell: Arc<dyn Fn(Trouble) + Send + Sync>) -> Self {
        let (sender, queue) = mpsc::channel::<Order>();
        let thread = std::thread::spawn(move || {
            let mut has_failed = false;
            while let Ok(first) = queue.recv() {
                let mut batch = vec![first];
                // On a slow disk, only the latest content of each file is worth writing.
                for later in queue.try_iter() {
                    batch.retain(|(path, _)| *path != later.0);
                    batch.push(later);
                }
                for (path, write) in batch {
                    if let Err(error) = write(&path)
                        && !std::mem::replace(&mut has_failed, true)
                    {
                        tell(Trouble::CannotWrite { path, cause: error.to_string() });
                    }
                }
            }
        });
        Self(Some((sender, thread)))
    }

    pub(super) fn queue(
        &self,
        path: PathBuf,
        write: impl FnOnce(&Path) -> io::Result<()> + Send + 'static,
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
