//! What the command line asks of the window.

use std::path::PathBuf;

use slidesaw_picture::Picture;
use slidesaw_rules::jigsaw::cut::Style;
use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::puzzle::Puzzle;

use super::{Grid, Setup};
use crate::together::RelayAddress;

/// What to open. With nothing, the last game resumes.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A picture file, or a puzzle that was sent.
    pub picture: Option<PathBuf>,
    /// A link, in place of all else.
    pub link: Option<String>,
    /// A start position.
    pub board: Option<Puzzle>,
    /// The size of a shuffled board.
    pub size: Option<Size>,
    /// The seed of the shuffle or the cut.
    pub seed: Option<u64>,
    /// The piece count of a jigsaw.
    pub jigsaw: Option<usize>,
    /// Its kind of pieces.
    pub cut: Style,
    /// Whether to open the jigsaw to friends, and print the invitation.
    pub together: bool,
    /// In place of the one in the settings.
    pub relay: Option<RelayAddress>,
}

impl Launch {
    /// The games to start, once the picture has been read. The last is the one to show.
    pub(crate) fn setups(self, picture: Option<Picture>, rotation: bool) -> Vec<Setup> {
        let grid = self.jigsaw.map(|pieces| Grid::About { pieces });
        self.setups_with(picture, grid, Some(rotation))
    }

    /// The same, with a jigsaw that only a link can ask for.
    pub(crate) fn setups_with(
        self,
        picture: Option<Picture>,
        grid: Option<Grid>,
        rotation: Option<bool>,
    ) -> Vec<Setup> {
        let names_a_board = self.board.is_some() || self.size.is_some();
        let implies_a_board = grid.is_none() && (self.seed.is_some() || picture.is_some());
        let seed = self.seed.unwrap_or_else(rand::random);
        let shuffled = || Puzzle::shuffled(self.size.unwrap_or(Size::FIFTEEN), seed);
        let sliding = (names_a_board || implies_a_board).then(|| Setup::Sliding {
            picture: picture.clone(),
            puzzle: Some(self.board.clone().unwrap_or_else(shuffled)),
        });
        let jigsaw = grid.map(|grid| Setup::Jigsaw {
            picture,
            grid: Some(grid),
            style: Some(self.cut),
            rotation,
            seed,
        });
        sliding.into_iter().chain(jigsaw).collect()
    }
}
