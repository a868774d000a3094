//! What the lab offers, and how each thing is named and explained.

use slidesaw_solver::textbook::{Algorithm, Formula, Heuristic};
use slint::SharedString;

use super::ui::Phrase;
use super::words::Words;

pub(super) struct Description {
    pub name: Phrase,
    pub about: Phrase,
}

pub(super) fn describe_algorithm(algorithm: Algorithm) -> Description {
    match algorithm {
        Algorithm::Method => Description { name: Phrase::Method, about: Phrase::AboutMethod },
        Algorithm::Dfs => Description { name: Phrase::Dfs, about: Phrase::AboutDfs },
        Algorithm::Iddfs => Description { name: Phrase::Iddfs, about: Phrase::AboutIddfs },
        Algorithm::Bfs => Description { name: Phrase::Bfs, about: Phrase::AboutBfs },
        Algorithm::Bidirectional => {
            Description { name: Phrase::Bidirectional, about: Phrase::AboutBidirectional }
        }
        Algorithm::PrunedBfs => {
            Description { name: Phrase::PrunedBfs, about: Phrase::AboutPrunedBfs }
        }
        Algorithm::BestFirst => {
            Description { name: Phrase::BestFirst, about: Phrase::AboutBestFirst }
        }
        Algorithm::Greedy => Description { name: Phrase::Greedy, about: Phrase::AboutGreedy },
        Algorithm::Astar => Description { name: Phrase::Astar, about: Phrase::AboutAstar },
        Algorithm::Idastar => Description { name: Phrase::Idastar, about: Phrase::AboutIdastar },
        Algorithm::Auto => Description { name: Phrase::OwnSolver, about: Phrase::AboutOwnSolver },
    }
}

pub(super) fn describe_heuristic(heuristic: Heuristic) -> Description {
    match heuristic {
        Heuristic::Misplaced => {
            Description { name: Phrase::Misplaced, about: Phrase::AboutMisplaced }
        }
        Heuristic::Manhattan => {
            Description { name: Phrase::Manhattan, about: Phrase::AboutManhattan }
        }
        Heuristic::LinearConflict => {
            Description { name: Phrase::LinearConflicts, about: Phrase::AboutLinearConflicts }
        }
        Heuristic::PatternDatabase => {
            Description { name: Phrase::PatternDatabase, about: Phrase::AboutPatternDatabase }
        }
    }
}

pub(super) fn formula_name(formula: &Formula, words: &Words) -> SharedString {
    match formula.as_name() {
        Some(heuristic) => words.say(describe_heuristic(heuristic).name),
        None => slint::format!("h = {formula}"),
    }
}

pub(super) fn about_formula(formula: &Formula) -> Phrase {
    match formula.as_name() {
        Some(heuristic) => describe_heuristic(heuristic).about,
        None if formula.is_surely_admissible() => Phrase::AboutSureFormula,
        None => Phrase::AboutUnsureFormula,
    }
}

/// Without a formula, it has a student's own values.
pub(super) fn name(algorithm: Algorithm, formula: Option<&Formula>, words: &Words) -> SharedString {
    let heuristic = algorithm.uses_heuristic().then(|| {
        formula.map_or_else(|| words.say(Phrase::OwnValues), |it| formula_name(it, words))
    });
    words.list([words.say(describe_algorithm(algorithm).name)].into_iter().chain(heuristic))
}
