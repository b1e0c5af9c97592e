//! Edits to a running scene.
