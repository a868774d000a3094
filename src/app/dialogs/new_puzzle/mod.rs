//! The sheet for a new puzzle: the picture, its part, the kind and the size, with a preview of them all.

mod gallery;
mod own_files;

use std::collections::BTreeSet;
use std::path::PathBuf;

use gallery::{Gallery, Item};
use slidesaw_picture::{Crop, Picture};
use slidesaw_rules::jigsaw::cut::{Recipe, Style};
use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slint::{ComponentHandle, Image, SharedString};

use super::Reaction;
use super::crop::{crop_of, part_of};
use crate::app::bitmap::Bitmap;
use crate::app::command::{Command, Suggestion};
use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::cut_preview::{DrawPreview, Parts};
use crate::app::menus::{PIECE_COUNTS, grid_sizes};
use crate::app::models::{Choices, Row};
use crate::app::names;
use crate::app::ui::{self, Phrase, Popup, Step};
use crate::app::words;
use crate::game::Kind;
use crate::jobs::{Fault, Job, Latest};
use crate::play::{CHILDS_COUNTS, GameSlots, Grid, Setup};

const CHILDS_USUAL: usize = 9;
/// In seconds. Each picture that the cursor rests on is a download.
const SETTLING: f64 = 0.4;

pub(in crate::app) enum Input {
    Viewed(ui::Viewport),
    Step(Step),
    ChoosePicture(Row),
    ChooseKind(Row),
    ChooseSize(Row),
    ChooseStyle(Row),
    Rotation(bool),
    Easy(bool),
    Propose(Crop),
    Resized(ui::Room),
    Start,
}

/// What has been chosen so far.
#[derive(Clone, PartialEq)]
struct Draft {
    picture: Picture,
    kind: Kind,
    /// How many pieces a young child gets, if it is for one.
    childs_pieces: Option<usize>,
    size: Size,
    pieces: usize,
    style: Style,
    /// Fixed, so that the cut that is shown is the cut that is played.
    seed: u64,
}

pub(super) struct NewPuzzle {
    draft: Draft,
    rotation: bool,
    is_easy: bool,
    /// The kind and the picture of the game that was on show.
    before: (Kind, Picture),
    /// The file that the draft's picture was read from.
    file: Option<PathBuf>,
    /// The error is in words.
    reading: Job<Result<Picture, SharedString>>,
    /// Of the picture that is being read, or else of the draft's.
    name: SharedString,
    /// Why the chosen card gave no picture.
    problem: SharedString,
    /// Start may be pressed before the picture has been read.
    is_started: bool,
    gallery: Gallery,
    /// The card that the draft last followed. Another can come under the cursor as the list grows.
    card: Option<Item>,
    /// Until when the draft leaves a cursor alone that keys move through a collection.
    pub settles: Option<f64>,
    room: Option<ui::Room>,
    drawing: Latest<(Draft, ui::Room), Option<Bitmap>>,
    preview: Image,
    /// Each with whether it is for a young child.
    kinds: Choices<(Kind, bool)>,
    childs_counts: Choices<usize>,
    sizes: Choices<Size>,
    piece_counts: Choices<usize>,
    styles: Choices<Style>,
}

impl NewPuzzle {
    /// Begins as the games that are open, with `kind` and its picture chosen.
    pub(super) fn new(
        kind: Kind,
        slots: &GameSlots,
        suggestion: Option<Suggestion>,
        context: &Context,
    ) -> Self {
        let picture = slots.of(kind).usable_picture();
        let jigsaw = slots.jigsaw.open.game.state();
        let size = slots.sliding.open.game.state().puzzle().size();
        let childs_pieces =
            (kind == Kind::Jigsaw && jigsaw.is_for_child).then(|| jigsaw.asked_for());
        let pieces = jigsaw.asked_for();
        let mut sheet = Self {
            name: context.words.name_of(&picture),
            childs_counts: Choices::new(CHILDS_COUNTS, |count| context.words.count(count as u64)),
            rotation: jigsaw.table().has_rotation(),
            is_easy: slots.sliding.open.game.state().puzzle().origin == Origin::Easy,
            before: (kind, picture.clone()),
            file: None,
            reading: Job::default(),
            problem: SharedString::new(),
            is_started: false,
            gallery: Gallery::new(&picture, context),
            card: None,
            settles: None,
            room: None,
            drawing: Latest::default(),
            preview: Image::default(),
            kinds: Choices::titled(
                [
                    ((Kind::Sliding, false), Phrase::SlidingPuzzle),
                    ((Kind::Jigsaw, false), Phrase::Jigsaw),
                    ((Kind::Jigsaw, true), Phrase::ForChild),
                ],
                |title| context.words.say(title),
            ),
            sizes: Choices::new(
                grid_sizes().chain([size]).collect::<BTreeSet<_>>(),
                words::dimensions,
            ),
            piece_counts: Choices::new(
                PIECE_COUNTS.into_iter().chain([pieces]).collect::<BTreeSet<_>>(),
                |count| context.words.count(count as u64),
            ),
            styles: Choices::titled(
                [
                    (Style::DieCut, Phrase::DieCut),
                    (Style::Honeycomb, Phrase::Honeycomb),
                    (Style::Wooden, Phrase::Wooden),
                    (Style::Grid, Phrase::GridCut),
                ],
                |title| context.words.say(title),
            ),
            draft: Draft {
                picture,
                kind,
                size,
                pieces,
                childs_pieces,
                style: context.settings.cut,
                seed: rand::random(),
            },
        };
        sheet.card = sheet.gallery.chosen().cloned();
        match suggestion {
            Some(Suggestion::Picture(picture)) => sheet.take_picture(picture, context),
            Some(Suggestion::Collection(collection)) => {
                sheet.gallery.open(collection, &context.words)
            }
            None => {}
        }
        sheet
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::NewPuzzle>(), send, {
            on_viewed(viewport) => Input::Viewed(viewport);
            on_step(step) => Input::Step(step);
            on_choose_picture(row) => Input::ChoosePicture(Row(row));
            on_choose_kind(row) => Input::ChooseKind(Row(row));
            on_choose_size(row) => Input::ChooseSize(Row(row));
            on_choose_style(row) => Input::ChooseStyle(Row(row));
            on_set_rotation(is_on) => Input::Rotation(is_on);
            on_set_easy(is_on) => Input::Easy(is_on);
            on_propose(part) => Input::Propose(crop_of(part));
            on_resized(room) => Input::Resized(room);
            on_start() => Input::Start;
        });
    }

    /// Takes a picture that was opened, dropped or pasted.
    pub(super) fn take_picture(&mut self, picture: Picture, context: &Context) {
        self.gallery.show_first(&picture, &context.words);
        self.choose(Item::Picture(picture), context);
    }

    pub(super) fn handle(&mut self, input: Input, context: &Context) {
        let draft = &mut self.draft;
        self.card.take_if(|_| matches!(input, Input::ChoosePicture(_)) && !self.problem.is_empty());
        match input {
            Input::Viewed(viewport) => self.gallery.grid.viewport = viewport,
            Input::Step(step) => {
                self.gallery.grid.step(step);
                self.settles = matches!(self.gallery.chosen(), Some(Item::Featured(..)))
                    .then_some(context.screen.now + SETTLING);
            }
            Input::ChoosePicture(row) => {
                let cursor = &mut self.gallery.grid.cursor;
                let was_chosen = row.index() == Some(*cursor);
                *cursor = row.index().unwrap_or(*cursor);
                self.gallery.activate(was_chosen, &context.words);
            }
            Input::ChooseKind(row) => {
                let (kind, is_for_child) = self.kinds.get(row).unwrap_or((draft.kind, false));
                draft.kind = kind;
                draft.childs_pieces =
                    is_for_child.then(|| draft.childs_pieces.unwrap_or(CHILDS_USUAL));
            }
            Input::ChooseSize(row) => match draft.kind {
                Kind::Jigsaw if draft.childs_pieces.is_some() => {
                    draft.childs_pieces = self.childs_counts.get(row).or(draft.childs_pieces)
                }
                Kind::Sliding => draft.size = self.sizes.get(row).unwrap_or(draft.size),
                Kind::Jigsaw => draft.pieces = self.piece_counts.get(row).unwrap_or(draft.pieces),
            },
            Input::ChooseStyle(row) => draft.style = self.styles.get(row).unwrap_or(draft.style),
            Input::Rotation(is_on) => self.rotation = is_on,
            Input::Easy(is_on) => self.is_easy = is_on,
            Input::Propose(crop) => draft.picture.crop = crop,
            Input::Resized(room) => self.room = Some(room),
            Input::Start => {
                self.settles = None;
                self.follow_cursor(context);
                self.is_started = true;
            }
        }
        self.follow_cursor(context);
    }

    fn follow_cursor(&mut self, context: &Context) {
        self.settles.take_if(|time| context.screen.now >= *time);
        if self.settles.is_some() {
            return;
        }
        if let Some(item) = self.gallery.chosen().filter(|&item| Some(item) != self.card.as_ref()) {
            self.choose(item.clone(), context);
        }
    }

    pub(super) fn update(&mut self, context: &mut Context) -> Reaction {
        match self.reading.take_outcome() {
            Some(Ok(Ok(picture))) => self.draft.picture = picture,
            Some(Ok(Err(error))) => self.problem = error,
            Some(Err(Fault)) => self.problem = context.words.say(Phrase::AboutFault),
            None => {}
        }
        self.is_started &= self.problem(context).is_empty();
        if self.is_started && !self.reading.is_pending() {
            return Reaction::Run(Command::Start(self.finish(context)));
        }
        self.gallery.update(context);
        self.follow_cursor(context);
        let draw = |(draft, room): (Draft, ui::Room)| {
            let whole = Picture { crop: Crop::WHOLE, ..draft.picture.clone() };
            context.workers.drawing.ask(DrawPreview {
                whole: context.workers.store.picture(whole),
                crop: draft.picture.crop,
                parts: draft.parts(),
                width: room.width as u32,
                height: room.height as u32,
            })
        };
        if let Some(drawn) =
            self.room.clone().and_then(|room| self.drawing.follow((self.draft.clone(), room), draw))
        {
            self.preview = drawn.map(Bitmap::into_image).unwrap_or_default();
        }
        Reaction::Stay
    }

    pub(super) fn present(&self, context: &Context, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::NewPuzzle>();
        let Draft { picture, kind, size, pieces, childs_pieces, style, .. } = &self.draft;
        let short_name = names::shortened(&self.name);
        let credit = picture
            .as_photo()
            .and_then(|photo| photo.credit.as_ref())
            .filter(|_| !self.reading.is_pending());
        let facts = credit.iter().flat_map(|credit| [&credit.author, &credit.licence]);
        dialog.set_credit(
            context.words.list(facts.map(|fact| names::shortened(&names::one_line(fact)))),
        );
        dialog.set_for_child(childs_pieces.is_some());
        self.gallery.present(context, &dialog);
        dialog.set_preview(self.preview.clone());
        dialog.set_part(part_of(picture.crop));
        dialog.set_problem(self.problem(context));
        dialog.set_kinds(self.kinds.show((*kind, childs_pieces.is_some())));
        dialog.set_is_jigsaw(*kind == Kind::Jigsaw);
        dialog.set_styles(self.styles.show(*style));
        dialog.set_easy(self.is_easy);
        dialog.set_rotation(self.rotation);
        dialog.set_sizes(match kind {
            Kind::Sliding => self.sizes.show(*size),
            Kind::Jigsaw => childs_pieces
                .map_or_else(|| self.piece_counts.show(*pieces), |it| self.childs_counts.show(it)),
        });
        dialog.set_caption(match kind {
            _ if self.reading.is_pending() => context.words.say(Phrase::Opening),
            Kind::Jigsaw if self.problem.is_empty() => context.words.counted(
                Phrase::JigsawCaption,
                self.draft.recipe().count(),
                &[&short_name],
            ),
            Kind::Sliding | Kind::Jigsaw => short_name,
        });
        Popup::NewPuzzle
    }

    fn problem(&self, context: &Context) -> SharedString {
        self.gallery.problem(&context.words).unwrap_or_else(|| self.problem.clone())
    }

    fn choose(&mut self, item: Item, context: &Context) {
        let Context { workers, commons, .. } = context;
        let words = context.words.clone();
        self.problem = SharedString::new();
        self.is_started = false;
        self.reading.stop();
        self.file = None;
        self.card = self.gallery.chosen().cloned();
        self.name = self.gallery.name(&item, &words);
        match item {
            Item::Picture(picture) | Item::Surprise(picture) => {
                self.name = words.name_of(&picture);
                self.draft.picture = picture;
            }
            Item::File(path) => {
                self.file = Some(path.clone());
                let opening = workers.decoding.open(path, None);
                self.reading =
                    opening.map(move |it| it.map_err(|error| words.explain_picture(&error)));
            }
            Item::Featured(picture, collection) => {
                let fetching = commons.picture(&picture, collection);
                self.reading =
                    fetching.map(move |it| it.map_err(|trouble| trouble.explain(&words)));
            }
            Item::Collection(_) | Item::Back | Item::More => {
                self.name = words.name_of(&self.draft.picture)
            }
        }
    }

    fn finish(&self, context: &mut Context) -> Setup {
        let Draft { picture, kind, size, style, seed, .. } = self.draft.clone();
        if let Some(path) = &self.file {
            context.settings.remember_picture(path);
        }
        // Only a picture that is new to its kind counts as chosen.
        let picture =
            Some(picture).filter(|picture| kind != self.before.0 || *picture != self.before.1);
        match kind {
            Kind::Sliding => {
                let deal = if self.is_easy { Puzzle::easy } else { Puzzle::shuffled };
                Setup::Sliding { picture, puzzle: Some(deal(size, seed)) }
            }
            Kind::Jigsaw => {
                context.settings.cut = style;
                context.settings.rotation = self.rotation;
                Setup::Jigsaw {
                    picture,
                    grid: Some(self.draft.grid()),
                    style: Some(style),
                    rotation: Some(self.rotation),
                    seed,
                }
            }
        }
    }
}

impl Draft {
    fn grid(&self) -> Grid {
        self.childs_pieces
            .map_or(Grid::About { pieces: self.pieces }, |pieces| Grid::ForChild { pieces })
    }

    fn recipe(&self) -> Recipe {
        self.grid().on(&self.picture, self.style, self.seed)
    }

    fn parts(&self) -> Parts {
        match self.kind {
            Kind::Sliding => Parts::Tiles(self.size),
            Kind::Jigsaw => Parts::Pieces(self.recipe()),
        }
    }
}
