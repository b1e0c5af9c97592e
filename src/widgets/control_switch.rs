//! cc.ControlSwitch: two faces and a thumb that slide behind a mask. The mask is a stencil clip, so it costs draw calls.

use batchlab_nodes::clipping::{CLIPPING_NODE, Clip, set_stencil};
use batchlab_scene::sprite::{SPRITE, Sprite, create_sprite};

use crate::action_tween::{TweenTarget, action_tween};
use crate::control::*;
use crate::prelude::*;

pub static CONTROL_SWITCH: Class = Class::new("cc.ControlSwitch", &CONTROL);

/// The sprite that shows the mask, and holds the clip.
const WINDOW: usize = 0;
const THUMB: usize = 1;
const SLIDE_SECONDS: f32 = 0.2;

pub struct ControlSwitch {
    pub is_on: bool,
    /// Whether the last touch dragged it.
    pub has_moved: bool,
    /// From the strip's offset to the finger.
    grip: f32,
}

/// The window's attachment: what slides behind it.
#[derive(Clone, Copy)]
struct Strip {
    /// Zero when it is on, and below that when it is off.
    offset: f32,
    off_offset: f32,
    /// On, then off.
    faces: [NodeId; 2],
    labels: [Option<NodeId>; 2],
    thumb: NodeId,
}

struct SwitchKind;

impl ControlKind for SwitchKind {
    fn show_enabled(&self, world: &mut World, id: NodeId, enabled: bool) -> Result {
        dim(world, control_part(world, id, WINDOW), enabled)
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, point: Vec2) -> Result {
        let (window, x) = (control_part(world, id, WINDOW), world.tree.to_node_space(id, point).x);
        let (offset, middle) = (world.tree.get::<Strip>(window).offset, size_of(world, window).x / 2.0);
        show_held(world, control_part(world, id, THUMB), matches!(phase, Phase::Began | Phase::Moved))?;
        let switch = world.tree.state::<ControlSwitch>(id);
        match phase {
            Phase::Began => (switch.has_moved, switch.grip) = (false, x - offset),
            Phase::Moved => {
                switch.has_moved = true;
                let offset = x - switch.grip;
                slide(world, window, offset)?;
            }
            Phase::Ended | Phase::Cancelled => {
                let is_on = if switch.has_moved { x >= middle } else { !switch.is_on };
                set_switch(world, id, is_on, true)?;
            }
        }
        Ok(())
    }
}

/// Only the mask's texture counts, and the whole of that.
pub fn create_control_switch(
    world: &mut World,
    [mask, on, off, thumb]: [NodeId; 4],
    labels: [Option<NodeId>; 2],
) -> Result<NodeId> {
    let mask = SpriteFrame::whole(world.tree.get::<Sprite>(mask).texture().clone(), world.view.content_scale);
    let (window, stencil) =
        (create_sprite(world, &SPRITE, mask.clone())?, create_sprite(world, &SPRITE, mask.clone())?);
    let clip = world.create(&CLIPPING_NODE, Clip::default())?;
    world.tree.edit::<Clip>(clip).alpha_threshold = 0.1;
    set_stencil(world, clip, Some(stencil))?;
    let sliding: Vec<_> = [on, off].into_iter().chain(labels.into_iter().flatten()).chain([thumb]).collect();
    add_children(world, clip, &sliding)?;
    world.add_child(window, clip, 0)?;

    let off_offset = size_of(world, thumb).x / 2.0 - size_of(world, on).x;
    world.tree[window].attach(Strip { offset: 0.0, off_offset, faces: [on, off], labels, thumb });
    world.tree[window].attach(TweenTarget(slide));
    world.tree.edit::<Sprite>(window).flipped[1] = true;
    [window, stencil].into_iter().for_each(|part| move_to(world, part, mask.size / 2.0));
    slide(world, window, 0.0)?;

    let id = create_control(world, &CONTROL_SWITCH, &SwitchKind, &[window, thumb])?;
    world.tree[id].attach(ControlSwitch { is_on: true, has_moved: false, grip: 0.0 });
    world.tree[id].placement.set_ignores_anchor(false);
    world.set_size(id, mask.size)?;
    world.add_child(id, window, 0).map(|()| id)
}

pub fn set_switch(world: &mut World, id: NodeId, is_on: bool, animated: bool) -> Result {
    world.tree.state::<ControlSwitch>(id).is_on = is_on;
    let window = control_part(world, id, WINDOW);
    let Strip { offset, off_offset, .. } = *world.tree.get(window);
    let goal = if is_on { 0.0 } else { off_offset };
    match animated {
        true => world.run_action(window, action_tween(SLIDE_SECONDS, offset, goal))?,
        false => slide(world, window, goal)?,
    }
    send(world, id, Event::ValueChanged)
}

fn slide(world: &mut World, window: NodeId, offset: f32) -> Result {
    let strip = world.tree.state::<Strip>(window);
    strip.offset = offset.min(0.0).max(strip.off_offset);
    let Strip { offset, faces, labels, thumb, .. } = *strip;
    // A script can reach the parts, and remove them.
    if !faces.into_iter().chain(labels.into_iter().flatten()).chain([thumb]).all(|part| world.tree.is_alive(part)) {
        return Ok(());
    }
    let (seam, inset) = (offset + size_of(world, faces[0]).x, size_of(world, thumb).x / 6.0);
    for ((face, label), side) in faces.into_iter().zip(labels).zip([-1.0, 1.0]) {
        let half = size_of(world, face) / 2.0;
        let middle = vec2(seam + side * half.x, half.y);
        move_to(world, face, middle);
        if let Some(label) = label {
            world.tree[label].placement.set_anchor(MIDDLE);
            move_to(world, label, middle + vec2(side * inset, 0.0));
        }
    }
    move_to(world, thumb, vec2(seam, size_of(world, window).y / 2.0));
    Ok(())
}
