//! `sketch render`.

mod page;
mod seeds;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::launch::{LaunchArgs, above_zero};
use super::overwriting::refuse_to_overwrite;
use super::paper::PaperArgs;
use super::progress::{Progress, clear_line};
use super::signals::StopSignal;
use crate::diagnostic::{Checked, Diagnostic, Severity};
use crate::export::{Animation, Numbering, Pdf, PlotTable, Plotter, Settings, Svg, VectorExport, write_png};
use crate::runtime::{Launch, Sketch, Watchdog, print_line, report, with_watchdog};
use crate::script::{files_of, with_deep_stack};
use page::PageArgs;
use seeds::Seeds;

/// Five seconds at the usual rate.
const USUAL_ANIMATION_FRAMES: u64 = 300;

#[derive(clap::Args)]
pub struct RenderArgs {
    /// The file to write: .png, .svg, .pdf, .gif, .apng, .mp4, .webm, .html, .csv for plots, or numbered PNGs such as frames/%04d.png
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(output_path))]
    output: PathBuf,
    /// How many frames to run after `setup` [default: 1 for a picture, 300 for an animation or a .csv, no end for a page]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    #[command(flatten)]
    launch: LaunchArgs,
    /// Render several seeds, such as 1..12 or 3,7,20..24: one file for each if OUT has %d, or else a contact sheet
    #[arg(long, value_name = "SEEDS", conflicts_with = "seed")]
    seeds: Option<Seeds>,
    #[command(flatten)]
    paper: PaperArgs,
    #[command(flatten)]
    page: PageArgs,
    /// Write an .svg of strokes alone for a pen plotter, with a layer for each colour
    #[arg(long)]
    plotter: bool,
    /// Keep every frame in a .gif, even though it then plays more slowly
    #[arg(long)]
    every_frame: bool,
    /// Give up when start-up or one frame takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = above_zero)]
    timeout: f64,
}

fn ends_in(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn output_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    if ["png", "svg", "pdf", "csv", "html"].iter().any(|ending| ends_in(&path, ending)) || Animation::can_write(&path) {
        Ok(path)
    } else {
        Err("the name must end in .png, .svg, .pdf, .gif, .apng, .mp4, .webm, .html or .csv")
    }
}

pub fn render(args: &RenderArgs) -> Checked<()> {
    for (is_given, option, ending) in [
        (args.plotter, "--plotter", "svg"),
        (args.every_frame, "--every-frame", "gif"),
        (args.page.editable, "--editable", "html"),
        (!args.page.embed.is_empty(), "--embed", "html"),
    ] {
        if is_given && !ends_in(&args.output, ending) {
            return Err(Diagnostic::error(format!("{option} needs a name after -o that ends in .{ending}.")).into());
        }
    }
    let mut launch = Launch {
        print: Arc::new(|line| {
            clear_line();
            print_line(line);
        }),
        warn: Arc::new(|warning| {
            clear_line();
            report(warning);
        }),
        assets: Some(Arc::default()),
        ..args.launch.launch()?
    };
    let mut settings = Settings { keeps_every_frame: args.every_frame, ..Settings::with_seed(launch.seed) };
    // With several seeds, a number in the name does not make an animation.
    let of_one_seed = args.seeds.as_ref().and_then(|_| Numbering::of(&args.output)).map(|numbering| numbering.path(0));
    args.paper.apply(of_one_seed.as_ref().unwrap_or(&args.output), &mut launch, &mut settings)?;
    let stop = StopSignal::catch();
    let job = Job { args, output: &args.output, launch: &launch, settings: &settings, stop: &stop };
    let result = match &args.seeds {
        Some(_) if ends_in(&args.output, "html") => {
            Err(Diagnostic::error("A page takes one --seed. For another, add ?seed=8 to its address.").into())
        }
        Some(seeds) => seeds.render(job),
        None if ends_in(&args.output, "html") => page::export(job),
        None if args.launch.options.has_chosen_seed(&launch) => {
            let result = job.run(|render| render.export()).map_err(|error| with_seed(error, launch.seed));
            result
                .map(|()| report(format_args!("The seed was {0}. To get the same again, add --seed {0}", launch.seed)))
        }
        None => job.run(|render| render.export()),
    };
    stop.obey();
    result
}

/// A fault in running code may happen with one seed only.
fn with_seed(mut error: Box<Diagnostic>, seed: u32) -> Box<Diagnostic> {
    if !error.calls.is_empty() {
        error.calls.push(format!("with --seed {seed}"));
    }
    error
}

/// One run of the sketch.
#[derive(Clone, Copy)]
struct Job<'a> {
    args: &'a RenderArgs,
    output: &'a Path,
    launch: &'a Launch,
    settings: &'a Settings,
    stop: &'a StopSignal,
}

impl Job<'_> {
    fn run<T: Send>(self, work: impl FnOnce(&Render) -> Checked<T> + Send) -> Checked<T> {
        let Self { args, output, launch, settings, stop } = self;
        let limit = Duration::try_from_secs_f64(args.timeout).unwrap_or(Duration::MAX);
        stop.guard(&launch.control);
        with_watchdog(&launch.control, limit, |watchdog| {
            with_deep_stack(|| work(&Render { args, output, launch, settings, watchdog, stop }))
        })
    }
}

/// A [`Job`] under way.
struct Render<'a> {
    args: &'a RenderArgs,
    output: &'a Path,
    launch: &'a Launch,
    settings: &'a Settings,
    watchdog: &'a Watchdog,
    stop: &'a StopSignal,
}

impl Render<'_> {
    fn export(&self) -> Checked<()> {
        let (output, frames) = (self.output, self.args.frames);
        if ends_in(output, "svg") {
            return if self.args.plotter { self.export_vectors::<Plotter>() } else { self.export_vectors::<Svg>() };
        }
        if ends_in(output, "pdf") {
            return self.export_vectors::<Pdf>();
        }
        if ends_in(output, "csv") {
            return self.export_plots();
        }
        if Animation::can_write(output) {
            let frames = frames.unwrap_or(USUAL_ANIMATION_FRAMES);
            let mut animation = self.written(Animation::create_loop(output, self.settings, frames))?;
            self.play(frames, |sketch| self.written(animation.push(sketch.picture(), sketch.period())))?;
            self.written(animation.finish())?;
            if let Some(left) = Animation::numbered_files(output).iter().flatten().find(|(number, _)| **number > frames)
            {
                self.warn(format!("The files from {} on are left from an earlier render.", left.1.display()));
            }
            return Ok(());
        }
        let picture = self.play(frames.unwrap_or(1), |_| Ok(()))?.picture().wait();
        self.check_stop()?;
        self.written(write_png(&picture, output, self.settings))
    }

    fn export_vectors<Export: VectorExport>(&self) -> Checked<()> {
        let (output, frames) = (self.output, self.args.frames);
        let export = self.written(Export::new(self.settings))?;
        let launch = &Launch { tap: Some(export.tap()), ..self.launch.clone() };
        let picture = Render { launch, ..*self }.play(frames.unwrap_or(1), |_| Ok(()))?.picture();
        self.check_stop()?;
        if let Some(remark) = self.written(export.write(&picture, output))? {
            self.warn(format!("{} {remark}", output.display()));
        }
        Ok(())
    }

    fn export_plots(&self) -> Checked<()> {
        let (name, frames) = (self.output.display(), self.args.frames.unwrap_or(USUAL_ANIMATION_FRAMES));
        let mut table = self.written(PlotTable::create(self.output))?;
        let mut add_row = |sketch: &mut Sketch| self.written(table.push(sketch.frame(), &sketch.plots()));
        let mut sketch = self.start(frames)?;
        if !sketch.script.may_read_canvas() {
            sketch.cx.canvas.discard_drawing();
        }
        add_row(&mut sketch)?;
        self.run(&mut sketch, frames, add_row)?;
        self.check_output(frames)?;
        if table.is_empty() {
            let length = if frames == 1 { "1 frame".to_owned() } else { format!("{frames} frames") };
            let mut error =
                Diagnostic::error(format!("{name} is not written: the sketch plotted nothing in {length}."));
            error.hint = Some("Call `plot(\"name\", value)` in `draw` for each column.".to_owned());
            return Err(error.into());
        }
        if let Some(series) = table.crowded_series() {
            self.warn(format!("{series:?} is plotted more than once in a frame. {name} has each frame's last value."));
        }
        self.watchdog.begin_frame();
        let draft = self.written(table.finish())?;
        self.check_stop()?;
        self.written(draft.commit())
    }

    /// Runs the sketch, and waits for its pixels.
    fn play(&self, frames: u64, after_frame: impl FnMut(&mut Sketch) -> Checked<()>) -> Checked<Sketch> {
        let mut sketch = self.start(frames)?;
        self.run(&mut sketch, frames, after_frame)?;
        // The last frames count against the time limit until they are rasterised.
        sketch.picture().wait();
        self.check_stop()?;
        // Any frame may have loaded more.
        self.check_output(frames)?;
        Ok(sketch)
    }

    fn start(&self, frames: u64) -> Checked<Sketch> {
        self.watchdog.begin_frame();
        let sketch = Sketch::start(self.launch)?;
        self.check_output(frames).map(|()| sketch)
    }

    fn run(
        &self,
        sketch: &mut Sketch,
        frames: u64,
        mut after_frame: impl FnMut(&mut Sketch) -> Checked<()>,
    ) -> Checked<()> {
        // Several seeds at once show their own progress.
        let mut progress = self.args.seeds.is_none().then(|| Progress::new("Frame", frames));
        for number in 1..=frames {
            self.watchdog.begin_frame();
            sketch.advance()?;
            after_frame(sketch)?;
            self.check_stop()?;
            progress.iter_mut().for_each(|progress| progress.show(number));
        }
        Ok(())
    }

    fn check_output(&self, frames: u64) -> Checked<()> {
        let sources = || {
            let loaded = self.launch.assets.iter().flat_map(|assets| assets.paths());
            loaded.chain(files_of(&self.launch.origin)).chain(self.args.launch.options.input.clone()).collect()
        };
        refuse_to_overwrite(self.output, frames, sources)
    }

    fn warn(&self, message: String) {
        let mut warning = Diagnostic::error(message);
        warning.severity = Severity::Warning;
        (self.launch.warn)(&warning);
    }

    fn check_stop(&self) -> Checked<()> {
        self.watchdog.check()?;
        if self.stop.has_come() { Err(Diagnostic::error("The render was stopped.").into()) } else { Ok(()) }
    }

    fn written<T>(&self, result: std::io::Result<T>) -> Checked<T> {
        result.map_err(|error| unwritable(self.output, &error))
    }
}

fn unwritable(path: &Path, error: &std::io::Error) -> Box<Diagnostic> {
    Diagnostic::error(format!("{} cannot be written: {error}.", path.display())).into()
}
