//! A skeleton node's state, its update, and the events that it tells scripts of.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::error::Result;
use batchlab_base::geometry::{Affine2, Rect, Vec2};
use batchlab_batch::{Blend, Program};
use batchlab_lang::tr;
use batchlab_scene::{Callback, Class, NODE, NodeId, Notice, Tree, Value, World};
use batchlab_spine::{Notification, Occasion, Player, Shape, Skeleton};

use crate::art::{Art, Form};
use crate::draw::Drawing;
use crate::library::{Sources, load};

pub static SKELETON_RENDERER: Class = Class::new("sp.SkeletonRenderer", &NODE).reacting(react);
pub static SKELETON_ANIMATION: Class = Class::new("sp.SkeletonAnimation", &SKELETON_RENDERER);

/// In the order of `sp.EventType`.
pub const EVENT_TYPES: [&str; 6] = ["start", "interrupt", "end", "complete", "dispose", "event"];

pub struct SkeletonNode {
    pub sources: Sources,
    pub(crate) art: Rc<Art>,
    pub pages: Vec<Arc<Texture>>,
    pub(crate) skeleton: Skeleton,
    pub(crate) player: Player,
    /// The engine scales the file's numbers as it reads them. Scaling the pose is the same, and lets nodes share them.
    pub(crate) scale: f32,
    pub(crate) time_scale: f32,
    pub(crate) rests_while_hidden: bool,
    pub(crate) premultiplies: bool,
    pub(crate) has_two_colors: bool,
    /// Stored for the getter only. Each slot has its own blend mode.
    pub(crate) blend: Blend,
    pub(crate) program: Program,
    pub(crate) handlers: [Option<Callback>; EVENT_TYPES.len()],
    pub(crate) drawing: RefCell<Drawing>,
    /// Whether an update would leave the bones where they are.
    is_settled: bool,
    is_notifying: bool,
}

pub fn create_skeleton(world: &mut World, class: &'static Class, sources: Sources, scale: f32) -> Result<NodeId> {
    let (art, pages) = load(world, &sources)?;
    let has_physics = art.data.has_physics;
    let node = SkeletonNode {
        sources,
        skeleton: Skeleton::new(art.data.clone()),
        player: Player::new(art.data.clone()),
        art,
        pages,
        scale,
        time_scale: 1.0,
        rests_while_hidden: false,
        premultiplies: true,
        has_two_colors: false,
        blend: Blend::PREMULTIPLIED,
        program: Program::Textured,
        handlers: Default::default(),
        drawing: RefCell::default(),
        is_settled: false,
        is_notifying: false,
    };
    let id = world.create(class, node)?;
    if has_physics {
        world.remark(id, tr!("physics-constraints"));
    }
    Ok(id)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Entered if !world.scheduler.updates(id) => world.schedule_update(id, 0, None),
        Notice::Exited => world.unschedule_update(id),
        Notice::Update(seconds) if world.tree.is_alive(id) => return update(world, id, seconds),
        _ => {}
    }
    Ok(())
}

pub fn edit(world: &mut World, id: NodeId) -> &mut SkeletonNode {
    let node = world.tree.edit::<SkeletonNode>(id);
    node.is_settled = false;
    node
}

/// Changes what it plays, and tells the handlers what comes of that.
pub fn play(world: &mut World, id: NodeId, change: impl FnOnce(&mut SkeletonNode)) -> Result {
    let node = edit(world, id);
    change(node);
    if node.player.notifications.is_empty() || node.is_notifying {
        return Ok(());
    }
    // What a handler causes waits its turn.
    node.is_notifying = true;
    let notified = notify(world, id);
    world.tree.state::<SkeletonNode>(id).is_notifying = false;
    notified
}

pub fn update(world: &mut World, id: NodeId, seconds: f32) -> Result {
    let node = world.tree.get::<SkeletonNode>(id);
    if node.is_settled || node.rests_while_hidden && !world.tree[id].visible {
        return Ok(());
    }
    play(world, id, |node| node.player.advance(seconds * node.time_scale))?;
    play(world, id, |node| node.player.apply(&mut node.skeleton))?;
    let node = edit(world, id);
    node.skeleton.place_bones();
    node.is_settled = !node.player.is_playing();
    Ok(())
}

fn notify(world: &mut World, id: NodeId) -> Result {
    loop {
        let node = world.tree.state::<SkeletonNode>(id);
        let Some(notification) = node.player.notifications.pop_front() else { return Ok(()) };
        let kind = match notification.occasion {
            Occasion::Start => 0,
            Occasion::Interrupt => 1,
            Occasion::End => 2,
            Occasion::Complete => 3,
            Occasion::Dispose => 4,
            Occasion::Event(_) => 5,
        };
        if let Some(handler) = node.handlers[kind].clone() {
            let event = node.describe(EVENT_TYPES[kind], notification);
            handler.run(world, &[event])?;
        }
    }
}

pub fn record(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    Value::Record(fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

impl SkeletonNode {
    fn describe(&self, kind: &str, Notification { occasion, track, animation, loops_done }: Notification) -> Value {
        let mut fields = vec![
            ("type", kind.into()),
            ("trackIndex", Value::Number(track as f64)),
            ("animation", animation.map_or("<empty>", |animation| &self.art.data.animations[animation].name).into()),
            ("loopCount", Value::Number(loops_done.into())),
        ];
        if let Occasion::Event(event) = occasion {
            let (name, string) = (Value::Text(event.name), Value::Text(event.string));
            let values = [
                ("name", name),
                ("intValue", event.int.into()),
                ("floatValue", event.float.into()),
                ("stringValue", string),
            ];
            fields.push(("eventData", record(values)));
        }
        record(fields)
    }

    pub fn atlas_path(&self) -> &Path {
        &self.art.atlas_path
    }

    pub fn has_own_shader(&self) -> bool {
        matches!(self.program, Program::Custom(_))
    }

    /// The slot behind each draw command of the last visit that drew it.
    pub fn drawn_slots(&self) -> Vec<Arc<str>> {
        self.drawing.borrow().slots.iter().map(|&slot| self.art.data.slots[slot].name.clone()).collect()
    }

    /// From the skeleton's space to the node's.
    pub(crate) fn to_node(&self) -> Affine2 {
        Affine2::from_scale(Vec2::splat(self.scale))
    }

    /// The corners of what it shows, whether that is transparent or clipped or not, in the skeleton's space.
    fn corners(&self) -> Vec<Vec2> {
        let (skeleton, data, mut corners) = (&self.skeleton, &self.art.data, Vec::new());
        for (slot, attachment) in skeleton.draw_order().filter_map(|(slot, shown)| Some((slot, shown?))) {
            match &data.attachments[attachment].shape {
                Shape::Mesh(_, mesh) => corners.extend(skeleton.posed(slot, &mesh.vertices)),
                Shape::Region(image, _) => {
                    if let Form::Quad(quad) = &self.art.pictures[attachment][skeleton.frame(slot, image)].form {
                        let posed = quad.transformed(&skeleton.bones()[data.slots[slot].bone]);
                        corners.extend(posed.vertices().map(|vertex| vertex.position));
                    }
                }
                _ => {}
            }
        }
        corners
    }

    /// Around what it shows, in the node's space.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.corners()).transformed(&self.to_node())
    }
}

/// The engine heeds the node's position and scale, but not its rotation.
pub fn bounding_box(tree: &Tree, id: NodeId) -> Rect {
    let placement = &tree[id].placement;
    let to_parent = Affine2::from_scale_angle_translation(placement.scale(), 0.0, placement.position);
    tree.get::<SkeletonNode>(id).bounds().transformed(&to_parent)
}
