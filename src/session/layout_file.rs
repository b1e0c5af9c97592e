//! A layout, a skeleton or a map as a scene. It is loaded by the line of Lua that a game would load it with.

use std::path::{Path, PathBuf};

use batchlab_armatures::armature::{Armature, bounding_box};
use batchlab_assets::Files;
use batchlab_base::geometry::{Rect, Vec2};
use batchlab_base::literal::quote;
use batchlab_editor_files::armature::Export;
use batchlab_editor_files::record::{Record, is_binary};
use batchlab_scene::{NodeId, Setup, View, World};
use batchlab_skeletons::{SkeletonNode, preview_script};

/// The usual names of the folder that a game's resource paths are relative to.
const RESOURCE_FOLDERS: [&str; 4] = ["res", "resources", "assets", "content"];
/// A file that is at least this large each way is a whole screen, and the frame takes its size up to the limit.
const SMALLEST_SCREEN: f32 = 320.0;
const LARGEST_FRAME: f32 = 4096.0;
/// How much of the frame a skeleton or an armature may fill, which leaves it room to move.
const FIGURE_SHARE: f32 = 0.7;

#[derive(Clone, Copy)]
enum Kind {
    Layout,
    /// Those of Cocos Studio 1.
    JsonLayout,
    BinaryLayout,
    StudioScene,
    Armature,
    Builder,
    JsonSkeleton,
    BinarySkeleton,
    Map,
}

pub struct LayoutFile {
    /// Absolute.
    pub path: PathBuf,
    kind: Kind,
}

/// Whether it is a layout, a skeleton or a map, and so can be a scene.
pub fn is_layout_file(path: &Path) -> bool {
    LayoutFile::at(path).is_some()
}

impl LayoutFile {
    pub fn at(path: &Path) -> Option<Self> {
        let extension = path.extension().filter(|_| path.is_file())?.to_str()?.to_lowercase();
        let kind = match extension.as_str() {
            "csb" => match Files::default().peek(path).ok().filter(|bytes| is_binary(bytes)) {
                None => Kind::Layout,
                Some(bytes) => match Record::parse(&bytes).unwrap_or_default().fields() {
                    fields if fields.has("armature_data") => Kind::Armature,
                    fields if fields.has("gameobjects") => Kind::StudioScene,
                    _ => Kind::BinaryLayout,
                },
            },
            "ccbi" => Kind::Builder,
            "tmx" => Kind::Map,
            "skel" => Kind::BinarySkeleton,
            "json" | "exportjson" => {
                let bytes = Files::default().peek(path).ok()?;
                let text = encoding_rs::UTF_8.decode(&bytes).0;
                let has = |key: &str| {
                    text.split(&format!("\"{key}\"")).skip(1).any(|rest| rest.trim_start().starts_with(':'))
                };
                match () {
                    () if has("armature_data") => Kind::Armature,
                    () if has("gameobjects") && has("classname") => Kind::StudioScene,
                    () if has("widgetTree") || extension == "exportjson" => Kind::JsonLayout,
                    () if has("bones") && (has("skeleton") || has("skins")) => Kind::JsonSkeleton,
                    () => return None,
                }
            }
            _ => return None,
        };
        Some(Self { path: path.into(), kind })
    }

    /// The game's folder if it is in one, or else the resources', or else its own.
    pub fn root(&self, is_game: impl Fn(&Path) -> bool) -> &Path {
        let mut folders = self.path.ancestors().skip(1);
        let holds_resources = |folder: &&Path| {
            folder.file_name().is_some_and(|name| RESOURCE_FOLDERS.iter().any(|known| name.eq_ignore_ascii_case(known)))
        };
        let game = folders.clone().find(|folder| is_game(folder));
        game.or_else(|| folders.clone().find(holds_resources)).or_else(|| folders.next()).unwrap_or(&self.path)
    }

    /// Sets the files up, and gives the script that loads it, which is only in memory.
    pub fn prepare(&self, files: &mut Files) -> PathBuf {
        // Its art is named from the folder that its editor published to, which is any of those above it.
        let folders = self.path.ancestors().skip(1).take_while(|folder| folder.starts_with(files.root()));
        files.search_paths = folders.map(|folder| files.short_name(folder)).chain(["res".into()]).collect();
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let file = quote(&name);
        let code = match self.kind {
            Kind::Layout => format!("return cc.CSLoader:createNode({file})"),
            Kind::JsonLayout => format!("return ccs.GUIReader:getInstance():widgetFromJsonFile({file})"),
            Kind::BinaryLayout => format!("return ccs.GUIReader:getInstance():widgetFromBinaryFile({file})"),
            Kind::StudioScene => format!("return ccs.SceneReader:getInstance():createNodeWithSceneFile({file})"),
            Kind::Armature => format!(
                "ccs.ArmatureDataManager:getInstance():addArmatureFileInfo({file})\n{}",
                armature_script(files, &self.path)
            ),
            Kind::Builder => format!("return cc.CCBProxy:create():createCCBReader():load({file})"),
            Kind::JsonSkeleton => preview_script(files, &self.path, false),
            Kind::BinarySkeleton => preview_script(files, &self.path, true),
            Kind::Map => format!("return cc.TMXTiledMap:create({file})"),
        };
        let script = files.root().join(format!("(loading {name})"));
        files.overlay.insert(script.clone(), code.into_bytes().into());
        script
    }
}

/// Makes the armature that is named as its file is, or else the first, and plays each of its movements in turn.
fn armature_script(files: &Files, path: &Path) -> String {
    // If it cannot be read, the line that loads it says why.
    let export = files.peek(path).ok().and_then(|bytes| Export::from_studio(&bytes).ok()).unwrap_or_default();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let animation = export.animations.iter().find(|it| it.name == stem).or(export.animations.first());
    let movements: Vec<_> = animation.iter().flat_map(|it| &it.movements).map(|it| quote(&it.name)).collect();
    let make = format!("local armature = ccs.Armature:create({})", quote(animation.map_or(&stem, |it| &it.name)));
    match movements.join(", ").as_str() {
        "" => format!("{make}\nreturn armature"),
        names => format!("{make}\narmature:getAnimation():playWithNames({{ {names} }}, 0, true)\nreturn armature"),
    }
}

/// Around what a skeleton or an armature shows.
fn figure_bounds(world: &mut World, id: NodeId) -> Option<Rect> {
    match world.tree[id].part::<Armature>() {
        Some(_) => bounding_box(world, id).ok(),
        None => world.tree[id].part().map(SkeletonNode::bounds),
    }
}

/// Brings all of a loaded file into the frame, since what lies outside is culled. A size that the user chose is kept.
pub fn bring_into_frame(world: &mut World, root: NodeId, chosen: Setup) {
    let (size, frame) = (world.tree[root].placement.size(), world.view.design_size());
    if let Some(bounds) = figure_bounds(world, root) {
        let scale = (frame * FIGURE_SHARE / bounds.size).min_element().min(1.0);
        world.tree[root].placement.set_scale(Vec2::splat(scale));
        world.tree[root].placement.position = frame / 2.0 - bounds.center() * scale;
    } else if size.min_element() <= 0.0 {
        world.tree[root].placement.position += frame / 2.0;
    } else if chosen.size.is_none() {
        let is_screen = size.min_element() >= SMALLEST_SCREEN;
        let frame = if is_screen { size } else { size.max(frame) }.min(Vec2::splat(LARGEST_FRAME)).ceil();
        world.view = View::new(frame.as_uvec2());
        world.tree[root].placement.position += ((frame - size) / 2.0).max(Vec2::ZERO).floor();
    }
}
