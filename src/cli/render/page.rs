//! `sketch render -o mine.html`.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Job, unwritable};
use crate::api::FileRules;
use crate::canvas::installed_fonts_in_use;
use crate::diagnostic::{Checked, Diagnostic};
use crate::export::Exports;
use crate::files::{disk, read_text};
use crate::runtime::{Launch, report};
use crate::script::Tier;
use crate::web::{Contents, Page, PageSettings, Runtime, is_page};

#[derive(clap::Args)]
pub struct PageArgs {
    /// Put an editor for the code in an .html page
    #[arg(long)]
    pub editable: bool,
    /// Put this file or folder in an .html page too, wherever it is. May be given more than once
    #[arg(long, value_name = "PATH")]
    pub embed: Vec<PathBuf>,
}

pub(super) fn export(job: Job) -> Checked<()> {
    let (Job { args, output, launch, .. }, runtime) = (job, Runtime::built_in()?);
    let options = &args.launch.options;
    if output.metadata().is_ok_and(|file| file.len() > 0) && !is_page(output) {
        let mut error =
            Diagnostic::error(format!("{} is not replaced, since `sketch` did not write it.", output.display()));
        error.hint = Some("Give another name after -o.".to_owned());
        return Err(error.into());
    }
    let failure = rehearse(job).err();
    let loaded = launch.assets.iter().flat_map(|assets| assets.paths()).collect::<Vec<_>>();
    let contents = Contents::gather(&launch.origin, &launch.tweaks, &loaded, &args.page.embed)?;
    match failure {
        Some(error) if !args.page.editable || job.stop.has_come() => return Err(error),
        // It may be an exercise.
        Some(error) => report(error.into_warning()),
        None => {}
    }
    contents.warnings.iter().for_each(report);
    for font in installed_fonts_in_use() {
        let name = font.file_name().unwrap_or_default().display();
        let mut warning =
            Diagnostic::error(format!("The sketch draws with {name} from this computer, which the page lacks."));
        warning.hint =
            Some("Put a font that you may share beside the sketch, and use `textFont(loadFont(\"name.ttf\"))`.".into());
        report(warning.into_warning());
    }
    let input =
        options.input.as_ref().map(|path| read_text(path, u64::MAX).map_err(|error| unwritable(output, &error)));
    let settings = PageSettings {
        is_editable: args.page.editable,
        seed: (!options.has_chosen_seed(launch)).then_some(launch.seed),
        scale: Some(launch.scale),
        last_frame: args.frames,
        input: input.transpose()?,
        evaluates: launch.tier == Tier::Evaluator,
    };
    let html = Page { contents: &contents, settings: &settings }.standalone(&runtime);
    disk::replace(output, html.as_bytes()).map_err(|error| unwritable(output, &error))?;
    report(format_args!("Wrote {}, {:.1} MB. It holds:", output.display(), html.len() as f64 / 1e6));
    let recording = options.input.iter().map(|path| path.display().to_string());
    let names = contents.scripts.iter().map(|script| &script.0).chain(contents.assets.keys()).cloned();
    names.chain(recording).for_each(|name| report(format_args!("  {}", name.replace(char::is_control, "?"))));
    Ok(())
}

/// Runs the sketch in silence, and with its saves going nowhere, to see what it loads.
fn rehearse(job: Job) -> Checked<()> {
    let readable = [job.args.launch.options.readable_folders(), &job.args.page.embed].concat();
    let file_rules = FileRules::reading(&readable).encoding_with(&Exports).rehearsing();
    let launch = &Launch { print: Arc::new(|_| ()), file_rules, ..job.launch.clone() };
    Job { launch, ..job }.run(|render| render.play(job.args.frames.unwrap_or(1), |_| Ok(())).map(drop))
}
