//! The conversations on one connection to a relay, in sealed parts of the size that it takes.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use slidesaw_relay::limits::{GUESTS, MESSAGE_BYTES};
use slidesaw_relay::{ConnectionId, FromRelay, Pass, Refusal, ToRelay};

use super::Invitation;
use super::seal::{Place, Seal, Token};

/// The longest that a guest sends, which is a move of every piece, and that a host does.
const GUESTS_BYTES: usize = 128 << 10;
const HOSTS_BYTES: usize = 1 << 20;

/// One connection to a relay.
pub(super) struct Channel {
    seal: Seal,
    guests: Pass,
    /// Only the host has it.
    host: Option<Pass>,
    is_admitted: bool,
    /// A guest's, until the host has answered it.
    greeting: Option<Token>,
    /// The host has one with each guest that has greeted it, and a guest one under `None`.
    conversations: FxHashMap<Option<ConnectionId>, Conversation>,
    /// What the host tells all, and how many messages that has been.
    to_all: (Token, u64),
    /// The parts so far of each sender's next message.
    parts: FxHashMap<Option<ConnectionId>, Vec<u8>>,
    frames: Vec<Vec<u8>>,
}

struct Conversation {
    token: Token,
    said: u64,
    heard: u64,
}

/// A guest's has its seat.
pub(super) enum Heard<T> {
    Admitted,
    /// The host has answered a guest, who may now speak.
    Answered,
    Refused(Refusal),
    OtherVersion,
    Message(Option<ConnectionId>, T),
    /// Too long, not sealed with the key, out of its place, or no message.
    Garbled(Option<ConnectionId>),
    Left(ConnectionId),
}

impl Channel {
    pub(super) fn new(invitation: &Invitation, host: Option<Pass>) -> Self {
        Self {
            seal: Seal::new(invitation),
            guests: invitation.guests_pass(),
            host,
            is_admitted: false,
            greeting: None,
            conversations: FxHashMap::default(),
            to_all: (rand::random(), 0),
            parts: FxHashMap::default(),
            frames: Vec::new(),
        }
    }

    pub(super) fn is_admitted(&self) -> bool {
        self.is_admitted
    }

    /// The connection has ended, and the next frame is from another.
    pub(super) fn reset(&mut self) {
        (self.is_admitted, self.greeting) = (false, None);
        self.conversations.clear();
        self.parts.clear();
        self.frames.clear();
    }

    pub(super) fn hear<T: DeserializeOwned>(&mut self, frame: &[u8]) -> Option<Heard<T>> {
        Some(match FromRelay::read(frame) {
            Some(FromRelay::Challenge(slidesaw_relay::VERSION, challenge)) => {
                let proof = match &self.host {
                    Some(host) => host.prove_as_host(&challenge, &self.guests),
                    None => self.guests.prove_as_guest(&challenge),
                };
                self.frames.push(ToRelay::Proof(proof).to_bytes());
                return None;
            }
            Some(FromRelay::Challenge(..)) | None => Heard::OtherVersion,
            Some(FromRelay::Admitted) if self.is_admitted => return None,
            Some(FromRelay::Admitted) => {
                self.is_admitted = true;
                if self.host.is_none() {
                    let token = *self.greeting.insert(rand::random());
                    self.send(None, &Place::Greeting, &token);
                }
                Heard::Admitted
            }
            Some(FromRelay::Refused(why)) => Heard::Refused(why),
            Some(FromRelay::Left(seat)) => {
                self.forget(seat);
                Heard::Left(seat)
            }
            Some(FromRelay::Message(from, part)) => return self.take_part(from, part),
        })
    }

    /// A host's goes to one guest, or else to all.
    pub(super) fn say(&mut self, to: Option<ConnectionId>, message: &impl Serialize) {
        let next = |count: &mut u64| std::mem::replace(count, *count + 1);
        let (all, count) = &mut self.to_all;
        let place = match (self.conversations.get_mut(&to), self.host.is_some()) {
            (Some(it), true) => Place::ToGuest(it.token, next(&mut it.said), *count),
            (Some(it), false) => Place::ToHost(it.token, next(&mut it.said)),
            (None, true) if to.is_none() && self.is_admitted => Place::ToAll(*all, next(count)),
            (None, _) => return,
        };
        self.send(to, &place, message);
    }

    pub(super) fn dismiss(&mut self, guest: ConnectionId) {
        self.forget(guest);
        self.frames.push(ToRelay::Dismiss(guest).to_bytes());
    }

    pub(super) fn take_frames(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.frames)
    }

    fn forget(&mut self, guest: ConnectionId) {
        self.parts.remove(&Some(guest));
        self.conversations.remove(&Some(guest));
    }

    fn send(&mut self, to: Option<ConnectionId>, place: &Place, message: &impl Serialize) {
        let sealed = self.seal.close(place, message);
        let mut parts = sealed.chunks(MESSAGE_BYTES - 1).peekable();
        while let Some(part) = parts.next() {
            let marked = [&[u8::from(parts.peek().is_some())], part].concat();
            self.frames.push(ToRelay::Message(to, &marked).to_bytes());
        }
    }

    fn take_part<T: DeserializeOwned>(
        &mut self,
        from: Option<ConnectionId>,
        part: &[u8],
    ) -> Option<Heard<T>> {
        let mut whole = self.parts.remove(&from).unwrap_or_default();
        whole.extend(part.iter().skip(1));
        let most = if self.host.is_some() { GUESTS_BYTES } else { HOSTS_BYTES };
        if whole.len() > most || self.parts.len() > GUESTS {
            return Some(Heard::Garbled(from));
        }
        if part.first() == Some(&1) {
            self.parts.insert(from, whole);
            return None;
        }
        let is_host = self.host.is_some();
        let Some(conversation) = self.conversations.get_mut(&from) else {
            return if is_host { self.answer(from, &whole) } else { self.take_answer(&whole) };
        };
        let (Conversation { token, heard, .. }, (all, count)) = (conversation, &mut self.to_all);
        let open = |place| self.seal.open(&place, &whole);
        let message = if is_host {
            open(Place::ToHost(*token, *heard)).inspect(|_| *heard += 1)
        } else {
            (open(Place::ToAll(*all, *count)).inspect(|_| *count += 1))
                .or_else(|| open(Place::ToGuest(*token, *heard, *count)).inspect(|_| *heard += 1))
        };
        Some(
            message.flatten().map_or(Heard::Garbled(from), |message| Heard::Message(from, message)),
        )
    }

    /// The host picks the conversation's token, so a repeated greeting leads nowhere.
    fn answer<T>(&mut self, from: Option<ConnectionId>, sealed: &[u8]) -> Option<Heard<T>> {
        let has_room = from.is_some() && self.conversations.len() <= GUESTS;
        let Some(greeting) =
            self.seal.open(&Place::Greeting, sealed).flatten().filter(|_| has_room)
        else {
            return Some(Heard::Garbled(from));
        };
        let (token, to_all) = (rand::random(), self.to_all);
        self.conversations.insert(from, Conversation { token, said: 0, heard: 0 });
        self.send(from, &Place::Answer(greeting), &(token, to_all));
        None
    }

    /// What comes before it is for those who were there already.
    fn take_answer<T>(&mut self, sealed: &[u8]) -> Option<Heard<T>> {
        let (token, to_all) = self.seal.open(&Place::Answer(self.greeting?), sealed)??;
        (self.greeting, self.to_all) = (None, to_all);
        self.conversations.insert(None, Conversation { token, said: 0, heard: 0 });
        Some(Heard::Answered)
    }
}
