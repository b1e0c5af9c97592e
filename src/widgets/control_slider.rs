//! cc.ControlSlider: a track, a bar that is cut to the value, and a thumb.

use batchlab_scene::sprite::{SPRITE, Sprite, create_sprite, set_texture_rect};

use crate::control::*;
use crate::prelude::*;

pub static CONTROL_SLIDER: Class = Class::new("cc.ControlSlider", &CONTROL);

pub const TRACK: usize = 0;
pub const BAR: usize = 1;
pub const THUMB: usize = 2;
pub const HELD_THUMB: usize = 3;

pub struct ControlSlider {
    pub range: Range,
    /// The least and the most that a touch can choose. Both are zero until the range's ends are set.
    pub allowed: [f32; 2],
}

struct SliderKind;

impl ControlKind for SliderKind {
    fn lay_out(&self, world: &mut World, id: NodeId) -> Result {
        let [track, bar, thumb, held] = [TRACK, BAR, THUMB, HELD_THUMB].map(|place| control_part(world, id, place));
        let x = world.tree.get::<ControlSlider>(id).range.share() * size_of(world, track).x;
        let place = position_of(world, thumb).with_x(x);
        [thumb, held].into_iter().for_each(|thumb| move_to(world, thumb, place));
        let frame = world.tree.get::<Sprite>(bar).frame();
        let (rect, rotated) = (Rect { size: frame.rect().size.with_x(x), ..frame.rect() }, frame.region.rotated);
        set_texture_rect(world, bar, rect, rotated, rect.size)
    }

    fn show_enabled(&self, world: &mut World, id: NodeId, enabled: bool) -> Result {
        dim(world, control_part(world, id, THUMB), enabled)
    }

    /// The thumb overhangs both ends.
    fn is_hit(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        let (area, thumb) = (world.tree[id].bounding_box(), size_of(world, control_part(world, id, THUMB)).with_y(0.0));
        Rect { origin: area.origin - thumb / 2.0, size: area.size + thumb }.contains(in_parent(world, id, point))
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, point: Vec2) -> Result {
        match phase {
            Phase::Began => hold(world, id, true).and_then(|()| slide_to(world, id, on_track(world, id, point).x)),
            Phase::Moved => slide_to(world, id, on_track(world, id, point).x),
            Phase::Ended => {
                if control(world, id).selected {
                    slide_to(world, id, position_of(world, control_part(world, id, THUMB)).x)?;
                }
                hold(world, id, false)
            }
            Phase::Cancelled => Ok(()),
        }
    }
}

/// Without a sprite for it, the held thumb is a grey copy of the thumb's rectangle.
pub fn create_control_slider(
    world: &mut World,
    [track, bar, thumb]: [NodeId; 3],
    held: Option<NodeId>,
) -> Result<NodeId> {
    let held = held.map_or_else(|| grey_copy(world, thumb), Ok)?;
    let parts = [track, bar, thumb, held];
    let id = create_control(world, &CONTROL_SLIDER, &SliderKind, &parts)?;
    world.tree[id].attach(ControlSlider { range: Range::UNIT, allowed: [0.0; 2] });
    world.tree[id].placement.set_ignores_anchor(false);
    let size = Rect::around([track, thumb].into_iter().flat_map(|part| world.tree[part].bounding_box().corners())).size;
    world.set_size(id, size)?;
    world.tree[track].placement.set_anchor(MIDDLE);
    world.tree[bar].placement.set_anchor(vec2(0.0, 0.5));
    center(world, id, track);
    [bar, thumb, held].into_iter().for_each(|part| move_to(world, part, vec2(0.0, size.y / 2.0)));
    set_visible(world, held, false);
    add_children(world, id, &parts)?;
    lay_out_control(world, id).map(|()| id)
}

/// Makes a change, brings the value into range, and tells the listener.
pub fn edit_slider(world: &mut World, id: NodeId, change: impl FnOnce(&mut ControlSlider)) -> Result {
    let slider = world.tree.state::<ControlSlider>(id);
    change(slider);
    slider.range.set(slider.range.value);
    lay_out_control(world, id)?;
    send(world, id, Event::ValueChanged)
}

/// A point of the scene in the slider's space, no further left or right than its track.
pub fn on_track(world: &World, id: NodeId, point: Vec2) -> Vec2 {
    let point = world.tree.to_node_space(id, point);
    point.with_x(point.x.min(size_of(world, control_part(world, id, TRACK)).x).max(0.0))
}

fn grey_copy(world: &mut World, sprite: NodeId) -> Result<NodeId> {
    let frame = world.tree.get::<Sprite>(sprite).frame();
    let frame = SpriteFrame::part(frame.texture.clone(), frame.rect(), false, frame.scale);
    let copy = create_sprite(world, &SPRITE, frame)?;
    show_held(world, copy, true).map(|()| copy)
}

fn hold(world: &mut World, id: NodeId, held: bool) -> Result {
    set_visible(world, control_part(world, id, THUMB), !held);
    set_visible(world, control_part(world, id, HELD_THUMB), held);
    set_control_selected(world, id, held)
}

fn slide_to(world: &mut World, id: NodeId, x: f32) -> Result {
    let share = x / size_of(world, control_part(world, id, TRACK)).x;
    edit_slider(world, id, |ControlSlider { range, allowed }| {
        range.value = (range.least + share * range.span()).min(allowed[1]).max(allowed[0]);
    })
}
