//! Puts names and script lines to a frame's breaks, and ranks them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Rule;
use crate::batch::{Batch, Frame, Material, Owner, Program, Reason};
use crate::scene::{Node, NodeId, World};
use crate::source::{Line, Origin, Origins};

/// A frame together with the world that it was drawn from.
pub struct Analysis<'a> {
    pub world: &'a World,
    pub frame: &'a Frame,
    origins: Origins,
}

/// The draw calls that one rule costs at one script line.
#[derive(Clone, Debug)]
pub struct Cause {
    pub rule: Rule,
    pub source: Option<Line>,
    /// Indices of the frame's batches.
    pub batches: Vec<usize>,
}

impl<'a> Analysis<'a> {
    pub fn new(world: &'a World, frame: &'a Frame) -> Self {
        Self { world, frame, origins: world.sources.origins() }
    }

    pub fn node(&self, owner: Owner) -> &'a Node {
        &self.world.tree[self.id(owner)]
    }

    pub fn id(&self, owner: Owner) -> NodeId {
        self.world.tree.id_of(owner)
    }

    pub fn origin(&self, id: NodeId) -> &Origin {
        &self.origins[self.world.stack_of(id)]
    }

    /// What the engine did that may surprise, each starting with its script line.
    pub fn remarks(&self) -> Vec<String> {
        let remark = |&(text, stack): &(&str, _)| {
            self.origins[stack].source.as_ref().map_or(text.into(), |line| format!("{line}: {text}"))
        };
        self.world.log.remarks.iter().map(remark).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The nodes of a batch in draw order, each once.
    pub fn owners(&self, batch: &Batch) -> impl Iterator<Item = Owner> + use<'a> {
        let mut previous = None;
        self.frame
            .members(batch)
            .map(|command| command.owner)
            .filter(move |&owner| previous.replace(owner) != Some(owner))
    }

    /// The last node drawn before a batch, and the batch's first.
    pub fn neighbours(&self, batch: usize) -> (Option<Owner>, Option<Owner>) {
        let members = |batch: usize| self.frame.members(&self.frame.batches[batch]).map(|command| command.owner);
        (batch.checked_sub(1).and_then(|before| members(before).next_back()), members(batch).next())
    }

    /// The costliest first.
    pub fn causes(&self) -> Vec<Cause> {
        let (mut causes, mut places) = (Vec::<Cause>::new(), FxHashMap::default());
        for (index, batch) in self.frame.batches.iter().enumerate() {
            let Some(rule) = Rule::behind(batch.reason) else { continue };
            let source = &self.origin(self.id(batch.culprit)).source;
            let place = *places.entry((rule, source)).or_insert_with(|| {
                causes.push(Cause { rule, source: source.clone(), batches: Vec::new() });
                causes.len() - 1
            });
            causes[place].batches.push(index);
        }
        causes.sort_by_key(|cause| std::cmp::Reverse(cause.batches.len()));
        causes
    }

    pub fn texture_name(&self, material: &Material) -> Option<&'a str> {
        self.frame.list.textures.get(&material.texture).map(|texture| texture.name.as_str())
    }

    /// A node's name in quotes or, if it has none, its class.
    pub fn label(&self, owner: Owner) -> String {
        let node = self.node(owner);
        if node.name().is_empty() { node.class.short_name().to_owned() } else { format!("\"{}\"", node.name()) }
    }

    /// Why one batch began, in a few words that name what differs.
    pub fn detail(&self, index: usize) -> String {
        let (batch, before) = (&self.frame.batches[index], &self.frame.batches[index.saturating_sub(1)]);
        let (culprit, class) = (self.label(batch.culprit), self.node(batch.culprit).class.short_name());
        let texture = |batch: &Batch| self.texture_name(&batch.material).unwrap_or("no texture");
        match batch.reason {
            Reason::First => "the frame's first draw".into(),
            Reason::Texture if texture(batch) == texture(before) => {
                format!("another texture that is also called {}", texture(batch))
            }
            Reason::Texture => format!("{} after {}", texture(batch), texture(before)),
            Reason::Blend => format!("blends {} after {}", batch.material.blend, before.material.blend),
            Reason::Program if program_name(batch.material.program) == program_name(before.material.program) => {
                "another GLProgramState object".into()
            }
            Reason::Program => {
                format!("{} after {}", program_name(batch.material.program), program_name(before.material.program))
            }
            Reason::DrawsAlone(_) => format!("this {class} draws alone"),
            Reason::AfterAlone(_) => format!("follows {culprit}, which draws alone"),
            Reason::EnterClip => format!("{culprit} clears its stencil"),
            Reason::ClipStencil => format!("{culprit} draws its shape"),
            Reason::ClipContent | Reason::EnterScissor => format!("enters the clip {culprit}"),
            Reason::LeaveClip | Reason::LeaveScissor => format!("leaves the clip {culprit}"),
            Reason::EnterTarget => format!("draws into {culprit}"),
            Reason::LeaveTarget => format!("follows the drawing into {culprit}"),
            Reason::GlobalZ => {
                let z = |owner: Option<Owner>| owner.map_or(0.0, |owner| self.node(owner).global_z());
                format!("global Z {} after {}", z(self.neighbours(index).1), z(self.neighbours(index).0))
            }
            Reason::BufferFull => {
                format!("the engine's {} quads are used up", self.frame.options.engine.rules().buffer_quads)
            }
            Reason::PaletteFull => format!("the palette's {} slots are used up", self.frame.options.palette_size),
        }
    }
}

pub(super) fn program_name(program: Program) -> &'static str {
    match program {
        Program::Textured => "the default shader",
        Program::AlphaTest => "the alpha test shader",
        Program::Gray => "the grey shader",
        Program::Shape | Program::Stroke => "the DrawNode shader",
        Program::Custom(_) => "a custom shader",
    }
}
