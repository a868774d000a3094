//! All the threads of one window, however much it is asked to do.

use crate::jobs::{Bell, Worker};
use crate::solver::Solver;
use crate::store::Store;

/// Each sort of work has its own queue, so that none waits behind a slower sort.
#[derive(Clone)]
pub(crate) struct Workers {
    pub bell: Bell,
    pub store: Store,
    /// Hints, Auto Solve and the lab.
    pub solving: Worker<Solver>,
    /// Par, after a win.
    pub reviewing: Worker<Solver>,
    /// The pictures that the player opens. One at a time, because each can fill the memory.
    pub decoding: Worker,
    /// Tiles, pieces and previews.
    pub drawing: Worker,
    /// Thumbnails.
    pub browsing: Worker,
}

impl Workers {
    pub(crate) fn new(bell: Bell, store: Store, solver: Solver) -> Self {
        Self {
            solving: Worker::new(&bell, solver.clone()),
            reviewing: Worker::new(&bell, solver),
            decoding: Worker::new(&bell, ()),
            drawing: Worker::new(&bell, ()),
            browsing: Worker::new(&bell, ()),
            bell,
            store,
        }
    }
}
