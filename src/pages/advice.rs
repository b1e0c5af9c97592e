//! The HTML and Markdown reports of `optimize`.

use batchlab_base::error::Result;
use batchlab_lang::{colon, full_stop, list, sentences, tr};
use batchlab_report::advice::{Advice, DiffLine, Hunk, Kind, Left, Optimization, Sheet, saving};
use batchlab_report::{approximate, bytes, frame, more, sentence};
use maud::{Markup, html};

use crate::markdown::{self, Document};
use crate::parts::{self, Tone, badge, cards, figure, lua, quote, section, text};
use crate::{compare, graph};

/// How many lines are shown of one hunk, and of the whole patch. The patch file has them all.
const MOST_HUNK_LINES: usize = 24;
const MOST_PATCH_LINES: usize = 3000;
const HUNKS_IN_A_COMMENT: usize = 8;
const MOST_MEMBERS: usize = 500;

pub fn html(result: &Optimization) -> Result<String> {
    let most = result.advice.iter().map(|advice| advice.saves).max().unwrap_or_default().max(1);
    let pictures = result.pictures.as_ref().filter(|_| !result.advice.is_empty());
    let body = html! {
        (figures(result))
        (graph(&result.span_after, Some(&result.span).filter(|_| !result.advice.is_empty()), result.frame))
        div.split.even[pictures.is_some()] {
            @if let Some([before, after]) = pictures {
                div.stage { (section(tr!("picture"), &frame(result.frame), compare(before, after)?)) }
            }
            div.side {
                @if !result.advice.is_empty() {
                    (section(tr!("advice"), tr!("advice-note"), html! {
                        div.cards { @for it in &result.advice { (advice(it, most)) } }
                        p.faint.note { (sentences([tr!("hunk-savings"), &result.proof()])) }
                    }))
                }
                @if !result.sheets.is_empty() { (section(tr!("new-sheets"), "", cards(&result.sheets, |_, it| sheet(it)))) }
                @if !result.left.is_empty() { (section(tr!("left"), tr!("left-note"), cards(&result.left, |_, it| left(it)))) }
                @if !result.dropped.is_empty() {
                    (section(tr!("dropped"), tr!("dropped-note"), cards(&result.dropped, |_, it| left(it))))
                }
                @if !result.notes.is_empty() {
                    (section(tr!("notes"), "", cards(&result.notes, |_, note| html! { div.card { (sentence(&text(note))) } })))
                }
            }
        }
        @if !result.files.is_empty() { (section(tr!("patch"), &tr!("file-count", count = result.files.len()), patch(result))) }
    };
    Ok(parts::page("optimize", &result.scene, &headline(result), &facts(result), body))
}

pub fn markdown(result: &Optimization) -> String {
    let (text, words) = (markdown::text, markdown::words);
    let mut document = Document::new(&[text(&result.scene), headline(result)].join(colon()));
    let memory = [result.texture_bytes_before, result.texture_bytes_after].map(bytes);
    let facts = full_stop(sentence(&words(&list(facts(result)))));
    if result.advice.is_empty() {
        document.block(&sentences([facts, tr!("memory", before = memory[0])]));
    } else {
        let change = tr!("memory-change", before = memory[0], after = memory[1], picture = picture_verdict(result));
        document.block(&sentences([facts, change]));
        document.block(&markdown::graphs(&[(tr!("before"), &result.span), (tr!("after"), &result.span_after)]));
        document.block(&sentences([&result.proof(), tr!("hunk-savings")]));
    }
    for advice in &result.advice {
        let hunks: String = advice.hunks.iter().take(HUNKS_IN_A_COMMENT).map(hunk_text).collect();
        let more = advice.hunks.len().checked_sub(HUNKS_IN_A_COMMENT + 1).map(|rest| format!("… {}", more(rest + 1)));
        let holds = words(&advice.holds());
        let (saving, change) = (saving(advice.saves, advice.saves_on_average), markdown::words(&advice.change));
        let hunks =
            if hunks.is_empty() { hunks } else { markdown::code_block("diff", &(hunks + &more.unwrap_or_default())) };
        let body = format!("{} **{holds}**\n\n{hunks}", words(advice.explanation));
        document.section(&format!("{}. {}{}{saving}", advice.number, sentence(&change), colon()), &body);
    }
    let table = |rows: &[Left]| {
        markdown::table(tr!("table-left"), rows, |it| {
            let cost = if it.draw_calls > 0 { it.draw_calls.to_string() } else { String::new() };
            let source = text(it.source.as_deref().unwrap_or_default());
            [cost, markdown::words(&it.what), source, markdown::words(&it.reason)]
        })
    };
    document.section(tr!("left"), &table(&result.left));
    document.folded(tr!("dropped"), &table(&result.dropped));
    let sheets = markdown::list(&result.sheets, |it| list([text(&it.name), it.summary()]));
    document.folded(tr!("new-sheets"), &sheets);
    let file = |it: &batchlab_report::advice::ChangedFile| {
        if it.is_new { tr!("new-file", name = text(&it.name)) } else { text(&it.name) }
    };
    document.folded(tr!("files"), &markdown::list(&result.files, file));
    document.folded(tr!("notes"), &markdown::list(&result.notes, |note| markdown::words(note)));
    document.finish()
}

fn headline(result: &Optimization) -> String {
    result.headline() + approximate(result.approximate)
}

fn facts(Optimization { frame, frames: [first, last], engine, .. }: &Optimization) -> Vec<String> {
    let frame = if first < last { tr!("frame-of-span", frame, first, last) } else { batchlab_report::frame(*frame) };
    vec![frame, batchlab_report::engine_title(engine).into()]
}

fn picture_verdict(result: &Optimization) -> String {
    match result.pixels_changed {
        0 => tr!("same-picture").into(),
        pixels => tr!("pixels-changed-by", pixels, largest = result.largest_difference),
    }
}

fn figures(result: &Optimization) -> Markup {
    let &Optimization { before, after, texture_bytes_before: old, texture_bytes_after: new, .. } = result;
    let mean = [&result.span, &result.span_after].map(|span| span.mean);
    let (tone, pixels) = match result.pixels_changed {
        0 => (Tone::Good, tr!("same-picture").into()),
        _ => (Tone::Warning, tr!("by-up-to", largest = result.largest_difference)),
    };
    parts::figures(html! {
        (parts::change(tr!("draw-calls"), [before, after].map(|it| it.to_string()), Tone::of_change(before, after)))
        @if result.span.first < result.span.last {
            (parts::change(tr!("mean"), mean.map(|it| format!("{it:.1}")), Tone::of_change(mean[0], mean[1])))
        }
        (parts::change(tr!("textures"), [old, new].map(bytes), Tone::of_change(old, new)))
        @if !result.advice.is_empty() { (figure(tr!("pixels-changed"), result.pixels_changed, &pixels, tone)) }
        (figure(tr!("lower-bound"), result.lower_bound, tr!("lower-bound-note"), Tone::Plain))
    })
}

fn advice(advice: &Advice, most: u32) -> Markup {
    let kind = match advice.kind {
        Kind::Order => "order",
        Kind::Assets => "assets",
        Kind::Looks => "looks",
    };
    let (saved, unit) = match advice.saves {
        0 => (format!("−{:.1}", advice.saves_on_average), tr!("mean").to_lowercase()),
        saves => (format!("−{saves}"), format!("{} → {}", advice.before, advice.after)),
    };
    html! {
        div.card.advice {
            (badge(saved, &unit, f64::from(advice.saves) / f64::from(most), Tone::Good))
            div.body {
                span.row { b { (advice.number) ". " (sentence(&text(&advice.change))) } span.amount.faint { (kind) } }
                span { (advice.explanation) }
                span.(if advice.condition.is_some() { "warning" } else { "good" }) { (text(&advice.holds())) }
            }
            div.hunks { (cards(&advice.hunks, |_, it| hunk(it))) }
        }
    }
}

fn hunk(hunk: &Hunk) -> Markup {
    let indent =
        hunk.lines.iter().filter_map(|line| line.text.find(|it| it != ' ' && it != '\t')).min().unwrap_or_default();
    let line = |DiffLine { number, sign, text: code, .. }: &DiffLine| {
        html! {
            span.(if *sign == '+' { "added" } else { "removed" }) {
                small { @if let Some(number) = number { (number) } } span { (sign) } span { (lua(&text(code.get(indent..).unwrap_or_default()))) }
            }
        }
    };
    html! {
        div {
            span.row { (quote(&hunk.source, "")) span.amount.faint { (saving(hunk.saves, hunk.saves_on_average)) } }
            @if !hunk.lines.is_empty() {
                code.line.hunk {
                    @for of_file in hunk.lines[..hunk.lines.len().min(MOST_HUNK_LINES)].chunk_by(|a, b| a.file == b.file) {
                        @if !hunk.source.starts_with(&of_file[0].file) { span.faint { (text(&of_file[0].file)) } }
                        @for it in of_file { (line(it)) }
                    }
                    @if hunk.lines.len() > MOST_HUNK_LINES { span.faint { (tr!("more-lines", count = hunk.lines.len() - MOST_HUNK_LINES)) } }
                }
            }
        }
    }
}

fn hunk_text(hunk: &Hunk) -> String {
    let lines = hunk.lines.iter().take(MOST_HUNK_LINES).map(|line| format!("{}{}\n", line.sign, text(&line.text)));
    let rest = if hunk.lines.len() > MOST_HUNK_LINES { " …\n" } else { "" };
    let saving = saving(hunk.saves, hunk.saves_on_average);
    format!("@@ {}: {saving} @@\n{}{rest}", text(&hunk.source), lines.collect::<String>())
}

fn sheet(sheet: &Sheet) -> Markup {
    html! {
        div.card { div.body {
            span.row { b { (text(&sheet.name)) } span.amount.faint { (sheet.width) "×" (sheet.height) } }
            details {
                summary { (tr!("from-files", count = sheet.members.len())) }
                pre tabindex="0" { @for member in sheet.members.iter().take(MOST_MEMBERS) { (text(member)) "\n" } }
            }
        } }
    }
}

fn left(left: &Left) -> Markup {
    html! {
        div.card {
            @if left.draw_calls > 0 { (badge(left.draw_calls, &tr!("draws-unit", count = left.draw_calls), None, Tone::Warning)) }
            span.body {
                b { (sentence(&text(&left.what))) }
                (quote(left.source.as_deref().unwrap_or_default(), ""))
                span.faint { (sentence(&text(&left.reason))) }
            }
        }
    }
}

fn patch(result: &Optimization) -> Markup {
    let lines = result.patch.lines().count();
    let class = |line: &str| match line.as_bytes() {
        [b'+', b'+', b'+', b' ', ..] | [b'-', b'-', b'-', b' ', b'a' | b'/', ..] | [b'@', ..] => "source",
        [b'+', ..] => "good",
        [b'-', ..] => "bad",
        _ => "faint",
    };
    html! {
        ul.facts { @for file in &result.files { li { (text(&file.name)) @if file.is_new { " " span.good { (tr!("new")) } } } } }
        details {
            summary { (tr!("whole-patch", lines)) }
            pre.patch tabindex="0" {
                @for line in result.patch.lines().take(MOST_PATCH_LINES) { span.(class(line)) { (text(line)) "\n" } }
                @if lines > MOST_PATCH_LINES { (tr!("rest-of-patch")) }
            }
        }
    }
}
