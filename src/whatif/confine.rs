//! Warnings about what a global Z could break on other frames, and how to confine it.

use batchlab_lang::tr;
use batchlab_snapshot::{NodeId, Snapshot};

use crate::edit::{Change, Edit};

const LISTS: [&str; 3] = ["ccui.ListView", "ccui.ScrollView", "ccui.PageView"];
const CLIPS: [&str; 4] = ["cc.ClippingNode", "cc.ClippingRectangleNode", "cc.ScrollView", "cc.TableView"];

impl Edit {
    /// A sentence for each danger, and then one that says what is safe. None if the edit is safe as it is.
    pub fn warnings(&self, snapshot: &Snapshot) -> Vec<String> {
        let Change::GlobalZ(z) = self.change else { return Vec::new() };
        let (tree, nodes) = (&snapshot.tree, if z == 0.0 { Vec::new() } else { self.target.nodes(snapshot) });
        let named =
            |id: NodeId| tree[id].quoted() + &snapshot.source(id).map(|line| format!(" ({line})")).unwrap_or_default();
        let profile = snapshot.engine.profile();
        let confines = |id: &NodeId| match tree[*id].class {
            "cc.NodeGrid" => profile.grids_have_a_queue,
            class => class == "cc.ClippingNode" && profile.clip_children_have_a_queue,
        };
        let is_clip = |id: &NodeId| !confines(id) && LISTS.iter().chain(&CLIPS).any(|&class| class == tree[*id].class);
        let nearest = |id: NodeId| tree.lineage(id).skip(1).find(|id| is_clip(id) || confines(id));
        let clip = nodes.iter().find_map(|&id| nearest(id).filter(is_clip));
        let is_bare = nodes.iter().any(|&id| nearest(id).is_none());
        let listener = nodes.iter().find(|&&id| snapshot.listeners.iter().any(|listener| listener.node == Some(id)));

        let mut warnings = Vec::new();
        warnings.extend(is_bare.then(|| match z > 0.0 {
            true => tr!("bare-above").into(),
            false => tr!("bare-below").into(),
        }));
        warnings.extend(clip.map(|clip| tr!("leaves-clip", clip = named(clip))));
        warnings.extend(listener.map(|&id| tr!("listens", node = named(id))));
        let holds_all =
            |holder: &NodeId| nodes.iter().all(|&id| tree.lineage(id).skip(1).any(|above| above == *holder));
        let holder = nodes.first().and_then(|&first| {
            tree.lineage(first).skip(1).take_while(|id| !is_clip(id)).filter(holds_all).find(|&id| tree[id].is_plain())
        });
        warnings.extend((is_bare || clip.is_some()).then(|| match (holder, clip) {
            (Some(holder), _) if profile.grids_have_a_queue => tr!("confine-in-grid", holder = named(holder)),
            (_, Some(list)) if LISTS.contains(&tree[list].class) => {
                tr!("confine-in-list", list = named(list))
            }
            _ if profile.grids_have_a_queue => tr!("confine-in-new-grid").into(),
            _ => tr!("confine-in-scope", engine = profile.title),
        }));
        warnings
    }
}
