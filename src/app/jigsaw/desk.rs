//! A jigsaw with all that lies around it, and what each input and command does to them.

use super::box_picture::BoxPicture;
use super::input::{Input, TrayInput};
use super::overview::Overview;
use super::tabletop::Tabletop;
use super::tools;
use super::trays::{Target, Trays};
use crate::app::command::{Command, DialogKind, TableCommand, TrayCommand};
use crate::app::context::Context;
use crate::app::ui::{Grip, Phrase, Touch, Wheel};
use crate::game::jigsaw::{Jigsaw, Move};
use crate::jigsaw::geometry::Point;
use crate::jigsaw::group::Group;
use crate::play::OpenGame;
use crate::store::settings::Scrolling;

/// Zoom In and Zoom Out are worth this many notches of the wheel.
const NOTCHES_A_KEY: f32 = 2.0;
/// Slint scrolls this many logical pixels for a notch.
const NOTCH: f32 = 60.0;

pub(super) struct Desk<'a> {
    pub open: &'a mut OpenGame<Jigsaw>,
    pub tabletop: &'a mut Tabletop,
    pub trays: &'a mut Trays,
    pub box_picture: &'a mut BoxPicture,
    pub overview: &'a Overview,
    pub context: &'a mut Context,
}

impl Desk<'_> {
    pub(super) fn handle(mut self, input: Input) {
        let Self { open, tabletop, trays, box_picture, overview, context } = &mut self;
        match input {
            Input::Pointer { touch, grip, at, over } => {
                trays.aim(over, open.game.state().table());
                self.touch(touch, grip, at);
            }
            Input::PointerLeft => tabletop.hand.stop_pointing(),
            Input::Scroll { wheel, by, at } => self.scroll(wheel, by, at),
            Input::Pinch { factor, by, at } => tabletop.act(open, context, |hand, reach| {
                reach.camera.magnify(factor, at - by);
                hand.pan(by, reach);
            }),
            Input::Pan(by) => tabletop.act(open, context, |hand, reach| hand.pan(by, reach)),
            Input::Overview(at) => overview.point(at, &mut tabletop.camera),
            Input::Arrow { direction, is_far } => {
                tabletop.act(open, context, |hand, reach| hand.arrow(direction, is_far, reach))
            }
            Input::TakeOrDrop => {
                tabletop.act(open, context, |hand, reach| hand.take_or_drop(reach))
            }
            Input::ToggleSelected => {
                tabletop.act(open, context, |hand, reach| hand.toggle_cursor(reach))
            }
            Input::LetGo => {
                tabletop.hand.let_go();
                tabletop.hand.sweeps = false;
                open.game.stop();
            }
            Input::BoxPicture(input) => box_picture.handle(input, context),
            Input::Tray(input) => self.handle_in_tray(input),
        }
    }

    pub(super) fn run(mut self, command: TableCommand) {
        let Self { open, tabletop, context, .. } = &mut self;
        match command {
            TableCommand::Turn if !open.game.state().table().has_rotation() => {
                context.remark(Phrase::RotationOff)
            }
            TableCommand::Turn => tabletop.act(open, context, |hand, reach| hand.turn(reach)),
            TableCommand::ZoomIn => {
                tabletop.act(open, context, |hand, reach| hand.zoom(NOTCHES_A_KEY, None, reach))
            }
            TableCommand::ZoomOut => {
                tabletop.act(open, context, |hand, reach| hand.zoom(-NOTCHES_A_KEY, None, reach))
            }
            TableCommand::Fit => tabletop.fit(&open.game),
            TableCommand::EdgesOnly => {
                tabletop.hand.let_go();
                open.table.edges_only = !open.table.edges_only && open.game.playback().is_none();
            }
            TableCommand::Lock => {
                tabletop.hand.let_go();
                context.settings.lock_placed ^= true;
                context.remark(if context.settings.lock_placed {
                    Phrase::Locked
                } else {
                    Phrase::Unlocked
                });
            }
            TableCommand::Sweep => tabletop.hand.sweeps ^= true,
            TableCommand::Use(tool) => {
                let tones = tabletop.sprites.tones().to_vec();
                if let Err(why) = tabletop
                    .act(open, context, |hand, reach| tools::apply(tool, &tones, hand, reach))
                {
                    context.remark(why);
                }
            }
            TableCommand::Tray(command) => self.run_on_tray(command),
        }
    }

    fn touch(&mut self, touch: Touch, grip: Grip, at: Point) {
        let is_dropped =
            touch == Touch::Release && grip != Grip::Turn && self.tabletop.hand.is_dragging();
        match self.trays.target.filter(|_| is_dropped) {
            Some(target) => self.send(self.tabletop.look.held.clone(), target),
            None => self
                .tabletop
                .act(self.open, self.context, |hand, reach| hand.touch(touch, grip, at, reach)),
        }
    }

    fn scroll(&mut self, wheel: Wheel, by: Point, at: Point) {
        let pans = match (wheel, self.context.settings.scrolling) {
            (Wheel::Panning, _) | (Wheel::Plain, Scrolling::Pans) => true,
            (Wheel::Zooming, _) | (Wheel::Plain, Scrolling::Zooms) => false,
            (Wheel::Plain, Scrolling::Automatic) => self.context.is_trackpad,
        };
        let notches = by.y / (NOTCH * self.context.screen.scale_factor);
        self.tabletop.act(self.open, self.context, |hand, reach| {
            if pans || by.y == 0.0 {
                hand.pan(by, reach)
            } else {
                hand.zoom(notches, Some(at), reach)
            }
        });
    }

    fn handle_in_tray(&mut self, input: TrayInput) {
        let Self { open, tabletop, trays, context, .. } = self;
        let table = open.game.state().table();
        match input {
            TrayInput::Choose(row) => trays.choose(row, table),
            TrayInput::Send(row) => {
                let tray = row.index().and_then(|index| table.trays().get(index));
                let target = tray.map_or(Target::NewTray, |tray| Target::Tray(tray.id));
                self.send_what_is_meant(target);
            }
            TrayInput::Viewed(viewport) => trays.grid.viewport = viewport,
            TrayInput::Step(step) => trays.grid.step(step),
            TrayInput::Press { card, at } => {
                trays.target = trays.open(table).map(|tray| Target::Tray(tray.id));
                if let Some(piece) = trays.pick(card) {
                    tabletop
                        .act(open, context, |hand, reach| hand.draw_from_tray(piece, at, reach));
                }
            }
            TrayInput::Take => {
                if let Some(piece) = trays.at_cursor() {
                    tabletop.act(open, context, |hand, reach| hand.take(piece, reach));
                }
            }
            TrayInput::PutOut => {
                let pieces = Vec::from_iter(trays.at_cursor());
                self.put_out(&pieces, |at| Move::BringTogether { pieces: pieces.clone(), at });
            }
        }
    }

    fn run_on_tray(&mut self, command: TrayCommand) {
        let table = self.open.game.state().table();
        let open = self.trays.open(table).cloned();
        let contents: Vec<_> =
            open.iter().flat_map(|tray| table.in_tray(tray.id)).map(Group::leader).collect();
        match (command, open) {
            (TrayCommand::ShowOrHide, _) => self.open.table.shows_trays ^= true,
            (TrayCommand::Add, _) => {
                self.send(self.tabletop.hand.selection().into(), Target::NewTray)
            }
            (TrayCommand::Send, open) => {
                self.send_what_is_meant(open.map_or(Target::NewTray, |tray| Target::Tray(tray.id)))
            }
            (TrayCommand::AskForName, Some(tray)) => {
                self.context.request(Command::Open(DialogKind::TrayName(tray.name)))
            }
            (TrayCommand::Rename(name), Some(tray)) => {
                self.open.game.play(Move::RenameTray { tray: tray.id, name });
            }
            (TrayCommand::Empty, Some(tray)) => {
                self.put_out(&contents, |at| Move::EmptyTray { tray: tray.id, at })
            }
            (TrayCommand::Remove, Some(tray)) => {
                self.put_out(&contents, |at| Move::RemoveTray { tray: tray.id, at })
            }
            (
                TrayCommand::AskForName
                | TrayCommand::Rename(_)
                | TrayCommand::Empty
                | TrayCommand::Remove,
                None,
            ) => self.context.remark(Phrase::NoTray),
        }
    }

    fn send_what_is_meant(&mut self, target: Target) {
        match self.tabletop.act(self.open, self.context, |hand, reach| hand.meant(reach)) {
            pieces if pieces.is_empty() => self.context.remark(Phrase::SelectPieces),
            pieces => self.send(pieces, target),
        }
    }

    fn send(&mut self, pieces: Vec<usize>, target: Target) {
        self.tabletop.act(self.open, self.context, |hand, reach| {
            reach.take_over();
            hand.let_go();
        });
        self.open.table.shows_trays = true;
        self.trays.send(pieces, target, &mut self.open.game, &self.context.words);
    }

    /// Makes a move that lays `pieces` around a point.
    fn put_out(&mut self, pieces: &[usize], wanted: impl FnOnce(Point) -> Move) {
        let table = self.open.game.state().table();
        self.open.table.edges_only &=
            pieces.iter().all(|&piece| table.group(piece).is_edge_or_joined());
        self.tabletop.act(self.open, self.context, |hand, reach| {
            reach.take_over();
            tools::lay_out(wanted(hand.aim(reach)), Some(pieces), hand, reach);
        });
    }
}
