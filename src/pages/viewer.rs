//! The viewer for one frame: its picture, its strip of draw calls, and lists of cards that highlight parts of both.

use batchlab_gl::{View, batch_color};
use batchlab_lang::{colon, full_stop, sentences, tr};
use batchlab_report::cost::{OverdrawReport, TextureReport};
use batchlab_report::terminal::plain;
use batchlab_report::{
    CauseReport, DrawReport, FindingReport, Report, Rule, bytes, more, nodes, percent, sentence, texture_label,
};
use maud::{Markup, html};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::parts::{Tone, badge, bar, cards, data, quote, section, tabs, text};
use crate::{Picture, Shot};

const MOST_NAMES: usize = 6;
const MOST_LINES: usize = 1000;

/// Without a shot, as for a saved report, it has only the lists.
pub fn viewer(report: &Report, shot: Option<&Shot>) -> Markup {
    html! {
        div.viewer.split[shot.is_some()] {
            @if let Some(shot) = shot { (data(&script_data(report, shot))) (stage(shot)) }
            div.side {
                (causes(report))
                @if !report.findings.is_empty() {
                    (section(tr!("findings"), "", cards(&report.findings, |_, it| finding(it))))
                }
                @if !report.textures.is_empty() { (textures(report, shot)) }
                @if !report.overdraw_causes.is_empty() { (overdraw(report)) }
                @for (title, lines) in report.notes() { (notes(title, &lines)) }
            }
        }
    }
}

fn stage(shot: &Shot) -> Markup {
    let well = |picture: Markup| {
        html! { div.well { div.picture style={ "--ratio:" (shot.outlines.size.x) "/" (shot.outlines.size.y) } { (picture) canvas.lights {} } } }
    };
    let view = |(view, picture): &(View, Picture)| {
        let name = match view {
            View::Batches => tr!("view-batches"),
            View::Overdraw => tr!("overdraw"),
            _ => tr!("view-normal"),
        };
        (html! { (name) }, well(picture.img(&tr!("view-picture", name))))
    };
    html! {
        div.stage {
            @if shot.views.is_empty() {
                p.faint { (tr!("no-gl")) }
                (well(html! {}))
            } @else {
                (tabs(tr!("view"), "switch", shot.views.iter().map(view).collect()))
            }
            @if !shot.outlines.rules.is_empty() {
                canvas.strip tabindex="0" role="slider" aria-label=(tr!("strip")) aria-valuemin="1"
                    aria-valuemax=(shot.outlines.rules.len()) aria-valuenow="1" {}
                div.detail {
                    output {
                        b {} " " span {}
                        span.source {}
                        span.faint { (tr!("hint")) }
                    }
                    button type="button" data-step="-1" aria-label=(tr!("previous-draw")) { "‹" }
                    button type="button" data-step="1" aria-label=(tr!("next-draw")) { "›" }
                }
            }
        }
    }
}

fn causes(report: &Report) -> Markup {
    let most = report.causes.first().map_or(1, |cause| cause.cost) as f64;
    let card = |_, cause: &CauseReport| {
        html! {
            button.card type="button" data-draws=(numbers(&cause.draws)) data-source=(text(&cause.source)) {
                (badge(cause.cost, &tr!("draws-unit", count = cause.cost), cause.cost as f64 / most, Tone::Warning))
                span.body {
                    b { (sentence(&text(&cause.title))) }
                    (quote(&cause.source, &cause.code))
                    span { (sentences([full_stop(text(&cause.example)), String::new()])) span.faint { (text(&cause.remedy)) } }
                }
            }
        }
    };
    match report.causes.len() {
        0 => section(tr!("causes"), "", html! { p.empty { (tr!("no-breaks")) } }),
        _ => section(tr!("causes"), tr!("causes-note"), cards(&report.causes, card)),
    }
}

fn finding(finding: &FindingReport) -> Markup {
    html! { button.card.finding type="button" data-source=(text(&finding.source)) { span.body { (finding_body(finding)) } } }
}

pub fn finding_body(finding: &FindingReport) -> Markup {
    html! {
        span.rule { (text(&finding.rule)) @if finding.nodes > 1 { small { " · " (nodes(finding.nodes)) } } }
        b { (text(&finding.message)) }
        (quote(&finding.source, &finding.code))
        span { (text(&finding.explanation)) " " span.good { (text(&finding.fix)) } }
    }
}

fn textures(report: &Report, shot: Option<&Shot>) -> Markup {
    let card = |index: usize, texture: &TextureReport| {
        let thumbnail = shot.and_then(|shot| shot.thumbnails.get(index)?.as_ref());
        html! {
            button.card type="button" data-draws=(numbers(&texture.draws)) {
                @if let Some(thumbnail) = thumbnail { span.thumbnail { (thumbnail.img("")) } }
                span.body {
                    span.row { b { (text(&texture_label(&texture.name))) } b.amount { (bytes(texture.bytes)) } }
                    span.row.faint {
                        span { (texture.width) "×" (texture.height) " · " (text(&texture.format)) }
                        span.amount {
                            @if texture.draws.is_empty() { (tr!("not-drawn")) } @else { (tr!("used", share = percent(texture.used))) }
                            (bar(texture.used))
                        }
                    }
                    (quote(&texture.source, ""))
                }
            }
        }
    };
    let note = tr!("texture-memory", bytes = bytes(report.texture_bytes), count = report.textures.len());
    section(tr!("textures"), &note, cards(&report.textures, card))
}

fn overdraw(report: &Report) -> Markup {
    let card = |_, cause: &OverdrawReport| {
        html! {
            button.card type="button" data-source=(text(&cause.source)) {
                (badge(format!("{:.2}", cause.overdraw), tr!("frames-unit"), cause.overdraw / report.overdraw.max(1e-9), Tone::Plain))
                span.body {
                    b { (text(&cause.largest)) @if cause.nodes > 1 { span.faint { " " (more(cause.nodes - 1)) } } }
                    (quote(&cause.source, &cause.code))
                }
            }
        }
    };
    let note = tr!("overdraw-note", times = format!("{:.2}", report.overdraw));
    section(tr!("overdraw"), &note, cards(&report.overdraw_causes, card))
}

fn notes(title: &str, lines: &[String]) -> Markup {
    let note = if lines.len() > MOST_LINES {
        tr!("first-lines", shown = MOST_LINES, all = lines.len())
    } else {
        String::new()
    };
    section(
        title,
        &note,
        html! { pre tabindex="0" { @for line in lines.iter().take(MOST_LINES) { span { (text(line)) "\n" } } } },
    )
}

fn numbers(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

/// Rows of numbers for `page.js`. Each string is stored once, and rows hold its index.
fn script_data(report: &Report, shot: &Shot) -> Value {
    let (mut texts, mut places, mut materials) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
    let mut place = |words: &str| {
        *places.entry(text(words)).or_insert_with_key(|words| {
            texts.push(words.clone());
            texts.len() - 1
        })
    };
    let mut draws = Vec::new();
    for (draw, rule) in report.draws.iter().zip(&shot.outlines.rules) {
        let unused = materials.len();
        let material = *materials.entry((&draw.texture, &draw.blend, &draw.program)).or_insert(unused);
        let mark = rule.map_or("", |rule| Rule::mark(rule).0);
        let texts = [mark, &draw.detail, &draw.culprit.source, &names(draw)].map(&mut place);
        draws.push((material, draw.nodes.len(), texts));
    }
    let mut shapes = Vec::new();
    for shape in &shot.outlines.shapes {
        let corners =
            shape.corners.map(|at| [at.x.round() as i32, (shot.outlines.size.y as f32 - at.y).round() as i32]);
        shapes.push((shape.draw, place(&shape.label), place(&shape.source), u8::from(shape.is_seen), corners));
    }
    let colors: [_; 8] = std::array::from_fn(batch_color);
    json!({ "size": shot.outlines.size.to_array(), "colors": colors, "texts": texts, "draws": draws, "shapes": shapes })
}

fn names(draw: &DrawReport) -> String {
    let mut names: Vec<_> = draw.nodes.iter().map(|node| node.label()).collect();
    names.dedup();
    let more = if names.len() > MOST_NAMES { ", …" } else { "" };
    let names: Vec<_> = names.iter().take(MOST_NAMES).map(|name| plain(name, 30)).collect();
    format!("{}{}{}{more}", nodes(draw.nodes.len()), colon(), names.join(", "))
}
