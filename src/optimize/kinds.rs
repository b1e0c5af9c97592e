//! What a fix has to know about particular kinds of node.

use batchlab_nodes::clipping::Clip;
use batchlab_scene::{Class, NodeId, World};
use batchlab_widgets::arrange::Arrangement;
use batchlab_widgets::button::{BUTTON, Button};
use batchlab_widgets::layout::{LAYOUT, Layout};
use batchlab_widgets::menu::MENU;
use batchlab_widgets::menu_item::MENU_ITEM;
use batchlab_widgets::widget::{PROTECTED_NODE, WIDGET, container_of};

/// A method through which a script reaches a part of a node. `lua/fix.lua` has the same list.
pub struct Accessor {
    /// What a path calls the part.
    pub step: &'static str,
    part: fn(&World, NodeId) -> Option<NodeId>,
}

pub static STENCIL: Accessor =
    Accessor { step: ":stencil", part: |world, id| world.tree[id].part::<Clip>()?.stencil() };
pub static TITLE: Accessor = Accessor { step: ":title", part: |world, id| world.tree[id].part::<Button>()?.title() };
static CONTENT: Accessor = Accessor { step: ":content", part: |world, id| Some(container_of(world, id)) };

pub fn accessor_of(world: &World, owner: NodeId, part: NodeId) -> Option<&'static Accessor> {
    [&STENCIL, &TITLE, &CONTENT].into_iter().find(|accessor| (accessor.part)(world, owner) == Some(part))
}

/// Whether the node places its children, or hands them touches, by their order.
pub fn minds_children(world: &World, id: NodeId) -> bool {
    let node = &world.tree[id];
    !takes_any_child(node.class) || node.part::<Layout>().is_some_and(|it| it.arrangement() != Arrangement::Absolute)
}

pub fn takes_any_child(class: &'static Class) -> bool {
    !class.is(&MENU) && !class.is(&MENU_ITEM) && class.name != "cc.ParallaxNode"
}

/// Whether setting its global Z also sets that of a part, or of a child.
pub fn passes_global_z(class: &'static Class, to_part: bool) -> bool {
    class.is(if to_part { &PROTECTED_NODE } else { &LAYOUT })
}

/// Whether it needs its parent for more than its place, as a widget does to pass touches on.
pub fn needs_its_parent(class: &'static Class) -> bool {
    class.is(&WIDGET)
}

/// Whether the parts that a script can reach still work when they are taken out of it.
pub fn lets_parts_go(class: &'static Class) -> bool {
    class.is(&BUTTON)
}
