//! Fonts and text layout.
