use batchlab_assets::Unportable;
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
        report(Subject::File(&file.name, snapshot.origins[file.stack].source.as_ref()), &|subject| match file.cause {
            Unportable::LetterCase => tr!("engine-cannot-read.letter-case", subject),
            Unportable::BinaryPlist => tr!("engine-cannot-read.binary-plist", subject),
            Unportable::Utf16 => tr!("engine-cannot-read.utf-16", subject),
            Unportable::XmlFont => tr!("engine-cannot-read.xml-font", subject),
            Unportable::CarriageReturns => tr!("engine-cannot-read.carriage-returns", subject),
            Unportable::NoLastLineEnd => tr!("engine-cannot-read.no-last-line-end", subject),
        });
    }
}
