//! A host and its guests, joined by a relay whose delays and failures a test or the fuzzer decides.

// The fuzzer needs only a part of it.
#![cfg_attr(not(test), allow(dead_code))]

use std::collections::VecDeque;

use kurbo::Vec2;
use slidesaw_relay::{ConnectionId, FromRelay, Refusal, ToRelay};
use slidesaw_rules::jigsaw::cut::{Recipe, Style};
use slidesaw_rules::jigsaw::table::Table;

use crate::game::jigsaw::{Jigsaw, Move};
use crate::game::{Game, Snapshot};
use crate::sent::Art;
use crate::together::{Guest, GuestState, Hand, Host, RelayAddress};

pub(super) const PHOTO: [u8; 3] = [0xff, 0xd8, 0xff];

/// Player 0 is the host, and player `n` is `guests[n - 1]`.
pub(super) struct Network {
    pub host: Host,
    pub game: Game<Jigsaw>,
    pub hand: Hand,
    pub guests: Vec<Client>,
    pub now: f64,
    /// All that has passed the relay.
    pub overheard: Vec<u8>,
    seats: u64,
}

pub(super) struct Client {
    pub guest: Guest,
    pub game: Option<Game<Jigsaw>>,
    pub hand: Hand,
    photo: Vec<u8>,
    pub seat: Option<ConnectionId>,
    /// The frames on their way to the host, and from it.
    pub up: VecDeque<Vec<u8>>,
    pub down: VecDeque<Vec<u8>>,
}

pub(super) fn relay() -> RelayAddress {
    RelayAddress::parse("relay.example").unwrap()
}

/// As a kill leaves it.
pub(super) fn saved(game: &Game<Jigsaw>) -> String {
    serde_json::to_string(game.saved()).unwrap()
}

pub(super) fn resumed(saved: &str) -> Game<Jigsaw> {
    Game::resume(serde_json::from_str::<Snapshot<Jigsaw>>(saved).unwrap())
}

/// Takes the group of `piece` to where it fits `to`.
pub(super) fn joining(table: &Table, piece: usize, to: usize) -> Move {
    let (own, other) = (table.group(piece), table.group(to));
    Move::Shift {
        pieces: vec![piece],
        by: other.pose.shift - own.pose.shift,
        snap: 0.1,
        onto: other.tray,
    }
}

pub(super) fn nudging(piece: usize, right: f64) -> Move {
    Move::Shift { pieces: vec![piece], by: Vec2::new(right, 0.0), snap: 0.0, onto: None }
}

impl Network {
    /// With all the guests seated, at a jigsaw that is six pieces wide.
    pub(super) fn new(guests: usize, rotation: bool, seed: u64) -> Self {
        let cut = Recipe::exactly(6, 4, 1.5, Style::Grid, seed).cut().unwrap();
        let mut game = Game::new(Jigsaw::new(cut, rotation, 24));
        let host = Host::new(&mut game, relay(), "Hosting Hannah");
        let (hand, overheard) = Default::default();
        let mut network =
            Self { host, game, hand, guests: Vec::new(), now: 0.0, overheard, seats: 0 };
        network.open();
        (0..guests).for_each(|_| network.add_guest());
        network.settle();
        network
    }

    pub(super) fn add_guest(&mut self) {
        let number = self.guests.len() as u8 + 1;
        let guest =
            Guest::new(self.host.invitation().clone(), &format!("Guest {number}"), [number; 16]);
        let (game, hand, photo, seat, up, down) = Default::default();
        self.guests.push(Client { guest, game, hand, photo, seat, up, down });
    }

    /// Gives the host its connection, after a loss of any earlier one.
    pub(super) fn open(&mut self) {
        (1..=self.guests.len()).for_each(|player| self.cut_off(player));
        self.host.lose_connection();
        self.host.set_picture(Art::Photo, PHOTO.into());
        self.run_host(&[FromRelay::Admitted.to_bytes()]);
    }

    pub(super) fn restart_host(&mut self, save: &str) {
        (self.game, self.hand) = (resumed(save), Hand::default());
        self.host = Host::new(&mut self.game, relay(), "Hosting Hannah");
        self.open();
    }

    pub(super) fn restart_guest(&mut self, player: usize, save: &str) {
        self.cut_off(player);
        let client = &mut self.guests[player - 1];
        (client.game, client.hand) = (Some(resumed(save)), Hand::default());
        client.guest = Guest::new(self.host.invitation().clone(), "Back again", [player as u8; 16]);
        self.run_guest(player, &[]);
    }

    /// What was on its way is lost.
    pub(super) fn cut_off(&mut self, player: usize) {
        let client = &mut self.guests[player - 1];
        (client.up, client.down) = Default::default();
        client.guest.lose_connection();
        let seat = client.seat.take();
        self.run_guest(player, &[]);
        if let Some(seat) = seat {
            self.run_host(&[FromRelay::Left(seat).to_bytes()]);
        }
    }

    pub(super) fn game(&mut self, player: usize) -> Option<&mut Game<Jigsaw>> {
        if player == 0 { Some(&mut self.game) } else { self.guests[player - 1].game.as_mut() }
    }

    pub(super) fn table(&mut self, player: usize) -> &Table {
        self.game(player).unwrap().state().table()
    }

    pub(super) fn hand(&mut self, player: usize) -> &mut Hand {
        if player == 0 { &mut self.hand } else { &mut self.guests[player - 1].hand }
    }

    /// Lets a player do something, which is then on its way.
    pub(super) fn act(&mut self, player: usize, act: impl FnOnce(&mut Game<Jigsaw>)) {
        self.game(player).map(act);
        if player == 0 { self.run_host(&[]) } else { self.run_guest(player, &[]) }
    }

    pub(super) fn hold(&mut self, player: usize, pieces: &[usize]) {
        self.hand(player).held = pieces.into();
        self.act(player, |_| ());
    }

    pub(super) fn play(&mut self, player: usize, wanted: Move) {
        self.act(player, |game| _ = game.play(wanted));
    }

    pub(super) fn join(&mut self, player: usize, piece: usize, to: usize) {
        let wanted = joining(self.table(player), piece, to);
        self.play(player, wanted);
    }

    /// Delivers a guest's next frame each way, or connects it. Says whether there was anything to do.
    pub(super) fn step(&mut self, player: usize, up: bool, down: bool) -> bool {
        let client = &mut self.guests[player - 1];
        if client.seat.is_none() && client.guest.ending().is_none() {
            if client.guest.invitation() != self.host.invitation() {
                client.guest.update(&[FromRelay::Refused(Refusal::NoTable).to_bytes()], None);
                return false;
            }
            self.seats += 1;
            client.seat = Some(ConnectionId(self.seats));
            client.down.push_back(FromRelay::Admitted.to_bytes());
        }
        let frames = [(up, &mut client.up), (down, &mut client.down)];
        let [up, down] =
            frames.map(|(is_due, frames)| is_due.then(|| frames.pop_front()).flatten());
        let has_any = up.is_some() || down.is_some();
        if let Some(frame) = up {
            self.run_host(&[frame]);
        }
        if let Some(frame) = down {
            self.run_guest(player, &[frame]);
        }
        has_any
    }

    /// Until nothing is on its way.
    pub(super) fn settle(&mut self) {
        for _ in 0..10_000 {
            self.now += 0.06;
            (0..=self.guests.len()).for_each(|player| self.act(player, |_| ()));
            let steps: Vec<_> =
                (1..=self.guests.len()).map(|it| self.step(it, true, true)).collect();
            if !steps.contains(&true) {
                return;
            }
        }
        panic!("the table never came to rest");
    }

    /// All tables are then the host's, and sound.
    pub(super) fn assert_alike(&mut self, note: impl std::fmt::Display) {
        self.settle();
        let table = self.game.state().table();
        assert_eq!(table.flaw(), None, "{note}");
        for Client { guest, game, photo, .. } in &self.guests {
            assert_eq!(photo, &PHOTO, "{note}");
            assert_eq!(guest.state(), GuestState::Seated, "{note}");
            let copy = game.as_ref().unwrap().state();
            assert!(
                copy.table().spots() == table.spots() && copy.table().trays() == table.trays(),
                "{note}"
            );
            let joins =
                |it: &Jigsaw| it.party.players.iter().map(|it| it.joins).collect::<Vec<_>>();
            assert_eq!(joins(copy), joins(self.game.state()), "{note}");
        }
    }

    pub(super) fn run_host(&mut self, frames: &[Vec<u8>]) {
        self.host.update(frames, &mut self.game, self.now);
        self.host.show_hand(&self.hand, self.now);
        let frames = self.host.take_frames();
        self.pass_down(frames);
    }

    pub(super) fn pass_down(&mut self, frames: Vec<Vec<u8>>) {
        for frame in frames {
            self.overheard.extend(&frame);
            match ToRelay::read(&frame).unwrap() {
                ToRelay::Message(to, message) => {
                    let meant =
                        |it: &&mut Client| it.seat.is_some() && (to.is_none() || to == it.seat);
                    for client in self.guests.iter_mut().filter(meant) {
                        client.down.push_back(FromRelay::Message(None, message).to_bytes());
                    }
                }
                ToRelay::Dismiss(seat) => {
                    if let Some(index) = self.guests.iter().position(|it| it.seat == Some(seat)) {
                        self.hang_up(index + 1);
                    }
                }
                ToRelay::Proof(_) => {}
            }
        }
    }

    /// After what is on its way to the guest.
    pub(super) fn hang_up(&mut self, player: usize) {
        let frames = Vec::from(std::mem::take(&mut self.guests[player - 1].down));
        self.run_guest(player, &frames);
        self.guests[player - 1].seat = None;
        self.cut_off(player);
    }

    fn run_guest(&mut self, player: usize, frames: &[Vec<u8>]) {
        let Client { guest, game, hand, seat, up, photo: own_photo, .. } =
            &mut self.guests[player - 1];
        guest.update(frames, game.as_mut());
        if let (None, Some((puzzle, Some(photo)))) = (&game, guest.puzzle()) {
            *own_photo = photo.into();
            *game = Some(Game::new(puzzle.outline.deal(puzzle.outline.cut.cut().unwrap())));
            guest.update(&[], game.as_mut());
        }
        guest.show_hand(hand, self.now);
        for frame in guest.take_frames() {
            self.overheard.extend(&frame);
            let Some(ToRelay::Message(_, message)) = ToRelay::read(&frame) else { panic!() };
            up.push_back(FromRelay::Message(*seat, message).to_bytes());
        }
    }
}

/// Whatever one side says, as messages or as a bare frame, every table stays sound.
#[cfg(feature = "fuzzing")]
pub(crate) fn mislead(bytes: &[u8]) {
    let mut network = Network::new(2, true, 1);
    if let Ok(messages) = rmp_serde::from_slice::<Vec<super::messages::ToHost>>(bytes) {
        for message in &messages {
            network.guests[0].guest.forge(message);
            network.settle();
        }
    } else if let Ok(messages) = rmp_serde::from_slice::<Vec<super::messages::ToGuest>>(bytes) {
        // This one has been answered, but has not yet been told of the puzzle.
        network.add_guest();
        (0..3).for_each(|_| _ = network.step(3, true, true));
        for (message, player) in messages.iter().flat_map(|it| [(it, 1), (it, 3)]) {
            network.host.forge(network.guests[player - 1].seat, message);
            network.run_host(&[]);
            while network.guests[player - 1].seat.is_some() && network.step(player, false, true) {}
        }
    } else {
        ToRelay::read(bytes);
        network.run_host(&[bytes.into()]);
        network.run_guest(1, &[bytes.into()]);
    }
    for player in 0..=network.guests.len() {
        assert_eq!(network.game(player).and_then(|game| game.state().table().flaw()), None);
    }
}
