//! A connection to a relay that is made anew whenever it ends.

use crate::platform::Socket;

/// The seconds until the next try double from the first of these to the second.
const FIRST_WAIT: f64 = 0.2;
const LONGEST_WAIT: f64 = 3.0;

#[derive(Default)]
pub(in crate::app) struct RelayConnection {
    address: String,
    socket: Option<Socket>,
    /// Since the last connection that came to anything.
    failures: i32,
    next_try: f64,
}

impl RelayConnection {
    /// The frames that have come, and whether the connection ended after them.
    pub(in crate::app) fn receive(&mut self, now: f64) -> (Vec<Vec<u8>>, bool) {
        let (frames, has_ended) = self.socket.as_mut().map(Socket::receive).unwrap_or_default();
        if has_ended {
            self.socket = None;
            self.failures += 1;
            self.next_try = now + (FIRST_WAIT * 2_f64.powi(self.failures - 1)).min(LONGEST_WAIT);
        }
        (frames, has_ended)
    }

    pub(in crate::app) fn send(&self, frames: Vec<Vec<u8>>) {
        if let Some(socket) = &self.socket {
            frames.into_iter().for_each(|frame| socket.send(frame));
        }
    }

    /// Connects, if it is time to or the address is another.
    pub(in crate::app) fn keep_up(
        &mut self,
        address: String,
        now: f64,
        connect: impl FnOnce(String) -> Socket,
    ) {
        if address != self.address {
            *self = Self { address, ..Self::default() };
        }
        if self.socket.is_none() && now >= self.next_try {
            self.socket = Some(connect(self.address.clone()));
        }
    }

    pub(in crate::app) fn note_success(&mut self) {
        self.failures = 0;
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failures > 0
    }

    /// When [`Self::keep_up`] is next needed.
    pub(super) fn due(&self) -> Option<f64> {
        self.socket.is_none().then_some(self.next_try)
    }
}
