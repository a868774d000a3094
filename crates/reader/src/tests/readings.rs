//! Boards that are read rightly.

use super::*;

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
    let finished = spots();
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
