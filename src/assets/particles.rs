//! An emitter's settings, and the property lists in which Particle Designer and its like save them.

use batchlab_base::geometry::{Vec2, vec2};
use glam::Vec4;

use crate::plist::Fields;
use crate::{Image, plist, unpack};

/// The most particles that one emitter may have.
pub const MAX_PARTICLES: usize = 100_000;

/// Each particle gets a value at most `variance` from `base`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Varied<T = f32> {
    pub base: T,
    pub variance: T,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EmitterMode {
    /// Particles are thrown, and pulled by forces.
    #[default]
    Gravity,
    /// Particles circle the emitter.
    Radius,
}

/// Times are in seconds, angles in degrees and lengths in points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EmitterSettings {
    pub total: usize,
    /// Particles a second.
    pub rate: f32,
    /// -1 is for ever.
    pub duration: f32,
    pub life: Varied,
    pub source: Varied<Vec2>,
    pub angle: Varied,
    pub start_size: Varied,
    /// A base of -1 keeps the start size.
    pub end_size: Varied,
    pub start_spin: Varied,
    pub end_spin: Varied,
    pub start_color: Varied<Vec4>,
    pub end_color: Varied<Vec4>,
    pub mode: EmitterMode,
    pub gravity: Vec2,
    pub speed: Varied,
    pub radial_acceleration: Varied,
    pub tangential_acceleration: Varied,
    pub faces_its_way: bool,
    pub start_radius: Varied,
    /// A base of -1 keeps the start radius.
    pub end_radius: Varied,
    pub turn_rate: Varied,
}

pub struct ParticleFile {
    pub settings: EmitterSettings,
    pub position: Vec2,
    /// Multiplies all movement up and down.
    pub y_factor: f32,
    /// GL's numbers for the source and destination factors.
    pub blend: [u32; 2],
    pub texture_name: String,
    /// A compressed image in base 64, for when the named one is missing.
    texture_data: String,
}

impl ParticleFile {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let value = plist::parse(bytes)?;
        let fields = Fields::of(&value)?;
        Self::read(|key| fields.0.get(key).cloned())
    }

    /// Takes each value from `get`, by its key.
    pub fn read(get: impl Fn(&str) -> Option<plist::Value>) -> Result<Self, String> {
        let only = |key: &str| plist::Dictionary::from_iter(get(key).map(|value| (key.to_owned(), value)));
        let text = |key: &str| Fields(&only(key)).text(key).to_owned();
        let number = |key: &str| Fields(&only(key)).number(key);
        let point = |key: &str| vec2(number(&format!("{key}x")), number(&format!("{key}y")));
        let pair = |base: &str, variance: &str| Varied { base: number(base), variance: number(variance) };
        let varied = |key: &str| pair(key, &format!("{key}Variance"));
        let color =
            |key: &str| Vec4::from(["Red", "Green", "Blue", "Alpha"].map(|part| number(&format!("{key}{part}"))));
        // The engine reads whole numbers here from Particle Designer 2, whose files have a name.
        let is_named = !text("configName").is_empty();
        let whole = |key| Varied { base: if is_named { number(key).trunc() } else { number(key) }, ..varied(key) };

        get("maxParticles").ok_or("this is not a particle system: it has no maxParticles")?;
        let (total, life) = (EmitterSettings::check_total(number("maxParticles"))?, varied("particleLifespan"));
        let settings = EmitterSettings {
            total,
            rate: total as f32 / life.base,
            duration: number("duration"),
            life,
            source: Varied { base: Vec2::ZERO, variance: point("sourcePositionVariance") },
            angle: varied("angle"),
            start_size: varied("startParticleSize"),
            end_size: varied("finishParticleSize"),
            start_spin: varied("rotationStart"),
            end_spin: varied("rotationEnd"),
            start_color: Varied { base: color("startColor"), variance: color("startColorVariance") },
            end_color: Varied { base: color("finishColor"), variance: color("finishColorVariance") },
            mode: match number("emitterType") as i32 {
                0 => EmitterMode::Gravity,
                1 => EmitterMode::Radius,
                other => return Err(format!("emitterType is {other}, where 0 is gravity and 1 is radius")),
            },
            gravity: point("gravity"),
            speed: varied("speed"),
            radial_acceleration: pair("radialAcceleration", "radialAccelVariance"),
            tangential_acceleration: pair("tangentialAcceleration", "tangentialAccelVariance"),
            faces_its_way: Fields(&only("rotationIsDir")).flag("rotationIsDir"),
            start_radius: whole("maxRadius"),
            end_radius: whole("minRadius"),
            turn_rate: whole("rotatePerSecond"),
        };
        Ok(Self {
            settings,
            position: point("sourcePosition"),
            y_factor: get("yCoordFlipped").map_or(1.0, |_| number("yCoordFlipped")).trunc(),
            blend: [number("blendFuncSource") as u32, number("blendFuncDestination") as u32],
            texture_name: text("textureFileName"),
            texture_data: text("textureImageData"),
        })
    }

    pub fn embedded_image(&self) -> Result<Option<Image>, String> {
        if self.texture_data.is_empty() {
            return Ok(None);
        }
        let image = unpack::base64(&self.texture_data)
            .and_then(|packed| Image::decode(&unpack::inflate(&packed, unpack::MAX_UNPACKED_BYTES)?));
        image.map(Some).map_err(|cause| format!("textureImageData: {cause}"))
    }
}

impl EmitterSettings {
    pub fn check_total(total: f32) -> Result<usize, String> {
        let allowed = (0.0..=MAX_PARTICLES as f32).contains(&total).then_some(total as usize);
        allowed.ok_or_else(|| format!("an emitter may have 0 to {MAX_PARTICLES} particles, not {total}"))
    }
}
