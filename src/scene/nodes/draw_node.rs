//! The draw_node node.
