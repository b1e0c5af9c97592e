//! What `explain` shares.

use batchlab_report::{Report, bytes, count, sentence};
use batchlab_snapshot::Span;
use maud::{Markup, html};

use crate::markdown::{self, Document};
use crate::parts::{self, Tone, figure};
use crate::{Shot, graph, viewer};

/// `name` is the scene as the user gave it, and `alerts` are the checks that failed.
pub fn html(name: &str, report: &Report, span: &Span, shot: &Shot, alerts: &[String]) -> String {
    let body = html! {
        (parts::alerts(alerts))
        (figures(report))
        (graph(span, None, report.frame))
        (viewer(report, Some(shot)))
    };
    parts::page("explain", name, &headline(report), &parts::facts(report), body)
}

pub fn markdown(name: &str, report: &Report, span: &Span, alerts: &[String]) -> String {
    let mut document = Document::new(&format!("{} in {}", headline(report), markdown::text(name)));
    document.alerts(alerts);
    let Report { overdraw, vertices, .. } = report;
    let (facts, memory) = (sentence(&parts::facts(report).join(", ")), bytes(report.texture_bytes));
    document.block(&format!("{facts}. Textures {memory}, overdraw {overdraw:.2}, vertices {vertices}."));
    if let Some(range) = report.tie_range {
        document.block(&format!("Ties in global Z make it {} at best and {} at worst.", range.best, range.worst));
    }
    if span.first < span.last {
        let Span { first, last, peak, peak_frame, mean, .. } = span;
        document.block(&format!("Frames {first}-{last}: peak {peak} on frame {peak_frame}, mean {mean:.1}."));
        document.block(&markdown::graphs(&[("draw calls", span)]));
    }
    document.section("Causes", &markdown::causes(report));
    document.section("Findings", &markdown::findings(report));
    document.folded("Textures", &markdown::textures(report));
    document.folded("Overdraw", &markdown::overdraw(report));
    for (title, lines) in report.notes() {
        document.folded(title, &markdown::list(&lines, |line| markdown::text(line)));
    }
    document.finish()
}

/// The costs of a frame, in a row.
pub(crate) fn figures(report: &Report) -> Markup {
    let note = match (report.engine_draw_calls, report.tie_range) {
        (Some(calls), _) => format!("the engine counted {calls}"),
        (_, Some(range)) => format!("{} to {}, by ties in global Z", range.best, range.worst),
        _ => format!("from {}", count(report.causes.len(), "cause")),
    };
    let tone = if report.findings.is_empty() { Tone::Plain } else { Tone::Warning };
    parts::figures(html! {
        (figure("Draw calls", report.draw_calls, &note, Tone::Plain))
        (figure("Textures", bytes(report.texture_bytes), &format!("in {}", report.textures.len()), Tone::Plain))
        (figure("Overdraw", format!("{:.2}", report.overdraw), "frames' worth", Tone::Plain))
        (figure("Vertices", report.vertices, "", Tone::Plain))
        (figure("Findings", report.findings.len(), "", tone))
    })
}

fn headline(report: &Report) -> String {
    count(report.draw_calls, "draw call") + if report.approximate { " (approximate)" } else { "" }
}
