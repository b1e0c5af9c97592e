//! cc.ParticleSystemQuad, its built-in kinds, and cc.ParticleBatchNode.

use std::sync::Arc;

use batchlab_assets::particles::{EmitterMode, EmitterSettings, ParticleFile};
use batchlab_assets::{Texture, plist};
use batchlab_batch::{Blend, BlendFactor};
use batchlab_scene::SpriteFrame;
use batchlab_script::prelude::*;

use crate::kinds::create_emitter_of_kind;
use crate::{
    Emitter, KINDS, PARTICLE_BATCH, PARTICLE_SYSTEM, PARTICLE_SYSTEM_QUAD, ParticleBatch, PositionType, create_emitter,
    load_emitter, update_emitter,
};

classed!(Emitter: PARTICLE_SYSTEM_QUAD, ParticleBatch: PARTICLE_BATCH);
numbered!(PositionType, "integer", [PositionType::Free, PositionType::Relative, PositionType::Grouped]);

/// A particle file that a script has read into a table.
struct Table(Result<ParticleFile, String>);

arg!(Table, "table", |call, index| {
    let get = |key: &str| match call.field(index, key)? {
        Value::Number(number) => Some(plist::Value::Real(number)),
        Value::Bool(flag) => Some(plist::Value::Boolean(flag)),
        Value::Text(text) => Some(plist::Value::String(text.to_string())),
        _ => None,
    };
    get("maxParticles").map(|_| Self(ParticleFile::read(get)))
});

/// Binds a setter and a getter for each setting, which has this type in Lua.
macro_rules! settings {
    ($api:expr, $type:ty: $($set:ident $get:ident $($field:ident).+;)*) => {
        bind!($api, &PARTICLE_SYSTEM, |w, this: NodeId| {$(
            $set(value: $type) => edit(w, this).settings.$($field).+ = value.into();
            $get() => <$type>::from(get(w, this).settings.$($field).+);
        )*});
    };
}

pub fn bind(api: &mut Api) {
    bind_creation(api);
    bind_settings(api);
    bind!(api, &PARTICLE_SYSTEM, |w, this: NodeId| {
        start() => edit(w, this).restart();
        resetSystem() => edit(w, this).restart();
        stop() => edit(w, this).stop();
        stopSystem() => edit(w, this).stop();
        pauseEmissions() => edit(w, this).paused = true;
        resumeEmissions() => edit(w, this).paused = false;
        isPaused() => get(w, this).paused;
        isActive() => get(w, this).is_active();
        isFull() => get(w, this).count() == get(w, this).settings.total;
        getParticleCount() => get(w, this).count();
        update(seconds: f32) => update_emitter(w, this, seconds);
        addParticles(count: usize) => crate::add_particles(w, this, count);
        initWithTotalParticles(total: f32) => { edit(w, this).settings.total = checked(total)?; true };
        initWithFile(file: Text) => load_emitter(w, &file)?.is_some_and(|model| take_over(w, this, model));
        initWithDictionary(settings: Table, folder: Option<Text>) => {
            let model = create_emitter(w, &settings.0.map_err(Error::new)?, "", "a table")?;
            take_over(w, this, model)
        };
        isSourcePositionCompatible() => true;
        updateWithNoTime() => update_emitter(w, this, 0.0);
        setTotalParticles(total: f32) => edit(w, this).set_total(checked(total)?);
        getTotalParticles() => get(w, this).settings.total;
        setPositionType(kind: PositionType) => edit(w, this).position_type = kind;
        getPositionType() => get(w, this).position_type;
        setAutoRemoveOnFinish(on: bool) => edit(w, this).removes_itself = on;
        isAutoRemoveOnFinish() => get(w, this).removes_itself;
        getResourceFile() => get(w, this).file.clone();

        setTexture(texture: Arc<Texture>) => edit(w, this).set_texture(texture, None);
        getTexture() => get(w, this).texture().cloned();
        setTextureWithRect(texture: Arc<Texture>, rect: Rect) =>
            show(w, this, &SpriteFrame::part(texture, rect, false, w.view.content_scale));
        setDisplayFrame(frame: Rc<SpriteFrame>) => show(w, this, &frame);
        setBlendFunc(blend: Blend) => edit(w, this).set_blend(blend);
        setBlendFunc(source: BlendFactor, destination: BlendFactor) =>
            edit(w, this).set_blend(Blend { source, destination });
        getBlendFunc() => get(w, this).blend();
        setBlendAdditive(additive: bool) => edit(w, this).set_additive(additive);
        isBlendAdditive() => get(w, this).blend() == Blend::ADDITIVE;
        setOpacityModifyRGB(on: bool) => edit(w, this).premultiplies = on;
        isOpacityModifyRGB() => get(w, this).premultiplies;
        getBatchNode() =>
            w.tree.parent(this).filter(|&it| w.tree[it].class.is(&PARTICLE_BATCH)).map(Is::<ParticleBatch>::new);
    });
    api.missing(&PARTICLE_SYSTEM, "setBatchNode setAtlasIndex");

    bind!(api, &PARTICLE_BATCH, |w| {
        create(file: Text, capacity: Option<i32>) => w.texture(&file)?.map(|texture| create_batch(w, Some(texture)));
        createWithTexture(texture: Option<Arc<Texture>>, capacity: Option<i32>) => create_batch(w, texture);
    });
    bind!(api, &PARTICLE_BATCH, |w, this: NodeId| {
        getTexture() => w.tree.get::<ParticleBatch>(this).texture.clone();
        setTexture(texture: Option<Arc<Texture>>) => w.tree.edit::<ParticleBatch>(this).texture = texture;
        initWithTexture(texture: Arc<Texture>, capacity: i32) =>
            { w.tree.edit::<ParticleBatch>(this).texture = Some(texture); true };
        insertChild(emitter: Is<Emitter>, index: i32) => w.add_child(this, emitter.0, w.tree[emitter.0].local_z());
        removeChildAtIndex(index: usize, cleanup: bool) => {
            let child = w.tree.children(this).nth(index);
            child.map_or(Ok(()), |child| w.remove_from_parent(child, cleanup))
        };
    });
    bind_blend(api, |batch: &mut ParticleBatch| &mut batch.blend);
    api.missing(&PARTICLE_BATCH, "disableParticle setTextureAtlas");
}

fn bind_creation(api: &mut Api) {
    bind!(api, &PARTICLE_SYSTEM_QUAD, |w| {
        create(file: Text) => load_emitter(w, &file)?.map(Is::<Emitter>::new);
        create(settings: Table) =>
            create_emitter(w, &settings.0.map_err(Error::new)?, "", "a table").map(Is::<Emitter>::new);
        create() => create_blank(w, 150);
        createWithTotalParticles(total: f32) => create_blank(w, checked(total)?);
    });
    bind!(api, &PARTICLE_SYSTEM, |w| {
        getAllParticleSystems() => {
            let is_emitter = |&id: &NodeId| w.tree[id].is_running() && w.tree[id].class.is(&PARTICLE_SYSTEM);
            w.tree.ids().filter(is_emitter).map(Is::<Emitter>::new).collect::<Vec<_>>()
        };
    });
    api.missing(&PARTICLE_SYSTEM, "create createWithTotalParticles");
    for kind in &KINDS {
        bind!(api, &kind.class, |w| {
            create() => create_emitter_of_kind(w, kind, None).map(Is::<Emitter>::new);
            createWithTotalParticles(total: f32) =>
            create_emitter_of_kind(w, kind, Some(checked(total)?)).map(Is::<Emitter>::new);
        });
    }
}

#[allow(clippy::useless_conversion, reason = "only colours have another type in Lua")]
fn bind_settings(api: &mut Api) {
    settings!(api, f32:
        setEmissionRate getEmissionRate rate;
        setDuration getDuration duration;
        setLife getLife life.base;
        setLifeVar getLifeVar life.variance;
        setAngle getAngle angle.base;
        setAngleVar getAngleVar angle.variance;
        setStartSize getStartSize start_size.base;
        setStartSizeVar getStartSizeVar start_size.variance;
        setEndSize getEndSize end_size.base;
        setEndSizeVar getEndSizeVar end_size.variance;
        setStartSpin getStartSpin start_spin.base;
        setStartSpinVar getStartSpinVar start_spin.variance;
        setEndSpin getEndSpin end_spin.base;
        setEndSpinVar getEndSpinVar end_spin.variance;
        setSpeed getSpeed speed.base;
        setSpeedVar getSpeedVar speed.variance;
        setRadialAccel getRadialAccel radial_acceleration.base;
        setRadialAccelVar getRadialAccelVar radial_acceleration.variance;
        setTangentialAccel getTangentialAccel tangential_acceleration.base;
        setTangentialAccelVar getTangentialAccelVar tangential_acceleration.variance;
        setStartRadius getStartRadius start_radius.base;
        setStartRadiusVar getStartRadiusVar start_radius.variance;
        setEndRadius getEndRadius end_radius.base;
        setEndRadiusVar getEndRadiusVar end_radius.variance;
        setRotatePerSecond getRotatePerSecond turn_rate.base;
        setRotatePerSecondVar getRotatePerSecondVar turn_rate.variance;
    );
    settings!(api, Vec2:
        setGravity getGravity gravity;
        setSourcePosition getSourcePosition source.base;
        setPosVar getPosVar source.variance;
    );
    settings!(api, Color4F:
        setStartColor getStartColor start_color.base;
        setStartColorVar getStartColorVar start_color.variance;
        setEndColor getEndColor end_color.base;
        setEndColorVar getEndColorVar end_color.variance;
    );
    settings!(api, bool: setRotationIsDir getRotationIsDir faces_its_way;);
    settings!(api, EmitterMode: setEmitterMode getEmitterMode mode;);
}

fn get(w: &World, emitter: NodeId) -> &Emitter {
    w.tree.get(emitter)
}

fn edit(w: &mut World, emitter: NodeId) -> &mut Emitter {
    w.tree.edit(emitter)
}

/// Moves the settings of the new emitter `model` into `emitter`, and leaves `model` blank.
fn take_over(w: &mut World, emitter: NodeId, model: NodeId) -> bool {
    *edit(w, emitter) = std::mem::replace(edit(w, model), Emitter::new(EmitterSettings::default()));
    w.tree[emitter].placement.position = w.tree[model].placement.position;
    true
}

fn show(w: &mut World, emitter: NodeId, frame: &SpriteFrame) {
    edit(w, emitter).set_texture(frame.texture.clone(), Some(frame.region.rect));
}

fn checked(total: f32) -> Result<usize> {
    EmitterSettings::check_total(total).map_err(Error::new)
}

fn create_blank(w: &mut World, total: usize) -> Result<Is<Emitter>> {
    w.create(&PARTICLE_SYSTEM_QUAD, Emitter::new(EmitterSettings { total, ..Default::default() })).map(Is::new)
}

fn create_batch(w: &mut World, texture: Option<Arc<Texture>>) -> Result<Is<ParticleBatch>> {
    w.create(&PARTICLE_BATCH, ParticleBatch { texture, blend: Blend::PREMULTIPLIED }).map(Is::new)
}
