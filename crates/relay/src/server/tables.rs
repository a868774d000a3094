//! Who is at which table. A table lasts as long as its host's connection.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hyper::body::Bytes;

use super::queue::{Budget, Inbox, Queue};
use crate::limits::{GUESTS, TABLES};
use crate::pass::PublicKey;
use crate::{Challenge, ConnectionId, FromRelay, Proof, Refusal, TableId};

#[derive(Default)]
pub(super) struct Tables {
    open: Mutex<HashMap<TableId, Table>>,
    seats: AtomicU64,
    budget: Budget,
}

struct Table {
    host: (ConnectionId, Queue),
    guests_key: PublicKey,
    guests: Vec<(ConnectionId, Queue)>,
}

/// A client at a table, which it leaves when this is dropped.
pub(super) struct Member<'a> {
    tables: &'a Tables,
    table: TableId,
    seat: ConnectionId,
    pub is_host: bool,
}

impl Tables {
    /// Also returns the frames for the client, which end when it is no longer at the table.
    pub(super) fn admit(
        &self,
        id: TableId,
        challenge: &Challenge,
        proof: &Proof,
    ) -> Result<(Member<'_>, Inbox), Refusal> {
        let seat = ConnectionId(self.seats.fetch_add(1, Ordering::Relaxed));
        let (queue, inbox) = self.budget.queue();
        queue.tell(&FromRelay::Admitted);
        let mut open = self.lock();
        if proof.claims_to_host() {
            let guests_key = proof.of_host(challenge, id).ok_or(Refusal::WrongKey)?;
            if open.len() >= TABLES && !open.contains_key(&id) {
                return Err(Refusal::Full);
            }
            let table = Table { host: (seat, queue), guests_key, guests: Vec::new() };
            if let Some(Table { host: (_, earlier), .. }) = open.insert(id, table) {
                earlier.tell(&FromRelay::Refused(Refusal::Replaced));
            }
        } else {
            let table = open.get_mut(&id).ok_or(Refusal::NoTable)?;
            if !proof.is_of_guest(challenge, &table.guests_key) {
                return Err(Refusal::WrongKey);
            }
            if table.guests.len() >= GUESTS {
                return Err(Refusal::Full);
            }
            table.guests.push((seat, queue));
        }
        Ok((Member { tables: self, table: id, seat, is_host: proof.claims_to_host() }, inbox))
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<TableId, Table>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Table {
    fn keep_guests(&mut self, mut stays: impl FnMut(ConnectionId, &Queue) -> bool) {
        for (seat, _) in self.guests.extract_if(.., |(seat, queue)| !stays(*seat, queue)) {
            self.host.1.tell(&FromRelay::Left(seat));
        }
    }
}

impl Member<'_> {
    /// A host never waits for a guest: one that has fallen too far behind is dropped.
    pub(super) fn tell_guests(&self, to: Option<ConnectionId>, message: &[u8]) {
        let frame = Bytes::from(FromRelay::Message(None, message).to_bytes());
        self.as_host(|table| {
            table.keep_guests(|seat, queue| {
                to.is_some_and(|to| to != seat) || queue.offer(frame.clone())
            })
        });
    }

    pub(super) fn dismiss(&self, guest: ConnectionId) {
        self.as_host(|table| table.keep_guests(|seat, _| seat != guest));
    }

    /// `None` if the guest is no longer at the table.
    pub(super) async fn tell_host(&self, message: &[u8]) -> Option<()> {
        let is_here = |table: &&Table| table.guests.iter().any(|(seat, _)| *seat == self.seat);
        let host = self.tables.lock().get(&self.table).filter(is_here)?.host.1.clone();
        host.add(FromRelay::Message(Some(self.seat), message).to_bytes().into()).await
    }

    fn as_host(&self, act: impl FnOnce(&mut Table)) {
        let mut open = self.tables.lock();
        open.get_mut(&self.table).filter(|table| table.host.0 == self.seat).map(act);
    }
}

impl Drop for Member<'_> {
    fn drop(&mut self) {
        let mut open = self.tables.lock();
        match open.get_mut(&self.table) {
            Some(table) if table.host.0 == self.seat => drop(open.remove(&self.table)),
            Some(table) => table.keep_guests(|seat, _| seat != self.seat),
            None => {}
        }
    }
}
