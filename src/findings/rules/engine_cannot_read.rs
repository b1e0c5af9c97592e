use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "engine-cannot-read",
    explanation: "batchlab reads more than the engine does, so this file works here and not on every device.",
    fix: "Spell its name as on disk, and save it as UTF-8 text with LF after every line: a plist as XML, a font as text.",
    check,
};

fn check(snapshot: &Snapshot, _: &Draws, report: &mut Report) {
    for file in &snapshot.log.unportable_files {
        report(Subject::File(&file.name, snapshot.origins[file.stack].source.as_ref()), format_args!("{}", file.cause));
    }
}
