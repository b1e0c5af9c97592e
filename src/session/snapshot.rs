//! Copies what readers need out of a running world.

use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::geometry::{Rect, Vec2};
use batchlab_batch::Frame;
use batchlab_nodes::clipping::Clip;
use batchlab_scene::camera::default_camera;
use batchlab_scene::events::Topic;
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{NO_TAG, NodeId, World};
use batchlab_skeletons::SkeletonNode;
use batchlab_snapshot::{
    self, Listener, Log, Node, Output, Pointer, Role, Screen, Snapshot, TextureInfo, TouchOffer, Tree,
};
use batchlab_widgets::button::Button;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Session;

type Textures = FxHashMap<TextureId, TextureInfo>;

/// `output` is that of the world's last snapshot, or empty.
fn take_snapshot(world: &World, frame: Arc<Frame>, scene: String, output: &mut Output) -> Snapshot {
    let mut textures = Textures::default();
    for (path, texture) in world.cache.textures() {
        note_texture(world, &mut textures, texture).path = Some(path.to_owned());
    }
    cached_or_drawn(world, &frame).for_each(|texture| _ = note_texture(world, &mut textures, texture));
    output.catch_up(world.log.output());
    let slots = |id: NodeId| Some((id.owner(), world.tree[id].part::<SkeletonNode>()?.drawn_slots()));
    let view = &world.view;
    Snapshot {
        scene,
        frame_number: world.director.frames(),
        frame,
        brightness: world.brightness,
        engine: world.engine,
        screen: Screen { size: view.frame_size(), visible: view.visible(), to_pixels: view.to_pixels() },
        tree: tree(world, &mut textures),
        projected_corners: projected_corners(world),
        listeners: listeners(world),
        touch_offers: world
            .events
            .touch_offers
            .iter()
            .map(|offer| TouchOffer { node: offer.node, claimed: offer.claimed, swallowed: offer.swallowed })
            .collect(),
        textures,
        slots: world.tree.ids().filter_map(slots).collect(),
        origins: world.sources.origins(),
        log: log(world, output.clone()),
    }
}

impl From<&Session> for Snapshot {
    fn from(session: &Session) -> Self {
        session.snapshot()
    }
}

impl Session {
    /// The run as it is now, with the frame that was last drawn. It takes time in proportion to the number of nodes.
    pub fn snapshot(&self) -> Snapshot {
        take_snapshot(&self.world, self.frame.share(), self.name(), &mut self.output.borrow_mut())
    }

    /// The bytes of all the textures that a snapshot would list.
    pub fn texture_bytes(&self) -> u64 {
        let (tree, mut seen) = (&self.world.tree, FxHashSet::default());
        let of_sprites = tree.ids().filter_map(|id| Some(tree[id].part::<Sprite>()?.texture()));
        let all = cached_or_drawn(&self.world, self.frame()).chain(of_sprites);
        all.filter(|texture| seen.insert(texture.id)).map(|texture| texture.bytes()).sum()
    }
}

/// With repeats.
fn cached_or_drawn<'a>(World { cache, .. }: &'a World, frame: &'a Frame) -> impl Iterator<Item = &'a Arc<Texture>> {
    let cached = cache.textures().map(|(_, texture)| texture).chain(cache.unfiled.values());
    let drawn = frame.list.textures.values().chain(frame.list.targets.iter().map(|target| &target.texture));
    cached.chain(cache.frames.iter().map(|(_, frame)| &frame.texture)).chain(drawn)
}

fn note_texture<'a>(world: &World, textures: &'a mut Textures, texture: &Arc<Texture>) -> &'a mut TextureInfo {
    textures.entry(texture.id).or_insert_with(|| TextureInfo {
        name: texture.name.clone(),
        size: texture.size,
        premultiplied: texture.premultiplied,
        path: None,
        format: texture.format,
        stored_size: texture.stored_size,
        bytes: texture.bytes(),
        source: texture
            .loaded_by
            .get()
            .and_then(|load| world.sources.origins()[load.stack].source.clone().or_else(|| load.line.clone())),
        texture: Arc::downgrade(texture),
    })
}

fn tree(world: &World, textures: &mut Textures) -> Tree {
    let (live, mut roles) = (&world.tree, Vec::new());
    let (mut tree, mut last_texture) = (Tree::with_capacity(live.ids().len()), TextureId::NONE);
    (tree.running_scene, tree.notification_node) = (world.director.running_scene(), world.director.notification_node());
    for id in live.ids() {
        let node = &live[id];
        let sprite = node.part::<Sprite>().map(|sprite| {
            if std::mem::replace(&mut last_texture, sprite.texture().id) != last_texture {
                note_texture(world, textures, sprite.texture());
            }
            batchlab_snapshot::Sprite { texture: last_texture, blend: sprite.blend }
        });
        if sprite.is_none() {
            let is_loose = |&stencil: &NodeId| live.is_alive(stencil) && live.parent(stencil).is_none();
            roles.extend(node.part().and_then(Clip::stencil).filter(is_loose).map(|id| (id, Role::Stencil)));
            let is_part = |&title: &NodeId| live.parent(title) == Some(id);
            roles.extend(node.part().and_then(Button::title).filter(is_part).map(|id| (id, Role::Title)));
            let is_own = |&camera: &NodeId| live.parent(camera) == Some(id);
            roles.extend(default_camera(live, id).filter(is_own).map(|id| (id, Role::Camera)));
        }
        let copy = Node {
            id,
            is_alive: node.references() > 0,
            birth: live.birth(id),
            class: node.class.name,
            name: node.name().into(),
            tag: Some(node.tag()).filter(|&tag| tag != NO_TAG),
            parent: live.parent(id),
            role: if node.is_inner() { Role::Part } else { Role::Child },
            local_z: node.local_z(),
            global_z: node.global_z(),
            visible: node.visible,
            is_running: node.is_running(),
            color: node.color(),
            size: node.placement.size(),
            to_parent: node.to_parent(),
            position_z: node.position_3d().z,
            camera_mask: node.camera_mask(),
            stack: node.stack,
            set_by: live.setter_stacks(id),
            sprite,
        };
        let held = node.held().iter().copied().filter(|&held| live.is_alive(held));
        tree.push(copy, held, live.inner_children(id), live.children(id));
    }
    roles.into_iter().for_each(|(id, role)| tree.set_role(id, role));
    tree
}

fn projected_corners(world: &World) -> FxHashMap<NodeId, [Vec2; 4]> {
    if !world.has_depth_or_cameras() {
        return FxHashMap::default();
    }
    let corners = |id| world.points_on_screen(id, Rect::of_size(world.tree[id].placement.size()).corners());
    world.tree.ids().filter(|&id| world.tree[id].is_running()).map(|id| (id, corners(id))).collect()
}

fn listeners(world: &World) -> Vec<Listener> {
    let topics = [(Topic::Touch, Pointer::Touch), (Topic::Touches, Pointer::Touches), (Topic::Mouse, Pointer::Mouse)];
    let of_topic = |(topic, hears)| {
        world.events.in_order(&topic, &world.tree).into_iter().map(move |listener| Listener {
            hears,
            node: listener.node(),
            is_active: listener.is_active(&world.tree),
            swallows: listener.swallows.get(),
        })
    };
    topics.into_iter().flat_map(of_topic).collect()
}

fn log(World { log, files, .. }: &World, output: Output) -> Log {
    Log {
        output,
        missing_files: log.missing_files().cloned().collect(),
        miscased_files: files.miscased().clone(),
        unportable_files: files.unportable.clone(),
        inert_calls: log.inert_calls.clone(),
        removed_calls: log.removed_calls.clone(),
        asked_release: log.asked_release,
        found_release: log.found_release,
        unanswered_calls: log.unanswered_calls.clone(),
        remarks: log.remarks.clone(),
        is_approximate: log.is_approximate(),
        placeholders: log.placeholders.clone(),
        engine_draw_calls: log.engine_draw_calls,
        unread: log.unread.clone(),
    }
}
