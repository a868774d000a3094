//! The pictures that the sheet offers: those at hand, or those of a collection.

use std::path::PathBuf;
use std::rc::Rc;

use slidesaw_picture::{Crop, Picture, Scene};
use slint::SharedString;

use super::own_files::OwnFiles;
use crate::app::bitmap::Bitmap;
use crate::app::commons::Listing;
use crate::app::context::Context;
use crate::app::grid::{CardGrid, Measures};
use crate::app::models::Rows;
use crate::app::previews::{DrawThumbnail, Thumbnails};
use crate::app::ui::{self, Emblem, Phrase};
use crate::app::words::Words;
use crate::app::{names, surprise};
use crate::commons::{Collection, Featured, Trouble};
use crate::jobs::Job;
use crate::platform::finder;

const MEASURES: Measures =
    Measures { card_width: 92.0, card_height: 69.0, heading_height: 26.0, gap: 8.0 };

#[derive(Clone, PartialEq)]
pub(super) enum Item {
    /// Built in, or a game's own.
    Picture(Picture),
    /// It gives way to another when it is chosen again.
    Surprise(Picture),
    File(PathBuf),
    Featured(Rc<Featured>, Collection),
    /// These lead elsewhere.
    Collection(Collection),
    Back,
    More,
}

pub(super) struct Gallery {
    /// The player's own, which stands first.
    current: Option<Picture>,
    surprise: Picture,
    files: OwnFiles,
    /// While a collection is open.
    listing: Option<Listing>,
    was_resting: bool,
    items: Vec<Item>,
    pub grid: CardGrid,
    /// By item and size.
    thumbnails: Thumbnails<(Item, [u32; 2])>,
    rows: Rows<ui::GalleryPicture>,
}

impl Gallery {
    /// Opens with the cursor on `current`.
    pub(super) fn new(current: &Picture, context: &Context) -> Self {
        let mut gallery = Self {
            current: None,
            surprise: surprise::picture(),
            files: OwnFiles::new(context),
            listing: None,
            was_resting: false,
            items: Vec::new(),
            grid: CardGrid::new(MEASURES),
            thumbnails: Thumbnails::default(),
            rows: Rows::default(),
        };
        gallery.show_first(current, &context.words);
        gallery
    }

    /// Puts the cursor on a picture. One that is not listed as built in goes to the top, in place of the last that did.
    pub(super) fn show_first(&mut self, picture: &Picture, words: &Words) {
        let picture = Picture { crop: Crop::WHOLE, ..picture.clone() };
        if !Scene::ALL.map(Picture::built_in).contains(&picture) {
            self.current = Some(picture.clone());
        }
        self.leave_collection(&Item::Picture(picture), words);
    }

    pub(super) fn open(&mut self, collection: Collection, words: &Words) {
        self.listing = Some(Listing::new(collection));
        self.arrange(words);
        self.grid.cursor = 0;
    }

    pub(super) fn chosen(&self) -> Option<&Item> {
        self.items.get(self.grid.cursor)
    }

    /// Acts on a click on a card, which `was_chosen` before or not.
    pub(super) fn activate(&mut self, was_chosen: bool, words: &Words) {
        match (self.items.get(self.grid.cursor), &mut self.listing) {
            (Some(&Item::Collection(collection)), _) => self.open(collection, words),
            (Some(Item::Back), &mut Some(Listing { collection, .. })) => {
                self.leave_collection(&Item::Collection(collection), words)
            }
            (Some(Item::More), Some(listing)) => {
                listing.trouble = None;
                self.thumbnails.rest();
            }
            (Some(Item::Surprise(_)), _) if was_chosen => {
                self.surprise = surprise::picture();
                self.arrange(words);
            }
            _ => {}
        }
    }

    /// Why the open collection shows no more, unless the player is at one of its pictures.
    pub(super) fn problem(&self, words: &Words) -> Option<SharedString> {
        let listing =
            self.listing.as_ref().filter(|_| !matches!(self.chosen(), Some(Item::Featured(..))))?;
        let is_empty = listing.pictures.is_empty() && !listing.has_more();
        listing
            .trouble
            .map(|trouble| trouble.explain(words))
            .or(is_empty.then(|| words.say(Phrase::CommonsEmpty)))
    }

    pub(super) fn update(&mut self, context: &Context) {
        let size = thumbnail_size(context);
        let wants_more = self.grid.is_near_end();
        if let Some(listing) = &mut self.listing {
            listing.update(wants_more, &context.commons);
        } else if let Some((path, thumbnail)) = self.files.update(wants_more, size, context) {
            self.thumbnails.insert((Item::File(path), size), Bitmap::from(thumbnail).into_image());
        }
        self.arrange(&context.words);
        let is_resting = context.commons.rest().is_some();
        if std::mem::replace(&mut self.was_resting, is_resting) && !is_resting {
            self.thumbnails.rest();
        }
        let in_sight = self.grid.in_sight().map(|index| &self.items[index]);
        let wanted =
            in_sight.filter(|item| item.emblem() == Emblem::None).map(|item| (item.clone(), size));
        self.thumbnails.update(wanted.collect(), |(item, _)| item.draw(size, context));
    }

    pub(super) fn present(&self, context: &Context, dialog: &ui::NewPuzzle) {
        let picture = |index: usize| {
            let item = &self.items[index];
            ui::GalleryPicture {
                row: index as i32,
                name: self.name(item, &context.words),
                thumbnail: self.thumbnails.get(&(item.clone(), thumbnail_size(context))),
                emblem: item.emblem(),
                is_surprise: matches!(item, Item::Surprise(_)),
                chosen: index == self.grid.cursor,
                place: self.grid.place(index),
            }
        };
        dialog.set_pictures(self.rows.show(self.grid.in_sight().map(picture)));
        dialog.set_arrangement(self.grid.present());
        dialog.set_chosen(self.chosen().map(|_| picture(self.grid.cursor)).unwrap_or_default());
    }

    pub(super) fn name(&self, item: &Item, words: &Words) -> SharedString {
        match item {
            Item::Picture(picture) => words.name_of(picture),
            Item::Surprise(_) => words.say(Phrase::SurpriseMe),
            Item::File(path) => names::file_name(finder::named_by(path)),
            Item::Featured(picture, _) => names::one_line(&picture.title()),
            Item::Collection(collection) => words.say(collection.name_and_emblem().0),
            Item::Back => words.say(Phrase::AllPictures),
            Item::More => {
                words.say(match self.listing.as_ref().and_then(|listing| listing.trouble) {
                    None | Some(Trouble::Limited(_)) => Phrase::Loading,
                    Some(_) => Phrase::TryAgain,
                })
            }
        }
    }

    fn leave_collection(&mut self, to: &Item, words: &Words) {
        self.listing = None;
        self.thumbnails.rest();
        self.arrange(words);
        self.grid.cursor = self.items.iter().position(|item| item == to).unwrap_or(0);
    }

    fn arrange(&mut self, words: &Words) {
        let sections = match &self.listing {
            Some(listing) => vec![collection_section(listing, words)],
            None => self
                .sections_at_hand()
                .map(|(heading, items)| (words.say(heading), items))
                .collect(),
        };
        self.grid
            .set_sections(sections.iter().map(|(heading, items)| (heading.clone(), items.len())));
        self.items = sections.into_iter().flat_map(|(_, items)| items).collect();
    }

    fn sections_at_hand(&self) -> impl Iterator<Item = (Phrase, Vec<Item>)> {
        let scenes = Scene::ALL.map(Picture::built_in).map(Item::Picture).into_iter();
        let first = [
            (Phrase::YourPicture, self.current.iter().cloned().map(Item::Picture).collect()),
            (Phrase::BuiltIn, scenes.chain([Item::Surprise(self.surprise.clone())]).collect()),
            (Phrase::Commons, Collection::ALL.map(Item::Collection).into()),
        ];
        let files = self.files.offered.chunk_by(|a, b| a.heading == b.heading);
        first.into_iter().chain(files.map(|files| {
            (files[0].heading, files.iter().map(|file| Item::File(file.path.clone())).collect())
        }))
    }
}

fn collection_section(listing: &Listing, words: &Words) -> (SharedString, Vec<Item>) {
    let heading =
        [listing.collection.name_and_emblem().0, Phrase::Commons].map(|name| words.say(name));
    let pictures = listing.pictures.iter().map(|it| Item::Featured(it.clone(), listing.collection));
    let items =
        [Item::Back].into_iter().chain(pictures).chain(listing.has_more().then_some(Item::More));
    (words.list(heading), items.collect())
}

impl Item {
    fn emblem(&self) -> Emblem {
        match self {
            Self::Picture(_) | Self::Surprise(_) | Self::File(_) | Self::Featured(..) => {
                Emblem::None
            }
            Self::Collection(collection) => collection.name_and_emblem().1,
            Self::Back => Emblem::Back,
            Self::More => Emblem::More,
        }
    }

    fn draw(&self, size @ [width, height]: [u32; 2], context: &Context) -> Job<Option<Bitmap>> {
        let Context { workers, commons, .. } = context;
        let bitmap = |opened: Option<Picture>| Some(opened?.as_photo()?.pixels()?.into());
        match self {
            Self::Picture(picture) | Self::Surprise(picture) => {
                let picture = workers.store.picture(picture.clone());
                workers.browsing.ask(DrawThumbnail { picture, width, height })
            }
            Self::File(file) => {
                workers.previewing.open(file.clone(), Some(size)).map(move |it| bitmap(it.ok()))
            }
            Self::Featured(picture, _) if commons.rest().is_none() => {
                commons.thumbnail(picture, size).map(move |it| bitmap(it.ok()))
            }
            Self::Featured(..) | Self::Collection(_) | Self::Back | Self::More => Job::default(),
        }
    }
}

fn thumbnail_size(context: &Context) -> [u32; 2] {
    [MEASURES.card_width, MEASURES.card_height].map(|side| context.screen.pixels(side))
}
