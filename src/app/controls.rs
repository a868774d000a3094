//! The window's controls as a list, for the page. Slint tells a browser's screen reader nothing.

use std::iter::successors;

use serde::Serialize;
use slint::platform::{PointerEventButton, WindowEvent};
use slint::private_unstable_api::re_exports::{
    AccessibilityAction, AccessibleRole, AccessibleStringProperty as Property, Clip, ItemRc,
    ItemWeak, SupportedAccessibilityAction, WindowInner,
};
use slint::{LogicalPosition, Window};

/// Nobody steps through more, such as the tiles of a large board, and listing them would take frames.
const MOST_SIBLINGS: usize = 200;

/// Those of the last list, by their places in it.
#[derive(Default)]
pub(super) struct Controls(Vec<ItemWeak>);

/// As `web/controls.js` takes it.
#[derive(Serialize)]
struct Control {
    /// ARIA's, or none for plain text.
    role: &'static str,
    label: String,
    value: String,
    description: String,
    /// `None` if it cannot be.
    checked: Option<bool>,
    disabled: bool,
    focused: bool,
    /// Left, top, width and height.
    place: [f32; 4],
}

impl Controls {
    /// In JSON. An open list, or else an open dialog, hides all behind it.
    pub(super) fn list(&mut self, window: &Window) -> String {
        let window = WindowInner::from_pub(window);
        let popup = window.active_popups().last().map(|popup| popup.component.clone());
        let focus = window.focus_item.borrow().upgrade();
        let mut walk = Walk { items: Vec::new(), focus, focused: None };
        if let Some(root) = popup.or_else(|| window.try_component()) {
            walk.visit(ItemRc::new_root(root), None);
        }
        let Walk { mut items, focused, .. } = walk;
        let dialog = items.iter().position(|item| text(item, Property::Id) == "dialog");
        items.drain(..dialog.unwrap_or(0));
        // A list keeps the focus itself, and its arrows move the choice.
        let chosen = || items.iter().find(|it| text(it, Property::ItemSelected) == "true").cloned();
        let focused = focused.or_else(chosen);
        let controls: Vec<_> =
            items.iter().map(|item| describe(item, focused.as_ref() == Some(item))).collect();
        self.0 = items.iter().map(ItemRc::downgrade).collect();
        serde_json::to_string(&controls).unwrap_or_default()
    }

    /// As a click on it would.
    pub(super) fn activate(&self, place: usize, window: &Window) {
        let Some(item) = self.0.get(place).and_then(ItemWeak::upgrade) else { return };
        if item.supported_accessibility_actions().contains(SupportedAccessibilityAction::Default) {
            item.accessible_action(&AccessibilityAction::Default);
        } else if item.is_visible() {
            // Slint's menus and fields offer no action.
            let middle = item.map_to_native_window(item.geometry().center());
            let (position, button) =
                (LogicalPosition::new(middle.x, middle.y), PointerEventButton::Left);
            window.dispatch_event(WindowEvent::PointerPressed { position, button });
            window.dispatch_event(WindowEvent::PointerReleased { position, button });
        }
    }
}

/// Gathers the named items, also those that are scrolled out of sight.
struct Walk {
    items: Vec<ItemRc>,
    focus: Option<ItemRc>,
    /// The named item that is the focus, or has it within.
    focused: Option<ItemRc>,
}

impl Walk {
    /// `owner` is the nearest named item above.
    fn visit(&mut self, item: ItemRc, owner: Option<&ItemRc>) {
        let clip = item.downcast::<Clip>();
        if clip.is_some_and(|it| it.as_pin_ref().is_visibility_clip() && it.as_pin_ref().clip()) {
            return;
        }
        let is_named = item.is_accessible()
            && item.accessible_role() != AccessibleRole::None
            && !text(&item, Property::Label).trim().is_empty();
        // The text on a control is its label already.
        let is_label = || {
            let is_field = |owner| role(owner) == "textbox";
            owner.is_some_and(|it| is_field(it) || role(it) != "group" && role(&item).is_empty())
        };
        let owner = if is_named && !is_label() {
            self.items.push(item.clone());
            Some(&item)
        } else {
            owner
        };
        if self.focus.as_ref() == Some(&item) {
            self.focused = owner.cloned();
        }
        let children = || successors(item.first_child(), ItemRc::next_sibling);
        if children().nth(MOST_SIBLINGS).is_none() {
            children().for_each(|child| self.visit(child, owner));
        }
    }
}

fn text(item: &ItemRc, property: Property) -> String {
    item.accessible_string_property(property).unwrap_or_default().into()
}

fn role(item: &ItemRc) -> &'static str {
    match item.accessible_role() {
        AccessibleRole::Button | AccessibleRole::ListItem => "button",
        AccessibleRole::Checkbox => "checkbox",
        AccessibleRole::Combobox => "combobox",
        AccessibleRole::Image => "img",
        AccessibleRole::Slider => "slider",
        AccessibleRole::TextInput => "textbox",
        AccessibleRole::Text => "",
        _ => "group",
    }
}

fn describe(item: &ItemRc, focused: bool) -> Control {
    let is = |property| text(item, property) == "true";
    let area = item.geometry();
    let corner = item.map_to_native_window(area.origin);
    Control {
        role: role(item),
        label: text(item, Property::Label),
        value: text(item, Property::Value),
        description: text(item, Property::Description),
        checked: (is(Property::Checkable) || is(Property::ItemSelectable))
            .then(|| is(Property::Checked) || is(Property::ItemSelected)),
        disabled: text(item, Property::Enabled) == "false",
        focused,
        place: [corner.x, corner.y, area.width(), area.height()],
    }
}
