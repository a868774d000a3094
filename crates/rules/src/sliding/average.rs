//! Averages as speed-solvers reckon them.

/// What an attempt or an average came to. Less is better, and a DNF is the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Such as milliseconds.
    Of(i64),
    /// Did not finish.
    Dnf,
}

impl Outcome {
    /// `None` for a DNF.
    pub fn value(self) -> Option<i64> {
        if let Self::Of(value) = self { Some(value) } else { None }
    }
}

/// Of three or more, one best and one worst are left out, however many there are.
pub fn average(outcomes: &[Outcome]) -> Outcome {
    let (mut sum, mut finished, mut least, mut most) = (0, 0, i64::MAX, i64::MIN);
    for value in outcomes.iter().filter_map(|outcome| outcome.value()) {
        (sum, finished) = (sum + i128::from(value), finished + 1);
        (least, most) = (least.min(value), most.max(value));
    }
    match (outcomes.len(), outcomes.len() - finished) {
        (1..=2, 0) => rounded(sum, finished),
        (3.., 0) => rounded(sum - i128::from(least) - i128::from(most), finished - 2),
        (3.., 1) => rounded(sum - i128::from(least), finished - 1),
        _ => Outcome::Dnf,
    }
}

/// Of those that were finished.
pub fn mean(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
    let values = outcomes.into_iter().filter_map(Outcome::value);
    match values.fold((0, 0), |(sum, count), value| (sum + i128::from(value), count + 1)) {
        (_, 0) => Outcome::Dnf,
        (sum, count) => rounded(sum, count),
    }
}

fn rounded(sum: i128, count: usize) -> Outcome {
    Outcome::Of((sum + count as i128 / 2).div_euclid(count as i128) as i64)
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Dnf, Of};
    use super::*;

    #[test]
    fn one_best_and_one_worst_are_left_out_and_a_dnf_is_the_worst() {
        assert_eq!(average(&[Of(9), Of(1), Of(20), Of(31), Of(500)]), Of(20));
        assert_eq!(average(&[Of(9), Of(1), Of(20), Of(31), Dnf]), Of(20));
        assert_eq!(average(&[Of(9), Of(1), Of(20), Dnf, Dnf]), Dnf);
        let fifty = [vec![Of(1000); 47], vec![Of(3400); 3]].concat();
        assert_eq!(average(&fifty), Of(1100));
        assert_eq!([average(&[Of(7)]), average(&[Of(7), Dnf]), average(&[])], [Of(7), Dnf, Dnf]);
        assert_eq!([mean([Of(1), Dnf, Of(4)]), mean([Dnf])], [Of(3), Dnf]);
    }
}
