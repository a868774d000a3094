//! The settings that the Preferences dialog edits.

use crate::app::context::Context;
use crate::app::ui;
use crate::store::settings::{Animation, Scheme, TileColours};

impl Context {
    pub(in crate::app) fn show_preferences(&self) {
        let (dialog, settings) = (self.ui::<ui::Preferences>(), self.settings.borrow());
        dialog.set_row_slides(settings.row_slides);
        dialog.set_hover(settings.hover);
        dialog.set_animation(settings.animation as i32);
        dialog.set_tile_colours(settings.tile_colours as i32);
        dialog.set_scheme(settings.scheme as i32);
        self.ui::<ui::Theme>().set_animation(settings.animation as i32);
        self.window.invoke_apply_scheme();
    }

    pub(in crate::app) fn read_preferences(&self) {
        fn chosen<T: Copy>(choices: &[T], index: i32) -> T {
            choices[index as usize % choices.len()]
        }
        let (dialog, mut settings) = (self.ui::<ui::Preferences>(), self.settings.borrow_mut());
        settings.row_slides = dialog.get_row_slides();
        settings.hover = dialog.get_hover();
        settings.animation = chosen(Animation::ALL, dialog.get_animation());
        settings.tile_colours = chosen(TileColours::ALL, dialog.get_tile_colours());
        settings.scheme = chosen(Scheme::ALL, dialog.get_scheme());
        drop(settings);
        self.show_preferences();
    }
}
