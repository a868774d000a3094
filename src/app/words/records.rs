//! What is said of a record.

use slidesaw_rules::sliding::puzzle::Origin;
use slint::SharedString;

use super::Words;
use crate::app::ui::Phrase;
use crate::dates;
use crate::game::{Help, ListedRecord, Played};

impl Words {
    /// What is special about a game, and above all why it does not count.
    pub(in crate::app) fn note(
        &self,
        ListedRecord { record, is_repeat, .. }: &ListedRecord,
    ) -> SharedString {
        let chief = match (record.help, record.origin()) {
            (Help::AutoSolve, _) => Some(self.say(Phrase::ByComputer)),
            _ if record.is_shared() => Some(self.say(Phrase::WithOthers)),
            _ if record.is_for_child() => Some(self.say(Phrase::ForChild)),
            (_, Some(Origin::Lesson(_))) => Some(self.say(Phrase::Lesson)),
            (Help::Hints, _) => Some(self.say(Phrase::WithHints)),
            (Help::None, Some(Origin::Easy)) => Some(self.say(Phrase::Easy)),
            (Help::None, Some(Origin::Entered | Origin::Classic(_) | Origin::Unscrambled)) => {
                Some(self.say(Phrase::SetPosition))
            }
            (Help::None, _) if *is_repeat => Some(self.say(Phrase::PlayedBefore)),
            (Help::None, _) => {
                record.daily().map(|date| self.fill(Phrase::Daily, &[&dates::text(date)]))
            }
        };
        let is_sorted = matches!(record.played, Played::Jigsaw { sorted: true, .. });
        let looked = record.raced().and_then(|raced| raced.looked);
        let looked = looked.map(|time| self.fill(Phrase::Looked, &[&self.stopwatch(time, 1)]));
        self.list(
            [chief, is_sorted.then(|| self.say(Phrase::Sorted)), looked].into_iter().flatten(),
        )
    }
}
