//! The frame of a page, and the small parts that every page is made of.

use std::fmt::Display;

use batchlab_assets::save::Kind;
use batchlab_lang::{Lang, colon, tr};

use batchlab_report::syntax::{Token, lua_tokens};
use batchlab_report::terminal::plain;
use batchlab_report::{self as report, Report};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

/// A page can load nothing but what it holds.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const MOST_LETTERS: usize = 400;
/// How many cards of a list are open at first, and how many it holds.
const FIRST_CARDS: usize = 6;
const MOST_CARDS: usize = 500;

/// Whether a figure is good or bad. It sets only the colour; the text says the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    Bad,
}

impl Tone {
    /// For a cost, of which less is better.
    pub fn of_change<T: PartialOrd>(before: T, after: T) -> Self {
        match after.partial_cmp(&before) {
            Some(std::cmp::Ordering::Less) => Self::Good,
            Some(std::cmp::Ordering::Greater) => Self::Bad,
            _ => Self::Plain,
        }
    }

    pub fn class(self) -> &'static str {
        ["plain", "good", "warning", "bad"][self as usize]
    }
}

/// The whole file. `subject` is what was run, and `facts` say how.
pub fn page(command: &str, subject: &str, headline: &str, facts: &[String], body: Markup) -> String {
    let page = html! {
        (DOCTYPE) "\n" (PreEscaped(Kind::REPORT_MARK)) "\n"
        html lang=(Lang::current()) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (text(subject)) (colon()) (headline) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.subject { span.brand { "batchlab " (command) } " " (text(subject)) }
                    h1 { (headline) }
                    ul.facts { @for fact in facts { li { (text(fact)) } } }
                }
                main { (body) }
                (data(&script_words()))
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// The translated texts of `page.js`, with `%name%` for each value that it fills in.
fn script_words() -> serde_json::Value {
    let (frame, count, was, number, list) = ("%frame%", "%count%", "%was%", "%number%", "%list%");
    serde_json::json!({
        "frame": tr!("script-frame", frame, count),
        "was": tr!("script-was", was),
        "undrawn": tr!("not-drawn"),
        "draw": tr!("script-draw", number),
        "inDraws": tr!("script-in-draws", list),
        "inNoDraw": tr!("script-in-no-draw"),
    })
}

/// How a report was made.
pub fn facts(Report { frame, engine, renderer, size: [width, height], .. }: &Report) -> Vec<String> {
    vec![
        report::frame(*frame),
        batchlab_report::engine_title(engine).into(),
        renderer.clone(),
        format!("{width}×{height}"),
    ]
}

/// A user's text, of a length that a page can show.
pub fn text(text: &str) -> String {
    plain(text, MOST_LETTERS)
}

/// What failed, such as a budget.
pub fn alerts(alerts: &[String]) -> Markup {
    html! { @for alert in alerts { p.alert { (text(alert)) } } }
}

/// A row of [`figure`]s.
pub fn figures(figures: Markup) -> Markup {
    html! { dl.figures { (figures) } }
}

pub fn figure(name: &str, value: impl Display, note: &str, tone: Tone) -> Markup {
    html! { div { dt { (name) } dd { b.(tone.class()) { (value) } " " small { (text(note)) } } } }
}

/// A figure after a change, with what it was before.
pub fn change(name: &str, [before, after]: [String; 2], tone: Tone) -> Markup {
    if before == after {
        figure(name, after, tr!("unchanged"), Tone::Plain)
    } else {
        figure(name, after, &tr!("was", before), tone)
    }
}

pub fn section(title: &str, note: &str, body: Markup) -> Markup {
    html! { section { h2 { (title) " " small { (text(note)) } } (body) } }
}

/// Shows one panel at a time. Each label may be any markup.
pub fn tabs(name: &str, class: &str, tabs: Vec<(Markup, Markup)>) -> Markup {
    html! {
        div.tabs {
            div.(class) role="group" aria-label=(name) hidden[tabs.len() == 1 && class == "switch"] {
                @for (index, (label, _)) in tabs.iter().enumerate() {
                    button type="button" aria-pressed=(index == 0) { (label) }
                }
            }
            @for (index, (_, panel)) in tabs.iter().enumerate() { div hidden[index > 0] { (panel) } }
        }
    }
}

/// The first few, and the rest behind a button.
pub fn cards<T>(items: &[T], card: impl Fn(usize, &T) -> Markup) -> Markup {
    // A button for one more card takes as much room as the card.
    let first = if items.len() <= FIRST_CARDS + 1 { items.len() } else { FIRST_CARDS };
    let list =
        |range: std::ops::Range<usize>| html! { div.cards { @for index in range { (card(index, &items[index])) } } };
    html! {
        (list(0..first))
        @if items.len() > first {
            details {
                summary { (tr!("more", count = items.len() - first)) }
                (list(first..items.len().min(MOST_CARDS)))
                @if items.len() > MOST_CARDS { p.faint { (tr!("only-in-json", count = items.len() - MOST_CARDS)) } }
            }
        }
    }
}

/// The figure at the left of a card, over a bar that shows its share of the greatest.
pub fn badge(value: impl Display, unit: &str, share: impl Into<Option<f64>>, tone: Tone) -> Markup {
    html! { span.badge.(tone.class()) { b { (value) } small { (unit) } @if let Some(share) = share.into() { (bar(share)) } } }
}

pub fn bar(share: f64) -> Markup {
    html! { span.bar { span style={ "width:" (format!("{:.1}", share.clamp(0.0, 1.0) * 100.0)) "%" } {} } }
}

/// A script line under its `file:line`. Either may be empty.
pub fn quote(source: &str, code: &str) -> Markup {
    html! {
        @if !source.is_empty() { span.source { (text(source)) } }
        @if !code.is_empty() { code.line { (lua(&text(code))) } }
    }
}

/// Coloured, for a `code` or `pre` element.
pub fn lua(code: &str) -> Markup {
    html! {
        @for (piece, token) in lua_tokens(code) {
            @match token {
                Token::Plain => (piece),
                Token::Comment => span.faint { (piece) },
                Token::String => span.good { (piece) },
                Token::Number => span.warning { (piece) },
                Token::Keyword => span.keyword { (piece) },
            }
        }
    }
}

/// JSON for the page's script. `<` is escaped, so that nothing in it can close the element.
pub fn data(value: &impl Serialize) -> Markup {
    let json = serde_json::to_string(value).expect("its keys are strings").replace('<', "\\u003c");
    html! { script type="application/json" { (PreEscaped(json)) } }
}
