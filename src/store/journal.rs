//! The file of records. Lines are only ever added, so windows cannot erase each other's.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Metric;

use super::conflicts;
use super::files::{self, Unusable};
use crate::game::{Disqualified, Occasion, Record, RecordId, StartId};
use crate::platform::{clock, disk};
use crate::time::Timestamp;

/// What a line says. Reading one twice does no harm.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Entry {
    Finished(Record),
    /// A race at its first move. It is a DNF unless it is also `Finished`.
    Begun(Record),
    /// The solver's moves for a game above, which it finds after the win.
    Par {
        record: RecordId,
        moves: usize,
        #[serde(default)]
        metric: Metric,
    },
    /// A start that can set no record from here on.
    #[serde(rename = "spent")]
    Disqualified(StartId),
    /// The player has taken a record off the list, or undone that. The last such line holds.
    Deleted(RecordId),
    Restored(RecordId),
}

/// An entry, and what places it among another machine's.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Line {
    version: u32,
    #[serde(rename = "data")]
    pub entry: Entry,
    /// When the help was had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Timestamp>,
    /// Whether it came from a conflict copy, where it was the first of its start.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub first_elsewhere: bool,
}

impl Entry {
    pub(super) fn record(&self) -> Option<&Record> {
        if let Self::Finished(record) | Self::Begun(record) = self { Some(record) } else { None }
    }
}

impl From<Entry> for Line {
    fn from(entry: Entry) -> Self {
        let at = matches!(entry, Entry::Disqualified(_)).then(|| clock::now().calendar);
        Self { version: files::VERSION, entry, at, first_elsewhere: false }
    }
}

impl Line {
    pub(super) fn occasion(&self) -> Option<Occasion> {
        match &self.entry {
            Entry::Finished(record) | Entry::Begun(record) => Occasion::finish(record),
            Entry::Disqualified(start) => Some(Occasion::help(*start, self.at)),
            Entry::Par { .. } | Entry::Deleted(_) | Entry::Restored(_) => None,
        }
    }
}

pub(super) struct Journal {
    path: PathBuf,
    /// How many bytes have been read.
    offset: u64,
    /// The last of them. If the file no longer has these, it has been exchanged for another.
    last_line: Vec<u8>,
    /// The conflict copies that have been looked through, with their lengths.
    merged: Vec<(PathBuf, u64)>,
    /// How many of their lines were damaged or of a newer version.
    pub unusable_lines: usize,
}

impl Journal {
    pub(super) fn new(data: &Path) -> Self {
        Self::at(Self::file(data))
    }

    pub(super) fn file(data: &Path) -> PathBuf {
        data.join("records.jsonl")
    }

    fn at(path: PathBuf) -> Self {
        Self { path, offset: 0, last_line: Vec::new(), merged: Vec::new(), unusable_lines: 0 }
    }

    pub(super) fn append(&self, lines: &[Line]) -> io::Result<()> {
        if lines.is_empty() { Ok(()) } else { disk::append(&self.path, &to_bytes(lines)?) }
    }

    /// The entries that have been added since the last call.
    pub(super) fn read_on(&mut self) -> Result<Vec<Line>, Unusable> {
        let mut input = BufReader::new(disk::open_lines(&self.path)?);
        let mut line = Vec::new();
        input.seek(SeekFrom::Start(self.offset - self.last_line.len() as u64))?;
        input.by_ref().take(self.last_line.len() as u64).read_to_end(&mut line)?;
        if line != self.last_line {
            *self = Self::at(self.path.clone());
            input.rewind()?;
        }
        let mut entries = Vec::new();
        let mut unusable_lines = 0;
        let mut last_line = self.last_line.clone();
        line.clear();
        while input.read_until(b'\n', &mut line)? > 0 {
            match serde_json::from_slice::<Line>(&line) {
                Ok(read) if files::is_known(read.version) => entries.push(read),
                _ => unusable_lines += usize::from(!line.trim_ascii().is_empty()),
            }
            std::mem::swap(&mut line, &mut last_line);
            line.clear();
        }
        self.offset = input.stream_position()?;
        self.last_line = last_line;
        self.unusable_lines += unusable_lines;
        Ok(entries)
    }

    /// The entries that only the conflict copies of the file have. Those stay as they are.
    pub(super) fn only_in_copies(&mut self) -> Result<Vec<Line>, Unusable> {
        let copies =
            conflicts::versions_of(&self.path).into_iter().filter(|copy| *copy != self.path);
        let copies: Vec<_> = copies
            .filter_map(|copy| disk::length(&copy).ok().map(|length| (copy, length)))
            .collect();
        if copies == self.merged {
            return Ok(Vec::new());
        }
        let all_in = |path: &Path| match Self::at(path.into()).read_on() {
            Err(Unusable::Absent) => Ok(Vec::new()),
            entries => entries,
        };

        // A record can be deleted a second time, so it matters how often a line stands.
        let numbered = |lines: Vec<Line>| {
            let mut counts = FxHashMap::<_, usize>::default();
            lines.into_iter().map(move |line| {
                let text = serde_json::to_string(&(&line.entry, line.at)).unwrap_or_default();
                let count = counts.entry(text.clone()).and_modify(|count| *count += 1).or_default();
                ((text, *count), line)
            })
        };
        let mut known: FxHashSet<_> = numbered(all_in(&self.path)?).map(|(line, _)| line).collect();
        let mut missing = Vec::new();
        for (copy, _) in &copies {
            missing.extend(
                numbered(with_firsts_marked(all_in(copy)?))
                    .filter_map(|(line, entry)| known.insert(line).then_some(entry)),
            );
        }
        self.merged = copies;
        Ok(missing)
    }
}

pub(super) fn to_bytes(lines: &[Line]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for line in lines {
        serde_json::to_writer(&mut bytes, line)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}

fn with_firsts_marked(mut lines: Vec<Line>) -> Vec<Line> {
    let mut starts = Disqualified::default();
    for line in &lines {
        line.occasion().into_iter().for_each(|it| starts.add(it, line.first_elsewhere));
    }
    for line in &mut lines {
        line.first_elsewhere = line.occasion().is_some_and(|it| starts.is_first(it));
    }
    lines
}
