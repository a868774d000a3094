//! A guest without a window, for tests and benchmarks.

use kurbo::{Point, Vec2};

use super::together::RelayConnection;
use crate::game::jigsaw::{Jigsaw, Move};
use crate::game::{Game, Rules};
use crate::platform::{Socket, clock};
use crate::together::{Guest, GuestState, Hand, Invitation, Pointer};

/// It does nothing between calls of [`Self::poll`].
pub struct Bot {
    guest: Guest,
    line: RelayConnection,
    game: Option<Game<Jigsaw>>,
    hand: Hand,
    /// How much it has received, without the network's own headers.
    pub bytes: usize,
}

impl Bot {
    /// `None` if the link is no invitation.
    pub fn new(link: &str, name: &str) -> Option<Self> {
        let guest = Guest::new(Invitation::parse(link)?, name, rand::random());
        Some(Self {
            guest,
            line: RelayConnection::default(),
            game: None,
            hand: Hand::default(),
            bytes: 0,
        })
    }

    /// Sends and receives, and connects again if it must.
    pub fn poll(&mut self) {
        let now = clock::now().steady.as_secs_f64();
        let (frames, has_ended) = self.line.receive(now);
        self.bytes += frames.iter().map(Vec::len).sum::<usize>();
        self.guest.update(&frames, self.game.as_mut());
        if let (None, Some((puzzle, Some(_)))) = (&self.game, self.guest.puzzle()) {
            self.game =
                puzzle.outline.cut.cut_again().map(|cut| Game::new(puzzle.outline.deal(cut)));
        }
        if has_ended {
            self.guest.lose_connection();
        } else if self.is_seated() {
            self.line.note_success();
        }
        self.game.iter_mut().for_each(|game| drop(game.take_events()));
        self.guest.show_hand(&self.hand, now);
        self.line.send(self.guest.take_frames());
        self.line.keep_up(self.guest.invitation().socket_address(), now, |it| {
            Socket::connect(it, || ())
        });
    }

    /// Whether it is at the table.
    pub fn is_seated(&self) -> bool {
        self.guest.state() == GuestState::Seated
    }

    /// How many joins its table has.
    pub fn joins(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.state().joins())
    }

    /// The middle of a piece, in the table's units.
    pub fn place_of(&self, piece: usize) -> Option<[f64; 2]> {
        let Point { x, y } = self.game.as_ref()?.state().table().place_of(piece);
        Some([x, y])
    }

    /// Holds a piece so far from where it lies.
    pub fn carry(&mut self, piece: usize, [x, y]: [f64; 2]) {
        let (by, at) = (Vec2::new(x, y), self.place_of(piece).map(|[x, y]| Point::new(x, y)));
        self.hand =
            Hand { pointer: at.map(|at| Pointer::new(at + by, None, Some(by))), held: vec![piece] };
    }

    /// Puts down what it carries.
    pub fn drop_piece(&mut self) {
        let (pieces, by) =
            (std::mem::take(&mut self.hand.held), self.hand.pointer.and_then(|it| it.by()));
        if let Some((game, by)) = self.game.as_mut().zip(by) {
            game.play(Move::Shift { pieces, by, snap: 0.0, onto: None });
        }
    }

    /// Makes the join that a hint would show, on a jigsaw whose pieces do not turn.
    pub fn join_a_piece(&mut self) {
        if let Some(game) = &mut self.game
            && let Some(hint) = game.state().hint()
        {
            let [anchor, loose] =
                [hint.anchor, hint.loose].map(|it| game.state().table().group(it));
            let (by, onto) = (anchor.pose.shift - loose.pose.shift, anchor.tray);
            game.play(Move::Shift { pieces: vec![hint.loose], by, snap: 0.1, onto });
        }
    }
}
