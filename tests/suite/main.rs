//! Tests of the product as its users meet it.

mod command_line;
mod harness;
mod run;
mod test_blocks;
