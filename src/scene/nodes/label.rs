//! The label node.
