//! The engine's 2D physics, on rapier.
