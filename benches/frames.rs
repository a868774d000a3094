//! Measures frames of the real window, drawn into memory by the software renderer. A frame is
//! the input event, the game's work and the drawing: `cargo bench --bench frames -- [PHOTO]`.

use std::error::Error;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use clap::Parser;
use slidesaw::app::{Launch, Session, ui};
use slidesaw::jigsaw::Style;
use slint::platform::software_renderer::{
    MinimalSoftwareWindow, PremultipliedRgbaColor, RepaintBufferType,
};
use slint::platform::{Platform, PointerEventButton, WindowAdapter, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, Model, PhysicalSize};

#[derive(Parser)]
struct Arguments {
    /// The picture to play with, instead of a built-in one
    photo: Option<PathBuf>,
    /// Measure 3840×2160 at scale 2 instead of 1920×1080
    #[arg(long)]
    large: bool,
    /// Measure only the jigsaw
    #[arg(long)]
    jigsaw: bool,
    /// Measure only Speed Solving
    #[arg(long, conflicts_with = "jigsaw")]
    speed: bool,
    /// The kind of pieces
    #[arg(long, default_value = "die-cut")]
    cut: Style,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

struct InMemory(Rc<MinimalSoftwareWindow>);

impl Platform for InMemory {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, slint::PlatformError> {
        Ok(self.0.clone())
    }
}

struct Bench {
    screen: Rc<MinimalSoftwareWindow>,
    pixels: Vec<PremultipliedRgbaColor>,
    session: Session,
    scale: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { photo, large, jigsaw, speed, cut, .. } = Arguments::parse();
    let (size, scale) = if large {
        (PhysicalSize::new(3840, 2160), 2.0)
    } else {
        (PhysicalSize::new(1920, 1080), 1.0)
    };
    let screen = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
    slint::platform::set_platform(Box::new(InMemory(screen.clone())))
        .map_err(|error| error.to_string())?;
    let folder = tempfile::tempdir()?;
    let session = Session::in_folder(
        folder.path(),
        env!("CARGO_BIN_EXE_slidesaw").as_ref(),
        Launch {
            picture: photo,
            jigsaw: Some(12),
            cut,
            size: Some("4".parse()?),
            ..Launch::default()
        },
    )?;
    screen.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor: scale });
    screen.set_size(size);
    session.window().show()?;
    let mut bench = Bench {
        pixels: vec![Default::default(); (size.width * size.height) as usize],
        screen,
        session,
        scale,
    };
    bench.settle();
    bench.run(entry(ui::Command::ShowSliding));
    if !jigsaw {
        bench.race();
    }
    if speed {
        return Ok(());
    }

    for numbers in ["", ", numbers only"].into_iter().filter(|_| !jigsaw) {
        for side in [4, 20, 50] {
            bench.run(grid(side));
            bench.slide(&format!("sliding {side}×{side}{numbers}"));
        }
        bench.run(entry(ui::Command::NumbersOnly));
    }
    bench.run(grid(4));
    bench.run(entry(ui::Command::ShowJigsaw));
    // A first jigsaw shows its box, which later ones do not.
    bench.run(entry(ui::Command::ShowPicture));
    for count in [1000, 5000] {
        let started = Instant::now();
        bench
            .session
            .window()
            .global::<ui::Shell>()
            .invoke_activate(ui::Entry { pieces: count, ..entry(ui::Command::Pieces) });
        bench.finish_work();
        println!(
            "{:<40} {:>6.0} ms",
            format!("{count} pieces, cut and shown"),
            started.elapsed().as_secs_f64() * 1e3
        );
        bench.play_jigsaw(count);
    }
    if !jigsaw {
        bench.browse_shelf();
    }
    Ok(())
}

fn entry(command: ui::Command) -> ui::Entry {
    ui::Entry { command, ..Default::default() }
}

fn grid(side: i32) -> ui::Entry {
    ui::Entry { side, ..entry(ui::Command::Grid) }
}

impl Bench {
    /// Says whether it shows all the workers' work.
    fn frame(&mut self) -> bool {
        slint::platform::update_timers_and_animations();
        let is_whole = self.session.catch_up();
        let width = self.screen.size().width as usize;
        self.screen.draw_if_needed(|renderer| {
            renderer.render(&mut self.pixels, width);
        });
        is_whole
    }

    fn finish_work(&mut self) {
        while !self.frame() {
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn settle(&mut self) {
        for _ in 0..40 {
            self.finish_work();
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn run(&mut self, entry: ui::Entry) {
        self.session.window().global::<ui::Shell>().invoke_activate(entry);
        self.settle();
    }

    /// Times 120 frames at 60 a second, each after `input`.
    fn measure(&mut self, name: &str, input: impl Fn(&MinimalSoftwareWindow, usize)) {
        let mut times = Vec::new();
        for index in 0..120 {
            let started = Instant::now();
            slint::platform::update_timers_and_animations();
            input(&self.screen, index);
            self.frame();
            times.push(started.elapsed().as_secs_f64() * 1e3);
            std::thread::sleep(Duration::from_millis(16).saturating_sub(started.elapsed()));
        }
        times.sort_by(f64::total_cmp);
        println!("{name:<40} {:>6.1} ms median {:>6.1} ms 95th percentile", times[60], times[114]);
    }

    fn slide(&mut self, name: &str) {
        self.measure(name, |screen, index| {
            if index % 4 == 0 {
                screen.dispatch_event(WindowEvent::KeyPressed {
                    text: ["w", "a", "s", "d"][index / 4 % 4].into(),
                });
            }
        });
    }

    /// A key at every frame, round and round four cells. It fails if a move is lost.
    fn race(&mut self) {
        self.run(entry(ui::Command::SpeedSolving));
        for side in [4, 20] {
            self.run(grid(side));
            let board = self.session.board();
            let (column, row) = (board.gap() % side as usize, board.gap() / side as usize);
            let [across, back] = if column == 0 { ["a", "d"] } else { ["d", "a"] };
            let [along, home] = if row == 0 { ["w", "s"] } else { ["s", "w"] };
            self.measure(
                &format!("Speed Solving {side}×{side}, key to frame"),
                |screen, index| {
                    let text = [across, along, back, home][index % 4].into();
                    screen.dispatch_event(WindowEvent::KeyPressed { text });
                },
            );
            // Three rounds bring the tiles back, but only if the moves keep their order.
            let moves = self.session.window().global::<ui::Sliding>().get_moves();
            assert_eq!((moves, self.session.board()), (120, board));
        }
        self.run(entry(ui::Command::SpeedSolving));
    }

    /// Where a piece is in the window.
    fn place_of(&self, piece: usize) -> LogicalPosition {
        let [x, y] = self.session.pieces()[piece];
        let window = self.session.window();
        let above = (self.screen.size().height as f32 - window.get_stage().height) / self.scale
            - window.global::<ui::Theme>().get_bottom_bar();
        LogicalPosition::new(x / self.scale, y / self.scale + above)
    }

    fn command(&self, command: ui::Command) {
        self.session.window().global::<ui::Shell>().invoke_run(command);
    }

    /// With a tray of 30 pieces open.
    fn play_jigsaw(&mut self, count: i32) {
        let name = |what: &str| format!("{count} pieces, {what}");
        self.settle();
        for piece in 0..30 {
            let position = self.place_of(count as usize * 9 / 10 - piece);
            self.screen.dispatch_event(WindowEvent::PointerMoved { position });
            self.command(ui::Command::SendToTray);
            if piece == 0 {
                self.settle();
            }
        }
        self.settle();
        self.drag(&name("dragging one"), self.place_of(0), PointerEventButton::Left);
        self.pan_and_zoom(&name("loose"));

        for (sort, what) in
            [(ui::Command::SortByShape, "by shape"), (ui::Command::SortByColour, "by colour")]
        {
            let started = Instant::now();
            self.command(sort);
            self.frame();
            println!(
                "{:<40} {:>6.0} ms",
                name(&format!("sorted {what}")),
                started.elapsed().as_secs_f64() * 1e3
            );
            self.settle();
        }
        self.command(ui::Command::Sweep);
        self.drag(&name("sweeping"), self.place_of(0), PointerEventButton::Left);
        self.command(ui::Command::Sweep);
        self.session.window().global::<ui::Jigsaw>().invoke_let_go();
        self.screen.dispatch_event(WindowEvent::PointerMoved { position: self.place_of(0) });
        self.command(ui::Command::MoreLikeThis);
        self.drag(&name("dragging all of a colour"), self.place_of(0), PointerEventButton::Left);

        self.command(ui::Command::AutoSolve);
        self.measure(&name("Auto Solve"), |_, _| ());
        let playback = self.session.window().global::<ui::Playback>();
        playback.invoke_seek(500);
        playback.invoke_control(ui::Transport::Stop);
        self.settle();
        self.drag(&name("dragging 500 joined"), self.place_of(0), PointerEventButton::Left);
        self.pan_and_zoom(&name("500 joined"));
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|line| println!("{line}"));
    }

    fn pan_and_zoom(&mut self, name: &str) {
        let position = self.place_of(0);
        self.drag(&format!("{name}, panning"), position, PointerEventButton::Middle);
        self.measure(&format!("{name}, zooming"), |screen, index| {
            let delta_y = if index / 30 % 2 == 0 { 30.0 } else { -30.0 };
            screen.dispatch_event(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y });
        });
        self.settle();
    }

    fn browse_shelf(&mut self) {
        const GAMES: usize = 1000;
        self.run(entry(ui::Command::ShowSliding));
        for _ in 0..GAMES {
            for text in ["w", "s"] {
                self.screen.dispatch_event(WindowEvent::KeyPressed { text: text.into() });
            }
            self.session.window().global::<ui::Shell>().invoke_run(ui::Command::NewGame);
        }
        // This waits until they are written.
        self.run(entry(ui::Command::ShowShelf));
        self.run(entry(ui::Command::ShowSliding));

        let started = Instant::now();
        let report =
            |what: &str| println!("{what:<40} {:>6.0} ms", started.elapsed().as_secs_f64() * 1e3);
        self.session.window().global::<ui::Shell>().invoke_run(ui::Command::ShowShelf);
        while self.session.window().global::<ui::Shelf>().get_cards().row_count() == 0 {
            std::thread::sleep(Duration::from_millis(1));
            self.frame();
        }
        report(&format!("shelf of {GAMES} games, shown"));
        self.measure("shelf, scrolling", |screen, _| {
            let position = LogicalPosition::new(300.0, 300.0);
            screen.dispatch_event(WindowEvent::PointerScrolled {
                position,
                delta_x: 0.0,
                delta_y: -40.0,
            });
        });
    }

    /// Goes round in a circle.
    fn drag(&mut self, name: &str, from: LogicalPosition, button: PointerEventButton) {
        self.screen.dispatch_event(WindowEvent::PointerMoved { position: from });
        self.screen.dispatch_event(WindowEvent::PointerPressed { position: from, button });
        assert!(self.session.window().global::<ui::Jigsaw>().get_holding(), "the press missed");
        self.measure(name, |screen, index| {
            let (sin, cos) = (index as f32 / 10.0).sin_cos();
            screen.dispatch_event(WindowEvent::PointerMoved {
                position: LogicalPosition::new(from.x + 60.0 * sin, from.y + 60.0 * (1.0 - cos)),
            });
        });
        self.screen.dispatch_event(WindowEvent::PointerMoved { position: from });
        self.screen.dispatch_event(WindowEvent::PointerReleased { position: from, button });
        self.settle();
    }
}
