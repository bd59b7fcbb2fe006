//! Tests that need a whole compiled program.

mod library_pages;
