//! The window as it is drawn into memory, where only what has changed is drawn again.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use slidesaw::app::{Launch, Session, ui};
use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{Platform, WindowAdapter, WindowEvent};
use slint::{ComponentHandle, PhysicalSize, Rgb8Pixel};

const SIZE: PhysicalSize = PhysicalSize::new(1500, 950);

struct InMemory(Rc<MinimalSoftwareWindow>, Clock);

impl Platform for InMemory {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, slint::PlatformError> {
        Ok(self.0.clone())
    }

    fn duration_since_start(&self) -> Duration {
        self.1.get()
    }
}

type Clock = Rc<Cell<Duration>>;

fn open(folder: &Path, launch: Launch) -> (Session, Rc<MinimalSoftwareWindow>, Clock) {
    let (screen, clock) =
        (MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer), Rc::default());
    slint::platform::set_platform(Box::new(InMemory(screen.clone(), Rc::clone(&clock)))).unwrap();
    let session =
        Session::in_folder(folder, env!("CARGO_BIN_EXE_slidesaw").as_ref(), launch).unwrap();
    screen.set_size(SIZE);
    session.window().show().unwrap();
    (session, screen, clock)
}

#[test]
fn a_move_in_speed_solving_redraws_little() {
    let folder = tempfile::tempdir().unwrap();
    let launch = Launch { size: "20".parse().ok(), seed: Some(1), ..Launch::default() };
    let (session, screen, clock) = open(folder.path(), launch);
    let (shell, width) = (session.window().global::<ui::Shell>(), SIZE.width as usize);
    let mut pixels = vec![Rgb8Pixel::default(); width * SIZE.height as usize];
    let mut redrawn = |milliseconds: u64| {
        clock.set(clock.get() + Duration::from_millis(milliseconds));
        slint::platform::update_timers_and_animations();
        shell.invoke_wake();
        let mut area = 0;
        screen.draw_if_needed(|renderer| {
            let region = renderer.render(&mut pixels, width);
            area = region.iter().map(|(_, size)| size.width * size.height).sum();
        });
        area
    };
    shell.invoke_run(ui::Command::SpeedSolving);
    while redrawn(1000) > 0 || !session.is_idle() {}
    let areas = Vec::from_iter(["a", "w", "d", "s"].repeat(6).into_iter().map(|key| {
        screen.dispatch_event(WindowEvent::KeyPressed { text: key.into() });
        redrawn(50)
    }));
    assert!(session.window().global::<ui::Sliding>().get_moves() > 20);
    // The first move changes what the menus offer.
    assert!(areas[1..].iter().all(|&area| area < SIZE.width * SIZE.height / 30), "{areas:?}");
}

#[test]
fn flying_pieces_leave_nothing_behind_when_frames_are_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let launch = Launch { jigsaw: Some(300), seed: Some(1), ..Launch::default() };
    let (session, screen, clock) = open(folder.path(), launch);
    let (shell, width) = (session.window().global::<ui::Shell>(), SIZE.width as usize);
    let mut pixels = vec![Rgb8Pixel::default(); width * SIZE.height as usize];
    // Gives the first pixel in the middle of the board that is not like the others.
    let mut play = |updates_a_frame: usize| {
        for update in 1.. {
            clock.set(clock.get() + Duration::from_millis(40));
            slint::platform::update_timers_and_animations();
            let is_whole = session.catch_up();
            if update % updates_a_frame == 0 {
                screen.draw_if_needed(|renderer| _ = renderer.render(&mut pixels, width));
                if update > 30 && is_whole && !session.pieces().is_empty() {
                    break;
                }
            }
        }
        let mut middle = (270..710).flat_map(|y| (260..860).map(move |x| (x, y)));
        middle.find(|&(x, y)| pixels[y * width + x] != pixels[500 * width + 400])
    };
    play(1);
    play(1);
    for updates_a_frame in 2..10 {
        shell.invoke_run(ui::Command::EdgesFirst);
        assert_eq!(play(updates_a_frame), None, "with {updates_a_frame} updates to a frame");
        shell.invoke_run(ui::Command::Undo);
        play(1);
    }
}
