//! `sketch run`, with a sketch or with the gallery.

use std::io::{IsTerminal, stderr, stdin};
use std::path::{Path, PathBuf};

use super::launch::LaunchOptions;
use super::lookup::find_sketch;
use super::signals::StopSignal;
use super::{Bundled, bundled, new};
use crate::api::free_name;
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::{Launch, Pace, Recorder, report};
use crate::script::{Origin, identity};
use crate::ui::gallery::{Gallery, GalleryAction};
use crate::window::{Ending, Window};

const GALLERY_TITLE: &str = "Gallery";

#[derive(clap::Args)]
pub struct RunArgs {
    /// A file, a folder holding sketch.rhai, a file in ./sketches, or a name from `sketch list`. With none, a gallery opens
    sketch: Option<PathBuf>,
    #[command(flatten)]
    options: LaunchOptions,
    /// Write the seed and all input to this file, for `--input` to play again
    #[arg(long, value_name = "FILE", requires = "sketch")]
    record: Option<PathBuf>,
}

/// Whether the program seems to have been started from a file manager, where nobody would read its help.
pub fn has_no_terminal() -> bool {
    let has_display = !cfg!(target_os = "linux") || std::env::var_os("DISPLAY").is_some();
    has_display && (!stdin().is_terminal() && !stderr().is_terminal() || has_console_to_itself())
}

/// Windows opens a console for a program that is double-clicked, and closes it when the program ends.
#[cfg_attr(windows, allow(unsafe_code, reason = "a call to the operating system"))]
fn has_console_to_itself() -> bool {
    cfg_select! {
        windows => {
            // SAFETY: it writes no more than the one number that it has room for.
            unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(&mut 0, 1) == 1 }
        }
        _ => false,
    }
}

pub fn run(args: &RunArgs) -> Checked<()> {
    #[cfg(target_os = "linux")]
    crate::window::bypass_input_method();
    // Ctrl+C closes the window as its button would, so that a GIF being made is finished.
    let stop = StopSignal::catch();
    let result = match &args.sketch {
        Some(name) => run_one(args, name, &stop),
        None => run_gallery(&args.options, &stop),
    };
    stop.obey();
    result
}

fn run_one(args: &RunArgs, name: &Path, stop: &StopSignal) -> Checked<()> {
    let mut launch = launch_in_window(&args.options, find_sketch(name)?)?;
    if let Some(path) = &args.record {
        launch.recorder = Some(start_recording(path, args.options.input.as_deref(), launch.seed)?.into());
    }
    if let Origin::Bundled { name, .. } = &launch.origin {
        report(format_args!("{name} is bundled. For a copy that you can edit: sketch new mine --from {name}"));
    }
    crate::window::run(&launch, &title(&launch.origin), || stop.has_come())
}

fn run_gallery(options: &LaunchOptions, stop: &StopSignal) -> Checked<()> {
    let (mut window, mut gallery) = (Window::new(GALLERY_TITLE)?, Gallery::new(bundled().iter().map(Bundled::card)));
    while let Some(action) = window.browse(&mut gallery, || stop.has_come())? {
        let find = |name| Bundled::named(Path::new(name));
        let origin = match action {
            GalleryAction::Run(name) => find(name).map(|sketch| sketch.origin()),
            GalleryAction::RunCopy(path) => Some(Origin::File(path)),
            GalleryAction::Copy(name) => {
                gallery.copy = find(name).map(|sketch| copy(&sketch).map_err(|error| error.message));
                None
            }
        };
        let Some(origin) = origin else { continue };
        window.screen.set_title(&title(&origin));
        if window.play(&launch_in_window(options, origin)?, true, || stop.has_come())? == Ending::Closed {
            break;
        }
        window.screen.set_title(GALLERY_TITLE);
    }
    Ok(())
}

/// A terminal's folder is the user's choice. A file manager's could be any, so the copy goes in the home folder.
fn copy(sketch: &Bundled) -> Checked<PathBuf> {
    let home = etcetera::home_dir().ok().filter(|_| has_no_terminal()).map(|home| home.join("sketches"));
    let path = new::copy_into(&home.or_else(|| std::env::current_dir().ok()).unwrap_or_default(), sketch)?;
    report(format_args!("Made {}.", path.display()));
    Ok(path)
}

fn launch_in_window(options: &LaunchOptions, origin: Origin) -> Checked<Launch> {
    // A replay must read the same clock as `render` does.
    let pace = if options.input.is_some() { Pace::Frames } else { Pace::RealTime };
    Ok(Launch { pace, is_in_window: true, ..options.launch(origin)? })
}

fn title(origin: &Origin) -> String {
    match origin {
        Origin::File(path) => path.display().to_string(),
        Origin::Bundled { name, .. } | Origin::Text { name, .. } => format!("{name} (bundled)"),
    }
}

/// An earlier recording keeps its name, and the new one gets a number.
fn start_recording(wanted: &Path, input: Option<&Path>, seed: u32) -> Checked<Recorder> {
    let is_input = wanted.is_file() && input.is_some_and(|input| identity(input) == identity(wanted));
    let path = if is_input || Recorder::is_recording(wanted) {
        let [stem, extension] =
            [wanted.file_stem(), wanted.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
        wanted.with_file_name(free_name(wanted.parent(), &stem, &extension))
    } else {
        wanted.to_owned()
    };
    let recorder = Recorder::create(&path, seed)
        .map_err(|error| Diagnostic::error(format!("{} cannot be recorded to: {error}.", path.display())))?;
    if path != wanted {
        report(format_args!("Recording to {}, so as not to replace {}.", path.display(), wanted.display()));
    }
    Ok(recorder)
}
