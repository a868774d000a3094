//! The games in progress.

use std::fs::{self, File};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Folders, Store, files};
use crate::jigsaw::geometry::Point;
use crate::picture::Picture;
use crate::progress::{Clock, Phase, Progress};
use crate::{jigsaw, sliding};

/// How many unfinished games are kept to go back to.
const KEPT_GAMES: usize = 4;

/// A game with all that is needed to show it again.
pub(crate) trait Resumable: Clone + Serialize + DeserializeOwned + Send + 'static {
    /// The stem of its file's name.
    const NAME: &str;

    fn picture(&self) -> &Picture;
    fn progress(&self) -> Progress;
    fn progress_mut(&mut self) -> &mut Progress;
    fn has_moves(&self) -> bool;

    /// Whether the player would mind losing it.
    fn is_under_way(&self) -> bool {
        self.has_moves() && self.progress().phase() != Phase::Won
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedSliding {
    pub game: sliding::game::Game,
    pub picture: Picture,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedJigsaw {
    pub game: jigsaw::game::Game,
    pub picture: Picture,
    /// The piece count that the player chose, which the cut only comes near.
    pub asked_for: usize,
    /// The middle of the view and its pixels to the table's unit; `None` while it fits the window.
    pub view: Option<(Point, f32)>,
    pub edges_only: bool,
}

impl Resumable for SavedSliding {
    const NAME: &str = "sliding";

    fn picture(&self) -> &Picture {
        &self.picture
    }

    fn progress(&self) -> Progress {
        self.game.progress
    }

    fn progress_mut(&mut self) -> &mut Progress {
        &mut self.game.progress
    }

    fn has_moves(&self) -> bool {
        self.game.has_history()
    }
}

impl Resumable for SavedJigsaw {
    const NAME: &str = "jigsaw";

    fn picture(&self) -> &Picture {
        &self.picture
    }

    fn progress(&self) -> Progress {
        self.game.progress
    }

    fn progress_mut(&mut self) -> &mut Progress {
        &mut self.game.progress
    }

    fn has_moves(&self) -> bool {
        self.game.has_history()
    }
}

/// A game, and the unfinished ones that were left for it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saved<G> {
    pub current: G,
    /// The next to go back to is last.
    pub previous: Vec<G>,
    /// Drawn anew at each save. It ties the clock file to this one.
    stamp: u32,
}

/// A running clock is saved every second. A file of its own spares rewriting the whole game.
#[derive(Serialize, Deserialize)]
struct SavedClock {
    stamp: u32,
    milliseconds: Clock,
}

impl<G: Resumable> Saved<G> {
    pub(crate) fn new(current: G) -> Self {
        Self { current, previous: Vec::new(), stamp: 0 }
    }

    /// Starts `next`, and says whether the game that it replaces was worth keeping.
    pub(crate) fn replace(&mut self, next: G) -> bool {
        let mut outgoing = std::mem::replace(&mut self.current, next);
        let is_kept = outgoing.is_under_way();
        if is_kept {
            outgoing.progress_mut().enter(Phase::Ready);
            if self.previous.len() >= KEPT_GAMES {
                let played = |&index: &usize| self.previous[index].progress().clock().elapsed();
                let least_played = (0..self.previous.len()).min_by_key(played).unwrap_or(0);
                self.previous.remove(least_played);
            }
            self.previous.push(outgoing);
        }
        is_kept
    }

    /// Like [`Self::replace`], where `latest` is the last of `previous`. The game that it replaces
    /// goes to the far end, so that going back again and again visits them all.
    pub(crate) fn go_back(&mut self, latest: G) -> bool {
        self.previous.pop();
        let is_kept = self.replace(latest);
        self.previous.rotate_right(is_kept.into());
        is_kept
    }
}

impl Folders {
    fn game_file<G: Resumable>(&self, suffix: &str) -> PathBuf {
        self.data.join(format!("{}{suffix}.json", G::NAME))
    }

    pub(crate) fn read_game<G: Resumable>(&self) -> Option<Saved<G>> {
        let mut saved: Saved<G> = self.read(&self.game_file::<G>(""))?;
        let clock = self.read::<SavedClock>(&self.game_file::<G>("-clock"));
        if let Some(clock) = clock.filter(|clock| clock.stamp == saved.stamp) {
            saved.current.progress_mut().set_clock(clock.milliseconds);
        }
        Some(saved)
    }
}

impl Store {
    /// Saves the game as `current`, which may be ahead of the one in `saved`.
    pub(crate) fn save_game<G: Resumable>(&self, saved: &mut Saved<G>, current: G) {
        saved.stamp = rand::random();
        let (saved, folders) = (
            Saved { current, previous: saved.previous.clone(), stamp: saved.stamp },
            self.folders.clone(),
        );
        self.writer.queue(folders.game_file::<G>(""), move |path| {
            // Another window must not remove a picture between its being written and being named.
            fs::create_dir_all(&folders.data)?;
            let lock = File::create(folders.data.join("lock"))?;
            let _ = lock.lock();
            for game in saved.previous.iter().chain([&saved.current]) {
                game.picture().as_photo().map_or(Ok(()), |photo| folders.keep_picture(photo))?;
            }
            files::write(path, &saved)?;
            folders.remove_unused_pictures()
        });
    }

    pub(crate) fn save_clock<G: Resumable>(&self, saved: &Saved<G>) {
        let clock =
            SavedClock { stamp: saved.stamp, milliseconds: saved.current.progress().clock() };
        self.write(self.folders.game_file::<G>("-clock"), clock);
    }
}
