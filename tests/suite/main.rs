//! Tests of the product as its users meet it.

mod command_line;
mod docs;
mod founding;
mod harness;
mod language;
mod manual;
mod repository;
mod rhai;
mod rhai_manual;
mod rhai_mistakes;
mod run;
mod table;
mod test_blocks;
