//! The layers within this package, as `docs/architecture.md` gives them. Cargo enforces the rest.

use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

/// From the bottom up.
const LAYERS: [&str; 20] = [
    "time",
    "dates",
    "html",
    "spreadsheet",
    "course",
    "jobs",
    "sound",
    "game",
    "platform",
    "requests",
    "commons",
    "cstimer",
    "sent",
    "together",
    "render",
    "store",
    "play",
    "link",
    "app",
    "cli",
];

/// Each file of a layer with its code, less the tests.
fn sources(layer: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer);
    let files = WalkDir::new(&folder).into_iter().flatten().map(|entry| entry.into_path());
    let sources: Vec<_> = (files.chain([folder.with_extension("rs")]))
        .filter(|path| path.is_file())
        .filter(|path| {
            let within = path.strip_prefix(&folder).unwrap_or(Path::new(""));
            !within.with_extension("").iter().any(|name| name == "tests")
        })
        .map(|path| {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("\nmod tests {").next().unwrap_or_default().to_owned();
            (path.display().to_string(), code)
        })
        .collect();
    assert!(!sources.is_empty(), "there is no layer {layer}");
    sources
}

fn assert_never_names(layer: &str, pattern: &str) {
    let pattern = Regex::new(pattern).unwrap();
    for (path, code) in sources(layer) {
        assert_eq!(pattern.find(&code).map(|found| found.as_str()), None, "in {path}");
    }
}

#[test]
fn a_layer_uses_only_those_below_it() {
    for (index, layer) in LAYERS[..LAYERS.len() - 1].iter().enumerate() {
        assert_never_names(layer, &format!(r"crate::({}|\{{)", LAYERS[index + 1..].join("|")));
    }
}

#[test]
fn only_the_platform_reaches_the_machine() {
    let machine = r"std::(fs|env|net)\b|thread::(spawn|sleep)|process::Command|Instant|SystemTime|\b(arboard|rfd|cpal|directories|tempfile)::";
    for layer in LAYERS.into_iter().filter(|&layer| layer != "platform") {
        assert_never_names(layer, machine);
    }
}

#[test]
fn only_the_app_knows_what_is_in_the_window() {
    for layer in LAYERS.into_iter().filter(|&layer| layer != "app") {
        assert_never_names(layer, "slidesaw_ui");
    }
}
