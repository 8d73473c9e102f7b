//! Rewrites a sketch for an older p5.js as one for 2.4, which the built-ins follow.
//!
//! `survey` lists where the scripts use p5's names, `detect` picks the version, and `rules` says what each use becomes.
//! Where a new name will not do, the use calls one of the `stand_ins`, which are added as one more script.

mod clashes;
mod detect;
mod events;
mod rewrite;
mod rules;
mod stand_ins;
mod survey;
mod version;

pub use version::Version;

use super::Project;
use crate::diagnostic::Checked;
use detect::Library;
use rewrite::Rewrite;
use survey::Survey;

#[derive(Default)]
pub struct VersionChoice {
    /// The version that the user named.
    pub asked: Option<Version>,
    /// Set by the import if the version made a difference: which was taken, and why.
    pub note: Option<String>,
}

pub fn translate(project: &mut Project, choice: &mut VersionChoice) -> Checked<()> {
    let survey = Survey::of(&project.scripts)?;
    let (library, reason) = detect::library(project, &survey, choice.asked);
    let rewrite = Rewrite::of(&project.scripts, &survey, library);
    let other = Library::plain(if library.version < Version::TWO { Version::TWO } else { Version::ONE });
    let alternative = Rewrite::of(&project.scripts, &survey, other);
    if (&rewrite.edits, &rewrite.needed) != (&alternative.edits, &alternative.needed) {
        choice.note = Some(format!("Read as a sketch for p5.js {}, because {reason}.", library.version));
    }

    let Rewrite { edits, needed, warnings, .. } = rewrite;
    project.problems.extend(warnings);
    let stand_ins =
        Vec::from_iter((!needed.is_empty()).then(|| stand_ins::script(&needed, library.version, &project.scripts)));
    let called = Survey::of(&stand_ins)?.uses.into_iter().filter(|used| used.receiver.is_none()).map(|used| used.name);
    let mut clashing: Vec<_> = called.filter(|name| survey.declares(name) && !name.starts_with("touch")).collect();
    if library.version < Version::TWO && survey.uses_any(&["textWidth"]) && !survey.uses_global("fontWidth") {
        clashing.push("fontWidth".to_owned());
    }
    let renamings = clashes::renamings(&project.scripts, &clashing)?;
    for ((script, edits), renamings) in project.scripts.iter_mut().zip(edits).zip(renamings) {
        script.edit([edits, renamings].concat());
    }
    project.scripts.extend(stand_ins);
    Ok(())
}
