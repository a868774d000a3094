//! All that Rust has the window say. The sentences themselves are in `ui/words.slint`.

mod course;
mod errors;
mod figures;
mod records;
mod speed;

use std::fmt::Display;

use slidesaw_picture::{Credit, Picture, Scene, Source};
use slidesaw_rules::sliding::puzzle::Classic;
use slint::{ComponentHandle, SharedString, ToSharedString};

use super::models::model;
use super::names;
use super::ui::{self, Phrase};
use crate::dates;
use crate::game::{Gift, Score};
use crate::time::Timestamp;
pub(super) use figures::{clock, dimensions, or_dash};

/// The way to the window's sentences.
#[derive(Clone)]
pub(super) struct Words(slint::Weak<ui::MainWindow>);

impl Words {
    pub(super) fn new(window: &ui::MainWindow) -> Self {
        Self(window.as_weak())
    }

    pub(super) fn say(&self, phrase: Phrase) -> SharedString {
        self.fill(phrase, &[])
    }

    /// A phrase with its blanks filled.
    pub(super) fn fill(&self, phrase: Phrase, with: &[&dyn Display]) -> SharedString {
        self.sentence(phrase, 0, with)
    }

    /// A phrase whose form depends on a number. That fills its first blank, and `with` the others.
    pub(super) fn counted(
        &self,
        phrase: Phrase,
        number: usize,
        with: &[&dyn Display],
    ) -> SharedString {
        let count = self.count(number as u64);
        self.sentence(phrase, number, &[&[&count as &dyn Display], with].concat())
    }

    /// Facts that stand side by side, and make no sentence.
    pub(super) fn list(&self, facts: impl IntoIterator<Item = SharedString>) -> SharedString {
        facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · ").into()
    }

    pub(super) fn name_of(&self, picture: &Picture) -> SharedString {
        match &picture.source {
            Source::BuiltIn(Scene::Balloons) => self.say(Phrase::Balloons),
            Source::BuiltIn(Scene::Harbour) => self.say(Phrase::Harbour),
            Source::BuiltIn(Scene::Pond) => self.say(Phrase::Pond),
            Source::BuiltIn(Scene::Daily(day)) => {
                self.fill(Phrase::DailyPicture, &[&dates::text(*day)])
            }
            Source::BuiltIn(Scene::Surprise(number)) => {
                self.fill(Phrase::SurprisePicture, &[number])
            }
            Source::Photo(photo) if photo.name.is_empty() => self.say(Phrase::PastedPicture),
            Source::Photo(photo) => names::one_line(&photo.name),
        }
    }

    /// The credit that a published picture must carry, and the address of its page.
    pub(super) fn credit(&self, picture: &Picture) -> Option<(SharedString, SharedString)> {
        let Credit { author, licence, page } = picture.as_photo()?.credit.as_deref()?;
        let [author, licence, page] = [author, licence, page].map(|text| names::one_line(text));
        let author = if author.is_empty() { self.say(Phrase::UnknownAuthor) } else { author };
        Some((self.fill(Phrase::Credit, &[&self.name_of(picture), &author, &licence]), page))
    }

    pub(super) fn score(&self, Score { milliseconds, moves }: Score) -> SharedString {
        let time = self.time(milliseconds);
        moves.map_or(time.clone(), |moves| {
            self.fill(Phrase::TimeAndMoves, &[&time, &self.count(moves as u64)])
        })
    }

    pub(super) fn message(&self, gift: &Gift) -> Option<SharedString> {
        let [text, from] = [&gift.message.text, &gift.from].map(|text| names::one_line(text));
        let signed =
            if from.is_empty() { text.clone() } else { self.fill(Phrase::Signed, &[&text, &from]) };
        (!text.is_empty()).then_some(signed)
    }

    /// A player at a shared table, of whom the first is the host.
    pub(super) fn player(&self, id: usize, name: &str) -> SharedString {
        match (name, id) {
            ("", 0) => self.say(Phrase::Host),
            ("", _) => self.say(Phrase::Guest),
            _ => names::one_line(name),
        }
    }

    /// The time of day if it was today or yesterday, and otherwise the date.
    pub(super) fn when(&self, time: Timestamp, now: Timestamp) -> SharedString {
        let Some((time, now)) = dates::local(time).zip(dates::local(now)) else {
            return SharedString::new();
        };
        let today = now.date();
        if time.date() == today {
            self.fill(Phrase::Today, &[&time.strftime("%H:%M")])
        } else if time.date().tomorrow().is_ok_and(|next| next == today) {
            self.fill(Phrase::Yesterday, &[&time.strftime("%H:%M")])
        } else {
            time.date().to_shared_string()
        }
    }

    fn sentence(&self, phrase: Phrase, number: usize, with: &[&dyn Display]) -> SharedString {
        let with = model(with.iter().map(|value| value.to_shared_string()));
        let Some(window) = self.0.upgrade() else { return SharedString::new() };
        let number = number.try_into().unwrap_or(i32::MAX);
        let sentence = window.global::<ui::Words>().invoke_say(phrase, number, with);
        debug_assert!(!sentence.is_empty(), "{phrase:?} has no sentence");
        sentence
    }
}

/// The name of a classic, and its story.
pub(super) fn classic(classic: Classic) -> (Phrase, Phrase) {
    match classic {
        Classic::Loyd => (Phrase::Loyd, Phrase::LoydStory),
        Classic::RateYourMindPal => (Phrase::RateYourMindPal, Phrase::RateYourMindPalStory),
        Classic::HardestEight => (Phrase::HardestEight, Phrase::HardestEightStory),
        Classic::HardestFifteen => (Phrase::HardestFifteen, Phrase::HardestFifteenStory),
    }
}
