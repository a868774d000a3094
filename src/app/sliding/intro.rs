//! A new picture is seen whole, and then shuffles. The game itself does not wait for this.

use crate::app::screen::Screen;
use crate::app::ui;

const WHOLE_SECONDS: f64 = 1.1;

#[derive(Clone, Copy, Default)]
pub(super) enum Intro {
    #[default]
    Over,
    /// The picture is not yet drawn.
    Waiting,
    Whole {
        until: f64,
    },
    Shuffling {
        until: f64,
    },
}

impl Intro {
    pub(super) fn update(&mut self, is_drawn: bool, screen: &Screen) {
        *self = match *self {
            _ if screen.shuffle_seconds == 0.0 => Self::Over,
            Self::Waiting if is_drawn => Self::Whole { until: screen.now + WHOLE_SECONDS },
            Self::Whole { until } if screen.now >= until => {
                Self::Shuffling { until: screen.now + screen.shuffle_seconds }
            }
            Self::Shuffling { until } if screen.now >= until => Self::Over,
            unchanged => unchanged,
        };
    }

    pub(super) fn due(self) -> Option<f64> {
        match self {
            Self::Whole { until } | Self::Shuffling { until } => Some(until),
            Self::Over | Self::Waiting => None,
        }
    }

    pub(super) fn shown(self) -> ui::Intro {
        match self {
            Self::Over => ui::Intro::None,
            Self::Waiting | Self::Whole { .. } => ui::Intro::Whole,
            Self::Shuffling { .. } => ui::Intro::Shuffling,
        }
    }
}
