//! A board whose tiles have numbers. Each stands once, which settles most doubts.

use std::ops::Range;

use rayon::prelude::*;

use super::digits::{Seen, window_in};
use super::verdict::{Hints, Theory, Verdict, judge};
use crate::grid::Grid;
use crate::rows::{Costs, table};
use crate::sums::Sums;

/// No number is ruled out more firmly than this.
const LEAST_CHANCE: f32 = 3e-4;
/// A number that is read with this chance is plain to see.
const PLAIN: f32 = 0.9;

pub(super) struct Numbered {
    pub verdict: Verdict,
    /// The share of the cells that seem to show what the verdict says.
    pub agreement: f32,
    /// How many plainly show something else.
    pub contradictions: usize,
    /// Whether the gap plainly shows a number, and not a 0.
    pub has_numbered_gap: bool,
    /// Whether it shows nothing at all.
    pub has_empty_gap: bool,
    pub hints: Hints,
    /// The columns and the rows, less outer ones that have no number at all.
    pub spans: [Range<usize>; 2],
}

/// Through the best of some windows. `None` if too few of the numbers are there.
pub(super) fn read(
    sums: &Sums,
    grid: &Grid,
    windows: &[[f32; 3]],
    gap: Option<usize>,
) -> Option<Numbered> {
    let cells = grid.size.cells();
    let look =
        |window: [f32; 3], cell: usize| Seen::in_window(sums, window_in(grid.cell(cell), window));
    let mut best: Option<(f32, Vec<Seen>)> = None;
    for &window in windows {
        let shows_number =
            |&cell: &usize| matches!(look(window, cell).best(), (number, 0.4..) if number <= cells);
        if [1, cells / 2, cells - 1].par_iter().copied().filter(shows_number).count()
            < 1 + usize::from(cells > 16)
        {
            continue;
        }
        let seen: Vec<_> = (0..cells).into_par_iter().map(|cell| look(window, cell)).collect();
        let clearest = |number| seen.iter().map(|it| it.chance(Some(number))).fold(0.0, f32::max);
        let share = (1..cells).map(clearest).sum::<f32>() / (cells - 1) as f32;
        if share > best.as_ref().map_or(0.5, |it| it.0) {
            best = Some((share, seen));
        }
        if share > 0.98 {
            break;
        }
    }
    Some(order(&best?.1, grid, gap))
}

fn order(seen: &[Seen], grid: &Grid, known_gap: Option<usize>) -> Numbered {
    let cells = seen.len();
    let has = |number: Option<usize>| seen.iter().any(|it| it.chance(number) > PLAIN);
    // Some games count from 0.
    let first = usize::from(!(has(Some(0)) && has(None) && !has(Some(cells - 1))));
    let blank = |cell: usize| seen[cell].chance(None) + first as f32 * seen[cell].chance(Some(0));
    let likeliest: Vec<_> = (0..cells).map(|cell| blank(cell).max(seen[cell].best().1)).collect();

    // Some games number every cell, and take any one tile out.
    let lacks_another = has(Some(cells)) && (0..cells).any(|cell| blank(cell) > PLAIN);
    let chance = |gap: usize, cell: usize, home: usize| match (cell == gap, home + 1 == cells) {
        (true, _) if lacks_another => blank(cell),
        (true, true) => blank(cell) + 0.1 * seen[cell].chance(Some(cells)),
        (false, is_last) if !is_last || lacks_another => seen[cell].chance(Some(home + first)),
        _ => 0.0,
    };
    let gaps = (0..cells).filter(|&gap| known_gap.is_none_or(|it| it == gap));
    let mut gaps: Vec<_> = gaps.map(|gap| (chance(gap, gap, cells - 1), gap)).collect();
    gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
    // Less the cell's least cost, so that no tile is put off for being hard to read.
    let cost = |gap: usize, cell: usize, home: usize| match (cell == gap) == (home + 1 == cells)
        || lacks_another
    {
        true => (likeliest[cell] / (chance(gap, cell, home) + LEAST_CHANCE)).ln(),
        false => 1e3,
    };
    let theory = |&(_, gap): &(f32, usize)| Theory {
        gap,
        costs: Costs::of_homes(grid.size, |cell, home| cost(gap, cell, home)),
        leads: Vec::new(),
    };
    let hints = Hints {
        homes: table(grid.size, |cell, home| cost(cells, cell, home)),
        gaps: (0..cells).map(|cell| cost(cell, cell, cells - 1)).collect(),
    };
    let likely = gaps.iter().take(3).filter(|it| it.0 >= 0.01 * gaps[0].0);
    let verdict = judge(&likely.map(theory).collect::<Vec<_>>());
    let gap = verdict.reading.position().gap();
    let placed = || {
        verdict
            .reading
            .cells
            .iter()
            .enumerate()
            .map(|(home, it)| (it.from, chance(gap, it.from, home)))
    };
    let is_contradicted =
        |&(cell, chance): &(usize, f32)| chance < 0.02 && seen[cell].best().1 > PLAIN;
    let spans = [0, 1].map(|axis| {
        let line = |cell: usize| <[usize; 2]>::from(grid.size.column_and_row(cell))[axis];
        let lines = || (0..cells).filter(|&cell| seen[cell].best().1 > 0.6).map(line);
        lines().min().unwrap_or(0)..lines().max().map_or(0, |last| last + 1)
    });
    Numbered {
        spans,
        agreement: placed().filter(|it| it.1 > 0.5).count() as f32 / cells as f32,
        contradictions: placed().filter(is_contradicted).count(),
        has_empty_gap: seen[gap].chance(None) > PLAIN,
        has_numbered_gap: matches!(seen[gap].best(), (1.., 0.6..)),
        hints,
        verdict,
    }
}
