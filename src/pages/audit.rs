//! The HTML and Markdown reports of `audit`.

use std::sync::Arc;

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_lang::{colon, full_stop, list, tr};
use batchlab_report::audit::{Audit, Layout, PlayError, Port, Route, Screen, Unreached};
use batchlab_report::cost::Outlines;
use batchlab_report::{FindingReport, Report, bytes, draw_calls, frame, more, sentence};
use maud::{Markup, html};
use rustc_hash::FxHashMap;

use crate::markdown::{self, Document};
use crate::parts::{self, Tone, badge, bar, cards, quote, section, tabs, text};
use crate::viewer::finding_body;
use crate::{Picture, Shot, compare, diff, explain, viewer};

const TILE_SIDE: u32 = 440;
/// How many screens have their causes in a comment.
const SCREENS_IN_DETAIL: usize = 5;
/// How many screens have both engines' pictures, which are kept exact.
const COMPARED_PICTURES: usize = 12;
const MOST_MOVES: usize = 40;

/// A screen or a layout, as a gallery shows it.
struct Entry<'a> {
    name: &'a str,
    peak: u32,
    report: &'a Report,
    picture: Option<&'a Image>,
    outlines: Option<&'a Arc<Outlines>>,
    route: Option<&'a Route>,
    /// Its count on arrival, if that is below the peak.
    on_arrival: Option<u32>,
}

/// A finding, with the screens and layouts that have it.
struct Found<'a>(&'a FindingReport, Vec<&'a str>);

pub fn html(audit: &Audit) -> Result<String> {
    let found = findings(audit);
    let screens: Vec<_> = audit.screens.iter().map(Entry::of_screen).collect();
    let (pictured, others): (Vec<_>, Vec<_>) = audit.layouts.iter().partition(|layout| layout.picture.is_some());
    let layouts: Vec<_> = pictured.into_iter().filter_map(Entry::of_layout).collect();
    let layouts = html! {
        div.stack {
            @if !layouts.is_empty() { (gallery(audit, tr!("layouts"), &layouts)?) }
            @if !others.is_empty() {
                (section(if layouts.is_empty() { tr!("layouts") } else { tr!("other-layouts") }, "", cards(&others, |_, it| layout(it))))
            }
        }
    };
    let panels = [
        (tr!("screens"), screens.len(), Tone::Plain, gallery(audit, tr!("screens"), &screens)?),
        (tr!("layouts"), audit.layouts.len(), Tone::Plain, layouts),
        (tr!("findings"), found.len(), Tone::Warning, cards(&found, |_, it| finding(it))),
        (tr!("errors"), audit.errors.len(), Tone::Bad, cards(&audit.errors, |_, it| error(audit, it))),
        (tr!("unreached"), audit.unreached.len(), Tone::Plain, cards(&audit.unreached, |_, it| unreached(it))),
    ];
    let tab = |(title, number, tone, panel): (&str, usize, Tone, _)| {
        (html! { (title) " " b.(tone.class()) { (number) } }, panel)
    };
    let ported = match audit.changed_ports() {
        Some((title, changed, rest)) => {
            Some(tab((&title, changed.len(), Tone::Warning, ports(audit, &changed, &rest)?)))
        }
        None => None,
    };
    let panels = ported.into_iter().chain(panels.into_iter().filter(|it| it.1 > 0).map(tab));
    let body = html! {
        (tabs(tr!("results"), "sections", panels.collect()))
        @if audit.search.hit_deadline { p.empty { (tr!("cut-short")) } }
    };
    Ok(parts::page("audit", &audit.game, &headline(audit), &facts(audit), body))
}

pub fn markdown(audit: &Audit) -> String {
    let (text, words) = (markdown::text, markdown::words);
    let mut document = Document::new(&[text(&audit.game), headline(audit)].join(colon()));
    document.block(&full_stop(sentence(&words(&list(facts(audit))))));
    document.block(if audit.search.hit_deadline { tr!("cut-short") } else { "" });
    let main_cause = |report: &Report| {
        let cause = report.causes.first();
        cause.map_or_else(String::new, |it| format!("{}: {} {}", it.cost, words(&it.title), text(&it.source)))
    };
    document.block(&markdown::table(tr!("table-screens"), &audit.screens, |it| {
        let (memory, overdraw) = (bytes(it.report.texture_bytes), format!("{:.2}", it.report.overdraw));
        [it.peak.to_string(), text(&it.name), memory, overdraw, main_cause(&it.report)]
    }));
    if let Some((title, changed, rest)) = audit.changed_ports() {
        let table = markdown::table(tr!("table-ports"), &changed, |it| {
            let line = it.ported.lines.first();
            let line = line.map(|line| format!("{:+}: {} {}", line.change(), words(&line.title), text(&line.source)));
            [it.counts(), text(it.name), text(&it.outcome()), line.unwrap_or_default()]
        });
        document.section(&title, &format!("{table}\n\n{}", full_stop(rest)));
    }
    document.section(tr!("removed-calls"), &markdown::list(&audit.removed_calls, |call| text(&call.text())));
    let errors = markdown::list(&audit.errors, |error| {
        let replay = error.route.replay.as_ref().map(|file| tr!("with-replay", file = text(file))).unwrap_or_default();
        format!("{} ({}{replay})", text(&error.message), when(error))
    });
    document.section(tr!("errors"), &errors);
    document.section(tr!("findings"), &markdown::list(&findings(audit), |found| markdown::finding(found.0)));
    let layouts = markdown::table(tr!("table-layouts"), &audit.layouts, |it| match &it.report {
        Some(report) => [it.peak.to_string(), text(&it.file), main_cause(report)],
        None => ["–".into(), text(&it.file), text(it.error.as_deref().unwrap_or_default())],
    });
    document.section(tr!("layouts-alone"), &layouts);
    for (place, Screen { name, route, report, .. }) in audit.screens.iter().take(SCREENS_IN_DETAIL).enumerate() {
        let command = command(audit, route).map(|command| markdown::code_block("sh", &command)).unwrap_or_default();
        let body = format!(
            "{}\n\n{command}\n{}",
            tr!("screen-on-frame", name = text(name), frame = route.frame),
            markdown::causes(report)
        );
        document.folded(&tr!("causes-on-screen", number = place + 1), &body);
    }
    let unreached = markdown::table(tr!("table-unreached"), &audit.unreached, |it| {
        [text(&it.name), text(&it.source), text(&it.reason)]
    });
    document.folded(tr!("unreached"), &unreached);
    document.finish()
}

impl<'a> Entry<'a> {
    fn of_screen(screen: &'a Screen) -> Self {
        let Screen { name, peak, route, report, .. } = screen;
        let (picture, outlines) = (screen.picture.as_deref(), screen.outlines.as_ref());
        Self {
            name,
            peak: *peak,
            report,
            picture,
            outlines,
            route: Some(route),
            on_arrival: Some(screen.on_arrival).filter(|count| count < peak),
        }
    }

    fn of_layout(layout: &'a Layout) -> Option<Self> {
        let (picture, outlines) = (layout.picture.as_deref(), layout.outlines.as_ref());
        Some(Self {
            name: &layout.file,
            peak: layout.peak,
            report: layout.report.as_ref()?,
            picture,
            outlines,
            route: None,
            on_arrival: None,
        })
    }
}

fn headline(audit: &Audit) -> String {
    match (audit.screens.first(), audit.layouts.first()) {
        (Some(worst), _) => tr!("screens-headline", count = audit.screens.len(), calls = draw_calls(worst.peak)),
        (_, Some(worst)) => tr!("layouts-headline", count = audit.layouts.len(), calls = draw_calls(worst.peak)),
        _ => tr!("no-screen").into(),
    }
}

fn facts(audit: &Audit) -> Vec<String> {
    // The first of a report's facts is its own frame.
    let setting = audit.screens.first().into_iter().flat_map(|screen| parts::facts(&screen.report).split_off(1));
    setting.chain(audit.search.facts()).collect()
}

fn gallery(audit: &Audit, name: &str, entries: &[Entry]) -> Result<Markup> {
    let most = entries.iter().map(|entry| entry.peak).max().unwrap_or_default().max(1);
    let tab = |entry: &Entry| {
        let small = entry.picture.map(|picture| Picture::compact(picture, TILE_SIDE)).transpose()?;
        let shot = entry.outlines.map(|outlines| Shot::compact(outlines.clone(), entry.picture)).transpose()?;
        let tile = html! {
            (tile(small, entry.name, entry.peak.to_string()))
            (bar(f64::from(entry.peak) / f64::from(most)))
        };
        let panel = html! {
            div.stack {
                h3 {
                    (text(entry.name))
                    @if let Some(calls) = entry.on_arrival { " " small { (tr!("on-arrival", calls = draw_calls(calls))) } }
                }
                (explain::figures(entry.report))
                @if let Some(route) = entry.route { div.card { span.body { (way_there(audit, route)) } } }
                (viewer(entry.report, shot.as_ref()))
            }
        };
        Ok((tile, panel))
    };
    Ok(tabs(name, "gallery", entries.iter().map(tab).collect::<Result<_>>()?))
}

/// What the new engine changes.
fn ports(audit: &Audit, changed: &[Port], rest: &str) -> Result<Markup> {
    let mut room = COMPARED_PICTURES;
    let tab = |port: &Port| {
        let pictures = port.picture.zip(port.ported.picture.as_deref()).filter(|_| room > 0);
        room -= usize::from(pictures.is_some());
        let small = port.picture.map(|picture| Picture::compact(picture, TILE_SIDE)).transpose()?;
        let panel = html! {
            h3 { (text(port.name)) " " small { (text(&port.outcome())) } }
            div.split[pictures.is_some()] {
                @if let Some((before, after)) = pictures { div.stage { (compare(before, after)?) } }
                @if port.ported.error.is_none() { div.side { (diff::lines(&port.ported.lines)) } }
            }
        };
        Ok((tile(small, port.name, port.counts()), panel))
    };
    let gallery = tabs(tr!("screens"), "gallery", changed.iter().map(tab).collect::<Result<_>>()?);
    Ok(html! { div.stack { p.faint { (full_stop(rest)) } (gallery) (diff::removed_calls(&audit.removed_calls)) } })
}

fn tile(picture: Option<Picture>, name: &str, amount: String) -> Markup {
    html! {
        @if let Some(picture) = picture { (picture.img("")) }
        span.row { span.name { (text(name.rsplit('/').next().unwrap_or_default())) } b.amount { (amount) } }
    }
}

fn way_there(audit: &Audit, route: &Route) -> Markup {
    html! {
        span.moves {
            span { (tr!("start")) }
            @for step in route.moves.iter().take(MOST_MOVES) { span { (text(step)) } }
            @if route.moves.len() > MOST_MOVES { span { (more(route.moves.len() - MOST_MOVES)) } }
            b { (frame(route.frame)) }
        }
        @if let Some(command) = command(audit, route) { code.line.command { (text(&command)) } }
    }
}

/// The command that opens the window at the end of a route.
fn command(audit: &Audit, route: &Route) -> Option<String> {
    shlex::try_join(["batchlab", "run", &audit.game, "--replay", route.replay.as_ref()?]).ok()
}

fn when(error: &PlayError) -> String {
    match (error.route.frame, error.is_fatal) {
        (0, _) => tr!("error-at-start").into(),
        (frame, true) => tr!("error-stops", frame),
        (frame, false) => tr!("error-passes", frame),
    }
}

fn error(audit: &Audit, error: &PlayError) -> Markup {
    html! {
        div.card.error { span.body {
            b { (text(&error.message)) }
            span.faint { (full_stop(sentence(&when(error)))) }
            @if error.route.frame > 0 { (way_there(audit, &error.route)) }
        } }
    }
}

/// Each distinct finding, starting with those of the costliest screen.
fn findings(audit: &Audit) -> Vec<Found<'_>> {
    let entries = audit.screens.iter().map(Entry::of_screen).chain(audit.layouts.iter().filter_map(Entry::of_layout));
    let (mut found, mut places) = (Vec::new(), FxHashMap::default());
    for entry in entries {
        for finding in &entry.report.findings {
            let place = *places.entry((&finding.rule, &finding.source)).or_insert_with(|| {
                found.push(Found(finding, Vec::new()));
                found.len() - 1
            });
            found[place].1.push(entry.name);
        }
    }
    found
}

fn finding(Found(finding, names): &Found) -> Markup {
    html! { div.card.finding { span.body { (finding_body(finding)) span.faint { (tr!("on-screens", names = text(&names.join(", ")))) } } } }
}

fn unreached(node: &Unreached) -> Markup {
    html! {
        div.card { span.body {
            span.row { b { (text(&node.name)) } span.faint { (text(&node.reason)) } }
            (quote(&node.source, ""))
        } }
    }
}

fn layout(layout: &Layout) -> Markup {
    let cause = layout.report.as_ref().and_then(|report| report.causes.first());
    html! {
        div.card.error[layout.error.is_some()] {
            @if layout.error.is_none() { (badge(layout.peak, &tr!("draws-unit", count = layout.peak), None, Tone::Warning)) }
            span.body {
                b { (text(&layout.file)) }
                @if let Some(error) = &layout.error { span { (text(error)) } }
                @if let Some(cause) = cause {
                    span.faint { (draw_calls(cause.cost)) (colon()) (text(&cause.title)) }
                    (quote(&cause.source, ""))
                }
            }
        }
    }
}
