//! One step of the simulation, in the engine's order.

use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_scene::World;
use rustc_hash::FxHashSet;

use crate::body::Body;
use crate::colliders::Touch;
use crate::contact::{Contact, Phase};
use crate::joint::Joint;
use crate::motion::{Motion, wide};
use crate::overlap::push_apart;
use crate::solver::{Collision, Constraint, Impact};
use crate::space::{Space, SpaceState};

type Solid<'a> = (Rc<Contact>, &'a Touch);

pub fn step(world: &mut World, space: &Space, seconds: f32) -> Result {
    if seconds <= 0.0 || !seconds.is_finite() {
        return Ok(());
    }
    let seconds = f64::from(seconds);
    space.get().simulated.values().for_each(|body| body.edit().advance(seconds));
    let mut touches = space.edit().colliders.update()?;
    space.locked(|| {
        let mut solid = update_contacts(world, space, &mut touches)?;
        // A listener may have changed anything.
        solid.retain(|(_, touch)| {
            let bodies = touch.colliders.each_ref().map(|collider| &collider.body);
            touch.colliders.iter().all(|collider| space.get().colliders.contains(&collider.shape)) && can_move(bodies)
        });
        solve(&mut space.edit(), &solid, seconds);
        solid.iter().try_for_each(|(contact, _)| contact.announce(world, Phase::PostSolve).map(drop))
    })?;
    world.memory.check()
}

/// Begins and ends contacts, and gives those whose shapes are to stop each other.
fn update_contacts<'a>(world: &mut World, space: &Space, touches: &'a mut [Touch]) -> Result<Vec<Solid<'a>>> {
    let (mut solid, mut renewed) = (Vec::with_capacity(touches.len()), FxHashSet::default());
    renewed.reserve(touches.len());
    for touch in touches {
        if !touch.colliders.iter().all(|collider| space.get().colliders.contains(&collider.shape)) {
            continue;
        }
        let [a, b] = touch.colliders.each_ref().map(|collider| collider.key);
        let keys = [a.min(b), a.max(b)];
        let known = space.get().contacts.get(&keys).cloned();
        let is_new = known.is_none();
        if known.as_ref().map_or_else(|| touch.starts_reversed(), |contact| contact.colliders[0].key != a) {
            touch.reverse();
        }
        let contact = known.unwrap_or_else(|| Contact::new(&touch.colliders));
        if is_new {
            space.edit().contacts.insert(keys, contact.clone());
            space.edit().partners.extend([[a, b], [b, a]]);
        }
        renewed.insert(keys);
        if contact.renew(world, touch, is_new)? {
            solid.push((contact, &*touch));
        }
    }
    let mut ended: Vec<_> = space.get().contacts.keys().filter(|&keys| !renewed.contains(keys)).copied().collect();
    ended.sort_unstable();
    ended.into_iter().try_for_each(|keys| space.separate(world, keys))?;
    Ok(solid)
}

fn solve(space: &mut SpaceState, solid: &[Solid], seconds: f64) {
    let collision = |(contact, touch): &Solid| Collision {
        colliders: touch.colliders.clone(),
        impact: Impact {
            surface: contact.surface.get(),
            approach: touch.colliders.each_ref().map(|collider| collider.body.motion()),
        },
    };
    let collisions: Vec<_> = solid.iter().map(collision).collect();
    let joints: Vec<_> =
        space.joints.values().filter_map(|joint| Some((joint, working_bodies(space, joint)?))).collect();

    joints.iter().for_each(|(joint, bodies)| change(bodies, |motions| joint.pull(motions, seconds)));
    space.simulated.values().for_each(|body| body.edit().accelerate(wide(space.gravity), seconds));
    joints.iter().for_each(|(joint, bodies)| change(bodies, |motions| joint.resist(motions, seconds)));

    let constraint = |(joint, bodies): (&Rc<Joint>, [Rc<Body>; 2])| {
        let constraint = joint.constraint(&bodies.each_ref().map(|body| body.motion()), seconds)?;
        Some(Constraint { id: joint.id, bodies, joint: constraint })
    };
    let constraints = joints.into_iter().filter_map(constraint).collect();
    space.solver.solve(&collisions, constraints, seconds);
    push_apart(&solid.iter().map(|&(_, touch)| touch).collect::<Vec<_>>(), seconds);
    space.solved = solid.iter().map(|(contact, _)| contact.clone()).collect();
}

fn working_bodies(space: &SpaceState, joint: &Joint) -> Option<[Rc<Body>; 2]> {
    joint
        .bodies()
        .filter(|bodies| joint.state.borrow().has_started && can_move(bodies.each_ref()))
        .filter(|bodies| bodies.iter().all(|body| space.simulated.contains_key(&body.id) || !body.get().is_dynamic))
}

fn can_move(bodies: [&Rc<Body>; 2]) -> bool {
    let motions = bodies.map(|body| body.motion());
    motions.iter().all(Motion::is_finite) && motions.iter().any(|motion| motion.inverse_mass > 0.0)
}

fn change(bodies: &[Rc<Body>; 2], apply: impl FnOnce(&mut [Motion; 2])) {
    let mut motions = bodies.each_ref().map(|body| body.motion());
    apply(&mut motions);
    bodies.iter().zip(motions).for_each(|(body, motion)| body.edit().motion = motion);
}
