//! The ready lessons: each a board, a setting and a question.

use std::sync::LazyLock;

use slidesaw_rules::sliding::Board;
use slidesaw_solver::textbook::{Algorithm, Conventions, Ties};

use crate::app::ui::Phrase;
use crate::store::lab_setup::{Diagram, LabSetup, SearchChoice};

pub(super) struct Lesson {
    pub question: Phrase,
    /// What to look for.
    pub pointer: Phrase,
    start: &'static str,
    /// Each with its formula. Two are a race.
    searches: &'static [(Algorithm, &'static str)],
    form: Form,
}

#[derive(PartialEq)]
enum Form {
    Tree,
    Map,
    /// A tree, in which the student picks each next node.
    Quiz,
}

const FAR: &str = "7 2 4/5 0 6/8 3 1";

pub(super) const LESSONS: [Lesson; 10] = [
    Lesson {
        question: Phrase::WhyWander,
        pointer: Phrase::WhyWanderPointer,
        start: "1 2 3/0 4 5/7 8 6",
        searches: &[(Algorithm::Dfs, "manhattan"), (Algorithm::Bfs, "manhattan")],
        form: Form::Tree,
    },
    Lesson {
        question: Phrase::HowChoose,
        pointer: Phrase::HowChoosePointer,
        start: "0 4 2/5 1 3/7 8 6",
        searches: &[(Algorithm::Astar, "manhattan")],
        form: Form::Quiz,
    },
    Lesson {
        question: Phrase::WhyBeat,
        pointer: Phrase::WhyBeatPointer,
        start: FAR,
        searches: &[(Algorithm::Bfs, "manhattan"), (Algorithm::Astar, "manhattan")],
        form: Form::Map,
    },
    Lesson {
        question: Phrase::GreedyEnough,
        pointer: Phrase::GreedyEnoughPointer,
        start: FAR,
        searches: &[(Algorithm::BestFirst, "manhattan"), (Algorithm::Astar, "manhattan")],
        form: Form::Map,
    },
    Lesson {
        question: Phrase::HowNone,
        pointer: Phrase::HowNonePointer,
        start: "1 2 3/5 4 0",
        searches: &[(Algorithm::Bfs, "manhattan")],
        form: Form::Tree,
    },
    Lesson {
        question: Phrase::WhatBuy,
        pointer: Phrase::WhatBuyPointer,
        start: FAR,
        searches: &[(Algorithm::Astar, "misplaced"), (Algorithm::Astar, "linear-conflict")],
        form: Form::Tree,
    },
    Lesson {
        question: Phrase::WhatIfOver,
        pointer: Phrase::WhatIfOverPointer,
        start: "4 1 2/5 0 6/7 3 8",
        searches: &[(Algorithm::Astar, "3 * manhattan")],
        form: Form::Tree,
    },
    Lesson {
        question: Phrase::WhyWeigh,
        pointer: Phrase::WhyWeighPointer,
        start: "7 8 5/6 2 3/0 1 4",
        searches: &[(Algorithm::Astar, "1.5 * manhattan"), (Algorithm::Astar, "manhattan")],
        form: Form::Map,
    },
    Lesson {
        question: Phrase::HowBound,
        pointer: Phrase::HowBoundPointer,
        start: "1 2 3/7 5 6/8 4 0",
        searches: &[(Algorithm::Idastar, "manhattan")],
        form: Form::Quiz,
    },
    Lesson {
        question: Phrase::WhatPatterns,
        pointer: Phrase::WhatPatternsPointer,
        start: "8 6 7/2 5 4/3 0 1",
        searches: &[(Algorithm::Astar, "pattern-database"), (Algorithm::Astar, "manhattan")],
        form: Form::Tree,
    },
];

impl Lesson {
    /// The number of the lesson that a set-up is, whichever diagram it shows and whether it asks.
    pub(super) fn number_of(setup: &LabSetup) -> Option<usize> {
        static ALL: LazyLock<[LabSetup; LESSONS.len()]> =
            LazyLock::new(|| LESSONS.each_ref().map(Lesson::setup));
        let (diagram, asks) = (setup.diagram, setup.asks);
        ALL.iter().position(|own| LabSetup { diagram, asks, ..own.clone() } == *setup)
    }

    pub(super) fn setup(&self) -> LabSetup {
        const SOUND: &str = "the lessons are well formed";
        let start: Board = self.start.parse().expect(SOUND);
        let mut searches = self.searches.iter().map(|&(algorithm, formula)| SearchChoice {
            algorithm,
            heuristic: formula.parse().expect(SOUND),
        });
        // A student can tell which node is the oldest.
        let ties = if self.form == Form::Quiz { Ties::Oldest } else { Ties::default() };
        LabSetup {
            first: searches.next().expect(SOUND),
            rival: searches.next(),
            diagram: if self.form == Form::Map { Diagram::Map } else { Diagram::Tree },
            conventions: Conventions { ties, ..Conventions::default() },
            asks: self.form == Form::Quiz,
            ..LabSetup::between(start.clone(), Board::solved(start.size()))
        }
    }
}
