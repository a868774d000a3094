//! The host's guests: their connections, and which player each is.

use std::collections::BTreeMap;

use slidesaw_relay::ConnectionId;
use slidesaw_relay::limits::GUESTS;

use super::PlayerId;
use super::messages::Listed;
use crate::game::NAME_LETTERS;
use crate::game::jigsaw::{Player, Secret};

/// Over all its days.
pub(super) const MOST_PLAYERS: usize = 200;
/// What a guest may have the host do in a second, and at once after a rest. A message costs 1, and
/// the costlier ones say so.
const WORK_A_SECOND: f64 = 120.0;
const MOST_WORK: f64 = 600.0;

#[derive(Default)]
pub(super) struct Roster(BTreeMap<ConnectionId, Connection>);

pub(super) struct Connection {
    /// `None` until they have sat down.
    pub player: Option<PlayerId>,
    pub has_puzzle: bool,
    pub photo_bytes_sent: usize,
    /// When all that they have asked for is paid.
    paid: f64,
}

impl Roster {
    /// `None` if there is no room for one that is new.
    pub(super) fn at(&mut self, seat: ConnectionId) -> Option<&mut Connection> {
        let new = Connection { player: None, has_puzzle: false, photo_bytes_sent: 0, paid: 0.0 };
        (self.0.len() <= GUESTS || self.0.contains_key(&seat))
            .then(|| self.0.entry(seat).or_insert(new))
    }

    pub(super) fn remove(&mut self, seat: ConnectionId) -> Option<PlayerId> {
        self.0.remove(&seat)?.player
    }

    pub(super) fn connections(&mut self) -> impl Iterator<Item = (ConnectionId, &mut Connection)> {
        self.0.iter_mut().map(|(&seat, connection)| (seat, connection))
    }

    pub(super) fn seated(&self) -> impl Iterator<Item = (ConnectionId, PlayerId)> {
        self.0.iter().filter_map(|(&seat, connection)| Some((seat, connection.player?)))
    }

    pub(super) fn seat_of(&self, player: PlayerId) -> Option<ConnectionId> {
        self.seated().find(|&(_, seated)| seated == player).map(|(seat, _)| seat)
    }

    pub(super) fn is_here(&self, player: PlayerId) -> bool {
        player == 0 || self.seat_of(player).is_some()
    }

    /// The player with this secret. In a full list, a new one replaces one who left with no join.
    pub(super) fn enrol(&self, players: &mut Vec<Player>, secret: Secret) -> Option<PlayerId> {
        if let Some(known) = players.iter().position(|it| it.secret == Some(secret)) {
            return Some(known);
        }
        let new = Player { name: String::new(), joins: 0, secret: Some(secret) };
        if players.len() < MOST_PLAYERS {
            players.push(new);
            return Some(players.len() - 1);
        }
        let idle = (0..players.len()).find(|&id| players[id].joins == 0 && !self.is_here(id))?;
        players[idle] = new;
        Some(idle)
    }

    pub(super) fn list(&self, players: &[Player]) -> Vec<Listed> {
        let listed = |(id, player): (PlayerId, &Player)| Listed {
            name: player.name.clone(),
            joins: player.joins,
            is_here: self.is_here(id),
        };
        players.iter().enumerate().map(listed).collect()
    }
}

impl Connection {
    /// Says whether they may have so much more done.
    pub(super) fn pay(&mut self, work: f64, now: f64) -> bool {
        let paid = self.paid.max(now) + work / WORK_A_SECOND;
        let can_afford = paid <= now + MOST_WORK / WORK_A_SECOND;
        if can_afford {
            self.paid = paid;
        }
        can_afford
    }
}

pub(super) fn short_name(name: &str) -> String {
    name.trim().chars().take(NAME_LETTERS).collect()
}
