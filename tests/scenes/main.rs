//! Tests of what scenes do and draw. They are one program, to link once.

mod actions;
mod batcher;
mod blame;
mod builder;
mod effects;
mod engines;
mod files;
mod findings;
mod incremental;
mod labels;
mod misuse;
mod nodes;
mod passes;
mod physics;
mod prelude;
mod remedies;
mod skeletons;
mod special_nodes;
mod stacking;
mod studio;
mod widgets;
