//! Migration from format 1. An old file goes only once all of it is written anew, and every step
//! can be made twice, so a kill at any point loses and doubles nothing.

use std::io;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use slidesaw_picture::Picture;

use super::current::Current;
use super::files::{self, Unusable};
use super::game_folder::GameFolder;
use super::health::Health;
use super::journal::{Entry, Journal, Line};
use super::photos::Photos;
use super::saved::{ClockAndView, GameId, SavedGame, Viewpoint, Zoom};
use crate::game::{AnySnapshot, Kind, Record};
use crate::platform::disk::{self, Lock};
use crate::platform::unless_absent;
use crate::time::Timestamp;

/// The stem of each kind's files.
const KINDS: [(Kind, &str); 2] = [(Kind::Sliding, "sliding"), (Kind::Jigsaw, "jigsaw")];
/// Marks a photo that a file which is not yet migrated may need.
const UNMIGRATED: GameId = GameId(1);

/// The games are read one by one, so that a damaged one does not take the others with it.
#[derive(Deserialize)]
struct Games {
    current: Value,
    previous: Vec<Value>,
    stamp: u32,
}

#[derive(Deserialize)]
struct OldGame {
    game: serde_json::Map<String, Value>,
    picture: Picture,
    asked_for: Option<usize>,
    view: Option<((f64, f64), f64)>,
}

#[derive(Deserialize)]
struct OldClock {
    stamp: u32,
    milliseconds: u64,
}

pub(super) fn migrate_games(data: &Path, health: &Health) {
    for (kind, stem) in KINDS {
        let path = data.join(format!("{stem}.json"));
        if files::is_there(&path)
            && let Err(why) = migrate_file(data, kind, stem, health)
            && why != Unusable::Absent
        {
            health.report(&path, why);
        }
    }
}

fn migrate_file(data: &Path, kind: Kind, stem: &str, health: &Health) -> Result<(), Unusable> {
    let _lock = Lock::wait(&data.join("lock"))?;
    let names = [format!("{stem}.json"), format!("{stem}-clock.json")];
    let path = data.join(&names[0]);
    let bytes = disk::read(&path)?;
    let Games { current, previous, stamp } = files::parse(&bytes)?;
    let later_clock = match health.read::<OldClock>(&data.join(&names[1])) {
        Err(why @ Unusable::Unreadable(_)) => return Err(why),
        clock => clock.ok().filter(|clock| clock.stamp == stamp),
    };
    let Timestamp(written) = disk::modified(&path)?;

    let mut is_whole = true;
    for (age, old) in (0..).zip([current].into_iter().chain(previous.into_iter().rev())) {
        let Some(mut game) = convert(kind, old, Timestamp(written - age)) else {
            is_whole = false;
            continue;
        };
        if let Some(clock) = later_clock.as_ref().filter(|_| age == 0) {
            game.set_clock_and_view(ClockAndView {
                milliseconds: clock.milliseconds,
                ..game.clock_and_view
            });
        }
        let id = GameId(twox_hash::XxHash3_64::oneshot_with_seed(age as u64, &bytes));
        write_game(data, id, &game)?;
        if age == 0 {
            files::update(&Current::file(data), |current: &mut Current| {
                current.of(kind).get_or_insert(id);
            })?;
        }
    }
    if !is_whole {
        return Err(Unusable::Damaged);
    }
    for name in names {
        unless_absent(disk::rename(&data.join(&name), &data.join("format-1").join(&name)))?;
    }
    Ok(release_photos(data)?)
}

fn convert(kind: Kind, old: Value, last_played: Timestamp) -> Option<SavedGame> {
    let OldGame { mut game, picture, asked_for, view } = serde_json::from_value(old).ok()?;
    game.extend(asked_for.map(|count| ("asked_for".into(), count.into())));
    let snapshot = match kind {
        Kind::Sliding => AnySnapshot::Sliding(serde_json::from_value(game.into()).ok()?),
        Kind::Jigsaw => AnySnapshot::Jigsaw(serde_json::from_value(game.into()).ok()?),
    };
    let zoom = view.map(|(centre, scale)| Zoom { centre, scale });
    let table = Viewpoint { zoom, shows_trays: false };
    let clock_and_view =
        ClockAndView { milliseconds: snapshot.summary().milliseconds, last_played, table };
    Some(SavedGame { snapshot, picture, clock_and_view })
}

fn write_game(data: &Path, id: GameId, game: &SavedGame) -> io::Result<()> {
    let folder = GameFolder::new(data, id);
    if folder.is_taken()? {
        return Ok(());
    }
    if let Some(photo) = game.picture.as_photo() {
        let photos = Photos::new(data);
        photos.claim(photo.id, UNMIGRATED)?;
        photos.claim(photo.id, id)?;
        // Moving it needs no room, and works even if it cannot be read just now.
        let old_copy = data.join("pictures").join(format!("{}.png", photo.id.0));
        unless_absent(disk::rename(&old_copy, &photos.picture_file(photo.id)))?;
    }
    if game.snapshot.summary().disqualifies_start() {
        Journal::new(data).append(&[Entry::Disqualified(game.snapshot.start_id()).into()])?;
    }
    let _lock = folder.lock()?;
    folder.write(game, &mut None).map(drop)
}

/// Once no file of games is left, set aside or not, the photos belong to the new games alone.
fn release_photos(data: &Path) -> io::Result<()> {
    let names = |folder: &Path| -> io::Result<Vec<String>> {
        Ok(disk::list(folder)?.iter().map(|name| name.to_string_lossy().into_owned()).collect())
    };
    let is_games_file =
        |name: &String| KINDS.iter().any(|(_, stem)| name.starts_with(&format!("{stem}.json")));
    if names(data)?.iter().any(is_games_file) {
        return Ok(());
    }
    disk::remove_empty_folder(&data.join("pictures"));
    let photos = Photos::new(data);
    let mut old_ids = photos.all().into_iter().filter(|id| id.is_of_format_1());
    old_ids.try_for_each(|id| photos.release(id, UNMIGRATED, || false))
}

/// Moves the records, which had a file each, into the journal. Returns them even if that fails,
/// and an error if some cannot be read just now.
pub(super) fn migrate_records(
    data: &Path,
    journal: &Journal,
    health: &Health,
) -> (Vec<Line>, Result<(), Unusable>) {
    let folder = data.join("records");
    let files = match disk::list(&folder).map_err(Unusable::from) {
        Ok(names) => names.into_iter().map(|name| folder.join(name)),
        Err(Unusable::Absent) => return (Vec::new(), Ok(())),
        Err(why) => return (Vec::new(), Err(why)),
    };
    let mut outcome = Ok(());
    let mut found: Vec<(Record, _)> = Vec::new();
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "json")) {
        match health.read(&path) {
            Ok(record) => found.push((record, path)),
            Err(why @ Unusable::Unreadable(_)) => outcome = Err(why),
            Err(Unusable::Absent | Unusable::Damaged | Unusable::Newer) => {}
        }
    }
    found.sort_by_key(|(record, _)| record.finished);
    let (entries, paths): (Vec<_>, Vec<_>) =
        found.into_iter().map(|(record, path)| (Line::from(Entry::Finished(record)), path)).unzip();
    // Files that stay are migrated again the next time.
    if journal.append(&entries).is_ok()
        && paths.iter().try_for_each(|path| disk::remove_file(path)).is_ok()
    {
        disk::remove_empty_folder(&folder);
    }
    (entries, outcome)
}
