//! The likeliest order of a board's tiles, and how far it can be trusted.

use slidesaw_rules::sliding::Size;

use crate::rows::{Costs, Order};
use crate::{Placed, Reading};

/// About one real board in nine cannot be solved.
const UNSOLVABLE: f32 = 2.1;
/// A tile is doubtful if another has more than this chance to belong in its place.
const DOUBT: f32 = 0.03;
/// A picture that comes out rolled has its gap elsewhere, and nearly all its seams right. So such a
/// rival is taken to be this much likelier than its cost says.
const ROLLED: f32 = 3.0;
/// The cost of a gap that belongs in no corner. No more counts against a rival that differs in few
/// tiles, however many such cells there are, or a reading could be sure just for being the usual one.
const UNUSUAL_HOME: f32 = 5.0;

/// Which cell is the gap, and the costs if it is. They are negative logarithms of chances.
pub(super) struct Theory {
    pub gap: usize,
    pub costs: Costs,
    /// Orders that were found in other ways.
    pub leads: Vec<Order>,
}

/// What is known of the tiles besides their seams, as costs.
pub(super) struct Hints {
    /// A row for each cell, with a cost for each home.
    pub homes: Vec<f32>,
    /// Of each cell being the gap.
    pub gaps: Vec<f32>,
}

pub(super) struct Verdict {
    pub reading: Reading,
    /// That the order is right, if the board is a puzzle and was rightly found.
    chance: f32,
    /// For each home, that another tile belongs there.
    doubts: Vec<f32>,
}

impl Verdict {
    /// The reading, and whether it has such a chance. If not, some tile is marked as the cause.
    pub(super) fn held_to(&self, chance: f32) -> (Reading, bool) {
        let (mut reading, holds) = (self.reading.clone(), self.chance > chance);
        let greatest = self.doubts.iter().copied().fold(0.0, f32::max);
        let borne = if holds { DOUBT } else { DOUBT.min(greatest / 2.0) };
        let cells = reading.cells.iter_mut().zip(&self.doubts);
        cells.for_each(|(cell, &doubt)| cell.is_doubtful = doubt > borne);
        (reading, holds)
    }
}

/// The cost of the gap belonging in a cell: mostly it is the last, and else mostly a corner.
pub(super) fn gap_home_cost(size: Size, home: usize) -> f32 {
    let (last, others) = (size.cells() - 1, [size.width() - 1, size.cells() - size.width()]);
    match home {
        _ if home == last => 0.0,
        0 => 2.4,
        _ if others.contains(&home) => 3.4,
        _ => UNUSUAL_HOME + (size.cells() as f32).ln(),
    }
}

pub(super) fn judge(theories: &[Theory]) -> Verdict {
    let mut all: Vec<_> = theories.iter().flat_map(Theory::orders).collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
    all.dedup();
    let ((lowest, (gap, best)), size) = (&all[0], theories[0].costs.size);
    let reading = reading(size, *gap, best);
    let (mut total, mut against) = (0.0, vec![0.0; size.cells()]);
    for (cost, (other_gap, order)) in all.iter().take_while(|it| it.0 < lowest + 14.0) {
        let differs = |&home: &usize| {
            order[home] != best[home] || (order[home] == *other_gap) != (best[home] == *gap)
        };
        let gap_home = order.iter().position(|from| from == other_gap);
        let rolled = gap_home.filter(|_| gap_home != reading.gap_home);
        let is_near = (0..size.cells()).filter(differs).count() <= size.width();
        let waived =
            rolled.filter(|_| is_near).map_or(0.0, |home| gap_home_cost(size, home) - UNUSUAL_HOME);
        let weight = (lowest - cost + waived.max(0.0)).exp() * rolled.map_or(1.0, |_| ROLLED);
        total += weight;
        (0..size.cells()).filter(differs).for_each(|home| against[home] += weight);
    }
    Verdict { reading, chance: 1.0 / total, doubts: against.iter().map(|it| it / total).collect() }
}

fn reading(size: Size, gap: usize, order: &[usize]) -> Reading {
    let cells = order.iter().map(|&from| Placed { from, turns: 0, is_doubtful: false }).collect();
    Reading { size, cells, gap_home: order.iter().position(|&from| from == gap) }
}

impl Theory {
    /// The good ones, and those a swap away from the best, each with its cost and its gap.
    fn orders(&self) -> Vec<(f32, (usize, Order))> {
        const MOST_SWAPS: usize = 12;
        /// With so many rivals, all is doubtful anyway.
        const KEPT: usize = 600;
        let rated = |order: Order| (self.costs.of(&order), order);
        let found = self.costs.cheap_orders().into_iter().chain(self.leads.iter().cloned());
        let mut all: Vec<_> = found.map(rated).collect();
        let mut lowest = f32::MAX;
        for _ in 0..MOST_SWAPS {
            let best = all.iter().min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 < lowest);
            let Some((cost, best)) = best.cloned() else { break };
            lowest = cost;
            let swapped = |(a, b)| {
                let mut order = best.clone();
                order.swap(a, b);
                rated(order)
            };
            let pairs = (0..best.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            all.extend(pairs.map(swapped).filter(|it| it.0 < lowest + 14.0));
        }
        let with_parity = |(cost, order): (f32, Order)| {
            let is_solvable = reading(self.costs.size, self.gap, &order).is_solvable();
            (cost + if is_solvable { 0.0 } else { UNSOLVABLE }, (self.gap, order))
        };
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        all.into_iter().take(KEPT).take_while(|it| it.0 < lowest + 16.0).map(with_parity).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_that_falls_short_marks_the_tiles_that_are_the_cause() {
        let costs = Costs::of_homes(Size::EIGHT, |cell, home| match (cell, home) {
            _ if cell == home => 0.0,
            (2, 5) | (5, 2) => 2.0,
            _ => 20.0,
        });
        let verdict = judge(&[Theory { gap: 8, costs, leads: Vec::new() }]);
        let marks = |chance| {
            let (Reading { cells, .. }, holds) = verdict.held_to(chance);
            (holds, (0..9).filter(|&home| cells[home].is_doubtful).collect::<Vec<_>>())
        };
        assert_eq!([0.99, 0.9995].map(marks), [(true, vec![]), (false, vec![2, 5])]);
    }

    #[test]
    fn an_order_is_not_sure_if_another_fits_better_but_for_where_its_gap_belongs() {
        let size = Size::new(6, 6).unwrap();
        let costs = Costs::of_homes(size, |cell, home| match (cell, home) {
            (35, _) => gap_home_cost(size, home),
            (33, 34) | (34, 35) => -0.5,
            _ if cell == home => 0.0,
            _ => 20.0,
        });
        let (reading, holds) = judge(&[Theory { gap: 35, costs, leads: Vec::new() }]).held_to(0.99);
        assert!(reading.gap_home == Some(35) && !holds);
    }
}
