use serde_json::{Value, json};

use super::*;

fn sample() -> TempDir {
    copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-1"))
}

#[test]
fn the_clocks_of_format_2_come_back_exactly() {
    let folder = copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-2"));
    assert_eq!(opened(folder.path())["clocks"][0], 75_011);
}

/// Opens a window, and returns all that it finds but for the times of the files.
fn opened(folder: &Path) -> Value {
    let mut window = Window::open(folder);
    let mut current = |kind| {
        let id = window.writer.current(kind)?;
        Some(window.writer.open(id, None).unwrap().clock_and_view.milliseconds)
    };
    let clocks = Kind::ALL.map(&mut current);
    let mut games: Vec<_> = shelved(folder)
        .iter()
        .map(|game| json!([game.snapshot, game.picture, game.clock_and_view.table]).to_string())
        .collect();
    games.sort();
    let records: Vec<_> = window
        .records
        .listing()
        .games
        .iter()
        .map(|game| json!([*game.record, game.is_repeat]))
        .collect();
    json!({ "clocks": clocks, "games": games, "records": records })
}

fn migrate(folder: &Path) {
    let mut window = Window::open(folder);
    window.writer.current(Kind::Sliding);
    window.records.listing();
}

#[test]
fn every_game_comes_over_with_its_history_and_its_later_clock() {
    let folder = sample();
    let old: Value = files::read(&folder.path().join("sliding.json")).unwrap();
    let found = opened(folder.path());
    assert_eq!(
        found["clocks"],
        json!([75_011, 5404]),
        "the jigsaw's clock file is of an earlier save"
    );
    assert_eq!(
        (found["games"].as_array().unwrap().len(), found["records"].as_array().unwrap().len()),
        (3, 2)
    );
    let kept = json!({ "sliding": old["previous"][0]["game"] });
    assert!(shelved(folder.path()).iter().any(|game| json!(game.snapshot) == kept));
    assert!(
        ["sliding.json", "jigsaw.json", "records", "pictures"]
            .iter()
            .all(|name| !folder.path().join(name).exists())
    );
}

#[test]
fn a_kill_at_any_step_loses_and_doubles_nothing() {
    let folder = sample();
    let whole = opened(sample().path());
    let copies = killed_at_every_step(folder.path(), || migrate(folder.path()));
    assert!(copies.len() > 30);
    copies.iter().for_each(|left| assert_eq!(opened(left.path()), whole));
}

#[test]
fn a_kill_while_games_of_format_2_are_saved_in_format_3_loses_nothing() {
    for name in ["format-2", "format-2-cuts-and-times"] {
        let folder =
            copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name));
        let contents = |folder: &Path| {
            let games = shelved(folder).into_iter();
            let games = games.map(|it| json!([it.snapshot, it.clock_and_view.milliseconds]));
            (Vec::from_iter(games), opened(folder)["records"].take())
        };
        let whole = contents(folder.path());
        let (games, _) = shelf::list(folder.path(), Vec::new(), &Cancel::default());
        let copies = killed_at_every_step(folder.path(), || {
            let mut window = Window::open(folder.path());
            for Shelved { id, .. } in &games {
                let mut game = window.writer.open(*id, None).unwrap();
                // Only a game that has changed is written.
                game.picture.crop.width /= 2.0;
                window.writer.save(*id, game);
                window.writer.write_now();
            }
        });
        for Shelved { id, .. } in &games {
            let text = fs::read_to_string(GameFolder::new(folder.path(), *id).game_file()).unwrap();
            assert!(text.starts_with(r#"{"version":3"#));
        }
        assert!(copies.len() > 5 * games.len());
        copies.iter().for_each(|left| assert_eq!(contents(left.path()), whole));
    }
}

#[test]
fn an_error_at_any_step_loses_and_doubles_nothing() {
    let whole = opened(sample().path());
    for first_failure in 0.. {
        let folder = sample();
        let has_failed = failing_from(first_failure, || migrate(folder.path()));
        assert_eq!(opened(folder.path()), whole);
        if !has_failed {
            return assert!(first_failure > 30);
        }
    }
}

#[test]
fn a_damaged_game_is_kept_with_its_file_and_the_others_come_over() {
    let folder = sample();
    let path = folder.path().join("sliding.json");
    let damaged = fs::read_to_string(&path).unwrap().replace("1 2/0 3", "1 2/3 3");
    fs::write(&path, &damaged).unwrap();
    assert_eq!(opened(folder.path())["games"].as_array().unwrap().len(), 2);
    assert_eq!(
        fs::read_to_string(folder.path().join("sliding.json.set-aside-1")).unwrap(),
        damaged
    );
}
