//! Swaps a node that draws alone for one that batches. The helper module emulates most of the original's methods. A
//! swap is refused if the scripts may call any other.

use batchlab_lang::{message, tr};
use batchlab_patch::{Edit, ResultUse};
use batchlab_report::advice::Kind;

use crate::art::Art;
use crate::fix::{Fix, Remedy};
use crate::game::{Game, Place, Site};
use crate::survey::{Conversion, MadeNodes, Maker};

static LAYER: Remedy = Remedy { kind: Kind::Assets, words: message!("fix-layer"), condition: None };
static SHAPES: Remedy = Remedy { kind: Kind::Assets, words: message!("fix-shapes"), condition: None };
static BAR: Remedy = Remedy { kind: Kind::Assets, words: message!("fix-bar"), condition: None };
static ADDITIVE: Remedy = Remedy { kind: Kind::Assets, words: message!("fix-additive"), condition: None };
static TEXT: Remedy = Remedy { kind: Kind::Assets, words: message!("fix-text"), condition: None };
static SYSTEM_TEXT: Remedy = Remedy { kind: Kind::Looks, words: message!("fix-system-text"), condition: None };

const OF_LAYER: [&str; 14] = [
    "setTouchEnabled",
    "isTouchEnabled",
    "registerScriptTouchHandler",
    "onTouch",
    "setTouchMode",
    "setSwallowsTouches",
    "setKeypadEnabled",
    "setKeyboardEnabled",
    "registerScriptKeypadHandler",
    "onKeypad",
    "setAccelerometerEnabled",
    "changeWidth",
    "changeHeight",
    "changeWidthAndHeight",
];
const OF_DRAW_NODE: [&str; 6] =
    ["setBlendFunc", "getBlendFunc", "setGLProgram", "setGLProgramState", "setProgramState", "setIsolated"];
const PROGRESS_ACTIONS: [&str; 2] = ["cc.ProgressTo:create", "cc.ProgressFromTo:create"];

pub fn propose(game: &Game, maker: &Maker, made: &MadeNodes, place: &Place) -> Result<Option<Fix>, String> {
    let sites = game.sites_at(place);
    let Some(site) = constructor(&sites, maker.class) else { return Ok(None) };
    let is_system = |art: &Art| matches!(art, Art::Text(style) if style.file.is_none());
    let (remedy, function, callee, hazard) = match maker.conversion {
        Conversion::Layer => (&LAYER, "layer", "cc.LayerColor:create", game.may_call(site, &OF_LAYER)),
        Conversion::Shapes => (&SHAPES, "shapes", "cc.DrawNode:create", shapes_hazard(game, site)),
        Conversion::Bar => (&BAR, "bar", "cc.ProgressTimer:create", bar_hazard(game, site)),
        _ if !["cc.Label", "ccui.Text", "ccui.Button"].contains(&maker.class) => return Ok(None),
        _ => (
            if made.art.iter().all(is_system) { &SYSTEM_TEXT } else { &TEXT },
            "text",
            &*site.call.callee,
            text_hazard(game, site, made),
        ),
    };
    if sites.iter().any(|site| site.call.callee.clone() + "(" == game.helper.call(function)) {
        return Ok(None);
    }
    // Older games say `CCLayerColor`.
    if ![callee, &callee.replace("cc.", "CC")].contains(&&*site.call.callee) {
        return Err(tr!("other-maker", maker = site.call.callee, callee));
    }
    // The swapped node's methods would shadow those that a subclass defines.
    let is_overridden = |name: &str| {
        site.call.result_use == ResultUse::Returned
            && maker.conversion != Conversion::Text
            && (name.starts_with("draw") || name.ends_with("Percentage") || name == "clear")
    };
    match hazard.or(site.script.functions.iter().map(|function| function.last_name()).find(|name| is_overridden(name)))
    {
        Some(name) => Err(tr!("swap-lacks", name)),
        None => Ok(Some(wrap(game, remedy, site, function))),
    }
}

/// Assumes that `setBlendFunc` is called on the variable that the new sprite was assigned to.
pub fn additive(game: &Game, maker: &Maker, made: &MadeNodes) -> Result<Option<Fix>, String> {
    let blend_call = |site: Site<'_>| {
        let (ResultUse::Local(name, end) | ResultUse::Assigned(name, end)) = &site.call.result_use else { return None };
        let mut later = site.script.calls.iter().filter(|call| call.range.start > *end);
        let call = later.find(|call| call.callee == format!("{name}:setBlendFunc"))?;
        let arguments = site.script.text(&call.arguments_range()?);
        let factors = arguments.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let is_constant = factors
            .filter(|word| {
                !["", "gl", "cc", "ax", "ccb", "axb", "BlendFactor", "blendFunc", "src", "dst"].contains(word)
            })
            .all(|word| ["ONE", "GL_ONE", "1"].contains(&word));
        is_constant.then(|| (call.range.clone(), call.line, site.path.to_owned(), name.clone()))
    };
    let Some((range, line, path, name)) =
        game.own_frames(&maker.stack).flat_map(|place| game.sites_at(place)).find_map(blend_call)
    else {
        return Ok(None);
    };
    if let Some(name) = game.first_mentioned(&["setCascadeOpacityEnabled", "RenderTexture"]) {
        return Err(tr!("needs-alpha", name));
    }
    let mut fix = Fix::new(&ADDITIVE, Some(Place { path: path.clone(), line }));
    let is_loose = made.art.iter().any(|art| matches!(art, Art::Picture(_)));
    let sprite = if is_loose { format!("{}{name})", game.helper.call("pack")) } else { name };
    fix.edits.insert((path, Edit::replace(&range, format!("{}{sprite})", game.helper.call("additive")))));
    Ok(Some(fix))
}

pub fn wrap(game: &Game, remedy: &'static Remedy, site: Site, function: &str) -> Fix {
    let mut fix = Fix::new(remedy, Some(site.place()));
    fix.edits.insert((site.path.into(), Edit::wrap(&site.call.range, game.helper.call(function), ")")));
    fix
}

/// Picks the call on a line that creates a node of `class`. That is the constructor which names the class. Failing
/// that, it is the only constructor which is not an argument of another.
pub fn constructor<'a>(sites: &[Site<'a>], class: &str) -> Option<Site<'a>> {
    let short = class.rsplit('.').next().unwrap_or(class);
    let all = Vec::from_iter(sites.iter().copied().filter(|site| site.is_constructor()));
    let names_it =
        |site: &&Site| site.call.callee.split(['.', ':']).any(|word| word.strip_prefix("new").unwrap_or(word) == short);
    let is_outermost = |site: &&Site| {
        !all.iter().any(|other| other.call.arguments_range().is_some_and(|it| it.contains(&site.call.range.start)))
    };
    let only = |found: Vec<&Site<'a>>| found.first().filter(|_| found.len() == 1).map(|site| **site);
    only(all.iter().filter(names_it).collect()).or_else(|| only(all.iter().filter(is_outermost).collect()))
}

pub fn shapes_hazard(game: &Game, site: Site) -> Option<&'static str> {
    // A DrawNode ignores `setColor`, but the sprites that replace it would not.
    let tint = site.all_methods().is_some_and(|methods| methods.contains("setColor")).then_some("setColor");
    game.may_call(site, &OF_DRAW_NODE).or(tint)
}

/// The helper module recognises a progress action only if it is passed straight to `runAction`.
fn bar_hazard(game: &Game, site: Site) -> Option<&'static str> {
    let is_hidden = |site: Site| {
        PROGRESS_ACTIONS.contains(&&*site.call.callee) && site.call.result_use != ResultUse::Passed("runAction".into())
    };
    let may_be_run = site.all_methods().is_none_or(|methods| methods.contains("runAction"));
    (may_be_run && (game.sites().any(is_hidden) || game.unparsed_contains("Progress")))
        .then_some(tr!("nested-progress"))
}

/// The engine's C++ changes some labels directly, and the helper module cannot intercept that.
fn text_hazard(game: &Game, site: Site, made: &MadeNodes) -> Option<&'static str> {
    let is_outlined = made.art.iter().any(|art| matches!(art, Art::Text(style) if style.outline.is_some()));
    // Copying a widget sets its outline, or a button's title colour, which asserts on a bitmap font.
    let callee = &site.call.callee;
    let survives_copy = callee.contains("Label") || (callee.contains("ccui.Text") && !is_outlined);
    let copies =
        game.first_mentioned(&["clone", "pushBackDefaultItem", "insertDefaultItem"]).filter(|_| !survives_copy);
    copies.or(game
        .first_mentioned(&["ControlButton", "ControlSwitch", "ControlStepper"])
        .filter(|_| site.all_methods().is_none()))
}
