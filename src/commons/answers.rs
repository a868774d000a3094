//! Reading what MediaWiki's API answers.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use slidesaw_picture::Credit;

use super::{Collection, Trouble};
use crate::html::{LONGEST_TEXT, plain_text};
use crate::jobs::{Request, Tools};
use crate::platform::disk;

/// A thinner picture makes a poor puzzle.
const THINNEST: f64 = 2.4;

/// A picture of a collection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Featured {
    /// With `File:` and its extension.
    pub(crate) file: String,
    /// The address of a copy of the width that was asked for.
    pub(crate) copy: String,
    pub(crate) is_upright: bool,
    pub credit: Credit,
}

/// Some pictures, and what to add to the question to get the next.
#[derive(Serialize, Deserialize)]
pub(crate) struct Batch {
    pub pictures: Vec<Featured>,
    pub next: Option<Continuation>,
}

pub(crate) type Continuation = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadBatch(pub PathBuf, pub Collection);

impl Featured {
    pub(crate) fn title(&self) -> String {
        let name = self.file.split_once(':').map_or(&*self.file, |(_, name)| name);
        name.rsplit_once('.').map_or(name, |(title, _)| title).chars().take(LONGEST_TEXT).collect()
    }
}

impl Request for ReadBatch {
    type Answer = Result<Batch, Trouble>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        let answer = disk::read(&self.0).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        reply(batch(&answer.unwrap_or_default(), self.1));
    }

    fn reads(&self) -> Vec<PathBuf> {
        vec![self.0.clone()]
    }
}

pub(crate) fn batch(answer: &Value, collection: Collection) -> Result<Batch, Trouble> {
    if matches!(answer["error"]["code"].as_str(), Some("ratelimited" | "maxlag")) {
        return Err(Trouble::Limited(None));
    }
    let next: Option<Continuation> =
        Deserialize::deserialize(&answer["continue"]).map_err(|_| Trouble::Garbled)?;
    let pages: Option<Vec<Value>> =
        Deserialize::deserialize(&answer["query"]["pages"]).map_err(|_| Trouble::Garbled)?;
    if next.is_none() && answer["batchcomplete"] != true {
        return Err(Trouble::Garbled);
    }
    Ok(Batch {
        pictures: pages.iter().flatten().filter_map(|page| featured(page, collection)).collect(),
        next,
    })
}

/// `None` also if its licence or its categories are not known.
fn featured(page: &Value, collection: Collection) -> Option<Featured> {
    let (file, info) = (page["title"].as_str()?, &page["imageinfo"][0]);
    let fact = |name: &str| info["extmetadata"][name]["value"].as_str();
    let text = |name| fact(name).map(plain_text).filter(|text| !text.is_empty());
    let aspect = info["width"].as_f64()? / info["height"].as_f64()?;
    let is_offered = (THINNEST.recip()..THINNEST).contains(&aspect)
        && matches!(info["mime"].as_str()?, "image/jpeg" | "image/png" | "image/tiff")
        && collection.admits(&format!("{file}|{}", fact("Categories")?));
    let credit = Credit {
        author: text("Attribution").or_else(|| text("Artist")).unwrap_or_default(),
        licence: text("LicenseShortName")?,
        page: info["descriptionurl"].as_str()?.chars().take(10 * LONGEST_TEXT).collect(),
    };
    let copy = info["thumburl"].as_str()?.into();
    is_offered.then(|| Featured { file: file.into(), copy, is_upright: aspect < 1.0, credit })
}
