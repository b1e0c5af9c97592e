//! The HTML and Markdown reports of `explain`.

use batchlab_lang::{full_stop, list, sentences, tr};
use batchlab_report::{Report, approximate, bytes, draw_calls, sentence, span_summary};
use batchlab_snapshot::Span;
use maud::{Markup, html};

use crate::markdown::{self, Document};
use crate::parts::{self, Tone, figure};
use crate::{Shot, graph, viewer};

/// `name` is the scene as the user gave it, and `alerts` are the checks that failed.
pub fn html(name: &str, report: &Report, span: &Span, shot: &Shot, alerts: &[String]) -> String {
    let body = html! {
        (parts::alerts(alerts))
        (parts::alerts(report.waiting().as_slice()))
        (figures(report))
        (graph(span, None, report.frame))
        (viewer(report, Some(shot)))
    };
    parts::page("explain", name, &headline(report), &parts::facts(report), body)
}

pub fn markdown(name: &str, report: &Report, span: &Span, alerts: &[String]) -> String {
    let mut document = Document::new(&tr!("explain-heading", calls = headline(report), scene = markdown::text(name)));
    document.alerts(alerts);
    report.waiting().inspect(|warning| document.block(&format!("> {}", markdown::text(warning))));
    let Report { overdraw, vertices, .. } = report;
    let (facts, memory) = (full_stop(sentence(&list(parts::facts(report)))), bytes(report.texture_bytes));
    document.block(&sentences([facts, tr!("costs", memory, overdraw = format!("{overdraw:.2}"), vertices)]));
    if let Some(range) = report.tie_range {
        document.block(&tr!("ties", best = range.best, worst = range.worst));
    }
    if span.first < span.last {
        document.block(&tr!("span", first = span.first, last = span.last, summary = span_summary(span)));
        document.block(&markdown::graphs(&[(tr!("draw-calls"), span)]));
    }
    document.section(tr!("causes"), &markdown::causes(report));
    document.section(tr!("findings"), &markdown::findings(report));
    document.folded(tr!("textures"), &markdown::textures(report));
    document.folded(tr!("overdraw"), &markdown::overdraw(report));
    for (title, lines) in report.notes() {
        document.folded(title, &markdown::list(&lines, |line| markdown::text(line)));
    }
    document.finish()
}

/// The costs of a frame, in a row.
pub(crate) fn figures(report: &Report) -> Markup {
    let note = match (report.engine_draw_calls, report.tie_range) {
        (Some(calls), _) => tr!("engine-counted", calls),
        (_, Some(range)) => tr!("tie-range", best = range.best, worst = range.worst),
        _ => tr!("from-causes", count = report.causes.len()),
    };
    let tone = if report.findings.is_empty() { Tone::Plain } else { Tone::Warning };
    parts::figures(html! {
        (figure(tr!("draw-calls"), report.draw_calls, &note, Tone::Plain))
        (figure(tr!("textures"), bytes(report.texture_bytes), &tr!("in-textures", count = report.textures.len()), Tone::Plain))
        (figure(tr!("overdraw"), format!("{:.2}", report.overdraw), tr!("times-the-frame"), Tone::Plain))
        (figure(tr!("vertices"), report.vertices, "", Tone::Plain))
        (figure(tr!("findings"), report.findings.len(), "", tone))
    })
}

fn headline(report: &Report) -> String {
    draw_calls(report.draw_calls) + approximate(report.approximate)
}
