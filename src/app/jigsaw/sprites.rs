//! The pieces' bitmaps: one of each that is always there, and sharp ones for the current zoom.

use std::sync::Arc;

use crate::app::context::Context;
use crate::jigsaw::Cut;
use crate::jigsaw::table::Table;
use crate::jobs::Job;
use crate::picture::Picture;
use crate::render::compose::Sprite;
use crate::render::pieces;
use crate::render::table::Framing;

/// Sharp bitmaps are kept up to this many times the window's pixels, and for at least so many pieces.
const WINDOWS_KEPT: f32 = 7.0;
const LEAST_KEPT: usize = 12;
/// Baking waits until the zoom has stood still for this many seconds.
const SETTLE: f64 = 0.15;
/// Turning a bitmap blurs it about as much as scaling it by this share.
const TURNING_COST: f32 = 0.125;

pub(super) struct Sprites {
    picture: Picture,
    cut: Arc<Cut>,
    /// Empty until they are baked.
    base: Vec<Arc<Sprite>>,
    sharp: Vec<Option<Arc<Sprite>>>,
    ghost: Option<Arc<Sprite>>,
    /// The scale last drawn at, and since when.
    scale: f32,
    scale_since: f64,
    cutting: Job<Vec<Arc<Sprite>>>,
    sharpening: Job<Sharpened>,
}

struct Sharpened {
    pieces: Vec<(usize, Arc<Sprite>)>,
    ghost: Option<Sprite>,
}

impl Sprites {
    /// Starts baking every piece, at the scale that shows them all.
    pub(super) fn new(
        picture: Picture,
        table: &Table,
        framing: Framing,
        context: &Context,
    ) -> Self {
        let scale = Framing::fitting(table.area_in_use(), framing.size).scale;
        let bake = {
            let picture = picture.clone();
            let table = table.clone();
            move |(): &mut (), cancel: &_| pieces::bake_all(&picture, &table, scale, cancel)
        };
        Self {
            picture,
            cut: table.cut().clone(),
            base: Vec::new(),
            sharp: vec![None; table.cut().pieces().len()],
            ghost: None,
            scale,
            scale_since: 0.0,
            cutting: context.workers.drawing.run(bake),
            sharpening: Job::default(),
        }
    }

    pub(super) fn is_of(&self, picture: &Picture) -> bool {
        self.picture == *picture
    }

    pub(super) fn is_ready(&self) -> bool {
        self.base.len() == self.sharp.len()
    }

    pub(super) fn ghost(&self) -> Option<&Arc<Sprite>> {
        self.ghost.as_ref()
    }

    pub(super) fn take_what_is_baked(&mut self) {
        if let Some(base) = self.cutting.take() {
            self.base = base;
        }
        if let Some(Sharpened { pieces, ghost }) = self.sharpening.take() {
            pieces.into_iter().for_each(|(piece, sprite)| self.sharp[piece] = Some(sprite));
            self.ghost = self.ghost.take().or(ghost.map(Arc::new));
        }
    }

    /// The bitmap that needs the least scaling and turning.
    pub(super) fn best(&self, piece: usize, turns: u8, scale: f32) -> &Arc<Sprite> {
        let misfit = |sprite: &Sprite| {
            (sprite.scale / scale).max(scale / sprite.scale)
                + if sprite.turns == turns { 0.0 } else { TURNING_COST }
        };
        let base = &self.base[piece];
        self.sharp[piece].as_ref().filter(|sharp| misfit(sharp) < misfit(base)).unwrap_or(base)
    }

    /// Has those pieces in sight baked that are not sharp. Says whether to ask again at the next frame.
    pub(super) fn sharpen(
        &mut self,
        in_sight: &[(usize, u8)],
        framing: Framing,
        context: &Context,
    ) -> bool {
        let scale = framing.scale;
        if self.scale != scale {
            self.scale = scale;
            self.scale_since = context.screen.now;
            self.sharpening.stop();
        }
        let piece = self.cut.bounds(0).size() * scale;
        let affordable = ((WINDOWS_KEPT * framing.size.x * framing.size.y / (piece.x * piece.y))
            as usize)
            .max(LEAST_KEPT);
        let topmost = &in_sight[in_sight.len().saturating_sub(affordable)..];
        let is_blurred = |&&(piece, turns): &&(usize, u8)| {
            let best = self.best(piece, turns, scale);
            best.scale != scale || best.turns != turns
        };
        let wanted: Vec<_> = topmost.iter().filter(is_blurred).copied().collect();
        let needs_ghost = self.ghost.is_none() && context.settings.ghost;
        if self.sharpening.is_pending() || (wanted.is_empty() && !needs_ghost) {
            return false;
        }
        if context.screen.now - self.scale_since < SETTLE {
            return true;
        }
        let is_full = self.sharp.iter().flatten().count() + wanted.len() > affordable;
        self.make_room(topmost, is_full);
        let picture = self.picture.clone();
        let cut = self.cut.clone();
        self.sharpening = context.workers.drawing.run(move |(), cancel| Sharpened {
            pieces: pieces::bake(&picture, &cut, scale, &wanted, cancel),
            ghost: needs_ghost.then(|| pieces::ghost(&picture, &cut)),
        });
        false
    }

    /// Of the sharp bitmaps that are not needed, drops those of other scales, or else all.
    fn make_room(&mut self, needed: &[(usize, u8)], is_full: bool) {
        let mut is_needed = vec![false; self.sharp.len()];
        needed.iter().for_each(|&(piece, _)| is_needed[piece] = true);
        for (sharp, is_needed) in self.sharp.iter_mut().zip(is_needed) {
            sharp.take_if(|sharp| !is_needed && (is_full || sharp.scale != self.scale));
        }
    }
}
