//! A guest's side: from the relay's door to a seat, and back again after each lost connection.

mod at_table;

use at_table::{Asked, AtTable};
use slidesaw_relay::Refusal;

use super::channel::{Channel, Heard};
use super::messages::{ToGuest, ToHost, Update, VERSION};
use super::roster::{MOST_PLAYERS, short_name};
use super::{Hand, Invitation, News, PlayerId, Puzzle};
use crate::game::jigsaw::{Jigsaw, Membership, Move, Party, Secret};
use crate::game::{Company, Game, Help, Wish};
use crate::sent::PHOTO_BYTES;

/// So many parts of the photo are asked for ahead.
const PARTS_AHEAD: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GuestState {
    /// No relay has answered yet.
    Calling,
    HostAway,
    NoRoom,
    /// Let in, and fetching the puzzle or waiting for a seat.
    Arriving,
    Seated,
}

/// Why it is no use to try again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    WrongKey,
    OtherVersion,
    Garbled,
    Removed,
    Replaced,
}

pub(crate) struct Guest {
    invitation: Invitation,
    channel: Channel,
    name: String,
    secret: Secret,
    standing: GuestState,
    ending: Option<Ending>,
    /// Of this connection, with so much of its photo as has come.
    puzzle: Option<(Puzzle, Vec<u8>)>,
    has_asked_for_seat: bool,
    seat: Option<AtTable>,
    /// Until then the link may be a wrong one.
    has_had_seat: bool,
    /// `None` until there is a game.
    is_win_told: Option<bool>,
    news: Vec<News>,
}

impl Guest {
    /// `secret` is the one that it had at this table, or else a new one.
    pub(crate) fn new(invitation: Invitation, name: &str, secret: Secret) -> Self {
        Self {
            channel: Channel::new(&invitation, None),
            invitation,
            name: short_name(name),
            secret,
            standing: GuestState::Calling,
            ending: None,
            puzzle: None,
            has_asked_for_seat: false,
            seat: None,
            has_had_seat: false,
            is_win_told: None,
            news: Vec::new(),
        }
    }

    pub(crate) fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    pub(crate) fn state(&self) -> GuestState {
        self.standing
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub(crate) fn own_id(&self) -> Option<PlayerId> {
        Some(self.seat.as_ref()?.own)
    }

    /// Whether the host has said that the jigsaw is whole, or it was so from the start.
    pub(crate) fn is_win_told(&self) -> bool {
        self.is_win_told == Some(true)
    }

    pub(crate) fn is_host_solving(&self) -> bool {
        self.seat.as_ref().is_some_and(|seat| seat.is_host_solving)
    }

    pub(crate) fn is_here(&self, player: PlayerId) -> bool {
        self.seat.as_ref().and_then(|seat| seat.players.get(player)).is_some_and(|it| it.is_here)
    }

    pub(crate) fn others(&self) -> impl Iterator<Item = (PlayerId, &Hand)> {
        self.seat.iter().flat_map(|seat| seat.hands.but(seat.own))
    }

    /// The puzzle, and once all of it has come its photo, for a guest who has no game yet.
    pub(crate) fn puzzle(&self) -> Option<(&Puzzle, Option<&[u8]>)> {
        let (puzzle, photo) = self.puzzle.as_ref()?;
        Some((puzzle, (photo.len() == puzzle.photo_bytes).then_some(photo)))
    }

    pub(crate) fn take_frames(&mut self) -> Vec<Vec<u8>> {
        self.channel.take_frames()
    }

    pub(crate) fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// When [`Self::show_hand`] is next needed.
    pub(crate) fn due(&self) -> Option<f64> {
        self.seat.as_ref()?.pace.due()
    }

    pub(crate) fn rename(&mut self, name: &str) {
        self.name = short_name(name);
        if self.has_asked_for_seat {
            self.channel.say(None, &ToHost::Rename(self.name.clone()));
        }
    }

    pub(crate) fn lose_connection(&mut self) {
        self.channel.reset();
        self.standing = match self.standing {
            GuestState::Arriving | GuestState::Seated => GuestState::HostAway,
            other => other,
        };
        (self.puzzle, self.seat, self.has_asked_for_seat) = (None, None, false);
    }

    /// Sends what the player has done, and then takes in the `frames` from the relay. Without a
    /// game, it fetches the puzzle.
    pub(crate) fn update(&mut self, frames: &[Vec<u8>], mut game: Option<&mut Game<Jigsaw>>) {
        self.is_win_told = self.is_win_told.or(game.as_ref().map(|game| game.is_won()));
        for wish in game.as_mut().map(|game| game.take_wishes()).unwrap_or_default() {
            self.ask(wish);
        }
        for frame in frames {
            let ending = match self.channel.hear(frame) {
                None | Some(Heard::Left(_)) => None,
                Some(Heard::Admitted) => {
                    self.standing = GuestState::Arriving;
                    None
                }
                Some(Heard::Answered) => {
                    self.channel.say(None, &ToHost::Knock(VERSION));
                    None
                }
                Some(Heard::Refused(Refusal::WrongKey)) => Some(Ending::WrongKey),
                Some(Heard::Refused(why)) => {
                    self.standing = if why == Refusal::Full {
                        GuestState::NoRoom
                    } else {
                        GuestState::HostAway
                    };
                    None
                }
                Some(Heard::OtherVersion) => Some(Ending::OtherVersion),
                // Until the puzzle comes, what the host tells all may be of another version.
                Some(Heard::Garbled(_)) => self.puzzle.is_some().then_some(Ending::Garbled),
                Some(Heard::Message(_, message)) => self.hear(message, game.as_deref_mut()).err(),
            };
            self.ending = self.ending.or(ending);
        }
        if let Some(game) = game {
            self.ask_for_seat(game);
            self.settle(game);
        }
    }

    pub(crate) fn show_hand(&mut self, hand: &Hand, now: f64) {
        let Some(AtTable { told, pace, .. }) = &mut self.seat else { return };
        if told.held != hand.held {
            told.held.clone_from(&hand.held);
            self.channel.say(None, &ToHost::Hold(hand.held.clone()));
        }
        if pace.take_turn(told.pointer != hand.pointer, now) {
            told.pointer = hand.pointer;
            self.channel.say(None, &ToHost::Point(hand.pointer));
        }
    }

    /// Says what a test makes up.
    #[cfg(any(test, feature = "fuzzing"))]
    pub(super) fn forge(&mut self, message: &ToHost) {
        self.channel.say(None, message);
    }

    fn ask(&mut self, wish: Wish<Move>) {
        match (wish, &mut self.seat) {
            (Wish::AutoSolve, _) => self.news.push(News::HostsOnly),
            (Wish::Move(wanted), Some(seat)) if wanted.sorts_whole(&seat.table) => {
                seat.is_outdated = true;
                self.news.push(News::HostsOnly);
            }
            (Wish::Move(wanted), Some(seat)) => {
                self.channel.say(None, &ToHost::Move(wanted.clone(), seat.edition));
                seat.unanswered.push_back(Asked::Move(wanted));
                seat.can_undo = true;
            }
            (Wish::Undo, Some(seat)) if seat.can_undo => {
                self.channel.say(None, &ToHost::Undo);
                seat.unanswered.push_back(Asked::Undo);
                seat.can_undo = false;
            }
            (Wish::Move(_) | Wish::Undo, _) => {}
        }
    }

    fn ask_for_seat(&mut self, game: &Game<Jigsaw>) {
        let Some((puzzle, photo)) = self.puzzle.as_mut().filter(|_| !self.has_asked_for_seat)
        else {
            return;
        };
        *photo = Vec::new();
        self.has_asked_for_seat = true;
        if puzzle.outline == game.state().outline() {
            self.channel.say(None, &ToHost::Sit(self.name.clone(), self.secret));
        } else {
            self.ending = Some(Ending::Garbled);
        }
    }

    fn hear(&mut self, message: ToGuest, game: Option<&mut Game<Jigsaw>>) -> Result<(), Ending> {
        match (message, game, &mut self.seat) {
            (ToGuest::OtherVersion, ..) => return Err(Ending::OtherVersion),
            (ToGuest::Removed, ..) => return Err(Ending::Removed),
            (ToGuest::Replaced, ..) => return Err(Ending::Replaced),
            (ToGuest::Moved(link), ..) => {
                // A host cannot send its guests to another server.
                let next = Invitation::parse(&link).ok_or(Ending::Garbled)?;
                self.invitation = next.at(self.invitation.relay.clone());
                self.channel = Channel::new(&self.invitation, None);
                self.lose_connection();
            }
            (ToGuest::Puzzle(puzzle), game, None) => {
                let Puzzle { outline, art, photo_bytes } = &puzzle;
                check(
                    outline.is_possible() && art.is_within_limits() && *photo_bytes <= PHOTO_BYTES,
                )?;
                if game.is_none() && *photo_bytes > 0 {
                    (0..PARTS_AHEAD).for_each(|_| self.channel.say(None, &ToHost::Photo));
                }
                self.puzzle = Some((puzzle, Vec::new()));
            }
            (ToGuest::Photo(part), None, None) => {
                let (puzzle, photo) = self.puzzle.as_mut().ok_or(Ending::Garbled)?;
                photo.extend(part.iter());
                check(photo.len() <= puzzle.photo_bytes)?;
                if photo.len() < puzzle.photo_bytes {
                    self.channel.say(None, &ToHost::Photo);
                }
            }
            (ToGuest::Seated(own, whole), Some(game), None) if self.has_asked_for_seat => {
                self.sit(own, whole, game)?
            }
            (message, Some(game), Some(seat)) => self.news.extend(seat.hear(message, game)?),
            // It is for those who are seated.
            _ => {}
        }
        Ok(())
    }

    fn sit(&mut self, own: PlayerId, whole: Update, game: &mut Game<Jigsaw>) -> Result<(), Ending> {
        let mut seat = AtTable::new(own, game.state().table().clone());
        let is_solvers = game.help() == Help::AutoSolve;
        let is_by_computer = whole.help == Help::AutoSolve;
        seat.take(whole, is_by_computer, game)?;
        check(own < MOST_PLAYERS && seat.table.flaw().is_none())?;
        // The host may have been killed before it saved them, or never have heard of them.
        if !is_solvers {
            seat.owed = game.state().table().joins_lacking_on(&seat.table);
        }
        (self.seat, self.standing, self.has_had_seat) = (Some(seat), GuestState::Seated, true);
        Ok(())
    }

    fn settle(&mut self, game: &mut Game<Jigsaw>) {
        let (link, table) = (self.invitation.to_string(), self.invitation.short_name());
        let part = Some(Membership { is_host: false, secret: self.secret, link, table });
        let players = match self.seat.as_ref().filter(|seat| !seat.players.is_empty()) {
            Some(seat) => seat.players(self.secret),
            None => game.state().party.players.clone(),
        };
        let party = Party { players, part, parted: Vec::new() };
        if self.has_had_seat && game.state().party != party {
            game.note(|jigsaw| (jigsaw.party, jigsaw.is_shared) = (party.clone(), true));
        }
        match &mut self.seat {
            Some(seat) => {
                if let Some(pairs) = seat.take_owed() {
                    self.channel.say(None, &ToHost::Rejoin(pairs.clone()));
                    seat.unanswered.push_back(Asked::Rejoin(pairs));
                }
                seat.settle(game);
                let is_whole = seat.table.groups().len() == 1;
                if self.is_win_told.replace(is_whole) == Some(false) && is_whole {
                    game.tell_of_win(seat.is_by_computer);
                }
            }
            None => game.adjust(|jigsaw| jigsaw.reserve([])),
        }
        game.set_company(Some(Company {
            is_guest: true,
            has_others: self.seat.is_some(),
            must_wait: self.seat.as_ref().is_none_or(|seat| seat.is_host_solving),
            can_undo: self.seat.as_ref().is_some_and(|seat| seat.can_undo),
        }));
    }
}

fn check(holds: bool) -> Result<(), Ending> {
    holds.then_some(()).ok_or(Ending::Garbled)
}
