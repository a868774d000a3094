//! A run in words: where each search stands, what waits in its frontier, and its present line.

use slidesaw_rules::sliding::Board;
use slidesaw_solver::textbook::trace::{Moment, Standing, Trace};
use slidesaw_solver::textbook::{Algorithm, Formula, Heuristic, State};
use slint::{ComponentHandle, ModelRc, SharedString};

use super::boards::{BoardPanel, working};
use super::listing::{Part, listing, marked_part};
use super::quiz::Question;
use super::reasons;
use super::run::{Lane, Run};
use crate::app::models::Rows;
use crate::app::searches;
use crate::app::ui::{self, Phrase};
use crate::app::words::Words;
use crate::render::diagram::short;

pub(super) const FRONTIER_SHOWN: usize = 5;
const PASSES_SHOWN: usize = 6;

#[derive(Default)]
pub(super) struct Story {
    lanes: Rows<ui::Lane>,
    current: BoardPanel,
    children: Strip,
    frontiers: [Strip; 2],
    listing: Rows<ui::CodeLine>,
}

/// A row of small boards.
#[derive(Default)]
struct Strip {
    cards: Rows<ui::NodeCard>,
    tiles: [Rows<i32>; FRONTIER_SHOWN],
}

/// What is on show beside a run's own state.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub goal: &'a Board,
    /// Where the path that is being played has led.
    pub walked: Option<&'a Board>,
    pub question: Option<Question<'a>>,
}

impl Story {
    pub(super) fn present(
        &self,
        run: Option<&Run>,
        scene: Scene,
        words: &Words,
        window: &ui::MainWindow,
    ) {
        let (view, Scene { goal, walked, question }) = (window.global::<ui::Search>(), scene);
        let lanes =
            run.iter().flat_map(|run| run.lanes.iter().map(|lane| (lane, run.moment(lane))));
        view.set_lanes(self.lanes.show(lanes.zip(&self.frontiers).map(|((lane, at), strip)| {
            let trace = &lane.trace;
            let waiting = match question {
                Some(question) => question.options(),
                None => trace.frontier(at).take(FRONTIER_SHOWN).collect(),
            };
            let cards = strip.show(waiting.into_iter(), trace, at, question.is_some(), words);
            let lane = describe(lane, at, words);
            let asked = question.map(|question| words.say(question.text()));
            ui::Lane { cards, sentence: asked.unwrap_or(lane.sentence.clone()), ..lane }
        })));
        view.set_is_asking(question.is_some());
        let number = question.and_then(Question::number);
        view.set_asked_number(number.map(|(name, _)| words.say(name)).unwrap_or_default());
        let Some((run, lane)) = run.and_then(|run| Some((run, run.lanes.first()?))) else { return };
        let (trace, at) = (&*lane.trace, run.moment(lane));
        let node =
            trace.expanded(at.turn.max(1)).map(|id| trace.node(id)).filter(|_| walked.is_none());
        let board = walked.cloned().or(node.map(|node| node.state.unpack(trace.size)));
        let board = board.as_ref().unwrap_or(goal);
        let estimator = trace.algorithm.uses_heuristic().then_some(&trace.estimator);
        view.set_current(self.current.explain(board, None, estimator));
        view.set_working(estimator.map_or_else(SharedString::new, |estimator| {
            match estimator.formula().and_then(Formula::as_name) {
                Some(Heuristic::PatternDatabase) | None => {
                    slint::format!("h = {}", working(estimator, State::pack(board), words))
                }
                Some(_) => words.say(Phrase::Badges),
            }
        }));
        view.set_is_walking(walked.is_some());
        let number = node.and_then(|node| node.number(at));
        view.set_number(number.map(|number| words.count(number as u64)).unwrap_or_default());
        view.set_score(match node {
            Some(node) if estimator.is_some() => {
                let [h, f] = [node.h, node.f()].map(|it| words.decimal(short(it)));
                words.fill(Phrase::FullScore, &[&node.g, &h, &f])
            }
            Some(node) => words.fill(Phrase::DepthScore, &[&node.g]),
            None => SharedString::new(),
        });
        view.set_children(self.children.show(
            trace.children(at),
            trace,
            at,
            question.is_some(),
            words,
        ));
        let marked = marked_part(trace, at, run.playback.script().beat(trace.turns()));
        let line = |&(part, phrase): &(Part, Phrase)| ui::CodeLine {
            text: words.say(phrase),
            indent: part.indent(),
            marked: part == marked,
        };
        view.set_listing(self.listing.show(listing(trace).iter().map(line)));
    }
}

impl Strip {
    /// A student who is asked adds *g* and *h* up.
    fn show(
        &self,
        ids: impl Iterator<Item = usize>,
        trace: &Trace,
        at: Moment,
        is_asking: bool,
        words: &Words,
    ) -> ModelRc<ui::NodeCard> {
        self.cards.show_in_struct(ids.zip(&self.tiles).map(|(id, tiles)| {
            let node = trace.node(id);
            let [h, f] = [node.h, node.f()].map(|it| words.decimal(short(it)));
            let standing = match node.standing(at) {
                Standing::Duplicate => ui::Standing::Duplicate,
                Standing::Pruned => ui::Standing::Pruned,
                _ => ui::Standing::Frontier,
            };
            let label = match trace.algorithm {
                _ if standing == ui::Standing::Duplicate => words.say(Phrase::Seen),
                Algorithm::Astar | Algorithm::Idastar if is_asking => {
                    slint::format!("{} + {h}", node.g)
                }
                Algorithm::Astar | Algorithm::Idastar => slint::format!("f {f}"),
                algorithm if algorithm.uses_heuristic() => slint::format!("h {h}"),
                _ => slint::format!("g {}", node.g),
            };
            let board = node.state.unpack(trace.size);
            ui::NodeCard {
                tiles: tiles.show_in_struct(board.tiles().iter().map(|&tile| tile.into())),
                position: board.to_string().into(),
                label,
                standing,
            }
        }))
    }
}

fn describe(Lane { trace, outcome, picture, .. }: &Lane, at: Moment, words: &Words) -> ui::Lane {
    let is_over = at.turn == trace.turns() && (at.has_children || at.turn == 0);
    let outcome = outcome.as_ref().filter(|_| is_over);
    // All figures are of one moment, which may lie past the end of the record.
    let (waiting, joined) = match outcome.filter(|_| !trace.is_whole) {
        Some(outcome) => (outcome.effort.last_frontier, 0),
        None => (trace.waiting(at), trace.joined(at)),
    };
    let waiting = words.count(waiting as u64);
    let mut sentence = match outcome {
        None if is_over && trace.is_whole => SharedString::new(),
        None if is_over => words.say(Phrase::StillSearching),
        None => {
            reasons::of_turn(trace, at.turn + usize::from(at.has_children || at.turn == 0), words)
        }
        Some(outcome) => reasons::of_outcome(trace, outcome, words),
    };
    if is_over && !trace.is_whole {
        sentence = words.counted(Phrase::PartlyRecorded, at.turn, &[&sentence]);
    }
    ui::Lane {
        name: searches::name(trace.algorithm, trace.estimator.formula(), words),
        nodes: words.count(outcome.map_or(at.turn as u64, |outcome| outcome.effort.nodes)),
        frontier: if joined == 0 {
            waiting
        } else {
            words.counted(Phrase::AndNew, joined, &[&waiting])
        },
        passes: passes(trace, at, words),
        sentence,
        is_over,
        picture: picture.image.clone(),
        cards: ModelRc::default(),
    }
}

/// The latest, each with its bound and its nodes so far.
fn passes(trace: &Trace, at: Moment, words: &Words) -> SharedString {
    let all = trace.passes(at.turn);
    let first = all.len().saturating_sub(PASSES_SHOWN);
    let pass = |index: usize| {
        let nodes = all.get(index + 1).map_or(at.turn, |next| next.after) - all[index].after;
        words.counted(Phrase::PassNodes, nodes, &[&words.decimal(short(all[index].bound))])
    };
    words.list((first > 0).then(|| "…".into()).into_iter().chain((first..all.len()).map(pass)))
}
