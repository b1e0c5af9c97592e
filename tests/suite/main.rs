//! Behaviour tests, through the library's public interface and the binary. They are one program, to link once.

mod support;

mod actions;
mod labels;
mod prelude;
mod special_nodes;
