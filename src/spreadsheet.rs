//! Tables as spreadsheets save them, and what a spreadsheet must be kept from doing with a user's text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Of a file. That is room for 400,000 positions of the Fifteen puzzle.
pub(crate) const MOST_BYTES: u64 = 16_000_000;

/// The text of any file that a user brings. A spreadsheet may have saved it in the system's own encoding.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(1 << 20)], false);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// Each row that has a letter or a digit, with its number. The separator is the one that most rows have.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let parted_by = |separator| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
        reader.from_reader(text.as_bytes()).into_records().flatten()
    };
    let uses = |&separator: &u8| parted_by(separator).take(20).filter(|row| row.len() > 1).count();
    // Of equals the last wins, since commas also stand within fields.
    let all = (1..).zip(parted_by(b",;\t".iter().copied().max_by_key(uses).unwrap_or(b',')));
    all.filter(|(_, row)| {
        row.as_slice().contains(char::is_alphanumeric) && !row[0].starts_with("sep=")
    })
}

/// Rows as CSV.
pub(crate) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut rows = [header.map(String::from)].into_iter().chain(rows);
    rows.try_for_each(|row| writer.write_record(row)).expect("memory takes all of it");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A field that a spreadsheet shows, and does not take for a formula.
pub(crate) fn as_text(field: &str) -> String {
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{field}") } else { field.into() }
}
