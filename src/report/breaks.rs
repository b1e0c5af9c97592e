//! Why one draw call began: the rule that applies, and the line to edit.

use batchlab_base::geometry::{UVec2, Vec2};
use batchlab_base::source::{Line, Setter};
use batchlab_batch::{Command, DrawKind, Material, Program, Stencil};
use batchlab_snapshot::{NodeId, Snapshot};

use crate::rule::Rule;

pub struct Break<'a> {
    pub rule: Rule,
    pub source: Option<&'a Line>,
    pub is_clipped: bool,
}

impl<'a> Break<'a> {
    /// `None` for the frame's first draw call.
    pub fn before(snapshot: &'a Snapshot, index: usize) -> Option<Self> {
        let frame = &*snapshot.frame;
        let (batch, before) = (&frame.batches[index], &frame.batches[index.checked_sub(1)?]);
        let sides = [frame.members(batch).next()?, frame.members(before).next_back()?];
        let id = |command: &Command| snapshot.tree.id_of(command.owner);
        let culprit = snapshot.tree.id_of(batch.culprit);
        let made = own_source(snapshot, culprit);
        let set = |setter| sides.iter().find_map(|side| snapshot.set_at(id(side), setter)).or(made);
        let rule = Rule::behind(batch.reason)?;
        let (profile, is_layer) = (snapshot.engine.profile(), |side: &&&Command| {
            side.draw().is_some_and(|draw| draw.kind == DrawKind::ColorLayer)
        });
        let has_batch_ids = profile.backend.is_some_and(|backend| backend.has_batch_ids);
        let lone = |side: &&Command| Some((lone_texture(snapshot, side)?, own_source(snapshot, id(side))));
        let (rule, source) = match rule {
            Rule::Texture if slots_around(snapshot, index).is_some() => (Rule::SkeletonPage, made),
            Rule::Blend if slots_around(snapshot, index).is_some() => (Rule::SlotBlend, made),
            Rule::Texture | Rule::Blend if let Some(found) = sides.iter().find_map(lone) => found,
            Rule::Texture if let Some(layer) = sides.iter().find(is_layer) => {
                (Rule::WhiteTexture, own_source(snapshot, id(layer)))
            }
            Rule::Texture if are_copies(snapshot, sides) => (Rule::TextureCopy, made),
            Rule::Texture => (Rule::Texture, naming_line(snapshot, culprit, &batch.material).or(made)),
            Rule::Blend => (Rule::Blend, set(Setter::Blend)),
            Rule::Alone(DrawKind::Unbatched) => {
                let set = snapshot.set_at(culprit, Setter::Program);
                (if has_batch_ids { Rule::NoBatchId } else { rule }, set.or(made))
            }
            Rule::Program if has_batch_ids && have_one_shader(snapshot, sides) => (Rule::BatchId, set(Setter::Program)),
            Rule::Program if have_one_shader(snapshot, sides) => (Rule::ProgramState, set(Setter::Program)),
            Rule::Program => (Rule::Program, set(Setter::Program)),
            Rule::GlobalZ => {
                let mut lifted = sides.iter().filter(|side| side.global_z != 0.0);
                (Rule::GlobalZ, lifted.find_map(|side| snapshot.set_at(id(side), Setter::GlobalZ)).or(made))
            }
            Rule::Camera if !snapshot.node(batch.culprit).is_camera() => (Rule::NestedScene, made),
            Rule::Alone(DrawKind::TileLayer) if is_later_row(snapshot, sides) => (Rule::VertexZ, made),
            rule => (rule, made),
        };
        let has_scissor = batch.state.scissor.is_some_and(|area| Some(area) != frame.list.viewport);
        Some(Self { rule, source, is_clipped: has_scissor || batch.state.stencil != Stencil::Off })
    }

    pub fn remedy(&self) -> &'static str {
        self.rule.remedy(self.is_clipped)
    }
}

/// The slots after and before a break that lies inside one skeleton.
pub(crate) fn slots_around(snapshot: &Snapshot, index: usize) -> Option<[&str; 2]> {
    let members = |index: usize| snapshot.frame.members(&snapshot.frame.batches[index]);
    let (new, old) = (members(index).next()?, members(index.checked_sub(1)?).next_back()?);
    (new.owner == old.owner).then(|| Some([snapshot.slot_of(new)?, snapshot.slot_of(old)?]))?
}

/// The engine's Lua framework makes some nodes itself, such as a button's picture when it enters the scene. For those,
/// the line to edit is that of the nearest ancestor which the game made.
fn own_source(snapshot: &Snapshot, id: NodeId) -> Option<&Line> {
    let source = snapshot.source(id)?;
    let mut sources = snapshot.tree.lineage(id).map_while(|id| snapshot.source(id));
    sources.find(|line| line.file.is_layout() || !line.file.is_framework()).or(Some(source))
}

/// If the node's own line does not contain the picture's name, the first caller that does. That caller chose the
/// picture.
fn naming_line<'a>(snapshot: &'a Snapshot, id: NodeId, material: &Material) -> Option<&'a Line> {
    let (origin, texture) = (snapshot.origin(id), snapshot.textures.get(&material.texture)?);
    let name = texture.path.as_ref()?.file_name()?.to_str()?;
    let names_it = |line: &&Line| {
        let code = line.text().split("--").next().unwrap_or_default();
        code.match_indices(name).any(|(at, _)| code[..at].ends_with(['"', '\'', '/']))
    };
    origin.source.iter().chain(&origin.callers).find(names_it)
}

/// The rule that applies if this command's texture cannot be moved to a sheet.
fn lone_texture(snapshot: &Snapshot, command: &Command) -> Option<Rule> {
    let draw = command.draw().filter(|draw| draw.kind == DrawKind::Sprite)?;
    let texture = snapshot.textures.get(&draw.material.texture).filter(|texture| texture.path.is_none())?;
    let node = snapshot.node(command.owner);
    let is_empty =
        || texture.size == UVec2::splat(2) && snapshot.frame.list.bounds_of(draw.geometry).size == Vec2::ZERO;
    match node.sprite {
        Some(_) if node.is_inner() => is_empty().then_some(Rule::EmptyWidget),
        Some(_) => is_empty().then_some(Rule::EmptySprite),
        None => (node.class == "cc.Label").then_some(Rule::SystemText),
    }
}

fn are_copies(snapshot: &Snapshot, sides: [&Command; 2]) -> bool {
    let textures = sides.map(|side| snapshot.textures.get(&side.draw()?.material.texture));
    matches!(textures, [Some(one), Some(other)] if one.name == other.name && (one.path.is_some() || other.path.is_some()))
}

fn have_one_shader(snapshot: &Snapshot, sides: [&Command; 2]) -> bool {
    let shaders = sides.map(|side| match side.draw()?.material.program {
        Program::Custom(id) => snapshot.frame.list.shadings.states.get(&id).map(|state| &state.shader),
        _ => None,
    });
    matches!(shaders, [Some(one), Some(other)] if (&one.vertex, &one.fragment) == (&other.vertex, &other.fragment))
}

/// A layer's rows are neighbouring commands in the list, whatever is drawn between them.
fn is_later_row(snapshot: &Snapshot, sides: [&Command; 2]) -> bool {
    let commands = &snapshot.frame.list.commands;
    let row = sides.into_iter().find(|side| side.draw().is_some_and(|draw| draw.kind == DrawKind::TileLayer));
    let before = row.and_then(|row| commands[..commands.element_offset(row)?].last());
    before.zip(row).is_some_and(|(before, row)| before.owner == row.owner)
}
