//! Traces, against searches worked out on paper and by a model that shares no code with them.

use proptest::prelude::*;
use slidesaw_rules::sliding::{Direction, Shuffles, Size};

use super::audit::{Cost, Space};
use super::exercises::{Plan, PlanError};
use super::reason::Rule;
use super::tally::Tally;
use super::trace::{Moment, Standing, Trace};
use super::*;

fn with_search<T>(
    start: &Board,
    algorithm: Algorithm,
    heuristic: Heuristic,
    run: impl Fn(&Search, &Solver) -> T,
) -> T {
    in_course(start, algorithm, heuristic.name(), Conventions::default(), run)
}

fn in_course<T>(
    start: &Board,
    algorithm: Algorithm,
    formula: &str,
    conventions: Conventions,
    run: impl Fn(&Search, &Solver) -> T,
) -> T {
    let (goal, limits) = (&Board::solved(start.size()), &Limits::shortest());
    let estimator = &Estimator::new(&formula.parse().unwrap(), goal);
    run(&Search { start, goal, algorithm, estimator, conventions, limits }, &Solver::in_memory())
}

fn trace(start: &str, algorithm: Algorithm) -> Trace {
    with_search(&start.parse().unwrap(), algorithm, Heuristic::Manhattan, Trace::of)
}

fn after(turn: usize) -> Moment {
    Moment { turn, has_children: true }
}

fn positions(trace: &Trace, ids: impl Iterator<Item = usize>) -> Vec<String> {
    ids.map(|id| trace.node(id).state.unpack(trace.size).to_string()).collect()
}

#[test]
fn a_star_on_a_board_three_moves_from_its_goal() {
    use Standing::{Duplicate, Expanded, Frontier};
    let trace = trace("1 2 3/0 4 6/7 5 8", Algorithm::Astar);
    let tree = trace.tree(after(2)).map(|id| trace.node(id));
    let tree: Vec<_> = tree
        .map(|node| {
            (node.parent(), node.g, node.h as u8, node.standing(after(2)), node.number(after(2)))
        })
        .collect();
    // Children are made in the order U, L, D, R.
    assert_eq!(
        tree,
        [
            (None, 0, 3, Expanded, Some(1)),
            (Some(0), 1, 4, Frontier, None),
            (Some(0), 1, 2, Expanded, Some(2)),
            (Some(0), 1, 4, Frontier, None),
            (Some(2), 2, 1, Frontier, None),
            (Some(2), 2, 3, Frontier, None),
            (Some(2), 2, 3, Frontier, None),
            (Some(2), 2, 3, Duplicate, None),
        ]
    );
    let scores =
        trace.frontier(after(2)).map(|id| trace.node(id)).map(|node| (node.f() as u32, node.g));
    assert_eq!(scores.collect::<Vec<_>>(), [(3, 2), (5, 2), (5, 2), (5, 1), (5, 1)]);
    assert_eq!(
        positions(&trace, trace.path(trace.end())),
        ["1 2 3/4 5 6/7 8 0", "1 2 3/4 5 6/7 0 8", "1 2 3/4 0 6/7 5 8", "1 2 3/0 4 6/7 5 8"]
    );
    assert!(trace.turns() == 4 && trace.has_arrived(trace.end()) && !trace.has_arrived(after(3)));
}

#[test]
fn deepening_shows_only_its_present_pass() {
    // The goal is two moves away, round a ring of twelve positions.
    let trace = trace("0 2/1 3", Algorithm::Iddfs);
    let turns = (1..=trace.turns()).map(|turn| {
        (trace.passes(turn).last().unwrap().bound as u8, trace.tree(after(turn)).len())
    });
    assert_eq!(
        turns.collect::<Vec<_>>(),
        [(0, 3), (1, 3), (1, 5), (1, 7), (2, 3), (2, 5), (2, 7), (2, 9), (2, 9)]
    );
}

#[test]
fn two_searches_meet_in_the_middle() {
    let trace = trace("0 2/1 3", Algorithm::Bidirectional);
    assert_eq!(
        positions(&trace, trace.path(trace.end())),
        ["1 2/0 3", "1 2/3 0", "1 2/0 3", "0 2/1 3"]
    );
    assert!(trace.turns() == 2 && trace.has_arrived(trace.end()));
}

#[test]
fn an_unreachable_goal_is_found_out_by_visiting_half_of_all_positions() {
    let start = "2 1 3/4 5 0".parse().unwrap();
    for algorithm in
        [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Greedy, Algorithm::BestFirst, Algorithm::Astar]
    {
        let outcome = with_search(&start, algorithm, Heuristic::Manhattan, |search, solver| {
            search.explore(solver, None)
        });
        assert!(
            matches!(outcome.result, Err(SolveError::Unsolvable(_))) && outcome.effort.nodes == 360
        );
    }
}

#[test]
fn pruning_can_lose_the_way_and_does_not_call_that_unsolvable() {
    let run = |start: Board| {
        with_search(&start, Algorithm::PrunedBfs, Heuristic::Misplaced, |search, solver| {
            search.run(solver, None)
        })
    };
    let errors: Vec<_> = Shuffles::new("3x2".parse().unwrap(), 1)
        .take(200)
        .filter_map(|start| run(start).result.err())
        .collect();
    assert!(
        (1..200).contains(&errors.len())
            && errors.iter().all(|error| *error == SolveError::DeadEnd)
    );
}

#[test]
fn the_map_of_a_three_by_three_has_all_its_positions() {
    let all = with_search(
        &Board::solved(Size::EIGHT),
        Algorithm::Astar,
        Heuristic::Manhattan,
        Tally::of_all,
    );
    assert_eq!(all.counts().map(|(_, _, count)| count).sum::<u64>(), 181_440);
    assert!(all.counts().all(|(g, h, _)| h <= g.into() && g <= 31));
    let deep = trace("8 6 7/2 5 4/3 0 1", Algorithm::Dfs);
    assert_eq!(
        Tally::of(&deep, deep.turns()).counts().map(|(_, _, count)| count as usize).sum::<usize>(),
        deep.turns()
    );
}

fn manhattan(board: &Board) -> usize {
    let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
    tiles.map(|(cell, &tile)| board.size().distance(cell, usize::from(tile) - 1)).sum()
}

/// The frontier after each expansion, as a plain list that is sorted every time.
fn model(start: &Board, algorithm: Algorithm) -> Vec<Vec<String>> {
    let is_best_first = matches!(algorithm, Algorithm::Astar | Algorithm::BestFirst);
    let mut frontier = vec![(start.clone(), 0)];
    let mut seen: Vec<_> = (!is_best_first).then(|| start.clone()).into_iter().collect();
    let mut frontiers = Vec::new();
    while frontiers.len() < 40 && manhattan(&frontier[0].0) > 0 {
        let (board, g) = frontier.remove(0);
        if is_best_first && seen.contains(&board) {
            continue;
        }
        let moved = |direction| {
            Some(board.clone()).and_then(|mut next| next.step(direction).ok().map(|()| next))
        };
        let children: Vec<_> = Direction::ALL
            .into_iter()
            .filter_map(moved)
            .filter(|child| !seen.contains(child))
            .collect();
        seen.extend(if is_best_first { vec![board.clone()] } else { children.clone() });
        frontier.extend(children.into_iter().map(|child| (child, g + 1)));
        let cells_backwards =
            |board: &Board| board.tiles().iter().rev().copied().collect::<Vec<_>>();
        if is_best_first {
            let weight = usize::from(algorithm == Algorithm::Astar);
            frontier.sort_by_key(|(board, g)| {
                (weight * g + manhattan(board), std::cmp::Reverse((*g, cells_backwards(board))))
            });
        }
        frontiers.push(frontier.iter().map(|(board, _)| board.to_string()).collect());
    }
    frontiers
}

/// The expansions and the path of A* as the textbooks have it, with a list for its frontier.
fn course_model(start: &Board, weight: usize, course: Conventions) -> (Vec<String>, Moves) {
    let mut frontier = vec![(start.clone(), Vec::new())];
    let mut reached = std::collections::HashMap::from([(start.clone(), 0)]);
    let mut expanded = Vec::new();
    loop {
        let score = |at: &usize| 2 * frontier[*at].1.len() + weight * manhattan(&frontier[*at].0);
        let next = match course.ties {
            Ties::Newest => (0..frontier.len()).rev().min_by_key(score),
            _ => (0..frontier.len()).min_by_key(score),
        };
        let (board, path) = frontier.remove(next.unwrap());
        if reached[&board] < path.len() {
            continue;
        }
        expanded.push(board.to_string());
        if manhattan(&board) == 0 {
            return (expanded, path.into_iter().collect());
        }
        for &way in course.order.to_string().parse::<Moves>().unwrap().iter() {
            let way = if course.mover == Mover::Gap { way.opposite() } else { way };
            let mut child = board.clone();
            if child.step(way).is_ok() && reached.get(&child).is_none_or(|&g| g > path.len() + 1) {
                reached.insert(child.clone(), path.len() + 1);
                frontier.push((child, [&path[..], &[way]].concat()));
            }
        }
    }
}

#[test]
fn a_star_follows_each_course_also_where_it_must_expand_again() {
    let mut again = 0;
    for (index, start) in Shuffles::new(Size::EIGHT, 3).take(48).enumerate() {
        let course = Conventions {
            ties: [Ties::Oldest, Ties::Newest][index / 24],
            order: Order::all().nth(index % 24).unwrap(),
            mover: [Mover::Tile, Mover::Gap][index % 2],
        };
        let weight = [3, 4, 10][index % 3];
        let formula = format!("{weight} * manhattan / 2");
        let trace = in_course(&start, Algorithm::Astar, &formula, course, Trace::of);
        let outcome = in_course(&start, Algorithm::Astar, &formula, course, |it, solver| {
            it.run(solver, None)
        });
        let mut expanded =
            positions(&trace, (1..=trace.turns()).filter_map(|it| trace.expanded(it)));
        assert_eq!(
            (expanded.clone(), outcome.result.unwrap().moves),
            course_model(&start, weight, course)
        );
        expanded.sort();
        again += expanded.windows(2).filter(|pair| pair[0] == pair[1]).count();
    }
    assert!(again > 0);
}

#[test]
fn nothing_is_called_shortest_that_is_not() {
    // The second is admissible, but not consistent.
    let formulas =
        ["3 * manhattan", "max(0, linear-conflict - 9 * (pattern-database - manhattan))"];
    let mut longer = 0;
    for start in Shuffles::new("4x2".parse().unwrap(), 1).take(30) {
        let solve = |algorithm, formula| {
            let run = |it: &Search, solver: &Solver| it.run(solver, None).result.unwrap();
            in_course(&start, algorithm, formula, Conventions::default(), run)
        };
        let least = solve(Algorithm::Bfs, "0").moves.len();
        for formula in formulas.into_iter().chain(["pattern-database"]) {
            for solution in [Algorithm::Astar, Algorithm::Idastar].map(|it| solve(it, formula)) {
                assert!(solution.lower_bound <= least, "{start} {formula}");
                assert!(solution.moves.len() == least || formula == formulas[0]);
                longer += usize::from(solution.moves.len() > least);
            }
        }
    }
    assert!(longer > 0);
}

#[test]
fn each_choice_is_explained_by_the_rule_that_made_it() {
    let start = "0 4 2/5 1 3/7 8 6".parse().unwrap();
    let rules = |ties| {
        let course = Conventions { ties, ..Conventions::default() };
        let trace = in_course(&start, Algorithm::Astar, "manhattan", course, Trace::of);
        let rule = |turn| {
            let [first, second] = trace.contenders(after(turn)).take(2).collect::<Vec<_>>()[..]
            else {
                panic!("two wait")
            };
            let ([a, b], rule) =
                ([first, second].map(|id| trace.node(id)), trace.rule(first, second));
            assert_eq!(rule == Rule::Score, a.f() < b.f());
            assert!(rule != Rule::Depth || a.g > b.g);
            rule
        };
        (1..trace.turns()).map(rule).collect::<Vec<_>>()
    };
    assert!(
        [Rule::Score, Rule::Depth, Rule::Tiles].iter().all(|it| rules(Ties::Deepest).contains(it))
    );
    assert!(rules(Ties::Oldest).iter().all(|it| matches!(it, Rule::Score | Rule::Oldest)));
}

#[test]
fn with_the_oldest_first_a_stack_tries_children_in_their_order() {
    let start = "1 2 3/4 0 5/6 7 8".parse().unwrap();
    for (order, first) in [("ULDR", "1 2 3/4 7 5/6 0 8"), ("RULD", "1 2 3/0 4 5/6 7 8")] {
        let course =
            Conventions { ties: Ties::Oldest, order: order.parse().unwrap(), mover: Mover::Tile };
        for (algorithm, turn) in [(Algorithm::Dfs, 2), (Algorithm::Iddfs, 3)] {
            let trace = in_course(&start, algorithm, "0", course, Trace::of);
            assert_eq!(positions(&trace, trace.expanded(turn).into_iter()), [first]);
        }
    }
}

#[test]
fn a_search_that_ends_in_vain_has_no_path() {
    let trace = trace("2 1/3 0", Algorithm::Bfs);
    assert!(trace.path(trace.end()).count() == 0 && trace.path(after(11)).count() > 0);
}

#[test]
fn an_audit_finds_the_smallest_faults_and_a_start_that_costs_moves() {
    for goal in ["1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5", "0 1 2 3/4 5 6 7", "1 2/3 0"] {
        let goal: Board = goal.parse().unwrap();
        let space = Space::around(&goal).unwrap();
        let audits = Heuristic::ALL
            .map(|it| space.audit(&Estimator::new(&it.into(), &goal), Conventions::default()));
        assert!(audits.iter().all(|it| it.overestimates.is_none() && it.drops.is_none()));
        assert!(audits.iter().all(|it| it.cost == Cost::Never));
        assert!(audits[3].mean_h >= audits[1].mean_h);
    }
    let goal = Board::solved(Size::EIGHT);
    let space = Space::around(&goal).unwrap();
    let audit = |formula: &str| {
        space.audit(&Estimator::new(&formula.parse().unwrap(), &goal), Conventions::default())
    };
    let doubled = audit("2 * manhattan");
    assert_eq!((doubled.positions, (doubled.mean_distance * 100.0).round()), (181_440, 2197.0));
    assert_eq!(doubled.overestimates.map(|it| (it.h, it.distance)), Some((2.0, 1)));
    assert_eq!(doubled.drops.unwrap().map(|it| it.h), [2.0, 0.0]);
    for formula in ["2 * manhattan", "1.2 * manhattan"] {
        let Cost::From(case, length) = audit(formula).cost else { panic!("{formula} costs moves") };
        let run = |it: &Search, solver: &Solver| it.run(solver, None).result.unwrap().moves.len();
        let solve =
            |it| in_course(&case.position, Algorithm::Astar, it, Conventions::default(), run);
        assert!(solve(formula) == length && solve("manhattan") == case.distance as usize);
    }
    // Too high by the same everywhere changes nothing.
    let raised = audit("manhattan + 3");
    assert!(raised.overestimates.unwrap().distance == 0 && raised.drops.is_none());
    assert_eq!(raised.cost, Cost::Never);
    assert!(Space::around(&Board::solved("5x2".parse().unwrap())).is_err());
}

#[test]
fn exercises_differ_and_take_the_same_work() {
    let plan = Plan {
        goal: "1 2 3/8 0 4/7 6 5".parse().unwrap(),
        algorithm: Algorithm::Astar,
        formula: Heuristic::Manhattan.into(),
        conventions: Conventions { ties: Ties::Oldest, ..Conventions::default() },
        depth: 10,
        expansions: None,
        count: 30,
        seed: 1,
    };
    let set = plan.draw().unwrap();
    let starts: std::collections::HashSet<_> = set.iter().map(|it| &it.start).collect();
    assert!(starts.len() == 30 && set == plan.draw().unwrap());
    for exercise in &set {
        let mut board = exercise.start.clone();
        board.apply(&exercise.moves).unwrap();
        assert!(board == plan.goal && exercise.moves.len() == 10);
        assert!(exercise.expanded.len() == set[0].expanded.len() && exercise.expanded.len() > 11);
    }
    assert_eq!(Plan { depth: 2, ..plan.clone() }.draw(), Err(PlanError::TooFew(8, 3)));
    assert_eq!(Plan { depth: 99, ..plan.clone() }.draw(), Err(PlanError::Depth(30)));
    assert_eq!(Plan { algorithm: Algorithm::Bfs, ..plan }.draw(), Err(PlanError::TooMuchWork));
}

proptest! {
    #![proptest_config(proptest::test_runner::Config::with_cases(30))]

    #[test]
    fn the_frontier_is_in_the_order_of_the_model(seed: u64) {
        let start = Shuffles::new("3x2".parse().unwrap(), seed).draw();
        for algorithm in [Algorithm::Bfs, Algorithm::Astar, Algorithm::BestFirst] {
            let trace = trace(&start.to_string(), algorithm);
            for (turn, expected) in (1..).zip(model(&start, algorithm)) {
                prop_assert_eq!(positions(&trace, trace.frontier(after(turn))), expected);
            }
        }
    }

    #[test]
    fn the_tiles_shares_add_up_to_the_estimate(seed: u64) {
        for (start, heuristic) in Shuffles::new(Size::FIFTEEN, seed).zip(Heuristic::ALL[..3].repeat(20)) {
            let estimator = Estimator::new(&heuristic.into(), &Board::solved(start.size()));
            let shares = estimator.shares(State::pack(&start));
            prop_assert_eq!(shares.iter().map(|share| share.distance + share.detour).sum::<usize>(), estimator.of(State::pack(&start)) as usize);
        }
    }
}
