//! Draw calls by frame.

use std::fmt::Write;

use batchlab_lang::tr;
use batchlab_report::{frame, span_summary};
use batchlab_snapshot::Span;
use maud::{Markup, html};
use serde_json::json;

use crate::parts::{data, section};

/// Each column is the worst of its frames.
const COLUMNS: u32 = 480;

/// Draws `span`, and also `before` if it is given. The frame `shown` is marked. A span of one frame has no graph.
pub fn graph(span: &Span, before: Option<&Span>, shown: u32) -> Markup {
    if span.first >= span.last {
        return html! {};
    }
    let before = before.filter(|before| before.frames() == span.frames());
    let (columns, old_columns) = (span.peaks(COLUMNS), before.map(|before| before.peaks(COLUMNS)));
    let top = span.peak.max(before.map_or(0, |before| before.peak)).max(1);
    let place = (f64::from(shown.saturating_sub(span.first)) + 0.5) / (f64::from(span.last - span.first) + 1.0);
    let note = span_summary(span);
    let body = html! {
        div.graph {
            (data(&json!({ "after": columns, "before": old_columns })))
            div.scale aria-hidden="true" { span { (top) } span { "0" } }
            div.plot tabindex="0" role="slider" aria-label=(tr!("by-frame")) aria-valuemin=(span.first)
                aria-valuemax=(span.last) aria-valuenow=(shown) {
                svg viewBox={ "0 0 " (columns.len()) " " (top) } preserveAspectRatio="none" aria-hidden="true" {
                    path.after d=(outline(&columns, top)) {}
                    @if let Some(columns) = &old_columns { path.before d=(outline(columns, top)) {} }
                }
                span.shown style={ "left:" (format!("{:.2}", place * 100.0)) "%" } title=(tr!("shown-frame")) {}
                span.cursor hidden {}
            }
            div.axis {
                span { (span.first) }
                span {
                    output {}
                    span.legend {
                        @if before.is_some() { span.key.before { (tr!("before")) } span.key.after { (tr!("after")) } }
                        span.key.shown { (frame(shown)) }
                    }
                }
                span { (span.last) }
            }
        }
    };
    section(tr!("by-frame"), &note, body)
}

/// An SVG path of steps, with gaps where there is no count.
fn outline(columns: &[(u32, Option<u32>)], top: u32) -> String {
    let (mut path, mut left) = (String::new(), 0);
    for stretch in columns.chunk_by(|a, b| a.1.is_some() == b.1.is_some()) {
        if stretch[0].1.is_some() {
            _ = write!(path, "M{left} {top}");
            for level in stretch.chunk_by(|a, b| a.1 == b.1) {
                _ = write!(path, "V{}h{}", top.saturating_sub(level[0].1.unwrap_or_default()), level.len());
            }
            _ = write!(path, "V{top}");
        }
        left += stretch.len();
    }
    path
}
