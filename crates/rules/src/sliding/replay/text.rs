//! A replay as text. One solve is its position and its moves. More have a heading, and then a line
//! for each board: `attempt; seconds; position; moves`, and in a link the wait before each move.

use super::{Attempt, DNF, Replay, ReplayError, Tally, joined, read_seconds, seconds};
use crate::sliding::Size;
use crate::sliding::mode::Mode;
use crate::sliding::puzzle::Puzzle;
use crate::sliding::solve::Solve;

pub(super) fn write(replay: &Replay, has_times: bool) -> String {
    if let ([Attempt { solves, is_dnf: false, .. }], Mode::Single) =
        (&replay.attempts[..], replay.mode)
        && let ([solve], false) = (&solves[..], has_times)
        && !solve.moves.is_empty()
    {
        return format!("{}\n{}", solve.scramble(), solve.moves);
    }
    let mut lines = vec![replay.heading()];
    for (number, attempt) in (1..).zip(&replay.attempts) {
        let time = |milliseconds: Option<u64>, is_last: bool| {
            let mark = (is_last && attempt.is_dnf).then(|| DNF.to_owned());
            joined(mark.into_iter().chain(milliseconds.map(seconds)), " ")
        };
        if attempt.solves.is_empty() {
            lines.push(format!("{number}; {}", time(attempt.milliseconds, true)));
        }
        for (count, solve) in (1..).zip(&attempt.solves) {
            let time = time(solve.milliseconds, count == attempt.solves.len());
            let waits = solve
                .times
                .iter()
                .zip([0].iter().chain(&solve.times))
                .map(|(at, before)| at - before);
            let waits = if has_times { format!("; {}", joined(waits, ",")) } else { String::new() };
            lines.push(format!("{number}; {time}; {}; {}{waits}", solve.scramble(), solve.moves));
        }
    }
    lines.join("\n")
}

pub(super) fn read(text: &str, size: Option<Size>) -> Result<Replay, ReplayError> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    match lines.next().and_then(|heading| heading.split([',', ':']).next()?.parse().ok()) {
        Some(mode) => read_boards(mode, lines),
        None => read_solve(text, size).map(Replay::from),
    }
}

fn read_boards<'a>(
    mode: Mode,
    lines: impl Iterator<Item = &'a str>,
) -> Result<Replay, ReplayError> {
    let (mut attempts, mut tally, mut last) = (Vec::<Attempt>::new(), Tally::default(), None);
    for line in lines {
        let mut fields = line.split(';').map(str::trim);
        let (number, time) = fields.next().zip(fields.next()).ok_or(ReplayError::NotASolve)?;
        if last.replace(number) != Some(number) {
            attempts.push(Attempt::of(Vec::new()));
        }
        let attempt = attempts.last_mut().ok_or(ReplayError::NotASolve)?;
        let milliseconds = read_seconds(time.trim_start_matches(DNF));
        attempt.is_dnf |= time.starts_with(DNF);
        attempt.milliseconds = attempt.milliseconds.zip(milliseconds).map(|(sum, own)| sum + own);
        let Some(position) = fields.next() else {
            // Lines without a board have a limit too.
            tally.add_board(Size::EIGHT)?;
            continue;
        };
        let puzzle = position.parse::<Puzzle>()?;
        tally.add_board(puzzle.size())?;
        let moves =
            tally.read_moves(fields.next().unwrap_or_default())?.ok_or(ReplayError::NotASolve)?;
        let waits = fields
            .next()
            .into_iter()
            .flat_map(|it| it.split(','))
            .map_while(|it| it.parse::<u32>().ok());
        let times = waits.scan(0, |clock, wait| {
            *clock += u64::from(wait);
            Some(*clock)
        });
        attempt.solves.push(Solve::new(puzzle, moves, times.collect(), milliseconds));
    }
    (!attempts.is_empty())
        .then(|| Replay { mode, attempts, ..Replay::default() })
        .ok_or(ReplayError::NotASolve)
}

/// The moves are the last line, or else what follows the last number of the position, or all.
fn read_solve(text: &str, size: Option<Size>) -> Result<Solve, ReplayError> {
    let text = ["scramble:", "solution:", "moves:"]
        .iter()
        .fold(text.to_lowercase(), |text, label| text.replace(label, "\n"));
    let text = text.trim();
    let (before, moves) =
        text.split_at(text.find(['u', 'd', 'l', 'r']).ok_or(ReplayError::NotASolve)?);
    let stated = before.trim().trim_end_matches(':').parse::<Size>().ok();
    let (scramble, moves) = match moves.split_once('\n') {
        _ if stated.is_none() && !before.is_empty() => (Some(before), moves),
        Some((_, last)) if before.contains(':') => (Some(&text[..text.len() - last.len()]), last),
        _ => (None, moves),
    };
    let moves = Tally::default().read_moves(moves)?.ok_or(ReplayError::NotASolve)?;
    let puzzle = match scramble {
        Some(scramble) => scramble.parse()?,
        None => Solve::start_of(&moves, stated.or(size)).ok_or(ReplayError::NoStart)?,
    };
    Ok(Solve::new(puzzle, moves, Vec::new(), None))
}
