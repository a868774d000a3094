//! A student says what a search does next, and is told why if that is wrong.

use slidesaw_solver::textbook::Algorithm;
use slidesaw_solver::textbook::reason::Rule;
use slidesaw_solver::textbook::trace::{Moment, Trace};
use slint::SharedString;

use super::reasons;
use super::story::FRONTIER_SHOWN;
use crate::app::ui::Phrase;
use crate::app::words::Words;
use crate::render::diagram::short;

/// What comes after a moment of a search.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    trace: &'a Trace,
    at: Moment,
}

pub(in crate::app) enum Answer {
    /// One of the options, by its place.
    Node(usize),
    /// The next node's *f*, or the next bound.
    Number(SharedString),
}

impl<'a> Question<'a> {
    /// There is one after each expansion but the last.
    pub(super) fn after(trace: &'a Trace, at: Moment) -> Option<Self> {
        (at.has_children && at.turn < trace.turns()).then_some(Self { trace, at })
    }

    /// The right node and its nearest rivals, in the order of their joining.
    pub(super) fn options(self) -> Vec<usize> {
        let mut options: Vec<_> = self.trace.contenders(self.at).take(FRONTIER_SHOWN).collect();
        options.sort_unstable();
        options
    }

    /// The name of the number that can be given, and its right value.
    pub(super) fn number(self) -> Option<(Phrase, f64)> {
        let next = self.trace.node(self.trace.expanded(self.at.turn + 1)?);
        let bound = self.trace.next_bound(self.at).map(|bound| (Phrase::NextBound, bound));
        bound.or((self.trace.algorithm == Algorithm::Astar).then(|| (Phrase::NextScore, next.f())))
    }

    pub(super) fn text(self) -> Phrase {
        match self.number() {
            Some((Phrase::NextBound, _)) => Phrase::AskBound,
            Some(_) => Phrase::AskNodeOrScore,
            None => Phrase::AskNode,
        }
    }

    /// What to say to an answer that is right, or to one that is wrong.
    pub(super) fn judge(
        self,
        answer: &Answer,
        words: &Words,
    ) -> Result<SharedString, SharedString> {
        let praise = match answer {
            Answer::Node(place) => self.judge_node(*place, words)?,
            Answer::Number(text) => self.judge_number(text).map_err(|phrase| words.say(phrase))?,
        };
        let reason = reasons::of_turn(self.trace, self.at.turn + 1, words);
        Ok(slint::format!("{} {reason}", words.say(praise)))
    }

    fn judge_node(self, place: usize, words: &Words) -> Result<Phrase, SharedString> {
        let trace = self.trace;
        let (Some(&picked), Some(next)) =
            (self.options().get(place), trace.expanded(self.at.turn + 1))
        else {
            return Err(SharedString::new());
        };
        let node = trace.node(picked);
        let [h, f] = [node.h, node.f()].map(|it| words.decimal(short(it)));
        let is_sibling = node.parent() == trace.node(next).parent();
        Err(match (trace.rule(next, picked), trace.algorithm) {
            _ if picked == next => return Ok(Phrase::RightAnswer),
            (Rule::Tiles, _) => return Ok(Phrase::AsGood),
            (Rule::Score, Algorithm::Astar) => words.fill(Phrase::WrongF, &[&node.g, &h, &f]),
            (Rule::Score, _) => words.fill(Phrase::WrongH, &[&h]),
            (Rule::Depth, _) => words.say(Phrase::WrongDepth),
            (Rule::Goal, _) => words.say(Phrase::WrongGoal),
            (Rule::Oldest, Algorithm::Astar | Algorithm::BestFirst) => {
                words.say(Phrase::WrongTieOldest)
            }
            (Rule::Newest, Algorithm::Astar | Algorithm::BestFirst) => {
                words.say(Phrase::WrongTieNewest)
            }
            (Rule::Oldest, _) => words.say(Phrase::WrongOldest),
            (Rule::Newest, _) if is_sibling => words.say(Phrase::WrongNewest),
            (Rule::Newest, _) => words.say(Phrase::WrongBranch),
        })
    }

    fn judge_number(self, text: &str) -> Result<Phrase, Phrase> {
        let given: f64 = text.trim().replace(',', ".").parse().map_err(|_| Phrase::NumberNeeded)?;
        // Scores are shown with two decimals.
        let is = |value: f64| (given - value).abs() < 0.011;
        let options = || self.options().into_iter().map(|id| self.trace.node(id));
        match self.number().ok_or(Phrase::AskNode)? {
            (_, right) if is(right) => Ok(Phrase::RightAnswer),
            (Phrase::NextBound, _) => Err(Phrase::WrongBound),
            _ if options().any(|node| is(node.f())) => Err(Phrase::WrongHigher),
            _ if options().any(|node| is(node.h)) => Err(Phrase::WrongOnlyH),
            _ => Err(Phrase::WrongSum),
        }
    }
}
