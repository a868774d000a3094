//! What the menu items do, as far as that is the same in every view.

use super::Launch;
use super::screen::Screen;
use super::state::App;
use super::ui::{Command, Popup};
use crate::picture::{Picture, Scene};
use crate::sliding::Size;
use crate::sliding::puzzle::Puzzle;
use crate::store::settings::View;

impl App {
    pub(super) fn run(&mut self, command: Command, argument: i32) {
        let context = self.context.clone();
        let index = argument as usize;
        context.clear_remark();
        match command {
            Command::OpenImage => self.pick_file(),
            Command::PasteImage => self.paste(),
            Command::OpenRecent => {
                let path = context.settings.borrow().recent.get(index).cloned();
                if let Some(path) = path {
                    self.open_file(path);
                }
            }
            Command::BuiltIn => {
                self.cancel_opening();
                self.play_with(Picture::built_in(Scene::ALL[index % Scene::ALL.len()]))
            }
            Command::CancelWork if self.opening.is_busy() => self.cancel_opening(),
            Command::CancelWork if self.view() == View::Jigsaw && !self.jigsaw.has_table() => {
                self.switch_to(View::Sliding)
            }
            Command::Crop => self.open_crop(),
            Command::Quit => drop(slint::quit_event_loop()),
            Command::Daily | Command::Classic => {
                self.switch_to(View::Sliding);
                self.sliding.run(command, argument);
            }
            Command::CustomSize => self.ask_for_size(),
            Command::EnterPosition => {
                self.ask_for_position((self.view() == View::Lab).then_some(0))
            }
            Command::CutCurrentPicture => {
                self.jigsaw.cut_anew(Some(self.sliding.picture().clone()), None, None)
            }
            Command::View => self.switch_to(View::ALL[index % View::ALL.len()]),
            Command::ShowPicture => context.settings.borrow_mut().show_picture ^= true,
            Command::Records => context.open_records(),
            Command::AllCommands => self.open_commands(),
            Command::Preferences => context.open(Popup::Preferences),
            Command::HowToPlay => context.open(Popup::Help),
            Command::About => context.open(Popup::About),
            _ => self.screen().run(command, argument),
        }
    }

    pub(super) fn launch(&mut self, mut launch: Launch) {
        match launch.picture.take() {
            Some(path) => {
                self.launching = Some(launch);
                self.open_file(path);
            }
            None => self.finish_launch(launch, None),
        }
    }

    pub(super) fn finish_launch(
        &mut self,
        Launch { board, size, seed, jigsaw, .. }: Launch,
        picture: Option<Picture>,
    ) {
        if board.is_some()
            || size.is_some()
            || (jigsaw.is_none() && (seed.is_some() || picture.is_some()))
        {
            self.set_view(View::Sliding);
            let shuffled = || {
                Puzzle::shuffled(size.unwrap_or(Size::FIFTEEN), seed.unwrap_or_else(rand::random))
            };
            self.sliding.start(board.map_or_else(shuffled, Puzzle::entered), picture.clone());
        }
        if jigsaw.is_some() {
            self.set_view(View::Jigsaw);
            self.jigsaw.cut_anew(picture.clone(), jigsaw, seed);
        }
        self.chosen = picture.map(|picture| (self.view(), picture));
        self.jigsaw.default_picture = self.sliding.picture().clone();
    }

    /// Starts a new game on a picture that the player has chosen.
    pub(super) fn play_with(&mut self, picture: Picture) {
        // A picture can arrive while a dialog about the last game is open.
        if matches!(self.context.shell().get_dialog(), Popup::Win | Popup::Crop) {
            self.close_dialog();
        }
        if self.view() == View::Jigsaw {
            self.jigsaw.cut_anew(Some(picture.clone()), None, None);
        } else {
            self.set_view(View::Sliding);
            self.sliding.shuffle(None, Some(picture.clone()));
        }
        self.chosen = Some((self.view(), picture));
    }

    pub(super) fn switch_to(&mut self, view: View) {
        self.set_view(view);
        self.jigsaw.default_picture = self.sliding.picture().clone();
        match self.chosen.take_if(|(chosen_in, _)| view != *chosen_in && view != View::Lab) {
            Some((_, picture)) if view == View::Sliding => self.sliding.offer_picture(picture),
            Some((_, picture)) => self.jigsaw.offer_picture(picture),
            None => {}
        }
    }

    fn set_view(&mut self, view: View) {
        if view != self.view() {
            self.screen().leave();
            self.context.settings.borrow_mut().view = view;
        }
    }
}
