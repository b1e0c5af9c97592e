//! The scene stack, and the order of things within a frame.

use std::collections::BTreeSet;
use std::time::Instant;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;

use crate::camera::add_default_camera;
use crate::events::{Event, Input, Payload, Topic};
use crate::model_views::{self, ModelViews};
use crate::singleton::Step;
use crate::{Class, NODE, NodeId, Singleton, Singletons, World};

pub static SCENE: Class = Class::new("cc.Scene", &NODE);
/// A scene that shows two others, and sends them their enter and exit events itself.
pub static TRANSITION: Class = Class::new("cc.TransitionScene", &SCENE);

/// The time from frame to frame, in seconds.
pub const STEP: f32 = 1.0 / 60.0;

pub struct Director {
    stack: Vec<NodeId>,
    running: Option<NodeId>,
    next: Option<NodeId>,
    /// Whether the scene that leaves next is gone for good.
    cleans_up: bool,
    /// Drawn over every scene.
    notification_node: Option<NodeId>,
    /// Those that are running, in the order in which they entered.
    pub(crate) cameras: Vec<NodeId>,
    /// Those that scenes were made with.
    pub(crate) default_cameras: BTreeSet<NodeId>,
    /// The one whose nodes a touch is now offered to.
    pub(crate) visiting_camera: Option<NodeId>,
    pub(crate) model_views: ModelViews,
    /// Whether the projection is the 2D one, in place of the perspective one.
    pub(crate) is_orthographic: bool,
    pub(crate) depth_test: bool,
    frames: u32,
    /// Stops the scheduler, but not input or drawing.
    pub paused: bool,
    /// The game has asked to quit, and its last frame stays.
    pub ended: bool,
    clear_color: [f32; 4],
}

impl Default for Director {
    fn default() -> Self {
        Self {
            stack: Vec::new(),
            running: None,
            next: None,
            cleans_up: false,
            notification_node: None,
            cameras: Vec::new(),
            default_cameras: BTreeSet::new(),
            visiting_camera: None,
            model_views: ModelViews::default(),
            is_orthographic: false,
            depth_test: false,
            frames: 0,
            paused: false,
            ended: false,
            clear_color: [0.0, 0.0, 0.0, 1.0],
        }
    }
}

impl Director {
    pub fn running_scene(&self) -> Option<NodeId> {
        self.running
    }

    /// Whether a scene runs, or will on the next frame.
    pub fn has_scene(&self) -> bool {
        self.running.or(self.next).is_some()
    }

    pub fn notification_node(&self) -> Option<NodeId> {
        self.notification_node
    }

    pub fn visiting_camera(&self) -> Option<NodeId> {
        self.visiting_camera
    }

    pub fn is_orthographic(&self) -> bool {
        self.is_orthographic
    }

    pub fn clear_color(&self) -> [f32; 4] {
        self.clear_color
    }

    pub fn cleans_up(&self) -> bool {
        self.cleans_up
    }

    /// How many frames have been completed.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The trees that a frame shows, in order.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> + use<> {
        [self.running, self.notification_node].into_iter().flatten()
    }
}

impl World {
    /// Runs a frame up to the visit: input, the scheduler, then the change of scene.
    pub fn advance(&mut self, inputs: &[Input]) -> Result {
        let start = Instant::now();
        self.timings.actions = Default::default();
        if self.director.frames > 0 {
            Singletons::step(self, Step::EndFrame)?;
            self.collect_garbage();
        }
        if !self.director.ended {
            inputs.iter().try_for_each(|input| self.dispatch_input(input))?;
            if !self.director.paused {
                self.announce("director_before_update")?;
                self.run_scheduler(STEP)?;
                self.announce("director_after_update")?;
            }
            self.announce("director_before_draw")?;
            self.switch_scene()?;
        }
        self.director.frames += 1;
        let switched = Instant::now();
        Singletons::step(self, Step::BeforeLayout)?;
        self.settle()?;
        Singletons::step(self, Step::AfterLayout)?;
        model_views::follow(self);
        self.timings.script = switched - start - self.timings.actions;
        self.timings.sort = switched.elapsed();
        Ok(())
    }

    /// Does the work that nodes have put off, which leaves the tree ready to visit.
    pub fn settle(&mut self) -> Result {
        // A refresh may ask for others, as a layout does when it resizes the layouts in it.
        for _ in 0..crate::MAX_DEPTH {
            if self.awaiting_refresh.is_empty() {
                break;
            }
            for id in std::mem::take(&mut self.awaiting_refresh) {
                self.refresh(id).map_err(|error| self.blame(id, error))?;
            }
        }
        self.normalized.follow_parent_sizes(&mut self.tree);
        self.tree.sort_children();
        Ok(())
    }

    pub fn create_scene(&mut self, class: &'static Class) -> Result<NodeId> {
        let scene = self.create_empty(class)?;
        self.fill_screen(scene)?;
        add_default_camera(self, scene).map(|()| scene)
    }

    /// Sizes and anchors a node as scenes and layers start out.
    pub fn fill_screen(&mut self, id: NodeId) -> Result {
        let placement = &mut self.tree[id].placement;
        placement.set_ignores_anchor(true);
        placement.set_anchor(Vec2::splat(0.5));
        self.set_size(id, self.view.design_size())
    }

    pub fn run_with_scene(&mut self, scene: NodeId) -> Result {
        if self.director.running.is_some() {
            return Err(Error::engine_asserts("a scene is running already; use replaceScene"));
        }
        self.push_scene(scene);
        Ok(())
    }

    pub fn push_scene(&mut self, scene: NodeId) {
        self.retain(scene);
        self.director.stack.push(scene);
        (self.director.next, self.director.cleans_up) = (Some(scene), false);
    }

    pub fn replace_scene(&mut self, scene: NodeId) -> Result {
        if self.director.next == Some(scene) {
            return Ok(());
        }
        let replaced = self.director.running.and_then(|_| self.director.stack.pop());
        let never_shown = self.director.next.filter(|_| replaced.is_some());
        self.push_scene(scene);
        self.director.cleans_up = replaced.is_some();
        never_shown.map_or(Ok(()), |scene| self.discard_scene(scene))?;
        replaced.into_iter().for_each(|scene| self.release(scene));
        Ok(())
    }

    pub fn pop_scene(&mut self) -> Result {
        self.pop_to_level(self.director.stack.len().saturating_sub(1))
    }

    /// Leaves `level` scenes on the stack. With none left, the game ends.
    pub fn pop_to_level(&mut self, level: usize) -> Result {
        if self.director.running.is_none() {
            return Err(Error::engine_asserts("no scene is running yet"));
        }
        self.director.ended |= level == 0;
        while level > 0 && self.director.stack.len() > level {
            let scene = self.director.stack.remove(self.director.stack.len() - 1);
            (self.director.next, self.director.cleans_up) = (self.director.stack.last().copied(), true);
            if self.director.running != Some(scene) {
                self.discard_scene(scene)?;
            }
            self.release(scene);
        }
        Ok(())
    }

    pub fn set_notification_node(&mut self, node: Option<NodeId>) -> Result {
        self.tree.invalidate();
        node.into_iter().for_each(|node| self.retain(node));
        if let Some(old) = std::mem::replace(&mut self.director.notification_node, node) {
            self.leave(old, true)?;
            self.release(old);
        }
        node.map_or(Ok(()), |node| self.enter(node).and_then(|()| self.finish_entering(node)))
    }

    pub fn set_clear_color(&mut self, color: [f32; 4]) {
        self.director.clear_color = color;
        self.tree.invalidate();
    }

    pub fn set_depth_test(&mut self, on: bool) {
        self.director.depth_test = on;
        self.tree.invalidate();
    }

    /// Whether a frame could differ from the last with no input.
    pub fn is_animated(&self) -> bool {
        let ticking = self.has_running_actions()
            || self.scheduler.is_busy(&self.tree)
            || self.singletons.iter().any(Singleton::is_animated);
        !self.director.ended && (self.director.next.is_some() || (ticking && !self.director.paused))
    }

    fn discard_scene(&mut self, scene: NodeId) -> Result {
        if self.tree[scene].is_running() {
            self.exit(scene)?;
        }
        self.cleanup(scene)
    }

    /// Dispatches one of the Director's own events, if this engine has it.
    fn announce(&mut self, name: &str) -> Result {
        let heard = self.engine.profile().director_events.contains(&name)
            && self.events.has_listeners(&Topic::Custom(name.into()));
        if heard { self.dispatch_custom(&Event::new(Payload::Custom(name.into()))) } else { Ok(()) }
    }

    fn switch_scene(&mut self) -> Result {
        let Some(next) = self.director.next else { return Ok(()) };
        self.announce("director_before_set_next_scene")?;
        let is_transition = |world: &Self, scene| world.tree[scene].class.is(&TRANSITION);
        let old = self.director.running;
        if let Some(old) = old.filter(|_| !is_transition(self, next)) {
            self.leave(old, self.director.cleans_up)?;
        }
        // The old scene's handlers may have chosen another.
        let next = self.director.next.take().filter(|&next| self.tree.is_alive(next));
        let next = next.ok_or_else(|| Error::engine_asserts("the next scene was released before it could run"))?;
        self.retain(next);
        self.director.running = Some(next);
        self.tree.invalidate();
        let entered_by_transition = old.is_some_and(|old| is_transition(self, old)) && self.tree[next].is_running();
        old.into_iter().for_each(|old| self.release(old));
        if !entered_by_transition {
            self.enter(next)?;
            self.finish_entering(next)?;
        }
        self.announce("director_after_set_next_scene")
    }
}
