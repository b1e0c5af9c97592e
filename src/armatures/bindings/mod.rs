//! ccs.Armature, ccs.Skin and ccs.BatchNode.

mod animation;
mod bone;
mod data;

use batchlab_base::geometry::lift;
use batchlab_scene::sprite::blank_frame;
use batchlab_script::prelude::*;

use crate::armature::{self, ARMATURE, Armature};
use crate::batch_node::{BATCH_NODE, BatchNode};
use crate::bone::{Bone, alive};
use crate::display::{SKIN, Skin, create_skin, place_skin};

classed!(Armature: ARMATURE, Skin: SKIN, BatchNode: BATCH_NODE);

pub fn bind(api: &mut Api) {
    bind_armature(api);
    bind_skin(api);
    bind!(api, &BATCH_NODE, |w| {
        create() => w.create(&BATCH_NODE, BatchNode).map(Is::<BatchNode>::new);
    });
    animation::bind(api);
    bone::bind(api);
    data::bind(api);
}

fn bind_armature(api: &mut Api) {
    bind!(api, &ARMATURE, |w| {
        create(name: Option<Text>, parentBone: Option<Is<Bone>>) =>
            armature::create_inside(w, &name.unwrap_or_default(), parentBone.map(|bone| bone.0), 0)
                .map(Is::<Armature>::new);
    });
    bind!(api, &ARMATURE, |w, this: NodeId| {
        getAnimation() => animation::of(w, this);
        getArmatureData() => data::shared(&state(w, this).data);
        getBone(name: Text) => state(w, this).bone(&name).map(Is::<Bone>::new);
        getBoneDic() =>
            Value::Record(state(w, this).bones.iter().map(|&bone| (w.tree[bone].name().into(), Value::Node(bone))).collect());
        getBoneAtPoint(x: f32, y: f32) => {
            let mut from_front = armature::drawn_bones(w, this).into_iter().rev();
            from_front.find(|&bone| bone::covers(w, bone, vec2(x, y))).map(Is::<Bone>::new)
        };
        addBone(bone: Is<Bone>, parentName: Text) => armature::add_bone(w, this, bone.0, &parentName);
        removeBone(bone: Is<Bone>, recursive: bool) => armature::remove_bone(w, this, bone.0, recursive);
        changeBoneParent(bone: Is<Bone>, parentName: Text) =>
            armature::change_bone_parent(w, this, bone.0, &parentName);
        getParentBone() => alive(w, state(w, this).parent_bone).map(Is::<Bone>::new);
        setParentBone(bone: Option<Is<Bone>>) => w.tree.edit::<Armature>(this).parent_bone = bone.map(|bone| bone.0);
        getBatchNode() =>
            w.tree.parent(this).filter(|&parent| w.tree[parent].class.is(&BATCH_NODE)).map(Is::<BatchNode>::new);
        update(seconds: f32) => crate::animation::update(w, this, seconds);

        getBoundingBox() => armature::bounding_box(w, this);
        updateOffsetPoint() => armature::fit_box(w, this);
        getOffsetPoints() => state(w, this).offset;
        setAnchorPoint(anchor: Vec2) => armature::set_anchor(w, this, anchor);
        setAnchorPoint(x: f32, y: f32) => armature::set_anchor(w, this, vec2(x, y));
        getAnchorPoint() => state(w, this).anchor;
        getAnchorPointInPoints() => state(w, this).anchor * w.tree[this].placement.size();
    });
    bind_blend(api, |armature: &mut Armature| &mut armature.blend);
    api.inert(&ARMATURE, "setVersion setBatchNode");
    api.missing(&ARMATURE, "new init setAnimation setArmatureData getVersion getArmatureTransformDirty");
}

fn state(w: &World, id: NodeId) -> &Armature {
    w.tree.get(id)
}

fn bind_skin(api: &mut Api) {
    bind!(api, &SKIN, |w| {
        create(file: Text) => w.image(&file)?.map(|frame| create_skin(w, &file, frame).map(Is::<Skin>::new));
        create() => { let frame = blank_frame(w); create_skin(w, "", frame).map(Is::<Skin>::new) };
        createWithSpriteFrameName(name: Text) =>
            w.cache.frames.get(&name).map(|frame| create_skin(w, &name, frame).map(Is::<Skin>::new));
    });
    bind!(api, &SKIN, |w, this: NodeId| {
        getDisplayName() => w.tree.get::<Skin>(this).name.clone();
        getParent() => w.tree.parent(this).filter(|_| !w.tree[this].is_inner());
        getBone() => bone_of(w, this).map(Is::<Bone>::new);
        setBone(bone: Is<Bone>) => w.tree.state::<Skin>(this).bone = Some(bone.0);
        updateArmatureTransform() =>
            if let Some(bone) = bone_of(w, this) { place_skin(w, this, w.tree.get::<Bone>(bone).to_armature) };
        getNodeToWorldTransformAR() => {
            let mut to_world = w.tree.to_world(this);
            to_world.translation = to_world.transform_point2(w.tree[this].placement.anchor_in_points());
            lift(to_world, 1.0)
        };
    });
    api.missing(&SKIN, "new");
}

fn bone_of(w: &World, skin: NodeId) -> Option<NodeId> {
    alive(w, w.tree.get::<Skin>(skin).bone)
}
