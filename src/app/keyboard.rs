//! Keys on any layout. Slint matches shortcuts by the text that a key types, which on a Russian
//! layout is never an H, so a key is handed to it as what the player means by it.

use slint::ComponentHandle;
use slint::platform::WindowEvent as SlintEvent;
use slint::private_unstable_api::re_exports::WindowInner;
use slint::winit_030::EventResult;
use slint::winit_030::winit::event::{KeyEvent, WindowEvent};
use slint::winit_030::winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

use super::ui;

/// The signs that have a meaning in some view, besides letters and digits.
const SIGNS: &str = " ,.[]+-=";
const WASD: [char; 4] = ['w', 'a', 's', 'd'];
/// Stands for a key that must do nothing.
const NO_MEANING: char = '\u{fffd}';

#[derive(Default)]
pub(super) struct Keyboard {
    modifiers: ModifiersState,
}

/// What a key is pressed for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// With Ctrl, or Command on macOS, or in the page with Alt.
    Shortcut,
    Sliding,
    /// In another view, or during a playback.
    Playing,
}

impl Keyboard {
    pub(super) fn follow(&mut self, event: &WindowEvent, window: &ui::MainWindow) -> EventResult {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                revive_focus(window);
                if let Some(meant) = self.reinterpret(event, window) {
                    let text = meant.into();
                    window.window().dispatch_event(match event.state.is_pressed() {
                        true if event.repeat => SlintEvent::KeyPressRepeated { text },
                        true => SlintEvent::KeyPressed { text },
                        false => SlintEvent::KeyReleased { text },
                    });
                    return EventResult::PreventDefault;
                }
            }
            _ => {}
        }
        EventResult::Propagate
    }

    /// `None` if Slint takes the key rightly as it is.
    fn reinterpret(&self, event: &KeyEvent, window: &ui::MainWindow) -> Option<char> {
        let PhysicalKey::Code(place) = event.physical_key else { return None };
        let typed = match &event.logical_key {
            Key::Character(text) => text.chars().next()?,
            Key::Dead(_) => NO_MEANING,
            Key::Named(_) | Key::Unidentified(_) => return None,
        };
        let shell = window.global::<ui::Shell>();
        let in_page = shell.get_in_page();
        let has_control = (!cfg!(target_os = "macos") && self.modifiers.control_key())
            || ((cfg!(target_os = "macos") || in_page) && self.modifiers.super_key());
        let purpose = match shell.get_view() {
            // On Windows, AltGr comes as Ctrl and Alt. Only the page has shortcuts with Alt.
            _ if self.modifiers.alt_key() && (has_control || !in_page) => return None,
            _ if has_control || self.modifiers.alt_key() => Use::Shortcut,
            // Text is typed only in dialogs.
            _ if shell.get_modal() => return None,
            ui::View::Sliding if !window.global::<ui::Playback>().get_shown() => {
                // Keys that the player has chosen are known by what they type.
                (!window.global::<ui::Sliding>().get_has_own_keys()).then_some(Use::Sliding)?
            }
            ui::View::Sliding
            | ui::View::Jigsaw
            | ui::View::Lab
            | ui::View::Shelf
            | ui::View::Records => Use::Playing,
        };
        Some(meaning(typed, place, purpose)).filter(|&meant| meant != typed)
    }
}

/// A Latin letter means itself wherever it lies. Other keys mean what lies there on a US keyboard.
fn meaning(typed: char, place: KeyCode, purpose: Use) -> char {
    let letter = typed.to_ascii_lowercase();
    let Some(by_place) = on_us_keyboard(place) else { return letter };
    match purpose {
        Use::Sliding if WASD.contains(&by_place) => by_place,
        Use::Sliding if WASD.contains(&letter) => NO_MEANING,
        // French keyboards have their digits under Shift.
        Use::Shortcut if by_place.is_ascii_digit() => by_place,
        _ if letter.is_ascii_alphanumeric() || SIGNS.contains(letter) => letter,
        Use::Shortcut | Use::Sliding | Use::Playing => by_place,
    }
}

fn on_us_keyboard(place: KeyCode) -> Option<char> {
    match place {
        KeyCode::Comma => Some(','),
        KeyCode::Period => Some('.'),
        KeyCode::BracketLeft => Some('['),
        KeyCode::BracketRight => Some(']'),
        KeyCode::Minus => Some('-'),
        KeyCode::Equal => Some('='),
        // The others are named after what they have there, as KeyQ and Digit1.
        _ => {
            let name = format!("{place:?}").to_lowercase();
            name.strip_prefix("key").or(name.strip_prefix("digit"))?.parse().ok()
        }
    }
}

/// When a menu closes before its submenu, Slint gives the focus back to the menu that is gone, and
/// every key is lost. No public call tells that nothing has the focus.
fn revive_focus(window: &ui::MainWindow) {
    let inner = WindowInner::from_pub(window.window());
    let has_focus = inner.focus_item.borrow().upgrade().is_some();
    if !has_focus && inner.active_popups().is_empty() {
        window.invoke_refocus();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_mean_the_same_on_every_layout() {
        let cases = [
            ("Russian", 'р', KeyCode::KeyH, Use::Playing, 'h'),
            ("Russian", 'м', KeyCode::KeyV, Use::Shortcut, 'v'),
            ("Russian", 'ъ', KeyCode::BracketRight, Use::Playing, ']'),
            ("Greek", 'ς', KeyCode::KeyW, Use::Sliding, 'w'),
            ("French", 'é', KeyCode::Digit2, Use::Shortcut, '2'),
            ("French", 'z', KeyCode::KeyW, Use::Sliding, 'w'),
            ("French", 'z', KeyCode::KeyW, Use::Shortcut, 'z'),
            ("French", 'a', KeyCode::KeyQ, Use::Sliding, NO_MEANING),
            ("French", '-', KeyCode::Digit6, Use::Playing, '-'),
            ("German", '+', KeyCode::BracketRight, Use::Playing, '+'),
            ("Dvorak", 'h', KeyCode::KeyJ, Use::Sliding, 'h'),
            ("Dvorak", ',', KeyCode::KeyW, Use::Playing, ','),
            ("Caps Lock", 'V', KeyCode::KeyV, Use::Shortcut, 'v'),
        ];
        for (layout, typed, place, purpose, meant) in cases {
            assert_eq!(meaning(typed, place, purpose), meant, "{typed} on {layout}");
        }
    }
}
