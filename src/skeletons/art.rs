//! A skeleton's attachments matched with the regions of an atlas. All nodes of one pair of files share it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use batchlab_base::geometry::{Affine2, UVec2, Vec2, WHITE};
use batchlab_batch::{INFLUENCES, MeshVertex, Quad};
use batchlab_spine::{Atlas, AtlasRegion, Attachment, Mesh, Shape, Skeleton, SkeletonData, Version};

/// Linked meshes and sequences multiply what a file holds.
const MAX_VERTICES: usize = 4_000_000;
/// How far, in the skeleton's units, the bones of one vertex may disagree on where it is at rest.
const REST_TOLERANCE: f32 = 0.05;
/// More than any driver has slots for.
const MAX_PALETTE_BONES: usize = 256;

pub struct Art {
    pub atlas_path: PathBuf,
    pub data: Rc<SkeletonData>,
    /// For each attachment, one for each frame of its image.
    pub pictures: Vec<Vec<Picture>>,
}

pub struct Picture {
    pub page: usize,
    pub form: Form,
}

pub enum Form {
    /// In its bone's space.
    Quad(Quad),
    /// The vertices have only their texels, unless there are bones for the palette renderer to pose them with.
    Mesh { vertices: Arc<[MeshVertex]>, bones: Option<RestBones> },
}

/// Each bone, with the way from the mesh at rest into its space.
pub type RestBones = Vec<(usize, Affine2)>;

impl Art {
    /// `sizes` are those of the pages' textures, which the engine believes over what the atlas says.
    pub fn new(data: Rc<SkeletonData>, atlas: &Atlas, atlas_path: &Path, sizes: &[UVec2]) -> Result<Self, String> {
        let cost = |it: &Attachment| {
            Some(it.shape.image()?.frames() * it.shape.vertices().map_or(4, |it| it.offsets.len().max(4)))
        };
        if data.attachments.iter().filter_map(cost).sum::<usize>() > MAX_VERTICES {
            return Err(format!("its attachments have more than the limit of {MAX_VERTICES} vertices"));
        }
        let mut rest = Skeleton::new(data.clone());
        rest.place_bones();
        let picture = |attachment: &Attachment, name: String| {
            let slot = &data.slots[attachment.slot];
            let lacks = || format!("slot \"{}\" shows the region \"{name}\", which the atlas does not have", slot.name);
            let region = atlas.region(&name).ok_or_else(lacks)?;
            let to_texel = Affine2::from_scale(sizes[region.page].as_vec2().recip());
            let form = match &attachment.shape {
                Shape::Mesh(_, mesh) => {
                    // Before Spine 3.7, a mesh's image is taken to be untrimmed.
                    let is_old = data.version < Version(3, 7);
                    let to_page = if is_old { region.trimmed_to_page() } else { region.image_to_page() };
                    mesh_form(mesh, to_texel * to_page, slot.bone, rest.bones())
                }
                Shape::Region(_, to_bone) => Form::Quad(quad(region, to_bone, &to_texel)),
                _ => unreachable!("nothing else has an image"),
            };
            Ok(Picture { page: region.page, form })
        };
        let frames = |attachment: &Attachment| {
            let names =
                attachment.shape.image().into_iter().flat_map(|it| (0..it.frames()).map(|frame| it.region_name(frame)));
            names.map(|name| picture(attachment, name)).collect()
        };
        let pictures = data.attachments.iter().map(frames).collect::<Result<_, String>>()?;
        Ok(Self { atlas_path: atlas_path.into(), data, pictures })
    }
}

/// Its axes are the page's, whichever way the region was turned.
fn quad(region: &AtlasRegion, image_to_bone: &Affine2, to_texel: &Affine2) -> Quad {
    let page_to_bone = Some(*image_to_bone * region.image_to_page().inverse()).filter(Affine2::is_finite);
    let (origin, extent) = (region.origin + region.extent().with_x(0.0), region.extent() * Vec2::new(1.0, -1.0));
    let [uv_start, uv_end] = [origin, origin + extent].map(|corner| to_texel.transform_point2(corner));
    let on_page = Quad { origin, across: extent.with_y(0.0), up: extent.with_x(0.0), uv_start, uv_end, color: WHITE };
    on_page.transformed(&page_to_bone.unwrap_or(Affine2::ZERO))
}

fn mesh_form(mesh: &Mesh, to_texel: Affine2, slot_bone: usize, rest: &[Affine2]) -> Form {
    let texel = |&uv| MeshVertex { uv: to_texel.transform_point2(uv), ..MeshVertex::default() };
    let mut vertices: Vec<_> = mesh.uvs.iter().map(texel).collect();
    let bones = bind_to_bones(mesh, &mut vertices, slot_bone, rest);
    Form::Mesh { vertices: vertices.into(), bones }
}

/// Spine stores a vertex's position once for each of its bones, but the palette renderer needs a single rest position.
/// The two are equivalent if the bones agree in the setup pose. They do, unless they were moved after the mesh was
/// bound.
fn bind_to_bones(mesh: &Mesh, vertices: &mut [MeshVertex], slot_bone: usize, rest: &[Affine2]) -> Option<RestBones> {
    let (source, mut bones) = (&mesh.vertices, RestBones::new());
    let rest_of = |bone: usize| if source.weights.is_empty() { Affine2::IDENTITY } else { rest[bone] };
    for (index, vertex) in vertices.iter_mut().enumerate() {
        let influences = Some(source.influences(index)).filter(|all| (1..=INFLUENCES).contains(&all.len()))?;
        for (place, influence) in influences.enumerate() {
            let (bone, weight) = source.weight(influence, slot_bone);
            let position = rest_of(bone).transform_point2(source.offsets[influence]);
            if place == 0 {
                vertex.position = position;
            }
            let known = bones.iter().position(|known| known.0 == bone).unwrap_or_else(|| {
                bones.push((bone, rest_of(bone).inverse()));
                bones.len() - 1
            });
            let fits = weight > 0.0 && vertex.position.distance(position) <= REST_TOLERANCE;
            (fits && bones[known].1.is_finite() && bones.len() <= MAX_PALETTE_BONES).then_some(())?;
            (vertex.bones[place], vertex.weights[place]) = (known as f32, weight);
        }
    }
    Some(bones)
}
