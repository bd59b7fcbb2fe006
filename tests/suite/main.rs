//! Tests of the product as its users meet it.

mod advantages;
mod command_line;
mod docs;
mod founding;
mod harness;
mod language;
mod manual;
mod odds;
mod repository;
mod rhai;
mod rhai_manual;
mod rhai_mistakes;
mod run;
mod simulate;
mod table;
mod test_blocks;
