use proptest::prelude::*;

use super::*;
use crate::game::{Control, Position, Script, tests::answer_searches};
use crate::jigsaw::geometry::point;

type Game = crate::game::Game<Jigsaw>;

const SNAP: f32 = 0.2;

fn starts() -> impl Strategy<Value = Jigsaw> {
    (2_usize..9, 2_usize..7, 0.5_f32..2.0, any::<u64>(), any::<bool>()).prop_map(
        |(columns, rows, stretch, seed, rotation)| {
            let aspect = stretch * columns as f32 / rows as f32;
            Jigsaw::new(Cut::new(columns, rows, aspect, seed).unwrap(), rotation, 12)
        },
    )
}

fn shift(game: &mut Game, piece: usize, by: Point, snap: f32) {
    game.play(Move::Shift { pieces: vec![piece], by, snap });
}

fn turn(game: &mut Game, piece: usize, snap: f32) {
    game.play(Move::Turn { pieces: vec![piece], snap });
}

/// Turns `piece` to match `target` and puts it down `miss` away from fitting.
fn bring(game: &mut Game, piece: usize, target: usize, miss: Point) {
    let pose = |game: &Game, piece| game.state().table().group(piece).pose;
    while pose(game, piece).turns != pose(game, target).turns {
        turn(game, piece, 0.0);
    }
    let by = pose(game, target).shift - pose(game, piece).shift + miss;
    shift(game, piece, by, SNAP);
}

fn move_to_work_area(game: &mut Game, piece: usize) {
    while game.state().table().group(piece).pose.turns != 0 {
        turn(game, piece, 0.0);
    }
    let by = game.state().table().group(piece).pose.shift * -1.0;
    shift(game, piece, by, 0.0);
}

fn overlapping(table: &Table) -> bool {
    let areas: Vec<_> = table.groups().iter().map(|group| group.bounds_on_table()).collect();
    (0..areas.len()).any(|index| areas[..index].iter().any(|other| other.overlaps(areas[index])))
}

proptest! {
    #![proptest_config(crate::seed::property_tests(64))]

    #[test]
    fn pieces_start_apart_and_clear_of_the_work_area(start in starts()) {
        let table = start.table();
        prop_assert!(!overlapping(table));
        prop_assert!(table.groups().iter().all(|group| !group.bounds_on_table().overlaps(table.cut().frame())));
    }

    #[test]
    fn only_neighbours_within_reach_snap(start in starts(), angle in 0.0_f32..4.0) {
        let mut game = Game::new(start);
        let stranger = game.state().table().cut().columns() + 1;
        move_to_work_area(&mut game, 0);
        bring(&mut game, 1, 0, point(1.1 * SNAP, 0.0).rotated(angle));
        prop_assert_eq!(game.state().joins(), 0);
        bring(&mut game, 1, 0, point(0.9 * SNAP, 0.0).rotated(angle));
        prop_assert_eq!(&game.state().table().group(1).pieces, &[0, 1]);
        game.undo();
        game.play(Move::Gather);
        move_to_work_area(&mut game, 0);
        bring(&mut game, stranger, 0, Point::default());
        prop_assert_eq!(game.state().joins(), 0);
    }

    #[test]
    fn following_hints_wins_and_undo_leads_back(start in starts()) {
        let mut game = Game::new(start);
        let start = game.state().table().spots().to_vec();
        move_to_work_area(&mut game, 0);
        bring(&mut game, 1, 0, Point::default());
        let mut last_step = game.saved().clone();
        while let Some([target, piece]) = plan::hint(game.state().table()) {
            last_step = game.saved().clone();
            bring(&mut game, piece, target, point(0.05, -0.05));
            prop_assert!(game.state().joins() > last_step.state().joins());
        }
        prop_assert!(game.is_won());
        let stored = serde_json::to_string(&last_step).unwrap();
        let mut restored = Game::resume(serde_json::from_str(&stored).unwrap());
        while restored.can_undo() {
            restored.undo();
        }
        prop_assert_eq!(restored.state().table().spots(), start);
        while restored.can_redo() {
            restored.redo();
        }
        prop_assert_eq!(restored.state().table().spots(), last_step.state().table().spots());
    }

    #[test]
    fn no_piece_leaves_the_table(start in starts(), angle in 0.0_f32..4.0) {
        let mut game = Game::new(start);
        move_to_work_area(&mut game, 0);
        bring(&mut game, 1, 0, Point::default());
        let by = point(1e4, 0.0).rotated(angle);
        shift(&mut game, 1, by, SNAP);
        turn(&mut game, 0, SNAP);
        let (area, table) = (game.state().table().group(0).bounds_on_table(), game.state().table().bounds().grown(1e-3));
        prop_assert!(table.contains(area.min) && table.contains(area.max));
    }

    #[test]
    fn a_loose_piece_stays_above_a_group_dropped_on_it(start in starts()) {
        let mut game = Game::new(start);
        move_to_work_area(&mut game, 0);
        bring(&mut game, 1, 0, Point::default());
        let at = game.state().table().place_of(3);
        let by = at - game.state().table().place_of(0);
        shift(&mut game, 0, by, 0.0);
        prop_assert_eq!(game.state().table().piece_at(at, |_| true), Some(3));
    }

    #[test]
    fn auto_solve_keeps_what_is_joined_and_ends_upright(start in starts()) {
        let mut game = Game::new(start);
        bring(&mut game, 1, 0, Point::default());
        game.toggle_auto_solve();
        answer_searches(&mut game);
        let step = game.playback().unwrap().1.script().length();
        prop_assert_eq!(step, game.state().table().groups().len());
        game.control(Control::Seek { step });
        game.stop();
        prop_assert!(game.is_won());
        prop_assert_eq!(game.state().table().group(0).pose, Pose::default());
    }
}

#[test]
fn a_stored_loop_of_links_is_refused() {
    let position = Position::new(Jigsaw::new(Cut::new(2, 2, 1.0, 1).unwrap(), false, 4));
    let mut stored = serde_json::to_value(position).unwrap();
    assert!(serde_json::from_value::<Position<Jigsaw>>(stored.clone()).is_ok());
    stored["spots"][0] = serde_json::json!({ "follows": 0 });
    assert!(serde_json::from_value::<Position<Jigsaw>>(stored).is_err());
}

#[test]
fn a_replay_lays_the_pieces_in_the_players_order() {
    let mut game = Game::new(Jigsaw::new(Cut::new(3, 2, 1.5, 1).unwrap(), false, 6));
    move_to_work_area(&mut game, 5);
    for piece in [4, 2, 3, 0, 1] {
        bring(&mut game, piece, 5, Point::default());
    }
    game.replay();
    game.control(Control::Seek { step: 6 });
    let laid = game.playback().unwrap().1.script().made().iter().map(|&(piece, _)| piece);
    assert_eq!(laid.collect::<Vec<_>>(), [4, 5, 2, 3, 0, 1]);
}
