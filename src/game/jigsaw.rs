//! The jigsaw as a kind of game.

mod flights;
mod moves;
mod outline;
mod party;

use std::sync::Arc;

use kurbo::Rect;
use serde::{Deserialize, Serialize};
use slidesaw_rules::jigsaw::cut::{Cut, Recipe, Style};
use slidesaw_rules::jigsaw::geometry::Pose;
use slidesaw_rules::jigsaw::group::{Change, Earlier, Group, Spot};
use slidesaw_rules::jigsaw::plan::{self, Hint, Step};
use slidesaw_rules::jigsaw::table::Table;
use slidesaw_rules::jigsaw::tray::Tray;
use slidesaw_rules::jigsaw::{USUAL_ASPECT, arranging};

use super::history::History;
use super::{Category, Played, Rules, StartId};
use crate::jobs::{Request, Tools, reused};
use crate::time::Now;
pub(crate) use flights::{Flights, Stage};
pub(crate) use moves::{LONGEST_SNAP, Move};
pub(crate) use outline::Outline;
pub(crate) use party::{Membership, Party, Player, Secret};

/// The undo history forgets its oldest steps once it holds this many pieces' spots.
const HISTORY_SPOTS: usize = 50_000;

/// A table of pieces.
#[derive(Clone, Debug)]
pub(crate) struct Jigsaw {
    table: Table,
    /// The piece count that the player chose, which the cut only comes near.
    asked_for: usize,
    /// The pieces that are joined, in the order in which they were. It outlasts the undo history.
    joined: Vec<usize>,
    /// Whether the game has sorted pieces for the player.
    pub is_sorted: bool,
    /// The date of a daily puzzle, as YYYYMMDD.
    pub daily: Option<u32>,
    /// Whether it is played with every aid, and with no clock.
    pub is_for_child: bool,
    /// Whether others have had a hand in it.
    pub is_shared: bool,
    pub party: Party,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    cut: Recipe,
    rotation: bool,
    asked_for: usize,
    spots: Vec<Spot>,
    /// Format 1 has none of what follows.
    aspect: Option<f32>,
    #[serde(default)]
    trays: Vec<Tray>,
    joined: Option<Vec<usize>>,
    #[serde(default)]
    sorted: bool,
    daily: Option<u32>,
    #[serde(default)]
    for_child: bool,
    /// In format 2 a tray was a list, whose pieces kept the places that they had on the table.
    #[serde(default)]
    trays_are_laid_out: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    shared: bool,
    #[serde(default, skip_serializing_if = "Party::is_empty")]
    party: Party,
}

/// The solver's step for each piece of a cut.
#[derive(Serialize, Deserialize)]
pub(crate) struct Assemble(#[serde(with = "reused")] Arc<Cut>);

impl Request for Assemble {
    type Answer = Option<Vec<Step>>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        reply(plan::steps(&self.0));
    }
}

impl Jigsaw {
    pub(crate) fn new(cut: Cut, rotation: bool, asked_for: usize) -> Self {
        Self::on(Table::spread(Arc::new(cut), rotation, USUAL_ASPECT), asked_for)
    }

    fn on(table: Table, asked_for: usize) -> Self {
        Self {
            table,
            asked_for,
            joined: Vec::new(),
            is_sorted: false,
            daily: None,
            is_for_child: false,
            is_shared: false,
            party: Party::default(),
        }
    }

    /// Deals the pieces again, as [`Table::spread_around`] does. It is for a game without a move.
    pub(crate) fn spread_for(&mut self, aspect: f64, hidden: Option<Rect>) {
        self.table = Table::spread_around(
            self.table.cut().clone(),
            self.table.has_rotation(),
            aspect,
            hidden,
        );
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// Changes the table as another player has, or as the host says.
    pub(crate) fn follow<T>(&mut self, change: impl FnOnce(&mut Table) -> T) -> T {
        let outcome = change(&mut self.table);
        self.note_joins(std::iter::empty());
        outcome
    }

    /// See [`Table::reserve`].
    pub(crate) fn reserve(&mut self, pieces: impl IntoIterator<Item = usize>) {
        self.table.reserve(pieces);
    }

    pub(crate) fn asked_for(&self) -> usize {
        self.asked_for
    }

    pub(crate) fn piece_count(&self) -> usize {
        self.table.cut().count()
    }

    /// How many joins have been made, of the one fewer than the pieces that finish the puzzle.
    pub(crate) fn joins(&self) -> usize {
        self.piece_count() - self.table.groups().len()
    }

    /// Those that lie neither on their place nor in the largest group.
    pub(crate) fn pieces_left(&self) -> usize {
        let groups = self.table.groups().iter().enumerate();
        let left =
            groups.filter(|(index, group)| !group.is_home() && (*index > 0 || group.is_loose()));
        left.map(|(_, group)| group.pieces.len()).sum()
    }

    fn redealt(&self, cut: Arc<Cut>) -> Self {
        let table = Table::spread(cut, self.table.has_rotation(), self.table.aspect());
        Self { is_for_child: self.is_for_child, ..Self::on(table, self.asked_for) }
    }

    /// Brings `joined` up to date. Of the pieces that are new to it, those in `first` come first.
    fn note_joins(&mut self, first: impl Iterator<Item = usize>) {
        let count = self.piece_count();
        let mut is_listed = vec![false; count];
        let known = std::mem::take(&mut self.joined).into_iter();
        self.joined = (known.chain(first).chain(0..count))
            .filter(|&piece| piece < count && !self.table.group(piece).is_loose())
            .filter(|&piece| !std::mem::replace(&mut is_listed[piece], true))
            .collect();
    }
}

/// Each piece that a change moves, with the spot that it had.
fn spots_in(change: &Change) -> impl Iterator<Item = (usize, Spot)> {
    change.iter().filter_map(|earlier| match *earlier {
        Earlier::Spot(piece, spot) => Some((piece, spot)),
        Earlier::Trays(_) => None,
    })
}

impl Rules for Jigsaw {
    type Move = Move;
    type Step = Change;
    type Stored = Stored;
    type Search = Assemble;
    type Solution = Vec<Step>;
    type Script = Flights;
    type Hint = Hint;

    fn make(&mut self, wanted: Move) -> Option<Change> {
        self.is_sorted |= matches!(wanted, Move::Sort { .. } | Move::EdgesFirst { .. });
        let change = self.table.change(|table| wanted.make_on(table));
        self.note_joins(std::iter::empty());
        (!change.is_empty()).then_some(change)
    }

    fn make_played(&mut self, solution: &Flights) -> Option<Change> {
        let change = self.table.change(|table| solution.make_on(table));
        self.note_joins(solution.made().into_iter().map(|(piece, _)| piece));
        (!change.is_empty()).then_some(change)
    }

    fn undo(&mut self, step: &mut Change) {
        self.table.exchange(step);
        self.note_joins(std::iter::empty());
    }

    fn redo(&mut self, step: &mut Change) {
        self.undo(step);
    }

    fn trim(history: &mut History<Change>) {
        let mut spots: usize = history.made.iter().map(Vec::len).sum();
        while let Some(oldest) = history.made.pop_front_if(|_| spots > HISTORY_SPOTS) {
            spots -= oldest.len();
        }
    }

    fn is_solved(&self) -> bool {
        self.table.groups().len() == 1
    }

    fn took_work(&self) -> bool {
        self.is_shared || self.party.part.is_some()
    }

    fn is_shared(&self) -> bool {
        self.is_shared
    }

    fn known_as(&self) -> Option<u64> {
        self.party.part.as_ref().filter(|part| !part.is_host).map(|part| part.table)
    }

    fn at_start(&self, _: Now) -> Self {
        Self { daily: self.daily, ..self.redealt(self.table.cut().clone()) }
    }

    fn dealt_anew(&self, seed: u64) -> Self {
        let cut = Recipe { seed, ..self.table.cut().recipe() }.cut();
        self.redealt(Arc::new(cut.expect("the same but for its seed was accepted before")))
    }

    fn start_id(&self) -> StartId {
        let Recipe { style, columns, rows, seed, .. } = self.table.cut().recipe();
        let style = match style {
            Style::Grid => "",
            Style::DieCut => " die-cut",
            Style::Honeycomb => " honeycomb",
            Style::Wooden => " wooden",
        };
        StartId::of(&format!("jigsaw {columns}x{rows} {seed}{style}"))
    }

    fn category(&self) -> Category {
        Category::Jigsaw { pieces: self.piece_count(), rotation: self.table.has_rotation() }
    }

    fn daily(&self) -> Option<u32> {
        self.daily
    }

    fn progress(&self) -> usize {
        100 * self.joins() / (self.piece_count() - 1)
    }

    fn played(&self, _: u64) -> Played {
        Played::Jigsaw {
            pieces: self.piece_count(),
            rotation: self.table.has_rotation(),
            sorted: self.is_sorted,
            daily: self.daily,
            for_child: self.is_for_child,
            shared: self.is_shared,
        }
    }

    fn replay(&self, _: &History<Change>) -> Flights {
        let moves =
            self.joined.iter().map(|&piece| Step { piece, pose: Pose::HOME, matched: None });
        Flights::new(self.at_start(Now::default()).table, moves.collect())
    }

    fn search(&mut self) -> Assemble {
        Assemble(self.table.cut().clone())
    }

    fn script_of(&self, steps: Vec<Step>) -> Flights {
        Flights::new(self.table.clone(), plan::by_group(steps, &self.table))
    }

    fn hint(&self) -> Option<Hint> {
        plan::hint(&self.table)
    }

    fn is_open(&self, hint: Hint) -> bool {
        !self.table.are_joined(hint.anchor, hint.loose)
    }

    fn store(&self) -> Stored {
        Stored {
            cut: self.table.cut().recipe(),
            rotation: self.table.has_rotation(),
            asked_for: self.asked_for,
            spots: self.table.spots().to_vec(),
            aspect: Some(self.table.aspect() as f32),
            trays: self.table.trays().to_vec(),
            joined: Some(self.joined.clone()),
            sorted: self.is_sorted,
            daily: self.daily,
            for_child: self.is_for_child,
            trays_are_laid_out: true,
            shared: self.is_shared,
            party: self.party.clone(),
        }
    }

    fn restore(stored: Stored, history: &History<Change>) -> Result<Self, &'static str> {
        Self::restore_with(stored, history, None)
    }
}

impl Jigsaw {
    /// `ready` spares the cutting, if it is the stored game's own cut.
    pub(super) fn restore_with(
        stored: Stored,
        history: &History<Change>,
        ready: Option<Cut>,
    ) -> Result<Self, &'static str> {
        let Stored {
            cut,
            rotation,
            asked_for,
            spots,
            aspect,
            trays,
            joined,
            sorted,
            daily,
            for_child,
            trays_are_laid_out,
            shared,
            party,
        } = stored;
        let ready = ready.filter(|ready| ready.recipe() == cut);
        let cut = ready.or_else(|| cut.cut_again()).ok_or("the game makes no such cut")?;
        let mut earlier = history.made.iter().chain(&history.undone).flat_map(spots_in);
        if !earlier.all(|(piece, spot)| piece < spots.len() && spot.is_possible_for(piece)) {
            return Err("the undo history does not match the cut");
        }
        let mut table =
            Table::restore(cut, rotation, aspect.map_or(USUAL_ASPECT, f64::from), spots, trays)
                .ok_or("the pieces do not match the cut")?;
        let lists = table.trays().iter().filter(|_| !trays_are_laid_out);
        for tray in lists.map(|tray| tray.id).collect::<Vec<_>>() {
            let pieces: Vec<_> = table.on(Some(tray)).map(Group::leader).collect();
            table.tidy(&arranging::into_tray(&table, &pieces, tray), 0.0, Some(tray));
        }
        let mut jigsaw = Self {
            is_sorted: sorted,
            daily,
            is_for_child: for_child,
            is_shared: shared,
            party,
            ..Self::on(table, asked_for)
        };
        // Failing that, the order in which the pieces were first moved comes near.
        let moved = history.made.iter().flat_map(spots_in).map(|(piece, _)| piece);
        jigsaw.note_joins(joined.into_iter().flatten().chain(moved));
        Ok(jigsaw)
    }
}

#[cfg(test)]
mod tests;
