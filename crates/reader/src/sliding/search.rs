//! Reads the places where a board may be, the clearest first, until one reading is sure.

use std::ops::Range;

use image::RgbImage;
use slidesaw_rules::Cancel;
use slidesaw_rules::sliding::Size;

use super::board::{Attempt, Board};
use super::digits::WINDOWS;
use super::pictured::Pictured;
use super::{Basis, Clues, Found, beside, disguises, finished, numbered, surroundings};
use crate::finding::{self, Candidate, Pyramid};
use crate::rows::MOST_CELLS;
use crate::sums::Sums;
use crate::{Quad, UnscrambleError, grid};

/// So many candidates are read, unless those so far have so many cells.
const TRIED: usize = 7;
const CELLS_TRIED: usize = 110;
/// So many are searched for numbers through every window, and the rest only in their middle.
const SEARCHED: usize = 2;
const LEAST_CLARITY: f32 = 0.3;
/// With this merit, a board is taken to be one of numbers.
const NUMBERED: f32 = 0.5;
/// What a reading gains if the finished picture bears it out.
const LIKENESS_MERIT: f32 = 1.0;

pub(super) struct Search<'a> {
    pyramid: Pyramid<'a>,
    finished: Option<Sums>,
    clues: Clues,
    cancel: &'a Cancel,
    upright: Vec<Candidate>,
    boards: Vec<Board>,
    /// Each with its board's index.
    by_numbers: Vec<(usize, Attempt)>,
    by_picture: Vec<(usize, Attempt, Pictured)>,
    refusal: UnscrambleError,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        picture: &'a RgbImage,
        finished: Option<&RgbImage>,
        clues: Clues,
        cancel: &'a Cancel,
    ) -> Self {
        let finished = finished.map(|picture| Sums::of(&Pyramid::of(picture).overview));
        let (upright, boards, by_numbers, by_picture) = Default::default();
        let refusal = UnscrambleError::NoBoard;
        Self {
            pyramid: Pyramid::of(picture),
            finished,
            clues,
            cancel,
            upright,
            boards,
            by_numbers,
            by_picture,
            refusal,
        }
    }

    pub(super) fn run(mut self) -> Result<Found, UnscrambleError> {
        let outcome =
            self.try_candidates().or_else(|| self.try_sideways()).or_else(|| self.best_guess());
        match outcome {
            _ if self.cancel.is_cancelled() => Err(UnscrambleError::Cancelled),
            Some((index, attempt)) => {
                let others = if attempt.basis == Basis::Numbers && attempt.is_puzzle {
                    &self.upright[..]
                } else {
                    &[]
                };
                let (board, mut attempt) = beside::settle(
                    (self.boards.swap_remove(index), attempt),
                    others,
                    &self.pyramid,
                );
                disguises::doubt(&mut attempt, &board, self.clues);
                if attempt.is_sure && self.clues.size.is_none() && self.clues.quad.is_none() {
                    attempt.is_sure =
                        !surroundings::may_go_on(&board, attempt.basis, &self.pyramid.overview);
                }
                Ok(board.found(attempt))
            }
            None => Err(self.refusal),
        }
    }

    fn try_candidates(&mut self) -> Option<(usize, Attempt)> {
        let Clues { quad, size, .. } = self.clues;
        // A picture of a given size may be just the board.
        if let Some(size) = size {
            let sure = self.try_one(Candidate::by_hand(quad.unwrap_or(Quad::WHOLE), size), 1.0);
            if sure.is_some() || quad.is_some() {
                return sure;
            }
        }
        let is_wanted = |it: &Candidate| {
            size.is_none_or(|size| size == it.size) && it.size.cells() <= MOST_CELLS
        };
        let mut all = finding::upright(&self.pyramid.overview, quad);
        self.upright.clone_from(&all);
        all.retain(|it| is_wanted(it) && !(size.is_some() && it.quad.is_near(Quad::WHOLE, 0.005)));
        if let Some(quad) = quad.filter(|_| all.is_empty()) {
            let (image, margins) = quad.straighten(&self.pyramid.overview, [0.05; 2]);
            let size = grid::guess_size(&image, margins).filter(|size| size.cells() <= MOST_CELLS);
            return self.try_one(Candidate::by_hand(quad, size.unwrap_or(Size::FIFTEEN)), 1.0);
        }
        // Most pictures are screenshots, and then the search for slanted boards is spared.
        let first = all.first().is_some_and(|it| it.is_distinct).then(|| all.remove(0));
        if let Some(sure) = first.and_then(|first| self.try_one(first, 1.0)) {
            return Some(sure);
        }
        if quad.is_none() {
            all.extend(finding::slanted(&self.pyramid.overview).into_iter().filter(is_wanted));
        }
        all.sort_by(|a, b| b.score.total_cmp(&a.score));
        let clearest = all.iter().chain(&first).map(|it| it.score).fold(0.0, f32::max);
        if let Some(first) = first.filter(|first| first.score < clearest && size.is_none()) {
            self.demote_first(first.score / clearest);
        }
        let (lined, bare): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.has_lines);
        let lined = lined.into_iter().filter(|it| it.score >= LEAST_CLARITY * clearest);
        let mut cells = 0;
        let lined = lined.take(TRIED).take_while(|it| {
            let sum = cells + it.size.cells();
            std::mem::replace(&mut cells, sum) < CELLS_TRIED
        });
        let mut rest = lined.chain(bare.into_iter().take(SEARCHED));
        rest.find_map(|it| {
            self.try_one(it, (it.score / clearest).max(if it.has_lines { 0.0 } else { 0.5 }))
        })
    }

    /// It was read before its clearer rivals were known.
    fn demote_first(&mut self, clarity: f32) {
        self.boards.iter_mut().for_each(|board| board.clarity = clarity);
        self.by_picture.iter_mut().for_each(|it| it.1.merit += Board::merit_of(clarity));
        self.by_numbers.iter_mut().for_each(|it| it.1.merit *= Board::weight_of(clarity));
    }

    /// Returns a reading that ends the search.
    fn try_one(&mut self, candidate: Candidate, clarity: f32) -> Option<(usize, Attempt)> {
        // A part of a puzzle could seem sure, where the whole has a doubt.
        let is_settled = self.by_picture.iter().any(|(_, it, _)| it.is_puzzle && it.merit > -1.0);
        let is_numbered_part = self.by_numbers.iter().any(|(index, attempt)| {
            let whole = &self.boards[*index];
            attempt.is_puzzle
                && clarity < whole.clarity
                && candidate.size.cells() < whole.size().cells()
                && whole.quad.has_middle_of(candidate.quad)
        });
        (!self.cancel.is_cancelled() && !is_settled && !is_numbered_part).then_some(())?;
        let board = Board::new(candidate, clarity, &self.pyramid);
        let board = board
            .inspect_err(|&error| self.refusal = self.clues.size.map_or(self.refusal, |_| error));
        let index = self.boards.len();
        self.boards.push(board.ok()?);
        let board = &self.boards[index];
        let windows =
            &WINDOWS[..if index < SEARCHED || clarity == 1.0 { WINDOWS.len() } else { 2 }];
        let numbered = numbered::read(&board.sums, &board.scrambled.grid, windows, self.clues.gap);
        if let Some(attempt) = numbered.as_ref().map(|it| board.by_numbers(it)) {
            // The solved board that some games show beside the real one is the last resort.
            if attempt.is_sure && !attempt.reading.is_solved() {
                return Some((index, attempt));
            }
            self.by_numbers.push((index, attempt));
        }
        if let Some(part) = numbered.as_ref().and_then(|it| self.numbered_part(board, &it.spans)) {
            let (quad, size) = part;
            return self.try_one(Candidate { quad, size, is_by_hand: false, ..candidate }, clarity);
        }
        let best = self.by_picture.iter().map(|it| it.1.merit).fold(f32::MIN, f32::max);
        let allowance = if self.finished.is_some() { LIKENESS_MERIT } else { 0.0 };
        (candidate.has_lines && Board::merit_of(clarity) + allowance - 0.3 > best).then_some(())?;
        let pictured = Pictured::new(&board.scrambled, &board.sums, self.cancel)?;
        // Where some numbers are lost in the picture, that tells the rest.
        let hints = numbered.map(|numbered| numbered.hints);
        let assembly =
            pictured.assemble(&board.scrambled, self.clues.gap, hints.as_ref(), self.cancel);
        let basis = if hints.is_some() { Basis::Numbers } else { Basis::Seams };
        let mut attempt = board.by_picture(assembly, basis, self.clues);
        let compare = |finished| self.compare(board, &pictured, &attempt, finished, false);
        let mut spare = [0; 2];
        if let Some(by_likeness) = self.finished.as_ref().and_then(compare) {
            (attempt, spare) = by_likeness;
        }
        // Finished rows have hardly any lines, so the rest may have been taken for the board. And a
        // bar beside the board may have been taken for a line of plain tiles.
        let is_lost = !attempt.is_sure && attempt.reading.cells.iter().any(|it| it.is_doubtful);
        let by_shape = self.finished.as_ref().filter(|_| is_lost && index < SEARCHED);
        let more = by_shape.and_then(|it| lines_to_shape(board, it)).unwrap_or(spare);
        let earlier = self.by_picture.len();
        // Two sizes must not lead to each other for ever.
        let has_time = self.boards.len() < 2 * TRIED;
        for (quad, size) in self.with_more_lines(board, more).into_iter().filter(|_| has_time) {
            let sure =
                self.try_one(Candidate { quad, size, is_by_hand: false, ..candidate }, clarity);
            if sure.is_some() {
                return sure;
            }
        }
        let tried = self.by_picture.split_off(earlier);
        self.by_picture.extend(tried.into_iter().filter(|it| it.1.basis == Basis::Likeness));
        // Games crop a picture one way only, so this is rather the corner of a larger board.
        let is_corner = matches!(spare, [1, 1] | [2, 2]) && self.clues.size.is_none();
        let has_rival = self.by_picture.len() > earlier || !has_time && more != [0; 2];
        attempt.is_sure &= !is_corner && !has_rival;
        if attempt.is_sure {
            return Some((index, attempt));
        }
        self.by_picture.push((index, attempt, pictured));
        None
    }

    /// A grid may have taken in a bar of buttons.
    fn numbered_part(&self, board: &Board, spans: &[Range<usize>; 2]) -> Option<(Quad, Size)> {
        let counts = [board.size().width(), board.size().height()];
        let more = [0, 1].map(|axis| {
            [-(spans[axis].start as isize), spans[axis].end as isize - counts[axis] as isize]
        });
        self.resized(board, more).filter(|(_, size)| size.cells() >= 8)
    }

    /// The finished picture tells how many lines the grid lacks on each axis, but not at which end.
    fn with_more_lines(&self, board: &Board, more: [isize; 2]) -> Vec<(Quad, Size)> {
        if self.clues.quad.is_some() {
            return Vec::new();
        }
        let [across, down] =
            more.map(|it| if it == 0 { vec![[0; 2]] } else { vec![[0, it], [it, 0]] });
        let all = across.iter().flat_map(|&across| down.iter().map(move |&down| [across, down]));
        all.filter_map(|more| self.resized(board, more)).collect()
    }

    /// With so many more, or fewer, cells before and after it on each axis.
    fn resized(&self, board: &Board, more: [[isize; 2]; 2]) -> Option<(Quad, Size)> {
        let counts = [board.size().width(), board.size().height()];
        let [width, height] =
            [0, 1].map(|axis| counts[axis].saturating_add_signed(more[axis][0] + more[axis][1]));
        let size = Size::new(width, height).ok()?;
        let area = [0, 1].map(|axis| {
            let [before, after] = more[axis].map(|cells| cells as f32 / counts[axis] as f32);
            [-before, 1.0 + after]
        });
        let is_new = self.clues.size.is_none() && size != board.size();
        (is_new && size.cells() <= MOST_CELLS).then(|| (board.quad.part(area), size))
    }

    /// With the finished picture, if `picture` has it, and the cells that this has to spare. It may be
    /// the picture with the board itself.
    fn compare(
        &self,
        board: &Board,
        pictured: &Pictured,
        by_seams: &Attempt,
        picture: &Sums,
        is_own: bool,
    ) -> Option<(Attempt, [isize; 2])> {
        let avoid =
            is_own.then(|| board.quad.part([[0.04, 0.96]; 2]).bounds(&self.pyramid.overview));
        let gap = by_seams.reading.position().gap();
        let likeness = finished::compare(&board.sums, &board.scrambled.grid, gap, picture, avoid)?;
        let assembly = pictured.assemble(
            &board.scrambled,
            self.clues.gap,
            Some(&likeness.hints()),
            self.cancel,
        );
        let mut attempt = board.by_picture(assembly, Basis::Likeness, self.clues);
        likeness.doubt(&mut attempt);
        let is_borne_out = likeness.bears_out(&attempt.reading, is_own);
        // A thumbnail may show the board as it lies.
        (is_borne_out && !(is_own && attempt.reading.is_solved())).then_some((
            Attempt { merit: attempt.merit + LIKENESS_MERIT, ..attempt },
            likeness.spare,
        ))
    }

    fn try_sideways(&mut self) -> Option<(usize, Attempt)> {
        let clearest = self.boards.iter().rev().max_by(|a, b| a.clarity.total_cmp(&b.clarity));
        let clearest = clearest.filter(|it| self.clues.size.is_none() && it.size().cells() >= 9)?;
        let read = |quarters: usize| {
            let board = clearest.turned(quarters, &self.pyramid)?;
            let attempt = board.read_numbers(&WINDOWS[..2])?;
            attempt.is_sure.then_some((board, attempt))
        };
        let (board, attempt) = [1, 3, 2].into_iter().find_map(read)?;
        self.boards.push(board);
        Some((self.boards.len() - 1, attempt))
    }

    fn best_guess(&self) -> Option<(usize, Attempt)> {
        let by_numbers =
            self.by_numbers.iter().max_by(|a, b| a.1.merit.total_cmp(&b.1.merit)).cloned();
        if by_numbers.as_ref().is_some_and(|it| it.1.merit > NUMBERED) {
            return by_numbers;
        }
        let Some(best) = self.by_picture.iter().max_by(|a, b| a.1.merit.total_cmp(&b.1.merit))
        else {
            return by_numbers;
        };
        if best.1.basis == Basis::Likeness {
            return Some((best.0, best.1.clone()));
        }
        // Where the seams say nothing, they cannot tell the right grid either.
        let clearest = self.by_picture.iter().find(|it| self.boards[it.0].clarity == 1.0);
        let mut boards = [best].into_iter().chain(clearest.filter(|it| it.0 != best.0));
        let own = Sums::of(&self.pyramid.overview);
        let by_thumbnail = boards.find_map(|(index, attempt, pictured)| {
            Some((*index, self.compare(&self.boards[*index], pictured, attempt, &own, true)?.0))
        });
        Some(by_thumbnail.unwrap_or((best.0, best.1.clone())))
    }
}

/// The one line fewer that would give a board the finished picture's shape.
fn lines_to_shape(board: &Board, finished: &Sums) -> Option<[isize; 2]> {
    let ([across, down], size) = (board.scrambled.grid.cell_size(), board.size());
    let [width, height] = finished.whole().map(|ends| ends[1]);
    [[0, -1], [-1, 0]].into_iter().find(|&[columns, rows]| {
        let across = across as f32 * (size.width() as isize + columns) as f32;
        let down = down as f32 * (size.height() as isize + rows) as f32;
        (across / down * height / width).ln().abs() < 0.04
    })
}
