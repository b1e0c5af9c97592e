//! What a script draws outside the visit, with `Node:visit` and a render texture's `begin` and `end`.
//! It is drawn with the next frame, before the scene.

use std::ops::Range;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Affine2;
use batchlab_batch::{Command, DisplayList, Op};
use batchlab_lang::tr;
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{Canvas, MAX_NODES, NodeId, Place, World};
use rustc_hash::FxHashMap;

use crate::painting::Paintings;
use crate::render_texture::RenderTexture;

/// How many render textures may be begun inside each other.
const MAX_NESTING: usize = 16;

#[derive(Default)]
pub(crate) struct Queue {
    /// What the visits gave.
    list: DisplayList,
    steps: Vec<Step>,
    /// A render texture has one queue for the whole frame, which the engine runs once for each `begin`.
    passes: FxHashMap<NodeId, Vec<Step>>,
    open: Vec<NodeId>,
    /// A sprite has one command, so all its visits show it as it was in the last.
    sprites: FxHashMap<NodeId, Command>,
}

enum Step {
    Commands(Range<usize>),
    /// Runs a render texture's queue.
    Pass(NodeId),
    Begin {
        clears: bool,
    },
    End,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The canvas must be empty.
    pub fn emit(&self, canvas: &mut Canvas) {
        if let Some(&open) = self.open.last() {
            return canvas.fail(&place(canvas, open), Error::new("this RenderTexture was begun, but not ended"));
        }
        if !self.is_empty() {
            let DisplayList { size, viewport, clear_color, .. } = *canvas.list;
            *canvas.list = DisplayList { size, viewport, clear_color, ..self.list.clone() };
            canvas.list.commands.clear();
            self.emit_steps(&self.steps, None, 0, canvas);
        }
    }

    fn emit_steps(&self, steps: &[Step], target: Option<(&Place, &RenderTexture)>, depth: usize, canvas: &mut Canvas) {
        for step in steps {
            match (step, target) {
                (Step::Commands(range), _) => {
                    let latest =
                        |command: &Command| *self.sprites.get(&canvas.tree.id_of(command.owner)).unwrap_or(command);
                    self.list.commands[range.clone()].iter().for_each(|command| canvas.list.push(latest(command)));
                }
                (&Step::Pass(id), _) => self.emit_pass(id, depth, canvas),
                (&Step::Begin { clears }, Some((at, texture))) => texture.begin(at, canvas, clears),
                (Step::End, Some((at, _))) => RenderTexture::end(at, canvas),
                (_, None) => unreachable!("only a render texture's queue begins and ends"),
            }
        }
    }

    fn emit_pass(&self, id: NodeId, depth: usize, canvas: &mut Canvas) {
        let at = place(canvas, id);
        // Queues that run each other never end, and so reach this too.
        if depth == MAX_NESTING || canvas.list.commands.len() > MAX_NODES {
            canvas.fail(
                &at,
                Error::new(format!(
                    "this RenderTexture is begun too often in one frame, inside itself, or inside {MAX_NESTING} others"
                )),
            );
        }
        if !canvas.has_failed() {
            canvas.command(&at, Op::OpenGroup);
            self.emit_steps(&self.passes[&id], Some((&at, canvas.tree.get(id))), depth + 1, canvas);
            canvas.command(&at, Op::CloseGroup);
        }
    }

    fn push(&mut self, step: Step) {
        match self.open.last() {
            Some(&open) => self.passes.entry(open).or_default().push(step),
            None => self.steps.push(step),
        }
    }
}

fn place<'a>(canvas: &Canvas<'a>, id: NodeId) -> Place<'a> {
    Place { node: &canvas.tree[id], owner: id.owner(), transform: Affine2::IDENTITY }
}

/// Sends what is visited from now on into a render texture, after clearing it to a colour if one is given.
pub fn begin_painting(world: &mut World, id: NodeId, clear: Option<[f32; 4]>) -> Result {
    if world.singletons.get::<Paintings>().queue.open.contains(&id) {
        return Err(Error::engine_asserts("this RenderTexture has been begun already, and not ended"));
    }
    if world.singletons.get::<Paintings>().queue.passes.contains_key(&id) {
        world.remark(id, tr!("begun-twice"));
    }
    if let Some(color) = clear {
        world.tree.edit::<RenderTexture>(id).clear_with(color);
    }
    let queue = &mut world.singletons.get::<Paintings>().queue;
    queue.push(Step::Pass(id));
    queue.open.push(id);
    queue.push(Step::Begin { clears: clear.is_some() });
    world.tree.invalidate();
    Ok(())
}

/// Ends the render texture that was begun last.
pub fn end_painting(world: &mut World) -> Result {
    let queue = &mut world.singletons.get::<Paintings>().queue;
    if queue.open.is_empty() {
        return Err(Error::engine_asserts("a RenderTexture is ended that was not begun"));
    }
    queue.push(Step::End);
    queue.open.pop();
    Ok(())
}

/// Queues a subtree as it is now, as if it had no parent. Nothing in it is culled.
pub fn visit_now(world: &mut World, id: NodeId) -> Result {
    queue_subtree(world, id, false)
}

/// Queues what a node draws itself, where it is in its scene.
pub fn draw_now(world: &mut World, id: NodeId) -> Result {
    queue_subtree(world, id, true)
}

fn queue_subtree(world: &mut World, id: NodeId, alone: bool) -> Result {
    world.settle()?;
    let parent = world.tree.parent(id).filter(|_| alone).map(|parent| world.tree.to_world(parent)).unwrap_or_default();
    world.tree.invalidate();
    let mut list = std::mem::take(&mut world.singletons.get::<Paintings>().queue.list);
    list.size = world.view.frame_size();
    let start = list.commands.len();
    let mut canvas = Canvas::new(world, &mut list);
    canvas.stop_culling();
    canvas.visit(id, &(world.view.to_pixels() * parent));
    let visited = canvas.finish(world);
    if alone {
        list.commands.extract_if(start.., |it| it.owner != id.owner() || it.draw().is_none()).for_each(drop);
    }
    for command in &list.commands[start..] {
        let owner = world.tree.id_of(command.owner);
        let is_sprite = world.tree[owner].part::<Sprite>().is_some();
        if is_sprite && world.singletons.get::<Paintings>().queue.sprites.insert(owner, *command).is_some() {
            world.remark(owner, tr!("visited-twice"));
        }
    }
    let (queue, end) = (&mut world.singletons.get::<Paintings>().queue, list.commands.len());
    queue.list = list;
    queue.push(Step::Commands(start..end));
    if end.max(queue.list.quads.len() / 4) > MAX_NODES {
        return Err(Error::new(format!("one frame has visited more than the limit of {MAX_NODES} nodes")));
    }
    visited
}
