//! cc.Configuration, which describes the same modest GLES2 phone on every machine, and cc.utils.

use batchlab_assets::MAX_IMAGE_SIDE;
use batchlab_scene::search::enumerate_children;
use batchlab_script::prelude::*;

static CONFIGURATION: Class = Class::new("cc.Configuration", &REF);
static UTILS: Class = Class::namespace("cc.utils");

struct Configuration;

classed!(Configuration: CONFIGURATION);

pub fn bind(api: &mut Api) {
    bind!(api, &CONFIGURATION, |w| {
        getInstance() => the::<Configuration>();
        getMaxTextureSize() => MAX_IMAGE_SIDE;
        getMaxTextureUnits() => 8;
        supportsNPOT() => true;
        supportsETC() => true;
        supportsPVRTC() => true;
        supportsS3TC() => false;
        supportsATITC() => false;
        supportsBGRA8888() => false;
        supportsShareableVAO() => false;
        supportsDiscardFramebuffer() => false;
        checkForGLExtension(name: Text) => false;
        getInfo() => "batchlab";
    });
    api.inert(&CONFIGURATION, "loadConfigFile gatherGPUInfo setValue getValue");

    bind!(api, &UTILS, |w| {
        findChild(root: NodeId, name: Text) => find_child(w, root, &name);
        findChildren(root: NodeId, pattern: Text) => find_children(w, root, &pattern);
        getCascadeBoundingBox(root: NodeId) => cascade_box(w, root);
    });
    api.inert(&UTILS, "captureScreen");
}

/// A node's own children come before any of theirs.
fn find_child(w: &World, root: NodeId, name: &str) -> Option<NodeId> {
    let named = w.tree.children(root).find(|&child| w.tree[child].name() == name);
    named.or_else(|| w.tree.children(root).find_map(|child| find_child(w, child, name)))
}

fn find_children(w: &mut World, root: NodeId, pattern: &str) -> Result<Value> {
    let found = Rc::new(std::cell::RefCell::new(Vec::new()));
    let list = found.clone();
    let collect = Callback::new(move |_, node| {
        list.borrow_mut().extend_from_slice(node);
        Ok(Default::default())
    });
    enumerate_children(w, root, pattern, &collect)?;
    Ok(Value::List(found.take()))
}

/// The box, in the world, around a node and its visible descendants.
fn cascade_box(w: &mut World, root: NodeId) -> Result<Rect> {
    let (mut corners, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        let size = w.measured(node)?.placement.size();
        if size.min_element() > 0.0 {
            corners.extend(Rect::of_size(size).transformed(&w.tree.to_world(node)).corners());
        }
        waiting.extend(w.tree.children(node).filter(|&child| w.tree[child].visible));
    }
    Ok(if corners.is_empty() { Rect::default() } else { Rect::around(corners) })
}
