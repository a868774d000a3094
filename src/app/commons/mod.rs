//! Collections of featured pictures from Wikimedia Commons. Nothing is asked of it before the
//! player opens one.

mod listing;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use slidesaw_picture::Picture;
use slint::SharedString;

use super::ui::{Emblem, Phrase};
use super::words::Words;
use crate::commons::{Batch, Collection, Continuation, Featured, ReadBatch, Trouble};
use crate::jobs::Job;
use crate::platform::{Download, Machine, NetworkError};
use crate::play::Workers;
pub(super) use listing::Listing;

/// Commons makes copies of only a few widths, among them these.
const THUMBNAIL_WIDTH: u32 = 330;
const UPRIGHT_WIDTH: u32 = 1920;
const WIDE_WIDTH: u32 = 3840;
/// The seconds of a pause for which Commons names none, and of the longest.
const USUAL_REST: u32 = 30;
const LONGEST_REST: u32 = 3600;

type Asked<T> = Job<Result<T, Trouble>>;

/// One window's way to Commons.
#[derive(Clone)]
pub(super) struct Commons {
    machine: Rc<dyn Machine>,
    workers: Workers,
    /// On the steady clock.
    rests_until: Rc<Cell<Duration>>,
}

impl Commons {
    pub(super) fn new(machine: Rc<dyn Machine>, workers: Workers) -> Self {
        Self { machine, workers, rests_until: Rc::default() }
    }

    /// What is left of a pause that Commons has asked for. Nothing may be fetched meanwhile.
    pub(super) fn rest(&self) -> Option<Duration> {
        self.rests_until.get().checked_sub(self.machine.now().steady).filter(|left| !left.is_zero())
    }

    pub(super) fn thumbnail(&self, picture: &Featured, size: [u32; 2]) -> Asked<Picture> {
        let queue = self.workers.previewing.clone();
        self.heeding(
            self.download(&picture.copy)
                .and_then(move |file| reading(queue.open(file.path(), Some(size)), file)),
        )
    }

    /// Large enough to play on, and with its credit.
    pub(super) fn picture(&self, picture: &Featured, collection: Collection) -> Asked<Picture> {
        let width = if picture.is_upright { UPRIGHT_WIDTH } else { WIDE_WIDTH };
        let described = self.ask(&[("titles", &picture.file)], width, collection);
        let (own, queue) = (self.clone(), self.workers.decoding.clone());
        let (title, credit) = (picture.title(), picture.credit.clone());
        let opened = described
            .map(|batch| batch?.pictures.pop().ok_or(Trouble::Garbled))
            .and_then(move |large| own.download(&large.copy))
            .and_then(move |file| reading(queue.open(file.path(), None), file));
        self.heeding(opened.map(move |opened| Ok(opened?.credited(title.clone(), credit.clone()))))
    }

    /// The latest come first.
    fn list(&self, collection: Collection, subject: &str, from: &Continuation) -> Asked<Batch> {
        let category = format!("Category:Featured pictures of {subject}");
        let mut question = vec![
            ("generator", "categorymembers"),
            ("gcmtitle", &category),
            // Unlike `gcmtype`, this holds when they are sorted by time.
            ("gcmnamespace", "6"),
            ("gcmsort", "timestamp"),
            ("gcmdir", "desc"),
            ("gcmlimit", "50"),
        ];
        question.extend(from.iter().map(|(name, value)| (name.as_str(), value.as_str())));
        self.heeding(self.ask(&question, THUMBNAIL_WIDTH, collection))
    }

    fn ask(&self, question: &[(&str, &str)], width: u32, collection: Collection) -> Asked<Batch> {
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([
                ("action", "query"),
                ("format", "json"),
                ("formatversion", "2"),
                ("origin", "*"),
            ])
            .extend_pairs([("prop", "imageinfo"), ("iiprop", "url|size|mime|extmetadata")])
            .append_pair("iiextmetadatafilter", "Artist|Attribution|Categories|LicenseShortName")
            .append_pair("iiurlwidth", &width.to_string())
            .extend_pairs(question)
            .finish();
        let queue = self.workers.browsing.clone();
        self.download(&format!("{}?{query}", self.machine.commons())).and_then(move |file| {
            queue.ask(ReadBatch(file.path(), collection)).map(move |batch| (batch, &file).0)
        })
    }

    /// Nothing is fetched during a pause, and an answer can lead only to Wikimedia's own servers.
    fn download(&self, address: &str) -> Asked<Download> {
        let is_plain = |host: &str| {
            host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte))
        };
        let host = address.strip_prefix("https://").and_then(|rest| rest.split('/').next());
        let is_wikimedias =
            host.is_some_and(|host| is_plain(host) && host.ends_with(".wikimedia.org"));
        let is_allowed = is_wikimedias
            || address.split('/').take(3).eq(self.machine.commons().split('/').take(3));
        let resting = self.rest().map(|left| Trouble::Limited(Some(left.as_secs() as u32)));
        if let Some(refusal) = resting.or((!is_allowed).then_some(Trouble::Garbled)) {
            let (job, outbox) = Job::open(&self.workers.waker);
            outbox.send(Err(refusal));
            return job;
        }
        self.machine.download(address.into()).map(|file| {
            file.map_err(|error| match error {
                NetworkError::Offline => Trouble::Offline,
                NetworkError::Slow => Trouble::Slow,
                NetworkError::TooLarge => Trouble::Garbled,
                NetworkError::Refused(429, wait) | NetworkError::Refused(_, wait @ Some(_)) => {
                    Trouble::Limited(wait)
                }
                NetworkError::Refused(status, None) => Trouble::Refused(status),
            })
        })
    }

    /// Begins the pause that a job's answer asks for.
    fn heeding<T: 'static>(&self, job: Asked<T>) -> Asked<T> {
        let own = self.clone();
        job.map(move |answer| {
            if let Err(Trouble::Limited(seconds)) = answer {
                let rest = Duration::from_secs(
                    seconds.unwrap_or(USUAL_REST).clamp(1, LONGEST_REST).into(),
                );
                own.rests_until.set(own.rests_until.get().max(own.machine.now().steady + rest));
            }
            answer
        })
    }
}

/// Keeps a file for as long as it is being decoded.
fn reading<E: 'static>(job: Job<Result<Picture, E>>, file: Download) -> Asked<Picture> {
    job.map(move |opened| (opened, &file).0.map_err(|_| Trouble::Garbled))
}

impl Trouble {
    pub(super) fn explain(self, words: &Words) -> SharedString {
        match self {
            Self::Offline => words.say(Phrase::CommonsOffline),
            Self::Slow => words.say(Phrase::CommonsSlow),
            Self::Limited(_) => words.say(Phrase::CommonsLimited),
            Self::Refused(status) => words.fill(Phrase::CommonsRefused, &[&status]),
            Self::Garbled => words.say(Phrase::CommonsGarbled),
        }
    }
}

impl Collection {
    pub(super) fn name_and_emblem(self) -> (Phrase, Emblem) {
        match self {
            Self::Landscapes => (Phrase::Landscapes, Emblem::Landscapes),
            Self::Animals => (Phrase::Animals, Emblem::Animals),
            Self::Flowers => (Phrase::Flowers, Emblem::Flowers),
            Self::Places => (Phrase::Places, Emblem::Places),
            Self::Space => (Phrase::Space, Emblem::Space),
            Self::Paintings => (Phrase::Paintings, Emblem::Paintings),
        }
    }
}
