//! lab.SkinnedMesh.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_scene::SpriteFrame;
use batchlab_script::bindings::LAB;
use batchlab_script::prelude::*;

use crate::skinned_mesh::{MeshPlan, SKINNED_MESH, SkinnedMesh, VertexPlan, create_skinned_mesh, set_rest_pose};

classed!(SkinnedMesh: SKINNED_MESH);

const VERTEX: &str = "{ x: number, y: number, u: number?, v: number?, bones: integer[], weights: number[] }";

arg!(VertexPlan, VERTEX, |call, index| Some(Self {
    position: vec2(call.field(index, "x")?, call.field(index, "y")?),
    uv: call.field::<Option<f32>>(index, "u")?.zip(call.field(index, "v")?).map(Vec2::from),
    bones: call.field(index, "bones")?,
    weights: call.field(index, "weights")?,
}));
arg!(MeshPlan, format!("{{ bones: cc.Node[], vertices: {VERTEX}[], triangles: integer[] }}"), |call, index| Some(
    Self {
        bones: call.field(index, "bones")?,
        vertices: call.field(index, "vertices")?,
        triangles: call.field(index, "triangles")?,
    }
));

pub fn bind(api: &mut Api) {
    // The table must exist before a class is put in it.
    api.class(&LAB);
    bind!(api, &SKINNED_MESH, |w| {
        create(file: Text, mesh: MeshPlan) => w.image(&file)?.map(|picture| create(w, &picture, mesh));
        create(frame: Rc<SpriteFrame>, mesh: MeshPlan) => create(w, &frame, mesh);
        create(texture: Arc<Texture>, mesh: MeshPlan) =>
            create(w, &SpriteFrame::whole(texture, w.view.content_scale), mesh);
    });
    bind!(api, &SKINNED_MESH, |w, this: NodeId| {
        getBones() => w.tree.get::<SkinnedMesh>(this).bones().collect::<Vec<_>>();
        getTexture() => w.tree.get::<SkinnedMesh>(this).texture.clone();
        setRestPose() => set_rest_pose(w, this);
    });
    bind_blend(api, |mesh: &mut SkinnedMesh| &mut mesh.blend);
}

fn create(w: &mut World, picture: &SpriteFrame, plan: MeshPlan) -> Result<Is<SkinnedMesh>> {
    create_skinned_mesh(w, picture, plan).map(Is::new)
}
