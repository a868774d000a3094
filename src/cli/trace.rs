//! `solve --trace`: a line for each expansion.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::ops::ControlFlow;

use serde_json::json;
use slidesaw_rules::sliding::Size;
use slidesaw_solver::textbook::{Estimator, Node, Observer, Search, total};

use super::searching::json_number;

pub(super) struct Printer<'a> {
    output: BufWriter<StdoutLock<'static>>,
    is_json: bool,
    size: Size,
    /// `None` for an uninformed search.
    estimator: Option<&'a Estimator>,
    /// Of the present pass, in a search that deepens.
    bound: Option<f64>,
    count: u64,
    failure: Option<io::Error>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(search: &Search<'a>, is_json: bool) -> Self {
        Self {
            output: BufWriter::new(io::stdout().lock()),
            is_json,
            size: search.start.size(),
            estimator: search.algorithm.uses_heuristic().then_some(search.estimator),
            bound: None,
            count: 0,
            failure: None,
        }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.failure.take().map_or_else(|| self.output.flush(), Err)
    }
}

impl Observer for Printer<'_> {
    fn start_again(&mut self, bound: f64) {
        self.bound = Some(bound);
    }

    fn expand(&mut self, Node { state, g, .. }: Node, waiting: usize) -> ControlFlow<()> {
        self.count += 1;
        let position = state.unpack(self.size);
        let h = self.estimator.map_or(0.0, |estimator| estimator.of(state));
        let (count, f) = (self.count, total(g, h));
        let written = if self.is_json {
            let [h, f] = [h, f].map(json_number);
            let mut line = json!({"node": count, "position": position, "g": g, "h": h, "f": f, "frontier": waiting});
            self.bound.into_iter().for_each(|bound| line["bound"] = json_number(bound));
            writeln!(self.output, "{line}")
        } else {
            let bound = self.bound.map(|bound| format!(" bound={bound}")).unwrap_or_default();
            writeln!(
                self.output,
                "{count}: {position}  g={g} h={h} f={f} frontier={waiting}{bound}"
            )
        };
        self.failure = written.err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
