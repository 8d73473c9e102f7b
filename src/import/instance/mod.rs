//! Rewrites a project's JavaScript as plain scripts in p5's global mode.
//!
//! `modules` joins ES modules, `page_only` drops what concerns only the page, and `wrappers` brings the sketch's code
//! to the top level. `holders` then finds whatever holds the p5 instance, `globals` turns `p.circle` and
//! `window.circle` into `circle`, and `functions` turns `setup = function` into `function setup`.

mod functions;
mod globals;
mod holders;
mod modules;
mod page_only;
mod wrappers;

use super::Project;
use super::project::{Edits, Syntax};
use super::script::Script;
use crate::diagnostic::Checked;

/// What the passes call the p5 instance, until `globals` takes it out. No variable of a sketch hides it.
const INSTANCE: &str = "p5$instance";

pub fn unwrap(project: &mut Project) -> Checked<()> {
    modules::join(project)?;
    rewrite(&mut project.scripts, page_only::remove)?;
    let is_instance_mode = wrappers::lift(&mut project.scripts)?;
    make_global(&mut project.scripts, is_instance_mode)?;
    // A library may add to `p5.prototype`, too.
    if project.add_libraries()? {
        rewrite(&mut project.scripts, page_only::remove)?;
        make_global(&mut project.scripts, false)?;
    }
    project.add_named_assets()
}

fn make_global(scripts: &mut [Script], is_instance_mode: bool) -> Checked<()> {
    if scripts.iter().any(|script| ["p5", "window", "globalThis"].iter().any(|word| script.text.contains(word))) {
        rewrite(scripts, |files| globals::unqualify(files, is_instance_mode))?;
    }
    rewrite(scripts, functions::declare)
}

/// Runs a pass, which gives the edits for each script.
fn rewrite(scripts: &mut [Script], pass: impl FnOnce(&[Syntax]) -> Checked<Vec<Edits>>) -> Checked<()> {
    let allocator = oxc_allocator::Allocator::default();
    let edits = pass(&Syntax::of_all(scripts, &allocator)?)?;
    for (script, edits) in scripts.iter_mut().zip(edits).filter(|(_, edits)| !edits.is_empty()) {
        script.edit(edits);
    }
    Ok(())
}
