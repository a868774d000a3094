//! Choosing the part of the picture to play with.

use slidesaw_picture::{Crop, Picture};
use slint::ComponentHandle;

use super::Reaction;
use crate::app::command::Command;
use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::previews::Preview;
use crate::app::ui::{self, Popup};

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
            on_propose(part) => Input::Propose(crop_of(part));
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
        dialog.set_part(part_of(self.picture.crop));
        Popup::Crop
    }
}

pub(super) fn crop_of(ui::Part { x, y, width, height }: ui::Part) -> Crop {
    [x, y, width, height].into()
}

pub(super) fn part_of(Crop { x, y, width, height }: Crop) -> ui::Part {
    ui::Part { x, y, width, height }
}
