//! The window and the inspector.
