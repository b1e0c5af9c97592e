//! What a family of nodes keeps for a whole run, as the engine's singletons do, and its part in a frame.

use std::any::{Any, TypeId};

use batchlab_assets::TextureId;
use batchlab_base::error::Result;

use crate::{Canvas, World};

/// A world has one of each type, made on first use. They take each step in the order in which they were made.
pub trait Singleton: Any {
    /// Runs once scripts are done with a frame, before nodes do the layout that they have put off.
    fn before_layout(_world: &mut World) -> Result
    where
        Self: Sized,
    {
        Ok(())
    }

    /// Does what the engine does during its visit.
    fn after_layout(_world: &mut World) -> Result
    where
        Self: Sized,
    {
        Ok(())
    }

    /// Adds commands before the scene's.
    fn before_visit(&self, _canvas: &mut Canvas) {}

    /// Adds what the frame's commands refer to.
    fn after_visit(&self, _canvas: &mut Canvas) {}

    /// Runs once for each frame, drawn or not, just before the next starts.
    fn end_frame(_world: &mut World) -> Result
    where
        Self: Sized,
    {
        Ok(())
    }

    /// Answers `Director:purgeCachedData`.
    fn purge(_world: &mut World) -> Result
    where
        Self: Sized,
    {
        Ok(())
    }

    /// The textures that it keeps from being purged.
    fn textures(&self) -> Vec<TextureId> {
        Vec::new()
    }

    /// Whether the next frame differs from this one even if no node changes.
    fn is_animated(&self) -> bool {
        false
    }
}

/// The steps of a [`Singleton`] that take the whole world.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    BeforeLayout,
    AfterLayout,
    EndFrame,
    Purge,
}

struct Entry {
    id: TypeId,
    state: Box<dyn Singleton>,
    take_step: fn(&mut World, Step) -> Result,
}

fn take_step<T: Singleton>(world: &mut World, step: Step) -> Result {
    match step {
        Step::BeforeLayout => T::before_layout(world),
        Step::AfterLayout => T::after_layout(world),
        Step::EndFrame => T::end_frame(world),
        Step::Purge => T::purge(world),
    }
}

#[derive(Default)]
pub struct Singletons(Vec<Entry>);

impl Singletons {
    pub fn get<T: Singleton + Default>(&mut self) -> &mut T {
        let id = TypeId::of::<T>();
        let place = self.0.iter().position(|entry| entry.id == id).unwrap_or_else(|| {
            self.0.push(Entry { id, state: Box::new(T::default()), take_step: take_step::<T> });
            self.0.len() - 1
        });
        (&mut *self.0[place].state as &mut dyn Any).downcast_mut().expect("it is filed under its own type")
    }

    /// `None` if it has not been used yet.
    pub fn find<T: Singleton>(&self) -> Option<&T> {
        self.iter().find_map(|state| (state as &dyn Any).downcast_ref())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn Singleton> {
        self.0.iter().map(|entry| &*entry.state)
    }

    pub(crate) fn step(world: &mut World, step: Step) -> Result {
        (0..world.singletons.0.len()).try_for_each(|place| (world.singletons.0[place].take_step)(world, step))
    }
}
