//! Choosing the part of the picture to play with.

use slint::ComponentHandle;

use super::Reaction;
use crate::app::command::Command;
use crate::app::context::Context;
use crate::app::models::forward;
use crate::app::previews::Preview;
use crate::app::ui::{self, Popup};
use crate::picture::{Crop, Picture};

pub(in crate::app) enum Input {
    Propose(Crop),
    Resized(ui::Room),
    Apply,
}

pub(super) struct Cropping {
    picture: Picture,
    room: Option<ui::Room>,
    preview: Preview,
}

impl Cropping {
    pub(super) fn new(picture: Picture) -> Self {
        Self { picture, room: None, preview: Preview::default() }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Cropping>(), send, {
            on_propose(part) => Input::Propose(part.into());
            on_resized(room) => Input::Resized(room);
            on_apply() => Input::Apply;
        });
    }

    pub(super) fn handle(&mut self, input: Input) -> Reaction {
        match input {
            Input::Propose(crop) => self.picture.crop = crop,
            Input::Resized(room) => self.room = Some(room),
            Input::Apply => return Reaction::Run(Command::Crop(self.picture.crop)),
        }
        Reaction::Stay
    }

    pub(super) fn update(&mut self, context: &Context) {
        if let Some(room) = self.room.clone() {
            self.preview.update(
                Picture { crop: Crop::WHOLE, ..self.picture.clone() },
                room,
                &context.workers,
            );
        }
    }

    pub(super) fn present(&self, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::Cropping>();
        dialog.set_picture(self.preview.image.clone());
        dialog.set_part(self.picture.crop.into());
        Popup::Crop
    }
}

impl From<ui::Part> for Crop {
    fn from(ui::Part { x, y, width, height }: ui::Part) -> Self {
        [x, y, width, height].into()
    }
}

impl From<Crop> for ui::Part {
    fn from(Crop { x, y, width, height }: Crop) -> Self {
        Self { x, y, width, height }
    }
}
