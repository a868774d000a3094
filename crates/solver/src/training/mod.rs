//! Makes the files in `beam/weights`. Each depends only on the seed, however many cores there are.

mod boards;
mod course;
mod network;
mod parameters;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::{fs, io};

use boards::Boards::{Oblongs, Squares, Walks};
use clap::Parser;
use course::{Course, Marks};
use network::Pupil;
use rayon::prelude::*;
use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::Metric;

const MEDIUM: Course = Course {
    boards: &[(Squares(5, 8), 7), (Squares(8, 11), 3), (Oblongs(4, 8), 1), (Walks(8, 11), 1)],
    metric: Metric::SingleTile,
    widths: [48, 800],
    rate: 0.005,
    reviews: 1,
    rounds: 3000,
};
const SMALL: Course = Course {
    boards: &[(Squares(6, 7), 8), (Squares(5, 8), 3), (Oblongs(4, 8), 1)],
    widths: [1200, 3000],
    rate: 0.002,
    reviews: 4,
    rounds: 1800,
    ..MEDIUM
};
const LARGE: Course = Course {
    boards: &[(Squares(7, 11), 7), (Squares(12, 18), 1), (Oblongs(8, 20), 1), (Walks(12, 16), 1)],
    widths: [48, 300],
    rounds: 1200,
    ..MEDIUM
};
const NARROW: Course = Course {
    boards: &[(Oblongs(9, 20), 3), (Oblongs(20, 50), 1)],
    widths: [48, 400],
    rounds: 700,
    ..MEDIUM
};
const SLIDES: Course = Course {
    boards: &[(Squares(4, 8), 6), (Squares(8, 14), 2), (Oblongs(5, 20), 2)],
    metric: Metric::MultiTile,
    widths: [48, 150],
    rounds: 700,
    ..MEDIUM
};

/// The networks, the slowest first. In each list, one goes on from where the one before it ended.
const COURSES: [&[(&str, Course)]; 4] = [
    &[("medium", MEDIUM), ("small", SMALL)],
    &[("large", LARGE)],
    &[("slides", SLIDES)],
    &[("narrow", NARROW)],
];

/// Remakes the weights that guide the beam search
#[derive(Parser)]
struct Arguments {
    /// Only these, of small, medium, large, narrow and slides [default: all]
    names: Vec<String>,
    #[arg(long, default_value = "crates/solver/src/beam/weights")]
    folder: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Multiplies the length of each course
    #[arg(long, default_value_t = 1.0)]
    effort: f64,
}

/// Runs the `train` program. Not part of the library's interface.
pub fn main() -> io::Result<()> {
    Arguments::parse().run()
}

impl Arguments {
    fn run(&self) -> io::Result<()> {
        let is_known = |name: &&String| COURSES.concat().iter().any(|(known, _)| known == name);
        if let Some(name) = self.names.iter().find(|name| !is_known(name)) {
            return Err(io::Error::other(format!("there is no file of weights called {name}")));
        }
        // A folder that cannot be made should fail now, not after half an hour of training.
        fs::create_dir_all(&self.folder)?;
        COURSES.iter().par_bridge().try_for_each(|courses| {
            let mut earlier = None;
            courses.iter().try_for_each(|(name, course)| {
                let earlier = earlier.replace(*name);
                if self.wants(name) { self.train(name, course, earlier) } else { Ok(()) }
            })
        })
    }

    fn wants(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|wanted| wanted == name)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension("bin")
    }

    fn train(&self, name: &str, course: &Course, earlier: Option<&str>) -> io::Result<()> {
        let course =
            Course { rounds: (course.rounds as f64 * self.effort).ceil() as usize, ..*course };
        let random = &mut SeededRandom::new(self.seed);
        let report = |Marks { boards, solved, moves, manhattan, walk }| {
            let ratio = moves as f64 / manhattan as f64;
            println!("{name}: solved {solved} of {boards}, at {ratio:.4} × Manhattan; walk {walk}");
        };
        let mut pupil = Pupil::new(random);
        if let Some(earlier) = earlier {
            pupil.resume(&fs::read(self.file(earlier))?);
        }
        course.teach(&mut pupil, random, report);
        let bytes: Vec<_> = pupil.numbers().into_iter().flat_map(i16::to_le_bytes).collect();
        fs::write(self.file(name), bytes)
    }
}
