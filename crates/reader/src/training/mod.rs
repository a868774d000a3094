//! The program that remakes the reader's weights from boards that it draws.

mod art;
mod board;
mod chance;
mod learning;
mod lessons;
mod lettering;
mod material;
mod paint;
mod scenes;
#[cfg(test)]
mod tests;
mod wear;

use std::error::Error;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use material::Material;

use crate::sliding::{digits, neighbours};

/// Remakes the reader's weights, or draws scenes to measure it with
#[derive(Parser)]
struct Arguments {
    what: Work,
    /// A folder of folders of fonts
    #[arg(long)]
    fonts: PathBuf,
    /// A folder of folders of photographs and drawings
    #[arg(long)]
    pictures: PathBuf,
    /// Where to write
    #[arg(long, default_value = "crates/reader/weights")]
    folder: PathBuf,
    /// The share of the usual work to do
    #[arg(long, default_value_t = 1.0)]
    effort: f32,
    /// For the scenes
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Work {
    Digits,
    Neighbours,
    Scenes,
}

/// Does what the command line asks.
pub fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { what, fonts, pictures, folder, effort, seed } = Arguments::parse();
    let material = &Material::load(&fonts, &pictures);
    eprintln!("{} fonts and {} pictures", material.fonts.count(), material.pictures.count());
    if material.fonts.count() == 0 {
        return Err("no folder within --fonts has a font".into());
    }
    let so_many = |usual: f32| (usual * effort).ceil() as usize;
    let (name, network) = match what {
        Work::Scenes => return Ok(scenes::write(material, &folder, so_many(500.0), seed)?),
        Work::Digits => {
            let lesson = |pupil: &mut learning::Pupil, random: &mut _| {
                lessons::digits(material, pupil, random)
            };
            ("digits", learning::teach(&digits::PLAN, [so_many(6000.0), 24], 0.025, lesson))
        }
        Work::Neighbours => {
            let lesson = |pupil: &mut learning::Pupil, random: &mut _| {
                lessons::neighbours(material, pupil, random)
            };
            ("neighbours", learning::teach(&neighbours::PLAN, [so_many(24_000.0), 8], 0.01, lesson))
        }
    };
    Ok(std::fs::write(folder.join(name), learning::to_bytes(&network))?)
}
