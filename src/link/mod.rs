//! Links to a puzzle, a table or the lab. The fragment has the command line's options, form-encoded.

mod lab;

use std::fmt::Display;
use std::str::FromStr;

use clap::ValueEnum;
use slidesaw_picture::{Crop, Picture, Scene, Source};
use slidesaw_rules::sliding::PositionError;
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::replay::Replay;
use slidesaw_solver::textbook::flag;

use crate::dates;
use crate::game::jigsaw::Jigsaw;
use crate::play::{Grid, Launch, Setup};
use crate::sent::{self, Sent, SentError, Unwrapped};
use crate::store::lab_setup::LabSetup;
use crate::together::Invitation;
pub(crate) use lab::to_lab;

/// Browsers take an address of about this many bytes.
pub(crate) const MOST_BYTES: usize = 2 << 20;
/// Each with a value to show the player. Those of the lab come last.
const OPTIONS: [(&str, &str); 24] = [
    ("size", "4x4"),
    ("seed", "77"),
    ("board", "1+2+3/4+5+6/0+7+8"),
    ("jigsaw", "100"),
    ("cut", "wooden"),
    ("rotation", "true"),
    ("picture", "harbour"),
    ("part", "0,0,0.5,0.5"),
    ("puzzle", "…"),
    ("table", "…"),
    ("key", "…"),
    ("lab", "1+2+3/4+5+6/0+7+8"),
    ("goal", "1+2+3/8+0+4/7+6+5"),
    ("algorithm", "astar"),
    ("heuristic", "2*manhattan"),
    ("rival", "bfs"),
    ("rival-heuristic", "manhattan"),
    ("ties", "oldest"),
    ("order", "UDLR"),
    ("moves-of", "gap"),
    ("diagram", "map"),
    ("quiz", "true"),
    ("title", "Week+3"),
    ("question", "Which+is+next?"),
];
/// The first of each means nothing without the second.
const NEEDS: [(&str, &str); 4] =
    [("cut", "jigsaw"), ("rotation", "jigsaw"), ("part", "picture"), ("rival-heuristic", "rival")];
const SCENES: [(&str, Scene); 3] =
    [("balloons", Scene::Balloons), ("harbour", Scene::Harbour), ("pond", Scene::Pond)];

/// Before the picture's number.
const SURPRISE: &str = "surprise-";

/// What a link opens.
pub(crate) enum Link {
    /// The last is the one to show.
    Games(Vec<Setup>),
    Sent(Box<Unwrapped>),
    Table(Invitation),
    Lab(Box<LabSetup>),
}

#[derive(Debug, PartialEq)]
pub(crate) enum LinkError {
    TooLong,
    Empty,
    Unknown(String),
    Repeated(&'static str),
    Needs(&'static str, &'static str),
    Value { option: &'static str, value: String, example: &'static str },
    Board(PositionError),
    Sent(SentError),
    Invitation,
}

/// Whether a text is meant as a link, ours or slidysim's, and not as a position or a file's name.
pub(crate) fn is_link(text: &str) -> bool {
    let text = text.trim();
    let has_options = text.split_once('#').is_some_and(|(_, fragment)| {
        fragment.split_once('=').is_some_and(|(name, _)| name.chars().all(char::is_alphanumeric))
    });
    !text.contains('\n') && (has_options || Replay::is_link(text))
}

impl Link {
    pub(crate) fn parse(text: &str) -> Result<Self, LinkError> {
        let options = Options::parse(text)?;
        if let Some(value) = options.text("puzzle") {
            return sent::from_link(value).map(|it| Self::Sent(it.into())).map_err(LinkError::Sent);
        }
        if let [table, key] = ["table", "key"].map(|name| options.text(name))
            && table.or(key).is_some()
        {
            let address = text.trim().trim_start_matches(['<', '(', '"']);
            let invitation =
                table.zip(key).and_then(|(table, key)| Invitation::new(address, table, key));
            return invitation.map(Self::Table).ok_or(LinkError::Invitation);
        }
        if let Some(setup) = lab::read(&options)? {
            return Ok(Self::Lab(setup.into()));
        }
        let size = options.get("size", parsed)?;
        let board = options.text("board").map(|text| Puzzle::parse(text, size)).transpose();
        let board = board.map_err(LinkError::Board)?;
        let crop = options.get("part", crop)?.unwrap_or(Crop::WHOLE);
        let picture = options
            .get("picture", scene)?
            .map(|scene| Picture { crop, ..Picture::built_in(scene) });
        let launch = Launch {
            board,
            size,
            seed: options.get("seed", parsed)?,
            cut: options.get("cut", chosen)?.unwrap_or_default(),
            ..Launch::default()
        };
        let (grid, rotation) =
            (options.get("jigsaw", Grid::parse)?, options.get("rotation", parsed)?);
        Ok(Self::Games(launch.setups_with(picture, grid, rotation)))
    }
}

/// The fragment for the start of a sliding puzzle.
pub(crate) fn to_board(start: &Puzzle, picture: Option<&Picture>) -> String {
    fragment([("board", start.to_string())].into_iter().chain(picture.into_iter().flat_map(naming)))
}

pub(crate) fn to_jigsaw(jigsaw: &Jigsaw, picture: &Picture) -> String {
    let recipe = jigsaw.table().cut().recipe();
    let pieces = jigsaw.asked_for();
    let count = if (Grid::About { pieces }).on(picture, recipe.style, recipe.seed) == recipe {
        pieces.to_string()
    } else {
        format!("{}x{}", recipe.columns, recipe.rows)
    };
    let style = flag(recipe.style);
    let rotation = jigsaw.table().has_rotation().to_string();
    let options = [
        ("jigsaw", count),
        ("cut", style),
        ("seed", recipe.seed.to_string()),
        ("rotation", rotation),
    ];
    fragment(options.into_iter().chain(naming(picture)))
}

pub(crate) fn to_sent(sent: &Sent) -> String {
    format!("#puzzle={}", sent::to_link(sent))
}

/// A photo has no place in a link.
fn naming(picture: &Picture) -> Vec<(&'static str, String)> {
    let Source::BuiltIn(scene) = picture.source else { return Vec::new() };
    let name = match scene {
        Scene::Daily(date) => dates::text(date),
        Scene::Surprise(number) => format!("{SURPRISE}{number}"),
        _ => SCENES.iter().filter(|&&(_, known)| known == scene).map(|&(name, _)| name).collect(),
    };
    let Crop { x, y, width, height } = picture.crop;
    let part = (picture.crop != Crop::WHOLE).then(|| ("part", joined([x, y, width, height])));
    [("picture", name)].into_iter().chain(part).collect()
}

/// Of the signs in our values, only the space needs encoding.
fn fragment(options: impl Iterator<Item = (&'static str, String)>) -> String {
    let pairs: Vec<_> = options.map(|(name, value)| format!("{name}={value}")).collect();
    format!("#{}", pairs.join("&").replace(' ', "+"))
}

fn joined(numbers: impl IntoIterator<Item = impl Display>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

/// The value of each of [`OPTIONS`].
struct Options([Option<String>; OPTIONS.len()]);

impl Options {
    fn parse(link: &str) -> Result<Self, LinkError> {
        if link.len() > MOST_BYTES {
            return Err(LinkError::TooLong);
        }
        // A message may have a link in brackets, or end a sentence with it. A formula keeps its own.
        let whole = link.split_once('#').map_or("", |(_, it)| it).trim();
        let bare = whole.trim_end_matches(['.', ')', '>', '"']);
        let open = bare.matches('(').count().saturating_sub(bare.matches(')').count());
        let closing = whole[bare.len()..].bytes().take(open).take_while(|&it| it == b')').count();
        let fragment = &whole[..bare.len() + closing];
        let mut options = Self(Default::default());
        for (name, value) in form_urlencoded::parse(fragment.as_bytes()) {
            let index = index_of(&name).ok_or_else(|| LinkError::Unknown(name.into()))?;
            if options.0[index].replace(value.into()).is_some() {
                return Err(LinkError::Repeated(OPTIONS[index].0));
            }
        }
        let has = |name| options.text(name).is_some();
        let of_lab = OPTIONS.iter().skip_while(|it| it.0 != "lab").map(|it| (it.0, "lab"));
        match NEEDS.into_iter().chain(of_lab).find(|&(option, needed)| has(option) && !has(needed))
        {
            Some((option, needed)) => Err(LinkError::Needs(option, needed)),
            None if options.0.iter().all(Option::is_none) => Err(LinkError::Empty),
            None => Ok(options),
        }
    }

    fn text(&self, name: &str) -> Option<&str> {
        self.0[index_of(name)?].as_deref()
    }

    fn get<T>(&self, name: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, LinkError> {
        let Some((index, value)) = index_of(name).zip(self.text(name)) else { return Ok(None) };
        let (option, example) = OPTIONS[index];
        read(value.trim()).map(Some).ok_or_else(|| LinkError::Value {
            option,
            value: value.into(),
            example,
        })
    }
}

fn index_of(name: &str) -> Option<usize> {
    OPTIONS.iter().position(|&(known, _)| known == name)
}

fn parsed<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn chosen<T: ValueEnum>(text: &str) -> Option<T> {
    T::from_str(text, true).ok()
}

/// A name, a surprise, or the date of a daily picture.
fn scene(text: &str) -> Option<Scene> {
    let named = SCENES.into_iter().find(|&(name, _)| name == text).map(|(_, scene)| scene);
    let surprise = || parsed(text.strip_prefix(SURPRISE)?).map(Scene::Surprise);
    named.or_else(surprise).or_else(|| {
        parsed(&text.replace('-', "")).filter(|&date| dates::text(date) == text).map(Scene::Daily)
    })
}

fn crop(text: &str) -> Option<Crop> {
    let shares = text.split(',').map(|share| parsed(share).filter(|it| (0.0..=1.0).contains(it)));
    <[f32; 4]>::try_from(shares.collect::<Option<Vec<_>>>()?).ok().map(Crop::from)
}
