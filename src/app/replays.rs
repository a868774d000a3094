//! Watching a replay and passing it on, wherever it comes from.

use std::rc::Rc;

use slidesaw_rules::sliding::replay::{Replay, SlidysimLink};

use super::command::Command;
use super::context::Context;
use super::ui::{Phrase, SolveAction};
use crate::game::{Record, replay_of};
use crate::link;

pub(super) fn act_on_records<'a>(
    records: impl IntoIterator<Item = &'a Record>,
    action: SolveAction,
    context: &mut Context,
) {
    let records: Vec<_> = records.into_iter().collect();
    match (replay_of(records.iter().copied()), &records[..]) {
        (_, [record]) if record.is_imported() => context.remark(Phrase::OnlyATime),
        (Some(replay), [_, ..]) => act(replay.into(), action, context),
        (None, [record, ..]) if record.solve().is_some() => context.remark(Phrase::NoSuchSolve),
        _ => {}
    }
}

pub(super) fn act(replay: Rc<Replay>, action: SolveAction, context: &mut Context) {
    match action {
        SolveAction::Replay => context.request(Command::Watch(replay)),
        SolveAction::Copy => context.copy(replay.to_text()),
        SolveAction::CopyLink => match replay.to_slidysim() {
            Some(SlidysimLink { address, lacks_times }) => {
                context.copy(address);
                context.feedback.when_copied = lacks_times.then_some(Phrase::CopiedWithoutTimes);
            }
            None => copy_own_link(&replay, Some(Phrase::CopiedOwnLink), context),
        },
    }
}

/// One that opens in Slidesaw, with all the times. `remark` is what to say once it is copied.
pub(super) fn copy_own_link(replay: &Replay, remark: Option<Phrase>, context: &mut Context) {
    let link = context.machine.address() + &replay.to_fragment();
    if link.len() > link::MOST_BYTES {
        return context.remark(Phrase::TooLongForLink);
    }
    context.copy(link);
    context.feedback.when_copied = remark;
}
