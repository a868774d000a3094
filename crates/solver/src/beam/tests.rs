//! Beams of fixed width on seeded boards, so the lengths are the same on every machine.

use fearless_simd::{Level, dispatch};
use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::puzzle::{Classic, Puzzle};
use slidesaw_rules::sliding::{Board, Direction, Moves, Shuffles, Size};

use super::grid::Grid;
use super::network::Network;
use super::score::{POINT, Score, Totals};
use super::*;
use crate::{Limits, Solver, bounds};

fn tasks(size: &str, count: usize) -> Vec<Task> {
    let goal = Board::solved(size.parse().unwrap());
    Shuffles::new(goal.size(), 2027).take(count).map(|board| Task::new(&board, &goal)).collect()
}

fn fixed(task: &Task, metric: Metric, width: usize) -> Run<'static> {
    run(task, metric, 0, Pace::fixed(width, &Limits::shortest().start()))
}

fn solution(mut run: Run, task: &Task) -> Moves {
    let moves = run.solve(task).unwrap();
    assert!(task.after(&moves).is_solved());
    moves
}

#[test]
fn each_network_makes_its_boards_short() {
    for (size, count, metric, width, most) in [
        ("5x5", 12, Metric::SingleTile, 100, 1.41),
        ("7x7", 6, Metric::SingleTile, 100, 1.37),
        ("4x7", 6, Metric::SingleTile, 100, 1.47),
        ("10x10", 2, Metric::SingleTile, 100, 1.41),
        ("3x16", 3, Metric::SingleTile, 100, 1.62),
        ("14x14", 1, Metric::SingleTile, 100, 1.46),
        ("50x50", 1, Metric::SingleTile, 8, 1.5),
        ("6x6", 3, Metric::MultiTile, 100, 0.72),
    ] {
        let tasks = tasks(size, count);
        let length = |task| metric.count(&solution(fixed(task, metric, width), task));
        let distance: usize = tasks.iter().map(bounds::manhattan).sum();
        let stretch = tasks.iter().map(length).sum::<usize>() as f64 / distance as f64;
        assert!(stretch < most, "{size}: {stretch}");
    }
}

#[test]
fn a_beam_that_is_always_stuck_arrives_wherever_the_gap_belongs() {
    let blank = &Network::new(Vec::new());
    for size in ["2x2", "2x3", "3x2", "3x3", "7x2", "2x30", "5x9", "13x12"] {
        for task in tasks(size, 4).iter().flat_map(|task| [task.clone(), task.reversed()]) {
            for metric in [Metric::SingleTile, Metric::MultiTile] {
                solution(Run { network: blank, ..fixed(&task, metric, 1) }, &task);
            }
        }
    }
}

#[test]
fn a_narrow_beam_finds_the_eighty_moves_of_the_hardest_fifteen() {
    let start = Puzzle::classic(Classic::HardestFifteen).start;
    let task = Task::new(&start, &Board::solved(start.size()));
    assert_eq!(solution(fixed(&task, Metric::SingleTile, 1000), &task).len(), 80);
}

#[test]
fn the_solver_uses_the_beam() {
    // Even a very narrow beam stays far under this, and line by line is far over.
    let goal = Board::solved(Size::new(6, 6).unwrap());
    let start = Shuffles::new(goal.size(), 1).draw();
    let solution = Solver::in_memory().solve(&start, &goal, &Limits::default()).unwrap();
    assert!(solution.moves.len() < 2 * bounds::manhattan(&Task::new(&start, &goal)));
}

#[test]
fn a_beam_of_slides_needs_fewer_slides_than_one_of_tiles() {
    for size in ["6x6", "10x10"] {
        let tasks = tasks(size, 3);
        let slides = |metric| -> usize {
            let moves = |task| solution(fixed(task, metric, 100), task);
            tasks.iter().map(|task| Metric::MultiTile.count(&moves(task))).sum()
        };
        let (of_slides, of_tiles) = (slides(Metric::MultiTile), slides(Metric::SingleTile));
        assert!(10 * of_slides < 9 * of_tiles, "{size}: {of_slides} and {of_tiles}");
    }
}

#[test]
fn a_walk_on_a_large_board_is_undone_in_about_as_many_moves() {
    let goal = Board::solved(Size::new(50, 50).unwrap());
    for (seed, walk) in [(0, 500), (1, 500), (2, 3000), (3, 3000)] {
        let task = Task::new(&Shuffles::new(goal.size(), seed).walk(walk), &goal).cropped();
        let moves = solution(fixed(&task, Metric::SingleTile, 100), &task);
        assert!(moves.len() <= 3 * walk / 2, "{seed}: {}", moves.len());
    }
}

#[test]
fn a_board_that_is_turned_half_round_or_has_far_strays_is_short_too() {
    let mut turned = Task::solved(Size::new(40, 40).unwrap(), 0);
    turned.homes.reverse();
    let mut strays = Task::solved(Size::new(30, 30).unwrap(), 899);
    strays.homes.swap(0, 898);
    strays.homes.swap(1, 897);
    for (task, width, most) in [(turned, 16, 2.3), (strays, 200, 3.0)] {
        let moves = solution(fixed(&task, Metric::SingleTile, width), &task);
        let stretch = moves.len() as f64 / bounds::manhattan(&task) as f64;
        assert!(stretch < most, "{}: {stretch}", task.size);
    }
}

/// Also between the best instructions and those that every processor has.
#[test]
fn a_position_has_one_score_by_whatever_way_it_is_reached() {
    for size in ["8x8", "3x6", "5x2", "17x9"] {
        let start = tasks(size, 1).remove(0);
        let grid = Grid::of(&start);
        let score = Score::new(grid, Some(weights::network(start.size, Metric::SingleTile)));
        let gap = grid.cell(start.gap) as u16;
        let first = Totals { gap, distance: bounds::manhattan(&start) as u32, ..Totals::default() };
        let (mut task, mut position, mut totals) = (start.clone(), grid.position(&start), first);
        let mut random = SeededRandom::new(5);
        // Three times round a square of four cells changes nothing.
        let circling = |moves: [_; 2]| [moves, moves.map(Direction::opposite)].concat().repeat(3);
        for _ in 0..100 {
            let mut open: Vec<_> = task.size.moves_into(task.gap).map(|(way, _)| way).collect();
            let one = open[random.below(open.len())];
            open.retain(|other| other.is_vertical() != one.is_vertical());
            let before = totals;
            for (index, direction) in circling([one, open[0]]).into_iter().chain([one]).enumerate()
            {
                let preview = |level| dispatch!(level, simd => score.preview(simd, &position, totals, direction));
                assert_eq!(preview(Level::new()), preview(Level::baseline()));
                let gap = totals.gap.into();
                totals = preview(Level::new()).0;
                grid.play(&mut position, gap, direction);
                task.step(direction);
                assert_eq!(position, grid.position(&task));
                assert_eq!(totals.distance as usize, bounds::manhattan(&task));
                if index == 11 {
                    assert!((totals.cost - before.cost).abs() < POINT / 100);
                    assert_eq!(Totals { cost: before.cost, ..totals }, before);
                }
            }
        }
    }
}
