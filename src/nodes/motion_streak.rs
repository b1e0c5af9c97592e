//! A fading ribbon along the path of its own position. It never batches.

use std::collections::VecDeque;
use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::error::Result;
use batchlab_base::geometry::{Rgba, Vec2, vec2};
use batchlab_batch::{Blend, DrawKind, Mesh, Vertex};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, STEP, World};

pub static MOTION_STREAK: Class = Class::new("cc.MotionStreak", &NODE).reacting(react).with_own_update();

pub struct Streak {
    pub texture: Arc<Texture>,
    pub blend: Blend,
    pub width: f32,
    /// Whether joints keep the direction that they were laid in, and are not mitred.
    pub fast: bool,
    /// It lays no ribbon until it has been given a position.
    pub placed: bool,
    /// How long a joint lasts, in seconds.
    fade: f32,
    shortest_segment: f32,
    /// Oldest first.
    joints: VecDeque<Joint>,
}

struct Joint {
    center: Vec2,
    /// From the centre to one edge of the ribbon.
    side: Vec2,
    /// Falls from 1 to 0.
    life: f32,
    color: Rgba,
}

impl Streak {
    /// A `shortest_segment` of -1 means a fifth of the width.
    pub fn new(texture: Arc<Texture>, fade: f32, shortest_segment: f32, width: f32) -> Self {
        let shortest_segment = if shortest_segment == -1.0 { width / 5.0 } else { shortest_segment };
        let joints = VecDeque::new();
        Self { texture, blend: Blend::STRAIGHT, width, fast: true, placed: false, fade, shortest_segment, joints }
    }

    pub fn reset(&mut self) {
        self.joints.clear();
    }

    pub fn tint(&mut self, color: [u8; 3]) {
        self.joints.iter_mut().for_each(|joint| joint.color[..3].copy_from_slice(&color));
    }

    fn advance(&mut self, step: f32, head: Vec2, color: Rgba) {
        let aging = step * self.fade.recip();
        self.joints.retain_mut(|joint| {
            joint.life -= aging;
            joint.life > 0.0
        });
        let least = self.shortest_segment.powi(2);
        let mut latest = self.joints.iter().rev().zip([least, least * 2.0]);
        let is_crowded = latest.any(|(joint, least)| joint.center.distance_squared(head) < least);
        let grows = !is_crowded && self.joints.len() < ((self.fade / STEP) as usize).saturating_add(2);
        if grows {
            self.joints.push_back(Joint { center: head, side: Vec2::ZERO, life: 1.0, color });
        }
        let count = self.joints.len();
        let settled = match (self.fast, grows) {
            (true, false) => count,
            (true, true) if count != 2 => count - 1,
            _ => 0,
        };
        (settled..count).for_each(|index| self.orient(index));
    }

    /// Turns a joint across the path, so that its edges do not cross those of the joint before.
    fn orient(&mut self, index: usize) {
        let center = self.joints[index].center;
        let (before, after) = (index.checked_sub(1).map(|index| &self.joints[index]), self.joints.get(index + 1));
        let toward = |joint: &Joint| (joint.center - center).normalize_or_zero();
        let across = match (before, after) {
            (Some(before), Some(after)) => {
                let bisector = (toward(before) + toward(after)).normalize_or_zero();
                match toward(before).dot(toward(after)).acos().to_degrees() {
                    ..70.0 => bisector.perp(),
                    ..170.0 => bisector,
                    _ => (after.center - before.center).normalize_or_zero().perp(),
                }
            }
            _ => (before.map_or(Vec2::ZERO, toward) - after.map_or(Vec2::ZERO, toward)).perp(),
        };
        let side = across * self.width / 2.0;
        let is_twisted = before.is_some_and(|before| {
            // The diagonals of an untwisted quad meet inside it.
            let (start, other_start) = (before.center + before.side, before.center - before.side);
            let (diagonal, other) = (center - side - start, center + side - other_start);
            !(0.0..=1.0).contains(&((other_start - start).perp_dot(other) / diagonal.perp_dot(other)))
        });
        self.joints[index].side = if is_twisted { -side } else { side };
    }
}

impl Content for Streak {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let vertex = |index: usize| {
            let (joint, edge) = (&self.joints[index / 2], (index % 2) as f32);
            let [red, green, blue, _] = joint.color;
            Vertex {
                position: joint.center + joint.side * (1.0 - 2.0 * edge),
                uv: vec2(edge, (index / 2) as f32 / self.joints.len() as f32),
                color: [red, green, blue, (joint.life * 255.0) as u8],
            }
        };
        let (paint, count) =
            (Paint::textured(DrawKind::MotionStreak, &self.texture, self.blend), self.joints.len() * 2);
        canvas.mesh(at, paint, (0..count).map(vertex), Mesh::strip(count));
    }

    /// The position moves the ribbon's head, while the node stays at its parent's origin.
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        let (mut at, placement) = (*at, &at.node.placement);
        let back = placement.to_parent().matrix2.inverse_or_zero() * placement.position;
        at.transform.translation -= at.transform.matrix2 * back;
        canvas.between_children(&at, |canvas| self.draw(&at, canvas));
    }

    fn visits_children_plainly(&self) -> bool {
        false
    }

    fn textures(&self) -> Vec<TextureId> {
        vec![self.texture.id]
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    let (head, color) = (world.tree[id].placement.position, world.tree[id].displayed_color());
    if let Notice::Update(step) = notice
        && (head != Vec2::ZERO || world.tree.get::<Streak>(id).placed)
    {
        let streak = world.tree.edit::<Streak>(id);
        streak.placed = true;
        streak.advance(step, head, color);
    }
    Ok(())
}

pub fn create_motion_streak(world: &mut World, streak: Streak, color: [u8; 3]) -> Result<NodeId> {
    let id = world.create(&MOTION_STREAK, streak)?;
    world.tree[id].placement.set_ignores_anchor(true);
    world.schedule_update(id, 0, None);
    world.set_color(id, color).map(|()| id)
}
