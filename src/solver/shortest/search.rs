//! IDA* on the tables.
//!
//! Nearly every lookup misses the processor's caches. So the search expands a batch of nodes at
//! a time and then does all their lookups in one tight loop, where the misses overlap.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::detours::{FOLLOWERS, Followers, invented_past};
use super::pattern::{Placement, next_distance};
use super::tables::{MAX_PATTERNS, Tables};
use crate::sliding::{Direction, Moves};
use crate::solver::limits::Deadline;
use crate::solver::on_each_thread;
use crate::solver::strategy::Attempt;
use crate::solver::task::Task;

const BATCH: usize = 32;
/// An iteration is shared between threads once it has this many subtrees.
const SUBTREES: usize = 256;

/// Finds a shortest solution, or failing that the best lower bound proven by the deadline.
pub(in crate::solver) fn search(tables: &Tables, task: &Task, deadline: &Deadline) -> Attempt {
    if tables.is_symmetric() {
        deepen(tables, [task.clone(), task.transposed()], deadline)
    } else {
        deepen(tables, [task.clone()], deadline)
    }
}

fn deepen<const VIEWS: usize>(
    tables: &Tables,
    tasks: [Task; VIEWS],
    deadline: &Deadline,
) -> Attempt {
    let views = tasks.each_ref().map(|task| View::new(tables, task));
    let estimate = views.iter().map(View::estimate).max().unwrap_or(0);
    let mut attempt = Attempt { lower_bound: estimate.into(), ..Attempt::default() };
    if estimate == 0 {
        attempt.moves = Some(Moves::default());
    }
    let root = Node { views, path: [0; 3], depth: 0, gap: tasks[0].gap as u8 };
    let steps = steps(tables);
    while attempt.moves.is_none() {
        let iteration = Iteration {
            tables,
            steps: &steps,
            followers: &FOLLOWERS,
            bound: attempt.lower_bound as u16,
            solution: OnceLock::new(),
        };
        attempt.nodes += iteration.run(root, deadline);
        attempt.moves = iteration.solution.into_inner();
        if attempt.moves.is_some() || deadline.has_passed() {
            break;
        }
        // All solutions of a position have the parity of its estimate.
        attempt.lower_bound += 2;
    }
    attempt
}

/// The position as it is, or mirrored in the diagonal, which gives a second estimate for free.
#[derive(Clone, Copy)]
struct View {
    /// Four bits a cell. The gap's cell holds leftovers.
    tiles: u64,
    placements: [Placement; MAX_PATTERNS],
}

impl View {
    fn new(tables: &Tables, task: &Task) -> Self {
        let mut placements = [Placement::default(); MAX_PATTERNS];
        for (placement, pattern) in placements.iter_mut().zip(&tables.patterns) {
            *placement = pattern.locate(task);
        }
        Self {
            tiles: task.tiles().map(|(cell, home)| (home as u64) << (4 * cell)).sum(),
            placements,
        }
    }

    fn tile(&self, cell: u8) -> usize {
        (self.tiles >> (4 * cell)) as usize & 15
    }

    fn estimate(&self) -> u16 {
        self.placements.iter().map(|placement| placement.distance).sum()
    }
}

#[derive(Clone, Copy)]
struct Node<const VIEWS: usize> {
    views: [View; VIEWS],
    /// A shift register of moves, two bits each. No board this small needs more than 95.
    path: [u64; 3],
    depth: u8,
    gap: u8,
}

impl<const VIEWS: usize> Node<VIEWS> {
    fn moves(&self) -> Moves {
        let at =
            |age: usize| Direction::ALL[(self.path[age / 32] >> (2 * (age % 32))) as usize & 3];
        (0..self.depth.into()).rev().map(at).collect()
    }
}

/// One move in one view.
#[derive(Clone, Copy, Default)]
struct Step {
    from: u8,
    to: u8,
    /// The first of the cells passed in reading order, and a mask of their nibbles from there.
    first_passed: u8,
    passed: u16,
    /// 1 if the tile goes forward in reading order, otherwise -1.
    sign: i32,
}

/// The moves into one cell: a bit per legal direction, and each one's step in both views.
#[derive(Clone, Copy, Default)]
struct Steps {
    legal: u8,
    by_direction: [[Step; 2]; 4],
}

fn steps(tables: &Tables) -> [Steps; 16] {
    let size = tables.size;
    let mirror = |cell: usize| cell % size.width() * size.width() + cell / size.width();
    let step = |from: usize, to: usize| Step {
        from: from as u8,
        to: to as u8,
        first_passed: from.min(to) as u8 + 1,
        passed: (1 << (4 * (from.abs_diff(to) - 1))) - 1,
        sign: if from < to { 1 } else { -1 },
    };
    let mut all = [Steps::default(); 16];
    for (gap, steps) in all.iter_mut().enumerate().take(size.cells()) {
        for (direction, source) in size.moves_into(gap) {
            let mirrored = if tables.is_symmetric() {
                step(mirror(source), mirror(gap))
            } else {
                Step::default()
            };
            steps.legal |= 1 << direction as u8;
            steps.by_direction[direction as usize] = [step(source, gap), mirrored];
        }
    }
    all
}

/// A move from a node of the batch, on its way to becoming a node itself.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u8,
    direction: u8,
    /// The larger of the estimates looked up so far.
    estimate: u8,
    /// The table entry being looked up, and then its bit.
    entry: u32,
    /// In each view, the pattern of the tile that moves and its new placement.
    patterns: [u8; 2],
    placements: [Placement; 2],
}

type Children = [Child; 4 * BATCH];

/// One depth-first pass, over the nodes whose depth plus estimate is within `bound`.
struct Iteration<'a> {
    tables: &'a Tables,
    steps: &'a [Steps; 16],
    followers: &'a Followers,
    bound: u16,
    solution: OnceLock<Moves>,
}

impl Iteration<'_> {
    /// Returns the number of nodes expanded.
    fn run<const VIEWS: usize>(&self, root: Node<VIEWS>, deadline: &Deadline) -> u64 {
        let (mut subtrees, mut children, mut nodes) = (vec![root], [Child::default(); _], 0);
        while subtrees.len() < SUBTREES {
            nodes += subtrees.len() as u64;
            for batch in std::mem::take(&mut subtrees).chunks(BATCH) {
                self.expand(batch, &mut children, &mut subtrees);
            }
            if subtrees.is_empty() || self.solution.get().is_some() {
                return nodes;
            }
        }
        // The last iteration ends at its first solution, so the likeliest subtrees go first.
        subtrees.sort_unstable_by_key(|node| node.views.iter().map(View::estimate).sum::<u16>());
        let next = AtomicUsize::new(0);
        nodes + on_each_thread(|_| self.explore(&subtrees, &next, deadline)).iter().sum::<u64>()
    }

    fn explore<const VIEWS: usize>(
        &self,
        subtrees: &[Node<VIEWS>],
        next: &AtomicUsize,
        deadline: &Deadline,
    ) -> u64 {
        let (mut stack, mut batch, mut children, mut nodes) =
            (Vec::new(), Vec::new(), [Child::default(); _], 0);
        for round in 1_u64.. {
            if stack.len() < BATCH {
                stack.extend(subtrees.iter().skip(next.fetch_add(4, Ordering::Relaxed)).take(4));
            }
            if stack.is_empty()
                || self.solution.get().is_some()
                || (round % 256 == 0 && deadline.has_passed())
            {
                break;
            }
            batch.clear();
            batch.extend_from_slice(&stack[stack.len().saturating_sub(BATCH)..]);
            stack.truncate(stack.len() - batch.len());
            nodes += batch.len() as u64;
            self.expand(&batch, &mut children, &mut stack);
        }
        nodes
    }

    /// Pushes the children of `batch` that are within the bound. `children` is scratch space.
    /// The loops avoid branches: a wrong guess would throw away the lookups in flight.
    fn expand<const VIEWS: usize>(
        &self,
        batch: &[Node<VIEWS>],
        children: &mut Children,
        within_bound: &mut Vec<Node<VIEWS>>,
    ) {
        let mut count = 0;
        for (parent, node) in batch.iter().enumerate() {
            let followers = if node.depth == 0 { !0 } else { self.followers.after(node.path[0]) };
            let moves = self.steps[usize::from(node.gap & 15)].legal & followers;
            for direction in 0..4 {
                let child = &mut children[count];
                (child.parent, child.direction, child.estimate) = (parent as u8, direction, 0);
                count += usize::from(moves >> direction & 1);
            }
        }
        let mut alive: [u8; 4 * BATCH] = std::array::from_fn(|index| index as u8);
        for view in 0..VIEWS {
            for &index in &alive[..count] {
                let child = &mut children[usize::from(index) % (4 * BATCH)];
                self.address(child, &batch[usize::from(child.parent)], view);
            }
            for &index in &alive[..count] {
                let child = &mut children[usize::from(index) % (4 * BATCH)];
                child.entry = self.tables.patterns[usize::from(child.patterns[view])]
                    .bit(child.entry as usize)
                    .into();
            }
            let mut kept = 0;
            for place in 0..count {
                let child = &mut children[usize::from(alive[place]) % (4 * BATCH)];
                let parent = &batch[usize::from(child.parent)];
                let before = child.placements[view].distance;
                child.placements[view].distance = next_distance(before, child.entry as u8);
                let estimate =
                    parent.views[view].estimate() + child.placements[view].distance - before;
                child.estimate = child.estimate.max(estimate as u8);
                alive[kept] = alive[place];
                kept += usize::from(u16::from(parent.depth) + estimate < self.bound);
            }
            count = kept;
        }
        for &index in &alive[..count] {
            let child = &children[usize::from(index)];
            within_bound.push(batch[usize::from(child.parent)]);
            let node = within_bound.last_mut().expect("just pushed");
            self.apply(child, node);
            if child.estimate == 0 {
                self.solution.get_or_init(|| node.moves());
            }
        }
    }

    /// Works out the child's placement in one view, and the table entry that holds its distance.
    #[inline(always)]
    fn address<const VIEWS: usize>(&self, child: &mut Child, parent: &Node<VIEWS>, view: usize) {
        let step = self.steps[usize::from(parent.gap & 15)].by_direction
            [usize::from(child.direction & 3)][view];
        let View { tiles, placements } = &parent.views[view];
        let tile = parent.views[view].tile(step.from);
        let index = usize::from(self.tables.pattern_of[tile]);
        let (pattern, shifts) = (&self.tables.patterns[index], &self.tables.passing_shift[tile]);
        let mut placement = placements[index];
        placement.occupied ^= 1 << step.from | 1 << step.to;
        // Cells beyond those passed read as the tile itself, which shifts nothing.
        let passed = (tiles >> (4 * step.first_passed)) as u16 & step.passed
            | ((tile as u16 * 0x111) & !step.passed);
        let shift = |nibble: u16| shifts[usize::from(passed >> (4 * nibble) & 15)];
        placement.order =
            placement.order.wrapping_add_signed(step.sign * (shift(0) + shift(1) + shift(2)));
        child.entry = pattern
            .entry(pattern.zones.find(placement.occupied, step.from.into()), placement.order)
            as u32;
        (child.patterns[view], child.placements[view]) = (index as u8, placement);
    }

    #[inline(always)]
    fn apply<const VIEWS: usize>(&self, child: &Child, node: &mut Node<VIEWS>) {
        let direction = usize::from(child.direction & 3);
        let steps = &self.steps[usize::from(node.gap & 15)].by_direction[direction];
        for (index, (view, step)) in node.views.iter_mut().zip(steps).enumerate() {
            view.tiles ^= ((view.tile(step.from) ^ view.tile(step.to)) as u64) << (4 * step.to);
            view.placements[usize::from(child.patterns[index])] = child.placements[index];
        }
        let [low, middle, high] = node.path;
        let low = if node.depth == 0 { invented_past(Direction::ALL[direction]) } else { low };
        node.path =
            [low << 2 | direction as u64, middle << 2 | low >> 62, high << 2 | middle >> 62];
        node.depth += 1;
        node.gap = steps[0].from;
    }
}
