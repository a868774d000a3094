//! The positions that the beam keeps at one depth.

use super::stage::{Stage, Totals};
use super::trail::{Tail, Trail};
use crate::sliding::{Direction, Moves};
use crate::solver::task::Task;

#[derive(Clone, Copy)]
struct Node {
    totals: Totals,
    tail: Tail,
    /// Which of the stored positions is this node's.
    slot: u32,
    gap: u16,
}

#[derive(Clone, Copy)]
struct Candidate {
    totals: Totals,
    /// The score in fixed point, counted from the last best; `DUPLICATE` once a better twin is known.
    rank: u32,
    parent: u32,
    direction: Direction,
}

const DUPLICATE: u32 = u32::MAX;
const RANKS_PER_POINT: f64 = 4096.0;
/// The rank of a score that equals the last best.
const LEVEL: i64 = 1 << 30;

pub(super) struct Layer {
    nodes: Vec<Node>,
    positions: Vec<u16>,
    free_slots: Vec<u32>,
    trail: Trail,
    best: usize,
    best_score: f64,
    finished: usize,
    // Scratch space, kept between steps.
    candidates: Vec<Candidate>,
    ranks: Vec<u32>,
    /// A hash table of identities, each with its candidate's serial number.
    seen: Vec<(u32, u32)>,
    serial: u32,
    parents: Vec<Node>,
}

impl Layer {
    /// A beam of one position, reached by `opening`.
    pub(super) fn new(stage: &Stage, task: &Task, opening: Moves) -> Self {
        let mut positions = task.homes.clone();
        positions.resize(stage.stride(), 0);
        let totals = stage.adopt(&mut positions, task.gap);
        Self {
            nodes: vec![Node { totals, tail: Tail::default(), slot: 0, gap: task.gap as u16 }],
            positions,
            free_slots: Vec::new(),
            trail: Trail::new(opening),
            best: 0,
            best_score: totals.cost,
            finished: usize::from(totals.misplaced == 0),
            candidates: Vec::new(),
            ranks: Vec::new(),
            seen: Vec::new(),
            serial: 1,
            parents: Vec::new(),
        }
    }

    /// The memory that one more position in the beam takes.
    pub(super) fn bytes_per_node(stage: &Stage) -> usize {
        2 * stage.stride() + 2 * size_of::<Node>() + 3 * size_of::<Candidate>() + 100
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// How many positions have finished the stage.
    pub(super) fn finished(&self) -> usize {
        self.finished
    }

    pub(super) fn best_score(&self) -> f64 {
        self.best_score
    }

    /// Makes a position that has finished the stage the best, whatever its score.
    pub(super) fn prefer_finished(&mut self) {
        self.best =
            self.nodes.iter().position(|node| node.totals.misplaced == 0).unwrap_or(self.best);
    }

    pub(super) fn best_task(&self, stage: &Stage) -> Task {
        let node = &self.nodes[self.best];
        let homes =
            self.positions[node.slot as usize * stage.stride()..][..stage.size.cells()].to_vec();
        Task { size: stage.size, homes, gap: node.gap.into() }
    }

    /// The moves to the best position, and that position.
    pub(super) fn best(&self, stage: &Stage) -> (Moves, Task) {
        (self.trail.moves(self.nodes[self.best].tail), self.best_task(stage))
    }

    /// Replaces the positions by the best `width` of their children.
    pub(super) fn advance(&mut self, stage: &Stage, width: usize) {
        self.score_children(stage);
        self.keep_best(width);
        self.play_children(stage);
        self.trail.record_step(self.nodes.iter_mut().map(|node| &mut node.tail));
    }

    fn score_children(&mut self, stage: &Stage) {
        let table_size = (4 * self.nodes.len()).next_power_of_two();
        if self.seen.len() < table_size || self.serial > u32::MAX / 2 {
            (self.seen, self.serial) = (vec![(0, 0); table_size], 1);
        }
        self.candidates.clear();
        self.ranks.clear();
        let stride = stage.stride();
        for (parent, node) in self.nodes.iter().enumerate() {
            let position = &mut self.positions[node.slot as usize * stride..][..stride];
            let gap = usize::from(node.gap);
            let backwards =
                u8::from(!self.trail.is_at_start()) << node.tail.last_move().opposite() as u8;
            let mut moves = stage.cells[gap].entries & !backwards;
            while moves != 0 {
                let direction = Direction::ALL[moves.trailing_zeros() as usize & 3];
                moves &= moves - 1;
                let (totals, score, identity) =
                    stage.preview(position, node.totals, gap, direction);
                let rank = (((score - self.best_score) * RANKS_PER_POINT) as i64 + LEVEL)
                    .clamp(0, 2 * LEVEL) as u32;
                self.candidates.push(Candidate { totals, rank, parent: parent as u32, direction });
                self.ranks.push(identity);
            }
        }
        self.drop_duplicates(table_size);
    }

    /// Reads the identities in `ranks`. A collision in the table only lets a duplicate through.
    fn drop_duplicates(&mut self, table_size: usize) {
        for (index, &identity) in self.ranks.iter().enumerate() {
            let entry = &mut self.seen
                [(identity.wrapping_mul(0x9e37_79b1) >> 8) as usize & (table_size - 1)];
            if (entry.0 == identity) & (entry.1 >= self.serial) {
                let twin = (entry.1 - self.serial) as usize;
                if self.candidates[twin].rank <= self.candidates[index].rank {
                    self.candidates[index].rank = DUPLICATE;
                    continue;
                }
                self.candidates[twin].rank = DUPLICATE;
            }
            *entry = (identity, self.serial + index as u32);
        }
        self.serial += self.ranks.len() as u32;
    }

    fn keep_best(&mut self, width: usize) {
        self.ranks.clear();
        self.ranks.extend(self.candidates.iter().map(|candidate| candidate.rank));
        let last = width.min(self.ranks.len()) - 1;
        let (better, &mut cutoff, _) = self.ranks.select_nth_unstable(last);
        let ties = 1 + better.iter().filter(|&&rank| rank == cutoff).count();
        let mut ties_left = if cutoff == DUPLICATE { 0 } else { ties };
        // Written without branches, since which candidates stay is unpredictable.
        let mut kept = 0;
        for index in 0..self.candidates.len() {
            let candidate = self.candidates[index];
            let takes_tie = (candidate.rank == cutoff) & (ties_left > 0);
            ties_left -= usize::from(takes_tie);
            self.candidates[kept] = candidate;
            kept += usize::from((candidate.rank < cutoff) | takes_tie);
        }
        self.candidates.truncate(kept);
    }

    /// A parent's last child takes over its stored position, so most steps copy nothing.
    fn play_children(&mut self, stage: &Stage) {
        std::mem::swap(&mut self.nodes, &mut self.parents);
        self.nodes.clear();
        self.ranks.clear();
        self.ranks.resize(self.parents.len(), 0);
        let children = &mut self.ranks;
        self.candidates.iter().for_each(|candidate| children[candidate.parent as usize] += 1);
        let childless = self.parents.iter().zip(&*children).filter(|&(_, &count)| count == 0);
        self.free_slots.extend(childless.map(|(parent, _)| parent.slot));

        let stride = stage.stride();
        let mut lowest = (u32::MAX, 0);
        self.finished = 0;
        for &Candidate { totals, rank, parent, direction } in &self.candidates {
            let Node { tail, mut slot, gap, .. } = self.parents[parent as usize];
            children[parent as usize] -= 1;
            if children[parent as usize] > 0 {
                let original = slot as usize * stride..(slot as usize + 1) * stride;
                if let Some(free) = self.free_slots.pop() {
                    self.positions.copy_within(original, free as usize * stride);
                    slot = free;
                } else {
                    slot = (self.positions.len() / stride) as u32;
                    self.positions.extend_from_within(original);
                }
            }
            let source = stage.source(gap.into(), direction);
            stage.play(&mut self.positions[slot as usize * stride..][..stride], gap.into(), source);
            lowest = lowest.min((rank, self.nodes.len()));
            self.finished += usize::from(totals.misplaced == 0);
            self.nodes.push(Node { totals, tail: tail.then(direction), slot, gap: source as u16 });
        }
        self.best_score += (i64::from(lowest.0) - LEVEL) as f64 / RANKS_PER_POINT;
        self.best = lowest.1;
    }

    /// Scores every position afresh. If the new stage is smaller, the finished line is cut off
    /// and positions that have not finished it are dropped.
    pub(super) fn rescore(&mut self, old: &Stage, new: &Stage) {
        let (left, top) =
            (old.size.width() - new.size.width(), old.size.height() - new.size.height());
        if old.size != new.size {
            self.nodes.retain(|node| node.totals.misplaced == 0);
        }
        let (mut kept_cells, mut renamed) = (Vec::new(), vec![0; old.size.cells()]);
        for cell in 0..new.size.cells() {
            let (column, row) = new.size.column_and_row(cell);
            kept_cells.push((row + top) * old.size.width() + column + left);
            renamed[kept_cells[cell]] = cell as u16;
        }
        let mut positions = vec![0; self.nodes.len() * new.stride()];
        for (slot, (node, position)) in
            self.nodes.iter_mut().zip(positions.chunks_mut(new.stride())).enumerate()
        {
            let before = &self.positions[node.slot as usize * old.stride()..];
            for (home, &cell) in position.iter_mut().zip(&kept_cells) {
                *home = renamed[usize::from(before[cell])];
            }
            node.gap = renamed[usize::from(node.gap)];
            node.slot = slot as u32;
            node.totals = new.adopt(position, node.gap.into());
        }
        self.positions = positions;
        self.free_slots.clear();
        self.finished = self.nodes.iter().filter(|node| node.totals.misplaced == 0).count();
        let cost = |index: &usize| self.nodes[*index].totals.cost;
        self.best = (0..self.nodes.len()).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
        self.best_score = cost(&self.best);
    }
}
