//! cc.NodeGrid, the grids, and their actions.

use batchlab_base::geometry::{UVec2, uvec2};
use batchlab_scene::actions::Action;
use batchlab_script::bindings::actions::behavior;
use batchlab_script::prelude::*;

use crate::action::{GridAction, REUSE_GRID, STOP_GRID, node_grid, play, play_with, reuse_grid, stop_grid};
use crate::effect::*;
use crate::grid::{GRID, GRID_BASE, Grid, TILED_GRID};
use crate::node_grid::{NODE_GRID, NodeGrid, create_node_grid, set_grid, set_grid_target};

classed!(NodeGrid: NODE_GRID, Grid: GRID_BASE);

pub fn bind(api: &mut Api) {
    bind!(api, &NODE_GRID, |w| {
        create(rect: Option<Rect>) => create_node_grid(w, rect.unwrap_or_default()).map(Is::<NodeGrid>::new);
    });
    bind!(api, &NODE_GRID, |w, this: NodeId| {
        setGridRect(rect: Rect) => w.tree.edit::<NodeGrid>(this).area = rect;
        getGridRect() => w.tree.get::<NodeGrid>(this).area;
        setGrid(grid: Option<Rc<Grid>>) => set_grid(w, this, grid);
        getGrid() => w.tree.get::<NodeGrid>(this).grid.clone();
        setTarget(target: Option<NodeId>) => set_grid_target(w, this, target);
    });
    bind_grids(api);
    bind_effects(api);
    bind_settings(api);
}

fn bind_grids(api: &mut Api) {
    for (class, is_tiled) in [(&GRID, false), (&TILED_GRID, true)] {
        bind!(api, class, |w| {
            create(cells: Size, rect: Option<Rect>) => Grid::new(w, count(cells), is_tiled, rect.unwrap_or_default());
        });
    }
    bind!(api, &GRID_BASE, |w, this: Rc<Grid>| {
        setActive(active: bool) => { this.is_active.set(active); w.tree.invalidate() };
        isActive() => this.is_active.get();
        setReuseGrid(times: i32) => this.reuses.set(times);
        getReuseGrid() => this.reuses.get();
        reuse() => this.reuse();
        getGridSize() => Size(this.cells.as_vec2());
        getGridRect() => this.area;
        getStep() => this.step();
        isTextureFlipped() => false;
    });
    api.missing(&GRID_BASE, "create initWithSize setGridSize setGridRect setStep setTextureFlipped set2DProjection");
    api.missing(&GRID_BASE, "beforeDraw afterDraw beforeBlit blit afterBlit calculateVertexPoints");
    bind!(api, &GRID, |w, this: Rc<Grid>| {
        setNeedDepthTestForBlit(on: bool) => { this.tests_depth.set(on); w.tree.invalidate() };
        getNeedDepthTestForBlit() => this.tests_depth.get();
    });
}

fn bind_effects(api: &mut Api) {
    for effect in [Effect::Waves3D, Effect::Liquid, Effect::WavesTiles, Effect::JumpTiles] {
        bind!(api, effect.class(), |w| {
            create(duration: f32, cells: Size, waves: u32, amplitude: f32) =>
                play_with(duration, effect, count(cells), waving(waves, amplitude));
        });
    }
    let shaking: [fn(bool) -> Effect; 3] =
        [|deep| Effect::Shaky { deep }, |deep| Effect::ShakyTiles { deep }, |deep| Effect::Shattered { deep }];
    for effect in shaking {
        bind!(api, effect(false).class(), |w| {
            create(duration: f32, cells: Size, range: i32, alongZ: bool) =>
                play_with(duration, effect(alongZ), count(cells), waving(0, range as f32));
        });
    }
    let fades = [Corner::TopRight, Corner::BottomLeft, Corner::Top, Corner::Bottom].map(Effect::Fade);
    for effect in fades.into_iter().chain([Effect::PageTurn]) {
        bind!(api, effect.class(), |w| {
            create(duration: f32, cells: Size) => play(duration, effect, count(cells));
        });
    }
    for effect in [Effect::Shuffle, Effect::TurnOff] {
        bind!(api, effect.class(), |w| {
            create(duration: f32, cells: Size, seed: Option<f64>) => {
                let seed = Some(seed.unwrap_or_default()).filter(|&seed| seed >= 0.0).map(|seed| seed as u64);
                play_with(duration, effect, count(cells), Settings { seed, ..Settings::default() })
            };
        });
    }
    for axis in 0..2 {
        bind!(api, Effect::Flip { axis }.class(), |w| {
            create(duration: f32) => play(duration, Effect::Flip { axis }, UVec2::ONE);
        });
        bind!(api, Effect::Split { axis }.class(), |w| {
            create(duration: f32, strips: u32) =>
                play(duration, Effect::Split { axis }, [uvec2(1, strips), uvec2(strips, 1)][axis]);
        });
    }
    bind!(api, &WAVES, |w| {
        create(duration: f32, cells: Size, waves: u32, amplitude: f32, horizontal: bool, vertical: bool) =>
            play_with(duration, Effect::Waves([vertical, horizontal]), count(cells), waving(waves, amplitude));
    });
    bind!(api, &RIPPLE, |w| {
        create(duration: f32, cells: Size, center: Vec2, radius: f32, waves: u32, amplitude: f32) =>
            play_with(duration, Effect::Ripple, count(cells), Settings { center, radius, ..waving(waves, amplitude) });
    });
    bind!(api, &TWIRL, |w| {
        create(duration: f32, cells: Size, center: Vec2, twirls: u32, amplitude: f32) =>
            play_with(duration, Effect::Twirl, count(cells), Settings { center, ..waving(twirls, amplitude) });
    });
    bind!(api, &LENS, |w| {
        create(duration: f32, cells: Size, center: Vec2, radius: f32) =>
            play_with(duration, Effect::Lens, count(cells), Settings { center, radius, ..waving(0, 0.7) });
    });
    bind!(api, &STOP_GRID, |w| {
        create() => stop_grid();
    });
    bind!(api, &REUSE_GRID, |w| {
        create(times: i32) => reuse_grid(times);
    });
    api.missing(&GRID_ACTION, "getGrid");
    api.missing(&SHUFFLE, "getDelta");
    api.missing(&FADE_TR, "turnOnTile turnOffTile transformTile testFunc");
    api.missing(&TURN_OFF, "turnOnTile turnOffTile");
}

fn bind_settings(api: &mut Api) {
    for class in [&WAVES_3D, &WAVES, &LIQUID, &RIPPLE, &TWIRL, &WAVES_TILES, &JUMP_TILES] {
        bind!(api, class, |w, this: Action| {
            setAmplitude(amplitude: f32) => change(&this, |it| Settings { amplitude, ..it });
            getAmplitude() => settings(&this).amplitude;
            setAmplitudeRate(rate: f32) => change(&this, |it| Settings { rate, ..it });
            getAmplitudeRate() => settings(&this).rate;
        });
    }
    for class in [&RIPPLE, &TWIRL, &LENS] {
        bind!(api, class, |w, this: Action| {
            setPosition(center: Vec2) => change(&this, |it| Settings { center, ..it });
            getPosition() => settings(&this).center;
        });
    }
    bind!(api, &LENS, |w, this: Action| {
        setLensEffect(amplitude: f32) => change(&this, |it| Settings { amplitude, ..it });
        getLensEffect() => settings(&this).amplitude;
        setConcave(concave: bool) => change(&this, |it| Settings { is_concave: concave, ..it });
    });
    bind!(api, &BENDS, |w, this: Action| {
        getGridRect() => this.target(w).and_then(|target| Some(node_grid(w, target).ok()?.grid.as_ref()?.area));
    });
}

fn count(cells: Size) -> UVec2 {
    cells.0.as_uvec2()
}

fn waving(waves: u32, amplitude: f32) -> Settings {
    Settings { waves: waves as f32, amplitude, ..Settings::default() }
}

fn settings(action: &Action) -> Settings {
    behavior::<GridAction>(action).settings.get()
}

fn change(action: &Action, change: impl FnOnce(Settings) -> Settings) {
    behavior::<GridAction>(action).settings.update(change);
}
