//! Each algorithm as lines of pseudocode, and the line that it has reached.

use slidesaw_solver::textbook::trace::{Moment, Trace};
use slidesaw_solver::textbook::{Algorithm, Ties};

use super::timeline::Beat;
use crate::app::ui::Phrase;

/// What a line of an algorithm does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Begin,
    Loop,
    Take,
    Test,
    Children,
    /// What is done with each child.
    Child,
    /// The frontier is empty.
    End,
}

impl Part {
    pub(super) fn indent(self) -> i32 {
        match self {
            Self::Begin | Self::Loop | Self::End => 0,
            Self::Take | Self::Test | Self::Children => 1,
            Self::Child => 2,
        }
    }
}

pub(super) fn marked_part(trace: &Trace, at: Moment, beat: Option<Beat>) -> Part {
    match beat {
        None => Part::Begin,
        Some(Beat::Take) => Part::Take,
        Some(Beat::Test) => Part::Test,
        Some(Beat::Expand) if trace.children(at).is_empty() => Part::Test,
        Some(Beat::Expand) if trace.frontier_size(at) == 0 && !trace.has_arrived(at) => Part::End,
        Some(Beat::Expand) => Part::Children,
    }
}

pub(super) fn listing(&Trace { algorithm, ties, .. }: &Trace) -> Vec<(Part, Phrase)> {
    use Phrase as Line;
    let (begin, take, for_each_child, end): (_, _, &[_], _) = match algorithm {
        Algorithm::Bfs => {
            (Line::CodeBegin, Line::CodeOldest, &[Line::CodeUnlessSeen], Line::CodeNone)
        }
        Algorithm::PrunedBfs => (
            Line::CodeBegin,
            Line::CodeOldest,
            &[Line::CodeUnlessWorse, Line::CodeUnlessSeen],
            Line::CodeGiveUp,
        ),
        Algorithm::Bidirectional => (
            Line::CodeBeginBoth,
            Line::CodeOldest,
            &[Line::CodeMeet, Line::CodeUnlessSeen],
            Line::CodeNone,
        ),
        Algorithm::Dfs => {
            (Line::CodeBegin, Line::CodeNewest, &[Line::CodeUnlessSeen], Line::CodeNone)
        }
        Algorithm::Greedy => (
            Line::CodeBegin,
            Line::CodeNewest,
            &[Line::CodeUnlessSeen, Line::CodeBestLast],
            Line::CodeNone,
        ),
        Algorithm::Iddfs => (
            Line::CodeBegin,
            Line::CodeNewest,
            &[Line::CodeUnlessBack, Line::CodeWithinG],
            Line::CodeAgain,
        ),
        Algorithm::Idastar => (
            Line::CodeBegin,
            Line::CodeNewest,
            &[Line::CodeUnlessBack, Line::CodeWithinF],
            Line::CodeAgain,
        ),
        Algorithm::BestFirst if ties != Ties::Deepest => {
            (Line::CodeBegin, Line::CodeLowestH, &[Line::CodeUnlessReached], Line::CodeNone)
        }
        Algorithm::Astar if ties != Ties::Deepest => {
            (Line::CodeBegin, Line::CodeLowestF, &[Line::CodeUnlessReached], Line::CodeNone)
        }
        Algorithm::BestFirst => {
            (Line::CodeBegin, Line::CodeLowestH, &[Line::CodeUnlessExpanded], Line::CodeNone)
        }
        Algorithm::Astar => {
            (Line::CodeBegin, Line::CodeLowestF, &[Line::CodeUnlessExpandedAsShort], Line::CodeNone)
        }
        Algorithm::Auto | Algorithm::Method => return Vec::new(),
    };
    let test = if algorithm == Algorithm::Bidirectional { Line::CodeSide } else { Line::CodeTest };
    let head = [
        (Part::Begin, begin),
        (Part::Loop, Line::CodeLoop),
        (Part::Take, take),
        (Part::Test, test),
        (Part::Children, Line::CodeChildren),
    ];
    let stacking =
        (take == Line::CodeNewest && ties == Ties::Oldest).then_some(&Line::CodeFirstOnTop);
    let mut for_each_child: Vec<_> = for_each_child.iter().chain(stacking).collect();
    for_each_child.sort_by_key(|&&line| line == Line::CodeBestLast);
    head.into_iter()
        .chain(for_each_child.into_iter().map(|&line| (Part::Child, line)))
        .chain([(Part::End, end)])
        .collect()
}
