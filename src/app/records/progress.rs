//! The plot of a speed-solver's progress: the mean time of each month, or of each day at first.

use std::collections::BTreeMap;

use slidesaw_rules::sliding::average::mean;
use slint::SharedString;

use crate::app::models::Rows;
use crate::app::plot::series;
use crate::app::ui::{self, Phrase};
use crate::app::words::Words;
use crate::dates;
use crate::game::{Measure, Standing};

/// Days are plotted until there are so many months.
const LEAST_MONTHS: usize = 3;

/// With its title. `None` until there are two days.
pub(super) fn plot(standing: &Standing, words: &Words) -> Option<(SharedString, ui::Series)> {
    let (mut days, mut months) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for record in standing.finished().filter(|record| record.is_dated()) {
        let day = dates::day_of(record.finished);
        days.entry(day).or_default().extend(Measure::Time.of(record));
        months.entry(day / 100 * 100 + 1).or_default().extend(Measure::Time.of(record));
    }
    let (periods, title, letters) = match months.len() {
        LEAST_MONTHS.. => (months, Phrase::MeanByMonth, "YYYY-MM".len()),
        _ => (days, Phrase::MeanByDay, "YYYY-MM-DD".len()),
    };
    let [first, last] = [periods.keys().next()?, periods.keys().nth_back(0)?]
        .map(|&day| dates::text(day).chars().take(letters).collect::<String>());
    let means: Vec<_> =
        periods.into_values().filter_map(|times| Some(mean(times).value()? as u64)).collect();
    (means.len() > 1).then(|| {
        (
            words.fill(title, &[&first, &last]),
            series(&means, |time| words.time(time), &Rows::default()),
        )
    })
}
