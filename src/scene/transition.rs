//! Scene transitions.
