//! Finds how to draw the same picture in fewer draw calls, and proves it by running the result.
//!
//! `survey` watches the scene and learns what overlaps. `order` finds the best order and the edits that give it, and
//! `advice` a few edits to whole lines. `assets` makes sheets and fonts. `script` writes edits as Lua, and `proof` runs
//! that Lua. Nothing is claimed that was only predicted.

mod advice;
mod assets;
mod kinds;
mod order;
mod outcome;
mod proof;
mod reorder;
mod script;
mod survey;
mod terminal;

use std::ops::RangeInclusive;

use batchlab_base::error::{Error, Result};
use batchlab_session::{Config, Session};

use self::advice::Advised;
use self::assets::{Rework, Reworked, SwapFinder};
pub use self::outcome::{Advice, Grade, Kind, Outcome};
pub use self::proof::Progress;
use self::proof::Prover;
pub use self::script::Fix;
use self::script::{Original, Subject};
use self::survey::NodeTable;

/// Ten minutes of play.
pub const MAX_FRAMES: u32 = 36_000;

#[derive(Clone, Debug)]
pub struct Request {
    pub config: Config,
    /// The frame whose draw calls are counted. If it is not among `frames`, their first is taken.
    pub frame: u32,
    /// The frames that the fix must hold on. `None` is `frame` and, if the scene moves, the next 120.
    pub frames: Option<RangeInclusive<u32>>,
    /// Whether the fix may also make and use new assets.
    pub assets: bool,
}

impl Request {
    pub fn new(config: Config) -> Self {
        Self { config, frame: 1, frames: None, assets: false }
    }
}

pub fn optimize(request: &Request, progress: Progress) -> Result<Outcome> {
    let Request { config, frames, .. } = request;
    if frames
        .as_ref()
        .is_some_and(|frames| *frames.start() == 0 || !(1..=MAX_FRAMES as usize).contains(&frames.size_hint().0))
    {
        return Err(Error::new(format!("a fix is checked over 1 to {MAX_FRAMES} frames, which are counted from 1")));
    }
    let frame = frames
        .as_ref()
        .filter(|frames| !frames.contains(&request.frame))
        .map_or(request.frame, |frames| *frames.start());
    let (mut prover, mut finder) = (Prover::new(progress)?, request.assets.then(SwapFinder::default));
    let mut watch =
        |session: &Session, table: &mut NodeTable| finder.iter_mut().for_each(|it| it.watch(session, table));
    let (mut session, survey, record) = prover.survey(config.clone(), frame, frames.clone(), &mut watch)?;
    let original = Original::new(&session)?;
    let subject = Subject { original: &original, assets: None, survey: &survey, record: &record };

    let Advised { mut advice, edits } = advice::advise(&mut prover, config, &survey, &record)?;
    let orders = subject.reorder(&mut prover, advice.last().map(|last| (last.after, &edits[..])))?;
    advice.retain(|advice| advice.after >= orders.safe.draw_calls);
    advice.push(orders.node_by_node(&survey, advice.last().map_or(record.draw_calls(), |last| last.after)));

    let rework = |finder| assets::rework(&mut prover, &mut session.world, &subject, finder, &orders);
    let Reworked { best, advice: asset_advice, mut notes } =
        finder.as_ref().map(rework).transpose()?.unwrap_or_default();
    let (subject, orders, difference) = match &best {
        Some(Rework { stage, survey, record, orders, difference }) => {
            (Subject { assets: Some(stage), survey, record, ..subject }, orders, *difference)
        }
        None => (subject, &orders, Default::default()),
    };
    advice.extend(asset_advice.into_iter().chain([orders.reparenting(&subject)]));
    advice.retain(|advice| advice.saves > 0 || advice.kind == Kind::Asset);
    advice.sort_by_key(|advice| std::cmp::Reverse(advice.saves));

    let stop = record.frames.end() + 1;
    notes.extend(record.cut_short.as_ref().map(|error| format!("the scene fails on frame {stop}: {error}")));
    notes.extend(orders.fell_back.then(|| "a better order was found, but it did not hold when its Lua was run".into()));
    Ok(Outcome {
        scene: session.name(),
        engine: survey.engine.to_string(),
        approximate: session.world.log.is_approximate(),
        frame,
        frames: [*record.frames.start(), *record.frames.end()],
        frames_drawn: record.pictures.keys().copied().collect(),
        before: record.draw_calls(),
        after: orders.best.draw_calls,
        after_safe: orders.safe.draw_calls,
        lower_bound: order::lower_bound(subject.survey),
        pixels_changed: difference.pixels,
        largest_difference: difference.largest,
        advice,
        notes,
        fix: subject.fix(&orders.best.stage),
    })
}
