//! Transitions: scenes that show the old scene and the new one, and then hand over to the new.

mod bindings;
mod choreography;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Vec2, Vec3};
use batchlab_scene::camera::add_default_camera;
use batchlab_scene::{Callback, Canvas, Class, Content, NodeId, Notice, Place, SCENE, TRANSITION, World};
pub use bindings::bind;
pub use choreography::{Style, Tiles, Wipe};

/// The parent of each kind of transition.
pub static PLAYED: Class = Class::new("cc.TransitionEaseScene", &TRANSITION).reacting(react);

#[derive(Clone, Copy)]
pub struct Transition {
    pub incoming: NodeId,
    outgoing: NodeId,
    pub duration: f32,
    style: Style,
    /// The NodeGrid that draws one of the scenes.
    grid: Option<NodeId>,
    /// The timer that will hand over to the incoming scene.
    handover: Option<u64>,
    /// Whether the outgoing scene is gone for good, and not pushed down.
    cleans_up: bool,
}

impl Content for Transition {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        self.style.order(self).into_iter().for_each(|scene| canvas.visit_held(at, scene));
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    let transition = *world.tree.get::<Transition>(id);
    let Transition { incoming, outgoing, .. } = transition;
    if notice == Notice::Released {
        [incoming, outgoing].into_iter().for_each(|scene| world.release(scene));
    }
    if !matches!(notice, Notice::Entered | Notice::Exited) {
        return Ok(());
    }
    // The scenes are not its children, and do not enter and exit when it does, but they are drawn from here.
    let playing = notice == Notice::Entered;
    [incoming, outgoing].into_iter().for_each(|scene| world.tree.set_held(scene, playing));
    world.events.disabled = playing;
    if playing {
        world.start_exiting(outgoing)?;
        world.enter(incoming)?;
        let made = world.newborn().len();
        choreography::start(world, id, transition)?;
        // A transition's nodes are made outside any script, so they get the stack that made the transition.
        let (stack, parts) = (world.tree[id].stack, world.newborn()[made..].to_vec());
        parts.into_iter().for_each(|part| world.tree.set_stack(part, stack));
        return Ok(());
    }
    transition.handover.into_iter().for_each(|timer| world.scheduler.remove_timer(timer));
    world.tree.edit::<Transition>(id).grid = None;
    world.replace_held(id, transition.grid, None)?;
    world.exit(outgoing)?;
    world.finish_entering(incoming)?;
    if transition.cleans_up { world.cleanup(outgoing) } else { Ok(()) }
}

/// `class` descends from [`PLAYED`]. The outgoing scene is the one that runs now.
pub fn create_transition(
    world: &mut World,
    class: &'static Class,
    style: Style,
    duration: f32,
    incoming: NodeId,
) -> Result<NodeId> {
    let outgoing = match world.director.running_scene() {
        Some(running) if running == incoming => {
            return Err(Error::engine_asserts("a transition cannot lead to the scene that is running"));
        }
        Some(running) => running,
        None => world.create_scene(&SCENE).and_then(|empty| world.enter(empty).map(|()| empty))?,
    };
    let id = world.create(
        class,
        Transition { incoming, outgoing, duration, style, grid: None, handover: None, cleans_up: false },
    )?;
    [incoming, outgoing].into_iter().for_each(|scene| world.retain(scene));
    add_default_camera(world, id)?;
    world.fill_screen(id).map(|()| id)
}

pub fn show_incoming_scene(world: &mut World, id: NodeId) {
    let Transition { incoming, outgoing, .. } = *world.tree.get(id);
    world.tree[incoming].visible = true;
    world.tree[outgoing].visible = false;
}

/// Puts both scenes straight. The incoming one takes over on the next frame.
pub fn finish_transition(world: &mut World, id: NodeId) {
    let Transition { incoming, outgoing, handover, .. } = *world.tree.get(id);
    show_incoming_scene(world, id);
    for scene in [incoming, outgoing] {
        let placement = &mut world.tree[scene].placement;
        placement.position = Vec2::ZERO;
        placement.set_scale_3d(Vec3::ONE);
        placement.set_rotation(Vec2::ZERO);
        if world.tree[scene].spatial().is_some() {
            world.tree[scene].spatial_mut().additional = None;
        }
    }
    if handover.is_none() && world.tree[id].is_running() {
        let callback = Callback::new(move |world, _| hand_over(world, id).map(|()| Default::default()));
        world.tree.edit::<Transition>(id).handover = Some(world.scheduler.add_timer(callback, 0.0, false));
    }
}

fn hand_over(world: &mut World, id: NodeId) -> Result {
    if !world.tree.is_alive(id) {
        return Ok(());
    }
    let cleans_up = world.director.cleans_up();
    let transition = world.tree.edit::<Transition>(id);
    transition.cleans_up = cleans_up;
    let (incoming, outgoing, timer) = (transition.incoming, transition.outgoing, transition.handover.take());
    timer.into_iter().for_each(|timer| world.scheduler.remove_timer(timer));
    world.tree[outgoing].visible = true;
    world.replace_scene(incoming)
}
