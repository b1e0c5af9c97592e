//! Summarises what is on the screen by the code that made it, and lists the nodes that listen for touches.

use std::collections::BTreeMap;
use std::sync::Arc;

use batchlab_base::geometry::{Affine2, Rect};
use batchlab_lang::tr;
use batchlab_scene::sprite::SPRITE;
use batchlab_scene::{NodeId, World};
use batchlab_widgets::layout::Layout;
use batchlab_widgets::menu::MENU;
use batchlab_widgets::menu_item::{MENU_ITEM, MenuItem};
use batchlab_widgets::scroll_view::SCROLL_VIEW;
use batchlab_widgets::text_field::TEXT_FIELD;
use batchlab_widgets::widget::{WIDGET, Widget};

use crate::sites::{Site, Sites, digest, is_named_scene};
use crate::target::listens_to_touches;

/// Weights: how strongly each kind of node identifies a screen.
const DETAIL: u32 = 1;
pub const CONTROL: u32 = 3;
const BACKDROP: u32 = 5;
/// The share of the frame from which a drawn node is a backdrop, such as a dialog's panel.
const BACKDROP_SHARE: f32 = 0.12;
/// The share from which a drawn node is a cover: too large to be a game piece.
const COVER_SHARE: f32 = 0.3;

/// The visible nodes, parents first, each with its box in the frame's pixels.
pub type Shown = [(NodeId, Rect)];

pub fn shown_nodes(world: &World) -> Vec<(NodeId, Rect)> {
    let mut pending: Vec<(NodeId, Affine2)> = world.director.roots().map(|id| (id, world.view.to_pixels())).collect();
    let (mut shown, is_flat) = (Vec::new(), !world.has_depth_or_cameras());
    while let Some((id, outer)) = pending.pop() {
        let node = &world.tree[id];
        if node.visible {
            let to_pixels = outer * node.placement.to_parent();
            let area = Rect::of_size(node.placement.size());
            let projected =
                || Rect::around(world.points_on_screen(id, area.corners())).transformed(&world.view.to_pixels());
            shown.push((id, if is_flat { area.transformed(&to_pixels) } else { projected() }));
            let first = pending.len();
            pending.extend(world.tree.all_children(id).map(|child| (child, to_pixels)));
            pending[first..].reverse();
        }
    }
    shown
}

pub fn frame_of(world: &World) -> Rect {
    Rect::of_size(world.view.frame_size().as_vec2())
}

/// How much of the frame a box covers.
pub fn share_of_frame(world: &World, area: Rect) -> f32 {
    let frame = frame_of(world);
    area.intersection(frame).size.element_product() / frame.size.element_product()
}

pub fn is_drawn(world: &World, id: NodeId) -> bool {
    let node = &world.tree[id];
    (node.class.is(&SPRITE) || node.has_content() && node.part::<Layout>().is_none()) && node.displayed_color()[3] > 0
}

/// Whether a touch on it could run the game's code. Editors turn touches on for panels that do nothing with them.
pub fn reacts(world: &World, id: NodeId) -> bool {
    let node = &world.tree[id];
    if node.class.is(&MENU_ITEM) {
        return world.tree.parent(id).is_some_and(|parent| world.tree[parent].class.is(&MENU));
    }
    let has_callback = |widget: &Widget| {
        [&widget.on_touch, &widget.on_click, &widget.on_event].iter().any(|callback| callback.is_some())
            || world.events.listeners_of(id).len() > 1
            || node.class.is(&SCROLL_VIEW)
            || node.class.is(&TEXT_FIELD)
    };
    listens_to_touches(world, id)
        && !node.class.is(&MENU)
        && (!node.class.is(&WIDGET) || node.part().is_some_and(has_callback))
}

/// How many nodes cover much of the frame, and how many react to touches. Opening a dialog raises both.
#[derive(Clone, Copy, Default)]
pub struct DialogDepth {
    pub covers: usize,
    pub controls: usize,
}

impl DialogDepth {
    pub fn of(world: &World, shown: &Shown) -> Self {
        let covers =
            shown.iter().filter(|&&(id, area)| share_of_frame(world, area) >= COVER_SHARE && is_drawn(world, id));
        Self { covers: covers.count(), controls: shown.iter().filter(|&&(id, _)| reacts(world, id)).count() }
    }
}

/// The sites of the visible nodes.
#[derive(Debug, Default)]
pub struct View {
    pub id: u64,
    /// Sorted, each with its weight.
    pub sites: Vec<(Site, u32)>,
}

impl View {
    pub fn of(world: &World, shown: &Shown, sites: &mut Sites) -> Arc<Self> {
        let mut weights = BTreeMap::<Site, u32>::new();
        // A widget's parts change as it is pressed, so they count as the widget.
        for &(id, area) in shown {
            let weight = match (is_drawn(world, id), share_of_frame(world, area) >= BACKDROP_SHARE) {
                (true, true) => BACKDROP,
                _ if is_named_scene(world, id) => BACKDROP,
                _ if reacts(world, id) => CONTROL,
                (true, false) => DETAIL,
                (false, _) => continue,
            };
            let owner = world.tree.whole(id);
            let known = weights.entry(sites.of(world, owner)).or_default();
            *known = weight.max(*known);
        }
        let sites = Vec::from_iter(weights);
        Arc::new(Self { id: digest(&sites), sites })
    }

    /// Only the controls and backdrops. They stay while smaller nodes come and go.
    pub fn outline(&self) -> impl Iterator<Item = &(Site, u32)> {
        self.sites.iter().filter(|&&(_, weight)| weight > DETAIL)
    }
}

/// A node that listens for touches.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listening {
    /// The line that made it.
    pub source: String,
    /// Its name or, if it has none, its class.
    pub name: String,
    /// What may have kept touches from it when it was first seen.
    pub obstacle: &'static str,
}

impl Listening {
    pub(crate) fn of(world: &World, id: NodeId) -> Self {
        let (tree, node) = (&world.tree, &world.tree[id]);
        let is_disabled = |id: NodeId| {
            tree[id].part().is_some_and(|widget: &Widget| !widget.is_enabled())
                || tree[id].part().is_some_and(|item: &MenuItem| !item.is_enabled())
        };
        let obstacle = match () {
            () if tree.lineage(id).any(|id| !tree[id].visible) => tr!("hidden"),
            () if tree.lineage(id).any(is_disabled) => tr!("disabled"),
            () if !frame_of(world).contains(crate::middle_of(world, id)) => tr!("off-screen"),
            () => tr!("covered"),
        };
        let source = world.sources.origins()[world.stack_of(id)].source.as_ref().map(ToString::to_string);
        let name = if node.name().is_empty() { node.class.short_name() } else { node.name() };
        Self { source: source.unwrap_or_default(), name: name.into(), obstacle }
    }
}
