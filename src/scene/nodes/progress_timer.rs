//! The progress_timer node.
