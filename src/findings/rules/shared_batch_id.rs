use batchlab_batch::Shading;
use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "shared-batch-id",
    explanation: message!("shared-batch-id.explanation"),
    fix: message!("shared-batch-id.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let (frame, shadings) = (&snapshot.frame, &snapshot.frame.list.shadings);
    for drawn in draws.all.iter().filter(|drawn| drawn.draw.material.program != drawn.batch.material.program) {
        let (own, used) = (shadings.of(drawn.draw.material.program), shadings.of(drawn.batch.material.program));
        if let Some(uniform) = own.zip(used).and_then(|(own, used)| first_difference(own, used))
            && let Some(last) = frame.owners(drawn.batch).last()
        {
            let other = snapshot.node(last).quoted();
            report(Subject::Node(drawn.node), &|subject| tr!("shared-batch-id", subject, other, uniform));
        }
    }
}

fn first_difference<'a>(one: &'a Shading, other: &'a Shading) -> Option<&'a String> {
    let names = one.uniforms.keys().chain(other.uniforms.keys());
    names.filter(|&name| one.uniforms.get(name) != other.uniforms.get(name) && one.shader.mentions_any(&[name])).min()
}
