//! A set-up of the lab in a link.

use slidesaw_rules::sliding::Board;
use slidesaw_solver::textbook::{Conventions, flag};

use super::{LinkError, Options, chosen, parsed};
use crate::game::{MESSAGE_LETTERS, NAME_LETTERS};
use crate::store::lab_setup::{LabSetup, SearchChoice};

/// The fragment. It ends in a word, since a full stop at a link's end is taken for a sentence's.
pub(crate) fn to_lab(setup: &LabSetup) -> String {
    let LabSetup { start, destination, first, rival, conventions, .. } = setup;
    let of_rival = |text: fn(&SearchChoice) -> String| rival.iter().map(text).collect();
    let options = [
        ("lab", start.to_string()),
        ("goal", destination.to_string()),
        ("title", setup.title.clone()),
        ("question", setup.question.clone()),
        ("algorithm", flag(first.algorithm)),
        ("heuristic", first.heuristic.to_string()),
        ("rival", of_rival(|it| flag(it.algorithm))),
        ("rival-heuristic", of_rival(|it| it.heuristic.to_string())),
        ("ties", flag(conventions.ties)),
        ("order", conventions.order.to_string()),
        ("moves-of", flag(conventions.mover)),
        ("quiz", if setup.asks { "true".into() } else { String::new() }),
        ("diagram", flag(setup.diagram)),
    ];
    let mut fragment = form_urlencoded::Serializer::new(String::new());
    fragment.extend_pairs(options.into_iter().filter(|(_, value)| !value.is_empty()));
    // Chats take a star for emphasis.
    format!("#{}", fragment.finish().replace("%2F", "/").replace('*', "%2A"))
}

/// `None` if the link is not the lab's.
pub(super) fn read(options: &Options) -> Result<Option<LabSetup>, LinkError> {
    let offered = |text: &str| parsed(text).filter(|board: &Board| LabSetup::takes(board.size()));
    let Some(start) = options.get("lab", offered)? else { return Ok(None) };
    let size = start.size();
    let goal = options.get("goal", |text| Board::parse(text, Some(size)).ok())?;
    let usual = LabSetup::between(start, goal.unwrap_or(Board::solved(size)));
    let search = |algorithm, heuristic| {
        let heuristic = options.get(heuristic, parsed)?.unwrap_or_default();
        Ok(SearchChoice { algorithm, heuristic })
    };
    let text = |name, most: usize| {
        let text = options.get(name, |it| (it.chars().count() <= most).then(|| it.to_owned()))?;
        Ok(text.unwrap_or_default())
    };
    let algorithm = options.get("algorithm", chosen)?.unwrap_or(usual.first.algorithm);
    Ok(Some(LabSetup {
        first: search(algorithm, "heuristic")?,
        rival: options.get("rival", chosen)?.map(|it| search(it, "rival-heuristic")).transpose()?,
        diagram: options.get("diagram", chosen)?.unwrap_or(usual.diagram),
        conventions: Conventions {
            ties: options.get("ties", chosen)?.unwrap_or_default(),
            order: options.get("order", parsed)?.unwrap_or_default(),
            mover: options.get("moves-of", chosen)?.unwrap_or_default(),
        },
        asks: options.get("quiz", parsed)?.unwrap_or_default(),
        title: text("title", NAME_LETTERS)?,
        question: text("question", MESSAGE_LETTERS)?,
        ..usual
    }))
}
