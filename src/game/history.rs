//! What Undo and Redo go through.

use std::collections::VecDeque;

/// The steps of a game. The next to undo, and the next to redo, is last.
#[derive(Clone, Debug)]
pub(crate) struct History<Step> {
    pub made: VecDeque<Step>,
    pub undone: Vec<Step>,
}

impl<Step> History<Step> {
    pub(super) fn is_empty(&self) -> bool {
        self.made.is_empty() && self.undone.is_empty()
    }

    /// A new step ends the way to those that were undone.
    pub(super) fn push(&mut self, step: Step) {
        self.made.push_back(step);
        self.undone.clear();
    }

    /// Has `reverse` take back the last step, and says whether there was one.
    pub(super) fn undo(&mut self, reverse: impl FnOnce(&mut Step)) -> bool {
        let Some(mut step) = self.made.pop_back() else { return false };
        reverse(&mut step);
        self.undone.push(step);
        true
    }

    /// Has `repeat` make the last undone step again, and says whether there was one.
    pub(super) fn redo(&mut self, repeat: impl FnOnce(&mut Step)) -> bool {
        let Some(mut step) = self.undone.pop() else { return false };
        repeat(&mut step);
        self.made.push_back(step);
        true
    }
}

impl<Step> Default for History<Step> {
    fn default() -> Self {
        Self { made: VecDeque::new(), undone: Vec::new() }
    }
}
