//! ccs.ArmatureDataManager, and the data that it hands out. Scripts can only look at that: its fields are not bound.

use batchlab_editor_files::armature::{AnimationData, ArmatureData, BoneData, Movement, Track};
use batchlab_scene::Object;
use batchlab_scene::actions::classes;
use batchlab_script::convert::Classed;
use batchlab_script::prelude::*;

use crate::library::{self, Library, Request};

classes!(REF: MANAGER "ccs.ArmatureDataManager", ARMATURE_DATA "ccs.ArmatureData", BONE_DATA "ccs.BoneData");
classes!(REF: ANIMATION_DATA "ccs.AnimationData", MOVEMENT "ccs.MovementData", TRACK "ccs.MovementBoneData");
classes!(REF: TEXTURE_DATA "ccs.TextureData");

struct Manager;

/// A part of a loaded file, as an object.
pub struct Shared<T>(pub Rc<T>);

impl<T: 'static> Object for Shared<T>
where
    Self: Classed,
{
    fn class(&self) -> &'static Class {
        Self::CLASS
    }

    fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }
}

classed!(Manager: MANAGER, Shared<ArmatureData>: ARMATURE_DATA, Shared<BoneData>: BONE_DATA);
classed!(Shared<AnimationData>: ANIMATION_DATA, Shared<Movement>: MOVEMENT, Shared<Track>: TRACK);
classed!(Shared<Vec2>: TEXTURE_DATA);

pub fn shared<T>(data: &Rc<T>) -> Rc<Shared<T>> {
    Rc::new(Shared(data.clone()))
}

pub fn bind(api: &mut Api) {
    bind!(api, &MANAGER, |w| {
        getInstance() => the::<Manager>();
        destroyInstance() => library::unload_all(w);
        addArmatureFileInfo(file: String) => library::load(w, &Request { file, sheet: None });
        addArmatureFileInfo(image: String, plist: String, file: String) =>
            library::load(w, &Request { file, sheet: Some([plist, image]) });
        addArmatureFileInfoAsync(file: String, loaded: Callback) =>
            library::load_later(w, Request { file, sheet: None }, loaded);
        addArmatureFileInfoAsync(image: String, plist: String, file: String, loaded: Callback) =>
            library::load_later(w, Request { file, sheet: Some([plist, image]) }, loaded);
        addSpriteFrameFromFile(plist: Text, image: Text, file: Option<Text>) =>
            library::add_sheet(w, &plist, &image, &file.unwrap_or_default());
        removeArmatureFileInfo(file: Text) => library::unload(w, &file);
        isAutoLoadSpriteFile() => all(w).loads_own_sheets;

        getArmatureData(name: Text) => all(w).armatures.get(&*name).map(|(data, _)| shared(data));
        getArmatureDatas() => by_name(all(w).armatures.iter().map(|(name, (data, _))| (name, shared(data))));
        addArmatureData(name: String, data: Rc<Shared<ArmatureData>>, file: Option<Text>) =>
            drop(all(w).armatures.insert(name, (data.0.clone(), Rc::default())));
        removeArmatureData(name: Text) => drop(all(w).armatures.remove(&*name));
        getAnimationData(name: Text) => all(w).animations.get(&*name).map(shared);
        getAnimationDatas() => by_name(all(w).animations.iter().map(|(name, data)| (name, shared(data))));
        addAnimationData(name: String, data: Rc<Shared<AnimationData>>, file: Option<Text>) =>
            drop(all(w).animations.insert(name, data.0.clone()));
        removeAnimationData(name: Text) => drop(all(w).animations.remove(&*name));
        getTextureData(name: Text) => all(w).pivots.get(&*name).map(|&pivot| shared(&Rc::new(pivot)));
        getTextureDatas() => by_name(all(w).pivots.iter().map(|(name, &pivot)| (name, shared(&Rc::new(pivot)))));
        addTextureData(name: String, data: Rc<Shared<Vec2>>, file: Option<Text>) => _ = all(w).pivots.insert(name, *data.0);
        removeTextureData(name: Text) => _ = all(w).pivots.remove(&*name);
    });
    api.missing(&MANAGER, "init");

    bind!(api, &ARMATURE_DATA, |w, this: Rc<Shared<ArmatureData>>| {
        getBoneData(name: Text) => this.0.bones.iter().find(|bone| bone.name == name).map(shared);
    });
    bind!(api, &ANIMATION_DATA, |w, this: Rc<Shared<AnimationData>>| {
        getMovement(name: Text) => this.0.movement(&name).map(shared);
        getMovementCount() => this.0.movements.len();
    });
    bind!(api, &MOVEMENT, |w, this: Rc<Shared<Movement>>| {
        getMovementBoneData(bone: Text) => this.0.tracks.get(&*bone).map(shared);
    });
    api.missing(&ARMATURE_DATA, "create new init addBoneData");
    api.missing(&BONE_DATA, "create new init addDisplayData getDisplayData getColor setColor");
    api.missing(&ANIMATION_DATA, "create new addMovement");
    api.missing(&MOVEMENT, "create new addMovementBoneData");
    api.missing(&TRACK, "create new init addFrameData getFrameData");
    api.missing(&TEXTURE_DATA, "create new init addContourData getContourData");
}

fn all(w: &mut World) -> &mut Library {
    w.singletons.get()
}

fn by_name<'a, T: Object>(objects: impl Iterator<Item = (&'a String, Rc<T>)>) -> Value {
    Value::Record(objects.map(|(name, object)| (name.as_str().into(), Value::Object(object))).collect())
}
