//! What a test can expect of the batches.

use std::path::PathBuf;

use batchlab_assets::Files;
use batchlab_assets::save::{Kind, Output};
use batchlab_base::error::{Error, Result};
use batchlab_findings::{RULES, findings};
use batchlab_lang::{colon, full_stop, list, sentences, tr};
use batchlab_player::shown_nodes;
use batchlab_report::draw_calls;
use batchlab_session::{Session, Span};
use rustc_hash::FxHashSet;

use crate::analysis::Analysis;
use crate::budget::{Budget, Peaks};
use crate::coverage::nothing_drawn;
use crate::outline::Outline;
use crate::subject::{Spot, Subject};
use crate::test::Test;

/// How much a failure lists.
const MOST_BREAKS: usize = 8;
const MOST_CHANGED_LINES: usize = 40;

impl Test {
    pub fn expect_draw_calls(&mut self, expected: usize) -> Result {
        self.expect_count(&draw_calls(expected), |found| found == expected)
    }

    /// On this frame or, given a number, on each of that many frames from the next.
    pub fn expect_budget(&mut self, budget: Budget, frames: Option<u32>) -> Result {
        let (mut span, mut peaks) = (Span::default(), Peaks::for_budget(&budget));
        if frames == Some(0) {
            return Err(Error::new("a budget over 0 frames would check nothing"));
        }
        for _ in 0..frames.unwrap_or(1) {
            let found = match frames {
                Some(_) => self.run_frame(None)?,
                None => self.current()?.frame().batches.len() as u32,
            };
            let frame = self.scene()?.frame_number();
            span.push(frame, Some(found));
            if let Some(most) = budget.draw_calls.map(|most| most as usize) {
                self.expect_count(&tr!("at-most", calls = draw_calls(most)), |found| found <= most)?;
            }
            if budget.has_costs() {
                let session = self.current()?;
                peaks.measure(session, frame);
                peaks
                    .excesses(&budget)
                    .first()
                    .map_or(Ok(()), |excess| Err(excess.error(Some(&session.snapshot()))))?;
            }
        }
        self.coverage.check_span(&span, budget.expects_nothing())
    }

    /// Checks every frame since the scene started. It first runs on to the end of its input's span.
    pub fn expect_budget_throughout(&mut self, budget: Budget) -> Result {
        self.catch_up()?;
        let session = &self.scene()?.session;
        let left = session.config.inputs.span().end().saturating_sub(session.frame_number());
        self.step(left)?;
        self.check_art()?;
        let scene = self.scene()?;
        let (span, peaks) = (scene.span.clone(), scene.peaks.clone());
        // The edits that a test makes to a scene that it built cannot be replayed.
        let config = (!scene.is_built).then(|| scene.session.config.clone());
        let replay_to = |frame| {
            let again = |config| Session::load(config).and_then(|mut run| run.run_to(frame).map(drop).map(|()| run));
            config.clone().map(again).transpose()
        };
        if let Some(most) = budget.draw_calls.filter(|&most| span.peak > most) {
            let (expected, frame) = (draw_calls(most), span.peak_frame - scene.earlier_frames);
            let error = Error::new(tr!("count-throughout", expected, found = span.peak, frame));
            return Err(match replay_to(frame)? {
                Some(again) => with_breaks(error, &Analysis::new(&again), tr!("breaks-then"), 0..span.peak as usize),
                None => error,
            });
        }
        let mut peaks = peaks.unwrap_or_else(|| Peaks::for_budget(&budget));
        if let Some(config) = config.clone().filter(|_| budget.has_costs()) {
            Session::load(config)?.play(span.frames(), |again| {
                peaks.measure(again, again.frame_number());
                self.check_time()
            })?;
        }
        match peaks.excesses(&budget).first() {
            Some(excess) => Err(excess.error(replay_to(excess.frame)?.map(|again| again.snapshot()).as_ref())),
            None => self.coverage.check_span(&span, budget.expects_nothing()),
        }
    }

    /// Passes if a visible node has that name, or has that file on its stack.
    pub fn expect_shown(&mut self, landmark: &str) -> Result {
        let (world, mut stacks) = (&self.current()?.world, FxHashSet::default());
        let is_it = |(node, _)| {
            let stack = world.stack_of(node);
            world.tree[node].name() == landmark
                || stacks.insert(stack) && world.sources.lines(stack).iter().any(|line| line.file.name == landmark)
        };
        if shown_nodes(world).into_iter().any(is_it) {
            return Ok(());
        }
        Err(Error::new(tr!("not-shown", landmark)).with_note(tr!("not-shown-why")))
    }

    pub fn expect_batched(&mut self, subjects: &[Subject]) -> Result {
        let (analysis, spans) = self.locate(subjects)?;
        let batches = || spans.iter().flatten().map(|spot| spot.batch);
        let (first, last) = (batches().min().unwrap_or_default(), batches().max().unwrap_or_default());
        if first == last {
            return Ok(());
        }
        let names: Vec<_> = subjects.iter().map(|subject| subject.name(analysis.world)).collect();
        let found = names.iter().zip(&spans).map(|(name, [first, last])| match first.batch == last.batch {
            true => tr!("in-draw", name, draw = first.batch + 1),
            false => tr!("in-draws", name, first = first.batch + 1, last = last.batch + 1),
        });
        let (names, found) = (names.join(", "), list(found));
        let error = Error::new(tr!("not-batched", names, found));
        Err(with_breaks(error, &analysis, tr!("breaks-between"), first + 1..=last))
    }

    pub fn expect_split(&mut self, a: &Subject, b: &Subject, reason: Option<&str>) -> Result {
        let (analysis, mut spans) = self.locate([a, b])?;
        let pair = tr!("pair", one = a.name(analysis.world), other = b.name(analysis.world));
        spans.sort();
        let between = spans[0][1].batch + 1..=spans[1][0].batch;
        if between.is_empty() {
            let draw = spans[1][0].batch + 1;
            return Err(Error::new(tr!("not-split", pair, draw)));
        }
        let mut found: Vec<_> = analysis.frame.batches[between.clone()].iter().map(|batch| batch.reason.id()).collect();
        let Some(reason) = reason.filter(|reason| !found.contains(reason)) else { return Ok(()) };
        found.sort_unstable();
        found.dedup();
        let found = found.join("\", \"");
        let error = Error::new(tr!("split-otherwise", pair, reason, found));
        Err(with_breaks(error, &analysis, tr!("breaks-between"), between))
    }

    pub fn expect_order(&mut self, subjects: &[Subject]) -> Result {
        if subjects.len() < 2 {
            return Err(Error::new("an order needs two nodes or more"));
        }
        let (analysis, spans) = self.locate(subjects)?;
        let Some(wrong) = spans.windows(2).position(|pair| pair[0][1] >= pair[1][0]) else { return Ok(()) };
        let names: Vec<_> = subjects.iter().map(|subject| subject.name(analysis.world)).collect();
        let mut found: Vec<_> =
            spans.iter().zip(&names).flat_map(|(span, name)| span.map(|spot| (spot, name))).collect();
        found.sort();
        let mut found: Vec<_> = found.into_iter().map(|(_, name)| name.as_str()).collect();
        found.dedup();
        let error = Error::new(tr!("wrong-order", expected = names.join(", "), found = found.join(", ")));
        let made = |place: usize, spot: Spot| {
            let command = analysis.frame.members(&analysis.frame.batches[spot.batch]).nth(spot.member)?;
            let (node, line) = (analysis.node(command.owner), &analysis.origin(analysis.id(command.owner)).source);
            let (line, local, global) = (line.as_ref()?, node.local_z, node.global_z);
            Some(tr!("z-orders", line, name = names[place], local, global))
        };
        let notes = [made(wrong, spans[wrong][1]), made(wrong + 1, spans[wrong + 1][0])];
        Err(notes.into_iter().flatten().fold(error, Error::with_note))
    }

    /// Checks this frame, and ignores the `allowed` rules.
    pub fn expect_no_findings(&mut self, allowed: &[String]) -> Result {
        let names: Vec<_> = RULES.iter().map(|rule| rule.name).collect();
        if let Some(unknown) = allowed.iter().find(|name| !names.contains(&name.as_str())) {
            let error = Error::new(format!("there is no finding called \"{unknown}\""));
            return Err(error.with_note(format!("the rules are {}", names.join(", "))));
        }
        self.check_drawn()?;
        let mut found = findings(&self.current()?.snapshot());
        found.retain(|finding| !allowed.iter().any(|name| name == finding.rule.name));
        if found.is_empty() {
            return Ok(());
        }
        let error = Error::new(tr!("findings", found = found.len()));
        let notes = found.iter().take(MOST_BREAKS).map(|finding| {
            let place = finding.source.as_ref().map(|line| format!("{line}: ")).unwrap_or_default();
            format!(
                "{place}{}: {}",
                finding.rule.name,
                sentences([&full_stop(&finding.message), finding.rule.fix.text()])
            )
        });
        Err(notes.fold(error, Error::with_note))
    }

    pub fn expect_snapshot(&mut self, name: &str) -> Result {
        self.check_drawn()?;
        let found = Outline::new(&self.current()?.snapshot());
        let (path, stored) = self.snapshot(name, "txt", Outline::parse)?;
        match stored {
            Ok(stored) if stored == found => Ok(()),
            _ if self.settings.update => {
                Output::new(&path, Kind::Snapshot)?.write(found.to_file().as_bytes()).map(|()| self.written += 1)
            }
            Err(error) => Err(error),
            Ok(stored) => {
                let (expected, changes) = (draw_calls(stored.draw_calls()), found.changes(&stored));
                let lines: Vec<_> = changes.lines().collect();
                let more = if lines.len() > MOST_CHANGED_LINES { "\n…" } else { "" };
                let error = Error::new(format!(
                    "{}\n{}{more}",
                    tr!("snapshot-differs", name, expected, found = found.draw_calls()),
                    lines[..lines.len().min(MOST_CHANGED_LINES)].join("\n")
                ));
                Err(with_breaks(error, &self.look()?, tr!("breaks-new"), found.new_draws(&stored))
                    .with_note(tr!("accept")))
            }
        }
    }

    /// All empty frames look alike, so comparing one would prove nothing.
    pub fn check_drawn(&mut self) -> Result {
        if self.current()?.frame().batches.is_empty() { Err(nothing_drawn("this frame")) } else { Ok(()) }
    }

    /// A snapshot's path, and what it holds or why it cannot be used.
    pub fn snapshot<T>(
        &self,
        name: &str,
        extension: &str,
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<(PathBuf, Result<T>)> {
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_.".contains(letter);
        if name.is_empty() || !name.chars().all(is_plain) {
            return Err(Error::new(format!("\"{name}\" cannot name a snapshot's file"))
                .with_note("use letters, digits, spaces, dots, - and _"));
        }
        let file = &self.case.file;
        let path = file.folder().join("snapshots").join(file.stem()).join(format!("{name}.{extension}"));
        // A symbolic link must not lead out of the project.
        let real = path.ancestors().find_map(|part| dunce::canonicalize(part).ok());
        if !real.is_some_and(|real| real.starts_with(&file.project)) {
            return Err(Error::new(format!("{} leads outside the test's project", path.display())));
        }
        let stored = match path.exists() {
            true => Files::default().peek(&path).map_err(Error::from).and_then(|bytes| parse(&bytes)),
            false => Err(Error::new(tr!("no-file"))),
        };
        let unusable = |error: Error| {
            Error::new(tr!("snapshot-unusable", path = path.display(), error)).with_note(tr!("write-snapshot"))
        };
        Ok((path.clone(), stored.map_err(unusable)))
    }

    fn expect_count(&mut self, expected: &str, holds: impl Fn(usize) -> bool) -> Result {
        self.catch_up()?;
        let (baseline, frame) = (self.scene()?.baseline.take(), self.scene()?.frame_number());
        let analysis = self.look()?;
        let (found, outline) = (analysis.frame.batches.len(), Outline::new(&analysis));
        if holds(found) {
            self.scene()?.baseline = Some((frame, outline));
            return Ok(());
        }
        let error = Error::new(tr!("wrong-count", expected, found, frame));
        Err(match baseline.filter(|(_, old)| old.draw_calls() < found) {
            Some((then, old)) => with_breaks(error, &analysis, &tr!("breaks-since", then), outline.new_draws(&old)),
            None => with_breaks(error, &analysis, tr!("breaks-now"), 0..found),
        })
    }

    fn locate<'a>(
        &'a mut self,
        subjects: impl IntoIterator<Item = &'a Subject> + Clone,
    ) -> Result<(Analysis<'a>, Vec<[Spot; 2]>)> {
        subjects.clone().into_iter().try_for_each(|subject| self.check_belongs(subject))?;
        let analysis = self.look()?;
        let spans = subjects.into_iter().map(|subject| subject.span(&analysis)).collect::<Result<_>>()?;
        Ok((analysis, spans))
    }
}

/// Lists some of the frame's breaks by script line, the costliest first.
fn with_breaks(error: Error, analysis: &Analysis, heading: &str, draws: impl IntoIterator<Item = usize>) -> Error {
    let draws: FxHashSet<usize> = draws.into_iter().collect();
    let mut causes = analysis.causes();
    causes.iter_mut().for_each(|cause| cause.batches.retain(|draw| draws.contains(draw)));
    causes.retain(|cause| !cause.batches.is_empty());
    causes.sort_by_key(|cause| std::cmp::Reverse(cause.batches.len()));
    let mut error = if causes.is_empty() { error } else { error.with_note(heading) };
    for cause in causes.iter().take(MOST_BREAKS) {
        let (draw, cost) = (cause.batches[0], draw_calls(cause.batches.len()));
        let place = cause.source.as_ref().map(|line| format!("{line}: ")).unwrap_or_default();
        let reason = analysis.frame.batches[draw].reason.id();
        error = error.with_note(format!("  {place}{}{}{}", list([&cost, reason]), colon(), analysis.detail(draw)));
    }
    let more = causes.len().saturating_sub(MOST_BREAKS);
    if more == 0 { error } else { error.with_note(format!("  … {}", tr!("more-lines", more))) }
}
