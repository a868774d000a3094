//! The rules of a shared table.

mod hostile_relay;
mod simulation;

use kurbo::{Point, Vec2};
use slidesaw_relay::ConnectionId;
use slidesaw_solver::Solver;

use super::messages::{ToHost, VERSION};
use super::rehearsal::{Network, nudging, saved};
use super::{Ending, GuestState, Host, News, Pointer};
use crate::game::jigsaw::Move;
use crate::game::{Control, Event, Help, ListedRecord};
use crate::jobs::Request;

fn tallies(network: &Network) -> Vec<usize> {
    network.game.state().party.players.iter().map(|player| player.joins).collect()
}

/// Sends as the guest does, with whatever a test makes up.
fn forge(network: &mut Network, player: usize, message: &ToHost) {
    network.guests[player - 1].guest.forge(message);
    network.act(player, |_| ());
    while !network.guests[player - 1].up.is_empty() {
        network.step(player, true, false);
    }
}

#[test]
fn a_move_shows_at_once_and_then_everywhere() {
    let mut network = Network::new(2, false, 1);
    network.join(1, 1, 0);
    assert!(network.table(1).are_joined(0, 1) && !network.table(0).are_joined(0, 1));
    network.assert_alike("");
    assert_eq!(tallies(&network), [0, 1, 0]);
}

#[test]
fn a_held_group_is_its_holders_until_they_drop_it_or_leave() {
    let mut network = Network::new(2, false, 1);
    let place = network.table(0).place_of(0);
    network.hold(1, &[0]);
    network.hold(2, &[0]);
    network.play(2, nudging(0, 1.0));
    network.settle();
    assert!(network.table(2).is_reserved(0) && !network.table(1).is_reserved(0));
    network.join(0, 1, 0);
    network.play(0, Move::EdgesFirst { name: "Inside".into() });
    network.assert_alike("");
    assert!(network.table(0).place_of(0) == place && !network.table(0).are_joined(0, 1));
    network.hold(2, &[]);
    network.cut_off(1);
    network.play(0, nudging(0, 1.0));
    assert_ne!(network.table(0).place_of(0), place);
}

#[test]
fn of_two_moves_of_one_piece_only_the_first_is_made() {
    let mut network = Network::new(2, false, 1);
    let place = network.table(0).place_of(8);
    network.play(1, nudging(8, 0.5));
    network.play(2, nudging(8, -0.25));
    network.assert_alike("");
    assert!((network.table(0).place_of(8) - place - Vec2::new(0.5, 0.0)).length() < 1e-4);
}

#[test]
fn undo_takes_back_only_ones_own_last_move_and_only_if_nobody_has_built_on_it() {
    let mut network = Network::new(2, false, 1);
    for (player, piece) in [(1, 1), (1, 13), (2, 19), (0, 5)] {
        network.join(player, piece, piece - 1);
        network.settle();
    }
    assert!(!network.game.can_redo());
    network.act(1, |game| game.undo());
    network.settle();
    assert!(!network.game(1).unwrap().can_undo());
    let joined =
        |network: &mut Network| [1, 13, 19, 5].map(|it| network.table(0).are_joined(it, it - 1));
    assert_eq!(joined(&mut network), [true, false, true, true]);

    network.join(1, 20, 19);
    network.join(1, 3, 4);
    network.settle();
    network.guests[1].guest.take_news();
    network.host.take_news();
    [2, 0].into_iter().for_each(|player| network.act(player, |game| game.undo()));
    network.assert_alike("");
    assert_eq!(joined(&mut network), [true, false, true, true]);
    assert_eq!(
        [network.guests[1].guest.take_news(), network.host.take_news()],
        [[News::BuiltOn], [News::BuiltOn]]
    );
    assert_eq!(tallies(&network), [1, 3, 1]);
}

#[test]
fn a_join_that_was_undone_does_not_come_back_with_a_guest_who_was_away() {
    let mut network = Network::new(1, false, 1);
    network.join(0, 1, 0);
    network.settle();
    network.cut_off(1);
    network.act(0, |game| game.undo());
    network.restart_host(&saved(&network.game));
    network.assert_alike("");
    assert_eq!(network.game.state().joins(), 0);
}

#[test]
fn a_join_that_the_host_lost_waits_for_its_pieces_to_be_put_down() {
    let mut network = Network::new(1, false, 1);
    let save = saved(&network.game);
    network.join(1, 1, 0);
    network.settle();
    network.restart_host(&save);
    network.hold(0, &[0]);
    network.settle();
    assert!(!network.table(0).are_joined(0, 1));
    network.hold(0, &[]);
    network.assert_alike("");
    assert_eq!(tallies(&network), [0, 1]);
}

#[test]
fn sorting_the_whole_table_and_auto_solve_are_the_hosts() {
    let mut network = Network::new(1, false, 1);
    let before = network.table(0).spots().to_vec();
    let sort =
        |pieces| Move::Sort { patches: vec![(0..pieces).collect()], at: Point::ZERO, onto: None };
    network.play(1, sort(24));
    network.act(1, |game| game.toggle_auto_solve());
    assert_eq!(network.guests[0].guest.take_news(), [News::HostsOnly, News::HostsOnly]);
    forge(&mut network, 1, &ToHost::Move(sort(24), 0));
    network.assert_alike("");
    assert_eq!(network.table(1).spots(), before);
    network.play(1, sort(5));
    network.assert_alike("");
    assert_ne!(network.table(0).spots(), before);
}

#[test]
fn guests_watch_the_hosts_auto_solve_and_get_the_table_back_if_it_is_undone() {
    let mut network = Network::new(1, false, 1);
    network.join(1, 1, 0);
    network.settle();
    network.act(0, |game| {
        game.toggle_auto_solve();
        for event in game.take_events() {
            if let Event::Search(search) = event {
                game.take_answer(search.answer(&Solver::in_memory()).flatten());
            }
        }
        game.control(Control::Seek { step: 10 });
    });
    network.now += 1.0;
    network.settle();
    let copy = network.game(1).unwrap();
    assert!(copy.state().joins() >= 9 && !copy.takes_moves() && copy.help() == Help::AutoSolve);
    network.act(0, |game| {
        game.control(Control::Seek { step: usize::MAX });
        game.stop();
    });
    network.assert_alike("");
    let events = network.game(1).unwrap().take_events();
    assert!(events.iter().any(|event| matches!(event, Event::Won { by_computer: true, .. })));
    network.act(0, |game| game.undo());
    network.assert_alike("");
    assert_eq!((network.game.state().joins(), tallies(&network)), (1, vec![0, 1]));
}

#[test]
fn the_win_comes_once_to_all_and_is_nobodys_record() {
    let mut network = Network::new(2, false, 1);
    for piece in 1..24 {
        network.join(piece % 3, piece, if piece % 6 == 0 { piece - 6 } else { piece - 1 });
        network.settle();
    }
    assert_eq!(tallies(&network), [7, 8, 8]);
    for player in 0..3 {
        let counts = |event| match event {
            Event::Won { record, .. } => Some(ListedRecord::new(record.into(), false).counts()),
            _ => None,
        };
        let wins: Vec<_> =
            network.game(player).unwrap().take_events().into_iter().filter_map(counts).collect();
        assert_eq!(wins, [false]);
    }
}

#[test]
fn the_link_lasts_until_a_guest_is_removed_and_the_others_are_given_the_next() {
    let mut network = Network::new(2, false, 1);
    let first = network.host.invitation().clone();
    network.restart_host(&saved(&network.game));
    assert_eq!(*network.host.invitation(), first);
    network.settle();
    let farewell = network.host.change_link(Some(2));
    network.pass_down(farewell);
    [1, 2].into_iter().for_each(|player| network.hang_up(player));
    network.open();
    let removed = network.guests.pop().unwrap().guest;
    assert_eq!((removed.ending(), removed.invitation()), (Some(Ending::Removed), &first));
    assert_ne!(network.host.invitation().socket_address(), first.socket_address());
    network.join(0, 1, 0);
    network.assert_alike("");
    assert_eq!(network.game.state().party.players.len(), 3);
}

#[test]
fn a_guest_can_host_its_copy_under_a_link_of_its_own_and_all_keep_their_joins() {
    let mut network = Network::new(2, false, 1);
    for (player, piece) in [(2, 1), (2, 2), (0, 9)] {
        network.join(player, piece, piece - 1);
        network.settle();
    }
    let first = network.host.invitation().clone();
    let copy = network.game(2).unwrap();
    assert_ne!(*Host::new(copy, super::rehearsal::relay(), "Second").invitation(), first);
    let players: Vec<_> =
        copy.state().party.players.iter().map(|it| (&*it.name, it.joins)).collect();
    assert_eq!(players, [("Second", 2), ("Hosting Hannah", 1), ("Guest 1", 0)]);
}

#[test]
fn the_relay_hears_no_name_and_no_key() {
    let network = Network::new(1, false, 1);
    let (heard, link) =
        (String::from_utf8_lossy(&network.overheard), network.host.invitation().to_string());
    assert!(heard.contains("Message"));
    for secret in ["Hannah", "Guest 1", "Seated", link.rsplit('=').next().unwrap()] {
        assert!(!heard.contains(secret), "{secret}");
    }
}

#[test]
fn what_no_slidesaw_sends_changes_nothing_and_troubles_nobody_else() {
    let mut network = Network::new(2, false, 1);
    let before = network.table(0).spots().to_vec();
    let shift = |piece, x, snap| {
        ToHost::Move(
            Move::Shift { pieces: vec![piece], by: Vec2::new(x, 0.0), snap, onto: None },
            0,
        )
    };
    let refused = [
        shift(24, 1.0, 0.0),
        shift(0, f64::NAN, 0.0),
        shift(0, 1.0, 100.0),
        ToHost::Move(Move::BringTogether { pieces: vec![0; 25], at: Point::ZERO, onto: None }, 0),
        ToHost::Move(Move::AddTray { name: "x".repeat(1000), pieces: Vec::new() }, 0),
        ToHost::Move(Move::Sort { patches: vec![Vec::new()], at: Point::ZERO, onto: None }, 0),
        ToHost::Rejoin(vec![[0, 23]]),
    ];
    for message in &refused {
        forge(&mut network, 1, message);
        network.assert_alike(format_args!("{message:?}"));
    }
    let dismissed = [
        ToHost::Hold(vec![24]),
        ToHost::Rejoin(vec![[0, usize::MAX]]),
        ToHost::Point(Some(Pointer::new(Point::new(f64::INFINITY, 0.0), None, None))),
        ToHost::Rename("x".repeat(200_000)),
        ToHost::Knock(VERSION + 1),
    ];
    let other = network.guests[1].seat;
    for message in &dismissed {
        forge(&mut network, 1, message);
        assert_eq!(network.guests[0].seat, None);
        network.assert_alike("");
    }
    assert!(network.table(0).spots() == before && network.guests[1].seat == other);
}

#[test]
fn a_guest_who_floods_is_sent_away() {
    let mut network = Network::new(2, false, 1);
    let sent = (0..1000).take_while(|turn| {
        forge(&mut network, 1, &ToHost::Move(nudging(8, 0.1 - 0.2 * f64::from(turn % 2)), 0));
        network.guests[0].seat.is_some()
    });
    assert!((100..200).contains(&sent.count()));
    assert_eq!(
        (network.guests[1].seat, network.guests[1].guest.state()),
        (Some(ConnectionId(2)), GuestState::Seated)
    );
}
