//! Send Puzzle.

use std::path::PathBuf;

use slint::{ComponentHandle, SharedString};

use super::Reaction;
use crate::app::command::{Command, Export};
use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::models::{Choices, Row};
use crate::app::ui::{self, Phrase, Popup};
use crate::app::views::Sendable;
use crate::app::words::Words;
use crate::game::{Gift, MESSAGE_LETTERS, NAME_LETTERS, Veiled};
use crate::jobs::Job;
use crate::link;
use crate::sent::{Art, LinkInPage, SENT_EXTENSIONS, Sent, SentFile};
use crate::store::lab_setup::LabSetup;

pub(in crate::app) enum Input {
    Way(Row),
    Option(bool),
    Edit { title: SharedString, name: SharedString, message: SharedString },
    Send,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Page,
    File,
    Link,
}

/// What is sent.
pub(super) enum Parcel {
    Game(Sendable),
    /// Its question takes the place of the message.
    Lab(LabSetup),
}

pub(super) struct Sending {
    parcel: Parcel,
    ways: Choices<Way>,
    way: Way,
    /// Whether it goes as it stands, or with the result to beat.
    has_option: bool,
    gift: Gift,
    /// What the field of the name holds at first.
    name: SharedString,
    finding: Job<Option<PathBuf>>,
    page: Option<PathBuf>,
}

impl Parcel {
    fn game(&self) -> Option<&Sendable> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }
}

impl Sending {
    pub(super) fn new(parcel: Parcel, Context { words, settings, machine, .. }: &Context) -> Self {
        let game = parcel.game();
        let fits_link = game.is_none_or(|game| game.picture.art().drawn().is_some());
        let link = fits_link.then_some((Way::Link, Phrase::AsLink));
        let file = game.map(|_| (Way::File, Phrase::AsFile));
        let ways = [(Way::Page, Phrase::AsPage)].into_iter().chain(file).chain(link);
        let gift = match &parcel {
            Parcel::Game(_) => Gift { from: settings.name.clone(), ..Gift::default() },
            Parcel::Lab(LabSetup { title, question, .. }) => {
                Gift { title: title.clone(), message: Veiled::new(question), ..Gift::default() }
            }
        };
        // A link is the simplest, if it leads to a page that anyone can open.
        let way = if link.is_some() && machine.address().starts_with("https:") {
            Way::Link
        } else {
            Way::Page
        };
        Self {
            ways: Choices::titled(ways, |title| words.say(title)),
            way,
            has_option: game.is_some_and(|game| game.score.is_some()),
            gift,
            name: settings.name.as_str().into(),
            finding: machine.page(),
            page: None,
            parcel,
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Sending>(), send, {
            on_choose_way(row) => Input::Way(Row(row));
            on_set_option(is_on) => Input::Option(is_on);
            on_edit(title, name, message) => Input::Edit { title, name, message };
            on_send() => Input::Send;
        });
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) -> Reaction {
        match input {
            Input::Way(row) => self.way = self.ways.get(row).unwrap_or(self.way),
            Input::Option(is_on) => self.has_option = is_on,
            Input::Edit { title, name, message } => {
                (self.gift.title, self.gift.from) = (title.trim().into(), name.trim().into());
                self.gift.message = Veiled::new(message.trim());
            }
            Input::Send if self.finding.is_pending() || self.fault(&context.words).is_some() => {}
            Input::Send => {
                return Reaction::Run(match &self.parcel {
                    Parcel::Game(game) => self.send(game, context),
                    Parcel::Lab(setup) => self.send_lab(setup, context),
                });
            }
        }
        Reaction::Stay
    }

    pub(super) fn update(&mut self) {
        self.page = self.finding.take().flatten().or(self.page.take());
    }

    pub(super) fn present(&self, words: &Words, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::Sending>();
        let game = self.parcel.game();
        dialog.set_is_lab(game.is_none());
        dialog.set_ways(self.ways.show(self.way));
        dialog.set_is_link(self.way == Way::Link);
        dialog.set_name(self.name.clone());
        dialog.set_has_option(self.has_option);
        dialog.set_option(match game {
            Some(Sendable { score: Some(score), .. }) => {
                words.fill(Phrase::WithResult, &[&words.score(*score)])
            }
            Some(Sendable { as_it_stands: Some(_), .. }) => words.say(Phrase::AsItStands),
            _ => SharedString::new(),
        });
        let notes = [
            Some(match self.way {
                Way::Page => Phrase::AboutPage,
                Way::File => Phrase::AboutFile,
                Way::Link => Phrase::AboutLink,
            }),
            game.is_some_and(|it| it.picture.art() == Art::Photo).then_some(Phrase::OnlyThePart),
            matches!(game, Some(Sendable { gives_away: Some((_, true)), .. }))
                .then_some(Phrase::SendingCostsRecord),
        ];
        let notes: Vec<_> = notes.into_iter().flatten().map(|note| words.say(note)).collect();
        dialog.set_note(notes.join(" ").into());
        dialog.set_error(self.fault(words).unwrap_or_default());
        Popup::Send
    }

    fn fault(&self, words: &Words) -> Option<SharedString> {
        if !self.gift.is_within_limits() {
            return Some(words.fill(
                Phrase::TextTooLong,
                &[&NAME_LETTERS, &words.count(MESSAGE_LETTERS as u64)],
            ));
        }
        let lacks_page = self.way == Way::Page && self.page.is_none() && !self.finding.is_pending();
        lacks_page.then(|| words.say(Phrase::NoPage))
    }

    fn send_lab(&self, setup: &LabSetup, context: &mut Context) -> Command {
        let (title, question) = (self.gift.title.clone(), self.gift.message.text.clone());
        let fragment = link::to_lab(&LabSetup { title, question, ..setup.clone() });
        context.commands.push_back(Command::GiveAway(setup.start.clone()));
        match self.page.clone().filter(|_| self.way == Way::Page) {
            Some(page) => {
                let name = format!("{}.html", file_stem(&self.gift.title));
                Command::Export(Export::new(name, LinkInPage { fragment, page }))
            }
            None => Command::Copy(context.machine.address() + &fragment),
        }
    }

    fn send(&self, game: &Sendable, context: &mut Context) -> Command {
        let Sendable { fresh, as_it_stands, score, picture, gives_away } = game;
        context.settings.name.clone_from(&self.gift.from);
        let sent = Sent {
            start: as_it_stands.as_ref().filter(|_| self.has_option).unwrap_or(fresh).clone(),
            art: picture.art(),
            gift: Gift {
                id: rand::random(),
                to_beat: score.filter(|_| self.has_option),
                ..self.gift.clone()
            },
        };
        let gives_away = gives_away.as_ref().map(|(start, _)| start.clone());
        if self.way == Way::Link {
            context.commands.extend(gives_away.map(Command::GiveAway));
            return Command::Copy(context.machine.address() + &link::to_sent(&sent));
        }
        let page = self.page.clone().filter(|_| self.way == Way::Page);
        let name = format!(
            "{}.{}",
            file_stem(&self.gift.title),
            SENT_EXTENSIONS[usize::from(page.is_some())]
        );
        let file = SentFile { sent, picture: picture.clone(), page };
        Command::Export(Export { gives_away, ..Export::new(name, file) })
    }
}

/// Of a title, the words that any system takes in a file's name.
fn file_stem(title: &str) -> String {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    ["puzzle"].into_iter().chain(words).collect::<Vec<_>>().join("-")
}
