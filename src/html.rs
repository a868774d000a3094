//! Captions and credits that others have written in HTML.

/// Of a credit or a caption. Some authors write a page of terms after their names.
pub(crate) const LONGEST_TEXT: usize = 200;

/// What a reader of some HTML would see, on one line.
pub(crate) fn plain_text(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (tag, after) in parts.filter_map(|part| part.split_once('>')) {
        let is_inline = matches!(
            tag.trim_start_matches('/').split(' ').next(),
            Some("a" | "b" | "bdi" | "i" | "span")
        );
        let is_hidden = tag.starts_with("style") || tag.replace(' ', "").contains("display:none");
        text.extend([if is_inline { "" } else { " " }, if is_hidden { "" } else { after }]);
    }
    let text = html_escape::decode_html_entities(&text);
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_TEXT).collect()
}
