use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "engine-cannot-read",
    explanation: message!("engine-cannot-read.explanation"),
    fix: message!("engine-cannot-read.fix"),
    check,
};

fn check(snapshot: &Snapshot, _: &Draws, report: &mut Report) {
    for file in &snapshot.log.unportable_files {
        report(Subject::File(&file.name, snapshot.origins[file.stack].source.as_ref()), &|subject| {
            tr!("engine-cannot-read", subject, cause = file.cause)
        });
    }
}
