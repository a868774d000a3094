//! What the targets in `fuzz/` call: each reader, and then some use of whatever it accepts.

use image::{Rgb, RgbImage};
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kurbo::Vec2;
use slidesaw_reader::{Clues, Quad, Scrambled, Scrambling, read_sliding};
use slidesaw_rules::Cancel;
use slidesaw_rules::sliding::replay::Replay;
use slidesaw_rules::sliding::{Board, Metric, Moves, Size, read_list, typed};
use slidesaw_solver::Solver;
use slidesaw_solver::textbook::audit::Space;
use slidesaw_solver::textbook::{Estimator, Formula};

use crate::commons::{self, Collection};
use crate::game::analysis::{self, SplitSolve};
use crate::game::jigsaw::{Jigsaw, Move};
use crate::game::{
    AnySnapshot, Control, Event, Game, ListedRecord, Measure, Record, Rules, Standing, replay_of,
};
use crate::jobs::Request;
use crate::link::{self, Link};
use crate::play::camera::Camera;
use crate::render::cloth::{Cloths, TableColours};
use crate::render::thumbnail::{self, ThumbnailStyle};
use crate::sent::{self, Start, Unwrapped};
use crate::store::{SavedGame, readers};
use crate::together::{self, Invitation, RelayAddress};
use crate::{course, cstimer, dates, html};

/// A position that is accepted must survive being written and read again.
pub fn position(text: &str) {
    for board in read_list(text, &str::parse).filter_map(|entry| entry.board.ok()) {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    let _ = typed::position_or_replay(text, Size::FIFTEEN);
    for size in [None, "3x2".parse().ok()] {
        if let Ok(board) = Board::parse(text, size) {
            assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
            board.can_reach(&Board::solved(board.size()));
        }
    }
}

/// So must moves that a board allows.
pub fn moves(text: &str) {
    if let Ok(moves) = text.parse::<Moves>()
        && Board::solved("50".parse().expect("a size")).apply(&moves).is_ok()
    {
        assert_eq!(moves.to_string().parse(), Ok(moves));
    }
}

/// And so must a replay, as a link. What a link has packed is tried as it is, too.
pub fn solve(text: &str) {
    let packed = STANDARD.encode(zlib(text));
    for text in [text.into(), format!("?r={packed}"), format!("#replay={packed}")] {
        let Ok(replay) = Replay::parse(&text, None).and_then(Replay::check) else { continue };
        for solve in replay.solves().filter(|it| it.puzzle.has_usual_goal() && it.solves()) {
            slidesaw_solver::splits::of(&solve.puzzle.start, &solve.moves);
        }
        replay.to_slidysim();
        let again = Replay::parse(&replay.to_fragment(), None).expect("its own link opens");
        assert!(again.solves().map(|it| &it.moves).eq(replay.solves().map(|it| &it.moves)));
    }
}

fn zlib(text: &str) -> Vec<u8> {
    let mut packed = Vec::new();
    let _ = flate2::read::ZlibEncoder::new(text.as_bytes(), flate2::Compression::none())
        .read_to_end(&mut packed);
    packed
}

/// A saved game that is accepted must be fit to draw, to look at and to play.
pub fn saved_game(bytes: &[u8]) {
    let Some(SavedGame { snapshot, picture, clock_and_view }) = readers::game(bytes) else {
        return;
    };
    picture
        .as_photo()
        .inspect(|photo| photo.set_pixels(slidesaw_picture::Pixels(RgbImage::new(9, 7)).into()));
    let cloths = Cloths::Chosen(TableColours::default());
    thumbnail::draw(
        &snapshot,
        &picture,
        ThumbnailStyle { width: 24, height: 16, gap: Rgb([0; 3]), cloths },
    );
    match snapshot {
        AnySnapshot::Sliding(snapshot) => {
            let game = wind(Game::resume(snapshot));
            let state = game.state();
            state.is_solvable();
            state.board().tiles().iter().for_each(|&tile| drop(state.puzzle().label(tile)));
        }
        AnySnapshot::Jigsaw(snapshot) => {
            let view = Camera::new(
                snapshot.state().table(),
                clock_and_view.table.zoom,
                (640.0, 480.0).into(),
            )
            .framing();
            assert!(view.scale > 0.0 && (view.centre.x + view.centre.y + view.scale).is_finite());
            play(Game::resume(snapshot));
        }
    }
}

/// Records that are accepted must be fit to list and to replay, and settings to be written again.
pub fn records_and_settings(bytes: &[u8]) {
    if let Some(settings) = readers::settings(bytes) {
        serde_json::to_string(&settings).expect("settings can be saved");
    }
    list(bytes.split(|&byte| byte == b'\n').filter_map(readers::record));
}

/// So must csTimer's times.
pub fn timer_export(text: &str) {
    list(cstimer::read(text).into_iter().flat_map(|times| times.records));
}

fn list(records: impl Iterator<Item = Record>) {
    let games: Vec<_> = records.map(|record| ListedRecord::new(record.into(), false)).collect();
    for ListedRecord { record, .. } in &games {
        dates::text(dates::day_of(record.finished));
        let standing = Standing::of(&games, record.category());
        standing.best(5, Measure::Time);
        standing.latest(1, Measure::Rate);
        analysis::means(&SplitSolve::all_of(record));
        standing.best_against_par(Metric::MultiTile);
        standing.best_moves_per_second();
        if let Some(replay) = replay_of([&**record]) {
            replay.to_slidysim();
        }
    }
}

/// Whatever a picture shows, a reading of it uses each tile once, and can be reached by sliding.
pub fn scrambled_picture(bytes: &[u8]) {
    let Some((&[width, height, columns, rows, way, corner, x, y], pixels)) =
        bytes.split_first_chunk()
    else {
        return;
    };
    let Ok(size) = Size::new(usize::from(columns % 7), usize::from(rows % 7)) else { return };
    let mut pixels = pixels.iter().copied().cycle();
    let colour = |_, _| Rgb([(); 3].map(|()| pixels.next().unwrap_or(0)));
    let image = RgbImage::from_fn(u32::from(width % 64) + 1, u32::from(height % 64) + 1, colour);
    let cancel = Cancel::default();
    let read = || match way % 4 {
        0 | 1 => {
            let quad =
                Quad::WHOLE.with_corner(corner.into(), [x, y].map(|at| f32::from(at) / 255.0));
            let clues = Clues { quad, size: (way < 128).then_some(size), gap: None };
            let found =
                read_sliding(&image, (way % 4 == 1).then_some(&image), clues, &cancel).ok()?;
            Some((found.reading, found.board))
        }
        other => {
            let scrambling =
                if other == 2 { Scrambling::Swapped } else { Scrambling::SwappedAndTurned };
            let board = Scrambled::new(image.clone(), size).ok()?;
            Some((board.read(scrambling, &cancel).ok()?, board))
        }
    };
    let Some((reading, board)) = read() else { return };
    board.restore(&reading);
    let mut sources: Vec<_> = reading.cells.iter().map(|cell| cell.from).collect();
    sources.sort_unstable();
    assert!(sources.into_iter().eq(0..reading.size.cells()));
}

/// A sent puzzle that is accepted must be fit to draw and to play. The digest is added, which
/// no fuzzer would hit upon.
pub fn sent_puzzle(bytes: &[u8]) {
    let _ = sent::from_link(&String::from_utf8_lossy(bytes));
    let _ = sent::from_file(bytes);
    let Ok(Unwrapped(sent, _)) = sent::parse(&sent::with_digest(bytes)) else { return };
    sent.art.drawn().inspect(|picture| drop(picture.render(12, 8)));
    if let Start::Jigsaw(outline, lying) = sent.start {
        let dealt = outline.deal(outline.cut.cut().expect("the outline was checked"));
        let jigsaw = lying.map_or(Some(dealt.clone()), |lying| dealt.laid_as(lying));
        jigsaw.map(Game::new).into_iter().for_each(play);
    }
}

fn play(game: Game<Jigsaw>) {
    let mut game = wind(game);
    game.play(Move::Shift { onto: None, pieces: vec![1], by: Vec2::new(1.0, 1.0), snap: 0.3 });
    game.play(Move::Turn { is_clockwise: true, pieces: vec![0], snap: 0.3 });
    game.play(Move::AddTray { name: String::new(), pieces: vec![2] });
    game.play(Move::Gather { pieces: vec![0, 1, 2] });
    game.toggle_auto_solve();
    for event in game.take_events() {
        if let Event::Search(search) = event {
            game.take_answer(search.answer(&Solver::in_memory()).flatten());
        }
    }
    game.control(Control::Seek { step: usize::MAX });
    game.stop();
    wind(game);
}

/// Goes through all of a game's history.
fn wind<R: Rules>(mut game: Game<R>) -> Game<R> {
    while game.can_redo() {
        game.redo();
    }
    game.replay();
    game.stop();
    while game.can_undo() {
        game.undo();
    }
    serde_json::to_string(game.saved()).expect("a game can be saved");
    game
}

/// A formula reads back and has a value, and a class's tables are marked or refused.
pub fn course(bytes: &[u8]) {
    const KEYS: &str = "exercise,start,goal,moves_of,shortest,moves,expansions
1,1 2/0 3,1 2/3 0,tile,1,L,1 2/0 3 | 1 2/3 0";
    let (text, goal) =
        (crate::spreadsheet::decode(bytes), Board::solved("2".parse().expect("a size")));
    let space = Space::around(&goal).expect("it is small");
    if let Ok(formula) = text.parse::<Formula>() {
        assert_eq!(formula.to_string().parse().as_ref(), Ok(&formula));
        let audit = space.audit(&Estimator::new(&formula, &goal), Default::default());
        assert!(audit.mean_h.is_finite());
        assert!(audit.overestimates.is_none() || !formula.is_surely_admissible());
    }
    let _ = course::values::read(&text, &space, goal.size());
    for verdicts in [course::marking::mark(KEYS, &text), course::marking::mark(&text, "A,1,L,1203")]
    {
        let _ = verdicts.map(|verdicts| course::marking::to_csv(&verdicts));
    }
}

/// A link that is accepted, to the lab or to a table, survives being written and read again.
pub fn link(text: &str) {
    match Link::parse(text) {
        Ok(Link::Lab(setup)) => {
            let Ok(Link::Lab(again)) = Link::parse(&link::to_lab(&setup)) else { panic!("lost") };
            assert_eq!((again.start, again.first), (setup.start, setup.first));
        }
        Ok(Link::Table(it)) => assert_eq!(Invitation::parse(&it.to_string()), Some(it)),
        _ => {}
    }
    RelayAddress::parse(text).inspect(|address| _ = address.port());
}

/// Nothing that a guest, a host or a relay sends leaves a table unsound.
pub fn shared_table(bytes: &[u8]) {
    together::rehearsal::mislead(bytes);
}

/// What Commons answers gives short titles and credits.
pub fn collection(text: &str) {
    let is_short = |text: &str| text.chars().count() <= html::LONGEST_TEXT;
    assert!(is_short(&html::plain_text(text)));
    let batch = commons::batch(&serde_json::from_str(text).unwrap_or_default(), Collection::Space);
    for picture in batch.into_iter().flat_map(|batch| batch.pictures) {
        assert!(is_short(&picture.title()) && is_short(&picture.credit.author));
    }
}

/// A backup that is accepted adds nothing the second time.
pub fn backup(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("there is room");
    let file = folder.path().join("backup");
    std::fs::write(&file, bytes).expect("there is room");
    let restore = || readers::backup(&file, &folder.path().join("data"));
    if restore().is_some() {
        assert_eq!(restore().map(|restored| restored.games), Some(0));
    }
}
