//! The controls for whatever is being played back.

use slint::{ComponentHandle, SharedString};

use super::command::Command;
use super::connecting::forward;
use super::ui::{self, Phrase, Transport};
use super::words::Words;
use crate::game::{Control, Playback, Script};

pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Command) + Clone + 'static) {
    let control = |control| Command::Control(control);
    forward!(window.global::<ui::Playback>(), send, {
        on_seek(step) => control(Control::Seek { step: step.max(0) as usize });
        on_control(transport) => match transport {
            Transport::Toggle => control(Control::PlayOrPause),
            Transport::Back => control(Control::StepBack),
            Transport::Forward => control(Control::StepForward),
            Transport::Slower => control(Control::Slower),
            Transport::Faster => control(Control::Faster),
            Transport::Stop => Command::Stop,
        };
    });
}

/// `caption` gets the two `counts`, of what is done and of all, and the clock of a replay in real time.
pub(super) fn present<S: Script>(
    playback: &Playback<S>,
    caption: Phrase,
    counts: [usize; 2],
    words: &Words,
    window: &ui::MainWindow,
) {
    let [made, length] = counts.map(|count| words.count(count as u64));
    let clock = words.stopwatch(playback.milliseconds().unwrap_or(0), 1);
    present_as(playback, words.fill(caption, &[&made, &length, &clock]), window);
}

pub(super) fn present_as<S: Script>(
    playback: &Playback<S>,
    caption: SharedString,
    window: &ui::MainWindow,
) {
    let bar = window.global::<ui::Playback>();
    bar.set_caption(caption);
    bar.set_playing(playback.is_playing());
    bar.set_speed(playback.speed() as f32);
    bar.set_length(playback.script().length() as i32);
    bar.set_position(playback.made() as f32);
}
