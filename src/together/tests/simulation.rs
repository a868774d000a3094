//! Eight players at random, with delays, grabs at the same time, lost connections and kills.

use kurbo::{Point, Vec2};
use rayon::prelude::*;
use slidesaw_rules::SeededRandom;
use slidesaw_rules::jigsaw::table::Table;

use crate::game::jigsaw::Move;
use crate::together::Pointer;
use crate::together::rehearsal::{Network, joining, resumed, saved};

const PLAYERS: usize = 8;

fn any_move(table: &Table, held: &[usize], dice: &mut SeededRandom) -> Move {
    let count = table.cut().count();
    let pieces: Vec<_> = if held.is_empty() {
        (0..=dice.below(3)).map(|_| dice.below(count)).collect()
    } else {
        held.into()
    };
    let at = Point::new(dice.around(8.0), dice.around(8.0));
    let onto = table.trays().get(dice.below(3)).map(|tray| tray.id);
    match (dice.below(16), onto) {
        (0, _) => Move::Turn { pieces, is_clockwise: dice.chance(0.5), snap: 0.2 },
        (1, _) => Move::BringTogether { pieces, at, onto },
        (2, _) => Move::AddTray { name: "Sky".into(), pieces },
        (3, Some(tray)) => Move::Stow { pieces, tray },
        (4, Some(tray)) => Move::RemoveTray { tray, at },
        (5, Some(tray)) => Move::EmptyTray { tray, at },
        (6, _) => Move::Sort { patches: vec![pieces], at, onto },
        (7, _) if dice.chance(0.3) => Move::EdgesFirst { name: "Inside".into() },
        (7, _) => Move::Gather { pieces },
        (8..=11, _) => Move::Shift { pieces, by: Vec2::new(at.x, at.y) / 3.0, snap: 0.3, onto },
        _ => any_join(table, pieces[0], dice),
    }
}

fn any_join(table: &Table, piece: usize, dice: &mut SeededRandom) -> Move {
    let neighbours: Vec<_> = table.cut().neighbours(piece).collect();
    joining(table, piece, neighbours[dice.below(neighbours.len())])
}

/// Each guest's frames take their own time, and keep their order.
fn let_time_pass(network: &mut Network, dice: &mut SeededRandom) {
    network.now += 0.03;
    for player in 1..=network.guests.len() {
        network.step(player, dice.chance(0.6), dice.chance(0.8));
    }
}

/// All reach for the same few pieces.
fn grab(network: &mut Network, player: usize, dice: &mut SeededRandom) {
    let at = Point::new(dice.around(5.0), dice.around(5.0));
    network.hand(player).pointer = Some(Pointer::new(at, None, Some(at.to_vec2())));
    let among = if dice.chance(0.5) { 3 } else { 24 };
    network.hold(player, &[dice.below(among)]);
}

#[test]
fn all_tables_end_alike_in_a_thousand_runs() {
    let joins = (0..1000).into_par_iter().map(|seed| {
        let mut dice = SeededRandom::new(seed);
        let mut network = Network::new(PLAYERS - 2, seed % 4 == 0, seed);
        network.add_guest();
        for _ in 0..120 {
            let player = dice.below(PLAYERS);
            match dice.below(40) {
                0 if player > 0 => network.cut_off(player),
                0 if dice.chance(0.5) => network.open(),
                1..=4 => network.act(player, |game| game.undo()),
                5..=18 => grab(&mut network, player, &mut dice),
                _ => {
                    let held = std::mem::take(&mut network.hand(player).held);
                    network.act(player, |game| {
                        _ = game.play(any_move(game.state().table(), &held, &mut dice))
                    });
                }
            }
            let_time_pass(&mut network, &mut dice);
        }
        network.assert_alike(format_args!("seed {seed}"));
        let state = network.game.state();
        assert_eq!(
            state.party.players.iter().map(|it| it.joins).sum::<usize>(),
            state.joins(),
            "seed {seed}"
        );
        state.joins()
    });
    assert!(joins.sum::<usize>() > 5000, "the players hardly played");
}

#[test]
fn no_join_that_anyone_saved_is_lost_to_a_kill() {
    let joins = (0..300).into_par_iter().map(|seed| {
        let mut dice = SeededRandom::new(seed);
        let mut network = Network::new(3, false, seed);
        let mut saves: Vec<_> = (0..4).map(|player| saved(network.game(player).unwrap())).collect();
        for _ in 0..60 {
            let player = dice.below(4);
            match dice.below(12) {
                0 if player == 0 => network.restart_host(&saves[0]),
                0 => network.restart_guest(player, &saves[player]),
                1 => network.open(),
                2..=5 => saves[player] = saved(network.game(player).unwrap()),
                _ => {
                    // Each has a row of their own, so no join is refused.
                    let piece = 6 * player + dice.below(5);
                    network.join(player, piece + 1, piece);
                }
            }
            let_time_pass(&mut network, &mut dice);
        }
        network.assert_alike(format_args!("seed {seed}"));
        for save in &saves {
            let lost = resumed(save).state().table().joins_lacking_on(network.game.state().table());
            assert_eq!(lost, Vec::<[usize; 2]>::new(), "seed {seed}");
        }
        network.game.state().joins()
    });
    assert!(joins.sum::<usize>() > 2000, "the players hardly played");
}
