//! What a spreadsheet must be kept from doing with a user's text.

/// A field that a spreadsheet shows, and does not take for a formula.
pub(crate) fn as_text(field: &str) -> String {
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{field}") } else { field.into() }
}
