//! Measures a shared table on loopback: `cargo bench --bench together -- [PHOTO]`. The host, and the
//! guest who joins, are real windows that are drawn into memory.

use std::cell::RefCell;
use std::error::Error;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rand::RngExt;
use slidesaw::app::{Bot, Launch, Session, ui};
use slidesaw::jigsaw::Style;
use slint::platform::software_renderer::{
    MinimalSoftwareWindow, PremultipliedRgbaColor, RepaintBufferType,
};
use slint::platform::{Platform, WindowAdapter};
use slint::{ComponentHandle, Model, PhysicalSize};

const SIZE: PhysicalSize = PhysicalSize::new(1920, 1080);
const FRAME: Duration = Duration::from_millis(16);
const GUESTS: usize = 19;
const PLAYING: Duration = Duration::from_secs(20);
/// Each guest carries a piece all the time, and puts it down after about so many seconds.
const CARRYING: std::ops::Range<f64> = 0.5..1.5;

thread_local!(static LATEST: RefCell<Option<Rc<MinimalSoftwareWindow>>> = const { RefCell::new(None) });

struct InMemory;

impl Platform for InMemory {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, slint::PlatformError> {
        let screen = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
        LATEST.set(Some(screen.clone()));
        Ok(screen)
    }
}

struct Window {
    session: Session,
    screen: Rc<MinimalSoftwareWindow>,
    pixels: Vec<PremultipliedRgbaColor>,
    drawn: Instant,
    _folder: tempfile::TempDir,
}

fn main() -> Result<(), Box<dyn Error>> {
    let photo = std::env::args().skip(1).find(|it| it != "--bench").map(PathBuf::from);
    slint::platform::set_platform(Box::new(InMemory)).map_err(|error| error.to_string())?;

    let (mut host, link) = Window::host(photo.clone(), 1000)?;
    let guests = std::thread::spawn(move || play(&link));
    while !guests.is_finished() {
        host.turn();
    }
    drop(host);

    let (mut host, link) = Window::host(photo, 5000)?;
    for _ in 0..5 {
        let mut guest = Window::open(Launch { link: Some(link.clone()), ..Launch::default() })?;
        guest.rest();
        let started = Instant::now();
        guest.session.window().global::<ui::Prompt>().invoke_submit("Guest".into(), "".into());
        let is_shown = |Window { session, .. }: &Window| {
            session.window().global::<ui::Jigsaw>().get_painting().patches.row_count() > 0
                && session.window().global::<ui::Together>().get_is_on()
        };
        while !(guest.turn() && is_shown(&guest)) {
            host.turn();
        }
        println!(
            "joining 5000 pieces, until they are shown: {:.2} s",
            started.elapsed().as_secs_f64()
        );
    }
    Ok(())
}

/// Times each move from its drop until the last of the other guests has it.
fn play(link: &str) {
    let mut bots: Vec<_> =
        (0..GUESTS).filter_map(|it| Bot::new(link, &format!("Guest {it}"))).collect();
    while !bots.iter().all(Bot::is_seated) {
        bots.iter_mut().for_each(Bot::poll);
    }
    bots.iter_mut().for_each(|bot| bot.bytes = 0);
    let (started, mut dice) = (Instant::now(), rand::rng());
    let mut drops: Vec<_> = (0..GUESTS).map(|_| (dice.random_range(CARRYING), 0)).collect();
    let (mut on_the_way, mut times) = (Vec::new(), Vec::new());
    while started.elapsed() < PLAYING || !on_the_way.is_empty() {
        let now = started.elapsed().as_secs_f64();
        for (index, (bot, (due, moves))) in bots.iter_mut().zip(&mut drops).enumerate() {
            let piece = *moves * GUESTS + index;
            bot.carry(piece, [0.7 * now.sin(), 0.7 * now.cos()]);
            if now >= *due && started.elapsed() < PLAYING {
                on_the_way.push((Instant::now(), piece, bot.place_of(piece)));
                bot.drop_piece();
                (*due, *moves) = (now + dice.random_range(CARRYING), *moves + 1);
            }
            bot.poll();
        }
        let has_come = |(_, piece, before): &mut (Instant, _, _)| {
            bots.iter().all(|bot| bot.place_of(*piece) != *before)
        };
        times.extend(on_the_way.extract_if(.., has_come).map(|(dropped, ..)| dropped.elapsed()));
        assert!(started.elapsed() < 2 * PLAYING, "a move never came");
        std::thread::sleep(Duration::from_micros(500));
    }
    times.sort();
    let [median, high] = [50, 95].map(|share| times[times.len() * share / 100]);
    println!(
        "20 players on 1000 pieces, {} moves: median {median:.1?}, 95th percentile {high:.1?}",
        times.len()
    );
    let most = bots.iter().map(|bot| bot.bytes).max().unwrap_or(0);
    println!(
        "to each guest: {:.1} kB a second",
        most as f64 / 1e3 / started.elapsed().as_secs_f64()
    );
}

impl Window {
    fn open(launch: Launch) -> Result<Self, Box<dyn Error>> {
        let folder = tempfile::tempdir()?;
        let session =
            Session::in_folder(folder.path(), env!("CARGO_BIN_EXE_slidesaw").as_ref(), launch)?;
        let screen = LATEST.take().ok_or("no window was made")?;
        screen.set_size(SIZE);
        session.window().show()?;
        let pixels = vec![Default::default(); (SIZE.width * SIZE.height) as usize];
        Ok(Self { session, screen, pixels, drawn: Instant::now(), _folder: folder })
    }

    fn host(picture: Option<PathBuf>, pieces: usize) -> Result<(Self, String), Box<dyn Error>> {
        let mut host = Self::open(Launch {
            picture,
            jigsaw: Some(pieces),
            cut: Style::DieCut,
            ..Launch::default()
        })?;
        host.rest();
        host.session.window().global::<ui::Shell>().invoke_run(ui::Command::PlayTogether);
        host.rest();
        let link = host.session.window().global::<ui::Together>().get_link();
        host.session.window().global::<ui::Shell>().invoke_close_dialog();
        Ok((host, link.into()))
    }

    /// Says whether the window has all the workers' work.
    fn turn(&mut self) -> bool {
        std::thread::sleep(Duration::from_millis(1));
        slint::platform::update_timers_and_animations();
        let is_whole = self.session.catch_up();
        if self.drawn.elapsed() >= FRAME {
            self.drawn = Instant::now();
            self.screen.draw_if_needed(|renderer| {
                _ = renderer.render(&mut self.pixels, SIZE.width as usize)
            });
        }
        is_whole
    }

    fn rest(&mut self) {
        let mut busy = Instant::now();
        while busy.elapsed() < 20 * FRAME {
            if !self.turn() {
                busy = Instant::now();
            }
        }
    }
}
