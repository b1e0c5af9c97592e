//! ccs.BoneNode and ccs.SkeletonNode.

use batchlab_batch::Blend;
use batchlab_script::prelude::*;

use crate::skeleton::{
    self, BONE_NODE, BoneNode, SKELETON_NODE, SkinGroups, child_bones, create_bone_node, skeleton_of, skins, sub_bones,
};

struct Skeleton;

classed!(BoneNode: BONE_NODE, Skeleton: SKELETON_NODE);

/// A table that has a skin's name under the name of each bone that is to change. Only a skeleton knows what to ask it.
struct Choices(Vec<(String, String)>);

arg!(Choices, "table<string, string>", |call, index| {
    let tree = &call.world.tree;
    let names = sub_bones(tree, call.read(1)?).map(|bone| tree[bone].name());
    let choice = |name: &str| Some(call.field::<Option<String>>(index, name)?.map(|skin| (name.to_owned(), skin)));
    Some(Self(names.map(choice).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect()))
});

pub fn bind(api: &mut Api) {
    bind!(api, &BONE_NODE, |w| {
        create(length: Option<f32>) => {
            let id = create_bone_node(w, &BONE_NODE)?;
            length.into_iter().for_each(|length| edit(w, id).mark_size.x = length.trunc());
            Is::<BoneNode>::new(id)
        };
    });
    bind!(api, &BONE_NODE, |w, this: NodeId| {
        addSkin(skin: NodeId, shown: bool, hideOthers: Option<bool>) => {
            show_skins(w, this, hideOthers == Some(true), |_, _| false);
            w.tree[skin].visible = shown;
            w.add_child(this, skin, w.tree[skin].local_z())
        };
        displaySkin(skin: NodeId, hideOthers: bool) => show_skins(w, this, hideOthers, |_, other| other == skin);
        displaySkin(name: Text, hideOthers: bool) => show_skins(w, this, hideOthers, |w, it| w.tree[it].name() == name);
        getSkins() => Vec::from_iter(skins(&w.tree, this));
        getVisibleSkins() => Vec::from_iter(skins(&w.tree, this).filter(|&skin| w.tree[skin].visible));
        getAllSubSkins() => Vec::from_iter(sub_bones(&w.tree, this).flat_map(|bone| skins(&w.tree, bone)));
        getChildBones() => Vec::from_iter(child_bones(&w.tree, this).map(Is::<BoneNode>::new));
        getAllSubBones() => Vec::from_iter(sub_bones(&w.tree, this).map(Is::<BoneNode>::new));
        getRootSkeletonNode() => skeleton_of(&w.tree, this).map(Is::<Skeleton>::new);
        getVisibleSkinsRect() => skeleton::skins_box(&w.tree, this);
        getBoundingBox() => skeleton::bounding_box(&w.tree, this);
        setLocalZOrder(z: i32) => skeleton::set_local_z(w, this, z);
        setBlendFunc(blend: Blend) => skeleton::set_blend_with_skins(w, this, blend);
        getBlendFunc() => state(w, this).blend;

        setDebugDrawEnabled(enabled: bool) => edit(w, this).shows_mark = enabled;
        isDebugDrawEnabled() => state(w, this).shows_mark;
        setDebugDrawLength(length: f32) => edit(w, this).mark_size.x = length;
        getDebugDrawLength() => state(w, this).mark_size.x;
        setDebugDrawWidth(width: f32) => edit(w, this).mark_size.y = width;
        getDebugDrawWidth() => state(w, this).mark_size.y;
        setDebugDrawColor(color: Color4F) => edit(w, this).mark_color = color;
        getDebugDrawColor() => state(w, this).mark_color;
    });
    bind!(api, &SKELETON_NODE, |w| {
        create() => create_bone_node(w, &SKELETON_NODE).map(Is::<Skeleton>::new);
    });
    bind!(api, &SKELETON_NODE, |w, this: NodeId| {
        getBoneNode(name: Text) => bone_named(w, this, &name).map(Is::<BoneNode>::new);
        getAllSubBonesMap() =>
            Value::Record(own_bones(w, this).map(|bone| (w.tree[bone].name().into(), Value::Node(bone))).collect());
        addSkinGroup(name: String, skins: Choices) =>
            _ = w.tree.attachment::<SkinGroups>(this).0.entry(name).or_insert(skins.0);
        changeSkins(group: Text) => {
            let choices = w.tree.attachment::<SkinGroups>(this).0.get(&*group).cloned();
            change_skins(w, this, &choices.unwrap_or_default())
        };
        changeSkins(skins: Choices) => change_skins(w, this, &skins.0);
    });
    [&BONE_NODE, &SKELETON_NODE].into_iter().for_each(|class| api.missing(class, "new"));
}

fn state(w: &World, id: NodeId) -> &BoneNode {
    w.tree.get(id)
}

fn edit(w: &mut World, id: NodeId) -> &mut BoneNode {
    w.tree.edit(id)
}

/// Without those of the skeletons inside it.
fn own_bones(w: &World, skeleton: NodeId) -> impl Iterator<Item = NodeId> {
    sub_bones(&w.tree, skeleton).filter(move |&bone| skeleton_of(&w.tree, bone) == Some(skeleton))
}

fn bone_named(w: &World, skeleton: NodeId, name: &str) -> Option<NodeId> {
    own_bones(w, skeleton).filter(|&bone| w.tree[bone].name() == name).last()
}

fn show_skins(w: &mut World, bone: NodeId, hides_others: bool, is_chosen: impl Fn(&World, NodeId) -> bool) {
    for skin in Vec::from_iter(skins(&w.tree, bone)) {
        w.tree[skin].visible = is_chosen(w, skin) || (w.tree[skin].visible && !hides_others);
    }
}

fn change_skins(w: &mut World, skeleton: NodeId, choices: &[(String, String)]) {
    for (bone, skin) in choices {
        if let Some(bone) = bone_named(w, skeleton, bone) {
            show_skins(w, bone, true, |w, other| w.tree[other].name() == skin);
        }
    }
}
