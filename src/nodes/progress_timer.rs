//! A share of a sprite's picture, as a clock face or a bar. It never batches.

use std::f32::consts::TAU;

use batchlab_base::error::Result;
use batchlab_base::geometry::{Rect, Rgba, Vec2, WHITE, vec2};
use batchlab_batch::{DrawKind, Mesh, Quad, Vertex};
use batchlab_scene::actions::Gauge;
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, World};

pub static PROGRESS_TIMER: Class = Class::new("cc.ProgressTimer", &NODE).reacting(react);

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Radial,
    Bar,
}

pub struct ProgressTimer {
    sprite: NodeId,
    percentage: f32,
    style: Style,
    reversed: bool,
    /// The clock's centre, or where the bar grows from, as a share of the picture.
    pub midpoint: Vec2,
    /// How much of each of the bar's sides depends on the percentage.
    pub change_rate: Vec2,
    /// A fan or strip for each draw call. As in the engine, they are only made when the percentage changes.
    pieces: Vec<Vec<Vertex>>,
    /// The node's own colour when it was last handed on to the sprite.
    handed_on: Rgba,
}

impl ProgressTimer {
    pub fn sprite(&self) -> NodeId {
        self.sprite
    }

    pub fn percentage(&self) -> f32 {
        self.percentage
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn is_reversed(&self) -> bool {
        self.reversed
    }

    /// After a change, nothing is drawn until the percentage changes too.
    pub fn restyle(&mut self, style: Option<Style>, reversed: Option<bool>) {
        let new = (style.unwrap_or(self.style), reversed.unwrap_or(self.reversed));
        if new != (self.style, self.reversed) {
            (self.style, self.reversed) = new;
            self.pieces.clear();
        }
    }

    /// The vertices of each draw call's fan or strip, as shares of the picture.
    fn outline(&self) -> Vec<Vec<Vec2>> {
        let share = self.percentage / 100.0;
        if self.style == Style::Radial {
            return vec![self.sweep(share)];
        }
        let size = Vec2::ONE - self.change_rate * (1.0 - share);
        let low = (self.midpoint - size / 2.0).max(Vec2::ZERO).min(Vec2::ONE - size);
        let high = low + size;
        let sides = |left: [Vec2; 2], right: [Vec2; 2]| [left, right].concat();
        let (left, right) = ([low.with_y(high.y), low], [high, high.with_y(low.y)]);
        if self.reversed {
            vec![sides([Vec2::Y, Vec2::ZERO], left), sides(right, [Vec2::ONE, Vec2::X])]
        } else {
            vec![sides(left, right)]
        }
    }

    /// A fan from twelve o'clock, clockwise unless it is reversed.
    fn sweep(&self, share: f32) -> Vec<Vec2> {
        let mirror = |point: Vec2| if self.reversed { point.with_x(1.0 - point.x) } else { point };
        let (center, angle) = (mirror(self.midpoint), share * TAU);
        let (noon, hand) = (center.with_y(1.0), vec2(angle.sin(), angle.cos()));
        let room = Vec2::select(hand.cmpgt(Vec2::ZERO), Vec2::ONE - center, center);
        let reach = (room / hand.abs()).to_array().into_iter().fold(2.0, f32::min);
        let tip = if share == 1.0 { noon } else { center + hand * reach };
        let is_passed = |(quarter, corner): &(usize, Vec2)| {
            let offset = (*corner - center).abs();
            let within = if quarter % 2 == 0 { offset.x.atan2(offset.y) } else { offset.y.atan2(offset.x) };
            share > 0.0 && *quarter as f32 * TAU / 4.0 + within <= angle
        };
        let corners = [Vec2::ONE, Vec2::X, Vec2::ZERO, Vec2::Y];
        // From a centre on an edge, the engine's hand meets that edge at once, whatever its angle.
        let edge = [center.x == 1.0, center.y == 0.0, center.x == 0.0].iter().position(|&is_on| is_on);
        let (passed, tip) = match edge.filter(|_| 0.0 < share && share < 1.0) {
            Some(edge) => (edge + 1, center),
            None => (corners.into_iter().enumerate().take_while(is_passed).count(), tip),
        };
        [center, noon].into_iter().chain(corners.into_iter().take(passed)).chain([tip]).map(mirror).collect()
    }
}

impl Content for ProgressTimer {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        // A script may have released the sprite more often than it retained it.
        if canvas.tree.is_alive(self.sprite) {
            let sprite = canvas.tree.get::<Sprite>(self.sprite);
            let paint = Paint::textured(DrawKind::ProgressTimer, sprite.texture(), sprite.blend);
            for piece in &self.pieces {
                match self.style {
                    Style::Radial => canvas.mesh(at, paint, piece.iter().copied(), Mesh::fan(piece.len())),
                    Style::Bar => canvas.mesh(at, paint, piece.iter().copied(), Mesh::strip(piece.len())),
                };
            }
        }
    }
}

/// The vertex at a share of the quad's bounds, whichever way the quad is flipped or turned.
fn vertex_at(quad: &Quad, share: Vec2) -> Vertex {
    let bounds = Rect::around(quad.vertices().map(|corner| corner.position));
    let position = bounds.origin + share * bounds.size;
    let along = |axis: Vec2| (position - quad.origin).dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE);
    let uv = quad.uv_start + vec2(along(quad.across), along(quad.up)) * (quad.uv_end - quad.uv_start);
    Vertex { position, uv, color: quad.color }
}

/// A timer's colour and opacity are its sprite's, so its parent's do not reach it.
fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    let (color, timer) = (world.tree[id].color(), world.tree.get::<ProgressTimer>(id));
    let (old, sprite) = (timer.handed_on, timer.sprite);
    if notice != Notice::Recolored || color == old || !world.tree.is_alive(sprite) {
        return Ok(());
    }
    if color[..3] != old[..3] {
        world.set_color(sprite, [color[0], color[1], color[2]])?;
    }
    if color[3] != old[3] {
        world.set_opacity(sprite, color[3])?;
    }
    let tint = world.tree.get::<Sprite>(sprite).quad(&world.tree[sprite]).color;
    let timer = world.tree.edit::<ProgressTimer>(id);
    timer.handed_on = color;
    timer.pieces.iter_mut().flatten().for_each(|vertex| vertex.color = tint);
    Ok(())
}

pub fn create_progress_timer(world: &mut World, sprite: NodeId) -> Result<NodeId> {
    let timer = ProgressTimer {
        sprite,
        percentage: 0.0,
        style: Style::Radial,
        reversed: false,
        midpoint: Vec2::splat(0.5),
        change_rate: Vec2::ONE,
        pieces: Vec::new(),
        handed_on: WHITE,
    };
    let id = world.create(&PROGRESS_TIMER, timer)?;
    world.tree[id].placement.set_anchor(Vec2::splat(0.5));
    world.tree[id].attach(Gauge {
        get: |world, id| world.tree.get::<ProgressTimer>(id).percentage,
        set: |world, id, percentage| {
            set_percentage(world, id, percentage);
            Ok(())
        },
    });
    take_sprite(world, id, None, sprite).map(|()| id)
}

pub fn set_progress_sprite(world: &mut World, id: NodeId, sprite: NodeId) -> Result {
    let old = std::mem::replace(&mut world.tree.edit::<ProgressTimer>(id).sprite, sprite);
    if old == sprite { Ok(()) } else { take_sprite(world, id, Some(old), sprite) }
}

pub fn set_percentage(world: &mut World, id: NodeId, percentage: f32) {
    if world.tree.get::<ProgressTimer>(id).percentage != percentage {
        world.tree.edit::<ProgressTimer>(id).percentage = percentage.clamp(0.0, 100.0);
        cut_pieces(world, id);
    }
}

fn take_sprite(world: &mut World, id: NodeId, old: Option<NodeId>, sprite: NodeId) -> Result {
    world.replace_held(id, old, Some(sprite))?;
    world.set_size(id, world.tree[sprite].placement.size())?;
    if !world.tree.get::<ProgressTimer>(id).pieces.is_empty() {
        cut_pieces(world, id);
    }
    let [red, green, blue, opacity] = world.tree[sprite].color();
    world.set_color(id, [red, green, blue])?;
    world.set_opacity(id, opacity)
}

fn cut_pieces(world: &mut World, id: NodeId) {
    let sprite = world.tree.get::<ProgressTimer>(id).sprite;
    if world.tree.is_alive(sprite) {
        let quad = world.tree.get::<Sprite>(sprite).quad(&world.tree[sprite]);
        let timer = world.tree.edit::<ProgressTimer>(id);
        let cut = |piece: Vec<Vec2>| piece.into_iter().map(|share| vertex_at(&quad, share)).collect();
        timer.pieces = timer.outline().into_iter().map(cut).collect();
    }
}
