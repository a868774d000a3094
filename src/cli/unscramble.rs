//! `slidesaw unscramble`.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use image::{ImageFormat, RgbImage};
use serde::Serialize;
use slidesaw_picture::PictureError;
use slidesaw_reader::{
    Basis, Clues, MOST_COMPARED_CELLS, Reading, Scrambled, Scrambling, UnscrambleError,
    read_sliding,
};
use slidesaw_rules::Cancel;
use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::puzzle::Puzzle;

use super::{Failure, Status, cause, complain, progress};
use crate::platform::{Decoder, files, process};

#[derive(Args)]
pub(super) struct UnscrambleArguments {
    /// A screenshot or a photo of a sliding puzzle, or with --size an image that is just the board
    #[arg(value_hint = clap::ValueHint::FilePath)]
    picture: PathBuf,
    /// Columns by rows, each 2 to 50. Without --gap or --like, the board then has no gap
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// One cell is a sliding puzzle's gap
    #[arg(long)]
    gap: bool,
    /// The sliding puzzle's finished picture, or a screenshot that shows it
    #[arg(long, value_name = "FINISHED", value_hint = clap::ValueHint::FilePath)]
    like: Option<PathBuf>,
    /// The pieces are square, and may be turned
    #[arg(long, conflicts_with_all = ["gap", "like"], requires = "size")]
    turned: bool,
    /// Write the restored picture, as PNG, JPEG, WebP, TIFF, BMP or GIF
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

/// Why nothing was tried, or the answer not kept.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("{}: {}", .0.display(), .1)]
    Picture(PathBuf, PictureError),
    #[error(transparent)]
    Tiles(#[from] UnscrambleError),
    #[error("{}: the name must end in .png, .jpg, .webp, .tif, .bmp or .gif", .0.display())]
    Format(PathBuf),
    #[error("--like takes boards of up to {MOST_COMPARED_CELLS} cells")]
    TooLargeToCompare,
    #[error("{}: it cannot be written: {}", .0.display(), cause(*.1))]
    Unwritable(PathBuf, io::ErrorKind),
}

/// A reading that can be relied on.
#[derive(Serialize)]
struct Answer {
    cells: Vec<Cell>,
    #[serde(flatten)]
    sliding: Option<Sliding>,
    /// The cells of the finished picture that could as well hold another piece.
    doubtful: Vec<usize>,
}

#[derive(Serialize)]
struct Cell {
    from: usize,
    turns: u8,
}

#[derive(Serialize)]
struct Sliding {
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
    solvable: bool,
}

pub(super) fn run(arguments: &UnscrambleArguments) -> Result<Status, Failure> {
    let (reading, is_sure) = match unscramble(arguments) {
        Err(Refusal::Tiles(error @ (UnscrambleError::CannotTell | UnscrambleError::NoBoard))) => {
            return give_up(&error.to_string(), None, arguments.json);
        }
        outcome => outcome?,
    };
    let cells = &reading.cells;
    let doubtful: Vec<_> = (0..cells.len()).filter(|&cell| cells[cell].is_doubtful).collect();
    let puzzle =
        reading.gap_home.map(|home| Puzzle::entered(reading.position()).with_gap_home(home));
    if !is_sure {
        let guess = puzzle.map(|puzzle| (puzzle, doubtful));
        return give_up(
            "cannot tell for sure that this is a puzzle, or where its tiles belong",
            guess,
            arguments.json,
        );
    }
    let text = puzzle.as_ref().map_or_else(|| table(&reading), Puzzle::to_string);
    let sliding = puzzle.map(|puzzle| Sliding {
        position: puzzle.start.to_string(),
        goal: (!puzzle.has_usual_goal()).then(|| puzzle.goal().to_string()),
        solvable: puzzle.is_solvable(),
    });
    let cells = cells.iter().map(|cell| Cell { from: cell.from, turns: cell.turns }).collect();
    let answer = Answer { cells, sliding, doubtful };
    if arguments.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&answer).map_err(io::Error::from)?)?;
        return Ok(Status::Done);
    }
    writeln!(io::stdout(), "{text}")?;
    if !answer.doubtful.is_empty() {
        complain(&format!("doubtful: {} of {} cells", answer.doubtful.len(), answer.cells.len()));
    }
    if answer.sliding.is_some_and(|sliding| !sliding.solvable) {
        complain(
            &"it cannot be solved: two tiles would have to change places, and sliding never swaps just two",
        );
    }
    Ok(Status::Done)
}

/// Prints nothing that the next program could take for a position.
fn give_up(why: &str, guess: Option<(Puzzle, Vec<usize>)>, json: bool) -> Result<Status, Failure> {
    match (guess, json) {
        (None, true) => writeln!(io::stdout(), "{}", serde_json::json!({ "error": why }))?,
        (Some((guess, doubtful)), true) => {
            let answer = serde_json::json!({ "error": why, "guess": guess.to_string(), "doubtful": doubtful });
            writeln!(io::stdout(), "{answer}")?;
        }
        (None, false) => complain(&why),
        (Some((guess, _)), false) => complain(&format!("{why}; the best guess is {guess}")),
    }
    Ok(Status::NotSolved)
}

/// With whether it can be relied on, as far as it is not marked doubtful.
fn unscramble(arguments: &UnscrambleArguments) -> Result<(Reading, bool), Refusal> {
    let UnscrambleArguments { picture, size, gap, like, turned, output, .. } = arguments;
    if like.is_some() && size.is_some_and(|size| size.cells() > MOST_COMPARED_CELLS) {
        return Err(Refusal::TooLargeToCompare);
    }
    let output =
        output.as_deref().map(|path| format_of(path).map(|format| (path, format))).transpose()?;
    let cancel = &Cancel::default();
    let decode = |path: &PathBuf| {
        let pixels = Decoder::new(process::own_program()).file(path, None, cancel);
        pixels.map_err(|cause| Refusal::Picture(path.clone(), cause))
    };
    let (pixels, finished) = (decode(picture)?, like.as_ref().map(decode).transpose()?);
    let spinner = progress::spinner("Fitting the pieces");
    let (board, reading, is_sure, is_like) = match size.filter(|_| !gap && like.is_none()) {
        Some(size) => {
            let board = Scrambled::new(pixels, size)?;
            let scrambling =
                if *turned { Scrambling::SwappedAndTurned } else { Scrambling::Swapped };
            let reading = board.read(scrambling, cancel);
            (board, reading, true, true)
        }
        None => {
            let clues = Clues { size: *size, ..Clues::default() };
            let found = read_sliding(&pixels, finished.as_ref(), clues, cancel)?;
            (found.board, Ok(found.reading), found.is_sure, found.basis != Basis::Seams)
        }
    };
    drop(spinner);
    // Cuts through the middle of tiles fit perfectly, so the reading itself cannot show a wrong size.
    if let Some(size) = size.filter(|_| !is_sure || !gap && like.is_none())
        && let Some(seeming) = board.seeming_size().filter(|&seeming| seeming != size)
    {
        complain(&format!("the picture looks like a {seeming} board, not {size}"));
    }
    if let Some(like) = like.as_ref().filter(|_| !is_like) {
        complain(&format!("warning: the tiles were not found in {}", like.display()));
    }
    let reading = reading?;
    if let Some((path, format)) = output {
        let written = write(&board.restore(&reading), path, format);
        written.map_err(|error| Refusal::Unwritable(path.into(), error.kind()))?;
    }
    Ok((reading, is_sure))
}

fn format_of(path: &Path) -> Result<ImageFormat, Refusal> {
    let format = ImageFormat::from_path(path).ok().filter(ImageFormat::writing_enabled);
    format.ok_or_else(|| Refusal::Format(path.into()))
}

fn write(picture: &RgbImage, path: &Path, format: ImageFormat) -> io::Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).map_err(io::Error::other)?;
    files::create(path, true, |output| output.write_all(bytes.get_ref()))
}

/// The finished picture's rows. A cell has its source, and a `'` for each clockwise quarter turn.
fn table(reading: &Reading) -> String {
    let cells =
        reading.cells.iter().map(|cell| format!("{}{}", cell.from, "'".repeat(cell.turns.into())));
    let cells: Vec<_> = cells.collect();
    cells.chunks(reading.size.width()).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
}
