//! Behaviour tests, through the library's public interface and the binary. They are one program, to link once.

#[allow(dead_code)]
mod support;

mod actions;
mod effects;
mod games;
mod inspector;
mod labels;
mod optimizer;
mod prelude;
mod puzzles;
mod regression;
mod special_nodes;
mod studio;
mod widgets;
