//! Scrambles photographs and has `slidesaw unscramble` put them back:
//! `cargo bench --bench unscramble -- FOLDER`. The times are of the whole process.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use image::imageops::{self, FilterType};
use image::{DynamicImage, Rgb, RgbImage};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use slidesaw::sliding::{Shuffles, Size};

#[derive(Parser)]
struct Arguments {
    /// A folder of photographs
    folder: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

struct Work {
    name: &'static str,
    columns: u32,
    rows: u32,
    /// A tile's side in pixels.
    tile: u32,
    /// A sliding puzzle, with borders over its tiles' edges; or else turned pieces.
    slides: bool,
}

const BORDER: u32 = 2;
const WORKS: [Work; 4] = [
    Work { name: "4×4 with borders", columns: 4, rows: 4, tile: 120, slides: true },
    Work { name: "5×5 with borders", columns: 5, rows: 5, tile: 100, slides: true },
    Work { name: "540 turned pieces", columns: 27, rows: 20, tile: 28, slides: false },
    Work { name: "2,500 turned pieces", columns: 50, rows: 50, tile: 28, slides: false },
];

/// For each cell of a scrambled picture: its home, and how many quarters it is turned clockwise.
type Truth = Vec<(u32, u32)>;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let mut paths: Vec<_> = arguments
        .folder
        .read_dir()?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<_>>()?;
    paths.sort();
    let photos: Vec<_> = paths.iter().filter_map(|path| image::open(path).ok()).collect();
    let file = tempfile::Builder::new().suffix(".png").tempfile()?;
    println!("{} photographs", photos.len());
    println!(
        "{:<22} {:>7} {:>11} {:>12} {:>8} {:>8}",
        "work", "wholly", "neighbours", "cannot tell", "median", "slowest"
    );
    for work in &WORKS {
        let mut random = ChaCha8Rng::seed_from_u64(arguments.seed);
        let (mut shares, mut times, mut refusals) = (Vec::new(), Vec::new(), 0);
        for photo in &photos {
            let truth = work.shuffle(&mut random)?;
            work.scramble(photo, &truth).save(file.path())?;
            let started = Instant::now();
            let answer = work.ask(file.path())?;
            times.push(started.elapsed().as_secs_f64());
            refusals += usize::from(answer.is_empty());
            shares.push(work.right_neighbours(&truth, &answer));
        }
        times.sort_by(f64::total_cmp);
        let percent = |sum: f64| 100.0 * sum / photos.len() as f64;
        println!(
            "{:<22} {:>6.1}% {:>10.1}% {refusals:>12} {:>7.3}s {:>7.3}s",
            work.name,
            percent(shares.iter().filter(|&&share| share == 1.0).count() as f64),
            percent(shares.iter().sum()),
            times.get(times.len() / 2).ok_or("the folder has no pictures")?,
            times[times.len() - 1],
        );
    }
    Ok(())
}

impl Work {
    fn shuffle(&self, random: &mut ChaCha8Rng) -> Result<Truth, Box<dyn Error>> {
        let cells = self.columns * self.rows;
        if self.slides {
            let size = Size::new(self.columns as usize, self.rows as usize)?;
            let board = Shuffles::new(size, random.random()).next().ok_or("no board")?;
            return Ok(board
                .tiles()
                .iter()
                .map(|&tile| ((u32::from(tile) + cells - 1) % cells, 0))
                .collect());
        }
        let mut truth: Truth = (0..cells).map(|home| (home, random.random_range(0..4))).collect();
        truth.shuffle(random);
        Ok(truth)
    }

    fn scramble(&self, photo: &DynamicImage, truth: &Truth) -> RgbImage {
        let Self { columns, rows, tile, slides, .. } = *self;
        let photo =
            photo.resize_to_fill(columns * tile, rows * tile, FilterType::CatmullRom).into_rgb8();
        let border = if slides { BORDER } else { 0 };
        let corner = |cell: u32| (cell % columns * tile + border, cell / columns * tile + border);
        let mut board = RgbImage::from_pixel(columns * tile, rows * tile, Rgb([48; 3]));
        for (cell, &(home, turns)) in
            (0..).zip(truth).filter(|(_, (home, _))| !slides || home + 1 < columns * rows)
        {
            let ((x, y), side) = (corner(home), tile - 2 * border);
            let piece = imageops::crop_imm(&photo, x, y, side, side).to_image();
            let piece = (0..turns).fold(piece, |piece, _| imageops::rotate90(&piece));
            imageops::replace(&mut board, &piece, corner(cell).0.into(), corner(cell).1.into());
        }
        board
    }

    /// Each finished cell's source and turns. Empty if the program cannot tell.
    fn ask(&self, file: &Path) -> Result<Vec<(usize, u32)>, Box<dyn Error>> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slidesaw"));
        command
            .arg("unscramble")
            .arg(file)
            .args(["--json", if self.slides { "--gap" } else { "--turned" }]);
        let output = command.arg(format!("--size={}x{}", self.columns, self.rows)).output()?;
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        let placed = |cell: &serde_json::Value| {
            Some((cell["from"].as_u64()? as usize, cell["turns"].as_u64()? as u32))
        };
        Ok(answer["cells"].as_array().into_iter().flatten().filter_map(placed).collect())
    }

    /// The share of the answer's seams that join true neighbours, by their true sides.
    fn right_neighbours(&self, truth: &Truth, answer: &[(usize, u32)]) -> f64 {
        let (columns, rows) = (self.columns as usize, self.rows as usize);
        let seen = |cell: usize| {
            let (home, turns) = truth[answer[cell].0];
            (
                (home % self.columns) as i32,
                (home / self.columns) as i32,
                (turns + answer[cell].1) % 4,
            )
        };
        let is_right = |&(cell, right, down): &(usize, i32, i32)| {
            let (x, y, turns) = seen(cell);
            let (dx, dy) = (0..turns).fold((right, down), |(dx, dy), _| (dy, -dx));
            seen(cell + right as usize + down as usize * columns) == (x + dx, y + dy, turns)
        };
        let across =
            (0..answer.len()).filter(|cell| (cell + 1) % columns != 0).map(|cell| (cell, 1, 0));
        let down = (columns..answer.len()).map(|cell| (cell - columns, 0, 1));
        across.chain(down).filter(is_right).count() as f64
            / (2 * columns * rows - columns - rows) as f64
    }
}
