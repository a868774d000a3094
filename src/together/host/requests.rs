//! What a guest asks of the host. None of it is trusted.

use rustc_hash::FxHashSet;
use slidesaw_relay::ConnectionId;
use slidesaw_rules::jigsaw::table::Table;

use super::Host;
use crate::game::Game;
use crate::game::jigsaw::{Jigsaw, Move, Secret};
use crate::together::messages::{Edition, ToGuest, ToHost, VERSION};
use crate::together::roster::short_name;
use crate::together::{News, PlayerId, Pointer};

/// So that other messages get their turn between the parts.
const PHOTO_PART_BYTES: usize = 128 << 10;
/// A move costs a guest so much of their share of the host's work, and more for each piece.
const MOVE_WORK: f64 = 4.0;
const WORK_A_PIECE: f64 = 0.02;
/// Sitting down sends the whole table, and a name the whole list.
const SITTING_WORK: f64 = 60.0;

impl Host {
    /// `None` for what no Slidesaw would send.
    pub(super) fn answer(
        &mut self,
        seat: ConnectionId,
        message: ToHost,
        game: &mut Game<Jigsaw>,
        now: f64,
    ) -> Option<()> {
        let count = game.state().piece_count();
        let work = match &message {
            ToHost::Move(wanted, _) => MOVE_WORK + WORK_A_PIECE * reach(wanted, count) as f64,
            ToHost::Undo => MOVE_WORK,
            ToHost::Hold(pieces) => 1.0 + WORK_A_PIECE / 10.0 * pieces.len() as f64,
            ToHost::Sit(..) | ToHost::Rejoin(_) => SITTING_WORK,
            ToHost::Rename(_) => MOVE_WORK,
            ToHost::Knock(_) | ToHost::Photo | ToHost::Point(_) => 1.0,
        };
        let guest = self.roster.at(seat)?;
        guest.pay(work, now).then_some(())?;
        let is_done = match (message, guest.player) {
            (ToHost::Knock(VERSION), None) => return Some(()),
            (ToHost::Knock(_), None) => {
                self.channel.say(Some(seat), &ToGuest::OtherVersion);
                return None;
            }
            (ToHost::Photo, None) => {
                let rest = self.picture.as_ref()?.1.get(guest.photo_bytes_sent..)?;
                let part = rest.chunks(PHOTO_PART_BYTES).next().unwrap_or_default();
                guest.photo_bytes_sent += part.len();
                self.channel.say(Some(seat), &ToGuest::Photo(part.to_vec().into()));
                return Some(());
            }
            (ToHost::Sit(name, secret), None) if guest.has_puzzle => {
                return self.seat(seat, &name, secret, game);
            }
            (ToHost::Rename(name), Some(player)) => {
                self.name(player, &name);
                return Some(());
            }
            (ToHost::Hold(pieces), Some(player)) => {
                let are_pieces = pieces.len() <= count && pieces.iter().all(|&it| it < count);
                return are_pieces.then(|| self.hold(player, &pieces));
            }
            (ToHost::Point(pointer), Some(player)) => {
                return pointer
                    .iter()
                    .all(Pointer::is_possible)
                    .then(|| self.point(player, pointer));
            }
            (ToHost::Move(wanted, seen), Some(player)) => self.make(player, wanted, seen, game),
            (ToHost::Undo, Some(player)) => self.undo(player, game),
            (ToHost::Rejoin(mut pairs), Some(player)) => {
                pairs.iter().flatten().all(|&piece| piece < count).then_some(())?;
                let parted: FxHashSet<_> = self.party.parted.iter().copied().collect();
                pairs.retain(|pair| !parted.contains(pair));
                let is_done = self.change(player, game, |table| table.join(&pairs));
                self.edits.forget_move_of(player);
                is_done
            }
            _ => return None,
        };
        if !is_done {
            self.channel.say(Some(seat), &ToGuest::Refused);
        }
        Some(())
    }

    fn seat(
        &mut self,
        seat: ConnectionId,
        name: &str,
        secret: Secret,
        game: &mut Game<Jigsaw>,
    ) -> Option<()> {
        let known = self.party.players.len();
        let player = self.roster.enrol(&mut self.party.players, secret)?;
        if let Some(earlier) = self.roster.seat_of(player) {
            self.channel.say(Some(earlier), &ToGuest::Replaced);
            self.dismiss(earlier);
        }
        self.roster.at(seat)?.player = Some(player);
        self.edits.forget_move_of(player);
        self.name(player, name);
        self.news.extend((player >= known).then_some(News::Came(player)));
        if !game.state().is_shared && !game.is_won() {
            game.note(|jigsaw| jigsaw.is_shared = true);
        }
        let whole = self.update_with(self.edits.table.as_change(), game);
        let mut welcome = vec![
            ToGuest::Seated(player, whole),
            ToGuest::Players(self.roster.list(&self.party.players)),
            ToGuest::Solving(self.solving.is_some()),
            ToGuest::Pointers(self.hands.but(player).map(|(id, it)| (id, it.pointer)).collect()),
        ];
        let holding = self.hands.but(player).filter(|(_, hand)| !hand.held.is_empty());
        welcome.extend(holding.map(|(id, hand)| ToGuest::Holds(id, hand.held.clone())));
        welcome.iter().for_each(|message| self.channel.say(Some(seat), message));
        Some(())
    }

    pub(super) fn name(&mut self, player: PlayerId, name: &str) {
        self.party.players[player].name = short_name(name);
        self.has_roster_changed = true;
    }

    /// The player gets those of the groups that nobody else has.
    pub(super) fn hold(&mut self, player: PlayerId, pieces: &[usize]) {
        if self.hands.of(player).held == pieces {
            return;
        }
        let table = &mut self.edits.table;
        table.reserve(self.hands.held_but_by(player));
        let is_free = |piece: &usize| !table.is_reserved(*piece) && self.solving.is_none();
        let held: Vec<_> = pieces.iter().copied().filter(is_free).collect();
        if self.hands.of(player).held != held {
            self.hands.note_move(player);
            self.hands.of(player).held.clone_from(&held);
            self.channel.say(None, &ToGuest::Holds(player, held));
        }
    }

    pub(super) fn point(&mut self, player: PlayerId, pointer: Option<Pointer>) {
        let before = std::mem::replace(&mut self.hands.of(player).pointer, pointer);
        if before != pointer && !self.pointed.contains(&player) {
            self.pointed.push(player);
        }
    }

    /// These three say whether the table has changed.
    fn make(
        &mut self,
        player: PlayerId,
        wanted: Move,
        seen: Edition,
        game: &mut Game<Jigsaw>,
    ) -> bool {
        game.adjust(|jigsaw| jigsaw.reserve(self.hands.held_but_by(player)));
        let table = game.state().table();
        let is_taken =
            |piece| table.is_reserved(piece) || self.edits.is_news_to(player, piece, seen);
        wanted.is_possible_on(table)
            && !wanted.sorts_whole(table)
            && !wanted.pieces().into_iter().any(is_taken)
            && self.change(player, game, |table| wanted.make_on(table))
    }

    pub(super) fn undo(&mut self, player: PlayerId, game: &mut Game<Jigsaw>) -> bool {
        game.adjust(|jigsaw| jigsaw.reserve(self.hands.held_but_by(player)));
        let way_back = self.edits.way_back(player, game.state().table());
        let is_done = way_back
            .is_some_and(|mut it| self.change(player, game, |table| table.exchange(&mut it)));
        self.edits.forget_move_of(player);
        is_done
    }

    fn change(
        &mut self,
        player: PlayerId,
        game: &mut Game<Jigsaw>,
        edit: impl FnOnce(&mut Table),
    ) -> bool {
        if self.solving.is_some() || game.is_won() {
            return false;
        }
        game.follow(|jigsaw| {
            jigsaw.reserve(self.hands.held_but_by(player));
            jigsaw.follow(edit);
        });
        game.tell_of_win(false);
        self.publish(game.state().table(), Some(player), game)
    }
}

/// How many pieces a move may lay out.
fn reach(wanted: &Move, count: usize) -> usize {
    match wanted {
        Move::EmptyTray { .. } | Move::RemoveTray { .. } => count / 4,
        _ => wanted.pieces().len(),
    }
}
