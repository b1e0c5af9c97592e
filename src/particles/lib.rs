//! Particle systems. An emitter batches like one sprite with many quads, and is never culled.

mod batch;
mod bindings;
mod kinds;
mod swarm;

use std::path::Path;
use std::sync::Arc;

use batchlab_assets::particles::{EmitterSettings, ParticleFile};
use batchlab_assets::{AssetError, Texture, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rect, Vec2, WHITE};
use batchlab_batch::{Blend, BlendFactor, DrawKind, Program, Quad};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, World};
pub use bindings::bind;
use fastrand::Rng;
use glam::Vec4;

pub use self::batch::{PARTICLE_BATCH, ParticleBatch};
pub use self::kinds::{KINDS, Kind};
use self::swarm::Particle;

pub static PARTICLE_SYSTEM: Class = Class::new("cc.ParticleSystem", &NODE).reacting(react).with_own_update();
pub static PARTICLE_SYSTEM_QUAD: Class = Class::new("cc.ParticleSystemQuad", &PARTICLE_SYSTEM);

/// What living particles stay with when their emitter moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionType {
    /// The scene.
    Free,
    /// The emitter's parent.
    Relative,
    /// The emitter.
    Grouped,
}

pub struct Emitter {
    pub settings: EmitterSettings,
    pub position_type: PositionType,
    pub program: Program,
    pub premultiplies: bool,
    pub removes_itself: bool,
    /// It emits nothing, but its particles live on.
    pub paused: bool,
    /// The name of the file that it came from.
    pub file: String,
    texture: Option<Arc<Texture>>,
    /// The part of the texture that a particle shows, from 0 to 1.
    uv: Rect,
    blend: Blend,
    y_factor: f32,
    active: bool,
    elapsed: f32,
    /// The time that has yet to be turned into particles.
    unspent: f32,
    particles: Vec<Particle>,
    /// In the node's space, as of the last update.
    quads: Vec<Quad>,
}

impl Emitter {
    pub fn new(settings: EmitterSettings) -> Self {
        Self {
            settings,
            position_type: PositionType::Free,
            program: Program::Textured,
            premultiplies: false,
            removes_itself: false,
            paused: false,
            file: String::new(),
            texture: None,
            uv: Rect::of_size(Vec2::ONE),
            blend: Blend::PREMULTIPLIED,
            y_factor: 1.0,
            active: true,
            elapsed: 0.0,
            unspent: 0.0,
            particles: Vec::new(),
            quads: Vec::new(),
        }
    }

    pub fn texture(&self) -> Option<&Arc<Texture>> {
        self.texture.as_ref()
    }

    /// `part` is in pixels.
    pub fn set_texture(&mut self, texture: Arc<Texture>, part: Option<Rect>) {
        self.uv = part.map_or(Rect::of_size(Vec2::ONE), |part| part.scaled(texture.size.as_vec2().recip()));
        if self.texture.replace(texture.clone()).is_none_or(|old| old.id != texture.id) {
            self.suit_texture();
        }
    }

    pub fn blend(&self) -> Blend {
        self.blend
    }

    pub fn set_blend(&mut self, blend: Blend) {
        if std::mem::replace(&mut self.blend, blend) != blend {
            self.suit_texture();
        }
    }

    pub fn set_additive(&mut self, additive: bool) {
        let normal = Blend::normal(self.texture.as_ref().is_none_or(|texture| texture.premultiplied));
        self.blend = if additive { Blend::ADDITIVE } else { normal };
    }

    pub fn count(&self) -> usize {
        self.particles.len()
    }

    pub fn is_active(&self) -> bool {
        self.active
    }

    /// Starts again, at the rate that keeps so many alive.
    pub fn set_total(&mut self, total: usize) {
        (self.settings.total, self.settings.rate) = (total, total as f32 / self.settings.life.base);
        self.restart();
    }

    pub fn stop(&mut self) {
        (self.active, self.elapsed, self.unspent) = (false, self.settings.duration, 0.0);
    }

    pub fn restart(&mut self) {
        (self.active, self.elapsed) = (true, 0.0);
        self.particles.iter_mut().for_each(|particle| particle.life = 0.0);
    }

    /// Only the default blend function follows the texture.
    fn suit_texture(&mut self) {
        if let Some(texture) = &self.texture {
            self.premultiplies = self.blend == Blend::PREMULTIPLIED && texture.premultiplied;
            if self.blend == Blend::PREMULTIPLIED {
                self.blend = Blend::normal(texture.premultiplied);
            }
        }
    }

    fn emit(&mut self, seconds: f32, here: Vec2, random: &mut Rng) {
        let (interval, room) = (self.settings.rate.recip(), self.settings.total.saturating_sub(self.count()));
        if room > 0 {
            self.unspent = (self.unspent + seconds).max(0.0);
        }
        let count = room.min((self.unspent / interval) as usize);
        if !self.paused {
            self.particles.extend((0..count).map(|_| Particle::new(&self.settings, here, random)));
        }
        self.unspent -= interval * count as f32;
        self.elapsed = (self.elapsed + seconds).max(0.0);
        if self.settings.duration != -1.0 && self.settings.duration < self.elapsed {
            self.stop();
        }
    }

    /// `space` leads from the emitter's space to the one that particles stay with. Says whether the last one died.
    fn update(&mut self, seconds: f32, space: Affine2, random: &mut Rng) -> bool {
        if self.active && self.settings.rate != 0.0 {
            self.emit(seconds, space.translation, random);
        }
        let had_any = !self.particles.is_empty();
        swarm::age(&mut self.particles, seconds);
        self.particles.iter_mut().for_each(|particle| particle.step(seconds, self.settings.gravity, self.y_factor));
        let back = Some(space.matrix2.inverse()).filter(|back| back.is_finite()).unwrap_or(space.matrix2);
        let square = Quad::upright(Rect::new(-0.5, -0.5, 1.0, 1.0), self.uv, WHITE);
        self.quads.clear();
        self.quads.extend(self.particles.iter().map(|particle| {
            let center = particle.position + back * (particle.birthplace - space.translation);
            let (size, turn, color) =
                (Vec2::splat(particle.size.now), -particle.spin.now.to_radians(), particle.color.now);
            let color = if self.premultiplies { color * Vec4::splat(color.w).with_w(1.0) } else { color };
            let color = (color * 255.0).to_array().map(|channel| channel as u8);
            Quad { color, ..square.transformed(&Affine2::from_scale_angle_translation(size, turn, center)) }
        }));
        had_any && self.particles.is_empty()
    }
}

impl Content for Emitter {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        match &self.texture {
            Some(texture) => {
                let paint = Paint {
                    program: self.program,
                    ..Paint::textured(DrawKind::Particles, texture.first_file(), self.blend)
                };
                canvas.quads(at, paint, self.quads.iter().copied());
            }
            None if self.quads.is_empty() => {}
            None => canvas.fail(at, Error::engine_asserts("this particle system has no texture")),
        }
    }

    fn textures(&self) -> Vec<TextureId> {
        self.texture().iter().map(|texture| texture.id).collect()
    }

    fn program_mut(&mut self) -> Option<&mut Program> {
        Some(&mut self.program)
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Entered => world.schedule_update(id, 1, None),
        Notice::Exited => world.unschedule_update(id),
        Notice::Update(seconds) if world.tree.is_alive(id) => return update_emitter(world, id, seconds),
        _ => {}
    }
    Ok(())
}

pub fn update_emitter(world: &mut World, id: NodeId, seconds: f32) -> Result {
    let emitter = world.tree.get::<Emitter>(id);
    if !emitter.active && emitter.particles.is_empty() {
        return Ok(());
    }
    let space = particle_space(world, id);
    let emitter = world.tree.edit::<Emitter>(id);
    if emitter.update(seconds, space, &mut world.random) && emitter.removes_itself {
        return world.remove_from_parent(id, true);
    }
    Ok(())
}

/// Adds particles at once, as far as there is room.
pub fn add_particles(world: &mut World, id: NodeId, count: usize) {
    let here = particle_space(world, id).translation;
    let emitter = world.tree.edit::<Emitter>(id);
    let count = if emitter.paused { 0 } else { count.min(emitter.settings.total.saturating_sub(emitter.count())) };
    emitter.particles.extend((0..count).map(|_| Particle::new(&emitter.settings, here, &mut world.random)));
}

fn particle_space(world: &World, id: NodeId) -> Affine2 {
    match world.tree.get::<Emitter>(id).position_type {
        PositionType::Free => world.tree.to_world(id),
        PositionType::Relative => Affine2::from_translation(world.tree[id].placement.position),
        PositionType::Grouped => Affine2::IDENTITY,
    }
}

/// `None` if the file is missing.
pub fn load_emitter(world: &mut World, name: &str) -> Result<Option<NodeId>> {
    let Some(path) = world.find_file(name)? else { return Ok(None) };
    let file = world.files.load(&path, ParticleFile::parse)?;
    create_emitter(world, &file, name, &world.files.short_name(&path)).map(Some)
}

/// `name` is the file's as the script spelled it, and `title` what errors and reports call it.
pub fn create_emitter(world: &mut World, file: &ParticleFile, name: &str, title: &str) -> Result<NodeId> {
    let factor = |code| {
        BlendFactor::from_code(code).ok_or_else(|| AssetError::new(title, format!("{code} is not a blend factor")))
    };
    let blend = Blend { source: factor(file.blend[0])?, destination: factor(file.blend[1])? };
    let mut emitter =
        Emitter { blend, y_factor: file.y_factor, file: name.to_owned(), ..Emitter::new(file.settings.clone()) };
    if let Some(texture) = texture_of(world, file, name, title)? {
        emitter.set_texture(texture, None);
    }
    let id = world.create(&PARTICLE_SYSTEM_QUAD, emitter)?;
    world.tree[id].placement.position = file.position;
    Ok(id)
}

/// The image beside the file, or else the one inside it. Two files never share an inner one.
fn texture_of(world: &mut World, file: &ParticleFile, name: &str, title: &str) -> Result<Option<Arc<Texture>>> {
    let image = match name.replace('\\', "/").rsplit_once('/') {
        Some((folder, _)) => format!("{folder}/{}", file.texture_name.rsplit('/').next().unwrap_or_default()),
        None => file.texture_name.clone(),
    };
    let key = format!("{} in {title}", Path::new(&image).file_name().unwrap_or("image".as_ref()).display());
    // Editors often leave the artist's own path in a file that embeds its image. So a path outside the sandbox is no
    // error.
    if !matches!(world.files.find(&image), Ok(Some(_))) {
        if let Some(texture) = world.cache.unfiled.get(&key) {
            return Ok(Some(texture.clone()));
        }
        if let Some(inner) = file.embedded_image().map_err(|cause| AssetError::new(title, cause))? {
            let texture = world.count_texture(Texture::new(&key, inner))?;
            return Ok(Some(world.cache.unfiled.entry(key).or_insert(texture).clone()));
        }
    }
    if file.texture_name.is_empty() { Ok(None) } else { world.texture(&image) }
}
