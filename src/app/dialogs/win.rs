//! The win dialog, and the moment before it in which the picture completes and confetti falls.

use slidesaw_rules::sliding::puzzle::Origin;
use slint::ComponentHandle;

use crate::app::context::Context;
use crate::app::models::Rows;
use crate::app::plot::series;
use crate::app::screen::Screen;
use crate::app::ui::{self, Phrase};
use crate::app::words::Words;
use crate::game::{Help, Played};
use crate::jobs::Job;
use crate::play::{AnySlot, Win};

/// The dialog opens this many slides after the last move.
const WAIT_SLIDES: f64 = 7.0;
const CONFETTI_SLIDES: f64 = 16.0;

#[derive(Default)]
pub(super) struct Celebration {
    opens: Opens,
    /// Confetti waits for the system to say whether motion is welcome.
    prefers_stillness: Job<bool>,
    pub confetti_ends: Option<f64>,
    distances: Rows<f32>,
    lines: Rows<ui::WinLine>,
}

#[derive(Clone, Copy, Default)]
enum Opens {
    #[default]
    Never,
    At(f64),
    AfterReplay,
}

impl Celebration {
    pub(super) fn begin(is_own_win: bool, Context { screen, machine, .. }: &Context) -> Self {
        let is_animated = is_own_win && screen.slide_seconds > 0.0;
        Self {
            opens: Opens::At(screen.now + WAIT_SLIDES * screen.slide_seconds),
            prefers_stillness: if is_animated {
                machine.prefers_stillness()
            } else {
                Job::default()
            },
            ..Self::default()
        }
    }

    pub(super) fn update(&mut self, screen: &Screen) {
        if self.prefers_stillness.take() == Some(false) {
            self.confetti_ends = Some(screen.now + CONFETTI_SLIDES * screen.slide_seconds);
        }
        self.confetti_ends.take_if(|ends| screen.now >= *ends);
    }

    pub(super) fn after_replay() -> Self {
        Self { opens: Opens::AfterReplay, ..Self::default() }
    }

    pub(super) fn due(&self) -> Option<f64> {
        if let Opens::At(time) = self.opens { Some(time) } else { None }
    }

    /// Says, once, that the dialog's time has come.
    pub(super) fn take_turn(&mut self, now: f64, is_replaying: bool) -> bool {
        let has_come = match self.opens {
            Opens::Never => false,
            Opens::At(time) => now >= time,
            Opens::AfterReplay => !is_replaying,
        };
        if has_come {
            self.opens = Opens::Never;
        }
        has_come
    }

    pub(super) fn present(
        &self,
        slot: Option<&dyn AnySlot>,
        words: &Words,
        window: &ui::MainWindow,
    ) {
        let dialog = window.global::<ui::Win>();
        dialog.set_confetti(self.confetti_ends.is_some());
        let Some((slot, win)) = slot.and_then(|slot| Some((slot, slot.win()?))) else { return };
        dialog.set_credit(words.credit(slot.picture()).unwrap_or_default().0);
        dialog.set_lines(self.lines.show(lines(slot, win, words)));
        let count = match &win.record.played {
            Played::Sliding { moves, .. } => win.metric.count(moves),
            Played::Jigsaw { pieces, .. } => *pieces,
        };
        dialog.set_result(ui::Outcome {
            count: count as i32,
            count_text: words.count(count as u64),
            is_jigsaw: win.record.solve().is_none(),
            time: words.time(win.record.milliseconds),
            by_computer: win.by_computer,
            helped: win.record.help != Help::None,
            repeat: win.verdict.is_repeat,
            easy: win.record.origin() == Some(&Origin::Easy),
            shared: win.record.is_shared() && slot.players().len() > 1,
            lettered: win.record.solve().is_some_and(|(puzzle, _)| puzzle.is_lettered()),
            best_time: win.verdict.is_best_time,
            fewest_moves: win.verdict.is_fewest_moves,
        });
        dialog.set_par(match &win.par {
            Some(par) => {
                ui::Par { known: true, moves: par.length() as i32, shortest: par.is_shortest() }
            }
            None => ui::Par::default(),
        });
        dialog.set_distances(series(&win.distances, |count| words.count(count), &self.distances));
    }
}

/// What a sender has to say, and who has joined how many.
fn lines(slot: &dyn AnySlot, win: &Win, words: &Words) -> Vec<ui::WinLine> {
    let message = slot.gift().and_then(|gift| words.message(gift));
    let score = slot.gift().and_then(|gift| gift.to_beat).map(|score| {
        let is_beaten = win.record.is_unaided()
            && !win.verdict.is_repeat
            && win.record.milliseconds < score.milliseconds;
        words.fill(if is_beaten { Phrase::Beaten } else { Phrase::ToBeat }, &[&words.score(score)])
    });
    let mut players: Vec<_> = slot.players().iter().enumerate().collect();
    players.sort_by_key(|(_, player)| std::cmp::Reverse(player.joins));
    let tallies: Vec<_> = (players.into_iter())
        .map(|(id, it)| words.counted(Phrase::JoinsOf, it.joins, &[&words.player(id, &it.name)]))
        .collect();
    let tallies = (!tallies.is_empty()).then(|| tallies.join("\n").into());
    let line = |is_message| move |text| ui::WinLine { text, is_message };
    message
        .map(line(true))
        .into_iter()
        .chain(score.into_iter().chain(tallies).map(line(false)))
        .collect()
}
