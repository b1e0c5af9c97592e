//! LayerRadialGradient: a disc that runs from one colour to another. The node's own colour and opacity do not reach it.

use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_base::geometry::{Rect, Rgba, Vec2, WHITE};
use batchlab_batch::{Blend, DrawKind, Quad, Uniform};
use batchlab_nodes::layer::LAYER;
use batchlab_scene::{Canvas, Class, Content, NodeId, Paint, Place, World};

use crate::programs::{ProgramState, Programs, set_uniform};

pub static RADIAL_GRADIENT: Class = Class::new("cc.LayerRadialGradient", &LAYER);

const PROGRAM: &str = "ShaderLayerRadialGradient";
/// `v_uv` is measured from the centre, in radii.
const PAINT: &str = "color = length(v_uv) > 1.0 ? vec4(0.0) : mix(u_start, u_end, length(v_uv) <= u_expand ? 0.0 : \
    (length(v_uv) - u_expand) / (1.0 - u_expand));";
const UNIFORMS: &str = "uniform vec4 u_start; uniform vec4 u_end; uniform float u_expand;";

#[derive(Clone, Copy)]
pub struct Disc {
    pub start: Rgba,
    pub end: Rgba,
    pub radius: f32,
    pub center: Vec2,
    /// The share of the radius that keeps the first colour.
    pub expand: f32,
}

pub struct RadialGradient {
    pub disc: Disc,
    pub blend: Blend,
    state: Rc<ProgramState>,
}

impl Content for RadialGradient {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let (size, Disc { center, radius, .. }) = (at.node.placement.size(), self.disc);
        let [uv_start, uv_end] = [Vec2::ZERO, size].map(|corner| (corner - center) / radius.max(1e-3));
        let quad = Quad { uv_start, uv_end, ..Quad::upright(Rect::of_size(size), Rect::default(), WHITE) };
        canvas.quad(
            at,
            Paint { program: self.state.key(), ..Paint::plain(DrawKind::RadialGradient, self.blend) },
            quad,
        );
    }
}

pub fn create_radial_gradient(world: &mut World, disc: Disc) -> Result<NodeId> {
    let programs = world.singletons.get::<Programs>();
    let program = programs.flat_program(PROGRAM, UNIFORMS, PAINT);
    let state = programs.new_state(program)?;
    let id = world.create(&RADIAL_GRADIENT, RadialGradient { disc, blend: Blend::STRAIGHT, state })?;
    edit_disc(world, id, |_| ());
    world.fill_screen(id).map(|()| id)
}

pub fn edit_disc(world: &mut World, id: NodeId, change: impl FnOnce(&mut Disc)) {
    let gradient = world.tree.edit::<RadialGradient>(id);
    change(&mut gradient.disc);
    let (state, Disc { start, end, expand, .. }) = (gradient.state.clone(), gradient.disc);
    let shares = |color: Rgba| color.map(|channel| f32::from(channel) / 255.0).to_vec();
    for (name, numbers) in [("u_start", shares(start)), ("u_end", shares(end)), ("u_expand", vec![expand])] {
        set_uniform(world, &state, name, Uniform::Numbers(numbers));
    }
}
