//! Sealing with the invitation's key. A message opens only at its own place in its own
//! conversation, so a relay cannot repeat it, put it off, or hand it to someone else.

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Invitation;

const NONCE_BYTES: usize = 24;

/// Random, and new for each connection.
pub(super) type Token = [u8; 16];

/// Where a message belongs. It is sealed with the message, and not sent.
#[derive(Serialize)]
pub(super) enum Place {
    /// A guest's first, which holds a token. It and its answer must never change.
    Greeting,
    /// The answer to the greeting with this token.
    Answer(Token),
    /// Each count is of the earlier messages that went the same way.
    ToHost(Token, u64),
    /// Also with the count of those to all.
    ToGuest(Token, u64, u64),
    ToAll(Token, u64),
}

pub(super) struct Seal(XChaCha20Poly1305);

impl Seal {
    pub(super) fn new(invitation: &Invitation) -> Self {
        Self(XChaCha20Poly1305::new(&invitation.sealing_key().into()))
    }

    pub(super) fn close(&self, place: &Place, message: &impl Serialize) -> Vec<u8> {
        let nonce: [u8; NONCE_BYTES] = rand::random();
        let payload = Payload { msg: &bytes(message), aad: &bytes(place) };
        let sealed = self.0.encrypt(&nonce.into(), payload);
        [&nonce[..], &sealed.expect("no message is too long to seal")].concat()
    }

    /// `None` if it is not of this place, and `Some(None)` if it is, but is no `T`.
    pub(super) fn open<T: DeserializeOwned>(
        &self,
        place: &Place,
        sealed: &[u8],
    ) -> Option<Option<T>> {
        let (&nonce, msg) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        let opened = self.0.decrypt(&nonce.into(), Payload { msg, aad: &bytes(place) }).ok()?;
        Some(rmp_serde::from_slice(&opened).ok())
    }
}

fn bytes(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(value).expect("every message can be written")
}
