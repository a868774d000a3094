//! The children of a layer, and the choice of those that make the next one.

use super::score::{Totals, scatter};
use super::trail::Step;

/// The rank of a score that equals the last best.
const LEVEL: i32 = 1 << 30;
/// The rank of a candidate that has a better twin.
const DUPLICATE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub totals: Totals,
    /// The score, counted from the last best.
    pub rank: u32,
    /// The parent's index in its layer.
    pub parent: u32,
    pub step: Step,
}

#[derive(Default)]
pub(super) struct Candidates {
    all: Vec<Candidate>,
    /// The score that ranks are counted from.
    base: i32,
    /// Stirs a little noise into the ranks, so that runs differ. Zero adds none.
    salt: u32,
    // Scratch space, kept between steps.
    ranks: Vec<u32>,
    /// A hash table of positions, each with its candidate's serial number.
    seen: Vec<(u32, u32)>,
    serial: u32,
}

impl Candidates {
    pub(super) fn new(variant: usize) -> Self {
        let salt = if variant == 0 { 0 } else { scatter(variant) | 1 };
        Self { salt, ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, parent: usize, step: Step, totals: Totals, score: i32) {
        const NOISE_BITS: u32 = 11;
        let noise = totals.hash.wrapping_mul(self.salt) >> (32 - NOISE_BITS);
        let rank = score.wrapping_sub(self.base).wrapping_add(LEVEL) as u32 + noise;
        self.all.push(Candidate { totals, rank, parent: parent as u32, step });
    }

    /// Moves the best `width` into `chosen`, in the order they came. Returns the index of the very
    /// best.
    pub(super) fn choose(&mut self, width: usize, chosen: &mut Vec<Candidate>) -> usize {
        self.mark_duplicates();
        self.keep_best(width);
        std::mem::swap(&mut self.all, chosen);
        self.all.clear();
        let ranks = chosen.iter().map(|candidate| candidate.rank);
        let lowest = ranks.clone().min().expect("every position has a move");
        self.base = self.base.wrapping_add(lowest as i32 - LEVEL);
        ranks.take_while(|&rank| rank != lowest).count()
    }

    /// A collision in the table only lets a duplicate through.
    fn mark_duplicates(&mut self) {
        let table_size = (3 * self.all.len() / 2).next_power_of_two();
        if self.seen.len() < table_size || self.serial > u32::MAX / 2 {
            self.seen = vec![(0, 0); table_size];
            self.serial = 1;
        }
        for index in 0..self.all.len() {
            let Candidate { totals: Totals { hash, .. }, rank, .. } = self.all[index];
            let entry =
                &mut self.seen[(hash.wrapping_mul(0x9e37_79b1) >> 8) as usize & (table_size - 1)];
            if (entry.0 == hash) & (entry.1 >= self.serial) {
                let twin = &mut self.all[(entry.1 - self.serial) as usize];
                if twin.rank <= rank {
                    self.all[index].rank = DUPLICATE;
                    continue;
                }
                twin.rank = DUPLICATE;
            }
            *entry = (hash, self.serial + index as u32);
        }
        self.serial += self.all.len() as u32;
    }

    fn keep_best(&mut self, width: usize) {
        self.ranks.clear();
        self.ranks.extend(self.all.iter().map(|candidate| candidate.rank));
        let last = width.min(self.ranks.len()) - 1;
        let (better, &mut cutoff, _) = self.ranks.select_nth_unstable(last);
        let ties = 1 + better.iter().filter(|&&rank| rank == cutoff).count();
        let mut ties_left = if cutoff == DUPLICATE { 0 } else { ties };
        // Written without branches, since which candidates stay is unpredictable.
        let mut kept = 0;
        for index in 0..self.all.len() {
            let candidate = self.all[index];
            let takes_tie = (candidate.rank == cutoff) & (ties_left > 0);
            ties_left -= usize::from(takes_tie);
            self.all[kept] = candidate;
            kept += usize::from((candidate.rank < cutoff) | takes_tie);
        }
        self.all.truncate(kept);
    }
}
