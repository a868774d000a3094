//! The two forms of slidysim's links: four fields for one solve, and ten for a leaderboard's result.

use serde_json::{Value, json};

use super::{
    Attempt, Replay, ReplayError, Tally, joined, packing, read_seconds, seconds, whole_milliseconds,
};
use crate::sliding::Size;
use crate::sliding::mode::{MARATHON_BOARDS, Mode};
use crate::sliding::solve::Solve;

const ADDRESS: &str = "https://slidysim.github.io/replay?r=";
/// Its server refuses an address from about 7,300 characters.
const LONGEST_ADDRESS: usize = 7000;
const MODES: [(Mode, &str); 6] = [
    (Mode::Single, "Standard"),
    (Mode::Relay, "2-N relay"),
    (Mode::WidthRelay, "Width relay"),
    (Mode::HeightRelay, "Height relay"),
    (Mode::EverythingRelay, "Everything-up-to relay"),
    (Mode::Blindfold, "BLD"),
];
const MARATHON: &str = "Marathon ";
/// The leaderboard of those who found a shortest solution.
const FEWEST_MOVES: &str = "FMC";

/// An address that slidysim's server takes.
#[derive(Debug)]
pub struct SlidysimLink {
    /// All of it.
    pub address: String,
    /// Whether the move times had to be left out.
    pub lacks_times: bool,
}

pub(super) fn read(json: &str) -> Result<Replay, ReplayError> {
    match &serde_json::from_str::<Vec<Value>>(json).map_err(|_| ReplayError::BadLink)?[..] {
        [Value::String(moves), rest @ ..] => read_one(moves, rest).map(Replay::from),
        [about @ Value::Object(_), Value::String(solves), _, _, width, height, rest @ ..] => {
            let side = |side| Some(number(side)? as usize);
            let size = side(width).zip(side(height)).and_then(|(w, h)| Size::new(w, h).ok());
            let solves = packing::unpack(solves.as_bytes())?;
            let caption = rest.first().and_then(Value::as_str).unwrap_or_default().into();
            Ok(Replay {
                caption,
                ..read_result(about, &solves, size.ok_or(ReplayError::BadLink)?)?
            })
        }
        _ => Err(ReplayError::BadLink),
    }
}

/// Some links have their numbers in quotes.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

/// After the moves come moves a second × 1,000, the scramble, and the move times.
fn read_one(moves: &str, rest: &[Value]) -> Result<Solve, ReplayError> {
    let moves = Tally::default().read_moves(moves)?.ok_or(ReplayError::BadLink)?;
    let puzzle = match rest.get(1).and_then(Value::as_str).filter(|it| !it.is_empty()) {
        Some(scramble) => scramble.parse()?,
        None => Solve::start_of(&moves, None).ok_or(ReplayError::NoStart)?,
    };
    let times = rest.get(2).and_then(Value::as_array).into_iter().flatten();
    let times = times.filter_map(number).filter_map(whole_milliseconds).collect();
    let solve = Solve::new(puzzle, moves, times, None);
    let rate = rest.first().and_then(number).filter(|&rate| rate > 0.0);
    let by_rate = rate.and_then(|rate| whole_milliseconds(solve.moves.len() as f64 * 1e6 / rate));
    Ok(Solve { milliseconds: solve.milliseconds.or(by_rate), ..solve })
}

/// `solves` is `solutions;seconds;move counts;rates;memorising;[move times]`.
fn read_result(about: &Value, solves: &str, size: Size) -> Result<Replay, ReplayError> {
    let (lists, move_times) = solves.split_once('[').unwrap_or((solves, ""));
    let (solutions, lists) = lists.split_once(';').ok_or(ReplayError::BadLink)?;
    let times = lists.split(';').next().unwrap_or_default().split(',').map(read_seconds);
    let name = about["gameMode"].as_str().unwrap_or_default();
    let marathon = name.strip_prefix(MARATHON).and_then(|it| it.parse::<usize>().ok());
    let mode = match MODES.into_iter().find(|&(_, known)| known == name) {
        Some((Mode::Single, _)) if about["leaderboardType"] == FEWEST_MOVES => Mode::FewestMoves,
        Some((mode, _)) => mode,
        None => Mode::Marathon(
            marathon.filter(|it| MARATHON_BOARDS.contains(it)).ok_or(ReplayError::BadLink)?,
        ),
    };
    let (count, length) = (times.clone().count(), number(&about["avglen"]).unwrap_or(1.0) as usize);
    let boards =
        count.checked_div(length).filter(|it| it * length == count).ok_or(ReplayError::BadLink)?;
    let sizes = if marathon.is_some() { vec![size] } else { mode.sizes(size) };
    let expected = marathon.unwrap_or(sizes.len());
    // An average of marathons or relays has only each one's time.
    let has_moves = boards == expected && solutions.contains(char::is_alphabetic);
    if boards != expected && boards != 1 {
        return Err(ReplayError::BadLink);
    }
    let (mut solutions, mut move_times) = (solutions.split(','), move_times.split([';', ']']));
    let (mut attempts, mut tally) = (Vec::<Attempt>::new(), Tally::default());
    for (index, milliseconds) in times.enumerate() {
        let size = sizes[index % boards % sizes.len()];
        tally.add_board(size)?;
        if index % boards == 0 {
            attempts.push(Attempt::of(Vec::new()));
        }
        let attempt = &mut attempts[index / boards];
        attempt.milliseconds = attempt.milliseconds.zip(milliseconds).map(|(sum, own)| sum + own);
        if has_moves {
            let moves = tally.read_moves(solutions.next().ok_or(ReplayError::BadLink)?)?;
            let moves = moves.ok_or(ReplayError::BadLink)?;
            let puzzle = Solve::start_of(&moves, Some(size)).ok_or(ReplayError::NoStart)?;
            let times = move_times.next().unwrap_or_default().split(',');
            let times = times.map_while(|time| whole_milliseconds(time.trim().parse().ok()?));
            attempt.solves.push(Solve::new(puzzle, moves, times.collect(), milliseconds));
        }
    }
    let stated = number(&about["time"]).and_then(whole_milliseconds);
    Ok(Replay { mode, attempts, caption: String::new(), stated })
}

pub(super) fn write(replay: &Replay) -> Option<SlidysimLink> {
    let solves: Vec<_> = replay.solves().collect();
    let is_shown = |solve: &&Solve| solve.puzzle.has_usual_goal() && solve.solves();
    // Its page lists the boards of a series, or the singles of an average, but not both.
    let is_flat = replay.attempts.len() == 1 || solves.len() == replay.attempts.len();
    let has_all = replay.attempts.iter().all(|it| !it.is_dnf && !it.solves.is_empty());
    (has_all && is_flat && solves.iter().all(is_shown)).then_some(())?;
    let has_times = solves.iter().all(|solve| !solve.times.is_empty());
    [has_times, false].into_iter().find_map(|keeps_times| {
        let fields = match (&solves[..], replay.mode) {
            ([solve], Mode::Single) => four_fields(solve, keeps_times),
            _ => ten_fields(replay, &solves, keeps_times)?,
        };
        let address = format!("{ADDRESS}{}", packing::pack_address(&fields.to_string()));
        (address.len() <= LONGEST_ADDRESS)
            .then_some(SlidysimLink { address, lacks_times: has_times && !keeps_times })
    })
}

/// Moves a second × 1,000.
fn rate(moves: usize, milliseconds: u64) -> f64 {
    moves as f64 * 1e6 / milliseconds.max(1) as f64
}

fn four_fields(solve: &Solve, has_times: bool) -> Value {
    let rate = solve.milliseconds.map_or(-1.0, |it| rate(solve.moves.len(), it));
    let scramble = solve.scramble().to_string();
    match has_times {
        true => json!([solve.moves, rate as i64, scramble, solve.times]),
        // Only the rate tells the time, so it keeps its decimals.
        false => json!([solve.moves, rate, scramble, -1]),
    }
}

fn ten_fields(replay: &Replay, solves: &[&Solve], has_times: bool) -> Option<Value> {
    let name = match replay.mode {
        Mode::Marathon(boards) => format!("{MARATHON}{boards}"),
        Mode::FewestMoves => MODES[0].1.into(),
        mode => MODES.into_iter().find(|&(known, _)| known == mode)?.1.into(),
    };
    let timed: Vec<_> =
        solves.iter().map(|&it| Some((it, it.milliseconds?))).collect::<Option<_>>()?;
    let list = |item: &dyn Fn(&Solve, u64) -> String| {
        joined(timed.iter().map(|&(it, time)| item(it, time)), ",")
    };
    let memorising = |solve: &Solve, time: u64| match (replay.mode, solve.times.last()) {
        (Mode::Blindfold, Some(&last)) => seconds(time.saturating_sub(last)),
        _ => "-1.000".into(),
    };
    let move_times =
        joined(solves.iter().filter(|_| has_times).map(|it| joined(&it.times, ",")), ";");
    let lists = [
        list(&|it, _| it.moves.to_string()),
        list(&|_, time| seconds(time)),
        list(&|it, _| it.moves.len().to_string()),
        list(&|it, time| format!("{:.3}", rate(it.moves.len(), time) / 1000.0)),
        list(&memorising),
        format!("[{move_times}]"),
    ];
    let (size, count) = (solves.first()?.puzzle.size(), replay.attempts.len());
    let moves: usize = solves.iter().map(|solve| solve.moves.len()).sum();
    let rate = rate(moves, timed.iter().map(|(_, time)| time).sum()) as u64;
    let about = json!({
        "width": size.width(), "height": size.height(), "gameMode": name, "avglen": count,
        "leaderboardType": if replay.mode == Mode::FewestMoves { FEWEST_MOVES } else { "time" },
        "time": replay.result()?.value()?, "moves": 1000 * moves / count, "tps": rate,
    });
    // Its page needs a click that is trusted, and a caption that is an element.
    let (click, caption) = (json!({"isTrusted": true}), "<span>Slidesaw</span>");
    let solves = packing::pack(&lists.join(";"));
    Some(json!([
        about,
        solves,
        click,
        rate,
        size.width(),
        size.height(),
        caption,
        -1,
        "alpha",
        false
    ]))
}
