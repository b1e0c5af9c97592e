//! Reads the lists of classes and methods.

/// Reads a list in which each class starts a line, and its methods follow on indented lines.
pub fn listed(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (class, after) = rest.split_once('\n')?;
        let methods;
        (methods, rest) =
            after.split_at(after.split_inclusive('\n').take_while(|line| line.starts_with(' ')).map(str::len).sum());
        Some((class, methods))
    })
}
