//! The editor definitions and the API reference, both made from the table of bindings.

use std::fmt::{self, Display, Formatter};

use crate::raw::Binding;
use crate::registry::{Api, BoundClass, Method, Overload, Support};

/// The types that bindings name but that are no classes.
const VALUE_TYPES: &str = include_str!("../../scripts/definitions/values.lua");
const REGRESSION_SCRIPTS: &str = include_str!("../../scripts/definitions/testing.lua");

/// A LuaLS definition file for every class and method that is bound.
pub fn definitions(api: &Api) -> impl Display {
    fmt::from_fn(|f| {
        writeln!(f, "{VALUE_TYPES}")?;
        for bound in api.classes.iter().filter(|bound| bound.others != Some(Support::Missing)) {
            let parent = bound.class.parent.map(|parent| format!(": {}", parent.name)).unwrap_or_default();
            writeln!(f, "---@class {0}{parent}\n---@field [any] any\n{0} = {{}}\n", bound.class.name)?;
            bound.methods.iter().try_for_each(|method| define(f, method))?;
        }
        f.write_str(REGRESSION_SCRIPTS)
    })
}

/// A Markdown page that lists, for each class, what works, what is inert and what is missing.
pub fn reference(api: &Api) -> impl Display {
    fmt::from_fn(|f| {
        let mut classes: Vec<&BoundClass> = api.classes.iter().collect();
        classes.sort_by_key(|bound| bound.class.name);
        writeln!(f, "# API reference\n")?;
        writeln!(f, "`batchlab api` makes this page from the bindings. A method that is **inert** does nothing,")?;
        writeln!(f, "and the report lists it. One that is **missing** stops the scene with its name and line.")?;
        for (support, title) in [(Support::Missing, "Not now: missing classes"), (Support::Inert, "Inert classes")] {
            let whole = classes.iter().filter(|bound| bound.others == Some(support));
            writeln!(f, "\n## {title}\n\n{}", list(whole.map(|bound| bound.class.name)))?;
        }
        classes
            .iter()
            .filter(|bound| bound.others.is_none() || !bound.methods.is_empty())
            .try_for_each(|bound| describe(f, bound))
    })
}

fn describe(f: &mut Formatter, bound: &BoundClass) -> fmt::Result {
    writeln!(f, "\n## {}", bound.class.name)?;
    bound.class.parent.iter().try_for_each(|parent| writeln!(f, "\nExtends {}.", parent.name))?;
    let with = |support| bound.methods.iter().filter(move |method| method.support == support);
    if with(Support::Works).next().is_some() {
        writeln!(f, "\n```")?;
        for (method, overload) in
            with(Support::Works).flat_map(|method| method.overloads.iter().map(move |overload| (method, overload)))
        {
            writeln!(f, "{}({}){}", method.name, overload.signature(), returns(overload, " -> "))?;
        }
        writeln!(f, "```")?;
    }
    for (support, title) in [(Support::Inert, "Inert"), (Support::Missing, "Missing")] {
        if with(support).next().is_some() {
            writeln!(f, "\n{title}: {}", list(with(support).map(|method| method.name)))?;
        }
    }
    Ok(())
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

fn define(f: &mut Formatter, method: &Method) -> fmt::Result {
    let Some((first, others)) = method.overloads.split_first() else {
        let note = if method.support == Support::Inert {
            "---Does nothing in batchlab."
        } else {
            "---@deprecated batchlab lacks this"
        };
        return writeln!(f, "{note}\n---@return any\nfunction {}(...) end\n", method.full_name());
    };
    parameters(first).try_for_each(|(name, kind)| writeln!(f, "---@param {name} {kind}"))?;
    if !(first.returns)().is_empty() {
        writeln!(f, "{}", returns(first, "---@return "))?;
    } else if method.takes_colon {
        writeln!(f, "---@return self")?;
    }
    for overload in others {
        let this = method.takes_colon.then(|| format!("self: {}", method.class.name));
        let all: Vec<_> =
            this.into_iter().chain(parameters(overload).map(|(name, kind)| format!("{name}: {kind}"))).collect();
        writeln!(f, "---@overload fun({}){}", all.join(", "), returns(overload, ": "))?;
    }
    writeln!(
        f,
        "function {}({}) end\n",
        method.full_name(),
        parameters(first).map(|(name, _)| name).collect::<Vec<_>>().join(", ")
    )
}

fn parameters(overload: &Overload) -> impl Iterator<Item = (String, String)> {
    const KEYWORDS: [&str; 6] = ["end", "function", "local", "repeat", "then", "until"];
    overload.parameters.iter().map(|&(name, kind)| match kind().strip_suffix("...") {
        Some(kind) => ("...".into(), kind.into()),
        None if KEYWORDS.contains(&name) => (format!("{name}_"), kind()),
        None => (name.into(), kind()),
    })
}

fn returns(overload: &Overload, prefix: &str) -> String {
    Some((overload.returns)()).filter(|kind| !kind.is_empty()).map(|kind| format!("{prefix}{kind}")).unwrap_or_default()
}
