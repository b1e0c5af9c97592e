//! Behaviour tests, through the library's public interface and the binary. They are one program, to link once.

mod support;

mod actions;
mod batcher;
mod capture;
mod checks;
mod effects;
mod files;
mod fuzz;
mod games;
mod incremental;
mod inspector;
mod labels;
mod limits;
mod lua;
mod misuse;
mod nodes;
mod optimizer;
mod outputs;
mod prelude;
mod puzzles;
mod regression;
mod reports;
mod sandbox;
mod special_nodes;
mod studio;
mod widgets;
