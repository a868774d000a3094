//! The commands that lay many pieces out at once.

use super::hand::Hand;
use super::reach::Reach;
use crate::app::command::Tool;
use crate::app::ui::Phrase;
use crate::game::jigsaw::Move;
use crate::jigsaw::arranging::in_dealt_order;
use crate::jigsaw::sorting::{self, Tone};

/// The error is what to tell the player when there is nothing to use it on.
pub(super) fn apply(
    tool: Tool,
    tones: &[Tone],
    hand: &mut Hand,
    reach: &mut Reach,
) -> Result<(), Phrase> {
    reach.take_over();
    if !reach.game.takes_moves() {
        return Ok(());
    }
    match tool {
        Tool::SelectAll => hand.select(reach.loose_pieces().collect()),
        Tool::MoreLikeThis => {
            let chosen = hand.chosen().or(hand.meant(reach).pop()).ok_or(Phrase::ChooseAPiece)?;
            let mut alike =
                sorting::alike(chosen, &in_dealt_order(reach.table(), reach.loose_pieces()), tones);
            alike.reverse();
            hand.select(alike);
            reach.game.adjust(|jigsaw| jigsaw.is_sorted = true);
        }
        Tool::BringTogether => {
            let pieces: Vec<_> = hand.selection().iter().rev().copied().collect();
            pieces.first().ok_or(Phrase::SelectPieces)?;
            lay_out(
                Move::BringTogether { pieces: pieces.clone(), at: hand.aim(reach) },
                Some(&pieces),
                hand,
                reach,
            );
        }
        Tool::Gather => {
            let selection = Some(hand.selection().to_vec()).filter(|pieces| !pieces.is_empty());
            let untouched = || {
                reach
                    .loose_pieces()
                    .filter(|&piece| !reach.table().group(piece).is_arranged())
                    .collect()
            };
            let pieces: Vec<_> = selection.clone().unwrap_or_else(untouched);
            pieces.first().ok_or(Phrase::AllArranged)?;
            lay_out(Move::Gather { pieces }, selection.as_deref(), hand, reach);
        }
        Tool::SortByColour | Tool::SortByShape => {
            // One selected piece is a click, not a wish to sort just that.
            let selection = Some(hand.selection().to_vec()).filter(|pieces| pieces.len() > 1);
            let table = reach.table();
            let is_wanted =
                |piece: &usize| selection.as_ref().is_none_or(|pieces| pieces.contains(piece));
            let pieces = in_dealt_order(table, reach.loose_pieces().filter(is_wanted));
            pieces.first().ok_or(Phrase::NothingToSort)?;
            let patches = if tool == Tool::SortByColour {
                sorting::by_colour(&pieces, tones)
            } else {
                sorting::by_shape(&pieces, table)
            };
            let at =
                if selection.is_some() { table.bounds_of(&pieces) } else { table.cut().frame() }
                    .centre();
            lay_out(
                Move::Sort { patches, at },
                selection.is_some().then_some(&pieces),
                hand,
                reach,
            );
        }
    }
    Ok(())
}

/// Makes the move, and has the camera show the `few` pieces that it is about, or else all.
pub(super) fn lay_out(wanted: Move, few: Option<&[usize]>, hand: &mut Hand, reach: &mut Reach) {
    hand.let_go();
    if !reach.game.play(wanted) {
        return;
    }
    hand.select(few.unwrap_or_default().into());
    match few {
        Some([]) => {}
        Some(pieces) if reach.camera.zoom().is_some() => {
            reach.camera.show(reach.table().bounds_of(pieces))
        }
        Some(pieces)
            if reach.camera.framing().in_sight().encloses(reach.table().bounds_of(pieces)) => {}
        Some(_) | None => reach.camera.fit(reach.table().area_in_use()),
    }
}
