//! Which of Wikimedia Commons' featured pictures are offered.

use serde::{Deserialize, Serialize};

/// A picture is left out if its title or one of its categories has a word that starts like one of
/// these. Leaving out a harmless one costs little.
#[rustfmt::skip]
const UNSUITABLE: &[&str] = &[
    "nud", "naked", "topless", "breast", "erotic", "sex", "genital", "penis", "mating", "copulat", "bather", "bathing",
    "venus", "nymph", "mytholog", "allegor", "dead", "death", "dying", "corpse", "carcass", "carrion", "skull", "skelet",
    "blood", "wound", "injur", "kill", "prey", "predat", "hunt", "eating", "feeding", "fight", "slaughter", "taxiderm",
    "defecat", "battle", "wars", "warfare", "execut", "murder", "massacre", "tortur", "crucif", "martyr", "vanitas",
    "holocaust", "concentration", "disaster", "shipwreck",
];
/// Many paintings show what a child should not come upon, so only these subjects are offered.
const GENTLE_SUBJECTS: &[&str] = &[
    "landscape",
    "seascape",
    "cityscape",
    "marine",
    "flower",
    "garden",
    "tree",
    "mountain",
    "bridge",
    "boat",
    "winter",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Collection {
    Landscapes,
    Animals,
    Flowers,
    Places,
    Space,
    Paintings,
}

impl Collection {
    pub(crate) const ALL: [Self; 6] = [
        Self::Landscapes,
        Self::Animals,
        Self::Flowers,
        Self::Places,
        Self::Space,
        Self::Paintings,
    ];

    /// What follows "Featured pictures of" in the names of its categories. There are several, since
    /// Commons moves pictures into subcategories, and a category that has gone is merely empty.
    pub(crate) fn subjects(self) -> &'static [&'static str] {
        match self {
            Self::Landscapes => {
                &["landscapes", "mountains", "lakes", "waterfalls", "coasts", "forests"]
            }
            Self::Animals => &["mammals", "birds", "Passeriformes", "fish"],
            Self::Flowers => &["flowers", "plants"],
            Self::Places => &["castles", "palaces", "architecture"],
            Self::Space => &["astronomy", "galaxies", "the Milky Way", "aurora"],
            Self::Paintings => &[
                "paintings from the Netherlands",
                "paintings from Norway",
                "paintings from France",
                "paintings by Vincent van Gogh",
            ],
        }
    }

    /// Whether a child may browse a picture with this title and these categories.
    pub(crate) fn admits(self, description: &str) -> bool {
        let description = description.to_lowercase();
        let has_one_of = |starts: &[&str]| {
            let mut words = description.split(|letter: char| !letter.is_alphabetic());
            words.any(|word| starts.iter().any(|start| word.starts_with(start)))
        };
        !has_one_of(UNSUITABLE) && (self != Self::Paintings || has_one_of(GENTLE_SUBJECTS))
    }
}
