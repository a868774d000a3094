//! What passes between a teacher and a class: a heuristic's values, exercises, and their answers.

pub(crate) mod answers;
#[cfg(feature = "pictures")]
pub(crate) mod handout;
pub(crate) mod keys;
pub(crate) mod marking;
#[cfg(test)]
mod tests;
pub(crate) mod values;
