//! A span's summary and graph, which go above the report on one of its frames.

use std::fmt::Write;

use batchlab_lang::{sentences, tr};
use batchlab_report::terminal::{FAINT, PLACE};
use batchlab_report::{columns, pad, terminal};
use batchlab_session::Span;

/// The lines that go above a report on one frame of several.
pub fn heading(span: &Span, summary: &str, shown: u32) -> String {
    heading_beside(None, span, summary, shown)
}

/// With the graph of an earlier span above its own.
pub fn heading_beside(before: Option<&Span>, span: &Span, summary: &str, shown: u32) -> String {
    if span.first == span.last {
        return String::new();
    }
    let frames = tr!("span", first = span.first, last = span.last, summary);
    let mut text = sentences([frames, format!("{FAINT}{}{FAINT:#}\n", tr!("span-shown", shown))]);
    let top = span.peak.max(before.map_or(0, |before| before.peak));
    if let Some(before) = before {
        let (old, new) = (tr!("span-before"), pad(tr!("span-after"), columns(tr!("span-before"))));
        _ = write!(text, "{old} {FAINT}{}{FAINT:#}\n{new} ", terminal::graph(before, top));
    }
    _ = writeln!(text, "{PLACE}{}{PLACE:#}", terminal::graph(span, top));
    text
}
