use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "image-loaded-twice",
    explanation: message!("image-loaded-twice.explanation"),
    fix: message!("image-loaded-twice.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    // Text and render textures have names too, but no file.
    let files: FxHashSet<_> = snapshot.textures.values().filter(|it| it.path.is_some()).map(|it| &*it.name).collect();
    let mut first = FxHashMap::default();
    for run in draws.all.chunk_by(|one, next| one.draw.material.texture == next.draw.material.texture) {
        let material = &run[0].draw.material;
        let Some(name) = snapshot.texture_name(material).filter(|name| files.contains(name)) else { continue };
        if *first.entry(name).or_insert(material.texture) != material.texture {
            run.iter().for_each(|drawn| {
                report(Subject::Node(drawn.node), &|subject| tr!("image-loaded-twice", subject, image = name))
            });
        }
    }
}
