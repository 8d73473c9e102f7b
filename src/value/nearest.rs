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
    let wanted_letters = letters(name);
    // Each letter that only one name has costs an edit. This rules out most candidates cheaply.
    let may_be_close = |candidate: &str| {
        let theirs = letters(candidate);
        let [missing, extra] =
            [wanted_letters & !theirs, theirs & !wanted_letters].map(|set| set.count_ones() as usize);
        missing.max(extra) <= allowed || missing.min(extra) == 0
    };
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().max(name.len()) <= LONGEST_NAME)
        .filter(|candidate| may_be_close(candidate))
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

/// The letters from A to Z that a name has, one bit for each.
fn letters(name: &str) -> u32 {
    name.bytes().filter(u8::is_ascii_alphabetic).fold(0, |set, letter| set | 1 << (letter.to_ascii_lowercase() - b'a'))
}
