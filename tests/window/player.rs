//! Someone at the window, who reads it as a screen reader does, and clicks and types.

use std::path::Path;
use std::time::{Duration, Instant};

use i_slint_backend_testing::{AccessibleRole, ElementHandle, ElementRoot, mock_elapsed_time};
use slidesaw::app::{Launch, Session, ui};
use slidesaw::sliding::{Board, Direction, Size};
use slidesaw::solver::{Limits, Solver};
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, Global, LogicalPosition, SharedString};

pub struct Player {
    pub session: Session,
}

pub fn on_board(position: &str) -> Launch {
    Launch { board: Some(position.parse().unwrap()), ..Launch::default() }
}

pub fn shuffled(size: &str) -> Launch {
    Launch { size: Some(size.parse().unwrap()), seed: Some(4), ..Launch::default() }
}

/// A picture file in which no two tiles look alike. Its colour follows from its name.
pub fn photo(folder: &Path, name: &str) -> std::path::PathBuf {
    let blue = name.bytes().fold(0, u8::wrapping_add);
    let image =
        image::RgbImage::from_fn(240, 160, |x, y| [x as u8, (y * 3 / 2) as u8, blue].into());
    std::fs::create_dir_all(folder).unwrap();
    image.save_with_format(folder.join(name), image::ImageFormat::Png).unwrap();
    folder.join(name)
}

impl Player {
    pub fn open(folder: &Path, launch: Launch) -> Self {
        thread_local!(static BACKEND: () = i_slint_backend_testing::init_no_event_loop());
        BACKEND.with(|()| ());
        let player = Self {
            session: Session::in_folder(folder, env!("CARGO_BIN_EXE_slidesaw").as_ref(), launch)
                .unwrap(),
        };
        player.session.window().show().unwrap();
        player.wait();
        player
    }

    pub fn ui<'a, G: Global<'a, ui::MainWindow>>(&'a self) -> G {
        self.session.window().global()
    }

    pub fn dialog(&self) -> ui::Popup {
        self.ui::<ui::Shell>().get_dialog()
    }

    /// Lets time pass on the window's clock, and hands it what the workers have finished.
    pub fn tick(&self, milliseconds: u64) {
        self.ui::<ui::Shell>().invoke_wake();
        mock_elapsed_time(Duration::from_millis(milliseconds));
    }

    /// Runs frames until `is_done`.
    pub fn wait_until(&self, is_done: impl Fn() -> bool) {
        self.tick_until(20, is_done);
    }

    /// Waits for the workers, and for tiles to stop sliding. The window's clock stands while they
    /// work, or on a slow machine a notice would be gone before the test has seen it.
    pub fn wait(&self) {
        for _ in 0..8 {
            self.tick_until(0, || self.session.is_idle());
        }
    }

    /// After one frame. The limit only keeps a broken build from hanging.
    fn tick_until(&self, milliseconds: u64, is_done: impl Fn() -> bool) {
        let started = Instant::now();
        self.tick(20);
        while !is_done() {
            assert!(started.elapsed() < Duration::from_secs(120), "the window never got there");
            std::thread::sleep(Duration::from_millis(1));
            self.tick(milliseconds);
        }
    }

    /// Waits for all to come to rest: the camera, the pieces and their sharp bitmaps.
    pub fn settle(&self) {
        (0..6).for_each(|_| self.wait());
    }

    pub fn send(&self, event: WindowEvent) {
        self.session.window().window().dispatch_event(event);
    }

    /// Presses the keys together.
    pub fn chord(&self, keys: &[SharedString]) {
        keys.iter().for_each(|key| self.send(WindowEvent::KeyPressed { text: key.clone() }));
        keys.iter().rev().for_each(|key| self.send(WindowEvent::KeyReleased { text: key.clone() }));
        self.tick(2);
    }

    pub fn press(&self, key: impl Into<SharedString>) {
        self.chord(&[key.into()]);
    }

    pub fn control(&self, key: &str) {
        self.chord(&[Key::Control.into(), key.into()]);
    }

    /// Types into the dialog that has just opened, and presses Enter.
    pub fn answer(&self, text: &str) {
        self.tick(20);
        self.tick(20);
        text.chars().for_each(|letter| self.press(letter));
        self.press(Key::Return);
        self.wait();
    }

    /// Chooses a menu item by keyboard.
    pub fn command(&self, name: &str) {
        self.open_commands();
        self.answer(name);
    }

    pub fn open_commands(&self) {
        match cfg!(windows) {
            true => self.control("k"),
            false => self.press(Key::F10),
        }
        self.wait_until(|| self.dialog() == ui::Popup::Commands);
    }

    /// Chooses a menu item, and does not wait for what comes of it.
    pub fn run(&self, command: ui::Command) {
        self.ui::<ui::Shell>().invoke_run(command);
    }

    /// The descriptions of the shelf's cards that are in sight, each after its label.
    pub fn cards(&self) -> Vec<String> {
        let describe = |button: ElementHandle| {
            let description =
                button.accessible_description().filter(|text| text.contains(" · "))?;
            Some(format!("{}: {description}", button.accessible_label()?))
        };
        let root = self.session.window().root_element();
        let buttons = root.query_descendants().match_accessible_role(AccessibleRole::Button);
        buttons.find_all().into_iter().filter_map(describe).collect()
    }

    pub fn open_shelf(&self) {
        self.control("0");
        self.wait();
    }

    pub fn open_file(&self, path: &Path) {
        let path = path.to_str().unwrap().into();
        self.ui::<ui::Shell>().invoke_activate(ui::Entry {
            command: ui::Command::OpenRecent,
            path,
            ..Default::default()
        });
        self.wait();
    }

    /// Makes two moves or more, whatever the board.
    pub fn make_moves(&self) {
        ["w", "s", "s", "w"].into_iter().for_each(|key| self.press(key));
    }

    /// Wins by keys, as far as the window can tell without help.
    pub fn solve(&self) {
        let board = self.session.board();
        let solution =
            Solver::in_memory().solve(&board, &Board::solved(board.size()), &Limits::default());
        for direction in solution.unwrap().moves.iter() {
            self.press(match direction {
                Direction::Up => "w",
                Direction::Left => "a",
                Direction::Down => "s",
                Direction::Right => "d",
            });
        }
    }

    /// The tile that the hint on show says to move next.
    pub fn hinted_tile(&self) -> String {
        let words = self.ui::<ui::Sliding>().get_marks_in_words();
        words[words.rfind("Tile").unwrap()..].strip_suffix(" moves next.").unwrap().into()
    }

    /// Pastes what the window has copied into the dialog that a command opens.
    pub fn paste_into(&self, command: &str) {
        self.command(command);
        self.tick(20);
        self.tick(20);
        self.press(self.session.copied());
    }

    /// Lets the time pass after which changes are saved.
    pub fn wait_for_saving(&self) {
        self.tick(1100);
        self.wait();
    }

    pub fn picture_name(&self) -> SharedString {
        self.ui::<ui::Shell>().get_picture_name()
    }

    pub fn find(&self, label: &str) -> Option<ElementHandle> {
        ElementHandle::find_by_accessible_label(self.session.window(), label).last()
    }

    /// Whether some label or text holds these words.
    pub fn sees(&self, words: &str) -> bool {
        let words = words.to_owned();
        let has_words = move |element: &ElementHandle| {
            element.accessible_label().is_some_and(|label| label.contains(&words))
        };
        self.session
            .window()
            .root_element()
            .query_descendants()
            .match_predicate(has_words)
            .find_first()
            .is_some()
    }

    pub fn middle_of(&self, label: &str) -> LogicalPosition {
        let element = self.find(label).unwrap_or_else(|| panic!("nothing is labelled {label:?}"));
        let (corner, size) = (element.absolute_position(), element.size());
        LogicalPosition::new(corner.x + size.width / 2.0, corner.y + size.height / 2.0)
    }

    pub fn drag(
        &self,
        from: LogicalPosition,
        to: LogicalPosition,
        button: PointerEventButton,
        milliseconds: u64,
    ) {
        self.send(WindowEvent::PointerMoved { position: from });
        self.send(WindowEvent::PointerPressed { position: from, button });
        self.tick(milliseconds);
        self.send(WindowEvent::PointerMoved { position: to });
        self.send(WindowEvent::PointerReleased { position: to, button });
        self.tick(2);
    }

    pub fn click_at(&self, at: LogicalPosition) {
        self.drag(at, at, PointerEventButton::Left, 2);
    }

    pub fn click(&self, label: &str) {
        self.click_at(self.middle_of(label));
        self.wait();
    }

    /// The position, as read from the tiles' labels and descriptions.
    pub fn board(&self) -> String {
        let view = self.ui::<ui::Sliding>();
        let size = Size::new(view.get_columns() as usize, view.get_rows() as usize).unwrap();
        let mut tiles = vec!["0".to_owned(); size.cells()];
        for button in self
            .session
            .window()
            .root_element()
            .query_descendants()
            .match_accessible_role(AccessibleRole::Button)
            .find_all()
        {
            if let Some(tile) = button.accessible_label().unwrap_or_default().strip_prefix("Tile ")
            {
                let place = button.accessible_description().unwrap();
                let (row, column) =
                    place.strip_prefix("row ").unwrap().split_once(", column ").unwrap();
                tiles[(row.parse::<usize>().unwrap() - 1) * size.width()
                    + column.parse::<usize>().unwrap()
                    - 1] = tile.into();
            }
        }
        Board::parse(&tiles.join(" "), Some(size)).unwrap().to_string()
    }

    pub fn moves(&self) -> i32 {
        self.ui::<ui::Sliding>().get_moves()
    }

    pub fn wait_for(&self, dialog: ui::Popup) {
        self.wait_until(|| self.dialog() == dialog);
        self.wait();
    }
}
