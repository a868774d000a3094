//! What a new game is to be.

use crate::game::Kind;
use crate::jigsaw::{Cut, CutError};
use crate::picture::Picture;
use crate::sliding::puzzle::Puzzle;

/// What is not given stays as in the game of that kind which is open.
#[derive(Clone, Debug)]
pub(crate) enum Setup {
    Sliding {
        picture: Option<Picture>,
        puzzle: Option<Puzzle>,
    },
    Jigsaw {
        picture: Option<Picture>,
        grid: Option<Grid>,
        rotation: Option<bool>,
        seed: u64,
    },
    /// The same for everyone on a date, given as YYYYMMDD.
    DailyJigsaw(u32),
}

/// How finely a jigsaw is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grid {
    About { pieces: usize },
    Exactly { columns: usize, rows: usize },
}

impl Setup {
    pub(crate) fn on_picture(kind: Kind, picture: Picture) -> Self {
        let picture = Some(picture);
        match kind {
            Kind::Sliding => Self::Sliding { picture, puzzle: None },
            Kind::Jigsaw => {
                Self::Jigsaw { picture, grid: None, rotation: None, seed: rand::random() }
            }
        }
    }

    pub(crate) fn sliding(puzzle: Puzzle) -> Self {
        Self::Sliding { picture: None, puzzle: Some(puzzle) }
    }

    pub(crate) fn jigsaw(grid: Grid) -> Self {
        Self::Jigsaw { picture: None, grid: Some(grid), rotation: None, seed: rand::random() }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Sliding { .. } => Kind::Sliding,
            Self::Jigsaw { .. } | Self::DailyJigsaw(_) => Kind::Jigsaw,
        }
    }

    pub(crate) fn daily(kind: Kind, date: u32) -> Self {
        match kind {
            Kind::Sliding => Self::sliding(Puzzle::daily(date)),
            Kind::Jigsaw => Self::DailyJigsaw(date),
        }
    }

    /// The picture that the player has chosen.
    pub(crate) fn picture(&self) -> Option<&Picture> {
        match self {
            Self::Sliding { picture, .. } | Self::Jigsaw { picture, .. } => picture.as_ref(),
            Self::DailyJigsaw(_) => None,
        }
    }
}

impl Grid {
    pub(crate) fn asked_for(self) -> usize {
        match self {
            Self::About { pieces } => pieces,
            Self::Exactly { columns, rows } => columns.saturating_mul(rows),
        }
    }

    /// The columns and rows that it gives on a picture.
    pub(crate) fn on(self, picture: &Picture) -> (usize, usize) {
        match self {
            Self::About { pieces } => Cut::grid_for(pieces, picture.aspect()),
            Self::Exactly { columns, rows } => (columns, rows),
        }
    }

    pub(crate) fn cut(self, picture: &Picture, seed: u64) -> Result<Cut, CutError> {
        let (columns, rows) = self.on(picture);
        Cut::new(columns, rows, picture.aspect_on_grid(columns, rows), seed)
    }
}
