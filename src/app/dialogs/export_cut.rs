//! Export Cut: the jigsaw in play as SVG for a laser cutter.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use serde::{Deserialize, Serialize};
use slidesaw_picture::Picture;
use slidesaw_rules::jigsaw::cut::{Cut, Paths, Sheet};
use slint::{ComponentHandle, SharedString};

use super::Reaction;
use crate::app::command::Command;
use crate::app::command::Export;
use crate::app::connecting::forward;
use crate::app::ui::{self, Phrase, Popup};
use crate::app::words::Words;
use crate::requests::{Document, WithPixels};

/// The width that is suggested gives pieces of about so many millimetres, as bought ones are.
const USUAL_PIECE: f64 = 20.0;
const LEAST_SUGGESTED: f64 = 150.0;
/// The picture beneath has 300 pixels an inch, but no more than this many a side.
const PIXELS_A_MILLIMETRE: f64 = 11.8;
const MOST_PIXELS: f64 = 5000.0;
const QUALITY: u8 = 92;

pub(in crate::app) enum Input {
    Width(SharedString),
    Kerf(SharedString),
    Stroke(SharedString),
    Picture(bool),
    Closed(bool),
    Export,
}

pub(super) struct ExportCut {
    cut: Arc<Cut>,
    picture: Picture,
    /// These three are as they are typed.
    width: SharedString,
    kerf: SharedString,
    stroke: SharedString,
    has_picture: bool,
    paths: Paths,
}

impl ExportCut {
    pub(super) fn new(cut: Arc<Cut>, picture: Picture, words: &Words) -> Self {
        let width = (USUAL_PIECE * cut.frame().width()).clamp(LEAST_SUGGESTED, *Sheet::SIDES.end());
        let width = slint::format!("{}", (width / 10.0).round() * 10.0);
        Self {
            cut,
            picture,
            width,
            kerf: "0".into(),
            stroke: words.decimal(Sheet::HAIRLINE),
            has_picture: false,
            paths: Paths::Seams,
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::ExportCut>(), send, {
            on_edit_width(text) => Input::Width(text);
            on_edit_kerf(text) => Input::Kerf(text);
            on_edit_stroke(text) => Input::Stroke(text);
            on_set_picture(is_on) => Input::Picture(is_on);
            on_set_closed(is_on) => Input::Closed(is_on);
            on_export() => Input::Export;
        });
    }

    pub(super) fn handle(&mut self, input: Input, words: &Words) -> Reaction {
        match input {
            Input::Width(text) => self.width = text,
            Input::Kerf(text) => self.kerf = text,
            Input::Stroke(text) => self.stroke = text,
            Input::Picture(is_on) => self.has_picture = is_on,
            Input::Closed(is_on) => self.paths = if is_on { Paths::Pieces } else { Paths::Seams },
            Input::Export => {
                return self
                    .export(words)
                    .map(Command::Export)
                    .map_or(Reaction::Stay, Reaction::Run);
            }
        }
        Reaction::Stay
    }

    pub(super) fn present(&self, words: &Words, window: &ui::MainWindow) -> Popup {
        let dialog = window.global::<ui::ExportCut>();
        dialog.set_width(self.width.clone());
        dialog.set_kerf(self.kerf.clone());
        dialog.set_stroke(self.stroke.clone());
        dialog.set_has_picture(self.has_picture);
        dialog.set_is_closed(matches!(self.paths, Paths::Pieces));
        let sheet = self.sheet(words);
        dialog.set_is_valid(sheet.is_ok());
        dialog.set_is_apart(sheet.as_ref().is_ok_and(|sheet| sheet.kerf > 0.0));
        dialog.set_caption(match sheet {
            Ok(Sheet { width, height, .. }) => {
                let piece = (width * height / self.cut.count() as f64).sqrt();
                words.fill(
                    Phrase::SheetSize,
                    &[&words.decimal(width), &words.decimal(height), &format!("{piece:.0}")],
                )
            }
            Err(problem) => problem,
        });
        Popup::ExportCut
    }

    /// The sheet, or what is wrong with it.
    fn sheet(&self, words: &Words) -> Result<Sheet<'static>, SharedString> {
        let width = Sheet::parse_length(&self.width, Sheet::SIDES)
            .ok_or_else(|| words.say(Phrase::BadWidth))?;
        let height = ((100.0 * width / f64::from(self.cut.aspect())).round() / 100.0).max(0.01);
        let stroke = Sheet::parse_length(&self.stroke, Sheet::STROKES)
            .ok_or_else(|| words.say(Phrase::BadStroke))?;
        let sheet = Sheet {
            width,
            height,
            paths: self.paths,
            kerf: 0.0,
            stroke,
            picture: None,
            credit: None,
        };
        let widest = sheet.widest_kerf(&self.cut);
        let kerf = if self.kerf.trim().is_empty() {
            Some(0.0)
        } else {
            Sheet::parse_length(&self.kerf, 0.0..=widest)
        };
        Ok(Sheet {
            kerf: kerf.ok_or_else(|| words.fill(Phrase::BadKerf, &[&words.decimal(widest)]))?,
            ..sheet
        })
    }

    fn export(&self, words: &Words) -> Option<Export> {
        let sheet = self.sheet(words).ok()?;
        let cut = self.cut.clone();
        let picture = self.has_picture.then(|| WithPixels(self.picture.trimmed_to(cut.aspect())));
        let name = words.name_of(&self.picture);
        let credit = words.credit(&self.picture).map(|(credit, page)| format!("{credit} {page}"));
        let stem = Path::new(name.as_str()).file_stem().unwrap_or_default().display();
        Some(Export::new(
            format!("{stem}-{}.svg", cut.count()),
            CutFile { cut, sheet, picture, credit },
        ))
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct CutFile {
    cut: Arc<Cut>,
    sheet: Sheet<'static>,
    picture: Option<WithPixels>,
    credit: Option<String>,
}

impl Document for CutFile {
    fn write(self, mut output: &mut dyn Write) -> io::Result<()> {
        let Self { cut, sheet, picture, credit } = self;
        let credit = credit.as_deref().map(html_escape::encode_text);
        let address = picture.map(|picture| data_address(&picture.0, &sheet));
        Sheet { picture: address.as_deref(), credit: credit.as_deref(), ..sheet }
            .write(&cut, &mut output)
    }
}

fn data_address(picture: &Picture, sheet: &Sheet) -> String {
    let side = (PIXELS_A_MILLIMETRE * sheet.width.max(sheet.height)).min(MOST_PIXELS) as u32;
    let jpeg = slidesaw_picture::to_jpeg(&picture.render_within(side, side), QUALITY);
    format!("data:image/jpeg;base64,{}", base64::prelude::BASE64_STANDARD.encode(jpeg))
}
