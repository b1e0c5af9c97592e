//! Measures each proposed fix. Keeps those that save draw calls and pass every trial.

use std::collections::{BTreeMap, BTreeSet};

use batchlab_base::error::{Error, Result};
use batchlab_lang::{sentences, tr};
use batchlab_patch::Patch;
use batchlab_profile::Profile;
use batchlab_report::advice::Kind;

use crate::art::Art;
use crate::assemble::assemble;
use crate::fix::{Fix, SHEET};
use crate::fixes::Candidates;
use crate::game::{Game, Place, Site};
use crate::order;
use crate::play::{Counts, Play, Saving};
use crate::sheets::{ArtCache, Group, Sheets, choose};
use crate::survey::{Conversion, Survey, Watcher};
use crate::trial::{Failure, Tolerance, Trial, build_trials, compare};
use crate::workers::Workers;

/// How many times the sheets may be chosen again.
const MOST_ROUNDS: u32 = 4;

pub struct Search<'a> {
    pub workers: Workers<'a>,
    pub plays: Vec<Play>,
    pub allow: Kind,
    pub game: Game,
    pub survey: Survey,
    pub trials: Vec<Trial>,
    pub before: Counts,
    pub fixes: Vec<Fix>,
    /// What each fix saves, given all the others.
    pub savings: Vec<Saving>,
    pub after: Counts,
    pub sheets: Sheets,
    /// The fixes that failed a trial, each with the difference that it caused.
    pub dropped: Vec<(Fix, String)>,
    /// Why a line has no fix, and why art is on no sheet.
    pub refusals: BTreeMap<(Place, Conversion), String>,
    pub left_out: BTreeMap<Art, &'static str>,
    pub pictures_compared: usize,
    profile: &'static Profile,
    art_cache: ArtCache,
    groups: Vec<Group>,
}

/// One piece of advice: fixes that are offered together.
pub struct Step {
    pub fixes: Vec<usize>,
    /// The draw calls with this step and all before it.
    pub counts: Counts,
}

impl<'a> Search<'a> {
    pub fn start(given: &[Play], allow: Kind, workers: Workers<'a>) -> Result<Self> {
        let shared = given[0].config.sharing_images().shared_images;
        let mut plays = given.to_vec();
        plays.iter_mut().for_each(|play| play.config.shared_images.clone_from(&shared));
        let before = Counts(workers.map(tr!("task-count"), &plays, |play, _| play.count(&Patch::default()))?);

        let (mut survey, mut last) = (Survey::default(), None);
        for (play, span) in plays.iter().zip(&before.0) {
            let (mut session, mut watcher) = (play.start(&Patch::default())?, Watcher::new(&mut survey));
            session.play(play.frames.clone(), |session| {
                let frame = session.frame_number();
                watcher.read_frame(session, f32::from(frame == span.peak_frame) + 1.0 / span.frames_drawn as f32);
                workers.report(tr!("task-watch"), frame as f32 / span.last as f32)
            })?;
            watcher.finish(&mut session.world);
            last = Some(session);
        }
        let mut session = last.expect("there is a play");
        let trials = build_trials(&plays, &before, session.world.view.frame_size(), &mut survey, workers)?;

        let files = std::mem::take(&mut session.world.files);
        let game = Game::read(files, session.entry().into(), std::mem::take(&mut survey.files_read), workers)?;
        let (fixes, savings, sheets, dropped, refusals, left_out, art_cache, groups) = Default::default();
        let (profile, after) = (session.world.engine.profile(), before.clone());
        Ok(Self {
            workers,
            plays,
            allow,
            game,
            survey,
            trials,
            before,
            fixes,
            savings,
            after,
            sheets,
            dropped,
            refusals,
            left_out,
            pictures_compared: 0,
            profile,
            art_cache,
            groups,
        })
    }

    /// Once the worst frame is fixed, another may be the worst. So each round gives the new worst frame extra weight,
    /// and chooses the sheets again.
    pub fn add_asset_fixes(&mut self) -> Result {
        let mut weighed = BTreeSet::from_iter(self.before.0.iter().map(|span| span.peak_frame).enumerate());
        for round in 1..=MOST_ROUNDS {
            self.propose_asset_fixes()?;
            if round == MOST_ROUNDS || self.before.0.iter().all(|span| span.first == span.last) {
                break;
            }
            self.sheets = Sheets::build(&self.game, &self.survey, &mut self.art_cache, &self.groups, &self.fixes);
            let peaks = self.count(&self.fixes).unwrap_or_default().0.into_iter().map(|span| span.peak_frame);
            let new = Vec::from_iter(peaks.enumerate().filter(|&peak| weighed.insert(peak)));
            if new.is_empty() {
                break;
            }
            for (play, frame) in new {
                let mut session = self.plays[play].run_to(&Patch::default(), frame)?;
                let mut watcher = Watcher::new(&mut self.survey);
                watcher.read_frame(&mut session, 1.0);
                watcher.finish(&mut session.world);
            }
        }
        self.prune()
    }

    fn propose_asset_fixes(&mut self) -> Result {
        self.art_cache = ArtCache::default();
        // A widget's `clone()` keeps the texture but resets the blend function, so straight alpha would look wrong.
        let copies = |site: Site| site.call.receiver.is_some() && ["clone", "setItemModel"].contains(&&*site.call.name);
        self.survey.choose_blending(
            self.profile.runs_helper_module && !self.game.sites().any(copies) && !self.game.unparsed_contains("clone"),
        );
        let candidates = Candidates::find(&self.game, &self.survey, self.allow, self.profile);
        let earlier = self.game.helper.name.clone() + "-";
        let is_earlier = |art: &Art| matches!(art, Art::Atlas(path) | Art::Picture(path) if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&earlier)));
        self.workers.report(tr!("task-choose"), 0.0)?;
        (self.groups, self.left_out) =
            choose(&self.game, &self.survey, &mut self.art_cache, |art| candidates.can_use(art) && !is_earlier(art));
        (self.fixes, self.refusals) = (candidates.for_groups(&self.groups), candidates.refusals);
        Ok(())
    }

    pub fn add_scopes(&mut self) -> Result {
        if !self.profile.grid_confines_global_z && !self.profile.runs_helper_module {
            return Ok(());
        }
        self.workers.report(tr!("task-order"), 0.0)?;
        let scopes = order::propose(&self.game, &self.patch(), &self.plays, &self.after, &self.trials, self.allow)?;
        if scopes.is_empty() {
            return Ok(());
        }
        self.fixes.extend(scopes);
        self.prune()
    }

    /// Keeps only the advice with these numbers, and the sheets that it needs.
    pub fn keep_only(&mut self, numbers: &[usize]) -> Result {
        let steps = self.steps()?;
        let step = |&number: &usize| {
            let missing = || Error::new(format!("there is no advice {number}; there are {} pieces", steps.len()));
            steps.get(number.wrapping_sub(1)).ok_or_else(missing)
        };
        let chosen = BTreeSet::from_iter(
            numbers.iter().map(step).collect::<Result<Vec<_>>>()?.into_iter().flat_map(|step| &step.fixes),
        );
        let needs_sheet = chosen.iter().any(|&&fix| !self.fixes[fix].art.is_empty());
        let is_kept = |(number, fix): &(usize, Fix)| chosen.contains(number) || needs_sheet && fix.is(&SHEET);
        self.fixes =
            std::mem::take(&mut self.fixes).into_iter().enumerate().filter(is_kept).map(|(_, fix)| fix).collect();
        self.prune()
    }

    pub fn patch(&self) -> Patch {
        assemble(&self.game, &self.sheets, &self.fixes)
    }

    /// Groups the fixes into steps. Fixes of one kind share a step, unless they have a condition. A step that saves
    /// nothing by itself is merged with the next.
    pub fn steps(&self) -> Result<Vec<Step>> {
        let ends = (1..=self.fixes.len()).filter(|&end| {
            !self
                .fixes
                .get(end)
                .is_some_and(|next| next.is(self.fixes[end - 1].remedy) && next.remedy.condition.is_none())
        });
        let ends = Vec::from_iter(ends);
        let counts = self.workers.map(tr!("task-credit"), &ends, |&end, _| self.count(&self.fixes[..end]))?;
        let (mut steps, mut start) = (Vec::<Step>::new(), 0);
        for (end, counts) in ends.into_iter().zip(counts) {
            let before = steps.last().map_or(&self.before, |step| &step.counts);
            let lies_between = (self.after.peak()..=before.peak()).contains(&counts.peak());
            if lies_between && counts.saving_from(before).is_worthwhile() || end == self.fixes.len() {
                steps.push(Step { fixes: (std::mem::replace(&mut start, end)..end).collect(), counts });
            }
        }
        Ok(steps)
    }

    fn count<'f>(&self, fixes: impl IntoIterator<Item = &'f Fix>) -> Result<Counts> {
        let patch = assemble(&self.game, &self.sheets, fixes);
        self.plays.iter().map(|play| play.count(&patch)).collect::<Result<_>>().map(Counts)
    }

    /// Drops fixes and repacks the sheets, until every fix saves something and passes every trial.
    fn prune(&mut self) -> Result {
        let mut packed = None;
        loop {
            let art = Some(BTreeSet::from_iter(
                self.fixes.iter().flat_map(|fix| fix.art.iter().chain(&fix.spare_art)).cloned(),
            ));
            if packed != art {
                self.workers.report(tr!("task-pack"), 0.0)?;
                (self.sheets, packed) =
                    (Sheets::build(&self.game, &self.survey, &mut self.art_cache, &self.groups, &self.fixes), art);
            }
            let Ok(after) = self.count(&self.fixes) else {
                if self.drop_what_breaks(|trial| trial.is_given)? {
                    continue;
                }
                return self.count(&self.fixes).map(drop);
            };
            self.after = after;
            if !self.drop_what_saves_nothing()? && !self.drop_what_breaks(|_| true)? {
                return Ok(());
            }
        }
    }

    /// Returns whether any fix was dropped.
    fn drop_what_saves_nothing(&mut self) -> Result<bool> {
        let without = |fixes: &[Fix], gone: &dyn Fn(usize) -> bool| {
            self.count(fixes.iter().enumerate().filter(|&(number, _)| !gone(number)).map(|(_, fix)| fix))
        };
        let saving =
            |&number: &usize, _: &mut _| Ok(self.after.saving_from(&without(&self.fixes, &|it| it == number)?));
        let savings = self.workers.map(tr!("task-measure"), &Vec::from_iter(0..self.fixes.len()), saving)?;
        let mut idle = BTreeSet::from_iter((0..savings.len()).filter(|&number| !savings[number].is_worthwhile()));
        if !self.after.saving_from(&self.before).is_worthwhile()
            || self.after.peak() > self.before.peak() && idle.is_empty()
        {
            idle.extend(0..savings.len());
        } else {
            // Two fixes may each be redundant only because of the other, so dropping both could lose the saving.
            while idle.len() > 1 && self.after.saving_from(&without(&self.fixes, &|it| idle.contains(&it))?).peak > 0 {
                idle = idle.iter().copied().skip(idle.len() / 2).collect();
            }
        }
        self.savings = savings;
        let mut numbers = 0..;
        self.fixes.retain(|_| !idle.contains(&numbers.next().unwrap_or_default()));
        Ok(!idle.is_empty())
    }

    /// For each trial that fails, finds the first fix at fault by bisection, and drops it. Returns whether any was
    /// dropped.
    fn drop_what_breaks(&mut self, is_chosen: impl Fn(&Trial) -> bool) -> Result<bool> {
        let trials = Vec::from_iter(self.trials.iter().filter(|trial| is_chosen(trial) && !self.fixes.is_empty()));
        let fixes = &self.fixes;
        let run = |trial: &&Trial, camera: &mut _| {
            let mut test = |count: usize, until| self.run_trial(trial, &fixes[..count], until, camera);
            let mut failure = match test(fixes.len(), u32::MAX)? {
                Ok(pictures) => return Ok(Ok(pictures)),
                Err(failure) => failure,
            };
            let (mut sound, mut broken) = (0, fixes.len());
            while sound + 1 < broken {
                let middle = sound.midpoint(broken);
                match test(middle, failure.frame)? {
                    Ok(_) => sound = middle,
                    Err(earlier) => (broken, failure) = (middle, earlier),
                }
            }
            Ok(Err((sound, sentences([failure.what, trial.describe(failure.frame)]))))
        };
        let results = self.workers.map(tr!("task-trial"), &trials, run)?;
        self.pictures_compared = results.iter().flatten().sum();
        let culprits = BTreeMap::from_iter(results.into_iter().rev().filter_map(Result::err));
        for (&number, what) in culprits.iter().rev() {
            self.dropped.push((self.fixes.remove(number), what.clone()));
        }
        Ok(!culprits.is_empty())
    }

    /// Fixes that may change the look are checked without comparing pictures. The others then run again, with pictures.
    fn run_trial(
        &self,
        trial: &Trial,
        fixes: &[Fix],
        until: u32,
        camera: &mut crate::workers::LazyCamera,
    ) -> Result<Result<usize, Failure>> {
        let keeps_look = |fix: &&Fix| fix.remedy.kind < Kind::Looks;
        let draw_calls = self.after.peak();
        let mut run = |patch: Patch, tolerance| compare(trial, &patch, tolerance, until, camera);
        if fixes.iter().all(|fix| keeps_look(&fix)) {
            return run(assemble(&self.game, &self.sheets, fixes), Tolerance { any_pixels: false, draw_calls });
        }
        match run(assemble(&self.game, &self.sheets, fixes), Tolerance { any_pixels: true, draw_calls })? {
            Ok(_) => run(
                assemble(&self.game, &self.sheets, fixes.iter().filter(keeps_look)),
                Tolerance { any_pixels: false, draw_calls: u32::MAX },
            ),
            failure => Ok(failure),
        }
    }
}
