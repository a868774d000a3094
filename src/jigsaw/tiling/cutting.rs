//! From a recipe to its cut.

use super::{Recipe, Style, Tiling, die_cut, grid, honeycomb, wooden};
use crate::jigsaw::{Cut, CutError, PIECE_COUNTS};

impl Recipe {
    pub(crate) fn cut(self) -> Result<Tiling, CutError> {
        if !PIECE_COUNTS.contains(&self.count()) {
            return Err(CutError::Count);
        }
        if !(1e-4..=1e4).contains(&self.aspect) {
            return Err(CutError::Aspect);
        }
        Ok(match self.style {
            Style::Grid => {
                grid::cut(self, &Cut::new(self.columns, self.rows, self.aspect, self.seed)?)
            }
            Style::DieCut => die_cut::cut(self),
            Style::Honeycomb => honeycomb::cut(self),
            Style::Wooden => wooden::cut(self),
        })
    }

    /// Cuts what was stored. `None` also for slivers that the game never cuts, and that would need
    /// a vast table.
    pub(crate) fn follow(self) -> Option<Tiling> {
        let cell = self.cell();
        (0.01..100.0).contains(&(cell.x / cell.y)).then(|| self.cut().ok())?
    }
}
