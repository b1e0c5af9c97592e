//! The motion_streak node.
