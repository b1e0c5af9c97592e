//! What an edit needs to know of a Lua file: its calls, functions, loops and names. Ranges are of its bytes.

use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Default)]
pub struct Script {
    pub bytes: Vec<u8>,
    pub calls: Vec<Call>,
    pub functions: Vec<Function>,
    pub loops: Vec<Loop>,
    /// Where each local variable and parameter is declared.
    pub declarations: Vec<(String, usize)>,
    /// Where each variable is read or assigned.
    pub uses: Vec<(String, usize, Use)>,
    /// Every identifier outside comments.
    pub words: BTreeSet<String>,
    /// The text of each string literal, with escapes as they are written.
    pub strings: Vec<(String, usize)>,
    /// The top-level statements.
    pub statements: Vec<Range<usize>>,
}

#[derive(Clone, Debug)]
pub struct Call {
    /// From the start of its chain to its closing bracket.
    pub range: Range<usize>,
    /// The text before its brackets, without spaces, such as `cc.Sprite:create`.
    pub callee: String,
    pub callee_range: Range<usize>,
    /// The last name in the callee.
    pub name: String,
    /// The expression before the colon of a method call.
    pub receiver: Option<Range<usize>>,
    pub arguments: Vec<Argument>,
    pub has_brackets: bool,
    /// The line that a Lua call stack reports for it.
    pub line: u32,
    /// The methods that are then called on its result, in a chain.
    pub chain: Vec<String>,
    /// What becomes of the whole chain's value.
    pub result_use: ResultUse,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub range: Range<usize>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Variable(String),
    Call,
    Other,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ResultUse {
    /// The chain is a statement.
    Dropped,
    /// Assigned to a new local variable. Holds its name, and the offset at which the statement ends.
    Local(String, usize),
    /// The same, for an existing variable or a field.
    Assigned(String, usize),
    /// It is an argument of a function of this name.
    Passed(String),
    Returned,
    #[default]
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Use {
    Method(String),
    /// Passed to a function. Holds the function's name and its number of arguments.
    Passed(String, usize),
    Returned,
    Other,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub range: Range<usize>,
    /// As it is declared, such as `Slot:ctor`. Empty if it has none.
    pub name: String,
    pub parameters: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub range: Range<usize>,
    pub line: u32,
}

impl Script {
    pub fn text(&self, range: &Range<usize>) -> String {
        String::from_utf8_lossy(&self.bytes[range.clone()]).into_owned()
    }

    pub fn calls_on(&self, line: u32) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(move |call| call.line == line)
    }

    /// The functions around a place, innermost first.
    pub fn functions_around(&self, offset: usize) -> impl Iterator<Item = &Function> {
        self.functions.iter().rev().filter(move |function| function.range.contains(&offset))
    }

    /// The uses of a variable, from `offset` to the end of the enclosing function. Other variables of that name are
    /// included.
    pub fn uses_after<'a>(&'a self, name: &'a str, offset: usize) -> impl Iterator<Item = &'a Use> {
        let end = self.functions_around(offset.saturating_sub(1)).next().map_or(usize::MAX, |it| it.range.end);
        self.uses.iter().filter(move |(used, at, _)| used == name && (offset..end).contains(at)).map(|it| &it.2)
    }
}

impl Call {
    /// The first argument, if it is a string literal.
    pub fn literal(&self) -> Option<&str> {
        if let Value::Text(text) = &self.arguments.first()?.value { Some(text) } else { None }
    }

    /// From the first argument to the last.
    pub fn arguments_range(&self) -> Option<Range<usize>> {
        Some(self.arguments.first()?.range.start..self.arguments.last()?.range.end)
    }
}

impl Function {
    /// `ctor` for `Slot:ctor`.
    pub fn last_name(&self) -> &str {
        self.name.rsplit(['.', ':']).next().unwrap_or_default()
    }
}
