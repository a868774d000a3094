//! The one way to do anything that can outlast a frame.
//!
//! A [`Worker`] is one thread with a queue, so the number of threads is the number of workers.
//! Giving it work returns a [`Job`], from which the owner takes the result. Dropping the job
//! cancels the work, so a result can never reach something that has since changed.

mod bell;
mod job;
mod latest;
mod worker;

pub(crate) use bell::Bell;
pub(crate) use job::{Job, Outbox};
pub(crate) use latest::Latest;
pub(crate) use worker::Worker;

#[cfg(test)]
mod tests;
