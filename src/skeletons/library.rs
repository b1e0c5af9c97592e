//! Loads skeletons and their atlases. The engine reads both again for each node; here each pair is read once.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{AssetError, Filter, Sampling, Texture, Wrap};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::UVec2;
use batchlab_scene::{Singleton, World};
use batchlab_spine::{Atlas, AtlasPage, SkeletonData};
use rustc_hash::FxHashMap;

use crate::art::Art;

/// How many pairs are kept that no node uses.
const SPARE: usize = 32;

/// What a skeleton is made from, by the names that the script gave.
#[derive(Clone, Debug, PartialEq)]
pub struct Sources {
    pub skeleton: String,
    pub atlas: String,
    pub is_binary: bool,
}

#[derive(Default)]
struct Library {
    atlases: FxHashMap<PathBuf, Rc<Atlas>>,
    art: FxHashMap<([PathBuf; 2], bool, Vec<UVec2>), Rc<Art>>,
    /// How many were in use at the last sweep.
    used: usize,
}

impl Singleton for Library {}

/// Also gives the textures of the atlas's pages.
pub fn load(world: &mut World, sources: &Sources) -> Result<(Rc<Art>, Vec<Arc<Texture>>)> {
    let atlas_path = find(world, &sources.atlas)?;
    let atlas = match world.singletons.get::<Library>().atlases.get(&atlas_path) {
        Some(atlas) => atlas.clone(),
        None => {
            let atlas = Rc::new(world.files.load(&atlas_path, Atlas::read)?);
            world.singletons.get::<Library>().atlases.insert(atlas_path.clone(), atlas.clone());
            atlas
        }
    };
    let pages = atlas.pages.iter().map(|page| load_page(world, &sources.atlas, page)).collect::<Result<Vec<_>>>()?;
    let sizes = pages.iter().map(|texture| texture.size).collect();
    let key = ([find(world, &sources.skeleton)?, atlas_path], sources.is_binary, sizes);
    if let Some(art) = world.singletons.get::<Library>().art.get(&key) {
        return Ok((art.clone(), pages));
    }
    let ([path, atlas_path], _, sizes) = &key;
    let data = world.files.load(path, reader(sources.is_binary))?;
    let names = || format!("{} with {}", world.files.short_name(path), world.files.short_name(atlas_path));
    let art =
        Rc::new(Art::new(Rc::new(data), &atlas, atlas_path, sizes).map_err(|cause| AssetError::new(names(), cause))?);
    let library = world.singletons.get::<Library>();
    if library.art.len() >= library.used + SPARE {
        library.art.retain(|_, art| Rc::strong_count(art) > 1);
        library.atlases.clear();
        library.used = library.art.len();
    }
    library.art.insert(key, art.clone());
    Ok((art, pages))
}

pub fn reader(is_binary: bool) -> fn(&[u8]) -> Result<SkeletonData, String> {
    if is_binary { SkeletonData::from_binary } else { SkeletonData::from_json }
}

fn find(world: &mut World, name: &str) -> Result<PathBuf> {
    world.files.find(name)?.ok_or_else(|| Error::engine_asserts(world.files.missing(name)))
}

/// A page is the texture cache's, so sprites of the same image batch with it, and get its filters too.
fn load_page(world: &mut World, atlas: &str, page: &AtlasPage) -> Result<Arc<Texture>> {
    let name = format!("{}{}", &atlas[..atlas.rfind(['/', '\\']).map_or(0, |slash| slash + 1)], page.file);
    let lacks = || Error::engine_asserts(AssetError::new(atlas, format_args!("its page {name} cannot be loaded")));
    let texture = world.texture(&name)?.ok_or_else(lacks)?;
    let is_regular = texture.size.to_array().iter().all(|side| side.is_power_of_two());
    let filter = |name: &str| if name == "Nearest" { Filter::Nearest } else { Filter::Linear };
    let [minify, magnify] = &page.filters;
    let sampling = Sampling {
        minify: if is_regular && minify.starts_with("MipMap") { Filter::Mipmap } else { filter(minify) },
        magnify: filter(magnify),
        wrap: page.repeats.map(|repeats| if repeats && is_regular { Wrap::Repeat } else { Wrap::Clamp }),
    };
    if std::mem::replace(&mut texture.state().sampling, sampling) != sampling {
        world.tree.invalidate();
    }
    Ok(texture)
}
