//! Render textures, shaders, particles, tile maps, packed textures and skinned meshes.

mod direct;
mod filters;
mod particles;
mod polygons;
mod render_textures;
mod shaders;
mod skinned_meshes;
mod textures;
mod tile_maps;

use batchlab_assets::Image;
use batchlab_batch::Renderer;
use batchlab_test_support::Project;

const BLACK: [u8; 3] = [0; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A scene with `box(r, g, b, x, y)`, which makes a sprite 20 points a side, without a parent.
fn scene(code: &str) -> Project {
    let helper = "local function box(r, g, b, x, y) local s = cc.Sprite:create(); \
        s:setTextureRect(cc.rect(0, 0, 20, 20)); s:setColor(cc.c3b(r, g, b)); s:setPosition(x, y); return s end;";
    Project::scene(&format!("{helper} {code}"))
}

fn reasons(project: &Project, frame: u32) -> Vec<String> {
    project.report(frame).draws.into_iter().map(|draw| draw.reason).collect()
}

/// The picture, which must be the same under both renderers.
#[track_caller]
fn picture_of_both(mut project: Project, frame: u32) -> Image {
    let stream = project.picture(frame);
    project.config.options.renderer = Renderer::Palette;
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2);
    assert_eq!(stream.pixels.iter().zip(&project.picture(frame).pixels).filter(differs).count(), 0);
    stream
}

/// Seeded variations of a file: cut short, or with a few bytes changed, mostly near the start.
fn damaged(clean: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(|seed| {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), clean.to_vec());
        let reach = if random.bool() { bytes.len().min(52) } else { bytes.len() };
        match seed % 4 {
            0 => bytes.truncate(random.usize(..reach)),
            changes => (0..changes).for_each(|_| bytes[random.usize(..reach)] = random.u8(..)),
        }
        bytes
    })
}
