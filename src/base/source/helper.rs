//! Recognises helpers: short functions that make a node from their arguments, so that the caller is the line to blame.
//! It looks only at the text. A wrong guess just moves the blame to the next line of the stack.

use super::SourceFile;

/// No helper is longer.
const MAX_LINES: usize = 40;
const ART: [&str; 7] = [".png", ".jpg", ".webp", ".pvr", ".plist", ".tmx", ".csb"];

/// A short Lua function that has a name and parameters.
pub struct Function<'a> {
    first: usize,
    /// The function's lines, without comments.
    lines: Vec<&'a str>,
    parameters: Vec<&'a str>,
    is_method: bool,
}

impl<'a> Function<'a> {
    /// The function that starts on line `first`.
    pub fn at(file: &'a SourceFile, first: u32) -> Option<Self> {
        let code = |line: &'a String| line.split("--").next().unwrap_or_default().trim_end();
        let mut rest = file.lines().get((first as usize).checked_sub(1)?..)?.iter().map(code);
        let header = rest.next()?;
        let (before, after) = header.split_once("function")?;
        let (name, after) = after.split_once('(')?;
        let mut parameters: Vec<_> = after.split(')').next()?.split(',').map(str::trim).collect();
        let is_method = name.contains(':') || parameters[0] == "self";
        parameters.retain(|&parameter| !["", "self"].contains(&parameter));
        let is_inside = |line: &&str| !header.ends_with("end") && (line.is_empty() || indent(line) > indent(header));
        let lines: Vec<_> = [header].into_iter().chain(rest.take_while(is_inside).take(MAX_LINES)).collect();
        let has_name = !name.trim().is_empty() || before.trim_end().ends_with('=');
        let function = Self { first: first as usize, lines, parameters, is_method };
        Some(function).filter(|it| has_name && !it.parameters.is_empty() && it.lines.len() <= MAX_LINES)
    }

    /// Whether the caller decides what `line` makes. `is_only` says that no other line of the function makes a node.
    ///
    /// A line that names a picture is normally no helper. The exception is `is_shorthand`: a function that several
    /// lines of its own file call may add the folder or the extension to their names.
    pub fn is_helper(&self, line: u32, is_only: bool, is_shorthand: bool) -> bool {
        let Some(&code) = self.lines.get((line as usize).wrapping_sub(self.first)) else { return false };
        let code = if line as usize == self.first { code.split_once(')').unwrap_or_default().1 } else { code };
        let returns_it = self.returns_result_of(code);
        if self.parameters.iter().any(|parameter| passes(code, parameter)) {
            (is_shorthand || !names_art(code)) && (returns_it || (is_only && !self.is_method))
        } else {
            is_only && returns_it && !self.is_method && !self.lines.iter().any(|line| names_art(line))
        }
    }

    fn returns_result_of(&self, code: &str) -> bool {
        let variable = code.split_once('=').and_then(|(target, _)| target.split_whitespace().next_back());
        let returns = |line: &&str| variable.is_some_and(|name| returned(line) == Some(name));
        returned(code).is_some() || self.lines.iter().any(returns)
    }
}

fn indent(line: &str) -> usize {
    line.chars().map_while(|letter| [(' ', 1), ('\t', 4)].into_iter().find(|it| it.0 == letter)).map(|it| it.1).sum()
}

/// The first word of what a line returns.
fn returned(code: &str) -> Option<&str> {
    code.split([' ', '\t', ';', ',']).filter(|word| !word.is_empty()).skip_while(|&word| word != "return").nth(1)
}

/// Whether a call's argument starts with the parameter itself, and not with one of its fields.
fn passes(code: &str, parameter: &str) -> bool {
    code.match_indices(parameter).any(|(at, _)| {
        let (before, after) = (code[..at].trim_end(), code[at + parameter.len()..].trim_start());
        let is_whole = after.is_empty() || [",", ")", ":", "..", "or "].iter().any(|next| after.starts_with(next));
        is_whole && [",", "(", ".."].iter().any(|last| before.ends_with(last))
    })
}

fn names_art(code: &str) -> bool {
    let code = code.to_lowercase();
    ART.iter().any(|extension| code.contains(extension))
}
