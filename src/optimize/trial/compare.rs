//! Plays one trial on the original and on the patched game, frame by frame.

use batchlab_base::error::Result;
use batchlab_base::geometry::{IVec2, Vec2};
use batchlab_lang::tr;
use batchlab_nodes::layer::create_color_layer;
use batchlab_patch::Patch;
use batchlab_report::draw_calls;
use batchlab_scene::World;
use batchlab_session::Session;

use super::picture::{changed_pixels, picture};
use super::plays::Trial;
use crate::play::start;
use crate::workers::LazyCamera;

/// What a patch may change.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// Whether pictures are not compared at all.
    pub any_pixels: bool,
    /// A frame may gain draw calls if it ends up with no more than this.
    pub draw_calls: u32,
}

pub struct Failure {
    pub frame: u32,
    pub what: String,
}

/// Returns how many pictures were compared, or the first difference. Stops after the frame `until`.
pub fn compare(
    trial: &Trial,
    patch: &Patch,
    tolerance: Tolerance,
    until: u32,
    camera: &mut LazyCamera,
) -> Result<Result<usize, Failure>> {
    let Ok(original) = start(&trial.config, &Patch::default()) else { return Ok(Ok(0)) };
    let mut pair = match start(&trial.config, patch) {
        Ok(patched) => Pair { sessions: [original, patched], tolerance, printed: 0, revisions: [0; 2], pictures: 0 },
        Err(error) => return Ok(Err(Failure { frame: 0, what: tr!("differs-start", error) })),
    };
    let last = trial.checks.last().copied().unwrap_or_default();
    for frame in 1..=last.min(until) {
        let [original, patched] = pair.sessions.each_mut().map(Session::advance);
        if original.is_err() {
            break;
        }
        let mut what = patched.err().map(|error| tr!("differs-stop", error)).or_else(|| pair.behaviour(frame));
        if what.is_none() && trial.checks.binary_search(&frame).is_ok() {
            what = pair.looks(camera)?;
        }
        if what.is_none() && frame == last {
            pair.sessions.iter_mut().for_each(|session| _ = cover(&mut session.world));
            what = pair.looks(camera)?.map(|what| tr!("under-a-dialog", what));
        }
        if let Some(what) = what {
            return Ok(Err(Failure { frame, what }));
        }
    }
    Ok(Ok(pair.pictures))
}

struct Pair {
    /// The original, then the patched game.
    sessions: [Session; 2],
    tolerance: Tolerance,
    /// How many printed lines have been compared.
    printed: usize,
    /// The revisions of the two frames whose pictures were last compared.
    revisions: [u64; 2],
    pictures: usize,
}

impl Pair {
    fn behaviour(&mut self, frame: u32) -> Option<String> {
        let [original, patched] = self.sessions.each_ref().map(|session| &session.world);
        let [was, is] = [original, patched].map(|world| world.log.output().get(self.printed..).unwrap_or_default());
        let lines = |lines: &[String]| Vec::from_iter(lines.iter().map(|line| without_line_numbers(line)));
        if lines(was) != lines(is) {
            let first = (0..)
                .map(|at| [was, is].map(|lines| lines.get(at).map(|line| without_line_numbers(line))))
                .find(|[was, is]| was != is)?;
            let [was, is] = first.map(|line| line.map_or(tr!("nothing").into(), |line| format!("\"{line}\"")));
            return Some(tr!("differs-output", is, was));
        }
        self.printed += was.len();
        let [was, is] = [original, patched].map(|world| world.log.skipped_errors.iter().flatten());
        if was.clone().count() != is.clone().count() {
            let known = Vec::from_iter(was.map(|error| without_line_numbers(error)));
            let new = is.into_iter().find(|error| !known.contains(&without_line_numbers(error)));
            return Some(new.map_or(tr!("differs-no-error").into(), |error| tr!("differs-error", error)));
        }
        let has_input = self.sessions[0].config.inputs.0.contains_key(&frame);
        (has_input && touches(original) != touches(patched)).then(|| tr!("differs-touch").into())
    }

    fn looks(&mut self, camera: &mut LazyCamera) -> Result<Option<String>> {
        let [original, patched] = &mut self.sessions;
        if original.draw().is_err() {
            return Ok(None);
        }
        let (was, is) = match patched.draw() {
            Ok(frame) => (original.frame().batches.len(), frame.batches.len()),
            Err(error) => return Ok(Some(tr!("differs-stop", error))),
        };
        if is > was.max(self.tolerance.draw_calls as usize) {
            return Ok(Some(tr!("differs-count", calls = draw_calls(is), was)));
        }
        let revisions = [original.frame().revision, patched.frame().revision];
        if self.tolerance.any_pixels || std::mem::replace(&mut self.revisions, revisions) == revisions {
            return Ok(None);
        }
        self.pictures += 1;
        let changed =
            changed_pixels(&picture(original, camera)?, &picture(patched, camera)?, original.frame(), patched.frame());
        Ok((changed > 0).then(|| tr!("differs-picture", changed)))
    }
}

/// A listener's node, by name and position, and whether it claimed and swallowed the touch.
type TouchResult<'a> = (Option<(&'a str, IVec2)>, bool, bool);

/// The listeners that were offered the last touch.
fn touches(World { tree, events, .. }: &World) -> Vec<TouchResult<'_>> {
    let known_by = |id| (tree[id].name(), (tree.to_world(id).translation + 0.3).floor().as_ivec2());
    let offers = events.touch_offers.iter();
    offers
        .map(|offer| (offer.node.filter(|&id| tree.is_alive(id)).map(known_by), offer.claimed, offer.swallowed))
        .collect()
}

/// Error messages hold line numbers, which a patch changes.
fn without_line_numbers(text: &str) -> String {
    let mut parts = text.split(".lua:");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + ".lua:" + part.trim_start_matches(|it: char| it.is_ascii_digit()))
}

/// Lays a translucent dialog over the running scene.
fn cover(world: &mut World) -> Result {
    let Some(scene) = world.director.running_scene() else { return Ok(()) };
    let dialog = create_color_layer(world, [40, 40, 90, 200], Some(Vec2::splat(16_384.0)))?;
    world.add_child(scene, dialog, i32::MAX)
}
