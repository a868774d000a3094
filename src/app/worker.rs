//! The one way to do anything that can outlast a frame: on a thread, cancellable, with results
//! posted back to the event loop.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use slint::ComponentHandle;

use super::state::App;
use super::ui;
use crate::Cancel;

type Mail = Box<dyn FnOnce(&mut App) + Send>;
pub(super) type Mailbox = Receiver<Mail>;

#[derive(Clone)]
pub(super) struct Worker {
    sender: Sender<Mail>,
    window: slint::Weak<ui::MainWindow>,
    unfinished: Arc<AtomicUsize>,
}

/// Work under way. Dropping it cancels the work and discards its results, so a result can never
/// reach a game that has since changed.
#[derive(Default)]
#[must_use]
pub(super) struct Job(Option<Cancel>);

impl Job {
    pub(super) fn is_pending(&self) -> bool {
        self.0.as_ref().is_some_and(|cancel| !cancel.is_cancelled())
    }

    /// Lets the work finish and deliver, whatever happens meanwhile.
    pub(super) fn detach(mut self) {
        self.0 = None;
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.iter().for_each(Cancel::cancel);
    }
}

/// A job's end of the connection.
pub(super) struct Outbox<T> {
    pub cancel: Cancel,
    worker: Worker,
    deliver: fn(&mut App, T),
}

impl<T: Send + 'static> Outbox<T> {
    pub(super) fn send(&self, result: T) {
        let (cancel, deliver) = (self.cancel.clone(), self.deliver);
        self.worker.post(move |app| {
            if !cancel.is_cancelled() {
                deliver(app, result);
            }
        });
    }
}

impl<T> Drop for Outbox<T> {
    /// Once all its results have arrived, the job is no longer pending.
    fn drop(&mut self) {
        let (cancel, unfinished) = (self.cancel.clone(), self.worker.unfinished.clone());
        self.worker.post(move |_| {
            cancel.cancel();
            unfinished.fetch_sub(1, Ordering::Relaxed);
        });
    }
}

impl Worker {
    pub(super) fn new(window: &ui::MainWindow) -> (Self, Mailbox) {
        let (sender, mailbox) = mpsc::channel();
        (Self { sender, window: window.as_weak(), unfinished: Arc::default() }, mailbox)
    }

    /// Runs `mail` on the event loop. Once the window is gone, nobody needs it.
    pub(super) fn post(&self, mail: impl FnOnce(&mut App) + Send + 'static) {
        let _ = self.sender.send(Box::new(mail));
        let _ = self
            .window
            .upgrade_in_event_loop(|window| window.global::<ui::Shell>().invoke_mail_arrived());
    }

    /// Work with one result.
    pub(super) fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
        deliver: fn(&mut App, T),
    ) -> Job {
        self.stream(|outbox| outbox.send(work(&outbox.cancel)), deliver)
    }

    /// Work with any number of results.
    pub(super) fn stream<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Outbox<T>) + Send + 'static,
        deliver: fn(&mut App, T),
    ) -> Job {
        let cancel = Cancel::default();
        let outbox = Outbox { cancel: cancel.clone(), worker: self.clone(), deliver };
        self.unfinished.fetch_add(1, Ordering::Relaxed);
        std::thread::spawn(move || work(&outbox));
        Job(Some(cancel))
    }

    pub(super) fn is_idle(&self) -> bool {
        self.unfinished.load(Ordering::Relaxed) == 0
    }
}
