use serde_json::json;

use super::*;
use crate::sliding::puzzle::Puzzle;
use crate::sliding::{Direction, Shuffles};

fn solve(times: &[u64], milliseconds: Option<u64>) -> Solve {
    let puzzle = Puzzle::entered("1 2 3/0 5 6/4 7 8".parse().unwrap());
    Solve::new(puzzle, "UL2".parse().unwrap(), times.into(), milliseconds)
}

fn read(text: &str) -> Result<Replay, ReplayError> {
    Replay::parse(text, None)?.check()
}

fn link(fields: serde_json::Value) -> String {
    format!("https://slidysim.online/lb?r={}", packing::pack_address(&fields.to_string()))
}

fn leaderboard(mode: &str, length: usize, time: u64, solves: &str) -> Result<Replay, ReplayError> {
    let about = json!({"gameMode": mode, "avglen": length, "time": time});
    read(&link(json!([
        about,
        packing::pack(solves),
        {},
        0,
        3,
        3,
        "<b>A caption</b>",
        -1,
        "alpha",
        false
    ])))
}

/// A walk of so many moves, solved by taking it back at an uneven pace.
fn long_solve(size: &str, moves: usize) -> Solve {
    let size: Size = size.parse().unwrap();
    let mut random = crate::SeededRandom::new(1);
    let mut board = Shuffles::new(size, 0).walk(0);
    let walk = std::iter::repeat_with(|| Direction::ALL[random.below(4)]);
    let walk: Moves = walk.filter(|&it| board.step(it).is_ok()).take(moves).collect();
    let mut clock = 0;
    let times = (0..moves).map(|_| {
        clock += random.below(300) as u64;
        clock
    });
    Solve::new(Puzzle::entered(board), walk.inverse(), times.collect(), None)
}

#[test]
fn a_link_to_one_solve_holds_the_four_fields_of_slidysim() {
    let replay = Replay::from(solve(&[0, 400, 500], None));
    let address = replay.to_slidysim().unwrap().address;
    let fields = packing::unpack_address(address.split_once("?r=").unwrap().1).unwrap();
    assert_eq!(fields, r#"["UL2",6000,"1 2 3/0 5 6/4 7 8",[0,400,500]]"#);
    assert_eq!(read(&format!("Look: <{address}>.\n")), Ok(replay));
    assert_eq!(read(&address[..address.len() - 12]), Err(ReplayError::BadLink));
}

#[test]
fn a_link_made_by_another_program_opens() {
    // Python's zlib, base64 and urllib made this, with times that have fractions.
    let link = "https://slidysim.github.io/replay?r=eNoFwbkNACAQA7BVoqsjCIRvCFoqxP5rYN84uwaHJEZBhbPQMXLDxApe0Xay2aX3Ptu0CVI%3D";
    assert_eq!(read(link), Ok(solve(&[0, 333, 500], None).into()));
}

#[test]
fn without_move_times_the_rate_tells_the_time() {
    let by_rate = |rate| read(&link(json!(["UL2", rate, "1 2 3/0 5 6/4 7 8", -1])));
    assert_eq!(by_rate(6000), Ok(solve(&[], Some(500)).into()));
    assert_eq!(by_rate(-1).unwrap().result(), None);
}

#[test]
fn a_leaderboards_link_has_all_its_solves_and_their_average_or_sum() {
    let solves = "UL2,L,L2,UL2,U;0.500,9.000,0.100,0.700,0.300;3,1,2,3,1;0,0,0,0,0;-1;[0,400,500;9000;0,100;0,1,700;300]";
    let average = leaderboard("Standard", 5, 500, solves).unwrap();
    assert_eq!(average.solves().next(), Some(&solve(&[0, 400, 500], None)));
    assert_eq!((average.result(), &*average.caption), (Some(Outcome::Of(500)), "<b>A caption</b>"));
    let marathon = leaderboard("Marathon 5", 1, 1, solves).unwrap();
    assert_eq!((marathon.result(), marathon.solves().count()), (Some(Outcome::Of(10_600)), 5));

    let relay = leaderboard("2-N relay", 1, 601, "UL2,L;0.500,0.100;3,1;6,10;-1,-1;").unwrap();
    let starts: Vec<_> = relay.solves().map(|solve| solve.puzzle.to_string()).collect();
    assert_eq!(starts, ["1 2 3/0 5 6/4 7 8", "1 2/0 3"]);
    assert_eq!(relay.result(), Some(Outcome::Of(601)));
    let only_times = leaderboard("Marathon 10", 3, 0, ";30,10,20;;;;").unwrap();
    assert_eq!((only_times.result(), only_times.solves().count()), (Some(Outcome::Of(20_000)), 0));

    assert_eq!(leaderboard("Standard", 1, 0, "L3;1;3;3;-1;"), Err(ReplayError::NoStart));
    for (mode, length) in [("Marathon 4", 1), ("Standard", 0), ("Standard", 4), ("Chess", 5)] {
        assert_eq!(
            leaderboard(mode, length, 0, solves),
            Err(ReplayError::BadLink),
            "{mode} {length}"
        );
    }
}

#[test]
fn every_mode_comes_back_from_its_links_and_its_text() {
    for (mode, count) in [
        "single",
        "marathon-3",
        "relay",
        "width-relay",
        "height-relay",
        "everything-relay",
        "blindfold",
        "fewest-moves",
    ]
    .into_iter()
    .flat_map(|mode| [(mode, 1), (mode, 5)])
    {
        let mode: Mode = mode.parse().unwrap();
        let sizes = mode.sizes(Size::FIFTEEN);
        let attempt = |number: usize| {
            Attempt::of(
                sizes.iter().map(|size| long_solve(&size.to_string(), 20 + number)).collect(),
            )
        };
        let mut replay =
            Replay { mode, attempts: (0..count).map(attempt).collect(), ..Replay::default() };
        let theirs = replay.to_slidysim().map(|link| read(&link.address).unwrap());
        assert_eq!(theirs.is_some(), count == 1 || sizes.len() == 1, "{mode}");
        assert!(
            theirs.is_none_or(|it| it.mode == mode && it.attempts == replay.attempts),
            "{mode}"
        );

        replay.attempts[0].is_dnf = true;
        assert!(replay.to_slidysim().is_none());
        assert_eq!(read(&format!("slidesaw.html{}", replay.to_fragment())).as_ref(), Ok(&replay));
        let copied = read(&replay.to_text().replace('\n', "\r\n")).unwrap();
        assert_eq!((copied.result(), copied.to_text()), (replay.result(), replay.to_text()));
    }
}

#[test]
fn no_link_is_longer_than_slidysims_server_takes() {
    let link = |moves| Replay::from(long_solve("20", moves)).to_slidysim();
    assert!(!link(500).unwrap().lacks_times);
    let SlidysimLink { address, lacks_times } = link(8000).unwrap();
    assert!(lacks_times && address.len() < 7300);
    assert_eq!(read(&address).unwrap().result(), Replay::from(long_solve("20", 8000)).result());
    assert!(link(40_000).is_none());
}

#[test]
fn a_scramble_and_moves_are_read_as_people_write_them() {
    for text in [
        &Replay::from(solve(&[], None)).to_text(),
        "1 2 3/0 5 6/4 7 8 ULL",
        "Scramble: 1 2 3/0 5 6/4 7 8\r\nSolution: U L2\r\n",
        "1 2 3\n0 5 6\n4 7 8\n\nul2",
        "3x3:R2D\nUL2",
        "\u{feff}3x3:UL2\n",
        "3x3 UL2",
    ] {
        assert_eq!(read(text), Ok(solve(&[], None).into()), "{text}");
    }
    assert_eq!(Replay::parse("UL2", Some(Size::EIGHT)), Ok(solve(&[], None).into()));
    assert_eq!(read("UL2").unwrap().to_text(), "0 2 3/1 4 5\nUL2");
    let errors = ["1 2/0 3 LL", "1 2/0 3 D", "Hello", "3x3:R"].map(|text| read(text).unwrap_err());
    use ReplayError::{IllegalMove, NoStart, NotASolve, Unfinished};
    assert_eq!(errors, [IllegalMove(2), Unfinished, NotASolve, NoStart]);
}

#[test]
fn a_few_bytes_cannot_ask_for_all_memory() {
    assert_eq!(
        read(&link(json!(["R49L49".repeat(200_000), 1, "1 2/3 0", -1]))),
        Err(ReplayError::TooLarge)
    );
    let boards = format!("single\n{}", "1;1;50x50:R;L\n".repeat(3000));
    assert_eq!(read(&boards), Err(ReplayError::TooLarge));
    assert_eq!(read(&link(json!([" ".repeat(MOST_BYTES)]))), Err(ReplayError::TooLarge));
}
