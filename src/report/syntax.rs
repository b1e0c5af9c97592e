//! Cuts Lua into pieces to colour.

use std::sync::LazyLock;

use regex_lite::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Plain,
    Comment,
    String,
    Number,
    Keyword,
}

/// Together the pieces are the code, which may be any part of a script.
pub fn lua_tokens(code: &str) -> Vec<(&str, Token)> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let words = "and|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|return|then|true|while";
        Regex::new(&format!(r#"(--.*)|("[^"\n]*"|'[^'\n]*')|\b(\d[\w.]*)|\b({words})\b"#))
            .expect("it is a valid pattern")
    });
    let (mut pieces, mut done) = (Vec::new(), 0);
    for groups in TOKEN.captures_iter(code) {
        let kinds = groups.iter().skip(1).zip([Token::Comment, Token::String, Token::Number, Token::Keyword]);
        for (found, token) in kinds.filter_map(|(found, token)| Some((found?, token))) {
            pieces.extend([(&code[done..found.start()], Token::Plain), (found.as_str(), token)]);
            done = found.end();
        }
    }
    pieces.push((&code[done..], Token::Plain));
    pieces
}
