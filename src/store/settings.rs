//! Preferences, and how the window was left.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use slidesaw_rules::jigsaw::cut::Style;
use slidesaw_rules::sliding::mode::Mode;
use slidesaw_rules::sliding::{Metric, Size};

use super::lab_setup::LabSetup;
use crate::game::{Kind, Session};

const RECENT_PICTURES: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub row_slides: bool,
    pub hover: bool,
    pub marks_home: bool,
    /// Whether a hint is the shortest path's next move, and not the method's next step.
    pub shortest_hints: bool,
    /// What counts as one move, of the player and of the solver.
    pub metric: Metric,
    pub speed_solving: bool,
    pub speed_mode: Mode,
    /// `None` takes that of the game which Speed Solving sets aside.
    pub speed_size: Option<Size>,
    pub session: Session,
    /// Those for up, left, down and right in Speed Solving. Empty for the usual ones.
    pub keys: String,
    pub keys_move_gap: bool,
    /// The largest in Speed Solving, in logical pixels.
    pub tile_size: Option<u16>,
    /// Whether the player has yet to finish a sliding puzzle, or to put away its goal. Nobody is
    /// new whose settings lack this.
    #[serde(default)]
    pub is_newcomer: bool,
    /// The same for jigsaws.
    #[serde(default)]
    pub is_new_to_jigsaws: bool,
    pub animation: Animation,
    pub tile_colours: TileColours,
    pub scheme: Scheme,
    /// Such as `de`. `None` follows the system.
    pub language: Option<String>,
    /// What the sheet for a new puzzle suggests for a jigsaw.
    pub cut: Style,
    pub rotation: bool,
    pub ghost: bool,
    /// Whether jigsaws are played without the box picture and the ghost image.
    pub mystery: bool,
    pub lock_placed: bool,
    /// `None` picks one to suit the picture.
    pub cloth: Option<Cloth>,
    pub scrolling: Scrolling,
    pub box_picture: BoxPlace,
    /// Of the window. `None` until the player resizes the panel.
    pub trays_share: Option<f32>,
    pub sound: bool,
    /// What others see at a shared table, and on a puzzle that is sent.
    pub name: String,
    /// As it was typed. Empty for none.
    pub relay: String,
    pub show_numbers: bool,
    pub show_picture: bool,
    pub numbers_only: bool,
    /// `None` until the lab is first used.
    pub lab: Option<LabSetup>,
    pub view: View,
    /// In logical pixels.
    pub window: (u16, u16),
    pub maximized: bool,
    /// Latest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            row_slides: true,
            hover: false,
            marks_home: false,
            shortest_hints: false,
            metric: Metric::SingleTile,
            speed_solving: false,
            speed_mode: Mode::Single,
            speed_size: None,
            session: Session::default(),
            keys: String::new(),
            keys_move_gap: false,
            tile_size: None,
            is_newcomer: true,
            is_new_to_jigsaws: true,
            animation: Animation::Normal,
            tile_colours: TileColours::Fringe,
            scheme: Scheme::System,
            language: None,
            cut: Style::DieCut,
            rotation: false,
            ghost: false,
            mystery: false,
            lock_placed: false,
            cloth: None,
            scrolling: Scrolling::Automatic,
            box_picture: BoxPlace { right: 1.0, top: 0.0, size: 0.28 },
            trays_share: None,
            sound: true,
            name: String::new(),
            relay: String::new(),
            show_numbers: false,
            show_picture: false,
            numbers_only: false,
            lab: None,
            view: View::Sliding,
            window: (960, 740),
            maximized: false,
            recent: Vec::new(),
        }
    }
}

impl Settings {
    /// Speed Solving leaves the player's other choices as they are, for when it ends.
    pub(crate) fn is_racing(&self) -> bool {
        self.speed_solving && self.view == View::Sliding
    }

    pub(crate) fn remember_picture(&mut self, path: &Path) {
        // JSON holds only Unicode, and one odd name must not make the settings unwritable.
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            self.recent.retain(|known| *known != path);
            self.recent.insert(0, path);
            self.recent.truncate(RECENT_PICTURES);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Animation {
    None,
    Fast,
    Normal,
    Slow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TileColours {
    Plain,
    Rows,
    Fringe,
    SplitFringe,
    Halves,
    Quarters,
    /// Those of the stage in hand, in Speed Solving.
    Grids,
}

/// The colour of a jigsaw's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cloth {
    Slate,
    Green,
    Blue,
    Sand,
    Wine,
    Black,
    White,
}

impl Cloth {
    /// The calmest first.
    pub(crate) const ALL: [Self; 7] =
        [Self::Slate, Self::Green, Self::Blue, Self::Sand, Self::Wine, Self::Black, Self::White];
}

/// What scrolling does to a jigsaw's table. Automatically, a wheel zooms and a trackpad pans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scrolling {
    Automatic,
    Zooms,
    Pans,
}

/// Where the box picture floats, in shares of the table's view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BoxPlace {
    pub right: f64,
    pub top: f64,
    /// The root of its share of the area, so that pictures of any shape are alike in size.
    pub size: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scheme {
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum View {
    Shelf,
    Sliding,
    Jigsaw,
    Lab,
    Records,
}

impl View {
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Sliding => Self::Sliding,
            Kind::Jigsaw => Self::Jigsaw,
        }
    }

    /// The kind of game that it shows.
    pub(crate) fn kind(self) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| Self::of(kind) == self)
    }
}
