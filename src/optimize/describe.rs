//! Builds the report on a finished search.

use batchlab_base::error::Result;
use batchlab_lang::tr;
use batchlab_patch::{Patch, apply, changed_lines};
use batchlab_report::advice::{Advice, DiffLine, Hunk, Left, Optimization};
use batchlab_report::compare::Difference;
use batchlab_report::missing_file;

use crate::assemble::edits_by_file;
use crate::bound::lower_bound;
use crate::fix::Fix;
use crate::remains::remains;
use crate::search::{Search, Step};
use crate::trial::picture;
use crate::workers::LazyCamera;

pub fn describe(search: &Search, patch: &Patch) -> Result<Optimization> {
    let (worst, worst_after) = (search.before.worst(), search.after.worst());
    let (play, span) = (&search.plays[worst], &search.before.0[worst]);
    let [original, patched] = [&Patch::default(), patch].map(|patch| play.run_to(patch, span.peak_frame));
    let (original, patched, mut camera) = (original?, patched?, LazyCamera::default());
    let pictures = [picture(&original, &mut camera)?, picture(&patched, &mut camera)?];
    let difference = Difference::between(&pictures[0], &pictures[1], 0).unwrap_or_default();
    let left = match (worst_after, search.after.0[worst_after].peak_frame) {
        peak if peak == (worst, span.peak_frame) => patched.snapshot(),
        (play, frame) => search.plays[play].run_to(patch, frame)?.snapshot(),
    };

    let (steps, mut advice) = (search.steps()?, Vec::new());
    for (number, step) in steps.iter().enumerate() {
        advice.push(advise(search, step, number + 1, number.checked_sub(1).map(|before| &steps[before])));
    }
    let dropped = |(fix, reason): &(Fix, String)| Left {
        source: Some(source(search, fix)),
        what: fix.remedy.words.to_string(),
        reason: reason.clone(),
        draw_calls: 0,
    };
    let is_written =
        |sheet: &&batchlab_report::advice::Sheet| patch.changes.iter().any(|change| change.name == sheet.name);
    Ok(Optimization {
        scene: original.name(),
        engine: original.world.engine.to_string(),
        approximate: original.world.log.is_approximate(),
        frame: span.peak_frame,
        frames: [span.first, span.last],
        before: search.before.peak(),
        after: search.after.peak(),
        span: span.clone(),
        span_after: search.after.0[worst].clone(),
        lower_bound: lower_bound(&left),
        texture_bytes_before: original.texture_bytes(),
        texture_bytes_after: patched.texture_bytes(),
        pixels_changed: difference.pixels,
        largest_difference: difference.largest,
        plays_compared: if advice.is_empty() { 0 } else { search.trials.len() },
        pictures_compared: search.pictures_compared,
        advice,
        dropped: search.dropped.iter().map(dropped).collect(),
        left: remains(search, patch, &left),
        sheets: search.sheets.pages.iter().map(|page| &page.summary).filter(is_written).cloned().collect(),
        notes: Vec::from_iter(
            original
                .world
                .log
                .missing_files()
                .filter(|file| !file.is_data)
                .map(|file| tr!("missing-art", missing = missing_file(file))),
        ),
        pictures: Some(pictures),
        ..Optimization::default()
    })
}

fn advise(search: &Search, step: &Step, number: usize, previous: Option<&Step>) -> Advice {
    let fixes = Vec::from_iter(step.fixes.iter().map(|&fix| &search.fixes[fix]));
    let (before, last) = (previous.map_or(&search.before, |step| &step.counts), fixes[fixes.len() - 1]);
    let mut conditions =
        Vec::from_iter(fixes.iter().filter_map(|fix| Some(fix.remedy.condition.as_ref()?.text.text())));
    conditions.dedup();
    let mut changes = Vec::from_iter(fixes.iter().map(|fix| fix.remedy.words.text()));
    changes.dedup();
    Advice {
        number,
        kind: fixes.iter().map(|fix| fix.remedy.kind).max().unwrap_or_default(),
        change: changes.join(tr!("between-changes")),
        explanation: last.remedy.words.attribute("explanation").text(),
        condition: (!conditions.is_empty()).then(|| conditions.join(tr!("between-conditions"))),
        source: Some(source(search, last)),
        before: before.peak(),
        after: step.counts.peak(),
        saves: before.peak().saturating_sub(step.counts.peak()),
        saves_on_average: step.counts.saving_from(before).mean,
        hunks: step.fixes.iter().map(|&fix| hunk(search, fix)).collect(),
    }
}

fn hunk(search: &Search, number: usize) -> Hunk {
    let (game, fix, saving) = (&search.game, &search.fixes[number], search.savings[number]);
    let mut lines = Vec::new();
    for (path, edits) in edits_by_file(&search.sheets, &[fix]) {
        let script = &game.scripts[path];
        let line = |(number, text): (Option<u32>, _)| DiffLine {
            file: game.name_of(path),
            number,
            sign: if number.is_some() { '-' } else { '+' },
            text,
        };
        lines.extend(changed_lines(&script.bytes, &apply(script, edits)).into_iter().map(line));
    }
    Hunk { source: source(search, fix), saves: saving.peak, saves_on_average: saving.mean, lines }
}

fn source(Search { game, survey, .. }: &Search, fix: &Fix) -> String {
    let indices = fix.atlas().into_iter().flat_map(|atlas| survey.art[atlas].indices.keys());
    let names = Vec::from_iter(indices.map(|path| game.name_of(path)));
    fix.place.as_ref().map_or(names.join(", "), |place| game.describe(place))
}
