//! The pieces' bitmaps: one of each that is always there, and sharp ones for the current zoom.

use std::sync::Arc;

use super::play::Play;
use crate::app::worker::Job;
use crate::picture::compose::Sprite;
use crate::picture::pieces;

/// Sharp bitmaps are kept up to this many times the window's pixels.
const WINDOWS_KEPT: f32 = 7.0;
/// Baking waits until the zoom has stood still for this many seconds.
const SETTLE: f64 = 0.15;

pub(super) struct Sprites {
    base: Vec<Arc<Sprite>>,
    sharp: Vec<Option<Arc<Sprite>>>,
    pub ghost: Option<Arc<Sprite>>,
    /// The scale last drawn at, and since when.
    zoom: (f32, f64),
    baking: Job,
}

impl Sprites {
    pub(super) fn new(base: Vec<Arc<Sprite>>) -> Self {
        Self {
            sharp: vec![None; base.len()],
            base,
            ghost: None,
            zoom: (0.0, 0.0),
            baking: Job::default(),
        }
    }

    /// The bitmap that needs the least scaling and turning.
    pub(super) fn best(&self, piece: usize, turns: u8, scale: f32) -> &Arc<Sprite> {
        let misfit = |sprite: &Sprite| {
            (sprite.scale / scale).max(scale / sprite.scale)
                + f32::from(u8::from(sprite.turns != turns)) / 8.0
        };
        let base = &self.base[piece];
        self.sharp[piece].as_ref().filter(|sharp| misfit(sharp) < misfit(base)).unwrap_or(base)
    }
}

impl Play {
    /// Has those of the `visible` pieces, bottom first, baked that are not sharp. Says whether to
    /// ask again at the next frame.
    pub(super) fn sharpen(&mut self, visible: &[(usize, u8)]) -> bool {
        let (scale, now, cut) =
            (self.camera.scale(), self.context.now(), self.table().cut().clone());
        let sprites = &mut self.sprites;
        if sprites.zoom.0 != scale {
            (sprites.zoom, sprites.baking) = ((scale, now), Job::default());
        }
        let (window, piece) = (self.camera.stage().size(), cut.bounds(0).size() * scale);
        let affordable =
            ((WINDOWS_KEPT * window.x * window.y / (piece.x * piece.y)) as usize).max(12);
        let topmost = &visible[visible.len().saturating_sub(affordable)..];
        let is_blurred = |&&(piece, turns): &&(usize, u8)| {
            let best = sprites.best(piece, turns, scale);
            (best.scale, best.turns) != (scale, turns)
        };
        let wanted: Vec<_> = topmost.iter().filter(is_blurred).copied().collect();
        let needs_ghost = sprites.ghost.is_none() && self.context.settings.borrow().ghost;
        if sprites.baking.is_pending() || (wanted.is_empty() && !needs_ghost) {
            return false;
        }
        if now - sprites.zoom.1 < SETTLE {
            return true;
        }
        let mut is_needed = vec![false; sprites.sharp.len()];
        topmost.iter().for_each(|&(piece, _)| is_needed[piece] = true);
        let is_full = sprites.sharp.iter().flatten().count() + wanted.len() > affordable;
        for (sharp, is_needed) in sprites.sharp.iter_mut().zip(is_needed) {
            sharp.take_if(|sharp| !is_needed && (is_full || sharp.scale != scale));
        }
        let picture = self.saved.current.picture.clone();
        let bake = move |cancel: &_| {
            (
                pieces::bake(&picture, &cut, scale, &wanted, cancel, &|| ()),
                needs_ghost.then(|| pieces::ghost(&picture, &cut)),
            )
        };
        sprites.baking = self.context.worker.run(bake, |app, (baked, ghost)| {
            app.jigsaw.at_table(|play| {
                baked
                    .into_iter()
                    .for_each(|(piece, sprite)| play.sprites.sharp[piece] = Some(sprite));
                play.sprites.ghost = play.sprites.ghost.take().or(ghost.map(Arc::new));
            });
        });
        false
    }
}
