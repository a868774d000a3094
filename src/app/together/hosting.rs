//! A window that hosts its jigsaw: through its own relay, or through one that the player has named.

use std::io;

use serde_bytes::ByteBuf;
use slint::SharedString;

use super::connection::RelayConnection;
use crate::app::context::Context;
use crate::app::ui::Phrase;
use crate::game::jigsaw::Jigsaw;
use crate::jobs::Job;
use crate::platform::Served;
use crate::play::OpenGame;
use crate::sent::{Art, Portion};
use crate::store::GameId;
use crate::together::{Host, Invitation, PlayerId, RelayAddress};

pub(super) struct Hosting {
    pub game: GameId,
    /// `None` until the relay's address is known.
    pub host: Option<Host>,
    pub line: RelayConnection,
    pub served: Option<Served>,
    /// Whether the link that guests have from an earlier day leads elsewhere.
    pub has_moved: bool,
    serving: Job<io::Result<Served>>,
    /// `None` until the game's picture has been read.
    picture: Option<(Art, Job<ByteBuf>)>,
}

impl Hosting {
    /// `None` if there is no relay, and this machine can run none.
    pub(super) fn new(
        relay: Option<RelayAddress>,
        open: &mut OpenGame<Jigsaw>,
        context: &Context,
    ) -> Option<Self> {
        let serving = match relay {
            Some(_) => Job::default(),
            None => context.machine.serve(earlier_relay(open).and_then(|relay| relay.port()))?,
        };
        let (host, line, served, picture) = Default::default();
        let mut hosting =
            Self { game: open.id(), host, line, served, has_moved: false, serving, picture };
        relay.into_iter().for_each(|relay| hosting.begin(relay, open, context));
        Some(hosting)
    }

    /// The error is why the table has closed, unless the player has been told.
    pub(super) fn update(
        &mut self,
        open: &mut OpenGame<Jigsaw>,
        context: &Context,
    ) -> Result<(), Option<SharedString>> {
        if let Some(outcome) = self.serving.take_outcome() {
            let explain = |error| Some(context.words.fill(Phrase::CannotServe, &[&error]));
            let served = outcome.map_err(|_| None)?.map_err(explain)?;
            self.begin(RelayAddress::parse(&served.address).ok_or(None)?, open, context);
            self.served = Some(served);
        }
        let Some(host) = &mut self.host else { return Ok(()) };
        if let Some(picture) = open.drawable_picture().filter(|_| self.picture.is_none()) {
            let cut = open.game.state().table().cut();
            let portion = Portion::of(&picture, cut.aspect(), cut.count());
            self.picture = Some((portion.art(), context.workers.converting.ask(portion)));
        }
        if let Some((art, job)) = &mut self.picture
            && let Some(photo) = job.take_outcome()
        {
            host.set_picture(art.clone(), photo.map_err(|_| None)?.into_vec());
        }
        let now = context.screen.now;
        let (frames, has_ended) = self.line.receive(now);
        host.update(&frames, &mut open.game, now);
        if has_ended {
            host.lose_connection();
            host.update(&[], &mut open.game, now);
        } else if host.is_open() {
            self.line.note_success();
        }
        self.line.send(host.take_frames());
        self.line
            .keep_up(host.invitation().socket_address(), now, |it| context.machine.connect(it));
        host.ending().map_or(Ok(()), |ending| Err(Some(super::explain(ending, &context.words))))
    }

    pub(super) fn change_link(&mut self, removed: Option<PlayerId>) {
        self.has_moved = false;
        self.line
            .send(self.host.as_mut().map(|host| host.change_link(removed)).unwrap_or_default());
    }

    fn begin(&mut self, relay: RelayAddress, open: &mut OpenGame<Jigsaw>, context: &Context) {
        self.has_moved = earlier_relay(open).is_some_and(|earlier| earlier != relay);
        self.host = Some(Host::new(&mut open.game, relay, &context.settings.name));
    }
}

fn earlier_relay(open: &OpenGame<Jigsaw>) -> Option<RelayAddress> {
    let part = open.game.state().party.part.as_ref().filter(|part| part.is_host)?;
    Some(Invitation::parse(&part.link)?.relay)
}
