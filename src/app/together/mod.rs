//! Play Together in a window: opening a table, joining one, and leaving it.

mod attending;
mod connection;
mod hosting;
mod panel;
mod visit;

use attending::Attending;
#[cfg(not(target_family = "wasm"))]
pub(super) use connection::RelayConnection;
use hosting::Hosting;
use panel::Panel;
use slint::{ComponentHandle, SharedString};
use visit::Visit;

use super::command::{Command, DialogKind};
use super::connecting::forward;
use super::context::Context;
use super::jigsaw::Other;
use super::models::Row;
use super::ui::{self, Phrase, TogetherAction};
use super::views::Views;
use super::words::Words;
use crate::game::Kind;
use crate::game::jigsaw::Jigsaw;
use crate::play::Launch;
use crate::play::{AnySlot, Intent, OpenGame};
use crate::store::GameId;
use crate::store::settings::View;
use crate::together::{Ending, Hand, Invitation, News, PlayerId, RelayAddress};

pub(super) enum Input {
    Act(TogetherAction),
    Rename(SharedString),
    Remove(Row),
}

#[derive(Default)]
pub(super) struct Together {
    visit: Option<Visit>,
    /// From the command line, which also wants each invitation printed.
    relay: Option<RelayAddress>,
    printed: Option<String>,
    /// The jigsaw that was open at the last update.
    met: Option<GameId>,
    /// The link that a copy is being fetched from the shelf for.
    expected: Option<Invitation>,
    /// A guest's copy whose table will not have it. Play Together then hosts it.
    turned_away: Option<GameId>,
    panel: Panel,
}

impl Together {
    pub(super) fn new(launch: &Launch) -> Self {
        Self {
            relay: launch.relay.clone(),
            printed: launch.together.then(String::new),
            ..Self::default()
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Together>(), send, {
            on_act(action) => Input::Act(action);
            on_rename(name) => Input::Rename(name);
            on_remove(player) => Input::Remove(Row(player));
        });
    }

    /// Whether the open jigsaw is being shared.
    pub(super) fn is_on(&self) -> bool {
        self.visit.as_ref().and_then(Visit::game).is_some()
    }

    /// What a guest who has no copy yet is waiting for.
    pub(super) fn arrival(&self, words: &Words) -> Option<SharedString> {
        let Some(Visit::Attending(attending)) = &self.visit else { return None };
        attending.wait(words).filter(|_| attending.game().is_none())
    }

    /// When an update is next needed.
    pub(super) fn due(&self) -> Option<f64> {
        let times = match self.visit.as_ref()? {
            Visit::Hosting(hosting) => [hosting.line.due(), hosting.host.as_ref()?.due()],
            Visit::Attending(attending) => [attending.line.due(), attending.guest.due()],
        };
        times.into_iter().flatten().reduce(f64::min)
    }

    /// Hosts the open jigsaw, or goes back to the table that it is a copy of.
    pub(super) fn open(&mut self, views: &mut Views, context: &mut Context) {
        views.show(View::Jigsaw, context);
        let open = &mut views.slots.jigsaw.open;
        self.met = Some(open.id());
        if self.turned_away.take() == Some(open.id()) && self.visit.is_none() {
            open.game.note(|jigsaw| jigsaw.party.part = None);
        }
        if self.visit.as_ref().and_then(Visit::game) == Some(open.id())
            || self.go_back(None, open, context)
        {
            return;
        }
        let typed = Some(&context.settings.relay).filter(|text| !text.is_empty());
        let relay = self.relay.clone().map(Some).or(typed.map(|text| RelayAddress::parse(text)));
        let hosting = match relay {
            Some(None) => None,
            relay => Hosting::new(relay.flatten(), open, context),
        };
        self.visit = hosting.map(|hosting| Visit::Hosting(hosting.into()));
        if self.visit.is_none() {
            context.request_next(Command::Open(DialogKind::Relay));
        }
    }

    /// `copy` is the game on the shelf that the player has of that table.
    pub(super) fn accept(
        &mut self,
        invitation: Invitation,
        copy: Option<GameId>,
        views: &mut Views,
        context: &mut Context,
    ) {
        let open = &mut views.slots.jigsaw.open;
        let part = open.game.state().party.part.as_ref();
        let part = part.filter(|part| part.table == invitation.short_name());
        // The shelf may not know yet that the open game has left that table.
        match (part, copy.filter(|&id| id != open.id() || part.is_some())) {
            (Some(part), _) if part.is_host && self.is_on() => views.show(View::Jigsaw, context),
            (Some(part), _) if !part.is_host => {
                self.met = Some(open.id());
                self.go_back(Some(invitation), open, context);
                views.show(View::Jigsaw, context);
            }
            (_, Some(id)) => {
                self.expected = Some(invitation);
                context.request_next(Command::TakeFromShelf {
                    id,
                    kind: Kind::Jigsaw,
                    intent: Intent::Continue,
                });
            }
            (_, None) => context.request_next(Command::Open(DialogKind::PlayerName(invitation))),
        }
    }

    pub(super) fn join(&mut self, invitation: Invitation, views: &mut Views, context: &Context) {
        self.end(&mut views.slots.jigsaw.open);
        self.met = Some(views.slots.jigsaw.id());
        self.visit = Some(Visit::Attending(Attending::new(invitation, None, context).into()));
    }

    /// Closes the table, or leaves it. A guest's copy remembers where it belongs.
    pub(super) fn end(&mut self, open: &mut OpenGame<Jigsaw>) {
        if self.visit.take().and_then(|visit| visit.game()) == Some(open.id()) {
            open.game.adjust(|jigsaw| jigsaw.reserve([]));
            open.game.set_company(None);
        }
    }

    pub(super) fn handle(&mut self, input: Input, views: &mut Views, context: &mut Context) {
        let open = &mut views.slots.jigsaw.open;
        match (input, &mut self.visit) {
            (_, None) => {}
            (Input::Act(TogetherAction::CopyLink), Some(visit)) => {
                visit.invitation().into_iter().for_each(|link| context.copy(link.to_string()))
            }
            (Input::Act(TogetherAction::NewLink), Some(Visit::Hosting(hosting))) => {
                hosting.change_link(None);
                context.remark(Phrase::OldLinkEnded);
            }
            (Input::Remove(row), Some(Visit::Hosting(hosting))) => {
                hosting.change_link(row.index());
                context.remark(Phrase::OldLinkEnded);
            }
            (Input::Act(TogetherAction::Leave), Some(Visit::Hosting(_))) => {
                self.end(open);
                context.remark(Phrase::TableClosed);
            }
            (Input::Act(TogetherAction::Leave), Some(Visit::Attending(_))) => {
                self.go_on_alone(open)
            }
            (Input::Act(TogetherAction::Host), Some(Visit::Attending(_))) => {
                self.go_on_alone(open);
                context.request(Command::PlayTogether { shows_dialog: true });
            }
            (Input::Rename(name), Some(visit)) => {
                context.settings.name = name.trim().into();
                match visit {
                    Visit::Hosting(hosting) => {
                        hosting.host.iter_mut().for_each(|it| it.rename(&name))
                    }
                    Visit::Attending(attending) => attending.guest.rename(&name),
                }
            }
            (Input::Act(_) | Input::Remove(_), _) => {}
        }
    }

    /// Sends the player's moves, and brings in the others' moves and hands.
    pub(super) fn update(&mut self, views: &mut Views, context: &mut Context) {
        let id = views.slots.jigsaw.id();
        if self.visit.as_ref().and_then(Visit::game).is_some_and(|game| game != id) {
            self.visit = None;
        }
        if views.slots.jigsaw.is_ready() && self.met.replace(id) != Some(id) && self.visit.is_none()
        {
            self.meet(&mut views.slots.jigsaw.open, context);
        }
        let outcome = match &mut self.visit {
            Some(Visit::Hosting(hosting)) => hosting.update(&mut views.slots.jigsaw.open, context),
            Some(Visit::Attending(attending)) => {
                let outcome = attending.update(views, context);
                if matches!(
                    outcome,
                    Err(Some(Ending::WrongKey | Ending::OtherVersion | Ending::Garbled))
                ) {
                    self.turned_away = attending.game();
                }
                if outcome == Err(Some(Ending::Removed)) {
                    self.go_on_alone(&mut views.slots.jigsaw.open);
                }
                outcome.map_err(|ending| ending.map(|ending| explain(ending, &context.words)))
            }
            None => Ok(()),
        };
        if let Err(why) = outcome {
            self.end(&mut views.slots.jigsaw.open);
            why.into_iter()
                .for_each(|why| context.feedback.tell(context.words.say(Phrase::Together), why));
        }
        let players = &views.slots.jigsaw.open.game.state().party.players;
        let name = |id: PlayerId, words: &Words| {
            words.player(id, players.get(id).map_or("", |it| &it.name))
        };
        for news in self.visit.as_mut().map(Visit::take_news).unwrap_or_default() {
            let text = match news {
                News::Came(id) => context.words.fill(Phrase::Came, &[&name(id, &context.words)]),
                News::HostsOnly => context.words.say(Phrase::HostsOnly),
                News::BuiltOn => context.words.say(Phrase::BuiltOn),
            };
            context.feedback.remark(text, None, context.screen.now);
        }
        let other = |(id, hand): (PlayerId, &Hand)| Other {
            id,
            name: name(id, &context.words),
            hand: hand.clone(),
        };
        let hands =
            self.visit.iter().filter(|visit| visit.game().is_some()).flat_map(Visit::others);
        views
            .jigsaw
            .others
            .meet(hands.filter(|(_, hand)| hand.pointer.is_some()).map(other).collect());
        self.print_invitation(context);
    }

    /// After the view has had its update.
    pub(super) fn show_hand(&mut self, hand: &Hand, shows_dialog: bool, context: &Context) {
        let now = context.screen.now;
        match &mut self.visit {
            Some(Visit::Hosting(hosting)) => {
                if let Some(host) = &mut hosting.host {
                    host.show_hand(hand, now);
                    hosting.line.send(host.take_frames());
                }
            }
            Some(Visit::Attending(attending)) if attending.game().is_some() => {
                attending.guest.show_hand(hand, now);
                attending.line.send(attending.guest.take_frames());
            }
            Some(Visit::Attending(_)) | None => {}
        }
        let link = self.visit.as_ref().and_then(Visit::invitation).filter(|_| shows_dialog);
        self.panel.update(link, context);
    }

    pub(super) fn present(
        &self,
        open: &OpenGame<Jigsaw>,
        context: &Context,
        window: &ui::MainWindow,
    ) {
        let visit = self.visit.as_ref().filter(|visit| visit.game().is_some());
        window.global::<ui::Together>().set_is_arriving(self.visit.is_some() && visit.is_none());
        self.panel.present(visit, &open.game.state().party, context, window);
    }

    /// Another jigsaw has been opened. A guest goes back by itself, but a host is asked.
    fn meet(&mut self, open: &mut OpenGame<Jigsaw>, context: &mut Context) {
        let (state, expected) = (open.game.state(), self.expected.take());
        let Some(part) = &state.party.part else { return };
        let expected = expected.filter(|invitation| invitation.short_name() == part.table);
        if part.is_host && state.is_shared && !open.game.is_won() && self.printed.is_none() {
            context.offer(
                Phrase::WasShared,
                Phrase::OpenTable,
                Command::PlayTogether { shows_dialog: true },
            );
        } else if expected.is_some() || !open.game.is_won() {
            self.go_back(expected, open, context);
        }
    }

    /// By this link, or else the one that it had. Says whether the game is a guest's copy.
    fn go_back(
        &mut self,
        link: Option<Invitation>,
        open: &OpenGame<Jigsaw>,
        context: &Context,
    ) -> bool {
        let Some(part) = open.game.state().party.part.as_ref().filter(|part| !part.is_host) else {
            return false;
        };
        let Some(invitation) = link.or_else(|| Invitation::parse(&part.link)) else { return false };
        let attending = Attending::new(invitation, Some((open.id(), part.secret)), context);
        self.visit = Some(Visit::Attending(attending.into()));
        true
    }

    fn go_on_alone(&mut self, open: &mut OpenGame<Jigsaw>) {
        if let Some(Visit::Attending(attending)) = &self.visit
            && attending.game().is_some()
        {
            open.game.note(|jigsaw| jigsaw.party.part = None);
            if !attending.guest.is_win_told() {
                open.game.tell_of_win(false);
            }
        }
        self.end(open);
    }

    fn print_invitation(&mut self, context: &Context) {
        if let (Some(printed), Some(visit @ Visit::Hosting(_))) = (&mut self.printed, &self.visit)
            && let Some(link) =
                visit.invitation().map(Invitation::to_string).filter(|it| it != printed)
        {
            context.machine.print(&link);
            *printed = link;
        }
    }
}

fn explain(ending: Ending, words: &Words) -> SharedString {
    words.say(match ending {
        Ending::WrongKey => Phrase::WrongKey,
        Ending::OtherVersion => Phrase::OtherVersion,
        Ending::Garbled => Phrase::HostGarbled,
        Ending::Removed => Phrase::Removed,
        Ending::Replaced => Phrase::OpenElsewhere,
    })
}
