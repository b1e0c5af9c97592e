//! The HTML and Markdown reports of `diff`.

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_lang::{full_stop, list, tr};
use batchlab_report::diff::{Diff, LineChange, PixelChange, Region, by_source};
use batchlab_report::{RemovedCall, Report, bytes, draw_calls, engine_title, frame, sentence};
use batchlab_snapshot::Span;
use maud::{Markup, html};

use crate::markdown::{self, Document};
use crate::parts::{self, Tone, badge, cards, figure, quote, section, tabs, text};
use crate::{Shot, compare, graph, viewer};

#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// As the user gave it.
    pub name: &'a str,
    pub report: &'a Report,
    pub span: &'a Span,
}

/// Sides are before and after. A saved report has no shot and no picture. `alerts` are the checks that failed.
pub fn html(
    diff: &Diff,
    [old, new]: [Side; 2],
    shots: [Option<&Shot>; 2],
    pictures: Option<&[Image; 2]>,
    alerts: &[String],
) -> Result<String> {
    let change = diff.pixel_change();
    let tab = |title: &str, side: Side, shot| {
        (html! { (title) " · " (draw_calls(side.report.draw_calls)) }, viewer(side.report, shot))
    };
    let (pixels, tone) = match diff.pixels_changed {
        None => ("–".into(), Tone::Plain),
        Some(0) => ("0".into(), Tone::Good),
        Some(pixels) => (pixels.to_string(), Tone::Warning),
    };
    let frames_changed = match diff.pictures.as_ref().filter(|it| it.frames_changed > 0 && it.span.first < it.span.last)
    {
        Some(it) => tr!("on-frames", changed = it.frames_changed, all = it.span.frames().count()),
        None if tone == Tone::Warning => String::new(),
        None => diff.verdict(),
    };
    let body = html! {
        (parts::alerts(alerts))
        (parts::figures(html! {
            @for (name, values, tone) in costs(old, new) { (parts::change(name, values, tone)) }
            (figure(tr!("pixels-changed"), pixels, &frames_changed, tone))
        }))
        (graph(new.span, Some(old.span), new.report.frame))
        div.split[pictures.is_some()] {
            @if let Some(([before, after], change)) = pictures.zip(change) {
                div.stage { (section(tr!("picture"), &frame(change.frame), compare(before, after)?)) }
            }
            div.side {
                (lines(&diff.lines))
                @if let Some(change) = change.filter(|change| change.pixels > 0) { (regions(change)) }
                (regroupings(diff))
                (removed_calls(&diff.removed_calls))
            }
        }
        (section(tr!("each-side"), "", tabs(tr!("side"), "switch", vec![tab(&sentence(tr!("after")), new, shots[1]), tab(&sentence(tr!("before")), old, shots[0])])))
    };
    let subject = format!("{} → {}", old.name, new.name);
    Ok(parts::page("diff", &subject, &diff.headline(), &facts(diff, new), body))
}

fn facts(diff: &Diff, new: Side) -> Vec<String> {
    let (engine, change) = (engine_title(&new.report.engine), diff.engine_change());
    parts::facts(new.report).into_iter().map(|fact| change.clone().filter(|_| fact == engine).unwrap_or(fact)).collect()
}

pub(crate) fn removed_calls(calls: &[RemovedCall]) -> Markup {
    let card = |_, call: &RemovedCall| {
        html! { div.card { span.body { b { (text(&call.name)) } (quote(&call.source, "")) span.faint { (text(&call.advice())) } } } }
    };
    html! { @if !calls.is_empty() { (section(tr!("removed-calls"), "", cards(calls, card))) } }
}

pub fn markdown(diff: &Diff, [old, new]: [Side; 2], alerts: &[String]) -> String {
    let text = markdown::text;
    let mut document = Document::new(&list([diff.headline(), diff.verdict()]));
    document.alerts(alerts);
    let facts = markdown::words(&list(facts(diff, new)));
    document.block(&full_stop(list([format!("{} → {}", text(old.name), text(new.name)), facts])));
    document.block(&markdown::table(tr!("table-costs"), &costs(old, new), |(name, [before, after], tone)| {
        [name.to_string(), before.clone(), if *tone == Tone::Plain { after.clone() } else { format!("**{after}**") }]
    }));
    document.block(&markdown::graphs(&[(tr!("before"), old.span), (tr!("after"), new.span)]));
    let lines = markdown::table(tr!("table-lines"), &diff.lines, |line| {
        let (draws, why) = (format!("{} → {}", line.before, line.after), markdown::words(&line.title));
        [format!("{:+}", line.change()), draws, text(&line.source), why, text(&line.code)]
    });
    document.section(tr!("by-line"), &lines);
    if let Some(change) = diff.pixel_change() {
        let regions = markdown::table(tr!("table-regions"), &change.regions, |region| {
            let near = format!("{} {}", text(&region.node), text(&region.source));
            [region.pixels.to_string(), region.largest.to_string(), region.place(), near]
        });
        document.section(&tr!("pixels-on-frame", frame = change.frame), &regions);
    }
    document.section(tr!("findings-after"), &markdown::findings(new.report));
    document.folded(tr!("causes-after"), &markdown::causes(new.report));
    document.folded(tr!("textures-after"), &markdown::textures(new.report));
    for (title, lines) in new.report.notes() {
        document.folded(title, &markdown::list(&lines, |line| text(line)));
    }
    document.finish()
}

/// Each figure that both sides have.
fn costs(old: Side, new: Side) -> Vec<(&'static str, [String; 2], Tone)> {
    let row = |name, value: fn(Side) -> f64, show: fn(f64) -> String| {
        let [before, after] = [old, new].map(value);
        let shown = [before, after].map(show);
        let tone = if shown[0] == shown[1] { Tone::Plain } else { Tone::of_change(before, after) };
        (name, shown, tone)
    };
    let whole = |number: f64| number.to_string();
    let mut rows = vec![row(tr!("draw-calls"), |side| side.report.draw_calls as f64, whole)];
    if new.span.first < new.span.last && old.span.frames() == new.span.frames() {
        rows.push(row(tr!("peak"), |side| side.span.peak.into(), whole));
        rows.push(row(tr!("mean"), |side| side.span.mean, |mean| format!("{mean:.1}")));
    }
    if old.report.has_costs() && new.report.has_costs() {
        rows.push(row(tr!("textures"), |side| side.report.texture_bytes as f64, |number| bytes(number as u64)));
        rows.push(row(tr!("overdraw"), |side| side.report.overdraw, |overdraw| format!("{overdraw:.2}")));
        rows.push(row(tr!("vertices"), |side| side.report.vertices as f64, whole));
    }
    rows
}

pub(crate) fn lines(lines: &[LineChange]) -> Markup {
    let most = lines.iter().map(|line| line.change().abs()).max().unwrap_or(1) as f64;
    let card = |_, line: &LineChange| {
        let (change, tone) =
            (format!("{:+}", line.change()).replace('-', "−"), Tone::of_change(line.before, line.after));
        html! {
            div.card {
                (badge(change, &format!("{} → {}", line.before, line.after), line.change().abs() as f64 / most, tone))
                span.body {
                    b { (sentence(&text(&line.title))) }
                    (quote(&line.source, &line.code))
                    span.faint { @if line.after == 0 { (tr!("cause-was", cause = text(&line.example))) } @else { (text(&line.example)) } }
                }
            }
        }
    };
    match lines {
        [] => section(tr!("by-line"), "", html! { p.empty { (tr!("same-lines")) } }),
        _ => section(tr!("by-line"), tr!("by-line-note"), cards(lines, card)),
    }
}

fn regions(change: &PixelChange) -> Markup {
    let card = |_, region: &Region| {
        let area = format!("{} {} {} {}", region.x, region.y, region.width, region.height);
        html! {
            button.card type="button" data-region=(area) {
                (badge(region.pixels, tr!("pixels-unit"), region.pixels as f64 / change.pixels as f64, Tone::Warning))
                span.body {
                    b { (region.place_and_node(text)) }
                    (quote(&region.source, ""))
                    span.faint { (tr!("by-up-to", largest = region.largest)) }
                }
            }
        }
    };
    section(tr!("regions"), tr!("regions-note"), cards(&change.regions, card))
}

fn regroupings(diff: &Diff) -> Markup {
    html! {
        @for (title, changes) in diff.sections() {
            (section(title, "", cards(&by_source(changes), |_, group| html! {
                div.card { span.body {
                    b { (sentence(&group[0].summary())) @if group.len() > 1 { span.faint { (tr!("more-like-it", count = group.len() - 1)) } } }
                    (quote(&group[0].source, ""))
                    span { (text(&group[0].nodes)) span.faint { " · " (text(&group[0].cause())) } }
                } }
            })))
        }
    }
}
