//! A window at another's table. Its copy of the jigsaw is a game like any other on its shelf.

use slidesaw_picture::Picture;
use slint::SharedString;

use super::connection::RelayConnection;
use crate::app::context::Context;
use crate::app::receiving;
use crate::app::ui::Phrase;
use crate::app::views::Views;
use crate::app::words::Words;
use crate::game::Game;
use crate::game::jigsaw::{Jigsaw, Secret};
use crate::jobs::Job;
use crate::sent::SentError;
use crate::store::GameId;
use crate::store::settings::View;
use crate::together::{Ending, Guest, GuestState, Invitation};

pub(super) struct Attending {
    pub guest: Guest,
    pub line: RelayConnection,
    copy: OwnCopy,
}

enum OwnCopy {
    /// The cut is made while the photo comes.
    Awaited(Option<Job<Jigsaw>>),
    Making(Job<Result<(Jigsaw, Picture), SentError>>),
    /// It takes the open game's place once the guest has a seat.
    Made(Box<(Game<Jigsaw>, Picture)>),
    Open(GameId),
}

impl Attending {
    /// `copy` is the open game, if the player has been at this table before.
    pub(super) fn new(
        invitation: Invitation,
        copy: Option<(GameId, Secret)>,
        context: &Context,
    ) -> Self {
        let secret = copy.map_or_else(rand::random, |(_, secret)| secret);
        Self {
            guest: Guest::new(invitation, &context.settings.name, secret),
            line: RelayConnection::default(),
            copy: copy.map_or(OwnCopy::Awaited(None), |(id, _)| OwnCopy::Open(id)),
        }
    }

    pub(super) fn game(&self) -> Option<GameId> {
        if let OwnCopy::Open(id) = self.copy { Some(id) } else { None }
    }

    /// The error is why the visit is over, unless there is no more to say.
    pub(super) fn update(
        &mut self,
        views: &mut Views,
        context: &mut Context,
    ) -> Result<(), Option<Ending>> {
        let now = context.screen.now;
        self.make_copy(context)?;
        let (frames, has_ended) = self.line.receive(now);
        let mut game = match &mut self.copy {
            OwnCopy::Open(_) => Some(&mut views.slots.jigsaw.open.game),
            OwnCopy::Made(made) => Some(&mut made.0),
            OwnCopy::Awaited(_) | OwnCopy::Making(_) => None,
        };
        self.guest.update(&frames, game.as_deref_mut());
        self.guest.ending().map_or(Ok(()), |ending| Err(Some(ending)))?;
        if has_ended && self.guest.is_win_told() {
            return Err(None);
        } else if has_ended {
            self.guest.lose_connection();
            self.guest.update(&[], game);
        }
        self.make_copy(context)?;
        self.line.send(self.guest.take_frames());
        self.line.keep_up(self.guest.invitation().socket_address(), now, |it| {
            context.machine.connect(it)
        });
        if self.guest.state() == GuestState::Seated {
            self.line.note_success();
            self.open_copy(views, context);
        }
        Ok(())
    }

    /// Why the guest has no seat.
    pub(super) fn wait(&self, words: &Words) -> Option<SharedString> {
        Some(match self.guest.state() {
            GuestState::Seated => return None,
            GuestState::Calling if self.line.has_failed() => {
                words.fill(Phrase::RelayUnreachable, &[&self.guest.invitation().relay.host()])
            }
            GuestState::Calling | GuestState::Arriving => words.say(Phrase::Joining),
            GuestState::HostAway => words.say(Phrase::HostAway),
            GuestState::NoRoom => words.say(Phrase::TableFull),
        })
    }

    fn make_copy(
        &mut self,
        Context { workers, words, .. }: &Context,
    ) -> Result<(), Option<Ending>> {
        match (&mut self.copy, self.guest.puzzle()) {
            (OwnCopy::Awaited(cutting), Some((puzzle, photo))) => {
                cutting.get_or_insert_with(|| receiving::jigsaw(puzzle.outline, workers));
                if let Some(photo) = photo {
                    let (cutting, title) =
                        (cutting.take().unwrap_or_default(), words.say(Phrase::SharedJigsaw));
                    let picture =
                        receiving::picture(puzzle.art.clone(), photo.into(), title.into(), workers);
                    self.copy = OwnCopy::Making(picture.and_then(|picture| {
                        cutting.map(move |jigsaw| Ok((jigsaw, picture.clone())))
                    }));
                }
            }
            (OwnCopy::Making(job), _) => {
                if let Some(outcome) = job.take_outcome() {
                    let (jigsaw, picture) =
                        outcome.map_err(|_| None)?.map_err(|_| Ending::Garbled)?;
                    self.copy = OwnCopy::Made(Box::new((Game::new(jigsaw), picture)));
                    workers.waker.wake();
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn open_copy(&mut self, views: &mut Views, context: &mut Context) {
        if matches!(self.copy, OwnCopy::Made(_))
            && let OwnCopy::Made(made) = std::mem::replace(&mut self.copy, OwnCopy::Awaited(None))
        {
            views.slots.receive_jigsaw(made.0, made.1);
            views.show(View::Jigsaw, context);
            self.copy = OwnCopy::Open(views.slots.jigsaw.open.id());
        }
    }
}
