//! Finds the files that a sketch names, without running it.

use std::collections::BTreeSet;

use super::ir::program::{Expr, Numbering, Operation};
use super::resolve::resolve;
use super::syntax::sources::SourceFiles;
use super::{Origin, Tweaks, with_deep_stack};
use crate::api::HostFunctions;
use crate::diagnostic::{Checked, Place};
use crate::value::Heap;

const LOADERS: [&str; 5] = ["loadImage", "loadFont", "loadStrings", "loadJSON", "loadTable"];

#[derive(Default)]
pub struct Mentions {
    /// Each script's path as it was named, and its text with the tweaks in it. The main one is first.
    pub scripts: Vec<(String, String)>,
    /// Each call that loads a file, with the file's name if that is written there.
    pub loads: Vec<(Place, Option<String>)>,
    /// The strings in the code, apart from those that a call saves or loads.
    pub strings: BTreeSet<String>,
}

impl Mentions {
    pub fn of(origin: &Origin, tweaks: &Tweaks) -> Checked<Self> {
        with_deep_stack(|| {
            let mut heap = Heap::default();
            let files = SourceFiles::load(origin, tweaks)?;
            let program = resolve(&files, &HostFunctions::new(), &mut heap, &mut Numbering::default())?;
            let text_of = |expr: &Expr| {
                if let Expr::Constant(value) = expr { heap.text(*value).map(str::to_owned) } else { None }
            };
            let scripts = files.sources.iter().map(|source| (source.name.clone(), source.text.clone())).collect();
            let (mut mentions, mut saved) = (Self { scripts, ..Self::default() }, Vec::new());
            for function in program.all_functions() {
                function.body.walk(&mut |expr| {
                    mentions.strings.extend(text_of(expr));
                    let Expr::Apply(step, operands) = expr else { return };
                    let step = &function.steps[*step as usize];
                    let (name, arguments) = match &step.operation {
                        Operation::Builtin(entry) => (entry.builtin.name, &operands[..]),
                        Operation::Method(name) => (heap.names.text(*name), operands.get(1..).unwrap_or_default()),
                        _ => return,
                    };
                    if LOADERS.contains(&name) {
                        let place = program.sources[step.spot.file].place(step.spot);
                        mentions.loads.push((place, arguments.first().and_then(text_of)));
                    } else if name.starts_with("save") || name == "createWriter" {
                        saved.extend(arguments.iter().filter_map(text_of));
                    }
                });
            }
            let loaded = mentions.loads.iter().filter_map(|load| load.1.clone());
            saved.into_iter().chain(loaded).for_each(|name| _ = mentions.strings.remove(&name));
            Ok(mentions)
        })
    }
}
