//! A relay that does more with the sealed messages than pass them on.

use slidesaw_relay::{ConnectionId, FromRelay, ToRelay};

use crate::together::channel::Channel;
use crate::together::rehearsal::{Network, nudging, relay};
use crate::together::{Ending, Invitation};

fn from_seat(seat: Option<ConnectionId>, frame: &[u8]) -> Vec<u8> {
    let Some(FromRelay::Message(_, part)) = FromRelay::read(frame) else { panic!() };
    FromRelay::Message(seat, part).to_bytes()
}

#[test]
fn a_guests_message_is_taken_once_and_only_from_that_guest() {
    let mut network = Network::new(2, false, 1);
    network.join(1, 1, 0);
    network.settle();
    network.act(1, |game| game.undo());
    let undo = network.guests[0].up[0].clone();
    network.settle();
    [1, 2].into_iter().for_each(|player| network.join(player, 6 * player + 1, 6 * player));
    network.settle();
    for player in [1, 2] {
        network.run_host(&[from_seat(network.guests[player - 1].seat, &undo)]);
        assert_eq!((network.guests[player - 1].seat, network.game.state().joins()), (None, 2));
    }
    network.assert_alike("");
}

#[test]
fn a_whole_visit_played_again_seats_nobody() {
    let mut network = Network::new(0, false, 1);
    network.add_guest();
    let mut visit = Vec::new();
    while network.step(1, false, true) {
        visit.extend(network.guests[0].up.clone());
        while network.step(1, true, false) {}
    }
    assert!(network.host.is_here(1));
    network.cut_off(1);
    network.run_host(&visit);
    assert!(!network.host.is_here(1));
}

#[test]
fn the_hosts_messages_are_taken_only_in_their_order() {
    let tricks: [fn(&mut Vec<Vec<u8>>); 3] =
        [|it| it.swap(0, 1), |it| it[1] = it[0].clone(), |it| drop(it.remove(0))];
    for trick in tricks {
        let mut network = Network::new(1, false, 1);
        [8, 9].into_iter().for_each(|piece| network.play(0, nudging(piece, 0.5)));
        let mut frames = Vec::from(std::mem::take(&mut network.guests[0].down));
        trick(&mut frames);
        network.guests[0].down = frames.into();
        while network.step(1, false, true) {}
        assert_eq!(network.guests[0].guest.ending(), Some(Ending::Garbled));
    }
}

#[test]
fn what_is_said_to_one_guest_does_not_open_for_another() {
    let mut network = Network::new(2, false, 1);
    let farewell = network.host.change_link(Some(2));
    network.pass_down(farewell);
    network.guests[0].down = network.guests[1].down.clone();
    network.step(1, false, true);
    assert_eq!(network.guests[0].guest.ending(), Some(Ending::Garbled));
}

#[test]
fn a_greeting_under_another_key_is_sent_away() {
    let mut network = Network::new(0, false, 1);
    let mut stranger = Channel::new(&Invitation::of_host(relay(), &[9; 16]), None);
    stranger.hear::<()>(&FromRelay::Admitted.to_bytes());
    let greeting = stranger.take_frames().remove(0);
    let Some(ToRelay::Message(_, part)) = ToRelay::read(&greeting) else { panic!() };
    let frame = FromRelay::Message(Some(ConnectionId(7)), part).to_bytes();
    network.host.update(&[frame], &mut network.game, 0.0);
    assert_eq!(network.host.take_frames(), [ToRelay::Dismiss(ConnectionId(7)).to_bytes()]);
}
