//! A document may measure a value from its container, or have it follow the game's resolution.

use batchlab_base::geometry::{Vec2, vec2};
use batchlab_scene::{Singleton, World};

/// Multiplies the values that ask for it.
pub struct Resolution(pub f32);

impl Default for Resolution {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Singleton for Resolution {}

#[derive(Clone, Copy)]
pub struct Measure {
    container: Vec2,
    resolution: f32,
}

impl Measure {
    pub fn new(world: &mut World, container: Vec2) -> Self {
        Self { container, resolution: world.singletons.get::<Resolution>().0 }
    }

    /// From each corner, clockwise from the bottom left; in percent; or by the resolution.
    pub fn position(self, value: Vec2, unit: u32) -> Vec2 {
        let across = self.container - value;
        match unit {
            1 => vec2(value.x, across.y),
            2 => across,
            3 => vec2(across.x, value.y),
            4 => self.percent(value),
            5 => value * self.resolution,
            _ => value,
        }
    }

    /// As it is; in percent; as an inset; with the width or the height in percent; or by the resolution.
    pub fn size(self, value: Vec2, unit: u32) -> Vec2 {
        match unit {
            1 => self.percent(value),
            2 => self.container - value,
            3 => self.percent(value).with_y(value.y),
            4 => self.percent(value).with_x(value.x),
            5 => value * self.resolution,
            _ => value,
        }
    }

    /// Of a scale or a length.
    pub fn factor(self, unit: u32) -> f32 {
        if unit == 1 { self.resolution } else { 1.0 }
    }

    fn percent(self, value: Vec2) -> Vec2 {
        (self.container * value / 100.0).trunc()
    }
}
