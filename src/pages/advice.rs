//! What `optimize` shares.

use batchlab_base::error::Result;
use batchlab_report::advice::{Advice, DiffLine, Hunk, Kind, Left, Optimization, Sheet, saving};
use batchlab_report::{bytes, count, sentence};
use maud::{Markup, html};

use crate::markdown::{self, Document};
use crate::parts::{self, Tone, badge, cards, figure, lua, quote, section, text};
use crate::{compare, graph};

/// Of one hunk, and of the whole patch. The patch file has them all.
const MOST_HUNK_LINES: usize = 24;
const MOST_PATCH_LINES: usize = 3000;
const HUNKS_IN_A_COMMENT: usize = 8;
const MOST_MEMBERS: usize = 500;
const HUNK_SAVINGS: &str = "A hunk saves what would be lost without it, so those of one piece need not add up.";

pub fn html(result: &Optimization) -> Result<String> {
    let most = result.advice.iter().map(|advice| advice.saves).max().unwrap_or_default().max(1);
    let pictures = result.pictures.as_ref().filter(|_| !result.advice.is_empty());
    let body = html! {
        (figures(result))
        (graph(&result.span_after, Some(&result.span).filter(|_| !result.advice.is_empty()), result.frame))
        div.split.even[pictures.is_some()] {
            @if let Some([before, after]) = pictures {
                div.stage { (section("Picture", &format!("frame {}", result.frame), compare(before, after)?)) }
            }
            div.side {
                @if !result.advice.is_empty() {
                    (section("Advice", "each on top of those before it", html! {
                        div.cards { @for it in &result.advice { (advice(it, most)) } }
                        p.faint.note { (HUNK_SAVINGS) " " (result.proof()) }
                    }))
                }
                @if !result.sheets.is_empty() { (section("New sheets", "", cards(&result.sheets, "sheet", |_, it| sheet(it)))) }
                @if !result.left.is_empty() { (section("What is left", "and why", cards(&result.left, "cause", |_, it| left(it)))) }
                @if !result.dropped.is_empty() {
                    (section("Tried and dropped", "each changed the game", cards(&result.dropped, "edit", |_, it| left(it))))
                }
                @if !result.notes.is_empty() {
                    (section("Notes", "", cards(&result.notes, "note", |_, note| html! { div.card { (sentence(&text(note))) } })))
                }
            }
        }
        @if !result.files.is_empty() { (section("The patch", &count(result.files.len(), "file"), patch(result))) }
    };
    Ok(parts::page("optimize", &result.scene, &headline(result), &facts(result), body))
}

pub fn markdown(result: &Optimization) -> String {
    let (text, words) = (markdown::text, markdown::words);
    let mut document = Document::new(&format!("{}: {}", text(&result.scene), headline(result)));
    let memory = [result.texture_bytes_before, result.texture_bytes_after].map(bytes);
    let facts = sentence(&words(&facts(result).join(", ")));
    if result.advice.is_empty() {
        document.block(&format!("{facts}. Textures {}.", memory[0]));
    } else {
        document.block(&format!("{facts}. Textures {} → {}, {}.", memory[0], memory[1], picture_verdict(result)));
        document.block(&markdown::graphs(&[("before", &result.span), ("after", &result.span_after)]));
        document.block(&format!("{} {HUNK_SAVINGS}", result.proof()));
    }
    for advice in &result.advice {
        let hunks: String = advice.hunks.iter().take(HUNKS_IN_A_COMMENT).map(hunk_text).collect();
        let more =
            advice.hunks.len().checked_sub(HUNKS_IN_A_COMMENT + 1).map(|more| format!("… and {} more", more + 1));
        let holds =
            advice.condition.as_ref().map_or(advice.holds(), |it| format!("Holds while {}.", markdown::words(it)));
        let (saving, change) = (saving(advice.saves, advice.saves_on_average), markdown::words(&advice.change));
        let hunks =
            if hunks.is_empty() { hunks } else { markdown::code_block("diff", &(hunks + &more.unwrap_or_default())) };
        let body = format!("{} **{holds}**\n\n{hunks}", words(advice.explanation));
        document.section(&format!("{}. {}: {saving}", advice.number, sentence(&change)), &body);
    }
    let table = |rows: &[Left]| {
        markdown::table(["draws:", "what", "where", "why"], rows, |it| {
            let cost = if it.draw_calls > 0 { it.draw_calls.to_string() } else { String::new() };
            let source = text(it.source.as_deref().unwrap_or_default());
            [cost, markdown::words(&it.what), source, markdown::words(&it.reason)]
        })
    };
    document.section("What is left", &table(&result.left));
    document.folded("Tried and dropped", &table(&result.dropped));
    let sheets = markdown::list(&result.sheets, |it| {
        format!("{}, {}×{}, from {}", text(&it.name), it.width, it.height, count(it.members.len(), "file"))
    });
    document.folded("New sheets", &sheets);
    let file = |it: &batchlab_report::advice::ChangedFile| text(&it.name) + if it.is_new { " (new)" } else { "" };
    document.folded("Files", &markdown::list(&result.files, file));
    document.folded("Notes", &markdown::list(&result.notes, |note| markdown::words(note)));
    document.finish()
}

fn headline(result: &Optimization) -> String {
    result.headline() + if result.approximate { " (approximate)" } else { "" }
}

fn facts(Optimization { frame, frames: [first, last], engine, .. }: &Optimization) -> Vec<String> {
    let span = if first < last { format!(" of {first}-{last}") } else { String::new() };
    vec![format!("frame {frame}{span}"), format!("cocos2d-x {engine}")]
}

fn picture_verdict(result: &Optimization) -> String {
    match result.pixels_changed {
        0 => "same picture".into(),
        pixels => format!("{} changed by up to {} of 255", count(pixels, "pixel"), result.largest_difference),
    }
}

fn figures(result: &Optimization) -> Markup {
    let &Optimization { before, after, texture_bytes_before: old, texture_bytes_after: new, .. } = result;
    let mean = [&result.span, &result.span_after].map(|span| span.mean);
    let (tone, pixels) = match result.pixels_changed {
        0 => (Tone::Good, "the same picture".into()),
        _ => (Tone::Warning, format!("by up to {} of 255", result.largest_difference)),
    };
    parts::figures(html! {
        (parts::change("Draw calls", [before, after].map(|it| it.to_string()), Tone::of_change(before, after)))
        @if result.span.first < result.span.last {
            (parts::change("Mean", mean.map(|it| format!("{it:.1}")), Tone::of_change(mean[0], mean[1])))
        }
        (parts::change("Textures", [old, new].map(bytes), Tone::of_change(old, new)))
        @if !result.advice.is_empty() { (figure("Pixels changed", result.pixels_changed, &pixels, tone)) }
        (figure("Lower bound", result.lower_bound, "by order alone", Tone::Plain))
    })
}

fn advice(advice: &Advice, most: u32) -> Markup {
    let kind = match advice.kind {
        Kind::Order => "order",
        Kind::Assets => "assets",
        Kind::Looks => "looks",
    };
    let (saved, unit) = match advice.saves {
        0 => (format!("−{:.1}", advice.saves_on_average), "mean".into()),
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
            div.hunks { (cards(&advice.hunks, "place", |_, it| hunk(it))) }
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
                    @if hunk.lines.len() > MOST_HUNK_LINES { span.faint { (count(hunk.lines.len() - MOST_HUNK_LINES, "more line")) } }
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
                summary { "From " (count(sheet.members.len(), "file")) }
                pre tabindex="0" { @for member in sheet.members.iter().take(MOST_MEMBERS) { (text(member)) "\n" } }
            }
        } }
    }
}

fn left(left: &Left) -> Markup {
    html! {
        div.card {
            @if left.draw_calls > 0 { (badge(left.draw_calls, if left.draw_calls == 1 { "draw" } else { "draws" }, None, Tone::Warning)) }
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
        ul.facts { @for file in &result.files { li { (text(&file.name)) @if file.is_new { " " span.good { "new" } } } } }
        details {
            summary { "All " (count(lines, "line")) " of the patch" }
            pre.patch tabindex="0" {
                @for line in result.patch.lines().take(MOST_PATCH_LINES) { span.(class(line)) { (text(line)) "\n" } }
                @if lines > MOST_PATCH_LINES { "The rest is in changes.patch, which -o DIR writes." }
            }
        }
    }
}
