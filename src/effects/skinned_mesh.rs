//! lab.SkinnedMesh: a textured mesh whose vertices follow bones, which are ordinary nodes.

use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Vec2};
use batchlab_batch::{Blend, DrawKind, INFLUENCES, MeshVertex, Skin};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Paint, Place, SpriteFrame, Tree, World};

pub static SKINNED_MESH: Class = Class::new("lab.SkinnedMesh", &NODE);

/// What a palette of the default size holds.
pub const MAX_BONES: usize = 32;
/// What the engine's index buffer holds.
pub const MAX_TRIANGLES: usize = 32_768;

/// A mesh as a script describes it. Bones and vertices are counted from 1.
pub struct MeshPlan {
    pub bones: Vec<NodeId>,
    pub vertices: Vec<VertexPlan>,
    pub triangles: Vec<f64>,
}

pub struct VertexPlan {
    /// In points, from the picture's bottom left.
    pub position: Vec2,
    /// From (0, 0) at the picture's top left to (1, 1). Without it, the vertex shows what lies under it.
    pub uv: Option<Vec2>,
    pub bones: Vec<f64>,
    pub weights: Vec<f32>,
}

pub struct SkinnedMesh {
    pub texture: Arc<Texture>,
    pub blend: Blend,
    mesh: Arc<[MeshVertex]>,
    indices: Vec<u32>,
    /// Each with the transform from the mesh's space to its own, at rest.
    bones: Vec<(NodeId, Affine2)>,
}

impl SkinnedMesh {
    pub fn bones(&self) -> impl Iterator<Item = NodeId> {
        self.bones.iter().map(|bone| bone.0)
    }

    fn check_bones(&self, tree: &Tree) -> Result {
        let released = self.bones().position(|bone| !tree.is_alive(bone));
        released.map_or(Ok(()), |bone| Err(Error::new(format!("bone {} of this mesh has been released", bone + 1))))
    }
}

impl Content for SkinnedMesh {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let (tree, id) = (canvas.tree, canvas.tree.id_of(at.owner));
        if let Err(error) = self.check_bones(tree) {
            return canvas.fail(at, error);
        }
        let bones = self.bones.iter().map(|&(bone, rest)| at.transform * to_mesh(tree, bone, id) * rest).collect();
        let skin = Skin { mesh: self.mesh.clone(), bones, color: at.node.tint(self.texture.premultiplied) };
        let paint = Paint::textured(DrawKind::SkinnedMesh, &self.texture, self.blend);
        let in_frame = Place { transform: Affine2::IDENTITY, ..*at };
        if let Some(mesh) = canvas.mesh(&in_frame, paint, skin.posed(), self.indices.iter().copied()) {
            mesh.skin = Some(skin);
        }
        canvas.list.followers.extend(self.bones().map(|bone| (at.owner, bone)));
    }

    fn textures(&self) -> Vec<TextureId> {
        vec![self.texture.id]
    }
}

/// From a bone's space to its mesh's. A bone under the mesh needs no inverse, so the mesh may be scaled to nothing.
fn to_mesh(tree: &Tree, bone: NodeId, mesh: NodeId) -> Affine2 {
    let mut transform = Affine2::IDENTITY;
    for node in tree.lineage(bone) {
        if node == mesh {
            return transform;
        }
        transform = tree[node].placement.to_parent() * transform;
    }
    Some(tree.to_world(mesh).inverse()).filter(Affine2::is_finite).unwrap_or_default() * transform
}

/// The bones are at rest as they are now. Those without a parent become the mesh's children.
pub fn create_skinned_mesh(world: &mut World, picture: &SpriteFrame, plan: MeshPlan) -> Result<NodeId> {
    let (mesh, indices) = plan.triangulate(picture).map_err(Error::new)?;
    let (texture, bones) = (picture.texture.clone(), plan.bones.iter().map(|&bone| (bone, Affine2::IDENTITY)));
    let content =
        SkinnedMesh { blend: Blend::normal(texture.premultiplied), texture, mesh, indices, bones: bones.collect() };
    let id = world.create(&SKINNED_MESH, content)?;
    world.set_size(id, picture.size)?;
    for bone in plan.bones {
        if world.tree.parent(bone).is_none() {
            world.add_child(id, bone, world.tree[bone].local_z())?;
        }
    }
    set_rest_pose(world, id).map(|()| id)
}

/// Takes the bones as they are now for the pose in which the mesh is not bent.
pub fn set_rest_pose(world: &mut World, id: NodeId) -> Result {
    let mesh = world.tree.get::<SkinnedMesh>(id);
    mesh.check_bones(&world.tree)?;
    let bones: Vec<_> = mesh.bones().map(|bone| (bone, to_mesh(&world.tree, bone, id).inverse())).collect();
    if let Some(flat) = bones.iter().position(|bone| !bone.1.is_finite()) {
        return Err(Error::new(format!("bone {} is scaled to nothing, which cannot be its rest pose", flat + 1)));
    }
    world.tree.edit::<SkinnedMesh>(id).bones = bones;
    Ok(())
}

impl MeshPlan {
    fn triangulate(&self, picture: &SpriteFrame) -> Result<(Arc<[MeshVertex]>, Vec<u32>), String> {
        let (bones, corners) = (self.bones.len(), self.triangles.len());
        if !(1..=MAX_BONES).contains(&bones) {
            return Err(format!("this mesh has {bones} bones; it may have 1 to {MAX_BONES}"));
        }
        if !(1..=MAX_TRIANGLES * 3).contains(&corners) || !corners.is_multiple_of(3) {
            return Err(format!("`triangles` has {corners} numbers; it takes three for each of 1 to {MAX_TRIANGLES}"));
        }
        let build = |(vertex, number): (&VertexPlan, usize)| {
            vertex.build(picture, bones).map_err(|cause| format!("vertex {number} {cause}"))
        };
        let vertices = self.vertices.iter().zip(1..).map(build).collect::<Result<Vec<_>, _>>()?;
        let corner = |(place, &number): (usize, &f64)| {
            let (triangle, count) = (place / 3 + 1, vertices.len());
            let index = index_of(number, count);
            index
                .map(|index| index as u32)
                .ok_or_else(|| format!("triangle {triangle} names vertex {number}, of {count}"))
        };
        let indices = self.triangles.iter().enumerate().map(corner).collect::<Result<_, _>>()?;
        Ok((vertices.into(), indices))
    }
}

impl VertexPlan {
    fn build(&self, picture: &SpriteFrame, bones: usize) -> Result<MeshVertex, String> {
        let (count, sum) = (self.bones.len(), self.weights.iter().sum::<f32>());
        if !(1..=INFLUENCES).contains(&count) {
            return Err(format!("follows {count} bones; it may follow 1 to {INFLUENCES}"));
        }
        if self.weights.len() != count {
            return Err(format!("has {} weights for {count} bones", self.weights.len()));
        }
        if self.weights.iter().any(|&weight| weight < 0.0) || (sum - 1.0).abs() > 0.01 {
            return Err(format!("has the weights {:?}; none may be negative, and they must sum to 1", self.weights));
        }
        let mut vertex = MeshVertex { position: self.position, uv: self.texel(picture), ..MeshVertex::default() };
        for (place, (&number, weight)) in self.bones.iter().zip(&self.weights).enumerate() {
            let bone = index_of(number, bones).ok_or_else(|| format!("names bone {number}, of {bones}"))?;
            (vertex.bones[place], vertex.weights[place]) = (bone as f32, weight / sum);
        }
        Ok(vertex)
    }

    /// The picture may be a trimmed or rotated frame of a sheet.
    fn texel(&self, picture: &SpriteFrame) -> Vec2 {
        let point = self.uv.map_or(self.position, |uv| uv.with_y(1.0 - uv.y) * picture.size);
        let quad = &picture.quad;
        let along = Affine2::from_cols(quad.across, quad.up, quad.origin).inverse().transform_point2(point);
        quad.uv_start + along * (quad.uv_end - quad.uv_start)
    }
}

/// From a script's whole number, counted from 1.
fn index_of(number: f64, count: usize) -> Option<usize> {
    (number.fract() == 0.0 && (1.0..=count as f64).contains(&number)).then(|| number as usize - 1)
}
