use proptest::prelude::*;

use super::*;
use crate::jigsaw::geometry::point;
use crate::jigsaw::plan;

const SNAP: f32 = 0.2;

fn games() -> impl Strategy<Value = Game> {
    (2_usize..9, 2_usize..7, 0.5_f32..2.0, any::<u64>(), any::<bool>()).prop_map(
        |(columns, rows, stretch, seed, rotation)| {
            let aspect = stretch * columns as f32 / rows as f32;
            Game::new(Cut::new(columns, rows, aspect, seed).unwrap(), rotation)
        },
    )
}

/// Turns `piece` to match `target` and puts it down `miss` away from fitting.
fn bring(game: &mut Game, piece: usize, target: usize, miss: Point) {
    let pose = |game: &Game, piece| game.table().group(piece).pose;
    while pose(game, piece).turns != pose(game, target).turns {
        game.turn(&[piece], 0.0);
    }
    game.shift(&[piece], pose(game, target).shift - pose(game, piece).shift + miss, SNAP);
}

fn move_to_work_area(game: &mut Game, piece: usize) {
    while game.table().group(piece).pose.turns != 0 {
        game.turn(&[piece], 0.0);
    }
    game.shift(&[piece], game.table().group(piece).pose.shift * -1.0, 0.0);
}

fn overlapping(table: &Table) -> bool {
    let areas: Vec<_> = table.groups().iter().map(|group| group.bounds_on_table()).collect();
    (0..areas.len()).any(|index| areas[..index].iter().any(|other| other.overlaps(areas[index])))
}

proptest! {
    #![proptest_config(crate::seed::property_tests(64))]

    #[test]
    fn pieces_start_apart_and_clear_of_the_work_area(game in games()) {
        let table = game.table();
        prop_assert!(!overlapping(table));
        prop_assert!(table.groups().iter().all(|group| !group.bounds_on_table().overlaps(table.cut().frame())));
    }

    #[test]
    fn only_neighbours_within_reach_snap(mut game in games(), angle in 0.0_f32..4.0) {
        let stranger = game.table().cut().columns() + 1;
        move_to_work_area(&mut game, 0);
        bring(&mut game, 1, 0, point(1.1 * SNAP, 0.0).rotated(angle));
        prop_assert_eq!(game.joins(), 0);
        bring(&mut game, 1, 0, point(0.9 * SNAP, 0.0).rotated(angle));
        prop_assert_eq!(&game.table().group(1).pieces, &[0, 1]);
        game.undo();
        game.gather();
        move_to_work_area(&mut game, 0);
        bring(&mut game, stranger, 0, Point::default());
        prop_assert_eq!(game.joins(), 0);
    }

    #[test]
    fn following_hints_wins_and_undo_leads_back(mut game in games()) {
        let start = game.table().spots().to_vec();
        move_to_work_area(&mut game, 0);
        bring(&mut game, 1, 0, Point::default());
        let mut last_step = game.clone();
        while let Some([target, piece]) = plan::hint(game.table()) {
            last_step = game.clone();
            bring(&mut game, piece, target, point(0.05, -0.05));
            prop_assert!(game.joins() > last_step.joins());
        }
        prop_assert_eq!(game.progress.phase(), Phase::Won);
        let mut restored: Game = serde_json::from_str(&serde_json::to_string(&last_step).unwrap()).unwrap();
        while restored.can_undo() {
            restored.undo();
        }
        prop_assert_eq!(restored.table().spots(), start);
        while restored.can_redo() {
            restored.redo();
        }
        prop_assert_eq!(restored.table().spots(), last_step.table().spots());
    }

    #[test]
    fn no_piece_leaves_the_table(mut game in games(), angle in 0.0_f32..4.0) {
        move_to_work_area(&mut game, 0);
        bring(&mut game, 1, 0, Point::default());
        game.shift(&[1], point(1e4, 0.0).rotated(angle), SNAP);
        game.turn(&[0], SNAP);
        let (area, table) = (game.table().group(0).bounds_on_table(), game.table().bounds().grown(1e-3));
        prop_assert!(table.contains(area.min) && table.contains(area.max));
    }

    #[test]
    fn a_loose_piece_stays_above_a_group_dropped_on_it(mut game in games()) {
        move_to_work_area(&mut game, 0);
        bring(&mut game, 1, 0, Point::default());
        let at = game.table().place_of(3);
        game.shift(&[0], at - game.table().place_of(0), 0.0);
        prop_assert_eq!(game.table().piece_at(at, |_| true), Some(3));
    }

    #[test]
    fn auto_solve_keeps_what_is_joined_and_ends_upright(mut game in games()) {
        bring(&mut game, 1, 0, Point::default());
        let moves = plan::moves(game.table()).unwrap();
        prop_assert_eq!(moves.len(), game.table().groups().len());
        game.keep_computer_moves(&moves);
        prop_assert_eq!(game.progress.phase(), Phase::Won);
        prop_assert_eq!(game.table().group(0).pose, Pose::default());
    }
}

#[test]
fn a_stored_loop_of_links_is_refused() {
    let mut stored = StoredGame::from(Game::new(Cut::new(2, 2, 1.0, 1).unwrap(), false));
    stored.spots[0] = Spot::Follows(0);
    assert!(Game::try_from(stored).is_err());
}
