//! ccs.Bone and ccs.DisplayManager.

use batchlab_base::geometry::{Affine2, lift};
use batchlab_editor_files::armature::BoneData;
use batchlab_scene::Object;
use batchlab_script::prelude::*;

use super::data::shared;
use crate::armature::Armature;
use crate::bone::{self, BONE, Bone};
use crate::display::{self, Kind, displays, edit_displays};

static DISPLAY_MANAGER: Class = Class::new("ccs.DisplayManager", &REF);

/// Its state is the bone's.
struct DisplayManager(NodeId);

impl Object for DisplayManager {
    fn class(&self) -> &'static Class {
        &DISPLAY_MANAGER
    }
}

classed!(Bone: BONE, DisplayManager: DISPLAY_MANAGER);

/// A bone, or its display manager, since both have most of the methods for displays.
struct Owner(NodeId);

arg!(Owner, BONE.name, |call, index| {
    let bone = call.read::<Is<Bone>>(index).map(|bone| bone.0);
    bone::alive(call.world, bone.or_else(|| Some(call.read::<Rc<DisplayManager>>(index)?.0))).map(Self)
});

pub fn bind(api: &mut Api) {
    bind!(api, &BONE, |w| {
        create(name: Option<String>) => {
            let data = BoneData { name: name.unwrap_or_default(), ..BoneData::default() };
            bone::create_bone(w, data.into()).map(Is::<Bone>::new)
        };
    });
    bind!(api, &BONE, |w, this: NodeId| {
        getArmature() => bone::armature_of(w, this).map(Is::<Armature>::new);
        getChildArmature() => display::shown_armature(w, this).map(Is::<Armature>::new);
        getParentBone() => bone::parent_bone(w, this).map(Is::<Bone>::new);
        getChildren() => bone::child_bones(w, this).collect::<Vec<_>>();
        getChildrenCount() => bone::child_bones(w, this).count();
        addChildBone(child: Is<Bone>) => bone::add_child_bone(w, this, child.0);
        removeChildBone(child: Is<Bone>, recursive: bool) =>
            if bone::parent_bone(w, child.0) == Some(this) { bone::cut_off(w, child.0, recursive) } else { Ok(()) };
        removeFromParent(recursive: bool) => bone::cut_off(w, this, recursive);
        getBoneData() => shared(&state(w, this).data);
        getDisplayManager() => {
            let manager = w.tree.attachment::<Option<Rc<DisplayManager>>>(this);
            manager.get_or_insert_with(|| Rc::new(DisplayManager(this))).clone()
        };

        setIgnoreMovementBoneData(ignores: bool) => w.tree.edit::<Bone>(this).ignores_movements = ignores;
        isIgnoreMovementBoneData() => state(w, this).ignores_movements;
        getIgnoreMovementBoneData() => state(w, this).ignores_movements;
        setTransformDirty(dirty: bool) => w.tree.edit::<Bone>(this).is_stale = dirty;
        isTransformDirty() => state(w, this).is_stale;
        updateColor() => bone::recolor(w, this);
        updateZOrder() => bone::reorder(w, this, state(w, this).tween.state.z);

        getNodeToArmatureTransform() => lift(state(w, this).to_armature, 1.0);
        getNodeToWorldTransform() => lift(to_world(w, this), 1.0);
        convertToWorldSpace(point: Vec2) => to_world(w, this).transform_point2(point);
        convertToWorldSpaceAR(point: Vec2) => to_world(w, this).transform_point2(point);
        convertToNodeSpace(point: Vec2) => to_world(w, this).inverse().transform_point2(point);
    });
    bind_blend(api, |bone: &mut Bone| &mut bone.blend);
    api.inert(&BONE, "setBlendDirty");
    api.missing(&BONE, "new init setArmature setBoneData setChildArmature setParentBone isBlendDirty");
    api.missing(&BONE, "getColliderDetector getTween getTweenData getWorldInfo");
    bind_displays(api);
}

fn bind_displays(api: &mut Api) {
    for class in [&BONE, &DISPLAY_MANAGER] {
        bind!(api, class, |w, this: Owner| {
            addDisplay(display: NodeId, index: i32) => display::add_display(w, this.0, display, index);
            removeDisplay(index: i32) => display::remove_display(w, this.0, index);
            changeDisplayWithIndex(index: i32, force: bool) => display::choose_display(w, this.0, index, force);
            changeDisplayByIndex(index: i32, force: bool) => display::choose_display(w, this.0, index, force);
            changeDisplayWithName(name: Text, force: bool) => {
                let place = displays(w, this.0).slots.iter().position(|slot| slot.name == name);
                place.map_or(Ok(()), |place| display::choose_display(w, this.0, place as i32, force))
            };
            getDisplayRenderNode() => shown(w, this.0);
            getDisplayRenderNodeType() => match displays(w, this.0).shown {
                Some((_, Kind::Skin)) => 0,
                Some((_, Kind::Armature)) => 1,
                Some((_, Kind::Particles)) => 2,
                _ => 3,
            };
        });
    }
    bind!(api, &DISPLAY_MANAGER, |w, this: Owner| {
        getCurrentDisplayIndex() => displays(w, this.0).index;
        setForceChangeDisplay(force: bool) => edit_displays(w, this.0).is_forced = force;
        isForceChangeDisplay() => displays(w, this.0).is_forced;
        setVisible(visible: bool) => if let Some(node) = shown(w, this.0) {
            edit_displays(w, this.0).are_visible = visible;
            w.tree[node].visible = visible;
        };
        isVisible() => displays(w, this.0).are_visible;
        getBoundingBox() => display::display_box(w, this.0);
        getContentSize() => Size(shown(w, this.0).map_or(Vec2::ZERO, |node| w.tree[node].placement.size()));
        getAnchorPoint() => shown(w, this.0).map_or(Vec2::ZERO, |node| w.tree[node].placement.anchor());
        getAnchorPointInPoints() =>
            shown(w, this.0).map_or(Vec2::ZERO, |node| w.tree[node].placement.anchor_in_points());
        containPoint(point: Vec2) => covers(w, this.0, point);
        containPoint(x: f32, y: f32) => covers(w, this.0, vec2(x, y));
    });
    api.missing(&DISPLAY_MANAGER, "create new init getDecorativeDisplayList");
}

fn state(w: &World, bone: NodeId) -> &Bone {
    w.tree.get(bone)
}

fn shown(w: &World, bone: NodeId) -> Option<NodeId> {
    displays(w, bone).shown.map(|(node, _)| node)
}

/// The engine applies the two in the wrong order, which only shows once the bone is turned or scaled.
fn to_world(w: &World, bone: NodeId) -> Affine2 {
    state(w, bone).to_armature * bone::armature_of(w, bone).map(|id| w.tree.to_world(id)).unwrap_or_default()
}

/// Whether the bone shows a skin at this point of the scene.
pub fn covers(w: &World, bone: NodeId, point: Vec2) -> bool {
    let skin = displays(w, bone).shown.filter(|&(_, kind)| kind == Kind::Skin && displays(w, bone).are_visible);
    skin.is_some_and(|(skin, _)| {
        Rect::of_size(w.tree[skin].placement.size()).contains(w.tree.to_node_space(skin, point))
    })
}
