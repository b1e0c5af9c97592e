//! Drops from the caches what nothing else uses. The engine checks reference counts. Ours also include Lua's garbage
//! and old frames, so this looks at each kind of user instead.

use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::error::Result;
use rustc_hash::FxHashSet;

use crate::actions::Action;
use crate::actions::animation::{Animate, Animation, AnimationCache, AnimationFrame};
use crate::node::Body;
use crate::singleton::Step;
use crate::sprite::Sprite;
use crate::{Node, Singleton, Singletons, SpriteFrame, World, retained};

/// `Director:purgeCachedData`. Fonts and frames go first, since they hold textures.
pub fn purge_cached_data(world: &mut World) -> Result {
    Singletons::step(world, Step::Purge)?;
    remove_unused_frames(world);
    remove_unused_textures(world);
    Ok(())
}

pub fn remove_unused_frames(world: &mut World) {
    let used = InUse::in_world(world);
    world.cache.frames.remove_where(|frame| !used.frames.contains(&Rc::as_ptr(frame)));
}

pub fn remove_unused_textures(world: &mut World) {
    let mut used = InUse::in_world(world);
    world.cache.frames.iter().for_each(|(_, frame)| used.frame(frame));
    world.cache.remove_textures(|texture| !used.textures.contains(&texture.id));
}

#[derive(Default)]
struct InUse {
    frames: FxHashSet<*const SpriteFrame>,
    textures: FxHashSet<TextureId>,
    /// Many actions may share one, and it is walked once.
    animations: FxHashSet<*const Animation>,
}

impl InUse {
    fn in_world(world: &mut World) -> Self {
        let mut used = Self::default();
        world.tree.nodes.iter().filter(|node| node.references() > 0).for_each(|node| used.node(node));
        for node in world.actions.nodes() {
            world.actions.of(node).for_each(|action| used.action(action));
        }
        world.singletons.get::<AnimationCache>().0.values().for_each(|animation| used.animation(animation));
        used.textures.extend(world.singletons.iter().flat_map(Singleton::textures));
        for object in retained::all(world) {
            used.textures.extend(object.object::<Arc<Texture>>().map(|texture| texture.id));
            object.object().iter().for_each(|frame| used.frame(frame));
            object.object::<AnimationFrame>().iter().for_each(|frame| used.frame(&frame.picture.borrow()));
            object.object().iter().for_each(|animation| used.animation(animation));
            object.object::<Action>().iter().for_each(|action| used.action(action));
        }
        used
    }

    fn node(&mut self, node: &Node) {
        if let Some(sprite) = node.part::<Sprite>() {
            return self.frame(sprite.frame());
        }
        if let Body::Other(content) = &node.body {
            self.textures.extend(content.textures());
        }
    }

    fn action(&mut self, action: &Action) {
        action.behavior::<Animate>().iter().for_each(|animate| self.animation(&animate.animation));
        action.parts().iter().for_each(|part| self.action(part));
    }

    fn animation(&mut self, animation: &Rc<Animation>) {
        if self.animations.insert(Rc::as_ptr(animation)) {
            animation.frames.borrow().iter().for_each(|frame| self.frame(&frame.picture.borrow()));
        }
    }

    fn frame(&mut self, frame: &Rc<SpriteFrame>) {
        self.frames.insert(Rc::as_ptr(frame));
        self.textures.insert(frame.texture.id);
        let latest = frame.clone().latest();
        self.textures.insert(latest.texture.id);
        frame.made_from.iter().for_each(|frame| self.frame(frame));
    }
}
