//! What the window says of a shared table: the invitation, the players, and why one must wait.

use qrcodegen::{QrCode, QrCodeEcc};
use slint::{ComponentHandle, Image, SharedString};

use super::visit::Visit;
use crate::app::bitmap::Bitmap;
use crate::app::context::Context;
use crate::app::models::Rows;
use crate::app::ui::{self, Phrase};
use crate::app::words::Words;
use crate::game::jigsaw::{Party, Player};
use crate::together::{Invitation, PlayerId};

/// In logical pixels, at most.
const CODE_SIDE: f32 = 190.0;
/// The white around a code, in its own squares.
const CODE_MARGIN: i32 = 4;

#[derive(Default)]
pub(super) struct Panel {
    /// While the dialog is open.
    link: String,
    code: Image,
    players: Rows<ui::Player>,
}

impl Panel {
    pub(super) fn update(&mut self, invitation: Option<&Invitation>, context: &Context) {
        let link = invitation.map(Invitation::to_string).unwrap_or_default();
        if link != self.link {
            let code = invitation.and_then(|_| code(&link, context.screen.pixels(CODE_SIDE)));
            (self.code, self.link) = (code.unwrap_or_default(), link);
        }
    }

    pub(super) fn present(
        &self,
        visit: Option<&Visit>,
        party: &Party,
        context: &Context,
        window: &ui::MainWindow,
    ) {
        let (panel, words) = (window.global::<ui::Together>(), &context.words);
        let attending = if let Some(Visit::Attending(it)) = visit { Some(it) } else { None };
        let cut_off = attending.and_then(|attending| attending.wait(words));
        let is_solving = attending.is_some_and(|attending| attending.guest.is_host_solving());
        panel.set_is_on(visit.is_some());
        panel.set_is_cut_off(cut_off.is_some());
        panel.set_wait(
            cut_off.or(is_solving.then(|| words.say(Phrase::HostIsSolving))).unwrap_or_default(),
        );
        let Some(visit) = visit else { return };
        panel.set_is_host(attending.is_none());
        let here = (0..party.players.len()).filter(|&id| visit.is_here(id)).count();
        let is_at_home = matches!(visit, Visit::Hosting(hosting) if hosting.served.is_some());
        let facts = [
            (here > 0).then(|| words.fill(Phrase::AtTable, &[&here])),
            is_at_home.then(|| words.say(Phrase::OpenAtHome)),
        ];
        panel.set_summary(
            trouble(visit, words).unwrap_or_else(|| words.list(facts.into_iter().flatten())),
        );
        panel.set_link(self.link.as_str().into());
        panel.set_code(self.code.clone());
        panel.set_name(context.settings.name.as_str().into());
        panel.set_about(trouble(visit, words).unwrap_or_else(|| about(visit, words)));
        let own = attending.map_or(Some(0), |attending| attending.guest.own_id());
        let row = |(id, player): (PlayerId, &Player)| {
            let name = words.player(id, &player.name);
            let facts = [
                Some(words.counted(Phrase::JoinsOf, player.joins, &[&name])),
                (own == Some(id)).then(|| words.say(Phrase::You)),
                (!visit.is_here(id)).then(|| words.say(Phrase::Away)),
            ];
            let can_remove = attending.is_none() && player.secret.is_some();
            ui::Player {
                text: words.list(facts.into_iter().flatten()),
                name,
                colour: id as i32,
                can_remove,
            }
        };
        // The rows are needed only in the dialog.
        let listed = party.players.iter().enumerate().filter(|_| !self.link.is_empty());
        panel.set_players(self.players.show(listed.map(row)));
    }
}

/// Why a host's table is not open.
fn trouble(visit: &Visit, words: &Words) -> Option<SharedString> {
    let Visit::Hosting(hosting) = visit else { return None };
    match &hosting.host {
        Some(host) if host.is_open() => None,
        Some(host) if hosting.line.has_failed() => {
            Some(words.fill(Phrase::RelayUnreachable, &[&host.invitation().relay.host()]))
        }
        Some(_) | None => Some(words.say(Phrase::OpeningTable)),
    }
}

fn about(visit: &Visit, words: &Words) -> SharedString {
    let hosting = if let Visit::Hosting(it) = visit { Some(it) } else { None };
    let served = hosting.and_then(|hosting| hosting.served.as_ref());
    let lacks_page = served.is_some_and(|served| !served.has_page);
    let sentences = [
        hosting.is_some_and(|hosting| hosting.has_moved).then_some(Phrase::LinkHasChanged),
        Some(match served {
            Some(served) if served.is_on_network => Phrase::ServedAtHome,
            Some(_) => Phrase::NoNetwork,
            None => Phrase::ServedByRelay,
        }),
        lacks_page.then_some(Phrase::NoPage),
        lacks_page.then_some(Phrase::OnlyDesktopGuests),
    ];
    sentences.into_iter().flatten().map(|it| words.say(it)).collect::<Vec<_>>().join(" ").into()
}

/// Black on white in any scheme, with each square on whole pixels, as cameras need it.
fn code(link: &str, most_pixels: u32) -> Option<Image> {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok()?;
    let squares = (code.size() + 2 * CODE_MARGIN) as u32;
    let square = (most_pixels / squares).max(2);
    let image = image::RgbImage::from_fn(squares * square, squares * square, |x, y| {
        let [x, y] = [x, y].map(|pixel| (pixel / square) as i32 - CODE_MARGIN);
        [if code.get_module(x, y) { 0 } else { u8::MAX }; 3].into()
    });
    Some(Bitmap::from(image).into_image())
}
