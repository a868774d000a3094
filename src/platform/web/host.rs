//! What the page's scripts offer. Each is documented where it is written, in `web/`.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::errand::Errand;

#[wasm_bindgen(js_namespace = ["host", "files"])]
extern "C" {
    pub(super) fn exists(path: &str) -> bool;
    pub(super) fn length(path: &str) -> Option<f64>;
    pub(super) fn modified(path: &str) -> Option<f64>;
    pub(super) fn list(folder: &str) -> Option<Vec<String>>;
    pub(super) fn read(path: &str, offset: f64, into: &mut [u8]) -> bool;
    pub(super) fn write(path: &str, parts: Array);
    pub(super) fn append(path: &str, bytes: Uint8Array);
    pub(super) fn rename(from: &str, to: &str) -> bool;
    pub(super) fn remove(path: &str);
    #[wasm_bindgen(js_name = load)]
    pub(super) fn forget(path: &str);
}

#[wasm_bindgen(js_namespace = ["host", "locks"])]
extern "C" {
    pub(super) fn take(path: &str) -> bool;
    pub(super) fn release(path: &str);
}

#[wasm_bindgen(js_namespace = ["host", "database"])]
extern "C" {
    #[wasm_bindgen(js_name = askForTurn)]
    pub(super) fn ask_for_turn();
    pub(super) fn trouble() -> Option<String>;
}

#[wasm_bindgen(js_namespace = ["host", "lanes"])]
extern "C" {
    pub(super) fn ask(lane: u32, errand: Errand);
}

#[wasm_bindgen(js_namespace = ["host", "asker"])]
extern "C" {
    #[wasm_bindgen(js_name = takeRequest)]
    pub(super) fn take_request() -> Array;
    pub(super) fn answer(parts: Array);
    #[wasm_bindgen(js_name = notePanic)]
    pub(super) fn note_panic(message: &str);
    #[wasm_bindgen(js_name = missTables)]
    pub(super) fn miss_tables(path: &str);
    #[wasm_bindgen(js_name = blobOf)]
    pub(super) fn blob_of(bytes: &[u8]) -> JsValue;
    pub(super) fn download(name: &str, parts: Array);
}

#[wasm_bindgen(js_namespace = ["host", "page"])]
extern "C" {
    pub(super) fn languages() -> Vec<String>;
    pub(super) fn address() -> String;
    #[wasm_bindgen(js_name = isFromRelay)]
    pub(super) fn is_from_relay() -> bool;
    #[wasm_bindgen(js_name = inputTime)]
    pub(super) fn input_time() -> Option<f64>;
    #[wasm_bindgen(js_name = hasSound)]
    pub(super) fn has_sound(sound: u8) -> bool;
    #[wasm_bindgen(js_name = keepSound)]
    pub(super) fn keep_sound(sound: u8, samples: &[f32], rate: u32);
    pub(super) fn play(sound: u8);
    pub(super) fn copy(text: &str, done: JsValue);
    pub(super) fn paste(done: JsValue);
    #[wasm_bindgen(js_name = chooseFile)]
    pub(super) fn choose_file(extensions: Vec<String>, done: JsValue);
    pub(super) fn fetch(
        address: &str,
        seconds: u32,
        most_bytes: u32,
        is_wanted: JsValue,
        done: JsValue,
    );
    #[wasm_bindgen(js_name = prefersStillness)]
    pub(super) fn prefers_stillness() -> bool;
    pub(crate) fn announce(part: &str, text: &str);
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub(crate) fn toggle_full_screen();
    #[wasm_bindgen(js_name = offerLicences)]
    pub(crate) fn offer_licences();
    pub(crate) fn crash(message: &str);
}

#[wasm_bindgen(js_namespace = ["host", "controls"])]
extern "C" {
    #[wasm_bindgen(js_name = noteChange)]
    pub(crate) fn note_change();
}

#[wasm_bindgen(js_namespace = performance)]
extern "C" {
    pub(super) fn now() -> f64;
}
