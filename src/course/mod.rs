//! What passes between a teacher and a class: a heuristic's values, exercises, and their answers.

pub(crate) mod answers;
pub(crate) mod keys;
pub(crate) mod marking;
#[cfg(test)]
mod tests;
pub(crate) mod values;
