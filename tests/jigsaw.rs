//! The cut and the solver, as another program would use them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use slidesaw::jigsaw::{AssemblyError, Cut, Edge, assemble};

fn cuts() -> impl Strategy<Value = Cut> {
    (1_usize..14, 1_usize..14, 0.2_f32..5.0, any::<u64>())
        .prop_filter_map("too few pieces", |(columns, rows, aspect, seed)| {
            Cut::new(columns, rows, aspect, seed).ok()
        })
}

#[test]
fn a_seed_gives_the_same_cut_in_every_release() {
    let edges = Cut::new(2, 2, 1.0, 7).unwrap().pieces()[0].edges;
    assert_eq!(
        format!("{edges:?}"),
        "[Flat, Inner(Outline([11, 10, 1, 3, 8, 6])), Inner(Outline([14, 13, 7, 8, 15, 9])), Flat]"
    );
}

#[test]
fn the_grid_follows_the_picture() {
    assert_eq!(Cut::grid_for(48, 4.0 / 3.0), (8, 6));
    assert_eq!(Cut::grid_for(600, 2.0 / 3.0), (20, 30));
    assert_eq!(Cut::grid_for(4, 1.5), (2, 2));
    assert!(
        Cut::new(3, 1, 1.0, 0).is_err()
            && Cut::new(5001, 1, 1.0, 0).is_err()
            && Cut::new(2, 2, f32::NAN, 0).is_err()
    );
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_edge_fits_exactly_one_other(cut in cuts()) {
        let edges: Vec<_> = cut.pieces().iter().flat_map(|piece| piece.edges).collect();
        for &edge in &edges {
            prop_assert_eq!(edges.iter().filter(|&&other| edge.fits_with(other)).count(), usize::from(edge != Edge::Flat));
        }
    }

    #[test]
    fn shuffled_and_turned_pieces_are_assembled_frame_first(cut in cuts(), seed: u64) {
        let pieces = cut.shuffled(seed);
        let assembly = assemble(&pieces).unwrap();
        let mut grid = pieces.clone();
        for laid in &assembly.placements {
            grid[laid.row * assembly.columns + laid.column] = pieces[laid.piece].turned(laid.turns);
        }
        // Turning the whole grid must at some point give the cut back.
        let (mut columns, mut rows, mut is_the_cut) = (assembly.columns, assembly.rows, false);
        for _ in 0..4 {
            is_the_cut |= grid == cut.pieces();
            grid = (0..grid.len()).map(|cell| grid[(rows - 1 - cell % rows) * columns + cell / rows].turned(1)).collect();
            (columns, rows) = (rows, columns);
        }
        prop_assert!(is_the_cut);
        prop_assert!(assembly.placements.is_sorted_by_key(|laid| !pieces[laid.piece].is_border()));
    }

    #[test]
    fn a_missing_doubled_or_foreign_piece_is_an_error(cut in cuts(), seed: u64, which: prop::sample::Index) {
        let pieces = cut.shuffled(seed);
        let (index, foreign) = (which.index(pieces.len()), *which.get(Cut::new(3, 3, 1.0, seed).unwrap().pieces()));
        let without = [&pieces[..index], &pieces[index + 1..]].concat();
        let with = |extra| assemble(&[&pieces[..], &[extra]].concat());
        prop_assert!(matches!(assemble(&without), Err(AssemblyError::Missing(_))));
        prop_assert_eq!(with(pieces[index].turned(1)), Err(AssemblyError::Doubled(pieces.len())));
        prop_assert_eq!(with(foreign), Err(AssemblyError::Foreign(pieces.len())));
        prop_assert!(assemble(&[&without[..], &[foreign]].concat()).is_err());
    }
}
