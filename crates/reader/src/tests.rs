use image::{Rgb, imageops};
use slidesaw_picture::{Picture, Scene};
use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::Shuffles;

use super::*;

const FRAME: Rgb<u8> = Rgb([40, 36, 30]);

/// Waves of colour that never repeat, so that each tile has one place.
fn waves(size: Size, [width, height]: [u32; 2]) -> RgbImage {
    RgbImage::from_fn(size.width() as u32 * width, size.height() as u32 * height, |x, y| {
        let (x, y) = (x as f32, y as f32);
        Rgb([17.0, 23.0, 31.0].map(|period: f32| {
            let wave =
                (x / period + (y / 29.0).sin()).sin() + (y / (48.0 - period) + x / 97.0).cos();
            (128.0 + 60.0 * wave) as u8
        }))
    })
}

/// Each cell gets the tile from a home, turned clockwise, less a border. The others stay empty.
fn laid_out(
    picture: &RgbImage,
    size: Size,
    border: u32,
    tiles: &[Option<(usize, u8)>],
) -> RgbImage {
    let (width, height) =
        (picture.width() / size.width() as u32, picture.height() / size.height() as u32);
    let corner = |cell| {
        let (column, row) = size.column_and_row(cell);
        (column as u32 * width + border, row as u32 * height + border)
    };
    let mut board = RgbImage::from_pixel(picture.width(), picture.height(), FRAME);
    for (cell, &tile) in tiles.iter().enumerate() {
        let Some((home, turns)) = tile else { continue };
        let ((x, y), (to_x, to_y)) = (corner(home), corner(cell));
        let tile =
            imageops::crop_imm(picture, x, y, width - 2 * border, height - 2 * border).to_image();
        let tile = (0..turns).fold(tile, |tile, _| imageops::rotate90(&tile));
        imageops::replace(&mut board, &tile, to_x.into(), to_y.into());
    }
    board
}

fn screenshot(picture: &RgbImage, board: &Board, border: u32) -> RgbImage {
    let tile = |&tile: &u16| Some((usize::from(tile).checked_sub(1)?, 0));
    laid_out(picture, board.size(), border, &board.tiles().iter().map(tile).collect::<Vec<_>>())
}

fn shuffled(size: &str) -> Board {
    Shuffles::new(size.parse().unwrap(), 7).draw()
}

fn read(picture: &RgbImage, clues: Clues) -> Found {
    read_sliding(picture, None, clues, &Cancel::default()).unwrap()
}

fn of_size(size: Size) -> Clues {
    Clues { size: Some(size), ..Clues::default() }
}

/// Among bars and buttons.
fn on_a_screen(board: &RgbImage) -> RgbImage {
    let mut screen =
        RgbImage::from_fn(board.width() + 260, board.height() + 150, |x, y| match (x % 70, y) {
            (_, ..40) => Rgb([30, 60, 140]),
            (8.., 60..90) => Rgb([200, 200, 205]),
            _ => Rgb([240; 3]),
        });
    imageops::replace(&mut screen, board, 25, 110);
    screen
}

fn quad(corners: [[f32; 2]; 4]) -> Quad {
    (0..4).fold(Quad::WHOLE, |quad, corner| quad.with_corner(corner, corners[corner]).unwrap())
}

/// At an angle, and where it is.
fn photographed(board: &RgbImage) -> (RgbImage, Quad) {
    let place = quad([[0.22, 0.15], [0.8, 0.2], [0.88, 0.86], [0.12, 0.8]]);
    let photo = RgbImage::from_fn(800, 600, |x, y| {
        let [across, down] = place.on_board([(x as f32 + 0.5) / 800.0, (y as f32 + 0.5) / 600.0]);
        imageops::sample_bilinear(board, across, down).unwrap_or(Rgb([190, 170, 140]))
    });
    (photo, place)
}

fn harbour() -> RgbImage {
    Picture::built_in(Scene::Harbour).render(480, 480)
}

#[test]
fn a_sliding_puzzle_is_read_whatever_its_shape_and_its_borders() {
    for (size, tile, border) in [
        ("2x2", [60, 60], 0),
        ("4x4", [60, 60], 2),
        ("5x3", [50, 70], 3),
        ("2x9", [41, 33], 1),
        ("12x10", [24, 24], 0),
    ] {
        let board = shuffled(size);
        let image = screenshot(&waves(board.size(), tile), &board, border);
        assert_eq!(read(&image, of_size(board.size())).reading.position(), board, "{size}");
    }
}

#[test]
fn turned_pieces_are_restored_pixel_for_pixel() {
    let size = Size::new(9, 7).unwrap();
    let picture = waves(size, [20, 20]);
    let mut random = SeededRandom::new(2);
    let mut tiles: Vec<_> =
        (0..size.cells()).map(|home| Some((home, random.below(4) as u8))).collect();
    random.shuffle(&mut tiles);
    let scrambled = Scrambled::new(laid_out(&picture, size, 0, &tiles), size).unwrap();
    let reading = scrambled.read(Scrambling::SwappedAndTurned, &Cancel::default()).unwrap();
    let restored = scrambled.restore(&reading);
    assert!(restored == picture || restored == imageops::rotate180(&picture));
}

#[test]
fn in_a_grainy_picture_squares_find_the_neighbours_that_single_seams_miss() {
    let size = Size::new(24, 24).unwrap();
    let (mut picture, mut random) = (waves(size, [10, 10]), SeededRandom::new(4));
    picture.iter_mut().for_each(|value| *value = value.saturating_add(random.below(24) as u8));
    let Scrambled { image, grid } = Scrambled::new(picture, size).unwrap();
    let seams = Seams::measure(&image, &grid, Scrambling::SwappedAndTurned, &Cancel::default());
    let seams = &seams.unwrap();
    let links = links::Links::weigh(seams, &Cancel::default()).unwrap();
    let misses = |first_below: &dyn Fn(Piece) -> Option<Piece>| {
        let is_missed = |&tile: &usize| {
            first_below(Piece::new(tile, 0)) != Some(Piece::new(tile + size.width(), 0))
        };
        (0..size.cells() - size.width()).filter(is_missed).count()
    };
    let alone = misses(&|piece| seams.partners(piece, 2).next());
    let together = misses(&|piece| links.partners(piece, 2).next());
    assert!(3 * together < alone, "{together} and {alone}");
}

#[test]
fn a_photo_taken_at_an_angle_is_found_by_itself_and_from_rough_corners() {
    let board = shuffled("5x4");
    let flat = screenshot(&Picture::built_in(Scene::Harbour).render(500, 400), &board, 2);
    let (photo, truth) = photographed(&flat);
    let by_hand = quad([[0.226, 0.144], [0.795, 0.207], [0.886, 0.865], [0.114, 0.794]]);
    for (quad, size) in [(None, None), (Some(by_hand), None), (Some(by_hand), Some(board.size()))] {
        let found = read(&photo, Clues { quad, size, gap: None });
        assert_eq!(found.reading.position(), board, "{quad:?} {size:?}");
        assert!(found.quad.is_near(truth, 0.02));
    }
}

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
fn a_board_that_cannot_be_solved_is_read_as_it_lies() {
    let board = shuffled("4x4");
    let board = board.swapped(board.cells_by_tile()[6], board.cells_by_tile()[11]);
    let found = read(
        &on_a_screen(&screenshot(&waves(board.size(), [90, 90]), &board, 2)),
        Clues::default(),
    );
    assert_eq!(found.reading.position(), board);
    assert!(found.is_sure && !found.reading.is_solvable());
}

#[test]
fn the_gap_belongs_where_the_picture_lacks_a_tile() {
    for home in [0, 6, 12] {
        let goal = Board::in_order(Size::FIFTEEN, home);
        let (board, homes) = (Shuffles::toward(goal.clone(), 5).draw(), goal.cells_by_tile());
        let tile = |&tile: &u16| (tile > 0).then(|| (homes[usize::from(tile)], 0));
        let tiles: Vec<_> = board.tiles().iter().map(tile).collect();
        let found =
            read(&on_a_screen(&laid_out(&harbour(), goal.size(), 1, &tiles)), Clues::default());
        assert_eq!((found.reading.position(), found.reading.goal()), (board, goal));
        let darkest =
            found.board.restore(&found.reading).pixels().filter(|&&it| it == FRAME).count();
        assert!(darkest < 100, "the gap is painted in");
    }
}

#[test]
fn tiles_whose_seams_are_hidden_are_read_by_the_finished_picture_or_its_thumbnail() {
    let board = shuffled("4x4");
    let finished = RgbImage::from_fn(400, 400, |x, y| {
        let (cell, off) =
            (y / 100 * 4 + x / 100, (x % 100).abs_diff(50).pow(2) + (y % 100).abs_diff(50).pow(2));
        Rgb(if off < 1200 {
            [cell % 3, cell / 3 % 3, cell / 9 * 2].map(|it| 100 * it as u8)
        } else {
            [250; 3]
        })
    });
    let mut screen = on_a_screen(&screenshot(&finished, &board, 2));
    assert!(!read(&screen, Clues::default()).is_sure);
    let other = read_sliding(&screen, Some(&harbour()), Clues::default(), &Cancel::default());
    assert!(!other.unwrap().is_sure);
    let mut wider = RgbImage::from_pixel(600, 400, Rgb([250; 3]));
    imageops::replace(&mut wider, &finished, 100, 0);
    let given = read_sliding(&screen, Some(&wider), Clues::default(), &Cancel::default()).unwrap();
    imageops::replace(&mut screen, &imageops::thumbnail(&finished, 130, 130), 470, 200);

    for found in [given, read(&screen, Clues::default())] {
        assert_eq!((found.reading.position(), found.basis), (board.clone(), Basis::Likeness));
        assert!(found.is_sure);
    }
}

#[test]
fn finished_lines_that_show_no_seams_belong_to_the_board() {
    let board: Board =
        "1 2 3 4 5/6 12 14 9 7/11 8 13 24 10/16 22 17 18 15/21 0 23 20 19".parse().unwrap();
    let picture = waves(board.size(), [80, 80]);
    let screen = on_a_screen(&screenshot(&picture, &board, 0));
    let found =
        read_sliding(&screen, Some(&picture), Clues::default(), &Cancel::default()).unwrap();
    assert!(found.is_sure);
    assert_eq!(found.reading.position(), board);
}

#[test]
fn a_row_of_buttons_at_either_end_is_no_part_of_a_board_whose_picture_is_given() {
    let board = shuffled("5x3");
    let picture = waves(board.size(), [80, 80]);
    for top in [0, 80] {
        let mut both = RgbImage::from_fn(400, 320, |x, y| match (x % 80, y % 80) {
            (2..78, 2..78) => Rgb([200, 200, 205]),
            _ => FRAME,
        });
        imageops::replace(&mut both, &screenshot(&picture, &board, 2), 0, top);
        let found =
            read_sliding(&on_a_screen(&both), Some(&picture), Clues::default(), &Cancel::default());
        assert_eq!(found.map(|it| (it.reading.position(), it.is_sure)), Ok((board.clone(), true)));
    }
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

#[test]
fn a_cancelled_reading_says_so() {
    let scrambled = Scrambled::new(waves(Size::FIFTEEN, [20, 20]), Size::FIFTEEN).unwrap();
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(scrambled.read(Scrambling::Swapped, &cancel), Err(UnscrambleError::Cancelled));
    let slid = read_sliding(&scrambled.image, None, of_size(Size::FIFTEEN), &cancel);
    assert_eq!(slid.err(), Some(UnscrambleError::Cancelled));
}

#[test]
fn corners_cannot_cross_or_meet() {
    assert_eq!(Quad::WHOLE.with_corner(0, [0.9, 0.9]), None);
    assert_eq!(Quad::between([0.5, 0.1], [0.5, 0.9]), None);
}
