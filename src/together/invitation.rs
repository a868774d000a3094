//! The link to a table. Its key is in the fragment, which a browser sends to no server.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use slidesaw_relay::{Pass, TableId};

use crate::game::jigsaw::Secret;

const LONGEST_ADDRESS: usize = 300;

/// An `http` or `https` address that ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayAddress(String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Invitation {
    pub relay: RelayAddress,
    pub(super) table: TableId,
    key: Secret,
}

impl RelayAddress {
    /// As people type it. Without a scheme, one with a port is taken to have no TLS.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().split(['#', '?']).next()?;
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let host = rest.split('/').next()?;
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "https" | "wss" => true,
            "http" | "ws" => false,
            "" => host.rsplit_once(':').is_none_or(|(_, port)| port == "443" || port.contains(']')),
            _ => return None,
        };
        let is_plain = |sign: char| sign.is_ascii_alphanumeric() || "-._~:[]/%".contains(sign);
        let is_address = host.starts_with(|sign: char| sign.is_ascii_alphanumeric() || sign == '[');
        let scheme = if is_secure { "https" } else { "http" };
        (is_address && rest.len() <= LONGEST_ADDRESS && rest.chars().all(is_plain))
            .then(|| Self(format!("{scheme}://{}/", rest.trim_end_matches('/'))))
    }

    pub(crate) fn port(&self) -> Option<u16> {
        self.host().rsplit_once(':')?.1.parse().ok()
    }

    /// Its name and port.
    pub(crate) fn host(&self) -> &str {
        self.0.split('/').nth(2).unwrap_or_default()
    }
}

impl Invitation {
    /// The one that a host with this secret gives out.
    pub(crate) fn of_host(relay: RelayAddress, secret: &Secret) -> Self {
        let key = derive("key", secret);
        Self { relay, table: hosts_pass(secret).table(), key: std::array::from_fn(|at| key[at]) }
    }

    pub(crate) fn new(address: &str, table: &str, key: &str) -> Option<Self> {
        Some(Self {
            relay: RelayAddress::parse(address).filter(|_| address.contains("://"))?,
            table: table.parse().ok()?,
            key: URL_SAFE_NO_PAD.decode(key).ok()?.try_into().ok()?,
        })
    }

    /// Reads what it has written itself.
    pub(crate) fn parse(link: &str) -> Option<Self> {
        let (address, rest) = link.split_once("#table=")?;
        rest.split_once("&key=").and_then(|(table, key)| Self::new(address, table, key))
    }

    /// The same table at another address.
    pub(super) fn at(self, relay: RelayAddress) -> Self {
        Self { relay, ..self }
    }

    pub(crate) fn socket_address(&self) -> String {
        format!("ws{}table/{}", &self.relay.0["http".len()..], self.table)
    }

    /// See [`Membership::table`](crate::game::jigsaw::Membership::table).
    pub(crate) fn short_name(&self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|at| self.table.0[at]))
    }

    pub(super) fn guests_pass(&self) -> Pass {
        Pass::new(&derive("guest", &self.key))
    }

    pub(super) fn sealing_key(&self) -> [u8; 32] {
        derive("seal", &self.key)
    }
}

pub(super) fn hosts_pass(secret: &Secret) -> Pass {
    Pass::new(&derive("host", secret))
}

fn derive(purpose: &str, secret: &Secret) -> [u8; 32] {
    Sha256::digest([b"slidesaw ", purpose.as_bytes(), secret].concat()).into()
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#table={}&key={}", self.relay.0, self.table, URL_SAFE_NO_PAD.encode(self.key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_people_type_it() {
        let read = |text| RelayAddress::parse(text).map(|it| it.0);
        for (typed, meant) in [
            (" relay.example.org ", "https://relay.example.org/"),
            ("192.168.1.5:8080", "http://192.168.1.5:8080/"),
            ("[::1]:80/", "http://[::1]:80/"),
            ("WSS://example.org/puzzles", "https://example.org/puzzles/"),
            ("http://example.org/?from=chat#table=1", "http://example.org/"),
        ] {
            assert_eq!(read(typed).as_deref(), Some(meant));
        }
        for bad in ["", "file:///a.html", "https://", "http://a@b/", "a b", "javascript://x"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }

    #[test]
    fn the_key_is_last_in_the_link_and_not_in_what_the_relay_is_asked_for() {
        let invitation = Invitation::of_host(RelayAddress::parse("a.example").unwrap(), &[7; 16]);
        let (link, key) = (invitation.to_string(), URL_SAFE_NO_PAD.encode(invitation.key));
        assert!(link.starts_with("https://a.example/#") && link.ends_with(&key));
        assert_eq!(
            invitation.socket_address(),
            format!("wss://a.example/table/{}", invitation.table)
        );
        assert_eq!(Invitation::parse(&link[..link.len() - 1]), None);
        assert_eq!(Invitation::parse(&link), Some(invitation));
    }
}
