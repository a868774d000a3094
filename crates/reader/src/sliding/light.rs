//! Takes a photo's own light off its tiles: its tint, its fall across the board, and a glare.

use slidesaw_rules::sliding::Size;

use crate::sums::Colour;

const TERMS: usize = 10;
/// Keeps a term that the tiles say nothing of at 0.
const CAUTION: f32 = 1e-3;
const ROUNDS: usize = 200;

/// Each tile is a square of samples. `wanted` gives what a cell should look like, where that is known.
pub(super) fn evened<'a>(
    size: Size,
    tiles: &[Vec<Colour>],
    wanted: impl Fn(usize) -> Option<&'a [Colour]>,
) -> Vec<Vec<Colour>> {
    let side = tiles[0].len().isqrt();
    let terms = |cell: usize, sample: usize, channel: usize| {
        let (column, row) = size.column_and_row(cell);
        let share = |index: usize, within: usize, count: usize| {
            (2 * (index * side + within) + 1) as f32 / (count * side) as f32 - 1.0
        };
        let x = share(column, sample % side, size.width());
        let y = share(row, sample / side, size.height());
        let colour = tiles[cell][sample].map(|it| it / 128.0 - 1.0);
        let (own, grey) = (colour[channel], colour.iter().sum::<f32>() / 3.0);
        [1.0, own, own - grey, own * x, own * y, x, y, x * x - 0.33, y * y - 0.33, x * y]
    };
    let weights = [0, 1, 2].map(|channel| {
        let known = (0..tiles.len()).filter_map(|cell| Some((cell, wanted(cell)?)));
        least_squares(known.flat_map(|(cell, colours)| {
            let change =
                move |sample: usize| colours[sample][channel] - tiles[cell][sample][channel];
            (0..side * side).map(move |sample| (terms(cell, sample, channel), change(sample)))
        }))
    });
    let evened = |cell: usize, sample: usize| {
        [0, 1, 2].map(|c| tiles[cell][sample][c] + dot(&terms(cell, sample, c), &weights[c]))
    };
    (0..tiles.len()).map(|cell| (0..side * side).map(|it| evened(cell, it)).collect()).collect()
}

/// The weights of the terms that come nearest to the values, improved one at a time.
fn least_squares(samples: impl Iterator<Item = ([f32; TERMS], f32)>) -> [f32; TERMS] {
    let (mut products, mut sums) = ([[0.0; TERMS]; TERMS], [0.0; TERMS]);
    for (terms, value) in samples {
        for (row, term) in terms.iter().enumerate() {
            sums[row] += term * value;
            products[row].iter_mut().zip(terms).for_each(|(sum, other)| *sum += term * other);
        }
    }
    let (mut weights, caution) = ([0.0; TERMS], CAUTION * products[0][0]);
    for row in (0..ROUNDS).flat_map(|_| 0..TERMS) {
        let missing = sums[row] - dot(&products[row], &weights) - caution * weights[row];
        weights[row] += missing / (products[row][row] + caution);
    }
    weights
}

fn dot(a: &[f32; TERMS], b: &[f32; TERMS]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sums::difference;

    #[test]
    fn a_tint_and_a_fall_of_light_are_taken_off_also_a_tile_that_is_not_known() {
        let colour = |at: usize| [37, 91, 143].map(|step| (at * step % 256) as f32);
        let wanted: Vec<Vec<_>> =
            (0..9).map(|cell| (0..4).map(|it| colour(4 * cell + it)).collect()).collect();
        let lit = |cell: usize, sample: usize| {
            let gain = 0.7 + 0.03 * (cell % 3 * 2 + sample % 2) as f32;
            let [red, green, blue] = wanted[cell][sample];
            [gain * red + 30.0, gain * green + 10.0, 0.8 * gain * blue]
        };
        let tiles: Vec<Vec<_>> =
            (0..9).map(|cell| (0..4).map(|it| lit(cell, it)).collect()).collect();
        let evened = evened(Size::EIGHT, &tiles, |cell| (cell != 4).then(|| &wanted[cell][..]));
        let worst = |tiles: &[Vec<Colour>]| {
            tiles
                .concat()
                .iter()
                .zip(wanted.concat())
                .map(|(a, b)| difference(a, &b))
                .fold(0.0, f32::max)
        };
        assert!(worst(&tiles) > 30.0 && worst(&evened) < 2.0, "{}", worst(&evened));
    }
}
