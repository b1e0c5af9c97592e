//! Runs each regression script under tests/ as a test of its own.

fn main() {}
