//! Why a search takes its next node, and how it has ended.

use std::fmt::Display;

use slidesaw_solver::SolveError;
use slidesaw_solver::textbook::reason::Rule;
use slidesaw_solver::textbook::trace::{Moment, Trace};
use slidesaw_solver::textbook::{Algorithm, Outcome, Ties, audit};
use slint::SharedString;

use crate::app::ui::Phrase;
use crate::app::words::Words;
use crate::render::diagram::short;
use crate::requests::RecordSearches;

/// Why the node of a turn comes before the others, by the rule that decides.
pub(super) fn of_turn(trace: &Trace, turn: usize, words: &Words) -> SharedString {
    let Some(id) = trace.expanded(turn) else { return SharedString::new() };
    let node = trace.node(id);
    let bound = trace.passes(turn).last().map_or(0.0, |pass| pass.bound);
    let ([h, f, bound], g) = ([node.h, node.f(), bound].map(|it| words.decimal(short(it))), node.g);
    let number = words.count(turn as u64);
    let say = |phrase, with: &[&dyn Display]| {
        words.fill(phrase, &[&[&number as &dyn Display], with].concat())
    };
    let second = trace.contenders(Moment { turn: turn - 1, has_children: true }).nth(1);
    let is_sibling = second.is_some_and(|other| trace.node(other).parent() == node.parent());
    let rule = second.map(|other| trace.rule(id, other));
    let main = match trace.algorithm {
        Algorithm::Iddfs | Algorithm::Idastar if turn == 1 => {
            return words.fill(Phrase::WhyFirstPass, &[&bound]);
        }
        _ if turn == 1 => return words.say(Phrase::WhyStart),
        Algorithm::Iddfs if g == 0 => say(Phrase::WhyDeeper, &[&bound]),
        Algorithm::Idastar if g == 0 => say(Phrase::WhyAgain, &[&bound]),
        _ if rule == Some(Rule::Goal) => say(Phrase::WhyGoalOnTop, &[]),
        Algorithm::Iddfs | Algorithm::Idastar | Algorithm::Dfs if trace.ties == Ties::Oldest => {
            say(Phrase::WhyFirstChild, &[])
        }
        Algorithm::Iddfs => say(Phrase::WhyIddfs, &[&g, &bound]),
        Algorithm::Idastar => say(Phrase::WhyIdastar, &[&f, &bound]),
        Algorithm::Dfs => say(Phrase::WhyDfs, &[]),
        Algorithm::Greedy => say(Phrase::WhyGreedy, &[&h]),
        Algorithm::Bfs | Algorithm::PrunedBfs => say(Phrase::WhyBfs, &[&g]),
        Algorithm::Bidirectional => say(Phrase::WhyBidirectional, &[&g]),
        Algorithm::BestFirst => say(Phrase::WhyBestFirst, &[&h]),
        Algorithm::Astar | Algorithm::Auto | Algorithm::Method => {
            say(Phrase::WhyAstar, &[&g, &h, &f])
        }
    };
    let has_scores = matches!(trace.algorithm, Algorithm::Astar | Algorithm::BestFirst)
        || trace.algorithm == Algorithm::Greedy && is_sibling;
    let tie = match rule.filter(|_| has_scores) {
        Some(Rule::Depth) => Phrase::TieDepth,
        Some(Rule::Tiles) => Phrase::TieTiles,
        Some(Rule::Oldest) => Phrase::TieOldest,
        Some(Rule::Newest) => Phrase::TieNewest,
        Some(Rule::Score | Rule::Goal) | None => return main,
    };
    slint::format!("{main} {}", words.say(tie))
}

pub(super) fn of_outcome(trace: &Trace, outcome: &Outcome, words: &Words) -> SharedString {
    match &outcome.result {
        Ok(solution) => {
            let phrase = match solution.is_shortest() {
                true if trace.finds_shortest => Phrase::FoundShortest,
                true => Phrase::FoundByLuck,
                false if trace.size.cells() <= audit::MOST_CELLS => Phrase::FoundLonger,
                false => Phrase::FoundSome,
            };
            words.counted(phrase, solution.moves.len(), &[&solution.lower_bound])
        }
        Err(SolveError::Unsolvable(_)) if trace.algorithm == Algorithm::Bidirectional => {
            words.say(Phrase::NeverMet)
        }
        // Half of all arrangements. Some may have been expanded twice.
        Err(SolveError::Unsolvable(_)) => {
            words.counted(Phrase::Exhausted, (3..=trace.size.cells()).product(), &[])
        }
        Err(SolveError::DeadEnd) => words.say(Phrase::DeadEnd),
        Err(SolveError::OutOfMemory) => words.say(Phrase::GaveUpMemory),
        Err(_) => words.fill(Phrase::GaveUpTime, &[&RecordSearches::TIME_LIMIT.as_secs()]),
    }
}
