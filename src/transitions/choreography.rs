//! The actions and nodes that make up each style of transition.

use batchlab_base::error::Result;
use batchlab_base::geometry::{UVec2, Vec2, Vec3, uvec2, vec2};
use batchlab_batch::Blend;
use batchlab_cameras::orbit;
use batchlab_effects::queue::{begin_painting, end_painting, visit_now};
use batchlab_effects::render_texture::{RenderTexture, create_render_texture};
use batchlab_grids::{Effect, create_node_grid, play, set_grid_target, stop_grid};
use batchlab_nodes::layer::create_color_layer;
use batchlab_nodes::progress_timer;
use batchlab_nodes::progress_timer::{ProgressTimer, create_progress_timer, set_percentage};
use batchlab_scene::actions::Action;
use batchlab_scene::actions::ease::{Shape, Side};
use batchlab_scene::actions::instant::Instant;
use batchlab_scene::actions::travel::{Aim, Path};
use batchlab_scene::actions::tween::Change;
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{NodeId, World};

use crate::{Transition, finish_transition, show_incoming_scene};

/// The local Z of what a transition lays over its scenes.
const COVER: i32 = 2;
const TINY: f32 = 0.001;

#[derive(Clone, Copy)]
pub enum Style {
    /// Through a colour.
    Fade([u8; 3]),
    CrossFade,
    /// The new scene comes from this direction, over the old.
    MoveIn(Vec2),
    /// The new scene comes from this direction, and pushes the old away.
    SlideIn(Vec2),
    ShrinkGrow,
    RotoZoom,
    JumpZoom,
    Wipe(Wipe),
    /// The old scene turns away and the new one turns in, each about an axis so many degrees from Y.
    Flip {
        bearings: [f32; 2],
        is_forward: bool,
        zooms: bool,
    },
    Grid(Tiles),
}

/// One scene is drawn through a NodeGrid.
#[derive(Clone, Copy)]
pub enum Tiles {
    /// The effect takes the old scene off the new.
    Away(Effect),
    /// The old scene slides out in strips along this axis, and then the new one slides in.
    Split(usize),
    /// The new scene is a page that turns back over the old.
    PageBack,
}

/// A picture of one scene, on a ProgressTimer over the other.
#[derive(Clone, Copy)]
pub enum Wipe {
    Radial {
        reversed: bool,
    },
    Horizontal,
    Vertical,
    /// The new scene grows from the middle.
    InOut,
    OutIn,
}

impl Style {
    /// The scenes that are drawn, the lower first.
    pub(crate) fn order(self, &Transition { outgoing, incoming, grid, .. }: &Transition) -> Vec<NodeId> {
        match self {
            Self::Grid(Tiles::Away(_)) => [incoming].into_iter().chain(grid).collect(),
            Self::Grid(Tiles::Split(_)) => Vec::from_iter(grid),
            Self::Grid(Tiles::PageBack) => [outgoing].into_iter().chain(grid).collect(),
            Self::CrossFade => Vec::new(),
            Self::SlideIn(from) if from.x < 0.0 || from.y > 0.0 => vec![incoming, outgoing],
            Self::Wipe(_) => vec![incoming, outgoing],
            _ => vec![outgoing, incoming],
        }
    }
}

pub(crate) fn start(world: &mut World, id: NodeId, transition: Transition) -> Result {
    let Transition { incoming, outgoing, duration, style, .. } = transition;
    let (screen, half, quarter) = (world.view.design_size(), duration / 2.0, duration / 4.0);
    let cue = move |step: fn(&mut World, NodeId)| {
        Action::call(move |world, _| {
            world.tree.is_alive(id).then(|| step(world, id));
            Ok(())
        })
    };
    let (swap, finish) = (cue(show_incoming_scene), cue(finish_transition));
    let slowing = |action: Action| action.eased(Shape::Rate(2.0), Side::Out);
    let mut pose = |scene: NodeId, scale: f32, anchor: Vec2| {
        world.tree[scene].placement.set_scale_3d(Vec3::splat(scale));
        world.tree[scene].placement.set_anchor(anchor);
    };
    let middle = Vec2::splat(0.5);
    let parts = match style {
        Style::Fade([red, green, blue]) => {
            let cover = create_color_layer(world, [red, green, blue, 0], None)?;
            world.tree[incoming].visible = false;
            world.add_child(id, cover, COVER)?;
            vec![(cover, Action::sequence(&[Action::fade_in(half), swap, Action::fade_out(half), finish]))]
        }
        Style::Flip { bearings, is_forward, zooms } => {
            let (sweep, scale) = (if is_forward { 90.0 } else { -90.0 }, if zooms { 0.5 } else { 1.0 });
            let turn = |start, bearing, scale| {
                Action::spawn(&[orbit::turn(half, start, sweep, bearing), Action::scale_to(half, Vec2::splat(scale))])
            };
            world.tree[incoming].placement.set_scale_3d(Vec3::splat(scale));
            world.tree[incoming].visible = false;
            let arrive = [Action::delay(half), set_visible(true), turn(-sweep, bearings[1], 1.0), finish];
            vec![
                (incoming, Action::sequence(&arrive)),
                (outgoing, turn(0.0, bearings[0], scale).then(set_visible(false))),
            ]
        }
        Style::Grid(tiles) => {
            let (grid, effect) = through_grid(world, id, transition, tiles)?;
            vec![(grid, Action::sequence(&[effect, finish, stop_grid()]))]
        }
        Style::CrossFade => {
            let old = cross_fade(world, id, transition)?;
            vec![(old, Action::sequence(&[Action::fade_to(duration, 0), swap, finish]))]
        }
        Style::MoveIn(from) => {
            world.tree[incoming].placement.position = from * screen;
            vec![(incoming, slowing(Action::move_to(duration, Vec2::ZERO)).then(finish))]
        }
        Style::SlideIn(from) => {
            // The scenes overlap by half a point, so that no seam shows.
            let start = from * (screen - 0.5);
            let slide = || slowing(Action::move_by(duration, -start));
            world.tree[incoming].placement.position = start;
            vec![(incoming, slide()), (outgoing, slide().then(finish))]
        }
        Style::ShrinkGrow => {
            pose(incoming, TINY, vec2(2.0 / 3.0, 0.5));
            pose(outgoing, 1.0, vec2(1.0 / 3.0, 0.5));
            let scale = |scale| slowing(Action::scale_to(duration, Vec2::splat(scale)));
            vec![(incoming, scale(1.0)), (outgoing, scale(0.01).then(finish))]
        }
        Style::RotoZoom => {
            pose(incoming, TINY, middle);
            pose(outgoing, 1.0, middle);
            let changes = [Change::ScaleBy(Vec3::splat(TINY)), Change::RotateBy(Vec2::splat(720.0))];
            let away = Action::spawn(&changes.map(|change| Action::change(half, change))).then(Action::delay(half));
            let back = away.reversed()?.then(finish);
            vec![(outgoing, away), (incoming, back)]
        }
        Style::JumpZoom => {
            pose(incoming, 0.5, middle);
            world.tree[outgoing].placement.set_anchor(middle);
            world.tree[incoming].placement.position = screen.with_y(0.0);
            let jumps = Path::Jumps { end: -screen.with_y(0.0), height: screen.x / 4.0, count: 2 };
            let jump = || Action::travel(quarter, Aim::By, jumps.clone());
            let arrive = jump().then(Action::scale_to(quarter, Vec2::ONE));
            let leave = Action::scale_to(quarter, middle).then(jump());
            vec![(outgoing, leave), (incoming, Action::sequence(&[Action::delay(half), arrive, finish]))]
        }
        Style::Wipe(wipe) => {
            let (timer, from) = wipe_timer(world, id, transition, wipe)?;
            vec![(timer, Action::change(duration, Change::ProgressFromTo(from, 100.0 - from)).then(finish))]
        }
    };
    parts.into_iter().try_for_each(|(node, action)| world.run_action(node, action))
}

fn set_visible(visible: bool) -> Action {
    Action::untimed(Instant::SetVisible(visible))
}

/// Gives the NodeGrid, and what it must run.
fn through_grid(world: &mut World, id: NodeId, transition: Transition, tiles: Tiles) -> Result<(NodeId, Action)> {
    let (Transition { incoming, outgoing, duration, .. }, screen) = (transition, world.view.design_size());
    let grid = create_node_grid(world, Default::default())?;
    world.tree.edit::<Transition>(id).grid = Some(grid);
    world.replace_held(id, None, Some(grid))?;
    set_grid_target(world, grid, Some(if matches!(tiles, Tiles::PageBack) { incoming } else { outgoing }));
    let page = || play(duration, Effect::PageTurn, if screen.x > screen.y { uvec2(16, 12) } else { uvec2(12, 16) });
    let action = match tiles {
        Tiles::Away(Effect::PageTurn) => page(),
        Tiles::Away(effect) => play(duration, effect, uvec2((12.0 * (screen.x / screen.y)) as u32, 12)),
        Tiles::Split(axis) => {
            let out = play(duration / 2.0, Effect::Split { axis }, 3 - 2 * UVec2::AXES[axis]);
            let swap = Action::call(move |world, grid| {
                set_grid_target(world, grid, Some(incoming));
                Ok(())
            });
            let back = out.reversed()?;
            Action::sequence(&[out, swap, back]).eased(Shape::Rate(3.0), Side::InOut)
        }
        Tiles::PageBack => {
            world.tree[grid].visible = false;
            set_visible(true).then(page().reversed()?)
        }
    };
    Ok((grid, action))
}

/// Gives a render texture in the middle of the screen that shows the scene as it is now, and its sprite.
fn photograph(world: &mut World, scene: NodeId, background: Option<[f32; 4]>) -> Result<(NodeId, NodeId)> {
    let screen = world.view.design_size();
    let photo = create_render_texture(world, screen.trunc(), true)?;
    world.tree[photo].placement.position = screen / 2.0;
    begin_painting(world, photo, background)?;
    visit_now(world, scene)?;
    end_painting(world)?;
    Ok((photo, world.tree.get::<RenderTexture>(photo).sprite()))
}

/// Gives the sprite that shows the old scene.
fn cross_fade(world: &mut World, id: NodeId, transition: Transition) -> Result<NodeId> {
    let cover = create_color_layer(world, [0; 4], None)?;
    world.add_child(id, cover, COVER)?;
    let mut lay = |scene, blend| {
        let (photo, sprite) = photograph(world, scene, None)?;
        world.tree.edit::<Sprite>(sprite).blend = blend;
        world.add_child(cover, photo, 0).map(|()| sprite)
    };
    lay(transition.incoming, Blend::OPAQUE)?;
    lay(transition.outgoing, Blend::PREMULTIPLIED)
}

/// Gives the timer, and the percentage that it starts at.
fn wipe_timer(world: &mut World, id: NodeId, transition: Transition, wipe: Wipe) -> Result<(NodeId, f32)> {
    let grows = matches!(wipe, Wipe::InOut);
    let (scene, from) = if grows { (transition.incoming, 0.0) } else { (transition.outgoing, 100.0) };
    let (photo, sprite) = photograph(world, scene, Some([0.0, 0.0, 0.0, 1.0]))?;
    world.tree[photo].visible = false;
    world.add_child(id, photo, COVER)?;
    if !grows {
        show_incoming_scene(world, id);
    }
    let node = create_progress_timer(world, sprite)?;
    world.tree[node].placement.position = world.tree[photo].placement.position;
    let timer = world.tree.edit::<ProgressTimer>(node);
    match wipe {
        Wipe::Radial { reversed } => timer.restyle(None, Some(reversed)),
        _ => timer.restyle(Some(progress_timer::Style::Bar), None),
    }
    match wipe {
        Wipe::Horizontal => (timer.midpoint, timer.change_rate) = (Vec2::X, Vec2::X),
        Wipe::Vertical => (timer.midpoint, timer.change_rate) = (Vec2::ZERO, Vec2::Y),
        _ => {}
    }
    set_percentage(world, node, from);
    world.add_child(id, node, COVER).map(|()| (node, from))
}
