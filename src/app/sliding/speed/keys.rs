//! The keys that a speed-solver has chosen.

use slint::{ComponentHandle, Model, SharedString};

use crate::app::models::model;
use crate::app::ui;
use crate::store::settings::Settings;

const USUAL: [char; 4] = ['w', 'a', 's', 'd'];

/// Those for up, left, down and right, if the text names four different ones.
pub(in crate::app) fn own_keys(text: &str) -> Option<[char; 4]> {
    let keys: Vec<_> = text
        .to_lowercase()
        .chars()
        .filter(|key| !key.is_whitespace() && !key.is_control())
        .collect();
    let are_different = (1..keys.len().min(5)).all(|index| !keys[..index].contains(&keys[index]));
    keys.try_into().ok().filter(|_| are_different)
}

pub(super) fn present(settings: &Settings, window: &ui::MainWindow) {
    let view = window.global::<ui::Sliding>();
    let own = own_keys(&settings.keys).filter(|&keys| settings.speed_solving && keys != USUAL);
    let keys = own.unwrap_or(USUAL).map(SharedString::from);
    view.set_has_own_keys(own.is_some());
    if !view.get_keys().iter().eq(keys.iter().cloned()) {
        view.set_keys(model(keys));
    }
}
