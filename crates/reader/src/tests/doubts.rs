//! Pictures of which no reading may be sure.

use super::*;

#[test]
fn tiles_that_look_alike_leave_it_unsure_though_parity_guesses_two() {
    let size = Size::FIFTEEN;
    for twins in [&[0, 3][..], &[0, 3, 12]] {
        let mut picture = waves(size, [50, 50]);
        for &home in twins {
            let (column, row) = size.column_and_row(home);
            let plain = RgbImage::from_pixel(52, 52, Rgb([90, 140, 230]));
            imageops::replace(&mut picture, &plain, 50 * column as i64 - 1, 50 * row as i64 - 1);
        }
        for board in Shuffles::new(size, 3).take(3) {
            let clues = Clues { gap: Some(board.gap()), ..of_size(size) };
            let Found { reading, is_sure, .. } = read(&screenshot(&picture, &board, 0), clues);
            assert!(reading.is_solvable() && !reading.cells[9].is_doubtful);
            assert!(twins.iter().all(|&home| reading.cells[home].is_doubtful));
            assert!(!is_sure && (twins.len() > 2 || reading.position() == board));
        }
    }
}

#[test]
fn a_tile_that_looks_like_the_gap_leaves_it_unsure_until_the_gap_is_given() {
    let (size, home) = (Size::FIFTEEN, 5);
    let mut picture = waves(size, [90, 90]);
    imageops::replace(&mut picture, &RgbImage::from_pixel(90, 90, FRAME), 90, 90);
    for board in Shuffles::new(size, 3).take(4) {
        let image = screenshot(&picture, &board, 2);
        let read = |clues| read_sliding(&image, Some(&picture), clues, &Cancel::default()).unwrap();
        let Found { reading, is_sure, .. } = read(of_size(size));
        assert!(!is_sure && reading.cells[home].is_doubtful && !reading.cells[0].is_doubtful);
        let told = read(Clues { gap: Some(board.gap()), ..of_size(size) });
        assert!(told.is_sure && told.reading.position() == board);
    }
}

#[test]
fn a_speck_in_a_rim_does_not_tell_apart_tiles_whose_homes_look_alike() {
    let board = shuffled("4x4");
    let mut picture = waves(board.size(), [100, 100]);
    for left in [0, 300] {
        let plain = RgbImage::from_pixel(100, 100, Rgb([240, 160, 40]));
        imageops::replace(&mut picture, &plain, left, 0);
    }
    let is_sure = |speck: u32| {
        let mut picture = picture.clone();
        imageops::replace(&mut picture, &RgbImage::from_pixel(speck, 30, FRAME), 0, 35);
        let image = on_a_screen(&screenshot(&picture, &board, 1));
        let found = read_sliding(&image, Some(&picture), Clues::default(), &Cancel::default());
        let Found { reading, is_sure, .. } = found.unwrap();
        assert_eq!(
            [0, 3, 5].map(|home| reading.cells[home].is_doubtful),
            [!is_sure, !is_sure, false]
        );
        is_sure
    };
    assert!(is_sure(25) && !is_sure(4));
}

#[test]
fn nor_does_a_speck_tell_apart_tiles_whose_homes_look_alike_in_a_thumbnail() {
    let board = shuffled("4x4");
    let is_sure = |speck: u32| {
        let mut picture = spots();
        let twin = RgbImage::from_pixel(100, 100, Rgb([240, 160, 40]));
        [0, 200].into_iter().for_each(|top| imageops::replace(&mut picture, &twin, 100, top));
        imageops::replace(&mut picture, &RgbImage::from_pixel(speck, 60, FRAME), 100, 20);
        let mut screen = on_a_screen(&screenshot(&picture, &board, 2));
        imageops::replace(&mut screen, &imageops::thumbnail(&picture, 130, 130), 470, 200);
        let Found { reading, is_sure, basis, .. } = read(&screen, Clues::default());
        assert_eq!((basis, reading.cells[9].is_doubtful), (Basis::Likeness, !is_sure));
        is_sure
    };
    assert_eq!([50, 6].map(is_sure), [true, false]);
}

#[test]
fn a_shuffled_part_of_a_picture_that_runs_on_round_it_is_not_taken_for_the_board() {
    let board = shuffled("3x3");
    let mut whole = waves("5x5".parse().unwrap(), [24, 24]);
    whole = imageops::resize(&whole, 500, 500, imageops::FilterType::CatmullRom);
    let part = imageops::crop_imm(&whole, 100, 100, 300, 300).to_image();
    let top_row_in_place = "1 2 3/8 0 7/6 5 4".parse().unwrap();
    for (board, ground, is_sure) in
        [(board, RgbImage::new(500, 500), true), (top_row_in_place, whole, false)]
    {
        let mut image = ground;
        imageops::replace(&mut image, &screenshot(&part, &board, 0), 100, 100);
        let found = read(&image, Clues::default());
        assert_eq!(found.is_sure, is_sure);
        assert!(!is_sure || found.reading.position() == board);
    }
}

#[test]
fn a_fall_of_light_does_not_tell_two_blank_tiles_apart() {
    let board = shuffled("4x4");
    let mut picture = waves(board.size(), [60, 60]);
    let blank = |x: u32| Rgb([150 + (x / 12) as u8, 200 + (x / 12) as u8, 60]);
    let top = picture.enumerate_pixels_mut().filter(|&(x, y, _)| y < 68 && !(68..172).contains(&x));
    top.for_each(|(x, _, pixel)| *pixel = blank(x));
    let Found { reading, is_sure, .. } =
        read(&screenshot(&picture, &board, 0), of_size(board.size()));
    assert!(!is_sure && reading.cells[0].is_doubtful && reading.cells[3].is_doubtful);
}

#[test]
fn a_line_of_plain_tiles_is_not_taken_for_the_ground_beside_a_smaller_board() {
    let board = shuffled("4x3");
    let mut picture = waves(board.size(), [90, 90]);
    let plain = Rgb([215; 3]);
    let corner = picture.enumerate_pixels_mut().filter(|&(x, y, _)| x + 3 * y < 330);
    corner.for_each(|(.., pixel)| *pixel = plain);
    let part = screenshot(&picture, &board, 0);
    let is_sure = |ground| {
        let mut screen = RgbImage::from_pixel(640, 460, Rgb([20, 110, 60]));
        imageops::replace(&mut screen, &RgbImage::from_pixel(90, 270, ground), 60, 100);
        imageops::replace(&mut screen, &part, 150, 100);
        let found = read(&screen, Clues::default());
        found.is_sure && found.reading.position() == board
    };
    assert!(is_sure(Rgb([20, 110, 60])) && !is_sure(plain));
}

#[test]
fn pictures_of_any_shape_that_hold_no_puzzle_get_no_sure_reading() {
    let stripes = |width, height| {
        RgbImage::from_fn(width, height, |x, y| Rgb([(x / 30 + y / 30) as u8 % 2 * 200; 3]))
    };
    let shapes = [(1, 1), (1, 5000), (70_000, 9), (33, 33), (240, 240), (20_000, 40)];
    for picture in
        shapes.map(|(width, height)| stripes(width, height)).into_iter().chain([harbour()])
    {
        for clues in [
            Clues::default(),
            of_size(Size::FIFTEEN),
            Clues { quad: Some(Quad::WHOLE), ..Clues::default() },
        ] {
            let found = read_sliding(&picture, Some(&stripes(3, 2000)), clues, &Cancel::default());
            assert!(!found.is_ok_and(|it| it.is_sure), "{:?} {clues:?}", picture.dimensions());
        }
    }
}

#[test]
fn a_flat_picture_and_one_of_noise_cannot_be_told() {
    let mut random = SeededRandom::new(1);
    let noise = RgbImage::from_fn(240, 240, |_, _| Rgb([0; 3].map(|_| random.below(256) as u8)));
    for image in [RgbImage::from_pixel(240, 240, Rgb([255; 3])), RgbImage::new(240, 240), noise] {
        for size in ["2x2", "4x4", "12x12"] {
            let scrambled = Scrambled::new(image.clone(), size.parse().unwrap()).unwrap();
            let slid = read_sliding(&image, None, of_size(scrambled.size()), &Cancel::default());
            assert!(!slid.is_ok_and(|it| it.is_sure), "{size}");
            for scrambling in [Scrambling::Swapped, Scrambling::SwappedAndTurned] {
                assert_eq!(
                    scrambled.read(scrambling, &Cancel::default()),
                    Err(UnscrambleError::CannotTell),
                    "{size}"
                );
            }
        }
    }
}
