//! Reasons why a count may differ from the real engine's.

use std::collections::BTreeSet;

use batchlab_batch::{Draw, DrawKind, Geometry, Program, Reason};
use batchlab_lang::tr;
use batchlab_profile::Engine;
use batchlab_snapshot::{Log, Snapshot};

pub fn caveats(snapshot: &Snapshot) -> Vec<String> {
    approximations(&snapshot.log).chain(unrecorded_kinds(snapshot)).collect()
}

fn approximations(log: &Log) -> impl Iterator<Item = String> {
    let placeholders =
        log.placeholders.iter().map(|classes| match Vec::from_iter(classes.iter().map(String::as_str)) {
            classes if classes.is_empty() => tr!("no-placeholder").into(),
            classes => tr!("placeholders", classes = classes.join(", ")),
        });
    placeholders.chain(log.unread.iter().map(|what| tr!("not-captured", what)))
}

fn unrecorded_kinds(snapshot: &Snapshot) -> Option<String> {
    let (frame, engine) = (&snapshot.frame, snapshot.engine);
    let recorded = engine.profile().recorded_classes?;
    let mut kinds = BTreeSet::new();
    for command in &frame.list.commands {
        let class = snapshot.node(command.owner).short_class();
        kinds.extend(match command.draw() {
            _ if !recorded.contains(&class) => Some(class),
            Some(draw) if matches!(draw.material.program, Program::Custom(_)) => Some(tr!("custom-shaders")),
            Some(Draw { kind: DrawKind::ShadowedText, .. }) => Some(tr!("shadowed-labels")),
            Some(Draw { geometry: Geometry::Lines(_) | Geometry::Points(_), .. }) => Some(tr!("lines-and-points")),
            Some(Draw { kind: DrawKind::Sprite, .. }) if class == "Label" => Some(tr!("system-font-labels")),
            _ => None,
        });
    }
    let repeats = |pair: &[batchlab_batch::Batch]| {
        pair[1].reason == Reason::DrawsAlone(DrawKind::TrueTypeText) && pair[0].culprit == pair[1].culprit
    };
    kinds.extend(frame.batches.windows(2).any(repeats).then_some(tr!("label-effects")));
    let kinds: Vec<_> = kinds.into_iter().collect();
    (!kinds.is_empty()).then(|| tr!("not-recorded", usual = Engine::default(), engine, kinds = kinds.join(", ")))
}
