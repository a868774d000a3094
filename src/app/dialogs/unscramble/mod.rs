//! From a picture of a scrambled puzzle to its moves. A sure reading goes straight on to them.

mod checking;
mod marking;

use checking::Checking;
use marking::Marking;
use slidesaw_picture::Picture;
use slidesaw_rules::sliding::puzzle::Puzzle;
use slint::{ComponentHandle, SharedString};

use super::Reaction;
use crate::app::command::Command;
use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::ui::{self, Phrase, Popup, UnscrambleStep};
use crate::play::Setup;
use crate::requests::{ReadBoard, WithPixels};

pub(in crate::app) enum Input {
    Resized(ui::Room),
    Mark(marking::Input),
    /// A tile, by its cell in the finished picture.
    Pick {
        home: usize,
    },
    /// The number of the tile that is picked.
    Number(SharedString),
    /// Asks for the finished picture, or no longer.
    ToggleFinished,
    GoOn,
    GoBack,
}

/// The latest step that is there is on show.
#[derive(Default)]
pub(super) struct Unscrambling {
    room: Option<ui::Room>,
    marking: Option<Marking>,
    checking: Option<Checking>,
    wants_finished: bool,
    /// Whether the player has seen a reading, and so is the one to say that it is right.
    is_correcting: bool,
}

/// The picture that a game was read from, for as long as that game is open.
pub(super) struct Source {
    asked: ReadBoard,
    puzzle: Puzzle,
    has_begun: bool,
}

impl Source {
    pub(super) fn is_over(&mut self, open: &Puzzle) -> bool {
        self.has_begun |= self.puzzle == *open;
        self.has_begun && self.puzzle != *open
    }
}

impl Unscrambling {
    /// Shows what is read in a picture, even if that is sure.
    pub(super) fn correcting(source: &Source) -> Self {
        Self {
            marking: Some(Marking::new(source.asked.clone())),
            is_correcting: true,
            ..Self::default()
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        use marking::Input::{Corner, Frame, GapAt, GapBy, Resize};
        let whole = |number: i32| number.max(0) as usize;
        forward!(window.global::<ui::Unscrambling>(), send, {
            on_resized(room) => Input::Resized(room);
            on_move_corner(corner, to) => Input::Mark(Corner { corner: whole(corner), to: [to.x, to.y] });
            on_frame(from, to) => Input::Mark(Frame([from.x, from.y], [to.x, to.y]));
            on_point_at_gap(at) => Input::Mark(GapAt([at.x, at.y]));
            on_move_gap(across, down) => Input::Mark(GapBy { across, down });
            on_resize(columns, rows) => Input::Mark(Resize { columns: whole(columns), rows: whole(rows) });
            on_pick(home) => Input::Pick { home: whole(home) };
            on_number(text) => Input::Number(text);
            on_toggle_finished() => Input::ToggleFinished;
            on_go_on() => Input::GoOn;
            on_go_back() => Input::GoBack;
        });
    }

    pub(super) fn take_picture(&mut self, picture: Picture) {
        let (picture, earlier) = (WithPixels(picture), self.marking.take());
        let asked = match earlier.filter(|_| self.wants_finished) {
            Some(earlier) => ReadBoard { finished: Some(picture), ..earlier.asked },
            None => ReadBoard { picture, finished: None, clues: Default::default() },
        };
        *self =
            Self { room: self.room.take(), marking: Some(Marking::new(asked)), ..Self::default() };
    }

    pub(super) fn handle(&mut self, input: Input, context: &Context) {
        match (input, &mut self.marking, &mut self.checking) {
            (Input::Resized(room), ..) => self.room = Some(room),
            (Input::Mark(input), Some(marking), None) => {
                marking.handle(input);
                self.is_correcting = true;
            }
            (Input::GoOn, Some(marking), None) => marking.go_on(),
            (Input::GoBack, _, None) => self.marking = None,
            (Input::Pick { home }, _, Some(checking)) => checking.pick(home),
            (Input::Number(text), _, Some(checking)) => checking.number(&text),
            (Input::ToggleFinished, _, Some(_)) => self.wants_finished ^= true,
            (Input::GoOn, _, Some(checking)) => checking.go_on(&context.workers),
            (Input::GoBack, _, Some(_)) => (self.checking, self.is_correcting) = (None, true),
            // These come late, from a step that is over.
            (
                Input::Mark(_)
                | Input::GoOn
                | Input::Pick { .. }
                | Input::Number(_)
                | Input::ToggleFinished,
                ..,
            ) => {}
        }
    }

    /// Leaves the `source` of the game that it starts.
    pub(super) fn update(&mut self, source: &mut Option<Source>, context: &Context) -> Reaction {
        let Some(marking) = &mut self.marking else { return Reaction::Stay };
        if self.checking.is_none()
            && let Some(read) = marking.update(self.room.clone(), &context.workers)
        {
            let is_trusted = read.found.is_sure && !self.is_correcting;
            let checking = self.checking.insert(Checking::new(read, &marking.asked));
            if is_trusted {
                checking.go_on(&context.workers);
            }
        }
        let checking = self.checking.as_mut();
        let Some((picture, puzzle)) =
            checking.and_then(|it| it.update(self.room.clone(), &context.workers))
        else {
            return Reaction::Stay;
        };
        *source =
            Some(Source { asked: marking.asked.clone(), puzzle: puzzle.clone(), has_begun: false });
        Reaction::Run(Command::Start(Setup::Sliding { picture, puzzle: Some(puzzle) }))
    }

    pub(super) fn present(&self, context: &Context, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::Unscrambling>();
        let choosing = |advice: Phrase, step: UnscrambleStep| {
            dialog.set_advice(context.words.say(advice));
            dialog.set_is_stuck(false);
            step
        };
        dialog.set_step(match (&self.marking, &self.checking) {
            _ if self.wants_finished => {
                choosing(Phrase::ChooseFinished, UnscrambleStep::ChoosingFinished)
            }
            (_, Some(checking)) => checking.present(&context.words, &dialog),
            (Some(marking), None) => marking.present(&context.words, &dialog),
            (None, None) => choosing(Phrase::ChooseScrambled, UnscrambleStep::Choosing),
        });
        Popup::Unscramble
    }
}
