//! The frames that wait for one client to take them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hyper::body::Bytes;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};

use crate::FromRelay;

/// What may wait for one client. Beyond the first so many bytes, all share one budget.
const OWN_BYTES: usize = 32 << 10;
const MOST_BYTES: usize = 1 << 20;
const SHARED_BYTES: usize = 64 << 20;
/// What a waiting frame takes besides its content.
const OVERHEAD: usize = 128;

/// When it is used up, the client whose frame has waited longest is dropped. So those who stall
/// on purpose lose their own connections, and nobody else's.
#[derive(Clone, Default)]
pub(super) struct Budget(Arc<Mutex<Shares>>);

#[derive(Default)]
struct Shares {
    bytes: usize,
    given: u64,
    /// Oldest first, each with its bytes and the way to drop its client.
    held: BTreeMap<u64, (usize, Arc<Notify>)>,
}

struct Share(Budget, u64);

#[derive(Clone)]
pub(super) struct Queue {
    frames: UnboundedSender<Waiting>,
    room: Arc<Semaphore>,
    budget: Budget,
    stalled: Arc<Notify>,
}

/// The client's end of a queue.
pub(super) struct Inbox {
    /// They end once the queue and its clones are dropped.
    pub frames: UnboundedReceiver<Waiting>,
    /// Tells that the client must go at once, to make room.
    pub stalled: Arc<Notify>,
}

/// It gives its room back when it is dropped.
pub(super) struct Waiting {
    pub frame: Bytes,
    _room: Option<(OwnedSemaphorePermit, Option<Share>)>,
}

impl Budget {
    pub(super) fn queue(&self) -> (Queue, Inbox) {
        let (sender, frames) = mpsc::unbounded_channel();
        let (room, stalled) = (Semaphore::new(MOST_BYTES).into(), Arc::<Notify>::default());
        let queue = Queue { frames: sender, room, budget: self.clone(), stalled: stalled.clone() };
        (queue, Inbox { frames, stalled })
    }

    fn share(&self, bytes: usize, stalled: Arc<Notify>) -> Share {
        let mut shares = self.lock();
        shares.bytes += bytes;
        while shares.bytes > SHARED_BYTES
            && let Some((_, (bytes, stalled))) = shares.held.pop_first()
        {
            shares.bytes -= bytes;
            stalled.notify_one();
        }
        shares.given += 1;
        let number = shares.given;
        shares.held.insert(number, (bytes, stalled));
        Share(self.clone(), number)
    }

    fn lock(&self) -> MutexGuard<'_, Shares> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut shares = self.0.lock();
        shares.bytes -= shares.held.remove(&self.1).map_or(0, |(bytes, _)| bytes);
    }
}

impl Queue {
    /// Says whether there was room.
    pub(super) fn offer(&self, frame: Bytes) -> bool {
        let own = self.room.clone().try_acquire_many_owned(cost(&frame));
        own.is_ok_and(|own| self.push(frame, own))
    }

    /// Waits for room, in turn with others who do.
    pub(super) async fn add(&self, frame: Bytes) -> Option<()> {
        let own = self.room.clone().acquire_many_owned(cost(&frame)).await.ok()?;
        self.push(frame, own).then_some(())
    }

    /// For the few frames that must arrive.
    pub(super) fn tell(&self, frame: &FromRelay) {
        let _ = self.frames.send(Waiting { frame: frame.to_bytes().into(), _room: None });
    }

    fn push(&self, frame: Bytes, own: OwnedSemaphorePermit) -> bool {
        let is_long = MOST_BYTES - self.room.available_permits() > OWN_BYTES;
        let share = is_long.then(|| self.budget.share(own.num_permits(), self.stalled.clone()));
        self.frames.send(Waiting { frame, _room: Some((own, share)) }).is_ok()
    }
}

fn cost(frame: &Bytes) -> u32 {
    (frame.len() + OVERHEAD) as u32
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn those_who_stall_make_room_for_one_who_takes_its_frames() {
        let (budget, frame) = (Budget::default(), Bytes::from(vec![0; 16 << 10]));
        let fill = |frames| {
            let (queue, inbox) = budget.queue();
            assert!((0..frames).all(|_| queue.offer(frame.clone())));
            inbox
        };
        let must_go = |inbox: &Inbox| inbox.stalled.notified().now_or_never().is_some();
        let stalling: Vec<_> = (0..80).map(|_| fill(60)).collect();
        let keen = fill(60);
        assert!(must_go(&stalling[0]) && !must_go(&stalling[79]) && !must_go(&keen));
        assert!(budget.lock().bytes <= SHARED_BYTES);
        drop((stalling, keen));
        assert_eq!(budget.lock().bytes, 0);
    }
}
