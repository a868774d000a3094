//! The host's side: its game decides, and all that happens in it is told to the guests.

mod requests;

use slidesaw_relay::{ConnectionId, Refusal};
use slidesaw_rules::jigsaw::group::Change;
use slidesaw_rules::jigsaw::table::Table;

use super::channel::{Channel, Heard};
use super::edits::Edits;
use super::hands::{Hands, Pace};
use super::invitation::hosts_pass;
use super::messages::{Puzzle, ToGuest, Update};
use super::roster::{Roster, short_name};
use super::{Ending, Hand, Invitation, News, PlayerId, RelayAddress};
use crate::game::jigsaw::{Jigsaw, Membership, Party, Player};
use crate::game::{Company, Game, Purpose, Wish};
use crate::sent::Art;

const HOST: PlayerId = 0;
/// Auto Solve's progress is told once in so many seconds.
const SOLVING_SECONDS: f64 = 0.25;

pub(crate) struct Host {
    invitation: Invitation,
    channel: Channel,
    /// The game gets a copy to save.
    party: Party,
    roster: Roster,
    edits: Edits,
    hands: Hands,
    /// Whose pointers the guests have yet to hear of.
    pointed: Vec<PlayerId>,
    pace: Pace,
    /// With the photo's JPEG. `None` until that is made.
    picture: Option<(Art, Vec<u8>)>,
    /// When Auto Solve's progress is next told, while it plays.
    solving: Option<f64>,
    /// Whether the computer's moves are the last.
    is_by_computer: bool,
    has_roster_changed: bool,
    news: Vec<News>,
    ending: Option<Ending>,
}

impl Host {
    /// Opens the table under the link that it had, if this machine has hosted it before.
    pub(crate) fn new(game: &mut Game<Jigsaw>, relay: RelayAddress, name: &str) -> Self {
        let mut party = game.state().party.clone();
        let own = party.part.take().filter(|part| part.is_host && !party.players.is_empty());
        if own.is_none() {
            // A guest who takes over goes first, and the earlier players keep their joins.
            let earlier = party.players.iter().position(|it| it.secret.is_some());
            let first = earlier.map(|own| party.players.remove(own));
            let joins = first.map_or(0, |it| it.joins);
            party.players.insert(HOST, Player { name: String::new(), joins, secret: None });
        }
        let of_guests: usize =
            party.players[1..].iter().fold(0, |sum, it| sum.saturating_add(it.joins));
        party.players[HOST].joins = game.state().joins().saturating_sub(of_guests);
        party.players[HOST].name = short_name(name);
        let (invitation, channel) =
            invite(&mut party, relay, own.map_or_else(rand::random, |it| it.secret));
        let mut host = Self {
            invitation,
            channel,
            party,
            roster: Roster::default(),
            edits: Edits::new(game.state().table().clone()),
            hands: Hands::default(),
            pointed: Vec::new(),
            pace: Pace::default(),
            picture: None,
            solving: None,
            is_by_computer: false,
            has_roster_changed: false,
            news: Vec::new(),
            ending: None,
        };
        host.settle(game);
        host
    }

    pub(crate) fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// Whether a relay has the table.
    pub(crate) fn is_open(&self) -> bool {
        self.channel.is_admitted()
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub(crate) fn is_here(&self, player: PlayerId) -> bool {
        self.roster.is_here(player)
    }

    pub(crate) fn others(&self) -> impl Iterator<Item = (PlayerId, &Hand)> {
        self.hands.but(HOST)
    }

    #[cfg(feature = "fuzzing")]
    pub(super) fn forge(&mut self, to: Option<ConnectionId>, message: &ToGuest) {
        self.channel.say(to, message);
    }

    pub(crate) fn take_frames(&mut self) -> Vec<Vec<u8>> {
        self.channel.take_frames()
    }

    pub(crate) fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// When [`Self::update`] and [`Self::show_hand`] are next needed.
    pub(crate) fn due(&self) -> Option<f64> {
        self.pace.due()
    }

    /// No guest is let in before this.
    pub(crate) fn set_picture(&mut self, art: Art, photo: Vec<u8>) {
        self.picture = Some((art, photo));
    }

    pub(crate) fn rename(&mut self, name: &str) {
        self.name(HOST, name);
    }

    /// The guests hear of the new link, but for one who is `removed`. The connection is over once
    /// the returned frames are sent.
    pub(crate) fn change_link(&mut self, removed: Option<PlayerId>) -> Vec<Vec<u8>> {
        let (invitation, channel) =
            invite(&mut self.party, self.invitation.relay.clone(), rand::random());
        for (seat, player) in self.roster.seated() {
            let moved = || ToGuest::Moved(invitation.to_string());
            self.channel
                .say(Some(seat), &if Some(player) == removed { ToGuest::Removed } else { moved() });
        }
        if let Some(player) = removed.and_then(|player| self.party.players.get_mut(player)) {
            player.secret = None;
        }
        let farewell = self.channel.take_frames();
        (self.invitation, self.channel) = (invitation, channel);
        self.lose_connection();
        farewell
    }

    pub(crate) fn lose_connection(&mut self) {
        self.channel.reset();
        self.roster = Roster::default();
        let own = std::mem::take(self.hands.of(HOST));
        self.hands = Hands::default();
        *self.hands.of(HOST) = own;
    }

    /// Tells the guests what the host has done, and then takes in the `frames` from the relay.
    pub(crate) fn update(&mut self, frames: &[Vec<u8>], game: &mut Game<Jigsaw>, now: f64) {
        self.tell_own_moves(game, now);
        for frame in frames {
            match self.channel.hear(frame) {
                Some(Heard::Message(Some(seat), message)) => {
                    self.answer(seat, message, game, now).unwrap_or_else(|| self.dismiss(seat))
                }
                Some(Heard::Garbled(Some(seat))) => self.dismiss(seat),
                Some(Heard::Left(seat)) => self.see_off(seat),
                Some(Heard::Refused(Refusal::Replaced)) => self.ending = Some(Ending::Replaced),
                Some(Heard::OtherVersion) => self.ending = Some(Ending::OtherVersion),
                _ => {}
            }
        }
        if let Some((art, photo)) = &self.picture {
            for (seat, guest) in self.roster.connections().filter(|(_, it)| !it.has_puzzle) {
                let outline = game.state().outline();
                let puzzle = Puzzle { outline, art: art.clone(), photo_bytes: photo.len() };
                self.channel.say(Some(seat), &ToGuest::Puzzle(puzzle));
                guest.has_puzzle = true;
            }
        }
        self.settle(game);
    }

    /// Tells the guests of the host's own hand, and of all pointers that have moved.
    pub(crate) fn show_hand(&mut self, hand: &Hand, now: f64) {
        self.hold(HOST, &hand.held);
        self.point(HOST, hand.pointer);
        if self.roster.seated().next().is_none() {
            self.pointed.clear();
        }
        if self.pace.take_turn(!self.pointed.is_empty(), now) {
            let pointers = self.pointed.drain(..).map(|it| (it, self.hands.of(it).pointer));
            self.channel.say(None, &ToGuest::Pointers(pointers.collect()));
        }
    }

    fn tell_own_moves(&mut self, game: &mut Game<Jigsaw>, now: f64) {
        let was_solving = self.solving.is_some();
        self.solving = game.is_auto_solving().then(|| self.solving.unwrap_or(now));
        if self.solving.is_some() != was_solving {
            self.channel.say(None, &ToGuest::Solving(!was_solving));
            self.roster
                .seated()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|(_, it)| self.hold(it, &[]));
        }
        match (game.playback(), self.solving) {
            (Some((Purpose::AutoSolve, playback)), Some(due)) if now >= due => {
                let mut shown = game.state().table().clone();
                playback.script().make_on(&mut shown);
                self.solving = Some(now + SOLVING_SECONDS);
                self.publish(&shown, None, game);
            }
            (_, Some(_)) => {}
            (_, None) => {
                // Its moves are nobody's, and nor is taking them back.
                let table = game.state().table();
                let is_taken_back =
                    self.is_by_computer && table.groups().len() > self.edits.table.groups().len();
                self.publish(table, (!was_solving && !is_taken_back).then_some(HOST), game);
            }
        }
        for wish in game.take_wishes() {
            if matches!(wish, Wish::Undo) && !self.undo(HOST, game) {
                self.news.push(News::BuiltOn);
            }
        }
    }

    /// Says whether the table has changed.
    fn publish(&mut self, table: &Table, by: Option<PlayerId>, game: &Game<Jigsaw>) -> bool {
        let joins = self.edits.table.groups().len() as isize - table.groups().len() as isize;
        if joins < 0 {
            self.party.parted.extend(self.edits.table.joins_lacking_on(table));
        }
        let Some(change) = self.edits.note(table, by) else { return false };
        self.party.parted.retain(|&[one, two]| !are_joined(table, one, two));
        self.is_by_computer = by.is_none();
        let tally = by.map(|player| {
            let tally = &mut self.party.players[player].joins;
            *tally = tally.saturating_add_signed(joins);
            self.hands.note_move(player);
            (player, *tally)
        });
        self.channel.say(None, &ToGuest::Change(tally, self.update_with(change, game)));
        true
    }

    fn update_with(&self, change: Change, game: &Game<Jigsaw>) -> Update {
        let edition = self.edits.edition;
        Update { change, edition, milliseconds: game.milliseconds(), help: game.help() }
    }

    fn dismiss(&mut self, seat: ConnectionId) {
        self.see_off(seat);
        self.channel.dismiss(seat);
    }

    fn see_off(&mut self, seat: ConnectionId) {
        if let Some(player) = self.roster.remove(seat) {
            self.hold(player, &[]);
            self.point(player, None);
            self.has_roster_changed = true;
        }
    }

    /// Leaves the game as the host's own hand is to find it.
    fn settle(&mut self, game: &mut Game<Jigsaw>) {
        if std::mem::take(&mut self.has_roster_changed) {
            self.channel.say(None, &ToGuest::Players(self.roster.list(&self.party.players)));
        }
        if game.state().party != self.party {
            game.note(|jigsaw| jigsaw.party = self.party.clone());
        }
        game.adjust(|jigsaw| jigsaw.reserve(self.hands.held_but_by(HOST)));
        game.set_company(Some(Company {
            has_others: self.roster.seated().next().is_some(),
            can_undo: self.edits.has_move_of(HOST),
            ..Company::default()
        }));
    }
}

/// A stored pair may be damaged, and then counts as joined.
fn are_joined(table: &Table, one: usize, two: usize) -> bool {
    one.max(two) >= table.cut().count() || table.are_joined(one, two)
}

fn invite(party: &mut Party, relay: RelayAddress, secret: [u8; 16]) -> (Invitation, Channel) {
    let invitation = Invitation::of_host(relay, &secret);
    let (link, table) = (invitation.to_string(), invitation.short_name());
    party.part = Some(Membership { is_host: true, secret, link, table });
    let channel = Channel::new(&invitation, Some(hosts_pass(&secret)));
    (invitation, channel)
}
