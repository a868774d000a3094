//! Preferences, and how the window was left.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const RECENT_PICTURES: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub row_slides: bool,
    pub hover: bool,
    pub animation: Animation,
    pub tile_colours: TileColours,
    pub scheme: Scheme,
    pub rotation: bool,
    pub ghost: bool,
    pub show_numbers: bool,
    pub show_picture: bool,
    pub numbers_only: bool,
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
            animation: Animation::Normal,
            tile_colours: TileColours::Fringe,
            scheme: Scheme::System,
            rotation: false,
            ghost: false,
            show_numbers: false,
            show_picture: false,
            numbers_only: false,
            view: View::Sliding,
            window: (960, 740),
            maximized: false,
            recent: Vec::new(),
        }
    }
}

impl Settings {
    pub(crate) fn remember_picture(&mut self, path: &Path) {
        // JSON holds only Unicode, and one odd name must not make the settings unwritable.
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            self.recent.retain(|known| *known != path);
            self.recent.insert(0, path);
            self.recent.truncate(RECENT_PICTURES);
        }
    }
}

/// Declares a setting whose choices the window lists in this order.
macro_rules! choices {
    ($($name:ident: $($choice:ident),+;)+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum $name {
            $($choice),+
        }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$choice),+];
        }
    )+};
}

choices! {
    Animation: None, Fast, Normal, Slow;
    TileColours: Plain, Rows, Fringe;
    Scheme: System, Light, Dark;
    View: Sliding, Jigsaw, Lab;
}
