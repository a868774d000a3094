//! What a new game is to be.

use slidesaw_picture::Picture;
use slidesaw_rules::jigsaw::cut::{Recipe, Style};
use slidesaw_rules::jigsaw::{Cut, PIECE_COUNTS};
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::typed;

use crate::game::Kind;

/// The counts that For a Young Child offers.
pub(crate) const CHILDS_COUNTS: [usize; 6] = [4, 6, 9, 12, 16, 24];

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
        style: Option<Style>,
        rotation: Option<bool>,
        seed: u64,
    },
    /// The same for everyone on a date, given as YYYYMMDD.
    Daily(Kind, u32),
}

/// How finely a jigsaw is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grid {
    About {
        pieces: usize,
    },
    Exactly {
        columns: usize,
        rows: usize,
    },
    /// For a young child: no more than the most of [`CHILDS_COUNTS`], and with every aid.
    ForChild {
        pieces: usize,
    },
}

impl Setup {
    pub(crate) fn on_picture(kind: Kind, picture: Picture) -> Self {
        let picture = Some(picture);
        match kind {
            Kind::Sliding => Self::Sliding { picture, puzzle: None },
            Kind::Jigsaw => Self::Jigsaw {
                picture,
                grid: None,
                style: None,
                rotation: None,
                seed: rand::random(),
            },
        }
    }

    pub(crate) fn sliding(puzzle: Puzzle) -> Self {
        Self::Sliding { picture: None, puzzle: Some(puzzle) }
    }

    pub(crate) fn jigsaw(grid: Grid) -> Self {
        Self::Jigsaw {
            picture: None,
            grid: Some(grid),
            style: None,
            rotation: None,
            seed: rand::random(),
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Sliding { .. } => Kind::Sliding,
            Self::Jigsaw { .. } => Kind::Jigsaw,
            Self::Daily(kind, _) => *kind,
        }
    }

    /// The picture that the player has chosen.
    pub(crate) fn picture(&self) -> Option<&Picture> {
        match self {
            Self::Sliding { picture, .. } | Self::Jigsaw { picture, .. } => picture.as_ref(),
            Self::Daily(..) => None,
        }
    }
}

impl Grid {
    /// A count such as `1,000`, or columns by rows.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let grid = match text.split_once(['x', 'X', '×']) {
            Some((columns, rows)) => {
                Self::Exactly { columns: typed::number(columns)?, rows: typed::number(rows)? }
            }
            None => Self::About { pieces: typed::number(text)? },
        };
        PIECE_COUNTS.contains(&grid.asked_for()).then_some(grid)
    }

    pub(crate) fn asked_for(self) -> usize {
        match self {
            Self::About { pieces } | Self::ForChild { pieces } => pieces,
            Self::Exactly { columns, rows } => columns.saturating_mul(rows),
        }
    }

    /// The cut that it gives on a picture, or on its middle if pieces would be too thin.
    pub(crate) fn on(self, picture: &Picture, style: Style, seed: u64) -> Recipe {
        let (columns, rows) = match self {
            Self::About { pieces } => Cut::grid_for(pieces, picture.aspect()),
            Self::Exactly { columns, rows } => (columns, rows),
            Self::ForChild { pieces } => {
                let cut = |pieces| Self::About { pieces }.on(picture, Style::DieCut, seed);
                let most = CHILDS_COUNTS[CHILDS_COUNTS.len() - 1];
                let fitting =
                    (CHILDS_COUNTS[0]..=pieces).rev().map(cut).find(|it| it.count() <= most);
                return fitting.unwrap_or_else(|| cut(pieces));
            }
        };
        let aspect = picture.aspect_on_grid(columns, rows);
        match self {
            Self::About { pieces } if style != Style::Grid => {
                Recipe::about(pieces, aspect, style, seed)
            }
            Self::About { .. } | Self::Exactly { .. } | Self::ForChild { .. } => {
                Recipe::exactly(columns, rows, aspect, style, seed)
            }
        }
    }
}
