//! Regression scripts.
