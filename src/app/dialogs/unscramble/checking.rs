//! The picture as it was put together, for the player to mend.

use slidesaw_picture::Picture;
use slidesaw_reader::{Basis, MOST_COMPARED_CELLS, Reading};
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slint::SharedString;

use crate::app::models::Rows;
use crate::app::previews::Preview;
use crate::app::ui::{self, Phrase, UnscrambleStep};
use crate::app::words::Words;
use crate::jobs::Job;
use crate::play::Workers;
use crate::requests::{BoardRead, ReadBoard, Restore, WithPixels};

pub(super) struct Checking {
    read: BoardRead,
    /// Of the picture's file.
    name: String,
    /// With the player's corrections.
    reading: Reading,
    is_finished_lost: bool,
    preview: Preview,
    /// The home of the tile that waits for another to change places with, or for its number.
    picked: Option<usize>,
    is_number_bad: bool,
    starting: Job<Option<WithPixels>>,
    tiles: Rows<ui::ReadTile>,
}

impl Checking {
    pub(super) fn new(read: BoardRead, asked: &ReadBoard) -> Self {
        let (preview, picked, is_number_bad, starting, tiles) = Default::default();
        Self {
            name: asked.picture.0.as_photo().map(|photo| photo.name.clone()).unwrap_or_default(),
            reading: read.found.reading.clone(),
            is_finished_lost: asked.finished.is_some()
                && read.found.reading.size.cells() <= MOST_COMPARED_CELLS
                && read.found.basis == Basis::Seams,
            read,
            preview,
            picked,
            is_number_bad,
            starting,
            tiles,
        }
    }

    pub(super) fn pick(&mut self, home: usize) {
        self.is_number_bad = false;
        match self.picked.take() {
            _ if home >= self.reading.cells.len() => {}
            None => self.picked = Some(home),
            Some(other) if other == home => {}
            Some(other) => self.exchange(home, other),
        }
    }

    pub(super) fn number(&mut self, text: &str) {
        let homes = self.reading.goal().cells_by_tile();
        let home = text.trim().parse().ok().and_then(|tile: usize| homes.get(tile));
        self.is_number_bad = home.is_none() || self.picked.is_none();
        if let Some((&home, picked)) = home.zip(self.picked) {
            self.picked = None;
            // It may be no tile at all, or the gap may be one.
            let gap_home = self.reading.gap_home;
            self.exchange_tiles(home, picked);
            self.reading.gap_home = gap_home;
        }
    }

    /// The gap takes its home with it. Numbers make room for it, so that they stay in order.
    fn exchange(&mut self, a: usize, b: usize) {
        let gap_home = self.reading.goal().gap();
        let Some(other) = [(a, b), (b, a)].into_iter().find(|it| it.0 == gap_home).map(|it| it.1)
        else {
            return self.exchange_tiles(a, b);
        };
        if self.read.found.basis == Basis::Numbers {
            self.reading.move_gap_home(other);
            self.starting.stop();
        } else {
            self.exchange_tiles(a, b);
        }
        self.reading.gap_home = Some(other);
    }

    fn exchange_tiles(&mut self, a: usize, b: usize) {
        self.reading.cells.swap(a, b);
        [a, b].into_iter().for_each(|home| self.reading.cells[home].is_doubtful = false);
        self.starting.stop();
    }

    pub(super) fn go_on(&mut self, workers: &Workers) {
        if self.obstacle().is_none() {
            let (name, found) = (self.name.clone(), self.read.found.clone());
            self.starting =
                workers.unscrambling.ask(Restore { name, found, reading: self.reading.clone() });
        }
    }

    /// Returns the game, once its picture is made.
    pub(super) fn update(
        &mut self,
        room: Option<ui::Room>,
        workers: &Workers,
    ) -> Option<(Option<Picture>, Puzzle)> {
        if let Some(room) = room {
            self.preview.update(self.read.faces.0.clone(), room, workers);
        }
        let picture = self.starting.take()?.map(|picture| picture.0);
        let puzzle = Puzzle::new(self.reading.position(), Origin::Unscrambled);
        Some((picture, puzzle.with_gap_home(self.reading.goal().gap())))
    }

    pub(super) fn present(&self, words: &Words, dialog: &ui::Unscrambling) -> UnscrambleStep {
        let Reading { size, cells, gap_home } = &self.reading;
        let (obstacle, has_numbers) = (self.obstacle(), self.read.found.basis == Basis::Numbers);
        dialog.set_advice(self.advice(words));
        dialog.set_is_stuck(self.is_number_bad || obstacle.is_some() && self.picked.is_none());
        dialog.set_can_go_on(obstacle.is_none());
        dialog.set_has_numbers(has_numbers);
        dialog.set_picture(self.preview.image.clone());
        dialog.set_columns(size.width() as i32);
        dialog.set_rows(size.height() as i32);
        let tile = |home: usize| ui::ReadTile {
            from: cells[home].from as i32,
            home: home as i32,
            is_gap: *gap_home == Some(home),
            doubtful: cells[home].is_doubtful,
            picked: self.picked == Some(home),
        };
        // Each tile keeps its row, so that a swap is seen as two flights.
        let mut tiles: Vec<_> = (0..cells.len()).map(tile).collect();
        tiles.sort_by_key(|tile| tile.from);
        dialog.set_tiles(self.tiles.show(tiles));
        UnscrambleStep::Checking
    }

    fn advice(&self, words: &Words) -> SharedString {
        let (found, cells) = (&self.read.found, &self.reading.cells);
        let doubtful = cells.iter().filter(|cell| cell.is_doubtful).count();
        let of_tiles = match self.obstacle() {
            _ if self.is_number_bad => {
                return words.fill(Phrase::BadTileNumber, &[&(cells.len() - 1)]);
            }
            _ if self.picked.is_some() => return words.say(Phrase::PickOther),
            Some(obstacle) => words.say(obstacle),
            None if self.is_finished_lost => words.say(Phrase::NotTheFinished),
            None if doubtful > 0 => words.counted(Phrase::SomeDoubtful, doubtful, &[]),
            None if found.basis == Basis::Numbers => words.say(Phrase::NumbersInOrder),
            None => words.say(Phrase::IsThisThePicture),
        };
        // No mark on a tile can show that the grid itself is in doubt.
        match found.is_sure {
            true => of_tiles,
            false => slint::format!("{of_tiles} {}", words.say(Phrase::GridDoubtful)),
        }
    }

    /// Why no game can be made of it.
    fn obstacle(&self) -> Option<Phrase> {
        let found = &self.read.found;
        match (self.reading.is_solved(), self.reading.is_solvable()) {
            (true, _) => Some(Phrase::AlreadySolved),
            (_, true) => None,
            _ if found.is_sure && found.reading == self.reading => Some(Phrase::CannotBeSolved),
            _ => Some(Phrase::CannotBeSlid),
        }
    }
}
