//! From a Lua file's bytes to a [`Script`].

use std::collections::HashMap;
use std::ops::Range;

use full_moon::LuaVersion;
use full_moon::ast::{self, Expression, FunctionArgs, Prefix, Stmt, Suffix};
use full_moon::node::Node;
use full_moon::tokenizer::{Token, TokenType};
use full_moon::visitors::Visitor;

use crate::script::{Argument, Call, Function, Loop, ResultUse, Script, Use, Value};

pub(crate) const BOM: &[u8] = b"\xEF\xBB\xBF";

impl Script {
    /// The file may have any encoding that keeps ASCII. Compiled Lua is an error.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        let parsed = full_moon::parse_fallible(&as_ascii(&bytes), LuaVersion::luajit()).into_result();
        let tree = parsed.map_err(|errors| {
            let first =
                errors.first().map(|error| format!("line {}: {}", error.range().0.line(), error.error_message()));
            first.unwrap_or_default()
        })?;
        let statements = tree.nodes().stmts().map(range).chain(tree.nodes().last_stmt().map(range)).collect();
        let mut reader = Reader { script: Self { bytes, statements, ..Self::default() }, ..Reader::default() };
        reader.visit_ast(&tree);
        Ok(reader.script)
    }
}

/// Rewrites the source as ASCII with the same byte offsets, so that the parser accepts any encoding and line ending.
fn as_ascii(bytes: &[u8]) -> String {
    let skipped = if bytes.starts_with(BOM) { BOM.len() } else { 0 };
    let plain = |(at, &byte): (usize, &u8)| match byte {
        _ if at < skipped => ' ',
        b'\r' if bytes.get(at + 1) != Some(&b'\n') => '\n',
        // The parser panics on a backtick outside a string. A `$` is just as invalid there, and gives an error.
        b'`' => '$',
        0x80.. => '_',
        _ => byte.into(),
    };
    bytes.iter().enumerate().map(plain).collect()
}

fn range(node: &impl Node) -> Range<usize> {
    // A node's own range leaves out a closing square bracket.
    let ranges = || node.tokens().map(|token| token.token());
    let start = ranges().map(|token| token.start_position().bytes()).min().unwrap_or_default();
    start..ranges().map(|token| token.end_position().bytes()).max().unwrap_or_default()
}

fn start(node: &impl Node) -> usize {
    node.start_position().map_or(0, |position| position.bytes())
}

fn line(node: &impl Node) -> u32 {
    node.start_position().map_or(0, |position| position.line() as u32)
}

/// Collects a [`Script`]. A parent is visited before its children. It records how it uses each child in these maps, by
/// the child's start offset.
#[derive(Default)]
struct Reader {
    script: Script,
    result_uses: HashMap<usize, ResultUse>,
    uses: HashMap<usize, Use>,
    function_names: HashMap<usize, String>,
}

impl Reader {
    fn compact(&self, range: &Range<usize>) -> String {
        self.script.text(range).split_whitespace().collect()
    }

    fn note(&mut self, value: &Expression, result_use: ResultUse, used: Use) {
        match value {
            Expression::FunctionCall(call) => _ = self.result_uses.insert(start(call), result_use),
            Expression::Var(ast::Var::Name(name)) => _ = self.uses.insert(start(name), used),
            Expression::Function(function) => {
                if let ResultUse::Local(name, _) | ResultUse::Assigned(name, _) = result_use {
                    self.function_names.insert(start(function.body()), name);
                }
            }
            _ => {}
        }
    }

    fn literal(&self, token: &Token) -> Option<String> {
        let TokenType::StringLiteral { literal, .. } = token.token_type() else { return None };
        let (from, to) = (token.start_position().bytes(), token.end_position().bytes());
        let quotes = (to - from).checked_sub(literal.len())? / 2;
        Some(self.script.text(&(from + quotes..to - quotes)))
    }

    fn arguments(&mut self, name: &str, arguments: &FunctionArgs) -> Vec<Argument> {
        let FunctionArgs::Parentheses { arguments: values, .. } = arguments else {
            let text = if let FunctionArgs::String(text) = arguments { self.literal(text) } else { None };
            return vec![Argument { range: range(arguments), value: text.map_or(Value::Other, Value::Text) }];
        };
        let mut read = |value: &Expression| {
            self.note(value, ResultUse::Passed(name.into()), Use::Passed(name.into(), values.len()));
            let range = range(value);
            let value = match value {
                Expression::String(text) => self.literal(text).map_or(Value::Other, Value::Text),
                Expression::Var(_) => Value::Variable(self.compact(&range)),
                Expression::FunctionCall(_) => Value::Call,
                _ => Value::Other,
            };
            Argument { range, value }
        };
        values.iter().map(&mut read).collect()
    }

    fn add_use(&mut self, name: &full_moon::tokenizer::TokenReference) {
        let used = self.uses.remove(&start(name)).unwrap_or(Use::Other);
        self.script.uses.push((name.token().to_string(), start(name), used));
    }

    fn declare<'a>(&mut self, names: impl IntoIterator<Item = &'a full_moon::tokenizer::TokenReference>) {
        self.script.declarations.extend(names.into_iter().map(|name| (name.token().to_string(), start(name))));
    }

    fn add_loop(&mut self, whole: &impl Node) {
        self.script.loops.push(Loop { line: line(whole), range: range(whole) });
    }

    /// Adds each call of a chain.
    fn add_chain<'a>(&mut self, prefix: &Prefix, suffixes: impl Iterator<Item = &'a Suffix>, result_use: &ResultUse) {
        let (Range { start: first, mut end }, mut calls) = (range(prefix), Vec::<Call>::new());
        let mut name = if let Prefix::Name(name) = prefix { name.token().to_string() } else { String::new() };
        for (place, suffix) in suffixes.enumerate() {
            let (receiver, arguments) = match suffix {
                Suffix::Call(ast::Call::MethodCall(method)) => {
                    name = method.name().token().to_string();
                    self.uses.extend((place == 0).then(|| (first, Use::Method(name.clone()))));
                    (Some(first..std::mem::replace(&mut end, range(method.name()).end)), method.args())
                }
                Suffix::Call(ast::Call::AnonymousCall(arguments)) => (None, &**arguments),
                Suffix::Index(ast::Index::Dot { name: field, .. }) => {
                    (name, end) = (field.token().to_string(), range(suffix).end);
                    calls.iter_mut().for_each(|call| call.result_use = ResultUse::Other);
                    continue;
                }
                _ => {
                    (name, end) = (String::new(), range(suffix).end);
                    calls.iter_mut().for_each(|call| call.result_use = ResultUse::Other);
                    continue;
                }
            };
            calls.iter_mut().for_each(|call| call.chain.push(name.clone()));
            let callee_range = first..std::mem::replace(&mut end, range(arguments).end);
            calls.push(Call {
                range: first..end,
                callee: with_older_namespace(self.compact(&callee_range)),
                callee_range,
                receiver,
                arguments: self.arguments(&name, arguments),
                has_brackets: matches!(arguments, FunctionArgs::Parentheses { .. }),
                line: line(arguments),
                chain: Vec::new(),
                result_use: result_use.clone(),
                name: std::mem::take(&mut name),
            });
        }
        self.script.calls.extend(calls);
    }
}

impl Visitor for Reader {
    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::FunctionCall(call) => _ = self.result_uses.insert(start(call), ResultUse::Dropped),
            Stmt::LocalAssignment(local) => {
                self.declare(local.names());
                if let (Some(name), Some(value), 1) =
                    (local.names().iter().next(), local.expressions().iter().next(), local.names().len())
                {
                    self.note(value, ResultUse::Local(name.token().to_string(), range(value).end), Use::Other);
                }
            }
            Stmt::Assignment(assignment) => {
                let (places, values) = (assignment.variables(), assignment.expressions());
                if let (Some(place), Some(value), 1) = (places.iter().next(), values.iter().next(), places.len()) {
                    self.note(
                        value,
                        ResultUse::Assigned(self.script.text(&range(place)), range(value).end),
                        Use::Other,
                    );
                }
            }
            Stmt::FunctionDeclaration(function) => {
                self.function_names.insert(start(function.body()), self.compact(&range(function.name())));
            }
            Stmt::LocalFunction(function) => {
                self.function_names.insert(start(function.body()), function.name().token().to_string());
            }
            Stmt::NumericFor(numeric) => {
                self.declare([numeric.index_variable()]);
                self.add_loop(numeric);
            }
            Stmt::GenericFor(generic) => {
                self.declare(generic.names());
                self.add_loop(generic);
            }
            _ => {}
        }
    }

    fn visit_return(&mut self, statement: &ast::Return) {
        statement.returns().iter().for_each(|value| self.note(value, ResultUse::Returned, Use::Returned));
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        let parameters = body.parameters().iter();
        let names = Vec::from_iter(
            parameters.filter_map(|it| if let ast::Parameter::Name(name) = it { Some(name) } else { None }),
        );
        self.script.functions.push(Function {
            range: start(body)..range(body.end_token()).end,
            name: self.function_names.remove(&start(body)).unwrap_or_default(),
            parameters: names.iter().map(|name| name.token().to_string()).collect(),
        });
        self.declare(names);
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        let result_use = self.result_uses.remove(&start(call)).unwrap_or_default();
        self.add_chain(call.prefix(), call.suffixes(), &result_use);
    }

    fn visit_var_expression(&mut self, variable: &ast::VarExpression) {
        self.add_chain(variable.prefix(), variable.suffixes(), &ResultUse::Other);
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.add_use(name);
        }
    }

    fn visit_var(&mut self, variable: &ast::Var) {
        if let ast::Var::Name(name) = variable {
            self.add_use(name);
        }
    }

    fn visit_identifier(&mut self, token: &Token) {
        self.script.words.insert(token.to_string());
    }

    fn visit_string_literal(&mut self, token: &Token) {
        self.script.strings.extend(self.literal(token).map(|text| (text, token.start_position().bytes())));
    }
}

/// In Axmol, `ax` and `axui` are the tables `cc` and `ccui`.
fn with_older_namespace(callee: String) -> String {
    match callee.split_once('.') {
        Some((space @ ("ax" | "axui"), rest)) if rest.starts_with(char::is_uppercase) => {
            format!("cc{}.{rest}", &space[2..])
        }
        _ => callee,
    }
}
