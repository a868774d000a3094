//! What `ui/app.slint` declares.

#![allow(missing_docs)]

slint::include_modules!();
