//! Finds the name that a misspelling was meant to be.

/// A name without its letter case and underscores, so that `mouse_x` compares equal to `mouseX`.
pub fn fold_name(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// The candidate spelt most like `name`, if it is close enough to be worth suggesting.
///
/// ```
/// use sketch::value::nearest;
/// assert_eq!(nearest("cricle", ["square", "circle"]), Some("circle"));
/// assert_eq!(nearest("mouse_x", ["mouseY", "mouseX"]), Some("mouseX"));
/// assert_eq!(nearest("banana", ["square", "circle"]), None);
/// ```
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    let wanted = fold_name(name);
    let allowed = (wanted.chars().count() + 1) / 3;
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().max(name.len()) <= LONGEST_NAME)
        .filter_map(|candidate| {
            let folded = fold_name(candidate);
            let distance = strsim::osa_distance(&wanted, &folded);
            let shortened =
                wanted.len().min(folded.len()) >= 3 && (folded.starts_with(&wanted) || wanted.starts_with(&folded));
            let rank = if distance <= allowed { distance } else { allowed + distance };
            (distance <= allowed || shortened).then(|| (rank, strsim::osa_distance(name, candidate), candidate))
        })
        .min()
        .map(|(.., candidate)| candidate)
}
