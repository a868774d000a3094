//! Connects each callback in `ui/` to the method that answers it.

use std::fmt::Write;

use slint::{ComponentHandle, Model, ModelRc, SharedString};

use super::state::Handle;
use super::ui::{self, LabAction};
use crate::jigsaw::geometry::point;

pub(super) fn connect(window: &ui::MainWindow, handle: &Handle) {
    macro_rules! on {
        ($($global:ident . $callback:ident ($app:ident $(, $argument:ident)*) => $action:expr;)*) => {$(
            let own = handle.clone();
            window.global::<ui::$global>().$callback(move |$($argument),*| own.with(|$app| $action));
        )*};
    }
    on! {
        Shell.on_run(app, command, argument) => app.run(command, argument);
        Shell.on_close_dialog(app) => app.close_dialog();
        Shell.on_resized(app) => app.remember_window();
        Shell.on_mail_arrived(app) => app.read_mail();
        Playback.on_control(app, transport, argument) => app.control_playback(transport, argument);

        Sliding.on_touch(app, touch, x, y) => app.sliding.touch(touch, point(x, y));
        Sliding.on_activate(app, tile) => app.sliding.activate(tile as usize);
        Sliding.on_push(app, direction) => app.sliding.push(direction as usize);
        Win.on_replay(app, solvers) => app.sliding.replay_win(solvers);

        Jigsaw.on_touch(app, touch, grip, x, y) => app.jigsaw.at_table(|play| play.touch(touch, grip, point(x, y)));
        Jigsaw.on_zoom_at(app, steps, x, y) => app.jigsaw.at_table(|play| play.zoom(steps, Some(point(x, y))));
        Jigsaw.on_pan(app, x, y) => app.jigsaw.at_table(|play| play.pan(point(x, y)));
        Jigsaw.on_arrow(app, x, y, far) => app.jigsaw.at_table(|play| play.arrow(point(x as f32, y as f32), far));
        Jigsaw.on_take_or_drop(app) => app.jigsaw.at_table(|play| play.take_or_drop());
        Jigsaw.on_let_go(app) => app.jigsaw.at_table(|play| play.let_go());

        Lab.on_choose(app, board, cell) => app.lab.choose(board as usize, cell as usize);
        Lab.on_act(app, action, argument) => match action {
            LabAction::Type => app.ask_for_position(Some(argument as usize)),
            LabAction::TakeGame => app.lab.take(argument as usize, app.sliding.shown().1.clone()),
            _ => app.lab.act(action, argument),
        };

        Prompt.on_submit(app) => app.submit();
        Preferences.on_edited(app) => app.context.read_preferences();
        Records.on_category_chosen(app) => app.context.draw_records();
        Records.on_replay(app, game) => app.replay_record(game as usize);
        Commands.on_filter(app, text) => app.filter_commands(&text);
        Commands.on_run(app, index) => app.run_listed_command(index as usize);
        Cropping.on_propose(app, part) => app.propose_crop(part);
        Cropping.on_apply(app) => app.apply_crop();
    }
    window.global::<ui::Plotter>().on_line(plot_line);
    window.global::<ui::About>().set_version(env!("CARGO_PKG_VERSION").into());
}

/// Path commands for a line through evenly spaced values from 0 to 1.
fn plot_line(values: ModelRc<f32>, width: f32, height: f32) -> SharedString {
    let step = width / (values.row_count().max(2) - 1) as f32;
    values.iter().enumerate().fold(SharedString::new(), |mut commands, (index, value)| {
        let command = if index == 0 { 'M' } else { 'L' };
        let _ =
            write!(commands, "{command}{:.1} {:.1}", index as f32 * step, (1.0 - value) * height);
        commands
    })
}
