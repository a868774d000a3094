//! What happens on a win in either game: the record, and after a moment the dialog.

use crate::app::context::Context;
use crate::app::ui::{self, Popup};
use crate::app::words;
use crate::progress::Help;
use crate::store::records::{Record, Standing};

/// The wait between the last move and the win dialog, in which the picture completes.
#[derive(Default)]
pub(in crate::app) struct Celebration {
    dialog_at: Option<f64>,
}

impl Celebration {
    /// Files the record and fills in the dialog.
    pub(in crate::app) fn begin(
        context: &Context,
        record: Record,
        count: usize,
        by_computer: bool,
    ) -> Self {
        let mut records = context.records.borrow_mut();
        let standing = Standing::of(&records, record.category());
        let dialog = context.ui::<ui::Win>();
        dialog.set_result(ui::Outcome {
            count: count as i32,
            is_jigsaw: record.moves().is_none(),
            time: words::time(record.milliseconds),
            by_computer,
            helped: record.help != Help::None,
            best_time: record.counts()
                && standing.best_time().is_none_or(|best| record.milliseconds < best),
            fewest_moves: record.counts()
                && record.moves().is_some()
                && standing.fewest_moves().is_none_or(|best| count < best),
        });
        dialog.set_par(ui::Par { moves: -1, shortest: false });
        dialog.set_distances(ui::Series::default());
        context.store.save_record(record.clone());
        records.push(record);
        Self { dialog_at: Some(context.now() + 7.0 * context.slide_time()) }
    }

    /// Opens the dialog when its time has come, and says whether to ask again at the next frame.
    pub(in crate::app) fn is_waiting(&mut self, context: &Context) -> bool {
        if self
            .dialog_at
            .take_if(|&mut time| context.now() >= time && !context.is_modal())
            .is_some()
        {
            context.open(Popup::Win);
        }
        self.dialog_at.is_some() && !context.is_modal()
    }
}
