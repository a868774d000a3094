use slidesaw_rules::Cancel;
use slidesaw_rules::sliding::{Moves, Shuffles};

use super::*;
use crate::task::Task;
use crate::{Limits, Solver, line_by_line, method};

fn phases(start: &Board, moves: &Moves) -> (Method, String) {
    let splits = of(start, moves);
    let ends: Vec<_> = splits.iter().map(|split| split.moves.end).collect();
    let starts: Vec<_> =
        splits.iter().map(|split| split.moves.start).chain([moves.len()]).collect();
    assert_eq!(starts, [&[0], &ends[..]].concat());
    let names: Vec<_> = splits.iter().map(|split| split.phase().to_string()).collect();
    (Method::of(&splits), names.join(" "))
}

/// Shuffles each area in turn by a walk of the gap within it, and takes all that back.
fn shuffled_within(size: Size, areas: &[(usize, usize, &str)]) -> (Board, Moves) {
    let mut random = slidesaw_rules::SeededRandom::new(3);
    let (mut board, mut walk) = (Board::solved(size), Moves::default());
    for &(left, top, own) in areas {
        let area = Area { board: size, left, top, size: own.parse().unwrap() };
        let corner = area.cells().last().unwrap();
        let mut step = |board: &mut Board, direction| {
            board.follow([direction]);
            walk.push_or_cancel(direction);
        };
        while !area.contains(board.gap()) {
            let nearer =
                size.moves_into(board.gap()).min_by_key(|&(_, cell)| size.distance(cell, corner));
            step(&mut board, nearer.unwrap().0);
        }
        for _ in 0..40 * area.size.cells().pow(2) {
            let ways: Vec<_> =
                size.moves_into(board.gap()).filter(|&(_, cell)| area.contains(cell)).collect();
            step(&mut board, ways[random.below(ways.len())].0);
        }
    }
    (board, walk.inverse())
}

#[test]
fn a_solve_is_split_by_rows_or_by_fringes_as_it_was_made() {
    let size = "5".parse().unwrap();
    let start = Shuffles::new(size, 1).draw();
    let task = Task::new(&start, &Board::solved(size));
    let by_fringes = line_by_line::solve(&task, &Limits::shortest().start()).unwrap();
    assert_eq!(
        phases(&start, &method::solve(&task)),
        (Method::Rows, "row-5x5 row-5x4 row-5x3 rest-5x2".into())
    );
    assert_eq!(
        phases(&start, &by_fringes),
        (Method::Fringe, "fringe-5x5 fringe-4x4 row-3x3 rest-3x2".into())
    );
}

#[test]
fn no_solve_by_lines_is_taken_for_grids() {
    for (seed, size) in (0..60).zip(["6", "7x6", "8", "12"].into_iter().cycle()) {
        let size = size.parse().unwrap();
        let start = Shuffles::new(size, seed).draw();
        let task = Task::new(&start, &Board::solved(size));
        for moves in
            [method::solve(&task), line_by_line::solve(&task, &Limits::shortest().start()).unwrap()]
        {
            assert!(
                !matches!(phases(&start, &moves).0, Method::Grids | Method::Other),
                "{size} {seed}"
            );
        }
    }
}

#[test]
fn a_solve_by_grids_is_split_into_its_sortings_and_parts() {
    let areas = [
        (4, 4, "4x4"),
        (0, 4, "4x4"),
        (0, 4, "8x4"),
        (4, 0, "4x4"),
        (0, 0, "4x4"),
        (0, 0, "8x4"),
        (0, 0, "8x8"),
    ];
    let (start, moves) = shuffled_within("8".parse().unwrap(), &areas);
    assert_eq!(
        phases(&start, &moves),
        (Method::Grids, format!("top-4-8x8{}", " left-4-8x4 part-4x4 part-4x4".repeat(2)))
    );
    let par = of(&start, &moves)[0].par(&start, &moves, &Solver::in_memory(), &Cancel::default());
    assert!((40..300).contains(&par.unwrap()), "{par:?}");
}

#[test]
fn a_solve_by_no_method_is_one_split() {
    let (start, moves) = shuffled_within("5".parse().unwrap(), &[(0, 0, "5x5")]);
    assert_eq!(phases(&start, &moves), (Method::Other, "rest-5x5".into()));
}

#[test]
fn a_detour_shows_in_its_own_split() {
    // Two moves finish the row and one the rest. The player strays once in each.
    let start: Board = "1 0 2/4 5 3/7 8 6".parse().unwrap();
    let moves: Moves = "UDLURLRLU".parse().unwrap();
    let measure = |split: Split| {
        (split.moves.len(), split.par(&start, &moves, &Solver::in_memory(), &Cancel::default()))
    };
    assert_eq!(
        of(&start, &moves).into_iter().map(measure).collect::<Vec<_>>(),
        [(4, Some(2)), (5, Some(1))]
    );
}
