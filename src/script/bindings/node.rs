//! cc.Node. Its methods for actions are bound with the actions.

use batchlab_base::geometry::Vec3;
use batchlab_lang::tr;
use batchlab_scene::events::Touch;
use batchlab_scene::search::enumerate_children;
use batchlab_scene::{Key, NO_TAG, Placement, SCENE, retained};

use super::director::{EventDispatcher, Scene, Scheduler};
use crate::prelude::*;
use crate::types::{The, rgb};

pub fn bind(api: &mut Api) {
    bind!(api, &REF, |w, this: Value| {
        retain() => if let Value::Object(object) = this { retained::retain(w, object) };
        release() => if let Value::Object(object) = this { retained::release(w, object) };
        autorelease() => if let Value::Object(object) = this { retained::release(w, object) };
        getReferenceCount() => 1;
    });
    bind!(api, &NODE, |w| {
        create() => w.create_empty(&NODE);
        getAttachedNodeCount() => w.tree.ids().filter(|&id| w.tree[id].references() > 0 && w.tree[id].is_running()).count();
    });
    bind!(api, &NODE, |w, this: NodeId| {
        retain() => w.retain_for_script(this);
        release() => w.release_retained(this);
        autorelease() => w.autorelease_retained(this);
        getReferenceCount() => w.tree[this].references();
        getDescription() => format!("<{} | Tag = {}>", w.tree[this].class.short_name(), w.tree[this].tag());
        setName(name: Text) => w.tree.set_name(this, &name);
        getName() => w.tree[this].name().to_owned();
        setTag(tag: i32) => w.tree.set_tag(this, tag);
        getTag() => w.tree[this].tag();
        setUserObject(object: Value) => set_user_object(w, this, object);
        getUserObject() => w.tree.attachment::<UserObject>(this).0.clone();
        isVisible() => w.tree[this].visible;
        getLocalZOrder() => w.tree[this].local_z();
        setGlobalZOrder(z: f32) => w.set_global_z(this, z);
        getGlobalZOrder() => w.tree[this].global_z();
        setZOrder(z: i32) => w.tree.set_local_z(this, z);
        getZOrder() => w.tree[this].local_z();

        _setLocalZOrder(z: i32) => w.tree.set_local_z(this, z);
        updateOrderOfArrival() => w.tree.reorder(this, w.tree[this].local_z());

        isRunning() => w.tree[this].is_running();
        pause() => w.pause(this);
        resume() => w.resume(this);
        cleanup() => w.cleanup(this);
        registerScriptHandler(handler: Callback) => w.tree[this].set_event_handler(Some(handler));
        unregisterScriptHandler() => w.tree[this].set_event_handler(None);
        scheduleUpdateWithPriorityLua(handler: Callback, priority: i32) =>
            schedule_update(w, this, priority, handler);
        unscheduleUpdate() => w.unschedule_update(this);
        // Only native code can schedule under a key.
        isScheduled(key: Text) => false;
        // There is one of each.
        setScheduler(scheduler: Rc<The<Scheduler>>) => ();
        setEventDispatcher(dispatcher: Rc<The<EventDispatcher>>) => ();
        getScheduler() => the::<Scheduler>();
        getEventDispatcher() => the::<EventDispatcher>();
    });
    bind_hot_setters(api);
    bind_family(api);
    bind_placement(api);
    bind_spaces(api);
    bind_color(api);
}

fn bind_hot_setters(api: &mut Api) {
    let mut number = |name, set| api.hot(&NODE, name, Hot::Number(set));
    number("setPositionX", |w, id, x| w.tree[id].placement.position.x = x as f32);
    number("setPositionY", |w, id, y| w.tree[id].placement.position.y = y as f32);
    number("setRotation", |w, id, degrees| w.tree[id].placement.set_rotation(Vec2::splat(degrees as f32)));
    number("setScale", |w, id, scale| w.tree[id].placement.set_scale_3d(Vec3::splat(scale as f32)));
    number("setLocalZOrder", |w, id, z| w.tree.set_local_z(id, z as i32));
    api.hot(&NODE, "setPosition", Hot::Pair(|w, id, position| w.tree[id].placement.position = position));
    api.hot(&NODE, "setVisible", Hot::Flag(|w, id, visible| w.tree[id].visible = visible));
    api.hot(&NODE, "setOpacity", Hot::Opacity(World::set_opacity));
    api.hot(&NODE, "setColor", Hot::Color(World::set_color));
}

fn bind_family(api: &mut Api) {
    bind!(api, &NODE, |w, this: NodeId| {
        addChild(child: NodeId, localZ: Option<i32>) =>
            w.add_child(this, child, localZ.unwrap_or(w.tree[child].local_z()));
        addChild(child: NodeId, localZ: i32, tag: i32) => {
            w.tree.set_tag(child, tag);
            w.add_child(this, child, localZ)
        };
        addChild(child: NodeId, localZ: i32, name: Text) => {
            w.tree.set_name(child, &name);
            w.add_child(this, child, localZ)
        };
        removeFromParent(cleanup: Option<bool>) => leave_parent(w, this, cleanup);
        removeFromParentAndCleanup(cleanup: Option<bool>) => leave_parent(w, this, cleanup);
        removeChild(child: Option<NodeId>, cleanup: Option<bool>) => remove(w, this, child, cleanup);
        removeChildByTag(tag: i32, cleanup: Option<bool>) => {
            let child = by_tag(w, this, tag)?;
            remove(w, this, child, cleanup)
        };
        removeChildByName(name: Text, cleanup: Option<bool>) => {
            let child = by_name(w, this, &name)?;
            remove(w, this, child, cleanup)
        };
        removeAllChildren(cleanup: Option<bool>) => w.remove_all_children(this, cleanup.unwrap_or(true));
        removeAllChildrenWithCleanup(cleanup: bool) => w.remove_all_children(this, cleanup);
        reorderChild(child: NodeId, localZ: i32) => w.tree.reorder(child, localZ);
        sortAllChildren() => w.tree.sort_children();
        setParent(parent: Option<NodeId>) => match w.tree.parent(this) == parent {
            true => Ok(()),
            false => Err(Error::new("batchlab cannot give a node a parent that does not list it")
                .with_note("setParent moves nothing in the engine; use addChild or removeFromParent")),
        };
        getParent() => w.tree.parent(this);
        getScene() =>
            w.tree.lineage(this).skip(1).last().filter(|&root| w.tree[root].class.is(&SCENE)).map(Is::<Scene>::new);
        getChildren() => w.tree.children(this).collect::<Vec<_>>();
        getChildrenCount() => w.tree.child_count(this);
        getChildByTag(tag: i32) => by_tag(w, this, tag);
        getChildByName(name: Text) => by_name(w, this, &name);
        enumerateChildren(pattern: Text, found: Callback) => enumerate_children(w, this, &pattern, &found);
    });
}

fn bind_placement(api: &mut Api) {
    bind!(api, &NODE, |w, this: NodeId| {
        getPosition() => <(f32, f32)>::from(w.tree[this].placement.position);
        getPositionX() => w.tree[this].placement.position.x;
        getPositionY() => w.tree[this].placement.position.y;
        setNormalizedPosition(share: Vec2) => w.normalized.set(&w.tree, this, share);
        getNormalizedPosition() => w.normalized.get(this);
        setPositionNormalized(share: Vec2) => w.normalized.set(&w.tree, this, share);
        getPositionNormalized() => w.normalized.get(this);

        setScale(x: f32, y: f32) => w.tree[this].placement.set_scale(vec2(x, y));
        getScale() => w.tree[this].placement.scale().x;
        setScaleX(x: f32) => set_axis(w, this, Placement::scale, Placement::set_scale, 0, x);
        getScaleX() => w.tree[this].placement.scale().x;
        setScaleY(y: f32) => set_axis(w, this, Placement::scale, Placement::set_scale, 1, y);
        getScaleY() => w.tree[this].placement.scale().y;
        getRotation() => w.tree[this].placement.rotation().x;
        setRotationSkewX(degrees: f32) => set_axis(w, this, Placement::rotation, Placement::set_rotation, 0, degrees);
        getRotationSkewX() => w.tree[this].placement.rotation().x;
        setRotationSkewY(degrees: f32) => set_axis(w, this, Placement::rotation, Placement::set_rotation, 1, degrees);
        getRotationSkewY() => w.tree[this].placement.rotation().y;
        setSkewX(degrees: f32) => set_axis(w, this, Placement::skew, Placement::set_skew, 0, degrees);
        getSkewX() => w.tree[this].placement.skew().x;
        setSkewY(degrees: f32) => set_axis(w, this, Placement::skew, Placement::set_skew, 1, degrees);
        getSkewY() => w.tree[this].placement.skew().y;

        setAnchorPoint(anchor: Vec2) => w.tree[this].placement.set_anchor(anchor);
        setAnchorPoint(x: f32, y: f32) => w.tree[this].placement.set_anchor(vec2(x, y));
        getAnchorPoint() => w.tree[this].placement.anchor();
        getAnchorPointInPoints() => w.measured(this)?.placement.anchor_in_points();
        setIgnoreAnchorPointForPosition(ignore: bool) => w.tree[this].placement.set_ignores_anchor(ignore);
        ignoreAnchorPointForPosition(ignore: bool) => w.tree[this].placement.set_ignores_anchor(ignore);
        isIgnoreAnchorPointForPosition() => w.tree[this].placement.ignores_anchor();
        setContentSize(size: Size) => w.set_size(this, size.0);
        setContentSize(width: f32, height: f32) => w.set_size(this, vec2(width, height));
        getContentSize() => Size(w.measured(this)?.placement.size());
        getBoundingBox() => w.measured(this)?.bounding_box();
    });
}

fn bind_spaces(api: &mut Api) {
    bind!(api, &NODE, |w, this: NodeId| {
        convertToWorldSpace(point: Vec2) => w.tree.to_world(this).transform_point2(point);
        convertToWorldSpaceAR(point: Vec2) => w.tree.to_world(this).transform_point2(point + anchor(w, this));
        convertToNodeSpace(point: Vec2) => w.tree.to_node_space(this, point);
        convertToNodeSpaceAR(point: Vec2) => w.tree.to_node_space(this, point) - anchor(w, this);
        convertTouchToNodeSpace(touch: Rc<Touch>) => w.tree.to_node_space(this, touch.location.get());
        convertTouchToNodeSpaceAR(touch: Rc<Touch>) =>
            w.tree.to_node_space(this, touch.location.get()) - anchor(w, this);
        getNodeToParentAffineTransform() => w.tree[this].to_parent();
        getParentToNodeAffineTransform() => w.tree[this].to_parent().inverse();
        getNodeToWorldAffineTransform() => w.tree.to_world(this);
        getWorldToNodeAffineTransform() => w.tree.to_world(this).inverse();
        getNodeToParentTransform() => w.tree[this].matrix();
        getParentToNodeTransform() => w.tree[this].matrix().inverse();
        getNodeToWorldTransform() => w.tree.world_matrix(this);
        getWorldToNodeTransform() => w.tree.world_matrix(this).inverse();
    });
}

fn bind_color(api: &mut Api) {
    bind!(api, &NODE, |w, this: NodeId| {
        getColor() => rgb(w.tree[this].color());
        getDisplayedColor() => rgb(w.tree[this].displayed_color());
        updateDisplayedColor(inherited: Rgb) => w.inherit_color_from(this, inherited);
        updateDisplayedOpacity(inherited: u8) => w.inherit_opacity_from(this, inherited);
        getOpacity() => w.tree[this].color()[3];
        getDisplayedOpacity() => w.tree[this].displayed_color()[3];
        setCascadeColorEnabled(enabled: bool) => w.set_cascades_color(this, enabled);
        isCascadeColorEnabled() => w.tree[this].cascades_color();
        setCascadeOpacityEnabled(enabled: bool) => w.set_cascades_opacity(this, enabled);
        isCascadeOpacityEnabled() => w.tree[this].cascades_opacity();
        // Only kinds that have a texture act on this.
        setOpacityModifyRGB(enabled: bool) => ();
        isOpacityModifyRGB() => false;
    });
}

#[derive(Default)]
struct UserObject(Value);

pub fn set_user_object(w: &mut World, id: NodeId, object: Value) {
    if let Value::Node(node) = object
        && w.tree.is_alive(node)
    {
        w.retain(node);
    }
    if let Value::Node(old) = std::mem::replace(&mut w.tree.attachment::<UserObject>(id).0, object) {
        w.release(old);
    }
}

fn set_axis(
    w: &mut World,
    id: NodeId,
    get: fn(&Placement) -> Vec2,
    set: fn(&mut Placement, Vec2),
    axis: usize,
    value: f32,
) {
    let placement = &mut w.tree[id].placement;
    let mut both = get(placement);
    both[axis] = value;
    set(placement, both);
}

fn anchor(w: &World, id: NodeId) -> Vec2 {
    w.tree[id].placement.anchor_in_points()
}

fn leave_parent(w: &mut World, child: NodeId, cleanup: Option<bool>) -> Result {
    w.remove_from_parent(child, cleanup.unwrap_or(true))
}

fn remove(w: &mut World, parent: NodeId, child: Option<NodeId>, cleanup: Option<bool>) -> Result {
    child.map_or(Ok(()), |child| w.remove_child(parent, child, cleanup.unwrap_or(true)))
}

fn by_tag(w: &mut World, parent: NodeId, tag: i32) -> Result<Option<NodeId>> {
    if tag == NO_TAG {
        return Err(Error::engine_asserts("-1 means no tag, and cannot be looked for"));
    }
    Ok(w.tree.find_child(parent, Key::Tag(tag)))
}

fn by_name(w: &mut World, parent: NodeId, name: &str) -> Result<Option<NodeId>> {
    if name.is_empty() {
        return Err(Error::engine_asserts("an empty name cannot be looked for"));
    }
    Ok(w.tree.find_child(parent, Key::Name(name)))
}

/// Some classes replace the update that calls a script's handler.
fn schedule_update(w: &mut World, id: NodeId, priority: i32, handler: Callback) {
    let has_own = w.tree[id].class.has_own_update;
    if has_own {
        w.remark(id, tr!("own-update"));
    }
    w.schedule_update(id, priority, (!has_own).then_some(handler));
}
