//! One running game: its nodes, clock, caches and listeners, and the life and death of nodes.

use std::time::Duration;

use batchlab_assets::{Files, MAX_IMAGE_SIDE};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{UVec2, Vec2};
use batchlab_base::memory::Allowance;
use batchlab_base::source::{Setter, Sources, StackId};
use batchlab_profile::{Engine, Profile};

use crate::actions::Actions;
use crate::camera::reset_default_cameras;
use crate::events::Dispatcher;
use crate::node::{Body, Flag};
use crate::normalized::NormalizedPositions;
use crate::{
    Cache, Class, Content, Director, Log, Node, NodeId, Notice, Platform, Policy, Scheduler, Singletons, Tree, View,
};

pub struct World {
    pub tree: Tree,
    pub director: Director,
    pub view: View,
    pub scheduler: Scheduler,
    pub actions: Actions,
    pub events: Dispatcher,
    pub singletons: Singletons,
    pub files: Files,
    pub cache: Cache,
    pub sources: Sources,
    pub log: Log,
    /// Whose rules hold.
    pub engine: Engine,
    /// The engine that a game's files say it was written for. Its Lua API is there under any rules.
    pub home_engine: Option<Engine>,
    pub platform: Platform,
    forced: Setup,
    /// Multiplies the colour of the whole frame.
    pub brightness: [f32; 4],
    /// The engine's `rand()`, from a fixed seed.
    pub random: fastrand::Rng,
    pub timings: Timings,
    pub memory: Allowance,
    /// Nodes made during this frame. Each holds a reference that ends with the frame, as in the engine's autorelease
    /// pool.
    newborn: Vec<NodeId>,
    /// Nodes released during this frame. Their data stays until it ends.
    released: Vec<u32>,
    pub(crate) awaiting_refresh: Vec<NodeId>,
    pub normalized: NormalizedPositions,
}

/// The choices that the command line and the scene can both make.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setup {
    pub engine: Option<Engine>,
    /// Of the frame, in pixels.
    pub size: Option<UVec2>,
}

impl Setup {
    const DEFAULT_SIZE: UVec2 = UVec2::new(960, 640);

    pub fn check_size(size: UVec2) -> Result {
        if size.min_element() == 0 || size.max_element() > MAX_IMAGE_SIDE {
            return Err(Error::new(format!("each side of the frame must be from 1 to {MAX_IMAGE_SIDE} pixels")));
        }
        Ok(())
    }
}

/// How many of a node's references are a script's.
#[derive(Default)]
struct ScriptReferences(u64);

/// How long the stages of the last frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    pub actions: Duration,
    /// Input, updates, timers and scene changes.
    pub script: Duration,
    /// Deferred layout, and sorting children by local Z.
    pub sort: Duration,
    /// Turning nodes into commands.
    pub visit: Duration,
    pub batch: Duration,
}

impl World {
    /// What `forced` sets, the scene cannot change.
    pub fn new(files: Files, forced: Setup) -> Self {
        Self {
            tree: Tree::default(),
            director: Director::default(),
            view: View::new(forced.size.unwrap_or(Setup::DEFAULT_SIZE)),
            scheduler: Scheduler::default(),
            actions: Actions::default(),
            events: Dispatcher::default(),
            singletons: Singletons::default(),
            files,
            cache: Cache::default(),
            sources: Sources::default(),
            log: Log::default(),
            engine: forced.engine.unwrap_or_default(),
            home_engine: None,
            platform: Platform::default(),
            forced,
            brightness: [1.0; 4],
            random: fastrand::Rng::with_seed(1),
            timings: Timings::default(),
            memory: Allowance::default(),
            newborn: Vec::new(),
            released: Vec::new(),
            awaiting_refresh: Vec::new(),
            normalized: NormalizedPositions::default(),
        }
    }

    /// Grants what the scene asks for, where it was not forced.
    pub fn ask_for(&mut self, wish: Setup) -> Result {
        if self.tree.count() > 0 {
            return Err(Error::new("the engine and the size must be chosen before the first node is made"));
        }
        wish.size.map_or(Ok(()), Setup::check_size)?;
        self.engine = self.forced.engine.or(wish.engine).unwrap_or(self.engine);
        if let Some(size) = wish.size.filter(|_| self.forced.size.is_none()) {
            self.view = View::new(size);
        }
        Ok(())
    }

    /// The profiles whose Lua APIs the scene can use.
    pub fn profiles(&self) -> impl Iterator<Item = &'static Profile> + use<> {
        self.home_engine.into_iter().chain([self.engine]).map(Engine::profile)
    }

    pub fn set_design_size(&mut self, size: Vec2, policy: Policy) {
        self.view.set_design_size(size, policy);
        reset_default_cameras(self);
        self.tree.invalidate();
    }

    /// Applies to what is made from now on.
    pub fn set_content_scale(&mut self, scale: f32) -> Result {
        if scale <= 0.0 {
            return Err(Error::new("the content scale factor must be above zero"));
        }
        self.view.content_scale = scale;
        self.cache.forget_names();
        Ok(())
    }

    /// Makes a node that draws nothing. Like every new node, it dies with the frame unless something keeps it.
    pub fn create_empty(&mut self, class: &'static Class) -> Result<NodeId> {
        self.create_with(class, Body::Empty)
    }

    pub fn create(&mut self, class: &'static Class, content: impl Content) -> Result<NodeId> {
        self.create_with(class, Body::Other(Box::new(content)))
    }

    pub(crate) fn create_with(&mut self, class: &'static Class, body: Body) -> Result<NodeId> {
        let id = self.tree.insert(class, body)?;
        self.newborn.push(id);
        Ok(id)
    }

    /// The nodes made during this frame, oldest first.
    #[inline]
    pub fn newborn(&self) -> &[NodeId] {
        &self.newborn
    }

    /// The stack that made the node or, if the engine made it, its nearest ancestor.
    pub fn stack_of(&self, id: NodeId) -> StackId {
        self.tree
            .lineage(id)
            .map(|node| self.tree[node].stack)
            .find(|&stack| stack != StackId::default())
            .unwrap_or_default()
    }

    /// Places an error at the line that made a node.
    pub fn blame(&self, id: NodeId, error: Error) -> Error {
        error.at(|| self.sources.lines(self.stack_of(id)))
    }

    /// Has the report say something about the line that made a node.
    pub fn remark(&mut self, id: NodeId, text: &'static str) {
        self.log.remarks.insert((text, self.stack_of(id)));
    }

    #[inline]
    pub fn set_size(&mut self, id: NodeId, size: Vec2) -> Result {
        if self.tree[id].placement.size() == size {
            return Ok(());
        }
        self.tree[id].placement.set_size(size);
        self.notify(id, Notice::Resized)
    }

    pub fn set_global_z(&mut self, id: NodeId, z: f32) -> Result {
        // The engine queues NaN with zero. Reports hold only finite numbers.
        let z = if z.is_nan() { 0.0 } else { z.clamp(f32::MIN, f32::MAX) };
        if std::mem::replace(&mut self.tree[id].global_z, z).partial_cmp(&0.0) != z.partial_cmp(&0.0) {
            self.tree.set_setter_stack(id, Setter::GlobalZ, StackId::default());
        }
        self.notify(id, Notice::GlobalZChanged)
    }

    #[inline]
    pub fn notify(&mut self, id: NodeId, notice: Notice) -> Result {
        let node = &self.tree[id];
        if node.class.reacts { node.class.react(self, id, notice) } else { Ok(()) }
    }

    /// Asks for one [`Notice::Refresh`] before the next visit.
    #[inline]
    pub fn request_refresh(&mut self, id: NodeId) {
        let flags = &mut self.tree.quietly(id).flags;
        if !flags.has(Flag::AwaitsRefresh) {
            flags.set(Flag::AwaitsRefresh, true);
            self.awaiting_refresh.push(id);
        }
    }

    pub fn awaiting_refresh(&self) -> &[NodeId] {
        &self.awaiting_refresh
    }

    /// Delivers the node's [`Notice::Refresh`] now, if it asked for one.
    #[inline]
    pub fn refresh(&mut self, id: NodeId) -> Result {
        if !self.tree.is_alive(id) || !self.tree[id].flags.has(Flag::AwaitsRefresh) {
            return Ok(());
        }
        self.tree.quietly(id).flags.set(Flag::AwaitsRefresh, false);
        // A script may catch the error, and the node must not then be drawn half done.
        self.notify(id, Notice::Refresh).inspect_err(|_| self.request_refresh(id))?;
        self.memory.check()
    }

    /// The node, once any layout that it has put off is done.
    pub fn measured(&mut self, id: NodeId) -> Result<&Node> {
        self.refresh(id)?;
        self.notify(id, Notice::Measured)?;
        Ok(&self.tree[id])
    }

    pub fn retain(&mut self, id: NodeId) {
        let node = self.tree.quietly(id);
        node.references = node.references.saturating_add(1);
    }

    pub fn release(&mut self, id: NodeId) {
        if !self.tree.is_alive(id) {
            return;
        }
        self.tree.quietly(id).references -= 1;
        if self.tree[id].references > 0 {
            return;
        }
        // Releasing references cannot fail, and there is no caller to report an error to.
        _ = self.notify(id, Notice::Released);
        self.stop_all_actions(id);
        self.unschedule_update(id);
        self.remove_listeners_of(id);
        self.tree.unlink(id);
        let node = self.tree.quietly(id);
        node.generation = node.generation.wrapping_add(1);
        self.released.push(id.index);
        for child in self.tree.all_children(id).collect::<Vec<_>>() {
            self.tree.unlink(child);
            self.release(child);
        }
        for held in self.tree[id].held().to_vec() {
            self.release(held);
        }
    }

    /// Releases a reference at the end of the frame.
    pub fn autorelease(&mut self, id: NodeId) {
        self.newborn.push(id);
    }

    pub fn retain_for_script(&mut self, id: NodeId) {
        self.retain(id);
        self.tree.quietly(id).attachment::<ScriptReferences>().0 += 1;
    }

    /// A script's `release`, which must not take a reference that the engine holds.
    pub fn release_retained(&mut self, id: NodeId) -> Result {
        self.take_script_reference(id).map(|()| self.release(id))
    }

    pub fn autorelease_retained(&mut self, id: NodeId) -> Result {
        self.take_script_reference(id).map(|()| self.autorelease(id))
    }

    fn take_script_reference(&mut self, id: NodeId) -> Result {
        let ScriptReferences(count) = self.tree.quietly(id).attachment();
        let surplus = || Error::engine_asserts("this node is released more often than it was retained");
        *count = count.checked_sub(1).ok_or_else(surplus)?;
        Ok(())
    }

    /// Frees what the last frame left behind.
    pub(crate) fn collect_garbage(&mut self) {
        for id in std::mem::take(&mut self.newborn) {
            self.release(id);
        }
        for index in self.released.drain(..) {
            self.tree.recycle(index);
        }
    }
}
