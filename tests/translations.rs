//! The catalogues in `ui/translations`, against the `@tr` calls in `ui/`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex::Regex;

/// Slint's text fields bring these with them.
const OF_SLINT: [&str; 4] = ["Cut", "Copy", "Paste", "Select All"];

/// Context, singular and plural. What a message lacks is empty.
type Message = [String; 3];

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn messages_in(path: &Path) -> BTreeSet<Message> {
    if path.is_dir() {
        return entries(path).iter().flat_map(|entry| messages_in(entry)).collect();
    }
    if path.extension().is_none_or(|extension| extension != "slint") {
        return BTreeSet::new();
    }
    let text = r#""((?:[^"\\]|\\.)*)""#;
    let call =
        Regex::new(&format!(r"@tr\(\s*(?:{text}\s*=>\s*)?{text}(?:\s*\|\s*{text})?")).unwrap();
    let source = std::fs::read_to_string(path).unwrap();
    let message = |found: regex::Captures| {
        [1, 2, 3].map(|part| found.get(part).map_or("", |part| part.as_str()).replace("\\n", "\n"))
    };
    call.captures_iter(&source).map(message).collect()
}

/// Which values a text takes: `{}` counts up, as `{0}`, `{1}` and so on.
fn blanks(text: &str) -> BTreeSet<String> {
    let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    names
        .enumerate()
        .map(|(place, name)| if name.is_empty() { place.to_string() } else { name.into() })
        .collect()
}

#[test]
fn every_catalogue_has_every_message_with_its_blanks_and_no_other() {
    let mut wanted = messages_in(Path::new("ui"));
    wanted.extend(OF_SLINT.map(|text| ["", text, ""].map(String::from)));
    let languages = entries(Path::new("ui/translations"));
    assert!(languages.len() >= 3 && wanted.len() > 500);
    for language in languages {
        let file = language.join("LC_MESSAGES/slidesaw-ui.po");
        let mut found = BTreeSet::new();
        for entry in rspolib::pofile(file.as_path()).unwrap().entries {
            let place = format!("{}: {:?}", file.display(), entry.msgid);
            assert!(!entry.fuzzy() && !entry.obsolete, "{place} is not settled");
            let forms: Vec<_> = entry.msgstr.iter().chain(&entry.msgstr_plural).collect();
            assert!(
                !forms.is_empty() && forms.iter().all(|form| !form.is_empty()),
                "{place} is empty"
            );
            assert!(
                forms.iter().all(|form| blanks(form) == blanks(&entry.msgid)),
                "{place} has other blanks"
            );
            let may_break = |form: &&String| {
                [" :", " ;", " ?", " !", " »", "« "].iter().any(|it| form.contains(it))
            };
            assert!(
                !forms.iter().any(may_break),
                "{place} needs a no-break space at its punctuation"
            );
            found.insert(
                [entry.msgctxt, Some(entry.msgid), entry.msgid_plural]
                    .map(Option::unwrap_or_default),
            );
        }
        let [missing, unused] = [(&wanted, &found), (&found, &wanted)].map(|(a, b)| a - b);
        assert!(
            missing.is_empty() && unused.is_empty(),
            "{}: missing {missing:#?}, unused {unused:#?}",
            file.display()
        );
    }
}
