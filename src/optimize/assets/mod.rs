//! Fixes that make new assets, a file for each kind. Each is tried on top of those that were kept, with the best order
//! for the result, and is kept if it saves draw calls and the picture stays close enough.

mod bake;
mod bar;
mod crop;
mod fill;
mod finder;
mod pack;
mod scissor;
mod sheet;
mod swap;
mod window;

use std::collections::{BTreeMap, BTreeSet};

use batchlab_assets::{Image, Texture};
use batchlab_base::error::Result;
use batchlab_base::geometry::{UVec2, WHITE};
use batchlab_labels::FontCache;
use batchlab_report::compare::Difference;
use batchlab_report::count;
use batchlab_scene::World;
use batchlab_text::Fnt;
use rustc_hash::FxHashSet;

use self::finder::Proposal;
pub use self::finder::SwapFinder;
use self::sheet::Sheet;
use self::swap::{Art, Picture, Remedy};
use crate::outcome::{Advice, Grade, Kind};
use crate::proof::{Prover, Record};
use crate::reorder::{Reorderings, count_nodes, write_temporary};
use crate::script::{Operation, Stage, Subject};
use crate::survey::{Key, Survey};

/// The sheet comes first, since the others put their art on it. Text comes last, so that its changes hide no others.
static REMEDIES: [&Remedy; 6] = [&pack::PACK, &fill::FILL, &bar::BAR, &crop::CROP, &scissor::SCISSOR, &bake::BAKE];

/// Of 255. A picture on another texture is filtered with other rounding errors.
const ROUNDING: u8 = 8;
/// New text may differ by more than so much, of 255, in this share of the frame.
const STARK: u8 = 64;
const TEXT_SHARE: f64 = 0.005;

/// The scene with new assets.
pub struct Rework {
    pub stage: Stage,
    pub survey: Survey,
    pub record: Record,
    pub orders: Reorderings,
    pub difference: Difference,
}

#[derive(Default)]
pub struct Reworked {
    pub best: Option<Rework>,
    pub advice: Vec<Advice>,
    pub notes: Vec<String>,
}

/// `orders` is what order alone gives.
pub fn rework(
    prover: &mut Prover,
    world: &mut World,
    subject: &Subject,
    finder: &SwapFinder,
    orders: &Reorderings,
) -> Result<Reworked> {
    let (mut result, mut kept) = (Reworked::default(), Vec::<&Proposal>::new());
    for (number, remedy) in REMEDIES.iter().enumerate() {
        let taken: FxHashSet<Key> = kept.iter().map(|proposal| proposal.node).collect();
        let found: Vec<_> = finder
            .proposals(number, &subject.survey.table)
            .filter(|proposal| !taken.contains(&proposal.node))
            .collect();
        if found.is_empty() {
            continue;
        }
        let (nodes, line) = count_nodes(subject.survey, found.iter().map(|proposal| proposal.node));
        let proposals = [&kept[..], &found].concat();
        let attempt = attempt(prover, subject, stage(world, subject, &proposals)?, remedy);
        let Some(new) = prover.unless_stopped(attempt)?.flatten() else {
            result.notes.push(format!("left out, since the scene did not stay the same: {}", (remedy.change)(nodes)));
            continue;
        };
        let counts = |orders: &Reorderings| (orders.safe.draw_calls, orders.best.draw_calls);
        let (old, now) = (counts(result.best.as_ref().map_or(orders, |best| &best.orders)), counts(&new.orders));
        // The sheet may save nothing until the others have joined it.
        if now.0 > old.0 || now.1 > old.1 || (now == old && number > 0) {
            continue;
        }
        kept = proposals;
        if now != old {
            let changed = new.record.difference(result.best.as_ref().map_or(subject.record, |best| &best.record), 0);
            let (grade, cost) = match changed {
                Difference { pixels: 0, .. } => (Grade::Identical, String::new()),
                Difference { pixels, largest, .. } => {
                    (Grade::Near, format!(", which changes {} by at most {largest} of 255", count(pixels, "pixel")))
                }
            };
            let advice = Advice::new(Kind::Asset, grade, (remedy.change)(nodes) + &cost, old.0, now.0).at(line);
            result.advice.push(Advice { explanation: remedy.explanation, ..advice });
            result.best = Some(new);
        }
    }
    Ok(result)
}

/// `None` if the scene changes too much.
fn attempt(prover: &mut Prover, subject: &Subject, stage: Stage, remedy: &Remedy) -> Result<Option<Rework>> {
    let (_folder, config) = write_temporary(&subject.original.fix(&[("assets", &stage)]))?;
    let (survey, record) = prover.survey_like(config, subject.record)?;
    let difference = record.difference(subject.record, 0);
    let stark_share = || record.difference(subject.record, STARK).pixels as f64 / record.pixels_per_frame() as f64;
    let is_close = if remedy.is_text { stark_share() <= TEXT_SHARE } else { difference.largest <= ROUNDING };
    if !is_close || !record.responds_like(subject.record) {
        return Ok(None);
    }
    let orders =
        Subject { assets: Some(&stage), survey: &survey, record: &record, ..*subject }.reorder(prover, None)?;
    Ok(Some(Rework { stage, survey, record, orders, difference }))
}

/// Makes the art that the proposals ask for, and the rules that use it.
fn stage(world: &mut World, subject: &Subject, proposals: &[&Proposal]) -> Result<Stage> {
    // A later remedy's edit takes the place of an earlier one's, as a cropped frame does of the whole.
    let swaps: BTreeMap<_, _> =
        proposals.iter().flat_map(|proposal| &proposal.swaps).map(|(node, swap)| ((*node, swap.edit), swap)).collect();
    let white = Texture::new("white", Image::filled(UVec2::splat(4), WHITE, true));
    let (white, fonts) = (Picture::whole(white), fonts(world, proposals)?);
    let font_of = |art: &Art| fonts.iter().position(|(own, ..)| *own == art);
    let picture_of = |art: &Art| match art {
        Art::Picture(picture) => Some(picture.clone()),
        Art::White => Some(white.clone()),
        font => font_of(font).map(|place| fonts[place].2.clone()),
    };
    let mut sheet = Sheet::pack(&swaps.values().filter_map(|swap| picture_of(swap.art.as_ref()?)).collect::<Vec<_>>());
    let font_fields: Vec<_> = fonts.iter().map(|(_, font, picture)| sheet.add_font(font, picture)).collect();
    let mut edits = Vec::new();
    for (&(node, edit), swap) in &swaps {
        let art = match &swap.art {
            None => Some(String::new()),
            Some(art @ (Art::Picture(_) | Art::White)) => picture_of(art).map(|picture| sheet.add_frame(&picture)),
            Some(font) => font_of(font).map(|place| font_fields[place].clone()),
        };
        let replaces = !matches!(edit, "frame" | "font");
        edits.extend(
            art.map(|art| (node, Operation::Swap { rule: format!("edit = \"{edit}\"{art}{}", swap.fields), replaces })),
        );
    }
    let mut stage = Stage::new(subject, &edits);
    stage.files = sheet.files()?;
    Ok(stage)
}

/// Each font that is asked for and can be had, with its image.
fn fonts<'a>(world: &mut World, proposals: &[&'a Proposal]) -> Result<Vec<(&'a Art, Fnt, Picture)>> {
    let mut wanted = Vec::<(&Art, BTreeSet<char>)>::new();
    for proposal in proposals {
        let Some(art @ (Art::Font(..) | Art::Baked(_))) = &proposal.swaps[0].1.art else { continue };
        match wanted.iter_mut().find(|(own, _)| *own == art) {
            Some((_, letters)) => letters.extend(&proposal.letters),
            None => wanted.push((art, proposal.letters.clone())),
        }
    }
    let mut fonts = Vec::new();
    for (art, letters) in wanted {
        match art {
            Art::Font(file, picture) => {
                let Some(path) = world.files.find(file)? else { continue };
                fonts.push((
                    art,
                    Fnt::clone(&*world.singletons.get::<FontCache>().0.fnt(&mut world.files, &path)?),
                    picture.clone(),
                ));
            }
            Art::Baked(style) => {
                fonts.extend(style.bake(world, &letters)?.map(|(font, texture)| (art, font, Picture::whole(texture))))
            }
            _ => {}
        }
    }
    Ok(fonts)
}
