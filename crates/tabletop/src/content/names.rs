//! Matching the names that people type against the names that exist.

fn fold(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|&c| !c.is_whitespace() && c != '-' && c != '_')
        .flat_map(char::to_lowercase)
}

/// Whether two names differ only in letter case, spaces, hyphens and underscores.
pub fn same_name(a: &str, b: &str) -> bool {
    fold(a).eq(fold(b))
}

/// The position of `typed` among the `known` names of a `kind` of thing, or else a message that
/// suggests the nearest one.
pub fn choose(kind: &str, typed: &str, known: &[impl AsRef<str>]) -> Result<usize, String> {
    let position = known.iter().position(|name| same_name(name.as_ref(), typed));
    position.ok_or_else(|| unknown(kind, typed, known))
}

pub(super) fn unknown(kind: &str, typed: &str, known: &[impl AsRef<str>]) -> String {
    let typed: String = typed.chars().take(60).collect();
    let folded: String = fold(&typed).collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let likeness = |name| strsim::jaro_winkler(&folded, &fold(name).collect::<String>());
    let scored = known.iter().rev().map(|&name| (likeness(name), name));
    let hint = match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness >= 0.8 => format!("did you mean `{name}`?"),
        _ => format!("choose from {}", known.join(", ")),
    };
    format!("there is no {kind} `{}`; {hint}", typed.replace(char::is_control, " "))
}
