//! The emitters that come with the engine, such as cc.ParticleFire. All share one texture.

use batchlab_assets::particles::{EmitterSettings, Varied};
use batchlab_assets::{Image, Texture};
use batchlab_base::error::Result;
use batchlab_base::geometry::{UVec2, Vec2, uvec2, vec2};
use batchlab_scene::{Class, NodeId, World};
use glam::Vec4;

use crate::{Emitter, PARTICLE_SYSTEM_QUAD};

/// Each pair is a base and a variance.
pub struct Kind {
    pub class: Class,
    total: usize,
    additive: bool,
    /// Particles a second, if not as many as keep `total` alive.
    rate: Option<f32>,
    /// If it has one, all the particles come in this time.
    burst: Option<f32>,
    /// A share of the screen's height, and points above that.
    height: [f32; 2],
    /// How far from the emitter particles start: a share of the screen's width, and points more.
    span: f32,
    spread: Vec2,
    life: [f32; 2],
    angle: [f32; 2],
    speed: [f32; 2],
    size: [f32; 2],
    gravity: [f32; 2],
    radial: [f32; 2],
    tangential: [f32; 2],
    start: [[f32; 4]; 2],
    end: [[f32; 4]; 2],
}

const NONE: [f32; 4] = [0.0; 4];
const MOTLEY: [f32; 4] = [0.5, 0.5, 0.5, 0.0];
const GRAY: [f32; 4] = [0.5, 0.5, 0.5, 1.0];

/// What most kinds have in common: an orange glow that spreads from the middle of the screen and fades to black.
const fn glow(name: &'static str, total: usize) -> Kind {
    Kind {
        class: Class::new(name, &PARTICLE_SYSTEM_QUAD),
        total,
        additive: true,
        rate: None,
        burst: None,
        height: [0.5, 0.0],
        span: 0.0,
        spread: Vec2::ZERO,
        life: [4.0, 1.0],
        angle: [90.0, 360.0],
        speed: [20.0, 5.0],
        size: [30.0, 10.0],
        gravity: [0.0; 2],
        radial: [0.0; 2],
        tangential: [0.0; 2],
        start: [[0.76, 0.25, 0.12, 1.0], NONE],
        end: [[0.0, 0.0, 0.0, 1.0], NONE],
    }
}

/// What falls from the whole width of the sky.
const fn weather(name: &'static str, total: usize) -> Kind {
    let (span, angle, radial, tangential) = (0.5, [-90.0, 5.0], [0.0, 1.0], [0.0, 1.0]);
    Kind { additive: false, span, angle, radial, tangential, ..glow(name, total) }
}

#[rustfmt::skip]
pub static KINDS: [Kind; 11] = [
    Kind { life: [1.0, 0.5], ..glow("cc.ParticleSun", 350) },
    Kind {
        height: [0.0, 60.0], spread: vec2(40.0, 20.0), life: [3.0, 0.25], angle: [90.0, 10.0], speed: [60.0, 20.0],
        size: [54.0, 10.0], ..glow("cc.ParticleFire", 250)
    },
    Kind {
        additive: false, life: [3.5, 1.0], angle: [90.0, 20.0], speed: [180.0, 50.0], size: [8.0, 2.0],
        gravity: [0.0, -90.0], start: [GRAY, [0.5, 0.5, 0.5, 0.1]], end: [[0.1, 0.1, 0.1, 0.2]; 2],
        ..glow("cc.ParticleFireworks", 1500)
    },
    Kind {
        speed: [60.0, 10.0], size: [37.0, 10.0], radial: [-80.0, 0.0], tangential: [80.0, 0.0],
        start: [[0.12, 0.25, 0.76, 1.0], NONE], ..glow("cc.ParticleGalaxy", 200)
    },
    Kind {
        speed: [80.0, 10.0], radial: [-60.0, 0.0], tangential: [15.0, 0.0], start: [GRAY, [0.5; 4]],
        ..glow("cc.ParticleFlower", 250)
    },
    Kind {
        life: [2.0, 1.0], speed: [15.0, 5.0], size: [60.0, 10.0], gravity: [-200.0, 200.0],
        start: [[0.2, 0.4, 0.7, 1.0], [0.0, 0.0, 0.2, 0.1]], ..glow("cc.ParticleMeteor", 150)
    },
    Kind {
        additive: false, life: [12.0, 0.0], angle: [90.0, 0.0], speed: [150.0, 0.0], size: [20.0, 0.0],
        radial: [-380.0, 0.0], tangential: [45.0, 0.0], start: [GRAY, MOTLEY], end: [GRAY, MOTLEY],
        ..glow("cc.ParticleSpiral", 500)
    },
    Kind {
        additive: false, burst: Some(0.1), life: [5.0, 2.0], speed: [70.0, 40.0], size: [15.0, 10.0],
        start: [[0.7, 0.1, 0.2, 1.0], MOTLEY], end: [MOTLEY; 2], ..glow("cc.ParticleExplosion", 700)
    },
    Kind {
        additive: false, height: [0.0; 2], spread: vec2(20.0, 0.0), angle: [90.0, 5.0], speed: [25.0, 10.0],
        size: [60.0, 10.0], start: [[0.8, 0.8, 0.8, 1.0], [0.02, 0.02, 0.02, 0.0]], ..glow("cc.ParticleSmoke", 200)
    },
    Kind {
        rate: Some(10.0), height: [1.0, 10.0], life: [45.0, 15.0], speed: [5.0, 1.0], size: [10.0, 5.0],
        gravity: [0.0, -1.0], start: [[1.0; 4], NONE], end: [[1.0, 1.0, 1.0, 0.0], NONE],
        ..weather("cc.ParticleSnow", 700)
    },
    Kind {
        rate: Some(20.0), height: [1.0, 0.0], life: [4.5, 0.0], speed: [130.0, 30.0], size: [4.0, 2.0],
        gravity: [10.0, -10.0], start: [[0.7, 0.8, 1.0, 1.0], NONE], end: [[0.7, 0.8, 1.0, 0.5], NONE],
        ..weather("cc.ParticleRain", 1000)
    },
];

impl Kind {
    fn settings(&self, total: usize, screen: Vec2) -> EmitterSettings {
        let varied = |[base, variance]: [f32; 2]| Varied { base, variance };
        let color = |[base, variance]: [[f32; 4]; 2]| Varied { base: Vec4::from(base), variance: variance.into() };
        EmitterSettings {
            total,
            rate: self.rate.unwrap_or(total as f32 / self.burst.unwrap_or(self.life[0])),
            duration: self.burst.unwrap_or(-1.0),
            life: varied(self.life),
            source: Varied { base: Vec2::ZERO, variance: self.spread + vec2(self.span * screen.x, 0.0) },
            angle: varied(self.angle),
            start_size: varied(self.size),
            end_size: varied([-1.0, 0.0]),
            start_color: color(self.start),
            end_color: color(self.end),
            gravity: self.gravity.into(),
            speed: varied(self.speed),
            radial_acceleration: varied(self.radial),
            tangential_acceleration: varied(self.tangential),
            ..EmitterSettings::default()
        }
    }
}

pub fn create_emitter_of_kind(world: &mut World, kind: &'static Kind, total: Option<usize>) -> Result<NodeId> {
    const NAME: &str = "(the engine's particle)";
    let screen = world.view.design_size();
    let mut emitter = Emitter::new(kind.settings(total.unwrap_or(kind.total), screen));
    let texture = world.cache.unfiled.entry(NAME.into()).or_insert_with(|| Texture::new(NAME, dot()));
    emitter.set_texture(texture.clone(), None);
    emitter.set_additive(kind.additive);
    let id = world.create(&kind.class, emitter)?;
    world.tree[id].placement.position = vec2(screen.x / 2.0, kind.height[0] * screen.y + kind.height[1]);
    Ok(id)
}

/// A soft white dot. It stands in for the engine's picture, whose pixels are not ours to ship.
fn dot() -> Image {
    const SIDE: u32 = 32;
    let pixel = |index: u32| {
        let from_center = (uvec2(index % SIDE, index / SIDE).as_vec2() + 0.5) / (SIDE as f32 / 2.0) - 1.0;
        [((1.0 - from_center.length()).max(0.0) * 255.0) as u8; 4]
    };
    Image { size: UVec2::splat(SIDE), pixels: (0..SIDE * SIDE).map(pixel).collect(), premultiplied: true }
}
