//! The game's state in a line, for a screen reader that cannot look into the window.

use slint::{SharedString, ToSharedString};

use super::state::App;
use super::ui::Phrase;
use super::words;
use crate::game::{Kind, Race, Rules};

/// Empty while no game is on show.
pub(super) fn state(app: &App) -> SharedString {
    let App { views, context, .. } = app;
    let words = &context.words;
    let Some(status) =
        views.slot(context).filter(|_| !app.is_launching()).map(|slot| slot.status())
    else {
        return SharedString::new();
    };
    let (sliding, jigsaw) = (&views.slots.sliding.open.game, &views.slots.jigsaw.open.game);
    let solved =
        |count| words.list([words.say(Phrase::Solved), count, words::clock(status.milliseconds)]);
    match views.kind() {
        _ if status.is_paused => words.say(Phrase::Paused),
        Kind::Sliding if sliding.is_won() && !status.has_playback => {
            solved(words.counted(Phrase::Moves, sliding.state().move_count(), &[]))
        }
        Kind::Sliding if sliding.state().race().is_some_and(Race::is_blind) => {
            words.say(Phrase::Blindfold)
        }
        Kind::Sliding => views.sliding_board().to_shared_string(),
        Kind::Jigsaw if views.is_cutting(context) => words.say(Phrase::Cutting),
        Kind::Jigsaw if jigsaw.is_won() => {
            solved(words.counted(Phrase::Pieces, jigsaw.state().piece_count(), &[]))
        }
        Kind::Jigsaw => words.fill(Phrase::Joined, &[&jigsaw.state().progress()]),
    }
}
