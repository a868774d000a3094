use image::RgbImage;
use proptest::prelude::*;
use slidesaw_picture::{Credit, Crop, Picture, Scene};

use super::wrapping::from_file;
use super::*;
use crate::game::{Score, Veiled};
use crate::requests::Document;

const MESSAGE: &str = "N 51° 28.674 </script><b>under the oak";

fn sent(art: Art) -> Sent {
    let gift = Gift {
        id: 7,
        title: "</script><i>Hello".into(),
        from: "Ada".into(),
        message: Veiled::new(MESSAGE),
        to_beat: Some(Score { milliseconds: 9000, moves: Some(2) }),
    };
    Sent { start: Start::Sliding("1 2 3/4 5 6/0 7 8".parse().unwrap()), art, gift }
}

fn drawn() -> Sent {
    sent(Art::Drawn(Scene::Pond, Crop::WHOLE))
}

fn written(picture: &Picture, page: Option<std::path::PathBuf>) -> Vec<u8> {
    let (picture, mut bytes) = (Portion::of(picture, picture.aspect(), 9), Vec::new());
    SentFile { sent: sent(picture.art()), picture, page }.write(&mut bytes).unwrap();
    bytes
}

/// Only its green half is played with.
fn half_of_a_photo() -> Picture {
    let colour = |x, _| if x < 100 { [255, 0, 0] } else { [0, 255, 0] }.into();
    let photo =
        Picture::photo("secret-holiday.jpg".into(), RgbImage::from_fn(200, 80, colour)).unwrap();
    Picture { crop: Crop { x: 0.5, y: 0.0, width: 0.5, height: 1.0 }, ..photo }
}

#[test]
fn only_the_chosen_part_travels_and_the_message_cannot_be_read_off() {
    let bytes = written(&half_of_a_photo(), None);
    let text = String::from_utf8_lossy(&bytes);
    assert!(["holiday", "oak", "28.674", "Exif"].iter().all(|word| !text.contains(word)));
    let Unwrapped(sent, photo) = parse(&bytes).unwrap();
    assert_eq!((&*sent.gift.message.text, sent.art), (MESSAGE, Art::Photo));
    let pixels = slidesaw_picture::decode(photo).unwrap();
    assert_eq!(pixels.dimensions(), (100, 80));
    assert!(pixels.pixels().all(|pixel| pixel[0] < 8 && pixel[1] > 247));
}

#[test]
fn a_published_photo_keeps_its_credit() {
    let credit =
        Credit { author: "A".into(), licence: "CC0".into(), page: "https://example.org".into() };
    let photo = half_of_a_photo().credited("Meadow".into(), credit.clone());
    assert_eq!(
        parse(&written(&photo, None)).unwrap().0.art,
        Art::Published("Meadow".into(), credit)
    );
}

#[test]
fn a_page_gets_the_puzzle_in_place_of_any_that_it_had_and_no_text_of_the_senders() {
    let template = include_str!("../../tests/samples/empty-page.html");
    let page = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&page, template).unwrap();
    assert_eq!(from_file(template.as_bytes()).err(), Some(SentError::NoPuzzle));
    std::fs::write(&page, written(&half_of_a_photo(), Some(page.path().into()))).unwrap();
    let second = String::from_utf8(written(&Picture::default(), Some(page.path().into()))).unwrap();
    assert_eq!(second.matches('<').count(), template.matches('<').count());
    assert!(second.len() < template.len() + 600);
    let Ok(Contents::Puzzle(sent)) = from_file(second.as_bytes()) else { panic!("no puzzle") };
    assert!(sent.0.art.drawn() == Some(Picture::default()));
}

#[test]
fn a_link_reads_back_and_one_that_is_cut_short_or_swells_is_refused() {
    use base64::Engine;
    use std::io::Read;

    let link = to_link(&drawn());
    assert_eq!(from_link(&link).unwrap().0.gift.message.text, MESSAGE);
    assert!((0..link.len()).all(|length| from_link(&link[..length]).is_err()));
    let mut swelling = Vec::new();
    flate2::read::ZlibEncoder::new(&vec![0; 2 * LINE_BYTES][..], Default::default())
        .read_to_end(&mut swelling)
        .unwrap();
    let swelling = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(swelling);
    assert_eq!(from_link(&swelling).err(), Some(SentError::TooLarge));
}

#[test]
fn every_changed_byte_and_every_cut_is_noticed() {
    let bytes = written(&half_of_a_photo(), None);
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert!(parse(&changed).is_err() && parse(&bytes[..at]).is_err(), "{at}");
    }
}

#[test]
fn each_refusal_has_its_cause() {
    let refusal = |bytes: &[u8]| parse(bytes).err();
    assert_eq!(refusal(b"hello"), Some(SentError::NoPuzzle));
    assert_eq!(refusal(br#"{"slidesaw":2,"anything":"else"}"#), Some(SentError::Newer));
    assert_eq!(refusal(&sent(Art::Photo).to_bytes(b"<svg/>")), Some(SentError::Damaged));
    assert_eq!(
        refusal(&sent(Art::Photo).to_bytes(&vec![0xff; PHOTO_BYTES + 1])),
        Some(SentError::TooLarge)
    );
    let mut wordy = drawn();
    wordy.gift.title = "x".repeat(61);
    assert_eq!(refusal(&wordy.to_bytes(&[])), Some(SentError::Damaged));
}

proptest! {
    #[test]
    fn any_text_comes_back_as_it_was(title in ".{0,60}", message in ".{0,200}") {
        let gift = Gift { title, message: Veiled::new(&message), ..drawn().gift };
        let sent = Sent { gift: gift.clone(), ..drawn() };
        prop_assert_eq!(parse(&sent.to_bytes(&[])).unwrap().0.gift, gift);
    }
}
