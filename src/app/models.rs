//! Lists as Slint takes them.

use std::rc::Rc;

use slint::{Model, ModelRc, SharedString, VecModel};

use super::ui;

pub(super) fn model<T: Clone + 'static>(items: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(items.into_iter().collect::<VecModel<T>>())
}

/// A list that is presented again and again. The window hears only of the rows that differ.
pub(super) struct Rows<T>(Rc<VecModel<T>>);

impl<T: Clone + PartialEq + 'static> Rows<T> {
    pub(super) fn show(&self, items: impl IntoIterator<Item = T>) -> ModelRc<T> {
        let mut count = 0;
        for item in items {
            match self.0.row_data(count) {
                Some(shown) if shown == item => {}
                Some(_) => self.0.set_row_data(count, item),
                None => self.0.push(item),
            }
            count += 1;
        }
        for spare in (count..self.0.row_count()).rev() {
            self.0.remove(spare);
        }
        self.0.clone().into()
    }

    /// For a list that is a field of a struct. If the struct has changed since the last frame, Slint
    /// 1.18 misses a change of a row, and so it is made to look at them all.
    pub(super) fn show_in_struct(&self, items: impl IntoIterator<Item = T>) -> ModelRc<T> {
        let items: Vec<_> = items.into_iter().collect();
        if !self.0.iter().eq(items.iter().cloned()) {
            self.stir();
        }
        self.show(items)
    }

    /// A row that comes and goes has Slint look at every row before the next frame.
    pub(super) fn stir(&self) {
        if let Some(first) = self.0.row_data(0) {
            self.0.push(first);
            self.0.remove(self.0.row_count() - 1);
        }
    }
}

impl<T: 'static> Default for Rows<T> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

/// A place in a list that Rust has given the window.
#[derive(Clone, Copy, Default)]
pub(super) struct Row(pub i32);

impl Row {
    pub(super) fn index(self) -> Option<usize> {
        self.0.try_into().ok()
    }
}

/// Things to choose from, each with its title.
pub(super) struct Choices<T> {
    values: Vec<T>,
    titles: ModelRc<SharedString>,
}

impl<T: Copy + PartialEq> Choices<T> {
    pub(super) fn new(
        values: impl IntoIterator<Item = T>,
        title: impl Fn(T) -> SharedString,
    ) -> Self {
        let values: Vec<_> = values.into_iter().collect();
        Self { titles: model(values.iter().copied().map(title)), values }
    }

    /// Each value stands beside what `say` makes its title from.
    pub(super) fn titled<Title>(
        choices: impl IntoIterator<Item = (T, Title)>,
        say: impl Fn(Title) -> SharedString,
    ) -> Self {
        let (values, titles): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        Self { values, titles: model(titles.into_iter().map(say)) }
    }

    pub(super) fn get(&self, row: Row) -> Option<T> {
        self.values.get(row.index()?).copied()
    }

    pub(super) fn show(&self, chosen: T) -> ui::Choices {
        let row = self.values.iter().position(|&value| value == chosen).unwrap_or(0);
        ui::Choices { titles: self.titles.clone(), chosen: row as i32 }
    }
}
