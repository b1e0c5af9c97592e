//! How particles are born, move and die.

use std::ops::{Add, Mul};

use batchlab_assets::particles::{EmitterMode, EmitterSettings, Varied};
use batchlab_base::geometry::{Vec2, vec2};
use fastrand::Rng;
use glam::Vec4;

/// An end size or radius that means "as at the start".
const UNCHANGED: f32 = -1.0;

/// A value and its change in a second.
#[derive(Clone, Copy)]
pub(crate) struct Moving<T = f32> {
    pub now: T,
    rate: T,
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Moving<T> {
    fn between(now: T, end: T, seconds: f32) -> Self {
        Self { now, rate: (end + now * -1.0) * seconds.recip() }
    }

    fn step(&mut self, seconds: f32) {
        self.now = self.now + self.rate * seconds;
    }
}

pub(crate) struct Particle {
    pub life: f32,
    /// From where the emitter was at its birth.
    pub position: Vec2,
    pub birthplace: Vec2,
    pub color: Moving<Vec4>,
    pub size: Moving,
    /// Clockwise, in degrees.
    pub spin: Moving,
    path: Path,
}

enum Path {
    Thrown { velocity: Vec2, radial: f32, tangential: f32 },
    Circling { radians: Moving, radius: Moving },
}

impl Particle {
    pub fn new(settings: &EmitterSettings, birthplace: Vec2, random: &mut Rng) -> Self {
        let mut spread = || random.f32() * 2.0 - 1.0;
        let position = settings.source.base + settings.source.variance * vec2(spread(), spread());
        let [start_color, end_color] = [settings.start_color, settings.end_color].map(|color| {
            let spread = Vec4::new(spread(), spread(), spread(), spread());
            (color.base + color.variance * spread).clamp(Vec4::ZERO, Vec4::ONE)
        });
        let mut pick = |value: Varied| value.base + value.variance * spread();
        let (life, size) = (pick(settings.life).max(0.0), pick(settings.start_size).max(0.0));
        let end_size = if settings.end_size.base == UNCHANGED { size } else { pick(settings.end_size).max(0.0) };
        let mut spin = Moving::between(pick(settings.start_spin), pick(settings.end_spin), life);
        let radians = pick(settings.angle).to_radians();
        let path = match settings.mode {
            EmitterMode::Gravity => {
                let velocity = Vec2::from_angle(radians) * pick(settings.speed);
                if settings.faces_its_way {
                    spin.now = -velocity.to_angle().to_degrees();
                }
                let (radial, tangential) = (pick(settings.radial_acceleration), pick(settings.tangential_acceleration));
                Path::Thrown { velocity, radial, tangential }
            }
            EmitterMode::Radius => {
                let radius = pick(settings.start_radius);
                let end = if settings.end_radius.base == UNCHANGED { radius } else { pick(settings.end_radius) };
                let radians = Moving { now: radians, rate: pick(settings.turn_rate).to_radians() };
                Path::Circling { radians, radius: Moving::between(radius, end, life) }
            }
        };
        let (color, size) = (Moving::between(start_color, end_color, life), Moving::between(size, end_size, life));
        Self { life, position, birthplace, color, size, spin, path }
    }

    /// `y_factor` multiplies movement up and down. The engine applies it to a thrown particle's X too.
    pub fn step(&mut self, seconds: f32, gravity: Vec2, y_factor: f32) {
        match &mut self.path {
            Path::Thrown { velocity, radial, tangential } => {
                let outwards = self.position.normalize_or_zero();
                *velocity += (outwards * *radial + outwards.perp() * *tangential + gravity) * seconds;
                self.position += *velocity * seconds * y_factor;
            }
            Path::Circling { radians, radius } => {
                radians.step(seconds);
                radius.step(seconds);
                self.position = -Vec2::from_angle(radians.now) * radius.now * vec2(1.0, y_factor);
            }
        }
        self.color.step(seconds);
        self.size.step(seconds);
        self.size.now = self.size.now.max(0.0);
        self.spin.step(seconds);
    }
}

/// Ages the particles, and fills each dead one's place with the last, which decides the order in which they draw.
pub(crate) fn age(particles: &mut Vec<Particle>, seconds: f32) {
    particles.iter_mut().for_each(|particle| particle.life -= seconds);
    let mut place = 0;
    while place < particles.len() {
        if particles[place].life <= 0.0 {
            while particles.len() > 1 && particles.last().is_some_and(|last| last.life <= 0.0) {
                particles.pop();
            }
            // If all the particles from here to the end are dead, the engine also removes one living particle.
            particles.swap_remove(place.min(particles.len() - 1));
        }
        place += 1;
    }
}
