use clap::Parser;
use fearless_simd::{Level, dispatch};

use super::network::{Example, Reasons};
use super::*;
use crate::beam::grid::Grid;
use crate::beam::network::Network;
use crate::beam::score::{POINT, Score, Totals};
use crate::bounds;
use crate::task::Task;

const SHORT_COURSE: Course =
    Course { boards: &[(Squares(5, 5), 1)], widths: [48, 48], rounds: 10, ..MEDIUM };

/// By how much one move scores higher than another: for the pupil, and in the beam.
fn both_differences(pupil: &Pupil, task: &Task) -> [f32; 2] {
    let (grid, network) = (Grid::of(task), Network::new(pupil.numbers()));
    let moves: Vec<_> =
        task.size.moves_into(task.gap).map(|(direction, _)| direction).take(2).collect();
    let positions = moves.iter().flat_map(|&direction| grid.position(&task.after(&[direction])));
    let example = Example { row: grid.row, positions: positions.collect(), count: 2 };
    let mut reasons = Reasons::default();
    dispatch!(Level::new(), simd => pupil.judge(simd, &example, &mut reasons));

    let (score, position) = (Score::new(grid, Some(&network)), grid.position(task));
    let distance = bounds::manhattan(task) as u32;
    let totals = Totals { gap: grid.cell(task.gap) as u16, distance, ..Totals::default() };
    let preview = |direction| {
        dispatch!(Level::new(), simd => score.preview(simd, &position, totals, direction)).1
    };
    let in_beam = (preview(moves[0]) - preview(moves[1])) as f32 / POINT as f32;
    [reasons.scores[0] - reasons.scores[1], in_beam]
}

#[test]
fn a_network_learns_and_searches_with_what_it_learned() {
    let random = &mut SeededRandom::new(3);
    let (mut pupil, mut reports) = (Pupil::new(random), Vec::new());
    SHORT_COURSE.teach(&mut pupil, random, |marks| reports.push(marks));
    let stretch = |marks: &[Marks]| {
        let sum = |of: fn(&Marks) -> usize| marks.iter().map(of).sum::<usize>() as f64;
        sum(|marks| marks.moves) / sum(|marks| marks.manhattan)
    };
    // The first boards are short walks, and so easier.
    assert!(stretch(&reports[7..]) < stretch(&reports[1..4]), "{reports:?}");
    let file: Vec<_> = pupil.numbers().into_iter().flat_map(i16::to_le_bytes).collect();
    let mut resumed = Pupil::new(random);
    resumed.resume(&file);
    assert!(resumed.numbers() == pupil.numbers());
    for _ in 0..20 {
        let [learning, searching] = both_differences(&pupil, &Oblongs(3, 9).draw(1000, random));
        assert!((learning - searching).abs() < 0.1, "{learning} and {searching}");
    }
}

#[test]
fn a_seed_makes_the_same_file_and_another_seed_another() {
    let trained = |seed: &str| {
        let folder = tempfile::tempdir().unwrap();
        let mut arguments =
            Arguments::parse_from(["train", "slides", "--effort", "0.001", "--seed", seed]);
        arguments.folder = folder.path().join("not made yet");
        arguments.run().unwrap();
        fs::read(arguments.folder.join("slides.bin")).unwrap()
    };
    let first = trained("1");
    assert!(first == trained("1") && first != trained("2"));
}
