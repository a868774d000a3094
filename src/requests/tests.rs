//! Requests and answers lose nothing on their way to another process and back.

use serde::Serialize;
use serde::de::DeserializeOwned;

use slidesaw_rules::jigsaw::{Cut, Style};
use slidesaw_rules::sliding::Board;
use slidesaw_solver::Solver;
use slidesaw_solver::textbook::{Algorithm, Heuristic};

use super::*;
use crate::game::Rules;
use crate::game::jigsaw::Jigsaw;
use crate::jobs::Request;
use crate::jobs::wire::{self, Wire};

fn sent<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let mut bytes = Vec::new();
    wire::write(value, &mut bytes).unwrap();
    wire::read(&mut &bytes[..]).unwrap()
}

fn asked<R: Request>(request: R) -> R::Answer {
    sent(&sent(&request).answer(&Solver::in_memory()).unwrap())
}

#[test]
fn a_scrambled_picture_is_put_together_from_afar() {
    let pixels = image::open("tests/samples/scrambled.png").unwrap().into_rgb8();
    let picture = WithPixels(slidesaw_picture::Picture::photo("a".into(), pixels).unwrap());
    let read = ReadBoard { picture: picture.clone(), finished: None, clues: Default::default() };
    let found = asked(read.clone()).unwrap().found;
    let reading = read.answer(&Solver::in_memory()).unwrap().unwrap().found.reading.clone();
    assert_eq!(found.reading, reading);
    let WithPixels(restored) = asked(Restore { name: "a".into(), found, reading }).unwrap();
    assert!(restored.as_photo().unwrap().pixels().is_some() && restored != picture.0);
}

#[test]
fn a_jigsaw_is_assembled_from_afar() {
    let cut = Cut::about(30, 1.5, Style::Wooden, 1).unwrap();
    let count = cut.count();
    assert_eq!(asked(Jigsaw::new(cut, true, 30).search()).unwrap().len(), count);
}

#[test]
fn a_search_is_recorded_from_afar() {
    let start: Board = "0 1 2/4 5 3".parse().unwrap();
    let searches = vec![(Algorithm::Astar, Heuristic::PatternDatabase.into())];
    let (conventions, values) = Default::default();
    let report = asked(RecordSearches {
        goal: Board::solved(start.size()),
        start,
        searches,
        conventions,
        values,
    });
    let LabReport::Ended(0, outcome, None) = report else { panic!("the search has not ended") };
    assert_eq!(outcome.result.unwrap().moves.to_string(), "L2U");
}

#[test]
fn a_worker_gets_a_photo_once_and_drops_it_with_the_asker() {
    let photo = |shade| {
        let pixels = image::RgbImage::from_pixel(300, 200, [shade; 3].into());
        WithPixels(slidesaw_picture::Picture::photo("a".into(), pixels).unwrap())
    };
    let mut wire = Wire::default();
    let mut send = |picture: &WithPixels| {
        let mut bytes = Vec::new();
        wire.write_request(picture, &mut bytes).unwrap();
        let WithPixels(arrived) = wire::read_request(&mut &bytes[..]).unwrap();
        let pixels = arrived.as_photo().unwrap().shared_pixels().unwrap();
        assert_eq!(Some(&pixels.0), picture.0.as_photo().unwrap().pixels());
        (bytes.len(), std::sync::Arc::downgrade(pixels))
    };
    let first = photo(1);
    assert!(send(&first).0 > 180_000);
    let (length, kept) = send(&first);
    assert!(length < 200 && kept.strong_count() == 1);
    drop(first);
    send(&photo(2));
    assert_eq!(kept.strong_count(), 0);
}

#[test]
fn a_jigsaw_is_cut_from_afar() {
    for style in [Style::Grid, Style::DieCut, Style::Honeycomb, Style::Wooden] {
        let nearby = Cut::about(700, 1.5, style, 1).unwrap();
        assert!(format!("{:?}", asked(MakeCut(nearby.recipe())).0) == format!("{nearby:?}"));
    }
}
