//! All the threads of one window, however much it is asked to do.

use slidesaw_solver::Solver;

use crate::jobs::Waker;
use crate::platform::{Decoder, PictureQueue, RequestQueue, Worker};
use crate::store::Store;

/// Each sort of work has its own queue, so that none waits behind a slower sort.
#[derive(Clone)]
pub(crate) struct Workers {
    pub waker: Waker,
    pub store: Store,
    /// Hints, Auto Solve and the lab.
    pub solving: RequestQueue,
    /// Par, after a win.
    pub reviewing: RequestQueue,
    /// Reading a scrambled board in a picture.
    pub unscrambling: RequestQueue,
    /// The pictures that the player opens.
    pub decoding: PictureQueue,
    /// The thumbnails of their files.
    pub previewing: PictureQueue,
    /// Tiles, pieces and previews.
    pub drawing: RequestQueue,
    /// Other thumbnails.
    pub browsing: RequestQueue,
    /// Exports and backups.
    pub converting: RequestQueue,
    /// Positions and solves that are typed or pasted.
    pub parsing: RequestQueue,
    /// Looking for pictures.
    pub finding: Worker,
    /// Reading a link, and other small chores.
    pub chores: Worker,
}

impl Workers {
    pub(crate) fn new(waker: Waker, store: Store, solver: Solver, decoder: Decoder) -> Self {
        Self {
            solving: RequestQueue::new(&waker, solver.clone()),
            reviewing: RequestQueue::new(&waker, solver.clone()),
            unscrambling: RequestQueue::new(&waker, solver.clone()),
            decoding: PictureQueue::new(&waker, decoder.clone()),
            previewing: PictureQueue::new(&waker, decoder),
            drawing: RequestQueue::new(&waker, solver.clone()),
            browsing: RequestQueue::new(&waker, solver.clone()),
            parsing: RequestQueue::new(&waker, solver.clone()),
            converting: RequestQueue::new(&waker, solver),
            finding: Worker::new(&waker, ()),
            chores: Worker::new(&waker, ()),
            waker,
            store,
        }
    }
}
