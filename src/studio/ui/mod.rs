//! The layouts of Cocos Studio 1, which ccs.GUIReader loads.

pub mod actions;
mod widgets;

use batchlab_base::error::Result;
use batchlab_base::geometry::Vec2;
use batchlab_base::source::{FileId, StackId};
use batchlab_editor_files::ui::{self, Layout};
use batchlab_scene::cache::sheets::{SheetImage, beside, load_sheet};
use batchlab_scene::{NodeId, World};
use batchlab_widgets::layout::{LAYOUT, add_content};
use batchlab_widgets::list_view::{LIST_VIEW, insert_list_item};
use batchlab_widgets::widget::Widget;

use self::widgets::Builder;
use crate::documents::{document, made_at, stack_at};

/// `None` if the file is missing.
pub fn load_ui(world: &mut World, name: &str, caller: StackId) -> Result<Option<NodeId>> {
    let Some((file, layout)) = document::<Layout>(world, name)? else { return Ok(None) };
    let builder = Builder { folder: &beside(name, ""), is_binary: layout.is_binary };
    for sheet in &layout.sheets {
        // The engine looks for a binary file's sheets on the search path alone.
        let folder = if layout.is_binary { "" } else { builder.folder };
        load_sheet(world, &format!("{folder}{sheet}"), SheetImage::Own)?;
    }
    let root = subtree(world, &builder, &layout.root, file, caller)?;
    if world.tree[root].placement.size() == Vec2::ZERO {
        world.set_size(root, layout.design_size)?;
    }
    actions::register(world, name, &layout.actions, root);
    Ok(Some(root))
}

fn subtree(world: &mut World, builder: &Builder, widget: &ui::Widget, file: FileId, caller: StackId) -> Result<NodeId> {
    let stack = stack_at(world, caller, file, widget.number);
    let id = made_at(world, stack, |world| builder.build(world, &widget.class, widget.options.fields()))?;
    for child in &widget.children {
        let child = subtree(world, builder, child, file, caller)?;
        adopt(world, id, child)?;
    }
    Ok(id)
}

/// In the editor, only a layout's children are placed from its corner. Others are placed from their parent's anchor.
fn adopt(world: &mut World, parent: NodeId, child: NodeId) -> Result {
    if world.tree[parent].class.is(&LIST_VIEW) {
        return insert_list_item(world, parent, child, None);
    }
    if !world.tree[parent].class.is(&LAYOUT) {
        let outer = world.tree[parent].placement.clone();
        world.tree[child].placement.position += outer.anchor_in_points();
        let share = &mut world.tree.state::<Widget>(child).position_share;
        share.value += if share.leads { outer.anchor() } else { Vec2::ZERO };
    }
    add_content(world, parent, child, world.tree[child].local_z())
}
