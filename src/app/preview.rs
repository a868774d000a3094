//! A whole picture, rendered on the worker for the room that it is shown in.

use super::context::{Bitmap, Context, bitmap};
use super::state::App;
use super::worker::Job;
use crate::picture::Picture;

#[derive(Default)]
pub(super) struct Preview {
    asked: Option<(Picture, u32, u32)>,
    job: Job,
}

impl Preview {
    /// Has the picture rendered unless it was already. One rendering runs at a time, so a stream
    /// of resizes costs little.
    pub(super) fn keep_up(
        &mut self,
        context: &Context,
        picture: Picture,
        (width, height): (f32, f32),
        deliver: fn(&mut App, Bitmap),
    ) {
        let (width, height) = (width as u32, height as u32);
        let wanted = Some((picture.clone(), width, height));
        if self.job.is_pending() || self.asked == wanted {
            return;
        }
        self.asked = wanted;
        let folders = context.store.folders.clone();
        let render = move |_: &_| {
            folders.load_pixels(&picture);
            bitmap(&picture.render_within(width, height))
        };
        self.job = context.worker.run(render, deliver);
    }
}
