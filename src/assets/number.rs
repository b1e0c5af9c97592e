//! Numbers in text, read as C reads them: as far as they go, and zero if there is none.

pub fn atof(text: &str) -> f64 {
    let text = text.trim_start();
    let starts_with = |word: &&str| text[sign(text)..].get(..3).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let mut end = whole_number(text);
    if ["inf", "nan"].iter().any(starts_with) {
        end += 3;
    } else {
        if text[end..].starts_with('.') {
            end += 1 + digits(&text[end + 1..]);
        }
        if let Some(exponent) = text[end..].strip_prefix(['e', 'E']).filter(|it| whole_number(it) > sign(it)) {
            end += 1 + whole_number(exponent);
        }
    }
    text[..end].parse().unwrap_or(0.0)
}

pub fn atoi(text: &str) -> i32 {
    let text = text.trim_start();
    atof(&text[..whole_number(text)]) as i64 as i32
}

fn sign(text: &str) -> usize {
    text.starts_with(['+', '-']).into()
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn whole_number(text: &str) -> usize {
    sign(text) + digits(&text[sign(text)..])
}
