//! Who last changed each piece. That decides whether a move came too late, and what Undo may take back.

use rustc_hash::FxHashMap;
use slidesaw_rules::jigsaw::group::{Change, Earlier};
use slidesaw_rules::jigsaw::table::Table;

use super::PlayerId;
use super::messages::Edition;

pub(super) struct Edits {
    /// As the guests have been told it.
    pub table: Table,
    pub edition: Edition,
    /// For each piece. The computer is no player.
    touched: Vec<(Edition, Option<PlayerId>)>,
    last_moves: FxHashMap<PlayerId, LastMove>,
}

struct LastMove {
    edition: Edition,
    way_back: Change,
    disturbed: Vec<usize>,
}

impl Edits {
    pub(super) fn new(table: Table) -> Self {
        let touched = vec![(0, None); table.cut().count()];
        Self { table, edition: 0, touched, last_moves: FxHashMap::default() }
    }

    /// Takes in the table as it is now, and returns the change if there is any.
    pub(super) fn note(&mut self, table: &Table, by: Option<PlayerId>) -> Option<Change> {
        let change = Some(self.table.way_to(table)).filter(|change| !change.is_empty())?;
        self.edition += 1;
        let disturbed = self.table.disturbed_on(table);
        disturbed.iter().for_each(|&piece| self.touched[piece] = (self.edition, by));
        let last =
            LastMove { edition: self.edition, way_back: table.way_to(&self.table), disturbed };
        self.last_moves.extend(by.map(|player| (player, last)));
        self.table = table.clone();
        Some(change)
    }

    /// Whether someone else has changed a piece since the player last heard of the table.
    pub(super) fn is_news_to(&self, player: PlayerId, piece: usize, seen: Edition) -> bool {
        let (edition, by) = self.touched[piece];
        edition > seen && by != Some(player)
    }

    pub(super) fn has_move_of(&self, player: PlayerId) -> bool {
        self.last_moves.contains_key(&player)
    }

    /// What takes a player's last move back, unless it has been built on or is in another's hand.
    pub(super) fn way_back(&self, player: PlayerId, table: &Table) -> Option<Change> {
        let LastMove { edition, way_back, disturbed } = self.last_moves.get(&player)?;
        let is_as_left =
            |&piece: &usize| self.touched[piece].0 == *edition && !table.is_reserved(piece);
        // Any later move may have used a new tray.
        let has_trays = way_back.iter().any(|part| matches!(part, Earlier::Trays(_)));
        (disturbed.iter().all(is_as_left) && (!has_trays || *edition == self.edition))
            .then(|| way_back.clone())
    }

    pub(super) fn forget_move_of(&mut self, player: PlayerId) {
        self.last_moves.remove(&player);
    }
}
