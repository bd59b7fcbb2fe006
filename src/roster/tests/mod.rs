//! Army lists in every format, and files that only look like them.

mod builders;
mod pasted;
mod spreadsheets;
