//! Choosing the part of the picture to play with.

use slint::{ComponentHandle, Image};

use crate::app::preview::Preview;
use crate::app::state::App;
use crate::app::ui::{self, Popup};
use crate::picture::{Crop, Picture};
use crate::store::settings::View;

pub(super) struct Cropping {
    picture: Picture,
    preview: Preview,
}

impl App {
    pub(in crate::app) fn open_crop(&mut self) {
        let picture = if self.view() == View::Jigsaw {
            self.jigsaw.picture()
        } else {
            self.sliding.picture()
        };
        self.dialogs.cropping =
            Some(Cropping { picture: picture.clone(), preview: Preview::default() });
        self.context.ui::<ui::Cropping>().set_picture(Image::default());
        self.context.open(Popup::Crop);
    }

    pub(in crate::app) fn propose_crop(&mut self, ui::Part { x, y, width, height }: ui::Part) {
        if let Some(cropping) = &mut self.dialogs.cropping {
            cropping.picture.crop = [x, y, width, height].into();
        }
    }

    pub(in crate::app) fn apply_crop(&mut self) {
        let Some(Cropping { picture, .. }) = self.dialogs.cropping.take() else { return };
        self.close_dialog();
        if self.view() == View::Jigsaw {
            self.play_with(picture);
        } else {
            self.sliding.change_picture(picture.clone());
            self.chosen = Some((View::Sliding, picture));
        }
    }

    pub(in crate::app) fn draw_crop(&mut self) {
        let Some(Cropping { picture, preview }) = &mut self.dialogs.cropping else { return };
        let dialog = self.context.ui::<ui::Cropping>();
        let Crop { x, y, width, height } = picture.crop;
        dialog.set_part(ui::Part { x, y, width, height });
        let scale = self.context.window.window().scale_factor();
        let whole = Picture { crop: Crop::WHOLE, ..picture.clone() };
        preview.keep_up(
            &self.context,
            whole,
            (dialog.get_widest() * scale, dialog.get_tallest() * scale),
            |app, bitmap| {
                app.context.ui::<ui::Cropping>().set_picture(Image::from_rgb8(bitmap));
            },
        );
    }
}
